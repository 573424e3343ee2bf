//! Scenes in a call: noticing that one is due, playing it, and the errands and places that they bring.

use super::Visit;
use super::pictures::Picture;
use super::rooms::Detail;
use super::scene_text::{Narrator, Passage, Progress, Shown};
use super::voice::speak;
use super::walk::Destination;
use crate::games::rancho::config::ConfigKey;
use crate::games::rancho::districts::Rooms;
use crate::games::rancho::language::message;
use crate::games::rancho::maze::Facility;
use crate::games::rancho::rules::Action;
use crate::games::rancho::rules::character::{Character, Ending, Flags};
use crate::games::rancho::scenes::agenda::{Moment, Tally, moves_today};
use crate::games::rancho::scenes::book::Excerpt;
use crate::games::rancho::scenes::code::{Deed, Here, Spot};
use crate::games::rancho::scenes::story::Wait;
use crate::games::rancho::scenes::{self, Cue, Notice, Occasion, Step, Telling};
use doorjamb::prelude::{Lock, Stop};

/// Of what was on the screen before a scene, no more lines than this are kept from scrolling away.
const LINES_BEFORE: u8 = 4;
/// More keys than this are never typed ahead, so a line that sends without end cannot hold a scene up.
const MOST_TYPED_AHEAD: u8 = 64;

/// The figures by which it is known what an action has done.
#[derive(Clone, Copy)]
pub struct Doings {
    ending: Option<Ending>,
    experience: i32,
    is_in_hall: bool,
    films: u16,
    sodas: u16,
    soaks: u16,
}

impl Doings {
    #[inline(never)]
    pub fn of(me: &Character) -> Self {
        Self {
            ending: me.ending(),
            experience: me.experience,
            is_in_hall: me.round.is_in_hall(),
            films: me.round.films,
            sodas: me.round.sodas,
            soaks: me.round.soaks,
        }
    }
}

/// What is to be done with the list of errands and places.
#[derive(Clone, Copy, PartialEq)]
enum Listing {
    /// Nothing, since only the plan is wanted.
    Unseen,
    Shown,
}

fn destination_of(spot: Spot) -> Option<Destination> {
    match spot.facility() {
        Some(facility) => Some(Destination::Facility(facility)),
        None if spot.first != spot.last => Some(Destination::District(Rooms { first: spot.first, last: spot.last })),
        None => (spot.first != 0).then_some(Destination::Room(spot.first)),
    }
}

/// Where a player goes to get on with an errand, unless it can happen here and now.
fn destination_for(notice: &Notice) -> Option<Destination> {
    let facility = match notice.deed {
        _ if notice.deeds_needed == 0 => return destination_of(notice.spot),
        Deed::Arrive | Deed::Win => return Some(Destination::Anywhere),
        Deed::Door => Facility::Hall,
        Deed::Film => Facility::Films,
        Deed::Soda => Facility::Bar,
        Deed::Soak => Facility::Jacuzzi,
        Deed::Spin => Facility::Slots,
        Deed::Buy => Facility::Shop,
    };
    Some(Destination::Facility(facility))
}

impl Visit<'_, '_> {
    fn has_add_ons(&self) -> bool {
        scenes::are_wanted(self.game.config)
    }

    /// Compiles the add-ons if they have changed. If that fails it has been reported, and the call goes on with those
    /// that there were.
    #[inline(never)]
    pub(super) fn find_add_ons(&mut self) -> Result<(), Stop> {
        if !self.has_add_ons() || scenes::is_compiled(&self.game.maze) != Ok(false) {
            return Ok(());
        }
        let pulse = &mut || self.wait.heed(self.voice.door);
        // Another node may have done it while this one waited for the lock.
        let _ = scenes::compile(&Lock::take(self.game.node)?, &mut self.game.maze, Occasion::IfChanged, pulse);
        Ok(())
    }

    /// Notes what an action has done, for the count of wins and for a favour that waits for it.
    #[inline(never)]
    pub(super) fn note_deeds(&mut self, action: &Action, before: Doings) {
        let now = Doings::of(self.me());
        // An encounter that is won as it begins leaves the same ending as the last one did.
        let is_new_ending = before.ending != now.ending || now.experience > before.experience;
        let is_fought = !matches!(action, Action::Go(_) | Action::BeginRound | Action::EndRound);
        let has_won = now.ending == Some(Ending::WON) && is_new_ending && is_fought;
        let deeds = [
            (Deed::Win, has_won),
            (Deed::Door, has_won && before.is_in_hall),
            (Deed::Film, now.films > before.films),
            (Deed::Soda, now.sodas > before.sodas),
            (Deed::Soak, now.soaks > before.soaks && matches!(action, Action::Soak)),
            (Deed::Spin, matches!(action, Action::Spin(_))),
            (Deed::Buy, matches!(action, Action::Equip(_, 1..) | Action::BuyEarplugs(_) | Action::BuyItem(_))),
        ];
        for (deed, is_done) in deeds {
            if is_done {
                self.agenda.note_deed(deed);
            }
        }
    }

