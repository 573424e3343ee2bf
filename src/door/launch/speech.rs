//! Offering speech as a call opens, and remembering who has taken it.
//!
//! The player's record holds their choice, but the title goes out before the store is opened. So a player who has
//! speech on also has an empty file, named by a hash of the door and of them, which one open finds. Wherever the two
//! differ, as after a restore or a change of name, the record wins. A door without a store has only the file.

use crate::door::disk::{self, File, Path};
use crate::door::dropfile::Caller;
use crate::door::session::Door;
use crate::door::setup::settings::READER;
use crate::door::stop::Stop;
use crate::door::store::{Layout, Lock, OpenStore, PlayerId, SpeechChoice};
use crate::door::template::{Sink, hex};
use crate::say;
use crate::sys::{self, Open, Text};
use core::hash::Hasher;

/// Stands for one caller's file.
#[derive(Clone, Copy, Default)]
pub struct Marker(u32);

impl Marker {
    /// That of `caller`, by the names that the board gives, in the door `title`.
    #[inline(never)]
    pub fn of(caller: &Caller, title: Text) -> Self {
        let mut hasher = hash32::FnvHasher::default();
        title.for_each(|byte| hasher.write(&[byte]));
        hasher.write(&caller.name.hash().to_le_bytes());
        hasher.write(&caller.alias.hash().to_le_bytes());
        Self(hash32::Hasher::finish32(&hasher))
    }

    #[inline(never)]
    fn path(self) -> Path {
        let mut path = Path::new();
        say!(&mut path, "{04}{04}.EAR", &hex((self.0 >> 16) as u16)[..], &hex(self.0 as u16)[..]);
        path
    }
}

/// Sends the call's first line, unless speech is on already. The key that it names works at any prompt, so nothing waits.
#[inline(never)]
pub fn offer(door: &mut Door) {
    if door.is_speech() || door.screen.link().port().is_none() {
        return;
    }
    // It is in two lines for the narrowest terminals.
    let gap: &[u8] = if door.columns() < 32 { b"\r\n" } else { b" " };
    let link = door.screen.link();
    say!(link, "Screen reader?");
    gap.iter().for_each(|&byte| link.put(byte));
    say!(link, "Press Ctrl-E.\r\n");
    link.offer_output();
}

/// Turns speech on if the caller's file is there.
#[inline(never)]
pub fn recall(door: &mut Door, marker: Marker) {
    if !door.is_speech() && sys::File::open(&marker.path(), Open::Read).is_ok() {
        door.screen.set_speech(true);
        door.announce_speech();
    }
}

/// Follows the `choice` in the caller's record, unless they have just made another or the sysop has made it for them.
#[inline(never)]
pub fn follow(door: &mut Door, choice: SpeechChoice) {
    if door.must_save_speech || door.options().flag(&READER) || choice == SpeechChoice::of(door.is_speech()) {
        return;
    }
    if choice == SpeechChoice::NOT_MADE {
        door.must_save_speech = door.is_speech();
    } else {
        door.switch_speech();
    }
}

/// Saves whether speech is on, once the call is over.
#[inline(never)]
pub fn save(door: &Door, marker: Marker, store: Option<&'static Layout>) -> Result<(), Stop> {
    if let Some(layout) = store.filter(|_| door.player_id() != PlayerId::NOBODY) {
        let choice = SpeechChoice::of(door.is_speech());
        OpenStore::open(&Lock::take(door.caller().node)?, layout)?.note_speech(door.player_id(), choice)?;
    }
    if door.is_speech() { File::open(&marker.path(), Open::Replace).map(drop) } else { disk::remove(&marker.path()) }
}
