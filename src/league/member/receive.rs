//! Reading a packet from the hub.

use super::history::{self, History};
use super::{after_gathering, fresh_epoch, write_league_file};
use crate::door::disk::{self, File};
use crate::door::league::inbox;
use crate::door::league::ledger::{Entry, Known, Mark};
use crate::door::league::{Board, Filter, Items, League, Outgoing, Post, PostBatch, SHEET_BYTES, Sheet, Standings};
use crate::door::stop::Stop;
use crate::door::store::{Lock, Records};
use crate::league::channel::Hearing;
use crate::league::config::MOST_DOOR_FOLDERS;
use crate::league::doors::{Folder, Part};
use crate::league::mailer::{OWN_PACKET_TO_MEMBER, refuse};
use crate::league::membership::Standing;
use crate::league::packet::{Greeting, PacketReader, Section, StreamHead, Window};
use crate::league::parts::{POSTS, PartSet, PostJob, StandingsJob, sheet_digest, with_post, with_standings};
use crate::league::{LeagueGames, Run, bulletin};
use crate::sys::{Open, Text};
use crate::{report, text};

/// Reads the packet that the hub has written for its own board, if it has.
pub fn read_own_packet<G: LeagueGames>(run: &mut Run) -> Result<(), Stop> {
    let counted = run.packets_read;
    read_packet::<G>(run, OWN_PACKET_TO_MEMBER)?;
    run.packets_read = counted;
    Ok(())
}

/// Reads a packet, and deletes it. What a door could not take is sent again, since it is not acknowledged.
#[inline(never)]
pub fn read_packet<G: LeagueGames>(run: &mut Run, path: &[u8]) -> Result<(), Stop> {
    let Some(file) = File::find(path, Open::Read)? else { return Ok(()) };
    let mut packet = PacketReader::new(file)?;
    match admit(run, &mut packet)? {
        Some(cause) => refuse(path, cause),
        None => {
            run.packets_read += 1;
            run.bulletins = None;
            read_contents::<G>(run, &mut packet)?;
        }
    }
    drop(packet);
    run.go_on(disk::remove(path));
    Ok(())
}

/// Takes note of a packet, or gives the cause for which it is refused.
#[inline(never)]
fn admit(run: &mut Run, packet: &mut PacketReader) -> Result<Option<Text>, Stop> {
    let me = &mut run.me;
    let header = packet.header;
    if !packet.is_sealed_by(&me.key)? {
        me.channel.refused = me.channel.refused.saturating_add(1);
        return Ok(Some(text!(
            "has a wrong seal, so it is forged or damaged, or the hub has replaced this board's key"
        )));
    }
    if header.term < me.term || header.term == me.term && header.hub != me.hub.number {
        return Ok(Some(text!("is from a board that is no longer the hub")));
    }
    if header.term > me.term {
        me.follow(Board { number: header.hub, ..Board::zeros() }, header.term);
        report!("Board {} is now the hub. LEAGUE /STATUS says where its packets go", header.hub.number);
    }
    match me.channel.hear(&header, me.age) {
        Hearing::Old => return Ok(Some(text!("is a repeat, or has been overtaken by a later packet"))),
        Hearing::New => {}
        Hearing::ShowsRestore => report!("This board seems to have been restored from a backup; it is catching up"),
    }
    Ok(None)
}

#[inline(never)]
fn read_contents<G: LeagueGames>(run: &mut Run, packet: &mut PacketReader) -> Result<(), Stop> {
    let Some(greeting) = &packet.greeting::<Greeting>()? else { return Ok(()) };
    let me = &mut run.me;
    me.hub_holds = greeting.holds;
    me.hub_address = greeting.address;
    me.hub.name = greeting.hub_name;
    if Standing::from_byte(greeting.standing) == Standing::Out {
        if me.standing() == Standing::Member {
            report!("The hub has removed this board from {}", &me.league.name);
        }
        me.set_standing(Standing::Leaving);
        return settle_up::<G>(run, packet);
    }
    if me.standing() == Standing::Member {
        return read_sections::<G>(run, packet);
    }
    // The hub has not heard that we have left, or has been restored to before that. What it sends will go home.
    me.set_standing(Standing::Leaving);
    Ok(())
}

