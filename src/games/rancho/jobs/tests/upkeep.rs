//! Maintenance: when it runs, cut short, and beside players.

use super::*;
use crate::games::rancho::saved::roster::{Crowd, Roster};
use doorjamb::prelude::clock;
use doorjamb_sim::Fault;
use xtask::board::prompt;

fn cycle(drive: &Drive) -> u16 {
    staff(drive)[0].person.cycle
}

fn bytes(drive: &Drive) -> Vec<Vec<u8>> {
    everyone(drive).iter().map(|guest| guest.data.as_bytes().into()).collect()
}

#[test]
fn it_runs_once_a_day_by_the_switch_or_the_first_call_and_again_without_the_marker() {
    let drive = door("ASCII=TOP.TXT");
    assert!(job(&drive, "/maint").contains("Employees: 3. Inactive players deleted: 0."));
    assert_eq!(text(&drive, "TOP.TXT").matches("staff").count(), 3);
    assert_eq!(job(&drive, "/MAINT"), "Maintenance is up to date.\r\n");
    let call_in = || assert_eq!(run(&drive, "/NAME=Ada"), Err(Stop::Carrier));
    call_in();
    assert_eq!(cycle(&drive), 1);
    next_day();
    call_in();
    call_in();
    assert_eq!(cycle(&drive), 2);
    drive.remove("RANCHO.MKR");
    call_in();
    call_in();
    assert_eq!(cycle(&drive), 3);
}

/// Cuts the power at each write of a run of /MAINT, and gives `check` the drive after a second run.
fn cut_at_every_write(drive: &Drive, check: impl Fn(&Drive)) {
    for changes in 0.. {
        let fork = drive.fork();
        fork.fail_after(changes, Fault::PowerCut, changes as u64);
        let _ = run(&fork, "/MAINT");
        if !fork.repair() {
            return assert!(changes > 30, "{changes}");
        }
        job(&fork, "/MAINT");
        check(&fork);
    }
}

#[test]
fn a_power_cut_at_any_write_leaves_one_nights_work() {
    for (missing, days) in [("RANCHO.WHO", 2), ("RANCHO.MKR", 0)] {
        let drive = door("Delete Inactive 2");
        guest(&drive, "Gone");
        next_day();
        guest(&drive, "Here");
        for _ in 0..days {
            job(&drive, "/MAINT");
            next_day();
        }
        drive.remove(missing);
        let whole = drive.fork();
        job(&whole, "/MAINT");
        assert_eq!(guests(&whole).len(), if days == 0 { 2 } else { 1 });
        cut_at_every_write(&drive, |drive| assert_eq!(bytes(drive), bytes(&whole)));
    }
}

#[test]
fn a_power_cut_in_the_first_night_hires_the_staff_once() {
    cut_at_every_write(&door(""), |drive| assert_eq!(staff(drive).len(), 3));
}

#[test]
fn no_torn_write_leaves_a_roster_that_is_taken_for_whole_and_lacks_a_card() {
    let drive = door("Employees 3");
    job(&drive, "/MAINT");
    drive.remove("RANCHO.WHO");
    let rebuild = |drive: &Drive| run(drive, "/MAINT").is_ok();
    sim::each_failure(&drive, 4, rebuild, |drive, _| {
        job(drive, "/MAINT");
        let has_card = |number| Roster::peek().card(number).unwrap().is_someone();
        assert_eq!([1, 2, 3].map(has_card), [true; 3]);
    });
}

#[test]
fn a_big_game_is_done_in_batches_while_others_play_and_help() {
    let drive = door("Employees 900");
    assert!(job(&drive, "/MAINT").contains("%\r"));
    let ada = guest(&drive, "Ada").me;
    next_day();
    let whole = drive.fork();
    job(&whole, "/MAINT");
    let visited = whole.fork();
    open(&visited, 2).begin_call(ada.id(), &ada.name).unwrap();
    for (rebuild, plays) in [(false, true), (true, true), (true, false)] {
        let drive = drive.fork();
        if rebuild {
            drive.remove("RANCHO.WHO");
        }
        let overlapped = sim::together(1, 2, |node| {
            next_day();
            if node == 1 || !plays {
                job(&drive, &format!("/MAINT /NODE={node}"));
                return false;
            }
            let mut game = open(&drive, 2);
            game.me = ada;
            game.id = ada.id();
            // Once another node has begun the night, a player need not wait for its end.
            while drive.read("RANCHO.WHO").is_none()
                || OpenGame::open(&Lock::take(2).unwrap()).unwrap().attendance(2, 0).unwrap().is_none()
            {
                clock::idle();
            }
            game.chat(b"Anyone up?").unwrap();
            game.world.night.is_unfinished()
        });
        assert!(!plays || overlapped[1] && job(&drive, "/CHAT").contains("Anyone up?"));
        assert_eq!(bytes(&drive), bytes(if plays { &visited } else { &whole }));
        for guest in everyone(&drive) {
            let mut crowd: Crowd = [0; _];
            Roster::peek().crowd(guest.data.person.room, &mut crowd).unwrap();
            assert_eq!(crowd.iter().filter(|&&number| number == guest.number()).count(), 1);
        }
    }
}

