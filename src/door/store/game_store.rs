//! An open store, and reading its players and its world.

use super::LONG_GONE;
use super::declaration::{Layout, StoreFile};
use super::index::{IndexEntry, Scan};
use super::lock::{Lock, Turn};
use super::open::WantedFile;
use super::player::{Player, PlayerId, common_part};
use super::record::{Record, Shape};
use super::table::TableFile;
use crate::door::name::Name;
use crate::door::stop::Stop;
use crate::report;
use core::marker::PhantomData;
use zerocopy::{FromZeros, IntoBytes};

/// An open store. It cannot outlive the lock, so no other node changes what it has read.
///
/// What it gives are copies. Nothing changes until [`save`](Self::save) or [`commit`](Self::commit), and once either
/// has returned, the change outlives a power cut.
pub struct GameStore<'a, P, W = (), N = ()> {
    pub(crate) open: OpenStore<'a>,
    pub(super) world: W,
    types: PhantomData<fn(P, N)>,
}

/// A [`GameStore`] without its types.
pub struct OpenStore<'a> {
    pub(super) layout: &'static Layout,
    pub(super) main: TableFile,
    /// The journal or the table that was used last.
    pub(super) side: Option<TableFile>,
    pub(super) lock: &'a Lock,
}

impl<P: Record, W: Record, N: Record> StoreFile<P, W, N> {
    /// Opens the store, and makes, finishes, salvages or upgrades its files as needed.
    #[inline(never)]
    pub fn open<'a>(&'static self, lock: &'a Lock) -> Result<GameStore<'a, P, W, N>, Stop> {
        let mut world = W::new_zeroed();
        let main = TableFile::open(&self.layout.main_file(), world.as_mut_bytes())?;
        let open = OpenStore { layout: &self.layout, main, side: None, lock };
        Ok(GameStore { open, world, types: PhantomData })
    }

    /// Opens the store if it has been made. That is one look at the disk less than asking first.
    #[inline(never)]
    pub fn open_if_made<'a>(&'static self, lock: &'a Lock) -> Result<Option<GameStore<'a, P, W, N>>, Stop> {
        let mut world = W::new_zeroed();
        let Some(main) = TableFile::open_if_ready(&self.layout.main_file(), world.as_mut_bytes())? else {
            return if self.exists()? { self.open(lock).map(Some) } else { Ok(None) };
        };
        let open = OpenStore { layout: &self.layout, main, side: None, lock };
        Ok(Some(GameStore { open, world, types: PhantomData }))
    }

    /// Whether the store has been made.
    pub fn exists(&self) -> Result<bool, Stop> {
        self.layout.exists()
    }

    /// Whether it has its main file, and so may have players. With none that takes two looks, and not two for each file.
    pub fn has_main_file(&self) -> Result<bool, Stop> {
        self.layout.has_main_file()
    }

    /// For `/CHECK`: reads all of a store other than the program's own, if it has been made, and reports any fault.
    pub fn check(&'static self, lock: &Lock) -> Result<(), Stop> {
        if self.exists()? { OpenStore::open(lock, &self.layout)?.read_all() } else { Ok(()) }
    }
}

impl<'a> OpenStore<'a> {
    #[inline(always)]
    pub fn open(lock: &'a Lock, layout: &'static Layout) -> Result<Self, Stop> {
        Ok(Self { layout, main: TableFile::open(&layout.main_file(), &mut [])?, side: None, lock })
    }

    /// Does what [`GameStore::take_turns`] does, and reads the start of the `world` again.
    #[inline(never)]
    pub fn take_turns(&mut self, world: &mut [u8]) -> Result<Turn, Stop> {
        if !self.lock.is_overdue() {
            return Ok(Turn::Kept);
        }
        self.side = None;
        self.main.file.close();
        self.lock.let_others_in()?;
        self.main.reopen(&self.layout.main_file(), world)?;
        Ok(Turn::Yielded)
    }

    /// The journal or the table that is in `file`.
    #[inline(never)]
    pub(super) fn side(&mut self, file: &[u8]) -> Result<&mut TableFile, Stop> {
        if self.side.as_ref().is_none_or(|side| side.file.path() != file) {
            self.open_side(file)?;
        }
        self.side.as_mut().ok_or(Stop::Disk)
    }

    #[inline(never)]
    fn open_side(&mut self, file: &[u8]) -> Result<(), Stop> {
        self.side = None;
        let table = self.layout.side_tables().find(|table| table.file == file).ok_or_else(|| self.lacks_table())?;
        let wanted = WantedFile { name: file, second_name: None, rows: &table.shape, world: &Shape::NOTHING };
        self.side = Some(TableFile::open(&wanted, &mut [])?);
        Ok(())
    }

    pub(super) fn lacks_table(&self) -> Stop {
        report!("{}: the door uses a table or a journal that its StoreFile lacks; tell its author", self.layout.file);
        Stop::Disk
    }

