//! Reading GUPPY.USR back in.

use super::{FILE, ROW_BYTES, Row, RowValues, UserFileState, checksum};
use crate::games::guppies::record::{GuppiesRecord, SCORES};
use doorjamb::prelude::files::{File, Open, Reader};
use doorjamb::prelude::monthly::{Member, MonthlyPlayer, MonthlyStore, MonthlyWorld, advance, bring_up_to_date};
use doorjamb::prelude::{Day, Import, Lock, MOST_PLAYERS, Name, Player, Scan, Stop, cold, report, text, very_cold};
use zerocopy::IntoBytes;

/// More than the rows of a full store, with any padding.
const SIZE_LIMIT: u32 = 512 * 1024;

/// Takes in what others have written to GUPPY.USR, and brings the calendar up to date.
#[inline(never)]
pub fn take_in(lock: &Lock) -> Result<(), Stop> {
    cold(|| take_into(SCORES.open(lock).as_mut().map_err(|stop| *stop)?))
}

#[inline(never)]
fn take_into(store: &mut MonthlyStore<GuppiesRecord>) -> Result<(), Stop> {
    // An edit belongs to the month that the file was written in, so that month is not closed before it is read.
    let today = store.world().calendar.today;
    let month_is_over = today.0 != 0 && Day::today().month() > today.month();
    if !month_is_over {
        advance(store)?;
    }
    if let Some(mut file) = File::find(FILE, Open::Read)? {
        if file.length()? > SIZE_LIMIT {
            report!("{}: longer than the limit of 512 KB, so it is no table of players; move it away", FILE);
            return Err(Stop::Disk);
        }
        let found = checksum(&mut file)?;
        let mut world = store.world();
        let file_state = world.shared;
        if found != file_state.checksum {
            let season = world.calendar.season;
            let is_edited = found != file_state.next_checksum;
            let is_current = file_state.season == season || file_state.season == 0;
            if is_edited && (month_is_over || !is_current) {
                file.keep_copy(text!("changed by another program, in a month that is over"))?;
            }
            if is_edited && is_current {
                very_cold(|| read_rows(store, &mut world, file))?;
            }
            world.shared.checksum = found;
            world.shared.next_checksum = found;
            world.shared.set_reusable(false);
            if is_current {
                world.shared.season = season;
            }
            store.save_world(&world)?;
        }
    }
    advance(store)
}

/// The name in a row, without the garbage after it.
#[inline(never)]
fn name_in(row: &Row) -> Option<Name> {
    Name::new(row.name.bytes()).filter(|name| !name.is_empty())
}

/// The numbers of the players that the file has a row for.
struct Listed([u8; MOST_PLAYERS as usize / 8 + 1]);

impl Listed {
    fn contains(&self, number: u16) -> bool {
        self.0.get(usize::from(number / 8)).is_some_and(|byte| byte & 1 << (number % 8) != 0)
    }

    fn insert(&mut self, number: u16) {
        if let Some(byte) = self.0.get_mut(usize::from(number / 8)) {
            *byte |= 1 << (number % 8);
        }
    }
}

/// Takes in every row. A power cut leaves some taken, and the next call takes them all again.
#[inline(never)]
fn read_rows(
    store: &mut MonthlyStore<GuppiesRecord>,
    world: &mut MonthlyWorld<UserFileState>,
    file: File,
) -> Result<(), Stop> {
    let mut listed = Listed([0; _]);
    let mut buffer = [0; 10 * ROW_BYTES as usize];
    let mut reader = Reader::new(file, &mut buffer);
    match take_rows(store, world, &mut reader, &mut listed)? {
        Rows::AllTaken => drop_unlisted(store, &listed),
        Rows::SomeSkipped => reader
            .file
            .keep_copy(text!("has rows that are damaged, repeated or too many, and the others have been read")),
    }
}

enum Rows {
    AllTaken,
    SomeSkipped,
}

