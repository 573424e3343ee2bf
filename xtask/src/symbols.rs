//! A door's map, read back.

use crate::Options;
use crate::compile::{Package, for_dos};
use anyhow::{Context, Result};

/// A function or a piece of data.
pub struct Symbol {
    /// From the start of the program.
    pub address: u32,
    /// In bytes.
    pub size: u32,
    /// Its path, such as `doorjamb::sys::dos::clock::entropy`.
    pub name: String,
}

/// Where everything is in a door's EXE.
pub struct Map {
    /// Every row.
    pub symbols: Vec<Symbol>,
    /// The data group's segment, from the start of the program.
    pub data_segment: u32,
}

fn hex(digits: &str) -> Option<u32> {
    u32::from_str_radix(digits, 16).ok()
}

fn symbol(line: &str) -> Option<Symbol> {
    let address = hex(line.get(..4)?)? * 16 + hex(line.get(5..9)?)?;
    Some(Symbol { address, size: line.get(9..17)?.trim().parse().ok()?, name: line.get(26..)?.into() })
}

impl Map {
    /// Builds a door, and reads its map.
    pub fn of(door: &str) -> Result<Self> {
        let text = for_dos(Package::Doors, door, &Options::default())?.map;
        let data_segment = text.split_once("Data segment ").and_then(|(_, rest)| hex(rest.get(..4)?));
        let symbols = text.lines().filter_map(symbol).collect();
        Ok(Self { symbols, data_segment: data_segment.context("the map has no data segment")? })
    }
}
