//! Taking packets from the sysop's mailer, and leaving them for it.

mod address;
mod attach;
mod binkley;
mod inbound;

pub use address::MailAddress;
pub use attach::LONGEST_NETMAIL_FOLDER;
pub use binkley::ROOM_IN_OUTBOUND;
pub use inbound::{Inbound, Noticed, refuse};

use super::channel::{Age, Channel};
use super::config::Config;
use super::keys::Key;
use super::packet::{Header, PacketWriter, Purpose};
use crate::door::disk::{self, File, Path, failed, file_name, path};
use crate::door::stop::Stop;
use crate::door::template::{Sink, hex};
use crate::door::words::same;
use crate::sys::native::{is_native, is_windows};
use crate::sys::{self, FileError, Open};
use crate::{report, say, text};

/// The hub's own folder.
pub const HUB_FOLDER: &[u8] = b"HUB";
/// The packets between the hub and its own board.
pub const OWN_PACKET_TO_HUB: &[u8] = b"HUB\\TO-HUB.PAK";
pub const OWN_PACKET_TO_MEMBER: &[u8] = b"HUB\\TO-BOARD.PAK";
/// How every packet's name starts.
const NAME_START: &[u8] = b"DJ";

/// How soon the mailer is to call.
#[derive(Clone, Copy, PartialEq)]
pub enum Flavor {
    Normal,
    Crash,
    Hold,
}

impl Flavor {
    pub fn named(name: &[u8]) -> Option<Self> {
        let all = [(text!("NORMAL"), Self::Normal), (text!("CRASH"), Self::Crash), (text!("HOLD"), Self::Hold)];
        all.into_iter().find(|&(word, _)| same(name, word)).map(|(_, flavor)| flavor)
    }
}

fn is_separator(byte: &u8) -> bool {
    matches!(byte, b'\\' | b'/')
}

/// `folder` without a separator at its end, unless it is a root.
fn trimmed(folder: &[u8]) -> &[u8] {
    match folder {
        [_] | [_, b':', _] => folder,
        [rest @ .., last] if is_separator(last) => rest,
        _ => folder,
    }
}

/// The file `name` in `folder`, with the separator that this machine's other programs expect.
pub fn join(folder: &[u8], name: &[u8]) -> Path {
    let mut joined = path(folder);
    if folder.last().is_some_and(|last| !is_separator(last) && *last != b':') {
        joined.put(if is_native() && !is_windows() { b'/' } else { b'\\' });
    }
    name.iter().for_each(|&byte| joined.put(byte));
    joined
}

/// Makes a folder in one that is there, and says whether it had to.
#[inline(never)]
pub fn make_folder(folder: &[u8]) -> Result<bool, Stop> {
    if matches!(folder, [b'.' | b'\\' | b'/'] | [_, b':'] | [_, b':', _]) {
        return Ok(false);
    }
    match sys::make_folder(trimmed(folder)) {
        Ok(()) => Ok(true),
        Err(FileError::Refused) => Ok(false),
        Err(error) => Err(failed(folder, error)),
    }
}

/// The first eight characters of the name of a packet from one board to another.
fn name_stem(league_id: u32, sender: u8, receiver: u8) -> Path {
    let mut name = path(NAME_START);
    for byte in [league_id as u8, sender, receiver] {
        say!(&mut name, "{}", &hex(byte.into())[2..]);
    }
    name
}

/// How a link's packets leave.
#[derive(Clone, Copy, PartialEq)]
pub enum Carrier {
    /// They go between the hub and its own board.
    None,
    /// In a folder of ours, under `OUT`.
    UsualBox,
    /// In the folder of a `BOX` line.
    NamedBox,
    Outbound,
    Attach,
}

/// The way to one other board.
pub struct Route<'a> {
    config: &'a Config,
    pub carrier: Carrier,
    /// Where a packet waits.
    pub folder: Path,
    pub address: MailAddress,
    header: Header,
}

impl<'a> Route<'a> {
    /// The way for a packet that has `header`, to a board whose mailer has `address`, if that is known.
    #[inline(never)]
    pub fn new(config: &'a Config, header: Header, address: MailAddress) -> Result<Self, Stop> {
        let receiver = header.receiver();
        let (carrier, folder) = if header.hub == header.member {
            (Carrier::None, path(HUB_FOLDER))
        } else if let Some(folder) = config.file_box(receiver)? {
            (Carrier::NamedBox, folder)
        } else if let Some(folder) = config.outbound().filter(|_| address.is_known()) {
            (Carrier::Outbound, path(folder))
        } else if let Some(folder) = config.netmail().filter(|_| address.is_known()) {
            (Carrier::Attach, path(folder))
        } else {
            let mut folder = join(config.boxes(), b"");
            say!(&mut folder, "{03}", receiver.number);
            (Carrier::UsualBox, folder)
        };
        Ok(Self { config, carrier, folder: path(trimmed(&folder)), address, header })
    }

