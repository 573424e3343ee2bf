//! Reading what the next step may need while the caller is still reading this one, so that a step has only to be saved.

use super::Visit;
use super::rooms::LOOKED_AT;
use crate::games::rancho::cache::Cache;
use crate::games::rancho::language::{Message, message};
use crate::games::rancho::maze::{DIRECTION_NAMES, DIRECTIONS};
use crate::games::rancho::saved::lookout::Lookout;
use crate::games::rancho::saved::roster::Crowd;
use doorjamb::prelude::{Far, Line, SpareMemory, Stop, far};

/// With less spare memory than this, what was read ahead would give way before it was wanted.
const LEAST_FOR_READING_AHEAD: usize = 16 * 1024;
/// The shares of the spare memory, in 32nds. The messages have the rest.
const BOOK_SHARE: usize = 14;
const PEOPLE_SHARE: usize = 5;
const MAZE_SHARE: usize = 3;

/// All that a step may say, the likeliest first.
const MESSAGES: Far<[Message; 46]> = far!(
    [Message; 46] = [
        message!("room.here"),
        message!("room.exits"),
        message!("room.prompt"),
        message!("room.prompt_short"),
        message!("room.person"),
        message!("room.person_resting"),
        message!("room.person_strong"),
        message!("room.others"),
        message!("room.facility"),
        message!("room.facility_short"),
        message!("room.safe"),
        message!("room.safe_short"),
        message!("room.dark"),
        message!("room.here_again"),
        message!("league.here"),
        message!("key.near"),
        message!("key.found"),
        message!("luck.cash"),
        message!("luck.sight"),
        message!("luck.robbed"),
        message!("luck.cheered"),
        message!("luck.lesson"),
        message!("luck.bored"),
        message!("luck.shortcut"),
        message!("luck.earplugs"),
        message!("luck.item"),
        message!("luck.toy"),
        message!("luck.defense"),
        message!("luck.wager"),
        message!("luck.wager_ask"),
        message!("luck.hack"),
        message!("luck.hack_ask"),
        message!("scene.place"),
        message!("scene.title"),
        message!("scene.choice"),
        message!("scene.prompt"),
        message!("meet.fled"),
        message!("meet.cornered"),
        message!("hint.challenge"),
        message!("hint.tired"),
        message!("hint.key"),
        message!("hint.bar"),
        message!("hint.films"),
        message!("hint.shop"),
        message!("hint.spend"),
        message!("hint.map"),
    ]
);

impl Visit<'_, '_> {
    /// Gives each file that a step reads its share of the spare memory.
    #[inline(never)]
    pub(super) fn share_out_memory(&mut self) {
        let mut memory = SpareMemory::take();
        self.reads_ahead = memory.size() >= LEAST_FOR_READING_AHEAD;
        if self.reads_ahead {
            let unit = memory.size() / 32;
            self.agenda.cache = Cache::new(memory.split_off(BOOK_SHARE * unit));
            self.people = Cache::new(memory.split_off(PEOPLE_SHARE * unit));
            self.game.maze.cache = Cache::new(memory.split_off(MAZE_SHARE * unit));
        }
        self.voice.language.cache = Cache::new(memory);
    }

    /// Sends a prompt, and then lets other callers see where this one has walked, unless the next key has come.
    #[inline(never)]
    pub(super) fn post_card(&mut self) -> Result<(), Stop> {
        if !self.game.is_card_due() {
            return Ok(());
        }
        self.show_bar();
        self.voice.door.deliver();
        if self.voice.door.is_key_waiting() { Ok(()) } else { self.game.refresh() }
    }

    /// Sends the room's prompt, and then reads ahead. It looks for a key before each read, and stops if there is one.
    #[inline(never)]
    pub(super) fn read_ahead(&mut self) -> Result<(), Stop> {
        if !self.reads_ahead {
            return Ok(());
        }
        self.post_card()?;
        self.show_bar();
        self.voice.door.deliver();
        let here = self.game.maze.read_room(self.me().person.room)?;
        let neighbours = || (0..DIRECTIONS as u8).map(|way| here.exit(way)).filter(|&room| room != 0);
        for room in neighbours() {
            if self.voice.door.is_key_waiting() {
                return Ok(());
            }
            self.game.maze.read_room(room)?;
            self.game.maze.describe(room, &mut Line::new())?;
        }
        self.read_people_ahead(&mut neighbours())?;
        self.open_banner_ahead(&mut neighbours())?;
        self.read_words_ahead();
        Ok(())
    }

    #[inline(never)]
    fn read_people_ahead(&mut self, rooms: &mut dyn Iterator<Item = u16>) -> Result<(), Stop> {
        let door = &mut *self.voice.door;
        if door.is_key_waiting() {
            return Ok(());
        }
        let lookout = &mut Lookout::new(&mut self.people, self.game.confirm_solitude()?, None)?;
        for room in rooms {
            let mut crowd: Crowd = [0; _];
            if !door.is_key_waiting() {
                lookout.crowd(room, &mut crowd)?;
            }
            // The caller may be listed too.
            for &number in crowd.iter().take_while(|&&number| number != 0).take(LOOKED_AT + 1) {
                if !door.is_key_waiting() {
                    lookout.card(number)?;
                }
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn read_words_ahead(&mut self) {
        let voice = &mut self.voice;
        for list in [DIRECTION_NAMES, message!("facility.name")] {
            for variant in 0..voice.language.variants(list) {
                if voice.door.is_key_waiting() {
                    return;
                }
                voice.word(list, variant);
            }
        }
        for what in MESSAGES.iter() {
            if voice.door.is_key_waiting() {
                return;
            }
            let wording = voice.wording(what);
            voice.language.peek(wording, &mut Line::new());
        }
    }
}
