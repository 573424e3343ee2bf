//! Encounters, behaviors, items, earworms and the Hall of Fun.

use super::*;
use crate::games::rancho::rules::character::{FEMALE, GAY, MALE, STRAIGHT};
use crate::games::rancho::rules::figures::threshold;

/// Ada's call, with Ben on the porch beside her.
pub fn pair(ada: impl FnOnce(&mut Character), ben: impl FnOnce(&mut Character)) -> (Drive, Call) {
    let drive = resort();
    edit(&drive, "Ben", |me| {
        me.person.room = PORCH;
        ben(me);
    });
    edit(&drive, "Ada", ada);
    let call = Call::new(&drive, "Ada");
    (drive, call)
}

/// Neither side can finish the other in a few remarks.
fn tireless(me: &mut Character) {
    me.interest = 100_000;
    me.most_interest = 100_000;
    me.poise = 100_000;
    me.items = [9; 16];
}

#[test]
fn a_win_brings_cash_gear_a_level_a_story_and_a_chance_to_gloat() {
    let strong = |me: &mut Character| {
        me.attributes = [900; 4];
        me.cash = 0;
        me.experience = threshold(2) - 1;
    };
    let (drive, mut call) = pair(strong, |me| {
        me.cash = 777;
        me.bank = 50;
        me.toy = 5;
        me.experience = 90;
    });
    drive.write("STORYFM.DAT", "She tells ~Y a joke.");
    call.keys("m").is("bout.begin");
    let won = call.see_it_through().is("bout.hit").is("bout.won").has("and $777.").is("bout.gear_won").is("level.up");
    won.has("She tells Ben a joke.").is("bout.gloat");
    call.keys("yHa.\r\ry").is("mail.sent").other_than("room.person_resting");
    call.keys("\r").is("room.person_resting");
    call.keys("m").is("refuse.recovering");
    call.keys("f").is("news.won");
    let me = stored(&drive, "Ada");
    let ben = stored(&drive, "Ben");
    assert_eq!((me.toy, me.earplugs, ben.toy, ben.cash, ben.bank, ben.experience), (5, 29, 1, 0, 50, 81));
    Call::on(&drive, "Ben", 2, 0).all().is("news.you_lost").has("$777").has("Ha.");
    Call::on(&drive, "Ada", 1, 24 * 60).keys("m").is("bout.begin");
}

#[test]
fn the_story_file_goes_by_both_genders() {
    for (mine, theirs, file) in [(MALE, MALE, "MM"), (MALE, FEMALE, "MF"), (FEMALE, MALE, "FM"), (FEMALE, FEMALE, "FF")]
    {
        let winner = |me: &mut Character| {
            me.person.gender = mine;
            dazzling(me);
        };
        let (drive, mut call) = pair(winner, |me| me.person.gender = theirs);
        drive.write(&format!("STORY{file}.DAT"), format!("Tale {file}."));
        call.keys("ma").has(&format!("Tale {file}."));
    }
}

#[test]
fn a_loss_costs_the_cash_and_leaves_no_interest_for_another() {
    let (drive, mut call) = pair(
        |me| {
            me.cash = 300;
            me.experience = 50;
        },
        dazzling,
    );
    call.keys("m");
    call.see_it_through();
    call.all().is("bout.their_parry").is("bout.lost").has("$300 and 5 experience").has("Interest 0, $0]");
    call.keys("m").is("refuse.no_interest");
    Call::on(&drive, "Ben", 2, 0).all().is("news.you_won");
}

#[test]
fn each_refusal_of_a_challenge_is_explained() {
    let refusal = |ada: fn(&mut Character), ben: fn(&mut Character)| pair(ada, ben).1.keys("m");
    refusal(|me| me.person.preference = GAY, |_| {}).is("refuse.not_my_type");
    refusal(|_| {}, |me| me.person.preference = GAY).is("refuse.not_their_type");
    refusal(|me| me.level = 7, |_| {}).is("refuse.too_junior");
    refusal(|me| me.level = 6, |_| {}).is("bout.begin");
    refusal(|me| me.person.room = CHAPEL, |_| {}).is("refuse.safe");
    refusal(|_| {}, |me| me.person.room = ATTIC).is("bout.alone");
}

