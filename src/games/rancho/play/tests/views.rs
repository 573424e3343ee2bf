//! Speech, small terminals, the encounter's panel, and help that knows what is switched off.

use super::encounters::pair;
use super::*;

const PARANOID: u8 = 1;
const BERSERK: u8 = 6;

/// Keys that lead a new guest from the title through every screen of the park, each with a message that they bring.
const TOUR: [(&str, &str); 34] = [
    ("y\r?m?b", "arrival.checked_in"),
    ("?h\r", "room.exits"),
    ("os", "room.safe"),
    ("sm", "refuse.safe"),
    ("nl", "list.row"),
    ("r", "rank.row"),
    ("bpf", "log.head"),
    ("y", "status.attributes"),
    ("wv1\r", "slots.again"),
    ("lwv", "room.facility"),
    ("wvd5\r", "bank.done"),
    ("wv1", "film.done"),
    ("lwv1", "list.end"),
    ("3ben\r", "status.gear"),
    ("lwv?cHello\r", "chat.added"),
    ("sben\rDear Ben, it is a long way to the end of this line.\r\r\r", "mail.sent"),
    ("hHow are you?\r\r", "cheri.says"),
    ("lwvg", "soda.begin"),
    ("lwv?t", "shop.row_dear"),
    ("0\re1\r", "shop.earplugs"),
    ("s?\rs16\r", "shop.item"),
    ("x\rli\r", "item.held"),
    ("g", "map.bearing"),
    ("kterm\r", "terminal.menu"),
    ("lt6\r", "trade.behavior"),
    ("t9ab", "trade.inked"),
    ("t3\r", "film.menu"),
    ("kben\r", "walk.unknown"),
    ("k10\r", "room.person"),
    ("m?", "bout.gauges"),
    ("c", "bout.gauges"),
    ("j", "bout.gauges"),
    ("l", "bout.gauges"),
    ("u", "item.which"),
];

/// Whether `text` has the message `name`, in the wording that ends in `suffix` if it has one.
fn says_in(text: &str, name: &str, suffix: &str) -> bool {
    let wording = format!("{name}{suffix}");
    says(text, if rancho::messages().contains_key(&wording) { &wording } else { name })
}

/// Takes the tour as Dee, and gives the answer to each key.
fn tour(switches: &str, suffix: &str) -> Vec<Vec<u8>> {
    let drive = resort();
    edit(&drive, "Ben", |me| me.person.room = PORCH);
    edit(&drive, "Ada", |me| me.person.room = ATTIC);
    let call = &mut Call::dial(&drive, &format!("/NAME=Dee {switches}"), 0);
    let mut answers = vec![call.terminal.bytes().to_vec()];
    let mut missing = Vec::new();
    for (keys, name) in TOUR {
        let first = answers.len();
        for key in keys.bytes().map(Some).chain([None]) {
            while call.is_paused() {
                answers.push(call.reply(Reply::keys(" ")));
            }
            answers.extend(key.map(|key| call.reply(Reply::keys([key]))));
        }
        let said = sim::heard(&answers[first..].concat());
        if !says_in(&said, name, suffix) {
            missing.push((keys, name));
        }
    }
    let transcript = sim::heard(&answers.concat());
    keep_transcript(&format!("tour-{}", &suffix[1..]), &transcript);
    assert_eq!(missing, [], "{transcript}");
    answers
}

#[test]
fn every_screen_is_told_in_words_that_can_be_read_out() {
    let stream = tour("/READER", "/spoken").concat();
    sim::assert_fit_for_speech(&stream);
    let heard = sim::heard(&stream);
    // A reader passes over brackets, or spells out a word that has them inside it.
    let is_for_the_eye =
        |line: &&str| line.contains(['[', ']', '>', '*']) || line.contains(")e") || line.contains(")o");
    assert_eq!(Vec::from_iter(heard.lines().filter(is_for_the_eye)), [""; 0]);
    for words in
        ["Ben, level 1, bi man, guest number 2.", ", too dear.", "Bar: 1 away, in room 3. Go east.", "A: green."]
    {
        assert!(heard.contains(words), "no {words:?} in:\n{heard}");
    }
    assert!(heard.find("away, in room") < heard.find("One step east: room 3, in booth 3."), "{heard}");
}

