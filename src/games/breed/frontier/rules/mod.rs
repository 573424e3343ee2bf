//! The Frontier's rules. They know no screen, file or clock, and `docs/breed-frontier.md` has them in words.
//!
//! Every change is a [`Draft`] of the system, one seat and some new messages, which is saved whole or not at all. A
//! seat never changes another. It sends a message, and the message's arrival is a change of its own.

mod actions;
mod arrivals;
pub mod battle;
mod computers;
pub mod days;
pub mod goods;
pub mod honours;
pub mod message;
pub mod paper;
pub mod seat;
pub mod stars;
pub mod system;

pub use actions::{Action, Denial, MOST_LOTS};
pub use arrivals::LOOT_PER_SHIP;

use heapless::Vec;
use message::{Channel, Message};
use seat::Seat;
use system::System;

/// The most messages that one change makes.
pub const MOST_MESSAGES: usize = 4;

/// One change, as it is worked out.
pub struct Draft {
    pub system: System,
    /// A vacant one stands for nobody, and is not saved.
    pub seat: Seat,
    pub messages: Vec<Message, MOST_MESSAGES>,
}

impl Draft {
    #[inline(always)]
    pub fn new(system: System) -> Self {
        Self { system, seat: Seat::zeros(), messages: Vec::new() }
    }

    #[inline(never)]
    fn post(&mut self, channel: Channel, message: &Message) {
        let pushed = self.messages.push(message.on(channel));
        assert!(pushed.is_ok(), "no rule makes so many messages");
    }

    /// Starts a message on its way, to arrive in `days`. With none it arrives before anyone acts again.
    #[inline(never)]
    fn send(&mut self, message: &Message, days: u8) {
        let mut message = *message;
        message.arrives = self.system.day + days;
        if !message.receiver.is_visitor() {
            self.system.expect_arrival(message.arrives);
        }
        self.post(Channel::Voyage, &message);
    }

    /// Leaves a message for the seat's governor to read.
    #[inline(never)]
    fn report(&mut self, message: &Message) {
        if self.seat.is_caller() {
            self.post(Channel::Report, message);
        }
    }

    /// Puts a message in today's paper.
    #[inline(never)]
    fn publish(&mut self, message: &Message) {
        let mut news = *message;
        news.arrives = self.system.day;
        news.serial = self.system.count_story(news.sort_of_story());
        self.post(Channel::News, &news);
    }
}
