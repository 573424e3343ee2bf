use super::pages::Audience;
use super::picture::Sending;
use super::*;
use crate::door::line::{Carrier, Link};
use crate::door::screen::{BLANK, Mirror, Screen};
use crate::sys::{Port, sim};
use doorjamb_dosbox::{Screen as Seen, cp437};
use oorandom::Rand32;
use std::prelude::rust_2024::*;

const NAME: &str = "ART.ANS";
const ICE: u8 = 1;

/// A machine whose only file is `bytes`.
fn boot(bytes: &[u8]) -> sim::Drive {
    let drive = sim::Drive::default();
    drive.write(NAME, bytes);
    sim::boot(&drive, "");
    drive
}

/// Has `work` draw the machine's file on a fresh screen, and gives what the caller then sees.
fn draw(ansi: bool, work: impl FnOnce(&mut Art, &mut Screen)) -> Seen {
    let mut grids = [[[BLANK; WIDTH]; HEIGHT]; 2];
    let screen =
        &mut Screen::new(&mut grids, Link::new(Some(Port::stdio()), Carrier::Watched), Mirror::new(None, false), ansi);
    work(&mut Art::open(NAME.as_bytes(), &mut [0; 512]).unwrap(), screen);
    screen.flush();
    doorjamb_dosbox::Terminal::new().feed(sim::sent()).check().unwrap();
    sim::screen()
}

fn title(bytes: &[u8]) -> Seen {
    boot(bytes);
    draw(true, |art, screen| picture::draw(art, screen, Sending::AtOnce))
}

/// A caller who says yes to more, up to a last page.
struct Reader<'r, 's> {
    screen: &'r mut Screen<'s>,
    lines: u8,
    pages: Vec<Seen>,
}

const MOST_PAGES: usize = 5;

impl<'s> Audience<'s> for Reader<'_, 's> {
    fn screen(&mut self) -> &mut Screen<'s> {
        self.screen
    }

    fn lines(&mut self) -> &mut u8 {
        &mut self.lines
    }

    fn wants_more(&mut self) -> Result<bool, Stop> {
        self.screen.flush();
        self.pages.push(sim::screen());
        Ok(self.pages.len() < MOST_PAGES)
    }
}

/// What is seen at each question, and at the end.
fn read(bytes: &[u8], ansi: bool) -> Vec<Seen> {
    boot(bytes);
    let mut seen = Vec::new();
    let last = draw(ansi, |art, screen| {
        let mut reader = Reader { screen, lines: 0, pages: Vec::new() };
        pages::show(art, &mut reader).unwrap();
        seen = reader.pages;
    });
    seen.push(last);
    seen
}

/// The top rows, which must be the same in a picture and on a first page.
#[track_caller]
fn top(bytes: &[u8]) -> Seen {
    let page = read(bytes, true).remove(0);
    let picture = title(bytes);
    let alike = |y, x| page.cell(y, x).looks_like(picture.cell(y, x));
    assert!((0..23).all(|y| (0..WIDTH).all(|x| alike(y, x))), "{page:?}{picture:?}");
    picture
}

fn sauce(width: u16, flags: u8, comments: u8) -> Vec<u8> {
    let mut record = format!("{:90}", "SAUCE00A title").into_bytes();
    record.extend([0, 0, 0, 0, 1, 1]);
    record.extend(width.to_le_bytes());
    record.extend([0, 0, 0, 0, 0, 0, comments, flags]);
    record.resize(128, 0);
    record
}

fn with_sauce(art: impl AsRef<[u8]>, width: u16, flags: u8) -> Vec<u8> {
    [art.as_ref(), b"\x1a", &sauce(width, flags, 0)].concat()
}

fn numbered_rows(count: usize, width: usize) -> Vec<String> {
    (1..=count).map(|number| format!("{:#<width$}", format!("Row {number} "))).collect()
}

fn attributes(art: &[u8]) -> Vec<u8> {
    let seen = top(art);
    (0..seen.row(0).len()).map(|x| seen.cell(0, x).attribute).collect()
}

#[test]
fn art_of_any_height_shows_its_top_rows_however_they_end() {
    for height in [23, 24, 25, 26, 40, 2000] {
        for (width, end) in [(80, ""), (80, "\r\n"), (79, "\r\n"), (79, "\n")] {
            let rows = numbered_rows(height, width);
            assert_eq!(top((rows.join(end) + end).as_bytes()).rows()[..23], rows[..23], "{height} of {width}{end:?}");
        }
    }
}