#[inline(never)]
fn read_sections<G: LeagueGames>(run: &mut Run, packet: &mut PacketReader) -> Result<(), Stop> {
    let mut buffer = [0; SHEET_BYTES];
    let window = &mut Window::new(&mut buffer);
    let untold = &mut Untold::default();
    while let Some((section, sheet)) = packet.next(window)? {
        let taken = match section {
            Section::Standings(0) => {
                take_league(run, sheet, untold);
                Ok(())
            }
            Section::Standings(number) => take_tables::<G>(run, number, sheet, untold),
            Section::Post(number) => take_events::<G>(run, number, sheet),
            Section::Greeting | Section::Link | Section::QueueEnds => Ok(()),
        };
        run.go_on(taken);
    }
    untold.tell(run, |_| true);
    Ok(())
}

/// Reads what the hub sends a board that is no longer a member. That is out once neither has more to tell the other.
#[inline(never)]
fn settle_up<G: LeagueGames>(run: &mut Run, packet: &mut PacketReader) -> Result<(), Stop> {
    let mut buffer = [0; SHEET_BYTES];
    let mut settled = PartSet::zeros();
    let window = &mut Window::new(&mut buffer);
    while let Some((section, sheet)) = packet.next(window)? {
        let Section::Post(number) = section else { continue };
        let is_settled = take_events::<G>(run, number, sheet).and_then(|()| is_settled::<G>(run, number, sheet));
        if run.go_on(is_settled) == Some(true) {
            settled.add(number);
        }
    }
    if settled == run.doors.post_set() {
        run.me.set_standing(Standing::Out);
    }
    Ok(())
}

struct IsSettled<'a>(&'a Lock, StreamHead);

impl PostJob for IsSettled<'_> {
    type Output = Result<bool, Stop>;

    #[inline(never)]
    fn run<P: Post>(self) -> Result<bool, Stop> {
        let Self(lock, head) = self;
        after_gathering::<P, _>(lock, |store| {
            let position = inbox::position::<P>(store, fresh_epoch())?;
            let is_known = head.epoch == position.epoch && head.answers == position.applied;
            Ok(is_known && store.row_count::<Outgoing<P>>()? == 0)
        })
    }
}

/// Whether the hub knows of all that a game has applied, has no more for it, and has given the fate of all that it sent.
#[inline(never)]
fn is_settled<G: LeagueGames>(run: &Run, number: u8, sheet: Items) -> Result<bool, Stop> {
    let part = run.doors.posts().into_iter().find(|part| part.number == number);
    let (Some(head), None, Some(part)) = (sheet.first::<StreamHead>(), sheet.first::<Entry>(), part) else {
        return Ok(false);
    };
    run.doors.visit(part.folder, |lock| with_post::<G, _>(number, IsSettled(lock, head)).unwrap_or(Ok(true)))
}

/// The folders whose doors have yet to be told what a packet says of the league. Each is told with its first tables.
#[derive(Default)]
struct Untold {
    folders: heapless::Vec<Folder, { MOST_DOOR_FOLDERS + 1 }>,
    /// That of the league's sheet, until all have been told or one could not be.
    digest: Option<u32>,
}

impl Untold {
    #[inline(never)]
    fn tell(&mut self, run: &mut Run, is_due: impl Fn(Folder) -> bool) {
        while let Some(place) = self.folders.iter().position(|&folder| is_due(folder)) {
            let written = write_league_file(run, self.folders.remove(place));
            self.digest = run.go_on(written).and(self.digest);
        }
        if let Some(digest) = self.digest.take_if(|_| self.folders.is_empty()) {
            run.me.held.set(0, digest);
        }
    }
}

