//! The Rancho Nevada door.
#![no_std]

fn main() {
    doorjamb::prelude::run::<doorjamb::__private::Rancho>()
}
