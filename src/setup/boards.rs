//! The boards that SETUP knows. This table drives its questions, its search of the disk and the lines that it writes.
//! Any text here may have the blanks that `install` lists.

use super::places::is_unix;
use crate::door::setup::Setting;
use crate::door::setup::settings::{ANSI, ASCII, HTML, PCBOARD, PIPE, WILDCAT};
use crate::sys::{Far, Text, native::is_native};
use crate::{far, text};

/// No system's table has more.
pub const MOST_BOARDS: usize = 10;

#[derive(Clone, Copy)]
pub struct Board {
    /// What `/BBS` calls it.
    pub word: Text,
    pub title: Text,
    pub usual_folder: Text,
    /// Files, with blanks between them, any of which marks its folder.
    pub signs: Text,
    pub drop_file: DropFile,
    /// What the board runs.
    pub command: Text,
    /// The most characters that it takes in that, or 0.
    pub longest_command: u8,
    /// What it misreads in a path, if anything.
    pub trouble: Text,
    /// How the batch file returns to it. `<go>` goes to its folder.
    pub way_back: Text,
    /// What the sysop must do.
    pub lines: Text,
    /// A file that those lines speak of.
    pub companion: Option<Companion>,
    pub bulletin: Bulletin,
}

/// The drop file's path, with the board's own codes.
#[derive(Clone, Copy)]
pub enum DropFile {
    Always(Text),
    /// It depends on how the board was set up, so the sysop is asked. `nodes` is suggested if there is a `NODE1`.
    Likely {
        alone: Text,
        nodes: Text,
    },
}

#[derive(Clone, Copy)]
pub struct Companion {
    pub name: Text,
    pub text: Text,
}

#[derive(Clone, Copy)]
pub struct Bulletin {
    /// The setting for the codes that the board shows.
    pub setting: &'static Setting,
    pub usual_file: Text,
    /// The board goes by the file's name or folder, so a bulletin that the door writes already is not suggested.
    pub is_particular: bool,
    /// How the board is made to show it.
    pub lines: Text,
}

macro_rules! asset {
    ($name:literal) => {
        text!(include_str!(concat!("../../assets/boards/", $name)))
    };
}

const TEXT_BULLETIN: Bulletin = Bulletin {
    setting: &ASCII,
    usual_file: text!("<short>TOP.TXT"),
    is_particular: false,
    lines: text!("Have the board show this text file:\n\n    <scores>"),
};

const OTHER: Board = Board {
    word: text!("OTHER"),
    title: text!("Another board"),
    usual_folder: text!(""),
    signs: text!(""),
    drop_file: DropFile::Likely { alone: text!("<board>"), nodes: text!("<board>\\NODE1") },
    command: text!("<run> <drop>"),
    longest_command: 0,
    trouble: text!(""),
    way_back: text!("<go>"),
    lines: asset!("other.txt"),
    companion: None,
    bulletin: TEXT_BULLETIN,
};

const MAXIMUS: Board = Board {
    word: text!("MAXIMUS"),
    title: text!("Maximus"),
    usual_folder: text!("C:\\MAX"),
    signs: text!("MAX.PRM MAX.CTL"),
    drop_file: DropFile::Always(text!("<board>\\DORI%k.DEF")),
    command: text!("<run>_<drop>"),
    trouble: text!("_"),
    lines: asset!("dos/maximus.txt"),
    companion: Some(Companion { name: text!("DOORJAMB.MEC"), text: asset!("dos/maximus.mec") }),
    bulletin: Bulletin {
        lines: text!(
            "Add this to the menu too, with a free key:\n\n    Display_File <scores> Demoted \"Scores of <title>\""
        ),
        ..TEXT_BULLETIN
    },
    ..OTHER
};

