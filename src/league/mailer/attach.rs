//! A file-attach message, as FrontDoor and its kind take one: a `*.MSG` whose subject is the packet's path.

use super::{Flavor, MailAddress, join};
use crate::door::date::Day;
use crate::door::disk::{File, Path, failed};
use crate::door::stop::Stop;
use crate::door::template::Sink;
use crate::door::words::{number, same};
use crate::sys::{self, FileError, Open};
use crate::{record, report, say, text};
use embedded_io::Read;
use heapless::Vec;
use zerocopy::IntoBytes;

/// A subject has 71 characters, of which a separator and the packet's name take 13.
pub const LONGEST_NETMAIL_FOLDER: usize = 58;

// The bits of a message's attributes.
const PRIVATE: u16 = 0x0001;
const CRASH: u16 = 0x0002;
const SENT: u16 = 0x0008;
const FILE_ATTACHED: u16 = 0x0010;
const KILL_WHEN_SENT: u16 = 0x0080;
const LOCAL: u16 = 0x0100;
const HOLD: u16 = 0x0200;

record! {
    /// The header of a stored message of FTS-0001. Each text ends in a zero.
    struct StoredHeader {
        from_name: [u8; 36],
        to_name: [u8; 36],
        subject: [u8; 72],
        date: [u8; 20],
        times_read: u16,
        to_node: u16,
        from_node: u16,
        cost: u16,
        from_net: u16,
        to_net: u16,
        to_zone: u16,
        from_zone: u16,
        to_point: u16,
        from_point: u16,
        reply_to: u16,
        attributes: u16,
        next_reply: u16,
    }
}

fn padded<const N: usize>(text: &[u8]) -> [u8; N] {
    core::array::from_fn(|at| text.get(at).copied().filter(|_| at + 1 < N).unwrap_or(0))
}

/// The time, as `10 Mar 94  12:00:00`.
fn date() -> Vec<u8, 20> {
    let now = sys::now();
    let (year, _, day) = now.date;
    let mut text = Vec::new();
    say!(
        &mut text,
        "{02} {-3} {02}  {02}:{02}:00",
        day,
        Day::new(now.date).month().name(),
        year % 100,
        now.hour,
        now.minute
    );
    text
}

fn message_path(folder: &[u8], number: u16) -> Path {
    let mut name = join(folder, b"");
    say!(&mut name, "{}.msg", number);
    name
}

/// The highest number of a message in `folder`. Number 1 is left to programs that keep their own mark in it.
fn highest_number(folder: &[u8]) -> u32 {
    let mut highest = 1;
    sys::list(&join(folder, b""), &mut |name, _| {
        if let Some((number, _)) = number(name, 10).filter(|(_, rest)| same(rest, text!(".MSG"))) {
            highest = number.max(highest);
        }
    });
    highest
}

pub struct Message<'a> {
    pub from: MailAddress,
    pub to: MailAddress,
    pub flavor: Flavor,
    pub packet: &'a [u8],
}

impl Message<'_> {
    fn header(&self) -> StoredHeader {
        let flavor = match self.flavor {
            Flavor::Normal => 0,
            Flavor::Crash => CRASH,
            Flavor::Hold => HOLD,
        };
        StoredHeader {
            from_name: padded(b"LEAGUE"),
            to_name: padded(b"LEAGUE"),
            subject: padded(self.packet),
            date: padded(&date()),
            to_node: self.to.node,
            from_node: self.from.node,
            from_net: self.from.net,
            to_net: self.to.net,
            to_zone: self.to.zone,
            from_zone: self.from.zone,
            to_point: self.to.point,
            from_point: self.from.point,
            attributes: PRIVATE | FILE_ATTACHED | KILL_WHEN_SENT | LOCAL | flavor,
            ..StoredHeader::zeros()
        }
    }

    /// The control lines. With no other text, the receiving mailer shows the message to nobody.
    fn text(&self) -> Vec<u8, 100> {
        const CONTROL: u8 = 1;
        let mut text = Vec::new();
        text.put(CONTROL);
        say!(&mut text, "INTL ");
        self.to.write_node(&mut text);
        text.put(b' ');
        self.from.write_node(&mut text);
        for (keyword, point) in [(text!("FMPT"), self.from.point), (text!("TOPT"), self.to.point)] {
            if point != 0 {
                text.extend([b'\r', CONTROL]);
                say!(&mut text, "{} {}", keyword, point);
            }
        }
        // The file goes straight to the board, since other boards seldom pass files on, and is deleted once sent.
        text.extend([b'\r', CONTROL]);
        say!(&mut text, "FLAGS DIR KFS");
        text.extend([b'\r', 0]);
        text
    }

    /// Whether the message `name` is this one, and is still to be sent.
    fn is_waiting_as(&self, name: &[u8]) -> bool {
        let mut found = StoredHeader::zeros();
        let length = sys::File::open(name, Open::Read).and_then(|mut file| file.read(found.as_mut_bytes()));
        length == Ok(size_of::<StoredHeader>()) && found.subject == padded(self.packet) && found.attributes & SENT == 0
    }

    /// Writes the message in `folder`, unless it is there as number `earlier`, and gives its number.
    #[inline(never)]
    pub fn write_unless_there(&self, folder: &[u8], earlier: u16) -> Result<u16, Stop> {
        if earlier != 0 && self.is_waiting_as(&message_path(folder, earlier)) {
            return Ok(earlier);
        }
        // The mailer may look at any moment, so the message is whole before it has its name.
        let draft = join(folder, b"LEAGUE.$$$");
        let mut file = File::open(&draft, Open::Replace)?;
        file.write(self.header().as_bytes())?;
        file.write(&self.text())?;
        file.commit()?;
        drop(file);
        let first = u16::try_from(highest_number(folder)).unwrap_or(u16::MAX);
        for number in (first..u16::MAX).take(100).map(|before| before + 1) {
            match sys::rename(&draft, &message_path(folder, number)) {
                Ok(()) => return Ok(number),
                // Another program has just taken that number.
                Err(FileError::Refused) => {}
                Err(error) => return Err(failed(&draft, error)),
            }
        }
        report!("{}: no number is free for a message; renumber the folder", folder);
        Err(Stop::Disk)
    }
}
