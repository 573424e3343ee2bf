//! A kit for BBS doors that run as real-mode DOS programs.
//!
//! Everything public is in [`prelude`]. A door implements [`DoorGame`](prelude::DoorGame) and hands it to
//! [`launch`](prelude::launch), which reads the drop file, opens the line and calls the game with a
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

extern crate self as doorjamb;

mod cp437;
mod door;
mod league;
pub mod prelude;
mod setup;
#[allow(unsafe_code)]
mod sys;

/// What the macros expand to, and what the simulator is built on. No part of the stable interface.
#[doc(hidden)]
pub mod __private {
    pub use crate::cp437::{encode_literal, literal_len};
    pub use crate::door::launch::call;
    pub use crate::door::report::{done, report};
    pub use crate::door::store::upgrade_with;
    pub use crate::door::template::check_template;
    pub use crate::sys::native::defaults;
    pub use zerocopy;

    pub mod machine {
        pub use crate::sys::*;
    }
}
