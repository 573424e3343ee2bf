//! Each setting of a machine reaches the DOS program.

use doorjamb_dosbox::com::code_asm::*;
use doorjamb_dosbox::com::{Com, VARIABLES};
use doorjamb_dosbox::{Cpu, Drive, Fossil, Machine, Port, Video, code};

use crate::programs::{exit, machine, program};

#[test]
fn run_gives_output_and_the_exact_errorlevel() {
    for errorlevel in [0, 1, 255] {
        let mut com = Com::new(VARIABLES);
        let text = com.data(b"\xB0\xFF hello\r\n$");
        let image = com.finish(|a| code!(a; mov dx, text; mov ah, 9; int 0x21; mov ax, 0x4C00 + errorlevel; int 0x21;));
        let exit = machine(image.unwrap()).run("T");
        assert_eq!((u32::from(exit.errorlevel), &exit.stdout[..]), (errorlevel, &b"\xB0\xFF hello\r\n"[..]));
        assert_eq!(exit.before, exit.after);
    }
}

#[test]
#[should_panic(expected = "Bad command or filename")]
fn a_missing_program_is_no_success() {
    Machine::new(&Drive::new()).run("NOTHERE.EXE");
}

#[test]
fn stdin_directory_earlier_commands_and_batch_files() {
    let drive = Drive::new();
    let read_key = Com::program(|a| code!(a; mov ah, 8; int 0x21;).and_then(|()| exit(a))).unwrap();
    drive.write("A/B/T.COM", read_key).write("A/B/GO.BAT", "@ECHO OFF\r\nT <IN.TXT\r\n");
    let machine = Machine::new(&drive).dir("A\\B").before("ECHO Z>IN.TXT");
    assert_eq!(machine.clone().stdin("IN.TXT").run("T").errorlevel, b'Z');
    assert_eq!(machine.run("GO.BAT").errorlevel, b'Z');
    assert_eq!(drive.read("A\\B\\IN.TXT"), b"Z\r\n");
}

#[test]
fn the_processor_shows_in_the_flags() {
    // Bits 12-15 stay set on an 8086 and clear on a 286; a 386 keeps bits 12-14.
    let machine = program(|a| {
        code!(a; mov ax, 0x7200; push ax; popf; pushf; pop ax; mov al, ah; and al, 0xF0;)?;
        exit(a)
    });
    let flags = [Cpu::I8086, Cpu::I286, Cpu::I386].map(|cpu| machine.clone().cpu(cpu).run("T").errorlevel);
    assert_eq!(flags, [0xF0, 0x00, 0x70]);
}

#[test]
fn cycles_set_the_speed() {
    let machine = program(|a| code!(a; mov ecx, 1_500_000; @spin dec ecx; jnz spin;).and_then(|()| exit(a))).turbo();
    for (cycles, millis) in [(6000, 500), (1500, 2000)] {
        let elapsed = machine.clone().cycles(cycles).run("T").elapsed.as_millis();
        assert!((millis * 9 / 10..millis * 6 / 5).contains(&elapsed), "{elapsed} ms at {cycles} cycles");
    }
}

#[test]
fn free_memory_is_exact_whatever_is_loaded() {
    let machine = program(|a| {
        code!(a; mov ax, word_ptr(2); mov bx, cs; sub ax, bx; push ax; mov dx, sp;)?;
        code!(a; mov ah, 0x40; mov bx, 1; mov cx, 2; int 0x21;)?;
        exit(a)
    });
    let loaded = machine.clone().fossil(Fossil::Ours).before("SET LONG=a variable that makes the environment grow");
    for (machine, kb) in [(machine, 97), (loaded, 384)] {
        let exit = machine.free_kb(kb).capture_stdout().call("C:\\T.COM").wait_exit();
        assert_eq!(exit.stdout, (kb * 64).to_le_bytes());
        assert_eq!(exit.after.free_bytes, u32::from(kb) * 1024);
    }
}

#[test]
fn version_share_and_video() {
    let version = program(|a| code!(a; mov ah, 0x30; int 0x21; xchg al, ah; aad 100;).and_then(|()| exit(a)));
    assert_eq!(version.clone().dos_version(3, 0).run("T").errorlevel, 300_u16 as u8);
    assert_eq!(version.dos_version(3, 30).run("T").errorlevel, 330_u16 as u8);
    let share = program(|a| code!(a; mov ax, 0x1000; int 0x2F;).and_then(|()| exit(a)));
    assert_eq!([true, false].map(|on| share.clone().share(on).run("T").errorlevel), [0xFF, 0]);
    let mode = program(|a| code!(a; mov ah, 0x0F; int 0x10;).and_then(|()| exit(a)));
    let modes = [Video::Colour, Video::Hercules, Video::Mda].map(|video| mode.clone().video(video).run("T").errorlevel);
    assert_eq!(modes, [3, 7, 7]);
}

#[test]
fn impossible_machines_are_refused() {
    let plain = Machine::new(&Drive::new());
    for (machine, message) in [
        (plain.clone().rate(14_000), "14000 bps"),
        (plain.clone().rate(0), "0 bps"),
        (plain.clone().port(Port { base: 0x3F8, irq: 1 }), "IRQ 1"),
        (plain.clone().port(Port { base: 0x3F9, irq: 4 }), "3F9h"),
        (plain.clone().dir("NOWHERE"), "does not exist"),
        (plain.clone().free_kb(639), "cannot leave 639 KB"),
        (plain.clone().date(1995, 2, 30), "1995-02-30"),
        (plain.clone().cpu(Cpu::I286).fossil(Fossil::Ours), "needs a 386"),
        (plain.fossil(Fossil::Driver("MISSING.COM".into(), String::new())), "MISSING.COM"),
    ] {
        let error = format!("{:#}", machine.boot("REM").err().expect(message));
        assert!(error.contains(message), "{error}");
    }
}
