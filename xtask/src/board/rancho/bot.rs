//! A careful player who knows only what the screen has shown, or in speech, what has been said.

use super::super::{figure, prompt};
use super::{gauges, says};
use doorjamb_dosbox::Screen;
use std::collections::{BTreeMap, BTreeSet, VecDeque};

const WAYS: [&str; 6] = ["north", "south", "east", "west", "up", "down"];
const HALL: &str = "Hall of Fun";
const SHOP: &str = "Notions";
const BAR: &str = "soda bar";
const FILMS: &str = "film booth";
const JACUZZI: &str = "jacuzzi";
/// The level from which it shops for the owner, and what it buys.
const AMBITION: i64 = 80;
const PUPPY: &str = "4";
const PEP_TALK: &str = "9";

/// What someone does in each mood, and the key that answers it.
pub(super) const MOODS: [(&str, &str); 4] =
    [("mood.flatter", "F"), ("mood.joke", "J"), ("mood.listen", "L"), ("mood.dare", "D")];

/// Each way out, and where it has been found to lead.
type Exits = BTreeMap<&'static str, Option<i64>>;

/// Give it each screen at which the door waits, and type what it answers.
#[derive(Default)]
pub struct Bot {
    /// As last read from its figures.
    pub level: i64,
    attributes: [i64; 4],
    most_interest: i64,
    earplugs: i64,
    has_key: bool,
    /// The figures are as they were last read.
    informed: bool,
    film_fee: i64,
    /// As the room's prompt last gave them. Speech leaves them out until they change.
    interest: i64,
    cash: i64,
    rooms: BTreeMap<i64, (Exits, Option<&'static str>)>,
    room: i64,
    /// The way just taken.
    leaving: Option<&'static str>,
    /// This round's rooms, facilities, and people who were tried.
    visited: BTreeSet<i64>,
    enjoyed: BTreeSet<&'static str>,
    tried: BTreeSet<String>,
    /// The keys for the shop's menu, and the answer to the next question that takes a number.
    errands: Vec<(&'static str, String)>,
    answer: String,
    /// Special items in hand for the owner.
    carried: BTreeSet<&'static str>,
}

pub(super) fn numbers(text: &str) -> Vec<i64> {
    text.replace(',', "").split(|char: char| !char.is_ascii_digit()).filter_map(|word| word.parse().ok()).collect()
}

/// The rows just above the prompt.
pub(super) fn last_rows(screen: &Screen, count: usize) -> String {
    (screen.cursor.0.saturating_sub(count)..screen.cursor.0).map(|row| screen.row(row)).collect()
}

/// All that has been said since the prompt of a room or of the Hall was last answered.
fn since_last_command(screen: &Screen) -> String {
    let rows = &screen.rows()[..screen.cursor.0];
    let command = rows.iter().rposition(|row| {
        ["What now?", "(K)nock", "Enter knocks", "Enter leaves"].iter().any(|text| row.contains(text))
    });
    rows[command.unwrap_or(0)..].concat()
}

/// The number of the last room described, the lines down to its exits, and the lines since.
pub(super) fn last_room(screen: &Screen) -> Option<(i64, Vec<String>, String)> {
    let rows = &screen.rows()[..screen.cursor.0];
    let exits = rows.iter().rposition(|row| row.starts_with("Exits:"))?;
    let number = |row: &String| match row.strip_prefix("Room ") {
        Some(spoken) => spoken.split(['.', ',']).next()?.parse().ok(),
        None => row.rsplit_once('#')?.1.parse().ok(),
    };
    let title = rows[..exits].iter().rposition(|row| number(row).is_some())?;
    Some((number(&rows[title])?, rows[title + 1..=exits].to_vec(), rows[exits + 1..].join(" ")))
}

/// The key for the soda contest that is worth most, given the chance and the prize of each.
pub(super) fn best_pace(figures: &[i64]) -> &'static str {
    let paces = ["S", "G", "C"].into_iter().zip(figures.chunks_exact(2));
    paces.max_by_key(|(_, terms)| terms[0] * terms[1]).map_or("G", |(key, _)| key)
}

impl Bot {
    /// The keys to type.
    #[track_caller]
    pub fn answer(&mut self, screen: &Screen) -> String {
        let prompt = prompt(screen);
        let asks = |text| prompt.contains(text);
        let figures = numbers(&prompt);
        let above = last_rows(screen, 1);
        if !self.informed && since_last_command(screen).contains("When away") {
            self.read_figures(screen);
        }
        match () {
            _ if asks("What now?") => {
                match figures[..] {
                    [_, interest, cash] => {
                        self.interest = interest;
                        self.cash = cash;
                    }
                    [_] if prompt.starts_with("Moves") => {}
                    _ => panic!("the prompt is garbled:{screen:?}"),
                }
                return self.in_room(screen, figures[0], self.interest, self.cash);
            }
            _ if ["(C)harm", "Your answer?", "Enter finishes it"].into_iter().any(asks) => {
                self.in_bout(screen, &figures)
            }
            _ if asks("(K)nock") => self.in_hall(&figures, asks("THE OWNER")),
            _ if asks("Enter knocks") || asks("Enter leaves") => {
                self.in_hall(&numbers(&above), above.contains("the owner"))
            }
            _ if asks("How will you drink?") => best_pace(&numbers(&above)),
            _ if asks("(T)oys") || asks("What will it be?") => {
                let (key, answer) = self.errands.pop().unwrap_or(("L", String::new()));
                self.answer = answer;
                key
            }
            _ if asks("A film is") => return self.at_films(&figures),
            _ if asks("Which, 1 to 4") => return self.at_films(&numbers(&above)),
            _ if ["Charm whom?", "Use which", "Buy which", "How many?"].into_iter().any(asks) => {
                return std::mem::take(&mut self.answer) + "\r";
            }
            _ if asks("(Q)uit") || asks("Q quit") => {
                self.visited.clear();
                self.enjoyed.clear();
                self.tried.clear();
                self.informed = false;
                if asks("(N)ext") || asks("N next") { "N" } else { "Q" }
            }
            _ => "\r",
        }
        .into()
    }

