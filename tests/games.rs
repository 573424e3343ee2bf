//! The games' own tests, on the simulator. As in their programs, the games see only what the kit makes public.

#[path = "../src/games"]
mod games {
    pub mod breed;
    pub mod cover11;
    pub mod guppies;
    pub mod rancho;
    mod tests;
}
