//! The Hall's characters: one behind every fifth door, and the four owners.

use super::character::Character;
use super::figures::DOORS;
use super::manner::Approach;
use crate::games::rancho::config::{Config, ConfigKey};
use crate::games::rancho::language::{Message, message};
use doorjamb::prelude::{Far, far};

/// There is a character behind each door whose number is a multiple of this.
const DOORS_APART: u8 = 5;
/// How many of them there are. The owners come after them in the table.
const DOORKEEPERS: u8 = DOORS / DOORS_APART;

/// One of the Hall's characters.
#[derive(Clone, Copy)]
pub struct Host {
    /// From 0: doors 5 to 20, and then the owners in the order of [`Character::owner`].
    pub index: u8,
    /// The approach that counts triple, once in an encounter.
    pub soft_spot: Approach,
    /// What is said when the door opens, the gossip that hints at the soft spot, and what is said when it is touched.
    pub greeting: Message,
    pub hint: Message,
    pub touched: Message,
}

const fn host(index: u8, soft_spot: Approach, [greeting, hint, touched]: [Message; 3]) -> Host {
    Host { index, soft_spot, greeting, hint, touched }
}

const OWNER: Message = message!("hall.owner");
const HOSTS: Far<[Host; 8]> = far!(
    [Host; 8] = [
        host(0, Approach::LISTEN, [message!("door5.greeting"), message!("door5.hint"), message!("door5.touched")]),
        host(1, Approach::FLATTER, [message!("door10.greeting"), message!("door10.hint"), message!("door10.touched")]),
        host(2, Approach::DARE, [message!("door15.greeting"), message!("door15.hint"), message!("door15.touched")]),
        host(3, Approach::JOKE, [message!("door20.greeting"), message!("door20.hint"), message!("door20.touched")]),
        host(4, Approach::JOKE, [OWNER, message!("owner1.hint"), message!("owner1.touched")]),
        host(5, Approach::LISTEN, [OWNER, message!("owner2.hint"), message!("owner2.touched")]),
        host(6, Approach::DARE, [OWNER, message!("owner3.hint"), message!("owner3.touched")]),
        host(7, Approach::FLATTER, [OWNER, message!("owner4.hint"), message!("owner4.touched")]),
    ]
);

impl Host {
    /// Their bit in [`Person::milestones`](super::character::Person::milestones).
    pub fn milestone(&self) -> u8 {
        1 << (self.index % 8)
    }
}

impl Character {
    /// The character behind the next door, if there is one.
    #[inline(never)]
    pub fn host(&self, config: &Config) -> Option<Host> {
        let door = self.round.door;
        if door == 0 || !config.is_on(ConfigKey::HallCast) {
            return None;
        }
        if door > DOORS {
            return HOSTS.get((DOORKEEPERS + self.owner()).into());
        }
        HOSTS.get(usize::from(door / DOORS_APART).wrapping_sub(1)).filter(|_| door.is_multiple_of(DOORS_APART))
    }

    pub fn has_won_over(&self, host: &Host) -> bool {
        self.person.milestones & host.milestone() != 0
    }
}
