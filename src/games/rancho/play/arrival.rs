//! The start of a call, of a character and of a round.

use super::listen::Occasion;
use super::sysop::Edited;
use super::voice::speak;
use super::{Flow, Visit};
use crate::games::rancho::config::ConfigKey;
use crate::games::rancho::language::{Message, message};
use crate::games::rancho::rules::Action;
use crate::games::rancho::rules::character::{BI, FEMALE, Flags, GAY, Handle, ILL, MALE, Offer, Preference, STRAIGHT};
use crate::games::rancho::rules::items::WHALE_SONG;
use crate::games::rancho::saved::roster::Roster;
use crate::games::rancho::saved::upkeep::{Chores, Progress};
use doorjamb::prelude::{Day, NoteId, Stop, censor, cold, report};
use heapless::Vec;

/// Light cyan, for the capitals and for the rest.
const NEW_GUESTS_INKS: u8 = 0xBB;

impl Visit<'_, '_> {
    /// Gets the game ready for the caller, who is reading the title, and takes their key.
    fn enter(&mut self, chores: Chores) -> Result<(), Stop> {
        let name = self.voice.door.caller().name;
        self.get_ready(chores)?;
        self.game.begin_call(self.voice.door.player_id(), &name)?;
        // This keeps the caller on the list of those online, however long they think.
        self.voice.door.every_minute(Roster::pulse, self.game.id.number());
        if Day::today() < { self.game.world.calendar.date } {
            report!("The clock is behind the last call's date, so no new day starts until it catches up");
        }
        self.wait.heed(self.voice.door);
        self.game.read_diary(&mut self.diary, self.voice.language)?;
        if self.wants_pictures() {
            self.districts.load();
        }
        self.wait.heed(self.voice.door);
        self.heard = self.game.newest_note()?;
        self.glimpsed = self.heard;
        self.bell = self.game.world.bell;
        self.show_bar();
        self.wait.end(self.voice.door, || Ok(self.game.work_on_night()? == Progress::Paused))?;
        self.heed_editor()?;
        self.voice.clear();
        Ok(())
    }

    /// Does the work that nobody can play without.
    #[inline(never)]
    pub(super) fn get_ready(&mut self, chores: Chores) -> Result<(), Stop> {
        let mut pulse = || self.wait.heed(self.voice.door);
        pulse();
        self.game.open_up(&mut pulse)?;
        if !chores.is_empty() || self.game.is_unstaffed() {
            self.game.maintain(chores, |_| pulse())?;
        }
        Ok(())
    }

    /// All that comes between the title and play.
    #[inline(never)]
    pub(super) fn arrive(&mut self, chores: Chores) -> Result<Flow, Stop> {
        cold(|| self.enter(chores))?;
        if self.me().has(Flags::BANNED) {
            speak!(self, "arrival.banned");
            return Ok(Flow::Leave);
        }
        if !self.game.has_character() {
            if self.game.me.season != 0 {
                speak!(self, "arrival.game_over");
            }
            return self.check_in();
        }
        let me = &self.game.me.data;
        self.voice.level = me.level;
        self.voice.other = me.encounter.handle;
        speak!(self, "arrival.back", &me.person.handle, me.level);
        self.game.announce(message!("live.arrived"), b"")?;
        if self.is_morning() {
            self.morning_page()?;
        } else {
            self.read_news(NoteId::NONE, Occasion::Arrival)?;
        }
        self.play_letters()?;
        self.end_spent_round()?;
        cold(|| self.offer_revenge())?;
        if self.me().is_in_encounter() {
            speak!(self, "arrival.mid_bout");
        } else if self.me().round.is_active() {
            speak!(self, "arrival.mid_round", self.me().round.moves);
        }
        Ok(Flow::Continue)
    }

    /// Ends a round of an earlier day that has no moves left and nothing under way.
    fn end_spent_round(&mut self) -> Result<(), Stop> {
        let me = self.me();
        let is_spent = me.round.is_active() && me.round.moves == 0 && self.game.world.today() != { me.person.day };
        let is_busy = me.is_in_encounter() || me.round.is_in_hall() || me.has(Flags::EARWORM);
        if is_spent && !is_busy {
            self.act(Action::EndRound)?;
        }
        Ok(())
    }

