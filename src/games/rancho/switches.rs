//! The original's switches, in either case and any order.

use super::Rancho;
use super::config::ConfigKey;
use super::saved::upkeep::Chores;
use doorjamb::prelude::files::{File, Open, Path, in_folder, path};
use doorjamb::prelude::parse::{is_drop_file_name, number};
use doorjamb::prelude::switches::{CHECK, DROP, IDLE, MONO, NODE, NOFOSSIL, is_native};
use doorjamb::prelude::{Kind, Options, Stop, Text, report, say, settings, text};

settings! { OWN:
    MAINT: Kind::Flag, "do the day's maintenance if it is due, and exit";
    CHAT: Kind::Flag, "list the chat line with its numbers, and exit";
    UNSAY: Kind::Number(1, 2_000_000_000), "remove this line from the chat line, and exit";
    DELETED: Kind::Flag, "list the copies of deleted players, and exit";
    UNDELETE: Kind::Number(1, 2_000_000_000), "bring a player back from this copy, and exit";
    SCENE: Kind::Words, "play this scene of an add-on here, saving nothing, and exit";
    WITH: Kind::Words, "what /SCENE starts with, such as level=20,tipped,cups=3";
}

pub const USAGE: Text = text!(
    "  RANCHO       a caller, by DORINFO1.DEF; with no drop file, play here\n  \
       -F[n]        DORINFOn.DEF      -B  DOOR.SYS      -Dpath  its folder\n  \
       -C           PCBOARD.SYS       -I  CALLINFO.BBS\n  \
       -P  -A  -R   pay the employees; move them; let everyone recover\n  \
       -E           the user editor, at this keyboard\n  \
       -M           compile MAZE.CTL, and exit\n  \
       -*           make a backup, and start afresh, keeping the employees\n  \
       -L           accepted; the port's rate is left alone anyway\n\n"
);

/// DORINFO2.DEF, DORINF69.DEF, DORI1993.DEF: the number eats into the name.
fn dorinfo(node: &[u8]) -> Path {
    let mut name = Path::new();
    say!(&mut name, "{}{}.DEF", b"DORINFO".get(..8 - node.len()).unwrap_or_default(), node);
    name
}

/// Takes the switches, and hands the kit what they and the config file say.
#[inline(never)]
pub fn read(rancho: &mut Rancho, options: &mut Options) -> Result<(), Stop> {
    let mut file = None;
    let mut folder = Path::new();
    let mut node = Path::new();
    while let Some(word) = options.word() {
        let (letter, rest) = if let [b'-' | b'/', letter, rest @ ..] = &word[..] {
            (letter.to_ascii_uppercase(), rest)
        } else {
            (0, &word[..])
        };
        match (letter, rest, number(rest, 10)) {
            // `/data/node1` is a folder, and not `/D` with one.
            (_, [b'0'..=b'z', ..], _) if is_native() && word.starts_with(b"/") && rest.contains(&b'/') => {
                options.give(&DROP, &word)?
            }
            (b'E', [], _) => rancho.edit = true,
            (b'L', [], _) => {}
            (b'M', [], _) => rancho.compile = true,
            (b'P', [], _) => rancho.chores |= Chores::PAY,
            (b'A', [], _) => rancho.chores |= Chores::WANDER,
            (b'R', [], _) => rancho.chores |= Chores::RECOVER,
            (b'*', [], _) => rancho.chores |= Chores::RESET,
            (b'B', [], _) => file = Some(&b"DOOR.SYS"[..]),
            (b'C', [], _) => file = Some(b"PCBOARD.SYS"),
            (b'I', [], _) => file = Some(b"CALLINFO.BBS"),
            (b'D', [_, ..], _) => folder = path(rest),
            (b'F', [], found) | (b'F', _, found @ Some((..=65_535, []))) => {
                node.clear();
                say!(&mut node, "{}", found.map_or(0, |(node, _)| node as u16));
            }
            _ => {
                report!("The command line: {} means nothing here; /? lists the switches", &word);
                return Err(Stop::Setup);
            }
        }
    }
    if !node.is_empty() {
        options.give(&NODE, &node)?;
    }
    let is_named = file.is_some() || !folder.is_empty() || !node.is_empty();
    // With no drop file the game is played at the keyboard.
    let dorinfo = dorinfo(if node.is_empty() { b"1" } else { &node });
    let drop_file = if is_drop_file_name(&folder) { folder } else { in_folder(&folder, file.unwrap_or(&dorinfo)) };
    // A sysop who is checking a drop file wants to hear that it is missing.
    if is_named && options.flag(&CHECK) || File::find(&drop_file, Open::Read).map_err(|_| Stop::DropFile)?.is_some() {
        options.give(&DROP, &drop_file)?;
    }
    let config = &rancho.config;
    let mut minutes = Path::new();
    say!(&mut minutes, "{}", config.get(ConfigKey::Timeout));
    options.give(&IDLE, &minutes)?;
    for (setting, on) in
        [(&MONO, !config.is_on(ConfigKey::LocalColour)), (&NOFOSSIL, config.is_on(ConfigKey::NoFossil))]
    {
        options.give(setting, if on { b"Y" } else { b"N" })?;
    }
    Ok(())
}