#[test]
fn a_picture_has_row_24_and_nothing_from_row_25() {
    let seen = title(b"\x1b[24;1Hlast\x1b[25;1Hbelow\x1b[99B\x1b[2Aup\x1b[Htop");
    assert_eq!([seen.row(0), seen.row(22), seen.row(23)], ["top", "     up", "last"]);
}

#[test]
fn a_line_end_after_a_full_row_is_a_blank_row_in_art_but_not_in_plain_text() {
    let full = "x".repeat(80);
    let body = format!("{full}\r\ny");
    assert_eq!(top(&with_sauce(&body, 80, 0)).rows()[..3], [&full, "", "y"]);
    assert_eq!(top(format!("\x1b[0m{body}").as_bytes()).rows()[..3], [&full, "", "y"]);
    assert_eq!(top(format!("{full}{body}").as_bytes()).rows()[..4], [&full, &full, "", "y"]);
    assert_eq!(top(body.as_bytes()).rows()[..2], [&full, "y"]);
    assert_eq!(top(format!("{full}\x1b[2Cy").as_bytes()).row(1), "  y");
    assert_eq!(top(format!("\x1b[?7l{full}yz\r\n!").as_bytes()).rows()[..2], [&format!("{}z", &full[1..]), "!"]);
}

#[test]
fn a_row_that_an_editor_broke_in_two_joins_up_at_the_foot_too() {
    let art = "left\r\n\x1b[A\x1b[4Cright\r\n".repeat(30);
    assert_eq!(title(art.as_bytes()).rows(), ["leftright"; 24]);
    let pages = read(art.as_bytes(), true);
    assert_eq!(pages.len(), 2);
    assert!(pages.iter().all(|page| page.rows()[..23] == ["leftright"; 23]));
}

#[test]
fn art_lands_where_a_terminal_puts_it() {
    let seen = title(b"gone\x1b[2J\x1b[3;5Ha\x1b[sxyz\x1b[u\x1b[Kb\x1b[2A\x1b[3Cc\x1b[B\x1b[99Dd\te\x08f");
    assert_eq!(seen.to_string(), "         c\nd       f\n    ab");
    let seen = top(b"abcdef\x1b[2G\x1b[1K\x1b[4G\x1b[X\x1b[Egone\x1b[2K\x1b[3d\x1b7x\ngone\x1b8y\x1b[J");
    assert_eq!(seen.to_string(), "  c ef\n\n    y");
    assert_eq!(title(b"\x1b[44m\x1b[2J").cell(10, 40).attribute >> 4, 1);
}

#[test]
fn sauce_gives_the_width_and_wide_art_is_cropped() {
    for width in [40, 81, 160, 1000] {
        let rows = numbered_rows(30, width);
        let cropped = Vec::from_iter(rows.iter().map(|row| &row[..width.min(WIDTH)]));
        assert_eq!(top(&with_sauce(rows.concat(), width as u16, 0)).rows()[..23], cropped[..23]);
    }
    assert_eq!(top(&with_sauce("a\x1b[100Cb\x1b[99Dc", 160, 0)).row(0), "a  c");
    let rows = numbered_rows(2, WIDTH);
    for unset in [0, 0x2020] {
        assert_eq!(top(&with_sauce(rows.concat(), unset, 0)).rows()[..2], rows);
    }
}

#[test]
fn sauce_and_its_comments_are_never_shown() {
    let comments = format!("COMNT{:128}", "A comment");
    for mark in ["", "\x1a"] {
        for (lines, comments) in [(0, ""), (2, &*comments), (2, "")] {
            for after in ["", "\r\n", "\r\n\x1a"] {
                let art = format!("\x1b[5mart{mark}{comments}");
                let seen = top(&[art.as_bytes(), &sauce(80, ICE, lines), after.as_bytes()].concat());
                assert_eq!((&*seen.to_string(), seen.cell(0, 0).attribute), ("art", 0x07));
            }
        }
    }
}

