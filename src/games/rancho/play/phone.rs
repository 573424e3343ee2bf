//! Mail, the chat line, and saying things aloud.

use super::Visit;
use super::voice::speak;
use crate::games::rancho::language::{Message, message};
use crate::games::rancho::league::passport::Passport;
use crate::games::rancho::rules::character::Flags;
use crate::games::rancho::rules::meeting::RosterCard;
use crate::games::rancho::saved::mail::{Blocking, Delivery, Letter, first_letter};
use crate::games::rancho::saved::notes::{Batch, CHAT, MAIL, Memo, Received, masked};
use doorjamb::prelude::{NoteId, PlayerId, Stop, cold};
use heapless::Vec;

/// What a caller does about a letter that they have read.
#[derive(Clone, Copy, PartialEq)]
enum Response {
    Next,
    Reply(PlayerId),
    Block(PlayerId),
    Leave,
}

/// What a caller wants done with a letter that they have written.
#[derive(PartialEq)]
enum Decision {
    Send,
    Discard,
}

fn is_abroad(player: PlayerId) -> bool {
    Passport::in_id(player).is_some()
}

fn words_for(delivery: Delivery) -> Message {
    match delivery {
        Delivery::Sent => message!("mail.sent"),
        Delivery::Posted => message!("league.posted"),
        Delivery::NoPost => message!("league.no_post"),
        Delivery::Unwanted => message!("mail.not_sent"),
        Delivery::TooManyToday => message!("mail.too_many_today"),
        Delivery::TooManyWaiting => message!("mail.too_many_waiting"),
        Delivery::NoRoom => message!("mail.no_room"),
    }
}

impl Visit<'_, '_> {
    #[inline(never)]
    pub(super) fn phone(&mut self) -> Result<(), Stop> {
        cold(|| self.use_phone())
    }

    fn use_phone(&mut self) -> Result<(), Stop> {
        speak!(self, "phone.welcome");
        loop {
            self.voice.prompt(message!("phone.menu"), &[]);
            match self.choose(b"LRSCHB?L")? {
                b'R' => {
                    if self.play_letters()? == 0 {
                        speak!(self, "mail.none");
                    }
                }
                b'S' => {
                    if let Some((number, card)) = self.ask_for_player(message!("mail.whom"), 0)? {
                        self.write_to(number, &card)?;
                    }
                }
                b'C' => cold(|| self.chat_line())?,
                b'H' => cold(|| self.cheri())?,
                b'B' => {
                    if let Some((number, _)) = self.ask_for_player(message!("mail.block_whom"), 0)? {
                        let writer = self.game.address_of(number)?;
                        self.block(writer)?;
                    }
                }
                b'?' => self.voice.show(b"PAYPHONE")?,
                _ => return Ok(()),
            }
            self.voice.new_line();
        }
    }

    fn write_to(&mut self, number: u16, card: &RosterCard) -> Result<(), Stop> {
        if card.flags.contains(Flags::EMPLOYEE) {
            speak!(self, "mail.employee");
            return Ok(());
        }
        let reader = self.game.address_of(number)?;
        self.write_letter(reader)
    }

    /// A player of another board need not be staying here.
    fn can_reach(&mut self, writer: PlayerId) -> Result<bool, Stop> {
        Ok(is_abroad(writer) || self.game.is_present(writer)?)
    }

    #[inline(never)]
    fn block(&mut self, writer: PlayerId) -> Result<(), Stop> {
        cold(|| {
            let what = match self.game.toggle_block(writer)? {
                Blocking::Blocked => message!("mail.blocked"),
                Blocking::Unblocked => message!("mail.unblocked"),
            };
            self.voice.tell(what);
            Ok(())
        })
    }

    /// Plays the unread letters, and says how many the caller has seen.
    #[inline(never)]
    pub(super) fn play_letters(&mut self) -> Result<u16, Stop> {
        let mut played = 0u16;
        let mut after = NoteId::NONE;
        while let Some(response) = cold(|| self.play_next_letter(&mut after))? {
            played = played.saturating_add(1);
            match response {
                Response::Reply(writer) | Response::Block(writer) if !self.can_reach(writer)? => {
                    speak!(self, "mail.writer_gone")
                }
                Response::Reply(writer) => self.write_letter(writer)?,
                Response::Block(writer) => self.block(writer)?,
                Response::Next => {}
                Response::Leave => break,
            }
        }
        Ok(played)
    }

