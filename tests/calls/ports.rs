//! UARTs and FOSSILs, wherever they are and however they are set.

use crate::common::*;
use std::time::Duration;

fn command(switches: &str) -> String {
    format!("{} {switches}", cover11::DOOR.command)
}

/// A door that only polled would work too, so this also looks for its handler on the vector.
fn talks(board: &Board, port: Port, switches: &str) {
    let call = &mut board.machine().port(port).call(&command(switches));
    to_menu(call);
    let line = u16::from(if port.irq == 2 { 9 } else { port.irq });
    let vector = call.probe().peek(0, 4 * (line + if line < 8 { 0x08 } else { 0x68 }), 4);
    let masks = u16::from_le_bytes([0x21, 0xA1].map(|port| call.probe().read_port(port)));
    // A lost edge would leave each 16 bytes waiting for a timer tick.
    assert!(call.timed("\x12").unwrap().line_fill > 0.5, "{port:?} does not interrupt");
    let after = ends(call.send("q"), 0).after;
    assert_eq!(masks & 1 << line, 0);
    let (segment, _) = after.vectors[usize::from(line + if line < 8 { 0x08 } else { 0x68 })];
    assert_ne!(vector[2..], segment.to_le_bytes());
}

#[test]
fn com1_to_com4() {
    let board = Board::new(&cover11::DOOR);
    (1..=4).for_each(|port| talks(board.expect(Caller { port, ..ADA }), Port::com(port.into()), ""));
    talks(&board, Port::com(2), "/PORT=2");
}

#[test]
fn any_base_and_irq() {
    let board = Board::new(&cover11::DOOR);
    for irq in [2, 5, 10, 15] {
        talks(&board, Port { base: 0x2A8, irq }, &format!("/BASE=2A8 /IRQ={irq}"));
    }
}

#[test]
fn a_move_at_300_bps() {
    let board = Board::new(&cover11::DOOR);
    board.expect(Caller { ansi: false, minutes: 1440, ..ADA });
    let call = &mut board.machine().rate(300).turbo().call(&command("/IDLE=0"));
    let screen = board.door.begin(call, "p");
    assert_eq!(figure(&call.enter(&(board.door.next_move)(&screen).unwrap()), "Points"), 20);
    ends(call.send("qq"), 0);
    assert!(call.screen().contains("Goodbye, Ada Quill."), "the last words left before the door did");
}

#[test]
fn a_key_cuts_a_long_screen_short() {
    let board = Board::new(&guppies::DOOR);
    let call = &mut board.machine().rate(9600).boot(board.door.command).unwrap();
    // CTS holds the title back until the key is in, however late this thread runs.
    call.set_cts(false).start().settle().send(" ").set_cts(true).wait_for("Your choice").settle();
    assert!(!call.bytes().windows(9).any(|text| text == b"Nine bets"), "the whole title was sent");
    assert!(call.screen().contains("Welcome, Ada Quill."));
}

#[test]
fn the_rate_is_left_alone_unless_it_is_given() {
    let board = Board::new(&cover11::DOOR);
    // The drop file says 38,400, and the port is at 115,200.
    for (switches, shares) in [("", 0.7..1.1), ("/RATE=19200", 0.15..0.18)] {
        let call = &mut board.machine().call(&command(switches));
        to_menu(call);
        let share = call.timed("\x12").unwrap().line_fill;
        assert!(shares.contains(&share), "{switches}: {share}");
        ends(call.send("q"), 0);

        let call = &mut board.machine().fossil(Fossil::Ours).call(&command(switches));
        assert_eq!(call.wait_for("Press a key").probe().fossil().rate_sets, u16::from(!switches.is_empty()));
    }
}

#[test]
fn cts_stops_output_and_none_is_lost() {
    let board = Board::new(&cover11::DOOR);
    for machine in [board.machine(), board.machine().fossil(Fossil::Ours)] {
        let call = &mut machine.call(&command(""));
        let menu = to_menu(call);
        assert_eq!(call.set_cts(false).press("\x12"), b"");
        let from = call.bytes().len();
        call.set_cts(true).wait_until("the menu again", |call| call.bytes().len() > from + 500 && call.look() == menu);
        ends(call.send("q"), 0);

        let call = &mut machine.boot(&command("/NOCTS")).unwrap();
        to_menu(call.set_cts(false).start());
        ends(call.send("q"), 0);
    }
}

#[test]
fn nocd_outlives_carrier() {
    let board = Board::new(&cover11::DOOR);
    for machine in [board.machine(), board.machine().fossil(Fossil::Ours)] {
        let call = &mut machine.boot(&command("/NOCD /NOCTS")).unwrap();
        call.hang_up().start().wait_for_local("Press a key").probe().type_text(" q");
        ends(call, 0);
    }
}