    fn stem(&self) -> Path {
        name_stem(self.header.league_id, self.header.sender().number, self.header.receiver().number)
    }

    fn packet_path(&self, file_number: u8) -> Path {
        match self.carrier {
            Carrier::None if self.header.is(Purpose::ToHub) => path(OWN_PACKET_TO_HUB),
            Carrier::None => path(OWN_PACKET_TO_MEMBER),
            _ => {
                let mut name = join(&self.folder, &self.stem());
                say!(&mut name, ".J{}", &hex(file_number.into())[2..]);
                name
            }
        }
    }

    /// The mailer sends all that is in a box, so a packet for one is written in the folder above.
    fn draft_path(&self) -> Path {
        let is_box = matches!(self.carrier, Carrier::UsualBox | Carrier::NamedBox);
        let cut = if is_box { file_name(&self.folder).len() } else { 0 };
        let mut name = join(&self.folder[..self.folder.len() - cut], &self.stem());
        say!(&mut name, ".$$$");
        name
    }

    /// Whether the mailer has yet to take the last packet.
    pub fn is_waiting(&self, channel: &Channel) -> bool {
        !matches!(sys::File::open(&self.packet_path(channel.file_number), Open::Read), Err(FileError::Missing))
    }

    /// Makes the folder, if it is one of ours.
    pub fn make_folders(&self) -> Result<(), Stop> {
        if self.carrier == Carrier::UsualBox {
            make_folder(self.config.boxes())?;
            make_folder(&self.folder)?;
        }
        Ok(())
    }

    /// Starts a packet.
    #[inline(never)]
    pub fn begin<'b>(&self, key: &Key, buffer: &'b mut [u8]) -> Result<PacketWriter<'b>, Stop> {
        let draft = &self.draft_path();
        let file = match File::find(draft, Open::Replace)? {
            Some(file) => file,
            None => self.make_folders().and_then(|()| File::open(draft, Open::Replace))?,
        };
        PacketWriter::new(file, key, buffer)
    }

    /// Drops a packet that has turned out to say nothing new.
    pub fn abandon(&self, packet: PacketWriter) -> Result<(), Stop> {
        drop(packet);
        disk::remove(&self.draft_path())
    }

    /// Seals a packet, and leaves it for the mailer in the place of any that is still waiting. Says whether it did: it
    /// does not while the mailer is in a session with that board.
    #[inline(never)]
    pub fn post(&self, packet: PacketWriter, channel: &mut Channel, today: Age) -> Result<bool, Stop> {
        let header = Header { number: channel.sent.saturating_add(1), heard: channel.heard, ..self.header };
        let posted = packet.finish(header).and_then(|length| self.hand_over(channel, today, length));
        if posted != Ok(true) {
            let _ = sys::remove(&self.draft_path());
        }
        posted
    }

    fn hand_over(&self, channel: &mut Channel, today: Age, length: u32) -> Result<bool, Stop> {
        let flavor = self.config.flavor.unwrap_or(Flavor::Normal);
        let mut node = None;
        if self.carrier == Carrier::Outbound {
            node = binkley::Node::take(&self.folder, self.config.address, self.address, self.header.league_id)?;
            if node.is_none() {
                report!(
                    "The mailer is busy with board {}, so its packet is left for the next run",
                    self.header.receiver().number
                );
                return Ok(false);
            }
        }
        // One that cannot be deleted is being sent.
        let was_waiting = sys::remove(&self.packet_path(channel.file_number)).is_ok();
        if !was_waiting {
            channel.file_number = channel.file_number.wrapping_add(1);
        }
        let name = self.packet_path(channel.file_number);
        if sys::rename(&self.draft_path(), &name).is_err() {
            self.make_folders()?;
            disk::replace(&name, &self.draft_path())?;
        }
        if let Some(node) = &node {
            node.list(&name, flavor)?;
        } else if self.carrier == Carrier::Attach {
            let message = attach::Message { from: self.config.address, to: self.address, flavor, packet: &name };
            channel.message_number = message.write_unless_there(&self.folder, channel.message_number)?;
        }
        channel.note_sent(today, was_waiting, length);
        Ok(true)
    }

    /// Says where packets go, for the sysop.
    pub fn describe(&self, out: &mut dyn Sink) {
        match self.carrier {
            Carrier::None => return say!(out, "this board"),
            Carrier::UsualBox | Carrier::NamedBox => return say!(out, "the file box {}", &self.folder),
            Carrier::Outbound => say!(out, "the outbound, for "),
            Carrier::Attach => say!(out, "attach messages, for "),
        }
        self.address.write(out);
    }
}
