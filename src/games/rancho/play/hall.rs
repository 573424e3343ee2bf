//! Between the doors of the Hall of Fun.

use super::pictures::Picture;
use super::voice::speak;
use super::{Verdict, Visit};
use crate::games::rancho::language::message;
use crate::games::rancho::rules::Action;
use crate::games::rancho::rules::character::{Flags, Handle};
use crate::games::rancho::rules::figures::{DOORS, door_level};
use crate::games::rancho::saved::hiring::make_name;
use doorjamb::prelude::{Char, Stop, cold};

/// The color of the names of the Hall's characters. One color takes half the bytes of two.
const HOST_INKS: u8 = 0xDD;

impl Visit<'_, '_> {
    /// The prompt between the doors, after any that are easy have gone by.
    #[inline(never)]
    pub(super) fn hall(&mut self) -> Result<(), Stop> {
        self.pass_easy_doors()?;
        if !self.is_between_doors() {
            return Ok(());
        }
        self.read_out_keys(message!("hall.keys"));
        let me = &self.game.me.data;
        let prompt = if me.round.door > DOORS { message!("hall.prompt_owner") } else { message!("hall.prompt") };
        // Enter never leads a caller in over their head.
        let is_fair = me.is_before_fair_door();
        let keys = if is_fair { b"KAUY?L" } else { b"LKAUY?" };
        let door = me.round.door.into();
        let level = door_level(me.round.door).into();
        let advice = self.voice.word(message!("hall.advice"), (!is_fair).into());
        self.voice.prompt(
            prompt,
            &[door, level, me.interest.into(), me.most_interest.into(), Char(keys[0]).into(), (&advice).into()],
        );
        let Some(choice) = self.wait_for_choice(keys)? else { return Ok(()) };
        self.echo(choice);
        match choice {
            b'K' => _ = self.knock()?,
            b'A' if is_fair => self.sweep()?,
            b'A' => {
                speak!(self, "hall.unwise");
                return Ok(());
            }
            b'?' => return self.voice.show(b"HALLHELP"),
            b'U' => return self.use_item(),
            b'Y' => return self.status(),
            _ => self.act_and_look_around(Action::LeaveHall)?,
        }
        self.after_remark()
    }

    fn is_between_doors(&self) -> bool {
        let me = self.me();
        me.round.is_in_hall() && !me.is_in_encounter() && !me.has(Flags::EARWORM) && self.game.has_character()
    }

    #[inline(never)]
    fn pass_easy_doors(&mut self) -> Result<(), Stop> {
        while self.is_between_doors() && self.me().is_before_easy_door(self.game.config) && self.voice.more()? {
            // A first name leaves room for the rest of the line.
            self.name_next_door(false);
            if self.act(Action::Stroll(self.voice.other))? == Verdict::Refused {
                break;
            }
        }
        Ok(())
    }

    /// Makes whoever is behind the next door the one who is spoken of.
    #[inline(never)]
    fn name_next_door(&mut self, has_surname: bool) {
        let me = &self.game.me.data;
        self.voice.other = cold(|| match me.host(self.game.config) {
            _ if me.round.door > DOORS => {
                Handle::new(&self.voice.word(message!("hall.owner_name"), me.owner()), HOST_INKS)
            }
            Some(host) => Handle::new(&self.voice.word(message!("hall.host_name"), host.index), HOST_INKS),
            None => make_name(me.gender_behind_door(), has_surname, &mut self.voice.random),
        });
    }

    #[inline(never)]
    fn knock(&mut self) -> Result<Verdict, Stop> {
        self.name_next_door(true);
        if let Some(host) = self.me().host(self.game.config) {
            self.illustrate(Picture::Host(host.index))?;
        }
        if self.me().round.door > DOORS {
            self.announce_owner();
        }
        self.act(Action::Knock(self.voice.other))
    }

    #[inline(never)]
    fn announce_owner(&mut self) {
        let entrance = self.voice.word(message!("hall.owner_entrance"), self.me().owner());
        self.voice.recite(&entrance, Some(&[]));
        self.voice.new_line();
    }

    /// Takes door after door all out. It stops where the prompt would advise against the next, and before a character
    /// who has yet to be won over.
    #[inline(never)]
    fn sweep(&mut self) -> Result<(), Stop> {
        while self.knock()? == Verdict::Allowed {
            if self.me().is_in_encounter() {
                self.go_all_out()?;
            }
            self.pass_easy_doors()?;
            let me = self.me();
            let is_routine =
                me.round.door <= DOORS && me.host(self.game.config).is_none_or(|host| me.has_won_over(&host));
            let is_fit = me.is_before_fair_door() && me.interest >= me.most_interest / 2;
            if !(self.is_between_doors() && is_routine && is_fit && self.voice.more()?) {
                break;
            }
        }
        Ok(())
    }
}
