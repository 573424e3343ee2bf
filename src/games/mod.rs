//! The games. None imports another.

pub mod breed;
pub mod cover11;
pub mod guppies;
pub mod rancho;
#[cfg(test)]
mod tests;
