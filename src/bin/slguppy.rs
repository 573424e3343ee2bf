//! The SL-Guppies door.
#![no_std]

fn main() {
    doorjamb::prelude::run::<doorjamb::__private::Guppies>()
}
