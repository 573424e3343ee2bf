//! A caller who plays Breed's first scenario.

use super::{Door, figure, is_over, prompt};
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

/// Builds what the first scenario asks for, and then ends turns.
fn next_move(screen: &Screen) -> Option<String> {
    let at_map = screen.row(0).contains("turns today") || prompt(screen).starts_with("Row ");
    (at_map && !is_over(screen)).then(|| if figure(screen, "Credits") == 1500 { "h6h22f4p\r" } else { "\r" }.into())
}
