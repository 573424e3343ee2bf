//! Writing a batch's changes as one transaction. Its log is like any other, so a door can finish it after a power cut.

use super::cache::{Cache, MOST_CHANGED, Piece, State};
use super::files::{Counts, Files, MAIN, MOST_FILES, OpenFile, Page, Unsaved};
use crate::door::disk::SECTOR;
use crate::door::ranking::keep_best;
use crate::door::stop::Stop;
use crate::door::store::copies::Block;
use crate::door::store::declaration::PLAYER_LIMIT;
use crate::door::store::head::Head;
use crate::door::store::header::{self, Header};
use crate::door::store::index::{ENTRIES_PER_READ, ENTRY_BYTES, IndexEntry, ROWS_PER_GROUP};
use crate::door::store::player::split;
use crate::door::store::redo::{Entry, RedoLog};
use crate::door::store::table::TableFile;
use heapless::Vec;
use zerocopy::{FromZeros, IntoBytes};

type RowBytes = [u8; size_of::<Head>() + PLAYER_LIMIT];

/// What is to be written to one file.
struct Plan<'a> {
    /// Its changed rows, as they lie. Those from `appended` on are beyond the file's end.
    rows: &'a [Piece],
    appended: usize,
    has_new_header: bool,
}

/// Reads a changed row of `table` from the cache.
#[inline(never)]
fn block_of<'b>(cache: &Cache, row: Piece, table: &TableFile, buffer: &'b mut RowBytes) -> Block<'b> {
    let bytes = &mut buffer[..usize::from(table.header.row_size).min(size_of::<RowBytes>())];
    cache.read(row, bytes);
    let (head, body) = split(bytes);
    Block::new(head, body)
}

/// The same, for a row that is about to be sealed, which counts one more save.
fn unsealed<'b>(cache: &Cache, row: Piece, table: &TableFile, buffer: &'b mut RowBytes) -> Block<'b> {
    let block = block_of(cache, row, table, buffer);
    block.head.label.seal.sequence = block.head.label.seal.sequence.wrapping_sub(1);
    block
}

/// Fills `sectors` with the index of `table`, from the offset `from` in the group of `row`, if the cache has all that.
#[inline(never)]
fn read_index(cache: &Cache, table: &TableFile, row: Piece, from: usize, sectors: &mut [u8]) -> bool {
    let first_page = (row.number() - 1) / ROWS_PER_GROUP * (ROWS_PER_GROUP / ENTRIES_PER_READ);
    let mut done = 0;
    while done < sectors.len() {
        let page = first_page + ((from + done) / size_of::<Page>()) as u16;
        let offset = (from + done) % size_of::<Page>();
        let count = (size_of::<Page>() - offset).min(sectors.len() - done);
        let part = &mut sectors[done..done + count];
        if page * ENTRIES_PER_READ >= table.rows() {
            part.fill(0);
        } else if !cache.read_part(Piece::page(row.file(), page), offset, part) {
            return false;
        }
        done += count;
    }
    true
}

/// Writes the entries that have changed. Where it can it writes their whole sectors, which DOS need neither read first
/// nor keep in a buffer. It cannot among players, since the entry of a loose one must stay zero.
#[inline(never)]
fn write_entries(cache: &Cache, table: &mut TableFile, plan: &Plan) -> Result<(), Stop> {
    let head = &mut Head::new_zeroed();
    let mut buffer = [0; 2 * SECTOR as usize];
    let mut written_to = 0;
    for &row in plan.rows.iter().filter(|&&row| cache.state(row) == Some(State::NewRowAndEntry)) {
        let at = table.entry_offset(row.number());
        let end = (at + ENTRY_BYTES).next_multiple_of(SECTOR);
        if end <= written_to {
            continue;
        }
        let start = (at / SECTOR * SECTOR).max(written_to);
        let group = at - u32::from((row.number() - 1) % ROWS_PER_GROUP) * ENTRY_BYTES;
        let sectors = &mut buffer[..(end - start) as usize];
        if row.file() != MAIN && read_index(cache, table, row, (start - group) as usize, sectors) {
            table.file.approach(start)?;
            table.file.write(sectors)?;
            written_to = end;
        } else {
            cache.read(row, head.as_mut_bytes());
            table.file.approach(at)?;
            table.file.write(IndexEntry::of(head).as_bytes())?;
        }
    }
    Ok(())
}

