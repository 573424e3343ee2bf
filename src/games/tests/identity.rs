//! Who is who: whole calls to each door, in which one account on the board is one player and two accounts are two.

pub mod drop_files;

use super::*;
use doorjamb::prelude::{Day, MOST_PLAYERS};
use drop_files::*;
use xtask::board::crowd;
use xtask::board::store_file::{self, StoreFile};

const UTF_8: &str = "/DROPCHARSET=UTF-8";

/// The record that a caller was given.
#[derive(Clone, PartialEq, Debug)]
pub struct Found {
    /// No two players of a game ever have the same.
    pub serial: u32,
    pub name: String,
}

/// One copy of a door, and the switches that its board gives it.
pub struct Install {
    subject: Subject,
    pub drive: Drive,
    pub switches: &'static str,
}

impl Install {
    pub(super) fn on(subject: Subject, drive: Drive) -> Self {
        Self { subject, drive, switches: "" }
    }

    fn fork(&self) -> Self {
        Self { drive: self.drive.fork(), ..*self }
    }

    /// Readies a call by `file`.
    pub fn boot(&self, file: &DropFile, switches: &str) {
        let path = format!("NODE\\{}", file.name);
        self.drive.write(&path, &file.bytes);
        sim::boot(&self.drive, &format!("/DROP={path} {} {switches}", self.switches));
    }

    fn try_call(&self, file: &DropFile, keys: &str) -> Result<(), Stop> {
        self.boot(file, "");
        sim::type_blind(keys.as_bytes());
        (self.subject.call)()
    }

    #[track_caller]
    fn call_with(&self, file: &DropFile, keys: &str) -> Found {
        let result = self.try_call(file, keys);
        assert!(matches!(result, Ok(()) | Err(Stop::Carrier)), "{}: {result:?}: {}", self.subject.door.name, told());
        let log = read_text(&self.drive, "DOORJAMB.LOG");
        let (_, entry) = log.lines().rfind(|line| line.contains(" after ")).unwrap().split_once(": ").unwrap();
        let (name, _) = entry.rsplit_once(" hung up after ").or(entry.rsplit_once(" left after ")).unwrap();
        let serials = Vec::from_iter(self.players().into_iter().filter(|player| player.1 == name));
        assert_eq!(serials.len(), 1, "{}: {name} among {:?}", self.subject.door.name, self.players());
        Found { serial: serials[0].0, name: name.into() }
    }

    /// A call that ends at the first question.
    #[track_caller]
    pub fn look_in(&self, file: &DropFile) -> Found {
        self.call_with(file, "")
    }

    /// A call that scores.
    #[track_caller]
    fn play(&self, file: &DropFile) -> Found {
        self.call_with(file, self.subject.history)
    }

    /// Checks that the callers of `files` are all different players, and that each finds their own record again.
    #[track_caller]
    fn are_different(&self, files: &[DropFile]) -> Vec<Found> {
        let found = Vec::from_iter(files.iter().map(|file| self.look_in(file)));
        let serials = std::collections::BTreeSet::from_iter(found.iter().map(|player| player.serial));
        assert_eq!(serials.len(), files.len(), "{}: {found:?}", self.subject.door.name);
        assert_eq!(Vec::from_iter(files.iter().map(|file| self.look_in(file))), found);
        found
    }

    /// Whether players choose a name for a character, which no change on the board touches.
    fn has_characters(&self) -> bool {
        self.subject.door.name == RANCHO.door.name
    }

    fn is_banned(&self, file: &DropFile) -> bool {
        self.try_call(file, "") == Err(Stop::Banned)
    }

    #[track_caller]
    pub fn job(&self, switches: &str) -> String {
        self.subject.job(&self.drive, switches)
    }

    pub fn bulletin(&self) -> String {
        read_text(&self.drive, self.subject.bulletin)
    }

