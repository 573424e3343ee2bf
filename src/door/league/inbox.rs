//! Applying the hub's entries to a game's store, each exactly once.

use super::ledger::{
    CURRENT_PAGE, Entry, EntryKind, FULL_PAGES, Fingerprint, Known, LedgerPage, MOST_ENTRIES, Mark, Position,
};
use super::post::{Contents, Receipt, Role};
use super::{Board, Filter, Item, Items, League, Outgoing, Post, PostStore, To};
use crate::door::stop::Stop;
use crate::door::store::{Change, Lock, Scan};
use heapless::Vec;
use zerocopy::FromZeros;

/// The most changes in a transaction, besides the ledger's page.
const MOST_CHANGES: usize = 31;
/// The most events that leave the outbox in a transaction, and the most replies.
const MOST_REMOVALS: usize = 12;
const MOST_REPLIES: usize = 4;

/// Why a game is given an event.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Fate {
    /// Another board has sent it here.
    Arrived,
    /// This board sent it, and it has come back: the other board has gone, or has sent it back. Give back its goods.
    Returned,
    /// This board sent it and it has arrived, but the game has its goods again: it has been restored from an earlier
    /// backup, or the event [had returned](Event::had_returned). Take them away once more, as far as the sender has them.
    Forgotten,
}

/// An event, as a game is given it.
pub struct Event {
    /// Why it has come.
    pub fate: Fate,
    /// The other board. Its name has been through the filter, and is empty if the hub no longer has one.
    pub board: Board,
    /// Whether it is [forgotten](Fate::Forgotten) after it was returned, from a board that has spoken again since.
    pub had_returned: bool,
    fingerprint: Fingerprint,
    contents: Contents,
}

impl Event {
    /// What it says, if that is a `T`. Nothing in it has been checked or filtered.
    pub fn read<T: Item>(&self) -> Option<T> {
        self.contents.read()
    }

    /// Whether the other board has sent it back, and so has had the chance to change it. Any other that is
    /// [returned](Fate::Returned) is as it was sent.
    pub fn was_sent_back(&self) -> bool {
        self.contents.role() == Role::SentBack
    }

    /// Whether it says a `T`.
    pub fn is<T: Item>(&self) -> bool {
        self.contents.tag == T::TAG
    }
}

/// What is to be done about an entry.
struct Step {
    mark: Mark,
    /// What the ledger is to remember.
    fingerprint: Option<Fingerprint>,
    /// The event that leaves the outbox.
    removal: Option<Mark>,
    event: Option<Event>,
    /// It is the hub's word on a reply that a restored store has just made again. That must be in the outbox first.
    is_early: bool,
}

/// A game's open store, and the events that have come for it.
pub struct Inbox<'a, 's, P: Post> {
    /// The store. Read it freely, and change it with [`commit`](Self::commit).
    pub store: &'a mut PostStore<'s, P>,
    /// For the names and texts in events.
    pub filter: &'a Filter,
    /// The league, with this board's name and number.
    pub league: &'a League,
    /// The entries that have not been taken.
    entries: Items<'a>,
    /// Those of this packet's entries that have been applied, now or before.
    known: &'a mut Known,
    /// The ledger's current page, as the next commit will leave it.
    page: LedgerPage<P>,
    has_changed: bool,
    removals: Vec<u32, MOST_REMOVALS>,
    replies: Vec<Outgoing<P>, MOST_REPLIES>,
}

impl<P: Post> Inbox<'_, '_, P> {
    /// The most events that leave the outbox in a transaction of the game's.
    const REMOVALS_BESIDE_GAME: usize = {
        let room = MOST_CHANGES - MOST_REPLIES - P::MOST_CHANGES;
        if room < MOST_REMOVALS { room } else { MOST_REMOVALS }
    };

