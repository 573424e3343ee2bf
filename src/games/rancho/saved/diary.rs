//! What a player has been shown, so that it is not shown again too soon.

use doorjamb::prelude::record;

record! {
    /// The pictures that a player has seen, each by a hash of its name, the latest first.
    pub struct SeenPictures {
        hashes: [[u8; 2]; 56],
    }
}

impl SeenPictures {
    /// Adds a picture, and says whether it is new. The oldest gives way when there is no room.
    #[inline(never)]
    pub fn add(&mut self, hash: u32) -> bool {
        let hash = (hash as u16).max(1).to_le_bytes();
        if self.hashes.contains(&hash) {
            return false;
        }
        let last = self.hashes.len() - 1;
        self.hashes.copy_within(..last, 1);
        self.hashes[0] = hash;
        true
    }
}

record! {
    /// The part of a diary that is held for the whole call.
    pub struct Diary {
        pub pictures: SeenPictures,
    }
}
