//! A battle, round by round, for either side.

use super::prose::{RIGHT_MARGIN, count_of, list_goods, one_of, place_name};
use super::stories::Cast;
use super::{Directory, Screens};
use crate::games::breed::frontier::rules::battle::{FORTUNE_PERCENT, ROUNDS, Standing};
use crate::games::breed::frontier::rules::message::{Kind, Message};
use crate::games::breed::frontier::rules::system::Omen;
use crate::games::breed::layout::{has_columns, say_either};
use doorjamb::prelude::{Door, Stop, Text, repeat, say, text};

const BAR_WIDTH: i32 = 36;
const FULL_BLOCK: u8 = 0xDB;
const LIGHT_SHADE: u8 = 0xB0;
/// Fortune of no more than this is not worth a story.
const PLAIN_FORTUNE: i8 = FORTUNE_PERCENT as i8 / 3;

fn opening(report: &Message, variant: u8) -> Text {
    if report.place.is_home() {
        one_of!(variant;
            "{a} came down on the home of {b} with {e}, and empty holds."
            "The sirens of {b} went at four in the morning: {e} of {a}."
            "{a} sent {e} to call on {b}, who had not invited them."
            "Out of the sunrise came {e} of {a}, making for the vaults of {b}."
            "It was market day for {b} until {e} of {a} arrived."
            "{a} hailed {b} as a friend, from the front of {e}."
            "Some new stars rose over {b}. On a closer look they were {e} of {a}.")
    } else {
        one_of!(variant;
            "{a} came for {c} with {e}, and found {b} at home."
            "Over {c}, {e} of {a} asked {b} to leave."
            "{a} brought {e} and a flag to {c}, where {b} had a flag already."
            "The lookouts of {b} on {c} counted {e} of {a}, twice."
            "{a} wrote to {b} about {c}, and sent {e} to carry the letter."
            "At dawn the shadow of {e} of {a} fell across {b} on {c}."
            "{c} was at breakfast when {e} of {a} came to take it from {b}.")
    }
}

fn fortune(percent: i8, variant: u8) -> Text {
    if percent > PLAIN_FORTUNE {
        one_of!(variant;
            "They came in behind a comet, unseen."
            "Half the gunners were at a wedding."
            "The defence had the wrong day's codes."
            "A flare blinded the radar just in time."
            "A deserter had drawn them a map.")
    } else if percent < -PLAIN_FORTUNE {
        one_of!(variant;
            "They arrived in two halves, an hour apart."
            "Their chart left out a minefield."
            "The flagship's radio was on all the way."
            "Dust had got into their gunsights."
            "They came in with the sun in their eyes.")
    } else {
        text!("Neither side was surprised.")
    }
}

/// What happened in a round, which went the attacker's way or did not.
fn round_story(round: usize, is_attackers: bool, variant: u8) -> Text {
    match (round, is_attackers) {
        (0, true) => one_of!(variant;
            "The first salvo of {a} tore through the pickets."
            "{a} fired first, and from farther off than seemed polite."
            "The outer guns were silenced before they had warmed up."
            "{a} feinted north. The defence went north."
            "The mines had been laid with great care, on the other side."
            "The radar mast went in the first minute, and the second mast with it."),
        (0, false) => one_of!(variant;
            "The defenders held their fire, and then stopped holding it."
            "The leading cruiser met everything that {b} had, at once."
            "{a} feinted north. Nobody went north."
            "The guns had the range to the yard, and had had it all week."
            "The moon that the fleet hid behind turned out to be manned."
            "The opening broadside fell on a very convincing cardboard town."),
        (1, true) => one_of!(variant;
            "The line bent, and {a} leaned on the place where it bent."
            "A magazine went up, and was seen from three planets."
            "The cruisers came in low, under the guns, between the silos."
            "The defence called for its reserves, and was told that it was them."
            "Marines got into the fire control room by carrying a ladder."
            "The shield flickered, and the whole fleet went through the flicker."
            "Someone surrendered the east battery to what he took for a friend."),
        (1, false) => one_of!(variant;
            "The attack was drawn in among the rocks, and the rocks had guns."
            "The flagship lost its bridge, and was steered from the galley."
            "A cook took over a turret, and has since been given a medal."
            "Two cruisers dodged the same shot, and each other less well."
            "The miners turned their drills upward, and were surprised at the range."
            "Orders were given to regroup. Each ship regrouped somewhere else."
            "The tugs came out, and began towing cruisers away."),
        (_, true) => one_of!(variant;
            "{a} threw in everything, down to the admiral's launch."
            "One by one, the guns fell quiet."
            "The last pass was so low that it took the washing with it."
            "The defenders ran short of shells, and then of things like shells."
            "A tablecloth was seen at the command post, on a pole."),
        (_, false) => one_of!(variant;
            "The last charge went into the smoke, and less of it came out."
            "The defenders put every lamp on, and looked like twice as many."
            "With its shields gone, the fleet began to think of home."
            "A gun that had jammed all morning chose this moment to work."
            "The admiral signalled \"Follow me\", and then was seen to be leaving."),
    }
}

/// Draws a force as a bar, with what it has lost since `first` in shadow.
fn draw_bar(door: &mut Door, ink: Text, now: i32, first: i32, scale: i32) {
    let columns = |force: i32| (force.clamp(0, scale) * BAR_WIDTH + scale - 1) / scale;
    say!(door, "{}", ink);
    repeat(door, FULL_BLOCK, columns(now) as usize);
    say!(door, "~I");
    repeat(door, LIGHT_SHADE, (columns(first) - columns(now)).max(0) as usize);
    repeat(door, b' ', (BAR_WIDTH - columns(first.max(now))) as usize);
    say!(door, "~P{,7}  ~7", now);
}

