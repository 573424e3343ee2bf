//! A caller who plays Breed's first scenario.

use super::listener::Listener;
use super::{Door, Seat, figure, fixture, is_over, prompt};
use doorjamb_dosbox::Screen;

/// Turns enough for any scenario, and a bulletin in the door's folder.
pub const DOOR: Door = Door {
    name: "breed",
    command: "BREED.EXE DOOR.SYS",
    config: ("BREED.CFG", "TURNS=999\r\nASCII=BREED.TXT\r\n"),
    next_move,
};

/// The keys that lead from the menu to a new colony in the first scenario, for [`Door::begin`].
pub const FIRST_COLONY: &str = "n1\ry";

/// The keys that lead from the menu to a seat on the Frontier.
pub const JOIN_FRONTIER: &str = "fj11";

/// On its way into the Frontier the door may be idle for less than this, while it lets other nodes in.
pub const LONGEST_PAUSE: std::time::Duration = std::time::Duration::from_millis(300);

/// Goes on past the Frontier's briefing, dispatches and paper. Gives their words, with one blank between each.
#[track_caller]
pub fn to_command_room(seat: &mut impl Seat) -> String {
    let mut screen = seat.look();
    let mut pages = Vec::new();
    while !prompt(&screen).contains("Your choice") {
        assert!(pages.len() < 50, "the pages do not end:{screen:?}");
        pages.push(screen.rows().join(" "));
        screen = seat.enter("\r");
    }
    Vec::from_iter(pages.join(" ").split_whitespace()).join(" ")
}

/// A scenario file on hardness 3, with money for anything. `win` and `lose` are a rule to a line, from line 14.
pub fn scenario(number: u16, planet: u8, win: &str, lose: &str) -> String {
    format!(
        "<Scenario>\n{number}\n<Short>\nTrial {number}\n<BeginText>\nDo well.\n<InitVars>\nP {planet}\nH 3\nA 1\nD 0\n\
         C 900000\n<WinVars>\n{win}\n<LoseVars>\n{lose}\n<End>\n"
    )
}

/// The files of a game that the first release wrote on 15 June 1994, with the config and the scenarios that it had.
pub fn release_1() -> Vec<(&'static str, Vec<u8>)> {
    let saved = ["BREED.DAT", "BREED.TOP", "BREED.001"].map(|name| (name, fixture(&format!("release-1/breed/{name}"))));
    let set_up = [
        ("BREED.CFG", format!("{}PASSWORD=w\r\n", DOOR.config.1).into()),
        ("SCEN14.SCN", scenario(14, 2, "U4 > 1", "").into()),
        ("SCEN15.SCN", scenario(15, 2, "U4 > 1", "").into()),
    ];
    saved.into_iter().chain(set_up).collect()
}

/// Lines of the turn report that the first release showed Ada after 30 more turns of that game.
pub const RELEASE_1_REPORT: [&str; 8] = [
    "The turn report for 2046.43",
    "People         -1   -1 left, homeless",
    "Ore             0   +3 mined  -3 no silo for it",
    "-15 power cuts  -8 aliens",
    "Rating         39",
    "2 people and 3 buildings share 6 squares of road",
    "Seraunde   hold 2 of the 16 planets",
    "Mutants    hold 3 of the 16 planets",
];

/// Builds what the first scenario asks for, and then ends turns.
fn next_move(screen: &Screen) -> Option<String> {
    let at_map = screen.row(0).contains("turns today") || prompt(screen).ends_with('>');
    (at_map && !is_over(screen))
        .then(|| if figure(screen, "Credits") == 1500 { "h6h62r6r424f4p4c\r" } else { "\r" }.into())
}

/// A caller who has only the stream of text, in speech or on a small terminal, and does as it advises.
#[derive(Default)]
pub struct Governor {
    /// The keys that the colony's last advice named, if they build something.
    building: Option<String>,
    /// The Frontier's pages that it has been to in this call.
    visited: String,
    /// What it has been sent since its last answer but to "More", with one blank between words.
    news: String,
}

impl Listener for Governor {
    /// It stops once it is back at the main menu.
    fn answer(&mut self, heard: &str) -> Option<String> {
        let words = Vec::from_iter(heard.split_whitespace()).join(" ");
        if let Some(page) = words.strip_suffix("[More]") {
            self.news += page;
            return Some(" ".into());
        }
        let news = core::mem::take(&mut self.news) + &words;
        let keys = match news.rsplit(' ').next().unwrap_or_default() {
            _ if news.ends_with("Press a key.") || news.ends_with("[Press a key]") => " ".into(),
            _ if news.ends_with("Order:") || news.ends_with('>') => self.govern(&news),
            "Outposts:" => Self::win_outpost(&news),
            "Market:" => Self::deal(&news),
            "Beacon:" if news.contains("Your beacon") && !news.contains("only") => "b".into(),
            _ if news.contains("Command room") => self.command(),
            _ if news.contains("Main menu") || news.contains("Quit to the board") => return None,
            // Every other question has a sound default.
            _ => "\r".into(),
        };
        Some(keys)
    }
}

impl Governor {
    fn govern(&mut self, news: &str) -> String {
        let news = news.rsplit_once("the keys.").map_or(news, |(_, after_directions)| after_directions);
        if let Some((_, advice)) = news.rsplit_once("A then ") {
            self.building = Some(format!("a{}", &advice[..1]));
        } else if news.contains("press R") {
            self.building = Some("ar".into());
        } else if ["Enter ends the turn", "sells droids", "losing money"].iter().any(|words| news.contains(words)) {
            self.building = None;
        }
        let is_stuck =
            ["DECIDE", "cannot pay", "No free square", "last turn."].iter().any(|words| news.contains(words));
        self.building.clone().filter(|_| !is_stuck).unwrap_or("\r".into())
    }

    /// It looks at each of these pages once a day.
    fn command(&mut self) -> String {
        let page = "ombcg".chars().find(|&page| !self.visited.contains(page)).unwrap_or('q');
        self.visited.push(page);
        page.into()
    }

    /// Asks for the list, and sends settlers to a free outpost or else cruisers to one that natives hold.
    fn win_outpost(news: &str) -> String {
        let order = |owner, keys| Self::letter_before(news, owner).map(|letter| format!("{letter}{keys}"));
        match order("; natives, 6 guns", "w\r").into_iter().chain(order("; free.", "s")).collect::<String>() {
            keys if !keys.is_empty() => keys + "\r",
            _ if news.contains("Space lists") && !news.contains("A, ") => " ".into(),
            _ => "\r".into(),
        }
    }

    fn deal(news: &str) -> String {
        Self::letter_before(news, " sells 4 crystal").map_or("\r".into(), String::from)
    }

    /// The key of the first line of a list that has `words`.
    fn letter_before(list: &str, words: &str) -> Option<char> {
        let (before, _) = list.split_once(words)?;
        let key = before.split(' ').rfind(|word| matches!(word.as_bytes(), [b'A'..=b'P', b',']))?;
        key.chars().next()
    }
}
