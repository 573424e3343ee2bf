//! The page that opens a call.

use super::prose::{list_goods, ordinal_suffix, place_name, write_omen, write_todays_omen};
use super::sky::Sky;
use super::{Directory, Screens};
use crate::games::breed::layout::{has_columns, say_either};
use doorjamb::prelude::{Stop, say, text};

impl Screens<'_, '_> {
    /// Says what has changed since the caller last looked, and warns of fleets.
    #[inline(never)]
    pub(super) fn show_briefing(&mut self) -> Result<(), Stop> {
        self.title_bar();
        say!(self.door, "Your briefing~7\n\n");
        let directory = &mut Directory::new(self.visit.seat.number);
        let situation = &self.read_situation(directory)?;
        let me = &self.visit.seat;
        let last_call = me.last_call;
        let gain = me.renown() - me.renown_seen;
        let old_place = me.place_seen;
        let place = situation.place;
        self.visit.note_call(place)?;
        // Without a screen to look down, the worst news goes first.
        let sky_leads = situation.sky.threats != 0 && !has_columns(self.door);
        if sky_leads {
            self.warn(&situation.sky, directory);
        }
        let door = &mut *self.door;
        let system = &self.visit.system;
        let me = &self.visit.seat;
        say!(door, " Good day, Governor ~P{}~7. ", &self.visit.name);
        match system.day.saturating_sub(last_call) {
            _ if old_place == 0 => say!(door, "Your ships have landed."),
            0 => say!(door, "You were here earlier today."),
            1 => say!(door, "You were last here yesterday."),
            days => say!(door, "You have been away {} days.", days),
        }
        say_either!(
            door,
            "\n\n ~GRenown   ~P{,}",
            "\nIt is day {b} of {c}. Renown {a,}",
            me.renown(),
            system.day,
            system.last_day
        );
        if gain != 0 && old_place != 0 {
            match gain {
                ..0 => say_either!(door, " ~J-{,}~7 since then", ", down {,}", -gain),
                _ => say_either!(door, " ~K+{,}~7 since then", ", up {,}", gain),
            }
        }
        say_either!(
            door,
            "\n ~GPlace    ~P{}{}~7 of {}",
            ".\nYou are {}{} of {}",
            place,
            ordinal_suffix(place),
            situation.seats
        );
        if old_place != 0 && old_place != place {
            let way = if place < old_place { text!("~Kup") } else { text!("~Jdown") };
            say!(door, ", {}~7 from {}{}", way, old_place, ordinal_suffix(old_place));
        }
        if let Some(rival) = directory.card(situation.rival).filter(|_| me.renown() != 0) {
            let way = if place == 1 { text!("behind") } else { text!("ahead of") };
            let gap = (rival.renown - me.renown()).abs();
            match gap {
                0 => say!(door, ". {}~7 is level with you", directory.name(rival.number)),
                _ => say!(door, ". {}~7 is {,} {} you", directory.name(rival.number), gap, way),
            }
        }
        say_either!(door, ".\n ~GTurns    ~P{}~7 to play\n ~GToday    ", ".\nTurns to play: {}.\nToday: ", me.turns);
        write_todays_omen(door, system.omen());
        say_either!(door, "\n ~GTomorrow ", ". Tomorrow: ");
        write_omen(door, system.omen_on(system.day + 1));
        say_either!(door, "\n ~GEnd      ", ".\n");
        match system.last_day - system.day.min(system.last_day) {
            0 => say!(door, "~JThis is the last day. The winner is named at dawn."),
            days => say!(door, "~7The winner is named in {} days.", days + 1),
        }
        for place in me.outposts(system) {
            say_either!(
                door,
                "\n ~GOutpost  ~7{} sends {} a day",
                "\n{} sends {} a day.",
                &place_name(place),
                &list_goods(&system.yield_of(place))
            );
        }
        say!(door, "\n\n");
        if !sky_leads {
            self.warn(&situation.sky, directory);
        }
        say!(self.door, "\n ");
        self.door.pause()
    }

    #[inline(never)]
    fn warn(&mut self, sky: &Sky, directory: &Directory) {
        self.write_sky(sky, directory);
        if sky.threats != 0 {
            say!(self.door, "\n ~LBuy drones or cruisers, move your guard, dig in guns, or seek a treaty.\n");
        }
    }
}
