#![allow(missing_docs, dead_code, unused_imports)]
#[path = "../../src/games"]
mod games {
    pub mod breed;
    pub mod cover11;
    pub mod guppies;
    pub mod rancho;
    mod tests;
}
fn main() {}
