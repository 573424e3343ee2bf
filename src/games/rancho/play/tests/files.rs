//! The sysop's own screens, stories and lists, and files left by the original program.

use super::encounters::pair;
use super::*;

/// What an ANSI caller sees when INSTRUCT.ASC is `text`.
fn shown(text: impl AsRef<[u8]>) -> Screen {
    let drive = resort();
    drive.write("INSTRUCT.ASC", [b"~1", text.as_ref()].concat());
    drive.write("RANCHO.TOP", "Old Champ\r\n");
    edit(&drive, "Ada", |me| me.level = 12);
    let mut call = Call::dial(&drive, "/NAME=Ada", 0);
    rancho::to_room(&mut call);
    let screen = call.enter("h");
    assert_eq!(call.hang_up(), "");
    screen
}

fn colours(screen: &Screen, row: usize, column: usize) -> (u8, u8) {
    (screen.cell(row, column).foreground() as u8, screen.cell(row, column).background() as u8)
}

#[test]
fn every_colour_code_colours_a_sysops_screen() {
    let coded =
        |letters: std::ops::RangeInclusive<char>| String::from_iter(letters.map(|letter| format!("~{letter}x")));
    let screen = shown(format!("~h{}\r\n~P{}\r\nx~7x~6x~7x", coded('A'..='P'), coded('a'..='h')));
    let order = [0, 4, 2, 6, 1, 5, 3, 7];
    for (column, colour) in order.into_iter().enumerate() {
        assert_eq!([colours(&screen, 0, column).0, colours(&screen, 0, column + 8).0], [colour, colour + 8]);
        assert_eq!(colours(&screen, 1, column), (15, colour));
    }
    assert_eq!([colours(&screen, 2, 0), colours(&screen, 2, 1)], [(15, 7), (7, 0)]);
    assert_eq!([1, 2, 3].map(|column| screen.cell(2, column).blinks()), [false, true, false]);
}

#[test]
fn the_codes_for_names_boxes_the_prompt_and_clearing() {
    let screen = shown(b"~C~W at ~X\r\n~C~(a~)x~{b~}x~<c~>x~\xFE\r\nkeep this\x1B[5D~2\r\n~~ ~q {a} ~\r\n~\x1B[31mx");
    assert_eq!(screen.rows()[..5], ["Old Champ at 12", "▌a▐x▌b▐x▌c▐x■]", "keep", "~ ~q {a} ~", "~x"]);
    assert_eq!([1, 5, 9].map(|column| colours(&screen, 1, column).1), [7, 1, 4]);
    assert_eq!([colours(&screen, 0, 0), colours(&screen, 1, 3), colours(&screen, 1, 11)], [(2, 0); 3]);
    assert_eq!(colours(&screen, 4, 1), (4, 0));
}

#[test]
fn a_code_in_a_message_takes_the_colour_before_it() {
    let screen = Call::dial(&resort(), "/NAME=Ada", 0).screen();
    let (row, column) = screen.find("Nobody").unwrap();
    assert_eq!([colours(&screen, row, column), colours(&screen, row, column + 6)], [(14, 0), (7, 0)]);
}

#[test]
fn a_plain_caller_gets_the_codes_that_are_not_colours_and_a_pause_waits() {
    let (drive, mut call) = ada(|_| {});
    drive.write("INSTRUCT.ASC", b"~1~2~6~B~e~W ~X ~(a~) ~\xFE~7\r\n~ZAfter");
    assert!(prompt(&call.enter("h")).contains("Press a key") && !call.screen().contains("After"));
    call.keys("");
    call.all().has("H Nobody 1 [a] ] After [Moves");
}

#[test]
fn the_welcome_comes_before_the_language_is_compiled_and_can_still_ask_for_more() {
    let drive = resort();
    drive.write("WELCOME.ASC", "A long welcome\r\n".repeat(40));
    drive.write("RNGAME.TXL", "LANGUAGE 1\r\nask.more = Encore?\\\r\n");
    drive.remove("RNGAME.LNG");
    let mut first = Call::dial(&drive, "/NAME=Ada", 0);
    assert!(prompt(&first.screen()).starts_with("[More?") && drive.read("RNGAME.LNG").is_none());
    first.keys("n");
    assert_eq!(prompt(&Call::dial(&drive, "/NAME=Ben /NODE=2", 0).screen()), "Encore?");
}