#[test]
fn an_encounter_has_help_figures_all_out_and_running() {
    let (drive, mut call) = pair(
        |me| {
            me.interest = 3000;
            me.most_interest = 3000;
        },
        tireless,
    );
    call.keys("m?").has("In an encounter");
    call.keys("y").has("Ada (#1)");
    call.keys("a").is("bout.miss").is("bout.their_miss");
    assert!((900..=1000).contains(&{ stored(&drive, "Ada").interest }), "all out stops at a third");
    while call.prompt().contains("(R)un") {
        call.keys("r");
    }
    call.all().is("bout.ran").other_than("bout.lost");
    assert_eq!({ stored(&drive, "Ada").earplugs }, 29);
}

#[test]
fn each_behavior_is_set_from_the_menu_and_met_at_the_door() {
    const STAY: &str = "";
    let flee = "meet.fled";
    let pounce = "bout.ambush";
    let table = [[STAY; 2], [flee; 2], [pounce, flee], [STAY, flee], [pounce, STAY], [STAY, pounce], [pounce; 2]];
    for (behavior, reactions) in table.into_iter().enumerate() {
        let drive = resort();
        configure(&drive, "Corner 0");
        Call::new(&drive, "Ben").keys(&format!("nwt6{behavior}")).has("Paranoid").is("trade.done");
        for (interest, reaction) in [90, 900].into_iter().zip(reactions) {
            let drive = drive.fork();
            edit(&drive, "Ada", |me| me.most_interest = interest);
            let said = Call::new(&drive, "Ada").keys("w").has("Ben is here").0;
            assert_eq!([says(&said, flee), says(&said, pounce)], [reaction == flee, reaction == pounce], "{said}");
            assert_eq!(stored(&drive, "Ben").person.room != 9, reaction == flee);
        }
    }
}

#[test]
fn someone_who_would_flee_can_be_cornered() {
    let drive = resort();
    configure(&drive, "Corner 100");
    edit(&drive, "Ben", |me| {
        me.person.room = 9;
        me.behavior = 1;
    });
    Call::new(&drive, "Ada").keys("wm").is("meet.cornered").is("bout.begin");
}

#[test]
fn the_items_for_an_encounter_each_work_once_in_it() {
    let (drive, mut call) = pair(tireless, tireless);
    let theirs = || stored(&drive, "Ada").encounter.interest;
    call.keys("mu4\r").has("Ben loses 50,000");
    call.keys("u4\r").is("refuse.seen_that");
    call.keys("u7\r").has("Ben loses 45,000");
    call.keys("u2\r").is("item.took");
    assert!((4900..5000).contains(&theirs()));
    call.keys("u9\r").has("now 200,000");
    call.keys("u10\r").has("now 500,000");
    call.keys("u1\r").is("refuse.useless");
    call.keys("u?\r").has("Mariachi Band");
}

#[test]
fn a_jingle_or_a_record_gives_an_earworm_or_backfires() {
    for item in [3, 8] {
        let mut seen = [false; 3];
        for seed in 0.. {
            let (drive, mut call) = pair(
                |me| {
                    me.person.random = Random::new(seed);
                    tireless(me);
                },
                tireless,
            );
            let said = call.keys(&format!("mu{item}\r")).0;
            let kind = ["item.caught", "item.backfired", "item.shrugged"].iter().position(|name| says(&said, name));
            if std::mem::replace(&mut seen[kind.unwrap()], true) {
                continue;
            }
            while call.prompt().contains("(R)un") {
                call.keys("r");
            }
            assert_eq!(says(&call.all().0, "earworm.caught"), kind == Some(1));
            assert_eq!(says(&Call::on(&drive, "Ben", 2, 0).all().0, "earworm.caught"), kind == Some(0));
            if seen == [true; 3] {
                break;
            }
        }
    }
}