    /// Makes `changes`, and in the same transaction notes that the events so far have been applied. There may be
    /// [`Post::MOST_CHANGES`] changes, of 4 KB in all besides two players.
    #[inline(never)]
    pub fn commit<'c>(
        &mut self,
        changes: impl IntoIterator<Item = Change<'c, P::Player, P::World, P::Note>>,
    ) -> Result<(), Stop> {
        // The game's changes borrow for longer than ours do, and the closure lets them join ours.
        #[allow(clippy::map_identity)]
        let changes = changes.into_iter().map(|change| change);
        let removals = self.removals.iter().map(|&key| Change::remove::<Outgoing<P>>(key));
        let ours = removals.chain(self.replies.iter().map(Change::put)).chain([Change::put(&self.page)]);
        self.store.commit(ours.chain(changes))?;
        self.removals.clear();
        self.replies.clear();
        self.has_changed = false;
        Ok(())
    }

    /// Takes the next event too, if it is `wanted` and the transaction has room, so that one commit applies several.
    /// A commit takes half a second on an old disk, so do that for whatever comes in numbers.
    pub fn next_if(&mut self, wanted: impl Fn(&Event) -> bool) -> Result<Option<Event>, Stop> {
        while self.removals.len() < Self::REMOVALS_BESIDE_GAME && !self.replies.is_full() && !self.page.is_full() {
            let mut rest = self.entries;
            let Some(step) = self.next_step(&mut rest)? else { break };
            if step.is_early || step.event.as_ref().is_some_and(|event| !wanted(event)) {
                break;
            }
            self.entries = rest;
            self.take(&step);
            if step.event.is_some() {
                return Ok(step.event);
            }
        }
        Ok(None)
    }

    /// Has the next commit send `item` to the board that `event` came from. An event can have one reply.
    /// Use this and not [`Outgoing::new`], so that a restored store which meets the event again sends no second reply.
    pub fn reply<T: Item>(&mut self, event: &Event, item: &T) -> Result<(), Stop> {
        self.add_reply(event).map(|reply| reply.contents.fill(item))
    }

    /// Has the next commit send an event that has [arrived](Fate::Arrived) back as it came, so that its sender finds it
    /// [returned](Fate::Returned). It is for a letter to nobody, or a fleet from someone who is banned. Do the same with
    /// an event that this release does not know.
    pub fn send_back(&mut self, event: &Event) -> Result<(), Stop> {
        if event.fate == Fate::Arrived {
            let reply = self.add_reply(event)?;
            let receipt = reply.contents.receipt;
            reply.contents = event.contents;
            reply.contents.receipt = receipt;
            reply.contents.set_role(Role::SentBack);
        }
        Ok(())
    }

    #[inline(never)]
    fn add_reply(&mut self, event: &Event) -> Result<&mut Outgoing<P>, Stop> {
        let mut reply = Outgoing::<P>::new_zeroed();
        let key = self.store.fresh_key::<Outgoing<P>>()? + self.replies.len() as u32;
        reply.label(key, To::Board(event.board.number));
        reply.id = event.fingerprint.reply_id();
        reply.contents.receipt = Receipt { epoch: 0, seal: 0, ..event.contents.receipt };
        if self.replies.push(reply).is_err() {
            crate::report!("{}: the game sends several replies to one event; tell its author", P::OUTBOX);
            return Err(Stop::Disk);
        }
        self.replies.last_mut().ok_or(Stop::Disk)
    }

    /// Works out what the first of `entries` asks for, and changes nothing.
    #[inline(never)]
    fn next_step(&mut self, entries: &mut Items) -> Result<Option<Step>, Stop> {
        let Some(entry) = &core::iter::from_fn(|| entries.next_packed()).find_map(|item| item.unpack::<Entry>()) else {
            return Ok(None);
        };
        let mut step = Step { mark: entry.mark, fingerprint: None, removal: None, event: None, is_early: false };
        match entry.kind() {
            Some(EntryKind::Event) if !self.known.has(entry.fingerprint()) => {
                let fate = if entry.contents.role() == Role::SentBack { Fate::Returned } else { Fate::Arrived };
                step.fingerprint = Some(entry.fingerprint());
                step.event = Some(self.event(entry, &entry.contents, fate));
            }
            _ if self.replies.iter().any(|reply| reply.id == entry.id) => step.is_early = true,
            Some(EntryKind::Delivered | EntryKind::Returned) => self.read_word(entry, &mut step)?,
            _ => {}
        }
        Ok(Some(step))
    }

    #[inline(never)]
    fn event(&self, entry: &Entry, contents: &Contents, fate: Fate) -> Event {
        let fingerprint = entry.fingerprint();
        let had_returned = fate == Fate::Forgotten && self.known.has(fingerprint.of_word(EntryKind::Returned));
        let board = Board { name: self.filter.name(&entry.board.name), ..entry.board };
        Event { fate, board, had_returned, fingerprint, contents: *contents }
    }

    /// Works out what follows from the hub's word on an event of ours. However often the words come, and in whichever
    /// order, the event ends as delivered if any says so, and otherwise at home.
    #[inline(never)]
    fn read_word(&mut self, word: &Entry, step: &mut Step) -> Result<(), Stop> {
        let fingerprint = word.fingerprint();
        let is_delivered = self.known.has(fingerprint.of_word(EntryKind::Delivered));
        let is_home = self.known.has(fingerprint.of_word(EntryKind::Returned));
        let sent = &self.find_sent(word, !is_delivered)?;
        step.removal = sent.as_ref().map(Outgoing::mark);
        let contents = sent.as_ref().map_or(&word.contents, |sent| &sent.contents);
        if is_delivered || contents.role() == Role::Receipt {
            return Ok(());
        }
        // What we only sent back was never ours, so it can neither come home nor have been forgotten.
        let is_ours = contents.role() == Role::Own;
        if word.kind() == Some(EntryKind::Returned) {
            if is_ours && sent.is_some() && !is_home {
                step.fingerprint = Some(fingerprint);
                step.event = Some(self.event(word, contents, Fate::Returned));
            }
        } else if matches!(word.address.to(), To::Board(_)) && word.epoch == self.page.position.epoch {
            let has_goods = contents.has_goods != 0;
            step.fingerprint = (has_goods || sent.is_some()).then_some(fingerprint);
            if is_ours && has_goods && (is_home || sent.is_none()) {
                step.event = Some(self.event(word, contents, Fate::Forgotten));
            }
        }
        Ok(())
    }

    /// The event in the outbox that the hub's word is about.
    #[inline(never)]
    fn find_sent(&mut self, word: &Entry, is_new: bool) -> Result<Option<Outgoing<P>>, Stop> {
        let is_meant = |sent: &Outgoing<P>| sent.id == word.id && !self.removals.contains(&{ sent.key });
        let sent = self.store.row::<Outgoing<P>>(word.key)?.filter(is_meant);
        if sent.is_some() || !is_new || word.contents.has_goods == 0 {
            return Ok(sent);
        }
        // A restored store may have made the same reply again, under another key.
        let scan = &mut Scan::default();
        while let Some(sent) = self.store.next_row::<Outgoing<P>>(scan)? {
            if is_meant(&sent) && sent.contents.role() != Role::Receipt {
                return Ok(Some(sent));
            }
        }
        Ok(None)
    }

    /// Has the next commit count `step` as done.
    #[inline(never)]
    fn take(&mut self, step: &Step) {
        self.has_changed = true;
        self.page.position.applied = step.mark;
        if let Some(fingerprint) = step.fingerprint {
            self.page.remember(fingerprint);
            self.known.add(fingerprint);
        }
        if let Some(removal) = step.removal {
            let _ = self.removals.push(removal.at);
            if removal.at > self.page.position.settled.at {
                self.page.position.settled = removal;
            }
        }
    }

    #[inline(never)]
    fn commit_ours(&mut self) -> Result<(), Stop> {
        if self.has_changed { self.commit([]) } else { Ok(()) }
    }

    /// Files the current page, in the place of the oldest, and starts another.
    #[inline(never)]
    fn turn_page(&mut self) -> Result<(), Stop> {
        self.commit_ours()?;
        let mut full = self.page;
        full.key = 1 + full.number % FULL_PAGES;
        self.page.number = full.number.wrapping_add(1);
        self.page.count = 0;
        self.commit([Change::put(&full)])
    }

    /// Applies one entry at least, and stops at the first commit after `lock` has become overdue.
    #[inline(never)]
    fn apply_entries(&mut self, lock: &Lock) -> Result<(), Stop> {
        let mut has_begun = false;
        loop {
            if self.page.is_full() {
                self.turn_page()?;
            }
            let mut rest = self.entries;
            let Some(step) = &self.next_step(&mut rest)? else {
                self.entries = Items::default();
                return self.commit_ours();
            };
            if step.is_early {
                self.commit_ours()?;
                continue;
            }
            let room = if step.event.is_some() { Self::REMOVALS_BESIDE_GAME } else { MOST_REMOVALS };
            if self.removals.len() >= room || self.replies.is_full() {
                self.commit_ours()?;
            }
            if has_begun && !self.has_changed && lock.is_overdue() {
                return Ok(());
            }
            has_begun = true;
            self.entries = rest;
            self.take(step);
            if let Some(event) = &step.event {
                P::receive(self, event)?;
            }
        }
    }
}

