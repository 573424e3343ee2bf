//! The one way that text is put together, for screens, bulletins and the log. [`expand`] lists the codes.

mod argument;
mod check;
mod field;

pub use argument::{Arg, Char, hex};
pub use check::check_template;

use crate::door::pen::{BLINK, BRIGHT, INK, PAPER, PLAIN, swap_red_and_blue};
use crate::sys::Text;
use field::Placeholder;
use heapless::Vec;

/// What a template asks of a screen, besides characters and colours.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Motion {
    /// Go to this column and row.
    To(u8, u8),
    /// Start a new page.
    Clear,
    /// Blank the rest of the row.
    ClearRow,
}

/// Somewhere that text goes.
pub trait Sink {
    /// Takes a character, or `\n` for the end of a line.
    fn put(&mut self, byte: u8);

    /// The attribute of the characters to come, if there are colours here.
    fn pen(&mut self) -> Option<&mut u8> {
        None
    }

    /// Moves about, if this is a screen.
    fn go(&mut self, _: Motion) {}

    /// Takes the letter of a `~` code that the kit does not know.
    fn code(&mut self, letter: u8) {
        self.put(letter);
    }
}

impl<const N: usize> Sink for Vec<u8, N> {
    fn put(&mut self, byte: u8) {
        let _ = self.push(byte);
    }
}

/// Writes a template to a [`Sink`]: `say!(door, "~LHello, {}!\n", name)`. [`expand`] lists the codes.
///
/// An argument is any integer, a `&str`, a [`&Name`](crate::prelude::Name), CP437 bytes, a [`Text`] or a [`Char`].
/// A template that has too few arguments, or a field that means nothing, does not compile:
///
/// ```compile_fail,E0080
/// # use doorjamb::prelude::*;
/// say!(&mut Line::new(), "{} of {}", 1);
/// ```
/// ```compile_fail,E0080
/// # use doorjamb::prelude::*;
/// say!(&mut Line::new(), "Hello, {name}", "Ada");
/// ```
#[macro_export]
macro_rules! say {
    ($out:expr, $template:literal $(,)?) => {
        $crate::prelude::tell($out, $crate::checked_template!($template))
    };
    ($out:expr, $template:literal, $($argument:expr),+ $(,)?) => {{
        // The arguments come first, since they may borrow the sink, and a `match` keeps their temporaries alive.
        match [$($crate::prelude::Arg::from($argument)),+] {
            arguments => $crate::prelude::expand($out, $crate::checked_template!($template $(, $argument)+), &arguments),
        }
    }};
}

/// Writes a template that has no arguments.
#[inline(never)]
pub fn tell(out: &mut dyn Sink, template: Text) {
    expand(out, template, &[]);
}

/// Writes a template. A `{}` with no argument left for it writes nothing.
///
/// | In a template | Means |
/// |---|---|
/// | `{}` | the next argument |
/// | `{8}`, `{-8}`, `{08}` | the same in 8 columns: to the right; to the left and cut to fit; filled with zeros |
/// | `{,}`, `{$}`, `{$12}` | a number with commas; money; money in 12 columns |
/// | `{b}`, `{b$12}` | the second argument, and so on from `a` |
/// | `{@10,5}` | go to column 10 of row 5, both from 0; later lines start in that column |
/// | `~A` to `~H`, `~I` to `~P` | ink: black, red, green, brown, blue, magenta, cyan, grey; then their bright forms |
/// | `~a` to `~h` | paper, in the same order |
/// | `~1`, `~2` | clear the screen; blank the rest of the row |
/// | `~6`, `~7` | blink; back to grey on black |
/// | `~~`, `{{` | a tilde; an opening brace |
///
/// Only a template and a [`Text`] argument are expanded. Bytes from outside the program are always just text.
pub fn expand(out: &mut dyn Sink, template: Text, arguments: &[Arg]) {
    expand_bytes(out, template, Some(arguments));
}

/// Writes a template that was read from a file. With no `arguments` a brace is only a brace.
#[inline(always)]
pub fn expand_bytes(out: &mut dyn Sink, mut template: impl Iterator<Item = u8>, arguments: Option<&[Arg]>) {
    let mut next = 0;
    while let Some(byte) = template.next() {
        let Some(arguments) = arguments.filter(|_| byte == b'{') else {
            put_or_obey(out, byte, &mut template);
            continue;
        };
        let Some(field) = Placeholder::read(&mut template, next) else {
            out.put(b'{');
            continue;
        };
        if let Some(column) = field.column {
            out.go(Motion::To(column, field.width));
        } else if let Some(argument) = arguments.get(usize::from(field.argument)) {
            field.write(out, argument);
            next += 1;
        }
    }
}

/// Writes `byte`, or obeys the code that it begins.
#[inline(always)]
fn put_or_obey(out: &mut dyn Sink, byte: u8, rest: &mut impl Iterator<Item = u8>) {
    if byte == b'~' { obey(out, rest.next().unwrap_or(b'~')) } else { out.put(byte) }
}

/// Obeys the code `~` `letter`.
#[inline(never)]
pub fn obey(out: &mut dyn Sink, letter: u8) {
    // Each colour code keeps some bits of the pen, and sets the others.
    let (keep, set) = match letter {
        code @ b'A'..=b'P' => (!(BRIGHT | INK), swap_red_and_blue(code - b'A')),
        code @ b'a'..=b'h' => (!PAPER, swap_red_and_blue(code - b'a') << 4),
        b'6' => (!BLINK, BLINK),
        b'7' => (0, PLAIN),
        b'1' => return out.go(Motion::Clear),
        b'2' => return out.go(Motion::ClearRow),
        other => return out.code(other),
    };
    if let Some(pen) = out.pen() {
        *pen = *pen & keep | set;
    }
}

/// Writes `byte` `count` times.
#[inline(never)]
pub fn repeat(out: &mut dyn Sink, byte: u8, count: usize) {
    (0..count).for_each(|_| out.put(byte));
}
