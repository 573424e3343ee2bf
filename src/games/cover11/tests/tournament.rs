//! Each deal's ranking, replays, and who has passed a caller.

use super::super::rules::{PLACES, Variant, move_code};
use super::*;
use doorjamb::prelude::Random;
use doorjamb::prelude::monthly::Move;
use doorjamb::prelude::tournament::{DealSeed, TournamentRules, replay};

fn caller(name: &str) -> String {
    format!("/NAME={name} /PLAIN")
}

/// The screen's rows, with single blanks between their words.
fn rows() -> Vec<String> {
    Vec::from_iter(sim::screen().rows().iter().map(|row| Vec::from_iter(row.split_whitespace()).join(" ")))
}

#[track_caller]
fn assert_shown(words: &str) {
    assert!(rows().iter().any(|row| row.contains(words)), "no {words:?} in:\n{}", sim::screen());
}

/// A way of playing: which of the pairs on the table to cover.
type Style = fn(&Hand) -> Option<(usize, usize)>;

const FIRST_PAIR: Style = Hand::any_pair;
const CLIMBING: Style = |hand| {
    let pairs = (0..PLACES).filter_map(|place| Some((place, hand.partner(place)?)));
    pairs.min_by_key(|&(first, second)| {
        let low = hand.card(first).rank().min(hand.card(second).rank());
        (low <= hand.ladder_rank, low % 11)
    })
};

fn entrant(name: &str) -> TournamentRecord {
    stored(&TOURNAMENT_SCORES, name).data.game
}

/// Has `name` dealt a game. Gives the keys that then play it to its end from the menu, and the game as they leave it.
fn keys_for(drive: &Drive, name: &str, style: Style) -> (Vec<String>, Hand) {
    hang_up_after(drive, &caller(name), &["T"]);
    let mut hand = entrant(name).games.hand;
    let mut keys = vec!["T".to_owned()];
    while let Some((first, second)) = style(&hand) {
        hand.cover(first, second).unwrap();
        keys.push(String::from_iter([first, second].map(|place| char::from(b'A' + place as u8))));
    }
    (keys, hand)
}

fn type_and_hang_up(drive: &Drive, name: &str, keys: &[String]) {
    hang_up_after(drive, &caller(name), &Vec::from_iter(keys.iter().map(String::as_str)));
}

/// Plays a deal, and hangs up on its ranking.
fn play_deal(drive: &Drive, name: &str, style: Style) -> Hand {
    let (mut keys, hand) = keys_for(drive, name, style);
    keys.push("\r".into());
    type_and_hang_up(drive, name, &keys);
    hand
}

fn with_commas(points: u16) -> String {
    if points < 1000 { points.to_string() } else { format!("{},{:03}", points / 1000, points % 1000) }
}

/// On 10 March Ada and then Cy cover the first pairs, and between them Ben plays better. Gives their game and his.
fn three_have_played(drive: &Drive) -> [Hand; 2] {
    sim::set_time(9, 0);
    hang_up_after(drive, &caller("Cy"), &[]);
    let idle = play_deal(drive, "Ada", FIRST_PAIR);
    assert_shown("You are the first to finish this deal");
    sim::set_time(10, 0);
    let best = play_deal(drive, "Ben", CLIMBING);
    assert!(best.points > idle.points);
    assert_shown("You are 1st of 2 so far");
    sim::set_time(11, 0);
    play_deal(drive, "Cy", FIRST_PAIR);
    [idle, best]
}

#[test]
fn a_deal_is_ranked_by_points_and_then_by_who_finished_first() {
    let drive = door(2, 1);
    let [idle, best] = three_have_played(&drive).map(|hand| hand.points);
    assert_shown(&format!("1 Ben 10:00 {}", with_commas(best)));
    assert_shown(&format!("2 Ada 09:00 {}", with_commas(idle)));
    assert_shown(&format!("3 Cy 11:00 {}", with_commas(idle)));
    assert_shown(&format!("You are 3rd of 3 so far, {} behind the best.", with_commas(best - idle)));
    play_deal(&drive, "Cy", FIRST_PAIR);
    assert_shown("deal 2 of March 10");
    assert_shown("You are the first to finish this deal");
}

