//! Speech and small terminals, in a door that does nothing about them.

use crate::door::line::keys::Key;
use crate::door::program::{DoorGame, Program};
use crate::door::session::Door;
use crate::door::stop::Stop;
use crate::door::store::StoreFile;
use crate::door::template::Sink;
use crate::sys::sim::{self, Drive, Reply};
use crate::{record, say, text};
use oorandom::Rand32;
use std::cell::RefCell;
use std::prelude::rust_2024::*;

record! {
    #[record(b"NAIVE   ", 1)]
    struct Nothing {
        unused: u8,
    }
}

static SAVES: StoreFile<Nothing> = StoreFile::new(b"NAIVE.DAT");

thread_local! {
    static TEXT: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// `P` draws a panel, `L` reads a line, `T` writes `TEXT`, and `Q` quits.
struct Naive;

impl DoorGame for Naive {
    const PROGRAM: Program<Self> = Program::new(text!("Naive"), |_| Ok(Self)).store(&SAVES).welcome(|_, door| {
        say!(door, "~1~JTitle\n");
        door.flush();
        Ok(())
    });

    fn play(&mut self, door: &mut Door) -> Result<(), Stop> {
        loop {
            say!(door, "\nKey: ");
            match door.command()? {
                Key::Char(b'Q') => return Ok(()),
                Key::Char(b'P') => {
                    say!(door, "~1╔══════╗\n║ ~LGold{@60,1}║\n▓▓▓▓\n\n--=== Shop ===--\nRope........5 | Wait...");
                }
                Key::Char(b'L') => {
                    let mut line = heapless::Vec::<u8, 20>::new();
                    door.read_line(&mut line)?;
                    say!(door, "\nGot {}.", &line[..]);
                }
                Key::Char(b'T') => TEXT.with_borrow(|text| b"\n".iter().chain(text).for_each(|&byte| door.put(byte))),
                _ => {}
            }
        }
    }
}

fn call_on(drive: &Drive, switches: &str, keys: &[&str]) -> String {
    sim::boot(drive, &format!("/PORT=1 {switches}"));
    sim::type_keys(keys);
    let _ = crate::door::launch::call::<Naive>();
    sim::heard(&sim::sent())
}

fn call(switches: &str, keys: &[&str]) -> String {
    call_on(&Drive::new(), &format!("/NAME=Ada {switches}"), keys)
}

#[test]
fn speech_has_a_panels_words_and_no_decoration() {
    let text = call("/READER", &["P", "Q"]);
    sim::assert_fit_for_speech(&sim::sent());
    assert_eq!(
        Vec::from_iter(text.lines().map(str::trim_end)),
        ["Title", "Key:", "Gold", "Shop", "Rope 5 Wait...", "Key:"]
    );
}

#[test]
fn speech_says_what_is_deleted_and_a_small_screen_rubs_it_out() {
    let keys = ["L", "x", "\x1b", "c", "a", "r", "\x08", "t", "\r", "Q"];
    assert!(call("/READER", &keys).contains("x\nAll deleted.\ncar (r deleted) t\nGot cat."));
    sim::assert_fit_for_speech(&sim::sent());
    assert!(call("/COLUMNS=40", &keys).contains("Key: cat\nGot cat."));
}

#[test]
fn any_text_keeps_its_words_fits_the_width_and_stops_at_each_screenful() {
    let random = &mut Rand32::new(7);
    for _ in 0..sim::rounds(60) {
        let columns = random.rand_range(20..81) as usize;
        let rows = random.rand_range(8..24) as usize;
        let mut text = String::new();
        for number in 0..random.rand_range(0..300) {
            text += &format!("{}{number}", "w".repeat(random.rand_range(0..12) as usize));
            text += [" ", " ", " ", " ", " ", " ", "    ", "\n", "\n\n"][random.rand_range(0..9) as usize];
        }
        TEXT.set(text.clone().into());
        let reader = if random.rand_range(0..2) == 0 { "/READER" } else { "" };
        sim::boot(&Drive::new(), &format!("/NAME=Ada /COLUMNS={columns} /ROWS={rows} {reader}"));
        let mut keys = ["T", "Q"].into_iter();
        let mut seen = 0;
        sim::set_caller(move |terminal| {
            // Speech cannot rub its question out, and ends that line instead.
            let (old, new) = terminal.bytes().split_at(seen);
            let page = new.strip_prefix(b"\r\n").filter(|_| old.ends_with(b"[More] ")).unwrap_or(new);
            let lines = page.iter().filter(|&&byte| byte == b'\n').count();
            assert!(lines < rows, "{lines} lines have passed on {rows} rows");
            seen = terminal.bytes().len();
            Reply::keys(if terminal.bytes().ends_with(b"[More] ") { " " } else { keys.next().unwrap() })
        });
        assert_eq!(crate::door::launch::call::<Naive>(), Ok(()));
        sim::assert_fits(&sim::sent(), columns);
        let shown = sim::heard(&sim::sent());
        let words = shown.split_whitespace().filter(|word| word.ends_with(|last: char| last.is_ascii_digit()));
        assert!(words.eq(text.split_whitespace()), "{shown}");
    }
}

#[test]
fn no_at_more_skips_to_the_prompt_and_too_much_to_hold_is_still_sent() {
    TEXT.set((0..40).flat_map(|line| format!("Line {line}\n").into_bytes()).collect());
    let text = call("/ROWS=10", &["T", "n", "Q"]);
    assert!(text.ends_with("Line 7\nKey: "), "{text}");
    TEXT.set((0..900).flat_map(|line| format!("Line {line}\n").into_bytes()).collect());
    assert_eq!(call("/READER", &["T", "Q"]).matches("Line ").count(), 900);
}

#[test]
fn a_paragraph_for_80_columns_is_filled_afresh() {
    TEXT.set(b"One two three four five six seven\neight nine.\nTen.".into());
    assert!(call("/COLUMNS=30", &["T", "Q"]).contains("six \nseven eight nine.\nTen."));
}

#[test]
fn ctrl_r_repeats_what_the_last_key_brought() {
    let text = call("/READER", &["P", "\x12", "Q"]);
    assert_eq!([text.matches("Title").count(), text.matches("Gold").count()], [1, 2], "{text}");
}

#[test]
fn a_warning_is_a_sentence_and_the_prompt_follows_it() {
    sim::boot(&Drive::new(), "/NAME=Ada /PORT=1 /READER /TIME=2 /IDLE=0");
    sim::set_caller(|_| Reply::Wait(10_000));
    assert_eq!(crate::door::launch::call::<Naive>(), Err(Stop::TimeUp));
    sim::assert_fit_for_speech(&sim::sent());
    assert!(sim::heard(&sim::sent()).contains("\nOne minute left on this call. \nKey: \nYour time is up."));
}

#[test]
fn chat_names_each_voice() {
    sim::boot(&Drive::new(), "/NAME=Ada /PORT=1 /READER");
    sim::attach_console(false);
    let mut steps = 0..;
    sim::set_caller(move |_| {
        match steps.next().unwrap() {
            0 => sim::type_local("{Alt-C}"),
            1 => sim::type_local("Hi"),
            2 => return Reply::keys("Yo\x08"),
            3 => sim::type_local("\x1b"),
            _ => return Reply::keys("Q"),
        }
        Reply::Wait(1000)
    });
    assert_eq!(crate::door::launch::call::<Naive>(), Ok(()));
    sim::assert_fit_for_speech(&sim::sent());
    let text = sim::heard(&sim::sent());
    assert!(text.contains("\nSysop: Hi\nYou: Yo (deleted) \n") && text.ends_with("Key: "), "{text}");
}

const OFFER: &str = "Screen reader? Press Ctrl-E.\n";
const SPEECH_KEY: &str = "\x05";

#[test]
fn the_key_in_the_first_line_is_remembered_for_that_player_until_it_is_pressed_again() {
    let drive = Drive::new();
    let call = |name: &str, keys: &[&str]| call_on(&drive, &format!("/NAME={name}"), keys);
    // The first call ends with a hang-up.
    let text = call("Ada", &[SPEECH_KEY, "P"]);
    assert!(text.starts_with(&format!("{OFFER}\x1b")), "{text}");
    let sent = sim::sent();
    sim::assert_fit_for_speech(&sent[sent.windows(9).position(|words| words == b"Speech is").unwrap()..]);

    assert!(call("Ada", &["P", "Q"]).starts_with("Speech is on."));
    sim::assert_fit_for_speech(&sim::sent());
    assert!(call("Ben", &["Q"]).starts_with(OFFER));

    assert!(call("Ada", &[SPEECH_KEY, "P", "Q"]).contains('╔'));
    assert!(call("Ada", &["Q"]).starts_with(OFFER));
    assert!(drive.names().iter().all(|name| !name.ends_with(".EAR")));
}

#[test]
fn the_record_wins_over_the_file_and_the_switch_is_not_remembered() {
    let drive = Drive::new();
    call_on(&drive, "/NAME=Ada /READER", &["Q"]);
    assert!(call_on(&drive, "/NAME=Ada", &[SPEECH_KEY, "Q"]).starts_with(OFFER));
    let marker = drive.names().into_iter().find(|name| name.ends_with(".EAR")).unwrap();
    drive.remove(&marker);
    let text = call_on(&drive, "/NAME=Ada", &["P", "Q"]);
    assert!(text.contains("Speech is on.") && !text.contains('╔'), "{text}");

    assert!(call_on(&drive, "/NAME=Ada", &[SPEECH_KEY, "Q"]).starts_with("Speech is on."));
    drive.write(&marker, "");
    assert!(call_on(&drive, "/NAME=Ada", &["P", "Q"]).contains('╔'));
    assert!(drive.read(&marker).is_none());
}
