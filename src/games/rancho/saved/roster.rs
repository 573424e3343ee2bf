//! RANCHO.WHO: who is in which room, who is online, and a card for each character.
//!
//! It spares a move from reading thousands of records. It is only a copy: whatever it suggests is checked against
//! the store before anything changes, and it is made again if it is missing. So a move never commits it, and it may be
//! read without the lock. It is a header, a list of numbers for each room, and the cards.

use super::edition::{Edition, Reach};
use crate::games::rancho::files::Signature;
use crate::games::rancho::maze::MOST_ROOMS;
use crate::games::rancho::rules::character::{Gender, Handle, Preference};
use crate::games::rancho::rules::meeting::RosterCard;
use doorjamb::prelude::files::{File, Open, Path};
use doorjamb::prelude::{Day, Lock, MOST_PLAYERS, Stop, clock, say};
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, Unaligned};

pub const FILE: &[u8] = b"RANCHO.WHO";
const SIGNATURE: Signature = Signature::new(*b"ROST", 5);
/// While it is being made again. The start of card 0, which is nobody's, then says how far that has got.
const UNFINISHED: Signature = Signature::new(*b"PART", 5);
/// The most nodes that can be seen online at once.
pub const NODES: usize = 60;
/// A node that has given no sign for this many minutes is taken to have died.
const SILENT_MINUTES: u32 = 3;
/// A node whose last sign is older than this many minutes gives another at its next move.
const FRESH_MINUTES: u32 = 1;
/// Cards read at once in a search.
pub const CARDS_AT_ONCE: u16 = 24;
const NODES_AT: u32 = core::mem::offset_of!(RosterHeader, nodes) as u32;
const EDITION_AT: u32 = core::mem::offset_of!(RosterHeader, edition) as u32;
const ROOMS_AT: u32 = 512;
const CARDS_AT: u32 = ROOMS_AT + (MOST_ROOMS as u32 + 1) * size_of::<Crowd>() as u32;

/// Who is in a room, the latest to arrive first, and then zeros. Any more are there, but lost in the crush.
pub type Crowd = [u16; 64];

/// A change to a room's list.
#[derive(Clone, Copy, PartialEq)]
pub enum Passage {
    In,
    Out,
}

impl Passage {
    /// The changes that a new card calls for, each with its room.
    pub fn between(old: &RosterCard, new: &RosterCard) -> impl Iterator<Item = (u16, Self)> {
        let leaves = old.is_someone() && (old.room != new.room || !new.is_someone());
        let out = leaves.then_some((old.room, Self::Out));
        out.into_iter().chain(new.is_someone().then_some((new.room, Self::In)))
    }

    /// Takes `number` out of a list, and puts it at the front if it has come in.
    #[inline(never)]
    pub fn apply(self, number: u16, crowd: &mut Crowd) {
        let old = core::mem::replace(crowd, [0; _]);
        let others = old.iter().filter(|&&other| other != 0 && other != number);
        let mut places = crowd.iter_mut();
        if self == Self::In
            && let Some(front) = places.next()
        {
            *front = number;
        }
        places.zip(others).for_each(|(place, other)| *place = *other);
    }
}

/// A call's sign of life. Node numbers need not differ, so it is known by its node and its player together.
#[derive(Clone, Copy, PartialEq, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct Presence {
    pub node: u16,
    pub player: u16,
    /// When, in minutes.
    at: u32,
}

#[derive(FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
pub struct RosterHeader {
    signature: Signature,
    /// The game that the cards are of.
    season: u16,
    nodes: [Presence; NODES],
    edition: Edition,
}

#[inline(never)]
fn minute() -> u32 {
    let now = clock::now();
    (u32::from(Day::new(now.date).0) * 24 + u32::from(now.hour)) * 60 + u32::from(now.minute)
}

impl RosterHeader {
    /// Those who are online.
    pub fn online(&self) -> impl Iterator<Item = &Presence> {
        let now = minute();
        self.nodes.iter().filter(move |presence| presence.player != 0 && now.abs_diff(presence.at) <= SILENT_MINUTES)
    }

    #[inline(never)]
    pub fn is_online(&self, player: u16) -> bool {
        self.online().any(|presence| presence.player == player)
    }
}

/// How far the making of a roster has got: a stage, and how many players or rooms it has seen to.
#[derive(Clone, Copy)]
pub enum Rebuilt {
    /// The cards are being copied from the records.
    Cards(u16),
    /// The rooms' lists are being made from the cards.
    Lists(u16),
}

impl Rebuilt {
    /// It is set in the number of the second stage, as the file has it.
    const LISTS: u16 = 0x8000;

