//! Carrying out an action, saying what came of it, and the questions that several pages ask.

use super::Screens;
use super::prose::place_name;
use crate::games::breed::frontier::archive::{Archive, Letter};
use crate::games::breed::frontier::rules::battle::{Defenders, FORTUNE_PERCENT, force_on};
use crate::games::breed::frontier::rules::days::Books;
use crate::games::breed::frontier::rules::seat::{Seat, SeatNumber};
use crate::games::breed::frontier::rules::system::Place;
use crate::games::breed::frontier::rules::{Action, Denial};
use crate::games::breed::frontier::visit::Outcome;
use crate::games::breed::layout::{Due, Prompt, end_line, offer_default};
use crate::games::breed::rules::units::Unit;
use doorjamb::prelude::parse::number;
use doorjamb::prelude::{Char, Key, Sink, Stop, Text, say, text};
use heapless::Vec;

const NOTE_ROW: u8 = 22;
const PROMPT_ROW: u8 = 23;

/// What came of an action.
#[derive(Clone, Copy)]
pub enum Remark {
    Done(Text),
    Denied(Denial),
    /// A dawn has come, so the page is out of date.
    Overtaken,
}

#[inline(never)]
fn write_denial(out: &mut dyn Sink, denial: Denial) {
    let text = match denial {
        Denial::Lacks(good) => return say!(out, "~JYou have not enough {} for that.", good.name()),
        Denial::LacksShip(unit) => {
            let facts = unit.facts();
            return say!(
                out,
                "~JYou lack this: {}. At the colony, Y and then {} buys one.",
                facts.name,
                Char(facts.key)
            );
        }
        Denial::NoObservatory => text!("A probe needs an observatory to guide it."),
        Denial::FewPeople => text!("It takes 50 settlers, and as many to stay behind."),
        Denial::Pointless => text!("That would be no use there."),
        Denial::NotYours => text!("That is not your outpost."),
        Denial::NotFree => text!("Settlers need an outpost with no owner and no guns. W sends cruisers."),
        Denial::Sheltered => text!("That newcomer is under the Charter's shelter."),
        Denial::Covered => text!("That home has just been raided, and the Charter's patrols cover it."),
        Denial::TooSmall => text!("The Charter forbids a raid on a caller with under half your renown."),
        Denial::LastOutpost => text!("The Charter protects a caller's last outpost."),
        Denial::Partner => text!("You have a treaty with them."),
        Denial::TooManyOutposts => text!("Five outposts are all that one governor may hold."),
        Denial::TooManyGuns => text!("An outpost has room for 40 guns."),
        Denial::TooManyTreaties => text!("You may have three treaties, counting one that is on offer."),
        Denial::TheirTreatiesAreFull => text!("They have three treaties already."),
        Denial::EnvoyIsOut => text!("Your last envoy is still waiting for an answer."),
        Denial::TooManyOffers => text!("You have two offers already. 1 or 2 takes one back."),
        Denial::BadTerms => text!("The market takes no offer outside those limits."),
        Denial::OfferGone => text!("That offer has gone."),
        Denial::DealtAlready => text!("You have taken that offer today. It may be there again tomorrow."),
        Denial::NoDealsLeft => text!("Each shuttle at home carries one deal a day, up to six. None is free."),
        Denial::EnoughForToday => text!("That is as many as one day allows."),
        Denial::BeaconIsWhole => text!("Your beacon is finished."),
        Denial::TooLate => text!("The month would be over before they arrived."),
        Denial::GateIsShut => text!("The gate has passed all that it can for today."),
        Denial::FleetIsAbroad => text!("You have a fleet among the stars already."),
        Denial::PostIsFull => text!("Too many of your letters are still unread."),
    };
    say!(out, "~J{}", text);
}

impl Screens<'_, '_> {
    /// Carries out an action, and says whether it was done. If so, `done` is the remark on it.
    pub(super) fn act(&mut self, action: Action, other: SeatNumber, done: Text) -> Result<bool, Stop> {
        self.act_with(action, other, None, done)
    }

    pub(super) fn act_with(
        &mut self,
        action: Action,
        other: SeatNumber,
        letter: Option<&Letter>,
        done: Text,
    ) -> Result<bool, Stop> {
        if self.door.ansi() {
            say!(self.door, "~7...");
        } else {
            end_line(self.door);
        }
        self.door.flush();
        let outcome = self.visit.act(action, other, letter)?;
        self.remark = Some(match outcome {
            Outcome::Done => Remark::Done(done),
            Outcome::Refused(denial) => Remark::Denied(denial),
            Outcome::Overtaken => Remark::Overtaken,
        });
        if outcome == Outcome::Done && self.due == Due::Nothing {
            self.due = Due::Changes;
        }
        Ok(outcome == Outcome::Done)
    }

    /// Begins a showing of the page in hand, and says whether it is still up to date. In lines of text, what came of
    /// the last action goes ahead of all else.
    #[inline(never)]
    pub(super) fn begin_round(&mut self) -> bool {
        if matches!(self.remark, Some(Remark::Overtaken)) {
            return false;
        }
        if !self.door.ansi() {
            end_line(self.door);
            self.write_remark();
            end_line(self.door);
        }
        true
    }

