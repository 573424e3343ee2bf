use super::*;
use crate::sys::sim::{self, Drive};

fn open(bytes: &[u8]) -> (Drive, File) {
    let drive = Drive::new();
    drive.write("A", bytes);
    sim::boot(&drive, "");
    (drive, File::open(b"A", Open::Update).unwrap())
}

#[test]
fn asking_the_length_moves_no_read_or_write() {
    let (drive, mut file) = open(b"abcdef");
    let mut pair = [0; 2];
    assert_eq!((file.length(), file.read(&mut pair), &pair), (Ok(6), Ok(2), b"ab"));
    assert_eq!((file.length(), file.write(b"X")), (Ok(6), Ok(())));
    file.length().unwrap();
    let mut out = Writer::new(file, &mut pair);
    out.write(b"YZ");
    out.finish().unwrap();
    assert_eq!(drive.read("A").unwrap(), b"abXYZf");
}

#[test]
fn dos_is_asked_only_for_the_seeks_that_matter() {
    let (drive, mut file) = open(b"abcdef");
    let mut pair = [0; 2];
    drive.take_counters();
    file.seek(5);
    [0, 2, 4, 1].into_iter().for_each(|at| file.read_at(at, &mut pair).unwrap());
    assert_eq!((drive.take_counters().seeks, &pair), (1, b"bc"));
}

#[test]
fn a_text_file_knows_where_each_line_begins_whatever_its_buffer() {
    for size in 3..12 {
        let (_drive, file) = open("\u{FEFF}né\nto\n\x1Aend".as_bytes());
        let mut buffer = vec![0; size];
        let line = &mut Line::new();
        let mut file = TextFile::new(file, &mut buffer, Stop::Disk).unwrap();
        assert_eq!((file.next_line(line), file.position()), (Ok(Some(&b"n\x82"[..])), 7));
        for (at, first) in [(7, &b"to"[..]), (0, b"n\x82")] {
            file.jump(at);
            assert_eq!(file.next_line(line), Ok(Some(first)));
        }
        assert_eq!(file.next_line(line), Ok(Some(&b"to"[..])));
        assert_eq!([file.byte(), file.byte()], [Ok(None); 2]);
    }
}

#[test]
fn a_file_that_another_program_holds_is_waited_for_30_seconds_and_a_folder_for_3() {
    let (drive, file) = open(b"abc");
    drop(file);
    drive.refuse("A", usize::MAX);
    drive.write("FOLDER\\B", "");
    for (name, seconds) in [(&b"A"[..], 30), (b"FOLDER", 3)] {
        let start = sys::millis();
        assert!(File::find(name, Open::Update).is_err());
        assert_eq!((sys::millis() - start) / 1000, seconds);
    }
}

/// All that a file of `bytes` gives in `encoding`, and whether it looked like UTF-8 or was invalid.
fn read_as(encoding: crate::cp437::Encoding, bytes: &[u8], buffer: usize) -> (std::vec::Vec<u8>, bool, bool) {
    let (_drive, file) = open(bytes);
    let mut buffer = vec![0; buffer];
    let mut file = TextFile::new(file, &mut buffer, Stop::Disk).unwrap();
    file.declare(encoding);
    let text = core::iter::from_fn(|| file.byte().unwrap()).collect();
    (text, file.looks_like_utf8(), file.invalid_line().is_some())
}

#[test]
fn typeset_text_comes_in_its_plain_forms_and_a_stray_byte_takes_no_other_with_it() {
    use crate::cp437::Encoding::Utf8;
    for size in 3..8 {
        let typeset = "“It’s”\u{A0}– a—b… ©\u{200B} é ½ Ж😀";
        assert_eq!(read_as(Utf8, typeset.as_bytes(), size).0, b"\"It's\" - a-b... (c) \x82 \xAB ??");
        assert_eq!(read_as(Utf8, b"a\xE9\nb\x82c\xC3", size), (b"a?\nb?c?".to_vec(), false, true));
    }
}

#[test]
fn any_bytes_are_judged_as_the_standard_library_judges_them() {
    use crate::cp437::Encoding::{Cp437, Utf8};
    let mut random = crate::door::random::Random::new(3);
    let mut valid = 0;
    for _ in 0..sim::rounds(3000) {
        let mut bytes = sim::mangle("a é\n“b” 😀 c".as_bytes(), &mut |limit| random.below(limit));
        bytes.retain(|&byte| byte != 0x1A);
        bytes.insert(0, b' ');
        let is_valid = str::from_utf8(&bytes).is_ok();
        assert_eq!(read_as(Cp437, &bytes, 5), (bytes.clone(), is_valid && !bytes.is_ascii(), false), "{bytes:?}");
        assert_eq!(read_as(Utf8, &bytes, 5).2, !is_valid, "{bytes:?}");
        valid += usize::from(is_valid);
    }
    assert!(valid > 100, "{valid}");
}

