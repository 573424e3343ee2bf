//! Bochs and QEMU, with the stand-in DOS and the probe for a modem.

use doorjamb_dosbox::com::code_asm::*;
use doorjamb_dosbox::com::{Com, Idioms, VARIABLES};
use doorjamb_dosbox::{Drive, Emulator, Machine, Port, code};

use crate::programs::{exit, machine};

fn both(image: Vec<u8>) -> [Machine; 2] {
    [Emulator::Bochs, Emulator::Qemu].map(|emulator| machine(image.clone()).emulator(emulator).turbo())
}

#[test]
fn a_program_gets_its_memory_files_and_errorlevel() {
    let mut com = Com::new(VARIABLES);
    let name = com.data(b"made.txt\0");
    let text = com.data(b"\xFFhello$");
    let image = com.finish(|a| {
        code!(a;
            mov ah, 9; mov dx, text; int 0x21;
            mov ah, 0x3C; mov dx, name; int 0x21; mov bx, ax; mov ah, 0x40; mov cx, 6; mov dx, text; int 0x21;
            mov ax, 0x4C2A; int 0x21;
        )
    });
    let image = image.unwrap();
    for emulator in [Emulator::Bochs, Emulator::Qemu] {
        let drive = Drive::new();
        let exit = Machine::new(drive.write("A/T.COM", &image)).emulator(emulator).dir("A").free_kb(100).run("T.COM");
        assert_eq!((exit.errorlevel, &exit.stdout[..], exit.before.free_bytes), (42, &b"\xFFhello"[..], 102_400));
        assert_eq!((drive.read("A/MADE.TXT"), exit.changes()), (exit.stdout, vec![]));
    }
}

#[test]
fn the_signals_reach_the_uart_and_dtr_comes_back() {
    let base = Port::com(2).base;
    // Answers each byte with the modem's signals. A zero lowers DTR for a moment, and loss of carrier ends it.
    let image = Com::program(|a| {
        code!(a;
            @wait mov ax, 0x1680; int 0x2F; read_port base + 6; and al, 0xF0; mov bl, al; jns done;
            read_port base + 5; test al, 1; jz wait;
            read_port base; test al, al; jnz answer; write_uart Port::com(2), &[(4, 2), (4, 3)];
            @answer mov al, bl; write_port base; jmp wait;
            @done zero_bytes;
        )
        .and_then(|()| exit(a))
    });
    for machine in both(image.unwrap()) {
        let mut call = machine.port(Port::com(2)).call("T.COM");
        assert_eq!((call.press([0xFF]), call.set_cts(false).press("x")), (vec![0xB0], vec![0xA0]));
        assert!(call.dtr() && !call.dtr_was_lowered());
        assert_eq!(call.set_cts(true).press([0]), [0xB0]);
        assert!(call.dtr() && call.dtr_was_lowered());
        assert_eq!(call.hang_up().wait_exit().errorlevel, 0);
    }
}

#[test]
fn a_trapped_read_turns_on_neither_interrupts_nor_single_steps() {
    // The sum's flags are still to be worked out at the trap, and the base has the bits of both IF and TF.
    let image = Com::program(|a| {
        code!(a;
            cli; pushf; popf; mov dx, 6; mov bx, u32::from(Port::com(1).base); add dx, bx; in_ al, dx;
            pushf; pop ax; sti; mov al, ah; and al, 3;
        )
        .and_then(|()| exit(a))
    });
    for machine in both(image.unwrap()) {
        assert_eq!(machine.call("T.COM").wait_exit().errorlevel, 0);
    }
}

#[test]
fn an_8250_has_no_fifo_and_no_scratch_register() {
    let port = Port::com(1);
    let image = Com::program(|a| {
        code!(a;
            write_uart port, &[(2, 0xC1), (7, 0x05)];
            read_port port.base + 2; and al, 0xC0; mov bl, al; read_port port.base + 7; and al, 0x0F; or al, bl;
        )
        .and_then(|()| exit(a))
    });
    for machine in both(image.unwrap()) {
        assert_eq!(machine.call("T.COM").wait_exit().errorlevel, 0xC5);
        assert_eq!(machine.no_fifo().call("T.COM").wait_exit().errorlevel, 0x0F);
    }
}

#[test]
fn without_a_fifo_bochs_loses_a_burst() {
    let port = Port::com(1);
    let image = Com::program(|a| {
        code!(a; write_uart port, &[(2, 0x01)]; write_uart port, &[(0, b'x'); 16];).and_then(|()| exit(a))
    });
    let [bochs, _] = both(image.unwrap());
    for (machine, arrived) in [(bochs.clone(), 16), (bochs.no_fifo(), 2)] {
        let mut call = machine.call("T.COM");
        call.wait_exit();
        assert_eq!(call.bytes().len(), arrived);
    }
}

#[test]
fn what_a_machine_cannot_be_is_refused() {
    let drive = Drive::new();
    let machine = Machine::new(drive.write("JUNK.IMG", [7; 2000]));
    let junk = drive.path("JUNK.IMG");
    for (machine, refusal) in [
        (machine.clone().no_fifo(), "no UART without a FIFO"),
        (machine.clone().emulator(Emulator::Bochs).port(Port { base: 0x3F8, irq: 5 }), "one of COM1 to COM4"),
        (machine.clone().device(&junk, ""), "needs a boot disk"),
        (machine.clone().boot_disk(drive.path("NONE.IMG")), "cannot read"),
        (machine.boot_disk(junk), "JUNK.IMG is not the image of a DOS floppy"),
    ] {
        let error = machine.boot("T.COM").err().expect(refusal).to_string();
        assert!(error.contains(refusal), "{error}");
    }
}
