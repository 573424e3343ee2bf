//! Tells a file's text from its escape sequences.

const ESCAPE: u8 = 0x1B;
const END_OF_MUSIC: u8 = 0x0E;
/// Enough for a reset, every style, and 24-bit ink and paper.
const MOST_NUMBERS: usize = 16;

#[derive(Clone, Copy, Default, PartialEq)]
enum ParserState {
    #[default]
    Text,
    Escape,
    Numbers,
    /// Just after a colon. `38:2::r:g:b` has an empty field that `38;2;r;g;b` lacks.
    Colon,
    /// Within a key definition's quotes.
    Quoted,
    /// Within ANSI music.
    Music,
}

/// What a byte turns out to be.
pub enum Token {
    /// A character or a control code.
    Text,
    /// Part of a sequence that is unfinished, or of no use.
    Nothing,
    /// The letter that ends a sequence.
    Command(u8),
}

/// The sequence being read.
#[derive(Default)]
pub struct Sequence {
    state: ParserState,
    numbers: [u16; MOST_NUMBERS],
    /// Which number is being read.
    last: usize,
}

impl Sequence {
    /// Whether the next byte is part of a sequence.
    #[inline(always)]
    pub fn is_open(&self) -> bool {
        self.state != ParserState::Text
    }

    /// The numbers of the last sequence. One that was left out is 0.
    pub fn numbers(&self) -> &[u16] {
        self.numbers.get(..=self.last).unwrap_or(&self.numbers)
    }

    /// The first two of them.
    pub fn pair(&self) -> [u16; 2] {
        [self.numbers[0], self.numbers[1]]
    }

    /// Takes the file's next byte.
    #[inline(always)]
    pub fn feed(&mut self, byte: u8) -> Token {
        match (self.state, byte) {
            (_, ESCAPE) => self.state = ParserState::Escape,
            (ParserState::Text, _) => return Token::Text,
            (ParserState::Escape, b'[') => {
                self.state = ParserState::Numbers;
                self.numbers = [0; _];
                self.last = 0;
            }
            (ParserState::Escape, b'7') => return self.end(Token::Command(b's')),
            (ParserState::Escape, b'8') => return self.end(Token::Command(b'u')),
            // A sequence that is never finished spoils no more than its own line.
            (_, b'\n') => return self.end(Token::Text),
            (ParserState::Escape, _) | (ParserState::Music, END_OF_MUSIC) => self.state = ParserState::Text,
            (ParserState::Quoted, b'"') => self.state = ParserState::Numbers,
            (ParserState::Quoted | ParserState::Music, _) | (ParserState::Colon, b':') => {}
            (_, b'0'..=b'9') => {
                self.state = ParserState::Numbers;
                if let Some(number) = self.numbers.get_mut(self.last) {
                    *number = (*number).min(999) * 10 + u16::from(byte - b'0');
                }
            }
            (_, b';') => self.last += 1,
            (_, b':') => {
                self.state = ParserState::Colon;
                self.last += 1;
            }
            (_, b'"') => self.state = ParserState::Quoted,
            (_, b'M' | b'N') => self.state = ParserState::Music,
            (_, ..b'@') => {}
            _ => return self.end(Token::Command(byte)),
        }
        Token::Nothing
    }

    #[inline(always)]
    fn end(&mut self, token: Token) -> Token {
        self.state = ParserState::Text;
        token
    }
}