#[test]
fn the_best_game_is_replayed_on_a_later_day_and_not_before() {
    let drive = door(1, 1);
    let [_, best] = three_have_played(&drive);
    hang_up_after(&drive, ADA, &["R"]);
    assert_shown("can be replayed here on the next day");
    // The winner's playing on does not lose it, nor does a day on which nobody plays.
    sim::set_date(1994, 3, 12);
    play_deal(&drive, "Ben", FIRST_PAIR);
    hang_up_after(&drive, ADA, &["R"]);
    assert_shown("March 10");
    assert_shown(&format!("1 Ben {} 3 2nd", with_commas(best.points)));
    let pairs = usize::from(40 - best.cards_left) / 2;
    hang_up_after(&drive, ADA, &[&["R", "1"], &vec![" "; pairs][..]].concat());
    assert_shown(&format!("Ben, deal 1 for March 10. Points {} Deck {}", { best.points }, best.cards_left));
    assert_shown("The replay is over");
    hang_up_after(&drive, ADA, &["R", "\r", " ", " ", "B"]);
    assert_shown("Deck 38");
    assert_shown("Next is");
}

#[test]
fn a_game_left_overnight_counts_for_the_month_alone_and_its_player_cannot_copy_the_best() {
    let drive = door(1, 1);
    play_deal(&drive, "Ada", FIRST_PAIR);
    let (mut keys, late) = keys_for(&drive, "Ben", CLIMBING);
    sim::set_date(1994, 3, 11);
    hang_up_after(&drive, &caller("Ben"), &["R"]);
    assert_shown("once you have finished your own game");
    keys.push("\r".into());
    type_and_hang_up(&drive, "Ben", &keys);
    assert_shown("This deal closed at midnight");
    assert_eq!({ stored(&TOURNAMENT_SCORES, "Ben").score }, late.points.into());
    hang_up_after(&drive, &caller("Ben"), &["R", "1"]);
    assert_shown("Ada, deal 1 for March 10");
}

#[test]
fn the_order_of_a_tournament_deck_is_never_shown() {
    let drive = door(1, 1);
    let (mut keys, hand) = keys_for(&drive, "Ada", FIRST_PAIR);
    assert_ne!(hand.cards_left, 0);
    keys.push("V".into());
    type_and_hang_up(&drive, "Ada", &keys);
    assert!(sim::screen().contains("The deck has") && !sim::screen().contains("would have come"));
}

#[test]
fn a_renamed_winner_keeps_the_deal_and_a_deleted_one_passes_it_on() {
    let drive = door(1, 1);
    three_have_played(&drive);
    sim::set_date(1994, 3, 11);
    for (job, winner) in [("/RENAME=Ben /TO=Bea", "Bea, deal 1"), ("/DELETE=Bea", "Ada, deal 1")] {
        sim::boot(&drive, job);
        assert_eq!(call::<Cover11>(), Ok(()));
        hang_up_after(&drive, &caller("Cy"), &["R", "1"]);
        assert_shown(winner);
    }
}

#[test]
fn an_entry_replays_to_its_score_whichever_write_fails() {
    let drive = door(1, 1);
    play_deal(&drive, "Ben", CLIMBING);
    hang_up_after(&drive, ADA, &[]);
    let finish = |drive: &Drive| {
        sim::boot(drive, ADA);
        sim::type_keys(&[&["T"], &["\r"; 60][..]].concat());
        call::<Cover11>().is_ok()
    };
    hang_up_after(&drive, ADA, &["P"]);
    play_out(&drive.fork(), ADA, "");
    let undisturbed = entrant("Ada").games.hand;
    // With the ordinary game out of the way, every write is the tournament's.
    play_out(&drive, "/NAME=Ada /PLAIN /TOURNAMENT=NO", "");
    let writes = sim::each_failure(&drive, 1, finish, |cut, _| {
        sim::boot(cut, "");
        let me = stored(&TOURNAMENT_SCORES, "Ada");
        if let Some((seed, entry)) = me.data.game.entries.last_game() {
            let replayed = replay::<Hand>(seed, entry.moves()).unwrap();
            assert_eq!(replayed.as_bytes(), me.data.game.games.hand.as_bytes());
            assert_eq!((entry.final_points(), me.score), (replayed.final_points(), replayed.points.into()));
        }
        assert!(finish(cut), "{}", sim::notes());
        assert_eq!(entrant("Ada").games.hand.as_bytes(), undisturbed.as_bytes());
        hang_up_after(cut, ADA, &["R"]);
        assert_shown(&format!("2 2nd, {}", with_commas(undisturbed.points)));
    });
    assert!(writes > 20, "{writes}");
}

