//! What `V` does, and the items that do it anywhere.

use super::*;
use crate::games::rancho::rules::character::STRAIGHT;
use crate::games::rancho::rules::figures::{earplug_price, film_fee, gear_price, locate_fee, soda_prize};
use crate::games::rancho::rules::items::Item;
use xtask::board::figure;

#[test]
fn each_facility_is_announced_and_an_empty_room_has_none() {
    let (_, mut call) = ada(|_| {});
    call.keys("v").is("refuse.not_here");
    for name in rancho::messages()["facility.name"].iter().rev() {
        call.keys("w").has(&format!("Press V for {name}."));
    }
}

#[test]
fn the_shop_sells_toys_and_defenses_and_buys_them_back_at_half() {
    let (drive, mut call) = at(Facility::Shop);
    call.keys("vt1\r").is("refuse.no_better");
    call.keys("t999\r").is("refuse.no_cash");
    call.keys("t8\r").is("shop.bought");
    assert_eq!((stored(&drive, "Ada").toy, stored(&drive, "Ada").cash), (8, 5000 - gear_price(8) + gear_price(1) / 2));
    let cash = stored(&drive, "Ada").cash;
    call.keys("xt").is("shop.sold");
    assert_eq!((stored(&drive, "Ada").toy, stored(&drive, "Ada").cash), (0, cash + gear_price(8) / 2));
    call.keys("d\r");
    let me = stored(&drive, "Ada");
    assert!(me.defense > 8 && me.cash < gear_price(me.defense + 1) - gear_price(me.defense), "Enter buys the best");
    call.keys("xdly").has("Toy Bare Wits").has("(#0) Max");
}

#[test]
fn the_shop_sells_earplugs_and_all_sixteen_items_and_explains_them() {
    let (drive, mut call) = at(Facility::Shop);
    drive.write("SEXSHOP.ASC", "Ask Dot.");
    call.keys("v?").has("Ask Dot.");
    call.keys("e7\r").has("pocket: 37.");
    assert_eq!({ stored(&drive, "Ada").cash }, 5000 - 7 * earplug_price(1));
    call.keys("e\re999\r").has("pocket: 40.").is("refuse.enough");
    let guide = call.keys("s?\r").0;
    for (number, name) in (1..).zip(&rancho::messages()["item.name"]) {
        assert!(guide.matches(name).count() >= 2, "{name} is on the shelf and in the guide");
        call.keys(&format!("s{number}\r")).is("shop.bought");
    }
    assert_eq!(stored(&drive, "Ada").items, [1; 16]);
    call.keys("s13\r").is("refuse.enough");
}

#[test]
fn the_bank_takes_and_gives_what_there_is() {
    let (_, mut call) = at(Facility::Bank);
    call.keys("vd$1,200\r").has("$3,800 in hand and $1,200 in the bank");
    call.keys("vw1201\r").is("refuse.no_cash");
    call.keys("vw-5\rvdten\rv\r").other_than("bank.done");
    call.keys("vd\r").has("$0 in hand and $5,000 in the bank");
    call.keys("vw99999999999\r").is("refuse.no_cash");
    call.keys("vw\r").has("$5,000 in hand and $0 in the bank");
}

#[test]
fn the_jacuzzi_revives_restores_and_raises_as_often_as_is_allowed() {
    for (interest, what) in [(0, "jacuzzi.revived"), (30, "jacuzzi.restored"), (100, "jacuzzi.raised")] {
        let drive = resort();
        configure(&drive, "JacuzziLuck 100\nMaxJacuzzi 1");
        edit(&drive, "Ada", |me| {
            me.person.room = 8;
            me.interest = interest;
            me.most_interest = 100;
        });
        let mut call = Call::new(&drive, "Ada");
        call.keys("v").is(what);
        call.keys("v").is("refuse.pruned");
        let me = stored(&drive, "Ada");
        assert!(me.interest + me.most_interest > interest + 100 && me.interest <= 100);
        configure(&drive, "JacuzziLuck 0");
        edit(&drive, "Ada", |me| me.interest = interest);
        edit(&drive, "Ada", |me| me.most_interest = 100);
        Call::new(&drive, "Ada").keys("v").is("jacuzzi.nothing");
    }
}

#[test]
fn the_slots_pay_what_their_reels_show() {
    let (_, mut call) = at(Facility::Slots);
    call.keys("v9999\r").is("refuse.bet");
    let mut cash = 5000;
    let mut spin = call.keys("v10\r");
    let mut kinds = [0; 3];
    for _ in 0..200 {
        let reels = Vec::from_iter(spin.0.rsplit('[').take(3).map(|reel| reel.split(']').next()));
        let kind = std::collections::BTreeSet::from_iter(reels).len() - 1;
        let now: i64 = call.prompt().split(':').next().unwrap().replace(['$', ','], "").parse().unwrap();
        assert!([40..=490, 0..=0, -10..=-10][kind].contains(&(now - cash)), "{}", spin.0);
        spin.is(["slots.jackpot", "slots.even", "slots.lost"][kind]);
        cash = now;
        spin = call.keys("s");
        kinds[kind] = 1;
    }
    assert_eq!(kinds, [1; 3]);
}

