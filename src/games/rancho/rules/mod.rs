//! The game itself. [`apply`] changes one or two characters by an action and says what happened; it knows no
//! screen, file or clock.

pub mod calendar;
pub mod cast;
pub mod character;
pub mod encounter;
pub mod figures;
pub mod hall;
pub mod items;
mod luck;
pub mod manner;
pub mod meeting;
mod places;
mod remarks;
pub mod rivals;
mod round;
pub mod soda;
pub mod staff;
pub mod stranger;
#[cfg(test)]
mod tests;
pub mod trade;

use super::config::Config;
use super::language::{Message, message};
use super::maze::{Facility, Maze, Room};
use character::{Character, Flags, Handle, Offer};
use doorjamb::prelude::{Day, PlayerId};
use heapless::Vec;
use items::Item;

/// A toy or a defense.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Gear {
    Toy,
    Defense,
}

/// What a player can do.
#[derive(Clone, Copy)]
pub enum Action {
    BeginRound,
    EndRound,
    /// Takes the cure for an earworm, or goes to lie down.
    Cure(bool),
    /// North, south, east, west, up or down, from 0.
    Go(u8),
    /// Lets the other react to being walked in on.
    Meet,
    /// Starts an encounter with the other.
    Challenge,
    Charm,
    /// Answers the other's mood.
    Approach(manner::Approach),
    /// Takes all the turns of a walkover at once.
    Finish,
    Run,
    /// Uses a special item. A Limo Voucher takes a room.
    Use(Item, u16),
    EnterHall,
    /// Opens the next door, on someone of this name.
    Knock(Handle),
    /// The same for an easy door, with all its turns.
    Stroll(Handle),
    LeaveHall,
    /// Buys this toy or defense, or with 0 nothing, and sells the old one.
    Equip(Gear, u16),
    BuyEarplugs(u16),
    BuyItem(Item),
    /// Pays in, or with less than nothing draws out.
    Deposit(i32),
    Soak,
    Spin(i32),
    Soda(soda::Pace),
    Study(u8),
    Locate,
    /// Answers a random event's offer. 0 declines.
    Answer(u8),
    Trade(trade::Trade),
    ToggleExpert,
    /// Has said the magic word to Cheri.
    Secret,
}

/// A thing that has a name in the language file.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Noun {
    None,
    Gear(Gear, u16),
    /// A variant of a message, from 0.
    Listed(Message, u8),
}

/// Something that happened, as the message that tells it: `{a}` and `{b}` are the numbers, `{c}` the other
/// character and `{d}` the noun.
#[derive(Clone, Copy, PartialEq, Debug)]
pub struct Event {
    pub what: Message,
    pub numbers: [i32; 2],
    pub noun: Noun,
}

/// Something for the daily log, and with `personal` for the other character's next call too.
#[derive(Clone, Copy)]
pub struct News {
    pub what: Message,
    pub personal: Option<Message>,
    pub amount: i32,
}

/// Something for the other character's next call alone.
#[derive(Clone, Copy)]
pub struct Note {
    pub what: Message,
    pub amount: i32,
}

/// The most news that one action makes.
pub const MOST_NEWS: usize = 4;

/// All that came of an action.
#[derive(Default)]
pub struct Outcome {
    pub events: Vec<Event, 24>,
    pub news: Vec<News, MOST_NEWS>,
    /// A loser may be told of experience, a toy and a defense.
    pub notes: Vec<Note, 3>,
    /// The player has won the game.
    pub champion: bool,
    /// An encounter with a visitor has been won or lost, which their own board is to hear of.
    pub is_for_visitors_board: bool,
}

/// Why an action cannot be taken. The characters may be half changed, and must be thrown away.
pub type Refusal = Message;

/// What an action takes place in.
pub struct Context<'a> {
    pub config: &'a Config,
    pub maze: &'a mut dyn Maze,
    /// The day that rounds count for.
    pub today: Day,
    /// Those won over in this epoch are still recovering. It is never 0.
    pub epoch: u16,
}

/// Another character that an action is about.
pub struct Other<'a> {
    pub id: PlayerId,
    pub character: &'a mut Character,
    /// They are on another node, and so speak for themselves.
    pub online: bool,
    /// They are in an encounter of their own with the player.
    pub is_challenging_me: bool,
}

/// An action in progress.
struct Turn<'a, 's> {
    me: &'a mut Character,
    other: Option<Other<'a>>,
    context: &'a mut Context<'s>,
    outcome: &'a mut Outcome,
}

type Done = Result<(), Refusal>;

#[inline(always)]
fn require(condition: bool, refusal: Refusal) -> Done {
    if condition { Ok(()) } else { Err(refusal) }
}

impl Turn<'_, '_> {
    #[inline(never)]
    fn event(&mut self, what: Message, a: i32, b: i32, noun: Noun) {
        let _ = self.outcome.events.push(Event { what, numbers: [a, b], noun });
    }

