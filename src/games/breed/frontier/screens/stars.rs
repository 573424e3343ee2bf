//! The stars: the Frontiers of the league's other boards, and letters, deals and raids across to them.

use super::prose::count_of;
use super::{Remark, Screens};
use crate::games::breed::frontier::archive::Archive;
use crate::games::breed::frontier::rules::battle::FORTUNE_PERCENT;
use crate::games::breed::frontier::rules::goods::Side;
use crate::games::breed::frontier::rules::seat::{Seat, SeatNumber};
use crate::games::breed::frontier::rules::stars::{BOARDS_CROSSINGS_A_DAY, CROSSINGS_A_DAY, Profile, Star, TEAM};
use crate::games::breed::frontier::rules::system::{Draw, Place};
use crate::games::breed::frontier::rules::{Action, Denial};
use crate::games::breed::frontier::visitors;
use crate::games::breed::layout::{Due, Prompt, Topic, is_way_out, say_either};
use crate::games::breed::league::{STARS_FILE, show_teams};
use crate::games::breed::rules::units::Unit;
use doorjamb::prelude::league::{Items, SHEET_BYTES};
use doorjamb::prelude::{Change, Char, Key, Stop, Text, cold, say, text};
use heapless::Vec;

const MOST_STARS: usize = 8;
/// The column and the row of each star on the chart, and of our own.
const PLACES: [(u8, u8); MOST_STARS] = [(53, 3), (12, 7), (20, 2), (56, 8), (3, 4), (60, 5), (31, 9), (39, 1)];
const OUR_PLACE: (u8, u8) = (33, 5);
const CHART_ROWS: u8 = 9;
const SPECKS: u32 = 45;
const SPECK: u8 = 0xFA;
const SPECK_PEN: u8 = 0x08;

const STARS_PROMPT: Prompt = Prompt {
    topic: Topic::Stars,
    in_colour: text!("~GA ~Pletter~G picks a star. ~PT~Gable of the league  ~PEnter~G back"),
    in_words: text!("A letter picks a star, and T gives the league's table. Space repeats."),
    name: text!("Stars"),
};
const STAR_PROMPT: Prompt = Prompt {
    topic: Topic::Star,
    in_colour: text!("~GA ~Pnumber~G picks a governor to write to, deal with or raid. ~PEnter~G back"),
    in_words: text!("A number picks a governor to write to, deal with or raid. Space repeats."),
    name: text!("This star"),
};

type Stars = Vec<Star, MOST_STARS>;
type Team = Vec<Profile, TEAM>;

impl Screens<'_, '_> {
    /// Reads the stars that are in our month, and the team of the one that is `chosen`.
    fn read_stars(&mut self, stars: &mut Stars, chosen: Option<&Star>, team: &mut Team) -> Result<(), Stop> {
        self.door.flush();
        let mut buffer = [0; SHEET_BYTES];
        let items = Items::read(&self.visit.lock()?, STARS_FILE, &mut buffer)?;
        let month = self.visit.system.month;
        let is_chosen = |profile: &Profile| chosen.is_some_and(|star| star.board.number == profile.board);
        *stars = items.all::<Star>().filter(|star| month == { star.month }).take(MOST_STARS).collect();
        *team = items.all::<Profile>().filter(is_chosen).take(TEAM).collect();
        Ok(())
    }

    #[inline(never)]
    fn draw_stars(&mut self, stars: &[Star]) {
        let door = &mut *self.door;
        for speck in 0..SPECKS {
            let spot = self.visit.system.draw(Draw::Stars, !speck, 78 * u32::from(CHART_ROWS));
            door.fill(1 + (spot % 78) as u8, 1 + (spot / 78) as u8, 1, SPECK, SPECK_PEN);
        }
        door.at(OUR_PLACE.0, OUR_PLACE.1);
        say!(door, "~C░▒~K█~C▒░ ~KYou are here");
        for ((key, star), (column, row)) in (b'A'..).zip(stars).zip(PLACES) {
            let inks = [text!("~G░~L■~G░"), text!("~E░~J■~E░"), text!("~B░~O■~B░")];
            door.at(column, row);
            say!(door, "{} ~P{} ~7{-12}", inks[usize::from(key) % inks.len()], Char(key), &star.board.name);
        }
        door.at(0, CHART_ROWS + 1);
    }

