//! A kit for BBS doors that run as real-mode DOS programs, and the games built on it.
//!
//! Everything public is in [`prelude`].
#![no_std]
// `sys` supplies the entry point that `std` otherwise would, and a crate feature can only be named here.
#![cfg_attr(not(feature = "std"), feature(lang_items), allow(internal_features))]

mod cp437;
#[allow(unsafe_code)]
mod sys;

/// All that a door needs. What is here keeps working in every later release.
pub mod prelude {
    pub use crate::sys::{Far, Text, exit, print};
    pub use crate::{far, text};
}

/// What the macros expand to. No part of the stable interface.
#[doc(hidden)]
pub mod __private {
    pub use crate::cp437::{encode_literal, literal_len};
}
