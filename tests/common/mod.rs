//! What the emulator tests share. `xtask::board` installs a door, reads its screens and plays it.
#![allow(dead_code, unused_imports, reason = "each test program uses a part")]

pub use doorjamb_dosbox::*;
pub use xtask::board::*;

/// Waits for the end of a call. Checks its errorlevel, that the machine is as it was found, that DTR stayed up, and
/// that all that was sent is fit for any terminal.
#[track_caller]
pub fn ends(call: &mut Call, errorlevel: u8) -> Exit {
    let exit = call.wait_exit();
    assert_eq!(exit.errorlevel, errorlevel, "the local screen:{:?}", exit.screen);
    assert_eq!(exit.changes(), [""; 0]);
    if let Some(uart) = exit.after.uart {
        assert!(uart.mcr & 1 != 0 && !call.dtr_was_lowered(), "DTR fell");
    }
    // Carrier may fall at any byte.
    if errorlevel == 1 {
        is_fit_so_far(call.terminal());
    } else {
        call.terminal().check().unwrap();
    }
    exit
}

/// Checks that a stream which may have been cut short is fit for any terminal.
#[track_caller]
pub fn is_fit_so_far(terminal: &Terminal) {
    if let Err(fault) = terminal.check() {
        assert!(fault.to_string().ends_with("the stream ends inside an escape sequence"), "{fault}");
    }
}