#[inline(never)]
fn take_rows(
    store: &mut MonthlyStore<GuppiesRecord>,
    world: &mut MonthlyWorld<UserFileState>,
    reader: &mut Reader,
    listed: &mut Listed,
) -> Result<Rows, Stop> {
    const BATCH: u16 = Import::<Member<GuppiesRecord>>::BATCH;
    let length = reader.file.length()?;
    let rows = (length / ROW_BYTES).min(u32::from(MOST_PLAYERS) + 1) as u16;
    let mut is_whole = rows != 0 && u32::from(rows) * ROW_BYTES == length;
    let mut row = Row::zeros();
    store.import(|import| {
        for number in 0..rows {
            if number.is_multiple_of(BATCH) {
                let start = u32::from(number) * ROW_BYTES;
                reader.jump(start);
                for _ in 0..BATCH.min(rows - number) {
                    reader.fill(row.as_mut_bytes())?;
                    name_in(&row).iter().for_each(|name| import.expect(name));
                }
                reader.jump(start);
            }
            reader.fill(row.as_mut_bytes())?;
            // Text, or XMODEM's padding, can pass for a name but never for a day of the month. The winner's day means
            // nothing, and so may be garbage in a sound file.
            let is_sound = row.values.last_play <= 31;
            if number == 0 && (is_sound || is_whole) {
                take_winner(world, &row);
                continue;
            }
            let Some(name) = &name_in(&row).filter(|_| is_sound) else {
                is_whole = false;
                continue;
            };
            let mut known = import.find(name)?;
            // Of two rows with one name, the first has the higher score.
            if known.as_ref().map_or(import.is_full(), |player| listed.contains(player.number())) {
                is_whole = false;
                continue;
            }
            let player = known.get_or_insert_with(|| Player::new(name));
            if take_row(world, player, row.values) {
                import.save(player)?;
            }
            listed.insert(player.number());
        }
        Ok(())
    })?;
    Ok(if is_whole { Rows::AllTaken } else { Rows::SomeSkipped })
}

fn take_winner(world: &mut MonthlyWorld<UserFileState>, row: &Row) {
    let winner = name_in(row).filter(|_| row.values.score > 0);
    world.calendar.winner = winner.unwrap_or(Name::NOBODY);
    world.calendar.winning_score = if winner.is_some() { row.values.score } else { 0 };
    world.shared.winners_last_play = row.values.last_play;
    world.shared.winners_plays = row.values.plays;
}

/// Gives `player` the file's figures, and says whether that changed anything. Moves that the file has not had yet
/// are kept, unless this very row was edited.
#[inline(never)]
fn take_row(world: &MonthlyWorld<UserFileState>, player: &mut MonthlyPlayer<GuppiesRecord>, values: RowValues) -> bool {
    let calendar = &world.calendar;
    let edition = world.shared.edition;
    let unedited = if player.mark == edition { player.data.game.exported } else { RowValues::of(player) };
    if player.season == calendar.season && (values == unedited || values == RowValues::of(player)) {
        return false;
    }
    // Newcomers from one file are numbered in its order, which settles their ties with no need of the clock.
    if player.number() != 0 && player.score != values.score {
        player.data.game.reached = calendar.now();
    }
    bring_up_to_date(player, calendar);
    let record = &mut player.data.game;
    record.last_play = values.last_play;
    record.plays = values.plays;
    record.hand.bankroll_at_deal = values.score;
    record.played_on = if values.last_play == calendar.today.of_month().into() { calendar.play_day } else { Day(0) };
    if values.score <= 0 {
        record.hand.abandon();
    }
    player.score = values.score;
    player.mark = edition.wrapping_sub(1);
    true
}

/// Takes those whose rows were deleted off this month's table.
#[inline(never)]
fn drop_unlisted(store: &mut MonthlyStore<GuppiesRecord>, listed: &Listed) -> Result<(), Stop> {
    let world = store.world();
    let mut scan = Scan::default();
    let mut dropped = 0u16;
    while let Some(&entry) = store.next_player(&mut scan)? {
        let has_lost_row = entry.mark != world.shared.edition && !listed.contains(scan.number);
        if entry.season == world.calendar.season
            && has_lost_row
            && let Some(player) = &mut store.player_numbered(scan.number)?
        {
            player.season = 0;
            store.save(player)?;
            dropped += 1;
        }
    }
    if dropped != 0 {
        report!("{}: players whose rows were deleted, and who start the month afresh: {}", FILE, dropped);
    }
    Ok(())
}