    fn store(&self) -> StoreFile {
        StoreFile(self.drive.read(self.subject.store).unwrap())
    }

    fn players(&self) -> Vec<(u32, String)> {
        self.store().players()
    }

    /// The score and the game's own record of a player.
    fn progress(&self, player: &Found) -> Vec<u8> {
        let store = self.store();
        let is_theirs = |row: &Vec<u8>| row[store_file::SERIAL..].starts_with(&player.serial.to_le_bytes());
        let row = (1..=store.rows()).map(|number| store.row(number)).find(is_theirs).unwrap();
        [&row[store_file::SCORE..store_file::NAME], &row[store_file::PLAYER_DATA..]].concat()
    }

    /// Runs the two jobs that the last call has advised.
    #[track_caller]
    pub fn follow_advice(&self) {
        let log = read_text(&self.drive, "DOORJAMB.LOG");
        let (_, advice) = log.rsplit_once("join them with ").expect(&log);
        let (delete, rename) = advice.lines().next().unwrap().split_once(" and then ").unwrap();
        self.job(delete);
        self.job(rename);
    }
}

/// A new install of each door.
fn each_door() -> impl Iterator<Item = Install> {
    SUBJECTS.into_iter().map(|subject| Install::on(subject, subject.installed()))
}

/// The same once for each of `writers`.
fn each_door_with(writers: &[Writer]) -> impl Iterator<Item = (Install, Writer)> {
    writers.iter().flat_map(|&writer| each_door().map(move |install| (install, writer)))
}

fn names(found: &[Found]) -> Vec<&str> {
    found.iter().map(|player| player.name.as_str()).collect()
}

#[test]
fn a_new_account_with_anothers_real_name_gets_a_game_of_its_own() {
    for (install, file) in each_door_with(&WITH_HANDLES) {
        let ada = install.play(&file(17, "Ada Quill", "Inky Pen"));
        let progress = install.progress(&ada);
        for (number, handle) in [(18, "Blot"), (19, "Ada Quill")] {
            let other = install.play(&file(number, "Ada Quill", handle));
            assert!(other.serial != ada.serial && other.name == handle, "{other:?}");
        }
        assert_eq!(install.progress(&ada), progress);
        assert_eq!(install.look_in(&file(17, "Ada Quill", "Inky Pen")), ada);
    }
}

#[test]
fn callers_who_all_have_one_number_and_one_real_name_are_told_apart_by_their_handles() {
    for mut install in each_door() {
        let guests = ["quill", "reed"].map(|handle| vision3_door32(1, "Guest", handle));
        assert_eq!(names(&install.fork().are_different(&guests)), ["quill", "reed"]);
        install.switches = "/ALIAS=NO";
        assert_eq!(names(&install.are_different(&guests)), ["Guest", "reed"]);
    }
}

#[test]
fn a_board_that_writes_n_for_every_alias_has_a_player_for_each_caller() {
    for switches in ["", "/ALIAS"] {
        for install in each_door() {
            let callers = ["Ada Quill", "Bo Reed"].map(|name| DropFile::of("short-tail/DOOR.SYS").with_line(10, name));
            assert_eq!(names(&Install { switches, ..install }.are_different(&callers)), ["Ada Quill", "Bo Reed"]);
        }
    }
}

#[test]
fn a_changed_real_name_or_a_changed_number_is_the_same_player() {
    for (install, file) in each_door_with(&WITH_HANDLES) {
        let ada = install.play(&file(17, "Ada Quill", "Inky Pen"));
        assert_eq!(install.look_in(&file(17, "Ada Marsh", "Inky Pen")), ada);
        assert_eq!(install.look_in(&file(9, "Ada Marsh", "Inky Pen")), ada);
    }
}

