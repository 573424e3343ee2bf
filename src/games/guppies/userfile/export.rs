//! Writing GUPPY.USR.

use super::sort::{Runs, remove_scratch_files, sort};
use super::{FILE, ROW_BYTES, Row, RowValues};
use crate::games::guppies::record::GuppiesRecord;
use doorjamb::prelude::files::{File, Open, Reader};
use doorjamb::prelude::heapless::Vec;
use doorjamb::prelude::monthly::{MonthlyPlayer, MonthlyStore};
use doorjamb::prelude::{Name, Scan, Stop, files};
use zerocopy::IntoBytes;

/// The players who have moved since the last edition: usually one, and one more for each other node.
type Moved = Vec<Row, 8>;

fn row_of(player: &MonthlyPlayer<GuppiesRecord>) -> Row {
    Row { name: player.name, values: RowValues::of(player) }
}

/// Writes the file afresh under another name, and puts it in place, unless it is up to date.
#[inline(never)]
pub fn export(store: &mut MonthlyStore<GuppiesRecord>) -> Result<(), Stop> {
    let mut world = store.world();
    let calendar = world.calendar;
    let file_state = world.shared;
    let name = if calendar.winner.is_empty() { Name::new(b"Nobody").unwrap_or(Name::NOBODY) } else { calendar.winner };
    let is_this_months = file_state.season == calendar.season;
    let last_play = if is_this_months { file_state.winners_last_play } else { 0 };
    let plays = if is_this_months { file_state.winners_plays } else { 0 };
    let winner = Row { name, values: RowValues { score: calendar.winning_score, last_play, plays } };

    // Copying the last edition reads 53 bytes a player, where the store would need 1,024 and two CRCs.
    let mut moved = Moved::new();
    let mut old = None;
    if file_state.is_reusable() && is_this_months && list_moved(store, &mut moved)? == Listing::Whole {
        old = File::find(FILE, Open::Read)?;
    }
    if old.is_some() && moved.is_empty() {
        remove_scratch_files(b"");
        return Ok(());
    }
    let (draft, written) = sort(&winner, |runs| match old {
        Some(old) => copy_rows(old, &moved, runs),
        None => all_rows(store, runs),
    })?;

    world.shared.next_checksum = written;
    store.save_world(&world)?;
    files::replace(FILE, draft)?;
    let file_state = &mut world.shared;
    file_state.checksum = written;
    file_state.season = calendar.season;
    file_state.set_reusable(true);
    file_state.winners_last_play = last_play;
    file_state.winners_plays = plays;
    file_state.edition = file_state.edition.wrapping_add(1);
    store.save_world(&world)
}

/// Whether all who have moved are in the list.
#[derive(PartialEq)]
enum Listing {
    Whole,
    Overflowed,
}

#[inline(never)]
fn list_moved(store: &mut MonthlyStore<GuppiesRecord>, moved: &mut Moved) -> Result<Listing, Stop> {
    let season = store.world().calendar.season;
    let edition = store.world().shared.edition;
    let scan = &mut Scan::default();
    while let Some(&entry) = store.next_player(scan)? {
        if entry.season == season && entry.mark == edition {
            let Some(player) = &store.player_numbered(scan.number)? else { continue };
            if moved.push(row_of(player)).is_err() {
                return Ok(Listing::Overflowed);
            }
        }
    }
    Ok(Listing::Whole)
}

#[inline(never)]
fn copy_rows(mut old: File, moved: &Moved, runs: &mut Runs) -> Result<(), Stop> {
    old.seek(ROW_BYTES);
    let mut buffer = [0; 2048];
    let mut row = Row::zeros();
    let mut old = Reader::new(old, &mut buffer);
    let mut waiting: Moved = moved.clone();
    while old.fill(row.as_mut_bytes())? {
        // Each goes in where it belongs, so that one pass is usually all the sorting there is.
        while let Some(ahead) = waiting.iter().position(|other| other.values.score > row.values.score) {
            runs.push(&waiting.swap_remove(ahead));
        }
        if !moved.iter().any(|other| other.name.bytes() == row.name.bytes()) {
            runs.push(&row);
        }
    }
    waiting.iter().for_each(|row| runs.push(row));
    Ok(())
}

#[inline(never)]
fn all_rows(store: &mut MonthlyStore<GuppiesRecord>, runs: &mut Runs) -> Result<(), Stop> {
    let season = store.world().calendar.season;
    let scan = &mut Scan::default();
    while let Some(&entry) = store.next_player(scan)? {
        if entry.season == season {
            let Some(player) = &store.player_numbered(scan.number)? else { continue };
            runs.push(&row_of(player));
        }
    }
    Ok(())
}