    fn read_figures(&mut self, screen: &Screen) {
        self.attributes = ["Stamina", "Skill", "Knowledge", "Talent"].map(|name| figure(screen, name));
        self.level = figure(screen, ", a level");
        self.most_interest = figure(screen, "Max Interest");
        self.earplugs = figure(screen, " Earplugs");
        self.has_key = since_last_command(screen).contains("You hold a key");
        self.informed = true;
    }

    fn use_item(&mut self, item: &'static str) -> bool {
        self.answer = item.into();
        self.carried.remove(item)
    }

    /// Without manners the two Interests are in the prompt, and otherwise in the gauges above it.
    fn in_bout(&mut self, screen: &Screen, in_prompt: &[i64]) -> &'static str {
        self.informed = false;
        if prompt(screen).contains("Enter finishes it") {
            return "\r";
        }
        let figures = gauges(screen).filter(|_| in_prompt.is_empty()).map_or(in_prompt.to_vec(), |row| numbers(&row));
        let &[mine, theirs, ..] = &figures[..] else { panic!("the encounter's figures are missing:{screen:?}") };
        let doing = last_rows(screen, 2);
        let answer = MOODS.into_iter().find(|(mood, _)| says(&doing, mood)).map(|(_, key)| key);
        match () {
            _ if screen.contains("owns the place") && self.use_item(PUPPY) => "U",
            _ if mine > self.most_interest / 3 => answer.unwrap_or("A"),
            _ if theirs < self.most_interest / 8 => answer.unwrap_or("C"),
            _ => "R",
        }
    }