    /// Whether a part of the page is written, if it comes whenever `least` is due.
    pub(super) fn shows(&self, least: Due) -> bool {
        self.due.includes(least, self.door)
    }

    /// Reads another's seat, for a page to show what the caller may know of it.
    #[inline(never)]
    pub(super) fn read_seat(&mut self, number: SeatNumber, seat: &mut Seat) -> Result<(), Stop> {
        self.door.flush();
        Archive::open(&self.visit.lock()?)?.read_seat(number, seat)
    }

    /// Starts the last line but one, which is for remarks and for what a question needs.
    #[inline(never)]
    pub(super) fn start_note(&mut self) {
        self.start_row(NOTE_ROW);
    }

    #[inline(never)]
    pub(super) fn start_prompt(&mut self) {
        self.start_row(PROMPT_ROW);
    }

    fn start_row(&mut self, row: u8) {
        if self.door.ansi() {
            self.door.at(0, row);
            say!(self.door, "~7~2 ");
        } else {
            end_line(self.door);
        }
    }

    fn write_remark(&mut self) {
        match self.remark.take() {
            Some(Remark::Done(text)) => say!(self.door, "~K{}", text),
            Some(Remark::Denied(denial)) => write_denial(self.door, denial),
            Some(Remark::Overtaken) | None => {}
        }
    }

    /// Shows the remark, and waits for any key.
    #[inline(never)]
    pub(super) fn pause_on_remark(&mut self) -> Result<(), Stop> {
        self.start_note();
        self.write_remark();
        self.start_prompt();
        self.door.pause()
    }

    /// Ends a page with the remark and its keys, and waits for one.
    pub(super) fn ask_key(&mut self, prompt: &Prompt) -> Result<Key, Stop> {
        self.start_note();
        self.write_remark();
        self.start_prompt();
        let key = prompt.ask(self.door, self.due, &mut self.heard.directions)?;
        self.due = Due::after(key, self.door);
        Ok(key)
    }

    /// Ends a question, and reads a number. Enter is `default`, and what is no number is 0.
    pub(super) fn ask_number(&mut self, default: i32) -> Result<i32, Stop> {
        let mut typed = Vec::<u8, 3>::new();
        offer_default(self.door, default.into());
        self.door.read_line(&mut typed)?;
        Ok(match typed.trim_ascii() {
            [] => default,
            digits => number(digits, 10).map_or(0, |(number, _)| number as i32),
        })
    }

    /// Whether the caller knows what defends the places of `owner`.
    pub(super) fn knows_of(&self, owner: &Seat) -> bool {
        let me = &self.visit.seat;
        owner.is_vacant() || owner.number == me.number || me.today.probed.has(owner.number)
    }

    pub(super) fn probe(&mut self, owner: &Seat) -> Result<(), Stop> {
        self.act(Action::Probe, owner.number, text!("The probe's figures are yours until dawn.")).map(drop)
    }

    /// Asks how many cruisers are to attack `place`, which belongs to `owner`, and sends them.
    pub(super) fn plan_attack(&mut self, owner: &Seat, place: Place) -> Result<(), Stop> {
        let system = &self.visit.system;
        let me = &self.visit.seat;
        if let Err(denial) = me.may_attack(system, owner, place) {
            self.remark = Some(Remark::Denied(denial));
            return Ok(());
        }
        let lands = system.day + me.days_to(owner, place);
        let force = force_on(system, lands, me.ship_force());
        let defence = Defenders::of(system, owner, place).force;
        let fleet = me.ships(Unit::Cruiser);
        let ends_shelter = owner.is_caller() && me.is_sheltered(system.day);
        // So many win even with the worst fortune, unless the defence grows meanwhile.
        let enough = 1 + defence * (100 + FORTUNE_PERCENT / 2) / (100 - FORTUNE_PERCENT) / force;
        self.start_note();
        say!(self.door, "~OLands on day {}, at {} a cruiser. ", lands, force);
        let mut default = 0;
        if self.knows_of(owner) {
            say!(self.door, "Defence {,}: {} is even, {} is safe.", defence, 1 + defence / force, enough);
            default = if fleet * force > defence { fleet.min(enough) } else { 0 };
        } else {
            say!(self.door, "Their defence is unknown: R probes.");
        }
        self.start_prompt();
        if ends_shelter {
            say!(self.door, "~JThis ends your shelter.~7 ");
        }
        if place.is_home() {
            say!(self.door, "Raid");
        } else {
            say!(self.door, "Seize {}", &place_name(place));
        }
        say!(self.door, " with how many of {}?", fleet);
        let ships = self.ask_number(default)?.min(fleet);
        if ships != 0 {
            let done = text!("The fleet is away. It will not guard you until it is back.");
            self.act(Action::Attack(place, ships as u8), owner.number, done)?;
        }
        Ok(())
    }
}
