//! Making a batch's changes in memory.

use super::cache::{MOST_CHANGED, Piece, State};
use super::files::{Files, MAIN, MOST_FILES};
use crate::door::stop::Stop;
use crate::door::store::change::Edit;
use crate::door::store::head::{self, Head, Label};
use crate::door::store::header::Header;
use crate::door::store::index::{ENTRIES_PER_READ, IndexEntry, Scan};
use crate::door::store::journal::{Envelope, NoteId};
use crate::door::store::player::{PlayerId, common_part, split};
use crate::door::store::redo::ADDRESS_BYTES;
use crate::door::store::table::{MOST_ROWS, redo_room};
use crate::{report, text};
use zerocopy::{FromZeros, IntoBytes};

/// The redo log's room for the headers of the side files.
const HEADERS_BYTES: u32 = (MOST_FILES as u32 - 1) * (ADDRESS_BYTES + size_of::<Header>() as u32);

/// What saving takes on a 386 with a disk of the early 1990s, in milliseconds: for the log and the main header, for each
/// file, for one that grows, and for a row that is far from the others.
const MILLIS_FOR_A_LOG: u32 = 60;
const MILLIS_FOR_A_FILE: u32 = 30;
const MILLIS_FOR_GROWTH: u32 = 48;
pub const MILLIS_FOR_A_SEEK: u32 = 12;
/// And how many bytes are written, or checked, in one.
const BYTES_A_MILLISECOND: u32 = 450;
/// Rows that are no further apart need no seek.
const NEAR_ROWS: u32 = 3;

fn log_bytes(edit: &Edit) -> u32 {
    let bytes = match edit {
        Edit::World(_) => return 0,
        Edit::Save(row) => row.len(),
        Edit::Row(_, _, Some(bytes)) | Edit::Post(_, bytes) => size_of::<Head>() + bytes.len(),
        Edit::Delete(_) | Edit::Row(_, _, None) | Edit::RemoveNote(_) => size_of::<Head>(),
    };
    ADDRESS_BYTES + bytes as u32
}

