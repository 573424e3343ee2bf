//! What a scene cannot do.

use super::*;
use crate::games::rancho::rules::figures::{fair_experience, fair_purse, threshold};

const CORNUCOPIA: &str = "give cash 9999\ngive experience 9999\ngive skill 9999\ngive moves 9999\ngive earplugs 9999\n\
                          give item 12\ngive toy\ngive defense\nnews Look.\nchoice a more Again\nchoice l end Leave\n\
                          part more\ngive cash 1\ngive talent 1\ngive item 7\nnews Look.\nchoice a more Again\nchoice l end Leave";

#[test]
fn no_loop_or_return_gets_more_in_a_day_than_the_sysop_allows() {
    const LEVEL: u16 = 60;
    for (percent, purses, points, items, gear) in
        [(100, 4, 5, 2, 1), (50, 2, 3, 1, 1), (200, 8, 10, 4, 2), (0, 0, 0, 0, 0)]
    {
        let drive = porch_with(CORNUCOPIA);
        configure(&drive, &format!("SceneLimit {percent}"));
        let before = edit(&drive, "Ada", |me| {
            me.level = LEVEL;
            me.experience = threshold(LEVEL);
        });
        for _ in 0..2 {
            Call::new(&drive, "Ada").keys("jaaaljl").is("scene.held_back");
        }
        let me = stored(&drive, "Ada");
        assert_eq!(me.cash - before.cash, purses * fair_purse(LEVEL));
        assert_eq!(me.experience - before.experience, purses * fair_experience(LEVEL));
        assert_eq!({ me.attributes }.iter().sum::<u16>(), 80 + points);
        assert_eq!((me.items.iter().sum::<u8>(), me.toy + me.defense), (items, 2 + gear));
        assert_eq!((me.round.moves, me.earplugs), (76 + percent / 5, 30 + percent / 5));
        assert_eq!(Call::new(&drive, "Ben").keys("f").0.matches("Look.").count(), 3);
        edit(&drive, "Ada", |me| me.experience = threshold(LEVEL));
        on_day(&drive, "Ada", 1).keys("j");
        assert_eq!(stored(&drive, "Ada").cash - me.cash, purses * fair_purse(LEVEL));
    }
}

#[test]
fn a_day_has_four_encounters_and_then_the_stranger_leaves() {
    let drive = porch_with("encounter anyone -9 vain Pat\nif won: > @won\nif ran: > @ran");
    edit(&drive, "Ada", |me| me.attributes = [900; 4]);
    let mut call = Call::new(&drive, "Ada");
    for _ in 0..6 {
        call.keys("j");
        while !call.prompt().contains("What now?") {
            call.keys("\r");
        }
    }
    assert_eq!(marked(&call.all().is("scene.stranger_leaves").0, '@'), ["won", "won", "won", "won", "ran", "ran"]);
}

#[test]
fn a_scene_that_goes_round_for_ever_ends_after_a_hundred_questions() {
    let drive = porch_with("go round\npart round\nif man: end\n> @lap\nchoice a round Again");
    let mut call = Call::new(&drive, "Ada");
    call.keys(&format!("j{}", "a".repeat(99)));
    assert!(call.prompt().contains(PROMPT));
    call.keys("a").is("room.prompt");
}

#[test]
fn a_place_takes_a_move_and_is_shut_without_one() {
    let drive = porch_with("> @in");
    edit(&drive, "Ada", |me| me.round.moves = 1);
    let mut call = Call::new(&drive, "Ada");
    call.keys("j").has("@in").has("Moves 0");
    call.keys("j").is("refuse.no_moves").lacks("@in");
}

#[test]
fn a_rehearsal_plays_any_scene_as_asked_and_touches_no_save() {
    let drive = park_with("");
    drive.write("TEST.SCN", sample());
    install(
        &drive,
        "SAGA.SCN",
        "serial s Saga\nepisode A\n> One\nepisode B\nwhen man\n> Two {sir|madam}\nepisode C\n> Three",
    );
    Call::new(&drive, "Ada");
    let saves = || Vec::from_iter(["USR", "STY", "JNL", "WHO"].map(|end| drive.read(&format!("RANCHO.{end}"))));
    let before = saves();
    let rehearse = |switches: &str, steps: &'static [(&str, &str)]| {
        sim::boot(&drive, switches);
        sim::attach_console(false);
        let step = |&(seen, keys): &'static (&str, &str)| -> Box<dyn FnOnce()> {
            Box::new(move || {
                sim::sysop_sees(seen);
                sim::type_local(keys);
            })
        };
        assert_eq!(sim::act_out(steps.iter().map(step).collect(), sim::call::<Rancho>), Ok(()), "{}", sim::notes());
    };
    rehearse("/SCENE=lemonade /WITH=level=20,tipped", &[("My best customer", "b"), ("You part with $62.", " ")]);
    rehearse("/SCENE=TEST.pencil", &[("Is the task done?", "y"), ("conducting", "y"), ("You get $25.", " ")]);
    rehearse("/SCENE=s /WITH=s=1,man", &[("Two sir", "y"), ("Three", " ")]);
    install(&drive, "DUEL.SCN", "scene duel D\nencounter man 0 vain Rex\nif lost: news {name} lost.");
    rehearse("/SCENE=duel", &[("How does the encounter end?", "l"), ("Understudy lost.", " ")]);
    assert!(saves() == before);
    for (switches, cause) in [("/SCENE=nothing", "no add-on"), ("/SCENE=s /WITH=level=x", "/WITH: level=x should be")] {
        let (result, told) = job(&drive, switches);
        assert!(result == Err(Stop::Setup) && told.contains(cause), "{told}");
    }
}
