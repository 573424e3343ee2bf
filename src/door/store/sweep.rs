//! Reading several players who are only to be shown, in the order in which they lie, which spares a seek for each.

use super::copies::Which;
use super::game_store::GameStore;
use super::index::Scan;
use super::player::Player;
use super::record::Record;
use super::table::TableFile;
use crate::door::name::Name;
use crate::door::stop::Stop;
use heapless::Vec;
use zerocopy::{FromZeros, IntoBytes};

impl TableFile {
    /// Like [`glance_at`](Self::glance_at), where the disk's last read was of this file, and perhaps a little before.
    #[inline(never)]
    pub(super) fn glance_onward(&mut self, number: u16, block: &mut [u8]) -> Result<(), Stop> {
        if (1..=self.rows()).contains(&number) {
            self.file.approach(self.copies(number).offset(Which::Second))?;
        }
        self.glance_at(number, block)
    }
}

impl<P: Record, W: Record, N: Record> GameStore<'_, P, W, N> {
    /// Gives `each` every player who has one of `numbers`, with the place of that number, in no particular order. After
    /// a power cut in the middle of their save, it may give them as they were before that.
    #[inline(never)]
    pub fn sweep(&mut self, numbers: &[u16], each: &mut dyn FnMut(usize, &mut Player<P>)) -> Result<(), Stop> {
        let player = &mut Player::<P>::new_zeroed();
        let mut done = 0;
        while let Some(&next) = numbers.iter().filter(|&&number| number > done).min() {
            self.open.main.glance_onward(next, player.as_mut_bytes())?;
            for (place, _) in numbers.iter().enumerate().filter(|&(_, &number)| number == next) {
                if player.label.serial != 0 {
                    each(place, player);
                }
            }
            done = next;
        }
        Ok(())
    }

    /// Replaces each of up to `MOST` names with its player's [public name](Player::public_name), or with
    /// [`Name::NOBODY`] if no player has it.
    #[inline(never)]
    pub fn make_names_public<const MOST: usize>(&mut self, names: &mut Vec<Name, MOST>) -> Result<(), Stop> {
        let keys: Vec<u32, MOST> = names.iter().map(Name::hash).collect();
        let mut numbers: Vec<u16, MOST> = names.iter().map(|_| 0).collect();
        let scan = &mut Scan::default();
        while numbers.contains(&0)
            && let Some(&entry) = self.next_player(scan)?
        {
            for (number, _) in numbers.iter_mut().zip(&keys).filter(|(_, key)| **key == entry.key) {
                *number = scan.number;
            }
        }
        let mut is_found = [false; MOST];
        let computer_mark = self.open.layout.computer_mark;
        self.sweep(&numbers, &mut |place, player| {
            is_found[place] = player.name == names[place] && Some(player.mark) != computer_mark;
            if is_found[place] {
                names[place] = player.public_name();
            }
        })?;
        for ((name, number), _) in names.iter_mut().zip(numbers).zip(is_found).filter(|(_, is_found)| !is_found) {
            // Another name may have the same hash.
            let player = if number == 0 { None } else { self.player_named(name)? };
            *name = player.as_ref().map_or(Name::NOBODY, Player::public_name);
        }
        Ok(())
    }
}
