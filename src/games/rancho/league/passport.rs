//! Who a player of another board is, and what they are called here.

use crate::games::rancho::rules::character::Handle;
use crate::games::rancho::saved::records::PlayerRecord;
use doorjamb::prelude::league::{Board, BoardNumber, Filter};
use doorjamb::prelude::{Name, PlayerId, record, say};
use heapless::Vec;
use zerocopy::{FromBytes, IntoBytes, transmute};

/// Set in the number of an id that holds a passport. No player's number is so high.
const ABROAD: u16 = 0x8000;
/// Visitors' handles are bright magenta.
const VISITORS_INKS: u8 = 0xDD;
/// A long handle leaves this many characters for its board's name.
const LEAST_OF_BOARD: usize = 9;

record! {
    /// Refers to one player of one board, whatever they call themselves. It is their id there, with the board in place of
    /// the serial's highest byte.
    #[derive(PartialEq)]
    pub struct Passport {
        number: u16,
        serial: [u8; 3],
        /// It is 0 as it travels, since no board is taken at its word for which one it is.
        pub board: BoardNumber,
    }
}

impl Passport {
    /// That of one of our own players.
    pub fn of(id: PlayerId) -> Self {
        let passport: Self = transmute!(id);
        passport.issued_by(BoardNumber::zeros())
    }

    pub fn issued_by(self, board: BoardNumber) -> Self {
        Self { number: self.number & !ABROAD, board, ..self }
    }

    /// The player's number on their own board.
    pub fn number(self) -> u16 {
        self.number
    }

    /// What notes, blocks and grudges know the player by. It holds whether or not they are staying here.
    pub fn id(self) -> PlayerId {
        transmute!(Self { number: self.number | ABROAD, ..self })
    }

    /// The passport that `id` holds, unless it is one of our own players'.
    pub fn in_id(id: PlayerId) -> Option<Self> {
        let passport: Self = transmute!(id);
        (passport.number & ABROAD != 0).then(|| passport.issued_by(passport.board))
    }

    /// A visitor is not ranked, and keeps their passport as their score. So the index alone says who is staying.
    pub fn score(self) -> i64 {
        let mut score = 0;
        let _ = self.write_to_prefix(i64::as_mut_bytes(&mut score));
        score
    }

    pub fn in_score(score: i64) -> Self {
        Self::read_from_prefix(score.as_bytes()).map_or(Self::zeros(), |(passport, _)| passport)
    }
}

/// What other boards may call `player`. That is their handle in the game, unless it was made from a real name and the
/// board knows a handle of theirs.
#[inline(never)]
pub fn public_handle(player: &PlayerRecord) -> Handle {
    /// A handle that was taken has been cut to this many characters, and given a number.
    const STEM: usize = 19;
    let name = player.name.bytes();
    let stem = Handle::new(name.get(..STEM).unwrap_or(name), 0);
    let handle = &player.data.person.handle;
    let is_from_name = handle.letters().take(stem.letters().count()).eq(stem.letters());
    let public_name = player.public_name();
    let is_private = is_from_name && public_name != player.name;
    Handle::new(if is_private { public_name.bytes() } else { handle.bytes() }, 0)
}

/// A player of another board, who is not banned here. Both names have been through the filter.
pub struct Admitted {
    pub handle: Handle,
    pub board: Board,
}

impl Admitted {
    /// A ban holds whether it names the handle alone or as callers see it.
    #[inline(never)]
    pub fn check(filter: &Filter, handle: &Handle, board: &Board) -> Option<Self> {
        let name = filter.player(&Name::new(handle.bytes())?)?;
        let board = Board { name: filter.name(&board.name), ..*board };
        let admitted = Self { handle: Handle::new(name.bytes(), 0), board };
        filter.player(&Name::new(admitted.marked_handle().bytes())?)?;
        Some(admitted)
    }

    /// `Handle@Board`, with as much of each as fits.
    #[inline(never)]
    pub fn marked_handle(&self) -> Handle {
        let board = self.board.name.bytes();
        let handle = self.handle.bytes();
        let room = Handle::LIMIT - 1 - board.len().min(LEAST_OF_BOARD);
        let mut text = Vec::<u8, { Handle::LIMIT }>::new();
        say!(&mut text, "{}@{}", handle.get(..room).unwrap_or(handle).trim_ascii_end(), board);
        Handle::new(text.trim_ascii_end(), VISITORS_INKS)
    }
}
