//! The tournament's rules against its instructions, and whole calls to it.

use super::*;
use crate::games::guppies::rules::{Guess, value};
use crate::games::guppies::tournament::record::{SCORES as TOURNAMENT_SCORES, TournamentRecord};
use crate::games::guppies::tournament::rules::{Action, Game};
use doorjamb::prelude::cards::Card;
use doorjamb::prelude::tournament::{DealSeed, TournamentRules, replay};

#[test]
fn games_follow_the_instructions_and_replay_to_their_scores() {
    let bot = &mut Random::new(2);
    for seed in (0..5000).map(DealSeed) {
        let mut pack: [Card; 52] = Card::pack();
        seed.random().shuffle(&mut pack);
        let mut game = Game::from_seed(seed);
        let mut card = pack[0];
        let mut unseen = pack[1..].to_vec();
        let mut chips = Vec::from_iter(1..=9);
        let mut changed = [false; 3];
        let mut bankroll = 450;
        let mut wins = 0;
        let mut moves = Vec::new();
        while !chips.is_empty() {
            let count =
                |side| unseen.iter().filter(|&&other| value(other).cmp(&value(card)) as i8 == side).count() as u8;
            assert_eq!((game.card(), game.odds().higher, game.odds().lower), (card, count(1), count(-1)));
            assert_eq!(game.final_points(), None);
            let bets = 9 - chips.len();
            let row = [0, 0, 0, 0, 1, 1, 1, 2, 2][bets];
            let code = [0, bot.below(22), bot.below(22), bot.below(256)][bot.below(4) as usize] as u8;
            let is_allowed = if code == 0 { !changed[row] } else { chips.contains(&(code / 2)) };
            assert_eq!(game.make_move(code).is_some(), is_allowed);
            if !is_allowed {
                continue;
            }
            moves.push(code);
            let next = if code == 0 { pack[10 + row] } else { pack[bets + 1] };
            changed[row] |= code == 0;
            if code != 0 && value(next) != value(card) {
                let is_won = (value(next) > value(card)) == code.is_multiple_of(2);
                wins = if is_won { wins + 1 } else { 0 };
                bankroll += i16::from(code / 2) * if is_won { 10 * wins.min(3) } else { -10 };
            }
            chips.retain(|&chip| chip != code / 2);
            unseen.retain(|&other| other != next);
            card = next;
            assert_eq!(game.bankroll, bankroll);
        }
        assert_eq!(replay::<Game>(seed, &moves).unwrap().final_points(), Some((bankroll - 450).max(0) as u16));
        assert!((0..=255).all(|code| game.make_move(code).is_none()));
    }
}

/// A new install.
fn shipped() -> Drive {
    Drive::with_assets("slguppy")
}

fn entrant(name: &str) -> MonthlyPlayer<TournamentRecord> {
    Membership::join_as(&TOURNAMENT_SCORES, 1, PlayerId::NOBODY, &Name::new(name.as_bytes()).unwrap()).unwrap().me
}

fn last_game(name: &str) -> Game {
    let entries = entrant(name).data.game.entries;
    let (seed, entry) = entries.last_game().unwrap();
    replay(seed, entry.moves()).unwrap()
}

/// Types a key at each prompt, hangs up, and gives the screen with single blanks between its words.
fn after(drive: &Drive, name: &str, keys: &str) -> String {
    sim::boot(drive, &format!("{name} /PLAIN"));
    sim::type_keys(&Vec::from_iter(keys.chars().map(String::from)));
    assert_eq!(call::<Guppies>(), Err(Stop::Carrier), "{}", sim::notes());
    Vec::from_iter(sim::screen().to_string().split_whitespace()).join(" ")
}

/// The keys from the menu to a deal's ranking, by Enter alone and by spending the chips from the top.
const RISING: &str = "T\r\r\r\r\r\r\r\r\r\r";
const FALLING: &str = "T9\r8\r7\r6\r5\r4\r3\r2\r1\r\r";

#[test]
fn everyone_has_the_same_three_deals_a_day_and_the_bankroll_is_left_alone() {
    let drive = shipped();
    let mut boards = Vec::new();
    for deal in 1..=3 {
        assert!(after(&drive, "Ada", RISING).contains(&format!("deal {deal} of March 10")));
        assert!(after(&drive, "Ben", FALLING).contains("of 2 so far"));
        assert_eq!(last_game("Ada").board(), last_game("Ben").board());
        assert!(!boards.contains(&last_game("Ada").board()));
        boards.push(last_game("Ada").board());
    }
    assert!(after(&drive, "Ada", "").contains("You have played today's tournament."));
    assert!(entrant("Ada").score > 0 && stored("Ada").score == 0);
    assert!(cp437::decode(&drive.read("GUPPYBUL.ANS").unwrap()).contains("SL-Guppies tournament"));
    sim::set_date(1994, 3, 11);
    after(&drive, "Ada", RISING);
    assert!(!boards.contains(&last_game("Ada").board()));
}

