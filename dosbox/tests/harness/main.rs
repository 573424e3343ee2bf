//! The harness against small DOS programs whose every instruction is known.

mod calls;
mod machines;
mod programs;
