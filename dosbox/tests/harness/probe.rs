//! What the probe sees and does inside the machine.

use std::time::Duration;

use doorjamb_dosbox::com::code_asm::*;
use doorjamb_dosbox::com::{Com, Emitted, Idioms, VARIABLES, word};
use doorjamb_dosbox::{Counters, Cpu, Drive, Emulator, Fault, Key, Machine, Multitasker, Port, Registers, Video, code};

use crate::programs::*;

/// Idles until a local key comes, and leaves it in AX.
fn local_key(a: &mut CodeAssembler) -> Emitted {
    let mut again = a.create_label();
    let mut got = a.create_label();
    a.set_label(&mut again)?;
    code!(a; mov ah, 1; int 0x16; jnz got;)?;
    idle(a)?;
    a.jmp(again)?;
    a.set_label(&mut got)?;
    code!(a; mov ah, 0; int 0x16;)
}

/// Sets a vector to `handler`, and goes on to `main`.
fn hooked(vector: u8, handler: fn(&mut CodeAssembler) -> Emitted, main: fn(&mut CodeAssembler) -> Emitted) -> Machine {
    let mut com = Com::new(VARIABLES + 8);
    let handler = com.routine(handler).unwrap();
    machine(com.finish(|a| a.hook(vector, handler, VARIABLES + 4).and_then(|()| main(a))).unwrap())
}

/// Creates the file F and leaves its handle in BX.
fn create(a: &mut CodeAssembler) -> Emitted {
    code!(a; mov word_ptr(0x2000), u32::from(b'F'); mov dx, 0x2000; xor cx, cx; mov ah, 0x3C; int 0x21; mov bx, ax;)
}

/// Writes ten bytes to F, and ends with the count or with 100 more than the error.
fn write_ten(a: &mut CodeAssembler) -> Emitted {
    create(a)?;
    code!(a; mov cx, 10; mov ah, 0x40; int 0x21; jnc done; add al, 100; @done nop;)?;
    exit(a)
}

#[test]
fn local_keys_arrive_with_their_scan_codes_on_any_processor() {
    let machine = program(|a| {
        let mut next = a.create_label();
        a.set_label(&mut next)?;
        a.nop()?;
        local_key(a)?;
        code!(a; push ax; mov dx, sp; mov ah, 0x40; mov bx, 1; mov cx, 2; int 0x21; pop ax; cmp al, 13; jne next;)?;
        exit(a)
    });
    let mut call = machine.cpu(Cpu::I8086).capture_stdout().local("T");
    for key in [Key::UP, Key::function(10), Key::alt('h'), Key::byte(3)] {
        call.probe().key(key);
    }
    call.settle().probe().type_text(&("q".repeat(40) + "A?\r"));
    let keys: Vec<_> = call.wait_exit().stdout.chunks(2).map(|key| u16::from_le_bytes([key[0], key[1]])).collect();
    assert_eq!(keys, [&[0x4800, 0x4400, 0x2300, 0x2E03][..], &[0x1071; 40], &[0x1E41, 0x353F, 0x1C0D]].concat());
}

#[test]
fn ctrl_break_calls_the_handler() {
    let main = |a: &mut CodeAssembler| {
        local_key(a)?;
        code!(a; add ax, word(VARIABLES); push ax; mov ax, 0x251B; lds dx, dword_ptr(VARIABLES + 4); int 0x21; pop ax;)?;
        exit(a)
    };
    let mut call = hooked(0x1B, |a| code!(a; add word(VARIABLES), 9; iret;), main).local("T");
    call.settle().probe().ctrl_break();
    assert_eq!(call.wait_exit().errorlevel, 9);
}

#[test]
fn the_local_screen_is_read_during_and_after_the_run() {
    let machine = program(|a| {
        code!(a; mov ah, 2; xor bx, bx; mov dx, 0x184D; int 0x10; mov ax, 0x0903; mov bl, 0x70; mov cx, 3; int 0x10;)?;
        local_key(a)?;
        exit(a)
    });
    for video in [Video::Colour, Video::Hercules, Video::Mda] {
        let mut call = machine.clone().video(video).local("T");
        let during = call.wait_for_local("♥♥♥").probe().screen();
        assert_eq!((during.find("♥"), during.cursor, during.cursor_visible), (Some((24, 77)), (24, 77), true));
        assert_eq!((during.cell(24, 79).attribute, during.to_string().trim()), (0x70, "♥♥♥"));
        call.probe().type_text(" ");
        assert_eq!(call.wait_exit().screen, during);
    }
}