#[inline(never)]
fn take_league(run: &mut Run, sheet: Items, untold: &mut Untold) {
    if let Some(league) = sheet.first::<League>().filter(|league| league.board.number == run.me.number()) {
        run.me.league = league;
        run.bulletins = None;
        run.me.held.set(0, 0);
        run.has_written_league_files = true;
        *untold = Untold { folders: run.doors.folders(), digest: Some(sheet_digest(0, sheet)) };
    }
}

struct Accept<'a> {
    lock: &'a Lock,
    filter: &'a Filter,
    tables: Items<'a>,
    has_file: bool,
}

impl StandingsJob for Accept<'_> {
    type Output = Result<(), Stop>;

    #[inline(never)]
    fn run<S: Standings>(self) -> Result<(), Stop> {
        let mut buffer = [0; SHEET_BYTES];
        let mut shown = Sheet::new(&mut buffer);
        S::accept(self.lock, self.filter, self.tables, &mut shown)?;
        if self.has_file && !S::IS_SHOWN { Ok(()) } else { shown.items().write(S::FILE) }
    }
}

#[inline(never)]
fn take_tables<G: LeagueGames>(run: &mut Run, number: u8, tables: Items, untold: &mut Untold) -> Result<(), Stop> {
    let digest = sheet_digest(number, tables);
    let part = run.doors.standings().into_iter().find(|part| part.number == number);
    let Some(part) = part.filter(|_| digest != run.me.held.get(number)) else { return Ok(()) };
    untold.tell(run, |folder| Some(folder) == part.folder);
    run.bulletins = None;
    // A fault may leave the file with neither the old tables nor the new.
    run.me.held.set(number, 0);
    run.doors.visit_with_filter(part.folder, |lock, filter| {
        with_standings::<G, _>(number, Accept { lock, filter, tables, has_file: part.has_file }).unwrap_or(Ok(()))
    })?;
    run.me.held.set(number, digest);
    Ok(())
}

/// Those of the hub's `entries` that follow `applied`. There are none if the hub has answered another mark, and has not
/// sent this one, since there may then be a gap.
#[inline(never)]
fn entries_after<'a>(applied: Mark, head: &StreamHead, mut entries: Items<'a>) -> Items<'a> {
    if head.answers != applied {
        while entries.next_packed().is_some_and(|item| item.unpack::<Entry>().is_none_or(|entry| entry.mark != applied))
        {
        }
    }
    entries
}

/// One turn at applying a section's entries.
struct Apply<'a, 's> {
    lock: &'a Lock,
    filter: &'a Filter,
    league: &'a League,
    history: &'a mut History,
    head: StreamHead,
    sheet: Items<'s>,
    progress: &'a mut Progress<'s>,
}

/// Has `history` remember `entries`, and gives those of them that it has got through.
#[inline(never)]
fn remember<'e, P: Post>(
    store: &mut PostBatch<P>,
    history: &mut History,
    entries: Items<'e>,
    known: &Known,
) -> Result<Items<'e>, Stop> {
    let mut buffer = [0; SHEET_BYTES];
    let keepsakes = &mut Sheet::new(&mut buffer);
    let done = history::choose::<P>(store, entries, known, keepsakes)?;
    if !keepsakes.items().is_empty() {
        history.note(keepsakes.items())?;
    }
    Ok(done)
}

/// How far the entries of a section have been applied.
#[derive(Default)]
struct Progress<'a> {
    known: Known,
    /// Those that are in the history and have not been applied, and those after them.
    remembered: Items<'a>,
    entries: Items<'a>,
    /// The store's mark after the last turn.
    left_at: Option<Mark>,
}

