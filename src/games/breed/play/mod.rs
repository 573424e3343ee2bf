//! A call to Breed.

mod campaign;
mod chart;
mod coach;
mod colony;
mod ending;
mod globe;
mod goals;
mod gossip;
mod map;
mod messages;
mod panel;
mod report;
mod yard;

use super::record::{self, Governor, Honours, PLAYERS, Prize};
use super::rules::goals::{DATE, Verdict};
use super::rules::{Colony, Order, Refusal};
use super::scenario::{Audience, Catalogue, Faults};
use super::{SCENARIOS, TITLE, TURNS};
use doorjamb::prelude::monthly::Move;
use doorjamb::prelude::monthly::{Membership, end_menu};
use doorjamb::prelude::{Door, Lock, Stop, say, text};

/// What came of the last order, besides what the colony shows.
#[derive(Clone, Copy, PartialEq)]
enum Remark {
    None,
    Refused(Refusal),
    /// A ship has left for this planet.
    Sent(u8),
    NoTurns,
    Overtaken,
    Won(Prize),
}

struct Sitting<'a, 'd> {
    door: &'a mut Door<'d>,
    membership: Membership<Governor>,
    remark: Remark,
}

/// Starts a page with a blue bar, for its title to be written on.
#[inline(never)]
fn title_bar(door: &mut Door) {
    say!(door, "~7~1~e~2 ~L");
}

/// The whole call.
#[inline(never)]
pub fn visit(door: &mut Door) -> Result<(), Stop> {
    let mut catalogue = Catalogue::new(door.options().text(&SCENARIOS));
    catalogue.survey(&mut Faults::new(Audience::Log));
    let sitting = &mut Sitting { membership: Membership::join(&PLAYERS, door)?, door, remark: Remark::None };
    if sitting.colony().verdict() == Verdict::Won {
        // In case the power failed between saving the win and entering it.
        sitting.honour()?;
    }
    sitting.door.greet()?;
    loop {
        match sitting.menu()? {
            b'C' => sitting.govern()?,
            b'N' if sitting.choose_scenario(&catalogue)? => sitting.govern()?,
            b'N' => {}
            b'S' => sitting.membership.show_table(sitting.door, TITLE)?,
            b'I' => sitting.door.read_page(b"RULES.ANS")?,
            _ => break,
        }
        sitting.membership.refresh()?;
    }
    say!(sitting.door, "\nThe colony will try not to touch anything, Governor ~P{}~7.\n", &sitting.membership.me.name);
    Ok(())
}

impl Sitting<'_, '_> {
    fn colony(&self) -> &Colony {
        &self.membership.me.data.game.colony
    }

    #[inline(never)]
    fn turns_left(&self) -> u16 {
        let allowed = self.door.options().number(&TURNS).unwrap_or(30) as u16;
        allowed.saturating_sub(self.membership.me.data.game.turns_used(self.membership.calendar.play_day))
    }

    /// Carries out an order and saves the colony, before the caller can see what came of it. Says whether it did.
    #[inline(never)]
    fn order(&mut self, order: Order) -> Result<bool, Stop> {
        let is_turn = order == Order::EndTurn;
        if is_turn && self.turns_left() == 0 {
            // Midnight may have passed.
            self.membership.refresh()?;
            if self.turns_left() == 0 {
                self.remark = Remark::NoTurns;
                return Ok(false);
            }
        }
        let (me, today) = (&mut self.membership.me, self.membership.calendar.play_day);
        if let Err(refusal) = me.data.game.colony.obey(order) {
            self.remark = Remark::Refused(refusal);
            return Ok(false);
        }
        self.remark = if let Order::Send(_, planet) = order { Remark::Sent(planet) } else { Remark::None };
        if is_turn {
            me.data.game.use_turn(today);
            me.data.begin_game(today);
        }
        if me.data.game.colony.verdict() == Verdict::Won {
            self.remark = Remark::Won(record::count_win(me));
        }
        let saved = self.membership.save()? == Move::Saved;
        if !saved {
            self.remark = Remark::Overtaken;
        }
        Ok(saved)
    }

    #[inline(never)]
    fn honours(&self, scenario: u16) -> Result<Honours, Stop> {
        record::honours(&mut PLAYERS.open(&Lock::take(self.door.caller().node)?)?, scenario)
    }

    /// The best dates of the colony's scenario. If it has been won, it is entered among them first.
    #[inline(never)]
    fn honour(&self) -> Result<Honours, Stop> {
        let (me, scenario) = (&self.membership.me, self.membership.me.data.game.scenario);
        if self.colony().verdict() != Verdict::Won {
            return self.honours(scenario);
        }
        record::enter_win(
            &mut PLAYERS.open(&Lock::take(self.door.caller().node)?)?,
            scenario,
            &me.name,
            self.colony().date,
        )
    }

    #[inline(never)]
    fn menu(&mut self) -> Result<u8, Stop> {
        let (turns, is_open) = (self.turns_left(), self.colony().verdict() == Verdict::Open);
        let (door, me) = (&mut *self.door, &self.membership.me);
        let (score, streak) = (me.score, me.data.streak(self.membership.calendar.play_day));
        door.heading(b"MENU.ANS", text!("B R E E D"));
        say!(door, "{@2,9}~7Welcome, Governor ~P{}~7.\n", &me.name);
        say!(door, "~GTurns left today ~P{}   ~GPoints this month ~P{,}   ~GDay streak ~P{}", turns, &score, streak);
        let governor = &me.data.game;
        if let verdict @ (Verdict::Won | Verdict::Lost) = governor.colony.verdict() {
            let how = if verdict == Verdict::Won { text!("~Kwon") } else { text!("~Jlost") };
            say!(door, "{@2,11}~GYou {}~G scenario {} at ~P", how, governor.scenario);
            DATE.write_value(door, governor.colony.date);
        }
        door.at(0, 13);
        let mut keys = heapless::Vec::<u8, 8>::new();
        if is_open {
            door.offer(&mut keys, b'C', text!("Carry on with your colony on "));
            say!(door, "{}\n", super::rules::planets::planet(me.data.game.colony.home).name);
        }
        door.offer(&mut keys, b'N', text!("New colony, and the best dates\n"));
        let default = keys.first().copied().filter(|_| turns != 0).unwrap_or(b'Q');
        end_menu(door, &mut keys, default)
    }
}