#[test]
fn every_screen_fits_40_columns_and_nothing_scrolls_off_12_rows_unread() {
    let answers = tour("/COLUMNS=40 /ROWS=12", "/narrow");
    sim::assert_fits(&answers.concat(), 40);
    for answer in &answers {
        assert!(answer.iter().filter(|&&byte| byte == b'\n').count() <= 12, "{}", sim::heard(answer));
    }
    let seen = sim::heard(&answers.concat());
    for row in ["\n    2 Ben                       1 MB\n", "\n              -*  2 --B  3 --P  4 -\n"] {
        assert!(seen.contains(row), "no {row:?} in:\n{seen}");
    }
}

#[test]
fn a_listener_hears_a_description_and_the_figures_once_until_they_change_or_are_asked_for() {
    let drive = resort();
    drive.write("MAZE.CTL", park().replace("on the porch.", "on the porch, under a moth."));
    drive.remove("RANCHO.MAZ");
    let mut call = Call::dial(&drive, "/NAME=Ada /READER", 0);
    call.keys("").has("Room 10. You're on the porch, under a moth.").has("Moves 80, Interest 120, $124. What now?");
    call.keys("we").has("Room 10, on the porch.").lacks("moth").lacks("Interest");
    call.keys("\r").has("under a moth.");
    call.keys("wwwvd4\r").has("Moves 80, Interest 120, $120. What now?");
}

#[test]
fn a_listener_hears_who_flees_or_pounces_before_what_is_in_the_room() {
    let walk_in = |behavior| {
        let drive = resort();
        configure(&drive, "Corner 0");
        edit(&drive, "Ben", |me| {
            me.person.room = Facility::Slots as u16;
            me.behavior = behavior;
        });
        let mut call = Call::dial(&drive, "/NAME=Ada /READER", 0);
        call.keys("");
        call.keys("w")
    };
    let fled = walk_in(PARANOID).is("meet.fled").lacks("Ben is here");
    assert!(fled.0.find("Ben") < fled.0.find("Press V") && fled.0.find("Room 9") < fled.0.find("Ben"), "{}", fled.0);
    walk_in(BERSERK).has("Room 9").is("bout.ambush").lacks("Exits");
}

#[test]
fn a_listener_hears_a_rooms_exits_once_whether_a_scene_finds_them_there_or_passing_through() {
    for keys in ["w", "k8\r"] {
        let drive = resort();
        drive.names().iter().filter(|name| name.ends_with(".SC_")).for_each(|name| drive.remove(name));
        drive.write("COIN.SCN", "SCENES 1\nfavour coin A Coin\nat slots\n> It glints.\n");
        configure(&drive, "Favours Yes");
        let mut call = Call::dial(&drive, "/NAME=Ada /READER", 0);
        call.keys("");
        let said = call.keys(keys).has("It glints.");
        assert_eq!(said.0.matches("Exits: east, west.").count(), 1, "{}", said.0);
    }
}

#[test]
fn speech_can_be_turned_on_and_off_in_an_encounter() {
    let (_, mut call) = pair(|_| {}, |_| {});
    call.keys("m").is("bout.gauges");
    call.keys("\x05").is("bout.keys_manner").is("bout.gauges/spoken").is("bout.prompt_manner/spoken");
    call.keys("c").has("Your answer?").lacks("F flatter");
    call.keys("\x05").is("bout.gauges").is("bout.prompt_manner");
}

#[test]
fn a_sysops_message_replaces_our_other_wordings_of_it_and_may_have_its_own() {
    let drive = resort();
    drive.write("RNGAME.TXL", "LANGUAGE 1\nroom.here = Sala {b}\nroom.exits = Salidas\nroom.exits/spoken = Hay:{a}\n");
    Call::dial(&drive, "/NAME=Ada /READER", 0).keys("").has("Sala 10").has("Hay: north, south").lacks("You're");
    Call::new(&drive, "Ada").all().has("Sala 10 Salidas");
}

