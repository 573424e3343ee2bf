//! Making changes: all of them, or after a power cut none.

use super::change::{Change, Edit};
use super::copies::Block;
use super::game_store::{GameStore, OpenStore};
use super::head::{self, Head, Label};
use super::index::{IndexEntry, Listing};
use super::player::{Player, PlayerId, common_part, split};
use super::record::Record;
use super::redo::{Entry, RedoLog};
use super::table::TableFile;
use crate::door::stop::Stop;
use crate::sys::cold;
use crate::{report, text};
use heapless::Vec;
use zerocopy::IntoBytes;

/// The most changes in a transaction.
pub const MOST_CHANGES: usize = 32;

impl<P: Record, W: Record, N: Record> GameStore<'_, P, W, N> {
    /// Saves one player, as a [`commit`](Self::commit) of [`Change::save`] would.
    pub fn save(&mut self, player: &mut Player<P>) -> Result<(), Stop> {
        self.open.save(player.as_mut_bytes())
    }

    /// Saves the world, as a [`commit`](Self::commit) of [`Change::world`] would.
    pub fn save_world(&mut self, world: &W) -> Result<(), Stop> {
        self.open.commit(&mut [Edit::World(world.as_bytes())], None)?;
        self.world = *world;
        Ok(())
    }

    /// Makes all of `changes`, or after a fault or a power cut none. There may be 32, of 32 KB in all besides two players.
    ///
    /// It is an error to save a copy of a player that is no longer [current](Self::is_current), or two copies of one
    /// player, since either would undo another change.
    pub fn commit<'c>(&mut self, changes: impl IntoIterator<Item = Change<'c, P, W, N>>) -> Result<(), Stop> {
        let mut edits = Vec::<Edit, MOST_CHANGES>::new();
        for change in changes {
            if edits.push(change.edit).is_err() {
                return Err(self.open.mistake(text!("made more than 32 changes at once")));
            }
        }
        self.open.commit(&mut edits, Some(self.world.as_bytes()))?;
        if let Some(world) = new_world(&edits) {
            self.world.as_mut_bytes().copy_from_slice(world);
        }
        Ok(())
    }

    /// Deletes up to 128 `players`, in the order of their numbers, and saves the world: all of that or none. Any who
    /// have gone, called or scored since they were read are passed over.
    pub fn delete_players(&mut self, players: &[Listing], world: &W) -> Result<(), Stop> {
        self.open.delete_players(players, world.as_bytes())?;
        self.world = *world;
        Ok(())
    }
}

/// The world that `edits` leave, if they change it.
#[inline(never)]
fn new_world<'a>(edits: &[Edit<'a>]) -> Option<&'a [u8]> {
    edits.iter().rev().find_map(|edit| if let Edit::World(world) = edit { Some(*world) } else { None })
}

/// The part of a transaction that changes a journal or tables. A store that has neither does without its code.
pub type StageSideTables = fn(&mut OpenStore, &mut RedoLog, &[Edit]) -> Result<(), Stop>;

/// A transaction's work on one file.
pub struct Staging<'a> {
    pub log: &'a mut RedoLog,
    /// The rows that it has changed, which the file does not show yet, each with its new key.
    rows: Vec<(u16, Option<u32>), MOST_CHANGES>,
}

impl Staging<'_> {
    fn has_row(&self, number: u16) -> bool {
        self.rows.iter().any(|&(staged, _)| staged == number)
    }

    /// Seals a row and adds it to the log.
    #[inline(never)]
    pub fn add(
        &mut self,
        main: &mut TableFile,
        side: Option<&mut TableFile>,
        block: &mut Block,
        entry: Entry,
    ) -> Result<(), Stop> {
        let label = block.head.label;
        self.rows.retain(|&(number, _)| number != label.number);
        let _ = self.rows.push((label.number, (label.serial != 0).then_some(label.key)));
        self.log.add_row(main, side, block, entry)
    }

    /// Finds a row for a newcomer to `table`. One that has to be appended is written now, so that a full disk is found
    /// before the change is made.
    #[inline(never)]
    fn take_place(&self, table: &mut TableFile, label: &mut Label) -> Result<(), Stop> {
        let mut vacancy = if table.header.vacant == 0 { None } else { table.find_vacancy(0)? };
        while let Some(taken) = vacancy.filter(|&number| self.has_row(number)) {
            vacancy = table.find_vacancy(taken)?;
        }
        label.number = match vacancy {
            Some(number) => {
                table.header.vacant = table.header.vacant.saturating_sub(1);
                number
            }
            None => table.require_room().and_then(|()| table.append_vacant())?,
        };
        label.seal.sequence = 0;
        label.serial = table.next_serial();
        label.day = head::today();
        Ok(())
    }
}

