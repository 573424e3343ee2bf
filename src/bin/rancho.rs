//! The Rancho Nevada door.
#![no_std]

fn main() {
    doorjamb::build_in!("$CARGO_MANIFEST_DIR/assets/rancho");
    doorjamb::prelude::run::<doorjamb::__private::Rancho>()
}
