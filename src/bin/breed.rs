//! The Breed door.
#![no_std]

fn main() {
    doorjamb::build_in!("$CARGO_MANIFEST_DIR/assets/breed");
    doorjamb::prelude::run::<doorjamb::__private::Breed>()
}
