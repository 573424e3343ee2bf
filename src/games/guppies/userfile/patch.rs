//! Bringing a large GUPPY.USR up to date where it lies. Only the rows between a player's old place and their new one move.

use super::{Checksum, FILE, ROW_BYTES, Row, RowValues, UserFileState};
use crate::games::guppies::record::GuppiesRecord;
use core::ops::RangeInclusive;
use doorjamb::prelude::Stop;
use doorjamb::prelude::files::{File, Open};
use doorjamb::prelude::heapless::Vec;
use doorjamb::prelude::monthly::{Found, HasRivals, Moment, MonthlyStore};
use zerocopy::IntoBytes;

type Store<'a> = MonthlyStore<'a, GuppiesRecord>;

/// More rows than this take too long to move while other nodes wait.
const MOST_SHIFTED: u32 = 2000;
/// So many rows take as long to read as one seek.
const WINDOW_ROWS: usize = 160;
/// The first row is last month's winner.
const FIRST_PLAYER: u32 = 1;

/// Whether the file now has every move.
#[derive(Clone, Copy, PartialEq)]
pub enum Patched {
    Yes,
    /// It is untouched, and must be [exported](super::export).
    No,
}

/// A player who has moved since the file was written.
struct Mover {
    row: Row,
    /// What the file says of them.
    listed: RowValues,
    /// About where they now belong.
    guess: u32,
}

/// The rows that move, and which way.
enum Shift {
    /// The player rises from the last of them to the first. A newcomer rises from just past the end of the file.
    Up(RangeInclusive<u32>),
    /// They sink from the first to the last.
    Down(RangeInclusive<u32>),
}

/// The file, and those of its rows that were read last.
struct Rows {
    file: File,
    count: u32,
    checksum: u32,
    window: [Row; WINDOW_ROWS],
    /// The numbers of the rows that the window has.
    held: core::ops::Range<u32>,
}

/// Writes the moves of the `marked` players into a file that [is as we left it](super::is_as_we_left_it), if that is quick.
#[inline(never)]
pub fn patch(store: &mut Store, marked: &Found) -> Result<Patched, Stop> {
    let mut world = store.world();
    let state = world.shared;
    if !can_be_patched(&state, world.calendar.season) || marked.is_full() {
        return Ok(Patched::No);
    }
    if marked.is_empty() {
        return Ok(Patched::Yes);
    }
    let movers = read_movers(store, marked)?;
    let file = File::open(FILE, Open::Update)?;
    let rows = &mut Rows { file, count: 0, checksum: state.checksum, window: [Row::zeros(); _], held: 0..0 };
    rows.count = rows.file.length()? / ROW_BYTES;
    if !rows.are_quick_to_patch(&movers)? {
        return Ok(Patched::No);
    }
    world.shared.patching = 1;
    store.save_world(&world)?;
    for mover in &movers {
        let shift = rows.find_shift(mover)?.ok_or(Stop::Disk)?;
        rows.make(shift, &mover.row)?;
    }
    rows.file.commit()?;
    world.shared.patching = 0;
    world.shared.stamp = rows.file.backdate();
    world.shared.checksum = rows.checksum;
    world.shared.next_checksum = rows.checksum;
    world.shared.edition = state.edition.wrapping_add(1);
    store.save_world(&world).map(|()| Patched::Yes)
}

fn can_be_patched(state: &UserFileState, season: u16) -> bool {
    state.is_reusable() && state.season == season && Moment::zeros() == { state.exporting }
}

#[inline(never)]
fn read_movers(store: &mut Store, marked: &Found) -> Result<Vec<Mover, 8>, Stop> {
    let mut movers = Vec::new();
    for &number in marked {
        let Some(player) = &mut store.player_numbered(number)? else { continue };
        let guess = FIRST_PLAYER + u32::from(GuppiesRecord::rivals(player).count());
        let _ = movers.push(Mover { row: Row::of(player), listed: player.data.game.exported, guess });
    }
    Ok(movers)
}

