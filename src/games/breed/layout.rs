//! How a page suits its reader: in columns or in sentences, and drawn afresh or told once.

use doorjamb::prelude::{Arg, Door, Key, Sink, Stop, Text, expand, say, text};

/// Whether tables keep their columns. They do not in speech or on a narrow terminal, where a row is a sentence.
pub fn has_columns(door: &Door) -> bool {
    !door.wants_prose()
}

/// Like `say!`, with one template for a reader who [has columns](has_columns) and another for the rest.
macro_rules! say_either {
    ($door:expr, $in_columns:literal, $in_words:literal $(, $argument:expr)* $(,)?) => {
        match [$(doorjamb::prelude::Arg::from($argument)),*] {
            arguments => $crate::games::breed::layout::write_either(
                $door,
                doorjamb::prelude::text!($in_columns),
                doorjamb::prelude::text!($in_words),
                &arguments,
            ),
        }
    };
}
pub(crate) use say_either;

#[inline(never)]
pub fn write_either(door: &mut Door, in_columns: Text, in_words: Text, arguments: &[Arg]) {
    let template = if has_columns(door) { in_columns } else { in_words };
    expand(door, template, arguments);
}

/// Starts a page with a blue bar, for its title to be written on.
#[inline(never)]
pub fn title_bar(door: &mut Door) {
    say_either!(door, "~7~1~e~2 ~L", "~1");
}

/// Ends the line, if anything is on it.
#[inline(never)]
pub fn end_line(door: &mut Door) {
    let (column, _) = door.cursor();
    if column != 0 {
        door.put(b'\n');
    }
}

/// Ends a question with the answer that Enter gives.
#[inline(never)]
pub fn offer_default(door: &mut Door, default: Arg) {
    let form = if door.is_speech() { text!(" Enter for {}: ") } else { text!(" ~I[~P{}~I]~P ") };
    expand(door, form, &[default]);
}

/// Ends a page that asks nothing. Lines of text stay to be read, so only a page of ANSI waits for a key.
#[inline(never)]
pub fn leave_page(door: &mut Door) -> Result<(), Stop> {
    if !door.ansi() {
        return Ok(());
    }
    say!(door, "\n ");
    door.pause()
}

/// Whether a key leaves a page.
pub fn is_way_out(key: Key) -> bool {
    matches!(key, Key::Enter | Key::Escape | Key::Char(b'Q'))
}

/// The ending of a word for so many things.
pub fn plural(count: i32) -> Text {
    if count == 1 { text!("") } else { text!("s") }
}

/// How much of a page the caller has still to be given. Lines of text cannot be written over, so each comes once.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Due {
    Nothing,
    /// What an order has just changed.
    Changes,
    /// They have just come to the page.
    Page,
    /// They have asked for all of it.
    Everything,
}

impl Due {
    /// What a key asks for: Space has the whole page told.
    #[inline(never)]
    pub fn after(key: Key, door: &Door) -> Self {
        match key {
            Key::ViewChanged => Self::Page,
            Key::Char(b' ') if !door.ansi() => Self::Everything,
            _ => Self::Nothing,
        }
    }

    /// Whether a part of the page is written, if it comes whenever `least` is due. ANSI is always drawn afresh, since
    /// only what differs is sent.
    #[inline(never)]
    pub fn includes(self, least: Self, door: &Door) -> bool {
        door.ansi() || self >= least
    }

    /// Whether the page's title is written. A listener who asks for its list has just heard that.
    pub fn includes_title(self, door: &Door) -> bool {
        self == Self::Page || self == Self::Everything && !door.is_speech()
    }

    /// Whether a long list is written. A listener has to ask for it.
    pub fn includes_list(self, door: &Door) -> bool {
        self.includes(if door.is_speech() { Self::Everything } else { Self::Page }, door)
    }
}

/// A page that has keys or an introduction of its own.
#[derive(Clone, Copy)]
pub enum Topic {
    Colony,
    Yard,
    System,
    Joining,
    Paper,
    Outposts,
    Governors,
    Governor,
    Market,
    Beacon,
    Stars,
    Star,
}

/// The pages whose keys a listener has been told in this call.
#[derive(Default)]
pub struct Directions(u16);

impl Directions {
    /// Whether a page that the caller has just come to lists its keys. For a listener it does so once.
    #[inline(never)]
    pub fn are_due(&mut self, topic: Topic, door: &Door) -> bool {
        let bit = u16::from(door.is_speech()) << topic as u8;
        let are_due = self.0 & bit == 0;
        self.0 |= bit;
        are_due
    }
}

/// How a page asks for a key.
#[derive(Clone, Copy)]
pub struct Prompt {
    pub topic: Topic,
    /// The keys on one row, each picked out by its colour.
    pub in_colour: Text,
    /// The keys in sentences, which come with the page, and again for a question mark.
    pub in_words: Text,
    /// The page's name, which is all that is said after that.
    pub name: Text,
}

impl Prompt {
    /// Asks from the start of a row.
    #[inline(never)]
    pub fn ask(&self, door: &mut Door, due: Due, directions: &mut Directions) -> Result<Key, Stop> {
        if door.ansi() {
            say!(door, "{}~7 ", self.in_colour);
            return door.command();
        }
        let mut wants_keys = due == Due::Page && directions.are_due(self.topic, door);
        if due == Due::Page && !wants_keys {
            say!(door, "Question mark lists the keys.\n");
        }
        loop {
            if wants_keys {
                say!(door, "{} Enter leaves.\n", self.in_words);
            }
            say!(door, "{}: ", self.name);
            let key = door.command()?;
            end_line(door);
            wants_keys = key == Key::Char(b'?');
            if !wants_keys {
                return Ok(key);
            }
        }
    }
}
