//! The harness against small DOS programs whose every instruction is known.

mod calls;
mod emulators;
mod fossil;
mod lifetime;
mod machines;
mod probe;
mod programs;
mod terminal;
