//! A kit for BBS doors that run as real-mode DOS programs, and the games built on it.
//!
//! Everything public is in [`prelude`]. A door implements [`Game`](prelude::Game) and hands it to
//! [`run`](prelude::run), which reads the drop file, opens the line and calls the game with a
//! [`Door`](prelude::Door). Time limits, carrier, the local screen, the sysop's keys and `/CHECK` come unasked.
//!
//! ```no_run
#![doc = include_str!("../examples/pig.rs")]
//! ```
#![no_std]
// `sys` supplies the entry point that `std` otherwise would, and a crate feature can only be named here.
#![cfg_attr(not(feature = "std"), feature(lang_items), allow(internal_features))]

#[cfg(test)]
#[macro_use]
extern crate std;

mod cp437;
mod door;
mod games;
#[allow(unsafe_code)]
mod sys;

/// All that a door needs. What is here keeps working in every later release.
pub mod prelude {
    pub use crate::door::bulletin::publish;
    pub use crate::door::care::{Errand, censor};
    pub use crate::door::date::{Day, Month};
    pub use crate::door::dropfile::Caller;
    pub use crate::door::launch::{Game, run};
    pub use crate::door::name::Name;
    pub use crate::door::random::Random;
    pub use crate::door::report::Stop;
    pub use crate::door::session::{Door, Editor, keys::Key};
    pub use crate::door::setup::{Kind, Options, Setting};
    pub use crate::door::store::{Entry, Lock, Player, Record, Scan, Store};
    pub use crate::door::template::{Arg, Char, Motion, Sink, expand, tell};
    pub use crate::sys::{Far, Text, cold, exit, print};
    pub use crate::{far, report, say, text};
}

/// What the macros expand to and our own EXEs run. No part of the stable interface.
#[doc(hidden)]
pub mod __private {
    pub use crate::cp437::{encode_literal, literal_len};
    pub use crate::door::report::report;
    pub use crate::games::rancho::{Rancho, rcl, rnconfig};
    pub use crate::games::{breed::Breed, cover11::Cover11, guppies::Guppies};
    pub use crate::sys::native::defaults;
}