#[test]
fn without_earplugs_an_earworm_may_end_the_day() {
    let caught = (0..40).find_map(|seed| {
        let careless = |me: &mut Character| {
            me.earplugs = 0;
            me.person.random = Random::new(seed);
            dazzling(me);
        };
        let (drive, mut call) = pair(careless, |_| {});
        call.keys("m").is("bout.no_earplugs");
        says(&call.keys("an").0, "earworm.caught").then_some((drive, call))
    });
    let (drive, call) = caught.expect("one in five catches it");
    call.all().is("earworm.bed").is("lounge.menu");
    Call::new(&drive, "Ada").all().is("earworm.resting");
    Call::on(&drive, "Ada", 1, 24 * 60).all().is("round.begin");
}

#[test]
fn the_whale_song_cures_an_earworm_for_a_round() {
    let (_, mut call) = ada(|me| {
        me.person.flags = Flags::EARWORM;
        me.items[5] = 1;
    });
    call.keys("\rq").is("earworm.cured").has("Rounds left today: 1.");
}

#[test]
fn the_hall_needs_a_key_that_jingles_and_opens_once_in_a_round() {
    let (drive, mut call) = ada(|me| {
        me.person.room = 1;
        me.round.keys = [3, 0, 0, 0];
    });
    call.keys("v").is("refuse.no_key");
    call.keys("e").is("key.near").has("one room east");
    call.keys("e").is("key.found");
    call.keys("wwv?").is("hall.enter").has("[Door 1, level 1.").has("Between the doors");
    call.keys("lv").is("hall.leave").is("refuse.hall_again");
    drive.write("RANCHO.CFG", "Employees 0\nStart 10");
    Call::new(&drive, "Ada").keys("qnv").is("hall.enter");
}

/// Ada, sure to win, before a door of the Hall.
pub fn before_door(drive: &Drive, door: u8, change: impl FnOnce(&mut Character)) {
    edit(drive, "Ada", |me| {
        dazzling(me);
        me.person.room = 1;
        me.round.door = door;
        me.round.halls = 1;
        change(me);
    });
}

#[test]
fn the_halls_doors_pay_and_take_moves_only_with_vkrmoves() {
    for (answer, moves) in [("No", 80), ("Yes", 79)] {
        let drive = resort();
        configure(&drive, &format!("VKRMoves {answer}\r\nQuickHall No"));
        drive.write("BOYSNAME.LST", "Otto");
        drive.write("LASTNAME.LST", "Vale");
        before_door(&drive, 1, |me| me.cash = 0);
        let mut call = Call::new(&drive, "Ada");
        call.keys("\r").is("hall.door").has("Otto Vale");
        call.see_it_through().is("hall.won").has("[Door 2,");
        call.keys("l").has("Doors passed: 1.").has(&format!("[Moves {moves},")).lacks(", $0]");
    }
}

#[test]
fn the_sandwich_and_the_pass_work_in_the_hall_and_all_out_sweeps_the_easy_doors() {
    let drive = resort();
    configure(&drive, "QuickHall No\r\nHallCast No");
    before_door(&drive, 1, |me| {
        me.level = 50;
        me.items = [1; 16];
        me.poise = 90_000;
        me.interest = 5;
    });
    let mut call = Call::new(&drive, "Ada");
    assert!(call.prompt().ends_with("[L]"), "Enter does not lead the tired in");
    call.keys("u1\r").is("item.refilled").has("[K]");
    call.keys("u12\r").has("[Door 6,");
    call.keys("a").other_than("door10.greeting").other_than("hall.milestone");
    assert!(call.prompt().contains("[Door 14,") && call.prompt().ends_with("[L]"), "{}", call.prompt());
    call.keys("a").is("hall.unwise").other_than("hall.door").has("[Door 14,");
    call.keys("k").is("hall.door");
}

