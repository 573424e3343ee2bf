//! One caller's time on the Frontier. It holds no lock and no file between its methods.
//!
//! Each change starts from the seat as it is on the disk, under the lock, so no other node's work is ever undone.

use super::archive::{Archive, FRONTIER, Letter, MOST_REMOVALS, REPORTS};
use super::rules::days::{self, Books, Progress};
use super::rules::seat::{Seat, SeatNumber};
use super::rules::system::{Date, MOST_SEATS, System};
use super::rules::{Action, Denial, Draft};
use crate::games::breed::league;
use crate::games::breed::record::PLAYERS;
use crate::games::breed::rules::planets::Planet;
use crate::games::breed::rules::races::Race;
use crate::games::breed::rules::{Order, Refusal};
use doorjamb::prelude::{Day, Lock, Month, Name, NoteId, Player, PlayerId, Random, Stop, cold, monthly};
use heapless::Vec;
use zerocopy::{FromZeros, IntoBytes};

/// What became of an order or an action.
#[must_use]
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Outcome<Why> {
    /// It is saved, and may be shown.
    Done,
    Refused(Why),
    /// Nothing was done, since a dawn has come or the seat has gone. The visit must catch up first.
    Overtaken,
}

pub struct Visit {
    node: u16,
    /// The caller's record among Breed's players.
    account: PlayerId,
    pub name: Name,
    /// The door's date, and what the clock said when that was read.
    date: Date,
    clock: Day,
    /// As they were last read. The seat is vacant if the caller has none.
    pub system: System,
    pub seat: Seat,
    /// The start of the seat's row as it was last saved here, by which the store knows that it need read less.
    last_saved: Player<()>,
    /// The day of the last briefing in this visit, or 0.
    pub greeted_on: u8,
    /// How many fleets were coming for the caller when they last looked.
    pub threats: u8,
    pub is_in_league: bool,
}

impl Visit {
    #[inline(always)]
    pub fn new(node: u16, account: PlayerId, name: &Name) -> Self {
        let date = Date { season: 0, month: Month(0), day: 0 };
        let system = System::zeros();
        Self {
            node,
            account,
            name: *name,
            date,
            clock: Day(0),
            system,
            seat: Seat::zeros(),
            last_saved: Player::new_zeroed(),
            greeted_on: 0,
            threats: 0,
            is_in_league: false,
        }
    }

    pub fn lock(&self) -> Result<Lock, Stop> {
        Lock::take(self.node)
    }

    /// The Frontier goes by the calendar of Breed's own store, which a wrong clock cannot turn back.
    #[inline(never)]
    fn read_date(&mut self, lock: &Lock) -> Result<(), Stop> {
        self.clock = Day::today();
        let calendar = monthly::open(&PLAYERS, lock)?.world().calendar;
        let today = calendar.today;
        self.date = Date { season: calendar.season, month: today.month(), day: today.of_month() };
        Ok(())
    }

    /// Ends the call if the sysop has renamed or deleted the caller during it, before their old name is saved.
    fn check_account(&self, lock: &Lock) -> Result<(), Stop> {
        PLAYERS.open(lock)?.read_caller(self.account, &self.name, &mut Player::new_zeroed())
    }

    /// Takes a few steps towards today, and says whether it is there. Then the caller's seat has been read.
    #[inline(never)]
    pub fn catch_up(&mut self) -> Result<Progress, Stop> {
        let lock = self.lock()?;
        self.read_date(&lock)?;
        let progress = self.work_towards_today(&lock)?;
        if progress != Progress::UpToDate {
            lock.let_others_in()?;
        }
        Ok(progress)
    }

    /// Works until other nodes may have waited long enough, and says how the system stood before.
    #[inline(never)]
    fn work_towards_today(&mut self, lock: &Lock) -> Result<Progress, Stop> {
        let archive = &mut Archive::open(lock)?;
        self.system = archive.system();
        let progress = days::progress(&self.system, self.date);
        match progress {
            Progress::Behind => {
                days::step(archive)?;
                while days::progress(&archive.system(), self.date) == Progress::Behind && !lock.is_overdue() {
                    days::step(archive)?;
                }
            }
            Progress::MonthIsOver => {
                cold(|| league::send_off(lock, archive))?;
                cold(|| archive.start_month(self.date, Random::fresh().below(u32::MAX)))?;
            }
            Progress::UpToDate => archive.find_seat(self.account, &mut self.seat)?,
        }
        Ok(progress)
    }

    /// Reads the system and the caller's row, and says whether a change can be made to them.
    fn read_current(&mut self, archive: &mut Archive, row: &mut Player<Seat>) -> Result<bool, Stop> {
        self.system = archive.system();
        let _ = self.last_saved.write_to_prefix(row.as_mut_bytes());
        archive.read_row(self.seat.number, row)?;
        let is_mine = row.data.is_caller() && { row.data.account } == self.account;
        if is_mine {
            self.seat = row.data;
        }
        Ok(is_mine && self.is_up_to_date())
    }

    fn is_up_to_date(&self) -> bool {
        self.clock == Day::today() && days::progress(&self.system, self.date) == Progress::UpToDate
    }

    fn save_row(&mut self, archive: &mut Archive, row: &mut Player<Seat>) -> Result<(), Stop> {
        Archive::label(row);
        archive.store.save(row)?;
        self.seat = row.data;
        self.last_saved.as_mut_bytes().copy_from_slice(&row.as_bytes()[..size_of::<Player<()>>()]);
        Ok(())
    }

