//! What every board does: give its doors what the hub has sent, and send the hub what they have.

mod history;
mod receive;
mod send;

pub use history::DAYS as HISTORY_DAYS;
pub use receive::{read_own_packet, read_packet};
pub use send::{route, send};

use super::doors::Folder;
use super::membership::Standing;
use super::parts::{Digests, PostJob, with_post};
use super::{LeagueGames, Run};
use crate::door::disk;
use crate::door::league::inbox;
use crate::door::league::ledger::{Entry, EntryKind, Known};
use crate::door::league::{Filter, LEAGUE_FILE, League, Outgoing, Post, PostBatch, SHEET_BYTES, Sheet, To, digest};
use crate::door::stop::Stop;
use crate::door::store::{Lock, Scan};
use crate::sys;

/// An epoch for a store that LEAGUE has not met. It is never 0.
fn fresh_epoch() -> u32 {
    let (year, month, day) = sys::now().date;
    (digest(&[&sys::entropy().to_le_bytes(), &year.to_le_bytes(), &[month, day]]) as u32).max(1)
}

/// Has a game gather its events, for as many turns as that takes, and then does `work` with its store.
#[inline(always)]
fn after_gathering<P: Post, T>(
    lock: &Lock,
    mut work: impl FnMut(&mut PostBatch<P>) -> Result<T, Stop>,
) -> Result<T, Stop> {
    /// The time that is allowed for a call of [`Post::gather`], and for `work`.
    const GATHERING_MILLIS: u32 = 1000;
    const WORK_MILLIS: u32 = 300;
    let mut is_gathered = false;
    loop {
        let done = P::store().batch(lock, |store| {
            while !is_gathered {
                is_gathered = !P::gather(store)?;
                if !store.has_time_for(if is_gathered { WORK_MILLIS } else { GATHERING_MILLIS }) {
                    return Ok(None);
                }
            }
            work(store).map(Some)
        })?;
        match done {
            Some(result) => return Ok(result),
            None => lock.let_others_in()?,
        }
    }
}

/// Asks the hub again for tables that a door has lost, or that must go through new bans or a new word filter.
#[inline(never)]
pub fn notice_changes_to_doors(run: &mut Run) {
    let me = &mut run.me;
    let stamp = run.doors.lists_stamp();
    let mut held = Digests::zeros();
    if stamp == me.lists_stamp {
        held.set(0, me.held.get(0));
        for part in run.doors.standings().iter().filter(|part| part.has_file) {
            held.set(part.number, me.held.get(part.number));
        }
    }
    if zerocopy::IntoBytes::as_bytes(&held) != zerocopy::IntoBytes::as_bytes(&me.held) {
        me.channel.start_over(me.age);
    }
    me.held = held;
    me.lists_stamp = stamp;
}

/// Tells the doors in `folder` of their league.
#[inline(never)]
fn write_league_file(run: &Run, folder: Folder) -> Result<(), Stop> {
    run.doors.visit_with_filter(Some(folder), |_, filter| {
        let mut league = run.me.league;
        league.name = filter.name(&league.name);
        league.board.name = filter.name(&league.board.name);
        let mut buffer = [0; 2 * size_of::<League>()];
        let mut sheet = Sheet::new(&mut buffer);
        sheet.add(&league);
        sheet.items().write(LEAGUE_FILE)
    })
}

/// Tells a door that has just been installed of the league, or every door that the board is out of it.
#[inline(never)]
pub fn tend_doors<G: LeagueGames>(run: &mut Run) {
    if run.me.standing() != Standing::Member {
        return withdraw_doors::<G>(run);
    }
    if run.me.held.get(0) != 0 && !run.has_written_league_files {
        for folder in run.doors.folders().into_iter().filter(|folder| !folder.has_league_file) {
            run.go_on(write_league_file(run, folder));
        }
    }
}

/// Takes the league's files away from the doors. Once the board is out, their callers get back whatever is still to go.
fn withdraw_doors<G: LeagueGames>(run: &mut Run) {
    for folder in run.doors.folders() {
        run.go_on(run.doors.visit(Some(folder), |_| disk::remove(LEAGUE_FILE)));
    }
    for part in run.doors.standings() {
        run.go_on(run.doors.visit(part.folder, |_| part.file.map_or(Ok(()), disk::remove)));
    }
    if run.me.standing() != Standing::Out {
        return;
    }
    for part in run.doors.posts() {
        let league = &run.me.league;
        run.go_on(run.doors.visit_with_filter(part.folder, |lock, filter| {
            with_post::<G, _>(part.number, BringHome { lock, filter, league }).unwrap_or(Ok(()))
        }));
    }
}

struct BringHome<'a> {
    lock: &'a Lock,
    filter: &'a Filter,
    league: &'a League,
}

impl PostJob for BringHome<'_> {
    type Output = Result<(), Stop>;

    #[inline(never)]
    fn run<P: Post>(self) -> Result<(), Stop> {
        /// Enough for a full outbox. It keeps a game that answers each return with another event from holding us.
        const MOST_TURNS: u16 = 1000;
        for _ in 0..MOST_TURNS {
            if !after_gathering::<P, _>(self.lock, |store| self.return_some::<P>(store))? {
                break;
            }
            self.lock.let_others_in()?;
        }
        Ok(())
    }
}

impl BringHome<'_> {
    /// Returns as many events as a turn at the lock has time for, and says whether there were any.
    #[inline(never)]
    fn return_some<P: Post>(&self, store: &mut PostBatch<P>) -> Result<bool, Stop> {
        let mut buffer = [0; SHEET_BYTES / 2];
        let mut returns = Sheet::new(&mut buffer);
        list_returns::<P>(store, &mut returns)?;
        if returns.items().is_empty() {
            return Ok(false);
        }
        let entries = &mut inbox::within_limit(returns.items());
        let known = &mut Known::default();
        known.look_up::<P>(store, *entries)?;
        inbox::apply::<P>(store, self.filter, self.league, entries, known).map(|_| true)
    }
}

/// Writes what the hub would say if nothing in the outbox could be delivered.
#[inline(never)]
fn list_returns<P: Post>(store: &mut PostBatch<P>, returns: &mut Sheet) -> Result<(), Stop> {
    let mut word = Entry::zeros();
    word.mark = inbox::position::<P>(store, fresh_epoch())?.applied;
    let scan = &mut Scan::default();
    while let Some(sent) = &store.next_row::<Outgoing<P>>(scan)? {
        word.key = sent.key;
        word.id = sent.id;
        word.address = sent.address;
        word.set_kind(EntryKind::Delivered);
        if let To::Board(number) = sent.to() {
            word.board.number = number;
            word.set_kind(EntryKind::Returned);
        }
        if !returns.add(&word) {
            break;
        }
    }
    Ok(())
}
