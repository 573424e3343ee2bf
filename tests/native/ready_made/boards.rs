//! The lines that `/SETUP` writes for each board, run with the line and the drop file that the board gives, and held
//! against `docs/boards-native.md`.

use super::*;

/// How a board runs a door.
struct Recipe {
    /// What `/BBS` calls it.
    board: &'static str,
    /// What the lines that make the command start with, which is no part of it.
    starts: &'static [&'static str],
    /// The board's codes. `{node}` is the drop file's folder.
    codes: &'static [(&'static str, &'static str)],
    /// Line 4 of its DOOR32.SYS.
    software: &'static str,
    /// Where under its own folder it starts the door. With none, it goes to the door's.
    node: Option<&'static str>,
}

const SYNCHRONET: Recipe = Recipe {
    board: "SYNCHRONET",
    starts: &[""],
    codes: &[("%f", "{node}DOOR32.SYS")],
    software: "Synchronet 3.20",
    node: None,
};
const MYSTIC: Recipe =
    Recipe { board: "MYSTIC", starts: &[""], codes: &[("%P", "{node}")], software: "Mystic 1.10", node: Some("temp1") };
const WWIV: Recipe = Recipe {
    board: "WWIV",
    starts: &[""],
    codes: &[("%E", "{node}DOOR32.SYS"), ("%R", "{node}DOOR.SYS")],
    software: "WWIV 5.9.0",
    node: Some("e/1/temp"),
};
const ELEBBS: Recipe = Recipe {
    board: "ELEBBS",
    starts: &[""],
    codes: &[("*C", "cmd"), ("*N", "1"), ("*W", WINDOWS_HANDLE)],
    software: "EleBBS/W32 v0.11",
    node: Some("NODE1"),
};
const GAMESRV: Recipe = Recipe {
    board: "GAMESRV",
    starts: &["Command=", "Parameters="],
    codes: &[("*DOOR32", "{node}DOOR32.SYS")],
    software: "GameSrv v20",
    node: Some("node1"),
};
/// It adds the node's number to the command.
const TALISMAN: Recipe = Recipe {
    board: "TALISMAN",
    starts: &["data = '"],
    codes: &[("'", " 1")],
    software: "Talisman v0.54-dev",
    node: Some("temp/1"),
};
/// This board and the next put the sysop's name for the board on line 4.
const VISION: Recipe = Recipe {
    board: "VISION3",
    starts: &["\"commands\":"],
    codes: &[("{DROPFILE}", "{node}DOOR32.SYS")],
    software: "WWIV Refugees",
    node: None,
};
const BINKTERM: Recipe = Recipe {
    board: "BINKTERM",
    starts: &["\"launch_command\":"],
    codes: &[("\"cover11", "{node}cover11"), ("{dropfile}", "{node}DOOR32.SYS")],
    software: "Mystic Meadow",
    node: None,
};
const ENIGMA: Recipe = Recipe {
    board: "ENIGMA",
    starts: &["cmd:", "args:"],
    codes: &[("{dropFilePath}", "{node}DOOR32.SYS")],
    software: "ENiGMA½",
    node: None,
};

impl Recipe {
    /// Runs `/SETUP`, and gives the lines that the board is to have.
    fn set_up(&self, unpacked: &Unpacked, bbs: &Folder) -> Vec<String> {
        let door = unpacked.folder("cover11");
        let at = unpacked.spell(&bbs.path(""));
        let (errorlevel, printed) =
            door.run(&unpacked.command(&format!("cover11 /SETUP /BBS={} /AT={at} /SCORES=NONE /YES", self.board)));
        assert!(errorlevel == 0 && !printed.contains("Warning"), "{printed}");
        let how = door.text(if self.board == BINKTERM.board { "nativedoor.json" } else { "COVER11.HOW" });
        Vec::from_iter(how.lines().filter_map(|line| line.strip_prefix("    ")).map(|line| line.trim().into()))
    }

