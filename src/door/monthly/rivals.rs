//! Who has passed a player since their last call.

use super::standings::{Found, Position, Sought, rank, write_place};
use super::{Membership, MonthlyFile, MonthlyGame, MonthlyPlayer, MonthlyStore, ScoreTable};
use crate::door::name::Name;
use crate::door::session::Door;
use crate::door::stop::Stop;
use crate::door::store::Record;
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
    pub(super) fn contains(&self, number: u16) -> bool {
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
/// [`Program::finish`](crate::prelude::Program::finish), and opens a call with [`Membership::join_with_passers`].
pub trait HasRivals: MonthlyGame {
    /// Where the record keeps them.
    fn rivals(player: &mut MonthlyPlayer<Self>) -> &mut Rivals;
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
) -> Result<Found, Stop> {
    let season = store.world().calendar.season;
    let mut found = if name.is_empty() { None } else { store.player_named(name)? };
    let player = found.as_mut().filter(|player| player.season == season);
    let own = player.as_deref();
    let sought = mark.map_or(Sought::Nobody, Sought::Marked);
    let census = match table {
        Some(table) => table.read_after_call(store, name, own, sought)?,
        None if own.is_some() || mark.is_some() => {
            rank(store, season, &mut Vec::<Position, 0>::new(), own.map(Position::of), sought)?
        }
        None => return Ok(Found::new()),
    };
    if let Some(player) = player
        && T::rivals(player).as_bytes() != census.rivals.as_bytes()
    {
        *T::rivals(player) = census.rivals;
        store.save(player)?;
    }
    Ok(census.found)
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
    /// Like [`join`](Self::join), and it finds who has passed the caller since their last call this month.
    #[inline(always)]
    pub fn join_with_passers(
        file: &'static MonthlyFile<T, N>,
        door: &Door,
        passers: &mut Passers,
    ) -> Result<Self, Stop> {
        let caller = door.caller();
        Self::join_and(file, caller.node, door.player_id(), &caller.name, |it, store| it.find_passers(store, passers))
    }

    #[inline(never)]
    fn find_passers(&mut self, store: &mut MonthlyStore<T, N>, passers: &mut Passers) -> Result<(), Stop> {
        let before = *T::rivals(&mut self.me);
        if before.season != self.me.season {
            return Ok(());
        }
        let own = Some(Position::of(&self.me));
        let now = rank(store, before.season, &mut Vec::<Position, 0>::new(), own, Sought::NewRivals(&before))?;
        passers.count = now.rivals.count.saturating_sub(before.count).max(now.found_count);
        passers.place = now.rivals.count + 1;
        for &number in now.found.iter().take(MOST_NAMES) {
            let _ = passers.names.push(store.open.name_of(number)?);
        }
        Ok(())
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