impl OpenStore<'_> {
    /// Reports a bug in the game that would have lost data.
    #[inline(never)]
    pub(super) fn mistake(&self, what: crate::sys::Text) -> Stop {
        report!("{}: nothing was saved, since the door {}; tell its author", self.file_name(), what);
        Stop::Disk
    }

    #[inline(never)]
    pub(super) fn is_current(&mut self, copy: &Label) -> Result<bool, Stop> {
        let stored = self.main.stored_head(copy.number)?.label;
        let is_same_player = stored.serial != 0 && stored.serial == copy.serial && stored.key == copy.key;
        Ok(is_same_player && stored.seal.sequence == copy.seal.sequence)
    }

    fn require_current(&mut self, copy: &Label) -> Result<(), Stop> {
        if self.is_current(copy)? { Ok(()) } else { Err(self.mistake(text!("had an outdated copy of a player"))) }
    }

    /// Refuses to write if an earlier change has failed, and otherwise counts this one as failed until it has ended.
    pub(super) fn begin_writing(&mut self) -> Result<(), Stop> {
        if core::mem::replace(&mut self.main.is_mid_change, true) { Err(Stop::Disk) } else { Ok(()) }
    }

    /// Saves a player's whole row. A row's own copies make that safe, so it needs no log unless the player is new.
    #[inline(never)]
    pub fn save(&mut self, row: &mut [u8]) -> Result<(), Stop> {
        if common_part(row).label.serial == 0 { self.add(row) } else { self.save_again(row) }
    }

    /// Saves the whole row of a player who has been saved before.
    #[inline(never)]
    pub fn save_again(&mut self, row: &mut [u8]) -> Result<(), Stop> {
        let player = common_part(row);
        self.begin_writing()?;
        self.require_current(&player.label)?;
        player.relabel();
        let (head, body) = split(row);
        self.main.save(&mut Block::new(head, body))?;
        self.main.is_mid_change = false;
        Ok(())
    }

    /// Adds a player who has never been saved. What `row` lacks of a whole one is zeros.
    pub fn add(&mut self, row: &mut [u8]) -> Result<(), Stop> {
        self.commit(&mut [Edit::Save(row)], None)
    }

    pub fn delete(&mut self, player: PlayerId) -> Result<(), Stop> {
        self.commit(&mut [Edit::Delete(player)], None)
    }

    #[inline(never)]
    fn delete_players(&mut self, players: &[Listing], world: &[u8]) -> Result<(), Stop> {
        if !players.is_sorted_by(|one, next| one.number() < next.number()) {
            return Err(self.mistake(text!("deleted players out of order")));
        }
        self.begin_writing()?;
        let mut log = RedoLog::new();
        for &player in players {
            if self.main.lists(player)? {
                let head = &mut self.vacate(player.number());
                log.add_row(&mut self.main, None, &mut Block::new(head, &[]), Entry::Changed)?;
            }
        }
        log.commit(&mut self.main, None, Some(world))?;
        self.main.is_mid_change = false;
        Ok(())
    }

    /// Counts a player's row as vacant, and gives the head that it is to have.
    fn vacate(&mut self, number: u16) -> Head {
        self.main.header.vacant = self.main.header.vacant.saturating_add(1);
        Head::vacant(number)
    }

    /// Makes `edits`. Giving the `world` as it stands spares reading it again.
    #[inline(never)]
    pub(super) fn commit(&mut self, edits: &mut [Edit], world: Option<&[u8]>) -> Result<(), Stop> {
        let mut changes = edits.iter_mut().filter(|edit| !matches!(edit, Edit::World(new) if Some(*new) == world));
        if let Some(Edit::Save(row)) = changes.next()
            && changes.next().is_none()
            && common_part(row).label.serial != 0
        {
            return self.save_again(row);
        }
        // After a failure the side table's header in memory may be ahead of its file.
        cold(|| self.stage_and_commit(edits, world)).inspect_err(|_| self.side = None)
    }

    fn stage_and_commit(&mut self, edits: &mut [Edit], world: Option<&[u8]>) -> Result<(), Stop> {
        self.begin_writing()?;
        let mut log = RedoLog::new();
        self.stage_players(&mut log, edits)?;
        if edits.iter().any(|edit| self.side_file(edit).is_some()) {
            let stage = self.layout.stage_side_tables.ok_or_else(|| self.lacks_table())?;
            stage(self, &mut log, edits)?;
        }
        let side = self.side.as_mut().map(|side| {
            side.forget_rows();
            &mut side.file
        });
        log.commit(&mut self.main, side, new_world(edits).or(world))?;
        self.main.is_mid_change = false;
        Ok(())
    }

    pub(super) fn stage_side_tables(store: &mut OpenStore, log: &mut RedoLog, edits: &[Edit]) -> Result<(), Stop> {
        for place in 0..edits.len() {
            let (earlier, rest) = edits.split_at(place);
            if let Some(file) = rest.first().and_then(|edit| store.side_file(edit))
                && !earlier.iter().any(|edit| store.side_file(edit) == Some(file))
            {
                store.side(file)?;
                store.stage_side_table(log, file, rest)?;
            }
        }
        Ok(())
    }

    /// The file that `edit` changes, unless it is the main one.
    #[inline(never)]
    fn side_file(&self, edit: &Edit) -> Option<&'static [u8]> {
        match edit {
            Edit::Save(_) | Edit::Delete(_) | Edit::World(_) => None,
            Edit::Row(file, ..) => Some(file),
            Edit::Post(..) | Edit::RemoveNote(_) => Some(self.journal_file()),
        }
    }

    #[inline(never)]
    fn stage_players(&mut self, log: &mut RedoLog, edits: &mut [Edit]) -> Result<(), Stop> {
        let mut staging = Staging { log, rows: Vec::new() };
        for edit in edits {
            let mut vacant;
            let mut block = match edit {
                Edit::Save(row) => {
                    let player = common_part(row);
                    if player.label.serial == 0 {
                        staging.take_place(&mut self.main, &mut player.label)?;
                    } else {
                        self.require_current(&player.label)?;
                    }
                    player.relabel();
                    let (head, body) = split(row);
                    Block::new(head, body)
                }
                Edit::Delete(player) if self.has_player(*player)? => {
                    vacant = self.vacate(player.number);
                    Block::new(&mut vacant, &[])
                }
                _ => continue,
            };
            if staging.has_row(block.head.label.number) {
                return Err(self.mistake(text!("changed one player twice at once")));
            }
            let label = block.head.label;
            let is_same = label.seal.sequence != 0 && self.main.stored_head(label.number)?.has_entry_of(block.head);
            staging.add(&mut self.main, None, &mut block, if is_same { Entry::Same } else { Entry::Changed })?;
        }
        Ok(())
    }

    /// Stages those of `edits` that change `file`, which is the side table that is open.
    #[inline(never)]
    fn stage_side_table(&mut self, log: &mut RedoLog, file: &[u8], edits: &[Edit]) -> Result<(), Stop> {
        let mut staging = Staging { log, rows: Vec::new() };
        let Some(mut table) = self.side.take() else { return Ok(()) };
        let header = table.header;
        for edit in edits {
            match *edit {
                _ if self.side_file(edit) != Some(file) => {}
                Edit::Row(_, key, bytes) => self.stage_row(&mut staging, &mut table, key, bytes)?,
                Edit::Post(envelope, bytes) => self.stage_note(&mut staging, &mut table, &envelope, bytes)?,
                Edit::RemoveNote(note) if !staging.has_row(note.row) => {
                    self.stage_removal(&mut staging, &mut table, note)?
                }
                _ => {}
            }
        }
        let table = self.side.insert(table);
        if table.header.as_bytes() == header.as_bytes() {
            Ok(())
        } else {
            staging.log.add_header(&mut self.main, table)
        }
    }

    #[inline(never)]
    fn stage_row(
        &mut self,
        staging: &mut Staging,
        table: &mut TableFile,
        key: u32,
        bytes: Option<&[u8]>,
    ) -> Result<(), Stop> {
        let staged = staging.rows.iter().find(|&&(_, staged)| staged == Some(key)).map(|&(number, _)| number);
        let stored = match staged {
            Some(_) => None,
            None => table.find_entry(0, key)?.filter(|&(number, _)| !staging.has_row(number)),
        };
        let number = staged.or(stored.map(|(number, _)| number));
        let mut head = Head::vacant(number.unwrap_or(0));
        match (number, bytes) {
            (None, None) => return Ok(()),
            (None, Some(_)) => staging.take_place(table, &mut head.label)?,
            (Some(_), None) => table.header.vacant = table.header.vacant.saturating_add(1),
            // It takes no new serial, which spares the writing of the header.
            (Some(_), Some(_)) => {
                head.label.serial = table.header.serial.max(1);
                head.label.day = head::today();
            }
        }
        head.label.key = if bytes.is_some() { key } else { 0 };
        let is_same = stored.is_some_and(|(_, entry)| entry.as_bytes() == IndexEntry::of(&head).as_bytes());
        let block = &mut Block::new(&mut head, bytes.unwrap_or_default());
        staging.add(&mut self.main, Some(table), block, if is_same { Entry::Same } else { Entry::Changed })
    }
}