#[test]
fn a_config_without_the_keyword_has_no_tournament() {
    let drive = door(1);
    assert!(!after(&drive, "Ada", "").contains("Tournament"));
    assert!(drive.read("GUPTOUR.DAT").is_none());
}

#[test]
fn a_spent_chip_and_a_second_change_are_refused_and_nothing_else_is_played() {
    let drive = shipped();
    assert!(after(&drive, "Ada", "T5H5HL\r").contains("That chip is spent."));
    assert!(after(&drive, "Ada", "TCC").contains("Only one change in each row."));
    let entries = entrant("Ada").data.game.entries;
    assert_eq!(
        entries.last_game().unwrap().1.moves(),
        [Action::Bet(5, Guess::Higher), Action::Change].map(Action::code)
    );
}

#[test]
fn the_best_game_is_replayed_the_next_day_even_in_a_new_month() {
    let drive = shipped();
    sim::set_date(1994, 3, 31);
    after(&drive, "Ada", RISING);
    after(&drive, "Ben", FALLING);
    let (first_bet, winner) =
        if last_game("Ben").profit() > last_game("Ada").profit() { (90, "Ben") } else { (10, "Ada") };
    let best = last_game(winner);
    after(&drive, "Cy", "T\r");
    sim::set_date(1994, 4, 1);
    assert!(after(&drive, "Cy", "R").contains(&format!("Yesterday Deal Best game Players You 1 {winner} $")));
    assert!(after(&drive, "Cy", "R1").contains(&format!("Next: ${first_bet} on")));
    let end = after(&drive, "Cy", "R1         ").replace(',', "");
    assert!(end.contains(&format!("Bankroll ${}.", best.bankroll)) && end.contains("The replay is over"), "{end}");
    // The game that Cy left in hand has ended with March.
    assert!(after(&drive, "Cy", "T").contains("deal 1 of 3 for April 1"));
}

#[test]
fn hanging_up_after_every_bet_and_calling_on_three_nodes_buy_nothing() {
    let drive = shipped();
    after(&drive, "Ada", "");
    play_out(&drive.fork(), "Ada");
    let undisturbed = entrant("Ada").score;
    let cut_off = drive.fork();
    for _ in 0..27 {
        after(&cut_off, "Ada", "T\r");
    }
    assert_eq!((entrant("Ada").score, entrant("Ada").data.games), (undisturbed, 3));
    for seed in 0..3 {
        let fork = drive.fork();
        sim::together(seed, 3, |node| play_out(&fork, &format!("Ada /NODE={node}")));
        sim::boot(&fork, "");
        assert_eq!((entrant("Ada").score, entrant("Ada").data.games), (undisturbed, 3));
    }
}

#[test]
fn a_deal_is_paid_once_whichever_write_fails() {
    let drive = shipped();
    after(&drive, "Ben", FALLING);
    after(&drive, "Ada", "");
    after(&drive.fork(), "Ada", RISING);
    let profit = last_game("Ada").profit();
    assert_ne!(profit, 0);
    let play_deal = |drive: &Drive| {
        sim::boot(drive, "Ada /PLAIN");
        sim::type_keys(&Vec::from_iter(RISING.chars().map(String::from)));
        call::<Guppies>() == Err(Stop::Carrier) && sim::notes().is_empty()
    };
    let writes = sim::each_failure(&drive, 1, play_deal, |cut, _| {
        sim::boot(cut, "");
        let me = entrant("Ada");
        let entry = me.data.game.entries.last_game().map(|(_, entry)| *entry);
        let paid = entry.and_then(|entry| entry.final_points());
        assert_eq!((me.score, me.data.games), (paid.unwrap_or(0).into(), paid.is_some().into()));
        if paid.is_none() {
            let made = entry.map_or(0, |entry| entry.moves().len());
            assert!(after(cut, "Ada", &RISING[..RISING.len() - made]).contains("of 2 so far"));
        }
        assert_eq!({ entrant("Ada").score }, profit.into());
    });
    assert!(writes > 20, "{writes}");
}

#[test]
fn the_sysops_jobs_reach_the_tournament() {
    let drive = shipped();
    drive.write("SLGUPPY.CFG", "NONE\n1\nTOURNAMENT=YES\nPASSWORD=w\n");
    let job = |switches: &str| {
        sim::boot(&drive, &format!("{switches} /SYSOP=w"));
        assert_eq!(call::<Guppies>(), Ok(()), "{}", sim::notes());
        sim::printed()
    };
    after(&drive, "Ada", RISING);
    let score = entrant("Ada").score;
    job("/RENAME=Ada /TO=Pen");
    assert_eq!(job("/LIST").matches(" Pen ").count(), 2);
    job("/RESET");
    assert!(!job("/LIST").contains("Pen"));
    job("/RESTORE=SLGUPPY.001");
    assert_eq!({ entrant("Pen").score }, score);
    job("/DELETE=Pen");
    assert!(!job("/LIST").contains("Pen"));
}
