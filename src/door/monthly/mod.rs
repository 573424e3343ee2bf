//! A game that is played a few times a day for a monthly table, as the card doors and Breed are.

mod administer;
mod calendar;
mod leaders;
mod member;
pub(crate) mod prose;
mod rivals;
pub(super) mod standings;
mod table;
#[cfg(test)]
mod tests;
pub mod tournament;

pub use administer::{administer, administer_with};
pub use calendar::{Calendar, Moment};
pub use member::Member;
pub use rivals::{HasRivals, Passers, Rivals, close_call, close_call_and_find};
pub use standings::{Found, Ties};
pub use table::ScoreTable;

use crate::door::date::Day;
use crate::door::name::Name;
use crate::door::random::Random;
use crate::door::session::Door;
use crate::door::stop::Stop;
use crate::door::store::{GameStore, Lock, OldRecord, Player, PlayerId, Record, StoreFile};
use crate::sys::{self, Text, cold, very_cold};
use crate::{record, report, say, text};
use calendar::MonthChange;
use standings::{Position, Sought};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, Unaligned};

/// What a game with a monthly table keeps of a player, and what it does as the months pass.
pub trait MonthlyGame: Record + 'static {
    /// What the game keeps in the world, beside the calendar.
    type Shared: Record + 'static;
    /// Whether scores are dollars.
    const IN_DOLLARS: bool = false;
    /// What the table calls a score in dollars, if it is not a bankroll.
    const SCORE_HEADING: Option<Text> = None;
    /// Who leads when scores are equal.
    const TIES: Ties<Self> = Ties::LowerNumber;

    /// Readies a player for a new month. The score is already zero.
    fn start_month(_player: &mut MonthlyPlayer<Self>) {}

    /// Whether every save since `player` was read has been the game's own bookkeeping. That voids no move, and
    /// [`before_save`](Self::before_save) must take it over from `stored`.
    fn is_only_bookkeeping(_player: &MonthlyPlayer<Self>, _stored: &MonthlyPlayer<Self>) -> bool {
        false
    }

    /// Runs under the lock, just before `player` is saved over `stored`.
    fn before_save(_player: &mut MonthlyPlayer<Self>, _stored: &MonthlyPlayer<Self>, _shared: &Self::Shared) {}

    /// Runs just after that, for a game that notes when things happen. Only now is the date sure.
    fn note_time(_player: &mut MonthlyPlayer<Self>, _stored: &MonthlyPlayer<Self>, _calendar: &Calendar) {}
}

record! {
    #[record(&[0; 8], 1)]
    /// The [`MonthlyGame::Shared`] of a game that shares nothing.
    pub struct NothingShared {
        _unused: [u8; 33],
    }
}

/// The world of a game with a monthly table.
#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct MonthlyWorld<S> {
    /// The game's date, and last month's winner.
    pub calendar: Calendar,
    /// The game's own part.
    pub shared: S,
}

impl<S: Record> Record for MonthlyWorld<S> {
    const KIND: [u8; 8] = S::KIND;
    const VERSION: u16 = S::VERSION;

    fn upgrade(old: &mut OldRecord) -> Option<Self> {
        let calendar = old.take()?;
        Some(Self { calendar, shared: old.read()? })
    }
}

/// A player's whole record.
pub type MonthlyPlayer<T> = Player<Member<T>>;
/// The store of a game with a monthly table, whose journal has notes `N`.
pub type MonthlyFile<T, N = ()> = StoreFile<Member<T>, MonthlyWorld<<T as MonthlyGame>::Shared>, N>;
/// A [`MonthlyFile`] that is open.
pub type MonthlyStore<'a, T, N = ()> = GameStore<'a, Member<T>, MonthlyWorld<<T as MonthlyGame>::Shared>, N>;

/// Opens a store, with its calendar up to date.
#[inline(always)]
pub fn open<'a, T: MonthlyGame, N: Record>(
    file: &'static MonthlyFile<T, N>,
    lock: &'a Lock,
) -> Result<MonthlyStore<'a, T, N>, Stop> {
    let mut store = file.open(lock)?;
    advance(&mut store)?;
    Ok(store)
}

/// Does `work` on a store that is [open]ed for it. The store is on the stack only once, and what `work` needs is not
/// there while it is being opened, which may go very deep.
#[inline(always)]
pub fn visit<T: MonthlyGame, N: Record, R>(
    file: &'static MonthlyFile<T, N>,
    lock: &Lock,
    work: impl FnOnce(&mut MonthlyStore<T, N>) -> Result<R, Stop>,
) -> Result<R, Stop> {
    let mut opened = file.open(lock);
    let store = opened.as_mut().map_err(|stop| *stop)?;
    advance(store)?;
    in_own_frame(|| work(store))
}

#[inline(never)]
fn in_own_frame<R>(work: impl FnOnce() -> R) -> R {
    work()
}

