//! The Frontier's store. Its seats are the players of FRONTIER.DAT, and the system is that file's world.
//!
//! A row is never deleted: seat 7 is always row 7, and is vacant unless it is of the system's era. A message that
//! is on its way, or unread, is a kept note in the journal, whose index gives its wave, its seats and its day.

use super::rules::days::{Books, arrival_order};
use super::rules::honours::Honours;
use super::rules::message::{Channel, Kind, Message, Wave};
use super::rules::paper::{Edition, Line, Notice};
use super::rules::seat::{Holder, Seat, SeatNumber};
use super::rules::stars::Visitor;
use super::rules::system::{Date, System};
use super::rules::{Draft, MOST_MESSAGES};
use super::visitors;
use crate::games::breed::league::{Gate, Held};
use doorjamb::prelude::league::Post as _;
use doorjamb::prelude::{
    Change, Day, Envelope, GameStore, Lock, Name, NoteId, Player, PlayerId, Row, Scan, Stop, StoreFile, Table, Topic,
    keep_best, record,
};
use heapless::{Vec, VecView};
use zerocopy::{FromZeros, IntoBytes};

const SEATS_FILE: &[u8] = b"FRONTIER.DAT";
const MESSAGES_FILE: &[u8] = b"FRONTIER.MSG";
pub const FILES: &[&[u8]] =
    &[SEATS_FILE, MESSAGES_FILE, Edition::FILE, Honours::FILE, Visitor::FILE, Held::FILE, Gate::OUTBOX, Gate::LEDGER];
/// All notes are kept ones, so the journal needs no more rows for others than the fewest that it can have.
const SPARE_ROWS: u16 = 32;

pub static FRONTIER: StoreFile<Seat, System, Post> =
    StoreFile::new(SEATS_FILE).journal(MESSAGES_FILE, SPARE_ROWS).tables(&[
        Table::of::<Edition>(),
        Table::of::<Honours>(),
        Table::of::<Visitor>(),
        Table::of::<Held>(),
        Gate::OUTBOX_TABLE,
        Gate::LEDGER_TABLE,
    ]);

/// The topic of a message on its way is its wave.
const WAVES: [Wave; 3] = [Wave::Peaceful, Wave::Landing, Wave::Returning];
pub const LANDINGS: Topic = Topic(Wave::Landing as u8);
pub const REPORTS: Topic = Topic(WAVES.len() as u8);
/// A message for another star that LEAGUE has still to take, and a bid or a fleet that awaits its answer from there.
pub const OUTBOUND: Topic = Topic(REPORTS.0 + 1);
pub const ABROAD: Topic = Topic(REPORTS.0 + 2);

pub const LINES_IN_A_LETTER: usize = 4;
pub type Letter = [Line; LINES_IN_A_LETTER];
/// A transaction holds 32 changes.
pub const MOST_REMOVALS: usize = 30;

record! {
    #[record(b"BRFRONTM", 1)]
    /// A message, with the words of a letter.
    pub struct Post {
        pub message: Message,
        pub letter: Letter,
    }
}

impl Row for Edition {
    const FILE: &[u8] = b"FRONTIER.NWS";

    fn key(&self) -> u32 {
        self.day.into()
    }
}

impl Row for Honours {
    const FILE: &[u8] = b"FRONTIER.HON";

    fn key(&self) -> u32 {
        self.era.into()
    }
}

pub type FrontierStore<'a> = GameStore<'a, Seat, System, Post>;

/// The store, while it is open.
pub struct Archive<'a> {
    pub store: FrontierStore<'a>,
    /// The words of any letter that the next commit posts.
    pub letter: Letter,
    /// The note that the next commit removes.
    arrived: Option<NoteId>,
}

impl<'a> Archive<'a> {
    #[inline(never)]
    pub fn open(lock: &'a Lock) -> Result<Self, Stop> {
        Ok(Self { store: FRONTIER.open(lock)?, letter: FromZeros::new_zeroed(), arrived: None })
    }

