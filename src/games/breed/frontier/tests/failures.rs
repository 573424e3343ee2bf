//! A fault at each write of a battle, of a trade and of a month's end, and nodes that play at once.

use super::board::{
    ADA, BEN, arrange, installed, join, messages, seat, set_day, visit, with_archive, with_two_callers,
};
use crate::games::breed::frontier::Outcome;
use crate::games::breed::frontier::rules::days::Books;
use crate::games::breed::frontier::rules::goods::{Good, Offer, Side};
use crate::games::breed::frontier::rules::message::{Channel, Kind};
use crate::games::breed::frontier::rules::seat::{Seat, SeatNumber};
use crate::games::breed::frontier::rules::system::Place;
use crate::games::breed::frontier::rules::{Action, Denial};
use crate::games::breed::rules::planets::Planet;
use crate::games::breed::rules::races::Race;
use crate::games::breed::rules::units::Unit;
use doorjamb_sim::{self as sim, Drive, each_failure, together};
use std::format;
use std::vec::Vec;
use zerocopy::IntoBytes;

/// All the goods and cruisers of the callers: at home, set aside, on their way, and sunk in a battle.
#[derive(PartialEq, Debug)]
struct Totals {
    goods: [i32; Good::ALL.len()],
    cruisers: i32,
}

fn totals(drive: &Drive) -> Totals {
    let mut totals = Totals { goods: [0; _], cruisers: 0 };
    let is_caller = |number: SeatNumber| !number.is_nobody() && !number.is_computer();
    for number in with_archive(drive, |archive| archive.system()).seat_numbers().filter(|&it| is_caller(it)) {
        let seat = seat(drive, number);
        totals.cruisers += seat.ships(Unit::Cruiser);
        for good in Good::ALL {
            totals.goods[good as usize] += seat.stock(good);
            totals.goods[good as usize] += seat.offers.iter().map(|offer| offer.stake().of(good)).sum::<i32>();
        }
    }
    for message in messages(drive).iter().filter(|message| is_caller(message.sender) && is_caller(message.receiver)) {
        totals.cruisers += i32::from(match (message.channel(), message.kind().unwrap()) {
            (Channel::Voyage, Kind::Fleet) => message.ships,
            (Channel::Voyage, Kind::Homecoming) => message.battle.last().ships,
            (Channel::Report, Kind::Battle) => message.battle.ships_lost() + message.battle.cruisers_lost(),
            _ => 0,
        });
        if message.channel() == Channel::Voyage {
            Good::ALL.into_iter().for_each(|good| totals.goods[good as usize] += message.goods.of(good));
        }
    }
    totals
}

/// All that the Frontier has saved, but for the paper.
fn state(drive: &Drive) -> Vec<u8> {
    let system = with_archive(drive, |archive| archive.system());
    let mut state = Vec::from(system.as_bytes());
    system.seat_numbers().for_each(|number| state.extend(seat(drive, number).as_bytes()));
    state.extend(messages(drive).as_bytes());
    state
}

fn catch_up(drive: &Drive) -> bool {
    sim::boot(drive, "");
    visit(1, "Ada Quill").is_ok()
}

/// Fails each write of `work`. Nothing may be made or lost, and once the next call has caught up, the game must be
/// to the byte as if the work had been done, or else had never begun. Gives the drive on which it was done.
fn fail_each_write(drive: &Drive, work: impl Fn(&Drive) -> bool) -> Drive {
    let expected = totals(drive);
    let untouched = drive.fork();
    let finished = drive.fork();
    assert!(catch_up(&untouched) && work(&finished));
    let before = state(&untouched);
    let after = state(&finished);
    let writes = each_failure(drive, 1, work, |drive, succeeded| {
        assert_eq!(totals(drive), expected);
        assert!(catch_up(drive), "{}", sim::notes());
        assert_eq!(totals(drive), expected);
        assert!(state(drive) == after || !succeeded && state(drive) == before);
    });
    assert!(writes > 20, "{writes}");
    finished
}

