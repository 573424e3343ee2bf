//! Writing GUPPY.USR.

use super::sort::{Runs, SCRATCH, Sorted, sort};
use super::{Checksum, FEW_ROWS, FILE, Row, RowValues, UserFileState};
use crate::games::guppies::record::{GuppiesRecord, SCORES};
use doorjamb::prelude::files::{File, Open};
use doorjamb::prelude::heapless::Vec;
use doorjamb::prelude::monthly::{Moment, MonthlyPlayer, MonthlyStore};
use doorjamb::prelude::{Lock, Name, Scan, Stop, files, keep_best};
use zerocopy::IntoBytes;

type Store<'a> = MonthlyStore<'a, GuppiesRecord>;

/// The players who have moved since the last edition, best first: usually one, and one more for each other node.
type Moved = Vec<Row, 24>;

/// A node that began to write the file this many minutes ago has died.
const LONGEST_EXPORT: u16 = 10;
/// Each block that is copied costs two seeks.
const BLOCK_ROWS: usize = 300;

/// Where the rows come from.
#[derive(PartialEq)]
enum Source {
    /// Copying the last edition reads 53 bytes a player, where the store would need 1,536 and three CRCs.
    LastEdition,
    Store,
}

/// The next edition of the file.
struct Edition {
    winner: Row,
    source: Source,
    moved: Moved,
    season: u16,
    /// As it was when the work began. If it has `exporting`, the lock is let go.
    state: UserFileState,
    /// The time of change that the file had then.
    stamp: u32,
}

/// The file that is being written.
struct Draft {
    file: File,
    checksum: Checksum,
}

impl Draft {
    #[inline(never)]
    fn add(&mut self, rows: &[Row]) -> Result<(), Stop> {
        self.checksum = rows.iter().fold(self.checksum, |sum, row| sum.and(row.as_bytes()));
        if rows.is_empty() { Ok(()) } else { self.file.write(rows.as_bytes()) }
    }
}

/// Writes the file afresh under another name, and puts it in place, unless it is up to date or another node is at it.
#[inline(never)]
pub fn export(lock: &Lock, node: u16) -> Result<(), Stop> {
    let Some(edition) = &Edition::plan(&mut SCORES.open(lock)?)? else { return Ok(()) };
    let draft = match edition.source {
        Source::LastEdition if edition.is_large() => lock.do_without(|| edition.copy())?,
        Source::LastEdition => edition.copy(),
        Source::Store if edition.is_large() => {
            lock.do_without(|| sort(&edition.winner, |runs| edition.all_rows(&Lock::take(node)?, runs)))?.map(Some)
        }
        Source::Store => sort(&edition.winner, |runs| edition.all_rows(lock, runs)).map(Some),
    };
    let store = &mut SCORES.open(lock)?;
    match draft {
        Ok(Some(draft)) if edition.is_still_good(store)? => edition.publish(store, draft),
        Ok(Some((name, _))) => {
            let _ = files::try_remove(name);
            edition.give_up(store)
        }
        Ok(None) => edition.give_up(store),
        Err(stop) if edition.is_large() => edition.give_up(store).and(Err(stop)),
        Err(stop) => Err(stop),
    }
}

/// Whether `begun` is so recent that its node may still be at work.
fn is_recent(begun: Moment, now: Moment) -> bool {
    let minutes = |moment: Moment| {
        (u32::from(moment.day().0) * 24 + u32::from(moment.time().0)) * 60 + u32::from(moment.time().1)
    };
    minutes(begun).abs_diff(minutes(now)) < LONGEST_EXPORT.into()
}

fn stamp_of_file() -> Result<Option<u32>, Stop> {
    Ok(File::find(FILE, Open::Read)?.map(|mut file| file.stamp()))
}

