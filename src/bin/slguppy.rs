//! The SL-Guppies door.
#![no_std]

fn main() {
    doorjamb::build_in!("$CARGO_MANIFEST_DIR/assets/slguppy");
    doorjamb::prelude::run::<doorjamb::__private::Guppies>()
}
