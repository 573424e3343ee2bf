//! A call to Cover 11, between games.

use super::contest::{Contest, Days};
use super::rules::Variant;
use super::{TITLE, TOURNAMENT, play};
use doorjamb::prelude::monthly::end_menu;
use doorjamb::prelude::switches::BOARD;
use doorjamb::prelude::{Door, Stop, heapless, say, text};

/// The board's name in the config file that we ship. It gives way to one in the drop file.
const SHIPPED_BOARD: &[u8] = b"A Fine Board";

/// Says what there is to play, on one line.
#[inline(never)]
fn describe(door: &mut Door, contest: &Contest) {
    let left = contest.games_left();
    if contest.in_hand() {
        say!(door, "~Lgo on with the game in hand~7; ");
    }
    if left.missed != 0 {
        say!(door, "~K{}~7 to make up, then ", left.missed);
    }
    say!(door, "~K{}~7 left today\n", left.today);
}

/// The whole call.
pub fn run(door: &mut Door) -> Result<(), Stop> {
    let ordinary = &mut Contest::join(door, Variant::Ordinary)?;
    let mut tournament =
        if door.options().flag(&TOURNAMENT) { Some(Contest::join(door, Variant::Tournament)?) } else { None };
    door.greet()?;
    loop {
        match (menu(door, ordinary, tournament.as_ref())?, &mut tournament) {
            (b'P', _) => play::games(door, ordinary, Days::UpToToday)?,
            (b'A', _) => play::games(door, ordinary, Days::Ahead)?,
            (b'T', Some(tournament)) => play::games(door, tournament, Days::UpToToday)?,
            (b'S', tournament) => {
                ordinary.membership.show_table(door, ordinary.title())?;
                tournament.iter().try_for_each(|contest| contest.membership.show_table(door, contest.title()))?;
            }
            (b'I', tournament) => {
                play::instructions(door, Variant::Ordinary)?;
                tournament.iter().try_for_each(|contest| play::instructions(door, contest.variant))?;
            }
            _ => break,
        }
        ordinary.membership.refresh()?;
    }
    say!(door, "\nThe cards will keep. Goodbye, ~P{}~7.\n", &ordinary.membership.me.name);
    Ok(())
}

#[inline(never)]
fn menu(door: &mut Door, ordinary: &Contest, tournament: Option<&Contest>) -> Result<u8, Stop> {
    let me = &ordinary.membership.me;
    let today = ordinary.membership.calendar.today;
    let announced = door.caller().board;
    let board = match door.options().text(&BOARD) {
        b"" | SHIPPED_BOARD if !announced.is_empty() => announced.bytes(),
        chosen => chosen,
    };
    door.heading(b"MENU.ANS", TITLE);
    say!(door, "{@4,4}~K{}{@4,6}~7Welcome, ~P{}~7.\n\n", board, &me.name);
    say!(door, "~G{-12}~P{,8}      ~GBest month ~P{,8}\n", today.month().name(), me.score, me.data.best_month);
    say!(door, "~GDecks beaten~P{8}      ~GBest game  ~P{,8}\n", me.data.game.decks_beaten, me.data.best_game);
    say!(door, "~GDay streak  ~P{8}      ~GBest streak~P{8}\n\n{@2,13}", me.data.streak(today), me.data.best_streak);

    let mut keys = heapless::Vec::<u8, 8>::new();
    if ordinary.has_game() {
        door.offer(&mut keys, b'P', text!("Play: "));
        describe(door, ordinary);
    } else {
        say!(door, "~7      You have played today's games. There are more tomorrow.\n");
    }
    match tournament {
        Some(tournament) if tournament.has_game() => {
            door.offer(&mut keys, b'T', text!("Tournament: "));
            describe(door, tournament);
        }
        Some(_) => say!(door, "~7      You have played today's tournament.\n"),
        None => {}
    }
    // Enter takes the first key, and must never spend a day to come.
    let default = keys.first().copied().unwrap_or(b'Q');
    if let Some(slot) = ordinary.next_slot().filter(|_| !ordinary.has_game()) {
        door.offer(&mut keys, b'A', text!("Play ahead: use up the games of "));
        say!(door, "{} {} now\n", today.month().name(), slot.day);
    }
    end_menu(door, &mut keys, default)
}