#[test]
fn easy_doors_take_a_line_each_and_no_key_and_a_first_win_over_a_character_is_a_headline() {
    let drive = resort();
    edit(&drive, "Ada", |me| {
        dazzling(me);
        me.level = 60;
        me.earplugs = 99;
        me.experience = threshold(60);
        me.person.room = 1;
        me.person.flags = Flags::KEY;
    });
    let mut call = Call::new(&drive, "Ada");
    call.keys("v").is("hall.easy").has("[Door 5,");
    let rows = call.screen().rows();
    let first = rows.iter().position(|row| row.starts_with("Door 1:")).unwrap();
    assert!(rows[first + 3].starts_with("Door 4:") && rows[first + 4].starts_with("[Door 5,"), "{rows:?}");
    call.keys("k").is("door5.greeting").has("Bingo Delacroix").is("door5.hint");
    call.keys("l").is("door5.touched").is("hall.milestone").has("Door 9:").has("[Door 10,");
    call.keys("a").is("door10.greeting").is("hall.milestone").has("[Door 15,");
    call.keys("lf").is("news.milestone").has("Chef Marzipan");
    edit(&drive, "Ada", |me| me.person.flags = Flags::KEY);
    call.keys("qnv").has("Door 5: Bingo Delacroix").other_than("hall.milestone").has("[Door 15,");
}

#[test]
fn what_the_other_is_doing_says_which_key_lands_and_each_line_says_who_lost_what() {
    let (_, mut call) = pair(tireless, tireless);
    let mut said = call.keys("m").has("You ============ 100,000 vs 100,000 ============ Ben");
    let moods = [("flatter", "f", "j"), ("joke", "j", "l"), ("listen", "l", "d"), ("dare", "d", "f")];
    let mut unanswered = Vec::from(moods);
    for turn in 0..40 {
        let shown = Vec::from_iter(moods.into_iter().filter(|(mood, ..)| says(&said.0, &format!("mood.{mood}"))));
        let [(mood, right, wrong)] = shown[..] else { panic!("{}", said.0) };
        said = if turn % 4 == 0 {
            call.keys(wrong).lacks("Ben loses ")
        } else {
            unanswered.retain(|(other, ..)| *other != mood);
            call.keys(right).is(&format!("bout.{mood}")).is("bout.landed")
        };
    }
    assert_eq!(unanswered, []);
    call.all().has("Interest to their Small Cough.").has("You ===========. ").has(" .=========== Ben");
    for (name, variants) in rancho::messages() {
        let loser = match name.as_str() {
            "bout.hit" | "bout.parry" | "bout.landed" | "item.took" => "{c} loses {a,} Interest",
            "bout.their_hit" | "bout.their_parry" => "You lose {a,} Interest",
            _ => continue,
        };
        assert!(variants.iter().all(|variant| variant.contains(loser)), "{name}");
    }
}

#[test]
fn without_manners_an_encounter_is_plain_charm() {
    let drive = resort();
    configure(&drive, "Manners No");
    edit(&drive, "Ben", |me| me.person.room = PORCH);
    let mut call = Call::new(&drive, "Ada");
    call.keys("m").is("bout.prompt").lacks(" vs ");
    assert_eq!(call.keys("fjld").0, "");
}

#[test]
fn a_caller_is_warned_when_one_remark_could_finish_them() {
    for (interest, is_warned) in [(120, false), (12, true)] {
        let (_, mut call) = pair(|me| me.interest = interest, |_| {});
        assert_eq!(says(&call.keys("m").0, "bout.peril"), is_warned);
    }
}

#[test]
fn the_staff_of_a_game_of_the_first_release_are_brought_into_range() {
    let drive = empty_park();
    erase_game(&drive);
    rancho::first_release().into_iter().for_each(|(name, bytes)| drive.write(&name, bytes));
    Call::dated(&drive, "Eve_Late", (1994, 6, 15));
    edit(&drive, "Eve Late", |me| {
        me.level = 40;
        me.round.active = 0;
        // Both of its employees are gay men.
        me.person.gender = MALE;
    });
    Call::dated(&drive, "Eve_Late", (1994, 6, 16)).all().is("round.begin");
    let levels = ["NO NAME 1", "NO NAME 2"].map(|name| stored(&drive, name).level);
    assert!(levels.iter().all(|level| (40..=44).contains(level)), "{levels:?}");
}

