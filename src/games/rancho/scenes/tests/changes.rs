//! Files that come and go, lost lines, lost power, and players who leave.

use super::*;
use doorjamb_sim::Reply;

const GAMBLE: &str = "add visits\n> Well?\nchoice g gamble Gamble\nchoice l end Leave\n\
                      part gamble\ngive cash 50\nnews {name} gambled.\nadd bets\ngo a b c d\n\
                      part a\n> @a\ngo more\npart b\n> @b\ngo more\npart c\n> @c\ngo more\npart d\n> @d\ngo more\n\
                      part more\n> #{#visits}/{#bets}\nchoice g gamble Again\nchoice l end Leave";

#[test]
fn hanging_up_rerolls_nothing_and_the_next_call_puts_the_same_question() {
    let start = porch_with(GAMBLE);
    let whole = start.fork();
    let rolls = marked(&Call::new(&whole, "Ada").keys("jgggggg").0, '@');
    let drive = start.fork();
    Call::new(&drive, "Ada").keys("j");
    let mut heard = Vec::new();
    for _ in 0..6 {
        let mut call = Call::new(&drive, "Ada");
        let retold = call.all().is("scene.resumed").has("The Shed").lacks("You get");
        assert_eq!(marked(&retold.0, '@').last(), heard.last());
        heard.extend(marked(&call.keys("g").0, '@'));
    }
    assert_eq!(heard, rolls);
    assert_eq!({ stored(&drive, "Ada").cash }, { stored(&whole, "Ada").cash });
}

#[test]
fn a_choice_is_saved_whole_or_not_at_all_whichever_write_fails() {
    let drive = porch_with(GAMBLE);
    Call::new(&drive, "Ada").keys("j");
    let work = |drive: &Drive| {
        sim::boot(drive, "/NAME=Ada /PLAIN");
        sim::type_keys(&[" ", "g"]);
        let is_done = sim::call::<Rancho>() == Err(Stop::Carrier);
        // Nothing is shown that has not been saved.
        let is_shown = String::from_utf8_lossy(&sim::sent()).contains("You get");
        is_done || is_shown
    };
    let look = |drive: &Drive| {
        let retold = Call::new(drive, "Ada").all().has(PROMPT);
        let is_news = Call::new(drive, "Ben").keys("f").0.contains("Ada gambled");
        (stored(drive, "Ada").cash, marked(&retold.0, '@'), retold.0.contains("#1/1"), is_news)
    };
    let done = drive.fork();
    assert!(work(&done));
    let before = look(&drive.fork());
    let after = look(&done);
    assert!(after.0 > before.0 && after.1.len() == 1 && after.2 && after.3);
    let changes = sim::each_failure(&drive, 1, work, |drive, succeeded| {
        let found = look(drive);
        assert!(found == after || found == before && !succeeded, "{found:?} is neither {before:?} nor {after:?}");
    });
    assert!(changes > 10);
}

#[test]
fn a_compilation_that_fails_at_any_write_is_made_good_by_the_next_call() {
    let drive = porch_with("> @old");
    Call::new(&drive, "Ada");
    install(&drive, "TEST.SCN", "place shed The Shed\n> @newer");
    let work = |drive: &Drive| {
        sim::boot(drive, "");
        let lock = Lock::take(1);
        let maze = crate::games::rancho::maze::MazeFile::reopen();
        let (Ok(lock), Ok(Some(mut maze))) = (lock, maze) else { return false };
        super::super::compile(&lock, &mut maze, super::super::Occasion::IfChanged, &mut || {}).is_ok()
    };
    sim::each_failure(&drive, 1, work, |drive, _| _ = Call::new(drive, "Ada").keys("j").has("@newer"));
}

#[test]
fn one_question_cannot_be_answered_on_two_nodes() {
    let drive = porch_with(GAMBLE);
    let mut first = Call::on(&drive, "Ada", 1, 0);
    first.keys("j");
    let mut second = Call::on(&drive, "Ada", 2, 0);
    first.keys("g").has("#1/1");
    second.keys("g").is("scene.resumed").has("#1/1").lacks("You get");
    second.keys("l");
    first.keys("g").lacks("You get").is("room.prompt");
}

#[test]
fn a_scene_that_is_deleted_or_changed_lets_its_player_out_and_their_flags_keep() {
    let changes: [fn(&Drive); 3] = [
        |drive| drive.remove("TEST.SCN"),
        |drive| install(drive, "TEST.SCN", "place shed The Shed\n> Another"),
        |drive| install(drive, "TEST.SCN", "nonsense"),
    ];
    for change in changes {
        for is_online in [false, true] {
            let drive = porch_with(GAMBLE);
            drive.set_share(true);
            let mut ada = Call::new(&drive, "Ada");
            ada.keys("jg");
            let cash = stored(&drive, "Ada").cash;
            change(&drive);
            if is_online {
                assert!(!Call::on(&drive, "Ben", 2, 0).hang_up().contains("RANCHO"));
                ada.keys("g");
            } else {
                drop(ada);
                ada = Call::new(&drive, "Ada");
            }
            ada.all().is("scene.gone");
            assert!(ada.prompt().contains("What now?") && stored(&drive, "Ada").cash == cash);
            drop(ada);
            install(&drive, "TEST.SCN", &format!("place shed The Shed\n{GAMBLE}"));
            Call::new(&drive, "Ada").keys("jg").has("#2/2");
        }
    }
}

