//! The Frontier's standings: the league's best governors, its boards as teams, and what neighbours see of each other.

use super::{DOOR, FRONTIER_TITLE, STARS_FILE, public_names};
use crate::games::breed::frontier::FRONTIER;
use crate::games::breed::frontier::archive::Archive;
use crate::games::breed::frontier::rules::days::Books;
use crate::games::breed::frontier::rules::goods::Offer;
use crate::games::breed::frontier::rules::honours::Laurel;
use crate::games::breed::frontier::rules::seat::SeatNumber;
use crate::games::breed::frontier::rules::stars::{Profile, Star, TEAM};
use crate::games::breed::frontier::rules::system::MOST_CALLERS;
use crate::games::breed::record::PLAYERS;
use crate::games::breed::rules::races::RACES;
use doorjamb::prelude::league::{
    Board, DoorFiles, Filter, Hub, Items, Leaderboard, League, MonthReport, Sheet, Standings,
};
use doorjamb::prelude::{Lock, Month, Name, PlayerId, Rank, Sink, Stop};
use heapless::Vec;

/// No month's play comes near it, and the rules' sums have room for it.
pub const MOST_RENOWN: i32 = 999_999;
const MOST_NEIGHBOURS: usize = 8;
const LEADERS: usize = MonthReport::MOST_PLAYERS;

pub struct Stars;

/// This board's Frontier, before its names have been made public.
struct Survey {
    month: Month,
    callers: u8,
    leaders: Vec<(PlayerId, Profile), LEADERS>,
    last_champion: Laurel,
}

impl Survey {
    /// It finds the system as the last caller left it, and moves no day on.
    #[inline(never)]
    fn make(&mut self, lock: &Lock) -> Result<(), Stop> {
        if !FRONTIER.exists()? {
            return Ok(());
        }
        let archive = &mut Archive::open(lock)?;
        let system = &archive.system();
        self.month = system.month;
        self.callers = system.callers();
        if let Some(roll) = archive.roll_before(system.era)?.filter(|roll| roll.month.0 + 1 == system.month.0) {
            self.last_champion = *roll.champion();
        }
        let mut ranking = Vec::<Rank, { LEADERS + RACES }>::new();
        archive.store.turn_page(system.era, &mut ranking, None)?;
        let numbers: Vec<u16, { LEADERS + RACES }> = ranking.iter().map(|rank| rank.number).collect();
        let mut found = [None; LEADERS + RACES];
        archive.store.sweep(&numbers, &mut |place, row| {
            let number = SeatNumber::new(row.number() as u8);
            let seat = &mut row.data;
            seat.number = number;
            seat.keep_in_range();
            found[place] =
                (seat.era == system.era && seat.is_caller()).then(|| (seat.account, Profile::of(system, seat)));
        })?;
        found.into_iter().flatten().for_each(|leader| _ = self.leaders.push(leader));
        Ok(())
    }
}

/// The name that may leave the board, of the player who is called `name` here.
#[inline(never)]
fn public_name_of(lock: &Lock, name: &Name) -> Result<Option<Name>, Stop> {
    if name.is_empty() {
        return Ok(None);
    }
    Ok(PLAYERS.open(lock)?.player_named(name)?.as_ref().map(|player| player.public_name()))
}

/// A profile as it may be shown and acted on here, unless its governor is banned.
fn clean(filter: &Filter, profile: Profile) -> Option<Profile> {
    Some(Profile {
        name: filter.player(&profile.name)?,
        renown: profile.renown.clamp(0, MOST_RENOWN),
        offers: profile.offers.map(|offer| if offer.is_fair() { offer } else { Offer::zeros() }),
        ..profile
    })
}

impl Standings for Stars {
    const NUMBER: u8 = 6;
    const DOOR: DoorFiles = DOOR;
    const FILE: &'static [u8] = STARS_FILE;
    const HAS_NEIGHBOURS: bool = true;

    type Merged = Leaderboard;

    fn report(lock: &Lock, _: &League, report: &mut Sheet) -> Result<(), Stop> {
        let survey = &mut Survey { month: Month(0), callers: 0, leaders: Vec::new(), last_champion: Laurel::zeros() };
        survey.make(lock)?;
        if survey.callers == 0 {
            return Ok(());
        }
        let names = &public_names::<LEADERS>(lock, &survey.leaders.iter().map(|&(account, _)| account).collect())?;
        let mut month = MonthReport::new(survey.month);
        if let Some(champion) = public_name_of(lock, &survey.last_champion.name)? {
            month.set_winner(&champion, survey.last_champion.renown.into());
        }
        let mut star = Star { month: survey.month, governors: survey.callers, ..Star::zeros() };
        for (place, (&(_, profile), &name)) in survey.leaders.iter().zip(names.iter()).enumerate() {
            month.add(&name, profile.renown.into());
            if place < TEAM {
                star.renown += profile.renown.max(0);
                report.add(&Profile { name, ..profile });
            }
        }
        month.set_players(survey.callers.into());
        month.write(report);
        report.add(&star);
        Ok(())
    }

    fn merge(merged: &mut Leaderboard, hub: &Hub, board: &Board, kept: Items) {
        merged.merge(hub, board, kept);
    }

    fn publish(merged: &Leaderboard, hub: &Hub, board: &Board, kept: Items, tables: &mut Sheet) {
        merged.publish(hub, board, kept, tables);
    }

    fn introduce(hub: &Hub, neighbour: &Board, kept: Items, tables: &mut Sheet) {
        let Some(star) = kept.first::<Star>().filter(|star| hub.today.month() == { star.month }) else { return };
        tables.add(&Star { board: *neighbour, ..star });
        for profile in kept.all::<Profile>().take(TEAM) {
            tables.add(&Profile { board: neighbour.number, ..profile });
        }
    }

    fn accept(_: &Lock, filter: &Filter, tables: Items, shown: &mut Sheet) -> Result<(), Stop> {
        // The table goes first, so that a page which shows only that needs less room.
        Leaderboard::accept(filter, tables, shown);
        for mut star in tables.all::<Star>().take(MOST_NEIGHBOURS) {
            star.board.name = filter.name(&star.board.name);
            star.governors = star.governors.min(MOST_CALLERS);
            star.renown = star.renown.clamp(0, TEAM as i32 * MOST_RENOWN);
            shown.add(&star);
        }
        for profile in tables.all().take(MOST_NEIGHBOURS * TEAM).filter_map(|profile| clean(filter, profile)) {
            shown.add(&profile);
        }
        Ok(())
    }

    fn write_bulletin(shown: Items, out: &mut dyn Sink) {
        Leaderboard::write(shown, out, FRONTIER_TITLE, false);
    }
}
