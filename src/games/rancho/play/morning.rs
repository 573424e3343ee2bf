//! The page that opens a player's day, and the paper.

use super::Visit;
use super::listen::{Heard, Occasion};
use super::voice::speak;
use super::walk::Destination;
use crate::games::rancho::config::ConfigKey;
use crate::games::rancho::language::{line_of_the_day, message};
use crate::games::rancho::maze::RoomFlags;
use crate::games::rancho::rules::character::Flags;
use crate::games::rancho::rules::character::{SKILL, STAMINA};
use crate::games::rancho::rules::figures::{par_attribute, share};
use crate::games::rancho::rules::meeting::RosterCard;
use crate::games::rancho::saved::notes::{Batch, HEADLINES, NEWS};
use crate::games::rancho::saved::roster::Roster;
use core::cmp::Ordering;
use core::ops::ControlFlow;
use doorjamb::prelude::{Line, NoteId, PlayerId, Rank, Stop, Topic, cold};
use heapless::Vec;

/// The most lines of news on the morning page, and the most that one guest has of the everyday kind.
const MORNING_NEWS: usize = 8;
const EVERYDAY_NEWS_EACH: usize = 1;
const HEADLINES_EACH: usize = 3;
/// About as many pairs as a day wears out.
const DAYS_EARPLUGS: u16 = 15;
/// A page longer than this would be scrolled away by the first room.
const LINES_THAT_STAY: u8 = 12;

/// The notes that are chosen for the morning page, each with whom it is about.
type Chosen = Vec<(NoteId, PlayerId), MORNING_NEWS>;

impl Visit<'_, '_> {
    pub(super) fn is_morning(&self) -> bool {
        self.game.config.is_on(ConfigKey::Morning) && self.game.world.today() != { self.diary.morning }
    }

    /// A new character has had no yesterday.
    pub(super) fn begin_diary(&mut self) {
        self.diary.morning = self.game.world.today();
        self.diary.paper = self.heard;
        self.diary.place = 0;
        self.diary.grudge = PlayerId::NOBODY;
    }

    #[inline(never)]
    pub(super) fn morning_page(&mut self) -> Result<(), Stop> {
        self.voice.new_line();
        if self.read_news(NoteId::NONE, Occasion::Arrival)? == Heard::Nothing {
            speak!(self, "morning.quiet");
        }
        cold(|| self.morning_paper())?;
        cold(|| self.point_out_visitor())?;
        self.tell_errands()?;
        self.diary.morning = self.game.world.today();
        self.diary.paper = self.heard;
        self.voice.pause_after(LINES_THAT_STAY)
    }

    /// How the caller stands, and the best of the paper.
    fn morning_paper(&mut self) -> Result<(), Stop> {
        self.tell_place()?;
        if self.me().earplugs < DAYS_EARPLUGS {
            speak!(self, "morning.earplugs", self.me().earplugs);
        }
        if self.is_behind_par() {
            speak!(self, "morning.behind");
        }
        self.voice.new_line();
        if self.wants_pictures() {
            self.draw(b"F-PAPER")?;
        }
        self.front_page();
        self.tell_latest_news()?;
        self.voice.new_line();
        Ok(())
    }

    /// Whether Stamina and Skill together are under three quarters of par for the caller's level.
    fn is_behind_par(&self) -> bool {
        let me = self.me();
        let attributes = me.attributes;
        let both = i32::from(attributes[STAMINA]) + i32::from(attributes[SKILL]);
        both < share(2 * par_attribute(me.level), 75)
    }

    /// Tells the caller's place in the rankings, how it has changed since their last morning, and who leads.
    #[inline(never)]
    fn tell_place(&mut self) -> Result<(), Stop> {
        let mut leader = Vec::<Rank, 1>::new();
        let mut place = 0;
        let mut players = 0;
        self.game.visit(&mut |files, me| {
            let standing = files.store.turn_page(me.season, &mut leader, Some(Rank::of(me)))?;
            place = standing.place.unwrap_or(0);
            players = standing.players;
            Ok(())
        })?;
        let before = self.diary.place;
        let what = match place.cmp(&before) {
            _ if before == 0 => message!("morning.place"),
            Ordering::Less => message!("morning.risen"),
            Ordering::Equal => message!("morning.place"),
            Ordering::Greater => message!("morning.fallen"),
        };
        self.voice.speak(what, &[place.into(), players.into(), before.into()]);
        self.diary.place = place;
        if let Some(rank) = leader.first().filter(|_| place > 1) {
            let card = Roster::peek().card(rank.number)?;
            speak!(self, "morning.leader", &card.handle, card.level);
        }
        Ok(())
    }