#[test]
fn our_defaults_and_art_with_sauce_stay_cp437_whatever_is_declared() {
    let drive = Drive::new();
    let art = [&b"\xC4\xBF\x1ASAUCE"[..], &[0; 123]].concat();
    for (name, bytes, first) in [("A.AN_", &art[..2], 0xC4), ("A.ANS", &art, 0xC4), ("B.ANS", "─".as_bytes(), 0xC4)] {
        drive.write(name, bytes);
        sim::boot(&drive, "/FILECHARSET=UTF-8");
        crate::door::setup::Options::new(&[]).read_command_line().unwrap();
        let mut buffer = [0; 16];
        let mut file =
            TextFile::new(File::open(name.as_bytes(), Open::Read).unwrap(), &mut buffer, Stop::Disk).unwrap();
        assert_eq!(file.byte(), Ok(Some(first)), "{name}");
    }
}

#[test]
fn a_line_has_a_letter_and_its_separate_accent_as_one() {
    let (_drive, file) = open("\u{FEFF}Jose\u{301} N\u{303}u\u{308} x\u{301} é\u{301}".as_bytes());
    let mut buffer = [0; 4];
    let mut file = TextFile::new(file, &mut buffer, Stop::Disk).unwrap();
    assert_eq!(file.next_line(&mut Line::new()), Ok(Some(&b"Jos\x82 \xA5\x81 x? \x82?"[..])));
}

mod list_file {
    use super::super::ListFile;
    use crate::door::random::Random;
    use crate::door::stop::Stop;
    use crate::sys::sim::{self, Drive};
    use crate::text;
    use std::prelude::rust_2024::*;

    static WORDS: ListFile =
        ListFile::new(b"WORDS.TXT").rule(|word| word.iter().all(u8::is_ascii_alphabetic), text!("write letters"));

    fn boot_with(files: &[(&str, &[u8])]) {
        let drive = Drive::new();
        files.iter().for_each(|(name, bytes)| drive.write(name, bytes));
        sim::boot(&drive, "");
    }

    fn entries() -> Vec<String> {
        let mut entries = Vec::new();
        WORDS.each_line(|entry| entries.push(sim::cp437::decode(entry))).unwrap();
        entries
    }

    #[test]
    fn the_sysops_list_wins_however_it_was_saved() {
        boot_with(&[("WORDS.TX_", b"ours\r\n")]);
        assert_eq!(entries(), ["ours"]);
        for saved in [&b"one\ntwo"[..], b"\xEF\xBB\xBF; mine\r\n\r\n one \t\r\ntwo\r\n\x1Ajunk"] {
            boot_with(&[("WORDS.TX_", b"ours\r\n"), ("WORDS.TXT", saved)]);
            assert_eq!(entries(), ["one", "two"]);
        }
    }

    #[test]
    fn every_entry_is_drawn_as_often_as_another() {
        boot_with(&[("WORDS.TXT", b"\xEF\xBB\xBFa\n; remark\n\n b \nc")]);
        let mut random = Random::new(1);
        let drawn = Vec::from_iter((0..600).map(|_| WORDS.random_line(&mut random).unwrap()));
        let counts = [b"a", b"b", b"c"].map(|word| drawn.iter().filter(|line| line == &word).count());
        assert!(counts.iter().sum::<usize>() == 600 && counts.iter().all(|&count| count > 160), "{counts:?}");
    }

    #[test]
    fn a_fault_names_its_file_and_line_in_a_call_and_in_a_check() {
        for (name, bytes, stop, message) in [
            (
                "WORDS.TXT",
                &b"one\n\nt w o\n"[..],
                Stop::Setup,
                "WORDS.TXT line 3: \"t w o\" will not do; write letters",
            ),
            ("WORDS.TXT", b"; none yet\n", Stop::Setup, "WORDS.TXT: has no entries"),
            ("WORDS.TXT", &b"a\n".repeat(40_000), Stop::Setup, "limit of 64 KB"),
            ("OTHER.TXT", b"", Stop::Disk, "WORDS.TXT: no such file"),
        ] {
            boot_with(&[(name, bytes)]);
            assert_eq!(WORDS.random_line(&mut Random::new(1)), Err(stop));
            assert_eq!(WORDS.check(), Err(stop));
            assert_eq!(sim::notes().matches(message).count(), 2, "{}", sim::notes());
        }
    }
}