const PC_BOARD: Board = Board {
    word: text!("PCBOARD"),
    title: text!("PCBoard"),
    usual_folder: text!("C:\\PCB"),
    signs: text!("PCBOARD.EXE PCBOARD.DAT"),
    drop_file: DropFile::Always(text!("%PCBDRIVE%%PCBDIR%\\PCBOARD.SYS")),
    way_back: text!("%PCBDRIVE%\nCD %PCBDIR%"),
    lines: asset!("dos/pcboard.txt"),
    companion: Some(Companion { name: text!("<DOOR>"), text: text!("<command>") }),
    bulletin: Bulletin {
        setting: &PCBOARD,
        usual_file: text!("<short>TOP.PCB"),
        is_particular: false,
        lines: text!("In PCBSetup, add this file to the conference's BLT.LST:\n\n    <scores>"),
    },
    ..OTHER
};

const WILD_CAT: Board = Board {
    word: text!("WILDCAT"),
    title: text!("Wildcat"),
    usual_folder: text!("C:\\WILDCAT"),
    signs: text!("MAKEWILD.DAT WILDCAT.EXE"),
    drop_file: DropFile::Always(text!("<board>\\WCWORK\\NODE%WCNODEID%\\DOOR.SYS")),
    lines: asset!("dos/wildcat.txt"),
    bulletin: Bulletin {
        setting: &WILDCAT,
        usual_file: text!("<board>\\BULL\\BULL9<key>.BBS"),
        is_particular: true,
        lines: text!(
            "Wildcat shows a BULLn.BBS in its bulletin folder as bulletin n. List this one in your menu of bulletins:\n\n    <scores>"
        ),
    },
    ..OTHER
};

const SEARCHLIGHT: Board = Board {
    word: text!("SEARCHLIGHT"),
    title: text!("Searchlight"),
    usual_folder: text!("C:\\SLBBS"),
    signs: text!("CONFIG.SL2 SLBBS.EXE"),
    drop_file: DropFile::Always(text!("")),
    command: text!("<DOOR>.EXE /NAME=%U /PORT=%P /TIME=%M"),
    lines: asset!("dos/searchlight.txt"),
    ..OTHER
};

const REMOTE_ACCESS: Board = Board {
    word: text!("RA"),
    title: text!("RemoteAccess"),
    usual_folder: text!("C:\\RA"),
    signs: text!("CONFIG.RA"),
    drop_file: DropFile::Likely {
        alone: text!("<board>\\DORINFO1.DEF"),
        nodes: text!("<board>\\NODE*N\\DORINFO1.DEF"),
    },
    command: text!("*C /C <run> <drop> /NODE:*N *M"),
    lines: asset!("remoteaccess.txt"),
    bulletin: Bulletin {
        setting: &ASCII,
        usual_file: text!("<board>\\TXTFILES\\<short>TOP.ASC"),
        is_particular: true,
        lines: text!(
            "Add a menu item of type 5, which shows a file from the board's folder of text files. Its optional data is the name of this file, with no folder and no extension:\n\n    <scores>"
        ),
    },
    ..OTHER
};

const RENEGADE: Board = Board {
    word: text!("RENEGADE"),
    title: text!("Renegade"),
    usual_folder: text!("C:\\RENEGADE"),
    signs: text!("RENEGADE.DAT RENEGADE.EXE"),
    drop_file: DropFile::Always(text!("%ODOOR.SYS")),
    longest_command: 50,
    lines: asset!("dos/renegade.txt"),
    bulletin: Bulletin {
        setting: &PIPE,
        usual_file: text!("<short>TOP.ASC"),
        is_particular: false,
        lines: text!("Add a menu command with the keys -F, and these options:\n\n    <scores>"),
    },
    ..OTHER
};

const WWIV: Board = Board {
    word: text!("WWIV"),
    title: text!("WWIV"),
    usual_folder: text!("C:\\WWIV"),
    signs: text!("WWIV.INI"),
    drop_file: DropFile::Always(text!("%R")),
    lines: text!(
        "Add a chain with //CE. Set Multi user to Yes, Exec Mode to NetFoss, and Filename to:\n\n    <command>"
    ),
    bulletin: Bulletin {
        lines: text!("Add a menu item with the command PrintFile, and this data:\n\n    <scores>"),
        ..TEXT_BULLETIN
    },
    ..OTHER
};

