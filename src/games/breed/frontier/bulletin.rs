//! The Frontier's part of the bulletins. It shows the system as the last caller left it, and moves no day on.

use super::archive::{Archive, FRONTIER};
use super::rules::days::Books;
use super::rules::honours::Laurel;
use super::rules::seat::SeatNumber;
use doorjamb::prelude::{Leader, Lock, Month, Sink, Stop, say};
use heapless::Vec;

const LEADERS: usize = 10;

pub struct Bulletin {
    month: Month,
    day: u8,
    /// Each with their outposts.
    leaders: Vec<(Leader, u8), LEADERS>,
    last_champion: Option<(Month, Laurel)>,
}

impl Bulletin {
    /// There is none until someone has been to the Frontier.
    #[inline(never)]
    pub fn read(lock: &Lock) -> Result<Option<Self>, Stop> {
        if !FRONTIER.has_main_file()? {
            return Ok(None);
        }
        let archive = &mut Archive::open(lock)?;
        let system = &archive.system();
        if system.era == 0 {
            return Ok(None);
        }
        let outposts = |leader: &Leader| system.outposts_of(SeatNumber::new(leader.id.number() as u8));
        let leaders = archive.store.leaders::<LEADERS>(system.era)?.iter().map(|it| (*it, outposts(it))).collect();
        let last_champion = archive.roll_before(system.era)?.map(|honours| (honours.month, *honours.champion()));
        Ok(Some(Self { month: system.month, day: system.day.min(system.last_day), leaders, last_champion }))
    }

    #[inline(never)]
    pub fn write(&self, out: &mut dyn Sink) {
        say!(out, "\n~LThe Frontier ~7- day {} of ~P", self.day);
        self.month.write(out);
        if let Some((month, champion)) = self.last_champion.as_ref().filter(|(_, it)| !it.name.is_empty()) {
            say!(out, "\n~GChampion of {}: ~O{}~G with ~O{,}", month.name(), &champion.name, champion.renown);
        }
        say!(out, "\n~M  # Governor                           Outposts   Renown\n");
        for (place, (leader, outposts)) in (1u8..).zip(&self.leaders) {
            say!(out, "~G{3} ~H{-34} ~G{8}~K{,9}\n", place, &leader.name, *outposts, leader.score as i32);
        }
    }
}