/// How `store` stands with the hub. One that LEAGUE has not met is given the epoch `fresh_epoch`.
#[inline(never)]
pub fn position<P: Post>(store: &mut PostStore<P>, fresh_epoch: u32) -> Result<Position, Stop> {
    if let Some(page) = &store.row::<LedgerPage<P>>(CURRENT_PAGE)? {
        return Ok(page.position);
    }
    let mut page = LedgerPage::<P>::new_zeroed();
    page.position.epoch = fresh_epoch;
    store.commit([Change::put(&page)])?;
    Ok(page.position)
}

/// The first [`MOST_ENTRIES`] of `entries`.
pub fn within_limit(entries: Items) -> Items {
    let mut surplus = entries;
    (0..MOST_ENTRIES).for_each(|_| _ = surplus.next_packed());
    entries.before(surplus)
}

/// Applies `entries`, until other nodes should be let in, and leaves the rest there. They follow the last that `store` has
/// applied, are [within the limit](within_limit), and have been looked up in `known`. It gives the store's new mark.
#[inline(never)]
pub fn apply<P: Post>(
    lock: &Lock,
    store: &mut PostStore<P>,
    filter: &Filter,
    league: &League,
    entries: &mut Items,
    known: &mut Known,
) -> Result<Mark, Stop> {
    let mut inbox = Inbox::<P> {
        page: store.row(CURRENT_PAGE)?.unwrap_or_else(LedgerPage::new_zeroed),
        store,
        filter,
        league,
        entries: *entries,
        known,
        has_changed: false,
        removals: Vec::new(),
        replies: Vec::new(),
    };
    inbox.apply_entries(lock)?;
    *entries = entries.after(entries.before(inbox.entries));
    Ok(inbox.page.position.applied)
}