#[test]
fn moves_that_the_rules_forbid_replay_to_nothing() {
    let random = &mut Random::new(5);
    for seed in (0..200).map(DealSeed) {
        let mut hand = Hand::deal(&mut seed.random(), Variant::Tournament);
        let mut moves = Vec::new();
        while let Some(pair) = CLIMBING(&hand) {
            let code = random.below(256) as u8;
            let is_allowed = hand.is_pair(usize::from(code) / PLACES, usize::from(code) % PLACES);
            assert_eq!(replay::<Hand>(seed, &[&moves[..], &[code]].concat()).is_some(), is_allowed);
            assert_eq!(replay::<Hand>(seed, &moves).unwrap().final_points(), None);
            hand.cover(pair.0, pair.1).unwrap();
            moves.push(move_code(pair));
        }
        assert_eq!(replay::<Hand>(seed, &moves).unwrap().final_points(), Some(hand.points));
        assert!((0..=255).all(|code| replay::<Hand>(seed, &[&moves[..], &[code]].concat()).is_none()));
    }
}

/// Gives `name` a score in the ordinary game, with no call.
fn set_score(drive: &Drive, name: &str, score: i64) {
    sim::boot(drive, "");
    let mut membership =
        Membership::join_as(&SCORES, 1, PlayerId::NOBODY, &Name::new(name.as_bytes()).unwrap()).unwrap();
    membership.me.score = score;
    assert_eq!(membership.save(), Ok(Move::Saved));
}

/// What Ada's next call opens with.
fn news(drive: &Drive) -> Vec<String> {
    hang_up_after(drive, ADA, &[]);
    Vec::from_iter(rows().into_iter().filter(|row| row.contains("passed you")))
}

#[test]
fn a_call_opens_with_who_has_passed_since_the_last_one_ended() {
    let drive = door(1, 1);
    for (name, score) in [("Ada", 100), ("Ben", 110), ("Cy", 50), ("Top", 9000)] {
        set_score(&drive, name, score);
    }
    // She passes Ben in this call, and leaves by hanging up.
    hang_up_after(&drive, ADA, &["P", "\r"]);
    assert_eq!(news(&drive), [""; 0]);
    set_score(&drive, "Ben", 130);
    assert_eq!(news(&drive), ["Ben has passed you. You are 3rd."]);
    assert_eq!(news(&drive), [""; 0]);
    set_score(&drive, "Cy", 9999);
    set_score(&drive, "Newcomer", 125);
    assert_eq!(news(&drive), ["Cy and Newcomer have passed you. You are 5th."]);
    for number in 0..7 {
        set_score(&drive, &format!("~J{number}{}", "x".repeat(37)), 500);
    }
    assert_eq!(news(&drive), [format!("~J0{} and 6 more have passed you. You are 12th.", "x".repeat(17))]);
    set_score(&drive, "Late", 500);
    sim::set_date(1994, 4, 1);
    set_score(&drive, "Early", 500);
    assert_eq!(news(&drive), [""; 0]);
}

#[test]
fn an_equal_score_leads_only_if_it_came_first() {
    let drive = door(1, 1);
    for (day, hour, name, score) in [(9, 9, "Ben", 20), (9, 10, "Cy", 20), (9, 23, "Cy", 80), (10, 1, "Ada", 80)] {
        sim::set_date(1994, 3, day);
        sim::set_time(hour, 0);
        set_score(&drive, name, score);
    }
    news(&drive);
    sim::set_time(2, 0);
    set_score(&drive, "Ben", 80);
    set_score(&drive, "Cy", 80);
    assert_eq!(news(&drive), [""; 0]);
    hang_up_after(&drive, ADA, &["S"]);
    ["1 Cy", "2 Ada", "3 Ben", "You are number 2 of 3"].into_iter().for_each(assert_shown);
    sim::set_date(1994, 4, 1);
    hang_up_after(&drive, ADA, &["S"]);
    assert_shown("high scorer: Cy");
}

#[test]
fn the_tournament_has_its_own_news() {
    let drive = door(1, 1);
    three_have_played(&drive);
    // Cy has a lower number than Ada and as many points, but got them later.
    assert_eq!(news(&drive), ["Tournament: Ben has passed you. You are 2nd."]);
}

#[test]
fn a_new_install_has_the_tournament_and_an_older_config_has_not() {
    let drive = Drive::with_assets("cover11");
    hang_up_after(&drive, ADA, &[]);
    assert_shown("[T] Tournament: 3 left today");
    drive.write("COVER11.CFG", ".\nDen\nOlive\nMarsh\n0\n3\n3\nNONE\nNONE\n");
    hang_up_after(&drive, ADA, &[]);
    assert!(sim::screen().contains("[P] Play") && !sim::screen().contains("Tournament"));
}
