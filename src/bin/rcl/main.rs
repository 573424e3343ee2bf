//! Rancho Nevada's language compiler.
#![no_std]

fn main() {
    doorjamb::build_in!("$CARGO_MANIFEST_DIR/assets/rancho");
    doorjamb::prelude::exit(doorjamb::__private::rcl().map_or_else(|stop| stop as u8, |()| 0))
}
