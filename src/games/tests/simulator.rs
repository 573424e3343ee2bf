//! The simulator must be as unkind as it claims, or the tests that run on it prove nothing.

use crate::games::cover11::Cover11;
use doorjamb::__private::machine::{File, millis, rename};
use doorjamb::__private::machine::{FileError, Open};
use doorjamb::prelude::Stop;
use doorjamb_sim::{self as sim, Drive, Fault, Reply, call};
use embedded_io::Write;
use std::collections::BTreeSet;
use std::prelude::rust_2024::*;

#[test]
fn a_power_cut_loses_keeps_or_tears_what_was_not_committed() {
    let mut outcomes = BTreeSet::new();
    for seed in 0..60 {
        let drive = Drive::new();
        drive.write("A", "aa");
        sim::boot(&drive, "");
        let mut file = File::open(b"c:\\a", Open::Update).unwrap();
        drive.fail_after(1, Fault::PowerCut, seed);
        assert_eq!((file.write(b"bb"), file.flush()), (Ok(2), Err(FileError::Failed)));
        assert_eq!(file.seek(0), Err(FileError::Failed));
        drop(file);
        assert!(drive.repair());
        outcomes.insert(drive.read("A").unwrap());
    }
    assert_eq!(Vec::from_iter(outcomes), [b"aa", b"ba", b"bb", b"\xF6\xF6"]);
}

#[test]
fn files_follow_the_rules_of_dos() {
    let drive = Drive::new();
    drive.write("TAKEN", "");
    sim::boot(&drive, "");
    let mut file = File::open(b"new", Open::New).unwrap();
    assert_eq!(File::open(b"NEW", Open::Read).err(), Some(FileError::Refused));
    drive.set_room(Some(4));
    assert_eq!(file.seek(2).and_then(|()| file.write(b"abc")), Err(FileError::Full));
    drop(file);
    assert_eq!(drive.read("NEW").unwrap(), b"\xF6\xF6ab");
    assert_eq!(rename(b"NEW", b"taken"), Err(FileError::Refused));
    assert_eq!(File::open(b"NOWHERE\\A", Open::Replace).err(), Some(FileError::Missing));
}

#[test]
fn a_scripted_caller_sees_the_screen_and_time_passes_while_they_wait() {
    let drive = Drive::with_assets("cover11");
    sim::boot(&drive, "/NAME=Ada_Quill /PORT=2");
    sim::attach_console(false);
    sim::set_caller(|terminal| match terminal.screen().contains("Your choice") {
        true => Reply::Wait(u32::MAX),
        false => Reply::keys(" "),
    });
    assert_eq!(call::<Cover11>(), Err(Stop::Idle));
    assert_eq!((millis() / 60_000, sim::serial().unwrap().port), (4, 2));
    assert!(sim::screen().contains("Ada Quill") && sim::local_screen().rows()[24].contains("Ada Quill"));
}

#[test]
fn the_line_blocks_ends_and_yields_to_the_sysop() {
    let drive = Drive::with_assets("cover11");
    sim::boot(&drive, "/NAME=Ada /STDIO");
    sim::set_line_room(Some(10));
    assert_eq!((call::<Cover11>(), sim::sent().len()), (Err(Stop::Idle), 10));
    sim::boot(&drive, "/NAME=Ada /STDIO");
    sim::set_caller(|_| Reply::EndInput);
    assert_eq!(call::<Cover11>(), Err(Stop::Carrier));
    sim::boot(&drive, "/NAME=Ada");
    sim::attach_console(true);
    sim::press_local(0, 0x20);
    assert_eq!((call::<Cover11>(), sim::local_screen().cursor.0), (Err(Stop::Sysop), 0));
    sim::boot(&drive, "/?");
    assert_eq!(call::<Cover11>(), Ok(()));
    assert!(sim::printed().contains("/DROP=path"));
}
