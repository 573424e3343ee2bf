//! The Rancho Nevada door.
#![no_std]

#[path = "../games"]
mod games {
    pub mod rancho;
}

fn main() {
    doorjamb::build_in!("$CARGO_MANIFEST_DIR/assets/rancho");
    doorjamb::prelude::launch::<games::rancho::Rancho>()
}
