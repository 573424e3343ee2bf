//! Every fixture with a line dropped, a line put in, or two lines swapped. It must be refused by name, or give the same
//! caller, port and time.

use super::accounts::ADAS_FILES;
use super::*;

type Lines = Vec<Vec<u8>>;

fn text_fixtures() -> impl Iterator<Item = (&'static str, Lines)> {
    let paths = FIXTURES.iter().chain(&ADAS_FILES).map(|&(path, _)| path);
    paths.filter(|path| !path.to_uppercase().ends_with("PCBOARD.SYS")).map(|path| {
        let file = fixture(path);
        (path, file.split_inclusive(|&byte| byte == b'\n').map(|line| line.trim_ascii().to_vec()).collect())
    })
}

/// The caller, port and time, or `None` if the file is refused.
fn outcome(path: &str, lines: &Lines, switches: &str) -> Option<(String, u8, u32)> {
    let mut file = lines.join(&b'\n');
    file.push(b'\n');
    let read = read_bytes(path, &file, switches).ok();
    assert!(read.is_some() || sim::notes().starts_with(&format!("{path} line ")));
    read.map(|caller| (shown(&caller.name), caller.port, caller.seconds))
}

/// Tries every change that `changes` makes of each fixture.
fn assert_none_is_misread(changes: impl Fn(&Lines) -> Vec<(String, Lines)>) {
    let mut misread = Vec::new();
    for (path, lines) in text_fixtures() {
        let sound = outcome(path, &lines, "").expect(path);
        for (change, changed) in changes(&lines) {
            if let Some(read) = outcome(path, &changed, "").filter(|read| *read != sound) {
                misread.push(format!("{path}, {change}: {read:?}"));
            }
        }
    }
    assert!(misread.is_empty(), "{}", misread.join("\n"));
}

fn without(lines: &Lines, at: usize) -> Lines {
    [&lines[..at], &lines[at + 1..]].concat()
}

fn with(lines: &Lines, at: usize, line: &[u8]) -> Lines {
    [&lines[..at], &[line.to_vec()], &lines[at..]].concat()
}

#[test]
fn a_dropped_line() {
    assert_none_is_misread(|lines| {
        (0..lines.len()).map(|at| (format!("no line {}", at + 1), without(lines, at))).collect()
    });
}

#[test]
fn an_inserted_line() {
    assert_none_is_misread(|lines| {
        let mut changes = Vec::new();
        for at in 0..lines.len() {
            for line in [&b""[..], b"Y", b"0", b"7", b"2400", b"Some words", &lines[at]] {
                changes.push((format!("{:?} as line {}", cp437::decode(line), at + 1), with(lines, at, line)));
            }
        }
        changes
    });
}

/// What a reader can tell of a line that has no label.
#[derive(PartialEq)]
enum Looks {
    Number,
    Flag,
    Text,
}

fn looks(line: &[u8]) -> Looks {
    match cp437::decode(line).as_str() {
        "Y" | "N" => Looks::Flag,
        text if text.parse::<f64>().is_ok() => Looks::Number,
        _ => Looks::Text,
    }
}

/// Two lines that look alike are left out: a file with its name and city swapped is some other caller's sound file.
/// So are BBSDEV.DRP's key, which may look like anything, and its terminal's version, which may be blank or a number.
#[test]
fn two_swapped_lines() {
    assert_none_is_misread(|lines| {
        let pairs = (0..lines.len()).flat_map(|first| (0..first).map(move |second| (first, second)));
        let swap = |(first, second): (usize, usize)| {
            let mut swapped = lines.clone();
            swapped.swap(first, second);
            (format!("lines {} and {}", second + 1, first + 1), swapped)
        };
        let is_free = |at: usize| lines[0] == b"1.0" && [5, 10].contains(&(at + 1));
        let differ = |&(first, second): &(usize, usize)| {
            looks(&lines[first]) != looks(&lines[second]) && !is_free(first) && !is_free(second)
        };
        pairs.filter(differ).map(swap).collect()
    });
}

#[test]
fn an_alias_that_has_moved_is_not_played_under() {
    let (path, lines) = text_fixtures().find(|(path, _)| *path == "mystic-ada/DOOR.SYS").unwrap();
    for at in 22..36 {
        assert_eq!(outcome(path, &without(&lines, at), "/ALIAS"), None);
        assert_eq!(outcome(path, &with(&lines, at, b"0"), "/ALIAS"), None);
    }
}

#[test]
fn seconds_and_minutes_that_have_changed_places_are_refused() {
    assert!(read_bytes("DOOR.SYS", &with_lines("gap/DOOR.SYS", &[(18, "45"), (19, "2700")]), "").is_err());
    assert!(sim::notes().starts_with("DOOR.SYS line 19: this should be the minutes left"));
}

#[test]
fn pcboard_sys_with_a_byte_more_or_less_before_its_port_is_refused() {
    for path in ["pcboard14/PCBOARD.SYS", "pcboard15/PCBOARD.SYS", "wwiv-ada/PCBOARD.SYS"] {
        let sound = fixture(path);
        for at in 0..125 {
            for parts in [[&sound[..at], &sound[at + 1..], b" "], [&sound[..at], b" ", &sound[at..]]] {
                assert!(read_bytes(path, &parts.concat(), "").is_err(), "{path} at {at}");
            }
        }
    }
}
