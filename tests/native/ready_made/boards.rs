//! The command lines of `docs/boards-native.md`, each with the line and the drop file that its board gives.

use super::*;

/// How a board runs a door.
struct Recipe {
    /// The title of its section.
    board: &'static str,
    /// What the line of the recipe starts with.
    start: &'static str,
    /// The board's codes and folders. `{drop}` is the drop file, and `{node}` its folder.
    codes: &'static [(&'static str, &'static str)],
    /// Line 4 of its DOOR32.SYS.
    software: &'static str,
    /// The board starts the door in the door's own folder.
    changes_folder: bool,
}

const SYNCHRONET: Recipe = Recipe {
    board: "Synchronet",
    start: "",
    codes: &[("%f", "{drop}")],
    software: "Synchronet 3.20",
    changes_folder: true,
};
const MYSTIC: Recipe =
    Recipe { board: "Mystic", start: "", codes: &[("%P", "{node}")], software: "Mystic 1.10", changes_folder: false };
const WWIV: Recipe = Recipe {
    board: "WWIV",
    start: "",
    codes: &[("%E", "{drop}"), ("%R", "{node}DOOR.SYS")],
    software: "WWIV 5.9.0",
    changes_folder: false,
};
const ELEBBS: Recipe = Recipe {
    board: "EleBBS",
    start: "*C",
    codes: &[("*C", "cmd"), ("C:\\ELE\\NODE*N\\", "{node}"), ("*W", WINDOWS_HANDLE)],
    software: "EleBBS/W32 v0.11",
    changes_folder: false,
};
const GAMESRV: Recipe = Recipe {
    board: "GameSrv",
    start: "Command=",
    codes: &[("Command=", ""), ("Parameters=*DOOR32", "{drop}")],
    software: "GameSrv v20",
    changes_folder: false,
};
const TALISMAN: Recipe = Recipe {
    board: "Talisman",
    start: "",
    codes: &[("@", ""), ("exec ", ""), ("C:\\TALISMAN\\temp\\%1\\", "{node}"), ("/talisman/temp/$1/", "{node}")],
    software: "Talisman v0.54-dev",
    changes_folder: false,
};
/// This board and the next put the sysop's name for the board on line 4.
const VISION: Recipe = Recipe {
    board: "ViSiON/3",
    start: "\"commands\"",
    codes: &[("\"commands\":", ""), ("{DROPFILE}", "{drop}")],
    software: "WWIV Refugees",
    changes_folder: true,
};
const BINKTERM: Recipe = Recipe {
    board: "BinktermPHP",
    start: "\"launch_command\"",
    codes: &[("\"launch_command\":", ""), ("{dropfile}", "{drop}")],
    software: "Mystic Meadow",
    changes_folder: true,
};
const ENIGMA: Recipe = Recipe {
    board: "ENiGMA½",
    start: "cmd: ",
    codes: &[("cmd: ", ""), ("args: ", ""), ("{dropFilePath}", "{drop}")],
    software: "ENiGMA½",
    changes_folder: true,
};

impl Recipe {
    /// The command as printed: its line, and the next too if it goes on there.
    fn printed(&self) -> String {
        let start = self.start;
        let page = std::fs::read_to_string(xtask::root().join("docs/boards-native.md")).unwrap();
        let section = page.split("\n## ").find(|section| section.starts_with(self.board)).unwrap();
        let mut lines = section.lines().map(str::trim).skip_while(|line| !line.starts_with(start));
        let first = lines.next().unwrap_or_else(|| panic!("no line of {}'s starts with {start}", self.board));
        let rest = lines.next().filter(|next| ["Parameters=", "args: ", "\"/"].iter().any(|it| next.starts_with(it)));
        format!("{first} {}", rest.unwrap_or_default())
    }

    /// Runs it with `wiring`, where a socket is the one that the target's boards give.
    fn runs(&self, unpacked: &Unpacked, wiring: Wiring) {
        let is_windows = unpacked.target == Target::Windows;
        let spell = |path: &Path| if is_windows { on_drive_z(path) } else { path.display().to_string() };
        let door = unpacked.folder("cover11");
        let node = Folder::empty();
        let here = if self.changes_folder { &door } else { &node };
        let drop_file = match wiring {
            Wiring::Socket => door32_for(unpacked.target, self.software),
            _ => door32(0, 0, self.software, ADA.name),
        };
        here.write("DOOR32.SYS", drop_file).write("DOOR.SYS", fixture("wwiv/DOOR.SYS"));

        let mut line = self.codes.iter().fold(self.printed(), |line, (code, value)| line.replace(code, value));
        line = line.replace(['"', ',', '[', ']'], "");
        line = line.replace("{drop}", &spell(&here.path("DOOR32.SYS"))).replace("{node}", &spell(&here.path("")));
        line = line.replace("C:\\DOORJAMB\\", "/bbs/").replace("/bbs/", &spell(&unpacked.root.path("")));
        line = Vec::from_iter(line.split_whitespace()).join(" ");
        if line.starts_with("cover11 ") {
            line.insert_str(0, &spell(&door.path("")));
        }
        let log = || std::fs::read_to_string(door.path("DOORJAMB.LOG")).unwrap_or_default();
        let before = log().len();
        let mut call = match wiring {
            Wiring::Socket if is_windows => call_windows(here, "non-blocking", &line),
            _ if is_windows => here.call(wiring, &format!("{} {line}", wine())),
            _ => here.call(wiring, &line),
        };
        if line.contains("/CHARSET=UTF-8") {
            call = call.in_utf8();
        }
        call.wait_for("Hello, Inkwell").send(" ").wait_for("Your choice").send("q");
        assert_eq!(call.wait_exit(), 0, "{line}");
        assert!(log()[before..].contains("Inkwell left after"), "{line}: {}", log());
    }

    fn starting(self, start: &'static str) -> Self {
        Self { start, ..self }
    }
}

#[test]
fn the_recipes_for_windows_work() {
    let unpacked = Unpacked::new(Target::Windows);
    unpacked.set_up("cover11");
    for recipe in [
        SYNCHRONET.starting("cover11"),
        MYSTIC.starting("C:"),
        ELEBBS,
        WWIV.starting("C:"),
        GAMESRV,
        TALISMAN.starting("@C:"),
    ] {
        recipe.runs(&unpacked, Wiring::Socket);
    }
    VISION.runs(&unpacked, Wiring::Pipes);
    BINKTERM.runs(&unpacked, Wiring::Pty);
}

#[test]
fn the_recipes_for_linux_work() {
    let unpacked = Unpacked::new(Target::LinuxX86_64);
    unpacked.set_up("cover11");
    SYNCHRONET.starting("./cover11").runs(&unpacked, Wiring::Socket);
    for recipe in [MYSTIC.starting("/bbs"), WWIV.starting("/bbs"), TALISMAN.starting("exec"), BINKTERM, ENIGMA] {
        recipe.runs(&unpacked, Wiring::Pty);
    }
    VISION.runs(&unpacked, Wiring::Pipes);
}

#[test]
fn a_board_that_is_named_after_wwiv_gives_minutes() {
    let folder = Folder::empty();
    folder.write("DOOR32.SYS", door32(0, 0, VISION.software, ADA.name).replace("\n45\n", "\n120\n"));
    let (_, printed) = folder.run("cover11 /CHECK");
    assert!(printed.contains("120 minutes left"), "{printed}");
}
