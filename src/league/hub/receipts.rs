//! The receipts with which a member proves what the hub has passed on, after the hub has forgotten it or put the member
//! out. The hub keeps nothing of them: each is sealed with its secret.

use super::HubRun;
use super::roster::LAPSE_DAYS;
use crate::door::date::Day;
use crate::door::league::BoardNumber;
use crate::door::league::ledger::Entry;
use crate::door::league::post::{Receipt, Role};
use core::hash::Hasher;

/// An event of one game, between two boards.
#[derive(Clone, Copy)]
pub struct Passage {
    pub part: u8,
    pub from: BoardNumber,
    pub to: BoardNumber,
    pub id: u64,
}

/// An older receipt is void, since the ledger that would know it for a repeat may have moved on.
fn is_current(receipt: &Receipt) -> bool {
    Day::today().0.abs_diff({ receipt.day }.0) <= LAPSE_DAYS
}

impl HubRun<'_, '_> {
    #[inline(never)]
    fn seal(&self, passage: Passage, day: Day, pieces: &[&[u8]]) -> u32 {
        let mut hasher = self.run.me.office.secret.hasher();
        hasher.write(&[passage.part, passage.from.number, passage.to.number]);
        hasher.write(&passage.id.to_le_bytes());
        hasher.write(&day.0.to_le_bytes());
        pieces.iter().for_each(|piece| hasher.write(piece));
        (hasher.finish() as u32).max(1)
    }

    fn seal_goods(&self, passage: Passage, receipt: &Receipt, event: &Entry) -> u32 {
        let contents = &event.contents;
        let used = contents.bytes.iter().rposition(|&byte| byte != 0).map_or(0, |last| last + 1);
        self.seal(passage, receipt.day, &[&receipt.epoch.to_le_bytes(), &[contents.tag], &contents.bytes[..used]])
    }

    /// What lets `passage` be made by a board that is out.
    pub(super) fn permit(&self, passage: Passage) -> Receipt {
        let day = Day::today();
        Receipt { day, permit: self.seal(passage, day, &[]), ..Receipt::zeros() }
    }

    pub(super) fn is_permitted(&self, passage: Passage, receipt: &Receipt) -> bool {
        is_current(receipt) && receipt.permit == self.seal(passage, receipt.day, &[])
    }

    /// The receipt for the receiver of `event`.
    #[inline(never)]
    pub(super) fn receipt(&self, passage: Passage, event: &Entry) -> Receipt {
        let reply = Passage { from: passage.to, to: passage.from, id: event.fingerprint().reply_id(), ..passage };
        let mut receipt = self.permit(reply);
        if event.contents.has_goods != 0 && event.contents.role() == Role::Own {
            receipt.epoch = event.epoch;
            receipt.seal = self.seal_goods(passage, &receipt, event);
        }
        receipt
    }

    /// Whether the receipt of `event` proves that its goods have made `passage`.
    pub(super) fn proves_goods(&self, passage: Passage, event: &Entry) -> bool {
        let receipt = &event.contents.receipt;
        is_current(receipt) && receipt.seal == self.seal_goods(passage, receipt, event)
    }
}
