//! Reading GUPPY.USR back in.

use super::{FEW_ROWS, FILE, ROW_BYTES, Row, RowValues, UserFileState, checksum, first_releases_checksum};
use crate::games::guppies::record::{GuppiesRecord, SCORES};
use doorjamb::prelude::files::{File, Open, Reader};
use doorjamb::prelude::monthly::{Member, MonthlyPlayer, MonthlyStore, MonthlyWorld, advance, bring_up_to_date};
use doorjamb::prelude::{
    Day, Import, Lock, MOST_PLAYERS, Name, Player, Scan, Stop, Turn, early, files, report, text, very_cold,
};
use zerocopy::IntoBytes;

/// More than the rows of a full store, with any padding.
const SIZE_LIMIT: u32 = 512 * 1024;

/// How often a file is looked at again, if it changes while it is being read.
const MOST_READINGS: u8 = 3;

type Store<'a> = MonthlyStore<'a, GuppiesRecord>;

/// Takes in what others have written to GUPPY.USR, and brings the calendar up to date. It may let other nodes in.
#[inline(never)]
pub fn take_in(lock: &Lock) -> Result<(), Stop> {
    take_in_for(lock, &Name::NOBODY)
}

/// Like [`take_in`], while the caller `name` waits, and the calendar may be left for later.
/// If another node is reading a large file, only their row is taken.
#[inline(never)]
pub fn take_in_for(lock: &Lock, name: &Name) -> Result<(), Stop> {
    early(|| take_into(SCORES.open(lock).as_mut().map_err(|stop| *stop)?, name))
}

/// Whether the file is a large one whose time of change shows that there is nothing to take in.
pub fn is_as_we_left_it(state: &UserFileState) -> Result<bool, Stop> {
    let is_known = state.stamp != 0 && state.patching == 0 && state.taking_in == 0;
    Ok(is_known && File::find(FILE, Open::Read)?.is_some_and(|mut file| file.stamp() == state.stamp))
}

/// Once a day, sees whether a program has changed a large file and left its time alone. If so it is taken in after the call.
#[inline(never)]
pub fn check_daily(store: &mut Store) -> Result<(), Stop> {
    let mut world = store.world();
    let state = &mut world.shared;
    if !state.is_check_due(world.calendar.today) || !is_as_we_left_it(state)? {
        return Ok(());
    }
    if checksum(&mut File::open(FILE, Open::Read)?)? != state.checksum {
        state.stamp = 0;
    }
    state.checked_on = world.calendar.today;
    store.save_world(&world)
}

/// Moves a file out of the way whose patching was cut short, since a row may be missing from it that nobody has deleted.
fn set_torn_file_aside(store: &mut Store) -> Result<(), Stop> {
    if files::exists(FILE)? {
        let kept = files::set_aside(FILE)?;
        report!("{}: was being changed when the door was stopped; it is kept as {}, and written afresh", FILE, &kept);
    }
    let mut world = store.world();
    world.shared.patching = 0;
    world.shared.stamp = 0;
    world.shared.set_reusable(false);
    store.save_world(&world)
}

#[inline(never)]
fn take_into(store: &mut Store, caller: &Name) -> Result<(), Stop> {
    // A caller need not wait for the calendar, which is brought up to date when they join.
    if !caller.is_empty() && is_as_we_left_it(&store.world().shared)? {
        return Ok(());
    }
    if store.world().shared.patching != 0 {
        very_cold(|| set_torn_file_aside(store))?;
    }
    // An edit belongs to the month that the file was written in, so that month is not closed before it is read.
    let today = store.world().calendar.today;
    let month_is_over = today.0 != 0 && Day::today().month() > today.month();
    if !month_is_over {
        advance(store)?;
        if store.world().shared.taking_in != 0 && !caller.is_empty() {
            return very_cold(|| take_one_row(store, caller));
        }
    }
    for _ in 0..MOST_READINGS {
        if look_at_file(store, month_is_over)? == Turn::Kept {
            break;
        }
    }
    advance(store)
}