impl Apply<'_, '_> {
    /// Applies entries until other nodes should be let in, and says whether there are more.
    #[inline(never)]
    fn take_turn<P: Post>(&mut self, store: &mut PostBatch<P>) -> Result<bool, Stop> {
        let Progress { known, remembered, entries, left_at } = &mut *self.progress;
        let position = inbox::position::<P>(store, fresh_epoch())?;
        // Between two turns the sysop may have reset the game, or restored it.
        if position.epoch != self.head.epoch || left_at.is_some_and(|mark| mark != position.applied) {
            return Ok(false);
        }
        if left_at.is_none() {
            *entries = inbox::within_limit(entries_after(position.applied, &self.head, self.sheet));
            if entries.is_empty() {
                return Ok(false);
            }
            known.look_up::<P>(store, *entries)?;
        }
        if remembered.is_empty() {
            inbox::read_ahead::<P>(store, *entries)?;
            *remembered = remember::<P>(store, self.history, *entries, known)?;
            *entries = entries.after(*remembered);
        } else {
            inbox::read_ahead::<P>(store, *remembered)?;
        }
        *left_at = Some(inbox::apply::<P>(store, self.filter, self.league, remembered, known)?);
        Ok(!remembered.is_empty() || !entries.is_empty())
    }
}

impl PostJob for Apply<'_, '_> {
    type Output = Result<bool, Stop>;

    #[inline(never)]
    fn run<P: Post>(mut self) -> Result<bool, Stop> {
        P::store().batch(self.lock, |store| self.take_turn::<P>(store))
    }
}

struct Recall<'a> {
    lock: &'a Lock,
    history: &'a mut History,
    from: u32,
}

impl PostJob for Recall<'_> {
    type Output = Result<(), Stop>;

    #[inline(never)]
    fn run<P: Post>(self) -> Result<(), Stop> {
        P::store().batch(self.lock, |store| self.history.send_again::<P>(store, self.from))
    }
}

#[inline(never)]
fn take_events<G: LeagueGames>(run: &mut Run, number: u8, mut sheet: Items) -> Result<(), Stop> {
    let Some(head) = sheet.next_packed().and_then(|item| item.unpack::<StreamHead>()) else { return Ok(()) };
    let Some(part) = run.doors.posts().into_iter().find(|part| part.number == number) else { return Ok(()) };
    let place = usize::from(number) % POSTS;
    run.me.taken[place] = head.has;
    if head.recall != 0 && head.recall != run.me.recalls[place] {
        let history = &mut History::open(&run.me, number)?;
        run.doors.visit(part.folder, |lock| {
            with_post::<G, _>(number, Recall { lock, history, from: head.recall_from }).unwrap_or(Ok(()))
        })?;
        run.me.recalls[place] = head.recall;
    }
    if sheet.is_empty() { Ok(()) } else { apply::<G>(run, &part, head, sheet) }
}

/// The lock is let go between turns, so that callers can play.
#[inline(never)]
fn apply<G: LeagueGames>(run: &mut Run, part: &Part, head: StreamHead, sheet: Items) -> Result<(), Stop> {
    let history = &mut History::open(&run.me, part.number)?;
    let progress = &mut Progress::default();
    while take_turn::<G>(run, part, history, head, sheet, progress)? {
        // They need no lock, and the time would otherwise be spent in keeping away from it. The run ends with any fault.
        let _ = bulletin::write_once::<G>(run);
    }
    Ok(())
}

#[inline(never)]
fn take_turn<'s, G: LeagueGames>(
    run: &Run,
    part: &Part,
    history: &mut History,
    head: StreamHead,
    sheet: Items<'s>,
    progress: &mut Progress<'s>,
) -> Result<bool, Stop> {
    let league = &run.me.league;
    run.doors.visit_with_filter(part.folder, |lock, filter| {
        let turn = Apply { lock, filter, league, history, head, sheet, progress };
        with_post::<G, _>(part.number, turn).unwrap_or(Ok(false))
    })
}
