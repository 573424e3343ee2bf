//! Reading GUPPY.USR back in.

use super::{FILE, Figures, Ledger, ROW_BYTES, Row, checksum};
use crate::door::date::Day;
use crate::door::disk::{Disk, Reader};
use crate::door::league::{Entrant, Roll, advance, calendar};
use crate::door::name::Name;
use crate::door::report::Stop;
use crate::door::store::{Finder, Lock, MOST_PLAYERS, Scan, Store};
use crate::games::guppies::record::{Guppy, SCORES};
use crate::sys::Open;
use crate::{report, text};
use zerocopy::{FromZeros, IntoBytes};

/// More than the rows of a full store, with any padding.
const SIZE_LIMIT: u32 = 512 * 1024;

/// Opens the store, with what others have written to GUPPY.USR taken in and the calendar up to date.
#[inline(never)]
pub fn open(lock: &Lock) -> Result<Roll<'_, Guppy>, Stop> {
    let mut roll = Store::open(lock, SCORES)?;
    // An edit belongs to the month that the file was written in, so that month is not closed before it is read.
    let today = calendar::<Guppy>(&mut roll).today;
    let month_is_over = today.0 != 0 && Day::today().month() > today.month();
    if !month_is_over {
        advance(&mut roll)?;
    }
    if let Some(mut disk) = Disk::find(FILE, Open::Read)? {
        if disk.length()? > SIZE_LIMIT {
            report!("{}: longer than the limit of 512 KB, so it is no table of players; move it away", FILE);
            return Err(Stop::Disk);
        }
        let (found, ledger) = (checksum(&mut disk)?, *Ledger::of(calendar(&mut roll)));
        if found != ledger.checksum {
            let season = calendar(&mut roll).season;
            let (edited, current) = (found != ledger.next_checksum, ledger.season == season || ledger.season == 0);
            if edited && (month_is_over || !current) {
                disk.keep_copy(text!("changed by another program, in a month that is over"))?;
            }
            if edited && current {
                read(&mut roll, disk)?;
            }
            let ledger = Ledger::of_mut(calendar(&mut roll));
            (ledger.checksum, ledger.next_checksum, ledger.ours) = (found, found, 0);
            if current {
                ledger.season = season;
            }
            roll.publish()?;
        }
    }
    advance(&mut roll)?;
    Ok(roll)
}

/// The name in a row, without the garbage after it.
#[inline(never)]
fn name_in(row: &Row) -> Option<Name> {
    Name::new(row.name.bytes()).filter(|name| !name.is_empty())
}

/// Takes in every row. A power cut leaves some taken, and the next call takes them all again.
#[inline(never)]
fn read(roll: &mut Roll<Guppy>, mut disk: Disk) -> Result<(), Stop> {
    let length = disk.length()?;
    let rows = (length / ROW_BYTES).min(u32::from(MOST_PLAYERS) + 1) as u16;
    let mut whole = rows != 0 && u32::from(rows) * ROW_BYTES == length;
    let (mut finder, mut buffer, mut listed) =
        (Finder::new(), [0; 5 * ROW_BYTES as usize], [0u8; MOST_PLAYERS as usize / 8 + 1]);
    let (mut file, mut row, mut player) = (Reader::new(disk, &mut buffer), Row::new_zeroed(), Entrant::new_zeroed());
    for number in 0..rows {
        if number.is_multiple_of(Finder::BATCH) {
            finder.finish(roll)?;
            let start = u32::from(number) * ROW_BYTES;
            file.jump(start);
            for _ in 0..Finder::BATCH.min(rows - number) {
                file.fill(row.as_mut_bytes())?;
                name_in(&row).iter().for_each(|name| finder.expect(name));
            }
            finder.search(roll)?;
            file.jump(start);
        }
        file.fill(row.as_mut_bytes())?;
        // Text, or XMODEM's padding, can pass for a name but never for a day of the month. The winner's day means
        // nothing, and so may be garbage in a sound file.
        let sound = row.figures.last_play <= 31;
        if number == 0 && (sound || whole) {
            let (calendar, score) = (calendar(roll), row.figures.score);
            (calendar.winner, calendar.winning_score) =
                name_in(&row).filter(|_| score > 0).map_or((Name::NOBODY, 0), |name| (name, score));
            Ledger::of_mut(calendar).winners_words = [row.figures.last_play, row.figures.plays];
            continue;
        }
        let Some(name) = name_in(&row).filter(|_| sound) else {
            whole = false;
            continue;
        };
        let known = finder.find(roll, &name, &mut player)?;
        // Of two rows with one name, the first has the higher score.
        if if known { is_listed(&listed, player.number()) } else { roll.players() == MOST_PLAYERS } {
            whole = false;
            continue;
        }
        if !known {
            player.enrol(&name, calendar(roll).today);
        }
        if take(roll, &mut player, row.figures) {
            if known { roll.save(&mut player) } else { finder.add(roll, &mut player) }?;
        }
        listed
            .get_mut(usize::from(player.number() / 8))
            .into_iter()
            .for_each(|byte| *byte |= 1 << (player.number() % 8));
    }
    finder.finish(roll)?;
    if whole {
        return drop_unlisted(roll, &listed);
    }
    file.disk.keep_copy(text!("has rows that are damaged, repeated or too many, and the others have been read"))
}

fn is_listed(listed: &[u8], number: u16) -> bool {
    listed.get(usize::from(number / 8)).is_some_and(|byte| byte & 1 << (number % 8) != 0)
}

/// Gives `player` the file's figures, and says whether that changed anything. Moves that the file has not had yet
/// are kept, unless this very row was edited.
#[inline(never)]
fn take(roll: &mut Roll<Guppy>, player: &mut Entrant<Guppy>, figures: Figures) -> bool {
    let calendar = calendar(roll);
    let (edition, today) = (Ledger::of(calendar).edition, calendar.today);
    let unedited = if player.mark == edition { player.data.game.exported } else { Figures::of(player) };
    if player.season == calendar.season && (figures == unedited || figures == Figures::of(player)) {
        return false;
    }
    player.enter(calendar.season);
    let guppy = &mut player.data.game;
    (guppy.last_play, guppy.plays, guppy.hand.before) = (figures.last_play, figures.plays, figures.score);
    guppy.played_on = if figures.last_play == today.of_month().into() { calendar.play_day } else { Day(0) };
    if figures.score <= 0 {
        guppy.hand.abandon();
    }
    (player.score, player.mark) = (figures.score, edition.wrapping_sub(1));
    true
}

/// Takes those whose rows were deleted off this month's table.
#[inline(never)]
fn drop_unlisted(roll: &mut Roll<Guppy>, listed: &[u8]) -> Result<(), Stop> {
    let (season, edition) = (calendar(roll).season, Ledger::of(calendar(roll)).edition);
    let (scan, player, mut dropped) = (&mut Scan::default(), &mut Entrant::new_zeroed(), 0u16);
    while let Some(&entry) = roll.next(scan)? {
        if entry.season == season && entry.mark != edition && !is_listed(listed, scan.number) {
            roll.load(scan.number, player)?;
            player.season = 0;
            roll.save(player)?;
            dropped += 1;
        }
    }
    if dropped != 0 {
        report!("{}: players whose rows were deleted, and who start the month afresh: {}", FILE, dropped);
    }
    Ok(())
}