fn ada_does(drive: &Drive, action: Action) -> bool {
    sim::boot(drive, "");
    visit(1, "Ada Quill").and_then(|mut visit| visit.act(action, BEN, None)) == Ok(Outcome::Done)
}

#[test]
fn no_fault_in_a_battle_makes_or_loses_a_ship_or_a_credit() {
    let drive = with_two_callers();
    arrange(&drive, ADA, |draft| draft.seat.colony.at_home.add(Unit::Cruiser, 9));
    arrange(&drive, BEN, |draft| draft.seat.sheltered_until = 0);
    let drive = fail_each_write(&drive, |drive| ada_does(drive, Action::Attack(Place::HOME, 11)));
    set_day(2);
    sim::boot(&drive, "");
    visit(1, "Ben Tide").unwrap().note_call(1).unwrap();
    set_day(3);
    let drive = fail_each_write(&drive, catch_up);
    assert_eq!([ADA, BEN].map(|number| seat(&drive, number).stock(Good::Credits)), [2500, 1500]);
    assert!(seat(&drive, ADA).ships(Unit::Cruiser) < 12);
}

#[test]
fn no_fault_in_a_trade_makes_or_loses_a_credit() {
    let drive = with_two_callers();
    let offer = Offer::new(Side::Selling, Good::Ore, 400, 2);
    arrange(&drive, BEN, |draft| draft.act(Action::MakeOffer(offer), &Seat::zeros()).unwrap());
    let drive = fail_each_write(&drive, |drive| ada_does(drive, Action::Deal(0, offer)));
    set_day(2);
    let drive = fail_each_write(&drive, catch_up);
    let holdings = |number| [Good::Credits, Good::Ore].map(|good| seat(&drive, number).stock(good));
    assert_eq!([holdings(ADA), holdings(BEN)], [[1600, 210], [2400, 30]]);
}

#[test]
fn no_fault_at_the_end_of_a_month_loses_its_champion() {
    let drive = installed();
    set_day(30);
    assert_eq!(join(&drive, "Ada Quill"), Outcome::Done);
    arrange(&drive, ADA, |draft| draft.seat.colony.people = 30_000);
    set_day(31);
    each_failure(&drive, 0, catch_up, |drive, _| {
        assert!(catch_up(drive), "{}", sim::notes());
        let roll = with_archive(drive, |archive| archive.roll_before(archive.system().era)).unwrap().unwrap();
        assert_eq!((roll.champion().name.bytes(), roll.champion().renown), (&b"Ada Quill"[..], 2500));
        assert!(seat(drive, ADA).is_vacant());
    });
}

#[test]
fn nodes_that_join_and_bid_at_once_get_a_seat_each_and_only_one_gets_the_last_lot() {
    for seed in 0..4 {
        let drive = with_two_callers();
        let offer = Offer::new(Side::Selling, Good::Ore, 400, 1);
        arrange(&drive, BEN, |draft| draft.act(Action::MakeOffer(offer), &Seat::zeros()).unwrap());
        let mut outcomes = together(seed, 3, |node| {
            sim::boot(&drive, "");
            set_day(2);
            let name = &format!("Caller {node}");
            assert_eq!(visit(node, name).unwrap().join(Race::Tsepan, Planet::Eijo), Ok(Outcome::Done));
            visit(node, name).unwrap().act(Action::Deal(0, offer), BEN, None).unwrap()
        });
        outcomes.retain(|&outcome| outcome != Outcome::Refused(Denial::OfferGone));
        assert_eq!(outcomes, [Outcome::Done]);
        // Two started with 2,000 credits, and three with a day's back pay on top. All had 150 ore.
        assert_eq!(totals(&drive).goods[..2], [5 * 2000 + 3 * 1200, 5 * 150]);
        assert_eq!(seat(&drive, ADA).turns, 12);
    }
}
