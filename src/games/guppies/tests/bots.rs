//! A bot that plays many games, against the rules as the manual states them.

use super::super::rules::Guess::{Higher, Lower};
use super::super::rules::{Action, Event};
use super::*;
use doorjamb::prelude::Random;
use doorjamb::prelude::cards::Card;
use doorjamb::prelude::monthly::Calendar;
use zerocopy::FromZeros;

/// Where a card stands, from two up to ace.
fn height(card: Card) -> usize {
    [2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 1].iter().position(|&rank| rank == card.rank()).unwrap()
}

/// Plays one game with legal and illegal moves, checking each. Says whether the Joker came, and how many cards did.
fn play(me: &mut MonthlyPlayer<GuppiesRecord>, bot: &mut Random) -> (bool, usize) {
    let calendar = Calendar::new_zeroed();
    let plays = me.data.game.plays;
    let start = if me.score > 0 { me.score } else { 100 };
    let mut money = start;
    let mut bets = 0;
    let mut changed = [false; 3];
    let mut seen = Vec::new();
    let mut event = me.deal(&calendar).event;
    loop {
        let card = me.data.game.hand.board[bets];
        assert!(!seen.contains(&card) && (event == Event::Joker) == (card == Card::JOKER));
        seen.push(card);
        if card == Card::JOKER {
            assert_eq!((me.score, me.data.game.plays, me.data.game.hand.is_playing()), (start, plays, false));
            return (true, seen.len());
        }
        assert_eq!((me.score, me.data.game.hand.is_playing()), (money, bets < 9 && money > 0));
        let bad = [0, -5, money.checked_add(1).unwrap_or(i64::MIN)][bot.below(3) as usize];
        assert_eq!(me.act(Action::Bet(bad, Lower)).event, Event::BadBet);
        if bets == 9 || money == 0 {
            assert_eq!([Action::Bet(1, Lower), Action::Change].map(|action| me.act(action).event), [Event::BadBet; 2]);
            assert_eq!({ me.data.game.plays }, plays + 1);
            return (false, seen.len());
        }
        let row = [0, 0, 0, 0, 1, 1, 1, 2, 2][bets];
        if changed[row] {
            assert_eq!(me.act(Action::Change).event, Event::NoChangeLeft);
        } else if bot.below(4) == 0 {
            changed[row] = true;
            event = me.act(Action::Change).event;
            continue;
        }
        let bet = (money >> bot.below(12)).max(1);
        let higher = (height(card) < 6) != (bot.below(10) == 0);
        bets += 1;
        event = me.act(Action::Bet(bet, if higher { Higher } else { Lower })).event;
        let next = me.data.game.hand.board[bets];
        if next != Card::JOKER {
            let (expected, gain) = match (height(next), height(card)) {
                (new, old) if new == old => (Event::Push, 0),
                (new, old) if (new > old) == higher => (Event::Won, bet),
                _ => (Event::Lost, -bet),
            };
            assert_eq!(event, expected);
            money = (i128::from(money) + i128::from(gain)).min(i64::MAX.into()) as i64;
        }
    }
}

#[test]
fn a_hundred_thousand_games_follow_the_manual() {
    let me = &mut MonthlyPlayer::<GuppiesRecord>::new_zeroed();
    let bot = &mut Random::new(4);
    let mut jokers = 0.0;
    let mut expected = 0.0;
    let mut broke = 0;
    let mut capped = 0;
    for seed in 0..100_000 {
        me.data.random = Random::new(seed);
        me.data.game.plays = 0;
        me.score = if seed % 1000 == 999 { i64::MAX - 5 } else { me.score };
        let (joker, cards) = play(me, bot);
        jokers += f64::from(joker);
        // Each card is the one Joker with one chance in as many as were left.
        expected += (0..cards).map(|before| 1.0 / (53 - before) as f64).sum::<f64>();
        broke += u32::from(me.score == 0);
        capped += u32::from(me.score == i64::MAX);
    }
    assert!((jokers / expected - 1.0).abs() < 0.02, "{jokers} Jokers, and {expected} expected");
    assert!(broke > 1000 && capped > 10 && me.data.best_month == i64::MAX, "{broke} broke, {capped} at the top");
}
