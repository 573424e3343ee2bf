//! What a caller can do with no rounds left.

use super::ask::choice_among;
use super::voice::speak;
use super::{Flow, Visit};
use crate::games::rancho::config::ConfigKey;
use crate::games::rancho::language::message;
use crate::games::rancho::saved::diary::Gloat;
use doorjamb::prelude::{Stop, cold};
use heapless::Vec;

/// The most characters in a gloat.
const GLOAT_WIDTH: usize = 60;

impl Visit<'_, '_> {
    /// The lounge's prompt, and one answer.
    #[inline(never)]
    pub(super) fn lounge(&mut self) -> Result<Flow, Stop> {
        if !self.is_in_lounge {
            self.is_in_lounge = true;
            speak!(self, "lounge.welcome");
        }
        self.listen()?;
        let has_roll = self.game.config.is_on(ConfigKey::Champions);
        self.voice.prompt(if has_roll { message!("lounge.menu") } else { message!("lounge.menu_no_roll") }, &[]);
        let choice = loop {
            let Some(key) = self.key_or_news()? else { return Ok(Flow::Continue) };
            if let Some(choice) = choice_among(if has_roll { b"QFRYPCG?BQ" } else { b"QFRYPCG?Q" }, key) {
                break choice;
            }
        };
        self.echo(choice);
        match choice {
            b'F' => self.daily_log()?,
            b'R' => self.rankings()?,
            b'Y' => self.status()?,
            b'P' => self.online()?,
            b'C' => self.phone()?,
            b'G' => cold(|| self.gloat())?,
            b'?' => self.voice.last_prompt = None,
            b'B' => self.champions()?,
            _ => return Ok(Flow::Leave),
        }
        // Midnight may have passed.
        self.game.refresh()?;
        Ok(Flow::Continue)
    }

    #[inline(never)]
    fn gloat(&mut self) -> Result<(), Stop> {
        if self.game.has_gloated_today()? {
            speak!(self, "lounge.gloated");
            return Ok(());
        }
        let mut typed = Vec::<u8, GLOAT_WIDTH>::new();
        speak!(self, "lounge.gloat");
        self.line(&mut typed)?;
        if !typed.trim_ascii().is_empty() {
            let is_printed = self.game.gloat(typed.trim_ascii())? == Gloat::Printed;
            self.voice.tell(if is_printed { message!("lounge.printed") } else { message!("lounge.gloated") });
        }
        Ok(())
    }
}
