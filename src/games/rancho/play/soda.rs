//! The soda bar.

use super::voice::speak;
use super::{Verdict, Visit};
use crate::games::rancho::config::ConfigKey;
use crate::games::rancho::language::message;
use crate::games::rancho::rules::Action;
use crate::games::rancho::rules::figures::soda_prize;
use crate::games::rancho::rules::soda::{Pace, Prospect};
use crate::games::rancho::saved::roster::Roster;
use doorjamb::prelude::Stop;

/// How many characters are looked at for a rival.
const DRINKERS: u8 = 12;

impl Visit<'_, '_> {
    #[inline(never)]
    pub(super) fn bar(&mut self) -> Result<(), Stop> {
        let left = self.contests_left();
        let me = &self.game.me.data;
        if left == 0 {
            speak!(self, "refuse.full");
            return Ok(());
        }
        speak!(self, "soda.welcome");
        if self.game.config.is_on(ConfigKey::SodaChoice) {
            speak!(self, "soda.left", me.soda_wins, me.soda_losses, left);
            return self.contests();
        }
        speak!(self, "soda.record", me.soda_wins, me.soda_losses, left, soda_prize(me.level));
        let usual = self.propose_rival()?;
        if let Some((number, _)) = self.ask_for_player(message!("soda.whom"), usual)? {
            self.act_on(Action::Soda(Pace::Gulp), number)?;
        }
        Ok(())
    }

    fn contests_left(&self) -> u16 {
        self.game.config.get(ConfigKey::Drink).saturating_sub(self.me().round.sodas)
    }

    /// One contest after another, at a key each, until the caller leaves or has had them all.
    #[inline(never)]
    fn contests(&mut self) -> Result<(), Stop> {
        let mut rival = self.propose_rival()?;
        loop {
            let choice = match self.prospects(rival)? {
                Some(prospects) => self.ask_for_pace(&prospects)?,
                None => b'O',
            };
            let pace = match choice {
                b'S' => Pace::Sip,
                b'G' => Pace::Gulp,
                b'C' => Pace::Chug,
                b'O' => {
                    let Some((number, _)) = self.ask_for_player(message!("soda.whom"), 0)? else { return Ok(()) };
                    rival = number;
                    continue;
                }
                _ => return Ok(()),
            };
            if self.act_on(Action::Soda(pace), rival)? == Verdict::Refused || self.contests_left() == 0 {
                return Ok(());
            }
            self.voice.new_line();
            rival = self.propose_rival()?;
        }
    }

    fn ask_for_pace(&mut self, [sip, gulp, chug]: &[Prospect; 3]) -> Result<u8, Stop> {
        speak!(self, "soda.paces", sip.chance(), sip.prize, gulp.chance(), gulp.prize, chug.chance(), chug.prize);
        self.voice.prompt(message!("soda.ask"), &[]);
        self.choose(b"GSCOL")
    }

    /// What each pace holds against the character `number`, if there is one.
    #[inline(never)]
    fn prospects(&mut self, number: u16) -> Result<Option<[Prospect; 3]>, Stop> {
        let Some(them) = &self.game.look_up(number)? else { return Ok(None) };
        Ok(Some(
            [Pace::Sip, Pace::Gulp, Pace::Chug].map(|pace| Prospect::of(self.me(), &them.data, pace, self.game.config)),
        ))
    }

    /// Points out the nearest in level of a few characters picked at random, and gives their number, or 0.
    #[inline(never)]
    fn propose_rival(&mut self) -> Result<u16, Stop> {
        let mut roster = Roster::peek();
        let mut nearest = u16::MAX;
        let mut rival = 0;
        for _ in 0..DRINKERS {
            let number = 1 + self.voice.random.below(self.game.last_number.max(1).into()) as u16;
            let card = roster.card(number)?;
            let distance = card.level.abs_diff(self.me().level);
            if card.is_someone() && number != self.game.me.number() && distance < nearest {
                nearest = distance;
                rival = number;
            }
        }
        if rival != 0 {
            let card = roster.card(rival)?;
            self.voice.other = card.handle;
            speak!(self, "soda.rival", rival, &card.handle, card.level);
        }
        Ok(rival)
    }
}