#[test]
fn with_ansi_each_turn_is_drawn_over_the_last_and_the_gauges_hold_still() {
    let (drive, _) = pair(|_| {}, |_| {});
    let call = &mut Call::dial(&drive, "/NAME=Ada", 0);
    rancho::to_room(call);
    let mut before = call.enter("m");
    let mut turns = 0;
    while let screen = call.enter("c")
        && prompt(&screen).contains("(C)harm")
    {
        let figures = [stored(&drive, "Ada").interest, stored(&drive, "Ada").encounter.interest];
        let gauges = rancho::gauges(&screen).unwrap();
        assert!(gauges.contains(&format!("{:5} vs {:5}", figures[0], figures[1])), "{figures:?}{screen:?}");
        assert_eq!(screen.rows().iter().filter(|row| row.contains(" vs ")).count(), 1, "{screen:?}");
        let turn = screen.rows()[screen.find(" vs ").unwrap().0 - 4..].join(" ");
        assert!(says(&turn, "bout.hit") || says(&turn, "bout.miss"), "{screen:?}");
        assert_eq!(screen.find("What now?"), before.find("What now?"), "{screen:?}");
        before = screen;
        turns += 1;
    }
    assert!(turns >= 3 && rancho::gauges(&call.screen()).is_none(), "{:?}", call.screen());
    call.terminal.check().unwrap();
}

#[test]
fn help_leaves_out_the_keys_that_the_sysop_has_switched_off() {
    let topics = [
        ("?", "wander", "WalkTo No"),
        ("?", "of champions", "Champions No"),
        ("?", "errands", "Places No"),
        ("h", "wanders", "WalkTo No"),
        ("m?", "showing off", "Manners No"),
    ];
    for (keys, words, switched_off) in topics {
        for view in ["", "/PLAIN", "/READER"] {
            for (lines, is_listed) in [("", true), (switched_off, false)] {
                let (drive, _) = pair(|_| {}, |_| {});
                configure(&drive, &format!("Places Yes\r\n{lines}"));
                drive.names().iter().filter(|name| name.ends_with(".SC_")).for_each(|name| drive.remove(name));
                let said = Call::dial(&drive, &format!("/NAME=Ada {view}"), 0).keys(keys).0.to_lowercase();
                assert!(said.contains("your figures") || said.contains("earworm"), "{lines} {view}: {said}");
                assert!(said.contains(words) == is_listed, "{lines} {view}: {said}");
            }
        }
    }
}

#[test]
fn a_sysops_text_is_for_listeners_and_their_art_comes_before_our_text() {
    let drive = resort();
    let help = |view: &str| Call::dial(&drive, &format!("/NAME=Ada {view}"), 0).keys("?");
    drive.write("MAINHELP.ASC", "Their art");
    help("/READER").has("Their art");
    for saved in as_saved("IF walkto: Walk.\nTheir café.\n  unless WalkTo : Step.\nIf in doubt: ask.\n") {
        drive.write("MAINHELP.TXT", saved);
        help("/READER").has("? Walk. Their café. If in doubt: ask. Moves");
    }
    help("/PLAIN").has("Their art");
}

#[test]
fn a_gift_of_interest_to_someone_who_is_full_says_so() {
    let drive = resort();
    configure(&drive, "Places Yes");
    drive.names().iter().filter(|name| name.ends_with(".SC_")).for_each(|name| drive.remove(name));
    drive.write("SPA.SCN", "SCENES 1\nplace spa The Spa\n> Ahh.\ngive interest 10\n");
    Call::new(&drive, "Ada").keys("j").is("scene.already_full");
    edit(&drive, "Ada", |me| me.interest = 50);
    Call::new(&drive, "Ada").keys("j").has("Interest +12.").other_than("scene.already_full");
}

#[test]
fn at_40_columns_a_long_line_of_mail_is_typed_without_breaking_a_word() {
    const LINE: &str = "I went down to the marvellous swimming pool yesterday afternoon and waited";
    let drive = resort();
    edit(&drive, "Ada", |me| me.person.room = Facility::Phone as u16);
    let mut ada = Call::dial(&drive, "/NAME=Ada /COLUMNS=40", 0);
    ada.keys(&format!("vs2\r{LINE}\r"));
    let rows = ada.screen().rows();
    let first = rows.iter().position(|row| row.contains("1> I went")).unwrap();
    let typed = Vec::from_iter(rows[first..][..3].iter().map(|row| row.trim()));
    assert_eq!(typed, ["1> I went down to the marvellous", "swimming pool yesterday afternoon and", "waited"]);
    ada.keys("\ry");
    Call::new(&drive, "Ben").all().has(LINE);
}
