//! The latest champions of the league's boards.

use super::DOOR;
use super::parcels::level_within_limits;
use super::passport::Admitted;
use crate::games::rancho::rules::character::Handle;
use crate::games::rancho::saved::champions::Champion;
use crate::games::rancho::saved::records::SAVES;
use doorjamb::prelude::league::{Board, DoorFiles, Filter, Hub, Item, Items, League, Sheet, Standings};
use doorjamb::prelude::{Day, Lock, Scan, Sink, Stop, keep_best, record, say};
use heapless::Vec;

const MOST_SHOWN: usize = 6;
/// They fit in this many bytes.
pub const SHOWN_BYTES: usize = 500;

pub struct Champions;

record! {
    /// A board's last champion. In a report they have no board.
    pub struct Reigning {
        pub day: Day,
        pub level: u8,
        pub handle: Handle,
        pub board: Board,
    }
}

impl Item for Reigning {
    const TAG: u8 = 1;
}

impl Standings for Champions {
    const NUMBER: u8 = 10;
    const DOOR: DoorFiles = DOOR;
    const FILE: &'static [u8] = b"RANCHO.LG3";

    type Merged = Vec<Reigning, MOST_SHOWN>;

    fn report(lock: &Lock, _: &League, report: &mut Sheet) -> Result<(), Stop> {
        let Some(store) = &mut SAVES.open_if_made(lock)? else { return Ok(()) };
        let season = store.world().season;
        let mut last = Champion::zeros();
        let scan = &mut Scan::default();
        while let Some(entry) = store.next_row::<Champion>(scan)? {
            if entry.season > last.season && entry.season != season {
                last = entry;
            }
        }
        if last.season != 0 {
            let level = last.level as u8;
            report.add(&Reigning { day: last.day, level, handle: last.public_handle, board: Board::zeros() });
        }
        Ok(())
    }

    fn merge(latest: &mut Self::Merged, hub: &Hub, board: &Board, kept: Items) {
        let Some(champion) = kept.first::<Reigning>() else { return };
        let day = champion.day.min(hub.today);
        keep_best(latest, Reigning { day, board: *board, ..champion }, |other| day <= { other.day });
    }

    fn publish(latest: &Self::Merged, _: &Hub, _: &Board, _: Items, tables: &mut Sheet) {
        latest.iter().for_each(|champion| _ = tables.add(champion));
    }

    fn accept(_: &Lock, filter: &Filter, tables: Items, shown: &mut Sheet) -> Result<(), Stop> {
        for champion in tables.all::<Reigning>().take(MOST_SHOWN) {
            if let Some(Admitted { handle, board }) = Admitted::check(filter, &champion.handle, &champion.board) {
                let level = level_within_limits(champion.level) as u8;
                shown.add(&Reigning { day: champion.day, level, handle, board });
            }
        }
        Ok(())
    }

    /// The door shows the same, under its own champions.
    #[inline(never)]
    fn write_bulletin(shown: Items, out: &mut dyn Sink) {
        if shown.is_empty() {
            return;
        }
        say!(out, "~7~LRancho Nevada ~7- the league's reigning champions\n");
        for champion in shown.all::<Reigning>() {
            say!(out, "~O{-24}  ~G{-27} level {3}  ", champion.handle.bytes(), &champion.board.name, champion.level);
            { champion.day }.write(out);
            say!(out, "~7\n");
        }
    }
}
