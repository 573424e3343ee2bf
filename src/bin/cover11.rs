//! x
#![no_std]
use doorjamb::prelude::*;
fn main() {
    for b in text!("hé\n") {
        print(&[b])
    }
}
