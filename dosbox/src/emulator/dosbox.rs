//! A machine in DOSBox-X's terms.

use std::ffi::OsString;
use std::fmt::Write;
use std::fs;
use std::path::Path;
use std::process::Command;

use anyhow::{Context, Result};

use super::{FLOPPY, HARD_DISKS, Sockets};
use crate::boot::TOOLS;
use crate::com::probe::Wiring;
use crate::fat::{CYLINDERS, HEADS, SECTORS};
use crate::install::Tree;
use crate::{Cpu, Machine, Port, Video};

/// The program and leading arguments that start DOSBox-X.
pub fn command_line() -> Result<Vec<OsString>> {
    let command = program()?;
    Ok([command.get_program()].into_iter().chain(command.get_args()).map(OsString::from).collect())
}

fn program() -> Result<Command> {
    match which::which("dosbox-x") {
        Ok(program) => Ok(Command::new(program)),
        Err(_) => Tree::get("dosbox-x", &["dosbox-x"]).context("dosbox-x is not on PATH")?.command("dosbox-x"),
    }
}

pub fn command(machine: &Machine, scratch: &Path, sockets: &Sockets) -> Result<Command> {
    let common = include_str!("../../dosbox-x.conf");
    fs::write(scratch.join("machine.conf"), [common, &settings(machine, sockets)?].concat())?;
    let mut command = program()?;
    command.args(["-conf", "machine.conf", "-nopromptfolder", "-fastlaunch", "-nomenu"]);
    Ok(command)
}

fn settings(machine: &Machine, sockets: &Sockets) -> Result<String> {
    let cpu = match machine.cpu {
        Cpu::I8086 => "8086",
        Cpu::I286 => "286",
        Cpu::I386 => "386",
    };
    let video = match machine.video {
        Video::Colour => "vgaonly",
        Video::Hercules => "hercules",
        Video::Mda => "mda",
    };
    let Machine { cycles, turbo, share, ansi_sys, dos_version: (major, minor), .. } = machine;
    let place = |port: Port| format!("base:{:x} irq:{}", port.base, port.irq);
    let dial = |socket| format!("nullmodem server:127.0.0.1 port:{socket} txdelay:1");
    let Wiring { link, metronome, .. } = machine.wiring();

    // The BIOS lists only the first four ports, so the door cannot come upon the others.
    let mut text = String::from("[serial]\n");
    if let Some(port) = machine.port {
        // A full UART holds up the line for over a timer tick before it overruns.
        writeln!(
            text,
            "serial{}={} {} rxdelay:100",
            port.index().map_or(5, |n| n + 1),
            dial(sockets.line),
            place(port)
        )?;
    }
    writeln!(text, "serial6={} {} transparent:1 rxdelay:10000 multiplier:20", dial(sockets.probe), place(link))?;
    writeln!(text, "serial7=dummy {}", place(metronome))?;
    writeln!(text, "[dosbox]\nmachine={video}\n[cpu]\ncputype={cpu}\ncycles=fixed {cycles}\nturbo={turbo}")?;
    writeln!(text, "[dos]\nver={major}.{minor:02}\nshare={share}\nansi.sys={ansi_sys}")?;
    writeln!(text, "[config]\nfiles={}", machine.files)?;
    if machine.boot_disk.is_some() {
        // A memory manager needs extended memory.
        writeln!(text, "[dosbox]\nmemsize=8\n[autoexec]")?;
        for (number, image) in (2..).zip(HARD_DISKS) {
            writeln!(text, "@IMGMOUNT {number} {image} -size 512,{SECTORS},{HEADS},{CYLINDERS} -fs none")?;
        }
        writeln!(text, "@BOOT {FLOPPY}")?;
    } else {
        let root = machine.drive.path("").canonicalize()?;
        writeln!(text, "[autoexec]\n@MOUNT C \"{}\"\n@MOUNT Y {TOOLS}\n@Y:\\GO.BAT", root.display())?;
    }
    Ok(text)
}