    /// Gives an order to the caller's colony.
    #[inline(never)]
    pub fn give_order(&mut self, order: Order) -> Result<Outcome<Refusal>, Stop> {
        let lock = self.lock()?;
        let archive = &mut Archive::open(&lock)?;
        let row = &mut Player::new_zeroed();
        if !self.read_current(archive, row)? {
            return Ok(Outcome::Overtaken);
        }
        if let Err(refusal) = row.data.give_order(order) {
            return Ok(Outcome::Refused(refusal));
        }
        self.save_row(archive, row).map(|()| Outcome::Done)
    }

    /// Notes that the caller has seen how things stand, and so any fleets that are coming.
    #[inline(never)]
    pub fn note_call(&mut self, place: u8) -> Result<(), Stop> {
        let lock = self.lock()?;
        self.check_account(&lock)?;
        let archive = &mut Archive::open(&lock)?;
        let row = &mut Player::new_zeroed();
        if !self.read_current(archive, row)? {
            return Ok(());
        }
        row.data.name = self.name;
        row.data.last_call = self.system.day;
        row.data.renown_seen = row.data.renown();
        row.data.place_seen = place;
        self.save_row(archive, row)
    }

    /// Does something about the seat `other`. What that sends for today has arrived by the time it returns.
    #[inline(never)]
    pub fn act(&mut self, action: Action, other: SeatNumber, letter: Option<&Letter>) -> Result<Outcome<Denial>, Stop> {
        let lock = self.lock()?;
        let archive = &mut Archive::open(&lock)?;
        if let Some(letter) = letter {
            archive.letter = *letter;
        }
        let outcome = cold(|| self.commit_action(archive, action, other))?;
        if outcome == Outcome::Done {
            while archive.system().arrivals_due() != 0 {
                days::step(archive)?;
            }
            self.system = archive.system();
            archive.read_seat(self.seat.number, &mut self.seat)?;
        }
        Ok(outcome)
    }

    #[inline(never)]
    fn commit_action(
        &mut self,
        archive: &mut Archive,
        action: Action,
        other: SeatNumber,
    ) -> Result<Outcome<Denial>, Stop> {
        let row = &mut Player::new_zeroed();
        if !self.read_current(archive, row)? {
            return Ok(Outcome::Overtaken);
        }
        let writer = row.id();
        archive.read_row(other, row)?;
        let is_letter_here = matches!(action, Action::Write) && !other.is_visitor();
        if is_letter_here && archive.store.letter(REPORTS, writer, row.id())?.is_err() {
            return Ok(Outcome::Refused(Denial::PostIsFull));
        }
        let draft = &mut Draft::new(self.system);
        draft.seat = self.seat;
        let done = if other.is_visitor() { draft.cross(action, &row.data) } else { draft.act(action, &row.data) };
        match done {
            Ok(()) => archive.commit(draft).map(|()| Outcome::Done),
            Err(denial) => Ok(Outcome::Refused(denial)),
        }
    }

    /// Gives the caller a seat, unless they have one. It is refused if the Frontier is full.
    #[inline(never)]
    pub fn join(&mut self, race: Race, planet: Planet) -> Result<Outcome<()>, Stop> {
        let lock = self.lock()?;
        self.check_account(&lock)?;
        let archive = &mut Archive::open(&lock)?;
        self.system = archive.system();
        let draft = &mut Draft::new(self.system);
        archive.find_seat(self.account, &mut draft.seat)?;
        if !self.is_up_to_date() || !draft.seat.is_vacant() {
            return Ok(Outcome::Overtaken);
        }
        let Some(number) = free_seat(archive)? else { return Ok(Outcome::Refused(())) };
        // What the seat's last governor left unread is not for the next.
        let mut unread = Vec::<NoteId, MOST_REMOVALS>::new();
        loop {
            archive.list(&mut unread, &|envelope| envelope.to.number() == number.get().into())?;
            if unread.is_empty() {
                break;
            }
            archive.remove_notes(&unread)?;
            unread.clear();
        }
        draft.seat.number = number;
        draft.seat_caller(&self.name, self.account, race, planet);
        archive.commit(draft).map(|()| Outcome::Done)
    }
}

/// Whether the player `account` had a seat when the Frontier was last visited. It makes no file.
#[inline(never)]
pub fn has_seat(node: u16, account: PlayerId) -> Result<bool, Stop> {
    let lock = Lock::take(node)?;
    let seat = &mut Seat::zeros();
    if FRONTIER.has_main_file()? {
        Archive::open(&lock)?.find_seat(account, seat)?;
    }
    Ok(seat.is_caller())
}

/// The seat that a newcomer would get: a new one, or else that of whoever has been away longest, if that is long
/// enough and nothing is on its way to them or from them.
pub fn free_seat(archive: &mut Archive) -> Result<Option<SeatNumber>, Stop> {
    let system = &archive.system();
    if system.seats < MOST_SEATS {
        return Ok(Some(SeatNumber::new(system.seats + 1)));
    }
    let seat = &mut Seat::zeros();
    let mut best = None;
    let mut earliest_call = u8::MAX;
    for number in system.seat_numbers() {
        archive.read_seat(number, seat)?;
        let last_call = if seat.is_caller() { seat.last_call } else { 0 };
        if seat.can_be_taken_over(system) && last_call < earliest_call {
            let row = u16::from(number.get());
            let mut voyages = Vec::<NoteId, 1>::new();
            archive
                .list(&mut voyages, &|it| it.topic != REPORTS && (it.from.number() == row || it.to.number() == row))?;
            if voyages.is_empty() {
                best = Some(number);
                earliest_call = last_call;
            }
        }
    }
    Ok(best)
}
