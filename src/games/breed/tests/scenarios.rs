//! Reading scenario files, and `/CHECK`.

use super::{found, parse, source};
use crate::games::breed::Breed;
use crate::games::breed::rules::goals::{Operator, Outcome, Rule, Variable};
use crate::games::breed::rules::planets::Planet;
use crate::games::breed::rules::races::Race;
use crate::games::breed::rules::units::Unit;
use crate::games::breed::rules::{Hardness, Order, Start};
use crate::games::breed::scenario::{Audience, Catalogue, Faults};
use doorjamb::prelude::{Random, Stop};
use doorjamb_sim::{self as sim, Drive, call};
use std::string::{String, ToString};
use std::vec::Vec;

/// The lines that `/CHECK` has printed about scenarios.
fn linted() -> Vec<String> {
    let printed = sim::printed();
    let lines = printed.lines().skip_while(|line| !line.ends_with("Reading them")).skip(1);
    lines.take_while(|line| !line.starts_with("Playable")).map(str::to_string).collect()
}

/// What `/CHECK` prints of these files.
fn check(files: &[(&str, String)]) -> Vec<String> {
    let drive = Drive::new();
    files.iter().for_each(|(name, text)| drive.write(name, text));
    sim::boot(&drive, "/CHECK");
    let result = call::<Breed>();
    let lines = linted();
    assert_eq!(result, if lines.is_empty() { Ok(()) } else { Err(Stop::Setup) });
    lines
}

/// Checks that the one fault of a file is on `line`, and has `words` in it.
#[track_caller]
fn has_fault(text: String, line: u16, words: &str) {
    let faults = check(&[("SCEN1.SCN", text)]);
    assert!(
        faults.len() == 1 && faults[0].starts_with(&format!("SCEN1.SCN:{line}: ")) && faults[0].contains(words),
        "{faults:?}"
    );
}

fn playable(drive: &Drive) -> Vec<u16> {
    sim::boot(drive, "");
    let mut catalogue = Catalogue::new(b"");
    catalogue.survey(&mut Faults::new(Audience::Log));
    catalogue.numbers().collect()
}

fn fine(number: u16) -> String {
    source(number, "I > 500", "F < 20")
}

#[test]
fn every_section_and_starting_value_is_read() {
    let scenario = parse(source(25, "U13 > 4\nA2=0\np!3\n$ <-250\ne > - 5", "")).unwrap();
    assert_eq!(
        (scenario.number, &scenario.title[..], &scenario.description[0][..]),
        (25, &b"A trial"[..], &b"Do well."[..])
    );
    assert_eq!(
        scenario.start,
        Start { planet: Planet::Lycan, hardness: Hardness::Fair, race: Race::Federation, date: 134, credits: 5000 }
    );
    let rule = |variable, operator, number| Rule { variable, operator, number };
    let wanted = [
        rule(Variable::CountOf(Unit::OreSilo), Operator::Over, 4),
        rule(Variable::PlanetsOf(Race::Tsepan), Operator::Equal, 0),
        rule(Variable::OwnPlanets, Operator::Unequal, 3),
        rule(Variable::Credits, Operator::Under, -250),
        rule(Variable::SpareEnergy, Operator::Over, -5),
    ];
    assert_eq!(scenario.goals.rules(Outcome::Win).collect::<Vec<_>>(), wanted);
    assert_eq!(scenario.goals.rules(Outcome::Loss).count(), 0);
}

#[test]
fn a_scenario_reads_the_same_however_it_was_saved() {
    let clean = fine(1);
    let summary = |bytes: &[u8]| {
        parse(bytes).map(|scenario| (scenario.number, scenario.start, scenario.goals, scenario.description.len()))
    };
    let variants = [
        clean.replace('\n', "\r\n"),
        clean.replace('\n', "\r"),
        clean.replace('\n', " \t\n\n"),
        clean.replace('\n', "\n  "),
        clean.replace(' ', ""),
        clean.replace(' ', "\t"),
        clean.to_lowercase(),
        clean.to_uppercase(),
        clean.trim_end().to_string(),
        format!("\u{FEFF}{clean}"),
        format!("\n\n{clean}\x1a\x1a"),
        format!("{clean}Mail me your scores!\n"),
    ];
    assert!(summary(clean.as_bytes()).is_some());
    for variant in variants {
        assert_eq!(summary(variant.as_bytes()), summary(clean.as_bytes()), "{variant:?}");
        assert_eq!(sim::printed(), "");
    }
}

