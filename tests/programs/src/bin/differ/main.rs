//! Exercises all that a real-mode linker can get wrong. It must print the same bytes in DOS as on the host.
#![no_std]

/// Prints a line through `core::fmt`, which is large and calls through pointers within pointers.
macro_rules! say {
    ($($argument:tt)*) => {
        core::fmt::Write::write_fmt(&mut $crate::Out, format_args!("{}\r\n", format_args!($($argument)*))).unwrap()
    };
}

mod arithmetic;
mod control;
mod far_data;
mod libraries;

struct Out;

impl core::fmt::Write for Out {
    fn write_str(&mut self, text: &str) -> core::fmt::Result {
        doorjamb::prelude::print(text.as_bytes());
        Ok(())
    }
}

fn main() {
    libraries::hashes();
    libraries::json();
    libraries::formats();
    control::trait_objects();
    control::tables_and_tail_calls();
    arithmetic::run();
    far_data::run();
    say!("The end.");
}
