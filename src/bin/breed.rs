//! The Breed door.
#![no_std]

fn main() {
    doorjamb::prelude::run::<doorjamb::__private::Breed>()
}
