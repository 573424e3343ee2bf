//! The command line and LEAGUE.CFG.

use super::mailer::{Flavor, MailAddress};
use crate::door::disk::{File, Line, Path, TextFile, path};
use crate::door::league::BoardNumber;
use crate::door::name::Name;
use crate::door::setup::settings::{ASCII, BOARD, BULLETINS, CHECK, FILECHARSET, JOBS, KIT, NATIVE_SWITCHES};
use crate::door::setup::settings::{NODE, SYSOP_JOBS, UNLOCK};
use crate::door::setup::{Kind, Options, Setting, find_file_charset, spelled_plainly, unquoted};
use crate::door::stop::Stop;
use crate::door::template::Arg;
use crate::door::words::{number, same};
use crate::sys::{self, Open, Text};
use crate::{report, settings, text};
use heapless::Vec;

pub const FILE: &[u8] = b"LEAGUE.CFG";
/// The most `DOOR` lines.
pub const MOST_DOOR_FOLDERS: usize = 8;
/// A folder's name leaves room for a file's after it.
const ROOM_FOR_A_NAME: usize = 13;
/// The node as which LEAGUE takes a door's lock. No board has it.
const USUAL_NODE: u16 = 65_000;
const USUAL_DAILY_KB: u32 = 20;

settings! { OWN:
    NEW: Kind::Words, "the new league's name";
    INVITE: Kind::Words, "the board to invite";
    JOIN: Kind::Path, "the invitation";
    REMOVE: Kind::Words, "the board to remove";
    REKEY: Kind::Words, "the board that gets a new key";
    HANDOVER: Kind::Words, "the board that becomes the hub";
    LEAVE: Kind::Flag, "leave the league";
    STATUS: Kind::Flag, "show the league's state";
    IN: Kind::Path, "the mailer's inbound folder";
    OUT: Kind::Path, "the folder of the file boxes";
    OUTBOUND: Kind::Path, "the BinkleyTerm outbound";
    NETMAIL: Kind::Path, "the netmail folder";
    DAILY: Kind::Number(5, 1000), "kilobytes a day for each link";
}

/// What the command line asks for.
#[derive(Clone, Copy, PartialEq)]
pub enum Command {
    Exchange,
    Help,
    New,
    Invite,
    Join,
    Remove,
    Rekey,
    Handover,
    Leave,
    Status,
    Check,
    Unlock,
}

static COMMANDS: [(&Setting, Command); 10] = [
    (&NEW, Command::New),
    (&INVITE, Command::Invite),
    (&JOIN, Command::Join),
    (&REMOVE, Command::Remove),
    (&REKEY, Command::Rekey),
    (&HANDOVER, Command::Handover),
    (&LEAVE, Command::Leave),
    (&STATUS, Command::Status),
    (&CHECK, Command::Check),
    (&UNLOCK, Command::Unlock),
];

/// All that the sysop has set.
pub struct Config {
    pub options: Options,
    pub door_folders: Vec<Path, MOST_DOOR_FOLDERS>,
    /// This board's address, or zeros.
    pub address: MailAddress,
    /// The hub's, if the sysop gives it in the place of the hub's own word.
    pub hub_address: MailAddress,
    pub flavor: Option<Flavor>,
    /// For each board, one more than the offset of its `BOX` line, or 0. A hub may have too many to keep in memory.
    box_lines: [u16; 256],
}

/// The keyword and the value of a line, without any remark.
fn split(line: &[u8]) -> (&[u8], &[u8]) {
    let starts_remark = |rest: &[u8]| matches!(rest, [b' ' | b'\t', b';', ..] | [b' ' | b'\t', b'#', b' ', ..]);
    let remark = (0..line.len()).find(|&at| starts_remark(&line[at..]));
    let line = line.get(..remark.unwrap_or(line.len())).unwrap_or_default();
    let (keyword, rest) = line.split_at(line.iter().take_while(|byte| byte.is_ascii_alphabetic()).count());
    let rest = rest.trim_ascii();
    (keyword, rest.strip_prefix(b"=").unwrap_or(rest).trim_ascii())
}

/// The board and the folder of a `BOX` line.
fn split_box(value: &[u8]) -> Option<(u8, &[u8])> {
    let (board, rest) =
        number(unquoted(value), 10).filter(|(_, rest)| rest.first().is_some_and(u8::is_ascii_whitespace))?;
    Some((u8::try_from(board).ok().filter(|&board| board != 0)?, unquoted(rest.trim_ascii())))
}

fn folder(file: &TextFile, name: &[u8]) -> Result<Path, Stop> {
    let limit = sys::path_limit() - ROOM_FOR_A_NAME;
    if name.is_empty() || name.len() > limit {
        return Err(file.refuse(text!("a folder is wanted here, of up to {} characters"), &[limit.into()]));
    }
    Ok(path(name))
}

