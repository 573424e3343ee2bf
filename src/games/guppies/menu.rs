//! A call to SL-Guppies, between games.

use super::league::Tournament;
use super::record::SCORES;
use super::rules::STAKE;
use super::tournament::{self, Entrant};
use super::visit::Visit;
use super::{INSTRUCTIONS, PLAYS, PROSE_INSTRUCTIONS, TITLE, TOURNAMENT, play, userfile};
use doorjamb::prelude::league::{League, end_menu, show_tables};
use doorjamb::prelude::monthly::{Membership, Passers, choose_unlisted};
use doorjamb::prelude::{Door, Lock, Stop, Text, cold, early, heapless, monthly, say, text};

/// The lowest row on which the choices can start, and still fit the screen.
const LAST_FIRST_ROW: u8 = 16;

/// Shows a page of the rules.
#[inline(never)]
pub fn instructions(door: &mut Door, file: &[u8]) -> Result<(), Stop> {
    door.read_page(if file == INSTRUCTIONS && door.wants_prose() { PROSE_INSTRUCTIONS } else { file })
}

/// The caller's place in both games.
struct Call {
    classic: Visit,
    tournament: Option<Entrant>,
    /// Who has passed them since their last call. The first menu says so.
    passers: Passers,
    tournament_passers: Passers,
    is_in_league: bool,
    /// The menu has been shown before.
    is_welcomed: bool,
}

impl Call {
    fn begin(door: &mut Door) -> Result<Self, Stop> {
        let mut passers = Passers::default();
        let mut tournament_passers = Passers::default();
        let membership = Membership::join_with_passers(&SCORES, door, &mut passers)?;
        let classic = Visit { membership, plays_a_day: plays_a_day(door) };
        let has_tournament = door.options().flag(&TOURNAMENT);
        let tournament = if has_tournament { Some(Entrant::join(door, &mut tournament_passers)?) } else { None };
        let is_in_league = League::is_joined(door.caller().node)?;
        Ok(Self { classic, tournament, passers, tournament_passers, is_in_league, is_welcomed: false })
    }
}

/// How many plays the sysop allows.
pub fn plays_a_day(door: &Door) -> u16 {
    door.options().number(&PLAYS).unwrap_or(1) as u16
}

/// The whole call.
pub fn run(door: &mut Door) -> Result<(), Stop> {
    if plays_a_day(door) == 0 {
        say!(
            door,
            "~7~1Sorry, ~P{}~7: ~LSL-Guppies is closed.~7 The sysop allows no plays just now.\n\n",
            &door.caller().name
        );
        door.pause()?;
        say!(door, "\n");
        return Ok(());
    }
    let mut begun = early(|| Call::begin(door));
    let call = begun.as_mut().map_err(|stop| *stop)?;
    if call.classic.membership.shared.is_check_due(call.classic.membership.calendar.today) {
        cold(|| monthly::visit(&SCORES, &Lock::take(door.caller().node)?, userfile::check_daily))?;
    }
    door.greet()?;
    loop {
        match (cold(|| menu(door, call))?, &mut call.tournament) {
            (b'P', _) => play::games(door, &mut call.classic)?,
            (b'T', Some(entrant)) => tournament::games(door, entrant)?,
            (b'R', Some(entrant)) => tournament::results(door, entrant)?,
            (b'S', entrant) => {
                call.classic.membership.show_table(door, TITLE)?;
                entrant.iter().try_for_each(|entrant| entrant.membership.show_table(door, tournament::TITLE))?;
            }
            (b'L', entrant) => show_tables::<Tournament>(door, entrant.as_ref().map(|entrant| &entrant.membership))?,
            (b'I', entrant) => {
                instructions(door, INSTRUCTIONS)?;
                entrant.iter().try_for_each(|_| instructions(door, tournament::INSTRUCTIONS))?;
            }
            _ => break,
        }
        call.classic.membership.refresh()?;
        call.tournament.iter_mut().try_for_each(|entrant| entrant.membership.refresh())?;
    }
    say!(door, "\nMind the sharks on your way out, ~P{}~7.\n", &call.classic.membership.me.name);
    Ok(())
}

