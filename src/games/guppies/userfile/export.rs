//! Writing GUPPY.USR.

use super::sort::{Runs, sort, tidy};
use super::{FILE, Figures, ROW_BYTES, Row};
use crate::games::guppies::record::Guppy;
use doorjamb::prelude::files::{File, Open, Reader};
use doorjamb::prelude::monthly::{MonthlyPlayer, MonthlyStore};
use doorjamb::prelude::{Name, Scan, Stop, files};
use heapless::Vec;
use zerocopy::{FromZeros, IntoBytes};

/// The players who have moved since the last edition: usually one, and one more for each other node.
type Moved = Vec<Row, 8>;

fn row_of(player: &MonthlyPlayer<Guppy>) -> Row {
    Row { name: player.name, figures: Figures::of(player) }
}

/// Writes the file afresh under another name, and puts it in place, unless it is up to date.
#[inline(never)]
pub fn export(store: &mut MonthlyStore<Guppy>) -> Result<(), Stop> {
    let mut world = store.world();
    let calendar_now = world.calendar;
    let ledger = world.shared;
    let name =
        if calendar_now.winner.is_empty() { Name::new(b"Nobody").unwrap_or(Name::NOBODY) } else { calendar_now.winner };
    let [last_play, plays] = if ledger.season == calendar_now.season { ledger.winners_words } else { [0; 2] };
    let winner = Row { name, figures: Figures { score: calendar_now.winning_score, last_play, plays } };

    // Copying the last edition reads 53 bytes a player, where the store would need 1,024 and two CRCs.
    let mut moved = Moved::new();
    let mut old = None;
    if ledger.ours != 0 && ledger.season == calendar_now.season && list_moved(store, &mut moved)? {
        old = File::find(FILE, Open::Read)?;
    }
    if old.is_some() && moved.is_empty() {
        tidy(b"");
        return Ok(());
    }
    let (draft, written) = sort(&winner, |runs| match old {
        Some(old) => copy_rows(old, &moved, runs),
        None => all_rows(store, runs),
    })?;

    world.shared.next_checksum = written;
    store.save_world(&world)?;
    files::replace(FILE, draft)?;
    let ledger = &mut world.shared;
    (ledger.checksum, ledger.season, ledger.ours) = (written, calendar_now.season, 1);
    ledger.winners_words = [last_play, plays];
    ledger.edition = ledger.edition.wrapping_add(1);
    store.save_world(&world)
}

/// Says whether they all fit.
#[inline(never)]
fn list_moved(store: &mut MonthlyStore<Guppy>, moved: &mut Moved) -> Result<bool, Stop> {
    let (season, edition) = (store.world().calendar.season, store.world().shared.edition);
    let scan = &mut Scan::default();
    while let Some(&entry) = store.next_player(scan)? {
        if entry.season == season && entry.mark == edition {
            let Some(player) = &store.player_numbered(scan.number)? else { continue };
            if moved.push(row_of(player)).is_err() {
                return Ok(false);
            }
        }
    }
    Ok(true)
}

#[inline(never)]
fn copy_rows(mut old: File, moved: &Moved, runs: &mut Runs) -> Result<(), Stop> {
    old.seek(ROW_BYTES);
    let (mut buffer, mut row) = ([0; 2048], Row::new_zeroed());
    let mut old = Reader::new(old, &mut buffer);
    let mut waiting: Moved = moved.clone();
    while old.fill(row.as_mut_bytes())? {
        // Each goes in where it belongs, so that one pass is usually all the sorting there is.
        while let Some(ahead) = waiting.iter().position(|other| other.figures.score > row.figures.score) {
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
fn all_rows(store: &mut MonthlyStore<Guppy>, runs: &mut Runs) -> Result<(), Stop> {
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
