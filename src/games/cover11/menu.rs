//! A call to Cover 11, between games.

use super::contest::{Contest, ContestKind, Days};
use super::league::Tournament;
use super::record::{Cover11Record, TournamentRecord};
use super::rules::Variant;
use super::{TITLE, TOURNAMENT, TOURNAMENT_TITLE, play, replay};
use doorjamb::prelude::league::{League, end_menu, show_tables};
use doorjamb::prelude::monthly::{Passers, choose_unlisted};
use doorjamb::prelude::switches::BOARD;
use doorjamb::prelude::{Door, Stop, cold, early, heapless, say, text};

/// The board's name in the config file that we ship. It gives way to one in the drop file.
const SHIPPED_BOARD: &[u8] = b"A Fine Board";

/// Says what there is to play, on one line.
#[inline(never)]
fn describe<K: ContestKind>(door: &mut Door, contest: &Contest<K>) {
    let left = contest.games_left();
    if contest.in_hand() {
        say!(door, "~Lgo on with the game in hand~7; ");
    }
    if left.missed != 0 {
        say!(door, "~K{}~7 to make up, then ", left.missed);
    }
    say!(door, "~K{}~7 left today\n", left.today);
}

/// The caller's place in both games.
struct Visit {
    ordinary: Contest<Cover11Record>,
    tournament: Option<Contest<TournamentRecord>>,
    /// Who has passed them since their last call. The first menu says so.
    passers: Passers,
    tournament_passers: Passers,
    is_in_league: bool,
    /// The menu has been shown before.
    is_welcomed: bool,
}

impl Visit {
    fn begin(door: &mut Door) -> Result<Self, Stop> {
        let mut passers = Passers::default();
        let mut tournament_passers = Passers::default();
        let ordinary = Contest::join(door, &mut passers)?;
        let has_tournament = door.options().flag(&TOURNAMENT);
        let tournament = if has_tournament { Some(Contest::join(door, &mut tournament_passers)?) } else { None };
        let is_in_league = League::is_joined(door.caller().node)?;
        Ok(Self { ordinary, tournament, passers, tournament_passers, is_in_league, is_welcomed: false })
    }
}

/// The whole call.
pub fn run(door: &mut Door) -> Result<(), Stop> {
    let mut begun = early(|| Visit::begin(door));
    let visit = begun.as_mut().map_err(|stop| *stop)?;
    door.greet()?;
    loop {
        let choice = cold(|| menu(door, visit))?;
        let ordinary = &mut visit.ordinary;
        match (choice, &mut visit.tournament) {
            (b'P', _) => play::games(door, ordinary, Days::UpToToday)?,
            (b'A', _) => play::games(door, ordinary, Days::Ahead)?,
            (b'T', Some(tournament)) => play::games(door, tournament, Days::UpToToday)?,
            (b'R', Some(tournament)) => replay::results(door, &mut tournament.membership)?,
            (b'S', tournament) => {
                ordinary.membership.show_table(door, TITLE)?;
                tournament.iter().try_for_each(|contest| contest.membership.show_table(door, TOURNAMENT_TITLE))?;
            }
            (b'L', contest) => show_tables::<Tournament>(door, contest.as_ref().map(|contest| &contest.membership))?,
            (b'I', tournament) => {
                play::instructions(door, Variant::Ordinary)?;
                tournament.iter().try_for_each(|_| play::instructions(door, Variant::Tournament))?;
            }
            _ => break,
        }
        visit.ordinary.membership.refresh()?;
        visit.tournament.iter_mut().try_for_each(|contest| contest.membership.refresh())?;
    }
    say!(door, "\nThe cards will keep. Goodbye, ~P{}~7.\n", &visit.ordinary.membership.me.name);
    Ok(())
}