impl Config {
    #[inline(always)]
    pub fn new() -> Self {
        Self {
            options: Options::new(OWN),
            door_folders: Vec::new(),
            address: MailAddress::zeros(),
            hub_address: MailAddress::zeros(),
            flavor: None,
            box_lines: [0; _],
        }
    }

    #[inline(never)]
    pub fn read_command_line(&mut self) -> Result<Command, Stop> {
        let options = &mut self.options;
        options.read_command_line()?;
        match options.peek_word() {
            Some(word) if matches!(word, b"/?" | b"-?" | b"?") || same(word, text!("--HELP")) => {
                return Ok(Command::Help);
            }
            Some(word) => {
                report!("The command line: {} is no switch. Write a blank in a name as _; /? lists the switches", word);
                return Err(Stop::Setup);
            }
            None => {}
        }
        let mut asked = COMMANDS.iter().filter(|(setting, _)| options.has(setting)).map(|&(_, command)| command);
        let command = asked.next().unwrap_or(Command::Exchange);
        let is_ours = |setting: &Setting| {
            let is = |other: &Setting| core::ptr::eq(setting, other);
            is(&NODE) || is(&BOARD) && command == Command::New || COMMANDS.iter().any(|(other, _)| is(other))
        };
        let mut all = [OWN, KIT, JOBS, SYSOP_JOBS, NATIVE_SWITCHES].into_iter().flatten();
        if asked.next().is_some() || all.any(|setting| options.has(setting) && !is_ours(setting)) {
            report!("The command line: give one command at a time, as /? lists them; settings go in {}", FILE);
            return Err(Stop::Setup);
        }
        // An empty value leaves a setting unset, which must not turn a command into an exchange.
        let mut has_switch = false;
        sys::each_argument(&mut |_| has_switch = true);
        if has_switch && command == Command::Exchange && !options.has(&NODE) {
            report!("The command line: the command needs a name, as in /INVITE=The_Pier");
            return Err(Stop::Setup);
        }
        Ok(command)
    }

    /// Reads LEAGUE.CFG, if there is one.
    #[inline(never)]
    pub fn read_file(&mut self) -> Result<(), Stop> {
        let mut has_ascii_line = false;
        if let Some(file) = File::find(FILE, Open::Read)? {
            find_file_charset(file)?;
            let mut buffer = [0; 256];
            let file = &mut TextFile::new(File::open(FILE, Open::Read)?, &mut buffer, Stop::Setup)?;
            let mut line = Line::new();
            let mut start = file.position();
            while let Some(text) = file.next_line(&mut line)? {
                if !matches!(text, [] | [b';' | b'#', ..]) {
                    has_ascii_line |= same(split(text).0, text!("ASCII"));
                    self.take_line(file, text, start)?;
                }
                start = file.position();
            }
        }
        if !has_ascii_line {
            self.options.give(&ASCII, b"LEAGUE.TXT")?;
        }
        self.check_mailer()
    }

    /// Takes the line of `file` that starts at the offset `start`.
    #[inline(never)]
    fn take_line(&mut self, file: &TextFile, text: &[u8], start: u32) -> Result<(), Stop> {
        let (keyword, value) = split(text);
        let is = |name: Text| same(keyword, name);
        let refuse = |advice: Text| file.refuse(text!("\"{}\" will not do; {}"), &[text.into(), advice.into()]);
        let twice = || refuse(text!("an earlier line sets that, so take one out"));
        if is(text!("DOOR")) {
            let added = self.door_folders.push(folder(file, unquoted(value))?);
            added.map_err(|_| refuse(text!("there may be eight DOOR lines")))
        } else if is(text!("BOX")) {
            let advice = text!("write a board's number and a folder, as in BOX=2 C:\\MAIL\\PIER");
            let (board, name) = split_box(value).ok_or_else(|| refuse(advice))?;
            folder(file, name)?;
            let earlier = core::mem::replace(&mut self.box_lines[usize::from(board)], (start as u16).saturating_add(1));
            if earlier == 0 { Ok(()) } else { Err(twice()) }
        } else if is(text!("ADDRESS")) || is(text!("HUB")) {
            let advice = text!("write an address such as 1:234/5 or 1:234/5.6");
            let address = MailAddress::parse(unquoted(value)).ok_or_else(|| refuse(advice))?;
            let place = if is(text!("HUB")) { &mut self.hub_address } else { &mut self.address };
            if core::mem::replace(place, address).is_known() { Err(twice()) } else { Ok(()) }
        } else if is(text!("FLAVOR")) || is(text!("FLAVOUR")) {
            let flavor = Flavor::named(unquoted(value)).ok_or_else(|| refuse(text!("write NORMAL, CRASH or HOLD")))?;
            if self.flavor.replace(flavor).is_some() { Err(twice()) } else { Ok(()) }
        } else {
            self.take_setting(file, text)
        }
    }

