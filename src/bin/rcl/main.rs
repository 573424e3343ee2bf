//! Rancho Nevada's language compiler.
#![no_std]

#[path = "../../games"]
#[allow(dead_code, reason = "a tool uses little of its game")]
mod games {
    pub mod rancho;
}

fn main() {
    doorjamb::prelude::include_assets!("$CARGO_MANIFEST_DIR/assets/rancho");
    doorjamb::prelude::exit_with(games::rancho::rcl())
}
