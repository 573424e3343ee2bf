//! Hiring employees, naming them, and keeping enough of them in range of the caller.

use super::SavedGame;
use super::open_game::{Changes, OpenGame, label};
use super::records::PlayerRecord;
use super::reposting::Reposting;
use super::roster::{CARDS_AT_ONCE, Roster};
use super::rounds::STAFF_AT_ONCE;
use crate::games::rancho::config::{Config, ConfigKey};
use crate::games::rancho::language::{random_line, sample_lines};
use crate::games::rancho::rules::character::{FEMALE, Gender, Handle};
use crate::games::rancho::rules::meeting::RosterCard;
use crate::games::rancho::rules::rivals::Muster;
use crate::games::rancho::rules::{Context, staff};
use doorjamb::prelude::files::Path;
use doorjamb::prelude::{Change, Line, MOST_PLAYERS, Name, Random, Scan, Stop, cold, say};
use heapless::Vec;
use zerocopy::FromZeros;

/// After this many names from the lists have all seemed taken, the last is given a number if it needs one.
const NAMES_TRIED: u8 = 8;

/// The names that are read from a list at once, when many are wanted.
const NAMES_AT_ONCE: usize = 16;

#[derive(Clone, Copy)]
enum NameList {
    Girls,
    Boys,
    Surnames,
}

impl NameList {
    fn file(self) -> &'static [u8] {
        match self {
            Self::Girls => b"GIRLNAME.LST",
            Self::Boys => b"BOYSNAME.LST",
            Self::Surnames => b"LASTNAME.LST",
        }
    }
}

/// Names that have been read from each list, and not yet used.
#[derive(Default)]
pub struct NamePool([Vec<Handle, NAMES_AT_ONCE>; 3]);

impl NamePool {
    #[inline(never)]
    fn draw(&mut self, list: NameList, random: &mut Random, name: &mut Line) {
        let names = &mut self.0[list as usize];
        if names.is_empty() {
            // A fault has been reported, and the other lists will have to do.
            let add = &mut |line: &[u8]| _ = names.push(Handle::new(line, 0));
            if sample_lines(list.file(), NAMES_AT_ONCE as u32, random, add).is_err() && names.is_empty() {
                return;
            }
        }
        if names.is_empty() {
            return random_line(list.file(), random, name);
        }
        let drawn = names.swap_remove(random.below(names.len() as u32) as usize);
        let _ = name.extend_from_slice(drawn.bytes());
    }
}

/// A name from the lists.
#[inline(never)]
pub fn make_name(gender: Gender, surname: bool, random: &mut Random) -> Handle {
    compose_name(gender, surname, &mut |list, name| random_line(list.file(), random, name))
}

/// A name whose parts `draw` reads.
#[inline(never)]
fn compose_name(gender: Gender, surname: bool, draw: &mut dyn FnMut(NameList, &mut Line)) -> Handle {
    let mut name = Line::new();
    let mut last = Line::new();
    draw(if gender == FEMALE { NameList::Girls } else { NameList::Boys }, &mut name);
    if surname || name.is_empty() {
        draw(NameList::Surnames, &mut last);
        say!(&mut name, " {}", &last[..]);
    }
    Handle::new(if name.trim_ascii().is_empty() { b"Pat" } else { name.trim_ascii() }, 0xEE)
}

/// A bit for the hash of each handle in use, so that hiring many reads the roster only once. A handle whose bit is
/// clear is certainly free.
pub struct HandlesInUse([u8; 256]);

impl HandlesInUse {
    /// Sets the bit of `handle`, and says whether it was clear.
    #[inline(never)]
    fn claim(&mut self, handle: &Handle) -> bool {
        let hash = handle.letters().fold(0u16, |hash, letter| hash.wrapping_mul(31).wrapping_add(letter.into()));
        let byte = &mut self.0[usize::from(hash / 8) % 256];
        let bit = 1 << (hash % 8);
        let was_clear = *byte & bit == 0;
        *byte |= bit;
        was_clear
    }
}

impl Roster {
    /// Gives `each` the number and the card of each of the first `players`.
    #[inline(always)]
    pub(super) fn each_card(&mut self, players: u16, mut each: impl FnMut(u16, &RosterCard)) -> Result<(), Stop> {
        let mut batch = [RosterCard::new_zeroed(); CARDS_AT_ONCE as usize];
        for done in (0..players).step_by(CARDS_AT_ONCE.into()) {
            let cards = &mut batch[..usize::from(CARDS_AT_ONCE.min(players - done))];
            self.cards(done + 1, cards)?;
            (done + 1..).zip(cards).for_each(|(number, card)| each(number, card));
        }
        Ok(())
    }
}

impl SavedGame<'_> {
    /// Sees that the caller, who has just begun a round, has rivals in range. Each is a save of its own, so if this is
    /// cut short the next round makes it up.
    #[inline(never)]
    pub(super) fn muster_rivals(&mut self) -> Result<(), Stop> {
        self.visit_with(&mut |files, me, context| cold(|| files.muster_rivals(me, context)))
    }
}