#[test]
fn latin_1_and_marked_utf_8_become_cp437() {
    let text = fine(1).replace("A trial", "Café Åland £5");
    let latin: Vec<u8> = text.chars().map(|letter| letter as u8).collect();
    for bytes in [latin, format!("\u{FEFF}{text}").into_bytes()] {
        assert_eq!(&parse(bytes).unwrap().title[..], b"Caf\x82 \x8Fland \x9C5");
        assert_eq!(sim::printed(), "");
    }
    has_fault(text, 4, "looks like UTF-8");
}

#[test]
fn a_broken_scenario_is_reported_with_its_line() {
    for (rule, words) in [
        ("Z > 5", "unknown variable"),
        ("U25 > 5", "unknown variable"),
        ("U > 5", "unknown variable"),
        ("A5 > 1", "unknown variable"),
        ("A > 1", "unknown variable"),
        ("H = 1", "unknown variable"),
        ("I 500", "no operator"),
        ("I >= 500", "one operator"),
        ("I > 1,000", "whole number"),
        ("I > 1.5", "whole number"),
        ("I > 9999999999", "nine digits"),
        ("I > 5 F > 5", "whole number"),
    ] {
        has_fault(source(1, &format!("I > 500\n{rule}"), ""), 15, words);
    }
    for (from, to, line, words) in [
        ("P 2", "P 17", 8, "from 1 to 16"),
        ("H 1", "H 4", 9, "from 0 to 3"),
        ("A 1", "A 0", 10, "from 1 to 4"),
        ("C 5000\n", "", 7, "starting value C is missing"),
        ("C 5000", "C 5000\nC 1", 13, "second time"),
        ("C 5000", "C 5000\nX 1", 13, "no starting value"),
        ("<End>\n", "", 16, "there is no <End>"),
        ("I > 500\n", "", 13, "no rule for winning"),
        ("\n1\n", "\none\n", 2, "no scenario number"),
        ("\n1\n", "\n2\n", 2, "its name says 1"),
        ("<Scenario>", "Hello\n<Scenario>", 1, "before <Scenario>"),
        ("<End>", "<WinVars>\n<End>", 17, "second time"),
        ("I > 500", &"I > 500\n".repeat(11), 24, "limit of 10"),
    ] {
        has_fault(fine(1).replace(from, to), line, words);
    }
    has_fault(fine(1) + &"\n".repeat(17_000), 1, "16 KB");
}

#[test]
fn check_finds_rules_that_cannot_hold_or_hold_already() {
    for (win, lose, line, words) in [
        ("R > 100", "", 14, "never hold"),
        ("P > 16", "", 14, "never hold"),
        ("U21 = 6", "", 14, "never hold"),
        ("D < 134", "", 14, "never hold"),
        ("I > 500", "O < 0", 16, "never hold"),
        ("I > 500\nI = 400", "", 15, "together with"),
        ("P > 5\nA1 = 3", "", 15, "together with"),
        ("A2 > 8\nA3 > 7", "", 15, "together with"),
        ("$ > 4999", "", 14, "winning already holds"),
        ("I > 500", "U9 ! 0", 16, "losing already holds"),
    ] {
        has_fault(source(1, win, lose), line, words);
    }
}

#[test]
fn the_largest_numbers_of_planets_are_faults_and_no_overflow() {
    let faults = check(&[("SCEN1.SCN", source(1, "A2 > 999999999\nA3 > 999999999\nA4 > 999999999\nI > 500", ""))]);
    assert!(faults.len() == 3 && faults.iter().all(|fault| fault.contains("can never hold")), "{faults:?}");
}

#[test]
fn a_rule_for_winning_may_say_keep_it_so() {
    assert_eq!(check(&[("SCEN1.SCN", source(1, "U12 = 0\nI > 500", ""))]), [""; 0]);
    has_fault(source(1, "U12 = 0\n$ > 4999", ""), 14, "every rule for winning already holds");
}

