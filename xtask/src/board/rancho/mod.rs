//! A caller who plays Rancho Nevada, and resorts to play in.

mod bot;
pub mod crowd;
mod phrases;
mod regular;

pub use bot::Bot;
pub use crowd::crowded;
pub use phrases::{messages, says};
pub use regular::Regular;

use super::{Door, Seat, prompt};
use doorjamb_dosbox::Screen;

/// The shipped settings. A [`Bot`] plays it, since its moves depend on more than one screen.
pub const DOOR: Door = Door {
    name: "rancho",
    command: "RANCHO.EXE -B",
    config: ("RANCHO.CFG", include_str!("../../../../assets/rancho/RANCHO.CF_")),
    next_move: |_| None,
};

macro_rules! no_scenes {
    () => {
        "Scenes 0\r\nSerials No\r\nFavours No\r\nPlaces No\r\n"
    };
}

/// The settings that switch every add-on off.
pub const NO_SCENES: &str = no_scenes!();

/// The settings for [`park`]: nobody is there, play starts on its porch, and no scene interrupts it.
pub const PARK_CONFIG: &str = concat!("Employees 0\r\nStart 10\r\nVKRKEY\r\n", no_scenes!());

/// A small maze. Rooms 1 to 9 run from west to east, each with the facility of its number, and end in the porch, 10.
/// North of that is a dark room, 11; south a safe one, 12; and up the only one that costs a move to leave, 13. So
/// nothing happens by chance anywhere else.
pub fn park() -> String {
    let row = (1..10)
        .map(|n| format!("room {n}\ndesc in booth {n}.\nspecial {n}\nwest {}\neast {}\nfree\nend\n", n - 1, n + 1));
    let rest = "room 10\ndesc on the porch.\nwest 9\nnorth 11\nsouth 12\nup 13\nfree\nend\n\
                room 11\ndesc in the cellar.\nsouth 10\nspecial atm\ndark\nfree\nend\n\
                room 12\ndesc in the chapel.\nnorth 10\nsafe\nfree\nend\n\
                room 13\ndesc in the attic.\ndown 10\nend\n";
    row.chain([rest.into()]).collect::<String>().replace('\n', "\r\n")
}

/// The files of a game that the first release saved, by name. `tests/fixtures/release-1/rancho/README.md` says who is
/// in it.
pub fn first_release() -> Vec<(String, Vec<u8>)> {
    let names = ["USR", "MSG", "SCB", "EVT", "WHO", "MKR", "001"].map(|extension| format!("RANCHO.{extension}"));
    names.map(|name| (name.clone(), super::fixture(&format!("release-1/rancho/{name}")))).into()
}

/// Presses Enter until the room's prompt comes, and gives each screen on the way, that one last.
#[track_caller]
pub fn to_room(seat: &mut impl Seat) -> Vec<Screen> {
    let mut screens = vec![seat.look()];
    while !screens.last().is_some_and(|screen| prompt(screen).contains("What now?")) {
        screens.push(seat.enter("\r"));
        assert!(screens.len() < 60, "Enter leads to no room:{:?}", seat.look());
    }
    screens
}

/// Types `keys`, and checks that the screen then has the message `name`.
#[track_caller]
pub fn expect(seat: &mut impl Seat, keys: &str, name: &str) -> Screen {
    let screen = seat.enter(keys);
    assert!(says(&screen.rows().join(" "), name), "no {name}:{screen:?}");
    screen
}

/// The last row that has both sides' Interest in an encounter, the caller's first.
pub fn gauges(screen: &Screen) -> Option<String> {
    screen.rows().into_iter().rfind(|row| {
        let figures = row.trim_start().strip_prefix("You ").unwrap_or_default();
        figures.contains(" vs ") || figures.starts_with(char::is_numeric) && figures.contains(", them ")
    })
}
