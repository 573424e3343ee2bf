//! A call to Cover 11, between games.

use super::days::{Allowance, Slot};
use super::record::{Cover, SCORES, TOURNAMENT_SCORES};
use super::rules::Hand;
use super::{DAYS, GAMES, TITLE, TOURNAMENT, TOURNAMENT_TITLE, play};
use doorjamb::prelude::monthly::Move;
use doorjamb::prelude::monthly::{Membership, end_menu};
use doorjamb::prelude::switches::BOARD;
use doorjamb::prelude::{Door, Random, Stop, Text, say, text};

/// The board's name in the config file that we ship. It gives way to one in the drop file.
const SHIPPED_BOARD: &[u8] = b"A Fine Board";

/// The ordinary game or the tournament, and the caller's place in it.
pub struct Contest {
    pub membership: Membership<Cover>,
    allowance: Allowance,
    pub tournament: bool,
}

impl Contest {
    /// Tournament deals are a day's secret, so they can be neither made up nor played ahead.
    #[inline(never)]
    fn join(door: &Door, tournament: bool) -> Result<Self, Stop> {
        let number = |setting| door.options().number(setting).unwrap_or(1) as u8;
        let (file, days) = if tournament { (&TOURNAMENT_SCORES, 1) } else { (&SCORES, number(&DAYS)) };
        Ok(Self {
            membership: Membership::join(file, door)?,
            allowance: Allowance::new(number(&GAMES), days),
            tournament,
        })
    }

    pub fn title(&self) -> Text {
        if self.tournament { TOURNAMENT_TITLE } else { TITLE }
    }

    pub fn hand(&self) -> &Hand {
        &self.membership.me.data.game.hand
    }

    pub fn in_hand(&self) -> bool {
        self.membership.me.data.game.in_hand()
    }

    pub fn games_a_day(&self) -> u8 {
        self.allowance.games
    }

    #[inline(never)]
    fn next(&self) -> Option<Slot> {
        let member = &self.membership.me.data;
        self.allowance.next(&member.game.used, member.joined, self.membership.calendar.today)
    }

    /// Whether there is a game to play without spending a day to come.
    #[inline(never)]
    pub fn has_game(&self) -> bool {
        self.in_hand() || self.next().is_some_and(|slot| !slot.needs_consent)
    }

    /// Deals the next game unless one is in hand, and says whether there is now one to show. It is saved before
    /// anyone sees it.
    #[inline(never)]
    pub fn deal(&mut self, ahead: bool) -> Result<bool, Stop> {
        loop {
            self.membership.refresh()?;
            let slot = self.next().filter(|slot| ahead || !slot.needs_consent);
            let (Some(slot), false) = (slot, self.in_hand()) else { return Ok(self.in_hand()) };
            let (calendar, me) = (&self.membership.calendar, &mut self.membership.me);
            let mut allowance = self.allowance;
            let everyones = u64::from(calendar.secret) << 32 | u64::from(calendar.today.0) << 8 | u64::from(slot.game);
            let random = if self.tournament { &mut Random::new(everyones) } else { &mut me.data.random };
            let cover = &mut me.data.game;
            (cover.hand, cover.day, cover.game) = (Hand::deal(random, self.tournament), slot.day, slot.game);
            allowance.spend(&mut cover.used, slot);
            me.data.begin_game(calendar.play_day);
            if !self.in_hand() {
                let me = &mut self.membership.me;
                me.data.end_game(0, me.score);
            }
            if self.membership.save()? == Move::Saved {
                self.allowance = allowance;
                return Ok(true);
            }
        }
    }

    /// Says what there is to play, on one line.
    #[inline(never)]
    fn describe(&self, door: &mut Door) {
        let member = &self.membership.me.data;
        let (missed, todays) = self.allowance.open(member.game.used, member.joined, self.membership.calendar.today);
        if self.in_hand() {
            say!(door, "~Lgo on with the game in hand~7; ");
        }
        if missed != 0 {
            say!(door, "~K{}~7 to make up, then ", missed);
        }
        say!(door, "~K{}~7 left today\n", todays);
    }
}

/// The whole call.
pub fn visit(door: &mut Door) -> Result<(), Stop> {
    let regular = &mut Contest::join(door, false)?;
    let mut tournament = if door.options().flag(&TOURNAMENT) { Some(Contest::join(door, true)?) } else { None };
    door.greet()?;
    loop {
        match (menu(door, regular, tournament.as_ref())?, &mut tournament) {
            (choice @ (b'P' | b'A'), _) => play::games(door, regular, choice == b'A')?,
            (b'T', Some(tournament)) => play::games(door, tournament, false)?,
            (b'S', tournament) => {
                regular.membership.show_table(door, regular.title())?;
                tournament.iter().try_for_each(|contest| contest.membership.show_table(door, contest.title()))?;
            }
            (b'I', tournament) => {
                play::instructions(door, false)?;
                tournament.iter().try_for_each(|_| play::instructions(door, true))?;
            }
            _ => break,
        }
        regular.membership.refresh()?;
    }
    say!(door, "\nThe cards will keep. Goodbye, ~P{}~7.\n", &regular.membership.me.name);
    Ok(())
}

#[inline(never)]
fn menu(door: &mut Door, regular: &Contest, tournament: Option<&Contest>) -> Result<u8, Stop> {
    let me = &regular.membership.me;
    let today = regular.membership.calendar.today;
    let announced = door.caller().board;
    let board = match door.options().text(&BOARD) {
        b"" | SHIPPED_BOARD if !announced.is_empty() => announced.bytes(),
        chosen => chosen,
    };
    let (score, best_game, best_month) = (me.score, me.data.best_game, me.data.best_month);
    door.heading(b"MENU.ANS", TITLE);
    say!(door, "{@4,4}~K{}{@4,6}~7Welcome, ~P{}~7.\n\n", board, &me.name);
    say!(door, "~G{-12}~P{,8}      ~GBest month ~P{,8}\n", today.month().name(), &score, &best_month);
    say!(door, "~GDecks beaten~P{8}      ~GBest game  ~P{,8}\n", me.data.game.decks, &best_game);
    say!(door, "~GDay streak  ~P{8}      ~GBest streak~P{8}\n\n{@2,13}", me.data.streak(today), me.data.best_streak);

    let mut keys = heapless::Vec::<u8, 8>::new();
    if regular.has_game() {
        door.offer(&mut keys, b'P', text!("Play: "));
        regular.describe(door);
    } else {
        say!(door, "~7      You have played today's games. There are more tomorrow.\n");
    }
    match tournament {
        Some(tournament) if tournament.has_game() => {
            door.offer(&mut keys, b'T', text!("Tournament: "));
            tournament.describe(door);
        }
        Some(_) => say!(door, "~7      You have played today's tournament.\n"),
        None => {}
    }
    // Enter takes the first key, and must never spend a day to come.
    let default = keys.first().copied().unwrap_or(b'Q');
    if let Some(slot) = regular.next().filter(|_| !regular.has_game()) {
        door.offer(&mut keys, b'A', text!("Play ahead: use up the games of "));
        say!(door, "{} {} now\n", today.month().name(), slot.day);
    }
    end_menu(door, &mut keys, default)
}