impl Rows {
    /// Has the window start at row `first`.
    fn read_from(&mut self, first: u32) -> Result<(), Stop> {
        self.held = first..self.count.min(first + WINDOW_ROWS as u32);
        self.file.read_at(first * ROW_BYTES, self.window.as_mut_bytes())
    }

    #[inline(never)]
    fn row(&mut self, number: u32) -> Result<Row, Stop> {
        if !self.held.contains(&number) {
            self.read_from(number.saturating_sub(WINDOW_ROWS as u32 / 2))?;
        }
        Ok(self.window[(number - self.held.start) as usize % WINDOW_ROWS])
    }

    /// The number of the first row with less than `score`, or else the count. The search widens from `guess`.
    fn first_below(&mut self, score: i64, guess: u32) -> Result<u32, Stop> {
        let mut low = FIRST_PLAYER;
        let mut high = self.count;
        let mut probe = guess;
        let mut step = 1;
        while low < high {
            probe = probe.clamp(low, high - 1);
            if self.row(probe)?.values.score < score {
                high = probe;
                probe = probe.saturating_sub(step).max(low.midpoint(high));
            } else {
                low = probe + 1;
                probe = (probe + step).min(low.midpoint(high));
            }
            step *= 2;
        }
        Ok(low)
    }

    /// What must move for `mover`, unless their row is not where it should be.
    fn find_shift(&mut self, mover: &Mover) -> Result<Option<Shift>, Stop> {
        let new = self.first_below(mover.row.values.score, mover.guess)?;
        if mover.listed == RowValues::UNLISTED {
            return Ok(Some(Shift::Up(new..=self.count)));
        }
        for old in (FIRST_PLAYER..self.first_below(mover.listed.score, new)?).rev() {
            let row = self.row(old)?;
            if row.name.bytes() == mover.row.name.bytes() {
                return Ok(Some(match old {
                    _ if row.values.score == mover.row.values.score => Shift::Up(old..=old),
                    _ if old < new => Shift::Down(old..=new - 1),
                    _ => Shift::Up(new..=old),
                }));
            }
            if row.values.score != mover.listed.score {
                break;
            }
        }
        Ok(None)
    }

    fn are_quick_to_patch(&mut self, movers: &[Mover]) -> Result<bool, Stop> {
        let mut shifted = 0;
        for mover in movers {
            let Some(Shift::Up(rows) | Shift::Down(rows)) = self.find_shift(mover)? else { return Ok(false) };
            shifted += rows.end() - rows.start();
        }
        Ok(shifted <= MOST_SHIFTED)
    }

    /// Puts `row` in its place. Each of the others is handed on to the next place, or to the one before.
    #[inline(never)]
    fn make(&mut self, shift: Shift, row: &Row) -> Result<(), Stop> {
        let (Shift::Up(span) | Shift::Down(span)) = &shift;
        let is_up = matches!(shift, Shift::Up(_));
        let mut left = *span.start()..span.end() + 1;
        let mut in_hand = *row;
        while !left.is_empty() {
            let size = (left.end - left.start).min(WINDOW_ROWS as u32);
            let first = if is_up { left.start } else { left.end - size };
            if first < self.held.start || first + size > self.held.end {
                self.read_from(first)?;
            }
            let start = (first - self.held.start) as usize;
            let block = self.window.get_mut(start..start + size as usize).unwrap_or_default();
            for turn in 0..size {
                let place = if is_up { turn } else { size - 1 - turn };
                let Some(held) = block.get_mut(place as usize) else { break };
                let number = first + place;
                core::mem::swap(held, &mut in_hand);
                let old_share = if number < self.count { Checksum::share(number, in_hand.as_bytes()) } else { 0 };
                let new_share = Checksum::share(number, held.as_bytes());
                self.checksum = self.checksum.wrapping_sub(old_share).wrapping_add(new_share);
            }
            self.file.write_at(first * ROW_BYTES, block.as_bytes())?;
            left = if is_up { first + size..left.end } else { left.start..first };
        }
        self.count = self.count.max(span.end() + 1);
        Ok(())
    }
}
