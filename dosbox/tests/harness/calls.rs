//! Phoning a door.

use doorjamb_dosbox::{Colour, Fossil, Port};

use crate::programs::*;

#[test]
fn a_call_shows_colours_and_ends_with_the_carrier() {
    for machine in [uart_door(Port::com(1)), fossil_door(0).fossil(Fossil::Ours)] {
        let mut call = machine.call("T");
        let screen = call.wait_for("Hello").settle().screen();
        assert_eq!((screen.to_string().as_str(), screen.cursor), ("╔═ Hello\n>", (1, 2)));
        assert_eq!((screen.cell(0, 0).foreground(), screen.cell(0, 0).background()), (Colour::Yellow, Colour::Blue));
        assert_eq!(call.press("a"), b"a");
        call.terminal().check().unwrap();
        let exit = call.hang_up().wait_exit();
        assert_eq!(exit.errorlevel, LOST);
        assert!(exit.since_hang_up.unwrap().as_millis() < 200, "{:?}", exit.since_hang_up);
    }
}
