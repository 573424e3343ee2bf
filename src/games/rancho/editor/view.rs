//! The editor's screen.

use super::RecordSheet;
use super::fields::{COLUMN, FIELDS, Field, FieldKind, WIDE, word};
use crate::games::rancho::language::Language;
use crate::games::rancho::play::name_of;
use crate::games::rancho::rules::Noun;
use crate::games::rancho::rules::character::{Flags, ILL};
use crate::games::rancho::rules::items::Item;
use doorjamb::prelude::{Char, Door, Key, Line, repeat, say, text};

/// Where each column of fields begins, and where the next would.
const COLUMNS: [u8; 4] = [1, 31, 53, 81];
const GRID: u8 = 9;

/// A key's name in a little box, which is `wide` enough for a function key's.
#[inline(never)]
fn cap(door: &mut Door, key: Key, wide: bool) {
    match key {
        Key::Function(number) => say!(door, "~h~A F{} ", number),
        Key::Char(letter) if wide => say!(door, "~h~A  {} ", Char(letter)),
        Key::Char(letter) => say!(door, "~h~A {} ", Char(letter)),
        _ => {}
    }
    say!(door, "~7~G ");
}

#[inline(never)]
fn rule(door: &mut Door, row: u8) {
    door.at(0, row);
    say!(door, "~7~M");
    repeat(door, 0xC4, 80);
}

impl RecordSheet<'_, '_> {
    /// Draws all but the prompt.
    #[inline(never)]
    pub(super) fn draw(&mut self) {
        let language = &mut Language::new();
        // Without it only the names of things are missing.
        let _ = language.read();
        say!(self.door, "~7~1~e~2~P Rancho Nevada User Editor");
        let mut place = Line::new();
        say!(&mut place, "Record {} of {}", self.number, self.players);
        say!(self.door, "{@54,0}~L{25}", &place[..]);
        [2, GRID - 1, GRID + COLUMN, 21].into_iter().for_each(|row| rule(self.door, row));
        if !self.exists {
            say!(self.door, "{@6,5}~7This record is vacant.");
        } else {
            self.draw_standing();
            for (index, field) in (0..).zip(FIELDS.iter()).take(if self.items { WIDE.into() } else { usize::MAX }) {
                self.draw_field(index, &field, language);
            }
            if self.items {
                self.draw_items(language);
            }
        }
        say!(self.door, "{@1,22}~PLeft Right ~Gprevious, next   ~PHome End ~Gfirst, last   ~PAlt-S ~Gsearch\n");
        say!(self.door, "~PIns ~Gadd an employee         ~PDel ~Gdelete             ~PEsc ~G");
        say!(self.door, "{}", if self.items { text!("back to the fields") } else { text!("quit") });
    }

    fn draw_standing(&mut self) {
        let who = &self.player.data;
        let day = who.person.day;
        let minute = who.person.minute;
        let mut when = Line::new();
        let guest = if who.has(Flags::VISITOR) { text!("Visitor") } else { text!("Guest") };
        say!(self.door, "{@1,1}~7{}", if who.has(Flags::EMPLOYEE) { text!("Employee") } else { guest });
        if self.online {
            say!(self.door, ", ~Konline now");
        }
        if who.person.total_rounds == 0 || day.0 == 0 {
            say!(&mut when, "Has never played");
        } else {
            say!(&mut when, "Last played {} ", day.of_month());
            day.month().write(&mut when);
            say!(&mut when, " at {02}:{02}", minute / 60, minute % 60);
        }
        say!(self.door, "{@34,1}~7{45}", &when[..]);
    }

    #[inline(never)]
    fn draw_field(&mut self, index: u8, field: &Field, language: &mut Language) {
        let door = &mut *self.door;
        let who = &self.player.data;
        let value = field.get(who, &self.world);
        let mut text = Line::new();
        let cell = index.checked_sub(WIDE).map(|cell| (usize::from(cell / COLUMN % 3), GRID + cell % COLUMN));
        let (column, row) = cell.unwrap_or((0, 3 + index + index / 2));
        door.at(COLUMNS[column], row);
        cap(door, field.key, column == 2);
        say!(door, "{}~P", field.label);
        match field.kind {
            FieldKind::BbsName => say!(&mut text, "{}", &self.player.name),
            FieldKind::Handle => say!(&mut text, "{}", who.person.handle.bytes()),
            FieldKind::Gear(gear) => {
                text = name_of(language, Noun::Gear(gear, value as u16));
                say!(&mut text, " ({})", value)
            }
            FieldKind::Money => say!(&mut text, "{$}", value),
            FieldKind::Rounds if value == ILL.into() => say!(&mut text, "Ill"),
            FieldKind::Choice(words) | FieldKind::Cycle(words) => _ = text.extend_from_slice(&word(words, value as u8)),
            FieldKind::Flag(_) | FieldKind::Recovering if value != 0 => say!(&mut text, "Yes"),
            FieldKind::Flag(_) | FieldKind::Recovering => say!(&mut text, "No"),
            _ if field.most > u16::MAX.into() => say!(&mut text, "{,}", value),
            _ => say!(&mut text, "{}", value),
        }
        text.truncate(60);
        door.at(if cell.is_some() { COLUMNS[column + 1].saturating_sub(2 + text.len() as u8) } else { 17 }, row);
        say!(door, "{}", &text[..]);
    }

    #[inline(never)]
    fn draw_items(&mut self, language: &mut Language) {
        for item in Item::all() {
            let index = item.index();
            let name = name_of(language, item.name());
            self.door.at(1 + index / 8 * 40, GRID + index % 8);
            cap(self.door, Field::item(index).key, false);
            say!(self.door, "{-28} ~P{}", &name[..], self.player.data.count(item));
        }
    }
}
