//! Who has passed a player since their last call.

use super::standings::{Marked, Position, rank, write_place};
use super::{Membership, MonthlyGame, MonthlyPlayer, MonthlyStore, ScoreTable, visit};
use crate::door::name::Name;
use crate::door::stop::Stop;
use crate::door::store::{Lock, Record, Scan};
use crate::door::template::Sink;
use crate::sys::Text;
use crate::{record, say, text};
use heapless::Vec;
use zerocopy::IntoBytes;

/// Players whose numbers differ by this share a bit. So in a larger game one who has passed may go unnamed, but nobody
/// is ever named who has not.
const BITS: u16 = 256;
const MOST_NAMES: usize = 3;
const LINE_WIDTH: usize = 77;
/// What is left for a name in the longest line.
const SHORT_NAME: usize = 20;

record! {
    /// Who was ahead of a player when their last call ended.
    pub struct Rivals {
        /// The season in which it ended, or zero.
        season: u16,
        /// How many were ahead.
        count: u16,
        /// A bit for each one's number.
        ahead: [u8; BITS as usize / 8],
    }
}

impl Rivals {
    fn contains(&self, number: u16) -> bool {
        self.ahead[usize::from(number % BITS / 8)] & 1 << (number % 8) != 0
    }

    pub(super) fn nobody_in(season: u16) -> Self {
        Self { season, ..Self::zeros() }
    }

    /// How many there were.
    pub fn count(&self) -> u16 {
        self.count
    }

    pub(super) fn insert(&mut self, number: u16) {
        self.ahead[usize::from(number % BITS / 8)] |= 1 << (number % 8);
        self.count += 1;
    }
}

/// A game that tells a caller who has passed them. It keeps [`Rivals`] in its record, calls [`close_call`] from
/// [`Program::finish`](crate::prelude::Program::finish), and opens a call with [`Membership::passers`].
pub trait HasRivals: MonthlyGame {
    /// Where the record keeps them.
    fn rivals(player: &mut MonthlyPlayer<Self>) -> &mut Rivals;
}

/// Those who are ahead of `player` now. `on_each` is given their numbers.
#[inline(always)]
fn find_rivals<T: MonthlyGame, N: Record>(
    store: &mut MonthlyStore<T, N>,
    player: &MonthlyPlayer<T>,
    mut on_each: impl FnMut(u16),
) -> Result<Rivals, Stop> {
    crate::sys::hot();
    let mut rivals = Rivals::nobody_in(player.season);
    let own = &mut Position::of(player);
    let scan = &mut Scan::default();
    while let Some(other) = &mut Position::next(store, scan, player.season)? {
        if other.number != own.number && other.is_ahead_of(own, store)? {
            rivals.insert(other.number);
            on_each(other.number);
        }
    }
    Ok(rivals)
}

/// Notes who is ahead of the player `name`, whose call has ended, if they have played this month. The same scan of the
/// players fills any `table` for the bulletins.
pub fn close_call<T: HasRivals, N: Record>(
    store: &mut MonthlyStore<T, N>,
    name: &Name,
    table: Option<&mut ScoreTable>,
) -> Result<(), Stop> {
    close_call_and_find(store, name, table, None).map(drop)
}

/// Does what [`close_call`] does, and the same scan finds the month's players who have `mark`.
#[inline(never)]
pub fn close_call_and_find<T: HasRivals, N: Record>(
    store: &mut MonthlyStore<T, N>,
    name: &Name,
    table: Option<&mut ScoreTable>,
    mark: Option<u16>,
) -> Result<Marked, Stop> {
    let season = store.world().calendar.season;
    let mut found = if name.is_empty() { None } else { store.player_named(name)? };
    let player = found.as_mut().filter(|player| player.season == season);
    let own = player.as_deref();
    let census = match table {
        Some(table) => table.read_after_call(store, name, own, mark)?,
        None if own.is_some() || mark.is_some() => {
            rank(store, season, &mut Vec::<Position, 0>::new(), own.map(Position::of), mark)?
        }
        None => return Ok(Marked::new()),
    };
    if let Some(player) = player
        && T::rivals(player).as_bytes() != census.rivals.as_bytes()
    {
        *T::rivals(player) = census.rivals;
        store.save(player)?;
    }
    Ok(census.marked)
}

/// Does what [`close_call`] does, for a game with no bulletins.
pub fn note_rivals<T: HasRivals, N: Record>(store: &mut MonthlyStore<T, N>, name: &Name) -> Result<(), Stop> {
    close_call(store, name, None)
}

/// Those who have passed the caller since their last call.
#[derive(Default)]
pub struct Passers {
    /// The first few.
    names: Vec<Name, MOST_NAMES>,
    count: u16,
    /// The caller's place now.
    place: u16,
}

impl<T: HasRivals, N: Record> Membership<T, N> {
    /// Finds who has passed the caller since their last call this month.
    #[inline(never)]
    pub fn passers(&mut self) -> Result<Passers, Stop> {
        let before = *T::rivals(&mut self.me);
        if before.season != self.me.season {
            return Ok(Passers::default());
        }
        visit(self.file, &Lock::take(self.node)?, |store| self.find_passers(store, &before))
    }

    fn find_passers(&self, store: &mut MonthlyStore<T, N>, before: &Rivals) -> Result<Passers, Stop> {
        let mut passers = Passers::default();
        let mut numbers = Vec::<u16, MOST_NAMES>::new();
        let mut count = 0;
        let now = find_rivals(store, &self.me, |number| {
            if !before.contains(number) {
                count += 1;
                let _ = numbers.push(number);
            }
        })?;
        passers.count = now.count.saturating_sub(before.count).max(count);
        passers.place = now.count + 1;
        for &number in &numbers {
            let _ = passers.names.push(store.open.name_of(number)?);
        }
        Ok(passers)
    }
}

impl Passers {
    /// Whether nobody has.
    pub fn is_empty(&self) -> bool {
        self.count == 0
    }

    /// Writes a line that names them, or nothing if there are none. It starts with `label`, of up to 12 characters.
    #[inline(never)]
    pub fn write(&self, out: &mut dyn Sink, label: Text) {
        if self.is_empty() {
            return;
        }
        let mut line = Vec::<u8, { LINE_WIDTH + 1 }>::new();
        for (names, name_limit) in [(3, Name::LIMIT), (2, Name::LIMIT), (1, Name::LIMIT), (1, SHORT_NAME)] {
            line.clear();
            say!(&mut line, "{}", label);
            self.write_sentence(&mut line, names, name_limit);
            if !line.is_full() {
                break;
            }
        }
        say!(out, "~7~J{}~7\n", &line);
    }

    fn write_sentence(&self, out: &mut dyn Sink, names: usize, name_limit: usize) {
        let named = names.min(self.names.len()) as u16;
        for (nth, name) in (1..=named).zip(&self.names) {
            let separator = match nth {
                1 => text!(""),
                _ if nth == self.count => text!(" and "),
                _ => text!(", "),
            };
            say!(out, "{}{}", separator, name.bytes().get(..name_limit).unwrap_or(name.bytes()));
        }
        match (named, self.count - named) {
            (_, 0) => {}
            (0, 1) => say!(out, "A rival"),
            (0, unnamed) => say!(out, "{} rivals", unnamed),
            (_, unnamed) => say!(out, " and {} more", unnamed),
        }
        say!(out, " {} passed you. You are ", if self.count == 1 { text!("has") } else { text!("have") });
        write_place(out, self.place);
        out.put(b'.');
    }
}
