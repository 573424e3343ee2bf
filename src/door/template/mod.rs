//! The one way that text is put together, for screens, bulletins and the log. [`expand`] lists the codes.

use crate::cp437::Spelling;
use crate::sys::Text;
use heapless::Vec;

/// Grey on black, as the PC's attribute byte: blink, three bits of paper, bright, three bits of ink.
pub const PLAIN: u8 = 0x07;

/// Turns an ANSI colour number into the PC's, or back: red and blue change places.
pub fn swap_order(colour: u8) -> u8 {
    colour & 0b1010 | (colour & 1) << 2 | colour >> 2 & 1
}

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

/// A value for a `{}`.
#[derive(Clone, Copy)]
#[non_exhaustive]
pub enum Arg<'a> {
    /// A whole number.
    Number(i32),
    /// A number too big for 32 bits.
    Big(&'a i64),
    /// The same, by value.
    Signed(i64),
    /// A number that may be too big for either.
    Unsigned(u64),
    /// Text that is converted to CP437 as it is written. No code in it is obeyed.
    Str(&'a str),
    /// Text of our own. Its `~` codes are obeyed unless it has a width.
    Text(Text),
    /// CP437 bytes from anywhere. A control character shows as `?`, and no code is obeyed.
    Bytes(&'a [u8]),
    /// Such bytes in two inks: the high four bits for the first letter of each word, and the low four for the rest.
    Inked(&'a [u8], u8),
    /// One such byte.
    Char(Char),
}

/// A byte to be shown as a character and not as a number.
#[derive(Clone, Copy)]
pub struct Char(pub u8);

impl Char {
    /// The hexadecimal digit of the low four bits.
    pub fn hex(bits: u8) -> Self {
        Self(b"0123456789ABCDEF"[usize::from(bits & 15)])
    }
}

/// The four hexadecimal digits of `number`.
#[inline(never)]
pub fn hex(number: u16) -> [u8; 4] {
    [12, 8, 4, 0].map(|shift| Char::hex((number >> shift) as u8).0)
}

macro_rules! arguments {
    ($($type:ty => $kind:ident),*) => {$(
        impl<'a> From<$type> for Arg<'a> {
            #[inline(always)]
            fn from(value: $type) -> Self {
                Self::$kind(value.into())
            }
        }
    )*};
}

arguments!(u8 => Number, u16 => Number, i8 => Number, i16 => Number, i32 => Number);
arguments!(u32 => Unsigned, u64 => Unsigned, i64 => Signed, &'a i64 => Big);
arguments!(Text => Text, &'a str => Str, &'a [u8] => Bytes, Char => Char);

impl From<usize> for Arg<'_> {
    #[inline(always)]
    fn from(value: usize) -> Self {
        Self::Unsigned(value as u64)
    }
}

impl<'a, const N: usize> From<&'a [u8; N]> for Arg<'a> {
    #[inline(always)]
    fn from(bytes: &'a [u8; N]) -> Self {
        Self::Bytes(bytes)
    }
}

impl<'a, const N: usize> From<&'a Vec<u8, N>> for Arg<'a> {
    #[inline(always)]
    fn from(bytes: &'a Vec<u8, N>) -> Self {
        Self::Bytes(bytes)
    }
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

/// A template as a [`Text`], once it has been checked against the arguments, which are only counted.
#[doc(hidden)]
#[macro_export]
macro_rules! checked_template {
    ($template:literal $(, $argument:expr)*) => {{
        const _: () = $crate::__private::check_template($template, &[$(stringify!($argument)),*]);
        $crate::text!($template)
    }};
}

/// Stops the build if a template has a field that means nothing, or that has no argument.
pub const fn check_template(template: &str, arguments: &[&str]) {
    let mut rest = template.as_bytes();
    let mut next = 0;
    loop {
        rest = match rest {
            [] => return,
            [b'~', _, tail @ ..] | [b'{', b'{', tail @ ..] => tail,
            [b'{', b'@', tail @ ..] => after_field(tail),
            [b'{', field @ ..] => {
                let (argument, tail) = match field {
                    [letter @ b'a'..=b'z', tail @ ..] => ((*letter - b'a') as usize, tail),
                    _ => (next, field),
                };
                rest = after_field(tail);
                assert!(argument < arguments.len(), "this template has more fields than arguments");
                next += 1;
                rest
            }
            [_, tail @ ..] => tail,
        };
    }
}

/// What follows the width and the flags of a field, and its closing brace.
const fn after_field(mut field: &[u8]) -> &[u8] {
    loop {
        field = match field {
            [b'}', tail @ ..] => return tail,
            [b'0'..=b'9' | b',' | b'$' | b'-', tail @ ..] => tail,
            _ => panic!("a field is written as in {{}}, {{8}} or {{b}}, and has no name; for a brace, write it twice"),
        };
    }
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
#[inline(never)]
pub fn expand(out: &mut dyn Sink, template: Text, arguments: &[Arg]) {
    expand_bytes(out, template, Some(arguments));
}

/// Writes a template that was read from a file. With no `arguments` a brace is only a brace.
#[inline(always)]
pub fn expand_bytes(out: &mut dyn Sink, mut template: impl Iterator<Item = u8>, arguments: Option<&[Arg]>) {
    let mut next = 0;
    while let Some(byte) = template.next() {
        let Some(arguments) = arguments.filter(|_| byte == b'{') else {
            step(out, byte, &mut template);
            continue;
        };
        let Some(field) = Field::read(&mut template, next) else {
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
fn step(out: &mut dyn Sink, byte: u8, rest: &mut impl Iterator<Item = u8>) {
    if byte == b'~' { obey(out, rest.next().unwrap_or(b'~')) } else { out.put(byte) }
}

/// Obeys the code `~` `letter`.
#[inline(never)]
pub fn obey(out: &mut dyn Sink, letter: u8) {
    let (keep, set) = match letter {
        code @ b'A'..=b'P' => (0xF0, swap_order(code - b'A')),
        code @ b'a'..=b'h' => (0x8F, swap_order(code - b'a') << 4),
        b'6' => (0x7F, 0x80),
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

/// What stands between `{` and `}`.
#[derive(Default)]
struct Field {
    argument: u8,
    width: u8,
    left: bool,
    zeros: bool,
    commas: bool,
    money: bool,
    /// Set for a place, whose row is in `width`.
    column: Option<u8>,
}

impl Field {
    /// Reads what follows a brace, unless that is a second one.
    fn read(template: &mut impl Iterator<Item = u8>, argument: u8) -> Option<Self> {
        let mut field = Self { argument, ..Self::default() };
        loop {
            match template.next().unwrap_or(b'}') {
                b'{' => return None,
                b'}' => return Some(field),
                b'@' => field.column = Some(0),
                b',' if field.column.is_some() => field.column = Some(core::mem::take(&mut field.width)),
                b',' => field.commas = true,
                b'$' => {
                    field.commas = true;
                    field.money = true;
                }
                letter @ b'a'..=b'z' => field.argument = letter - b'a',
                b'-' => field.left = true,
                b'0' if field.width == 0 => field.zeros = true,
                digit => field.width = field.width.wrapping_mul(10).wrapping_add(digit & 0x0F),
            }
        }
    }

    #[inline(never)]
    fn write(&self, out: &mut dyn Sink, argument: &Arg) {
        let mut made = Vec::<u8, 80>::new();
        match *argument {
            Arg::Text(mut text) if self.width == 0 => {
                while let Some(byte) = text.next() {
                    step(out, byte, &mut text);
                }
            }
            Arg::Text(text) => text.for_each(|byte| made.put(byte)),
            Arg::Str(text) if self.width == 0 => spell(text, out),
            Arg::Str(text) => spell(text, &mut made),
            Arg::Number(number) => self.number(&mut made, number < 0, number.unsigned_abs().into()),
            Arg::Big(&number) | Arg::Signed(number) => self.number(&mut made, number < 0, number.unsigned_abs()),
            Arg::Unsigned(number) => self.number(&mut made, false, number),
            Arg::Char(Char(byte)) => made.put(byte),
            Arg::Bytes(_) | Arg::Inked(..) => {}
        }
        let mut bytes = if let Arg::Bytes(bytes) | Arg::Inked(bytes, _) = argument { *bytes } else { &made[..] };
        let spare = usize::from(self.width).saturating_sub(bytes.len());
        if self.left {
            bytes = bytes.get(..self.width.into()).unwrap_or(bytes);
        } else {
            repeat(out, if self.zeros { b'0' } else { b' ' }, spare);
        }
        let mut last = b' ';
        let old = out.pen().copied();
        for &byte in bytes {
            if let Arg::Inked(_, inks) = argument
                && let Some(pen) = out.pen()
            {
                *pen = *pen & 0xF0 | if core::mem::replace(&mut last, byte) == b' ' { inks >> 4 } else { inks & 15 };
            }
            out.put(if byte.is_ascii_control() { b'?' } else { byte });
        }
        if let (Some(pen), Some(old)) = (out.pen(), old) {
            *pen = old;
        }
        if self.left {
            repeat(out, b' ', spare);
        }
    }

    #[inline(never)]
    fn number(&self, out: &mut Vec<u8, 80>, is_negative: bool, size: u64) {
        if is_negative {
            out.put(b'-');
        }
        if self.money {
            out.put(b'$');
        }
        let Ok(()) = ufmt::uwrite!(Digits { out, commas: self.commas }, "{}", size);
    }
}

/// Writes `text` in CP437.
#[inline(never)]
fn spell(text: &str, out: &mut dyn Sink) {
    for byte in text.chars().flat_map(Spelling::of) {
        out.put(if byte.is_ascii_control() { b'?' } else { byte });
    }
}

/// Takes a number's digits from ufmt, which gives them all at once.
struct Digits<'a> {
    out: &'a mut Vec<u8, 80>,
    commas: bool,
}

impl ufmt::uWrite for Digits<'_> {
    type Error = core::convert::Infallible;

    fn write_str(&mut self, digits: &str) -> Result<(), Self::Error> {
        for (index, digit) in digits.bytes().enumerate() {
            if self.commas && index != 0 && (digits.len() - index).is_multiple_of(3) {
                self.out.put(b',');
            }
            self.out.put(digit);
        }
        Ok(())
    }
}