#[test]
fn soda_contests_are_with_anyone_anywhere_and_limited() {
    let drive = resort();
    configure(&drive, "Drink 2\r\nSodaChoice No");
    edit(&drive, "Ada", |me| {
        me.person.room = 3;
        me.cash = 0;
        me.soda_wins = 19;
        me.attributes = [900; 4];
    });
    let mut call = Call::new(&drive, "Ada");
    call.keys("v9\r").is("refuse.nobody");
    call.keys("v?\r").has("2 Ben");
    call.keys("2\r").is("soda.their_burp").has("(3)").is("soda.won").is("soda.bonus");
    let me = stored(&drive, "Ada");
    let ben = stored(&drive, "Ben");
    assert_eq!((me.cash, me.attributes, me.soda_wins, ben.soda_losses), (soda_prize(1), [905; 4], 20, 1));
    call.keys("v\r").is("soda.begin");
    call.keys("v").is("refuse.full");
}

#[test]
fn each_soda_contest_takes_one_key_for_its_pace_and_the_other_is_told() {
    let drive = resort();
    edit(&drive, "Ada", |me| {
        me.person.room = 3;
        me.cash = 0;
        me.attributes = [900; 4];
    });
    edit(&drive, "Ben", |me| me.level = 4);
    let mut call = Call::new(&drive, "Ada");
    call.keys("voBen\r").has("(S)ip: 97% for $14 (G)ulp: 87% for $24 (C)hug: 69% for $40");
    call.keys("s").is("soda.won").is("soda.ask");
    assert_eq!({ stored(&drive, "Ada").cash }, 14);
    call.keys("c\r").has("What now?");
    call.keys("v").is("refuse.full");
    Call::on(&drive, "Ben", 2, 0).all().is("news.soda_lost");
}

#[test]
fn a_soak_that_does_nothing_says_so() {
    let (_, mut call) = ada(|me| {
        me.person.room = 8;
        me.interest = me.most_interest - 1;
    });
    call.keys("v").is("jacuzzi.middling");
    assert!(rancho::messages()["jacuzzi.nothing"].iter().all(|variant| variant.contains("does nothing")));
}

#[test]
fn a_terminal_lists_the_eligible_finds_for_a_fee_and_looks_up() {
    let drive = resort();
    edit(&drive, "Ada", |me| {
        me.person.room = 5;
        me.cash = 100;
        me.person.preference = STRAIGHT;
    });
    edit(&drive, "Ben", |me| me.attributes = [41, 42, 43, 44]);
    let mut call = Call::new(&drive, "Ada");
    call.keys("v1").has("2 Ben").lacks("Cy").has("That makes 1.");
    call.keys("32\r").has("Ben (#2), a level 1 bi man").has("Stamina 41 Skill 42").lacks("Bank");
    call.keys("23\r").has("Cy is in room 12.");
    assert_eq!({ stored(&drive, "Ada").cash }, 100 - locate_fee(1));
}

#[test]
fn each_film_tells_its_story_and_raises_its_attribute() {
    let drive = resort();
    configure(&drive, "AVTerm 5");
    let before = edit(&drive, "Ada", |me| {
        me.person.room = 6;
        me.cash = 1000;
    })
    .attributes;
    let mut call = Call::new(&drive, "Ada");
    call.keys("v");
    for (place, file) in ["ST", "SK", "KN", "TA"].into_iter().enumerate() {
        drive.write(&format!("AV-{file}.ASC"), format!("Reel {file}, at level ~X.\r\n"));
        call.keys(&(place + 1).to_string()).has(&format!("Reel {file}, at level 1.")).is("film.done");
        let after = stored(&drive, "Ada").attributes;
        assert!((0..4).all(|other| (after[other] > before[other]) == (other <= place)));
    }
    call.keys("11").is("refuse.square_eyes");
    assert_eq!({ stored(&drive, "Ada").cash }, 1000 - 5 * film_fee(1));
}

#[test]
fn the_phone_the_courier_and_the_pocket_terminal_work_anywhere() {
    let (drive, mut call) = ada(|_| {});
    call.keys("c").is("phone.none");
    call.keys("i").is("item.none");
    edit(&drive, "Ada", |me| {
        me.items = [1; 16];
        me.cash = 100;
    });
    call.keys("yncrl").is("mail.none");
    call.keys("i13\rl").is("phone.menu");
    call.keys("i14\rd40\r").has("$40 in the bank");
    call.keys("i15\r22\rl").has("Ben is in room 12.");
    assert_eq!(stored(&drive, "Ada").items[12..15], [1, 0, 0]);
    call.keys("i14\r").is("refuse.no_item");
}

#[test]
fn the_cart_the_limo_and_the_sandwich_work_between_rooms_and_take_coordination() {
    let (drive, mut call) = ada(|me| {
        me.items = [9; 16];
        me.interest = 1;
        me.poise = 500;
    });
    call.keys("i11\r77\r").is("refuse.no_room");
    call.keys("i11\r3\r").has("booth 3. #3");
    let rooms = [(); 6].map(|()| call.keys("i5\r").has("You're").0.rsplit_once("You're").unwrap().1[..12].to_owned());
    assert!(rooms.iter().any(|room| *room != rooms[0]));
    call.keys("i1\r").is("item.refilled");
    let me = stored(&drive, "Ada");
    assert_eq!(figure(&call.screen(), "Interest"), i64::from(me.most_interest));
    let effort = |number| me.effort(Item::known(number));
    assert_eq!({ me.poise }, 500 - effort(11) - 6 * effort(5) - effort(1));
    for useless in [2, 3, 4, 6, 7, 8, 9, 10, 12] {
        call.keys(&format!("i{useless}\r")).is("refuse.useless");
    }
    edit(&drive, "Ada", |me| me.poise = 0);
    call.keys("i5\r").is("refuse.no_poise");
}