    /// Has a caller come in by those lines with `wiring`, and gives them with the folders that the page supposes.
    fn runs(&self, unpacked: &Unpacked, wiring: Wiring) -> Vec<String> {
        let is_windows = unpacked.target == Target::Windows;
        let door = unpacked.folder("cover11");
        let bbs = Folder::empty();
        let here = Folder(doorjamb_dosbox::Drive::at(self.node.map_or(door.path(""), |node| bbs.path(node))));
        let drop_file = match wiring {
            Wiring::Socket => door32_for(unpacked.target, self.software),
            _ => door32(0, 0, self.software, ADA.name),
        };
        here.write("DOOR32.SYS", drop_file).write("DOOR.SYS", fixture("wwiv/DOOR.SYS"));
        let lines = self.set_up(unpacked, &bbs);

        let part = |start: &&str| lines.iter().find_map(|line| line.strip_prefix(start)).unwrap();
        let line = Vec::from_iter(self.starts.iter().map(part)).join(" ");
        let line = self.codes.iter().fold(line, |line, (code, value)| line.replace(code, value));
        let line = line.replace(['"', ',', '[', ']'], "").replace("{node}", &unpacked.spell(&here.path("")));
        let line = Vec::from_iter(line.split_whitespace()).join(" ");
        let log = || std::fs::read_to_string(door.path("DOORJAMB.LOG")).unwrap_or_default();
        let before = log().len();
        let mut call = match wiring {
            Wiring::Socket if is_windows => call_windows(&here, "non-blocking", &line),
            _ if is_windows => here.call(wiring, &format!("{} {line}", wine())),
            _ => here.call(wiring, &line),
        };
        if line.contains("/CHARSET=UTF-8") {
            call = call.in_utf8();
        }
        call.wait_for("Hello, Inkwell").send(" ").wait_for("Your choice").send("q");
        assert_eq!(call.wait_exit(), 0, "{line}");
        assert!(log()[before..].contains("Inkwell left after"), "{line}: {}", log());

        let root = unpacked.spell(&unpacked.root.path(""));
        let root_on_the_page = if is_windows { "C:\\DOORJAMB\\" } else { "/bbs/" };
        let board = unpacked.spell(&bbs.path(""));
        Vec::from_iter(lines.iter().map(|line| line.replace(&root, root_on_the_page).replace(&board, "C:\\BBS\\")))
    }
}

#[track_caller]
fn assert_are_printed(lines: Vec<String>) {
    let page = std::fs::read_to_string(xtask::root().join("docs/boards-native.md")).unwrap();
    let words = |text: &str| format!(" {} ", Vec::from_iter(text.split_whitespace()).join(" "));
    for line in lines {
        assert!(words(&page).contains(&words(&line)), "the page lacks {line}");
    }
}

#[test]
fn the_recipes_for_windows_work() {
    let unpacked = Unpacked::new(Target::Windows);
    for recipe in [SYNCHRONET, MYSTIC, ELEBBS, WWIV, GAMESRV] {
        assert_are_printed(recipe.runs(&unpacked, Wiring::Socket));
    }
    // The page has these boards' lines for Linux alone.
    for (recipe, wiring) in
        [(TALISMAN, Wiring::Socket), (VISION, Wiring::Pipes), (BINKTERM, Wiring::Pty), (ENIGMA, Wiring::Pty)]
    {
        recipe.runs(&unpacked, wiring);
    }
}

#[test]
fn the_recipes_for_linux_work() {
    let unpacked = Unpacked::new(Target::LinuxX86_64);
    assert_are_printed(SYNCHRONET.runs(&unpacked, Wiring::Socket));
    for recipe in [MYSTIC, WWIV, TALISMAN, BINKTERM, ENIGMA] {
        assert_are_printed(recipe.runs(&unpacked, Wiring::Pty));
    }
    assert_are_printed(VISION.runs(&unpacked, Wiring::Pipes));
}

#[test]
fn a_board_that_is_named_after_wwiv_gives_minutes() {
    let folder = Folder::empty();
    folder.write("DOOR32.SYS", door32(0, 0, VISION.software, ADA.name).replace("\n45\n", "\n120\n"));
    let (_, printed) = folder.run("cover11 /CHECK");
    assert!(printed.contains("120 minutes left"), "{printed}");
}
