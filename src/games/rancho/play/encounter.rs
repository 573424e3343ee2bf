//! Encounters, the Hall of Fun, and special items.

use super::voice::speak;
use super::{Verdict, Visit};
use crate::games::rancho::language::message;
use crate::games::rancho::maze::RoomFlags;
use crate::games::rancho::rules::Action;
use crate::games::rancho::rules::character::{EncounterKind, Flags, Handle};
use crate::games::rancho::rules::figures::{DOORS, door_level};
use crate::games::rancho::rules::items::{COURIER, FLASHLIGHT, Item, LIMO, PHONE, POCKET_TERMINAL};

use crate::games::rancho::saved::upkeep::make_name;
use doorjamb::prelude::{Char, Stop};

/// The hints of a room have the numbers from 0.
const ENCOUNTER_HINT: u8 = 15;
/// By the winner's gender, and then the other's.
const STORIES: [&[u8]; 4] = [b"STORYMM.DAT", b"STORYMF.DAT", b"STORYFM.DAT", b"STORYFF.DAT"];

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
        let number = match (&company.cards[..], flags.contains(RoomFlags::DARK)) {
            ([], false) => {
                speak!(self, "bout.alone");
                return Ok(());
            }
            (&[(number, card)], false) => {
                self.voice.other = card.handle;
                number
            }
            (_, dark) => {
                if !dark && company.count > 3 {
                    self.roll_call()?;
                }
                let usual = self.target(&company, flags);
                let Some((number, _)) = self.ask_for_player(message!("bout.whom"), usual)? else { return Ok(()) };
                number
            }
        };
        self.act_on(Action::Challenge, number)?;
        self.after_remark()
    }

    /// What follows an encounter's last word: a story, the chance to gloat, or the champion's screen.
    #[inline(never)]
    pub(super) fn after_remark(&mut self) -> Result<(), Stop> {
        let happened = |what| self.game.outcome.events.iter().any(|event| event.what == what);
        let won = happened(message!("bout.won"));
        let won_door = happened(message!("hall.won"));
        let encounter = self.me().encounter;
        let slipped_away = happened(message!("bout.slipped_away"));
        if self.game.outcome.champion {
            self.voice.champion = self.me().person.handle;
            speak!(self, "hall.champion");
            self.voice.pause()?;
            self.voice.clear();
            self.voice.show(b"YOUWIN")?;
            return self.voice.pause();
        }
        // Only a worthy opponent in the Hall gets a story, or a veteran would wade through sixteen a visit.
        if won && !slipped_away || won_door && door_level(self.me().round.door) + 4 >= self.me().level {
            let kind = usize::from(self.me().person.gender.index()) * 2 + usize::from(encounter.gender.index());
            self.voice.new_line();
            self.voice.story(STORIES[kind % 4], &mut self.diary.stories[kind % 4]);
        }
        if won
            && self
                .game
                .look_up(encounter.opponent.number())?
                .is_some_and(|them| them.id() == encounter.opponent && !them.data.has(Flags::EMPLOYEE))
            && self.confirm(message!("bout.gloat"), 0)?
        {
            self.write_letter(encounter.opponent)?;
        }
        Ok(())
    }

    /// Charms on while the encounter lasts and the caller is in no danger.
    fn press_on(&mut self) -> Result<(), Stop> {
        while self.act(Action::Charm)? == Verdict::Allowed
            && self.me().is_in_encounter()
            && self.me().interest > self.me().most_interest / 3
            && self.voice.more()?
        {}
        Ok(())
    }

    /// The encounter's prompt.
    #[inline(never)]
    pub(super) fn encounter(&mut self) -> Result<(), Stop> {
        self.voice.other = self.me().encounter.handle;
        self.hint(ENCOUNTER_HINT, message!("hint.bout"));
        let me = &self.game.me.data;
        let prompt = if me.has(Flags::EXPERT) { message!("bout.prompt_short") } else { message!("bout.prompt") };
        self.voice.speak(prompt, &[me.interest.into(), me.encounter.interest.into(), (&me.encounter.handle).into()]);
        match self.choose(b"CMAURY?")? {
            b'C' | b'M' => _ = self.act(Action::Charm)?,
            b'A' => self.press_on()?,
            b'R' => _ = self.act(Action::Run)?,
            b'U' => return self.use_item(),
            b'Y' => return self.status(),
            _ => return self.voice.show(b"SEXHELP"),
        }
        self.after_remark()?;
        // The room has scrolled away by now.
        if !self.me().is_in_encounter() && !self.me().round.is_in_hall() {
            self.must_describe = true;
            self.voice.new_line();
        }
        Ok(())
    }

    fn knock(&mut self) -> Result<Verdict, Stop> {
        let door = self.me().round.door;
        let owner = self.me().owner();
        let gender = self.me().gender_behind_door();
        self.voice.other = if door > DOORS {
            Handle::new(&self.voice.word(message!("hall.owner_name"), owner), 0xFD)
        } else {
            make_name(gender, true, &mut self.voice.random)
        };
        if door > DOORS {
            let entrance = self.voice.word(message!("hall.owner_entrance"), owner);
            self.voice.recite(&entrance, Some(&[]));
            self.voice.new_line();
        }
        self.act(Action::Knock(self.voice.other))
    }

    /// Takes one door all out, and then more for as long as they are easy.
    #[inline(never)]
    fn sweep(&mut self) -> Result<(), Stop> {
        while self.knock()? == Verdict::Allowed {
            if self.me().encounter.kind == EncounterKind::HALL {
                self.press_on()?;
            }
            let me = self.me();
            let easy = (1..=DOORS).contains(&{ me.round.door }) && door_level(me.round.door) + 4 < me.level;
            let fit = !me.is_in_encounter() && me.interest >= me.most_interest / 2 && !me.has(Flags::EARWORM);
            if !(easy && fit && self.voice.more()?) {
                break;
            }
        }
        Ok(())
    }

    /// The prompt between the Hall's doors.
    #[inline(never)]
    pub(super) fn hall(&mut self) -> Result<(), Stop> {
        let me = &self.game.me.data;
        let prompt = if me.round.door > DOORS { message!("hall.prompt_owner") } else { message!("hall.prompt") };
        // Enter never leads a caller in over their head.
        let is_fair = me.interest > me.most_interest / 3 && door_level(me.round.door) <= me.level + 2;
        let keys = if is_fair { b"KAUY?L" } else { b"LKAUY?" };
        let door = me.round.door.into();
        let level = door_level(me.round.door).into();
        self.voice.speak(prompt, &[door, level, me.interest.into(), me.most_interest.into(), Char(keys[0]).into()]);
        match self.choose(keys)? {
            b'K' => _ = self.knock()?,
            b'A' => self.sweep()?,
            b'?' => return self.voice.show(b"HALLHELP"),
            b'U' => return self.use_item(),
            b'Y' => return self.status(),
            _ => self.must_describe = self.act(Action::LeaveHall)? == Verdict::Allowed,
        }
        self.after_remark()
    }

    /// Lists the special items in hand, and says whether there are any.
    #[inline(never)]
    pub(super) fn inventory(&mut self) -> bool {
        let mut any = false;
        for item in Item::all() {
            if self.me().count(item) != 0 {
                let name = self.name(item.name());
                speak!(self, "item.held", item.number(), &name[..], self.me().count(item), self.me().effort(item));
                any = true;
            }
        }
        if !any {
            speak!(self, "item.none");
        }
        any
    }

    #[inline(never)]
    pub(super) fn use_item(&mut self) -> Result<(), Stop> {
        if !self.inventory() {
            return Ok(());
        }
        let from = self.me().person.room;
        let in_room = !self.me().is_in_encounter() && !self.me().round.is_in_hall();
        let number = self.number(message!("item.which"), 0, self.me().poise)?;
        let Some(item) = Item::numbered(number) else {
            return if number == 0 { Ok(()) } else { self.voice.show(b"SPECITEM") };
        };
        let mut room = 0;
        if in_room && self.me().count(item) != 0 {
            match item {
                FLASHLIGHT => return self.look(),
                LIMO => room = self.number(message!("item.where"), 0, 0)?.clamp(0, 9999) as u16,
                _ => {}
            }
        }
        if self.try_to(Action::Use(item, room), 0)? == Verdict::Refused {
            return Ok(());
        }
        self.narrate();
        match item {
            _ if !in_room => self.after_remark(),
            PHONE => self.phone(),
            COURIER => self.bank(),
            POCKET_TERMINAL => self.terminal(),
            _ if self.me().person.room != from => {
                self.game.outcome.events.clear();
                self.arrive_in_room()
            }
            _ => Ok(()),
        }
    }
}