fn draw_standing(door: &mut Door, now: &Standing, first: &Standing, is_attacker: bool) {
    if !has_columns(door) {
        return tell_standing(door, now, first);
    }
    let scale = first.attack.max(first.defence).max(1);
    let ink = |is_readers: bool| if is_readers { text!("~K") } else { text!("~J") };
    say!(door, "   ~Gattack  ");
    draw_bar(door, ink(is_attacker), now.attack, first.attack, scale);
    say!(door, "{}\n   ~Gdefence ", &count_of(now.ships, text!("cruiser")));
    draw_bar(door, ink(!is_attacker), now.defence, first.defence, scale);
    if first.cruisers != 0 {
        say!(door, "{}, ", &count_of(now.cruisers, text!("cruiser")));
    }
    say!(door, "{}\n", &count_of(now.guns, text!("gun")));
}

fn tell_standing(door: &mut Door, now: &Standing, first: &Standing) {
    say!(
        door,
        "Attack {,}, with {}. Defence {,}, with ",
        now.attack,
        &count_of(now.ships, text!("cruiser")),
        now.defence
    );
    if first.cruisers != 0 {
        say!(door, "{} and ", &count_of(now.cruisers, text!("cruiser")));
    }
    say!(door, "{}.\n", &count_of(now.guns, text!("gun")));
}

/// Writes who won, and what it cost the reader.
fn write_outcome(door: &mut Door, report: &Message) {
    let battle = &report.battle;
    let is_attacker = report.is(Kind::Homecoming);
    let (verdict, meaning) = match (is_attacker, battle.is_won(), report.place.is_home()) {
        (true, true, true) => {
            (text!("~c~P VICTORY"), text!("Your holds are filled, and their beacon is dark for a night."))
        }
        (true, true, false) => (text!("~c~P VICTORY"), text!("The outpost is yours, with the guns that are left.")),
        (true, false, _) => (text!("~b~P DEFEAT"), text!("What is left of your fleet is home.")),
        (false, true, true) => {
            (text!("~b~P RAIDED"), text!("Your beacon was dark for a night. You are safe for two more."))
        }
        (false, true, false) => (text!("~b~P DEFEAT"), text!("The outpost is lost.")),
        (false, false, _) => (text!("~c~P VICTORY"), text!("You have beaten them off.")),
    };
    say_either!(door, "\n {} ~7 {}\n ~GYou lost ~P", "{}. {}\nYou lost ", verdict, meaning);
    if is_attacker {
        say!(door, "{}", &count_of(battle.ships_lost(), text!("cruiser")));
    } else {
        say!(door, "{} and ", &count_of(battle.cruisers_lost(), text!("cruiser")));
        say!(door, "{}", &count_of(battle.guns_lost(), text!("gun")));
    }
    match report.renown {
        0 => say!(door, "~G.\n"),
        loss @ ..0 => say_either!(door, "~G.  Renown ~J-{,}\n", ". Renown is down {,}.\n", -loss),
        gain => say_either!(door, "~G.  Renown ~K+{,}\n", ". Renown is up {,}.\n", gain),
    }
    if battle.is_won() && report.place.is_home() {
        say!(door, " ~GThe loot was ~P{}~G.\n", &list_goods(&report.goods));
    }
}

impl Screens<'_, '_> {
    #[inline(never)]
    pub(super) fn show_battle(&mut self, report: &Message, directory: &Directory) -> Result<(), Stop> {
        let battle = &report.battle;
        let is_attacker = report.is(Kind::Homecoming);
        let variant = battle.serial;
        let cast = &Cast::new(report, directory);
        self.title_bar();
        let door = &mut *self.door;
        if report.place.is_home() {
            say!(door, "The raid of day {}~7\n\n", report.arrives);
        } else {
            say!(door, "The battle of {}, day {}~7\n\n", &place_name(report.place), report.arrives);
        }
        // Without a screen to look down, the result goes first.
        if !has_columns(door) {
            write_outcome(door, report);
        }
        cast.write(door, 1, RIGHT_MARGIN, opening(report, variant));
        say!(door, " {} ~GFortune ", fortune(battle.fortune, variant));
        match battle.fortune {
            0 => say_either!(door, "0%", "favours nobody"),
            ..0 => say_either!(door, "-{}%", "takes {}% off the attack", battle.fortune.unsigned_abs()),
            _ => say_either!(door, "+{}%", "adds {}% to the attack", battle.fortune),
        }
        match self.visit.system.omen_on(report.arrives) {
            // The sky of another star is not ours.
            _ if is_attacker && report.sender.is_visitor() => say!(door, ".\n"),
            Omen::Eclipse => say!(door, ", in an eclipse.\n"),
            Omen::Storm => say!(door, ", in an ion storm.\n"),
            _ => say!(door, ".\n"),
        }
        draw_standing(door, battle.first(), battle.first(), is_attacker);
        for (round, (before, after)) in battle.standings.iter().zip(&battle.standings[1..]).enumerate() {
            if before.attack == 0 || before.defence == 0 {
                break;
            }
            let has_hit_harder = before.defence - after.defence > before.attack - after.attack;
            let is_attackers = if round + 1 == ROUNDS { battle.is_won() } else { has_hit_harder };
            say_either!(door, " ~M{}", "Round {}: ", round + 1);
            cast.write(door, 3, RIGHT_MARGIN, round_story(round, is_attackers, variant));
            draw_standing(door, after, battle.first(), is_attacker);
        }
        if has_columns(door) {
            write_outcome(door, report);
        }
        say!(door, "\n ");
        door.pause()
    }
}