/// Brings the calendar up to the clock, and closes the month if it is over.
#[inline(never)]
pub fn advance<T: MonthlyGame, N: Record>(store: &mut MonthlyStore<T, N>) -> Result<(), Stop> {
    let clock = Day::today();
    if clock == { store.world().calendar.today } && clock.0 != 0 { Ok(()) } else { move_calendar(store, clock) }
}

#[inline(never)]
fn move_calendar<T: MonthlyGame, N: Record>(store: &mut MonthlyStore<T, N>, clock: Day) -> Result<(), Stop> {
    let before = store.world().calendar;
    let mut world = store.world();
    let calendar = &mut world.calendar;
    if calendar.today.0 == 0 {
        // If there are players, the world was lost, and the latest season is taken to be this one.
        calendar.start(clock, store.latest_season()?.max(1), sys::entropy());
    }
    let change = calendar.move_to(clock);
    if change != MonthChange::Same {
        very_cold(|| close_month(store, calendar, change))?;
    }
    if calendar.as_bytes() == before.as_bytes() { Ok(()) } else { store.save_world(&world) }
}

/// Names the winner, and starts the next season.
fn close_month<T: MonthlyGame, N: Record>(
    store: &mut MonthlyStore<T, N>,
    calendar: &mut Calendar,
    change: MonthChange,
) -> Result<(), Stop> {
    let mut top = heapless::Vec::<Position, 1>::new();
    standings::rank(store, calendar.season, &mut top, None, Sought::Nobody)?;
    calendar.winner = Name::NOBODY;
    calendar.winning_score = 0;
    if let Some(winner) = top.first().filter(|leader| change == MonthChange::Next && leader.score > 0) {
        calendar.winner = store.open.name_of(winner.number)?;
        calendar.winning_score = winner.score;
    }
    calendar.season = calendar.season.wrapping_add(1).max(1);
    Ok(())
}

/// Makes `player` someone who joins on the day `today`.
fn join<T>(player: &mut MonthlyPlayer<T>, today: Day) {
    player.data.joined = today;
    player.data.random = Random::for_player(&player.name);
}

/// Readies a player for the calendar's month, and a newcomer for the game.
#[inline(never)]
pub fn bring_up_to_date<T: MonthlyGame>(player: &mut MonthlyPlayer<T>, calendar: &Calendar) {
    if player.data.joined.0 == 0 {
        join(player, calendar.today);
    }
    if player.season != calendar.season {
        player.season = calendar.season;
        player.score = 0;
        player.data.games = 0;
        T::start_month(player);
    }
}

/// Ends a menu with what every such game offers, `S`cores, `I`nstructions and `Q`uit, and asks for one of `keys`.
pub fn end_menu(door: &mut Door, keys: &mut heapless::VecView<u8>, default: u8) -> Result<u8, Stop> {
    door.offer(keys, b'S', text!("Scores\n"));
    end_menu_after_scores(door, keys, default)
}

/// Asks for one of `keys`, or of those that [`end_menu`] adds, without listing them: a listener has heard the menu once.
/// `None` means that they want to hear them.
#[inline(never)]
pub fn choose_unlisted(door: &mut Door, keys: &[u8], default: u8) -> Result<Option<u8>, Stop> {
    let mut all = heapless::Vec::<u8, 32>::new();
    say!(&mut all, "? SIQ{}", keys);
    say!(door, "Question mark for more.");
    let choice = door.choose_from(&all, default)?;
    Ok(Some(choice).filter(|choice| !matches!(choice, b'?' | b' ')))
}

pub(crate) fn end_menu_after_scores(
    door: &mut Door,
    keys: &mut heapless::VecView<u8>,
    default: u8,
) -> Result<u8, Stop> {
    door.offer(keys, b'I', text!("Instructions\n"));
    door.offer(keys, b'Q', text!("Quit to the board\n"));
    door.choose_from(keys, default)
}

/// What became of a move that was to be saved.
#[must_use]
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Move {
    /// It is saved, and may be shown.
    Saved,
    /// The month has ended, or the same person has moved on another node. The record is as the store has it.
    Void,
}

/// One caller's place in the monthly table. It holds no lock and no file between its methods.
///
/// A move changes `me` and then calls [`save`](Self::save), and only then may the caller see what came of it.
pub struct Membership<T: MonthlyGame, N: 'static = ()> {
    file: &'static MonthlyFile<T, N>,
    pub(crate) node: u16,
    /// The caller's record.
    pub me: MonthlyPlayer<T>,
    /// As of the last visit to the store.
    pub calendar: Calendar,
    /// The game's own part of the world, as it was when they joined.
    pub shared: T::Shared,
}