    #[inline(never)]
    fn tell(&mut self, what: Message, a: i32) {
        self.event(what, a, 0, Noun::None);
    }

    #[inline(never)]
    fn news(&mut self, what: Message, personal: Option<Message>, amount: i32) {
        let _ = self.outcome.news.push(News { what, personal, amount });
    }

    #[inline(never)]
    fn note(&mut self, what: Message, amount: i32) {
        let _ = self.outcome.notes.push(Note { what, amount });
    }

    #[inline(never)]
    fn here(&mut self) -> Room {
        self.context.maze.room(self.me.person.room)
    }

    #[inline(never)]
    fn at(&mut self, facility: Facility) -> Done {
        require(
            self.me.round.portable == facility as u8 || self.here().facility() == Some(facility),
            message!("refuse.not_here"),
        )
    }

    #[inline(never)]
    fn pay(&mut self, price: i32) -> Done {
        self.me.cash -= price;
        require(self.me.cash >= 0, message!("refuse.no_cash"))
    }

    /// Gives experience, and any levels that it earns.
    #[inline(never)]
    fn gain(&mut self, experience: i32) {
        let level_before = self.me.level;
        let cash_before = self.me.cash;
        staff::gain(self.me, experience, self.context.config);
        if self.me.level != level_before {
            self.event(message!("level.up"), self.me.level.into(), self.me.cash - cash_before, Noun::None);
            if self.me.level / 5 != level_before / 5 {
                self.news(message!("news.level"), None, self.me.level.into());
            }
        }
    }
}

/// Gives experience for something other than an action, with any levels that it earns and the news of them.
pub fn grant_experience(me: &mut Character, points: i32, context: &mut Context, outcome: &mut Outcome) {
    Turn { me, other: None, context, outcome }.gain(points.clamp(0, figures::MOST_AMOUNT));
}

/// Takes an action. What may be done depends, in this order, on an encounter, an earworm, the round and the Hall.
#[inline(never)]
pub fn apply<'a>(
    me: &'a mut Character,
    other: Option<Other<'a>>,
    action: Action,
    context: &'a mut Context,
    outcome: &'a mut Outcome,
) -> Done {
    let offer = if matches!(action, Action::Meet) {
        me.round.offer
    } else {
        core::mem::replace(&mut me.round.offer, Offer::NONE)
    };
    let turn = &mut Turn { me, other, context, outcome };
    let not_now = Err(message!("refuse.not_now"));
    if turn.me.is_in_encounter() && turn.catch_up() == encounter::Opponent::Promoted {
        return Ok(());
    }
    match action {
        Action::ToggleExpert => {
            turn.me.person.flags.toggle(Flags::EXPERT);
            Ok(())
        }
        Action::Charm if turn.me.is_in_encounter() => turn.charm(),
        Action::Approach(approach) if turn.me.is_in_encounter() => turn.approach(approach),
        Action::Finish if turn.me.is_in_encounter() => turn.finish(),
        Action::Run if turn.me.is_in_encounter() => turn.run(),
        Action::Use(item, _) if turn.me.is_in_encounter() => turn.use_in_encounter(item),
        _ if turn.me.is_in_encounter() => not_now,
        Action::Charm | Action::Approach(_) | Action::Finish | Action::Run => Err(message!("refuse.settled")),
        Action::Cure(take) if turn.me.has(Flags::EARWORM) => turn.cure(take),
        _ if turn.me.has(Flags::EARWORM) => not_now,
        Action::Secret => turn.secret(),
        Action::BeginRound if !turn.me.round.is_active() => turn.begin_round(),
        _ if !turn.me.round.is_active() => not_now,
        Action::EndRound => turn.end_round(),
        Action::Use(item, room) => turn.use_item(item, room),
        Action::Knock(name) if turn.me.round.is_in_hall() => turn.knock(&name),
        Action::Stroll(name) if turn.me.round.is_in_hall() => turn.stroll(&name),
        Action::LeaveHall if turn.me.round.is_in_hall() => turn.leave_hall(),
        _ if turn.me.round.is_in_hall() => not_now,
        Action::Go(direction) => turn.go(direction),
        Action::Meet => turn.meet(),
        Action::Challenge => turn.challenge(),
        Action::EnterHall => turn.enter_hall(),
        Action::Equip(gear, number) => turn.equip(gear, number),
        Action::BuyEarplugs(pairs) => turn.buy_earplugs(pairs),
        Action::BuyItem(item) => turn.buy_item(item),
        Action::Deposit(amount) => turn.deposit(amount),
        Action::Soak => turn.soak(),
        Action::Spin(bet) => turn.spin(bet),
        Action::Soda(pace) => turn.soda(pace),
        Action::Study(attribute) => turn.study(attribute),
        Action::Locate => turn.locate(),
        Action::Answer(answer) => turn.answer(offer, answer),
        Action::Trade(trade) => turn.trade(trade),
        _ => not_now,
    }
}
