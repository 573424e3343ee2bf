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

/// A scenario file on hardness 3, with money for anything. `win` and `lose` are a rule to a line, from line 14.
pub fn scenario(number: u16, planet: u8, win: &str, lose: &str) -> String {
    format!(
        "<Scenario>\n{number}\n<Short>\nTrial {number}\n<BeginText>\nDo well.\n<InitVars>\nP {planet}\nH 3\nA 1\nD 0\n\
         C 900000\n<WinVars>\n{win}\n<LoseVars>\n{lose}\n<End>\n"
    )
}

/// Builds what the first scenario asks for, and then ends turns.
fn next_move(screen: &Screen) -> Option<String> {
    let at_map = screen.row(0).contains("turns today") || prompt(screen).starts_with("Row ");
    (at_map && !is_over(screen))
        .then(|| if figure(screen, "Credits") == 1500 { "h6h62r6r424f4p4c\r" } else { "\r" }.into())
}