impl<T: MonthlyGame, N: Record> Membership<T, N> {
    /// Finds the caller in `file`. If that is not the store that they were signed in to, they are found or added by name.
    pub fn join(file: &'static MonthlyFile<T, N>, door: &Door) -> Result<Self, Stop> {
        Self::join_as(file, door.caller().node, door.player_id(), &door.caller().name)
    }

    /// Like [`join`](Self::join), for the player `name`, who may have this `id`, on the node `node`.
    #[inline(always)]
    pub fn join_as(file: &'static MonthlyFile<T, N>, node: u16, id: PlayerId, name: &Name) -> Result<Self, Stop> {
        Self::join_and(file, node, id, name, |_, _| Ok(()))
    }

    /// Joins, and does `more` on the same visit to the store.
    #[inline(always)]
    fn join_and(
        file: &'static MonthlyFile<T, N>,
        node: u16,
        id: PlayerId,
        name: &Name,
        more: impl FnOnce(&mut Self, &mut MonthlyStore<T, N>) -> Result<(), Stop>,
    ) -> Result<Self, Stop> {
        let shared = FromZeros::new_zeroed();
        let mut membership = Self { file, node, me: Player::new_zeroed(), calendar: Calendar::zeros(), shared };
        in_own_frame(|| {
            visit(file, &Lock::take(node)?, |store| {
                membership.find_or_add(store, id, name)?;
                more(&mut membership, store)
            })
        })?;
        Ok(membership)
    }

    #[inline(never)]
    fn find_or_add(&mut self, store: &mut MonthlyStore<T, N>, id: PlayerId, name: &Name) -> Result<(), Stop> {
        self.calendar = store.world().calendar;
        self.shared = store.world().shared;
        if Day::today() < { self.calendar.today } {
            let file = store.open.file_name();
            report!("{}: the clock is behind the last call's date, so no new day starts until it catches up", file);
        }
        let me = &mut self.me;
        let is_signed_in = store.read_player(id, me)? && me.name == *name;
        if !is_signed_in && !store.open.find(name, me.as_mut_bytes())? {
            me.zero();
            me.name = *name;
        }
        if me.data.joined.0 == 0 {
            join(me, self.calendar.today);
            store.save(me)?;
        }
        bring_up_to_date(me, &self.calendar);
        Ok(())
    }

    /// Saves `me`, unless the month has ended or the same player has saved a move on another node meanwhile.
    pub fn save(&mut self) -> Result<Move, Stop> {
        self.save_with(&mut |store, me| store.save(me))
    }

    /// Like [`save`](Self::save), but it is `commit` that saves the record, together with whatever else has changed.
    #[inline(never)]
    pub fn save_with(
        &mut self,
        commit: &mut impl FnMut(&mut MonthlyStore<T, N>, &mut MonthlyPlayer<T>) -> Result<(), Stop>,
    ) -> Result<Move, Stop> {
        visit(self.file, &Lock::take(self.node)?, |store| {
            let mut stored = self.me;
            self.read(store, &mut stored)?;
            let is_current = stored.saves() == self.me.saves() || T::is_only_bookkeeping(&self.me, &stored);
            if !is_current || self.me.season != self.calendar.season {
                self.me = stored;
                bring_up_to_date(&mut self.me, &self.calendar);
                return Ok(Move::Void);
            }
            self.me.supersede(&stored);
            T::before_save(&mut self.me, &stored, &{ store.world().shared });
            standings::mark_time(&mut self.me, &stored, &self.calendar);
            T::note_time(&mut self.me, &stored, &self.calendar);
            commit(store, &mut self.me).map(|()| Move::Saved)
        })
    }

    /// Reads `me` and the calendar again.
    #[inline(never)]
    pub fn refresh(&mut self) -> Result<(), Stop> {
        visit(self.file, &Lock::take(self.node)?, |store| {
            let mut stored = self.me;
            self.read(store, &mut stored)?;
            self.me = stored;
            bring_up_to_date(&mut self.me, &self.calendar);
            Ok(())
        })
    }

    /// Reads the calendar, and the caller's record into `stored`.
    #[inline(never)]
    fn read(&mut self, store: &mut MonthlyStore<T, N>, stored: &mut MonthlyPlayer<T>) -> Result<(), Stop> {
        self.calendar = store.world().calendar;
        store.read_caller(self.me.id(), &self.me.name, stored)
    }

    /// Shows the month's table under `title`, with the caller's place, and waits for a key.
    #[inline(never)]
    pub fn show_table(&self, door: &mut Door, title: Text) -> Result<(), Stop> {
        cold(|| {
            let mut table = ScoreTable::new();
            self.read_table(&mut table)?;
            say!(door, "~7~1");
            table.show(door, title);
            door.pause()
        })
    }

    #[inline(never)]
    fn read_table(&self, table: &mut ScoreTable) -> Result<(), Stop> {
        visit(self.file, &Lock::take(self.node)?, |store| table.read(store, Some(&self.me)))
    }
}
