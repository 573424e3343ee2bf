//! Applying the hub's entries to a game's store, each exactly once.

use super::ledger::{
    CURRENT_PAGE, Entry, EntryKind, FULL_PAGES, Fingerprint, Known, LedgerPage, MOST_ENTRIES, Mark, Position,
};
use super::post::{Contents, Receipt, Role};
use super::{Board, Filter, Item, Items, League, Outgoing, Post, PostBatch, To};
use crate::door::stop::Stop;
use crate::door::store::{Change, Records, Scan};
use heapless::Vec;
use zerocopy::FromZeros;

/// The time that is allowed for applying one entry and saving what it changes, in milliseconds.
const ENTRY_MILLIS: u32 = 60;

/// Why a game is given an event.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Fate {
    /// Another board has sent it here.
    Arrived,
    /// This board sent it, and it has come back: the other board has gone, or has sent it back. Give back its goods.
    Returned,
    /// This board sent it and it has arrived, but the game has its goods again: it has been restored from an earlier
    /// backup, or the event [had returned](Event::had_returned). Take them away once more, as far as the sender has them.
    Forgotten,
}

/// An event, as a game is given it.
pub struct Event {
    /// Why it has come.
    pub fate: Fate,
    /// The other board. Its name has been through the filter, and is empty if the hub no longer has one.
    pub board: Board,
    /// Whether it is [forgotten](Fate::Forgotten) after it was returned, from a board that has spoken again since.
    pub had_returned: bool,
    fingerprint: Fingerprint,
    contents: Contents,
}

impl Event {
    /// What it says, if that is a `T`. Nothing in it has been checked or filtered.
    pub fn read<T: Item>(&self) -> Option<T> {
        self.contents.read()
    }

    /// Whether the other board has sent it back, and so has had the chance to change it. Any other that is
    /// [returned](Fate::Returned) is as it was sent.
    pub fn was_sent_back(&self) -> bool {
        self.contents.role() == Role::SentBack
    }

    /// Whether it says a `T`.
    pub fn is<T: Item>(&self) -> bool {
        self.contents.tag == T::TAG
    }
}

/// What is to be done about an entry.
struct Step {
    /// What the ledger is to remember.
    fingerprint: Option<Fingerprint>,
    /// The event that leaves the outbox.
    removal: Option<Mark>,
    event: Option<Event>,
}

/// A game's open store, while it is given the events that have come for it.
pub struct Inbox<'a, 's, P: Post> {
    /// The store. Read it freely, and change it with [`commit`](Self::commit).
    pub store: &'a mut PostBatch<'s, P>,
    /// For the names and texts in events.
    pub filter: &'a Filter,
    /// The league, with this board's name and number.
    pub league: &'a League,
    /// What the game keeps from one event to the next.
    pub desk: &'a mut P::Desk,
    /// Those of this packet's entries that have been applied, now or before.
    known: &'a mut Known,
    /// The ledger's current page, as the next commit will leave it.
    page: LedgerPage<P>,
    has_changed: bool,
    removal: Option<u32>,
    reply: Option<Outgoing<P>>,
}