    fn in_hall(&mut self, figures: &[i64], owner: bool) -> &'static str {
        let &[.., level, interest, most] = figures else { panic!("the Hall's prompt has changed") };
        let wise = level <= self.level + 2 + self.level / 6 && interest > most * 2 / 5 && self.earplugs != 0;
        match () {
            _ if !self.informed => "Y",
            _ if owner && self.use_item(PEP_TALK) => "U",
            _ if owner && interest > most / 2 => "K",
            _ if wise && !owner => {
                self.informed = false;
                "K"
            }
            _ => "L",
        }
    }

    fn at_films(&mut self, figures: &[i64]) -> String {
        let &[fee, cash, left, ..] = figures else { panic!("the film booth's prompt has changed") };
        self.film_fee = fee;
        // Knowledge pays only at the levels still to come.
        let weights = [10, 9, if self.level < 70 { 11 } else { 1 }, 4];
        let neediest = (0..4).min_by_key(|&place| self.attributes[place] * 100 / weights[place]).unwrap_or(0);
        self.attributes[neediest] += 3;
        if left > 0 && cash >= fee { (neediest + 1).to_string() } else { "L".into() }
    }

    fn plan_shopping(&mut self, cash: i64) {
        let gear = if cash % 2 == 0 { ["T", "D"] } else { ["D", "T"] };
        self.errands = Vec::from_iter(gear.map(|key| (key, String::new())));
        self.errands.truncate(usize::from(cash >= 7 * self.film_fee));
        for item in [PUPPY, PEP_TALK] {
            if self.level >= AMBITION && cash >= 7 * self.film_fee && self.carried.insert(item) {
                self.errands.push(("S", item.into()));
            }
        }
        self.errands.push(("E", String::new()));
        self.informed = false;
    }

    /// The facilities that are worth a walk, the most pressing first.
    fn wishes(&self, interest: i64, cash: i64) -> Vec<&'static str> {
        let wishes = [
            (SHOP, self.earplugs < 15 && cash >= self.film_fee),
            (HALL, self.has_key && interest > self.most_interest / 2),
            (BAR, true),
            (FILMS, cash >= 2 * self.film_fee),
            (SHOP, cash >= 7 * self.film_fee),
            (JACUZZI, interest < self.most_interest / 2),
        ];
        wishes
            .into_iter()
            .filter(|&(place, due)| due && !self.enjoyed.contains(place))
            .map(|(place, _)| place)
            .collect()
    }

    /// The first step towards the nearest other room that is `wanted`, which is given `None` for one never seen.
    fn way_to(&self, wanted: impl Fn(Option<i64>) -> bool) -> Option<&'static str> {
        let mut queue = VecDeque::from([(self.room, None)]);
        let mut seen = BTreeSet::from([self.room]);
        while let Some((room, first)) = queue.pop_front() {
            for (&way, &next) in &self.rooms.get(&room)?.0 {
                if next != Some(self.room) && wanted(next) {
                    return first.or(Some(way));
                }
                queue.extend(next.filter(|&next| seen.insert(next)).map(|next| (next, first.or(Some(way)))));
            }
        }
        None
    }

    fn note_room(&mut self, room: i64, lines: &[String]) {
        if let Some(way) = self.leaving.take().filter(|_| room != self.room) {
            self.rooms.entry(self.room).or_default().0.insert(way, Some(room));
        }
        let (exits, facility) = self.rooms.entry(room).or_default();
        for way in WAYS.into_iter().filter(|way| lines.last().is_some_and(|line| line.contains(way))) {
            exits.entry(way).or_default();
        }
        let is_here = |name: &&str| lines.iter().any(|line| line.starts_with("Press V") && line.contains(name));
        *facility = [HALL, SHOP, BAR, FILMS, JACUZZI].into_iter().find(is_here);
        self.room = room;
        self.visited.insert(room);
    }

    /// The number of someone here who is worth a try, or in speech their name.
    fn prospect(&mut self, lines: &[String]) -> Option<String> {
        let fair = self.level - 5..self.level + 2 + self.level / 8;
        let people = lines.iter().filter_map(|line| line.split_once(" is here, level"));
        let equals = people.filter(|(_, level)| fair.contains(&numbers(level)[0]));
        let mut names =
            equals.map(|(who, _)| if who.starts_with('#') { numbers(who)[0].to_string() } else { who.into() });
        names.find(|name| self.tried.insert(name.clone()))
    }

    fn in_room(&mut self, screen: &Screen, moves: i64, interest: i64, cash: i64) -> String {
        let Some((room, lines, since)) = last_room(screen) else { return if moves == 0 { "Q" } else { "\r" }.into() };
        self.note_room(room, &lines);
        // In speech the news comes before the room.
        let since = if prompt(screen).starts_with("Moves") { since_last_command(screen) } else { since };
        self.has_key |= since.contains("key to the Hall of Fun");
        if !self.informed {
            return "Y".into();
        }
        let is_safe = lines.iter().any(|line| line.contains("no charming"));
        if !is_safe
            && interest > self.most_interest / 3
            && self.earplugs != 0
            && let Some(name) = self.prospect(&lines)
        {
            self.answer = name;
            return "M".into();
        }
        let wishes = self.wishes(interest, cash);
        if let Some(place) = self.rooms[&room].1.filter(|place| wishes.contains(place)) {
            let again = place == JACUZZI && !last_rows(screen, 1).contains("round");
            self.enjoyed.extend((!again).then_some(place));
            match place {
                SHOP => self.plan_shopping(cash),
                HALL => self.informed = false,
                _ => {}
            }
            return "V".into();
        }
        if moves == 0 {
            return "Q".into();
        }
        let has = |room: Option<i64>, place| room.is_some_and(|room| self.rooms[&room].1 == Some(place));
        let way = (WAYS.into_iter().find(|way| !self.has_key && since.contains(&format!("one room {way}"))))
            .or_else(|| wishes.iter().find_map(|&place| self.way_to(|room| has(room, place))))
            .or_else(|| self.way_to(|room| room.is_none()))
            .or_else(|| self.way_to(|room| room.is_some_and(|room| !self.visited.contains(&room))))
            .or_else(|| self.way_to(|_| true));
        self.leaving = way;
        way.map_or("Q".into(), |way| way[..1].to_uppercase())
    }
}
