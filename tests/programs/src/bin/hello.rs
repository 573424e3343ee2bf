//! The least that a program can do: print a line and set an errorlevel.
#![no_std]

use doorjamb::prelude::*;

fn main() {
    print(b"Hello from a 386.\r\n");
    exit(7)
}