#[test]
fn a_caller_waits_for_a_few_deletions_and_the_next_caller_or_the_sysops_run_makes_the_rest() {
    let drive = door("Delete Inactive 1");
    for number in 0..20 {
        guest(&drive, &format!("Guest {number}"));
    }
    next_day();
    job(&drive, "/MAINT");
    next_day();
    for left in [14, 8] {
        assert_eq!(run(&drive, "/NAME=Ada"), Err(Stop::Carrier));
        assert_eq!(guests(&drive).len(), left);
    }
    assert!(job(&drive, "/MAINT").contains("deleted: 8."));
    assert_eq!(job(&drive, "/MAINT"), "Maintenance is up to date.\r\n");
    assert_eq!(job(&drive, "/DELETED").lines().filter(|line| line.contains("Guest")).count(), 20);
}

#[test]
fn a_caller_who_does_not_wait_gets_in_before_the_night_is_over_and_it_is_finished_while_they_are_idle() {
    let drive = door("Employees 200");
    guest(&drive, "Ada");
    next_day();
    let rested = |drive: &Drive| staff(drive).iter().filter(|employee| employee.person.cycle == 2).count();
    let call_and_idle = |seconds: u32| {
        sim::boot(&drive, "/NAME=Ada /PLAIN");
        sim::send(" ");
        let mut has_idled = false;
        sim::set_caller(move |terminal| match prompt(&terminal.screen()).contains("What now?") {
            false => Reply::keys("\r"),
            true if seconds != 0 && !core::mem::replace(&mut has_idled, true) => Reply::Wait(seconds * 1000),
            true => Reply::HangUp,
        });
        assert_eq!(call::<Rancho>(), Err(Stop::Carrier));
    };
    call_and_idle(0);
    assert!((1..100).contains(&rested(&drive)), "{}", rested(&drive));
    call_and_idle(60);
    assert_eq!(rested(&drive), 200);
    assert_eq!(job(&drive, "/MAINT"), "Maintenance is up to date.\r\n");
}

#[test]
fn two_nodes_compile_at_once_and_neither_keeps_the_lock_for_long() {
    let drive = Drive::with_assets("rancho");
    drive.write("RANCHO.CFG", "Employees 3");
    let notes = sim::together(1, 2, |node| {
        assert_eq!(run(&drive, &format!("/NAME=Guest_{node} /NODE={}", node + 1)), Err(Stop::Carrier));
        sim::notes()
    });
    assert!(notes.iter().all(|notes| !notes.contains("RANCHO.") && !notes.contains("RNGAME")), "{notes:?}");
    assert!(["RN00001.$$$", "RN00002.$$$"].iter().all(|draft| drive.read(draft).is_none()));
    let alone = Drive::with_assets("rancho");
    job(&alone, "/CHECK");
    assert_eq!(drive.read("RANCHO.MAZ"), alone.read("RANCHO.MAZ"));
    let longest_lock = alone.take_counters().longest_lock;
    assert!(longest_lock.as_secs() < 2, "{longest_lock:?}");
}

#[test]
fn a_walkers_card_catches_up_when_someone_else_comes_online() {
    let drive = door("");
    let ada = &mut guest(&drive, "Ada");
    let number = ada.id.number();
    let listed_room = || Roster::peek().card(number).unwrap().room;
    let start = listed_room();
    assert!((0..6).any(|way| ada.act(Action::Go(way), 0).unwrap().is_ok()));
    let room = ada.me.data.person.room;
    assert_ne!(room, start);
    assert_eq!(listed_room(), start);
    Roster::open(&Lock::take(2).unwrap()).attend(2, 1).unwrap();
    ada.refresh().unwrap();
    assert_eq!(listed_room(), room);
}

/// Takes a step by any way out, and says whether it used the roster.
fn step_reads_roster(drive: &Drive, guest: &mut SavedGame) -> bool {
    let room = guest.maze.read_room(guest.me.data.person.room).unwrap();
    let way = (0..6).find(|&way| room.exit(way) != 0).unwrap();
    drive.trace(|| guest.act(Action::Go(way), 0).unwrap().unwrap()).contains("RANCHO.WHO")
}

#[test]
fn a_lone_walkers_step_goes_by_a_recent_look_at_the_roster() {
    let drive = door("");
    let ada = &mut guest(&drive, "Ada");
    assert!(ada.confirm_solitude().unwrap().is_some());
    assert!(!step_reads_roster(&drive, ada));
    sim::pass_time(2000);
    assert!(step_reads_roster(&drive, ada));
    assert!(!step_reads_roster(&drive, ada));

    Roster::open(&Lock::take(2).unwrap()).attend(2, 1).unwrap();
    assert!(ada.confirm_solitude().unwrap().is_none());
    assert!(step_reads_roster(&drive, ada));
    assert!(ada.is_card_due());
    ada.refresh().unwrap();
    assert_eq!({ Roster::peek().card(ada.id.number()).unwrap().room }, { ada.me.data.person.room });
}

#[test]
fn a_roster_that_is_deleted_in_mid_call_is_made_again() {
    let drive = door("");
    let ada = &mut guest(&drive, "Ada");
    let is_listed = |guest: &SavedGame| Roster::peek().card(guest.id.number()).unwrap().is_someone();
    drive.remove("RANCHO.WHO");
    assert!(!is_listed(ada) && ada.confirm_solitude().unwrap().is_none());
    assert!(drive.read("RANCHO.WHO").is_none());
    assert!(step_reads_roster(&drive, ada));
    assert!(is_listed(ada));
}