impl<P: Post> Inbox<'_, '_, P> {
    /// Makes `changes`, and with them notes that the event has been applied: a power cut leaves both or neither. There may
    /// be 37 changes, of 28 KB in all.
    #[inline(never)]
    pub fn commit<'c>(
        &mut self,
        changes: impl IntoIterator<Item = Change<'c, P::Player, P::World, P::Note>>,
    ) -> Result<(), Stop> {
        // The game's changes borrow for longer than ours do, and the closure lets them join ours.
        #[allow(clippy::map_identity)]
        let changes = changes.into_iter().map(|change| change);
        let removal = self.removal.map(Change::remove::<Outgoing<P>>);
        let ours = [removal, self.reply.as_ref().map(Change::put), Some(Change::put(&self.page))];
        self.store.commit(ours.into_iter().flatten().chain(changes))?;
        self.removal = None;
        self.reply = None;
        self.has_changed = false;
        Ok(())
    }

    /// Has the next commit send `item` to the board that `event` came from. An event can have one reply.
    /// Use this and not [`Outgoing::new`], so that a restored store which meets the event again sends no second reply.
    pub fn reply<T: Item>(&mut self, event: &Event, item: &T) -> Result<(), Stop> {
        self.add_reply(event).map(|reply| reply.contents.fill(item))
    }

    /// Has the next commit send an event that has [arrived](Fate::Arrived) back as it came, so that its sender finds it
    /// [returned](Fate::Returned). It is for a letter to nobody, or a fleet from someone who is banned. Do the same with
    /// an event that this release does not know.
    pub fn send_back(&mut self, event: &Event) -> Result<(), Stop> {
        if event.fate == Fate::Arrived {
            let reply = self.add_reply(event)?;
            let receipt = reply.contents.receipt;
            reply.contents = event.contents;
            reply.contents.receipt = receipt;
            reply.contents.set_role(Role::SentBack);
        }
        Ok(())
    }

    #[inline(never)]
    fn add_reply(&mut self, event: &Event) -> Result<&mut Outgoing<P>, Stop> {
        let mut reply = Outgoing::<P>::new_zeroed();
        let key = self.store.fresh_key::<Outgoing<P>>()?;
        reply.label(key, To::Board(event.board.number));
        reply.id = event.fingerprint.reply_id();
        reply.contents.receipt = Receipt { epoch: 0, seal: 0, ..event.contents.receipt };
        if self.reply.is_some() {
            crate::report!("{}: the game sends several replies to one event; tell its author", P::OUTBOX);
            return Err(Stop::Disk);
        }
        Ok(self.reply.insert(reply))
    }

    /// Works out what an entry asks for, and changes nothing.
    #[inline(never)]
    fn plan(&mut self, entry: &Entry, step: &mut Step) -> Result<(), Stop> {
        let fingerprint = entry.fingerprint();
        match entry.kind() {
            Some(EntryKind::Event) if !self.known.has(fingerprint) => {
                let fate = if entry.contents.role() == Role::SentBack { Fate::Returned } else { Fate::Arrived };
                step.fingerprint = Some(fingerprint);
                step.event = Some(self.event(entry, fingerprint, &entry.contents, fate));
                Ok(())
            }
            Some(EntryKind::Delivered | EntryKind::Returned) => self.read_word(entry, fingerprint, step),
            _ => Ok(()),
        }
    }

    #[inline(never)]
    fn event(&self, entry: &Entry, fingerprint: Fingerprint, contents: &Contents, fate: Fate) -> Event {
        let had_returned = fate == Fate::Forgotten && self.known.has(fingerprint.of_word(EntryKind::Returned));
        let board = Board { name: self.filter.name(&entry.board.name), ..entry.board };
        Event { fate, board, had_returned, fingerprint, contents: *contents }
    }

    /// Works out what follows from the hub's word on an event of ours. However often the words come, and in whichever
    /// order, the event ends as delivered if any says so, and otherwise at home.
    #[inline(never)]
    fn read_word(&mut self, word: &Entry, fingerprint: Fingerprint, step: &mut Step) -> Result<(), Stop> {
        let is_delivered = self.known.has(fingerprint.of_word(EntryKind::Delivered));
        let is_home = self.known.has(fingerprint.of_word(EntryKind::Returned));
        let sent = &self.find_sent(word, !is_delivered)?;
        step.removal = sent.as_ref().map(Outgoing::mark);
        let contents = sent.as_ref().map_or(&word.contents, |sent| &sent.contents);
        if is_delivered || contents.role() == Role::Receipt {
            return Ok(());
        }
        // What we only sent back was never ours, so it can neither come home nor have been forgotten.
        let is_ours = contents.role() == Role::Own;
        if word.kind() == Some(EntryKind::Returned) {
            if is_ours && sent.is_some() && !is_home {
                step.fingerprint = Some(fingerprint);
                step.event = Some(self.event(word, fingerprint, contents, Fate::Returned));
            }
        } else if matches!(word.address.to(), To::Board(_)) && word.is_of_this_epoch() {
            let has_goods = contents.has_goods != 0;
            step.fingerprint = (has_goods || sent.is_some()).then_some(fingerprint);
            if is_ours && has_goods && (is_home || sent.is_none()) {
                step.event = Some(self.event(word, fingerprint, contents, Fate::Forgotten));
            }
        }
        Ok(())
    }

    /// The event in the outbox that the hub's word is about.
    #[inline(never)]
    fn find_sent(&mut self, word: &Entry, is_new: bool) -> Result<Option<Outgoing<P>>, Stop> {
        let is_meant = |sent: &Outgoing<P>| sent.id == word.id;
        let sent = self.store.row::<Outgoing<P>>(word.key)?.filter(is_meant);
        if sent.is_some() || !is_new || word.contents.has_goods == 0 {
            return Ok(sent);
        }
        // A restored store may have made the same reply again, under another key.
        let scan = &mut Scan::default();
        while let Some(sent) = self.store.next_row::<Outgoing<P>>(scan)? {
            if is_meant(&sent) && sent.contents.role() != Role::Receipt {
                return Ok(Some(sent));
            }
        }
        Ok(None)
    }

    #[inline(never)]
    fn apply_entry(&mut self, entry: &Entry) -> Result<(), Stop> {
        if self.page.is_full() {
            self.turn_page()?;
        }
        let step = &mut Step { fingerprint: None, removal: None, event: None };
        self.plan(entry, step)?;
        self.has_changed = true;
        self.page.position.applied = entry.mark;
        if let Some(fingerprint) = step.fingerprint {
            self.page.remember(fingerprint);
            self.known.add(fingerprint);
        }
        if let Some(removal) = step.removal {
            self.removal = Some(removal.at);
            if removal.at > self.page.position.settled.at {
                self.page.position.settled = removal;
            }
        }
        if let Some(event) = &step.event {
            P::receive(self, event)?;
        }
        if self.removal.is_some() || self.reply.is_some() { self.commit_ours() } else { Ok(()) }
    }

    #[inline(never)]
    fn commit_ours(&mut self) -> Result<(), Stop> {
        if self.has_changed { self.commit([]) } else { Ok(()) }
    }

    /// Files the current page, in the place of the oldest, and starts another.
    #[inline(never)]
    fn turn_page(&mut self) -> Result<(), Stop> {
        self.commit_ours()?;
        let mut full = self.page;
        full.key = 1 + full.number % FULL_PAGES;
        self.page.number = full.number.wrapping_add(1);
        self.page.count = 0;
        self.commit([Change::put(&full)])
    }

    /// Applies one entry at least, and stops when other nodes should be let in.
    #[inline(never)]
    fn apply_entries(&mut self, entries: &mut Items) -> Result<(), Stop> {
        loop {
            let Some(item) = entries.next_packed() else {
                *entries = Items::default();
                return self.commit_ours();
            };
            if let Some(entry) = &item.unpack::<Entry>() {
                self.apply_entry(entry)?;
            }
            if !self.store.has_time_for(ENTRY_MILLIS) {
                return self.commit_ours();
            }
        }
    }
}

