//! What is kept of a player in the tournament, and how a move changes it.

use super::DEALS;
use super::rules::{Action, Game};
use crate::games::guppies::league::Tournament;
use doorjamb::prelude::league::todays_seed;
use doorjamb::prelude::monthly::{Calendar, HasRivals, Membership, Move, NothingShared, Passers, Rivals, Ties};
use doorjamb::prelude::monthly::{MonthlyFile, MonthlyGame, MonthlyPlayer};
use doorjamb::prelude::tournament::{self, Entries, TournamentGame, replay};
use doorjamb::prelude::{Door, Stop, StoreFile, Text, record, text};

pub const FILE: &[u8] = b"GUPTOUR.DAT";
/// The tournament's store, which has a table of its own.
pub static SCORES: MonthlyFile<TournamentRecord> = StoreFile::new(FILE);

record! {
    #[record(b"GUPTOUR ", 1)]
    pub struct TournamentRecord {
        pub entries: Entries,
        rivals: Rivals,
    }
}

impl MonthlyGame for TournamentRecord {
    type Shared = NothingShared;
    const IN_DOLLARS: bool = true;
    const SCORE_HEADING: Option<Text> = Some(text!("Profit"));
    const TIES: Ties<Self> = Ties::FirstByRecord(tournament::reached);

    /// A game in hand ends with its month, since it would otherwise be an extra one in the next.
    fn start_month(player: &mut MonthlyPlayer<Self>) {
        player.data.game.entries.abandon();
    }

    fn note_time(player: &mut MonthlyPlayer<Self>, stored: &MonthlyPlayer<Self>, calendar: &Calendar) {
        tournament::note_time(player, stored, calendar);
    }
}

impl HasRivals for TournamentRecord {
    fn rivals(player: &mut MonthlyPlayer<Self>) -> &mut Rivals {
        &mut player.data.game.rivals
    }
}

impl TournamentGame for TournamentRecord {
    fn entries(player: &MonthlyPlayer<Self>) -> &Entries {
        &player.data.game.entries
    }

    fn entries_mut(player: &mut MonthlyPlayer<Self>) -> &mut Entries {
        &mut player.data.game.entries
    }
}

/// What became of an action.
#[derive(Clone, Copy, PartialEq, Debug, Default)]
pub enum Outcome {
    #[default]
    Saved,
    /// It is saved, and ended a game that beat the player's best.
    NewBest,
    /// The rules do not allow it.
    Refused,
    /// The month has ended, or the same person has moved on another node.
    Overtaken,
}

/// The caller's place in the tournament.
pub struct Entrant {
    pub membership: Membership<TournamentRecord>,
}

impl Entrant {
    #[inline(always)]
    pub fn join(door: &Door, passers: &mut Passers) -> Result<Self, Stop> {
        Ok(Self { membership: Membership::join_with_passers(&SCORES, door, passers)? })
    }

    pub fn entries(&self) -> &Entries {
        &self.membership.me.data.game.entries
    }

    pub fn in_hand(&self) -> bool {
        self.entries().is_in_hand()
    }

    #[inline(never)]
    pub fn deals_left(&self) -> u8 {
        DEALS.saturating_sub(self.entries().dealt_on(self.membership.calendar.today))
    }

    pub fn has_game(&self) -> bool {
        self.in_hand() || self.deals_left() != 0
    }

    /// The game in hand, or else the last one if it was played to its end.
    #[inline(never)]
    pub fn game(&self) -> Option<Game> {
        let (seed, entry) = self.entries().last_game()?;
        replay::<Game>(seed, entry.moves()).filter(|game| self.in_hand() || game.is_over())
    }

    /// Deals the next game, unless one is in hand or none is left. It is saved before anyone sees it.
    #[inline(never)]
    pub fn deal(&mut self) -> Result<(), Stop> {
        self.membership.refresh()?;
        while !self.in_hand() && self.deals_left() != 0 {
            let number = DEALS - self.deals_left() + 1;
            let seed = todays_seed::<Tournament>(&self.membership)?;
            let calendar = &self.membership.calendar;
            let member = &mut self.membership.me.data;
            member.game.entries.deal::<Game>(calendar, number, seed);
            member.begin_game(calendar.play_day);
            if self.membership.save()? == Move::Saved {
                break;
            }
        }
        Ok(())
    }

    /// Plays an action in `game`, which is the one in hand, and saves it.
    #[inline(never)]
    pub fn act(&mut self, mut game: Game, action: Action) -> Result<Outcome, Stop> {
        if game.act(action).is_none() {
            return Ok(Outcome::Refused);
        }
        let me = &mut self.membership.me;
        me.data.game.entries.add_move(action.code(), &game);
        let mut is_new_best = false;
        if game.is_over() {
            me.score = me.score.saturating_add(game.profit().into());
            is_new_best = me.data.end_game(game.profit().into(), me.score);
        }
        Ok(match self.membership.save()? {
            Move::Void => Outcome::Overtaken,
            Move::Saved if is_new_best => Outcome::NewBest,
            Move::Saved => Outcome::Saved,
        })
    }
}
