//! What is in each archive, and in what form.

use super::*;

fn number(bytes: &[u8], at: usize, length: usize) -> usize {
    bytes[at..at + length].iter().rev().fold(0, |number, &byte| number << 8 | usize::from(byte))
}

/// Reads the headers by hand, since a library would forgive what PKUNZIP does not.
#[test]
fn the_headers_ask_for_nothing_that_pkunzip_2_04_lacks() {
    for Archive { bytes, .. } in &*ARCHIVES {
        let end = &bytes[bytes.len() - 22..];
        assert_eq!(end[..8], *b"PK\x05\x06\0\0\0\0", "one disk, and no comment");
        let mut central = number(end, 16, 4);
        let mut next = 0;
        for _ in 0..number(end, 10, 2) {
            let entry = &bytes[central..];
            let local = &bytes[next..];
            assert_eq!((&entry[..4], &local[..4]), (&b"PK\x01\x02"[..], &b"PK\x03\x04"[..]));
            assert_eq!(number(entry, 42, 4), next, "nothing lies between the files");
            assert_eq!(local[4..30], entry[6..32], "sizes and checksum come before the data");
            let [version, flags, method] = [4, 6, 8].map(|at| number(local, at, 2));
            assert_eq!((version, flags, method), (20, 0, 8), "plain deflate: no password, trailer or UTF-8");
            assert_eq!((number(entry, 30, 4), entry[38]), (0, 0), "no extra field, comment or DOS attribute");
            let length = number(local, 26, 2);
            let (stem, extension) = str::from_utf8(&local[30..30 + length]).unwrap().split_once('.').unwrap();
            let is_legal = |byte: u8| byte.is_ascii_uppercase() || byte.is_ascii_digit() || b"_-".contains(&byte);
            assert!(stem.len() <= 8 && extension.len() <= 3 && stem.bytes().chain(extension.bytes()).all(is_legal));
            central += 46 + length;
            next += 30 + length + number(local, 18, 4);
        }
        assert_eq!((next, central), (number(end, 16, 4), bytes.len() - 22), "no ZIP64 records");
    }
}

#[test]
fn all_four_fit_one_floppy() {
    assert_eq!(ARCHIVES.len(), 4);
    let sectors: usize = ARCHIVES.iter().map(|archive| archive.bytes.len().div_ceil(512)).sum();
    println!("They take {sectors} sectors of 2,847.");
    assert!(sectors <= 2847);
}

#[test]
fn a_second_build_is_the_same_and_names_no_path_of_this_machine() {
    let places = [xtask::root().to_str().unwrap(), "/registry/", "crates.io", "/rustlib/", "/.cache/"];
    let smallest = Archive::of("slguppy");
    assert!(dist::archive(smallest.door).unwrap() == smallest.bytes);
    for archive in &*ARCHIVES {
        for (name, bytes) in archive.files() {
            let text = String::from_utf8_lossy(&bytes);
            assert_eq!(places.iter().find(|place| text.contains(**place)), None, "in {name}");
        }
    }
}

/// The lines of a DOS text file, none of which may pass `columns`.
fn lines(bytes: &[u8], columns: usize) -> Vec<String> {
    let text = cp437::decode(bytes);
    let lines = Vec::from_iter(text.strip_suffix("\r\n").unwrap().split("\r\n").map(String::from));
    for line in &lines {
        assert!(line.chars().count() <= columns && !line.contains(char::is_control), "{line:?}");
    }
    lines
}

#[test]
fn the_description_fits_a_file_list_and_asks_for_a_386() {
    for archive in &*ARCHIVES {
        let lines = lines(&archive.files()["FILE_ID.DIZ"], 45);
        assert!(lines.len() <= 10 && lines.concat().is_ascii(), "{lines:#?}");
        assert!(lines[0].starts_with(&format!("{} v{}", archive.door.title, env!("CARGO_PKG_VERSION"))));
        assert!(lines.concat().contains("Needs a 386"));
    }
}

#[test]
fn the_manual_and_the_licence_fit_the_screen_and_are_whole() {
    for archive in &*ARCHIVES {
        let name = archive.door.dos_name();
        let files = archive.files();
        let manual = lines(&files[&format!("{name}.DOC")], 78);
        assert!(manual[..20].contains(&"In five minutes".into()), "it is on the first screen");
        let text = manual.join("\n");
        for mark in ["`", "](", "**", "|--", "\n#  ", "\n## "] {
            assert!(!text.contains(mark), "{name}.DOC has Markdown's {mark:?}");
        }
        assert!(text.contains(&format!("C:\\DOORS\\{name}\\{}.BAT C:\\BBS", archive.door.batch)));
        let readme = lines(&files["README.DOC"], 78);
        assert!(readme.len() <= 23 && readme.concat().contains(&format!("{name}.HOW")), "{readme:#?}");
        assert!(text.contains("/NOFOSSIL") && text.contains("DOORJAMB.LCK"), "the shared pages are there");
        let licence = lines(&files["LICENSE.DOC"], 78).join(" ");
        let words = |text: &str| Vec::from_iter(text.split_whitespace()).join(" ");
        assert!(words(&licence).contains(&words(&std::fs::read_to_string(xtask::root().join("LICENSE-MIT")).unwrap())));
        assert!(licence.contains("apache.org/licenses/LICENSE-2.0"));
    }
}

#[test]
fn rancho_comes_with_its_tools() {
    let drive = Drive::new();
    Archive::of("rancho").unzip(&drive);
    let machine = machine(&drive).dir("DOORS/RANCHO");
    drive.write("DOORS/RANCHO/RNGAME.TXL", "LANGUAGE 1\r\n");
    assert_eq!(machine.clone().turbo().run("RCL RNGAME").errorlevel, 0);
    assert!(drive.path("DOORS/RANCHO/RNGAME.LNG").exists());
    machine.local("RNCONFIG").wait_for_local("MaxJacuzzi");
}
