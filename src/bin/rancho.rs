//! The Rancho Nevada door.
#![no_std]

#[path = "../games"]
mod games {
    pub mod rancho;
}

fn main() {
    doorjamb::prelude::include_assets!("$CARGO_MANIFEST_DIR/assets/rancho");
    doorjamb::prelude::launch::<games::rancho::Rancho>()
}
