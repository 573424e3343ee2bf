//! What `V` does.

use super::lists::Listed;
use super::pictures::Picture;
use super::voice::speak;
use super::{Verdict, Visit};
use crate::games::rancho::config::ConfigKey;
use crate::games::rancho::language::message;
use crate::games::rancho::maze::Facility;
use crate::games::rancho::rules::Action;
use crate::games::rancho::rules::figures::{film_fee, locate_fee, top_bet};
use crate::games::rancho::saved::records::is_visitor;
use doorjamb::prelude::{Stop, cold};

const FILMS: [&[u8]; 4] = [b"AV-ST.ASC", b"AV-SK.ASC", b"AV-KN.ASC", b"AV-TA.ASC"];
/// In a diary, the places in the films follow those in the stories.
const FIRST_FILM: usize = 4;

impl Visit<'_, '_> {
    #[inline(never)]
    pub(super) fn use_facility(&mut self) -> Result<(), Stop> {
        let facility = self.game.maze.read_room(self.me().person.room)?.facility();
        if let Some(facility) = facility {
            self.illustrate(Picture::Facility(facility))?;
        }
        match facility {
            Some(Facility::Hall) => self.act(Action::EnterHall).map(drop),
            Some(Facility::Shop) => cold(|| self.shop()),
            Some(Facility::Bar) => cold(|| self.bar()),
            Some(Facility::Phone) => self.phone(),
            Some(Facility::Terminal) => self.terminal(),
            Some(Facility::Films) => cold(|| self.films()),
            Some(Facility::Bank) => self.bank(),
            Some(Facility::Jacuzzi) => self.act(Action::Soak).map(drop),
            Some(Facility::Slots) => cold(|| self.slots()),
            None => {
                speak!(self, "refuse.not_here");
                Ok(())
            }
        }
    }

    #[inline(never)]
    pub(super) fn bank(&mut self) -> Result<(), Stop> {
        cold(|| {
            let cash = self.me().cash;
            let bank = self.me().bank;
            speak!(self, "bank.welcome");
            speak!(self, "bank.menu", cash, bank);
            let amount = match self.choose(b"LDWL")? {
                b'D' => self.number(message!("bank.deposit"), cash, 0)?,
                b'W' => -self.number(message!("bank.withdraw"), bank, 0)?,
                _ => 0,
            };
            if amount != 0 {
                self.act(Action::Deposit(amount))?;
            }
            Ok(())
        })
    }

    #[inline(never)]
    fn films(&mut self) -> Result<(), Stop> {
        speak!(self, "film.welcome");
        loop {
            let me = &self.game.me.data;
            let left = self.game.config.get(ConfigKey::AvTerm).saturating_sub(me.round.films);
            let [stamina, skill, knowledge, talent] = me.attributes;
            self.voice.prompt(message!("film.menu"), &[stamina.into(), skill.into(), knowledge.into(), talent.into()]);
            speak!(self, "film.ask", film_fee(me.level), left, me.cash);
            let choice @ b'1'..=b'4' = self.choose(b"L1234L")? else { return Ok(()) };
            let attribute = usize::from(choice - b'1');
            if self.try_to(Action::Study(attribute as u8), 0)? == Verdict::Refused {
                return Ok(());
            }
            self.voice.new_line();
            self.voice.story(FILMS[attribute], &mut self.diary.stories[FIRST_FILM + attribute]);
            self.narrate();
        }
    }

    #[inline(never)]
    fn slots(&mut self) -> Result<(), Stop> {
        let most = top_bet(self.me().level);
        speak!(self, "slots.welcome");
        let bet = self.number(message!("slots.bet"), (most / 10).min(self.me().cash), most)?;
        while bet > 0 && self.act(Action::Spin(bet))? == Verdict::Allowed {
            speak!(self, "slots.again", self.me().cash);
            if self.choose(b"LSL")? != b'S' {
                break;
            }
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn terminal(&mut self) -> Result<(), Stop> {
        speak!(self, "terminal.welcome");
        loop {
            self.voice.prompt(message!("terminal.menu"), &[locate_fee(self.me().level).into()]);
            let choice = self.choose(b"L123?L")?;
            match choice {
                b'?' => self.voice.last_prompt = None,
                b'1' => self.list_players(Listed::Challengeable)?,
                b'L' => return Ok(()),
                _ => match self.ask_for_player(message!("terminal.whom"), 0)? {
                    Some((number, _)) if choice == b'2' => cold(|| self.pay_to_locate(number))?,
                    Some((number, _)) => cold(|| self.look_up(number))?,
                    None => {}
                },
            }
            self.voice.new_line();
        }
    }

    fn pay_to_locate(&mut self, number: u16) -> Result<(), Stop> {
        if self.act_on(Action::Locate, number)? == Verdict::Allowed {
            self.note_located(number)?;
        }
        Ok(())
    }

    #[inline(never)]
    fn look_up(&mut self, number: u16) -> Result<(), Stop> {
        match self.game.look_up(number)? {
            Some(them) => {
                self.profile(number, &them.data);
                if is_visitor(&them) {
                    speak!(self, "league.home", &them.name);
                }
            }
            None => speak!(self, "refuse.nobody"),
        }
        Ok(())
    }
}
