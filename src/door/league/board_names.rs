//! Naming each board once in a table, however many of its players are listed.

use super::{Board, Filter};
use crate::door::name::Name;
use heapless::Vec;

/// The boards that a table has named so far. The hub [shortens](Self::shorten) each board that it publishes, and a member
/// [restores](Self::restore) them in the same order.
pub struct BoardNames(Vec<Board, 18>);

impl BoardNames {
    /// Starts with those that the table names anyway, as its teams. On a member they have been through the filter.
    #[inline(always)]
    pub fn of(boards: impl Iterator<Item = Board>) -> Self {
        let mut names = Self(Vec::new());
        boards.for_each(|board| _ = names.0.push(board));
        names
    }

    fn find(&self, board: &Board) -> Option<Board> {
        self.0.iter().find(|known| known.number == board.number).copied()
    }

    /// `board`, with no name if the table has that already.
    #[inline(never)]
    pub fn shorten(&mut self, board: Board) -> Board {
        if self.find(&board).is_some() {
            return Board { name: Name::NOBODY, ..board };
        }
        let _ = self.0.push(board);
        board
    }

    /// `board` with its name, as that is to be shown here.
    #[inline(never)]
    pub fn restore(&mut self, filter: &Filter, board: Board) -> Board {
        if let Some(known) = self.find(&board).filter(|_| board.name.is_empty()) {
            return known;
        }
        let board = Board { name: filter.name(&board.name), ..board };
        let _ = self.0.push(board);
        board
    }
}