#[test]
fn ice_colours_have_plain_paper_and_do_not_blink() {
    let art = "\x1b[0;5;30;46mx";
    assert_eq!(attributes(&with_sauce(art, 80, ICE)), [0x30]);
    assert_eq!(attributes(&with_sauce(art, 80, 0)), [0xB0]);
    assert_eq!(attributes(format!("\x1b[?33h{art}\x1b[?33lx").as_bytes()), [0x30, 0xB0]);
}

#[test]
fn every_colour_is_taken_to_the_nearest_of_ours() {
    for (codes, attribute) in [
        ("1;5;31;44", 0x9C),
        ("1;31;22", 0x04),
        ("5;25", 0x07),
        ("7", 0x70),
        ("7;7", 0x70),
        ("7;31;44", 0x41),
        ("31;44;7;27", 0x14),
        ("31;44;8", 0x11),
        ("31;8;28", 0x04),
        ("96", 0x0B),
        ("96;31", 0x04),
        ("91;39;44;49", 0x07),
        ("104", 0x17),
        ("38;5;1", 0x04),
        ("38;5;11", 0x0E),
        ("38;5;21", 0x01),
        ("38;5;226", 0x0E),
        ("38;5;240", 0x08),
        ("38;5;255", 0x0F),
        ("48;5;5;1", 0x5F),
        ("48;5;14", 0x37),
        ("38;2;170;85;0", 0x06),
        ("38:2::90:250:90", 0x0A),
        ("0;1;22;38;2;255;255;255;48;2;0;0;160", 0x1F),
        ("38;5", 0x07),
        ("287", 0x07),
    ] {
        assert_eq!(attributes(format!("\x1b[{codes}mx\x1b[mx").as_bytes()), [attribute, 0x07], "{codes}");
    }
}

#[test]
fn glyphs_below_32_have_look_alikes_of_the_same_width() {
    assert_eq!(top(b"\x10\x11\x1e\x1f\x18\x19\x16\x04\x0f\0\x7f").row(0), "><^v^v■** ^");
    let glyphs = Vec::from_iter((1..32).filter(|byte| !b"\x07\x08\t\n\x0c\r\x1a\x1b".contains(byte)));
    assert_eq!(top(&glyphs).row(0).chars().filter(|&glyph| glyph != ' ').count(), glyphs.len());
}

#[test]
fn art_with_a_byte_order_mark_is_utf8() {
    let full = "░".repeat(80);
    assert_eq!(top(format!("\u{FEFF}\x1b[36m{full}é").as_bytes()).rows()[..2], [&full, "é"]);
    assert_eq!(top(&with_sauce(cp437::encode("├⌐"), 80, 0)).row(0), "├⌐");
}

#[test]
fn no_row_of_a_long_file_passes_unread() {
    let mut rows = numbered_rows(60, WIDTH);
    rows[22..26].fill(String::new());
    let art = rows.iter().map(|row| if row.is_empty() { "\r\n" } else { row }).collect::<String>();
    let pages = read(&with_sauce(art, 80, 0), true);
    assert_eq!(pages.len(), 3);
    for (page, first) in pages.iter().zip([0, 23, 37]) {
        assert_eq!(page.rows()[..23], rows[first..first + 23]);
    }
    let text = |pages: Vec<Seen>| Vec::from_iter(pages.iter().map(Seen::to_string));
    assert_eq!(text(read(b"\x1b[2Jone\x0ctwo", true)), ["one", "two"]);
    assert_eq!(text(read(format!("one{}", " \r\n".repeat(99)).as_bytes(), true)), ["one"]);
}

#[test]
fn a_teletype_gets_each_row_of_art_on_one_line_and_every_letter_of_text() {
    let rows = numbered_rows(3, WIDTH);
    let cropped = Vec::from_iter(rows.iter().map(|row| &row[..79]));
    assert_eq!(read(&with_sauce(rows.concat(), 80, 0), false)[0].rows()[..3], cropped);
    let text = format!("\x1b[1m{}\r\n{}", cropped[0], rows[1]);
    assert_eq!(read(text.as_bytes(), false)[0].rows()[..3], [cropped[0], cropped[1], "#"]);
}

