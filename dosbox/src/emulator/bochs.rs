//! A machine in Bochs's terms.

use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::{FLOPPY, HARD_DISKS, Sockets, uarts};
use crate::Machine;
use crate::fat::{CYLINDERS, HEADS, SECTORS};
use crate::install::Tree;

pub fn command(machine: &Machine, scratch: &Path, sockets: &Sockets) -> Result<Command> {
    let tree = Tree::get("bochs", &["bochs", "bochs-sdl", "bochsbios", "vgabios"])?;
    let bios = tree.path("usr/share/bochs/BIOS-bochs-legacy");
    let vga = tree.path("usr/share/vgabios/vgabios.bin");
    let bios = bios.display();
    let vga = vga.display();
    let ips = machine.cycles.max(1000) * 1000;
    let sync = if machine.turbo { "none" } else { "slowdown" };
    // The processor logs an error for each access past a segment's limit, which `Log::check` looks for.
    // It is a Pentium for the sake of the probe's traps.
    let mut text = format!(
        r#"megs: 8
cpu: model=pentium, ips={ips}, reset_on_triple_fault=0
clock: sync={sync}, time0=local
romimage: file="{bios}"
vgaromimage: file="{vga}"
display_library: sdl2
vga: extension=none, update_freq=1, realtime=1
pci: enabled=0
sound: driver=dummy
speaker: enabled=0
log: -
logprefix: %e%d
panic: action=fatal
error: action=report
info: action=ignore
floppya: image={FLOPPY}, status=inserted
boot: floppy
com1: enabled=0
"#
    );
    if machine.boot_disk.is_some() {
        for (place, image) in ["master", "slave"].into_iter().zip(HARD_DISKS) {
            writeln!(
                text,
                "ata0-{place}: type=disk, path={image}, cylinders={CYLINDERS}, heads={HEADS}, spt={SECTORS}"
            )?;
        }
    }
    for (port, socket) in uarts(machine, sockets) {
        let number = port.index().context("Bochs has only COM1 to COM4")? + 1;
        writeln!(text, "com{number}: enabled=1, mode=socket-client, dev=127.0.0.1:{socket}")?;
    }
    fs::write(scratch.join("bochsrc"), text)?;
    // Before version 3 it starts in its debugger, which must be told to go on.
    fs::write(scratch.join("debugger.rc"), "c\n")?;
    let mut command = tree.command("bochs-bin")?;
    command.args(["-q", "-f", "bochsrc", "-rc", "debugger.rc"]);
    command.env("LTDL_LIBRARY_PATH", tree.libraries().join("bochs/plugins"));
    Ok(command)
}
