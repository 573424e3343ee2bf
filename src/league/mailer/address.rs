//! A mailer's address on a network of FidoNet's kind.

use crate::door::template::Sink;
use crate::door::words::number;
use crate::{record, say};

record! {
    /// Zeros are no address.
    #[derive(PartialEq, Eq)]
    pub struct MailAddress {
        pub zone: u16,
        pub net: u16,
        pub node: u16,
        pub point: u16,
    }
}

/// An outbound's folder has three hexadecimal digits for the zone.
const HIGHEST_ZONE: u16 = 0xFFF;

/// The number that follows `sign` at the start of `text`, and the rest.
fn field<'a>(text: &'a [u8], sign: &[u8]) -> Option<(u16, &'a [u8])> {
    let (value, rest) = number(text.strip_prefix(sign)?, 10)?;
    Some((value.try_into().ok()?, rest))
}

impl MailAddress {
    /// Reads `zone:net/node`, which `.point` and `@domain` may follow.
    pub fn parse(text: &[u8]) -> Option<Self> {
        let (zone, rest) = field(text, b"")?;
        let (net, rest) = field(rest, b":")?;
        let (node, rest) = field(rest, b"/")?;
        let (point, rest) = field(rest, b".").unwrap_or((0, rest));
        let is_whole = rest.is_empty() || rest.starts_with(b"@") && rest.iter().all(u8::is_ascii_graphic);
        Some(Self { zone, net, node, point }).filter(|address| is_whole && address.is_known())
    }

    pub fn is_known(self) -> bool {
        (1..=HIGHEST_ZONE).contains(&{ self.zone })
    }

    /// Writes it without its point.
    pub fn write_node(self, out: &mut dyn Sink) {
        say!(out, "{}:{}/{}", self.zone, self.net, self.node);
    }

    pub fn write(self, out: &mut dyn Sink) {
        self.write_node(out);
        if self.point != 0 {
            say!(out, ".{}", self.point);
        }
    }
}
