use super::*;
use crate::door::line::Carrier;
use crate::door::template::{Arg, Char};
use crate::sys::{Port, sim};
use crate::{say, text};
use doorjamb_dosbox::{Colour, Screen as Seen, Terminal, TerminalKind};
use oorandom::Rand32;
use std::prelude::rust_2024::*;

/// Draws on a fresh screen, and gives what the caller then sees.
fn draw(ansi: bool, work: impl FnOnce(&mut Screen)) -> Seen {
    sim::boot(&sim::Drive::default(), "");
    let mut grids = [[[BLANK; WIDTH]; HEIGHT]; 2];
    let screen =
        &mut Screen::new(&mut grids, Link::new(Some(Port::stdio()), Carrier::Watched), Mirror::new(None, false), ansi);
    work(screen);
    screen.flush();
    Terminal::new().feed(sim::sent()).check().unwrap();
    sim::screen()
}

/// Writes a run of one character in any colours at any place, as art does.
fn scatter(screen: &mut Screen, random: &mut Rand32) {
    let [x, y, count, byte, pen] = [90, 26, 90, 256, 256].map(|limit| random.rand_range(0..limit) as u8);
    screen.move_to(x, y);
    screen.set_pen(pen);
    (0..count).for_each(|_| screen.put(byte));
}

fn scribble(screen: &mut Screen, random: &mut Rand32) {
    let [x, y, count, byte, pen] = [90, 26, 90, 256, 256].map(|limit| random.rand_range(0..limit) as u8);
    match random.rand_range(0..40) {
        0 => screen.clear(),
        1 => screen.redraw(),
        2..6 => screen.fill(x, y, count, byte, pen),
        6..12 => screen.move_to(x, y),
        12..16 => _ = screen.set_pen(pen),
        16..18 => screen.clear_row(),
        18..20 => screen.rub_out(),
        20..22 => screen.send(),
        22..26 => (0..y).for_each(|_| screen.new_line(x % 8)),
        26..30 => (0..y).for_each(|_| scatter(screen, random)),
        _ => (0..count).for_each(|step| screen.write(if step % 5 > 2 { b' ' } else { byte })),
    }
}

/// On a taller terminal the page lies as far down as the cursor says.
#[track_caller]
fn assert_shows(terminal: &Terminal, screen: &Screen, seed: u64) {
    let seen = terminal.screen();
    let (x, y) = screen.cursor();
    let top = seen.cursor.0 - usize::from(y);
    assert!(seen.cursor.1 == x.into() && top + HEIGHT <= seen.cells().len(), "seed {seed}:{seen:?}");
    for (place, (&cell, shown)) in screen.page.as_flattened().iter().zip(seen.cells().skip(top).flatten()).enumerate() {
        let [byte, attribute] = cell.to_le_bytes();
        let alike = shown.looks_like(doorjamb_dosbox::Cell { byte, attribute });
        assert!(alike || place == WIDTH * HEIGHT - 1, "seed {seed}, cell {place}: {cell:04X} is {shown:X?}{seen:?}");
    }
}

#[test]
fn any_drawing_gives_every_terminal_exactly_the_page() {
    for seed in 0..24 {
        let random = &mut Rand32::new(seed);
        let kinds = [TerminalKind::Dos, TerminalKind::Xterm];
        let mut terminals = kinds.map(|kind| [24, 25].map(|rows| Terminal::with_rows(kind, rows)));
        draw(true, |screen| {
            for _ in 0..20 {
                (0..random.rand_range(1..8)).for_each(|_| scribble(screen, random));
                screen.flush();
                let sent = sim::sent();
                for terminal in terminals.as_flattened_mut() {
                    assert_shows(terminal.feed(&sent[terminal.bytes().len()..]), screen, seed);
                }
            }
        });
    }
}