#[test]
fn a_sysops_ans_is_for_ansi_callers_and_their_asc_comes_before_our_art() {
    let drive = resort();
    let title = |switches: &str| Call::dial(&drive, &format!("/NAME=Ada {switches}"), 0).screen();
    drive.write("WELCOME.ASC", "Plain title");
    assert!(title("").contains("Plain title"));
    drive.write("WELCOME.ANS", "\x1B[3;5H\x1B[1;33mFancy title\x1ASAUCE00");
    assert_eq!((title("").find("Fancy title"), title("").contains("SAUCE")), (Some((2, 4)), false));
    assert!(title("/PLAIN").contains("Plain title"));
}

#[test]
fn a_tall_welcome_that_wraps_starts_with_its_top_and_keeps_stray_tildes_and_codes() {
    let drive = resort();
    let rows = Vec::from_iter((1..=900).map(|number| format!("{:#<79}~", format!("#{number} ~ "))));
    drive.write("WELCOME.ANS", format!("\x1B[36m~J{}", rows.concat()));
    let screen = Call::dial(&drive, "/NAME=Ada", 0).screen();
    assert_eq!((&screen.rows()[..23], screen.cell(22, 0).attribute), (&rows[..23], 0x0C));
    assert!(prompt(&screen).starts_with("[More?"));
}

#[test]
fn art_that_is_not_utf8_stays_cp437_when_the_sysops_text_is_declared_utf8() {
    let drive = resort();
    for art in [cp437::encode("▄▓ ░▒█"), "▄▓ ░▒█".into()] {
        drive.write("WELCOME.ANS", art);
        let screen = Call::dial(&drive, "/NAME=Ada /FILECHARSET=UTF-8", 0).screen();
        assert_eq!(screen.row(0), "▄▓ ░▒█");
    }
}

#[test]
fn every_shipped_screen_is_there_and_uses_only_real_codes() {
    let (drive, mut call) = ada(|_| {});
    let stems = "WELCOME NEWUSER YOUWIN INSTRUCT MAINHELP BEHAVIOR BIRDBEES BIRDBEE2 PAYPHONE SEXHELP SEXSHOP SPECITEM";
    for stem in stems.split(' ').chain(["HALLHELP"]) {
        drive.write("INSTRUCT.ASC", drive.read(&format!("{stem}.AS_")).unwrap());
        call.keys("h").lacks("~~~").lacks("~7").lacks("~L");
    }
    assert_eq!(call.hang_up(), "");
}

/// The same text as editors save it.
pub fn as_saved(text: &str) -> [Vec<u8>; 6] {
    let dos = text.replace('\n', "\r\n");
    [
        cp437::encode(&dos),
        cp437::encode(text.trim_end()),
        cp437::encode(&text.replace('\n', "\r")),
        [cp437::encode(&dos), vec![0x1A; 40]].concat(),
        format!("\u{FEFF}{dos}").into(),
        cp437::encode(&format!("\n{}\n\n", text.replace('\n', " \t\r\n"))),
    ]
}

#[test]
fn stories_come_in_turn_however_they_were_saved() {
    for saved in as_saved("###\nOne café\nfor ~Y {a}.\n###\n\nTwo.\n###\n###\nThree.\n###\n") {
        let (drive, mut call) = pair(dazzling, |_| {});
        drive.write("STORYFM.DAT", saved);
        let mut told = [(); 6].map(|()| {
            edit(&drive, "Ben", |me| me.person.beaten_in = 0);
            edit(&drive, "Ada", |me| me.level = 1);
            let said = call.keys("man").lacks("###").0;
            let stories = ["One café for Ben {a}.", "Two.", "Three."].map(|story| said.contains(story));
            assert_eq!(stories.iter().filter(|&&told| told).count(), 1, "{said}");
            stories.iter().position(|&told| told).unwrap()
        });
        let first = told.iter().position(|&story| story == 0).unwrap();
        told.rotate_left(first);
        assert_eq!((told, call.hang_up()), ([0, 1, 2, 0, 1, 2], String::new()));
    }
}

#[test]
fn a_long_story_wraps_pauses_and_keeps_its_colour_from_line_to_line() {
    let drive = resort();
    edit(&drive, "Ada", |me| me.person.room = 6);
    drive.write("AV-ST.ASC", format!("~C{}\r\n{}The end.", "word ".repeat(40), "and on\r\n".repeat(30)));
    let mut call = Call::dial(&drive, "/NAME=Ada", 0);
    rancho::to_room(&mut call);
    call.enter("v");
    let screen = call.enter("1");
    assert!(prompt(&screen).contains("More?") && screen.row(1) == "word ".repeat(16).trim_end(), "{screen:?}");
    assert_eq!(colours(&screen, 10, 0), (2, 0));
    assert!(call.enter("n").contains("Stamina +") && !call.screen().contains("The end."));
}