/// Takes the file in if it has changed, and says whether other nodes may have been let in meanwhile.
#[inline(never)]
fn look_at_file(store: &mut Store, month_is_over: bool) -> Result<Turn, Stop> {
    let mut world = store.world();
    let state = world.shared;
    let Some(mut file) = File::find(FILE, Open::Read)? else {
        world.shared.taking_in = 0;
        return if state.taking_in == 0 { Ok(Turn::Kept) } else { store.save_world(&world).map(|()| Turn::Kept) };
    };
    if state.stamp != 0 && state.stamp == file.stamp() {
        return Ok(Turn::Kept);
    }
    if file.length()? > SIZE_LIMIT {
        report!("{}: longer than the limit of 512 KB, so it is no table of players; move it away", FILE);
        return Err(Stop::Disk);
    }
    let found = checksum(&mut file)?;
    if found == state.checksum && state.taking_in == 0 {
        return Ok(Turn::Kept);
    }
    very_cold(|| take_changed_file(store, file, found, month_is_over))
}

/// Takes in a file whose checksum, `found`, is not the one that we know.
fn take_changed_file(store: &mut Store, mut file: File, found: u32, month_is_over: bool) -> Result<Turn, Stop> {
    let mut world = store.world();
    let state = world.shared;
    let season = world.calendar.season;
    if state.stamp == 0 && state.checksum != 0 && first_releases_checksum(&mut file)? == state.checksum {
        world.shared.checksum = found;
        return store.save_world(&world).map(|()| Turn::Kept);
    }
    let is_edited = found != state.next_checksum || state.taking_in != 0;
    let is_current = state.season == season || state.season == 0;
    let is_large = file.length()? > u32::from(FEW_ROWS) * ROW_BYTES || store.players() > FEW_ROWS;
    if is_edited && (month_is_over || !is_current) && state.taking_in != found {
        file.keep_copy(text!("changed by another program, in a month that is over"))?;
    }
    if is_edited && is_current {
        if is_large {
            world.shared.taking_in = found;
            world.shared.stamp = 0;
            // Should the month be closed meanwhile, the file is known to be the old month's.
            world.shared.season = season;
            store.save_world(&world)?;
        }
        let mut reading = Reading { claim: world.shared.taking_in, season, listed: Listed([0; _]), winner: None };
        reading.read_rows(store, file)?;
        if reading.is_overtaken(store) {
            return Ok(Turn::Yielded);
        }
        world = store.world();
        reading.winner.iter().for_each(|row| take_winner(&mut world, row));
    } else {
        drop(file);
    }
    world.shared.checksum = found;
    world.shared.next_checksum = found;
    world.shared.taking_in = 0;
    world.shared.stamp = 0;
    world.shared.set_reusable(false);
    if is_current {
        world.shared.season = season;
    }
    store.save_world(&world)?;
    if is_large { store.take_turns().map(|_| Turn::Yielded) } else { Ok(Turn::Kept) }
}

