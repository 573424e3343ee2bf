//! A call to Breed.

mod account;
mod bearings;
mod brief;
mod campaign;
mod chart;
mod coach;
mod colony;
mod ending;
mod frontier;
mod gauges;
pub mod globe;
mod goals;
mod gossip;
mod headlines;
mod map;
mod menu;
mod panel;
mod question;
mod remark;
mod report;
mod until;
mod view;
mod yard;

pub use chart::draw_planet;
pub use colony::direction;

use super::best_dates::{BestDates, Period, WeekTable, save_winner};
use super::frontier::screens::{Heard, Page};
use super::frontier::{self as frontier_mode, Visit};
use super::league;
use super::record::{self, Governor, PLAYERS};
use super::rules::goals::Verdict;
use super::rules::{Colony, Order};
use super::scenario::ScenarioSet;
use super::{RULES, TITLE, TURNS, USUAL_TURNS, has_frontier};
use campaign::Choice;
use colony::Arrival;
use doorjamb::prelude::league::League;
use doorjamb::prelude::monthly::{Membership, Move};
use doorjamb::prelude::{Change, Door, Lock, Stop, cold, early, say};
use remark::Remark;

/// One caller's time in the door.
struct Call<'a, 'd> {
    door: &'a mut Door<'d>,
    game: Game,
    /// What came of the last order.
    remark: Option<Remark>,
    /// The scenarios that can be played, once their files have been read.
    playable: Option<ScenarioSet>,
    has_seen_menu: bool,
    heard: Heard,
}

/// What the caller is playing. The map and its pages see only its colony.
struct Game {
    membership: Membership<Governor>,
    /// While they are on the Frontier, it is that colony.
    frontier: Option<Visit>,
    /// Whether they have a seat there. Then Enter leads to it from the first menu of the call.
    has_seat: bool,
    /// As it was when the call began.
    is_in_league: bool,
}

impl Game {
    fn colony(&self) -> &Colony {
        self.frontier.as_ref().map_or(&self.membership.me.data.game.colony, |visit| &visit.seat.colony)
    }
}

/// The whole call. Its parts are overlays that take turns, so it does nothing itself.
#[inline(never)]
pub fn take_call(door: &mut Door) -> Result<(), Stop> {
    let mut joined = early(|| Call::begin(door));
    let call = joined.as_mut().map_err(|stop| *stop)?;
    cold(|| call.greet())?;
    loop {
        match cold(|| call.menu())? {
            b'C' => _ = call.govern(Arrival::Resumed)?,
            b'F' => {
                let mut page = Page::Command;
                while call.visit_frontier(page)? == Page::Colony {
                    page = call.govern(Arrival::Resumed)?;
                }
            }
            key @ (b'N' | b'W') => {
                // The two share their brief, and so an overlay.
                let choice = cold(|| if key == b'N' { call.visit_campaign() } else { call.offer_challenge() });
                if choice? == Choice::Founded {
                    call.govern(Arrival::Founded)?;
                }
            }
            b'S' => cold(|| call.game.membership.show_table(call.door, TITLE))?,
            b'L' => cold(|| league::show_challenge(call.door).and_then(|()| league::show_teams(call.door)))?,
            b'I' => call.door.read_page(RULES)?,
            _ => break,
        }
        cold(|| call.refresh())?;
    }
    say!(call.door, "\nThe colony will try not to touch anything, Governor ~P{}~7.\n", &call.game.membership.me.name);
    Ok(())
}

impl<'a, 'd> Call<'a, 'd> {
    fn begin(door: &'a mut Door<'d>) -> Result<Self, Stop> {
        let game = Game {
            membership: Membership::join(&PLAYERS, door)?,
            frontier: None,
            has_seat: false,
            is_in_league: false,
        };
        Ok(Self { game, door, remark: None, playable: None, has_seen_menu: false, heard: Heard::default() })
    }

