//! The harness's FOSSIL against FSC-0015.

use doorjamb_dosbox::com::code_asm::*;
use doorjamb_dosbox::{Call, Drive, Fossil, FossilState, Machine, Registers, code};

use crate::programs::*;

fn driver(fossil: Fossil) -> Call {
    Machine::new(&Drive::new()).fossil(fossil).boot("REM").unwrap()
}

/// ES is 0, and DI too, so block calls are made with CX = 0 or by a program.
fn ask(call: &mut Call, function: u16) -> u16 {
    call.probe().interrupt(0x14, Registers { ax: function, ..Registers::default() }).ax
}

#[test]
fn it_is_found_and_opened_as_the_specification_says() {
    let mut call = driver(Fossil::Ours);
    let probe = call.probe();
    let handler = probe.interrupt(0x21, Registers { ax: 0x3514, ..Registers::default() });
    assert_eq!(probe.peek(handler.es, handler.bx + 6, 3), [0x54, 0x19, 0x1B]);
    let opened = probe.interrupt(0x14, Registers { ax: 0x0400, cx: 77, ..Registers::default() });
    assert_eq!((opened.ax, opened.bx, opened.cx, opened.dx), (0x1954, 0x051B, 77, 0));
    assert_ne!(probe.interrupt(0x14, Registers { ax: 0x0400, dx: 1, ..Registers::default() }).ax, 0x1954);
    assert_eq!(ask(&mut call, 0x0300), 0x6088);
}

#[test]
fn single_bytes_purges_dtr_and_rate() {
    let mut call = driver(Fossil::Ours);
    ask(&mut call, 0x0400);
    assert_eq!(ask(&mut call, 0x0C00), 0xFFFF);
    call.send("ab").wait_until("input", |call| ask(call, 0x0300) & 0x100 != 0);
    assert_eq!([0x0C00, 0x0200, 0x0200, 0x0C00].map(|function| ask(&mut call, function)), [97, 97, 98, 0xFFFF]);
    call.send("c").wait_until("input", |call| ask(call, 0x0C00) == 99);
    ask(&mut call, 0x0A00);
    assert_eq!(ask(&mut call, 0x0C00), 0xFFFF);

    ask(&mut call, 0x0F02);
    call.set_cts(false);
    assert_eq!((0..70).map(|_| ask(&mut call, 0x0B2D)).sum::<u16>(), 64);
    assert_eq!(ask(&mut call, 0x0300), 0x0088);
    ask(&mut call, 0x0900);
    call.set_cts(true);
    ask(&mut call, 0x0158);
    assert_eq!(call.wait_for("X").bytes(), b"X");

    ask(&mut call, 0x0600);
    ask(&mut call, 0x00A3);
    let state = FossilState { open: true, opens: 1, closes: 0, rate_sets: 1, dtr_lowered: true, flow: 2 };
    assert_eq!(call.probe().fossil(), state);
    let uart = call.start().wait_exit().after.uart.unwrap();
    assert_eq!((uart.divisor, uart.lcr, call.dtr()), (48, 3, false));
}

#[test]
fn blocks_come_up_short_and_high_halves_are_spoilt() {
    let machine = program(|a| {
        code!(a;
            xor edx, edx; mov ah, 0x04; int 0x14;
            mov di, 0x1000; mov cx, 500; mov ah, 0x19; int 0x14; mov word_ptr(0x2000), ax;
            mov dword_ptr(0x2002), edx;
            mov di, 0x2008; mov ah, 0x1B; int 0x14; mov word_ptr(0x2006), ax;
            mov ah, 0x40; mov bx, 1; mov cx, 12; mov dx, 0x2000; int 0x21;
        )?;
        exit(a)
    });
    let exit = machine.fossil(Fossil::Ours).capture_stdout().call("T").wait_exit();
    assert_eq!(exit.stdout, [64, 0, 0, 0, 0xAD, 0xDE, 19, 0, 19, 0, 5, 1]);
    assert_eq!(exit.changes().len(), 1, "an open driver shows in the IER");
}

#[test]
fn a_door_that_closes_it_leaves_no_trace() {
    let mut call = fossil_door(0).fossil(Fossil::Ours).call("T");
    assert!(call.settle().probe().fossil().open);
    assert_eq!(call.send(QUIT).wait_exit().changes(), [""; 0]);
    assert_eq!(call.probe().fossil(), FossilState { opens: 1, closes: 1, flow: 2, ..FossilState::default() });
}

#[test]
fn wedged_it_takes_nothing_but_still_reports_carrier() {
    let mut call = fossil_door(0).fossil(Fossil::Wedged).call("T");
    assert_eq!(call.settle().bytes(), b"");
    assert_eq!(call.hang_up().wait_exit().errorlevel, LOST);
}

#[test]
fn a_testers_driver_is_loaded_with_its_arguments() {
    let folder = Drive::new();
    let keep_arguments = doorjamb_dosbox::com::Com::program(|a| {
        code!(a; xor ax, ax; mov es, ax; mov si, 0x82; mov di, 0x4F0; movsw; movsw;).and_then(|()| exit(a))
    });
    folder.write("mine.com", keep_arguments.unwrap());
    assert_eq!(driver(Fossil::Driver(folder.path("mine.com"), "/L=9".into())).probe().peek(0, 0x4F0, 4), b"/L=9");
}
