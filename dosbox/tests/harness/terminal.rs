//! The terminal model, its check and its pictures.

use doorjamb_dosbox::{Colour, Terminal, TerminalKind};

#[test]
fn sequences_may_come_in_pieces() {
    let mut terminal = Terminal::new();
    for byte in b"\x1b[3;5H\x1b[s\x1b[5;31;46m\xDB\xB0\x1b[1m\x1b[u\x9B" {
        terminal.feed([*byte]);
    }
    let screen = terminal.screen();
    assert_eq!((screen.row(2).as_str(), screen.find("░"), screen.cursor), ("    ¢░", Some((2, 5)), (2, 5)));
    let cell = screen.cell(2, 4);
    assert_eq!((cell.foreground(), cell.background(), cell.blinks()), (Colour::LightRed, Colour::Cyan, true));
}

#[test]
fn the_two_kinds_differ_in_wrapping_and_clearing() {
    let place = |kind, stream: &str| Terminal::of_kind(kind).feed(stream).screen().find("X");
    for (stream, dos, xterm) in [("-".repeat(80) + "\r\nX", (2, 0), (1, 0)), ("ab\x1b[2JX".into(), (0, 0), (0, 2))] {
        assert_eq!((place(TerminalKind::Dos, &stream), place(TerminalKind::Xterm, &stream)), (Some(dos), Some(xterm)));
    }
    assert_eq!(Terminal::new().relay(b"\x1b[80C\xB3\x1b[2J\x1b["), "\x1b[80C│\r\n\x1b[2J\x1b[H");
}

#[test]
fn the_check_passes_portable_streams() {
    let full = "-".repeat(80);
    let streams = [
        format!("\x1b[2J\x1b[H{full}{full}x\r\n\x07\x0C\x1b[0;1;37;40ma\x08\x1b[K\x1b[s\x1b[2B\x1b[u"),
        format!("{full}\x1b[5;1Hx\x1b[24;79Hx\r\n"),
    ];
    for stream in streams {
        Terminal::new().feed(stream).check().unwrap();
    }
}

#[test]
fn the_check_names_each_kind_of_fault() {
    let double_spaced = "-".repeat(80) + "\r\nx" + &"\r\n".repeat(50);
    let erased = "-".repeat(80) + "\r\x1b[K\x0C";
    for (stream, message) in [
        (&double_spaced[..], "byte 82"),
        (&erased, "differ at (0, 0)"),
        ("ab\x1b[2Jx", "lands at (0, 0) on a DOS one and (0, 2)"),
        ("\x1b[24;80Hx", "last cell"),
        ("a\x1b[1", "ends inside"),
    ] {
        let error = Terminal::new().feed(stream).check().unwrap_err().to_string();
        assert!(error.contains(message), "{error}");
    }
    for stream in ["\x05", "\t", "\0", "\x7F", "\x1b7", "\x1b[?25l", "\x1b[91m", "\x1b[J", "\x1b[1K", "\x1b[2L"] {
        let error = Terminal::new().feed(stream).check().unwrap_err().to_string();
        assert!(error.contains("not among ANSI.SYS's"), "{error}");
    }
}

#[test]
fn a_stream_that_was_cut_short_is_excused_only_its_last_sequence() {
    Terminal::new().feed("a\x1b[1").check_so_far().unwrap();
    let erased = "-".repeat(80) + "\r\x1b[K\x1b[1";
    let error = Terminal::new().feed(erased).check_so_far().unwrap_err().to_string();
    assert!(error.contains("differ at (0, 0)"), "{error}");
}

#[test]
fn a_picture_has_the_vga_font_and_palette() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("new/screen.png");
    Terminal::new().feed(b"\x1b[33;44m\xDC\xC4A").screen().save_png(&path);

    let mut decoder = png::Decoder::new(std::io::Cursor::new(std::fs::read(path).unwrap()));
    decoder.set_transformations(png::Transformations::EXPAND);
    let mut pixels = vec![0; 720 * 384 * 3];
    let frame = decoder.read_info().unwrap().next_frame(&mut pixels).unwrap();
    assert_eq!((frame.width, frame.height), (720, 384));
    let line = |y: usize| -> String {
        let dots = pixels[y * 720 * 3..].chunks(3).take(27);
        dots.map(|rgb| match rgb {
            [0xAA, 0x55, 0x00] => '#',
            [0x00, 0x00, 0xAA] => '.',
            _ => '?',
        })
        .collect()
    };
    assert_eq!(line(0), "...........................");
    assert_eq!(line(7), "#########################..");
    assert_eq!(line(11), "#########.........##...##..");
}