    fn greet(&mut self) -> Result<(), Stop> {
        self.game.is_in_league = League::is_joined(self.door.caller().node)?;
        if has_frontier(self.door.options()) {
            self.game.has_seat = frontier_mode::has_seat(self.door.caller().node, self.game.membership.me.id())?;
        }
        self.check_colony();
        self.enter_lost_win()?;
        self.door.greet()
    }

    /// Must follow every reading of the caller's record.
    fn check_colony(&mut self) {
        self.game.membership.me.data.game.colony.keep_in_range();
    }

    fn refresh(&mut self) -> Result<(), Stop> {
        self.game.membership.refresh()?;
        self.check_colony();
        Ok(())
    }

    /// Saves the caller's record. A colony that has been won takes its place among the best dates at the same time.
    #[inline(never)]
    fn save(&mut self) -> Result<Move, Stop> {
        let saved = self.game.membership.save_with(&mut |store, me| {
            if me.data.game.colony.verdict() == Verdict::Won { cold(|| save_winner(store, me)) } else { store.save(me) }
        })?;
        if saved == Move::Void {
            self.check_colony();
        }
        Ok(saved)
    }

    /// The first release saved a win before its date, so a power cut may have left a won colony without its place.
    #[inline(never)]
    fn enter_lost_win(&self) -> Result<(), Stop> {
        let me = &self.game.membership.me;
        if self.game.colony().verdict() != Verdict::Won || me.data.game.challenge_week().is_some() {
            return Ok(());
        }
        let lock = Lock::take(self.door.caller().node)?;
        let store = &mut PLAYERS.open(&lock)?;
        let mut dates = BestDates::read(store, me.data.game.scenario)?;
        if dates.enter(Period::AllTime, me) { store.commit([Change::put(&dates)]) } else { Ok(()) }
    }

    fn best_dates(&self, scenario: u16) -> Result<BestDates, Stop> {
        let lock = Lock::take(self.door.caller().node)?;
        BestDates::read(&mut PLAYERS.open(&lock)?, scenario)
    }

    fn week_table(&self) -> Result<WeekTable, Stop> {
        let lock = Lock::take(self.door.caller().node)?;
        WeekTable::read(&mut PLAYERS.open(&lock)?)
    }

    fn turns_left(&self) -> u16 {
        if let Some(visit) = &self.game.frontier {
            return visit.seat.turns.into();
        }
        let allowed = self.door.options().number(&TURNS).map_or(USUAL_TURNS, |turns| turns as u16);
        allowed.saturating_sub(self.game.membership.me.data.game.turns_used(self.game.membership.calendar.play_day))
    }

    /// Carries out an order and saves the colony, before the caller can see what came of it. That is left in `remark`.
    #[inline(never)]
    fn give_order(&mut self, order: Order) -> Result<(), Stop> {
        if self.game.frontier.is_some() {
            return self.give_frontier_order(order);
        }
        let is_turn = order == Order::EndTurn;
        if is_turn && self.turns_left() == 0 {
            // Midnight may have passed.
            self.refresh()?;
            if self.turns_left() == 0 {
                self.remark = Some(Remark::NoTurns);
                return Ok(());
            }
        }
        let today = self.game.membership.calendar.play_day;
        let me = &mut self.game.membership.me;
        if let Err(refusal) = me.data.game.colony.obey(order) {
            self.remark = Some(Remark::Refused(refusal));
            return Ok(());
        }
        if is_turn {
            me.data.game.use_turn(today);
            me.data.begin_game(today);
        }
        self.remark = match order {
            _ if me.data.game.colony.verdict() == Verdict::Won => Some(Remark::Won(cold(|| record::count_win(me)))),
            Order::Send(_, planet) => Some(Remark::Sent(planet)),
            _ => None,
        };
        if self.save()? == Move::Void {
            self.remark = Some(Remark::Overtaken);
        }
        Ok(())
    }
}
