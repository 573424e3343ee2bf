//! What the emulator tests share. `xtask::board` installs a door, reads its screens and plays it.
#![allow(unused_imports, reason = "each test program uses a part")]

pub use doorjamb_dosbox::*;
pub use xtask::board::*;
