//! The Breed door.
#![no_std]

#[path = "../games"]
mod games {
    pub mod breed;
}

fn main() {
    doorjamb::build_in!("$CARGO_MANIFEST_DIR/assets/breed");
    doorjamb::prelude::launch::<games::breed::Breed>()
}