#[test]
fn a_change_costs_only_the_bytes_that_it_needs() {
    let cost = |change: fn(&mut Screen)| {
        let mut from = 0;
        draw(true, |screen| {
            say!(screen, "{@0,10}one two three{@0,10}");
            screen.flush();
            from = sim::sent().len();
            change(screen);
        });
        String::from_utf8(sim::sent()[from..].to_vec()).unwrap()
    };
    assert_eq!(cost(|screen| say!(screen, "~2one two three{@0,10}")), "");
    assert_eq!(cost(|screen| say!(screen, "onE")), "onE");
    assert_eq!(cost(|screen| say!(screen, "one two~2")), "\x1b[8C\x1b[K\x1b[D");
    assert_eq!(cost(|screen| say!(screen, "\n\n~Jx")), "\r\n\n\x1b[1;31mx");
    assert_eq!(cost(|screen| say!(screen, "{@40,2}")), "\x1b[3;41H");
}

#[test]
fn colour_codes() {
    let seen = draw(true, |screen| say!(screen, "~Ba~Mb~cc~6d~7e~~{}f", text!("~L")));
    assert_eq!(seen.row(0), "abcde~f");
    assert_eq!([0, 1, 2, 3, 4, 6].map(|x| seen.cell(0, x).attribute), [0x04, 0x09, 0x29, 0xA9, 0x07, 0x0E]);
    let seen = draw(true, |screen| say!(screen, "{}", Arg::Inked(b"Ab cd", 0xE3)));
    assert_eq!([0, 1, 3].map(|x| seen.cell(0, x).attribute), [0x0E, 0x03, 0x0E]);
}

#[test]
fn fields() {
    let seen = draw(true, |screen| {
        say!(screen, "{}|{4}|{-4}|{04}|{-2}|{}\n", 7, 7, text!("ab"), 7, text!("abc"), Char(b'x'));
        say!(screen, "{,}|{$}|{$9}|{,}|{$}\n", 999, -1000, 1234, &i64::MIN, 0);
        crate::door::template::expand(screen, text!("{b}{a$4}|{z}|\n"), &[1.into(), 2.into()]);
        say!(screen, "{}|{,}|{}|{-4}|{}|{{}", u32::MAX, i64::MIN + 1, "é “~1”\n€", "ü", 3usize);
    });
    let rows = [
        "7|   7|ab  |0007|ab|x",
        "999|-$1,000|   $1,234|-9,223,372,036,854,775,808|$0",
        "2  $1||",
        "4294967295|-9,223,372,036,854,775,807|é \"~1\"?EUR|ü   |3|{}",
    ];
    assert_eq!(seen.rows()[..4], rows);
}

#[test]
fn bytes_from_outside_are_only_text() {
    let seen = draw(true, |screen| say!(screen, "{}", &b"~1~B{@3,3}\x1b[2J\n"[..]));
    assert_eq!((&*seen.to_string(), seen.cell(0, 5).foreground()), ("~1~B{@3,3}?[2J?", Colour::Grey));
}

#[test]
fn places_and_erasures_with_and_without_ansi() {
    let work = |screen: &mut Screen| say!(screen, "old~1{@2,1}ab\n\ncdef{@4,3}~2~J─█");
    assert_eq!(draw(true, work).to_string(), "\n  ab\n\n  cd─█");
    draw(false, work);
    assert_eq!(sim::sent(), b"old\r\n\r\n  ab\r\n\r\n  cdef\r\n    -#");
}

#[test]
fn text_that_is_too_long_for_its_row_wraps_at_a_word() {
    for ansi in [true, false] {
        for length in 1..=40 {
            let name = "N".repeat(length);
            let lead = "The colony will try not to touch anything, Governor";
            let seen = draw(ansi, |screen| say!(screen, "{} ~P{}~7. Good night.", lead.as_bytes(), name.as_bytes()));
            assert_eq!(seen.to_string().replace('\n', " "), format!("{lead} {name}. Good night."));
            let (y, x) = seen.find(&name).unwrap();
            assert_eq!(seen.cell(y, x).attribute, if ansi { 0x0F } else { PLAIN });
        }
    }
    let rule = "-".repeat(90);
    assert_eq!(draw(true, |screen| say!(screen, "{}", rule.as_bytes())).rows()[..2], [&rule[..80], &rule[80..]]);
}
