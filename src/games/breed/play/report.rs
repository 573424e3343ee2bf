//! The turn report: why each number moved, and the news.

use super::headlines::{Story, stories};
use super::{Call, chart};
use crate::games::breed::layout::{has_columns, leave_page, say_either, title_bar};
use crate::games::breed::rules::Colony;
use crate::games::breed::rules::economy::RATING_STEP;
use crate::games::breed::rules::goals::write_date;
use crate::games::breed::rules::ledger::Figure;
use crate::games::breed::rules::races::Race;
use crate::games::breed::rules::units::Unit;
use doorjamb::prelude::{Char, Door, Sink, Stop, Text, say, text};

/// A cause that would start past this column goes on the next line.
const LAST_CAUSE_COLUMN: u8 = 53;

/// Writes a figure's total, and each of its causes.
fn write_figure(door: &mut Door, colony: &Colony, figure: Figure, name: Text) {
    let total = colony.ledger.total(figure);
    let is_gain = total > 0 && !matches!(figure, Figure::Energy | Figure::Rating);
    let mut signed_total = heapless::Vec::<u8, 16>::new();
    say!(&mut signed_total, "{}{,}", if is_gain { text!("+") } else { text!("") }, total);
    say_either!(door, "\n ~G{-10}~P{7} ", "\n{} {}", name, &signed_total);
    if !has_columns(door) {
        return tell_causes(door, colony, figure);
    }
    for (label, amount) in colony.ledger.lines(figure) {
        let (column, _) = door.cursor();
        if column > LAST_CAUSE_COLUMN {
            say!(door, "\n                   ");
        }
        say!(door, "  {}{,}~7 {}", if amount < 0 { text!("~J") } else { text!("~K+") }, amount, label);
    }
    door.send();
}

fn tell_causes(door: &mut Door, colony: &Colony, figure: Figure) {
    let mut joint = b':';
    for (label, amount) in colony.ledger.lines(figure) {
        let sign = match amount {
            ..0 if door.is_speech() => text!("minus "),
            ..0 => text!("-"),
            _ => text!(""),
        };
        say!(door, "{} {}{,} {}", Char(joint), sign, amount.abs(), label);
        joint = b',';
    }
    door.put(b'.');
}

/// Writes the figures that follow from the map as it stands.
#[inline(never)]
fn write_census(door: &mut Door, colony: &Colony) {
    let census = colony.census();
    say_either!(
        door,
        "\n ~GTraffic   ~P{7}   ~7{,} people and ",
        "\nTraffic {}: {,} people and ",
        census.traffic,
        colony.people
    );
    say!(door, "{} buildings share {} squares of road", census.served_buildings, census.working.of(Unit::Road));
    say_either!(
        door,
        "\n ~GOutput    ~P{6}%   ~7{,} workers for {,} jobs, ",
        ".\nOutput {}%: {,} workers for {,} jobs, ",
        census.output(100),
        census.workers,
        census.jobs
    );
    say_either!(
        door,
        "and {,} energy of {,} wanted\n",
        "and {,} energy of {,} wanted.\n",
        census.energy_made,
        census.energy_wanted
    );
}

#[inline(never)]
fn write_rivals(door: &mut Door, colony: &Colony) {
    for race in Race::all().filter(|&race| race != colony.race()) {
        say_either!(door, "\n {}{-11}~7", "\nThe {b} ", chart::owner_ink(colony, Some(race)), race.name());
        match colony.planets_of(race) {
            0 => say!(door, "are gone from the system."),
            planets => say!(door, "hold {} of the 16 planets, and are {}~7.", planets, chart::mood(colony, race)),
        }
    }
}

impl Call<'_, '_> {
    #[inline(never)]
    pub(super) fn show_report(&mut self) -> Result<(), Stop> {
        let door = &mut *self.door;
        let colony = self.game.colony();
        title_bar(door);
        say!(door, "The turn report for ");
        write_date(door, colony.date);
        say!(door, "~7\n");
        let has_had_a_turn = colony.ledger.lines(Figure::Rating).next().is_some();
        if has_had_a_turn {
            write_figure(door, colony, Figure::Credits, text!("Credits"));
            write_figure(door, colony, Figure::People, text!("People"));
            write_figure(door, colony, Figure::Food, text!("Food"));
            write_figure(door, colony, Figure::Ore, text!("Ore"));
            write_figure(door, colony, Figure::Energy, text!("Energy"));
            write_figure(door, colony, Figure::Rating, text!("Rating aim"));
            say_either!(
                door,
                "\n ~GRating    ~P{7}   ~7moves up to {} a turn towards its aim",
                "\nRating {}: it moves up to {} a turn towards its aim.",
                colony.rating,
                RATING_STEP
            );
        } else {
            say!(door, "\n After each turn, this page says why every number moved.\n");
        }
        write_census(door, colony);
        if !colony.is_open_ended() {
            write_rivals(door, colony);
            door.put(b'\n');
        }
        // The figures above have the rest.
        for story in stories(colony).iter().filter(|story| matches!(story, Story::News(_) | Story::Hardship(_))) {
            say!(door, "\n ");
            story.write(door);
        }
        leave_page(door)
    }
}