#[test]
fn a_copyright_sign_is_spelled_out_and_counts_as_one_column() {
    let text = fine(1).replace("Do well.", &format!("©{}", "x".repeat(39)));
    let latin: Vec<u8> = text.chars().map(|letter| letter as u8).collect();
    assert!(parse(latin).unwrap().description[0].starts_with(b"(c)x"));
    assert_eq!(sim::printed(), "");
}

#[test]
fn a_description_past_the_originals_limits_is_a_fault_but_plays() {
    for (text, line, words) in
        [("Well, do well.".into(), 6, "comma"), ("x".repeat(41), 6, "40 columns"), ("Go.\n".repeat(11), 16, "10 lines")]
    {
        let file = fine(1).replace("Do well.", &text);
        assert!(parse(&file).is_some());
        has_fault(file, line, words);
    }
}

#[test]
fn every_kind_of_name_is_found_and_the_sysops_file_wins() {
    let drive = Drive::new();
    for (name, number) in [
        ("scenario1.scn", 1),
        ("SCEN2.SCN", 2),
        ("SCENAR~1.SCN", 4),
        ("SCENAR~2.SCN", 3),
        ("SCENARIO.SCN", 5),
        ("SCEN6.SC_", 6),
    ] {
        drive.write(name, fine(number));
    }
    drive.write("SCEN2.SC_", "Ours, which is never read.");
    drive.write("README.TXT", "No scenario.");
    assert_eq!(playable(&drive), [1, 2, 3, 4, 5, 6]);
    assert_eq!(sim::notes(), "");
}

#[test]
fn a_gap_a_twin_or_a_broken_file_is_logged_and_the_others_play() {
    let files = [
        ("SCEN1.SCN", fine(1)),
        ("SCEN2.SCN", source(2, "Z > 1", "")),
        ("SCEN3.SCN", fine(3)),
        ("SCENAR~1.SCN", fine(3)),
        ("SCEN5.SCN", fine(5)),
        ("MINE.SCN", fine(6)),
    ];
    let drive = Drive::new();
    files.iter().for_each(|(name, text)| drive.write(name, text));
    assert_eq!(playable(&drive), [1, 3, 5]);
    let log = String::from_utf8(drive.read("DOORJAMB.LOG").unwrap()).unwrap();
    let printed = check(&files);
    let wanted = [
        ("MINE.SCN", 1, "is not named"),
        ("SCEN2.SCN", 14, "\"Z > 1\" has an unknown"),
        ("SCENAR~1.SCN", 2, "another file"),
        ("SCEN5.SCN", 2, "there is a gap"),
    ];
    assert_eq!(printed.len(), wanted.len(), "{printed:?}");
    for ((file, line, words), printed) in wanted.into_iter().zip(printed) {
        assert!(log.contains(&format!("{file} line {line}: {words}")), "{log}");
        assert!(printed.starts_with(&format!("{file}:{line}: {words}")), "{printed}");
    }
}

#[test]
fn check_takes_a_folder_and_passes_the_shipped_campaign() {
    let drive = Drive::with_assets("breed");
    sim::boot(&drive, "/CHECK");
    assert_eq!(call::<Breed>(), Ok(()));
    assert!(sim::printed().ends_with("Reading them\r\nPlayable   13\r\nNo faults.\r\n"));
    drive.write("MINE\\SCEN1.SCN", source(1, "Z > 1", ""));
    sim::boot(&drive, "/CHECK MINE");
    assert_eq!(call::<Breed>(), Err(Stop::Setup));
    assert!(linted()[0].starts_with("MINE\\SCEN1.SCN:14: "));
    assert_eq!(check(&[]), [".:1: has no scenarios"]);
}

#[test]
fn a_mangled_file_is_refused_with_a_line_or_plays() {
    let clean = source(1, "I > 500\nU13>4\nA2 = 0", "D > 900\n$ < -5");
    let mut random = Random::new(6);
    let mut played = 0;
    for _ in 0..sim::rounds(5000) {
        let bytes = sim::mangle(clean.as_bytes(), &mut |limit| random.below(limit));
        let Some(scenario) = parse(&bytes) else {
            assert!(sim::printed().starts_with("SCEN1.SCN:"), "{bytes:?}");
            continue;
        };
        let mut colony = found(&scenario, 1);
        played += usize::from(colony.obey(Order::EndTurn).is_ok());
    }
    assert!(played > 100, "{played}");
}