#[test]
fn lists_are_one_entry_a_line_however_they_were_saved() {
    for (toys, names) in as_saved("Yo-yo\nPiñata\n").into_iter().zip(as_saved("Zoë\n")) {
        let drive = empty_park();
        configure(&drive, "Employees 3\nRobot Gender Female");
        drive.remove("RANCHO.MKR");
        drive.write("SEXTOYS.LST", &toys);
        drive.write("DEFENSE.LST", &toys);
        drive.write("GIRLNAME.LST", names);
        let mut call = Call::new(&drive, "Ada");
        call.keys("y\r\r\ryl").has("Toy Yo-yo (#1) Defense Yo-yo (#1)").has("2 Zoë ").has("4 Zoë ");
        edit(&drive, "Ada", |me| {
            me.toy = 2;
            me.defense = 3;
        });
        call.keys("y").has("Toy Piñata (#2) Defense Piñata Mk 2 (#3)");
        assert_eq!(call.hang_up(), "");
    }
}

#[test]
fn a_list_holds_255_toys_and_the_rest_are_made_from_the_last() {
    for (count, notes) in [(255, ""), (300, "SEXTOYS.LST line 256: is past the limit of 255\r\n")] {
        let drive = resort();
        drive.write("SEXTOYS.LST", String::from_iter((1..=count).map(|toy| format!("Toy{toy}\r\n"))));
        let mut call = Call::new(&drive, "Ada");
        for (toy, name) in [(255, "Toy255 ("), (256, "Toy255 Mk 2 ("), (999, "Toy255 Mk 745"), (9999, "Last Laugh")] {
            edit(&drive, "Ada", |me| me.toy = toy);
            call.keys("y").has(name);
        }
        assert_eq!(call.hang_up(), notes);
    }
}

#[test]
fn empty_lists_and_stories_do_no_harm() {
    let drive = empty_park();
    configure(&drive, "Employees 1");
    drive.remove("RANCHO.MKR");
    let files = ["SEXTOYS.LST", "BOYSNAME.LST", "GIRLNAME.LST", "LASTNAME.LST", "STARTDAY.DAT", "AV-ST.ASC"];
    files.into_iter().for_each(|file| drive.write(file, ""));
    let mut call = Call::new(&drive, "Ada");
    edit(&drive, "NO NAME 2", |me| me.person.room = CHAPEL);
    call.keys("y\r\r\rlfywwwwv1").has("2 Pat").has("(#1)").is("film.done");
    assert!(call.hang_up().contains("SEXTOYS.LST line 1: has no entries"));
}

#[test]
fn the_original_programs_files_are_reported_and_left_untouched() {
    let files = ["RANCHO.USR", "RANCHO.MAZ", "RANCHO.MSG", "RANCHO.SCB", "RANCHO.EVT", "CHERI.DAT", "RNGAME.TXL"];
    for length in [1000, 24 * 1024] {
        let drive = Drive::with_assets("rancho");
        let theirs = Vec::from_iter(b"\x09Old Timer\0\0\0\x01\r\n".iter().copied().cycle().take(length));
        drive.write("MAZE.CTL", park());
        drive.write("RANCHO.CFG", "Employees 0\nStart 4");
        files.into_iter().chain(["RNGAME.LNG", "RANCHO.MKR"]).for_each(|file| drive.write(file, &theirs));
        Call::new(&drive, "Ben").keys("y\r\r\r");
        Call::new(&drive, "Ada").keys("y\r\r\rvcHello\rs1\rDear Ben\r\ryh").has("Cheri: ");
        Call::new(&drive, "Ben").keys("nvc").has("Ada: Hello");
        let log = cp437::decode(&drive.read("DOORJAMB.LOG").unwrap());
        for file in files.into_iter().chain(["RNGAME.LNG"]) {
            assert!(drive.read(file).unwrap() == theirs, "{file} has changed");
            // These three names are never used, so there is nothing to say of them.
            let is_in_the_way = !["RANCHO.MSG", "RANCHO.SCB", "RANCHO.EVT"].contains(&file);
            let reports = log.lines().filter(|line| line.contains(file) && line.contains("original program's"));
            assert_eq!(reports.count(), usize::from(is_in_the_way), "{file}:\n{log}");
        }
    }
}

#[test]
fn our_own_store_is_known_even_without_its_headers() {
    let drive = resort();
    let mut store = drive.read("RANCHO.USR").unwrap();
    store[..1024].fill(0xF6);
    drive.write("RANCHO.USR", store);
    Call::new(&drive, "Ada").all().is("arrival.back");
    assert_eq!(drive.read("RANCHO.US2"), None);
}