/// Greets the caller once, with the news first, and gives their figures in sentences.
fn welcome_in_prose(door: &mut Door, visit: &Visit, board: &[u8]) {
    let me = &visit.ordinary.membership.me;
    let today = visit.ordinary.membership.calendar.today;
    say!(door, "~1");
    if visit.is_welcomed {
        return say!(door, "Menu. {,} points in {}.\n", me.score, today.month().name());
    }
    say!(
        door,
        "{}{}{}.\nWelcome, {}.\n",
        TITLE,
        if board.is_empty() { text!("") } else { text!(", on ") },
        board,
        &me.name
    );
    visit.passers.write(door, text!(""));
    visit.tournament_passers.write(door, text!("Tournament: "));
    say!(door, "{,} points in {}.\n", me.score, today.month().name());
    if me.data.best_game != 0 {
        say!(door, "Best month {,}, best game {,}.\n", me.data.best_month, me.data.best_game);
        say!(door, "Decks beaten: {}.\n", me.data.game.decks_beaten);
        say!(door, "Day streak {}, at best {}.\n", me.data.streak(today), me.data.best_streak);
    }
    say!(door, "\n");
}

/// Starts the menu's page with the caller's figures and the news.
fn welcome(door: &mut Door, visit: &Visit) {
    let me = &visit.ordinary.membership.me;
    let today = visit.ordinary.membership.calendar.today;
    let announced = door.caller().board;
    let board = match door.options().text(&BOARD) {
        b"" | SHIPPED_BOARD if !announced.is_empty() => announced.bytes(),
        chosen => chosen,
    };
    if door.wants_prose() {
        return welcome_in_prose(door, visit, board);
    }
    door.heading(b"MENU.ANS", TITLE);
    say!(door, "{@4,4}~K{}{@4,6}~7Welcome, ~P{}~7.\n\n", board, &me.name);
    say!(door, "~G{-12}~P{,8}      ~GBest month ~P{,8}\n", today.month().name(), me.score, me.data.best_month);
    say!(door, "~GDecks beaten~P{8}      ~GBest game  ~P{,8}\n", me.data.game.decks_beaten, me.data.best_game);
    say!(door, "~GDay streak  ~P{8}      ~GBest streak~P{8}\n\n{@2,12}", me.data.streak(today), me.data.best_streak);
    if !visit.is_welcomed {
        visit.passers.write(door, text!(""));
        visit.tournament_passers.write(door, text!("Tournament: "));
    }
    if door.ansi() {
        say!(door, "\n");
    }
}

/// Offers the games that are left, and gives the key that Enter stands for.
fn offer_games(door: &mut Door, visit: &Visit, keys: &mut heapless::VecView<u8>) -> u8 {
    let ordinary = &visit.ordinary;
    let today = ordinary.membership.calendar.today;
    if ordinary.has_game() {
        door.offer(keys, b'P', text!("Play: "));
        describe(door, ordinary);
    } else {
        say!(door, "~7      You have played today's games. There are more tomorrow.\n");
    }
    match &visit.tournament {
        Some(tournament) if tournament.has_game() => {
            door.offer(keys, b'T', text!("Tournament: "));
            describe(door, tournament);
        }
        Some(_) => say!(door, "~7      You have played today's tournament.\n"),
        None => {}
    }
    // Enter takes the first key, and must never spend a day to come.
    let default = keys.first().copied().unwrap_or(b'Q');
    if let Some(slot) = ordinary.next_slot().filter(|_| !ordinary.has_game()) {
        door.offer(keys, b'A', text!("Play ahead: use up the games of "));
        say!(door, "{} {} now\n", today.month().name(), slot.day);
    }
    default
}

fn menu(door: &mut Door, visit: &mut Visit) -> Result<u8, Stop> {
    welcome(door, visit);
    let is_known = core::mem::replace(&mut visit.is_welcomed, true) && door.is_speech();
    let mut keys = heapless::Vec::<u8, 8>::new();
    let default = offer_games(door, visit, &mut keys);
    if is_known {
        let mut all = keys.clone();
        all.extend(visit.tournament.is_some().then_some(b'R'));
        all.extend(visit.is_in_league.then_some(b'L'));
        if let Some(choice) = choose_unlisted(door, &all, default)? {
            return Ok(choice);
        }
    }
    if visit.tournament.is_some() {
        let in_full = text!("Results of each deal, and replays of the best games\n");
        door.offer(&mut keys, b'R', if door.wants_prose() { text!("Results and replays\n") } else { in_full });
    }
    end_menu(door, &mut keys, default, visit.is_in_league)
}
