use super::page::{BLANK, HEIGHT};
use super::*;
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
    let screen = &mut Screen::new(&mut grids, Link::new(Some(Port::stdio()), true), Mirror::new(None, false), ansi);
    work(screen);
    screen.flush();
    Terminal::new().feed(sim::sent()).check().unwrap();
    sim::screen()
}

fn feed(screen: &mut Screen, art: &[u8]) {
    let mut interpreter = Interpreter::default();
    art.iter().for_each(|&byte| interpreter.feed(screen, byte));
}

fn art(bytes: &[u8]) -> Seen {
    draw(true, |screen| feed(screen, bytes))
}

/// Art that is mostly sequences, some of them broken, with some bytes of any value.
fn random_art(random: &mut Rand32, pieces: u32) -> Vec<u8> {
    let mut art = Vec::new();
    for _ in 0..pieces {
        let mut below = |limit| random.rand_range(0..limit);
        match below(9) {
            0 => art.extend(format!("\x1b[{};{}H", below(30), below(90)).bytes()),
            1 => art.extend(format!("\x1b[{}{}", below(90), b"ABCDKsuJnpM"[below(11) as usize] as char).bytes()),
            2 | 3 => art.extend(format!("\x1b[{};{};{}m", below(9), 30 + below(10), 40 + below(10)).bytes()),
            4 => art.extend(b"\r\n"),
            5 => art.extend((0..below(4)).map(|_| below(256) as u8)),
            6 => art.extend(vec![b' '; below(90) as usize]),
            _ => art.extend(vec![0xB0 + below(48) as u8; below(90) as usize]),
        }
    }
    art
}

fn scribble(screen: &mut Screen, random: &mut Rand32) {
    let [x, y, count, byte, pen] = [90, 26, 90, 256, 256].map(|limit| random.rand_range(0..limit) as u8);
    match random.rand_range(0..40) {
        0 => screen.clear(),
        1 => screen.redraw(),
        2..6 => screen.fill(x, y, count, byte, pen),
        6..12 => screen.move_to(x, y),
        12..16 => _ = screen.restyle(pen),
        16..18 => screen.clear_row(),
        18..20 => screen.rub_out(),
        20..22 => screen.send(),
        22..26 => (0..y).for_each(|_| screen.new_line(x % 8)),
        26..30 => feed(screen, &random_art(random, 12)),
        _ => (0..count).for_each(|step| screen.write(if step % 5 > 2 { b' ' } else { byte })),
    }
}

/// On a taller terminal the page lies as far down as the cursor says.
#[track_caller]
fn assert_shows(terminal: &Terminal, screen: &Screen, seed: u64) {
    let (seen, (x, y)) = (terminal.screen(), screen.cursor());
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
fn no_mangled_art_gets_a_byte_of_its_own_to_the_caller() {
    for seed in 0..sim::rounds(40) as u64 {
        let random = &mut Rand32::new(seed);
        let noise: Vec<_> =
            (0..300).map(|_| b"\x1b[;09\"mnpHM\x05\x0e\xff\0x"[random.rand_range(0..16) as usize]).collect();
        let bytes = [random_art(random, 40), noise].concat();
        art(&bytes);
        draw(false, |screen| feed(screen, &bytes));
        assert!(sim::sent().iter().all(|byte| *byte >= b' ' || b"\r\n".contains(byte)), "seed {seed}");
    }
    assert_eq!(art(b"a\x1b[6nb\x1b[0;59;\"dir\";13pc\x1b[MFT120cde\x0ed\x1b[=7he").row(0), "abcde");
    assert_eq!(sim::sent(), b"\x1b[0m\x1b[2J\x1b[Habcde");
}

#[test]
fn art_lands_where_ansi_sys_puts_it() {
    let seen = art(b"gone\x1b[2J\x1b[3;5Ha\x1b[sxyz\x1b[u\x1b[Kb\x1b[2A\x1b[3Cc\x1b[B\x1b[99Dd\te\x08f");
    assert_eq!(seen.to_string(), "         c\nd       f\n    ab");
    let full = [b'x'; 80];
    assert_eq!(art(&[&full[..], b"\r\ny"].concat()).row(1), "y");
    assert_eq!(art(&[&full[..], b"\x1b[2Cy"].concat()).row(1), "  y");
    let seen = art(b"\x1b[1;5;31;44ma\x1b[0;7mb\x1b[mc\x1b[96md");
    assert_eq!([0, 1, 2, 3].map(|x| seen.cell(0, x).attribute), [0x9C, 0x70, 0x07, 0x0B]);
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
        say!(screen, "{b}{a$4}|{z}|", 1, 2);
    });
    let rows = ["7|   7|ab  |0007|ab|x", "999|-$1,000|   $1,234|-9,223,372,036,854,775,808|$0", "2  $1||"];
    assert_eq!(seen.rows()[..3], rows);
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
