//! The SL-Guppies door.
#![no_std]

#[path = "../games"]
mod games {
    pub mod guppies;
}

fn main() {
    doorjamb::prelude::include_assets!("$CARGO_MANIFEST_DIR/assets/slguppy");
    doorjamb::prelude::launch::<games::guppies::Guppies>()
}