    /// Plays the first letter after the note `after`, if there is one. It is removed once the caller has gone on from it.
    #[inline(never)]
    fn play_next_letter(&mut self, after: &mut NoteId) -> Result<Option<Response>, Stop> {
        let batch = &mut Batch::new();
        self.game.read_notes(MAIL, *after, batch)?;
        let pages = first_letter(batch);
        let Some(Received { envelope, memo, .. }) = pages.first() else { return Ok(None) };
        self.voice.other = memo.handle;
        let heading = if is_abroad(envelope.from) { message!("league.postcard_from") } else { message!("mail.from") };
        let day = envelope.day;
        self.voice.speak(
            heading,
            &[(&memo.handle).into(), envelope.from.number().into(), day.month().name().into(), day.of_month().into()],
        );
        for page in pages {
            self.tell_note(page);
            *after = page.id;
        }
        speak!(self, "mail.after");
        let response = match self.choose(b"NRBL")? {
            b'R' => Response::Reply(envelope.from),
            b'B' => Response::Block(envelope.from),
            b'L' => Response::Leave,
            _ => Response::Next,
        };
        self.game.remove_notes(pages)?;
        Ok(Some(response))
    }

    fn compose(&mut self, to: PlayerId, letter: &mut Letter) -> Result<Decision, Stop> {
        let mut typed = Vec::<u8, { Memo::WIDTH }>::new();
        let most_lines = if is_abroad(to) { Memo::LINES as u8 } else { Letter::MOST_LINES };
        let what = if is_abroad(to) { message!("league.postcard_write") } else { message!("mail.write") };
        self.voice.speak(what, &[most_lines.into()]);
        for line in 0..most_lines {
            speak!(self, "mail.line_prompt", line + 1);
            self.line(&mut typed)?;
            if typed.trim_ascii().is_empty() {
                break;
            }
            letter.add_line(&self.me().person.handle, &masked(&typed));
        }
        if letter.is_empty() {
            return Ok(Decision::Discard);
        }
        speak!(self, "mail.send");
        Ok(if self.choose(b"YN")? == b'Y' { Decision::Send } else { Decision::Discard })
    }

    /// If the call ends meanwhile, the lines that were finished are sent.
    #[inline(never)]
    pub(super) fn write_letter(&mut self, to: PlayerId) -> Result<(), Stop> {
        cold(|| {
            if let Some(limit) = self.game.mail_limit(to)? {
                self.voice.tell(words_for(limit));
                return Ok(());
            }
            let letter = &mut Letter::default();
            let decision = self.compose(to, letter);
            let delivery =
                if decision == Ok(Decision::Discard) { Delivery::Unwanted } else { self.game.send(to, letter)? };
            decision?;
            self.voice.tell(words_for(delivery));
            Ok(())
        })
    }

    #[inline(never)]
    fn play_chat(&mut self) -> Result<(), Stop> {
        let mut after = self.game.end_of_old_chat()?;
        let batch = &mut Batch::new();
        loop {
            self.game.read_notes(CHAT, after, batch)?;
            for note in batch.iter() {
                if self.is_welcome(note) {
                    self.tell_note(note);
                    self.voice.more()?;
                }
                after = note.id;
            }
            if !batch.is_full() {
                return Ok(());
            }
        }
    }

    #[inline(never)]
    fn chat_line(&mut self) -> Result<(), Stop> {
        speak!(self, "chat.welcome");
        self.play_chat()?;
        let mut typed = Vec::<u8, { Memo::WIDTH }>::new();
        speak!(self, "chat.ask");
        self.line(&mut typed)?;
        if !typed.trim_ascii().is_empty() {
            self.game.chat(typed.trim_ascii())?;
            speak!(self, "chat.added");
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn say_aloud(&mut self) -> Result<(), Stop> {
        let mut typed = Vec::<u8, { Memo::WIDTH - 6 }>::new();
        speak!(self, "say.ask");
        self.line(&mut typed)?;
        if !typed.trim_ascii().is_empty() {
            self.game.speak(typed.trim_ascii())?;
            speak!(self, "say.said");
        }
        Ok(())
    }
}