#[test]
fn the_date_is_set_and_turns_over_in_mid_call() {
    // DOSBox-X notices midnight only when it is asked the time.
    let machine = program(|a| {
        local_key(a)
            .and_then(|()| code!(a; mov ah, 0x2C; int 0x21; mov ah, 0x2A; int 0x21; mov al, dl;))
            .and_then(|()| exit(a))
    });
    let mut call = machine.date(1994, 2, 28).time(9, 30, 0).local("T");
    let mut ask = |function| call.settle().probe().interrupt(0x21, Registers { ax: function, ..Registers::default() });
    let date = ask(0x2A00);
    let time = ask(0x2C00);
    assert_eq!((date.cx, date.dx, time.cx >> 8), (1994, 0x021C, 9));
    call.probe().set_date(1996, 2, 28);
    call.probe().set_time(23, 59, 59);
    call.wait_emulated(Duration::from_millis(1500)).probe().type_text(" ");
    assert_eq!(call.wait_exit().errorlevel, 29);
}

#[test]
fn each_multitasker_is_recognised() {
    // Bit 0: Windows took the time slice. Bit 1: DESQview is there.
    let machine = program(|a| {
        code!(a;
            mov ax, 0x1680; int 0x2F; test al, al; setz al; mov si, ax;
            mov ax, 0x2B01; mov cx, 0x4445; mov dx, 0x5351; int 0x21; cmp al, 0xFF; je done;
            or si, 2; mov ax, 0x1000; int 0x15;
            @done mov ax, si;
        )?;
        exit(a)
    });
    let found = [Multitasker::None, Multitasker::Windows, Multitasker::Desqview].map(|multitasker| {
        let exit = machine.clone().multitasker(multitasker).run("T");
        (exit.errorlevel, exit.counters.idle_calls, exit.counters.desqview_calls)
    });
    assert_eq!(found, [(0, 1, 0), (1, 1, 0), (2, 1, 1)]);
}

#[test]
fn file_work_is_counted() {
    let machine = program(|a| {
        create(a)?;
        code!(a;
            mov cx, 40_000; mov ah, 0x40; int 0x21; mov ah, 0x40; int 0x21; mov ah, 0x68; int 0x21;
            mov ax, 0x4200; mov cx, 1; mov dx, 14_400; int 0x21;
            mov ah, 0x3F; mov cx, 500; mov dx, 0x2000; int 0x21;
            mov ah, 0x40; mov bx, 1; int 0x21;
            mov ah, 0x3F; mov bx, 19; int 0x21; setc al;
        )?;
        exit(a)
    });
    let exit = machine.run("T");
    let counted =
        Counters { bytes_read: 64, bytes_written: 80_000, seeks: 1, opens: 1, commits: 1, ..Counters::default() };
    // Two to make the file and one to write it, four to commit a part of a sector in a file that has grown, one to read.
    assert_eq!((exit.counters, exit.errorlevel), (Counters { accesses: 8, ..counted }, 1));
}

#[test]
fn work_after_an_answers_last_byte_is_not_counted_with_it() {
    let machine = program(|a| {
        create(a)?;
        code!(a;
            mov ah, 0x40; mov cx, 512; int 0x21;
            mov al, 0x2A; write_port 0x3F8;
            @sending read_port 0x3FD; test al, 0x40; jz sending;
            mov cx, 30_000; @think loop_ think;
            mov ah, 0x40; mov cx, 1024; int 0x21;
            @idle mov ax, 0x1680; int 0x2F; jmp idle;
        )
    });
    let mut call = machine.rate(9600).boot("T").unwrap();
    call.timed_start().unwrap();
    let written = [call.probe().counters_at_last_byte(), call.probe().counters()].map(|used| used.bytes_written);
    assert_eq!(written, [512, 1536]);
}

#[test]
fn the_longest_hold_of_a_lock_is_timed_with_the_disk() {
    let machine = program(|a| {
        create(a)?;
        for sectors in [1, 70, 2] {
            code!(a; mov ax, 0x5C00; xor cx, cx; xor dx, dx; xor si, si; mov di, 1; int 0x21;)?;
            code!(a; mov ah, 0x40; mov cx, 512 * sectors; int 0x21; mov ah, 0x68; int 0x21;)?;
            code!(a; mov ax, 0x5C01; xor cx, cx; int 0x21;)?;
        }
        exit(a)
    });
    let disk = doorjamb_dosbox::disk::time(4, 512 * 70);
    let longest = machine.run("T").longest_lock;
    assert!(longest.abs_diff(disk) < Duration::from_millis(10), "{longest:?}");
}

#[test]
fn faults_reach_the_doors_handlers() {
    for (fault, vector) in [(Fault::Divide, 0), (Fault::InvalidOpcode, 6)] {
        let handler = |a: &mut CodeAssembler| code!(a; mov ax, 0x4C2A; int 0x21;);
        let mut call = hooked(vector, handler, |a| local_key(a).and_then(|()| exit(a))).local("T");
        call.settle().probe().fault_at_idle(fault);
        assert_eq!(call.wait_exit().errorlevel, 42);
    }
}

