//! Turning what other boards send into notes.

use super::lodging::dress;
use super::parcels::{Challenge, ChatLine, Crowning, Parcels, Portrait, Postcard, Sender, Words};
use super::passport::{Admitted, Passport};
use crate::games::rancho::language::{Message, message};
use crate::games::rancho::rules::character::Handle;
use crate::games::rancho::saved::mail::{MOST_UNREAD, MOST_WAITING};
use crate::games::rancho::saved::notes::{
    CHAT, HEADLINES, MAIL, MOST_CHAT_LINES, MOST_PERSONAL_NEWS, Memo, PERSONAL, Posting,
};
use crate::games::rancho::saved::records::{PlayerRecord, World};
use doorjamb::prelude::league::{Event, Fate, Filter, Inbox, Records};
use doorjamb::prelude::{Change, Day, Envelope, NoteId, PlayerId, Scan, Stop, Topic, keep_best};
use heapless::Vec;

/// The most notes that an event makes.
const MOST_NOTES: usize = 2;
/// Someone who has won over one of our players stays this many days more, so that they can be challenged back.
const DAYS_FOR_REVENGE: u16 = 3;

#[inline(never)]
pub fn receive(inbox: &mut Inbox<Parcels>, event: &Event) -> Result<(), Stop> {
    let world = inbox.store.world();
    let delivery = &mut Delivery { inbox, world, notes: Vec::new(), arrival: None };
    delivery.take(event)?;
    delivery.commit()
}

/// What an event changes.
struct Delivery<'r, 'a, 's> {
    inbox: &'r mut Inbox<'a, 's, Parcels>,
    world: World,
    notes: Vec<Posting, MOST_NOTES>,
    /// A challenger who has come to stay.
    arrival: Option<PlayerRecord>,
}

/// Whoever sent an event, as they are known here.
struct Foreigner {
    passport: Passport,
    handle: Handle,
    admitted: Admitted,
}

/// A line as it may be shown here.
fn clean<'w>(filter: &Filter, line: &'w mut Words) -> &'w [u8] {
    filter.text(line);
    line.split(|&byte| byte == 0).next().unwrap_or_default().trim_ascii_end()
}

