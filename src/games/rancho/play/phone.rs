//! Mail, the chat line, and saying things aloud.

use super::Visit;
use super::voice::speak;
use crate::games::rancho::language::{Message, message};
use crate::games::rancho::rules::character::Flags;
use crate::games::rancho::world::Delivery;
use crate::games::rancho::world::journal::{Note, Ring};
use doorjamb::prelude::Stop;
use heapless::{Vec, VecView};

/// The most lines in a letter.
const LETTER: usize = 16;
/// How many of the chat line's last lines are played.
const CHAT: u32 = 15;

fn words_for(delivery: Delivery) -> Message {
    match delivery {
        Delivery::Sent => message!("mail.sent"),
        Delivery::Unwanted => message!("mail.not_sent"),
        Delivery::TooManyToday => message!("mail.too_many_today"),
        Delivery::TooManyWaiting => message!("mail.too_many_waiting"),
        Delivery::NoRoom => message!("mail.no_room"),
    }
}

impl Visit<'_, '_> {
    #[inline(never)]
    pub(super) fn phone(&mut self) -> Result<(), Stop> {
        speak!(self, "phone.welcome");
        loop {
            speak!(self, "phone.menu");
            match self.choose(b"LRSCHB?L")? {
                b'R' => self.read_mail()?,
                b'S' => match self.whom(message!("mail.whom"), 0)? {
                    Some((_, card)) if card.flags.contains(Flags::EMPLOYEE) => speak!(self, "mail.employee"),
                    Some((number, _)) => self.write_letter(number)?,
                    None => {}
                },
                b'C' => self.chat_line()?,
                b'H' => self.cheri()?,
                b'B' => {
                    if let Some((number, _)) = self.whom(message!("mail.block_whom"), 0)? {
                        self.block(number)?;
                    }
                }
                b'?' => self.voice.show(b"PAYPHONE")?,
                _ => return Ok(()),
            }
            self.voice.new_line();
        }
    }

    fn block(&mut self, number: u16) -> Result<(), Stop> {
        let blocked = self.world.toggle_block(number)?;
        self.voice.tell(if blocked { message!("mail.blocked") } else { message!("mail.unblocked") });
        Ok(())
    }

    /// Plays the unread letters. One counts as read once the caller has gone on from it.
    #[inline(never)]
    pub(super) fn read_mail(&mut self) -> Result<(), Stop> {
        self.world.visit(&mut |_, _| Ok(()))?;
        let (mut unread, mut any) = (Vec::<u32, 40>::new(), false);
        while let account = self.me().account
            && account.mail != account.mail_read
        {
            unread.clear();
            self.world.unread(Ring::Mail, account.mail, account.mail_read, &mut unread)?;
            if unread.is_empty() {
                self.world.mark_read(Ring::Mail, account.mail)?;
            }
            for &first in &unread {
                any = true;
                if !self.read_letter(first)? {
                    return Ok(());
                }
            }
        }
        if !any {
            speak!(self, "mail.none");
        }
        Ok(())
    }

    /// Plays a letter, and says whether the caller wants the next.
    #[inline(never)]
    fn read_letter(&mut self, first: u32) -> Result<bool, Stop> {
        let Some(head) = self.world.read(Ring::Mail, first)? else {
            return self.world.mark_read(Ring::Mail, first).map(|()| true);
        };
        self.voice.other = head.handle;
        speak!(self, "mail.from", &head.handle, head.from, { head.day }.month().name(), { head.day }.of_month());
        for line in 0..(head.amount as u32).min(LETTER as u32) {
            self.world.read(Ring::Mail, first + line)?.iter().for_each(|note| self.tell_note(note));
        }
        speak!(self, "mail.after");
        let choice = self.choose(b"NRBL")?;
        self.world.mark_read(Ring::Mail, first)?;
        match choice {
            b'R' | b'B' if !self.world.has_writer(&head)? => speak!(self, "mail.writer_gone"),
            b'R' => self.write_letter(head.from)?,
            b'B' => self.block(head.from)?,
            _ => {}
        }
        Ok(choice != b'L')
    }

    /// Takes a letter's lines, and says whether the caller wants them sent.
    fn compose(&mut self, lines: &mut VecView<Note>) -> Result<bool, Stop> {
        let mut typed = Vec::<u8, { Note::LIMIT }>::new();
        speak!(self, "mail.write", LETTER as u8);
        while !lines.is_full() {
            speak!(self, "mail.line_prompt", lines.len() as u8 + 1);
            self.line(&mut typed)?;
            if typed.trim_ascii().is_empty() {
                break;
            }
            let _ = lines.push(self.world.note(message!("mail.line"), &typed));
        }
        if lines.is_empty() {
            return Ok(false);
        }
        speak!(self, "mail.send");
        self.choose(b"YN").map(|choice| choice == b'Y')
    }

    /// If the call ends meanwhile, the lines that were finished are sent.
    #[inline(never)]
    pub(super) fn write_letter(&mut self, to: u16) -> Result<(), Stop> {
        if let Some(limit) = self.world.mail_limit(to)? {
            self.voice.tell(words_for(limit));
            return Ok(());
        }
        let mut lines = Vec::<Note, LETTER>::new();
        let wanted = self.compose(&mut lines);
        let delivery = if wanted == Ok(false) { Delivery::Unwanted } else { self.world.send(to, &mut lines)? };
        wanted?;
        self.voice.tell(words_for(delivery));
        Ok(())
    }

    #[inline(never)]
    fn chat_line(&mut self) -> Result<(), Stop> {
        self.world.visit(&mut |_, _| Ok(()))?;
        let newest = self.world.shared.newest[Ring::Chat as usize];
        speak!(self, "chat.welcome");
        for sequence in newest.saturating_sub(CHAT) + 1..newest + 1 {
            if let Some(note) =
                self.world.read(Ring::Chat, sequence)?.filter(|note| !note.text().is_empty() && self.is_welcome(note))
            {
                self.tell_note(&note);
                self.voice.more()?;
            }
        }
        let mut typed = Vec::<u8, { Note::LIMIT }>::new();
        speak!(self, "chat.ask");
        self.line(&mut typed)?;
        if !typed.trim_ascii().is_empty() {
            self.world.chat(typed.trim_ascii())?;
            speak!(self, "chat.added");
        }
        Ok(())
    }

    #[inline(never)]
    pub(super) fn say_aloud(&mut self) -> Result<(), Stop> {
        let mut typed = Vec::<u8, { Note::LIMIT - 6 }>::new();
        speak!(self, "say.ask");
        self.line(&mut typed)?;
        if !typed.trim_ascii().is_empty() {
            self.world.speak(typed.trim_ascii())?;
            speak!(self, "say.said");
        }
        Ok(())
    }
}
