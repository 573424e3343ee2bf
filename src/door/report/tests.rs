use super::*;
use crate::report;
use crate::sys::sim::{self, Drive};
use std::prelude::rust_2024::*;

/// Prints and reports by turns, with the output held, and says whether any came out meanwhile.
fn leaks(drive: &Drive) -> bool {
    sim::boot(drive, "");
    let held = output::HeldOutput::new();
    for number in 0..20u16 {
        say!(&mut Stdout, "Printed {}\n", number);
        output::note(format!("Noted {number}\r\n").as_bytes());
    }
    let leaked = !(sim::printed() + &sim::notes()).is_empty();
    drop(held);
    leaked
}

#[test]
fn held_output_comes_out_whole_afterwards_and_spares_another_jobs_file() {
    let drive = Drive::new();
    drive.write("SPOOL001.$$$", "theirs");
    assert!(!leaks(&drive));
    let lines = |word: &str| String::from_iter((0..20).map(|number| format!("{word} {number}\r\n")));
    assert_eq!(sim::printed(), lines("Printed"));
    assert_eq!(sim::notes(), lines("Noted"));
    assert_eq!(drive.names(), ["SPOOL001.$$$"]);
    assert_eq!(drive.read("SPOOL001.$$$").unwrap(), b"theirs");
}

#[test]
fn with_no_file_to_be_had_nothing_is_lost() {
    let drive = Drive::new();
    (1..1000).for_each(|number| drive.write(&format!("SPOOL{number:03}.$$$"), ""));
    assert!(leaks(&drive));
    let all = sim::printed() + &sim::notes();
    assert_eq!(all.matches('\n').count(), 40, "{all}");
}

#[test]
fn what_is_said_under_the_lock_comes_out_once_it_has_gone() {
    sim::boot(&Drive::new(), "");
    say!(&mut Stdout, "50%");
    let lock = crate::door::store::Lock::take(1).unwrap();
    report!("Trouble");
    done(text!("Done"), &[]);
    assert_eq!(sim::printed() + &sim::notes(), "50%");
    drop(lock);
    assert_eq!(sim::printed() + &sim::notes(), "50%Done.\r\nTrouble\r\n");
}