/// Offers the tournament's games, if there are any left.
fn offer_tournament(door: &mut Door, keys: &mut heapless::VecView<u8>, entrant: &Entrant) {
    if entrant.has_game() {
        door.offer(keys, b'T', text!("Tournament: "));
        say!(door, "{}~K{}~7 left today\n", in_hand_note(entrant.in_hand()), entrant.deals_left());
    } else {
        say!(door, "~7      You have played today's tournament.\n");
    }
}

fn in_hand_note(in_hand: bool) -> Text {
    if in_hand { text!("~Lgo on with the game in hand~7; ") } else { text!("") }
}

/// Greets the caller once, with the news first, and gives their figures in sentences.
fn welcome_in_prose(door: &mut Door, call: &Call) {
    let me = &call.classic.membership.me;
    let today = call.classic.membership.calendar.today;
    if call.is_welcomed {
        say!(door, "~1Menu. ");
    } else {
        say!(door, "~1{}.\nWelcome, {}.\n", TITLE, &me.name);
        call.passers.write(door, text!(""));
        call.tournament_passers.write(door, text!("Tournament: "));
    }
    if me.score > 0 {
        say!(door, "Bankroll {$}.\n", me.score);
    } else {
        say!(door, "Bankroll {$}, on the house.\n", &STAKE);
    }
    if !call.is_welcomed && me.data.best_month != 0 {
        say!(door, "Best bankroll {$}, best game {$}.\n", me.data.best_month, me.data.best_game);
        say!(door, "Wins in a row {}, at best {}.\n", me.data.game.wins_in_a_row, me.data.game.most_wins_in_a_row);
        say!(door, "Day streak {}, at best {}.\n", me.data.streak(today), me.data.best_streak);
    }
    say!(door, "\n");
}

/// Starts the menu's page with the caller's figures and the news.
fn welcome(door: &mut Door, call: &Call) {
    let me = &call.classic.membership.me;
    let today = call.classic.membership.calendar.today;
    door.heading(b"GUPMENU.ANS", TITLE);
    say!(door, "{@4,6}~7Welcome, ~P{}~7.\n\n~GBankroll       ", &me.name);
    if me.score > 0 {
        say!(door, "~K{$}", me.score);
    } else {
        say!(door, "~K{$}~7, on the house", &STAKE);
    }
    say!(door, "\n~GBest bankroll  ~P{$}\n~GBest game      ~P{$}\n", me.data.best_month, me.data.best_game);
    say!(door, "~GWins in a row  ~P{}~7, at best {}\n", me.data.game.wins_in_a_row, me.data.game.most_wins_in_a_row);
    say!(door, "~GDay streak     ~P{}~7, at best {}\n\n{@2,14}", me.data.streak(today), me.data.best_streak);
    if !call.is_welcomed {
        call.passers.write(door, text!(""));
        call.tournament_passers.write(door, text!("Tournament: "));
    }
    // After two lines of news, the panel has no row to spare.
    if door.ansi() && door.cursor().1 < LAST_FIRST_ROW {
        say!(door, "\n");
    }
}

fn menu(door: &mut Door, call: &mut Call) -> Result<u8, Stop> {
    if door.wants_prose() {
        welcome_in_prose(door, call);
    } else {
        welcome(door, call);
    }
    let is_known = core::mem::replace(&mut call.is_welcomed, true) && door.is_speech();
    let visit = &call.classic;
    let mut keys = heapless::Vec::<u8, 8>::new();
    if visit.in_hand() || visit.plays_left() != 0 {
        door.offer(&mut keys, b'P', text!("Play: "));
        say!(door, "{}~K{,}~7 left today\n", in_hand_note(visit.in_hand()), visit.plays_left());
    } else {
        say!(door, "~7      You have used today's plays. The fish bite again tomorrow.\n");
    }
    if let Some(entrant) = &call.tournament {
        offer_tournament(door, &mut keys, entrant);
    }
    let default = keys.first().copied().unwrap_or(b'Q');
    if is_known {
        let mut all = keys.clone();
        all.extend(call.tournament.is_some().then_some(b'R'));
        all.extend(call.is_in_league.then_some(b'L'));
        if let Some(choice) = choose_unlisted(door, &all, default)? {
            return Ok(choice);
        }
    }
    if call.tournament.is_some() {
        let in_full = text!("Results of each deal, and replays of the best games\n");
        door.offer(&mut keys, b'R', if door.wants_prose() { text!("Results and replays\n") } else { in_full });
    }
    end_menu(door, &mut keys, default, call.is_in_league)
}
