//! A board's callers, who use the gate to its limit. The league's benchmark plays them.

use super::STARS_FILE;
use crate::games::breed::frontier::archive::{Archive, Letter, MOST_REMOVALS, REPORTS};
use crate::games::breed::frontier::rules::days::{Books, Progress};
use crate::games::breed::frontier::rules::goods::{Good, Goods, Offer, Side};
use crate::games::breed::frontier::rules::paper::Line;
use crate::games::breed::frontier::rules::seat::SeatNumber;
use crate::games::breed::frontier::rules::stars::{Profile, Star};
use crate::games::breed::frontier::rules::system::Place;
use crate::games::breed::frontier::rules::{Action, Draft};
use crate::games::breed::frontier::{Outcome, Visit, visitors};
use crate::games::breed::record::PLAYERS;
use crate::games::breed::rules::planets::Planet;
use crate::games::breed::rules::races::Race;
use crate::games::breed::tests::calls;
use doorjamb::prelude::league::{Items, SHEET_BYTES};
use doorjamb::prelude::monthly::Membership;
use doorjamb::prelude::{Change, Lock, Name, NoteId, PlayerId, Random};
use doorjamb_sim::{self as sim, Drive};
use std::string::String;
use std::vec::Vec;

/// What a day's callers have sent.
#[derive(Default, Debug)]
pub struct Crossings {
    pub letters: usize,
    pub deals: usize,
    pub raids: usize,
}

fn arrive(name: &str) -> (PlayerId, Visit) {
    let name = &Name::new(name.as_bytes()).unwrap();
    let account = Membership::join_as(&PLAYERS, 1, PlayerId::NOBODY, name).unwrap().me.id();
    let mut visit = Visit::new(1, account, name);
    while visit.catch_up().unwrap() != Progress::UpToDate {}
    (account, visit)
}

/// Gives each of `callers` a seat.
pub fn settle(drive: &Drive, callers: &[String]) {
    sim::boot(drive, "");
    for name in callers {
        assert_eq!(arrive(name).1.join(Race::Federation, Planet::Lycan), Ok(Outcome::Done));
    }
}

/// Gives a governor what a day's turns would have earned, and two fresh offers.
fn restock(account: PlayerId) {
    let lock = Lock::take(1).unwrap();
    let archive = &mut Archive::open(&lock).unwrap();
    let draft = &mut Draft::new(archive.system());
    archive.find_seat(account, &mut draft.seat).unwrap();
    draft.seat.gain(&Goods::only(Good::Credits, 500).with(Good::Ore, 60).with(Good::Food, 60));
    draft.seat.offers[0] = Offer::new(Side::Selling, Good::Ore, 400, 2);
    draft.seat.offers[1] = Offer::new(Side::Buying, Good::Ore, 330, 3);
    archive.commit(draft).unwrap();
}

/// Has one more caller win the week's challenge.
pub fn win_challenge(drive: &Drive) {
    calls::phone(drive, "", "WY");
    calls::play_on(drive, "");
}

fn read_reports() {
    let lock = Lock::take(1).unwrap();
    let archive = &mut Archive::open(&lock).unwrap();
    loop {
        let mut notes = heapless::Vec::<NoteId, MOST_REMOVALS>::new();
        archive.list(&mut notes, &|envelope| envelope.topic == REPORTS).unwrap();
        if notes.is_empty() {
            return;
        }
        archive.remove_notes(&notes).unwrap();
    }
}

/// Picks a governor of another star, as a caller does.
fn approach(random: &mut Random) -> Option<(SeatNumber, Profile)> {
    let lock = Lock::take(1).unwrap();
    let mut buffer = [0; SHEET_BYTES];
    let items = Items::read(&lock, STARS_FILE, &mut buffer).unwrap();
    let profiles = Vec::from_iter(items.all::<Profile>());
    let profile = *profiles.get(random.below(profiles.len().max(1) as u32) as usize)?;
    let star = items.all::<Star>().find(|star| star.board.number == profile.board)?;
    let store = &mut Archive::open(&lock).unwrap().store;
    let visitor = &mut visitors::find(store, &star.board, profile.identity).unwrap()?;
    visitor.profile = profile;
    store.commit([Change::put(visitor)]).unwrap();
    Some((visitor.number, profile))
}

/// Every caller reads their reports, and tries one crossing until the gate shuts.
pub fn play_day(drive: &Drive, callers: &[String], random: &mut Random) -> Crossings {
    sim::boot(drive, "");
    let mut letter: Letter = [Line::new(b""); _];
    letter[..2].fill(Line::new(b"A line of the usual length, which is about this."));
    let mut crossings = Crossings::default();
    let first = random.below(callers.len() as u32) as usize;
    for (turn, name) in callers.iter().cycle().skip(first).take(callers.len()).enumerate() {
        let (account, visit) = &mut arrive(name);
        restock(*account);
        visit.note_call(0).unwrap();
        let Some((visitor, profile)) = approach(random) else { continue };
        let (action, count) = match turn % 5 {
            0 => (Action::Attack(Place::HOME, 3), &mut crossings.raids),
            1 | 3 => (Action::Deal(1, profile.offers[1]), &mut crossings.deals),
            _ => (Action::Write, &mut crossings.letters),
        };
        *count += usize::from(visit.act(action, visitor, Some(&letter)).unwrap() == Outcome::Done);
    }
    read_reports();
    crossings
}