/// How `store` stands with the hub. One that LEAGUE has not met is given the epoch `fresh_epoch`.
#[inline(never)]
pub fn position<P: Post>(store: &mut PostBatch<P>, fresh_epoch: u32) -> Result<Position, Stop> {
    if let Some(page) = &store.row::<LedgerPage<P>>(CURRENT_PAGE)? {
        return Ok(page.position);
    }
    let mut page = LedgerPage::<P>::new_zeroed();
    page.position.epoch = fresh_epoch;
    store.commit([Change::put(&page)])?;
    Ok(page.position)
}

/// The first [`MOST_ENTRIES`] of `entries`.
pub fn within_limit(entries: Items) -> Items {
    let mut surplus = entries;
    (0..MOST_ENTRIES).for_each(|_| _ = surplus.next_packed());
    entries.before(surplus)
}

/// Reads the events of the outbox that the hub's words among `entries` are about.
#[inline(never)]
pub fn read_ahead<P: Post>(store: &mut PostBatch<P>, entries: Items) -> Result<(), Stop> {
    let mut keys = Vec::<u32, MOST_ENTRIES>::new();
    Entry::each_head(entries, &mut |entry| {
        if entry.kind() != Some(EntryKind::Event) {
            let _ = keys.push(entry.key);
        }
    });
    if keys.is_empty() { Ok(()) } else { store.read_ahead::<Outgoing<P>>(&keys) }
}

/// Applies `entries`, until other nodes should be let in, and leaves the rest there. They follow the last that `store` has
/// applied, are [within the limit](within_limit), and have been looked up in `known`. It saves the batch, and gives the
/// store's new mark.
#[inline(never)]
pub fn apply<P: Post>(
    store: &mut PostBatch<P>,
    filter: &Filter,
    league: &League,
    entries: &mut Items,
    known: &mut Known,
) -> Result<Mark, Stop> {
    let inbox = &mut Inbox::<P> {
        page: store.row(CURRENT_PAGE)?.unwrap_or_else(LedgerPage::new_zeroed),
        store,
        filter,
        league,
        desk: &mut P::Desk::default(),
        known,
        has_changed: false,
        removal: None,
        reply: None,
    };
    inbox.apply_entries(entries)?;
    inbox.store.save()?;
    P::finish(inbox.store, inbox.desk)?;
    Ok(inbox.page.position.applied)
}
