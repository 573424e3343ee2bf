//! What a caller finds in a room.

use super::Visit;
use super::voice::speak;
use super::walk::Pace;
use crate::games::rancho::language::{Message, message};
use crate::games::rancho::maze::{DIRECTION_NAMES, DIRECTIONS, Room, RoomFlags};
use crate::games::rancho::rules::Action;
use crate::games::rancho::rules::character::{Flags, Handle, Offer};
use crate::games::rancho::rules::meeting::{Reaction, RosterCard};
use crate::games::rancho::saved::lookout::Lookout;
use crate::games::rancho::saved::roster::{Crowd, Roster};
use crate::games::rancho::scenes::code::Here;
use doorjamb::prelude::{Arg, Line, Stop, cold, say};
use heapless::Vec;

/// How many of a room's people are named unasked, and looked at for a reaction.
pub const NAMED: usize = 3;
/// How many have their cards read.
pub const LOOKED_AT: usize = 8;

/// How much of a room's description is given to someone who stops there.
#[derive(Clone, Copy, PartialEq)]
pub enum Detail {
    Whole,
    /// Its first words, and nobody who is recovering, since the caller has just had the rest.
    Brief,
}

/// What a room is seen by.
#[derive(Clone, Copy, PartialEq)]
pub enum Light {
    Usual,
    Flashlight,
}

/// The start of a description, which is enough to know the room by.
#[inline(never)]
pub fn first_clause(text: &[u8]) -> &[u8] {
    let ends_clause = |pair: &[u8]| matches!(pair, [b',' | b':' | b';' | b'.' | b'!', b' ']);
    // A title such as "Mr." ends no clause.
    let is_short_capital = |word: &[u8]| word.len() <= 3 && word.first().is_some_and(u8::is_ascii_uppercase);
    let is_title = |at: usize| text[..at].rsplit(|&byte| byte == b' ').next().is_some_and(is_short_capital);
    let end = text.windows(2).enumerate().position(|(at, pair)| ends_clause(pair) && !is_title(at));
    let clause = &text[..end.unwrap_or(text.len())];
    clause.strip_suffix(b".").unwrap_or(clause)
}

/// The first few others in a room, and how many there are in all.
#[derive(Default)]
pub struct Company {
    pub cards: Vec<(u16, RosterCard), LOOKED_AT>,
    pub count: u16,
}

