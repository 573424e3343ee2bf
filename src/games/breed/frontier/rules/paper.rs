//! A day's edition of the paper, and which stories make it.

use super::message::{Kind, Message};
use super::seat::SeatNumber;
use doorjamb::prelude::record;

pub const STORIES: usize = 7;
pub const NOTICES: usize = 2;
/// The characters in a line of a letter.
pub const LINE_LENGTH: usize = 72;

record! {
    /// A line that a caller has written, filled up with zeros.
    pub struct Line {
        bytes: [u8; LINE_LENGTH],
    }
}

impl Line {
    #[inline(never)]
    pub fn new(text: &[u8]) -> Self {
        let mut line = Self::zeros();
        line.bytes.iter_mut().zip(text).for_each(|(to, from)| *to = *from);
        line
    }

    #[inline(never)]
    pub fn text(&self) -> &[u8] {
        self.bytes.split(|&byte| byte == 0).next().unwrap_or_default()
    }
}

record! {
    /// A letter to the paper. An unused one has no writer.
    pub struct Notice {
        pub writer: SeatNumber,
        pub day: u8,
        pub line: Line,
    }
}

record! {
    #[record(b"BRFRONTN", 1)]
    pub struct Edition {
        pub era: u16,
        pub day: u8,
        /// The biggest first. An unused one has no sender.
        stories: [Message; STORIES],
        /// The latest first.
        notices: [Notice; NOTICES],
    }
}

/// How big a story is. What callers do and suffer comes before what the computer's races do among themselves.
fn size_of_story(story: &Message) -> i32 {
    const FOR_EACH_CALLER: i32 = 30;
    const FOR_A_FIGHT_WITH_A_GOVERNOR: i32 = 15;
    const MOST_FOR_LOSSES: u8 = 20;
    let is_caller = |seat: SeatNumber| !seat.is_nobody() && !seat.is_computer();
    let callers = i32::from(is_caller(story.sender)) + i32::from(is_caller(story.receiver));
    let losses = story.battle.ships_lost().saturating_add(story.battle.cruisers_lost()).min(MOST_FOR_LOSSES);
    let size = match story.kind() {
        _ if story.sender.is_nobody() => return 0,
        Some(Kind::Renunciation) => 70,
        Some(Kind::Lead) => 50,
        Some(Kind::Battle) if story.receiver.is_nobody() => 25,
        Some(Kind::Battle) => 30 + FOR_A_FIGHT_WITH_A_GOVERNOR + i32::from(losses),
        Some(Kind::Beacon) => 20 + i32::from(story.stage),
        Some(Kind::Treaty | Kind::Arrival) => 20,
        _ => 10,
    };
    size + FOR_EACH_CALLER * callers
}

impl Edition {
    pub fn stories(&self) -> impl Iterator<Item = &Message> {
        self.stories.iter().filter(|story| !story.sender.is_nobody())
    }

    pub fn notices(&self) -> impl Iterator<Item = &Notice> {
        self.notices.iter().filter(|notice| !notice.writer.is_nobody())
    }

    /// Prints a story, if it is bigger than one that the edition has room for.
    #[inline(never)]
    pub fn add_story(&mut self, story: &Message) {
        if let Some(place) = self.stories.iter().position(|other| size_of_story(other) < size_of_story(story)) {
            self.stories.copy_within(place..STORIES - 1, place + 1);
            self.stories[place] = *story;
        }
    }

    #[inline(never)]
    pub fn add_notice(&mut self, notice: &Notice) {
        self.notices.copy_within(..NOTICES - 1, 1);
        self.notices[0] = *notice;
    }

    /// Adds what callers did during the day before, which an early reader of that edition has missed. The
    /// stories `but_of` one seat may be left out.
    #[inline(never)]
    pub fn add_late_news(&mut self, yesterday: &Self, but_of: Option<SeatNumber>) {
        for story in yesterday.stories() {
            let is_from_dawn = matches!(story.kind(), Some(Kind::Battle | Kind::Settled | Kind::Lead));
            let is_by_computer = story.sender.is_computer() && !story.is(Kind::Treaty);
            if !is_from_dawn && !is_by_computer && Some(story.sender) != but_of {
                self.add_story(story);
            }
        }
        let free = self.notices.iter_mut().filter(|notice| notice.writer.is_nobody());
        free.zip(yesterday.notices()).for_each(|(place, notice)| *place = *notice);
    }
}
