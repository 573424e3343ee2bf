//! A machine in QEMU's terms.

use std::process::Command;

use anyhow::Result;

use super::{FLOPPY, HARD_DISKS, Sockets, uarts};
use crate::fat::{CYLINDERS, HEADS, SECTORS};
use crate::install::Tree;
use crate::{Machine, Port};

pub fn command(machine: &Machine, sockets: &Sockets) -> Result<Command> {
    let tree = Tree::get("qemu", &["qemu-system-x86"])?;
    let mut command = tree.command("qemu-system-i386")?;
    command.env("QEMU_MODULE_DIR", tree.libraries().join("qemu"));
    for folder in ["usr/share/seabios", "usr/share/qemu"] {
        command.arg("-L").arg(tree.path(folder));
    }
    // In the middle of a translated block, QEMU takes an I/O breakpoint without working out the flags. What it pushes
    // can then have TF and IF set, so each instruction must be a block of its own.
    let mut options = format!(
        "-nodefaults -no-user-config -no-reboot -display none -accel tcg,one-insn-per-tb=on \
         -machine pc -cpu pentium -m 8 -vga std -rtc base=localtime -boot a -drive if=floppy,format=raw,file={FLOPPY}"
    );
    for (unit, image) in HARD_DISKS.into_iter().enumerate().filter(|_| machine.boot_disk.is_some()) {
        options += &format!(
            " -drive if=none,id=disk{unit},format=raw,cache=unsafe,file={image} \
             -device ide-hd,drive=disk{unit},bus=ide.0,unit={unit},cyls={CYLINDERS},heads={HEADS},secs={SECTORS}"
        );
    }
    for (Port { base, irq }, socket) in uarts(machine, sockets) {
        options += &format!(
            " -chardev socket,id=uart{base},host=127.0.0.1,port={socket},nodelay=on \
             -device isa-serial,chardev=uart{base},iobase={base},irq={irq}"
        );
    }
    command.args(options.split(' '));
    Ok(command)
}