    fn write_gate(&mut self) {
        let own = CROSSINGS_A_DAY.saturating_sub(self.visit.seat.today.crossings);
        let left = own.min(BOARDS_CROSSINGS_A_DAY.saturating_sub(self.visit.system.crossings));
        say!(self.door, "\n ~GCrossings left today: ~P{}~G.", left);
        if self.due >= Due::Page || !self.door.is_speech() {
            say!(self.door, " A letter, a deal or a fleet is one.");
        }
        say!(self.door, "\n");
    }

    #[inline(never)]
    fn list_stars(&mut self, stars: &[Star]) {
        if self.door.ansi() {
            self.draw_stars(stars);
        }
        let door = &mut *self.door;
        if stars.is_empty() {
            say!(door, "\n ~7No star is in sight yet. Each is another board's Frontier, and shows once\n");
            say!(door, " someone has landed there this month and the mail has come.\n");
        } else {
            say_either!(
                door,
                "\n~M   Star, and board                          Governors  Renown of its best five\n",
                ""
            );
        }
        for (key, star) in (b'A'..).zip(stars) {
            say_either!(
                door,
                " ~P{} ~7{-40} {9}~L{,25}\n",
                "{}, {}: governors {}, renown of its best five {,}.\n",
                Char(key),
                &star.board.name,
                star.governors,
                star.renown
            );
        }
        self.write_gate();
    }

