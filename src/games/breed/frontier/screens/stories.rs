//! What fills the gaps in a sentence about a message.

use super::Directory;
use super::prose::{count_of, list_goods, paragraph, place_name};
use crate::games::breed::frontier::rules::message::{Kind, Message};
use doorjamb::prelude::{Arg, Door, Text, text};

/// The arguments of a sentence.
///
/// `{a}` is the sender, or in a battle the attacker, and `{b}` the other. `{c}` is the place, `{d}` the goods, `{e}` the
/// cruisers that were sent, `{f}` the renown, `{g}` the cruisers that the attacker lost, and `{h}` a beacon's stage.
pub struct Cast<'a> {
    message: &'a Message,
    pub first: Arg<'a>,
    pub second: Arg<'a>,
}

impl<'a> Cast<'a> {
    #[inline(never)]
    pub fn new(message: &'a Message, directory: &'a Directory) -> Self {
        let sender = directory.name_on(message.sender, message.arrives);
        let receiver = directory.name_on(message.receiver, message.arrives);
        if message.is(Kind::Homecoming) {
            Self { message, first: receiver, second: sender }
        } else {
            Self { message, first: sender, second: receiver }
        }
    }

    #[inline(never)]
    pub fn write(&self, door: &mut Door, left: u8, right: u8, template: Text) {
        let message = self.message;
        let place = &place_name(message.place);
        let goods = &list_goods(&message.goods);
        let sent = &count_of(message.ships, text!("cruiser"));
        let lost = &count_of(message.battle.ships_lost(), text!("cruiser"));
        let renown = message.renown.abs();
        let arguments = [
            self.first,
            self.second,
            place.into(),
            goods.into(),
            sent.into(),
            renown.into(),
            lost.into(),
            message.stage.into(),
        ];
        paragraph(door, left, right, template, &arguments);
    }
}
