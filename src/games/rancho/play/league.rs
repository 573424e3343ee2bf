//! The league, as a caller sees it: its tables, and who is visiting.

use super::Visit;
use super::voice::speak;
use crate::games::rancho::language::message;
use crate::games::rancho::league::champions::{self, Champions};
use crate::games::rancho::league::lodging::Lodgers;
use crate::games::rancho::league::table::{self, Table};
use crate::games::rancho::rules::meeting::RosterCard;
use crate::games::rancho::saved::roster::Roster;
use doorjamb::prelude::league::{Items, Standings};
use doorjamb::prelude::{Lock, Stop, cold, files};

/// After this many lines, the league's champions would scroll the board's own away.
const LINES_BEFORE_CHAMPIONS: u8 = 14;

impl Visit<'_, '_> {
    /// The rankings. On a board in a league the caller chooses which.
    #[inline(never)]
    pub(super) fn rankings(&mut self) -> Result<(), Stop> {
        cold(|| {
            let choice = if files::exists(Table::FILE)? {
                speak!(self, "league.which");
                self.choose(b"HLVH")?
            } else {
                b'H'
            };
            match choice {
                b'L' => self.league_table(),
                b'V' => self.list_visitors(),
                _ => self.local_rankings(),
            }
        })
    }

    #[inline(never)]
    fn league_table(&mut self) -> Result<(), Stop> {
        let buffer = &mut [0; table::SHOWN_BYTES];
        let shown = Items::read(&Lock::take(self.game.node)?, Table::FILE, buffer)?;
        if self.voice.has_columns() {
            Table::write_bulletin(shown, self.voice.door);
            return Ok(());
        }
        speak!(self, "league.leaders");
        for (place, leader) in (1u8..).zip(shown.all::<table::Leader>()) {
            speak!(self, "league.leader", place, &leader.handle, &leader.board.name, leader.level, leader.experience);
        }
        speak!(self, "league.teams");
        for team in shown.all::<table::Team>() {
            speak!(self, "league.team", team.place, &team.board.name, team.players, team.levels);
        }
        Ok(())
    }

    /// Follows the board's own champions, if the league has any.
    #[inline(never)]
    pub(super) fn league_champions(&mut self) -> Result<(), Stop> {
        let buffer = &mut [0; champions::SHOWN_BYTES];
        let shown = Items::read(&Lock::take(self.game.node)?, Champions::FILE, buffer)?;
        if shown.is_empty() || self.voice.lines >= LINES_BEFORE_CHAMPIONS && !self.voice.more_of_page()? {
            return Ok(());
        }
        self.voice.new_line();
        if self.voice.has_columns() {
            Champions::write_bulletin(shown, self.voice.door);
            return Ok(());
        }
        for champion in shown.all::<champions::Reigning>() {
            speak!(self, "league.reigning", &champion.handle, &champion.board.name, champion.level);
        }
        Ok(())
    }

    /// Names each visitor, with their board in full and their room.
    #[inline(never)]
    pub(super) fn list_visitors(&mut self) -> Result<(), Stop> {
        let visitors = &mut Lodgers::new();
        self.game.list_visitors(visitors)?;
        if visitors.is_empty() {
            speak!(self, "league.no_visitors");
            return Ok(());
        }
        speak!(self, "league.visitors");
        for lodger in visitors.iter() {
            let Some(visitor) = &self.game.look_up(lodger.number)? else { continue };
            let card = &RosterCard::of(&visitor.data);
            let remark = self.voice.word(message!("league.prospect"), self.prospect(card) as u8);
            speak!(
                self,
                "league.visitor",
                lodger.number,
                &card.handle,
                card.level,
                &visitor.name,
                card.room,
                &remark[..]
            );
        }
        Ok(())
    }

    fn prospect(&self, visitor: &RosterCard) -> Prospect {
        let mine = RosterCard::of(self.me());
        let epoch = self.game.world.epoch;
        if mine.has_in_range(visitor, self.game.config, epoch) {
            Prospect::InRange
        } else if visitor.beaten_in == epoch {
            Prospect::Recovering
        } else {
            Prospect::OutOfRange
        }
    }

    /// For the morning page: points out the visitor who is the caller's nearest match, if any is in range.
    #[inline(never)]
    pub(super) fn point_out_visitor(&mut self) -> Result<(), Stop> {
        let visitors = &mut Lodgers::new();
        self.game.list_visitors(visitors)?;
        let level = self.me().level;
        let mut nearest: Option<RosterCard> = None;
        for lodger in visitors.iter() {
            let card = Roster::peek().card(lodger.number)?;
            let is_nearer = nearest.is_none_or(|other| card.level.abs_diff(level) < other.level.abs_diff(level));
            if is_nearer && self.prospect(&card) == Prospect::InRange {
                nearest = Some(card);
            }
        }
        if let Some(card) = &nearest {
            speak!(self, "league.morning", &card.handle, card.level, card.room);
        }
        Ok(())
    }
}

/// What a visitor is to the caller, in the order of the language file.
#[derive(Clone, Copy, PartialEq)]
enum Prospect {
    InRange,
    Recovering,
    OutOfRange,
}
