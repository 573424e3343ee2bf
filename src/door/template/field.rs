//! Reading a `{}` field of a template, and writing its argument.

use super::{Arg, Char, Sink, put_or_obey, repeat};
use crate::cp437::Spelling;
use crate::door::pen::{BLINK, BRIGHT, INK, PAPER};
use heapless::Vec;

/// What stands between `{` and `}`.
#[derive(Default)]
pub struct Placeholder {
    /// Which argument it shows, from 0.
    pub argument: u8,
    /// The columns that it takes, or 0 for as many as it needs.
    pub width: u8,
    /// The argument stands on the left, and is cut to fit.
    left: bool,
    /// It is padded with zeros and not with blanks.
    zeros: bool,
    commas: bool,
    money: bool,
    /// The column of a field such as `{@10,5}`, which moves the cursor. Its row is in `width`.
    pub column: Option<u8>,
}

impl Placeholder {
    /// Reads what follows a brace, unless that is a second one.
    pub fn read(template: &mut impl Iterator<Item = u8>, argument: u8) -> Option<Self> {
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

    /// Writes `argument` in this field's width and style.
    #[inline(never)]
    pub fn write(&self, out: &mut dyn Sink, argument: &Arg) {
        let mut rendered = Vec::<u8, 80>::new();
        match *argument {
            Arg::Text(mut text) if self.width == 0 => {
                while let Some(byte) = text.next() {
                    put_or_obey(out, byte, &mut text);
                }
            }
            Arg::Text(text) => text.for_each(|byte| rendered.put(byte)),
            Arg::Str(text) if self.width == 0 => spell(text, out),
            Arg::Str(text) => spell(text, &mut rendered),
            Arg::Number(number) => self.number(&mut rendered, number < 0, number.unsigned_abs().into()),
            Arg::Big(&number) | Arg::Signed(number) => self.number(&mut rendered, number < 0, number.unsigned_abs()),
            Arg::Unsigned(number) => self.number(&mut rendered, false, number),
            Arg::Char(Char(byte)) => rendered.put(byte),
            Arg::Bytes(_) | Arg::Inked(..) => {}
        }
        let mut bytes = if let Arg::Bytes(bytes) | Arg::Inked(bytes, _) = argument { *bytes } else { &rendered[..] };
        let padding = usize::from(self.width).saturating_sub(bytes.len());
        if self.left {
            bytes = bytes.get(..self.width.into()).unwrap_or(bytes);
        } else {
            repeat(out, if self.zeros { b'0' } else { b' ' }, padding);
        }
        let mut last = b' ';
        let old_pen = out.pen().copied();
        for &byte in bytes {
            if let Arg::Inked(_, inks) = argument
                && let Some(pen) = out.pen()
            {
                let starts_word = last == b' ';
                let ink = if starts_word { inks >> 4 } else { inks & (BRIGHT | INK) };
                *pen = *pen & (BLINK | PAPER) | ink;
                last = byte;
            }
            out.put(if byte.is_ascii_control() { b'?' } else { byte });
        }
        if let (Some(pen), Some(old_pen)) = (out.pen(), old_pen) {
            *pen = old_pen;
        }
        if self.left {
            repeat(out, b' ', padding);
        }
    }

    #[inline(never)]
    fn number(&self, out: &mut Vec<u8, 80>, is_negative: bool, magnitude: u64) {
        if is_negative {
            out.put(b'-');
        }
        if self.money {
            out.put(b'$');
        }
        let digits = &mut Digits { out, commas: self.commas };
        // A 386 has no instruction to divide 64 bits.
        let Ok(()) = match u32::try_from(magnitude) {
            Ok(small) => ufmt::uwrite!(digits, "{}", small),
            Err(_) => ufmt::uwrite!(digits, "{}", magnitude),
        };
    }
}

/// Writes `text` in CP437.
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
