//! What a caller finds in a room.

use super::Visit;
use super::voice::speak;
use super::walk::Pace;
use crate::games::rancho::config::ConfigKey;
use crate::games::rancho::language::{Message, message};
use crate::games::rancho::maze::{DIRECTION_NAMES, Facility, Room, RoomFlags};
use crate::games::rancho::rules::Action;
use crate::games::rancho::rules::character::{Flags, Offer};
use crate::games::rancho::rules::figures::film_fee;
use crate::games::rancho::rules::meeting::{Reaction, RosterCard};
use crate::games::rancho::saved::roster::{Crowd, Roster};
use crate::games::rancho::scenes::code::Here;
use doorjamb::prelude::{Arg, Line, Stop, say};
use heapless::Vec;

/// How many of a room's people are named unasked, and looked at for a reaction.
const NAMED: usize = 3;

/// The first few others in a room, and how many there are in all.
#[derive(Default)]
pub struct Company {
    pub cards: Vec<(u16, RosterCard), 8>,
    pub count: u16,
}

impl Visit<'_, '_> {
    #[inline(never)]
    pub(super) fn company(&mut self, room: u16) -> Result<Company, Stop> {
        let mut roster = Roster::peek()?;
        let mut crowd: Crowd = [0; _];
        let mut company = Company::default();
        roster.crowd(room, &mut crowd)?;
        for &number in crowd.iter().filter(|&&number| number != 0 && number != self.game.me.number()) {
            if !company.cards.is_full() {
                let card = roster.card(number)?;
                if card.room != room || !card.is_someone() {
                    continue;
                }
                let _ = company.cards.push((number, card));
            }
            company.count += 1;
        }
        Ok(company)
    }

    /// Tells what is in a room, or that it is too dark to.
    #[inline(never)]
    pub(super) fn contents(&mut self, number: u16, company: &Company, lit: bool) -> Result<(), Stop> {
        let room = self.game.maze.read_room(number)?;
        let expert = self.me().has(Flags::EXPERT);
        if room.flags.contains(RoomFlags::SAFE) {
            self.voice.tell(if expert { message!("room.safe_short") } else { message!("room.safe") });
        }
        if room.flags.contains(RoomFlags::DARK) && !lit {
            speak!(self, "room.dark");
            return Ok(());
        }
        if let Some(facility) = room.facility() {
            let name = self.voice.word(message!("facility.name"), facility as u8 - 1);
            self.voice.speak(
                if expert { message!("room.facility_short") } else { message!("room.facility") },
                &[Arg::Bytes(&name)],
            );
        }
        company.cards.iter().take(NAMED).for_each(|(number, card)| self.point_out(*number, card));
        if let Some(others @ 1..) = company.count.checked_sub(NAMED as u16) {
            speak!(self, "room.others", others);
        }
        Ok(())
    }

    #[inline(never)]
    fn point_out(&mut self, number: u16, card: &RosterCard) {
        let resting = card.beaten_in == self.game.world.epoch;
        let what = if resting {
            message!("room.person_resting")
        } else if card.outclasses(&RosterCard::of(self.me())) {
            message!("room.person_strong")
        } else if card.flags.contains(Flags::VISITOR) {
            message!("league.here")
        } else {
            message!("room.person")
        };
        self.voice.speak(what, &[number.into(), (&card.handle).into(), card.level.into()]);
    }

    /// Names everyone in the caller's room.
    #[inline(never)]
    pub(super) fn roll_call(&mut self) -> Result<(), Stop> {
        let room = self.me().person.room;
        let me = self.game.me.number();
        let mut crowd: Crowd = [0; _];
        Roster::peek()?.crowd(room, &mut crowd)?;
        for number in crowd.into_iter().filter(|&number| number != 0 && number != me) {
            let card = Roster::peek()?.card(number)?;
            if card.room == room && card.is_someone() {
                if !self.voice.more()? {
                    break;
                }
                self.point_out(number, &card);
            }
        }
        Ok(())
    }

    /// Says `what` of room `number`, with its description.
    #[inline(never)]
    pub(super) fn place(&mut self, what: Message, number: u16) -> Result<(), Stop> {
        let mut text = Line::new();
        self.game.maze.describe(number, &mut text)?;
        if text.is_empty() {
            text = self.voice.word(message!("room.undescribed"), 0);
        }
        self.voice.speak(what, &[text[..].into(), number.into()]);
        Ok(())
    }