const SYNCHRONET: Board = Board {
    word: text!("SYNCHRONET"),
    title: text!("Synchronet"),
    usual_folder: text!("C:\\SBBS"),
    signs: text!("CTRL\\SBBS.INI CTRL\\MAIN.CNF"),
    drop_file: DropFile::Always(text!("%f")),
    command: text!("<DOOR>.EXE /DROP=<drop>"),
    longest_command: 100,
    lines: asset!("dos/synchronet.txt"),
    bulletin: Bulletin {
        lines: text!(
            "Add another online program, with no drop file, and this command line:\n\n    ?printfile <scores>"
        ),
        ..TEXT_BULLETIN
    },
    ..OTHER
};

const NATIVE_OTHER: Board =
    Board { drop_file: DropFile::Likely { alone: text!("<board>"), nodes: text!("<board>/node1") }, ..OTHER };

const NATIVE_SYNCHRONET: Board =
    Board { command: text!("<program> /DROP=<drop>"), lines: asset!("native/synchronet.txt"), ..SYNCHRONET };

const MYSTIC: Board = Board {
    word: text!("MYSTIC"),
    title: text!("Mystic"),
    usual_folder: text!("C:\\MYSTIC"),
    signs: text!("mystic.dat"),
    drop_file: DropFile::Always(text!("%Pdoor32.sys")),
    trouble: text!("/dos"),
    lines: text!("Add a menu command D3, which writes door32.sys, with this data:\n\n    <command>"),
    bulletin: Bulletin { lines: text!("Add a menu command GD, with this data:\n\n    <scores>"), ..RENEGADE.bulletin },
    ..OTHER
};

const ANSI_BULLETIN: Bulletin =
    Bulletin { setting: &ANSI, usual_file: text!("<door>-scores.ans"), is_particular: true, ..TEXT_BULLETIN };

const ENIGMA: Board = Board {
    word: text!("ENIGMA"),
    title: text!("ENiGMA 1/2"),
    signs: text!("config/config.hjson"),
    drop_file: DropFile::Always(text!("{dropFilePath}")),
    lines: asset!("native/enigma.txt"),
    bulletin: Bulletin { lines: asset!("native/enigma-scores.txt"), ..ANSI_BULLETIN },
    ..OTHER
};

const TALISMAN: Board = Board {
    word: text!("TALISMAN"),
    title: text!("Talisman"),
    usual_folder: text!("/talisman"),
    signs: text!("talisman.ini"),
    drop_file: DropFile::Always(text!("<board>/temp/$1/door32.sys")),
    command: text!("<folder>/<door>-talisman.sh"),
    lines: asset!("native/talisman.txt"),
    companion: Some(Companion {
        name: text!("<door>-talisman.sh"),
        text: text!("#!/bin/sh\nexec \"<run>\" \"<drop>\""),
    }),
    bulletin: Bulletin {
        usual_file: text!("<board>/gfiles/<door>.ans"),
        lines: asset!("native/talisman-scores.txt"),
        ..ANSI_BULLETIN
    },
    ..OTHER
};

const VISION_3: Board = Board {
    word: text!("VISION3"),
    title: text!("ViSiON/3"),
    usual_folder: text!("/opt/vision3"),
    signs: text!("configs/doors.json"),
    drop_file: DropFile::Always(text!("{DROPFILE}")),
    lines: asset!("native/vision3.txt"),
    bulletin: Bulletin {
        usual_file: text!("<board>/menus/v3/ansi/<DOOR>.ANS"),
        lines: asset!("native/vision3-scores.txt"),
        ..ANSI_BULLETIN
    },
    ..OTHER
};

