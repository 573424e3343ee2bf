//! The kit as another author meets it: the example doors, doors in crates outside this checkout, and doors that were
//! written for the first release.

#[path = "../common/mod.rs"]
mod common;
mod examples;
mod new_door;
mod outside;
mod released;
mod tutorial;
#[path = "../api/tutorial_page.rs"]
mod tutorial_page;
