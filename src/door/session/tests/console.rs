//! The sysop's keys, in a door that does nothing else.

use crate::door::launch::{self};
use crate::door::line::keys::Key;
use crate::door::program::DoorGame;
use crate::door::program::Program;
use crate::door::session::{Door, Editor};
use crate::door::stop::Stop;
use crate::door::template::{Char, Sink, repeat};
use crate::sys::sim::{self, local_screen, send, sysop_sees, type_local};
use crate::sys::{self};
use crate::{say, steps, text};
use doorjamb_dosbox::{Colour, Screen, Terminal};
use std::cell::RefCell;
use std::prelude::rust_2024::*;

thread_local! {
    static BEFORE: RefCell<Option<(Screen, sim::LocalScreen)>> = const { RefCell::new(None) };
}

/// Echoes keys. `B` fills the bar, `L` writes 30 lines, `F` a flood, `D` and `A` find out about ANSI, and `Q` quits.
struct Echo;

impl Editor for Echo {
    fn edit(&self, door: &mut Door) -> Result<(), Stop> {
        say!(door, "~JPrivate ");
        while let key = door.key()?
            && key != Key::Escape
        {
            format!("{key:?}\n").bytes().for_each(|byte| door.put(byte));
        }
        Ok(())
    }
}

impl DoorGame for Echo {
    const PROGRAM: Program<Self> = Program::new(text!("Echo"), |_| Ok(Self));

    fn play<'a>(&'a mut self, door: &mut Door<'a>) -> Result<(), Stop> {
        door.set_editor(self);
        say!(door, "~1~KTop row\n~NPrompt: ");
        loop {
            match door.key()? {
                Key::Char(b'Q') => return Ok(()),
                Key::Char(b'B') => (0..4).for_each(|row| door.bar(row, |out| say!(out, "Bar {}", row))),
                Key::Char(b'L') => (1..=30).for_each(|line| say!(door, "\nLine {}", line)),
                Key::Char(b'F') => repeat(door, b'#', 4000),
                Key::Char(b'D') => door.detect_ansi(),
                Key::Char(b'A') => door.ask_ansi()?,
                Key::Char(byte) => say!(door, "{}", Char(byte)),
                _ => say!(door, "?"),
            }
        }
    }
}

#[track_caller]
fn call(switches: &str, steps: Vec<Box<dyn FnOnce()>>) -> Result<(), Stop> {
    sim::boot(&sim::Drive::default(), &format!("/NAME=Ada_Quill /PORT=1 /TIME=10 {switches}"));
    sim::attach_console(false);
    sim::act_out(steps, launch::call::<Echo>)
}

fn remember() {
    BEFORE.set(Some((sim::screen(), local_screen())));
}

/// Checks that both screens are as remembered. A teletype's can only end as it did.
#[track_caller]
fn restored(plain: bool) {
    let (remote, local) = BEFORE.take().unwrap();
    let now = sim::screen();
    assert_eq!((local.cells, local.cursor), (local_screen().cells, local_screen().cursor), "{}", local_screen().text());
    assert_eq!((remote.row(remote.cursor.0), remote.cursor.1), (now.row(now.cursor.0), now.cursor.1));
    assert!(plain || remote.first_difference(&now).is_none() && remote.cursor == now.cursor, "{now:?}");
    Terminal::new().feed(sim::sent()).check().unwrap();
}

fn ink(text: &str) -> Colour {
    let (row, column) = sim::screen().find(text).unwrap();
    sim::screen().cell(row, column).foreground()
}