impl Delivery<'_, '_, '_> {
    #[inline(never)]
    fn take(&mut self, event: &Event) -> Result<(), Stop> {
        if event.fate != Fate::Arrived {
            return self.take_back(event);
        }
        if let Some(challenge) = &event.read() {
            self.take_challenge(event, challenge)
        } else if let Some(postcard) = &mut event.read() {
            self.take_postcard(event, postcard)
        } else if let Some(ChatLine { speaker, line }) = &mut event.read() {
            let line = clean(self.inbox.filter, line);
            if let Some(speaker) = self.admit(event, speaker).filter(|_| !line.is_empty()) {
                self.publish(CHAT, &speaker, message!("chat.line"), line);
            }
            Ok(())
        } else if let Some(Crowning { champion }) = &event.read() {
            if let Some(champion) = &self.admit(event, champion) {
                self.publish(HEADLINES, champion, message!("league.champion"), champion.admitted.board.name.bytes());
            }
            Ok(())
        } else {
            self.inbox.send_back(event)
        }
    }

    /// Nothing is taken from someone who is banned.
    #[inline(never)]
    fn admit(&self, event: &Event, sender: &Sender) -> Option<Foreigner> {
        let admitted = Admitted::check(self.inbox.filter, &sender.handle, &event.board)?;
        let passport = sender.passport.issued_by(event.board.number);
        Some(Foreigner { passport, handle: admitted.marked_handle(), admitted })
    }

    /// The player of ours who holds `passport`, if they have a character.
    #[inline(never)]
    fn holder(&mut self, passport: Passport) -> Result<Option<PlayerRecord>, Stop> {
        let mut player = self.inbox.store.player_numbered(passport.number())?;
        player.take_if(|player| {
            Passport::of(player.id()) != passport || player.season == 0 || player.season != self.world.season
        });
        Ok(player)
    }

    /// Adds a note for everyone. It has the clock's date, since the game's may not have been turned today.
    #[inline(never)]
    fn publish(&mut self, topic: Topic, from: &Foreigner, what: Message, text: &[u8]) {
        let envelope = Envelope::public(topic, from.passport.id());
        let envelope = if topic == CHAT { envelope.kept() } else { envelope };
        let _ = self.notes.push(Posting { envelope, memo: Memo::new(what, &from.handle, 0, text) });
    }

    /// Adds news for one player. It is kept until they have been told, unless too much is waiting.
    #[inline(never)]
    fn tell(&mut self, from: PlayerId, reader: PlayerId, memo: Memo) -> Result<(), Stop> {
        let waiting = self.count_notes(PERSONAL, reader)?.all;
        let envelope = Envelope::private(PERSONAL, from, reader);
        let envelope = if waiting < MOST_PERSONAL_NEWS { envelope.kept() } else { envelope };
        self.world.bell = self.world.bell.wrapping_add(1);
        let _ = self.notes.push(Posting { envelope, memo });
        Ok(())
    }

    /// Counts the notes on `topic`.
    #[inline(never)]
    fn count_notes(&mut self, topic: Topic, reader: PlayerId) -> Result<Count, Stop> {
        let mut count = Count { all: 0, from_abroad_for_reader: 0 };
        let scan = &mut Scan::default();
        while let Some((_, envelope)) = self.inbox.store.next_note_on(topic, scan)? {
            count.all += 1;
            count.from_abroad_for_reader +=
                u16::from(envelope.to == reader && Passport::in_id(envelope.from).is_some());
        }
        Ok(count)
    }

    #[inline(never)]
    fn take_challenge(&mut self, event: &Event, challenge: &Challenge) -> Result<(), Stop> {
        let Some(challenger) = &self.admit(event, &challenge.challenger.sender) else { return Ok(()) };
        let Some(player) = &self.holder(challenge.visitor)? else { return Ok(()) };
        let has_won = challenge.has_won != 0;
        let headline = if has_won { message!("league.lost_away") } else { message!("league.won_away") };
        let personal = if has_won { message!("league.you_lost") } else { message!("league.you_won") };
        self.publish(HEADLINES, challenger, headline, player.data.person.handle.bytes());
        let memo = Memo::new(personal, &challenger.handle, 0, challenger.admitted.board.name.bytes());
        self.tell(challenger.passport.id(), player.id(), memo)?;
        if has_won { self.put_up(challenger, &challenge.challenger) } else { Ok(()) }
    }

    /// Has a challenger stay for a few days, if there is a room.
    #[inline(never)]
    fn put_up(&mut self, challenger: &Foreigner, portrait: &Portrait) -> Result<(), Stop> {
        self.arrival = self.inbox.desk.record(self.inbox.store, challenger.passport)?;
        if let Some(visitor) = &mut self.arrival {
            dress(visitor, portrait, &challenger.admitted);
            visitor.data.person.day = Day(Day::today().0.saturating_add(DAYS_FOR_REVENGE));
        }
        Ok(())
    }

    #[inline(never)]
    fn take_postcard(&mut self, event: &Event, postcard: &mut Postcard) -> Result<(), Stop> {
        let Some(writer) = &self.admit(event, &postcard.writer) else { return self.inbox.send_back(event) };
        let from = writer.passport.id();
        let reader = self.holder(postcard.reader)?.filter(|reader| !reader.data.person.has_blocked(from));
        let Some(reader) = reader.map(|reader| reader.id()) else { return self.inbox.send_back(event) };
        let unread = self.count_notes(MAIL, reader)?;
        if unread.all >= MOST_UNREAD || unread.from_abroad_for_reader >= MOST_WAITING {
            return self.inbox.send_back(event);
        }
        let filter = self.inbox.filter;
        let [first, rest @ ..] = &mut postcard.lines;
        let mut memo = Memo::new(message!("mail.line"), &writer.handle, 1, clean(filter, first));
        for line in rest.iter_mut().map(|line| clean(filter, line)).filter(|line| !line.is_empty()) {
            memo.add_line(line);
        }
        let _ = self.notes.push(Posting { envelope: Envelope::private(MAIL, from, reader).kept(), memo });
        let memo = Memo::new(message!("news.mail"), &writer.handle, 0, b"");
        let _ = self.notes.push(Posting { envelope: Envelope::private(PERSONAL, from, reader), memo });
        self.world.bell = self.world.bell.wrapping_add(1);
        Ok(())
    }

    /// Tells the writer of a postcard that has come back. Nothing else that we send is missed.
    #[inline(never)]
    fn take_back(&mut self, event: &Event) -> Result<(), Stop> {
        let Some(postcard) = &mut event.read::<Postcard>() else { return Ok(()) };
        let Some(writer) = &self.holder(postcard.writer.passport)? else { return Ok(()) };
        let opening = clean(self.inbox.filter, &mut postcard.lines[0]);
        let memo = Memo::new(message!("league.returned"), &writer.data.person.handle, 0, opening);
        self.tell(PlayerId::NOBODY, writer.id(), memo)
    }

    #[inline(never)]
    fn commit(&mut self) -> Result<(), Stop> {
        if self.notes.is_empty() {
            return Ok(());
        }
        let new_lines = self.notes.iter().filter(|note| note.envelope.topic == CHAT).count() as u16;
        let lines = self.world.chat_lines.saturating_add(new_lines);
        let mut oldest = Vec::<NoteId, MOST_NOTES>::new();
        if new_lines != 0 && lines > MOST_CHAT_LINES {
            let scan = &mut Scan::default();
            while let Some((id, _)) = self.inbox.store.next_note_on(CHAT, scan)? {
                keep_best(&mut oldest, id, |&other| other < id);
            }
            oldest.truncate((lines - MOST_CHAT_LINES).into());
        }
        self.world.chat_lines = lines.min(MOST_CHAT_LINES);
        let removals = oldest.iter().copied().map(Change::remove_note);
        let notes = self.notes.iter().map(|note| Change::post(note.envelope, &note.memo));
        let arrival = self.arrival.iter_mut().map(Change::save);
        self.inbox.commit(arrival.chain(removals).chain(notes).chain([Change::world(&self.world)]))?;
        self.arrival.iter().for_each(|visitor| self.inbox.desk.enter(visitor));
        Ok(())
    }
}

/// How many notes there are on a topic.
struct Count {
    all: u16,
    from_abroad_for_reader: u16,
}