    /// Takes a line that is for one of the kit's kinds of setting.
    #[inline(never)]
    fn take_setting(&mut self, file: &TextFile, text: &[u8]) -> Result<(), Stop> {
        let (keyword, value) = split(text);
        let mut assignment = Line::new();
        crate::say!(&mut assignment, "{}={}", keyword, value);
        let ours = [&IN, &OUT, &OUTBOUND, &NETMAIL, &DAILY, &NODE, &FILECHARSET];
        let is_ours = ours.iter().chain(BULLETINS).any(|setting| same(keyword, setting.name()));
        if is_ours && self.options.read_setting(&assignment, file)? {
            return Ok(());
        }
        Err(file.refuse(text!("\"{}\" is no setting; LEAGUE.DOC lists them"), &[Arg::from(text)]))
    }

    /// A mailer is given the packet's path, and may run in any folder.
    fn check_mailer(&self) -> Result<(), Stop> {
        let folders = [self.outbound(), self.netmail()];
        let cause = match folders.iter().flatten().next() {
            None => return Ok(()),
            Some(_) if folders.iter().all(Option::is_some) => text!("give OUTBOUND or NETMAIL, and not both"),
            Some(_) if !self.address.is_known() => text!("OUTBOUND and NETMAIL need this board's ADDRESS too"),
            Some(folder) if sys::is_relative(folder) => text!("give OUTBOUND or NETMAIL its full path, from the root"),
            Some(folder) if folder.len() > super::mailer::LONGEST_NETMAIL_FOLDER && self.netmail().is_some() => {
                text!("NETMAIL may have 58 characters, since a message's subject holds the packet's path")
            }
            Some(folder) if folder.len() > sys::path_limit() - super::mailer::ROOM_IN_OUTBOUND => {
                text!("OUTBOUND is too long to leave room for the folders of zones and points")
            }
            Some(_) => return Ok(()),
        };
        report!("{}: {}", FILE, cause);
        Err(Stop::Setup)
    }

    fn folder(&self, setting: &Setting) -> Option<&[u8]> {
        Some(self.options.text(setting)).filter(|folder| !folder.is_empty())
    }

    pub fn inbound(&self) -> &[u8] {
        self.folder(&IN).unwrap_or(b"IN")
    }

    /// The folder that holds a file box for each link.
    pub fn boxes(&self) -> &[u8] {
        self.folder(&OUT).unwrap_or(b"OUT")
    }

    pub fn outbound(&self) -> Option<&[u8]> {
        self.folder(&OUTBOUND)
    }

    pub fn netmail(&self) -> Option<&[u8]> {
        self.folder(&NETMAIL)
    }

    /// The folder of `board`'s `BOX` line, if it has one.
    #[inline(never)]
    pub fn file_box(&self, board: BoardNumber) -> Result<Option<Path>, Stop> {
        let Some(start) = self.box_lines[usize::from(board.number)].checked_sub(1) else { return Ok(None) };
        let mut buffer = [0; 256];
        let file = &mut TextFile::new(File::open(FILE, Open::Read)?, &mut buffer, Stop::Setup)?;
        let mut line = Line::new();
        file.jump(start.into());
        // The offset may be that of the LF which ends the line before.
        while file.next_line(&mut line)?.is_some_and(<[u8]>::is_empty) {}
        match split_box(split(line.trim_ascii()).1) {
            Some((number, name)) if number == board.number => folder(file, name).map(Some),
            _ => Err(file.refuse(text!("has changed while LEAGUE was running; run it again"), &[])),
        }
    }

    pub fn node(&self) -> u16 {
        self.options.number(&NODE).map_or(USUAL_NODE, |node| node as u16)
    }

    /// The bytes a day that a link may move, in both directions together.
    pub fn daily_bytes(&self) -> u32 {
        self.options.number(&DAILY).unwrap_or(USUAL_DAILY_KB) * 1000
    }

    /// The name that a switch gives, with a blank for each underscore.
    #[inline(never)]
    pub fn name(&self, setting: &Setting) -> Result<Name, Stop> {
        let given = self.options.text(setting);
        let mut words = spelled_plainly(given).unwrap_or_else(|| given.iter().copied().collect());
        words.iter_mut().filter(|byte| **byte == b'_').for_each(|byte| *byte = b' ');
        let is_printable = !words.iter().any(u8::is_ascii_control);
        Name::new(&words).filter(|name| is_printable && !name.is_empty()).ok_or_else(|| {
            report!("The command line: /{} needs a name, of up to 40 characters", setting.name());
            Stop::Setup
        })
    }
}