impl Edition {
    /// Decides what to write, if anything.
    #[inline(never)]
    fn plan(store: &mut Store) -> Result<Option<Self>, Stop> {
        let mut world = store.world();
        let calendar = world.calendar;
        let state = world.shared;
        let was_begun = { state.exporting } != Moment::zeros();
        if state.taking_in != 0 || was_begun && is_recent(state.exporting, calendar.now()) {
            return Ok(None);
        }
        let name =
            if calendar.winner.is_empty() { Name::new(b"Nobody").unwrap_or(Name::NOBODY) } else { calendar.winner };
        let is_this_months = state.season == calendar.season;
        let last_play = if is_this_months { state.winners_last_play } else { 0 };
        let plays = if is_this_months { state.winners_plays } else { 0 };
        let winner = Row { name, values: RowValues { score: calendar.winning_score, last_play, plays } };

        let is_large = store.players() > FEW_ROWS;
        let mut moved = Moved::new();
        let can_copy =
            state.is_reusable() && is_this_months && !was_begun && list_moved(store, &mut moved)? == Listing::Whole;
        let stamp = if is_large { stamp_of_file()? } else { files::exists(FILE)?.then_some(0) };
        let source = if can_copy && stamp.is_some() { Source::LastEdition } else { Source::Store };
        if source == Source::LastEdition && moved.is_empty() {
            return Ok(None);
        }
        world.shared.exporting = Moment::zeros();
        if is_large {
            world.shared.exporting = calendar.now();
            world.shared.set_reusable(true);
            store.save_world(&world)?;
        }
        Ok(Some(Self {
            winner,
            source,
            moved,
            season: calendar.season,
            state: world.shared,
            stamp: stamp.unwrap_or(0),
        }))
    }

    fn is_large(&self) -> bool {
        Moment::zeros() != { self.state.exporting }
    }

    /// Whether nothing has happened since the plan, but for moves.
    fn is_still_good(&self, store: &Store) -> Result<bool, Stop> {
        if !self.is_large() {
            return Ok(true);
        }
        let world = store.world();
        let is_same = world.shared.as_bytes() == self.state.as_bytes() && world.calendar.season == self.season;
        Ok(is_same && stamp_of_file()?.unwrap_or(0) == self.stamp)
    }

    /// Leaves the file as it is. The next call checks it whole, and writes it from the store.
    fn give_up(&self, store: &mut Store) -> Result<(), Stop> {
        let mut world = store.world();
        if { world.shared.exporting } == { self.state.exporting } {
            world.shared.exporting = Moment::zeros();
        }
        world.shared.stamp = 0;
        world.shared.set_reusable(false);
        store.save_world(&world)
    }

    #[inline(never)]
    fn publish(&self, store: &mut Store, (draft, checksum): Sorted) -> Result<(), Stop> {
        let stamp = if self.is_large() { File::open(draft, Open::Update)?.backdate() } else { 0 };
        let mut world = store.world();
        world.shared.next_checksum = checksum;
        world.shared.stamp = 0;
        // If this is cut short, the next call can begin again at once.
        world.shared.exporting = Moment::zeros();
        world.shared.set_reusable(self.source == Source::LastEdition && !self.is_large());
        store.save_world(&world)?;
        files::replace(FILE, draft)?;
        let has_all_moves = !self.is_large() || self.carry_moves_over(store)? == Listing::Whole;
        let state = &mut world.shared;
        state.checksum = checksum;
        state.stamp = stamp;
        state.checked_on = world.calendar.today;
        state.season = self.season;
        state.set_reusable(has_all_moves);
        state.winners_last_play = self.winner.values.last_play;
        state.winners_plays = self.winner.values.plays;
        state.edition = state.edition.wrapping_add(1);
        store.save_world(&world)
    }

    /// Marks those whose latest move the new file may lack, so that the next edition has it.
    #[inline(never)]
    fn carry_moves_over(&self, store: &mut Store) -> Result<Listing, Stop> {
        const MOST_CARRIED: u8 = 8;
        let mut carried = 0;
        let scan = &mut Scan::default();
        while let Some(player) = &mut next_moved(store, scan)? {
            let listed = self.moved.iter().find(|row| row.name.bytes() == player.name.bytes());
            match (&self.source, listed) {
                (Source::LastEdition, Some(row)) if row.values == RowValues::of(player) => continue,
                (Source::LastEdition, Some(row)) => player.data.game.exported = row.values,
                (Source::LastEdition, None) => {}
                (Source::Store, _) => player.data.game.exported = RowValues::of(player),
            }
            if carried == MOST_CARRIED {
                return Ok(Listing::Overflowed);
            }
            carried += 1;
            player.mark = self.state.edition.wrapping_add(1);
            player.data.game.carried_over = player.data.game.carried_over.wrapping_add(1);
            store.save(player)?;
        }
        Ok(Listing::Whole)
    }

