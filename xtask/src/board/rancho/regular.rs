//! A daily caller who uses the keys that walk, takes every fair match, and does the day's errands.

use super::super::{figure, prompt};
use super::bot::{MOODS, best_pace, last_room, last_rows, numbers};
use super::{gauges, says};
use doorjamb_dosbox::Screen;
use std::collections::BTreeSet;

const HALL: &str = "1";
const SHOP: &str = "2";
const BAR: &str = "3";
const FILMS: &str = "6";
const ERRAND: &str = "J";
const WANDER: &str = "Z";
/// How often in a round it asks the way to an errand.
const ERRAND_TRIES: u8 = 4;

/// Give it each screen at which the door waits, and type what it answers. It knows only what it has read.
#[derive(Default)]
pub struct Regular {
    /// As last read from its figures.
    pub level: i64,
    most_interest: i64,
    has_key: bool,
    needs_earplugs: bool,
    /// A count of its answers, which stands in for its whims.
    whim: usize,
    round: Round,
    has_shopped_today: bool,
    /// The keys for the shop's menu, the last first.
    shopping: Vec<&'static str>,
}

/// What it has done in this round.
#[derive(Default)]
struct Round {
    is_informed: bool,
    errand_tries: u8,
    /// The key of the walk in hand.
    walk: &'static str,
    used: BTreeSet<&'static str>,
    tried: BTreeSet<i64>,
}

impl Regular {
    /// One whose whims differ from those of any other `number`.
    pub fn new(number: usize) -> Self {
        Self { whim: number, ..Self::default() }
    }

    /// The keys to type, given the screen and all that has been `said` since its last answer.
    #[track_caller]
    pub fn answer(&mut self, screen: &Screen, said: &str) -> String {
        let prompt = prompt(screen);
        let asks = |text| prompt.contains(text);
        let figures = numbers(&prompt);
        self.whim += 1;
        self.read(screen, said);
        match () {
            _ if asks("What now?") => return self.in_room(screen, said, figures[0], figures[1]),
            _ if asks("Your move?") && last_rows(screen, 1).contains("Stay here") => "\r",
            _ if asks("Your move?") => return self.in_scene(&prompt),
            _ if asks("Enter finishes it") => "\r",
            _ if asks("(C)harm") => self.in_bout(screen),
            _ if asks("(K)nock") => {
                self.has_key = false;
                "\r"
            }
            _ if asks("How will you drink?") => best_pace(&numbers(&last_rows(screen, 1))),
            _ if asks("(T)oys") => self.shopping.pop().unwrap_or("L"),
            _ if asks("A film is") && figures[2] > 0 && figures[1] >= figures[0] => ["1", "3", "2", "3"][self.whim % 4],
            _ if asks("(Q)uit") => {
                self.round = Round::default();
                self.has_shopped_today &= asks("(N)ext");
                "\r"
            }
            _ => "\r",
        }
        .into()
    }

    fn read(&mut self, screen: &Screen, said: &str) {
        if screen.contains("When away") && screen.contains(", a level") && !self.round.is_informed {
            self.level = figure(screen, ", a level");
            self.most_interest = figure(screen, "Max Interest");
            self.has_key = screen.contains("You hold a key");
            self.round.is_informed = true;
        }
        self.needs_earplugs |= says(said, "morning.earplugs") || says(said, "bout.no_earplugs");
        self.has_key |= says(said, "key.found");
        if says(said, "shop.welcome") {
            self.has_shopped_today = true;
            self.needs_earplugs = false;
            self.shopping = if self.whim.is_multiple_of(2) { vec!["T", "D", "E"] } else { vec!["D", "T", "E"] };
        }
        if says(said, "scene.no_errand") {
            self.round.errand_tries = ERRAND_TRIES;
        }
    }

    fn in_scene(&self, prompt: &str) -> String {
        let keys = prompt.rsplit('[').next().unwrap_or_default().trim_end_matches([']', ' ']);
        keys.chars().nth(self.whim % keys.len()).map(String::from).unwrap_or_default()
    }

    /// It answers the other's mood, and runs when it is low and they are not.
    fn in_bout(&self, screen: &Screen) -> &'static str {
        let gauges = gauges(screen);
        let &[mine, theirs, ..] = &numbers(&gauges.unwrap_or_default())[..] else { panic!("no gauges:{screen:?}") };
        let doing = last_rows(screen, 3);
        if mine < self.most_interest / 3 && theirs > mine {
            return "R";
        }
        MOODS.into_iter().find(|(mood, _)| says(&doing, mood)).map_or("C", |(_, key)| key)
    }

    /// Whether someone here is worth a try.
    fn has_prospect(&mut self, screen: &Screen) -> bool {
        let Some((_, lines, _)) = last_room(screen) else { return false };
        let mut people = lines.iter().filter(|line| line.contains("is here, level") && !line.contains("out of your"));
        let is_fair = |figures: &[i64]| figures[figures.len() - 1] >= self.level - 4;
        let is_safe = lines.iter().any(|line| line.contains("no charming"));
        !is_safe && people.any(|line| is_fair(&numbers(line)) && self.round.tried.insert(numbers(line)[0]))
    }

    fn in_room(&mut self, screen: &Screen, said: &str, moves: i64, interest: i64) -> String {
        let is_fit = interest > self.most_interest / 2;
        let is_walking = last_rows(screen, 1).contains("Enter walks on");
        let ways = ["north", "south", "east", "west", "up", "down"];
        if !self.round.is_informed {
            return "Y".into();
        } else if is_fit && self.has_prospect(screen) {
            return "M".into();
        } else if moves == 0 {
            return "\r".into();
        } else if let Some(way) = ways.into_iter().find(|way| said.contains(&format!("one room {way}"))) {
            return way[..1].to_uppercase();
        } else if is_walking && self.round.walk != WANDER && !self.round.walk.is_empty() {
            return "\r".into();
        }
        let wishes = [
            (SHOP, self.needs_earplugs),
            (ERRAND, self.round.errand_tries < ERRAND_TRIES),
            (HALL, self.has_key && is_fit),
            (BAR, moves < 50),
            (FILMS, moves < 35),
            (SHOP, moves < 20 && !self.has_shopped_today),
        ];
        let wish = wishes.into_iter().find(|(place, is_due)| *is_due && !self.round.used.contains(place));
        self.round.walk = wish.map_or(WANDER, |(place, _)| place);
        self.round.errand_tries += u8::from(self.round.walk == ERRAND);
        if ![ERRAND, WANDER].contains(&self.round.walk) {
            self.round.used.insert(self.round.walk);
        }
        self.round.walk.into()
    }
}
