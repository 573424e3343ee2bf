//! Applying the rules to saved characters.

use super::notes::{HEADLINES, Memo, NEWS, Posting};
use super::open_game::OpenGame;
use super::records::{CHAMPION_FILE, PlayerRecord};
use super::upkeep::Chores;
use super::{Purpose, SavedGame};
use crate::games::rancho::language::message;
use crate::games::rancho::rules::character::Flags;
use crate::games::rancho::rules::trade::Trade;
use crate::games::rancho::rules::{self, Action, Context, MOST_NEWS, Other, Outcome, Refusal};
use doorjamb::prelude::{Stop, clock, cold, files, very_cold};
use heapless::Vec;
use zerocopy::IntoBytes;

/// What an action has changed.
struct Aftermath<'a> {
    me: &'a mut PlayerRecord,
    them: Option<&'a mut PlayerRecord>,
    have_i_changed: bool,
    have_they_changed: bool,
    outcome: &'a Outcome,
}

impl SavedGame<'_> {
    /// Takes an action, about the player whose number is `other` if that is not 0. What came of it is in `outcome`.
    #[inline(never)]
    pub fn act(&mut self, action: Action, other: u16) -> Result<Result<(), Refusal>, Stop> {
        let done = self.apply(action, other)?;
        if done.is_ok() && matches!(action, Action::BeginRound) {
            self.muster_rivals()?;
        }
        Ok(done)
    }

    #[inline(never)]
    fn apply(&mut self, action: Action, other: u16) -> Result<Result<(), Refusal>, Stop> {
        let mut outcome = Outcome::default();
        let mut done = Err(message!("refuse.not_now"));
        let purpose = if matches!(action, Action::Go(_)) { Purpose::Walking } else { Purpose::Other };
        self.visit_for(purpose, &mut |files, me, context| {
            if files.world.has(me) {
                done = files.act(me, action, other, context, &mut outcome)?;
            }
            Ok(())
        })?;
        self.outcome = if done.is_ok() { outcome } else { Outcome::default() };
        Ok(done)
    }
}

impl OpenGame<'_> {
    #[inline(never)]
    fn act(
        &mut self,
        me: &mut PlayerRecord,
        action: Action,
        other: u16,
        context: &mut Context,
        outcome: &mut Outcome,
    ) -> Result<Result<(), Refusal>, Stop> {
        if let Action::Trade(Trade::Handle(handle)) = &action
            && self.is_taken(handle, me)?
        {
            return Ok(Err(message!("refuse.handle_taken")));
        }
        let mut them = match me.data.encounter() {
            Some(encounter) => self.character_of(encounter.opponent)?,
            None => self.character(other)?,
        };
        them.take_if(|them| them.number() == me.number());
        if matches!(action, Action::Go(_)) || matches!(action, Action::Meet) && self.is_alone {
            self.let_card_wait(me);
        }
        let mine = me.data;
        let theirs = them.as_ref().map(|them| them.data);
        let online = matches!(action, Action::Meet) && !self.is_alone && self.roster.header()?.is_online(other);
        let party = them.as_mut().map(|them| Other {
            id: them.id(),
            online,
            is_challenging_me: them.data.encounter().is_some_and(|encounter| encounter.opponent == me.id()),
            character: &mut them.data,
        });
        let done = rules::apply(&mut me.data, party, action, context, outcome);
        context.maze.check_reads()?;
        if done.is_err() {
            me.data = mine;
            // It may have been the roster that was wrong.
            if let Some(them) = &mut them
                && let Some(theirs) = theirs
            {
                them.data = theirs;
                self.update_card(them)?;
            }
            return Ok(done);
        }
        if matches!(action, Action::BeginRound) {
            let now = clock::now();
            me.data.person.minute = u16::from(now.hour) * 60 + u16::from(now.minute);
        }
        self.save_aftermath(Aftermath {
            have_i_changed: me.data.as_bytes() != mine.as_bytes(),
            have_they_changed: them.as_ref().map(|them| them.data.as_bytes())
                != theirs.as_ref().map(IntoBytes::as_bytes),
            me,
            them: them.as_mut(),
            outcome,
        })?;
        Ok(done)
    }

    /// Saves those whom an action has changed, with its news.
    #[inline(never)]
    fn save_aftermath(&mut self, aftermath: Aftermath) -> Result<(), Stop> {
        let Aftermath { me, them, have_i_changed, have_they_changed, outcome } = aftermath;
        // The most are for a win with an earworm and a new level: three for everyone, and five for the loser.
        let mut postings = Vec::<Posting, { 2 * MOST_NEWS }>::new();
        let their_handle = them.as_ref().map_or(&me.data.encounter.handle, |them| &them.data.person.handle);
        let reader = them.as_ref().filter(|them| !them.data.person.flags.intersects(Flags::EMPLOYEE | Flags::VISITOR));
        for news in &outcome.news {
            let mut memo = Memo::new(news.what, &me.data.person.handle, news.amount, their_handle.bytes());
            let topic = if news.personal.is_some() && reader.is_none() { NEWS } else { HEADLINES };
            let _ = postings.push(Posting { envelope: self.public(topic, me.id()), memo });
            if let Some(personal) = news.personal
                && let Some(reader) = reader
            {
                memo.what = personal;
                let _ = postings.push(Posting { envelope: self.personal(me.id(), reader.id())?, memo });
            }
        }
        if let Some(reader) = reader.filter(|_| !outcome.notes.is_empty()) {
            let envelope = self.personal(me.id(), reader.id())?;
            for note in &outcome.notes {
                let memo = Memo::new(note.what, &me.data.person.handle, note.amount, their_handle.bytes());
                let _ = postings.push(Posting { envelope, memo });
            }
        }
        if outcome.champion && !me.data.has(Flags::EMPLOYEE) {
            return very_cold(|| self.crown(me, &postings));
        }
        match them {
            Some(them) if outcome.is_for_visitors_board => return cold(|| self.save_challenge(me, them, &postings)),
            Some(them) if have_they_changed && !have_i_changed && postings.is_empty() => return self.save(them),
            Some(them) if have_they_changed => return self.save_all(&mut [me, them], &postings),
            // It may have been the roster that was wrong.
            Some(them) => self.update_card(them)?,
            None => {}
        }
        if !postings.is_empty() {
            self.save_all(&mut [me], &postings)
        } else if have_i_changed {
            self.save(me)
        } else {
            Ok(())
        }
    }

    /// Writes the champion's name, and starts the game afresh.
    #[inline(never)]
    fn crown(&mut self, champion: &PlayerRecord, news: &[Posting]) -> Result<(), Stop> {
        let handle = champion.data.person.handle.bytes();
        self.enrol(champion)?;
        files::make(CHAMPION_FILE, |file| file.write(handle).and_then(|()| file.write(b"\r\n")))?;
        self.advance_world(Chores::RESET)?;
        self.save_crowning(champion, news)
    }
}