#[test]
fn no_file_is_read_or_sent_without_end() {
    for piece in
        ["\r\n", "x", "x\x1b[H", "x\r", "x\x0c", "\x0c", "\x1b[44m\x1b[J", "\x1b[", "x\n\x1b[A\x1b[A", "\x1b[\""]
    {
        let bytes = piece.repeat((2 << 20) / piece.len()).into_bytes();
        let drive = boot(&bytes);
        draw(true, |art, screen| picture::draw(art, screen, Sending::AtOnce));
        assert!(drive.take_counters().read < 300_000 && sim::sent().len() < 5000, "{piece:?}");
        for ansi in [true, false] {
            read(&bytes, ansi);
            assert!(sim::sent().len() < 20_000, "{piece:?}");
        }
    }
}

#[test]
fn only_the_top_of_a_tall_picture_is_read() {
    let drive = boot(&with_sauce(numbered_rows(9000, WIDTH).concat(), 80, 0));
    draw(true, |art, screen| picture::draw(art, screen, Sending::Later));
    assert!(drive.take_counters().read < 4000);
}

#[test]
fn inspection_advises_on_what_is_cropped_blank_or_endless_and_fails_only_what_cannot_be_shown() {
    let told = |bytes: &[u8]| {
        boot(bytes);
        (inspect(NAME.as_bytes()), sim::notes())
    };
    assert_eq!(told(&with_sauce("art", 80, ICE)), (Ok(()), String::new()));
    for (bytes, advice) in [
        (with_sauce("art", 160, 0), "ART.ANS: 160 columns wide"),
        (Vec::new(), "blank"),
        (b"gone\x1b[2J  ".into(), "blank"),
        (("\r\n".repeat(23) + "too low").into(), "blank"),
        (b"x\x1b[H".repeat(70_000), "an animation"),
    ] {
        let (result, notes) = told(&bytes);
        assert!(result.is_ok() && notes.contains(advice), "{notes}");
    }
    let (result, notes) = told(b"\xFF\xFE");
    assert!(result.is_err() && notes.contains("UTF-16"), "{notes}");
    assert!(inspect(b"NONE.ANS").is_err() && sim::notes().contains("NONE.ANS: cannot be shown"));
}

/// Art that is mostly sequences, some of them broken, with some bytes of any value.
fn random_art(random: &mut Rand32, pieces: u32) -> Vec<u8> {
    let mut art = Vec::new();
    for _ in 0..pieces {
        let mut below = |limit| random.rand_range(0..limit);
        match below(9) {
            0 => art.extend(format!("\x1b[{};{}H", below(30), below(90)).bytes()),
            1 => art.extend(format!("\x1b[{}{}", below(90), b"ABCDEFGdXKsuJhlnpM"[below(18) as usize] as char).bytes()),
            2 | 3 => art.extend(format!("\x1b[{};{};{}m", below(9), 30 + below(10), 40 + below(10)).bytes()),
            4 => art.extend(b"\r\n"),
            5 => art.extend((0..below(4)).map(|_| below(256) as u8)),
            6 => art.extend(vec![b' '; below(90) as usize]),
            _ => art.extend(vec![0xB0 + below(48) as u8; below(90) as usize]),
        }
    }
    art
}

#[test]
fn no_mangled_art_gets_a_byte_of_its_own_to_the_caller() {
    for seed in 0..sim::rounds(40) as u64 {
        let random = &mut Rand32::new(seed);
        let noise: Vec<_> =
            (0..300).map(|_| b"\x1b[;09\"mnpHM\x05\x0e\xff\0x"[random.rand_range(0..16) as usize]).collect();
        let bytes = [random_art(random, 40), noise].concat();
        let bytes = Vec::from_iter(bytes.into_iter().filter(|&byte| byte != 0x1A));
        let mut record = sauce([1, 40, 80, 300][seed as usize % 4], seed as u8, seed as u8 % 3);
        record[random.rand_range(0..128) as usize] = random.rand_range(0..256) as u8;
        let bytes = if seed % 3 == 0 { bytes } else { [bytes, record].concat() };
        title(&bytes);
        assert_eq!(inspect(NAME.as_bytes()), Ok(()));
        read(&bytes, true);
        read(&bytes, false);
        assert!(sim::sent().iter().all(|byte| *byte >= b' ' || b"\r\n".contains(byte)), "seed {seed}");
    }
    assert_eq!(title(b"a\x1b[6nb\x1b[0;59;\"dir\";13pc\x1b[MFT120cde\x0ed\x1b[=7he").row(0), "abcde");
    assert_eq!(sim::sent(), b"\x1b[0m\x1b[2J\x1b[Habcde");
}