    /// The paper's name, its date and its lead story.
    #[inline(never)]
    fn front_page(&mut self) {
        let today = self.game.world.calendar.date;
        let mut story = Line::new();
        line_of_the_day(b"STARTDAY.DAT", today, &mut story);
        speak!(self, "log.head", today.month().name(), today.of_month());
        self.voice.recite(&story, None);
        self.voice.new_line();
    }

    /// Adds the latest news on `topic` since the caller's last morning, with up to `each` lines about any one guest.
    /// The caller knows their own everyday news.
    #[inline(never)]
    fn choose_news(&mut self, topic: Topic, each: usize, chosen: &mut Chosen) -> Result<(), Stop> {
        let first = chosen.len();
        self.game.each_latest_note(topic, self.diary.paper, |note| {
            let from = note.envelope.from;
            let is_known = topic == NEWS && from == self.game.id;
            let so_far = chosen[first..].iter().filter(|(_, other)| *other == from).count();
            if so_far < each && !is_known && self.is_fit_to_print(note) {
                let _ = chosen.insert(first, (note.id, from));
            }
            if chosen.is_full() { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        })
    }

    #[inline(never)]
    fn tell_latest_news(&mut self) -> Result<(), Stop> {
        let chosen = &mut Chosen::new();
        self.choose_news(HEADLINES, HEADLINES_EACH, chosen)?;
        self.choose_news(NEWS, EVERYDAY_NEWS_EACH, chosen)?;
        let ids = Vec::<NoteId, MORNING_NEWS>::from_iter(chosen.iter().map(|&(id, _)| id));
        let mut unread = &ids[..];
        let batch = &mut Batch::new();
        while !unread.is_empty() {
            unread = self.game.notes(unread, batch)?;
            for note in batch.iter() {
                if self.voice.more()? {
                    speak!(self, "morning.item");
                    self.tell_note(note);
                }
            }
        }
        Ok(())
    }

    /// All of today's paper, with the headlines first.
    #[inline(never)]
    pub(super) fn daily_log(&mut self) -> Result<(), Stop> {
        cold(|| {
            let yesterday = self.game.end_of_yesterday()?;
            let batch = &mut Batch::new();
            let mut is_empty = true;
            self.front_page();
            for topic in [HEADLINES, NEWS] {
                self.game.read_notes(topic, yesterday, batch)?;
                while let Some(last) = batch.last().map(|note| note.id) {
                    for note in batch.iter() {
                        if !self.voice.more()? {
                            return Ok(());
                        }
                        if self.is_fit_to_print(note) {
                            self.tell_note(note);
                            is_empty = false;
                        }
                    }
                    self.game.read_notes(topic, last, batch)?;
                }
            }
            if is_empty {
                speak!(self, "log.empty");
            }
            Ok(())
        })
    }

    /// Offers to walk the caller to the last guest who won them over, once they have moves for it.
    #[inline(never)]
    pub(super) fn offer_revenge(&mut self) -> Result<(), Stop> {
        let config = self.game.config;
        let me = self.me();
        let has_moves = me.round.moves != 0 || me.rounds_left(config, self.game.world.today()) != 0;
        let grudge = self.diary.grudge;
        if grudge == PlayerId::NOBODY || !has_moves || me.is_in_encounter() || !config.is_on(ConfigKey::Revenge) {
            return Ok(());
        }
        self.diary.grudge = PlayerId::NOBODY;
        let Some(number) = self.game.number_of(grudge)? else { return Ok(()) };
        let card = Roster::peek().card(number)?;
        let is_hiding = self.game.maze.read_room(card.room)?.flags.contains(RoomFlags::SAFE);
        let may_challenge = RosterCard::of(self.me()).may_challenge(&card, config, self.game.world.epoch).is_ok();
        if is_hiding {
            speak!(self, "revenge.hiding", &card.handle);
        } else if !may_challenge {
            speak!(self, "revenge.barred", &card.handle);
        } else {
            let is_visitor = card.flags.contains(Flags::VISITOR);
            let what = if is_visitor { message!("league.revenge") } else { message!("revenge.found") };
            self.voice.speak(what, &[(&card.handle).into(), card.level.into(), card.room.into()]);
            self.walk.locate(number, card.room);
            if config.is_on(ConfigKey::WalkTo) {
                speak!(self, "revenge.ask");
                if self.choose(b"YN")? == b'Y' {
                    self.walk.set_out(Destination::Room(card.room));
                }
            }
        }
        Ok(())
    }
}