#[test]
fn a_game_that_shows_real_names_follows_a_change_of_one() {
    for install in each_door() {
        let install = Install { switches: "/ALIAS=NO", ..install };
        let ada = install.play(&enigma_door_sys(17, "Ada Quill", "Inky Pen"));
        assert_eq!(ada.name, "Ada Quill");
        let married = install.look_in(&enigma_door_sys(17, "Ada Marsh", "Inky Pen"));
        assert_eq!(married, Found { name: "Ada Marsh".into(), ..ada });
    }
}

#[test]
fn a_lasting_key_carries_a_game_to_a_new_alias_and_the_old_alias_is_then_anothers() {
    for install in each_door() {
        let inky = install.play(&bbsdev("5a0e", "Inky Pen"));
        let nib = install.look_in(&bbsdev("5a0e", "Nib"));
        assert_eq!(nib, Found { name: "Nib".into(), ..inky });
        assert_eq!(sim::notes(), "Inky Pen is now Nib, as on the board\r\n");
        assert!(install.job("/LIST").contains("Nib"), "{}", told());
        assert_eq!(told().contains("Inky"), install.has_characters(), "{}", told());
        let found = install.are_different(&[bbsdev("5a0e", "Nib"), bbsdev("77b1", "Inky Pen"), bbsdev("9c", "Nib")]);
        assert_eq!(names(&found), ["Nib", "Inky Pen", "Nib 2"]);
        assert_eq!(found[0], nib);
    }
}

#[test]
fn a_number_or_a_handle_that_the_board_has_used_again_is_a_new_player() {
    for (install, file) in each_door_with(&WITH_HANDLES) {
        install.are_different(&[file(17, "Ada Quill", "Inky Pen"), file(17, "Ben Tide", "Gull")]);
    }
    for install in each_door() {
        let users = [enigma_door_sys(17, "Ada Quill", "Inky Pen"), enigma_door_sys(30, "Ben Tide", "Inky Pen")];
        assert_eq!(names(&install.are_different(&users)), ["Inky Pen", "Inky Pen 2"]);
        let by_name = |name| DropFile::of("wildcat/CALLINFO.BBS").with_line(1, name).with_line(8, "40");
        install.are_different(&[by_name("Cy Marsh"), by_name("Di Fenn")]);
    }
}

#[test]
fn any_two_of_a_boards_drop_files_in_either_order_lead_to_one_player() {
    // ENiGMA½'s DORINFO has only the first word of a handle, so there the handle is one word.
    let enigma = vec![
        enigma_door_sys(17, "Ada Quill", "Inky"),
        DropFile::of("enigma-ada/DOOR32.SYS").with_line(7, "Inky"),
        DropFile::of("enigma-ada/DORINFO2.DEF"),
    ];
    let others = ["maximus", "mystic", "renegade", "synchronet", "vision3", "wwiv"].map(|board| (board, all_of(board)));
    for (board, files) in others.into_iter().chain([("enigma", enigma)]) {
        assert!(files.len() >= 3, "{board}");
        for new in each_door() {
            for first in &files {
                let called = new.fork();
                let serial = called.look_in(first).serial;
                for second in &files {
                    let install = called.fork();
                    let serials = [second, first].map(|file| install.look_in(file).serial);
                    assert_eq!(serials, [serial; 2], "{board}: {}, then {}", first.name, second.name);
                }
            }
        }
    }
}

#[test]
fn names_that_cp437_cannot_spell_are_different_players() {
    let by_name = |first, last| DropFile::of("vision3-ada/DORINFO1.DEF").with_line(7, first).with_line(8, last);
    for install in each_door() {
        let install = Install { switches: UTF_8, ..install };
        install.fork().are_different(&[bbsdev("1", "Иван"), bbsdev("2", "Олег"), bbsdev("3", "Иван")]);
        install.fork().are_different(&[bbsdev("", "Иван"), bbsdev("", "Олег")]);
        install.fork().are_different(&[by_name("Иван", "Ли"), by_name("Олег", "Ли")]);
        install.fork().are_different(&[vision3_door32(1, "Иван Ли", "Ваня"), vision3_door32(1, "Олег Ли", "Олег")]);
        let found =
            install.are_different(&[vision3_door32(1, "Иван Ли", "Ваня"), vision3_door32(2, "Олег Ли", "Олег")]);
        assert_eq!([by_name("Иван", "Ли"), by_name("Олег", "Ли")].map(|file| install.look_in(&file)), found[..]);
    }
}

