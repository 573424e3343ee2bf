//! The sysop's two lists: names that are shut out, and words that are masked.

use super::done;
use crate::cp437::to_upper;
use crate::door::disk::{self, Disk, Line, TextFile};
use crate::door::dropfile::Caller;
use crate::door::launch::Stdout;
use crate::door::name::Name;
use crate::door::report::Stop;
use crate::door::store::Lock;
use crate::{report, say};

const BANS: &[u8] = b"BANNED.TXT";
const WORDS: &[u8] = b"BADWORDS.TXT";

/// Gives `each` every line of a list, if there is one: what comes before any `;`, and the whole line.
#[inline(never)]
fn each_line(name: &[u8], each: &mut dyn FnMut(&[u8], &[u8])) -> Result<(), Stop> {
    let Some(disk) = Disk::find_edited(name)? else { return Ok(()) };
    let (mut buffer, mut line) = ([0; 256], Line::new());
    let mut file = TextFile::new(disk, &mut buffer, Stop::Setup)?;
    while file.next_line(&mut line)?.is_some() {
        line.iter_mut().filter(|byte| **byte == b'\t').for_each(|tab| *tab = b' ');
        each(line.split(|&byte| byte == b';').next().unwrap_or_default().trim_ascii(), &line);
    }
    Ok(())
}

/// Whether the caller's name or alias is listed. A list that cannot be read is reported, and shuts nobody out.
#[inline(never)]
pub fn is_banned(caller: &Caller) -> bool {
    let mut banned = false;
    let _ = each_line(BANS, &mut |entry, _| {
        let name = Name::new(entry).filter(|name| !name.is_empty());
        banned |= name.is_some_and(|name| name == listed(&caller.name) || name == listed(&caller.alias));
    });
    banned
}

/// What a line that holds `name` is read as.
#[inline(never)]
fn listed(name: &Name) -> Name {
    name.bytes().split(|&byte| byte == b';').next().and_then(Name::new).unwrap_or(Name::NOBODY)
}

pub fn show_bans() -> Result<(), Stop> {
    each_line(BANS, &mut |entry, _| {
        if !entry.is_empty() {
            say!(&mut Stdout, "Banned: {}\n", entry);
        }
    })
}

/// Puts `name` on the list or takes it off, and keeps the other lines.
#[inline(never)]
pub fn set_ban(_: &Lock, name: &Name, banned: bool) -> Result<(), Stop> {
    let mut found = false;
    disk::rewrite(BANS, |out| {
        each_line(BANS, &mut |entry, line| {
            let is_theirs = Name::new(entry) == Some(listed(name));
            found |= is_theirs;
            if banned || !is_theirs {
                out.write_line(line);
            }
        })?;
        if banned && !found {
            out.write_line(name.bytes());
        } else if !found {
            report!("{}: does not list {}; /LIST shows who is banned", BANS, name);
            return Err(Stop::Setup);
        }
        Ok(())
    })?;
    if banned {
        done!("{} is banned, in {}", name, BANS);
    } else {
        done!("{} is no longer banned", name);
    }
    Ok(())
}

fn is_letter(byte: &u8) -> bool {
    byte.is_ascii_alphanumeric() || (0x80..=0xA5).contains(byte)
}

/// Stars out each word of `text` that the sysop lists, in any case. A `*` at either end of an entry stands for any
/// letters. A list that cannot be read is reported, and masks nothing.
#[inline(never)]
pub fn censor(text: &mut [u8]) {
    let _ = each_line(WORDS, &mut |entry, _| {
        let (open_start, entry) = entry.strip_prefix(b"*").map_or((false, entry), |rest| (true, rest));
        let (open_end, word) = entry.strip_suffix(b"*").map_or((false, entry), |rest| (true, rest));
        for at in 0..if word.is_empty() { 0 } else { text.len() } {
            let Some((before, rest)) = text.split_at_checked(at) else { break };
            let Some((found, after)) = rest.split_at_checked(word.len()) else { break };
            if found.iter().zip(word).all(|(&a, &b)| to_upper(a) == to_upper(b)) {
                let head = before.iter().rev().take_while(|byte| is_letter(byte)).count();
                let tail = after.iter().take_while(|byte| is_letter(byte)).count();
                if (open_start || head == 0) && (open_end || tail == 0) {
                    text.iter_mut().skip(at - head).take(head + word.len() + tail).for_each(|byte| *byte = b'*');
                }
            }
        }
    });
}