impl Visit<'_, '_> {
    #[inline(never)]
    pub(super) fn company(&mut self, room: u16) -> Result<Company, Stop> {
        let lookout = &mut Lookout::new(&mut self.people, self.game.roster_edition, Some(room))?;
        let mut crowd: Crowd = [0; _];
        let mut company = Company::default();
        lookout.crowd(room, &mut crowd)?;
        for &number in crowd.iter().filter(|&&number| number != 0 && number != self.game.me.number()) {
            if !company.cards.is_full() {
                let card = lookout.card(number)?;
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
    pub(super) fn contents(
        &mut self,
        number: u16,
        company: &Company,
        detail: Detail,
        light: Light,
    ) -> Result<(), Stop> {
        let room = self.game.maze.read_room(number)?;
        let expert = self.me().has(Flags::EXPERT);
        if room.flags.contains(RoomFlags::SAFE) {
            self.voice.tell(if expert { message!("room.safe_short") } else { message!("room.safe") });
        }
        if room.flags.contains(RoomFlags::DARK) && light != Light::Flashlight {
            speak!(self, "room.dark");
            return Ok(());
        }
        if let Some(facility) = room.facility() {
            let name = self.voice.facility_name(facility);
            self.voice.speak(
                if expert { message!("room.facility_short") } else { message!("room.facility") },
                &[Arg::Bytes(&name)],
            );
        }
        for (number, card) in company.cards.iter().take(NAMED) {
            if detail == Detail::Whole || card.beaten_in != self.game.world.epoch {
                self.point_out(*number, card);
            }
        }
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

    /// Names those in the caller's room whom its description has only counted.
    #[inline(never)]
    pub(super) fn roll_call(&mut self, company: &Company) -> Result<(), Stop> {
        cold(|| {
            let room = self.me().person.room;
            let me = self.game.me.number();
            let is_named = |number| company.cards.iter().take(NAMED).any(|&(named, _)| named == number);
            let mut crowd: Crowd = [0; _];
            Roster::peek().crowd(room, &mut crowd)?;
            for number in crowd.into_iter().filter(|&number| number != 0 && number != me && !is_named(number)) {
                let card = Roster::peek().card(number)?;
                if card.room == room && card.is_someone() {
                    if !self.voice.more()? {
                        break;
                    }
                    self.point_out(number, &card);
                }
            }
            Ok(())
        })
    }

    /// Says `what` of room `number`, with its description.
    #[inline(never)]
    pub(super) fn place(&mut self, what: Message, number: u16, detail: Detail) -> Result<(), Stop> {
        let mut text = Line::new();
        self.game.maze.describe(number, &mut text)?;
        if text.is_empty() {
            text = self.voice.word(message!("room.undescribed"), 0);
        }
        let told = if detail == Detail::Brief { first_clause(&text) } else { &text };
        self.voice.speak(what, &[told.into(), number.into()]);
        Ok(())
    }

    /// Describes the caller's room.
    #[inline(never)]
    pub(super) fn describe(&mut self, detail: Detail) -> Result<(), Stop> {
        // There may have been a pause since the last visit.
        self.game.roster_edition = None;
        let company = &self.company(self.me().person.room)?;
        let pace = self.name_room(company, detail)?;
        self.furnish_room(company, detail, pace)
    }

    /// Says where the caller is, and decides whether they stop there.
    #[inline(never)]
    fn name_room(&mut self, company: &Company, detail: Detail) -> Result<Pace, Stop> {
        let number = self.me().person.room;
        self.due_description = None;
        self.illustrate_district()?;
        let room = self.game.maze.read_room(number)?;
        self.agenda.note_room(Here { room: number, facility: room.facility() });
        let pace = self.pace(company, &room);
        match (pace, detail) {
            (Pace::Hurry, _) => self.place(message!("walk.passing"), number, Detail::Brief)?,
            (_, Detail::Brief) => self.place(message!("room.here_again"), number, detail)?,
            (_, Detail::Whole) => self.place(message!("room.here"), number, detail)?,
        }
        self.voice.door.send();
        Ok(pace)
    }

    /// Tells as much of what is in the caller's room as they have time for.
    #[inline(never)]
    fn furnish_room(&mut self, company: &Company, detail: Detail, pace: Pace) -> Result<(), Stop> {
        let number = self.me().person.room;
        self.has_looked_around = pace == Pace::Stop;
        if pace != Pace::Hurry {
            self.tell_places()?;
        }
        if pace == Pace::Stop {
            let room = &self.game.maze.read_room(number)?;
            self.contents(number, company, detail, Light::Usual)?;
            self.tell_exits(room);
            self.advise(room, company);
        }
        Ok(())
    }

    /// An expert who reads gets a letter for each.
    #[inline(never)]
    fn tell_exits(&mut self, room: &Room) {
        let is_speech = self.voice.door.is_speech();
        let is_terse = self.me().has(Flags::EXPERT) && !is_speech;
        let mut exits = Line::new();
        for way in (0..DIRECTIONS as u8).filter(|&way| room.exit(way) != 0) {
            let mut name = self.voice.word(DIRECTION_NAMES, way);
            if is_terse {
                name.truncate(1);
            }
            if is_speech && !exits.is_empty() {
                say!(&mut exits, ",");
            }
            say!(&mut exits, " {}", &name);
        }
        speak!(self, "room.exits", &exits);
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
        let room = self.me().person.room;
        let is_speech = self.voice.door.is_speech();
        // One who listens gets the news first, unless it leads up to a question, and a description once in a call.
        let is_news_first = is_speech && self.me().round.offer == Offer::NONE;
        let detail = if is_speech && self.walk.has_visited(room) { Detail::Brief } else { Detail::Whole };
        let company = &mut self.company(room)?;
        if is_news_first {
            self.narrate();
        }
        let pace = self.name_room(company, detail)?;
        if !is_news_first {
            self.furnish_room(company, detail, pace)?;
            self.narrate();
        }
        if let Some((number, handle)) = self.who_reacts(company)? {
            self.voice.other = handle;
            self.act_on(Action::Meet, number)?;
            self.after_remark()?;
            if is_news_first {
                *company = self.company(room)?;
            }
        }
        // After an encounter the room is described anyway.
        if is_news_first && !self.me().is_in_encounter() {
            self.furnish_room(company, detail, pace)?;
        }
        Ok(())
    }

    /// Someone who pounces on the caller as they come in, or else someone who flees.
    #[inline(never)]
    fn who_reacts(&mut self, company: &Company) -> Result<Option<(u16, Handle)>, Stop> {
        let is_safe = self.game.maze.read_room(self.me().person.room)?.flags.contains(RoomFlags::SAFE);
        if is_safe || self.me().round.offer != Offer::NONE {
            return Ok(None);
        }
        let mine = RosterCard::of(self.me());
        let mut reacts = None;
        for (number, card) in &company.cards {
            match card.reaction(&mine, self.game.config, self.game.world.epoch) {
                Reaction::Pounce => reacts = Some((*number, card.handle)),
                Reaction::Flee => reacts = reacts.or(Some((*number, card.handle))),
                Reaction::Stay => {}
            }
        }
        Ok(reacts)
    }
}