    pub fn file_name(&self) -> &[u8] {
        self.main.file.path()
    }

    /// Reads the start of player `number`'s row, and says whether there is such a player.
    #[inline(never)]
    pub fn load(&mut self, number: u16, row: &mut [u8]) -> Result<bool, Stop> {
        self.main.load(number, row)?;
        Ok(common_part(row).label.serial != 0)
    }

    /// Like [`load`](Self::load), for a player who is only to be shown.
    #[inline(never)]
    pub fn glance_at(&mut self, number: u16, row: &mut [u8]) -> Result<bool, Stop> {
        self.main.glance_at(number, row)?;
        Ok(common_part(row).label.serial != 0)
    }

    /// Whether `id` refers to a player.
    #[inline(never)]
    pub(super) fn has_player(&mut self, id: PlayerId) -> Result<bool, Stop> {
        Ok(id.serial != 0 && self.main.stored_head(id.number)?.label.serial == id.serial)
    }

    pub fn is_computer(&self, mark: u16) -> bool {
        self.layout.computer_mark == Some(mark)
    }

    /// Reads the start of the row of the player called `name`, and says whether there is one.
    #[inline(never)]
    pub fn find(&mut self, name: &Name, row: &mut [u8]) -> Result<bool, Stop> {
        let key = name.hash();
        let hinted = self.main.hint(key)?;
        if self.load_if_called(hinted, name, row)? {
            return Ok(true);
        }
        let mut number = 0;
        while let Some(candidate) = self.main.find_key(number, key)? {
            number = candidate;
            if self.load_if_called(number, name, row)? {
                self.main.leave_hint(key, number)?;
                return Ok(true);
            }
        }
        Ok(false)
    }

    fn load_if_called(&mut self, number: u16, name: &Name, row: &mut [u8]) -> Result<bool, Stop> {
        Ok(self.load(number, row)? && common_part(row).name == *name && !self.is_computer(common_part(row).mark))
    }

    /// Whether a player is called `name`.
    #[inline(never)]
    pub fn has_name(&mut self, name: &Name) -> Result<bool, Stop> {
        self.find(name, Player::<()>::new_zeroed().as_mut_bytes())
    }

    /// The name of whoever has this number now. It is empty if nobody has.
    #[inline(never)]
    pub fn name_of(&mut self, number: u16) -> Result<Name, Stop> {
        let mut player = Player::<()>::new_zeroed();
        self.glance_at(number, player.as_mut_bytes())?;
        Ok(player.name)
    }

    /// The entries of a scan's next few rows, vacant or not, and the number of the first. There are none after the last.
    pub fn next_batch<'s>(&mut self, scan: &'s mut Scan) -> Result<(u16, &'s [IndexEntry]), Stop> {
        self.main.next_batch(scan)
    }

    /// The entry of the next player of a scan.
    pub fn next_player<'s>(&mut self, scan: &'s mut Scan) -> Result<Option<&'s IndexEntry>, Stop> {
        self.main.next_occupied(scan)
    }

    /// How many players there are.
    pub fn players(&self) -> u16 {
        self.main.rows().saturating_sub(self.main.header.vacant)
    }

    pub fn last_number(&self) -> u16 {
        self.main.rows()
    }

    pub fn is_full(&self) -> bool {
        self.main.is_full()
    }

    /// Tells the sysop that no newcomer can join.
    #[inline(never)]
    pub fn report_full(&self) -> Stop {
        report!(
            "{}: the game is full, with {,} players who have all called within {} days; /DELETE some, or /RESET",
            self.file_name(),
            self.players(),
            LONG_GONE
        );
        Stop::Full
    }

    /// Reads every row of every file, so that any damage is reported and mended.
    #[inline(never)]
    pub fn read_all(&mut self) -> Result<(), Stop> {
        let mut number = 0;
        while number < self.main.rows() {
            number += 1;
            self.main.head(number)?;
            self.take_turns(&mut [])?;
        }
        for table in self.layout.side_tables() {
            let mut number = 0;
            while number < self.side(table.file)?.rows() {
                number += 1;
                self.side(table.file)?.head(number)?;
                self.take_turns(&mut [])?;
            }
        }
        Ok(())
    }
}