#[test]
fn chat_has_two_colours_stops_both_clocks_and_leaves_no_trace() {
    for (switch, plain) in [("", false), ("/PLAIN", true)] {
        let steps = steps![
            send("Lab"),
            (remember(), type_local("{Alt-C}Hello{Alt-C}{Alt-E}{Up}")),
            send("Hi!\x08 ~1{}\x07\x1b[2J\x1b"),
            sim::pass_time(3_600_000),
            {
                let screen = sim::screen();
                assert!(screen.contains("ends the chat with Esc"));
                assert!(screen.row(screen.cursor.0) == if plain { "Hi ~1{}" } else { "HelloHi ~1{}" }, "{screen:?}");
                assert!(plain || [ink("Hello"), ink("Hi")] == [Colour::Yellow, Colour::LightCyan]);
                type_local("\x1b");
            },
            (restored(plain), send("c")),
            {
                assert!(plain || ink("c") == Colour::LightMagenta);
                sysop_sees("Line 30abc");
                send("Q");
            },
        ];
        assert_eq!(call(switch, steps), Ok(()));
    }
}

#[test]
fn chat_wraps_words_at_column_75() {
    for switch in ["", "/PLAIN"] {
        let x = |count| "x".repeat(count);
        let y = |count| "y".repeat(count);
        let steps =
            steps![type_local("{Alt-C}"), send(format!("\x08{} fits next {} wrapped\r{}", x(70), x(65), y(80))), {
                let screen = sim::screen();
                let rows = [format!("{} fits", x(70)), format!("next {}", x(65)), "wrapped".into(), y(75), y(5)];
                assert_eq!(screen.rows()[screen.cursor.0 - 4..=screen.cursor.0], rows);
                type_local("{Alt-D}");
            },];
        assert_eq!(call(switch, steps), Err(Stop::Sysop));
    }
}

#[test]
fn carrier_is_watched_in_chat_and_aside() {
    for key in ["{Alt-C}", "{Alt-E}"] {
        assert_eq!(call("", steps![type_local(key), sim::hang_up()]), Err(Stop::Carrier));
        sysop_sees("The caller has gone.");
    }
}

#[test]
fn time_is_given_and_taken_but_never_the_last_minute() {
    let steps = steps![
        (sysop_sees("│ 10 min │"), type_local("{Alt-M}{Alt-M}")),
        (sysop_sees("│ 20 min │"), sim::pass_time(11 * 60_000)),
        (sysop_sees("│ 9 min │"), type_local("{Alt-L}")),
        (sysop_sees("4 minutes left"), type_local("{Alt-L}{Alt-L}")),
        (sysop_sees("│ 1 min │"), sysop_sees("One minute left"), sim::pass_time(60_000)),
    ];
    assert_eq!(call("/IDLE=0", steps), Err(Stop::TimeUp));
}

#[test]
fn the_help_key_lists_the_keys_until_the_next() {
    let steps = steps![
        (sysop_sees("│ Alt-H keys"), send("B")),
        type_local("{Alt-H}{Alt-H}{Alt-H}"),
        {
            assert_eq!(
                local_screen().rows()[24],
                " Alt-C chat │ Alt-D eject │ Alt-M/L more/less time │ Alt-E edit │ F1 bar"
            );
            type_local("x{F5}{Ins}{Alt-Z}{Home}");
        },
        (sysop_sees("Prompt: x\n"), sysop_sees(" Ada Quill │"), send("Q")),
    ];
    assert_eq!(call("", steps), Ok(()));
}

#[test]
fn the_page_follows_the_cursor_under_the_bar() {
    let shows = |rows: [&str; 3], cursor| {
        assert_eq!(
            ([0, 4, 23].map(|row| local_screen().rows()[row].clone()), local_screen().cursor),
            (rows.map(String::from), cursor)
        );
    };
    let steps = steps![
        send("B"),
        (shows(["Bar 0", "Top row", ""], (8, 5)), send("L")),
        (shows(["Bar 0", "Line 11", "Line 30"], (7, 23)), type_local("{F1}")),
        (shows(["Line 7", "Line 11", "Line 30"], (7, 23)), type_local("{F1}")),
        (shows(["Bar 0", "Line 11", "Line 30"], (7, 23)), assert!(!sim::screen().contains("Bar")), send("Q")),
    ];
    assert_eq!(call("", steps), Ok(()));
}