    /// Reads a seat's row, as it must be to be saved again. If the seat is vacant, so is the row's record.
    #[inline(never)]
    pub fn read_row(&mut self, number: SeatNumber, row: &mut Player<Seat>) -> Result<(), Stop> {
        if number.is_visitor() {
            return visitors::read_seat(&mut self.store, number, &mut row.data);
        }
        self.store.read_player_numbered(number.get().into(), row)?;
        if row.data.era != self.store.world().era {
            row.data.zero();
        }
        row.data.number = number;
        row.data.keep_in_range();
        Ok(())
    }

    /// Copies to a row's head what the index is to know of its seat. A deserted one is left out of the ranking.
    #[inline(never)]
    pub fn label(row: &mut Player<Seat>) {
        row.name = row.data.name;
        row.score = row.data.renown().into();
        row.mark = { row.data.account }.number();
        row.season = if row.data.holder() == Holder::Deserted { 0 } else { row.data.era };
    }

    /// Reads the seat of the caller who has `account` among Breed's players. If there is none, `seat` is vacant.
    #[inline(never)]
    pub fn find_seat(&mut self, account: PlayerId, seat: &mut Seat) -> Result<(), Stop> {
        let mut scan = Scan::default();
        while let Some(entry) = self.store.next_player(&mut scan)? {
            if entry.mark == account.number() {
                self.read_seat(SeatNumber::new(scan.number as u8), seat)?;
                if seat.is_caller() && { seat.account } == account {
                    return Ok(());
                }
            }
        }
        seat.zero();
        Ok(())
    }

    /// The id of a seat's row. The rows up to it are made if they are not there.
    #[inline(never)]
    pub fn id_of(&mut self, number: SeatNumber) -> Result<PlayerId, Stop> {
        loop {
            let id = self.store.id_of(number.get().into())?;
            if id != PlayerId::NOBODY || number.is_nobody() || number.is_visitor() {
                return Ok(id);
            }
            self.add_row()?;
        }
    }

    #[inline(never)]
    fn add_row(&mut self) -> Result<(), Stop> {
        self.store.save(&mut Player::new(&Name::NOBODY))
    }

    /// Lists the notes that `is_wanted` picks by their envelopes, as many of the oldest as fit.
    #[inline(never)]
    pub fn list(&mut self, notes: &mut VecView<NoteId>, is_wanted: &dyn Fn(&Envelope) -> bool) -> Result<(), Stop> {
        let mut scan = Scan::default();
        while let Some((id, envelope)) = self.store.next_envelope(&mut scan)? {
            if is_wanted(&envelope) {
                keep_best(notes, id, |&other| other < id);
            }
        }
        Ok(())
    }

    pub fn remove_notes(&mut self, notes: &[NoteId]) -> Result<(), Stop> {
        self.store.commit(notes.iter().copied().map(Change::remove_note))
    }

    /// Reads a day's edition of the paper, which may be empty.
    #[inline(never)]
    pub fn read_edition(&mut self, day: u8, edition: &mut Edition) -> Result<(), Stop> {
        let era = self.store.world().era;
        match self.store.row::<Edition>(day.into())? {
            Some(stored) if stored.era == era => *edition = stored,
            _ => edition.zero(),
        }
        edition.era = era;
        edition.day = day;
        Ok(())
    }

    /// The honours of the latest month before `era`. A month in which no caller joined has none.
    #[inline(never)]
    pub fn roll_before(&mut self, era: u16) -> Result<Option<Honours>, Stop> {
        const MOST_EMPTY_MONTHS: usize = 24;
        for earlier in (1..era).rev().take(MOST_EMPTY_MONTHS) {
            if let Some(honours) = self.store.row(earlier.into())? {
                return Ok(Some(honours));
            }
        }
        Ok(None)
    }

    /// Takes a step towards a new system: it removes some of the old one's messages, or when there are none left,
    /// enters its honours and replaces it.
    #[inline(never)]
    pub fn start_month(&mut self, date: Date, seed: u32) -> Result<(), Stop> {
        let mut notes = Vec::<NoteId, MOST_REMOVALS>::new();
        self.list(&mut notes, &|_| true)?;
        if !notes.is_empty() {
            return self.remove_notes(&notes);
        }
        let honours = Honours::as_they_stand(self)?;
        // If the world has been lost, the rows still tell which eras there have been.
        let era = honours.era.max(self.store.latest_season()?).wrapping_add(1).max(1);
        let system = System::new(era, date, seed);
        let roll = (honours.callers != 0).then(|| Change::put(&honours));
        self.store.commit(roll.into_iter().chain([Change::world(&system)]))
    }