impl Files<'_> {
    /// Returns once all changes so far would outlive a power cut. Until then it finds all of them or none.
    #[inline(never)]
    pub fn save(&mut self, world: &[u8]) -> Result<(), Stop> {
        if self.is_mid_change {
            return Err(Stop::Disk);
        }
        if self.unsaved.rows == 0 && !self.unsaved.has_world {
            return Ok(());
        }
        self.is_mid_change = true;
        let mut rows = Vec::<Piece, MOST_CHANGED>::new();
        self.cache.changed().for_each(|row| keep_best(&mut rows, row, |&other| other < row));
        let mut plans = Vec::<Plan, MOST_FILES>::new();
        let mut rest = &rows[..];
        for (place, OpenFile { table, counts }) in self.open.iter().enumerate() {
            let (rows, after) = rest.split_at(rest.partition_point(|row| row.file() == place));
            let appended = rows.partition_point(|row| row.number() <= table.rows());
            // A backup that is under way has each change listed in the header.
            let has_new_header = *counts != Counts::of(&table.header) || table.header.watcher != 0 && !rows.is_empty();
            let _ = plans.push(Plan { rows, appended, has_new_header });
            rest = after;
        }
        let buffer = &mut [0; _];
        self.append_rows(&plans, buffer)?;
        self.write_log(&plans, buffer, world)?;
        for (place, plan) in plans.iter().enumerate().rev() {
            self.apply(place, plan, buffer)?;
        }
        let main = &mut self.open[MAIN].table;
        main.header.redo_length = 0;
        main.header.write(&mut main.file, Some(world))?;
        self.cache.mark_saved();
        self.unsaved = Unsaved::default();
        self.is_mid_change = false;
        Ok(())
    }

    /// Rows beyond a file's end count for nothing until its header does, and so need only their entries in the log. A full disk is found here.
    #[inline(never)]
    fn append_rows(&mut self, plans: &[Plan], buffer: &mut RowBytes) -> Result<(), Stop> {
        for (OpenFile { table, counts }, plan) in self.open.iter_mut().zip(plans).rev() {
            let appended = plan.rows.get(plan.appended..).unwrap_or_default();
            for &row in appended {
                let block = &mut unsealed(&self.cache, row, table, buffer);
                table.append_row(block)?;
            }
            if !appended.is_empty() && table.header.has_players == 0 {
                table.file.commit()?;
            }
            counts.copy_to(&mut table.header);
            table.forget_rows();
        }
        Ok(())
    }

    /// Writes the log, and then the main header, which is the moment of the change.
    #[inline(never)]
    fn write_log(&mut self, plans: &[Plan], buffer: &mut RowBytes, world: &[u8]) -> Result<(), Stop> {
        let Some((main, sides)) = self.open.split_first_mut() else { return Ok(()) };
        let main = &mut main.table;
        let log = &mut RedoLog::new();
        for (place, plan) in plans.iter().enumerate() {
            let mut side = sides.get_mut(place.wrapping_sub(1)).map(|side| &mut side.table);
            for &row in plan.rows.iter().take(plan.appended) {
                let entry = if self.cache.state(row) == Some(State::NewRow) { Entry::Same } else { Entry::Changed };
                let block = &mut unsealed(&self.cache, row, side.as_deref().unwrap_or(main), buffer);
                log.add_row(main, side.as_deref_mut(), block, entry)?;
                self.cache.patch(row, 0, block.head.as_bytes());
            }
            let head = &mut Head::new_zeroed();
            for &row in plan.rows.iter().skip(plan.appended) {
                self.cache.read(row, head.as_mut_bytes());
                log.add_entry(main, side.as_deref(), head)?;
            }
            if let Some(side) = side.filter(|_| plan.has_new_header) {
                log.add_header(main, side)?;
            }
        }
        log.make_change(main, Some(world))
    }

    /// Writes what the log has for one file, from its start towards its end.
    #[inline(never)]
    fn apply(&mut self, place: usize, plan: &Plan, buffer: &mut RowBytes) -> Result<(), Stop> {
        let table = &mut self.open[place].table;
        if place != MAIN && plan.has_new_header {
            let sector = &mut buffer[..SECTOR as usize];
            sector.fill(0);
            sector[..size_of::<Header>()].copy_from_slice(table.header.as_bytes());
            for which in header::COPIES.each() {
                table.file.write_at(header::COPIES.offset(which), sector)?;
            }
        }
        write_entries(&self.cache, table, plan)?;
        for &row in plan.rows.iter().take(plan.appended) {
            let copies = table.copies(row.number());
            let block = &block_of(&self.cache, row, table, buffer);
            table.file.approach(copies.at)?;
            copies.create(&mut table.file, block)?;
        }
        if place == MAIN || plan.rows.is_empty() && !plan.has_new_header { Ok(()) } else { table.file.commit() }
    }
}
