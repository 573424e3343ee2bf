//! The sysop's switches and jobs, and damaged files.

use super::board::{ADA, BEN, JOIN, arrange, find, has, installed, job, phone, seat, set_day, visit, with_two_callers};
use crate::games::breed::Breed;
use crate::games::breed::frontier::rules::seat::{Holder, Source};
use crate::games::breed::frontier::{FILES, Outcome};
use crate::games::breed::rules::Order;
use crate::games::breed::rules::planets::Planet;
use crate::games::breed::rules::races::Race;
use crate::games::breed::rules::units::Unit;
use doorjamb::prelude::Stop;
use doorjamb_sim::{self as sim, Drive, call, cp437};
use std::format;
use zerocopy::IntoBytes;

fn has_files(drive: &Drive) -> bool {
    drive.names().iter().any(|name| FILES.contains(&name.as_bytes()))
}

#[test]
fn switched_off_it_is_in_no_menu_and_no_bulletin_and_makes_no_file() {
    let drive = installed();
    let screens = phone(&drive, "Ada Quill", "/FRONTIER=NO", " f");
    assert!(!screens.iter().any(|screen| has(screen, "Frontier")) && !has_files(&drive));
    phone(&drive, "Ada Quill", "", JOIN);
    let bulletin = || cp437::decode(&drive.read("BREED.TXT").unwrap());
    assert!(has(&bulletin(), "The Frontier - day 1"));
    phone(&drive, "Ada Quill", "/FRONTIER=NO", " q");
    assert!(!has(&bulletin(), "Frontier") && seat(&drive, ADA).is_caller());
}

#[test]
fn maint_spares_the_first_caller_the_dawn_and_begins_no_frontier() {
    let drive = installed();
    job(&drive, "/MAINT");
    assert!(!has_files(&drive));
    let drive = with_two_callers();
    set_day(3);
    let unprepared = drive.fork();
    job(&drive, "/MAINT");
    assert!(has(&cp437::decode(&drive.read("BREED.TXT").unwrap()), "The Frontier - day 3"));
    let waits = |drive: &Drive| {
        phone(drive, "Ada Quill", "", " f");
        has(&cp437::decode(&sim::sent()), "Dawn is breaking")
    };
    assert_eq!([waits(&drive), waits(&unprepared)], [false, true]);
    assert_eq!(seat(&drive, BEN).as_bytes(), seat(&unprepared, BEN).as_bytes());
}

#[test]
fn a_new_name_reaches_the_seat_the_paper_and_the_roll() {
    let drive = with_two_callers();
    arrange(&drive, BEN, |draft| draft.seat.add_renown(Source::War, 90_000));
    job(&drive, "/RENAME=Ben_Tide /TO=Ben_Ebb");
    let screens = phone(&drive, "Ben Ebb", "", " f#");
    find(&screens, "Renown 90,000");
    assert!(!screens.iter().any(|screen| has(screen, "Tide")));
    set_day(31);
    find(&phone(&drive, "Ada Quill", "", " f"), "Champion the most renown Ben Ebb");
    job(&drive, "/RENAME=Ben_Ebb /TO=Ben_Neap");
    find(&phone(&drive, "Ada Quill", "", " f"), "Champion the most renown Ben Neap");
    job(&drive, "/DELETE=Ben_Neap");
    assert!(!phone(&drive, "Ada Quill", "", " f").iter().any(|screen| has(screen, "Ben")));
}

#[test]
fn a_deleted_caller_leaves_no_name_and_no_words_and_a_fleet_sent_to_them_comes_home() {
    let drive = with_two_callers();
    arrange(&drive, ADA, |draft| draft.seat.colony.at_home.add(Unit::Cruiser, 47));
    arrange(&drive, BEN, |draft| draft.seat.sheltered_until = 0);
    phone(&drive, "Ada Quill", "", " f#gfw50\r");
    phone(&drive, "Ben Tide", "", " f#gelRude\r\ry\r\rpwRude\r");
    job(&drive, "/DELETE=Ben_Tide");
    set_day(3);
    let screens = phone(&drive, "Ada Quill", "", " f#pbb\rg");
    find(&screens, "Ghost Town");
    assert!(!screens.iter().any(|screen| has(screen, "Ben") || has(screen, "Rude")));
    assert!(seat(&drive, ADA).ships(Unit::Cruiser) >= 48);
    // A newcomer gets the deleted player's number in Breed's store, but not the seat.
    find(&phone(&drive, "Ben Tide", "", " f"), "Join, with");
    assert_eq!(seat(&drive, BEN).holder(), Holder::Deserted);
}

#[test]
fn a_caller_who_is_deleted_during_a_call_can_neither_act_nor_join_again() {
    let drive = with_two_callers();
    let mut ben = visit(1, "Ben Tide").unwrap();
    job(&drive, "/DELETE=Ben_Tide");
    assert_eq!(ben.give_order(Order::EndTurn), Ok(Outcome::Overtaken));
    assert_eq!(ben.join(Race::Tsepan, Planet::Eijo), Err(Stop::Disk));
}

#[test]
fn a_banned_caller_is_kept_out() {
    let drive = with_two_callers();
    job(&drive, "/BAN=Ben_Tide");
    sim::boot(&drive, "/PORT=1 /NAME=Ben_Tide");
    sim::type_blind(b" f \r\r\r\r");
    assert_eq!(call::<Breed>(), Err(Stop::Banned));
    assert_eq!(seat(&drive, BEN).turns, 6);
}

#[test]
fn a_reset_clears_it_and_a_backup_brings_it_back_with_its_letters() {
    let drive = with_two_callers();
    phone(&drive, "Ben Tide", "", " f#gelHello\r\ry");
    job(&drive, "/BACKUP");
    job(&drive, "/RESET");
    assert!(!has_files(&drive));
    job(&drive, "/RESTORE=BREED.001");
    find(&phone(&drive, "Ada Quill", "", " f#"), "Hello");
}

#[test]
fn play_goes_on_when_any_file_is_deleted_or_ruined() {
    for file in FILES.iter().map(|file| cp437::decode(file)) {
        for is_deleted in [true, false] {
            let drive = with_two_callers();
            phone(&drive, "Ada Quill", "", " f#gaw2\r\r\rh");
            drive.write(&file, [0xAA; 3000]);
            if is_deleted {
                drive.remove(&file);
            }
            set_day(6);
            let keys = if file == "FRONTIER.DAT" { " fj11#" } else { " f#" };
            assert!(has(phone(&drive, "Ada Quill", "", &format!("{keys}h #")).last().unwrap(), "In the sky"));
            // Ships that were lost with their file come home.
            let colony = seat(&drive, ADA).colony;
            assert_eq!(colony.count(Unit::Cruiser), colony.at_home.of(Unit::Cruiser), "{file}");
        }
    }
}

#[test]
fn check_names_a_line_of_the_serial_that_is_too_long() {
    let drive = with_two_callers();
    job(&drive, "/CHECK");
    drive.write("SERIAL.TXT", format!("Short.\r\n{}\r\n", "x".repeat(151)));
    sim::boot(&drive, "/CHECK");
    assert!(call::<Breed>().is_err());
    let told = sim::notes() + &sim::printed();
    assert!(told.contains("SERIAL.TXT") && told.contains("150 characters"), "{told}");
    find(&phone(&drive, "Ada Quill", "", " f#"), "The leaders now");
}
