//! The Cover 11 door.
#![no_std]

fn main() {
    doorjamb::build_in!("$CARGO_MANIFEST_DIR/assets/cover11");
    doorjamb::prelude::run::<doorjamb::__private::Cover11>()
}
