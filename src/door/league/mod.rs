//! A game that is played a few times a day for a monthly table, as the card doors and Breed are.

mod calendar;
mod care;
mod table;
#[cfg(test)]
mod tests;

pub use calendar::Calendar;
pub use care::care;
pub use table::Table;

use super::date::Day;
use super::dropfile::Caller;
use super::name::Name;
use super::random::Random;
use super::report::Stop;
use super::session::Door;
use super::store::{Lock, Player, Record, Store};
use crate::sys::{self, Text};
use crate::{report, say, text};
use calendar::Turn;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, Unaligned};

/// What a game keeps of a member, and what it does when the league moves.
pub trait Pastime: Record {
    /// Whether scores are dollars.
    const MONEY: bool;

    /// Readies a member for a new month. The score is already zero.
    fn new_month(entrant: &mut Entrant<Self>);

    /// Runs under the lock, just before `entrant` is saved over `stored`.
    fn before_save(_entrant: &mut Entrant<Self>, _stored: &Entrant<Self>, _calendar: &Calendar) {}
}

/// What every league keeps of a player.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Member<T> {
    pub joined: Day,
    /// The last day on which a game was begun.
    last_day: Day,
    /// Days in a row, up to that one.
    streak: u16,
    pub best_streak: u16,
    /// Games finished this month.
    pub games: u16,
    /// The best result of any game.
    pub best_game: i64,
    /// The best score at the end of any game of any month.
    pub best_month: i64,
    pub random: Random,
    pub game: T,
}

impl<T: Record> Record for Member<T> {
    const KIND: [u8; 8] = T::KIND;
    const VERSION: u16 = T::VERSION;
}

/// A member's whole record.
pub type Entrant<T> = Player<Member<T>>;
/// A league's store.
pub type Roll<'a, T> = Store<'a, Member<T>>;

impl<T: Pastime> Entrant<T> {
    /// Someone who joins on the day `today`.
    #[inline(never)]
    pub fn enrol(&mut self, name: &Name, today: Day) {
        self.zero();
        self.name = *name;
        self.data.joined = today;
        self.data.random = Random::for_player(name);
    }

    /// Starts the member's month, if it is not `season` already.
    #[inline(never)]
    pub fn enter(&mut self, season: u16) {
        if self.season != season {
            (self.season, self.score, self.data.games) = (season, 0, 0);
            T::new_month(self);
        }
    }

    /// Days in a row with a game. A streak lives until a whole day has been missed.
    pub fn streak(&self, today: Day) -> u16 {
        if today.0.saturating_sub(self.data.last_day.0) <= 1 { self.data.streak } else { 0 }
    }

    /// Counts a game as begun.
    pub fn begin_game(&mut self, today: Day) {
        let streak = self.streak(today).saturating_add((today > { self.data.last_day }).into());
        (self.data.streak, self.data.last_day) = (streak, today);
        self.data.best_streak = self.data.best_streak.max(streak);
    }

    /// Counts a game as finished with `result`, and says whether that beat an earlier best.
    pub fn end_game(&mut self, result: i64) -> bool {
        let best = self.data.best_game;
        self.data.games = self.data.games.saturating_add(1);
        (self.data.best_game, self.data.best_month) = (best.max(result), self.data.best_month.max(self.score));
        best != 0 && result > best
    }
}

/// The calendar in a store's header.
pub fn calendar<'s, T: Pastime>(roll: &'s mut Roll<T>) -> &'s mut Calendar {
    zerocopy::transmute_mut!(roll.shared())
}

/// Brings the calendar up to the clock, and closes the month if it is over.
#[inline(never)]
pub fn advance<T: Pastime>(roll: &mut Roll<T>) -> Result<(), Stop> {
    let (clock, before) = (Day::today(), *calendar(roll));
    if before.today.0 == 0 {
        start(roll, clock)?;
    }
    let turn = calendar(roll).turn(clock);
    if turn != Turn::Same {
        let mut table = Table::new::<T>();
        if turn == Turn::NextMonth {
            table.read(roll, None)?;
        }
        let calendar = calendar(roll);
        (calendar.winner, calendar.winning_score) = table.leader();
        calendar.season += 1;
    }
    if calendar(roll).as_bytes() == before.as_bytes() { Ok(()) } else { roll.publish() }
}