    /// There is none if the number is not followed by its complement. A torn write may then have ruined cards too.
    fn from_stored([stored, check]: [u16; 2]) -> Option<Self> {
        let part = if stored & Self::LISTS == 0 { Self::Cards(stored) } else { Self::Lists(stored & !Self::LISTS) };
        (check == !stored).then_some(part)
    }

    fn stored(self) -> [u16; 2] {
        let stored = match self {
            Self::Cards(done) => done,
            Self::Lists(done) => done | Self::LISTS,
        };
        [stored, !stored]
    }
}

/// How a caller stands in the list of those online.
#[derive(Clone, Copy, PartialEq)]
pub struct Attendance {
    /// Their last sign is fresh.
    pub is_listed: bool,
    pub is_alone: bool,
}

impl Attendance {
    pub const LISTED_ALONE: Self = Self { is_listed: true, is_alone: true };
}

/// The file is opened when it is first used. One that is missing reads as zeros, which are no roster, and so is made again.
pub struct Roster {
    file: Option<File>,
    how: Open,
    /// What the header said, if it has been read.
    edition: Option<Edition>,
    /// That of the cards and lists that have been written, if any have.
    reach: Option<Reach>,
}

impl Drop for Roster {
    /// The edition is raised last, so whoever has read the roster meanwhile will read it again.
    #[inline(never)]
    fn drop(&mut self) {
        if let Some(reach) = self.reach
            && let Ok(edition) = self.edition()
        {
            let _ = self.write(EDITION_AT, edition.after(reach).as_bytes());
        }
    }
}

impl Roster {
    #[inline(never)]
    fn new(how: Open) -> Self {
        Self { file: None, how, edition: None, reach: None }
    }

    /// One that may be changed.
    pub fn open(_: &Lock) -> Self {
        Self::new(Open::Update)
    }

    /// One that is only to be read.
    pub fn peek() -> Self {
        Self::new(Open::Read)
    }

    /// Whether anything has been read from it or written to it.
    pub fn is_used(&self) -> bool {
        self.file.is_some()
    }

    #[inline(never)]
    fn found(&mut self) -> Result<Option<&mut File>, Stop> {
        if self.file.is_none() {
            self.file = File::find(FILE, self.how)?;
        }
        Ok(self.file.as_mut())
    }

    /// The file, which is made if it is missing. It then starts with zeros, where DOS might have left an old signature.
    #[inline(never)]
    fn file(&mut self) -> Result<&mut File, Stop> {
        if self.found()?.is_none() {
            File::open(FILE, Open::Replace)?.write(&[0; size_of::<Signature>()])?;
        }
        self.found()?.ok_or(Stop::Disk)
    }

    #[inline(never)]
    fn read(&mut self, at: u32, bytes: &mut [u8]) -> Result<(), Stop> {
        match self.found()? {
            Some(file) => return file.read_at(at, bytes),
            None => bytes.fill(0),
        }
        Ok(())
    }

    #[inline(never)]
    fn write(&mut self, at: u32, bytes: &[u8]) -> Result<(), Stop> {
        self.file()?.write_at(at, bytes)
    }

    #[inline(never)]
    pub fn header(&mut self) -> Result<RosterHeader, Stop> {
        let mut header = RosterHeader::new_zeroed();
        self.read(0, header.as_mut_bytes())?;
        self.edition = Some(header.edition);
        Ok(header)
    }

    #[inline(never)]
    pub fn edition(&mut self) -> Result<Edition, Stop> {
        self.edition.map_or_else(|| self.header().map(|header| header.edition), Ok)
    }

    /// The edition that its header was found to have, unless that is about to be raised.
    pub fn settled_edition(&self) -> Option<Edition> {
        self.edition.filter(|_| self.reach.is_none())
    }

    /// Writes cards or lists.
    #[inline(never)]
    fn change(&mut self, at: u32, bytes: &[u8]) -> Result<(), Stop> {
        self.reach = Some(Reach::EVERYWHERE);
        self.write(at, bytes)
    }

    /// Whether it is whole, and of the game `season`.
    pub fn is_of(&mut self, season: u16) -> Result<bool, Stop> {
        Ok(self.attendance(season, 0, 0)?.is_some())
    }

    /// What a move of `player` on `node` needs to know, unless the roster is not whole or not of the game `season`.
    #[inline(never)]
    pub fn attendance(&mut self, season: u16, node: u16, player: u16) -> Result<Option<Attendance>, Stop> {
        let header = self.header()?;
        if header.signature != SIGNATURE || header.season != season || self.file()?.length()? < CARDS_AT {
            return Ok(None);
        }
        let now = minute();
        let is_own = |presence: &Presence| presence.node == node && presence.player == player;
        let is_fresh = |presence: &Presence| now.abs_diff(presence.at) <= FRESH_MINUTES;
        Ok(Some(Attendance {
            is_listed: player == 0 || header.nodes.iter().any(|presence| is_own(presence) && is_fresh(presence)),
            is_alone: header.online().all(is_own),
        }))
    }

