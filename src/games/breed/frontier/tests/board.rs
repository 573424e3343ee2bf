//! A simulated board with Breed on it, and ways to look into the Frontier's files.

use crate::games::breed::Breed;
use crate::games::breed::frontier::archive::Archive;
use crate::games::breed::frontier::rules::Draft;
use crate::games::breed::frontier::rules::days::{Books, Progress};
use crate::games::breed::frontier::rules::message::Message;
use crate::games::breed::frontier::rules::seat::{Seat, SeatNumber};
use crate::games::breed::frontier::{Outcome, Visit};
use crate::games::breed::record::PLAYERS;
use crate::games::breed::rules::planets::Planet;
use crate::games::breed::rules::races::Race;
use doorjamb::prelude::monthly::Membership;
use doorjamb::prelude::{Lock, Name, PlayerId, Scan, Stop};
use doorjamb_dosbox::Terminal;
use doorjamb_sim::{self as sim, Drive, Reply, call};
use std::cell::RefCell;
use std::format;
use std::rc::Rc;
use std::string::String;
use std::vec::Vec;

pub const ADA: SeatNumber = SeatNumber::new(5);
pub const BEN: SeatNumber = SeatNumber::new(6);

/// From the title, these keys join the Frontier and go to its command room.
pub const JOIN: &str = " fj11 \r";

/// The door on 1 June.
pub fn installed() -> Drive {
    let drive = Drive::with_assets("breed");
    sim::boot(&drive, "");
    sim::set_seed(7);
    set_day(1);
    drive
}

/// Days past 30 are in July.
pub fn set_day(day: u8) {
    if day <= 30 { sim::set_date(1994, 6, day) } else { sim::set_date(1994, 7, day - 30) }
}

/// The door with Ada and Ben on the Frontier.
pub fn with_two_callers() -> Drive {
    let drive = installed();
    for name in ["Ada Quill", "Ben Tide"] {
        assert_eq!(join(&drive, name), Outcome::Done);
    }
    drive
}

/// Has `name` type `keys` from the title on, and hang up. A `#` goes on past all pages to the command room. Gives
/// every screen that waited for a key.
pub fn phone(drive: &Drive, name: &str, switches: &str, keys: &str) -> Vec<String> {
    let screens = Rc::new(RefCell::new(Vec::new()));
    let seen = screens.clone();
    let mut keys = Vec::from(keys).into_iter().peekable();
    sim::boot(drive, &format!("/PORT=1 /NAME={} {switches}", name.replace(' ', "_")));
    sim::set_caller(move |terminal| {
        let screen = terminal.screen();
        seen.borrow_mut().push(screen.rows().join("\n"));
        assert!(seen.borrow().len() < 300, "the call does not end:{screen:?}");
        let is_at_a_menu = screen.row(screen.cursor.0).contains("Your choice");
        if keys.peek() == Some(&b'#') && !is_at_a_menu {
            return Reply::keys("\r");
        }
        keys.find(|&key| key != b'#').map_or(Reply::HangUp, |key| Reply::keys([key]))
    });
    assert!(matches!(call::<Breed>(), Ok(()) | Err(Stop::Carrier)), "{}", sim::notes());
    Terminal::new().feed(sim::sent()).check().unwrap();
    screens.take()
}

/// The first of `screens` that has `words`, whatever the blanks and the line breaks between them.
#[track_caller]
pub fn find<'a>(screens: &'a [String], words: &str) -> &'a str {
    let found = screens.iter().find(|screen| has(screen, words));
    found.unwrap_or_else(|| panic!("no screen has {words:?}:\n{}", screens.join("\n")))
}

pub fn has(screen: &str, words: &str) -> bool {
    Vec::from_iter(screen.split_whitespace()).join(" ").contains(words)
}

/// Runs a job for the sysop.
#[track_caller]
pub fn job(drive: &Drive, switches: &str) {
    sim::boot(drive, switches);
    assert_eq!(call::<Breed>(), Ok(()), "{}{}", sim::notes(), sim::printed());
}

/// A visit by `name` on a machine that has been booted, brought up to today.
pub fn visit(node: u16, name: &str) -> Result<Visit, Stop> {
    let name = &Name::new(name.as_bytes()).unwrap();
    let mut visit = Visit::new(node, Membership::join_as(&PLAYERS, node, PlayerId::NOBODY, name)?.me.id(), name);
    while visit.catch_up()? != Progress::UpToDate {}
    Ok(visit)
}

pub fn join(drive: &Drive, name: &str) -> Outcome<()> {
    sim::boot(drive, "");
    visit(1, name).unwrap().join(Race::Federation, Planet::Lycan).unwrap()
}

pub fn with_archive<T>(drive: &Drive, work: impl FnOnce(&mut Archive) -> T) -> T {
    sim::boot(drive, "");
    work(&mut Archive::open(&Lock::take(1).unwrap()).unwrap())
}

pub fn seat(drive: &Drive, number: SeatNumber) -> Seat {
    let mut seat = Seat::zeros();
    with_archive(drive, |archive| archive.read_seat(number, &mut seat)).unwrap();
    seat
}

/// Changes a seat and the system behind the rules' back.
pub fn arrange(drive: &Drive, number: SeatNumber, change: impl FnOnce(&mut Draft)) {
    with_archive(drive, |archive| {
        let draft = &mut Draft::new(archive.system());
        archive.read_seat(number, &mut draft.seat).unwrap();
        change(draft);
        archive.commit(draft).unwrap();
    });
}

/// All that are on their way or unread, as they were posted.
pub fn messages(drive: &Drive) -> Vec<Message> {
    with_archive(drive, |archive| {
        let mut scan = Scan::default();
        let mut ids = Vec::new();
        while let Some((id, _)) = archive.store.next_envelope(&mut scan).unwrap() {
            ids.push(id);
        }
        ids.sort();
        ids.into_iter().map(|id| archive.store.note(id).unwrap().unwrap().data.message).collect()
    })
}