    /// Asks for one of `keys`, with the screen `help` for a question mark.
    fn question(&mut self, question: Message, keys: &[u8], help: &[u8]) -> Result<u8, Stop> {
        loop {
            self.voice.tell(question);
            match self.choose(keys)? {
                b'?' => self.voice.show(help)?,
                choice => return Ok(choice),
            }
        }
    }

    pub(super) fn ask_preference(&mut self) -> Result<Preference, Stop> {
        Ok(match self.question(message!("arrival.preference"), b"BSG?B", b"BIRDBEE2")? {
            b'S' => STRAIGHT,
            b'G' => GAY,
            _ => BI,
        })
    }

    /// Asks for a handle that nobody else has. Enter takes `usual`.
    #[inline(never)]
    pub(super) fn ask_handle(&mut self, usual: &Handle) -> Result<Handle, Stop> {
        let mut typed = Vec::<u8, { Handle::LIMIT }>::new();
        loop {
            speak!(self, "arrival.handle", usual.bytes());
            self.line(&mut typed)?;
            if typed.trim_ascii().is_empty() {
                typed = Vec::from_slice(usual.bytes()).unwrap_or_default();
            }
            censor(&mut typed);
            let handle = Handle::new(typed.trim_ascii(), usual.inks);
            if handle.reads_as(usual) || self.game.free_handle(&handle)?.reads_as(&handle) {
                return Ok(handle);
            }
            speak!(self, "refuse.handle_taken");
        }
    }

    /// The opening questions, which Enter alone answers.
    #[inline(never)]
    pub(super) fn check_in(&mut self) -> Result<Flow, Stop> {
        cold(|| {
            let name = self.voice.door.caller().name;
            self.voice.show(b"NEWUSER")?;
            speak!(self, "arrival.stay");
            if self.choose(b"YN")? == b'N' {
                return Ok(Flow::Leave);
            }
            let usual = self.game.free_handle(&Handle::new(name.bytes(), NEW_GUESTS_INKS))?;
            let handle = self.ask_handle(&usual)?;
            let gender =
                if self.question(message!("arrival.gender"), b"FM?F", b"BIRDBEES")? == b'M' { MALE } else { FEMALE };
            let preference = self.ask_preference()?;
            self.game.check_in(&handle, gender, preference)?;
            self.begin_diary();
            self.game.announce(message!("live.checked_in"), b"")?;
            speak!(self, "arrival.checked_in", &self.game.me.data.person.handle, self.me().cash);
            Ok(Flow::Continue)
        })
    }

    /// Starts a round, if the caller has one left.
    #[inline(never)]
    pub(super) fn begin_round(&mut self) -> Result<Flow, Stop> {
        let today = self.game.world.today();
        if self.me().rounds_left(self.game.config, today) == 0 {
            if !self.is_in_lounge {
                let is_ill = self.me().rounds_used(today) == ILL;
                self.voice.tell(if is_ill { message!("earworm.resting") } else { message!("refuse.no_rounds") });
            }
            if self.game.config.is_on(ConfigKey::Lounge) {
                return self.lounge();
            }
            self.voice.pause()?;
            // The sysop may just have given them more.
            return Ok(if self.heed_editor()? == Edited::Yes { Flow::Continue } else { Flow::Leave });
        }
        self.is_in_lounge = false;
        self.act_and_look_around(Action::BeginRound).map(|_| Flow::Continue)
    }

    #[inline(never)]
    pub(super) fn earworm(&mut self) -> Result<(), Stop> {
        speak!(self, "earworm.caught");
        let mut take = self.me().count(WHALE_SONG) != 0;
        if take {
            speak!(self, "earworm.offer");
            take = self.choose(b"YN")? == b'Y';
        }
        self.act(Action::Cure(take)).map(drop)
    }

    /// Answers a random event.
    #[inline(never)]
    pub(super) fn offer(&mut self) -> Result<(), Stop> {
        let answer = if self.me().round.offer == Offer::HACK {
            speak!(self, "luck.hack_ask");
            match self.choose(b"01234N")? {
                button @ b'1'..=b'4' => button - b'0',
                _ => 0,
            }
        } else {
            self.confirm(message!("luck.wager_ask"), 0)?.into()
        };
        self.act(Action::Answer(answer)).map(drop)
    }
}
