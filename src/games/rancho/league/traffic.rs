//! A board's callers on a busy day, as LEAGUE finds them. The league's benchmark plays them.

use super::lodging::{Lodgers, list_lodgers};
use super::parcels::{Challenge, ChatLine, Crowning, Parcel, Portrait, Postcard, words};
use crate::games::rancho::Rancho;
use crate::games::rancho::rules::character::{BI, Handle, MALE};
use crate::games::rancho::rules::figures::threshold;
use crate::games::rancho::rules::staff;
use crate::games::rancho::saved::open_game::OpenGame;
use crate::games::rancho::saved::records::{PlayerRecord, Store};
use doorjamb::prelude::league::{BoardNumber, Item, To};
use doorjamb::prelude::{Change, Lock, Name, Random, Stop};
use doorjamb_sim::{self as sim, Drive, call};
use std::string::String;
use std::vec::Vec;

/// What a board sends in a day.
const CHALLENGES: usize = 6;
const POSTCARDS: usize = 2;
const CHAT_LINES: usize = 5;

fn name(text: &str) -> Name {
    Name::new(text.as_bytes()).unwrap()
}

/// Opens the shipped resort, and checks `callers` in, each a level above the last.
pub fn settle(drive: &Drive, callers: &[String]) {
    sim::boot(drive, "/NAME=Ada_Quill /PLAIN");
    sim::type_keys(&[" ", "Y", "\r", "F", "B"]);
    assert_eq!(call::<Rancho>(), Err(Stop::Carrier), "{}", sim::notes());
    sim::boot(drive, "");
    let lock = Lock::take(1).unwrap();
    let game = &mut OpenGame::open(&lock).unwrap();
    for (level, caller) in (5..).zip(callers) {
        let player = &mut PlayerRecord::new(&name(caller));
        player.data.check_in(&Handle::new(caller.as_bytes(), 0), MALE, BI, Random::new(level.into()));
        staff::gain(&mut player.data, threshold(level), &Default::default());
        game.admit(player);
        game.save(player).unwrap();
    }
}

fn post(store: &mut Store, to: To, item: &impl Item) {
    let parcel = Parcel::new(store, to, item).unwrap().expect("the outbox has room");
    store.commit([Change::put(&parcel)]).unwrap();
}

/// Every player's figures change, some challenge visitors and write to them, and some chat. Gives how many events went.
pub fn play_day(drive: &Drive, callers: &[String], has_champion: bool, random: &mut Random) -> usize {
    sim::boot(drive, "");
    let lock = Lock::take(1).unwrap();
    let game = &mut OpenGame::open(&lock).unwrap();
    let mut portraits = Vec::new();
    for caller in callers {
        let player = &mut game.store.player_named(&name(caller)).unwrap().unwrap();
        player.data.experience += 1 + random.below(20) as i32;
        player.data.attributes[0] += 1;
        game.save(player).unwrap();
        portraits.push(Portrait::of(player));
    }
    let store = &mut game.store;
    let lodgers = &mut Lodgers::new();
    list_lodgers(store, lodgers).unwrap();
    let line = words(b"A line of the usual length, which is about this.");
    let events = if lodgers.is_empty() { 0 } else { CHALLENGES + POSTCARDS + CHAT_LINES };
    for number in 0..events {
        let player = portraits[random.below(portraits.len() as u32) as usize];
        let guest = lodgers[random.below(lodgers.len() as u32) as usize].passport;
        let to = To::Board(guest.board);
        let at_home = guest.issued_by(BoardNumber::zeros());
        if number < CHALLENGES {
            post(store, to, &Challenge { visitor: at_home, has_won: (number % 2) as u8, challenger: player });
        } else if number < CHALLENGES + POSTCARDS {
            post(
                store,
                to,
                &Postcard { reader: at_home, writer: player.sender, lines: [line, line, words(b""), words(b"")] },
            );
        } else {
            post(store, To::Neighbours, &ChatLine { speaker: player.sender, line });
        }
    }
    if has_champion {
        post(store, To::All, &Crowning { champion: portraits[0].sender });
    }
    events
}