/// Sets a calendar going. If there are players, the header was lost, and the latest season is taken to be this one.
#[inline(never)]
fn start<T: Pastime>(roll: &mut Roll<T>, clock: Day) -> Result<(), Stop> {
    let season = roll.latest_season()?;
    let calendar = calendar(roll);
    (calendar.today, calendar.play_day, calendar.season, calendar.secret) = (clock, clock, season, sys::entropy());
    Ok(())
}

/// Opens a league's store, with its calendar up to date.
#[inline(never)]
pub fn open<'a, T: Pastime>(lock: &'a Lock, file: &[u8]) -> Result<Roll<'a, T>, Stop> {
    let mut roll = Store::open(lock, file)?;
    advance(&mut roll)?;
    Ok(roll)
}

/// Ends a menu with what every league offers, `S`cores, `I`nstructions and `Q`uit, and asks for one of `keys`.
pub fn end_menu(door: &mut Door, keys: &mut heapless::VecView<u8>, default: u8) -> Result<u8, Stop> {
    door.offer(keys, b'S', text!("Scores\n"));
    door.offer(keys, b'I', text!("Instructions\n"));
    door.offer(keys, b'Q', text!("Quit to the board\n"));
    door.choose_from(keys, default)
}

/// One caller's place in a league. It holds no lock and no file between its methods.
///
/// A move changes `me` and then calls [`save`](Self::save), and only then may the caller see what came of it.
pub struct League<T> {
    file: &'static [u8],
    node: u16,
    /// The caller's record.
    pub me: Entrant<T>,
    /// As of the last visit to the store.
    pub calendar: Calendar,
}

impl<T: Pastime> League<T> {
    /// Finds the caller in `file`, or adds them.
    #[inline(never)]
    pub fn join(file: &'static [u8], caller: &Caller) -> Result<Self, Stop> {
        let lock = Lock::take(caller.node)?;
        let roll = &mut open::<T>(&lock, file)?;
        let mut league = Self { file, node: caller.node, me: Entrant::new_zeroed(), calendar: *calendar(roll) };
        let today = league.calendar.today;
        if Day::today() < today {
            report!("{}: the clock is behind the last call's date, so no new day starts until it catches up", file);
        }
        if !roll.find(&caller.name, &mut league.me)? {
            league.me.enrol(&caller.name, today);
            roll.add(&mut league.me)?;
            roll.publish()?;
        }
        league.me.enter(league.calendar.season);
        Ok(league)
    }

    /// Saves `me`, and says whether it could. It cannot if the month has ended, or if the same person has moved on
    /// another node; the move is then void, and `me` is what the store holds.
    pub fn save(&mut self) -> Result<bool, Stop> {
        self.visit(true)
    }

    /// Reads `me` and the calendar again.
    pub fn refresh(&mut self) -> Result<(), Stop> {
        self.visit(false).map(drop)
    }

    #[inline(never)]
    fn visit(&mut self, save: bool) -> Result<bool, Stop> {
        let lock = Lock::take(self.node)?;
        let roll = &mut open::<T>(&lock, self.file)?;
        let stored = &mut Entrant::<T>::new_zeroed();
        self.calendar = *calendar(roll);
        if self.me.number() <= roll.players() {
            roll.load(self.me.number(), stored)?;
        }
        if stored.name != self.me.name {
            report!(
                "{}: the record of {} went missing during their call; unless you removed it, restore a backup",
                self.file,
                &self.me.name
            );
            return Err(Stop::Disk);
        }
        let fresh = save && stored.saves() == self.me.saves() && self.me.season == self.calendar.season;
        if fresh {
            T::before_save(&mut self.me, stored, &self.calendar);
            roll.save(&mut self.me)?;
        } else {
            self.me = *stored;
            self.me.enter(self.calendar.season);
        }
        Ok(fresh)
    }

    /// Shows the month's table under `title`, with the caller's place, and waits for a key.
    #[inline(never)]
    pub fn show_table(&self, door: &mut Door, title: Text) -> Result<(), Stop> {
        let mut table = Table::new::<T>();
        table.read(&mut open::<T>(&Lock::take(self.node)?, self.file)?, Some(&self.me))?;
        say!(door, "~7~1");
        table.write(door, title);
        door.pause()
    }
}
