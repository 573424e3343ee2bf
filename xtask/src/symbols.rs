//! A door's map, read back.

use crate::Options;
use crate::compile::{Package, for_dos};
use anyhow::{Context, Result};

/// A function or a piece of data.
pub struct Symbol {
    /// From the start of the program, when memory is ample and so every overlay is at home.
    pub address: u32,
    /// From the start of the EXE. The file does not hold what is zeroed.
    pub in_file: usize,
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

fn symbol(line: &str, segment_in_file: usize) -> Option<Symbol> {
    let offset = hex(line.get(5..9)?)?;
    Some(Symbol {
        address: hex(line.get(..4)?)? * 16 + offset,
        in_file: segment_in_file + offset as usize,
        size: line.get(9..17)?.trim().parse().ok()?,
        name: line.get(26..)?.into(),
    })
}

fn symbols(map: &str) -> Vec<Symbol> {
    let mut symbols = Vec::new();
    let mut segment_in_file = 0;
    for line in map.lines() {
        match line.split_once(" bytes, in the file at ").and_then(|(_, at)| at.parse().ok()) {
            Some(at) => segment_in_file = at,
            None => symbols.extend(symbol(line, segment_in_file)),
        }
    }
    symbols
}

impl Map {
    /// Builds a door, and reads its map.
    pub fn of(door: &str) -> Result<Self> {
        let text = for_dos(Package::Doors, door, &Options::default())?.map;
        let data_segment = text.split_once("Data segment ").and_then(|(_, rest)| hex(rest.get(..4)?));
        Ok(Self { symbols: symbols(&text), data_segment: data_segment.context("the map has no data segment")? })
    }
}