    /// How far it has got, if it is being made again for the game `season`.
    pub fn rebuilt(&mut self, season: u16) -> Result<Option<Rebuilt>, Stop> {
        let header = self.header()?;
        let mut done = [0u16; 2];
        self.read(CARDS_AT, done.as_mut_bytes())?;
        let is_begun = header.signature == UNFINISHED && header.season == season && self.file()?.length()? >= CARDS_AT;
        Ok(Rebuilt::from_stored(done).filter(|_| is_begun))
    }

    /// Makes it of no game until it is sealed, so that it is made again if the changes to come are cut short.
    pub fn unseal(&mut self) -> Result<(), Stop> {
        let mut header = self.header()?;
        if header.signature != SIGNATURE && header.signature != UNFINISHED {
            header.zero();
        }
        self.write(0, RosterHeader { season: 0, ..header }.as_bytes())?;
        self.commit()
    }

    /// Takes down every card, and makes room for `players`.
    pub fn clear(&mut self, players: u16) -> Result<(), Stop> {
        let start = size_of::<RosterHeader>() as u32;
        let end = Self::card_at(players + 1).max(self.file()?.length()?);
        self.reach = Some(Reach::EVERYWHERE);
        self.file()?.zero(start, end - start)
    }

    /// Says that it has the cards of the game `season`: all of them, or those that `part` tells of.
    pub fn seal(&mut self, season: u16, part: Option<Rebuilt>) -> Result<(), Stop> {
        self.write(CARDS_AT, part.map_or([0; 2], Rebuilt::stored).as_bytes())?;
        self.commit()?;
        let signature = if part.is_some() { UNFINISHED } else { SIGNATURE };
        let header = self.header()?;
        self.write(0, RosterHeader { signature, season, ..header }.as_bytes())
    }

    /// Says that `player` is on `node`.
    #[inline(never)]
    pub fn attend(&mut self, node: u16, player: u16) -> Result<(), Stop> {
        let presence = Presence { node, player, at: minute() };
        let nodes = self.header()?.nodes;
        let at = presence.at;
        let own = nodes.iter().position(|presence| presence.node == node && presence.player == player);
        let place = own.or_else(|| {
            nodes.iter().position(|presence| presence.player == 0 || at.abs_diff(presence.at) > SILENT_MINUTES)
        });
        match place {
            Some(place) if nodes.get(place) != Some(&presence) => {
                self.write(Self::presence_at(place), presence.as_bytes())
            }
            _ => Ok(()),
        }
    }

    /// Says that `player` has left `node`, or with `None` that everyone has.
    #[inline(never)]
    pub fn depart(&mut self, node: u16, player: Option<u16>) -> Result<(), Stop> {
        for (place, presence) in self.header()?.nodes.into_iter().enumerate() {
            if presence.node == node && presence.player != 0 && player.is_none_or(|player| player == presence.player) {
                self.write(Self::presence_at(place), Presence::new_zeroed().as_bytes())?;
            }
        }
        Ok(())
    }

    /// Shows that `player` is still online. Only a time is written, which needs no lock. A fault can wait for the
    /// caller's next action.
    pub fn pulse(player: u16) {
        let mut roster = Self::new(Open::Update);
        let Ok(header) = roster.header() else { return };
        let own = header.nodes.iter().enumerate().filter(|(_, presence)| presence.player == player);
        if let Some((place, _)) = own.max_by_key(|(_, presence)| presence.at) {
            let at = Self::presence_at(place) + core::mem::offset_of!(Presence, at) as u32;
            let _ = roster.write(at, minute().as_bytes());
        }
    }

    fn presence_at(place: usize) -> u32 {
        NODES_AT + (place * size_of::<Presence>()) as u32
    }

    /// Whether any of the first `players` goes by `handle`, or by one that reads the same.
    #[inline(never)]
    pub fn has_handle(&mut self, handle: &Handle, players: u16) -> Result<bool, Stop> {
        let mut batch = [RosterCard::new_zeroed(); CARDS_AT_ONCE as usize];
        for done in (0..players).step_by(CARDS_AT_ONCE.into()) {
            let cards = &mut batch[..usize::from(CARDS_AT_ONCE.min(players - done))];
            self.cards(done + 1, cards)?;
            if cards.iter().any(|card| card.is_someone() && card.handle.reads_as(handle)) {
                return Ok(true);
            }
        }
        Ok(false)
    }

