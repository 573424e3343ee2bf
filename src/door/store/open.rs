//! Opening a table's file, whatever state it was left in.

use super::copies::Health;
use super::header::{MAGIC, VERSION};
use super::record::Shape;
use super::table::{MOST_ROWS, TableFile};
use super::upgrade;
use crate::door::disk::File;
use crate::door::stop::Stop;
use crate::sys::{Open, cold, very_cold};
use crate::{report, text};

/// More than it takes to make any file ready, on a disk that keeps what it is given.
const MOST_STEPS: u8 = 5;

/// What a file should hold, and where it is.
#[derive(Clone, Copy)]
pub struct WantedFile<'a> {
    pub name: &'a [u8],
    /// The name that the file takes if another program's file has its usual one.
    pub second_name: Option<&'a [u8]>,
    pub rows: &'a Shape,
    pub world: &'a Shape,
}

/// How a file's records compare with the program's.
#[derive(PartialEq)]
enum Age {
    Same,
    Older,
}

/// The next step towards a file that is ready.
enum NextStep<'a> {
    Open,
    /// Open the file of this name, since the usual one is another program's.
    OpenInstead(&'a [u8]),
    Mend,
    Upgrade,
}

/// Opens a file that is there, or that an upgrade was about to put in place.
fn find(name: &[u8]) -> Result<Option<File>, Stop> {
    if let Some(file) = File::find(name, Open::Update)? {
        return Ok(Some(file));
    }
    upgrade::finish(name);
    File::find(name, Open::Update)
}

impl TableFile {
    /// Opens a file, and makes, finishes, salvages or upgrades it as needed. It reads the start of its `world`.
    #[inline(never)]
    pub fn open(wanted: &WantedFile, world: &mut [u8]) -> Result<Self, Stop> {
        let mut wanted = *wanted;
        for _ in 0..MOST_STEPS {
            if let Some(table) = Self::open_if_ready(&wanted, world)? {
                return Ok(table);
            }
            let mut step = cold(|| Self::make_if_missing(&wanted))?;
            if let NextStep::Mend = step {
                step = very_cold(|| Self::mend(&wanted))?;
            }
            match step {
                NextStep::Open | NextStep::Mend => {}
                NextStep::OpenInstead(name) => wanted = WantedFile { name, second_name: None, ..wanted },
                NextStep::Upgrade => very_cold(|| upgrade::rewrite(&wanted))?,
            }
        }
        report!("{}: does not keep what is written to it; check the disk", wanted.name);
        Err(Stop::Disk)
    }

    /// Opens a file that is there and needs nothing done to it.
    #[inline(always)]
    pub(super) fn open_if_ready(wanted: &WantedFile, world: &mut [u8]) -> Result<Option<Self>, Stop> {
        let Some(file) = File::find(wanted.name, Open::Update)? else { return Ok(None) };
        let mut table = Self::new(file);
        let health = table.header.read(&mut table.file, world)?;
        Ok(if health == Health::Whole && table.is_ready(wanted) { Some(table) } else { None })
    }

    /// Opens a file again that was closed while other nodes had their turn.
    #[inline(never)]
    pub fn reopen(&mut self, wanted: &WantedFile, world: &mut [u8]) -> Result<(), Stop> {
        self.file.reopen(Open::Update)?;
        self.forget_rows();
        let health = self.header.read(&mut self.file, world)?;
        let is_settled = health == Health::Whole && self.header.redo_length == 0;
        if !is_settled && health != Health::Lost && self.header.version == VERSION {
            very_cold(|| self.recover(health))?;
        }
        if health == Health::Lost || !self.is_ready(wanted) {
            report!("{}: was replaced or damaged in the middle of a long job; run it again", self.file.path());
            return Err(Stop::Disk);
        }
        Ok(())
    }

    /// Whether it is a main file where one is wanted, and otherwise not.
    fn holds_what_is(&self, wanted: &WantedFile) -> bool {
        (self.header.has_players != 0) == (wanted.rows.prefix != 0)
    }