#[test]
fn a_critical_error_goes_by_the_handlers_answer() {
    // The door's AX is the first word that DOS leaves on the stack above its own return.
    let fail =
        |a: &mut CodeAssembler| code!(a; push bp; mov bp, sp; mov al, byte_ptr(bp + 9); sub al, 0x3D; pop bp; iret;);
    let retry = |a: &mut CodeAssembler| code!(a; mov al, 1; iret;);
    for (machine, answer, errorlevel) in
        [(hooked(0x24, fail, write_ten), 3, 105), (hooked(0x24, retry, write_ten), 1, 10)]
    {
        let mut call = machine.boot("T").unwrap();
        call.probe().critical_error_at_write();
        assert_eq!(call.probe().critical_error_answer(), None);
        assert_eq!(call.start().wait_exit().errorlevel, errorlevel);
        assert_eq!(call.probe().critical_error_answer(), Some(answer));
    }
}

#[test]
fn a_full_disk_writes_short() {
    for (room, written) in [(Some(0), 0), (Some(4), 4), (Some(11), 10), (None, 10)] {
        let mut call = program(write_ten).boot("T").unwrap();
        call.probe().disk_room(room);
        let exit = call.start().wait_exit();
        assert_eq!((exit.errorlevel, exit.counters.bytes_written), (written, written.into()));
    }
}

#[test]
fn a_rename_in_turn_waits_for_the_other_machine_and_keeps_the_answer_of_dos() {
    let mut com = Com::new(VARIABLES);
    let old = com.data(b"OLD\0");
    let new = com.data(b"NEW\0");
    let image = com.finish(|a| {
        code!(a; mov dx, old; mov di, new; mov ah, 0x56; int 0x21; jc refused; mov al, 0; @refused zero_bytes;)?;
        exit(a)
    });
    let drive = Drive::new();
    drive.write("T.COM", image.unwrap());
    for (text, errorlevel) in [("first", 0), ("second", 5)] {
        let turn = drive.write("OLD", text).path("RENAMING");
        std::fs::create_dir(&turn).unwrap();
        let mut call = Machine::new(&drive).boot("T").unwrap();
        call.probe().rename_in_turn();
        call.start().wait_emulated(Duration::from_millis(500));
        assert!(drive.path("OLD").exists());
        std::fs::remove_dir(&turn).unwrap();
        assert_eq!(call.wait_exit().errorlevel, errorlevel);
        assert_eq!((drive.read("NEW"), turn.exists()), (b"first".into(), false));
    }
}

#[test]
fn the_snapshot_names_all_that_was_left_behind() {
    let untidy = hooked(
        0x60,
        |a| a.iret(),
        |a| code!(a; write_uart Port::com(1), &[(2, 1)]; unmask Port::com(1); stay_resident 0x4000;),
    );
    let exit = untidy.rate(2400).call("T").wait_exit();
    let changes = exit.changes();
    let names: Vec<_> = changes.iter().filter_map(|change| change.split(':').next()).collect();
    assert_eq!(names, ["INT 60h", "PIC masks", "UART", "free bytes"], "{changes:?}");
    let uart = exit.before.uart.unwrap();
    assert_eq!((uart.ier, uart.lcr, uart.mcr, uart.divisor, uart.fifo), (0, 3, 3, 48, false));
}

#[test]
fn the_snapshot_sees_a_timer_that_is_out_of_step_and_raises_no_false_alarm() {
    let once = program(|a| code!(a; in_ al, 0x40; mov ax, 0x4C00; int 0x21;)).run("T.COM");
    assert!(once.before.timer.in_step && !once.after.timer.in_step);
    assert!(once.changes()[0].starts_with("timer"));
    for emulator in [Emulator::DosboxX, Emulator::Bochs, Emulator::Qemu] {
        let twice = program(|a| code!(a; cli; in_ al, 0x40; in_ al, 0x40; sti; mov ax, 0x4C00; int 0x21;));
        assert_eq!(twice.emulator(emulator).run("T.COM").changes(), [""; 0]);
    }
}

#[test]
fn an_answer_is_timed_though_the_waiting_door_keeps_looking_at_its_files() {
    let data = Port::com(1).base;
    let lsr = Port::com(1).base + 5;
    // It echoes keys, and seeks at every tick.
    let door = program(|a| {
        code!(a;
            xor ax, ax; mov es, ax;
            @again mov ax, 0x1680; int 0x2F; sti; hlt;
            read_port lsr; test al, 1; jz no_key; read_port data; write_port data;
            @no_key mov ax, word_ptr(0x46C).es(); cmp ax, si; je again;
            mov si, ax; mov ax, 0x4201; xor bx, bx; xor cx, cx; xor dx, dx; int 0x21; jmp again;
        )
    });
    let mut call = door.call("T");
    assert_eq!(call.timed("x").unwrap().bytes, 1);
    assert!(call.probe().counters().seeks > 0);
}