#[test]
fn a_port_that_cannot_be_used_is_reported() {
    let board = Board::new(&cover11::DOOR);
    for (switches, message) in [
        ("/PORT=2", "COM2: no FOSSIL serves it, and no UART answers at 02F8h"),
        ("/PORT=5", "COM5: no FOSSIL serves it; give its UART's /BASE and /IRQ"),
        ("/RATE=14000", "COM1: cannot be set to 14000 bps"),
        ("/RATE=57600", "COM1: cannot be set to 57600 bps"),
    ] {
        let exit = ends(&mut board.machine().fossil(Fossil::Ours).call(&command(switches)), 7);
        assert!(exit.screen.contains(message), "{:?}", exit.screen);
        assert!(board.text("DOORJAMB.LOG").contains(message));
    }
}

/// The driver here answers as X00 does for a port that has no UART.
#[test]
fn a_port_that_a_fossil_opens_though_it_is_not_there_is_reported() {
    use com::code_asm::*;
    use com::{Com, Idioms, VARIABLES};

    let mut com = Com::new(VARIABLES + 4);
    // A short jump over the signature.
    let entry = com.data(&[0xEB, 7, 0, 0, 0, 0, 0x54, 0x19, 0x1B]);
    com.routine(|a| code!(a; cmp ah, 0x04; mov ax, 0x60FF; jne done; mov ax, 0x1954; @done iret;)).unwrap();
    let driver = com.finish(|a| code!(a; hook 0x14, entry.into(), VARIABLES; stay_resident 0x400;)).unwrap();
    let board = Board::new(&cover11::DOOR);
    board.write("DRIVER.COM", driver).expect(Caller { port: 3, ..ADA });
    for switches in ["", "/CHECK"] {
        let exit = ends(&mut board.machine().before("DRIVER.COM").call(&command(switches)), 7);
        assert!(exit.screen.contains("COM3: no FOSSIL serves it, and no UART answers"), "{:?}", exit.screen);
        assert!(switches.is_empty() || exit.screen.contains("A FOSSIL is loaded"));
    }
}

#[test]
fn a_fossil_is_left_open_or_closed_as_it_was_found() {
    let board = Board::new(&cover11::DOOR);
    for open in [false, true] {
        // Slow enough that the UART is still sending when the door could close the port.
        let call = &mut board.machine().rate(9600).fossil(Fossil::Ours).boot(&command("/PLAIN")).unwrap();
        if open {
            call.probe().interrupt(0x14, Registers { ax: 0x0400, ..Registers::default() });
        }
        to_menu(call.start());
        assert!(call.probe().screen().contains("COM1 FOSSIL"));
        ends(call.send("q"), 0);
        let state = call.probe().fossil();
        assert_eq!((state.open, state.closes, state.dtr_lowered), (open, u16::from(!open), false));
        assert_eq!(state.flow, 0xF2, "RTS/CTS, under the high nibble that FSC-0015 asks for");
        assert!(call.bytes().ends_with(b"Goodbye, Ada Quill.\r\n"), "{:?}", call.screen());
    }
    let call = &mut board.machine().fossil(Fossil::Ours).call(&command("/NOFOSSIL"));
    to_menu(call);
    assert_eq!(call.probe().fossil().opens, 0);
    ends(call.send("q"), 0);
}

#[test]
fn a_wedged_fossil_does_not_hold_the_line_for_ever() {
    let board = Board::new(&cover11::DOOR);
    let call = &mut board.machine().fossil(Fossil::Wedged).turbo().call(&command("/IDLE=0"));
    assert!((30..33).contains(&ends(call, 3).elapsed.as_secs()));
    assert_eq!(board.text("DOORJAMB.LOG").matches("took no output for 30 seconds").count(), 1);
}

#[test]
fn a_waiting_door_gives_its_time_away() {
    let board = Board::new(&cover11::DOOR);
    for multitasker in [Multitasker::None, Multitasker::Windows, Multitasker::Desqview] {
        let call = &mut board.machine().multitasker(multitasker).call(&command(""));
        let before = call.settle().probe().counters();
        let used = call.wait_emulated(Duration::from_millis(500)).probe().counters() - before;
        let desqview = multitasker == Multitasker::Desqview;
        assert_eq!((used.desqview_calls >= 8, used.idle_calls >= 8), (desqview, !desqview), "{used:?}");
        assert_eq!(used.disk(), Counters::default());
    }
    // The probe ends a halt whenever it is asked anything, so it is left alone for a second of its own.
    let call = &mut board.machine().call(&command(""));
    let before = call.settle().probe().counters();
    let from = call.probe().now();
    std::thread::sleep(Duration::from_secs(1));
    let used = call.probe().counters() - before;
    let span = call.probe().now() - from;
    assert!(f64::from(used.idle_calls) < 20.0 * span.as_secs_f64() + 10.0, "it spins: {used:?} in {span:?}");
}
