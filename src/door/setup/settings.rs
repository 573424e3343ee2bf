//! The settings that every door has. Those of `KIT` are both lines of the config file, `PORT=2`, and switches,
//! `/PORT=2`. Those of `JOBS` and `SYSOP_JOBS` are only switches, and the rest only lines.

use super::Kind;

/// Declares settings, and a table of them: `NAME: kind, "what it is for";`.
#[macro_export]
macro_rules! settings {
    ($table:ident: $($name:ident: $kind:expr, $help:literal;)*) => {
        $(
            #[doc = $help]
            pub static $name: $crate::prelude::Setting =
                $crate::prelude::Setting::new($crate::text!(stringify!($name)), $kind, $crate::text!($help));
        )*
        /// The settings above.
        pub static $table: &[&$crate::prelude::Setting] = &[$(&$name),*];
    };
}

settings! { KIT:
    DROP: Kind::Path, "the drop file, or the folder that holds it";
    LOCAL: Kind::Flag, "play at this keyboard, with no drop file";
    NAME: Kind::Words, "play as First_Last, with no drop file";
    ALIAS: Kind::Flag, "show callers by their aliases, where the board gives one";
    BOARD: Kind::Words, "the board's name";
    NODE: Kind::Number(0, 65_535), "this node's number, in place of the drop file's";
    PORT: Kind::Number(0, 100), "the COM port, in place of the drop file's";
    BASE: Kind::Hex, "the UART's address in hex, if it is not the usual one";
    IRQ: Kind::Number(2, 15), "the UART's IRQ, if it is not the usual one";
    RATE: Kind::Number(300, 115_200), "set the port to this rate; else it is left alone";
    NOFOSSIL: Kind::Flag, "drive the UART even if a FOSSIL is loaded";
    NOCD: Kind::Flag, "ignore carrier, for a cable that never raises it";
    NOCTS: Kind::Flag, "ignore CTS, for a cable that never raises it";
    STDIO: Kind::Flag, "talk through the DOS console, for a board that redirects it";
    PLAIN: Kind::Flag, "send plain text to every caller, and no ANSI";
    READER: Kind::Flag, "send text that suits a screen reader";
    COLUMNS: Kind::Number(20, 255), "the terminal's width, in place of the drop file's";
    ROWS: Kind::Number(8, 255), "the terminal's height, in place of the drop file's";
    MONO: Kind::Flag, "show no colours on the local screen";
    TIME: Kind::Number(1, 65_535), "the most minutes in one call";
    IDLE: Kind::Number(0, 60), "minutes without a key that end a call (4; 0 is never)";
    NOLIMIT: Kind::Flag, "a time of 0 in the drop file means no limit";
    DROPLINES: Kind::Words, "another kind of drop file: its name, then name:1 alias:2 ...";
    DROPCHARSET: Kind::Words, "UTF-8, if the board writes its drop file so";
    FILECHARSET: Kind::Words, "UTF-8, if you save this door's text files so";
}

settings! { JOBS:
    CHECK: Kind::Flag, "try the drop file, port and files, say what to mend, and exit";
    UNLOCK: Kind::Flag, "clear a dead node's lock and exit; only needed without SHARE";
}

settings! { BULLETINS:
    ASCII: Kind::Path, "where to write the plain-text bulletin, or NONE";
    ANSI: Kind::Path, "where to write the ANSI bulletin, or NONE";
    PCBOARD: Kind::Path, "where to write the bulletin in @X codes, or NONE";
    WILDCAT: Kind::Path, "where to write the bulletin in Wildcat codes, or NONE";
    PIPE: Kind::Path, "where to write the bulletin in pipe codes, or NONE";
    HTML: Kind::Path, "where to write the bulletin as a web page, or NONE";
}

settings! { SYSOP_JOBS:
    LIST: Kind::Flag, "list the players and the bans, and exit";
    RENAME: Kind::Words, "give this player's record to the name in /TO, and exit";
    TO: Kind::Words, "the new name, as First_Last";
    DELETE: Kind::Words, "delete this player, and exit";
    BAN: Kind::Words, "shut this caller out, and exit";
    UNBAN: Kind::Words, "let this caller in again, and exit";
    BACKUP: Kind::Flag, "save the whole game in one file, and exit";
    RESET: Kind::Flag, "make a backup, start the game afresh, and exit";
    RESTORE: Kind::Path, "put this backup in the place of the game, and exit";
    SYSOP: Kind::Words, "the config file's PASSWORD, for the switches from /LIST on";
}

settings! { NATIVE_SWITCHES:
    CHARSET: Kind::Words, "CP437 or UTF-8, in place of the drop file's or the locale's";
    SETUP: Kind::Flag, "as the first word: put the door on a board, or edit its settings";
    DEFAULTS: Kind::Flag, "write the built-in files here, to be copied and edited, and exit";
    SOCKET: Kind::Number(0, i32::MAX as u32), "the inherited socket, in place of the drop file's";
}

settings! { SECRETS:
    PASSWORD: Kind::Words, "the word that /SYSOP must give";
}