#[test]
fn declaring_the_boards_character_set_corrects_a_name_and_keeps_its_game() {
    for (mut install, file) in each_door_with(&WITH_HANDLES) {
        let zoe = file(5, "Zoé Müller", "Señora");
        let before = install.play(&zoe);
        assert_eq!(before.name, "Se├▒ora");
        install.switches = UTF_8;
        for _ in 0..2 {
            assert_eq!(install.look_in(&zoe), Found { name: "Señora".into(), ..before });
        }
    }
}

#[test]
fn a_new_install_shows_the_handle_and_publishes_no_real_name() {
    for (install, file) in each_door_with(&WITH_HANDLES) {
        install.play(&file(17, "Ada Quill", "Inky Pen"));
        let mut shown = vec![cp437::decode(&sim::sent()), install.bulletin(), install.job("/LIST")];
        if install.subject.door.name == GUPPIES.door.name {
            shown.push(read_text(&install.drive, "GUPPY.USR"));
        }
        for text in shown {
            assert!(text.contains("Inky") && !text.contains("Quill"), "{}: {text}", install.subject.door.name);
        }
    }
}

#[test]
fn a_real_name_gives_way_to_the_handle_once_a_file_has_it() {
    for install in each_door() {
        let ada = install.play(&DropFile::of("vision3-ada/DORINFO1.DEF"));
        assert_eq!(ada.name, "Ada Quill");
        let inky = Found { name: "Inky Pen".into(), ..ada };
        assert_eq!(install.look_in(&DropFile::of("vision3-ada/DOOR32.SYS")), inky);
        assert!(install.has_characters() || !install.bulletin().contains("Quill"));
        assert_eq!(install.look_in(&DropFile::of("vision3-ada/DORINFO1.DEF")), inky);
    }
}

#[test]
fn a_ban_of_either_name_holds_by_every_file_that_leads_to_the_player() {
    for install in each_door() {
        let both_names = DropFile::of("vision3-ada/DOOR32.SYS");
        let real_name = DropFile::of("vision3-ada/DORINFO1.DEF");
        let ada = install.play(&both_names);
        for name in ["inky_pen", "Ada_Quill"] {
            install.job(&format!("/BAN={name}"));
            assert!(install.is_banned(&both_names) && install.is_banned(&real_name), "{name}");
            assert!(!install.is_banned(&vision3_door32(18, "Ben Tide", "Gull")));
            install.job(&format!("/UNBAN={name}"));
            assert_eq!(install.look_in(&both_names), ada);
        }
    }
}

#[test]
fn a_new_alias_under_a_lasting_key_lifts_no_ban() {
    for install in each_door() {
        let inky = install.play(&bbsdev("5a0e", "Inky Pen"));
        install.job("/BAN=Inky_Pen");
        assert!(install.is_banned(&bbsdev("5a0e", "Nib")) && install.is_banned(&bbsdev("5a0e", "Nib")));
        install.job("/UNBAN=Inky_Pen");
        assert_eq!(install.look_in(&bbsdev("5a0e", "Nib")).serial, inky.serial);
    }
}

#[test]
fn a_renamed_record_goes_to_the_account_with_the_new_name_and_stays_there() {
    for (install, file) in each_door_with(&WITH_HANDLES) {
        let ada = install.play(&file(17, "Ada Quill", "Inky Pen"));
        install.job("/RENAME=Inky_Pen /TO=Gull");
        let found = install.are_different(&[file(17, "Ada Quill", "Inky Pen"), file(18, "Ben Tide", "Gull")]);
        assert_eq!(found[1], Found { name: "Gull".into(), ..ada });
        assert_ne!(install.look_in(&file(19, "Gull", "Mal")).serial, ada.serial);
    }
}