    /// Copies the last edition, with those who have moved in their new places. It gives nothing if the file turns out to
    /// have been changed by a program that left its time alone.
    #[inline(never)]
    fn copy(&self) -> Result<Option<Sorted>, Stop> {
        let draft = SCRATCH[0][0];
        let copied = self.copy_to(draft);
        if !matches!(copied, Ok(Some(_))) {
            let _ = files::try_remove(draft);
        }
        Ok(copied?.map(|checksum| (draft, checksum)))
    }

    fn copy_to(&self, draft: &[u8]) -> Result<Option<u32>, Stop> {
        let mut old = File::open(FILE, Open::Read)?;
        let new = &mut Draft { file: File::open(draft, Open::Replace)?, checksum: Checksum::OF_EMPTY_FILE };
        let mut block = [Row::zeros(); BLOCK_ROWS];
        old.read(block[0].as_mut_bytes())?;
        let mut read = Checksum::OF_EMPTY_FILE.and(block[0].as_bytes());
        new.add(&[self.winner])?;
        let mut waiting = &self.moved[..];
        while let count @ 1.. = old.read(block.as_mut_bytes())? / size_of::<Row>() {
            let mut unwritten = 0;
            for (place, row) in block.iter().take(count).enumerate() {
                read = read.and(row.as_bytes());
                let ahead = waiting.iter().take_while(|other| other.values.score > row.values.score).count();
                let has_moved = self.moved.iter().any(|other| other.name.bytes() == row.name.bytes());
                if ahead != 0 || has_moved {
                    new.add(block.get(unwritten..place).unwrap_or_default())?;
                    new.add(waiting.split_off(..ahead).unwrap_or_default())?;
                    unwritten = place + usize::from(has_moved);
                }
            }
            new.add(block.get(unwritten..count).unwrap_or_default())?;
        }
        new.add(waiting)?;
        new.file.commit()?;
        Ok((read.sum == self.state.checksum).then_some(new.checksum.sum))
    }

    fn all_rows(&self, lock: &Lock, runs: &mut Runs) -> Result<(), Stop> {
        let store = &mut SCORES.open(lock)?;
        let scan = &mut Scan::default();
        while let Some(&entry) = store.next_player(scan)? {
            if entry.season == self.season {
                let Some(player) = &store.player_numbered(scan.number)? else { continue };
                runs.push(&Row::of(player));
            }
            if self.is_large() {
                store.take_turns()?;
            }
        }
        Ok(())
    }
}

/// Whether all who have moved have been dealt with.
#[derive(PartialEq)]
enum Listing {
    Whole,
    Overflowed,
}

/// The next player of `scan` who has moved since the last edition.
fn next_moved(store: &mut Store, scan: &mut Scan) -> Result<Option<MonthlyPlayer<GuppiesRecord>>, Stop> {
    let season = store.world().calendar.season;
    let edition = store.world().shared.edition;
    while let Some(entry) = store.next_player(scan)? {
        if entry.mark == edition
            && entry.season == season
            && let Some(player) = store.player_numbered(scan.number)?
        {
            return Ok(Some(player));
        }
    }
    Ok(None)
}

#[inline(never)]
fn list_moved(store: &mut Store, moved: &mut Moved) -> Result<Listing, Stop> {
    let scan = &mut Scan::default();
    while let Some(player) = &next_moved(store, scan)? {
        if moved.is_full() {
            return Ok(Listing::Overflowed);
        }
        keep_best(moved, Row::of(player), |other| other.values.score >= player.score);
    }
    Ok(Listing::Whole)
}
