//! Phoning a door.

use std::time::Duration;

use doorjamb_dosbox::com::code_asm::*;
use doorjamb_dosbox::com::{Com, Idioms};
use doorjamb_dosbox::{Colour, Drive, Fossil, Machine, Port, code};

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

#[test]
fn every_byte_crosses_both_ways() {
    let keys: Vec<u8> = (0..=255).filter(|key| !(QUIT.to_owned() + THINK).as_bytes().contains(key)).collect();
    let mut call = fossil_door(0).fossil(Fossil::Ours).rate(115_200).call("T");
    assert_eq!(call.settle().press(keys.repeat(10)), keys.repeat(10));
}

#[test]
fn every_port_and_interrupt_line_works() {
    let standard = (1..=4).map(|number| (Port::com(number), number as u32 - 1));
    let unusual = (2..=15).map(|irq| (Port { base: if irq % 2 == 0 { 0x1A0 } else { 0x280 }, irq }, 0));
    for (port, number) in standard.chain(unusual) {
        let mut call = fossil_door(number).port(port).fossil(Fossil::Ours).call("T");
        // Without its interrupt the driver would send one FIFO of output for each timer tick.
        let timing = call.timed([b'x'; 300]).unwrap();
        assert!(timing.bytes == 300 && timing.last_byte.as_millis() < 200, "{port:?}: {timing:?}");
    }
}

#[test]
fn settling_outlasts_thought_and_a_slow_line() {
    let mut call = fossil_door(0).fossil(Fossil::Ours).rate(9600).call("T");
    assert_eq!(call.settle().press(THINK), [b'*'; LONG]);
    let mut call = uart_door(Port::com(2)).rate(300).call("T");
    assert_eq!(call.settle().press("slowly"), b"slowly");
}

#[test]
fn the_stopwatch_agrees_with_the_instructions_and_the_rate() {
    for rate in [2400, 38_400, 115_200] {
        let mut call = uart_door(Port::com(1)).rate(rate).call("T");
        let byte = 10.0 / f64::from(rate);
        let greeting = call.timed("a").unwrap();
        assert!(greeting.bytes == 1 && greeting.first_byte.as_secs_f64() < 0.002, "{rate}: {greeting:?}");
        let long = call.timed(THINK).unwrap();
        println!("{rate}: {greeting:?} {long:?}");
        let thought = f64::from(THOUGHT) / 6e6;
        assert!((thought..thought * 1.15).contains(&long.first_byte.as_secs_f64()), "{rate}: {long:?}");
        let sending = (long.last_byte - long.first_byte).as_secs_f64();
        assert!((0.98..1.03).contains(&(sending / byte / LONG as f64)), "{rate}: {long:?}");
        assert!((0.97..1.02).contains(&long.line_fill), "{rate}: {long:?}");
    }
}

#[test]
fn the_stopwatch_times_the_first_screen_and_knows_silence() {
    let mut call = fossil_door(0).fossil(Fossil::Ours).boot("T").unwrap();
    let first = call.timed_start().unwrap();
    assert!(first.bytes == call.bytes().len() && first.first_byte < first.last_byte, "{first:?}");
    call.probe().wedge_fossil(true);
    assert_eq!(call.timed("a"), None);
}

#[test]
fn dropping_cts_blocks_output_until_it_is_raised() {
    for machine in [uart_door(Port::com(1)), fossil_door(0).fossil(Fossil::Ours)] {
        let mut call = machine.call("T");
        assert_eq!(call.settle().set_cts(false).press("a"), b"");
        call.set_cts(true).wait_for("> a");
        assert_eq!(call.set_cts(false).press(THINK), b"");
        assert_eq!(call.hang_up().wait_exit().errorlevel, LOST);
    }
}

#[test]
fn a_modems_last_words_are_there_when_carrier_goes() {
    let count_after_loss = program(|a| {
        code!(a;
            mov al, 1; write_port 0x3FA; write_port 0x3F8;
            @up read_port 0x3FE; test al, 0x80; jnz up;
            mov cl, 0;
            @next read_port 0x3FD; test al, 1; jz done; read_port 0x3F8; inc cl; jmp next;
            @done mov al, cl;
        )?;
        exit(a)
    });
    let mut call = count_after_loss.call("T");
    call.wait_until("the FIFO to be on", |call| !call.bytes().is_empty());
    assert_eq!(call.hang_up_with("\r\nNO CARRIER\r\n").wait_exit().errorlevel, 14);
}

#[test]
fn a_blink_of_dtr_is_seen() {
    let mut call = program(|a| code!(a; write_uart Port::com(1), &[(4, 2), (4, 3)];).and_then(|()| exit(a))).call("T");
    call.wait_exit();
    assert!(call.dtr_was_lowered() && call.dtr());
    let mut call = program(exit).call("T");
    call.wait_exit();
    assert!(!call.dtr_was_lowered() && call.dtr());
}

#[test]
fn a_failed_wait_shows_the_screen_and_the_reason() {
    let mut call = uart_door(Port::com(1)).call("T");
    let error = call.settle().send(QUIT).try_wait_until("pigs", |_| false).unwrap_err().to_string();
    assert!(error.contains("waiting for pigs: the command ended with errorlevel 0"), "{error}");
    assert!(error.contains(" 0|╔═ Hello"), "{error}");

    let mut call = uart_door(Port::com(1)).patience(Duration::from_millis(50)).call("T");
    let error = call.try_wait_until("pigs", |_| false).unwrap_err().to_string();
    assert!(error.contains("gave up after 50ms"), "{error}");
}

#[test]
fn two_machines_see_each_others_new_files() {
    let wait_for_file = Com::program(|a| {
        code!(a;
            mov word_ptr(0x2000), u32::from(b'F');
            @again hlt; mov dx, 0x2000; mov ax, 0x3D00; int 0x21; jc again;
        )?;
        exit(a)
    });
    let drive = Drive::new();
    let mut waiter = Machine::new(drive.write("T.COM", wait_for_file.unwrap())).local("T");
    waiter.wait_until("a few attempts", |call| call.probe().counters().opens > 2);
    Machine::new(&drive).before("ECHO up>F").run("REM");
    waiter.wait_exit();
}