impl Files<'_> {
    fn has_room_for(&self, edits: &[Edit]) -> bool {
        let bytes = HEADERS_BYTES + self.unsaved.log_bytes + edits.iter().map(log_bytes).sum::<u32>();
        bytes <= redo_room(&self.open[MAIN].table.header) && self.unsaved.rows + edits.len() <= MOST_CHANGED
    }

    /// Makes `edits` in memory. If one transaction could not hold them as well, all before them is saved first.
    #[inline(never)]
    pub fn commit(&mut self, edits: &mut [Edit], world: &mut [u8]) -> Result<(), Stop> {
        if self.is_mid_change || !self.has_room_for(edits) {
            self.save(world)?;
        }
        if !self.has_room_for(edits) {
            return Err(self.mistake(text!("changes more at once than a transaction holds")));
        }
        self.is_mid_change = true;
        for edit in edits {
            match edit {
                Edit::Save(row) => self.save_player(row)?,
                Edit::Delete(player) => self.delete_player(*player)?,
                Edit::World(new) => {
                    self.unsaved.has_world |= *new != world;
                    world.copy_from_slice(new);
                }
                Edit::Row(name, key, bytes) => self.change_row(name, *key, *bytes)?,
                Edit::Post(envelope, bytes) => self.post(envelope, bytes)?,
                Edit::RemoveNote(note) => self.remove_note(*note)?,
            }
        }
        self.is_mid_change = false;
        Ok(())
    }

    /// Keeps a row as its next save will write it.
    #[inline(never)]
    fn put(&mut self, file: usize, head: &mut Head, body: &[u8], state: State) {
        let number = head.label.number;
        let piece = Piece::row(file, number);
        head.label.seal.sequence = head.label.seal.sequence.wrapping_add(1);
        let length = (size_of::<Head>() + body.len()) as u32;
        if self.cache.state(piece).is_none_or(|state| state == State::Same) {
            self.unsaved.rows += 1;
            self.unsaved.log_bytes += ADDRESS_BYTES + length;
            self.unsaved.millis += self.millis_for(piece, length);
        } else if self.was_vacant(piece) {
            self.unsaved.log_bytes += body.len() as u32;
        }
        self.cache.keep(piece, [head.as_bytes(), body], state);
        let page = Piece::page(file, (number - 1) / ENTRIES_PER_READ);
        let offset = usize::from((number - 1) % ENTRIES_PER_READ) * size_of::<IndexEntry>();
        self.cache.patch(page, offset, IndexEntry::of(head).as_bytes());
    }

    fn was_vacant(&self, piece: Piece) -> bool {
        let head = &mut Head::new_zeroed();
        self.cache.read(piece, head.as_mut_bytes());
        head.is_vacant()
    }

    /// How much longer a save will take for one more row, of `length` bytes.
    #[inline(never)]
    fn millis_for(&self, row: Piece, length: u32) -> u32 {
        let mut millis = if self.unsaved.millis == 0 { MILLIS_FOR_A_LOG } else { 0 };
        if !self.cache.changed().any(|other| other.file() == row.file()) {
            millis += MILLIS_FOR_A_FILE;
        } else if !self.cache.changed().any(|other| other.is_within(NEAR_ROWS, row)) {
            millis += MILLIS_FOR_A_SEEK;
        }
        let table = &self.open[row.file()].table;
        if row.number() == table.rows() + 1 {
            millis += MILLIS_FOR_GROWTH;
        }
        millis + (table.row_bytes() + 2 * length).div_ceil(BYTES_A_MILLISECOND)
    }

    fn append(&mut self, file: usize) -> Result<u16, Stop> {
        if self.counts(file).rows >= MOST_ROWS {
            let path = self.open[file].table.file.path();
            report!("{}: holds its limit of {,} records, so no more can be added", path, MOST_ROWS);
            return Err(Stop::Full);
        }
        let counts = self.counts(file);
        counts.rows += 1;
        Ok(counts.rows)
    }

    /// Finds a row for a newcomer to `file`.
    #[inline(never)]
    fn take_place(&mut self, file: usize, label: &mut Label) -> Result<(), Stop> {
        let scan = &mut Scan::default();
        if self.counts(file).vacant != 0 && self.seek(file, scan, IndexEntry::is_vacant)? {
            self.counts(file).vacant -= 1;
            label.number = scan.number;
        } else {
            label.number = self.append(file)?;
        }
        label.seal.sequence = 0;
        label.serial = self.counts(file).next_serial();
        label.day = head::today();
        Ok(())
    }

    fn vacate(&mut self, file: usize, number: u16) {
        let counts = self.counts(file);
        counts.vacant = counts.vacant.saturating_add(1);
        self.put(file, &mut Head::vacant(number), &[], State::NewRowAndEntry);
    }

    #[inline(never)]
    fn label_of(&mut self, number: u16) -> Result<Label, Stop> {
        let mut head = Head::new_zeroed();
        self.read_row(MAIN, number, head.as_mut_bytes()).map(|()| head.label)
    }

    #[inline(never)]
    fn save_player(&mut self, row: &mut [u8]) -> Result<(), Stop> {
        let player = common_part(row);
        let copy = player.label;
        if copy.serial == 0 {
            self.take_place(MAIN, &mut player.label)?;
        } else {
            let stored = self.label_of(copy.number)?;
            if stored.serial != copy.serial || stored.key != copy.key || stored.seal.sequence != copy.seal.sequence {
                return Err(self.mistake(text!("had an outdated copy of a player")));
            }
        }
        player.relabel();
        let (head, body) = split(row);
        self.put(MAIN, head, body, State::NewRowAndEntry);
        Ok(())
    }

    fn delete_player(&mut self, player: PlayerId) -> Result<(), Stop> {
        if player.serial != 0 && self.label_of(player.number)?.serial == player.serial {
            self.vacate(MAIN, player.number);
        }
        Ok(())
    }

    #[inline(never)]
    fn change_row(&mut self, name: &[u8], key: u32, bytes: Option<&[u8]>) -> Result<(), Stop> {
        let file = self.side(name)?;
        let stored = self.find_key(file, key)?;
        let Some(bytes) = bytes else {
            stored.into_iter().for_each(|(number, _)| self.vacate(file, number));
            return Ok(());
        };
        let head = &mut Head::new_zeroed();
        head.label.key = key;
        if let Some((number, entry)) = stored {
            // It takes no new serial and keeps its day, which spares the writing of the header and the entry.
            head.label.number = number;
            head.label.serial = self.counts(file).serial.max(1);
            head.label.day = entry.day;
        } else {
            self.take_place(file, &mut head.label)?;
        }
        let is_same = stored.is_some_and(|(_, entry)| entry.as_bytes() == IndexEntry::of(head).as_bytes());
        self.put(file, head, bytes, if is_same { State::NewRow } else { State::NewRowAndEntry });
        Ok(())
    }

    /// Moves the cursor to the row that the next note takes. Unlike a door, it also steps over a letter whose reader has
    /// been deleted, since only their row would show that.
    #[inline(never)]
    fn advance_cursor(&mut self, journal: usize) -> Result<u16, Stop> {
        let mut laps = 0;
        let scan = &mut Scan::after(self.counts(journal).cursor);
        loop {
            let news = self.layout.news;
            if self.seek(journal, scan, |_| true)? {
                let counts = self.counts(journal);
                counts.cursor = scan.number;
                if !Envelope::of(scan.entry()).is_kept {
                    return Ok(counts.cursor);
                }
                counts.letters = counts.letters.saturating_add(1);
                continue;
            }
            let counts = self.counts(journal);
            if counts.rows.saturating_sub(counts.letters) < news && counts.rows < MOST_ROWS {
                counts.rows += 1;
                counts.cursor = counts.rows;
                return Ok(counts.cursor);
            }
            counts.letters = 0;
            *scan = Scan::default();
            laps += 1;
            if laps == 2 {
                let path = self.open[journal].table.file.path();
                report!("{}: is full of notes that are kept, so no more can be added", path);
                return Err(Stop::Full);
            }
        }
    }

    #[inline(never)]
    fn post(&mut self, envelope: &Envelope, bytes: &[u8]) -> Result<(), Stop> {
        let journal = self.journal()?;
        let row = self.advance_cursor(journal)?;
        let counts = self.counts(journal);
        counts.letters = counts.letters.saturating_add(envelope.is_kept.into());
        let head = &mut envelope.head(NoteId { serial: counts.next_serial(), row });
        self.put(journal, head, bytes, State::NewRowAndEntry);
        Ok(())
    }

    #[inline(never)]
    fn remove_note(&mut self, note: NoteId) -> Result<(), Stop> {
        let journal = self.journal()?;
        let entry = &self.entry(journal, note.row)?;
        if entry.is_vacant() || entry.key != note.serial {
            return Ok(());
        }
        let counts = self.counts(journal);
        if Envelope::of(entry).is_kept && note.row <= counts.cursor {
            counts.letters = counts.letters.saturating_sub(1);
        }
        self.put(journal, &mut Head::vacant(note.row), &[], State::NewRowAndEntry);
        Ok(())
    }
}
