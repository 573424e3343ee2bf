//! The Cover 11 door.
#![no_std]

fn main() {
    doorjamb::prelude::run::<doorjamb::__private::Cover11>()
}
