//! The Cover 11 door.
#![no_std]

#[path = "../games"]
mod games {
    pub mod cover11;
}

fn main() {
    doorjamb::prelude::include_assets!("$CARGO_MANIFEST_DIR/assets/cover11");
    doorjamb::prelude::launch::<games::cover11::Cover11>()
}