    /// Gives `wanted`, with a number after it if one of the first `players` goes by it.
    #[inline(never)]
    pub fn free_handle(&mut self, wanted: &Handle, players: u16) -> Result<Handle, Stop> {
        const ROOM_FOR_A_NUMBER: usize = 5;
        let stem = wanted.bytes().get(..Handle::LIMIT - ROOM_FOR_A_NUMBER).unwrap_or(wanted.bytes());
        let mut handle = *wanted;
        let mut number = 1u16;
        while self.has_handle(&handle, players)? {
            number += 1;
            let mut text = Path::new();
            say!(&mut text, "{} {}", stem, number);
            handle = Handle::new(&text, wanted.inks);
        }
        Ok(handle)
    }

    fn card_at(number: u16) -> u32 {
        CARDS_AT + u32::from(number) * size_of::<RosterCard>() as u32
    }

    /// The card of player `number`, which is blank if they have no character.
    #[inline(never)]
    pub fn card(&mut self, number: u16) -> Result<RosterCard, Stop> {
        let mut card = RosterCard::new_zeroed();
        self.cards(number, core::slice::from_mut(&mut card))?;
        Ok(card)
    }

    /// Reads the cards from `first` on. One that a power cut has spoilt is blank until its owner is next saved.
    #[inline(never)]
    pub fn cards(&mut self, first: u16, cards: &mut [RosterCard]) -> Result<(), Stop> {
        self.read(Self::card_at(first), cards.as_mut_bytes())?;
        cards
            .iter_mut()
            .filter(|card| !Gender::ALL.contains(&card.gender) || !Preference::ALL.contains(&card.preference))
            .for_each(RosterCard::zero);
        Ok(())
    }

    fn crowd_at(room: u16) -> u32 {
        ROOMS_AT + u32::from(room.min(MOST_ROOMS)) * size_of::<Crowd>() as u32
    }

    #[inline(never)]
    pub fn crowd(&mut self, room: u16, crowd: &mut Crowd) -> Result<(), Stop> {
        self.read(Self::crowd_at(room), crowd.as_mut_bytes())?;
        crowd.iter_mut().filter(|number| **number > MOST_PLAYERS).for_each(|spoilt| *spoilt = 0);
        Ok(())
    }

    /// Lists `number` first among those in `room`.
    pub fn enter(&mut self, room: u16, number: u16) -> Result<(), Stop> {
        self.relist(room, number, Passage::In)
    }

    #[inline(never)]
    fn relist(&mut self, room: u16, number: u16, passage: Passage) -> Result<(), Stop> {
        let mut crowd: Crowd = [0; _];
        self.crowd(room, &mut crowd)?;
        let before = crowd;
        passage.apply(number, &mut crowd);
        if crowd == before { Ok(()) } else { self.change(Self::crowd_at(room), crowd.as_bytes()) }
    }

    /// Reads the lists of the rooms from `first` on, has them changed, and writes them back.
    pub(super) fn edit_crowds(
        &mut self,
        first: u16,
        crowds: &mut [Crowd],
        edit: impl FnOnce(&mut [Crowd]),
    ) -> Result<(), Stop> {
        self.read(Self::crowd_at(first), crowds.as_mut_bytes())?;
        edit(crowds);
        self.write_crowds(first, crowds)
    }

    /// Writes the lists of the rooms from `first` on.
    pub(super) fn write_crowds(&mut self, first: u16, crowds: &[Crowd]) -> Result<(), Stop> {
        self.change(Self::crowd_at(first), crowds.as_bytes())
    }

    /// Returns once all that has been written would outlive a power cut.
    pub(super) fn commit(&mut self) -> Result<(), Stop> {
        self.file()?.commit()
    }

    /// Says how far it has been made again, once it has been [sealed](Self::seal) as begun.
    pub(super) fn note_progress(&mut self, part: Rebuilt) -> Result<(), Stop> {
        self.commit()?;
        self.write(CARDS_AT, part.stored().as_bytes())
    }

    /// Writes the cards from `first` on, and leaves the lists of the rooms as they are.
    pub fn write_cards(&mut self, first: u16, cards: &[RosterCard]) -> Result<(), Stop> {
        self.change(Self::card_at(first), cards.as_bytes())
    }

    /// Puts up a character's card, and lists them in its room.
    #[inline(never)]
    pub fn post(&mut self, number: u16, card: &RosterCard) -> Result<(), Stop> {
        let old = self.card(number)?;
        if old.as_bytes() == card.as_bytes() {
            return Ok(());
        }
        let is_only_change = self.reach.is_none();
        // The card goes last, so that if this is cut short the next post does it all again.
        for (room, passage) in Passage::between(&old, card) {
            self.relist(room, number, passage)?;
        }
        self.change(Self::card_at(number), card.as_bytes())?;
        if is_only_change {
            self.reach = Some(Reach::of_move(old.room, card.room));
        }
        Ok(())
    }
}