    #[inline(never)]
    fn envelope(&mut self, message: &Message) -> Result<Envelope, Stop> {
        let topic = match message.channel() {
            Channel::Report => REPORTS,
            _ if message.receiver.is_visitor() => OUTBOUND,
            _ => Topic(message.wave() as u8),
        };
        let envelope = Envelope::private(topic, self.id_of(message.sender)?, self.id_of(message.receiver)?);
        Ok(envelope.kept().dated(Day(message.arrives.into())))
    }

    /// Puts the draft's news in today's edition, and says whether that changed it.
    #[inline(never)]
    fn print_news(&mut self, draft: &Draft, edition: &mut Edition) -> Result<bool, Stop> {
        let mut news = draft.messages.iter().filter(|message| message.channel() == Channel::News).peekable();
        if news.peek().is_none() {
            return Ok(false);
        }
        self.read_edition(draft.system.day, edition)?;
        let before = *edition;
        for story in news {
            if story.is(Kind::Notice) {
                edition.add_notice(&Notice { writer: story.sender, day: story.sent, line: self.letter[0] });
            } else {
                edition.add_story(story);
            }
        }
        Ok(before.as_bytes() != edition.as_bytes())
    }
}

impl Books for Archive<'_> {
    fn system(&self) -> System {
        self.store.world()
    }

    #[inline(never)]
    fn read_seat(&mut self, number: SeatNumber, seat: &mut Seat) -> Result<(), Stop> {
        let row = &mut Player::new_zeroed();
        self.read_row(number, row)?;
        *seat = row.data;
        Ok(())
    }

    #[inline(never)]
    fn next_arrival(&mut self) -> Result<Option<Message>, Stop> {
        let system = &self.store.world();
        let mut first = None;
        let mut scan = Scan::default();
        while let Some((id, envelope)) = self.store.next_envelope(&mut scan)? {
            if let Some(&wave) = WAVES.get(usize::from(envelope.topic.0))
                && envelope.day.0 <= system.day.into()
            {
                let order = (arrival_order(system, wave, SeatNumber::new(envelope.from.number() as u8)), id);
                if first.is_none_or(|first| order < first) {
                    first = Some(order);
                }
            }
        }
        let Some((_, id)) = first else { return Ok(None) };
        let Some(note) = self.store.note(id)? else { return Ok(None) };
        self.arrived = Some(id);
        self.letter = note.data.letter;
        Ok(Some(note.data.message))
    }

    #[inline(never)]
    fn commit(&mut self, draft: &Draft) -> Result<(), Stop> {
        let mut posts = Vec::<(Envelope, Post), MOST_MESSAGES>::new();
        for message in draft.messages.iter().filter(|message| message.channel() != Channel::News) {
            let letter = if message.is(Kind::Letter) { self.letter } else { FromZeros::new_zeroed() };
            let _ = posts.push((self.envelope(message)?, Post { message: *message, letter }));
        }
        let edition = &mut Edition::zeros();
        let has_news = self.print_news(draft, edition)?;
        let row = &mut Player::new_zeroed();
        let mut changes = Vec::<_, { MOST_MESSAGES + 4 }>::new();
        if !draft.seat.is_vacant() {
            self.id_of(draft.seat.number)?;
            self.read_row(draft.seat.number, row)?;
            row.data = draft.seat;
            Self::label(row);
            let _ = changes.push(Change::save(row));
        }
        let _ = changes.push(Change::world(&draft.system));
        for (envelope, post) in &posts {
            let _ = changes.push(Change::post(*envelope, post));
        }
        if let Some(note) = self.arrived.take() {
            let _ = changes.push(Change::remove_note(note));
        }
        if has_news {
            let _ = changes.push(Change::put(edition));
        }
        self.store.commit(changes)
    }
}
