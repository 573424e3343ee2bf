//! Noticing a modem's "NO CARRIER", which may come before carrier falls, or on a cable where it never does.

const MESSAGE: &[u8] = b"\r\nNO CARRIER";
/// The longest gap within the message, in milliseconds.
const LONGEST_GAP: u32 = 120;

/// Whether the port's carrier signal can be trusted to fall when the caller hangs up.
#[derive(Clone, Copy, PartialEq)]
pub enum Carrier {
    Watched,
    Ignored,
}

/// Follows the input, to see whether it spells the message.
pub struct HangUpDetector {
    /// How many bytes of the message have just come.
    matched: usize,
    /// When the last byte came.
    last_byte_at: u32,
    /// Keys are held back once this many bytes match.
    suspicious: usize,
}

impl HangUpDetector {
    pub fn new(carrier: Carrier) -> Self {
        // If carrier is ignored, only the message tells of a hang-up, so even its first CR is held back.
        let suspicious = if carrier == Carrier::Watched { b"\r\nN".len() } else { b"\r".len() };
        Self { matched: 0, last_byte_at: 0, suspicious }
    }

    /// Takes a byte that came at the time `now`.
    pub fn feed(&mut self, byte: u8, now: u32) {
        let continues = MESSAGE.get(self.matched) == Some(&byte);
        self.matched = if continues { self.matched + 1 } else { (byte == b'\r').into() };
        self.last_byte_at = now;
    }

    /// Notes that nothing has come up to the time `now`.
    pub fn silence(&mut self, now: u32) {
        if now - self.last_byte_at > LONGEST_GAP {
            self.matched = 0;
        }
    }

    /// How many bytes of the message have just come.
    pub fn matched(&self) -> usize {
        self.matched
    }

    /// Whether so much has come that it must not be taken for keys.
    pub fn is_suspicious(&self) -> bool {
        self.matched >= self.suspicious
    }

    pub fn is_complete(&self) -> bool {
        self.matched == MESSAGE.len()
    }
}
