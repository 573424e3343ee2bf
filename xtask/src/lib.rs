//! The commands behind `cargo dos`.