impl<P: Record, W: Record, N: Record> GameStore<'_, P, W, N> {
    /// The world. It is zeros until it is first saved, and after both its copies have been lost to damage.
    pub fn world(&self) -> W {
        self.world
    }

    /// For a long job to call between its steps. If other nodes may have waited long enough, it closes the store, lets
    /// them have the lock for a moment, and opens it again. Then any copy that was read before may be outdated.
    ///
    /// No other store may be open, nor any file that another node may change or replace.
    pub fn take_turns(&mut self) -> Result<Turn, Stop> {
        self.open.take_turns(self.world.as_mut_bytes())
    }

    /// Whether [`take_turns`](Self::take_turns) would now let other nodes in.
    pub fn is_overdue(&self) -> bool {
        self.open.lock.is_overdue()
    }

    /// The player that `id` refers to, unless they have been deleted.
    #[inline(always)]
    pub fn player(&mut self, id: PlayerId) -> Result<Option<Player<P>>, Stop> {
        Ok(self.player_numbered(id.number)?.filter(|player| player.id() == id))
    }

    /// Whoever has this number now.
    #[inline(always)]
    pub fn player_numbered(&mut self, number: u16) -> Result<Option<Player<P>>, Stop> {
        let mut player = Player::new_zeroed();
        Ok(self.open.load(number, player.as_mut_bytes())?.then_some(player))
    }

    /// The player called `name`, in any case of letters.
    #[inline(always)]
    pub fn player_named(&mut self, name: &Name) -> Result<Option<Player<P>>, Stop> {
        let mut player = Player::new_zeroed();
        Ok(self.open.find(name, player.as_mut_bytes())?.then_some(player))
    }

    /// Like [`player`](Self::player), but it reads into a record that the game has, and says whether there was such a
    /// player. If not, the record is zeros. It spares the stack a copy of a large record. If the record holds the
    /// player as they were last read or saved, less is read.
    pub fn read_player(&mut self, id: PlayerId, player: &mut Player<P>) -> Result<bool, Stop> {
        let is_there = self.read_player_numbered(id.number, player)? && player.id() == id;
        if !is_there {
            player.zero();
        }
        Ok(is_there)
    }

    /// Like [`read_player`](Self::read_player), for whoever has this number now.
    pub fn read_player_numbered(&mut self, number: u16, player: &mut Player<P>) -> Result<bool, Stop> {
        if player.number() == number {
            self.open.main.load_again(number, player.as_mut_bytes())?;
        } else {
            self.open.main.load(number, player.as_mut_bytes())?;
        }
        let is_there = { player.label.serial } != 0;
        if !is_there {
            player.zero();
        }
        Ok(is_there)
    }

    /// Like [`read_player_numbered`](Self::read_player_numbered), but quicker, for a player who is only to be shown. After
    /// a power cut in the middle of their save, it may give them as they were before that.
    pub fn glance_at_player(&mut self, number: u16, player: &mut Player<P>) -> Result<bool, Stop> {
        let is_there = self.open.glance_at(number, player.as_mut_bytes())?;
        if !is_there {
            player.zero();
        }
        Ok(is_there)
    }

    /// Reads the record of a caller who is on the line, and who has this `id` and `name`. If the sysop has deleted or
    /// renamed them meanwhile, or has replaced the game, that is reported and ends their call.
    #[inline(never)]
    pub fn read_caller(&mut self, id: PlayerId, name: &Name, player: &mut Player<P>) -> Result<(), Stop> {
        if self.read_player(id, player)? && player.name == *name {
            return Ok(());
        }
        report!(
            "{}: the record of {} went missing during their call; unless you removed it, restore a backup",
            self.open.file_name(),
            name
        );
        Err(Stop::Disk)
    }

    /// The id of whoever has this number now, or [`PlayerId::NOBODY`].
    pub fn id_of(&mut self, number: u16) -> Result<PlayerId, Stop> {
        let serial = self.open.main.stored_head(number)?.label.serial;
        Ok(if serial == 0 { PlayerId::NOBODY } else { PlayerId { number, serial } })
    }

    /// Whether nobody has saved or deleted this player since the copy was read, so that it can be saved. A copy that
    /// was read from this open store is current until the game itself saves another.
    pub fn is_current(&mut self, player: &Player<P>) -> Result<bool, Stop> {
        self.open.is_current(&player.label)
    }

    /// The entry of the next player of a scan, whose number is then [`Scan::number`]. It reads 28 bytes a player.
    pub fn next_player<'s>(&mut self, scan: &'s mut Scan) -> Result<Option<&'s IndexEntry>, Stop> {
        self.open.next_player(scan)
    }

    /// How many players there are, with the computer's.
    pub fn players(&self) -> u16 {
        self.open.players()
    }

    /// The highest number that a player has had.
    pub fn last_number(&self) -> u16 {
        self.open.last_number()
    }

    /// Whether there is no room for another player.
    pub fn is_full(&self) -> bool {
        self.open.is_full()
    }

    /// The latest season that any player is in. It can stand in for that of a world which has been lost.
    #[inline(never)]
    pub fn latest_season(&mut self) -> Result<u16, Stop> {
        let mut season = 0;
        let mut scan = Scan::default();
        while let Some(entry) = self.next_player(&mut scan)? {
            season = season.max(entry.season);
        }
        Ok(season)
    }
}