const BINKTERM: Board = Board {
    word: text!("BINKTERM"),
    title: text!("BinktermPHP"),
    signs: text!("config/binkp.json"),
    drop_file: DropFile::Always(text!("{dropfile}")),
    lines: asset!("native/binkterm.txt"),
    companion: Some(Companion { name: text!("nativedoor.json"), text: asset!("native/binkterm.json") }),
    bulletin: Bulletin {
        setting: &HTML,
        usual_file: text!("<board>/public_html/<door>.html"),
        is_particular: true,
        lines: text!("BinktermPHP keeps its bulletins in its database, so link to this web page:\n\n    <scores>"),
    },
    ..OTHER
};

const UNDER_DOS: Far<[Board; 9]> =
    far!([Board; 9] = [MAXIMUS, PC_BOARD, REMOTE_ACCESS, RENEGADE, SEARCHLIGHT, SYNCHRONET, WILD_CAT, WWIV, OTHER]);

static ON_UNIX: [Board; 8] = [
    BINKTERM,
    ENIGMA,
    Board { usual_folder: text!("/mystic"), ..MYSTIC },
    Board { usual_folder: text!("/sbbs"), ..NATIVE_SYNCHRONET },
    TALISMAN,
    VISION_3,
    Board {
        usual_folder: text!("/opt/wwiv"),
        command: text!("<run> <drop> /STDIO"),
        lines: text!(
            "Add a chain with //CE. Set Multi user to Yes, Exec Mode to STDIO, and Filename to:\n\n    <command>"
        ),
        ..WWIV
    },
    NATIVE_OTHER,
];

static ON_WINDOWS: [Board; MOST_BOARDS] = [
    BINKTERM,
    Board {
        word: text!("ELEBBS"),
        title: text!("EleBBS"),
        usual_folder: text!("C:\\ELE"),
        signs: text!("ELEBBS.EXE"),
        drop_file: DropFile::Likely {
            alone: text!("<board>\\DOOR32.SYS"),
            nodes: text!("<board>\\NODE*N\\DOOR32.SYS"),
        },
        command: text!("*C /C <run> <drop> /SOCKET=*W"),
        ..REMOTE_ACCESS
    },
    ENIGMA,
    Board {
        word: text!("GAMESRV"),
        title: text!("GameSrv"),
        usual_folder: text!("C:\\GAMESRV"),
        signs: text!("config\\gamesrv.ini"),
        drop_file: DropFile::Always(text!("*DOOR32")),
        lines: asset!("native/gamesrv.txt"),
        bulletin: Bulletin { lines: asset!("native/gamesrv-scores.txt"), ..ANSI_BULLETIN },
        ..OTHER
    },
    MYSTIC,
    NATIVE_SYNCHRONET,
    Board {
        usual_folder: text!("C:\\TALISMAN"),
        drop_file: DropFile::Always(text!("<board>\\temp\\%1\\door32.sys")),
        command: text!("<folder>\\<door>-talisman.cmd"),
        companion: Some(Companion { name: text!("<door>-talisman.cmd"), text: text!("@\"<run>\" \"<drop>\"") }),
        ..TALISMAN
    },
    Board { usual_folder: text!("C:\\VISION3"), ..VISION_3 },
    Board {
        drop_file: DropFile::Always(text!("%E")),
        lines: text!(
            "Add a chain with //CE. Set Multi user to Yes, Exec Mode to DOOR32 (Socket), and Filename to:\n\n    <command>"
        ),
        ..WWIV
    },
    OTHER,
];

#[inline(never)]
fn get(place: usize) -> Option<Board> {
    if is_unix() {
        ON_UNIX.get(place).copied()
    } else if is_native() {
        ON_WINDOWS.get(place).copied()
    } else {
        UNDER_DOS.get(place)
    }
}

/// The boards that can run a door on this system.
pub fn all() -> impl Iterator<Item = Board> {
    (0..MOST_BOARDS).map_while(get)
}
