//! A BinkleyTerm outbound, in which a node's flow file lists what is to be sent to it.

use super::{Flavor, MailAddress, join, make_folder};
use crate::door::disk::{File, Path, Reader, failed, path};
use crate::door::league::slots::open_or_make;
use crate::door::stop::Stop;
use crate::door::template::{Sink, hex};
use crate::say;
use crate::sys::native::{is_native, is_windows};
use crate::sys::{self, FileError, Open};
use embedded_io::{Read, Write};
use heapless::Vec;

/// What may follow the outbound's own name: `.zzz\NNNNnnnn.pnt\0000pppp.flo`.
pub const ROOM_IN_OUTBOUND: usize = 30;

/// Holding one proves that the mailer will leave a node's files alone.
pub struct Node {
    /// The path of its files, without their extension.
    stem: Path,
}

/// Adds hexadecimal digits in lower case, which mailers on Unix need.
fn add_hex(name: &mut Path, digits: &[u8]) {
    digits.iter().for_each(|digit| name.put(digit.to_ascii_lowercase()));
}

impl Node {
    /// Makes the busy flag of the node `address`, unless another program has. The outbound is that of `own` zone.
    #[inline(never)]
    pub fn take(outbound: &[u8], own: MailAddress, address: MailAddress, league_id: u32) -> Result<Option<Self>, Stop> {
        let mut folder = path(outbound);
        if address.zone != own.zone {
            folder.put(b'.');
            add_hex(&mut folder, &hex(address.zone)[1..]);
            make_folder(&folder)?;
        }
        let mut stem = join(&folder, b"");
        add_hex(&mut stem, &hex(address.net));
        add_hex(&mut stem, &hex(address.node));
        if address.point != 0 {
            say!(&mut stem, ".pnt");
            make_folder(&stem)?;
            stem = join(&stem, b"0000");
            add_hex(&mut stem, &hex(address.point));
        }
        let mut flag = stem.clone();
        say!(&mut flag, ".bsy");
        let mut ours = Vec::<u8, 24>::new();
        say!(&mut ours, "LEAGUE {}", league_id);
        match sys::File::open(&flag, Open::New) {
            Ok(mut file) => {
                let node = Self { stem };
                let written = file.write(&ours);
                drop(file);
                written.map(|_| Some(node)).map_err(|error| failed(&flag, error))
            }
            // Only one run at a time serves a league, so a flag with our words is left from a power cut.
            Err(FileError::Refused) => Ok(holds(&flag, &ours).then(|| Self { stem })),
            Err(error) => Err(failed(&flag, error)),
        }
    }

    fn file(&self, extension: &[u8]) -> Path {
        let mut name = self.stem.clone();
        say!(&mut name, ".{}", extension);
        name
    }

    /// Has the node's flow file list `packet`, to be deleted once it is sent.
    #[inline(never)]
    pub fn list(&self, packet: &[u8], flavor: Flavor) -> Result<(), Stop> {
        let name = self.file(match flavor {
            Flavor::Normal => b"flo",
            Flavor::Crash => b"clo",
            Flavor::Hold => b"hlo",
        });
        let mut line = path(b"^");
        packet.iter().for_each(|&byte| line.put(byte));
        let mut buffer = [0; 256];
        let mut reader = Reader::new(open_or_make(&name)?, &mut buffer);
        // How much of `line` the current line has matched, unless it has gone another way.
        let mut matched = Some(0);
        while let Some(byte) = reader.byte()? {
            matched = match byte {
                b'\r' | b'\n' if matched == Some(line.len()) => return Ok(()),
                b'\r' | b'\n' => Some(0),
                _ => matched.filter(|&count| line.get(count) == Some(&byte)).map(|count| count + 1),
            };
        }
        append(&mut reader.file, &line, matched != Some(0))
    }
}

fn append(file: &mut File, line: &[u8], is_mid_line: bool) -> Result<(), Stop> {
    let line_end: &[u8] = if is_native() && !is_windows() { b"\n" } else { b"\r\n" };
    let length = file.length()?;
    file.seek(length);
    for piece in [if is_mid_line { line_end } else { b"" }, line, line_end] {
        file.write(piece)?;
    }
    file.commit()
}

/// Whether the file `name` holds just `text`.
fn holds(name: &[u8], text: &[u8]) -> bool {
    let mut found = [0; 32];
    let length = sys::File::open(name, Open::Read).and_then(|mut file| file.read(&mut found));
    length.is_ok_and(|length| found.get(..length) == Some(text))
}

impl Drop for Node {
    fn drop(&mut self) {
        let _ = sys::remove(&self.file(b"bsy"));
    }
}