    /// Whether its header is just what is wanted, with no change under way.
    fn is_ready(&self, wanted: &WantedFile) -> bool {
        let header = &self.header;
        let has_rows = header.kind == wanted.rows.kind
            && header.record_version == wanted.rows.version
            && header.row_size == wanted.rows.row_size()
            && self.holds_what_is(wanted);
        let has_world = header.world_version == wanted.world.version && header.world_size == wanted.world.size;
        let is_sound = header.magic == MAGIC && header.version == VERSION && header.rows <= MOST_ROWS;
        has_rows && has_world && is_sound && header.redo_length == 0
    }

    fn make_if_missing<'a>(wanted: &WantedFile<'a>) -> Result<NextStep<'a>, Stop> {
        match (find(wanted.name)?, wanted.second_name) {
            (Some(_), _) => Ok(NextStep::Mend),
            (None, Some(second_name)) if find(second_name)?.is_some() => Ok(NextStep::OpenInstead(second_name)),
            (None, _) => Self::create(wanted.name, wanted.rows, wanted.world).map(|()| NextStep::Open),
        }
    }

    /// Finishes or salvages a file that is there and is not ready.
    fn mend<'a>(wanted: &WantedFile<'a>) -> Result<NextStep<'a>, Stop> {
        let mut table = Self::new(File::open(wanted.name, Open::Update)?);
        let health = table.header.read(&mut table.file, &mut [])?;
        if health == Health::Lost || table.header.version == VERSION && table.rows() > MOST_ROWS {
            table.count_rows(wanted)?;
            return match table.name_to_use_instead(wanted)? {
                Some(second_name) => Ok(NextStep::OpenInstead(second_name)),
                None => table.salvage_without_header().map(|()| NextStep::Open),
            };
        }
        let age = table.age(wanted)?;
        match health {
            _ if table.header.version != VERSION => {}
            Health::Damaged(_) => {
                table.keep_damaged_copy()?;
                table.recover(health)?;
                table.mend_rows()?;
            }
            _ => table.recover(health)?,
        }
        Ok(if age == Age::Older { NextStep::Upgrade } else { NextStep::Open })
    }

    /// Finishes whatever a power cut left half done. That comes before any mending, since the redo log has the rows that
    /// the cut may have left in pieces.
    #[inline(never)]
    fn recover(&mut self, health: Health) -> Result<(), Stop> {
        self.settle_header(health)?;
        if self.header.redo_length != 0 {
            self.recover_transaction()?;
        }
        Ok(())
    }

    /// The name to use instead, if this file has no header and no rows of ours, and the game leaves such files alone.
    #[inline(never)]
    fn name_to_use_instead<'a>(&mut self, wanted: &WantedFile<'a>) -> Result<Option<&'a [u8]>, Stop> {
        let Some(second_name) = wanted.second_name else { return Ok(None) };
        if find(second_name)?.is_some() {
            return Ok(Some(second_name));
        }
        if self.rows() != 0 || self.file.length()? == 0 {
            return Ok(None);
        }
        report!(
            "{}: not in our format, so perhaps the original program's; it is left as it is, and we use {}",
            wanted.name,
            second_name
        );
        Ok(Some(second_name))
    }

    /// Compares the file's header with what is wanted, and refuses a file that cannot be used.
    #[inline(never)]
    fn age(&mut self, wanted: &WantedFile) -> Result<Age, Stop> {
        let header = &self.header;
        let is_current = header.version == VERSION;
        let has_same_rows = header.record_version == wanted.rows.version;
        let has_same_world = header.world_version == wanted.world.version;
        let cause = if header.magic == MAGIC && header.version > VERSION {
            text!("was written by a newer release of this door. Upgrade the door")
        } else if header.magic != MAGIC
            || header.version == 0
            || header.kind != wanted.rows.kind
            || is_current && !self.holds_what_is(wanted)
        {
            text!("belongs to another door. Give each door its own folder")
        } else if header.record_version > wanted.rows.version
            || is_current && header.world_version > wanted.world.version && wanted.world.size != 0
        {
            text!("was written by a newer release of this door. Upgrade the door")
        } else if !is_current || !has_same_rows || !has_same_world {
            return Ok(Age::Older);
        } else if header.row_size != wanted.rows.row_size() || header.world_size != wanted.world.size {
            text!("has records of the door's version, but of another size. The door's author must raise VERSION")
        } else {
            return Ok(Age::Same);
        };
        report!("{}: {}, or move the file away; it is left untouched", wanted.name, cause);
        Err(Stop::Disk)
    }
}
