//! SETUP.EXE, which sets up whichever door is in its folder.
#![no_std]

fn main() {
    doorjamb::prelude::setup::launch()
}