    /// Describes the caller's room, and gives those who are in it.
    #[inline(never)]
    pub(super) fn describe(&mut self) -> Result<Company, Stop> {
        let number = self.me().person.room;
        let mut text = Line::new();
        self.must_describe = false;
        self.illustrate_district()?;
        let company = self.company(number)?;
        let room = self.game.maze.read_room(number)?;
        self.agenda.note_room(Here { room: number, facility: room.facility() });
        let pace = self.pace(&company, &room);
        if pace == Pace::Hurry {
            self.pass_through(number)?;
        } else {
            self.place(message!("room.here"), number)?;
        }
        self.voice.door.send();
        if pace != Pace::Hurry {
            self.tell_places()?;
        }
        if pace != Pace::Stop {
            return Ok(company);
        }
        self.contents(number, &company, false)?;
        for way in (0..6).filter(|&way| room.exit(way) != 0) {
            let name = self.voice.word(DIRECTION_NAMES, way);
            say!(
                &mut text,
                " {}",
                name.get(..if self.me().has(Flags::EXPERT) { 1 } else { name.len() }).unwrap_or_default()
            );
        }
        speak!(self, "room.exits", &text[..]);
        self.advise(&room, &company);
        Ok(company)
    }

    /// At most one hint in a room, for a new player.
    #[inline(never)]
    fn advise(&mut self, room: &Room, company: &Company) {
        if !self.is_new() {
            return;
        }
        let has_company = self.target(company, room.flags) != 0;
        let me = &self.game.me.data;
        let facility = room.visible_facility();
        let hints = [
            (
                true,
                if self.game.config.is_on(ConfigKey::WalkTo) { message!("hint.wander") } else { message!("hint.walk") },
            ),
            (has_company, message!("hint.challenge")),
            (me.interest < me.most_interest / 3, message!("hint.tired")),
            (me.has(Flags::KEY), message!("hint.key")),
            (facility == Some(Facility::Bar), message!("hint.bar")),
            (facility == Some(Facility::Films), message!("hint.films")),
            (facility == Some(Facility::Shop), message!("hint.shop")),
            (me.cash > 6 * film_fee(me.level), message!("hint.spend")),
            (me.earplugs < 3, message!("hint.earplugs")),
            (me.person.seen.iter().map(|rooms| rooms.count_ones()).sum::<u32>() > 12, message!("hint.map")),
        ];
        let _ = (0..).zip(hints).any(|(bit, (due, hint))| due && self.hint(bit, hint));
    }

    /// Someone here who can be seen and challenged, or 0. One who has been located comes first, and then the nearest in
    /// level of those who are not far stronger.
    #[inline(never)]
    pub(super) fn target(&mut self, company: &Company, room_flags: RoomFlags) -> u16 {
        let mine = RosterCard::of(self.me());
        let hidden = room_flags.intersects(RoomFlags::DARK | RoomFlags::SAFE);
        let open = |card| !hidden && mine.may_challenge(card, self.game.config, self.game.world.epoch).is_ok();
        let rank = |(number, card): &&(u16, RosterCard)| {
            (!self.walk.is_after(*number), card.outclasses(&mine), card.level.abs_diff(mine.level))
        };
        company.cards.iter().filter(|(_, card)| open(card)).min_by_key(rank).map_or(0, |&(number, _)| number)
    }

    /// Describes the room that the caller has come to, tells what happened on the way, and lets one of those here
    /// react.
    #[inline(never)]
    pub(super) fn arrive_in_room(&mut self) -> Result<(), Stop> {
        let company = self.describe()?;
        self.narrate();
        let mine = RosterCard::of(self.me());
        let room = self.me().person.room;
        let mut reacts = None;
        if self.game.maze.read_room(room)?.flags.contains(RoomFlags::SAFE) {
            return Ok(());
        }
        for (number, card) in &company.cards {
            match card.reaction(&mine, self.game.config, self.game.world.epoch) {
                Reaction::Pounce => reacts = Some((*number, card.handle)),
                Reaction::Flee => reacts = reacts.or(Some((*number, card.handle))),
                Reaction::Stay => {}
            }
        }
        if let Some((number, handle)) = reacts.filter(|_| self.me().round.offer == Offer::NONE) {
            self.voice.other = handle;
            self.act_on(Action::Meet, number)?;
            self.after_remark()?;
        }
        Ok(())
    }
}
