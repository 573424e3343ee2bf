//! Encounters and special items.

use super::voice::speak;
use super::{Verdict, Visit};
use crate::games::rancho::language::{Message, message};
use crate::games::rancho::maze::RoomFlags;
use crate::games::rancho::rules::Action;
use crate::games::rancho::rules::character::{Encounter, Flags};
use crate::games::rancho::rules::figures::scale;
use crate::games::rancho::rules::items::{COURIER, FLASHLIGHT, Item, LIMO, PHONE, POCKET_TERMINAL};
use crate::games::rancho::rules::manner::{Approach, Manner};
use doorjamb::prelude::{PlayerId, Stop};

/// The hints of a room have the numbers from 0.
const ENCOUNTER_HINT: u8 = 15;
const MANNER_HINT: u8 = 14;
/// A story is given once in a call, as a hint is.
const STORY_TOLD: u8 = 13;
/// What someone does who is in the mood for each approach.
const MOODS: [Message; 4] =
    [message!("mood.flatter"), message!("mood.joke"), message!("mood.listen"), message!("mood.dare")];
const GAUGE_WIDTH: usize = 12;
/// The full and the empty cells of a gauge, with ANSI and without.
const BLOCKS: (u8, u8) = (0xDB, 0xB0);
const PLAIN_BLOCKS: (u8, u8) = (b'=', b'.');
/// By the winner's gender, and then the other's.
const STORIES: [&[u8]; 4] = [b"STORYMM.DAT", b"STORYMF.DAT", b"STORYFM.DAT", b"STORYFF.DAT"];

/// How many cells of a gauge are full. One is, for as long as the encounter lasts.
fn cells(left: i32, most: i32) -> usize {
    (scale(left, GAUGE_WIDTH as i32, most) as usize).clamp(1, GAUGE_WIDTH)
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
                if !dark && company.count > 3 {
                    self.roll_call()?;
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
        self.after_remark()
    }

    /// What follows an encounter's last word: a story, the chance to gloat, or the champion's screen.
    #[inline(never)]
    pub(super) fn after_remark(&mut self) -> Result<(), Stop> {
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
            return self.voice.pause();
        }
        let is_over_guest = won
            && self
                .game
                .look_up(encounter.opponent.number())?
                .is_some_and(|them| them.id() == encounter.opponent && !them.data.has(Flags::EMPLOYEE));
        // Of the wins over staff only the first in a call that took any trouble gets a story, so that the stories last.
        let is_first = !was_walkover && self.hinted & 1 << STORY_TOLD == 0;
        if (won && !slipped_away && !is_stranger || won_door) && (is_over_guest || is_first) {
            let kind = usize::from(self.me().person.gender.index()) * 2 + usize::from(encounter.gender.index());
            self.hinted |= 1 << STORY_TOLD;
            self.voice.new_line();
            self.voice.story(STORIES[kind % 4], &mut self.diary.stories[kind % 4]);
        }
        if is_over_guest && self.confirm(message!("bout.gloat"), 0)? {
            let reader = self.game.address_of(encounter.opponent.number())?;
            self.write_letter(reader)?;
        }
        Ok(())
    }

    /// Whether the encounter is one that a single key may finish.
    #[inline(never)]
    fn is_walkover(&self) -> bool {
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

    /// Shows how much Interest each side has left.
    #[inline(never)]
    fn show_gauges(&mut self) {
        let me = &self.game.me.data;
        let (full, empty) = if self.voice.door.ansi() { BLOCKS } else { PLAIN_BLOCKS };
        let full = [full; GAUGE_WIDTH];
        let empty = [empty; GAUGE_WIDTH];
        let mine = cells(me.interest, me.most_interest);
        let theirs = cells((u8::MAX - me.encounter.spent).into(), u8::MAX.into());
        speak!(
            self,
            "bout.gauges",
            me.interest,
            &full[..mine],
            &empty[mine..],
            &empty[theirs..],
            &full[..theirs],
            me.encounter.interest,
            &me.encounter.handle
        );
    }

    /// Shows how the encounter stands and what the other is doing, and asks what to do. Gives the keys that answer.
    #[inline(never)]
    fn ask_for_remark(&mut self) -> &'static [u8] {
        let Encounter { manner, mood, handle, interest, .. } = self.me().encounter;
        let is_expert = self.me().has(Flags::EXPERT);
        let figures = [self.me().interest.into(), interest.into(), (&handle).into()];
        self.hint(ENCOUNTER_HINT, message!("hint.bout"));
        if manner == Manner::NONE {
            self.voice.speak(if is_expert { message!("bout.prompt_short") } else { message!("bout.prompt") }, &figures);
            return b"CMAURY?";
        }
        let is_walkover = self.is_walkover();
        if !is_walkover {
            self.hint(MANNER_HINT, message!("hint.manner"));
        }
        if !is_expert {
            self.show_gauges();
        }
        if self.me().encounter.is_perilous(self.me(), self.game.config) {
            speak!(self, "bout.peril");
        }
        if !is_walkover {
            self.voice.speak(MOODS[mood.index()], &figures);
        }
        if is_expert {
            self.voice.speak(message!("bout.prompt_short"), &figures);
        } else if is_walkover {
            speak!(self, "bout.prompt_easy");
        } else {
            let name = self.voice.word(message!("manner.name"), manner.index());
            speak!(self, "bout.prompt_manner", &name[..]);
        }
        if is_walkover { b"ACMFJLDURY?" } else { b"CMFJLDAURY?" }
    }

    /// The encounter's prompt.
    #[inline(never)]
    pub(super) fn encounter(&mut self) -> Result<(), Stop> {
        self.voice.other = self.me().encounter.handle;
        let keys = self.ask_for_remark();
        match self.choose(keys)? {
            b'C' | b'M' => _ = self.act(Action::Charm)?,
            b'F' => _ = self.act(Action::Approach(Approach::FLATTER))?,
            b'J' => _ = self.act(Action::Approach(Approach::JOKE))?,
            b'L' => _ = self.act(Action::Approach(Approach::LISTEN))?,
            b'D' => _ = self.act(Action::Approach(Approach::DARE))?,
            b'A' => self.go_all_out()?,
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
