//! Encounters.

use super::rooms::{Detail, NAMED};
use super::voice::speak;
use super::{Verdict, Visit};
use crate::games::rancho::language::message;
use crate::games::rancho::maze::RoomFlags;
use crate::games::rancho::rules::character::{Encounter, Flags};
use crate::games::rancho::rules::manner::{Approach, Manner};
use crate::games::rancho::rules::{Action, Event};
use doorjamb::prelude::{PlayerId, Stop, cold};

/// By the winner's gender, and then the other's.
const STORIES: [&[u8]; 4] = [b"STORYMM.DAT", b"STORYMF.DAT", b"STORYFM.DAT", b"STORYFF.DAT"];

/// The remark that a key makes, if it makes one.
fn remark_for(key: u8) -> Option<Action> {
    match key {
        b'C' | b'M' => Some(Action::Charm),
        b'F' => Some(Action::Approach(Approach::FLATTER)),
        b'J' => Some(Action::Approach(Approach::JOKE)),
        b'L' => Some(Action::Approach(Approach::LISTEN)),
        b'D' => Some(Action::Approach(Approach::DARE)),
        _ => None,
    }
}

impl Visit<'_, '_> {
    #[inline(never)]
    pub(super) fn challenge(&mut self) -> Result<(), Stop> {
        let room = self.me().person.room;
        let flags = self.game.maze.read_room(room)?.flags;
        let company = self.company(room)?;
        if flags.contains(RoomFlags::SAFE) {
            speak!(self, "refuse.safe");
            return Ok(());
        }
        // With one other in sight there is nothing to ask. In the dark a number must be known.
        let (number, card) = match (&company.cards[..], flags.contains(RoomFlags::DARK)) {
            ([], false) => {
                speak!(self, "bout.alone");
                return Ok(());
            }
            (&[(number, card)], false) => {
                self.voice.other = card.handle;
                (number, card)
            }
            (_, dark) => {
                if !dark && usize::from(company.count) > NAMED {
                    self.roll_call(&company)?;
                }
                let usual = self.target(&company, flags);
                let Some(chosen) = self.ask_for_player(message!("bout.whom"), usual)? else { return Ok(()) };
                chosen
            }
        };
        self.act_on(Action::Challenge, number)?;
        // Against a guest there may be an item to use first, and without earplugs it may be wiser to run.
        if card.flags.contains(Flags::EMPLOYEE) && self.me().earplugs != 0 && self.is_walkover() {
            self.act(Action::Finish)?;
        }
        self.may_replace_turn = self.me().is_in_encounter();
        self.after_remark()
    }

    /// What follows an encounter's last word: a story, the chance to gloat, or the champion's screen.
    #[inline(never)]
    pub(super) fn after_remark(&mut self) -> Result<(), Stop> {
        let is_a_win = |event: &Event| event.what == message!("bout.won") || event.what == message!("hall.won");
        let has_won = self.game.outcome.champion || self.game.outcome.events.iter().any(is_a_win);
        if has_won && let Some(reader) = cold(|| self.celebrate())? {
            self.write_letter(reader)?;
        }
        Ok(())
    }

    /// Follows a win, and gives whom the caller wants to write to about it.
    fn celebrate(&mut self) -> Result<Option<PlayerId>, Stop> {
        let happened = |what| self.game.outcome.events.iter().any(|event| event.what == what);
        let won = happened(message!("bout.won"));
        let won_door = happened(message!("hall.won"));
        let encounter = self.me().encounter;
        let is_stranger = { encounter.opponent } == PlayerId::NOBODY;
        let was_walkover = happened(message!("bout.walkover"));
        let slipped_away = happened(message!("bout.slipped_away"));
        if self.game.outcome.champion {
            self.voice.champion = self.me().person.handle;
            speak!(self, "hall.champion");
            self.voice.pause()?;
            self.voice.clear();
            self.voice.show(b"YOUWIN")?;
            return self.voice.pause().map(|()| None);
        }
        let is_over_guest = won
            && self
                .game
                .look_up(encounter.opponent.number())?
                .is_some_and(|them| them.id() == encounter.opponent && !them.data.has(Flags::EMPLOYEE));
        // Of the wins over staff only the first in a call that took any trouble gets a story, so that the stories last.
        let is_first = !was_walkover && !self.has_told_story;
        if (won && !slipped_away && !is_stranger || won_door) && (is_over_guest || is_first) {
            let kind = usize::from(self.me().person.gender.index()) * 2 + usize::from(encounter.gender.index());
            self.has_told_story = true;
            self.voice.new_line();
            self.voice.story(STORIES[kind], &mut self.diary.stories[kind]);
        }
        if is_over_guest && self.confirm(message!("bout.gloat"), 0)? {
            return self.game.address_of(encounter.opponent.number()).map(Some);
        }
        Ok(None)
    }

    /// Whether the encounter is one that a single key may finish.
    #[inline(never)]
    pub(super) fn is_walkover(&self) -> bool {
        let is_fresh = |encounter: &&Encounter| encounter.manner != Manner::NONE && encounter.spent == 0;
        self.me()
            .encounter()
            .filter(is_fresh)
            .is_some_and(|encounter| encounter.is_walkover(self.me(), self.game.config))
    }

    /// Charms on while the encounter lasts and the caller is in no danger.
    #[inline(never)]
    pub(super) fn go_all_out(&mut self) -> Result<(), Stop> {
        if self.is_walkover() {
            return self.act(Action::Finish).map(drop);
        }
        while self.act(Action::Charm)? == Verdict::Allowed
            && self.me().is_in_encounter()
            && !self.me().is_in_danger()
            && self.voice.more()?
        {}
        Ok(())
    }

    /// The encounter's prompt.
    #[inline(never)]
    pub(super) fn encounter(&mut self) -> Result<(), Stop> {
        self.voice.other = self.me().encounter.handle;
        let panel = self.show_panel();
        let Some(choice) = self.wait_for_choice(panel.keys)? else { return Ok(()) };
        let remark = remark_for(choice);
        match panel.height.filter(|_| remark.is_some()) {
            Some(height) => self.take_down_panel(height),
            None => self.echo(choice),
        }
        match (remark, choice) {
            (Some(remark), _) => _ = self.act(remark)?,
            (_, b'A') => self.go_all_out()?,
            (_, b'R') => _ = self.act(Action::Run)?,
            (_, b'U') => return self.use_item(),
            (_, b'Y') => return self.status(),
            _ => return self.voice.show(b"SEXHELP"),
        }
        self.after_remark()?;
        if self.me().is_in_encounter() {
            self.may_replace_turn = true;
        } else if !self.me().round.is_in_hall() {
            self.due_description.get_or_insert(Detail::Brief);
            self.voice.new_line();
        }
        Ok(())
    }
}
