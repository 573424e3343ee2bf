//! When scenes, episodes and favours come.

use super::*;
use crate::games::rancho::rules::character::Flags;
use std::collections::BTreeSet;

/// Walks to and fro between the porch and the last booth, and gives the marked words that come up.
fn stroll(call: &mut Call, steps: usize) -> Vec<String> {
    marked(&call.keys(&"we".repeat(steps / 2)).0, '@')
}

/// What comes up in a long enough stroll on each of so many days.
fn days(drive: &Drive, name: &str, count: u32) -> Vec<Vec<String>> {
    edit(drive, name, |me| me.person.room = 10);
    Vec::from_iter((0..count).map(|day| stroll(&mut on_day(drive, name, day), 44)))
}

fn scenes(count: usize) -> String {
    String::from_iter((0..count).map(|scene| format!("scene s{scene} Scene\n> @{scene}\n")))
}

/// With short days, so that all of a day's scenes are soon due.
fn brisk(text: &str, config: &str) -> Drive {
    let drive = park_with(text);
    configure(&drive, &format!("Plays 1\nMoves 20\n{config}"));
    drive
}

#[test]
fn a_few_scenes_come_each_day_and_none_again_before_the_rest_in_an_order_of_the_players_own() {
    let drive = brisk(&scenes(10), "");
    let [ada, ben] = ["Ada", "Ben"].map(|name| days(&drive.fork(), name, 8));
    for met in [&ada, &ben] {
        assert!(met.iter().all(|day| day.len() == 4), "{met:?}");
        let order = met.concat();
        assert_eq!(BTreeSet::from_iter(&order[..10]).len(), 10, "{order:?}");
        assert_eq!(BTreeSet::from_iter(&order[10..20]).len(), 10, "{order:?}");
        assert_ne!(order[..10], order[10..20]);
    }
    assert_ne!(ada, ben);
}

#[test]
fn the_days_scenes_are_spread_over_its_rounds() {
    let drive = park_with(&scenes(10));
    configure(&drive, "Corner 0");
    let mut call = on_day(&drive, "Ada", 1);
    call.keys("qn");
    let rounds = [(); 3].map(|()| {
        let met = stroll(&mut call, 24).len();
        if call.all().0.matches("(N)ext").count() < 3 {
            call.keys("qn");
        }
        met
    });
    assert!(rounds.iter().all(|&met| met >= 1) && rounds.iter().sum::<usize>() == 4, "{rounds:?}");
}

#[test]
fn a_scene_keeps_to_its_place_its_condition_and_its_once() {
    let text = "scene a A\nat slots\nonce\n> @slots\nscene b B\nat hall\n> @hall\nscene c C\nwhen stay >= 3\n> @later\n\
                scene d D\nat rooms 9-10\nwhen since a = 1\n> @after";
    assert_eq!(days(&brisk(text, ""), "Ada", 3), [["slots"], ["after"], ["later"]]);
}

#[test]
fn a_room_that_the_maze_lacks_or_describes_otherwise_gives_way_to_the_next_place() {
    let places = ["room 9 \"BOOTH 9\" or bar", "room 9 \"pool\" or bar", "room 500 or rooms 4-6", "room 500"];
    let hints = ["(room 9)", "(at a soda bar)", "(rooms 4 to 6)", "Go. 80/"];
    for (place, hint) in places.into_iter().zip(hints) {
        let drive = park_with(&format!("favour f F\nat {place}\nhint Go.\n> Hello"));
        edit(&drive, "Ada", |me| me.person.flags = Flags::EXPERT);
        let mut call = Call::new(&drive, "Ada");
        call.keys("y").has(hint);
    }
}

#[test]
fn a_serial_gives_an_episode_a_day_and_can_hold_one_over_or_end_early() {
    let text = "serial tale Tale\nepisode One\n> @1\nepisode Two\n> @2\nadd tries\nif tries < 2: again\n\
                episode Three\nwhen day >= 5\n> @3\nif tale = 3: finish\nepisode Four\n> @4";
    let met = days(&brisk(text, ""), "Ada", 6);
    assert_eq!(Vec::from_iter(met.iter().map(|day| day.concat())), ["1", "2", "2", "", "3", ""]);
}

#[test]
fn serials_begin_a_day_apart_and_two_run_at_once() {
    let serial = |name| format!("serial {name} T\n{}", format!("episode E\n> @{name}\n").repeat(3));
    let met = days(&brisk(&["a", "b", "c"].map(serial).concat(), ""), "Ada", 7);
    assert_eq!(Vec::from_iter(met.iter().map(|day| day.concat())), ["a", "ab", "ab", "bc", "c", "c", ""]);
}

#[test]
fn there_is_one_favour_a_day_and_an_unfinished_one_lapses() {
    let favour = |name| format!("favour {name} T\n> @{name}\ntask at hall: Go.\n> @paid\n");
    let drive = brisk(&["a", "b", "c"].map(favour).concat(), "");
    let met = days(&drive, "Ada", 3);
    assert!(met.iter().all(|day| day.len() == 1) && BTreeSet::from_iter(&met).len() == 3, "{met:?}");
    on_day(&drive.fork(), "Ada", 2).keys("j").has("@paid");
    let mut call = on_day(&drive, "Ada", 3);
    call.all().lacks("Go.");
    call.keys("1").lacks("@paid");
}