    #[inline(never)]
    pub(super) fn visit_stars(&mut self) -> Result<(), Stop> {
        let stars = &mut Stars::new();
        let team = &mut Team::new();
        while self.begin_round() {
            if self.shows(Due::Page) {
                self.title_bar();
                say!(self.door, "The stars~7\n");
                self.read_stars(stars, None, team)?;
                self.list_stars(stars);
            }
            match self.ask_key(&STARS_PROMPT)? {
                key if is_way_out(key) => break,
                Key::Char(b'T') => cold(|| show_teams(self.door))?,
                Key::Char(letter @ b'A'..) => {
                    if let Some(&star) = stars.get(usize::from(letter - b'A')) {
                        self.read_stars(stars, Some(&star), team)?;
                        self.visit_star(&star, team)?;
                        // A listener has heard the list.
                        self.due = if self.door.is_speech() { Due::Nothing } else { Due::Page };
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn write_profile(&mut self, key: u8, profile: &Profile) {
        let door = &mut *self.door;
        let day = self.visit.system.day;
        let standing = match day + 2 {
            lands if lands < profile.sheltered_until => text!("~Gsheltered"),
            lands if lands < profile.covered_until => text!("~Gjust raided"),
            _ => text!(""),
        };
        say_either!(
            door,
            " ~P{} {-30}~L{,11}~7{,11}  {}\n",
            "{}, {}: renown {,}, defence {,}. {}\n",
            key,
            &profile.name,
            profile.renown,
            profile.defence,
            standing
        );
        for (letter, offer) in (b'A'..).zip(profile.offers).filter(|(_, offer)| offer.lots != 0) {
            let ware = offer.good();
            let verb = if offer.side() == Side::Selling { text!("~Osells") } else { text!("~Lbuys") };
            say_either!(
                door,
                "   ~G{} {}~7 {} {} for ~P{}",
                "{}, {} {} {} for {}. ",
                Char(letter),
                verb,
                ware.lot(),
                ware.name(),
                offer.price
            );
        }
        say_either!(door, "\n\n", "\n");
    }

    #[inline(never)]
    fn visit_star(&mut self, star: &Star, team: &[Profile]) -> Result<(), Stop> {
        self.due = Due::Page;
        while self.begin_round() {
            if self.shows(Due::Page) {
                self.title_bar();
                say_either!(
                    self.door,
                    "{}~7\n\n~M   Governor, as the last mail had it  Renown    Defence\n",
                    "{}, as the last mail had it\n",
                    &star.board.name
                );
                for (key, profile) in (1..).zip(team) {
                    self.write_profile(key, profile);
                }
            }
            // A listener has had this with the list of stars.
            let is_heard = self.due == Due::Page && self.door.is_speech();
            if self.shows(Due::Changes) && !is_heard {
                self.write_gate();
            }
            match self.ask_key(&STAR_PROMPT)? {
                key if is_way_out(key) => break,
                Key::Char(digit @ b'1'..=b'9') => {
                    if let Some(profile) = team.get(usize::from(digit - b'1')) {
                        self.approach(star, profile)?;
                    }
                }
                _ => {}
            }
        }
        Ok(())
    }

    /// Asks what the caller wants with a governor of another star, and sends it.
    #[inline(never)]
    fn approach(&mut self, star: &Star, profile: &Profile) -> Result<(), Stop> {
        self.start_note();
        self.start_prompt();
        say_either!(
            self.door,
            "~P{-20} L~Getter  ~PW~Gar: raid their home  ",
            "{}: L writes, W raids their home, ",
            &profile.name
        );
        if profile.offers.iter().any(|offer| offer.lots != 0) {
            say_either!(self.door, "~PA~G, ~PB~G deal  ", "A or B takes an offer, ");
        }
        say_either!(self.door, "~PEnter~G back~7 ", "and Enter goes back: ");
        let action = match self.door.command()? {
            Key::Char(b'L') => Action::Write,
            Key::Char(b'W') => Action::Attack(Place::HOME, 0),
            Key::Char(b'A') => Action::Deal(0, profile.offers[0]),
            Key::Char(b'B') => Action::Deal(1, profile.offers[1]),
            _ => return Ok(()),
        };
        if !self.may_cross(action) {
            return Ok(());
        }
        let Some(number) = self.enrol(star, profile)? else {
            self.remark = Some(Remark::Denied(Denial::GateIsShut));
            return Ok(());
        };
        match action {
            Action::Write => self.write_letter(number),
            Action::Attack(..) => self.plan_raid(number, profile.defence.into()),
            _ => {
                const DONE: Text = text!("You have paid. The cargo, or your money, comes back with the mail.");
                self.act(action, number, DONE).map(drop)
            }
        }
    }

    /// Says whether the gate is open to `action`. If not, the remark says why.
    pub(super) fn may_cross(&mut self, action: Action) -> bool {
        self.remark = self.visit.seat.may_cross(&self.visit.system, action).err().map(Remark::Denied);
        self.remark.is_none()
    }

    /// Gives the number that a governor of another star has here.
    #[inline(never)]
    fn enrol(&mut self, star: &Star, profile: &Profile) -> Result<Option<SeatNumber>, Stop> {
        self.door.flush();
        let lock = self.visit.lock()?;
        let store = &mut Archive::open(&lock)?.store;
        let Some(visitor) = &mut visitors::find(store, &star.board, profile.identity)? else { return Ok(None) };
        visitor.profile = *profile;
        store.commit([Change::put(visitor)]).map(|()| Some(visitor.number))
    }

    /// Has no more letters from a visitor reach the caller this month.
    #[inline(never)]
    pub(super) fn block(&mut self, number: SeatNumber) -> Result<(), Stop> {
        self.door.flush();
        let lock = self.visit.lock()?;
        let store = &mut Archive::open(&lock)?.store;
        let Some(visitor) = &mut visitors::read(store, number)? else { return Ok(()) };
        visitor.blocked_by.set(self.visit.seat.number, true);
        store.commit([Change::put(visitor)])
    }

    #[inline(never)]
    fn may_raid(&mut self, number: SeatNumber) -> Result<bool, Stop> {
        let target = &mut Seat::zeros();
        self.read_seat(number, target)?;
        self.remark = self.visit.seat.may_attack(&self.visit.system, target, Place::HOME).err().map(Remark::Denied);
        Ok(self.remark.is_none())
    }

    #[inline(never)]
    fn plan_raid(&mut self, number: SeatNumber, defence: i32) -> Result<(), Stop> {
        if !self.may_raid(number)? {
            return Ok(());
        }
        let me = &self.visit.seat;
        let force = me.ship_force();
        let fleet = me.ships(Unit::Cruiser);
        let ends_shelter = me.is_sheltered(self.visit.system.day);
        let enough = 1 + defence * (100 + FORTUNE_PERCENT / 2) / (100 - FORTUNE_PERCENT) / force;
        self.start_note();
        let even = &count_of((1 + defence / force).min(u8::MAX.into()) as u8, text!("cruiser"));
        say!(self.door, "~OAn even fight takes {}, and they will have two days' warning.", even);
        self.start_prompt();
        if ends_shelter {
            say!(self.door, "~JThis ends your shelter.~7 ");
        }
        say!(self.door, "Raid with how many of {}?", fleet);
        let ships = self.ask_number(if fleet >= enough { enough } else { 0 })?.min(fleet);
        if ships != 0 {
            let done = text!("The fleet is through the gate. It will be gone three days at least.");
            self.act(Action::Attack(Place::HOME, ships as u8), number, done)?;
        }
        Ok(())
    }
}
