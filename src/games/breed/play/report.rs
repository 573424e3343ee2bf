//! The turn report: why each number moved, and the news.

use super::messages::headline;
use super::{Sitting, chart, title_bar};
use crate::games::breed::rules::Colony;
use crate::games::breed::rules::goals::DATE;
use crate::games::breed::rules::ledger::Account;
use crate::games::breed::rules::planets::race;
use crate::games::breed::rules::units::ROAD;
use doorjamb::prelude::{Door, Sink, Stop, Text, say, text};

/// Writes the last turn's headlines, each on a new line.
#[inline(never)]
pub fn tell_news(door: &mut Door, colony: &Colony) {
    for news in colony.ledger.news.into_iter().filter(|news| news.kind != 0) {
        say!(door, "\n ");
        headline(door, news);
    }
}

#[inline(never)]
fn write_account(door: &mut Door, colony: &Colony, account: Account, name: Text) {
    let (total, mut figure) = (colony.ledger.total(account), heapless::Vec::<u8, 16>::new());
    let is_gain = total > 0 && !matches!(account, Account::Energy | Account::Rating);
    say!(&mut figure, "{}{,}", if is_gain { text!("+") } else { text!("") }, total);
    say!(door, "\n ~G{-10}~P{7} ", name, &figure[..]);
    for (label, amount) in colony.ledger.lines(account) {
        if door.cursor().0 > 53 {
            say!(door, "\n                   ");
        }
        say!(door, "  {}{,}~7 {}", if amount < 0 { text!("~J") } else { text!("~K+") }, amount, label);
    }
    door.send();
}

/// The figures that follow from the map as it stands.
#[inline(never)]
fn write_works(door: &mut Door, colony: &Colony) {
    let census = colony.census();
    say!(door, "\n ~GTraffic   ~P{7}   ~7{,} people and ", census.traffic, colony.people);
    say!(door, "{} buildings share {} squares of road", census.sites, census.count(ROAD));
    say!(door, "\n ~GOutput    ~P{6}%   ~7{,} workers for {,} jobs, ", census.output(100), census.hands, census.jobs);
    say!(door, "and {,} energy of {,} wanted\n", census.generated, census.wanted);
}

#[inline(never)]
fn write_races(door: &mut Door, colony: &Colony) {
    for who in (0..4).filter(|&who| who != colony.race) {
        say!(door, "\n {}{-11}~7", chart::flag(colony, who).0, race(who).0);
        match colony.planets_of(who) {
            0 => say!(door, "are gone from the system."),
            planets => say!(door, "hold {} of the 16 planets, and are {}~7.", planets, chart::mood(colony, who)),
        }
    }
}

impl Sitting<'_, '_> {
    #[inline(never)]
    pub(super) fn report(&mut self) -> Result<(), Stop> {
        let (door, colony) = (&mut *self.door, &self.membership.me.data.game.colony);
        title_bar(door);
        say!(door, "The turn report for ");
        DATE.write_value(door, colony.date);
        say!(door, "~7\n");
        if colony.ledger.lines(Account::Rating).next().is_none() {
            say!(door, "\n After each turn, this page says why every number moved.\n");
        } else {
            for (account, name) in [
                (Account::Credits, text!("Credits")),
                (Account::People, text!("People")),
                (Account::Food, text!("Food")),
                (Account::Ore, text!("Ore")),
                (Account::Energy, text!("Energy")),
                (Account::Rating, text!("Rating aim")),
            ] {
                write_account(door, colony, account, name);
            }
            say!(door, "\n ~GRating    ~P{7}   ~7moves up to 2 a turn towards its aim", colony.rating);
        }
        write_works(door, colony);
        write_races(door, colony);
        door.put(b'\n');
        tell_news(door, colony);
        say!(door, "\n ");
        door.pause()
    }
}
