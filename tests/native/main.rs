//! The doors built for the host, as a board on Linux runs them.
#![cfg(target_os = "linux")]

mod boards;
mod files;
mod install;
mod nodes;
mod ready_made;
mod recipes;
mod rig;
mod sockets;
mod speech;
mod terminals;
mod with_dos;

use doorjamb_dosbox::{Screen, Terminal, TerminalKind, cp437};
use rig::*;
use rustix::process::Signal;
use xtask::board::*;

const DOORS: [&Door; 4] = [&cover11::DOOR, &guppies::DOOR, &breed::DOOR, &rancho::DOOR];
const PROGRAMS: [&str; 7] = ["breed", "cover11", "league", "rancho", "rcl", "rnconfig", "slguppy"];