#[test]
fn the_log_says_how_to_join_a_new_handle_to_its_old_game() {
    for (new, file) in each_door_with(&WITH_BOTH_NAMES) {
        for (switches, handle) in [("", "Nib"), ("", "N|b > x; 1"), ("/ALIAS", "Nib"), ("/ALIAS=NO", "Nib")] {
            let install = Install { switches, ..new.fork() };
            let before = install.play(&file(17, "Ada Quill", "Inky Pen"));
            assert_eq!(sim::notes(), "");
            let changed = file(17, "Ada Quill", handle);
            assert_ne!(install.look_in(&changed).serial, before.serial);
            let notes = sim::notes();
            let (_, advice) = notes.split_once("join them with").expect(&notes);
            assert!(!advice.contains(['|', '>', ';']), "{advice}");
            install.follow_advice();
            for _ in 0..2 {
                assert_eq!(install.look_in(&changed).serial, before.serial, "{notes}");
                assert_eq!(sim::notes(), "");
            }
        }
    }
}

#[test]
fn a_number_alone_brings_no_advice_and_the_sysop_can_join_the_two_all_the_same() {
    for (install, file) in each_door_with(&WITH_HANDLES) {
        let before = install.play(&file(17, "Ada Quill", "Inky Pen"));
        let changed = file(17, "Ada Tern", "Nib");
        assert_ne!(install.look_in(&changed).serial, before.serial);
        assert_eq!(sim::notes(), "");
        install.job("/DELETE=Nib");
        install.job("/RENAME=Inky_Pen /TO=Nib");
        assert_eq!(install.look_in(&changed), Found { name: "Nib".into(), ..before });
    }
}

#[test]
fn a_full_game_says_so_before_any_question_until_someone_is_long_gone() {
    const ABSENTEE: u16 = 4000;
    let newcomer = enigma_door_sys(18, "Ben Tide", "Gull");
    let last_newcomer = enigma_door_sys(19, "Cy Marsh", "Reed");
    for install in each_door() {
        sim::set_date(1994, 3, 10);
        let adas_file = enigma_door_sys(17, "Ada Quill", "Inky Pen");
        let ada = install.play(&adas_file);
        let full = crowd::multiply(install.store().0, MOST_PLAYERS, |row, number| {
            let days_away = if number == ABSENTEE { 89 } else { 88 };
            store_file::set(row, store_file::LAST_CALL, &(Day::new((1994, 3, 10)).0 - days_away).to_le_bytes());
        });
        install.drive.write(install.subject.store, full);

        install.boot(&newcomer, "");
        sim::set_caller(|terminal| std::panic!("the caller is asked something:{:?}", terminal.screen()));
        assert_eq!((install.subject.call)().map_err(|stop| stop as u8), Err(12), "{}", told());
        assert!(sim::screen().contains("this game is full") && told().contains("the game is full"), "{}", told());
        assert_eq!(install.subject.run(&install.drive, ADA, "/CHECK", b""), Err(Stop::Full));
        assert!(told().contains(&format!("{}: the game is full", install.subject.store)), "{}", told());
        assert_eq!(install.look_in(&adas_file), ada);

        sim::set_date(1994, 3, 11);
        assert!(install.job("/CHECK").contains("No faults."));
        let gull = install.look_in(&newcomer);
        assert!(told().contains("Player 4000, long gone, is deleted to make room for Gull"), "{}", told());
        assert!(gull.serial > MOST_PLAYERS.into() && install.players().len() == MOST_PLAYERS.into());
        assert_eq!(install.try_call(&last_newcomer, ""), Err(Stop::Full));
    }
}
