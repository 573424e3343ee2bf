//! The Breed door.
#![no_std]

#[path = "../games"]
mod games {
    pub mod breed;
}

fn main() {
    doorjamb::prelude::include_assets!("$CARGO_MANIFEST_DIR/assets/breed");
    doorjamb::prelude::launch::<games::breed::Breed>()
}