/// Takes in the row of the player `name`, if the file has one.
fn take_one_row(store: &mut Store, name: &Name) -> Result<(), Stop> {
    let world = store.world();
    let Some(file) = File::find(FILE, Open::Read)? else { return Ok(()) };
    let mut buffer = [0; 40 * ROW_BYTES as usize];
    let mut reader = Reader::new(file, &mut buffer);
    let mut row = Row::zeros();
    reader.jump(ROW_BYTES);
    while world.shared.season == world.calendar.season
        && reader.position() < SIZE_LIMIT
        && reader.fill(row.as_mut_bytes())?
    {
        let Some(spelling) = name_in(&row).filter(|found| found == name && row.values.last_play <= 31) else {
            continue;
        };
        let mut known = store.player_named(name)?;
        let has_room = known.is_some() || !store.is_full();
        let player = known.get_or_insert_with(|| Player::new(&spelling));
        if has_room && take_row(&world, player, row.values) {
            store.save(player)?;
        }
        break;
    }
    Ok(())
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

/// One reading of the file. A power cut leaves some rows taken, and the next call takes them all again. Taking a row twice
/// is the same as once, so two nodes may read a large file at the same time.
struct Reading {
    /// What the world's `taking_in` is while this reading is wanted. It is zero for a small file, which is read in one
    /// hold of the lock.
    claim: u32,
    season: u16,
    listed: Listed,
    winner: Option<Row>,
}

impl Reading {
    /// Whether another node has finished the work, has found yet another file, or has closed the month.
    fn is_overtaken(&self, store: &Store) -> bool {
        let world = store.world();
        world.shared.taking_in != self.claim || world.calendar.season != self.season
    }

    #[inline(never)]
    fn read_rows(&mut self, store: &mut Store, mut file: File) -> Result<(), Stop> {
        let length = file.length()?;
        let rows = (length / ROW_BYTES).min(u32::from(MOST_PLAYERS) + 1) as u16;
        let mut is_whole = rows != 0 && u32::from(rows) * ROW_BYTES == length;
        let mut buffer = [0; 77 * ROW_BYTES as usize];
        let mut reader = Reader::new(file, &mut buffer);
        let mut next = 0;
        while next < rows {
            let world = store.world();
            store.import(|import| self.take_batch(import, &world, &mut reader, &mut next, rows, &mut is_whole))?;
            if self.is_overtaken(store) {
                return Ok(());
            }
        }
        if !is_whole {
            return reader
                .file
                .keep_copy(text!("has rows that are damaged, repeated or too many, and the others have been read"));
        }
        reader.file.close();
        self.drop_unlisted(store)
    }

    /// Takes a batch of the file's `rows` from the `next`, or fewer if another node changes the world.
    #[inline(never)]
    fn take_batch(
        &mut self,
        import: &mut Import<Member<GuppiesRecord>>,
        world: &MonthlyWorld<UserFileState>,
        reader: &mut Reader,
        next: &mut u16,
        rows: u16,
        is_whole: &mut bool,
    ) -> Result<(), Stop> {
        let end = rows.min(*next + Import::<Member<GuppiesRecord>>::BATCH);
        let start = u32::from(*next) * ROW_BYTES;
        let mut row = Row::zeros();
        reader.jump(start);
        for _ in *next..end {
            reader.fill(row.as_mut_bytes())?;
            name_in(&row).iter().for_each(|name| import.expect(name));
        }
        reader.jump(start);
        while *next < end {
            if self.claim != 0 && import.is_overdue() {
                reader.file.close();
                import.take_turns()?;
                reader.file.reopen(Open::Read)?;
                if import.has_new_world() {
                    break;
                }
            }
            reader.fill(row.as_mut_bytes())?;
            // Text, or XMODEM's padding, can pass for a name but never for a day of the month. The winner's day means
            // nothing, and so may be garbage in a sound file.
            let is_sound = row.values.last_play <= 31;
            if *next == 0 && (is_sound || *is_whole) {
                self.winner = Some(row);
            } else if !is_sound || !self.take_player(import, world, &row)? {
                *is_whole = false;
            }
            *next += 1;
        }
        Ok(())
    }

    /// Takes in one player's row, and says whether it could.
    fn take_player(
        &mut self,
        import: &mut Import<Member<GuppiesRecord>>,
        world: &MonthlyWorld<UserFileState>,
        row: &Row,
    ) -> Result<bool, Stop> {
        let Some(name) = &name_in(row) else { return Ok(false) };
        let mut known = import.find(name)?;
        // Of two rows with one name, the first has the higher score.
        if known.as_ref().map_or(import.is_full(), |player| self.listed.contains(player.number())) {
            return Ok(false);
        }
        let player = known.get_or_insert_with(|| Player::new(name));
        if take_row(world, player, row.values) {
            import.save(player)?;
        }
        self.listed.insert(player.number());
        Ok(true)
    }

    /// Takes those whose rows were deleted off this month's table.
    #[inline(never)]
    fn drop_unlisted(&self, store: &mut Store) -> Result<(), Stop> {
        let edition = store.world().shared.edition;
        let mut scan = Scan::default();
        let mut dropped = 0u16;
        while let Some(&entry) = store.next_player(&mut scan)? {
            if entry.season != self.season || entry.mark == edition || self.listed.contains(scan.number) {
                continue;
            }
            if self.claim != 0 && store.take_turns()? == Turn::Yielded && self.is_overtaken(store) {
                break;
            }
            // They may have moved since their entry was read.
            if let Some(player) = &mut store.player_numbered(scan.number)?.filter(|player| player.mark != edition) {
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