impl OpenGame<'_> {
    #[inline(never)]
    fn muster_rivals(&mut self, me: &PlayerRecord, context: &mut Context) -> Result<(), Stop> {
        let muster = &mut Muster::new(&me.data, context);
        if muster.shortfall == 0 || !self.world.has(me) {
            return Ok(());
        }
        self.count_staff(muster, context)?;
        while let Some(number) = muster.next_candidate() {
            self.reassign(number, muster, context.config)?;
        }
        while !self.store.is_full() && muster.hires_relief(context.config) {
            let handles = &mut self.handles_in_use()?;
            let number = self.recruit(context, handles)?;
            self.reassign(number, muster, context.config)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn count_staff(&mut self, muster: &mut Muster, context: &Context) -> Result<(), Stop> {
        self.roster.each_card(self.store.last_number(), |number, card| muster.consider(number, card, context))
    }

    #[inline(never)]
    fn reassign(&mut self, number: u16, muster: &mut Muster, config: &Config) -> Result<(), Stop> {
        let Some(employee) = &mut self.character(number)? else { return Ok(()) };
        if !muster.reassign(&mut employee.data, config) {
            return Ok(());
        }
        // The first release could give two employees one name.
        let person = &mut employee.data.person;
        if self.roster.has_handle(&person.handle, number - 1)? {
            let handles = &mut self.handles_in_use()?;
            person.handle = self.new_handle(person.gender, config, handles, None, &mut person.random)?;
        }
        self.save(employee)
    }

    #[inline(never)]
    pub fn handles_in_use(&mut self) -> Result<HandlesInUse, Stop> {
        let mut handles = HandlesInUse([0; _]);
        self.roster.each_card(self.store.last_number(), |_, card| _ = handles.claim(&card.handle))?;
        Ok(handles)
    }

    /// A handle for an employee, which nobody else has.
    #[inline(never)]
    fn new_handle(
        &mut self,
        gender: Gender,
        config: &Config,
        handles: &mut HandlesInUse,
        mut pool: Option<&mut NamePool>,
        random: &mut Random,
    ) -> Result<Handle, Stop> {
        let mut handle = Handle::new_zeroed();
        for _ in 0..NAMES_TRIED {
            let has_surname = config.is_on(ConfigKey::RobotLastname);
            handle = match &mut pool {
                Some(pool) => compose_name(gender, has_surname, &mut |list, name| pool.draw(list, random, name)),
                None => make_name(gender, has_surname, random),
            };
            if handles.claim(&handle) {
                return Ok(handle);
            }
        }
        let handle = self.free_handle(&handle)?;
        handles.claim(&handle);
        Ok(handle)
    }

    /// The lowest free number after `after`. New players get them in turn.
    #[inline(never)]
    fn free_number(&mut self, after: u16) -> Result<u16, Stop> {
        if self.store.players() == self.store.last_number() {
            return Ok(self.store.last_number().max(after) + 1);
        }
        let mut number = after + 1;
        let scan = &mut Scan::after(after);
        while self.store.next_player(scan)?.is_some() && scan.number == number {
            number += 1;
        }
        Ok(number)
    }

    /// An employee who is to get `number`, with a handle that nobody else has.
    #[inline(never)]
    fn applicant(
        &mut self,
        number: u16,
        context: &mut Context,
        handles: &mut HandlesInUse,
        pool: Option<&mut NamePool>,
    ) -> Result<PlayerRecord, Stop> {
        let mut random = Random::new(u64::from(Random::fresh().below(u32::MAX)) << 16 | u64::from(number));
        let (gender, preference) = staff::sort_of_employee(context.config, &mut random);
        let handle = self.new_handle(gender, context.config, handles, pool, &mut random)?;
        let mut name = Path::new();
        say!(&mut name, "NO NAME {}", number);
        let mut employee = PlayerRecord::new(&Name::new(&name).unwrap_or(Name::NOBODY));
        employee.season = self.world.season;
        employee.data.check_in(&handle, gender, preference, random);
        employee.data.person.cycle = self.world.night.cycle;
        staff::hire(&mut employee.data, context);
        context.maze.check_reads()?;
        label(&mut employee);
        Ok(employee)
    }

    /// Adds an employee, and gives their number.
    #[inline(never)]
    pub fn recruit(&mut self, context: &mut Context, handles: &mut HandlesInUse) -> Result<u16, Stop> {
        let number = self.free_number(0)?;
        let employee = &mut self.applicant(number, context, handles, None)?;
        self.save(employee)?;
        Ok(employee.number())
    }

    /// Adds some of the employees that the night has yet to hire, and says how many. They may count only once the world
    /// is saved.
    #[inline(never)]
    pub(super) fn recruit_several(
        &mut self,
        context: &mut Context,
        handles: &mut HandlesInUse,
        pool: &mut NamePool,
        reposting: &mut Reposting,
    ) -> Result<u16, Stop> {
        let mut employees = Vec::<PlayerRecord, STAFF_AT_ONCE>::new();
        let wanted = self.world.night.hiring.min(MOST_PLAYERS.saturating_sub(self.store.players()));
        let mut number = 0;
        while !employees.is_full() && employees.len() < wanted.into() {
            number = self.free_number(number)?;
            let employee = self.applicant(number, context, handles, Some(pool))?;
            // A handle that seemed taken was looked for in the roster, which lacks these.
            if employees.iter().any(|other| other.data.person.handle.reads_as(&employee.data.person.handle)) {
                break;
            }
            let _ = employees.push(employee);
        }
        let count = employees.len() as u16;
        self.world.night.hiring -= count;
        if self.store.can_append(employees.len()) {
            self.store.append(&mut employees)?;
        } else {
            self.commit(Changes::from_iter(employees.iter_mut().map(Change::save)))?;
        }
        for employee in &employees {
            reposting.post(&mut self.roster, employee.number(), &RosterCard::of(&employee.data))?;
        }
        reposting.write_cards(&mut self.roster)?;
        Ok(count)
    }
}
