//! A call to SL-Guppies, between games.

use super::record::{GuppiesRecord, Moves, SCORES};
use super::rules::{Hand, STAKE};
use super::{PLAYS, TITLE, play};
use doorjamb::prelude::monthly::{Membership, end_menu};
use doorjamb::prelude::{Door, Stop, heapless, say, text};

/// The caller's place in the monthly table, and what the sysop allows.
pub struct Visit {
    pub membership: Membership<GuppiesRecord>,
    plays_a_day: u16,
}

impl Visit {
    #[inline(never)]
    pub fn plays_left(&self) -> u16 {
        self.plays_a_day.saturating_sub(self.membership.me.plays_today(&self.membership.calendar))
    }

    pub fn hand(&self) -> &Hand {
        &self.membership.me.data.game.hand
    }

    pub fn in_hand(&self) -> bool {
        self.hand().is_playing()
    }
}

/// Shows the rules.
pub fn instructions(door: &mut Door) -> Result<(), Stop> {
    door.read_page(b"INSGUPPY.ANS")
}

/// How many plays the sysop allows.
pub fn plays_a_day(door: &Door) -> u16 {
    door.options().number(&PLAYS).unwrap_or(1) as u16
}

/// The whole call.
pub fn run(door: &mut Door) -> Result<(), Stop> {
    let plays_a_day = plays_a_day(door);
    if plays_a_day == 0 {
        say!(
            door,
            "~7~1Sorry, ~P{}~7: ~LSL-Guppies is closed.~7 The sysop allows no plays just now.\n\n",
            &door.caller().name
        );
        door.pause()?;
        say!(door, "\n");
        return Ok(());
    }
    let visit = &mut Visit { membership: Membership::join(&SCORES, door)?, plays_a_day };
    door.greet()?;
    loop {
        match menu(door, visit)? {
            b'P' => play::games(door, visit)?,
            b'S' => visit.membership.show_table(door, TITLE)?,
            b'I' => instructions(door)?,
            _ => break,
        }
        visit.membership.refresh()?;
    }
    say!(door, "\nMind the sharks on your way out, ~P{}~7.\n", &visit.membership.me.name);
    Ok(())
}

#[inline(never)]
fn menu(door: &mut Door, visit: &Visit) -> Result<u8, Stop> {
    let me = &visit.membership.me;
    let today = visit.membership.calendar.today;
    door.heading(b"GUPMENU.ANS", TITLE);
    say!(door, "{@4,6}~7Welcome, ~P{}~7.\n\n~GBankroll       ", &me.name);
    if me.score > 0 {
        say!(door, "~K{$}", me.score);
    } else {
        say!(door, "~K{$}~7, on the house", &STAKE);
    }
    say!(door, "\n~GBest bankroll  ~P{$}\n~GBest game      ~P{$}\n", me.data.best_month, me.data.best_game);
    say!(door, "~GWins in a row  ~P{}~7, at best {}\n", me.data.game.wins_in_a_row, me.data.game.most_wins_in_a_row);
    say!(door, "~GDay streak     ~P{}~7, at best {}\n\n{@2,15}", me.data.streak(today), me.data.best_streak);

    let mut keys = heapless::Vec::<u8, 8>::new();
    if visit.in_hand() || visit.plays_left() != 0 {
        let in_hand = if visit.in_hand() { text!("~Lgo on with the game in hand~7; ") } else { text!("") };
        door.offer(&mut keys, b'P', text!("Play: "));
        say!(door, "{}~K{,}~7 left today\n", in_hand, visit.plays_left());
    } else {
        say!(door, "~7      You have used today's plays. The fish bite again tomorrow.\n");
    }
    let default = keys.first().copied().unwrap_or(b'Q');
    end_menu(door, &mut keys, default)
}
