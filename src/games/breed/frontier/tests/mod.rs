//! The Frontier: its rules in memory, and whole calls on the simulated machine.

mod balance;
mod board;
mod books;
mod bots;
mod calls;
mod failures;
mod rules;
mod spoken;
mod stars;
mod sysop;
