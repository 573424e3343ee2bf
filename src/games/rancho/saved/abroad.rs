//! The door's side of a league: what it sends to other boards, and how it keeps their visitors.

use super::SavedGame;
use super::mail::{Delivery, PAGES_A_DAY};
use super::notes::{Memo, Posting};
use super::open_game::OpenGame;
use super::records::{PlayerRecord, is_visitor};
use crate::games::rancho::league::lodging::{Lodgers, list_lodgers};
use crate::games::rancho::league::parcels::{Challenge, ChatLine, Crowning, Parcel, Portrait, Postcard, Sender, words};
use crate::games::rancho::league::passport::Passport;
use crate::games::rancho::rules::character::Ending;
use crate::games::rancho::rules::meeting::RosterCard;
use doorjamb::prelude::league::{BoardNumber, Item, League, To};
use doorjamb::prelude::{Change, Lock, PlayerId, Stop};
use zerocopy::FromZeros;

/// What goes to other boards counts as this many of a guest's pages of mail for the day, which keeps the packets small.
const PAGES_FOR_A_POSTCARD: u8 = 10;
const PAGES_FOR_A_CHAT_LINE: u8 = 5;

#[inline(never)]
fn is_in_league(lock: &Lock) -> Result<bool, Stop> {
    Ok(League::read(lock)?.is_some())
}

impl OpenGame<'_> {
    /// An event for the next transaction, unless the board is in no league or too many are waiting.
    #[inline(always)]
    fn parcel<T: Item>(&mut self, to: To, item: &T) -> Result<Option<Parcel>, Stop> {
        if self.is_in_league()? { Parcel::new(&mut self.store, to, item) } else { Ok(None) }
    }

    /// Saves an encounter with a visitor that has just ended, and sends their board the result.
    #[inline(never)]
    pub(super) fn save_challenge(
        &mut self,
        me: &mut PlayerRecord,
        visitor: &mut PlayerRecord,
        news: &[Posting],
    ) -> Result<(), Stop> {
        let passport = Passport::in_score(visitor.score);
        let challenge = &Challenge {
            visitor: passport.issued_by(BoardNumber::zeros()),
            has_won: (me.data.ending() == Some(Ending::WON)).into(),
            challenger: Portrait::of(me),
        };
        let parcel = &self.parcel(To::Board(passport.board), challenge)?;
        self.save_and_send(&mut [me, visitor], news, parcel.as_ref())
    }

    /// Saves the end of a game, and tells every board who won it.
    #[inline(never)]
    pub(super) fn save_crowning(&mut self, champion: &PlayerRecord, news: &[Posting]) -> Result<(), Stop> {
        let parcel = &self.parcel(To::All, &Crowning { champion: Sender::of(champion) })?;
        self.save_and_send(&mut [], news, parcel.as_ref())
    }

    #[inline(never)]
    pub(super) fn send_postcard(
        &mut self,
        writer: &mut PlayerRecord,
        reader: Passport,
        page: &Memo,
    ) -> Result<Delivery, Stop> {
        if writer.data.person.pages_today >= PAGES_A_DAY {
            return Ok(Delivery::TooManyToday);
        }
        let postcard = &mut Postcard::zeros();
        postcard.reader = reader.issued_by(BoardNumber::zeros());
        postcard.writer = Sender::of(writer);
        for (line, written) in postcard.lines.iter_mut().zip(page.lines()) {
            *line = words(written.text());
        }
        let Some(parcel) = &self.parcel(To::Board(reader.board), postcard)? else { return Ok(Delivery::NoPost) };
        writer.data.person.pages_today += PAGES_FOR_A_POSTCARD;
        self.save_and_send(&mut [writer], &[], Some(parcel))?;
        Ok(Delivery::Posted)
    }

    /// A line of the chat line for the neighbours, if the speaker may send more today. They are charged for it, and must
    /// be saved with it.
    #[inline(never)]
    pub(super) fn chat_parcel(&mut self, speaker: &mut PlayerRecord, line: &[u8]) -> Result<Option<Parcel>, Stop> {
        if speaker.data.person.pages_today >= PAGES_A_DAY {
            return Ok(None);
        }
        let parcel = self.parcel(To::Neighbours, &ChatLine { speaker: Sender::of(speaker), line: words(line) })?;
        if parcel.is_some() {
            speaker.data.person.pages_today += PAGES_FOR_A_CHAT_LINE;
        }
        Ok(parcel)
    }

    pub(super) fn is_in_league(&self) -> Result<bool, Stop> {
        is_in_league(self.lock)
    }

    /// Deletes a visitor. No copy is kept, since their own board has the original.
    #[inline(never)]
    pub fn send_home(&mut self, visitor: &PlayerRecord) -> Result<(), Stop> {
        self.roster.post(visitor.number(), &RosterCard::new_zeroed())?;
        self.store.commit([Change::delete(visitor.id())])
    }
}

impl SavedGame<'_> {
    /// Lists the visitors. A board that is in no league does not look for any.
    #[inline(never)]
    pub fn list_visitors(&mut self, visitors: &mut Lodgers) -> Result<(), Stop> {
        let lock = Lock::take(self.node)?;
        if is_in_league(&lock)? { list_lodgers(&mut OpenGame::open(&lock)?.store, visitors) } else { Ok(()) }
    }

    /// What mail and blocks know player `number` by: their id, or a visitor's passport. It is nobody's if they have no
    /// character.
    #[inline(never)]
    pub fn address_of(&mut self, number: u16) -> Result<PlayerId, Stop> {
        Ok(match &self.look_up(number)? {
            Some(visitor) if is_visitor(visitor) => Passport::in_score(visitor.score).id(),
            Some(player) => player.id(),
            None => PlayerId::NOBODY,
        })
    }

    /// The number that the player at `address` has here, if they are here.
    #[inline(never)]
    pub fn number_of(&mut self, address: PlayerId) -> Result<Option<u16>, Stop> {
        let Some(passport) = Passport::in_id(address) else {
            return Ok(self.is_present(address)?.then_some(address.number()));
        };
        let visitors = &mut Lodgers::new();
        self.list_visitors(visitors)?;
        Ok(visitors.iter().find(|visitor| visitor.passport == passport).map(|visitor| visitor.number))
    }
}
