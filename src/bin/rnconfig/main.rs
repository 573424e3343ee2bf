//! Rancho Nevada's editor of RANCHO.CFG.
#![no_std]

fn main() {
    doorjamb::build_in!("$CARGO_MANIFEST_DIR/assets/rancho");
    doorjamb::prelude::exit(doorjamb::__private::rnconfig().map_or_else(|stop| stop as u8, |()| 0))
}