#[test]
fn a_scene_and_a_favour_go_on_when_another_file_is_added_before_them() {
    let drive =
        park_with(&format!("favour f F\nat room 10\ntask at slots: Go.\n> @paid\nplace shed The Shed\n{GAMBLE}"));
    let mut ada = Call::new(&drive, "Ada");
    ada.keys("j1");
    install(&drive, "AAA.SCN", "scene first First\nat hall\n> This moves all the rest.");
    Call::on(&drive, "Ben", 2, 0);
    ada.keys("g").has("#1/1").other_than("scene.gone");
    ada.keys("lw").has("@paid");
}

#[test]
fn a_sysops_file_wins_over_ours_and_an_empty_one_switches_ours_off() {
    let drive = park_with("");
    install(&drive, "OURS.SC_", "place p P\n> @ours");
    Call::new(&drive, "Ada").keys("j").has("@ours");
    install(&drive, "OURS.SCN", "place p P\n> @mine");
    Call::new(&drive, "Ada").keys("j").has("@mine").lacks("@ours");
    drive.write("OURS.SCN", "");
    let mut call = Call::new(&drive, "Ada");
    call.keys("j").is("scene.no_errand");
    assert_eq!(call.hang_up(), "");
}

#[test]
fn a_change_of_the_same_length_is_noticed_by_its_time() {
    let drive = porch_with("> @one");
    Call::new(&drive, "Ada");
    drive.write_at_minute("TEST.SCN", "SCENES 1\nplace shed The Shed\n> @two", 5);
    Call::new(&drive, "Ada").keys("j").has("@two");
}

#[test]
fn a_story_passes_to_no_newcomer_and_no_new_game_but_comes_back_with_its_player() {
    const CHECK_IN: &str = "y\r\r\r";
    let start = porch_with("add n\n> #{#n}\nif day = 1 and stay = 1: > @first");
    on_day(&start, "Ada", 0).keys("j").has("#1 @first");
    on_day(&start, "Ada", 1).keys("j").has("#2").lacks("@first");
    let replacements: [fn(&Drive); 2] = [
        |drive| assert_eq!(job(drive, "/RESET").0, Ok(())),
        |drive| ["RANCHO.USR", "RANCHO.WHO"].into_iter().for_each(|file| drive.remove(file)),
    ];
    for replace in replacements {
        let drive = start.fork();
        replace(&drive);
        let mut call = on_day(&drive, "Ada", 1);
        call.keys(CHECK_IN);
        call.keys("j").has("#1 @first");
    }
    assert_eq!(job(&start, "/DELETE=Ada").0, Ok(()));
    let drive = start.fork();
    let mut dee = on_day(&drive, "Dee", 1);
    dee.keys(CHECK_IN);
    dee.keys("j").has("#1");
    drop(dee);
    assert_eq!(story_of(&drive, "Dee").unwrap().player.number(), 1);
    assert_eq!(job(&start, "/UNDELETE=1").0, Ok(()));
    on_day(&start, "Ada", 1).keys("j").has("#3");
}

#[test]
fn a_full_story_forgets_the_flags_of_deleted_files_first() {
    let flags = |stem: &str, count| String::from_iter((0..count).map(|flag| format!("set {stem}{flag}\n")));
    let drive = park_with("");
    let sum = String::from_iter((0..240).map(|flag| format!("if not k{flag}: > @lost\n")));
    install(
        &drive,
        "TEST.SCN",
        &format!("place keep Keep\nif keep = 1: go set\n{sum}> @checked\nend\npart set\n{}", flags("k", 240)),
    );
    Call::new(&drive, "Ada").keys("j");
    for stem in ["a", "bb", "ccc"] {
        install(&drive, "MORE.SCN", &format!("place more More\n{}", flags(stem, 250)));
        Call::new(&drive, "Ada").keys("j1");
    }
    assert_eq!(story_of(&drive, "Ada").unwrap().marks().len(), 500);
    assert_eq!(marked(&Call::new(&drive, "Ada").keys("j2").0, '@'), ["checked"]);
}

#[test]
fn a_book_that_is_mangled_or_cut_short_never_ends_a_call() {
    let start = park_with(&format!("favour f F\nat slots\ntask spin: Go.\n> Paid\nplace shed The Shed\n{GAMBLE}"));
    Call::new(&start, "Ada").keys("j1");
    let book = start.read("RANCHO.SCX").unwrap();
    let mut random = doorjamb::prelude::Random::new(5);
    let written =
        Vec::from_iter((0..book.len()).filter(|&at| book[at.saturating_sub(8)..=at].iter().any(|&byte| byte != 0)));
    for round in 0..sim::rounds(60) {
        let drive = start.fork();
        let mut mangled = book.clone();
        for _ in 0..8 {
            let at = written[random.below(written.len() as u32) as usize];
            mangled[at] = [random.below(20), random.below(256)][round % 2] as u8;
        }
        mangled.truncate(if round % 10 == 0 { book.len() / 2 } else { book.len() });
        drive.write("RANCHO.SCX", mangled);
        let mut call = Call::new(&drive, "Ada");
        call.keys("\r\r\x1b\x1bj\r\r\r");
        call.reply(Reply::HangUp);
        assert_eq!(call.ended.take().unwrap().0, Err(Stop::Carrier));
    }
}