#[test]
fn aside_is_private_has_every_key_and_stops_both_clocks() {
    for (switch, plain) in [("", false), ("/PLAIN", true)] {
        let steps = steps![
            send("BL"),
            (remember(), type_local("{Alt-E}{F1}{F10}{Ins}{Del}{Home}{End}{PgUp}{PgDn}{Alt-D}{Alt-Q}{Alt-M}")),
            (send("Q\x1b"), sim::pass_time(3_600_000)),
            {
                let keys =
                    "Private Function(1) Function(10) Insert Delete Home End PageUp PageDown Alt(68) Alt(81) Alt(77)";
                assert_eq!(local_screen().rows()[..24].join(" ").trim(), keys);
                assert!(sim::screen().contains("The sysop is working"));
                type_local(&"x".repeat(30));
                sim::pass_time(1000);
            },
            type_local("\x1b"),
            {
                restored(plain);
                assert!(!String::from_utf8_lossy(&sim::sent()).contains("Char"));
                send("Q");
            },
        ];
        assert_eq!(call(switch, steps), Ok(()));
    }
}

#[test]
fn the_sysop_is_heard_while_output_is_blocked() {
    for switch in ["", "/PLAIN"] {
        let mut steps = steps![(sim::set_line_room(Some(0)), send("FL")), type_local("{Alt-M}")];
        steps.extend(steps![sim::pass_time(1100), (), sysop_sees("│ 15 min │"), type_local("{Alt-C}Hello")]);
        steps.extend(steps![sim::pass_time(1100), ()]);
        steps.extend((0..60).flat_map(|_| steps![()]));
        steps.extend(steps![(sysop_sees("Hello"), type_local("\x1b"))]);
        steps.extend((0..60).flat_map(|_| steps![()]));
        steps.extend(steps![sim::set_line_room(None), (), {
            assert!(sim::screen().contains("Line 29") && sim::screen().contains("Line 30"), "{:?}", sim::screen());
            send("Q");
        }]);
        assert_eq!(call(switch, steps), Ok(()));

        let steps = steps![(sim::set_line_room(Some(0)), send("F")), type_local("{Alt-D}")];
        assert_eq!(call(switch, steps), Err(Stop::Sysop));
        assert!(sys::millis() < 6000);
    }
}

#[test]
fn the_sysop_is_heard_over_a_key_that_is_held_down() {
    let steps = steps![(send([b'x'; 5000]), type_local("{Alt-M}{Alt-D}"))];
    assert_eq!(call("", steps), Err(Stop::Sysop));
    sysop_sees("│ 15 min │");
    assert!(!sim::screen().contains("xx"));
}

fn sends_ansi_from(start: usize) -> bool {
    sim::sent()[start..].contains(&0x1B)
}

#[test]
fn a_cursor_report_in_time_means_ansi_and_a_late_one_is_no_key() {
    let asked = || sim::sent().windows(4).position(|bytes| bytes == b"\x1b[6n").map(|at| at + 4);
    assert_eq!(call("", steps![send("D"), send("a\x1b[2;1R"), (sysop_sees("a\n"), send("Q"))]), Ok(()));
    assert!(sends_ansi_from(asked().unwrap()));

    let steps = steps![send("D"), sim::pass_time(2000), send("\x1b[2;1Rb"), send("Q")];
    assert_eq!(call("", steps), Ok(()));
    assert_eq!(String::from_utf8_lossy(&sim::sent()[asked().unwrap()..]).trim(), "b");

    assert_eq!(call("/PLAIN", steps![send("DAQ")]), Ok(()));
    assert!(!sends_ansi_from(0));
}

#[test]
fn the_caller_can_be_asked_about_ansi() {
    for (answer, ansi) in [("y", true), ("xN", false), ("\r", true)] {
        assert_eq!(call("", steps![send("A"), send(answer), send("aQ")]), Ok(()));
        assert_eq!(sends_ansi_from(sim::sent().windows(5).position(|bytes| bytes == b"[Y/n]").unwrap()), ansi);
    }
}