#[test]
fn a_walkover_takes_one_key() {
    let (_, mut call) = pair(dazzling, |_| {});
    call.keys("m").is("bout.prompt_easy");
    call.keys("\r").is("bout.walkover").is("bout.won");
    let (_, mut call) = pair(dazzling, |me| me.person.flags = Flags::EMPLOYEE);
    call.keys("m").is("bout.walkover").is("bout.won").has("What now?");
}

#[test]
fn a_loser_is_told_of_their_experience_and_gear() {
    let (drive, mut call) = pair(
        |me| me.attributes = [900; 4],
        |me| {
            me.toy = 5;
            me.defense = 2;
            me.experience = 90;
        },
    );
    call.keys("ma").is("bout.won");
    let morning = Call::on(&drive, "Ben", 2, 24 * 60).all();
    morning.is("news.you_lost").has("9 experience").is("news.toy_lost").has("Interesting Pebble").has("Blank Look");
}

#[test]
fn a_veteran_finds_fifteen_employees_in_range_and_no_two_share_a_name() {
    let drive = resort();
    configure(&drive, "Employees 200");
    drive.remove("RANCHO.MKR");
    edit(&drive, "Ada", |me| {
        me.level = 40;
        me.person.room = 5;
        me.person.rounds_today = 0;
    });
    let mut call = Call::new(&drive, "Ada");
    // A game of the first release may have twins.
    let twin = stored(&drive, "NO NAME 4").person.handle;
    edit(&drive, "NO NAME 9", |me| {
        me.person.handle = twin;
        me.person.advancement = 1;
        me.level = 30;
    });
    call.keys("v1l").has("That makes 0.");
    call.keys("qnv1").has("That makes 15.");
    let names = (4..204).map(|number| stored(&drive, &format!("NO NAME {number}")).person.handle.bytes().to_vec());
    let names = std::collections::BTreeSet::from_iter(names);
    assert!(names.len() == 200 && !names.iter().flatten().any(u8::is_ascii_digit));
}

#[test]
fn losing_in_the_hall_is_news_and_ends_the_visit() {
    let (_, mut call) = ada(|me| {
        me.person.room = 1;
        me.round.door = 20;
    });
    call.keys("k");
    call.see_it_through();
    call.keys("f").is("news.hall_lost");
    call.all().is("bout.lost").is("hall.leave");
}

#[test]
fn each_of_the_four_owners_waits_for_someone() {
    let names = &rancho::messages()["hall.owner_name"];
    for (name, (gender, preference)) in
        names.iter().zip([(MALE, STRAIGHT), (FEMALE, GAY), (FEMALE, STRAIGHT), (MALE, GAY)])
    {
        let drive = resort();
        before_door(&drive, 21, |me| {
            me.person.gender = gender;
            me.person.preference = preference;
        });
        Call::new(&drive, "Ada").keys("k").is("hall.owner_entrance").has(&format!("{name}, level 100"));
    }
}

#[test]
fn a_win_writes_the_champion_and_starts_afresh_with_the_employees_kept() {
    let drive = resort();
    configure(&drive, "Employees 4");
    drive.remove("RANCHO.MKR");
    drive.write("YOUWIN.ASC", "All hail ~W!");
    before_door(&drive, 21, |_| {});
    let mut call = Call::new(&drive, "Ada");
    let staff = edit(&drive, "NO NAME 5", |me| me.level = 60).person.handle;
    call.keys("ka").is("hall.champion").has("All hail Ada!").is("arrival.game_over").is("arrival.stay");
    assert_eq!(drive.read("RANCHO.TOP").unwrap(), b"Ada\r\n");
    call.keys("y\r\r\rlf").has("1 Ada 1 F").lacks("2 Ben").has("That makes 5.").is("news.champion");
    let kept = stored(&drive, "NO NAME 5");
    assert!(kept.person.handle.bytes() == staff.bytes() && kept.level < 10 && kept.has(Flags::EMPLOYEE));
    Call::on(&drive, "Ben", 2, 0).all().has("champion was Ada").is("arrival.game_over").is("arrival.stay");
}