    /// Saves what has been counted, as the call ends.
    pub(super) fn save_tally(&mut self) -> Result<(), Stop> {
        if self.agenda.tally == Tally::default() { Ok(()) } else { self.list(Cue::Plan, Listing::Unseen) }
    }

    /// Plans afresh in a new round or on a new day. A player who has had no morning page is told their errands.
    #[inline(never)]
    pub(super) fn keep_plan(&mut self) -> Result<(), Stop> {
        let now = Moment::of(self.me(), &self.game.world);
        match self.agenda.planned {
            Some(then) if then == now => Ok(()),
            Some(then) if then.is_same_day(now) => self.list(Cue::Plan, Listing::Unseen),
            _ => self.tell_errands(),
        }
    }

    /// Gives a line to each favour and episode that waits, with where it is.
    pub(super) fn tell_errands(&mut self) -> Result<(), Stop> {
        self.list(Cue::Plan, Listing::Shown)
    }

    /// Where the first errand is that has a place, other than here.
    pub(super) fn errand_goal(&self) -> Option<Destination> {
        let mut elsewhere = self.agenda.plan.errands().iter().filter(|spot| !spot.is_here(self.agenda.here));
        elsewhere.find_map(|&spot| destination_of(spot))
    }

    /// Names the places that can be reached from this room. The story is read only if one of them has a condition.
    #[inline(never)]
    pub(super) fn tell_places(&mut self) -> Result<(), Stop> {
        let here = self.agenda.here;
        let plan = &self.agenda.plan;
        let is_any_here = plan.fixtures.iter().any(|fixture| fixture.spot.is_here(here));
        if plan.place_rooms.has(here) || is_any_here && self.tell_fixtures()? == Shown::Outdated {
            self.list(Cue::ListPlaces, Listing::Shown)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn tell_fixtures(&mut self) -> Result<Shown, Stop> {
        let step = &mut Step::new();
        step.edition = self.agenda.plan.edition;
        for &fixture in self.agenda.plan.fixtures.iter().filter(|fixture| fixture.spot.is_here(self.agenda.here)) {
            let _ = step.notices.push(Notice::of_place(fixture));
        }
        self.show(step, &mut Progress::new(false), Passage::Notices)
    }

    #[inline(never)]
    fn list(&mut self, cue: Cue, listing: Listing) -> Result<(), Stop> {
        if !self.has_add_ons() {
            return Ok(());
        }
        let step = &mut Step::new();
        self.game.follow(&mut self.agenda, cue, step)?;
        if listing == Listing::Shown {
            self.show(step, &mut Progress::new(false), Passage::Notices)?;
            if matches!(cue, Cue::Plan) && self.errand_goal().is_some() && self.game.config.is_on(ConfigKey::WalkTo) {
                self.hint_at_errands();
            }
        }
        Ok(())
    }

    fn hint_at_errands(&mut self) {
        if !self.me().has(Flags::EXPERT) {
            self.tell_once(message!("scene.press_j"));
        }
    }

    #[inline(never)]
    fn show(&mut self, step: &Step, progress: &mut Progress, passage: Passage) -> Result<Shown, Stop> {
        let cache = &mut self.agenda.cache;
        Narrator { voice: &mut self.voice, me: &self.game.me.data, step, progress, excerpt: Excerpt::new(), cache }
            .show(passage)
    }

    /// Whether a scene is due here. It reads the disk only if the caller has come here without seeing the room.
    #[inline(never)]
    pub(super) fn is_scene_due(&mut self) -> Result<bool, Stop> {
        let room = self.me().person.room;
        if room != self.agenda.here.room {
            self.agenda.note_room(Here { room, facility: self.game.maze.read_room(room)?.facility() });
        }
        Ok(self.agenda.take_due(moves_today(self.me(), self.game.config, &self.game.world)))
    }

    /// The key J: goes into a place that is reached from here, or sets out on an errand. One that can happen anywhere
    /// happens at once.
    #[inline(never)]
    pub(super) fn jaunt(&mut self) -> Result<(), Stop> {
        let Some(notice) = self.ask_for_notice()? else { return Ok(()) };
        if notice.is_place && self.me().round.moves == 0 {
            speak!(self, "refuse.no_moves");
        } else if notice.is_place {
            self.play_scene(Cue::Enter(notice.script.name))?;
        } else if let Some(destination) = destination_for(&notice) {
            self.voice.new_line();
            if self.game.config.is_on(ConfigKey::WalkTo) {
                self.walk.set_out(destination);
            }
        } else {
            self.play_scene(Cue::Attend(notice.script.name))?;
        }
        Ok(())
    }

    /// With only one to choose from, it asks nothing.
    #[inline(never)]
    fn ask_for_notice(&mut self) -> Result<Option<Notice>, Stop> {
        let step = &mut Step::new();
        let progress = &mut Progress::new(false);
        self.game.follow(&mut self.agenda, Cue::ListAll, step)?;
        let notices = &step.notices[..];
        let can_walk = self.game.config.is_on(ConfigKey::WalkTo);
        match notices {
            [] => speak!(self, "scene.no_errand"),
            [place] if place.is_place => {}
            [first, rest @ ..] if rest.is_empty() || !first.is_place && !can_walk => {
                self.show(step, progress, Passage::Notices)?;
            }
            _ => {
                let Shown::Whole = self.show(step, progress, Passage::Menu)? else { return Ok(None) };
                let choice = self.ask_choice(progress)?;
                return Ok(notices.get(usize::from(choice)).copied());
            }
        }
        Ok(notices.first().copied())
    }

    /// Waits for the answer to the question that has been shown, and gives its place.
    fn ask_choice(&mut self, progress: &Progress) -> Result<u8, Stop> {
        let key = self.choose(&progress.keys)?;
        Ok(progress.keys.iter().position(|&offered| offered == key).unwrap_or(0) as u8)
    }

    /// Plays a scene until it is over, or comes to an encounter.
    #[inline(never)]
    pub(super) fn play_scene(&mut self, first: Cue) -> Result<(), Stop> {
        let step = &mut Step::new();
        let mut cue = first;
        loop {
            self.take_step(cue, step)?;
            match step.telling {
                Telling::Nothing => return Ok(()),
                Telling::Gone => speak!(self, "scene.gone"),
                Telling::New | Telling::Again => {}
            }
            self.walk.halt();
            if matches!(cue, Cue::Arrive) {
                self.interrupt()?;
            }
            match self.show_step(step)? {
                Some(next) => cue = next,
                None => break,
            }
        }
        self.agenda.note_scene();
        if step.scene.wait == Wait::NOTHING {
            self.voice.new_line();
            // A scene may scroll the room away, but a listener who has heard it needs no more.
            if !(self.voice.door.is_speech() && self.has_looked_around) {
                self.due_description.get_or_insert(Detail::Brief);
            }
            // A walk that has come here for an errand is over.
            if self.has_walked_to_errand() {
                self.walk.give_up();
            }
        }
        Ok(())
    }

    fn has_walked_to_errand(&self) -> bool {
        let here = self.agenda.here;
        match self.walk.destination {
            Some(Destination::Room(room)) => room == here.room,
            Some(Destination::District(rooms)) => rooms.contains(here.room),
            Some(Destination::Facility(facility)) => here.facility == Some(facility),
            _ => false,
        }
    }

    /// Saves a step, and keeps what the rules have to say of it.
    #[inline(never)]
    fn take_step(&mut self, cue: Cue, step: &mut Step) -> Result<(), Stop> {
        self.game.follow(&mut self.agenda, cue, step)?;
        core::mem::swap(&mut self.game.outcome, &mut step.outcome);
        self.voice.other = self.me().encounter.handle;
        self.voice.level = self.me().level;
        Ok(())
    }

    /// Drops the keys that were typed for a walk, so that they answer no question which the caller has not seen.
    fn interrupt(&mut self) -> Result<(), Stop> {
        self.voice.lines = self.voice.lines.min(LINES_BEFORE);
        for _ in 0..MOST_TYPED_AHEAD {
            if self.voice.door.key_within(0)?.is_none() {
                break;
            }
        }
        Ok(())
    }

    /// Shows the step that has been saved, asks any question that it ends in, and gives the cue for the next.
    #[inline(never)]
    fn show_step(&mut self, step: &Step) -> Result<Option<Cue>, Stop> {
        let progress = &mut Progress::new(self.wants_pictures());
        while let Shown::UpToPortrait(name) = self.show(step, progress, Passage::Beats)? {
            self.illustrate(Picture::Cast(&name))?;
        }
        self.narrate();
        Ok(match step.scene.wait {
            Wait::CHOICE => match self.show(step, progress, Passage::Question)? {
                Shown::Whole => {
                    let choice = self.ask_choice(progress)?;
                    self.voice.new_line();
                    Some(Cue::Choose { step: step.number, choice })
                }
                _ => Some(Cue::Resume),
            },
            Wait::TELLING => Some(Cue::Resume),
            _ => None,
        })
    }
}