#[test]
fn a_favour_counts_its_deeds_across_calls() {
    let tasks = [("spin", 9, "v1\rl"), ("film", 6, "v1l"), ("soak", 8, "v"), ("buy", 2, "ve1\rl")];
    for (deed, room, keys) in tasks {
        let drive = park_with(&format!("favour f F\nat room {room}\ntask {deed} 2: Twice.\n> @paid"));
        edit(&drive, "Ada", |me| {
            me.person.room = room;
            me.cash = 900;
        });
        let mut call = Call::new(&drive, "Ada");
        call.all().has("To do: Twice. (2 to go)");
        call.keys(keys).lacks("@paid");
        drop(call);
        let mut call = Call::new(&drive, "Ada");
        call.all().has("F: Twice. (1 to go)");
        call.keys("wj").has(&format!("#{room}"));
        call.keys(keys).has("@paid");
    }
}

#[test]
fn wins_are_counted_for_conditions_and_for_favours_and_so_are_doors_and_sodas() {
    let text = "favour f F\nat room 10\ntask win: Win.\nif wins = 1: > @win\ntask soda: Drink.\n> @soda\n\
                task door: Knock.\nif wins >= 2: > @door";
    let drive = park_with(text);
    configure(&drive, "SodaChoice No\nQuickHall No");
    edit(&drive, "Ben", |me| me.person.room = 10);
    edit(&drive, "Ada", |me| {
        me.attributes = [900; 4];
        me.person.flags = Flags::KEY;
    });
    let mut call = Call::new(&drive, "Ada");
    for (keys, mark) in [("m", "@win"), ("wwwwwwwv", "@soda"), ("wwvk", "@door")] {
        call.all().lacks(mark);
        call.keys(keys);
        while !call.prompt().contains("What now?") {
            let is_in_hall = call.prompt().contains("(K)nock");
            call.keys(if is_in_hall { "l" } else { "\r" });
        }
        call.all().has(mark);
    }
}

#[test]
fn the_morning_page_and_the_status_list_the_errands_and_two_keys_walk_to_one() {
    let text = "favour f Fetch\nat bank\nhint Cheri asks.\n> @f\nserial s Saga\nepisode First\nat room 12\n> @s";
    let drive = park_with(text);
    let listed = "Fetch: Cheri asks. (at a bank machine) Saga (1): First (room 12)";
    let mut call = on_day(&drive, "Ada", 1);
    assert_eq!(call.all().is("log.head").0.matches(listed).count(), 1);
    call.keys("y").has(listed);
    call.keys("j2").has("@s").lacks("@f").other_than("walk.on_to_room");
    call.keys("k\r\r").has("@f");
    call.keys("y").lacks("Fetch");
}

#[test]
fn an_errand_that_can_happen_anywhere_comes_at_once_when_it_is_chosen() {
    let drive = park_with("favour f Fetch\n> @f\nserial s Saga\nepisode First\nhint Look about.\n> @s");
    let mut call = Call::new(&drive, "Ada");
    call.keys("j").has("(2) Saga (1): Look about. (S)");
    call.keys("2").has("Saga (1): First").has("@s").lacks("@f");
}

#[test]
fn each_kind_can_be_switched_off() {
    let text = "scene a A\n> @scene\nserial b B\nepisode E\n> @serial\nfavour c C\n> @favour\nplace d D\n> @place";
    let all = ["scene", "serial", "favour", "place"];
    for (config, gone) in ["Scenes 0", "Serials No", "Favours No", "Places No"].into_iter().zip(all) {
        let mut call = Call::new(&brisk(text, config), "Ada");
        let mut met = BTreeSet::from_iter(stroll(&mut call, 40));
        met.extend(marked(&call.keys("j").0, '@'));
        assert_eq!(met, BTreeSet::from_iter(all.into_iter().filter(|&kind| kind != gone).map(String::from)));
    }
}

#[test]
fn a_step_in_which_nothing_is_due_costs_the_disk_nothing_more_and_a_call_reads_no_source() {
    let remarks = "; Thirty-two bytes of a remark.\n".repeat(3000);
    let text = format!("{remarks}scene s S\nat hall\n> Text\nfavour f F\nat bar\n> Hello\nplace p P\nat shop\n> Hi");
    let work = |config: &str| {
        let drive = park_with(&text);
        drive.write("RANCHO.CFG", format!("{PARK_CONFIG}{config}"));
        assert_eq!(Call::new(&drive, "Ada").hang_up(), "");
        drive.take_counters();
        let mut call = Call::new(&drive, "Ada");
        let start = drive.take_counters();
        stroll(&mut call, 20);
        (start.read, drive.take_counters())
    };
    let (plain_start, plain_steps) = work("");
    let (start, steps) = work(ALL_ON);
    assert_eq!(steps, plain_steps);
    assert!(start - plain_start < 24_000, "{start} and {plain_start}");
}
