//! The card doors on the files that the first release saved. The READMEs in `tests/fixtures/release-1` say who has played.
//! Every card and figure here is one that the first release showed.

use super::identity::drop_files::*;
use super::identity::{Found, Install};
use super::*;
use doorjamb_sim::{Reply, Screen};
use std::cell::RefCell;
use std::rc::Rc;
use xtask::board::store_file::{self, StoreFile};

/// A game that Ada has in hand.
struct GameInHand {
    menu_key: &'static str,
    /// What the screen shows as she comes back to it, once it is over, and of the next deal.
    left_at: &'static [&'static str],
    ends_with: &'static [&'static str],
    next_deal: &'static [&'static str],
}

struct Fixture {
    subject: Subject,
    files: &'static [&'static str],
    backup: &'static str,
    games: &'static [GameInHand],
    /// The lines of `/LIST`, without their numbers.
    list: &'static [&'static str],
    list_of_backup: &'static [&'static str],
}

const FIXTURES: [Fixture; 2] = [
    Fixture {
        subject: COVER11,
        files: &["COVER11.DAT", "TOURNEY.DAT"],
        backup: "COVER11.001",
        games: &[
            GameInHand {
                menu_key: "p",
                left_at: &[
                    "Game 2 of 7 for June 15.  Points 40  Deck 36  Month 320",
                    "A: 9c   B: 6d   C: 9h   D: Qs   E: 4s   F:10h",
                    "G: 6s   H: Ad   I: 7h   J: 6h   K: 3c   L:10d",
                ],
                ends_with: &["Points 140  Deck 26  Month 420", "A: Js   B: 6d   C: Jc   D: Qs   E: Kc   F: Kd"],
                next_deal: &["Game 3 of 7", "A: 7s   B: Ad   C: 6d   D: Ac   E: 2s   F:10d"],
            },
            GameInHand {
                menu_key: "t",
                left_at: &[
                    "Game 2 of 7 for June 15.  Points 60  Deck 36  Month 400",
                    "A: 5h   B: 4d   C: 5c   D:10c   E: 2c   F:10s",
                    "G: 8d   H: 5s   I: 7c   J: 3d   K: 8s   L: 6c",
                    "A low card over 2 pays x2. Next:  4c 10h",
                ],
                ends_with: &["Points 880  Deck 0  Month 1,220", "880 points, your best yet"],
                next_deal: &["Game 3 of 7", "A: 3s   B: 2h   C: 5d   D: 8s   E: 7s   F: As"],
            },
        ],
        list: &[
            "Olive Marsh 1994-05-30 0 0",
            "Gull 1994-06-15 1 100",
            "Zo├⌐ M├╝ller 1994-06-15 1 80",
            "O?Hara k6 1994-06-15 1 100",
            "Night Heron 1994-06-15 1 160",
            "Ada Quill 1994-06-15 1 320",
            "Olive Marsh 1994-05-30 0 0",
            "Gull 1994-06-15 1 340",
            "Zo├⌐ M├╝ller 1994-06-15 1 340",
            "O?Hara k6 1994-06-15 1 340",
            "Night Heron 1994-06-15 1 340",
            "Ada Quill 1994-06-15 1 400",
        ],
        list_of_backup: &[
            "Olive Marsh 1994-05-30 0 0",
            "Cy Marsh 1994-06-14 1 220",
            "Olive Marsh 1994-05-30 0 0",
            "Cy Marsh 1994-06-14 1 880",
        ],
    },
    Fixture {
        subject: GUPPIES,
        files: &["SLGUPPY.DAT", "GUPPY.USR"],
        backup: "SLGUPPY.001",
        games: &[GameInHand {
            menu_key: "p",
            left_at: &["Row 1:  7d  6d  6h  --", "Bankroll $191. Wins in a row: 0.", "Bet on  6h: $19"],
            ends_with: &["Row 2:  Kd  Ac  4d", "Row 3:  As  5c  Js", "Bankroll $248. Wins in a row: 4."],
            next_deal: &["Row 1:  4d  --  --  --", "Bet on  4d: $22"],
        }],
        list: &[
            "Olive Marsh 1994-05-30 0 0",
            "Gull 1994-06-15 1 157",
            "Zo├⌐ M├╝ller 1994-06-15 1 116",
            "O?Hara k6 1994-06-15 1 80",
            "Night Heron 1994-06-15 1 116",
            "Ada Quill 1994-06-15 1 191",
        ],
        list_of_backup: &["Olive Marsh 1994-05-30 0 0", "Cy Marsh 1994-06-14 1 139"],
    },
];

fn ada() -> DropFile {
    enigma_door_sys(17, "Ada Quill", "Inky Pen")
}

/// A player of the first release has their number as their serial.
fn player(serial: u32, name: &str) -> Found {
    Found { serial, name: name.into() }
}

/// The players' lines of `/LIST`, without their numbers and with single blanks.
fn list(install: &Install) -> Vec<String> {
    let printed = install.job("/LIST");
    let lines = printed.lines().filter(|line| line.contains(" 1994-"));
    lines.map(|line| Vec::from_iter(line.split_whitespace().skip(1)).join(" ")).collect()
}

impl Fixture {
    fn read(&self, file: &str) -> Vec<u8> {
        board::fixture(&format!("release-1/{}/{file}", self.subject.door.name))
    }

    /// Today's door over the old files, on the day of their last call.
    fn install(&self) -> Install {
        let drive = self.subject.installed();
        for file in self.files.iter().chain([&self.backup]) {
            drive.write(file, self.read(file));
        }
        if self.files.contains(&"TOURNEY.DAT") {
            drive.write("COVER11.CFG", read_text(&drive, "COVER11.CFG") + "TOURNAMENT=YES\r\n");
        }
        sim::set_date(1994, 6, 15);
        Install::on(self.subject, drive)
    }

    /// Every row of every store, from its score on.
    fn rows(&self, drive: &Drive) -> Vec<Vec<u8>> {
        let rows_in = |file: &&str| {
            let store = StoreFile(drive.read(file).unwrap());
            (1..=store.rows()).map(move |number| store.row(number).split_off(store_file::SCORE))
        };
        self.files.iter().filter(|file| file.ends_with(".DAT")).flat_map(rows_in).collect()
    }

    /// Has Ada finish `game` and deal the next, and checks what she sees.
    fn play_on(&self, install: &Install, game: &GameInHand) {
        let screens = Rc::new(RefCell::new(Vec::<Screen>::new()));
        let seen = screens.clone();
        let next_move = self.subject.door.next_move;
        let mut menu_key = Some(game.menu_key);
        let mut has_dealt = false;
        install.boot(&ada(), "/PLAIN");
        sim::set_caller(move |terminal| {
            if let Some(key) = menu_key.take() {
                return Reply::keys(key);
            }
            let screen = terminal.screen();
            let keys = next_move(&screen);
            seen.borrow_mut().push(screen);
            if has_dealt {
                return Reply::HangUp;
            }
            has_dealt = keys.is_none();
            Reply::keys(keys.unwrap_or("\r".into()))
        });
        assert_eq!((self.subject.call)(), Err(Stop::Carrier), "{}", told());
        let [first, .., last, next] = &screens.take()[..] else { std::panic!("no game was played") };
        for (screen, wanted) in [(first, game.left_at), (last, game.ends_with), (next, game.next_deal)] {
            assert!(wanted.iter().all(|line| screen.contains(line)), "{wanted:?}{screen:?}");
        }
    }
}

#[test]
fn games_in_hand_go_on_from_the_very_cards_and_the_next_deal_is_the_same() {
    for fixture in FIXTURES {
        let install = fixture.install();
        fixture.games.iter().for_each(|game| fixture.play_on(&install, game));
    }
}

#[test]
fn every_score_and_last_months_winner_are_there_and_the_old_files_are_kept() {
    for fixture in FIXTURES {
        let install = fixture.install();
        assert_eq!(list(&install), fixture.list);
        install.look_in(&ada());
        assert_eq!(sim::notes(), "");
        assert!(install.bulletin().lines().any(|line| line.contains("high scorer") && line.contains("Olive Marsh")));
        for file in fixture.files {
            let kept = file.replace(".DAT", ".B01");
            assert!(install.drive.read(&kept) == Some(fixture.read(file)), "{kept}");
        }
        assert!(install.job("/CHECK").contains("No faults."), "{}", told());
    }
}

#[test]
fn a_backup_of_the_first_release_is_restored_before_or_after_the_upgrade() {
    for fixture in FIXTURES {
        for is_upgraded in [false, true] {
            let install = fixture.install();
            if is_upgraded {
                install.look_in(&ada());
            }
            install.job(&format!("/RESTORE={}", fixture.backup));
            assert_eq!(list(&install), fixture.list_of_backup);
            assert_eq!(install.look_in(&enigma_door_sys(3, "Cy Marsh", "Reed")), player(2, "Cy Marsh"));
            install.job(&format!("/RESTORE={}", fixture.backup.replace(".001", ".002")));
            assert_eq!(list(&install), fixture.list);
            fixture.play_on(&install, &fixture.games[0]);
        }
    }
}

#[test]
fn a_power_cut_or_a_full_disk_at_any_write_of_the_upgrade_loses_nothing() {
    for fixture in FIXTURES {
        let upgrade = |drive: &Drive| {
            sim::boot(drive, "/DROP=NODE\\DOOR.SYS");
            sim::type_blind(b"");
            (fixture.subject.call)() == Err(Stop::Carrier)
        };
        let install = fixture.install();
        install.boot(&ada(), "");
        let undisturbed = install.drive.fork();
        assert!(upgrade(&undisturbed));
        let writes = sim::each_failure(&install.drive, 2, upgrade, |drive, _| {
            assert_eq!(list(&Install::on(fixture.subject, drive.fork())), fixture.list);
            assert!(upgrade(drive), "{}", told());
            assert!(fixture.rows(drive) == fixture.rows(&undisturbed));
            for file in fixture.files.iter().chain([&fixture.subject.bulletin]).filter(|file| !file.ends_with(".DAT")) {
                assert!(drive.read(file) == undisturbed.read(file), "{file}");
            }
        });
        assert!(writes > 20, "{writes}");
    }
}

#[test]
fn everyone_is_found_as_before_and_keeps_the_name_that_was_shown() {
    for fixture in FIXTURES {
        let mut install = fixture.install();
        for _ in 0..2 {
            install.switches = "";
            assert_eq!(install.look_in(&ada()), player(7, "Ada Quill"));
            assert_eq!(install.look_in(&enigma_door_sys(1, "Olive Marsh", "Skipper")), player(1, "Olive Marsh"));
            assert_eq!(install.look_in(&enigma_door_sys(5, "Zoé Müller", "Zed")), player(4, "Zo├⌐ M├╝ller"));
            assert_eq!(install.look_in(&synchronet_door_sys(7, "", "Night Heron")), player(6, "Night Heron"));
            install.switches = "/ALIAS";
            assert_eq!(install.look_in(&enigma_door_sys(4, "Di Fenn", "Gull")), player(3, "Gull"));
        }
        assert_eq!(list(&install), fixture.list);
    }
}

#[test]
fn a_newcomer_to_an_old_game_is_named_as_the_others_are_and_gets_nothing_of_a_deleted_players() {
    for fixture in FIXTURES {
        for (switches, name) in [("", "Cy Marsh"), ("/ALIAS", "Reed")] {
            let mut install = fixture.install();
            install.switches = switches;
            let cy = install.look_in(&enigma_door_sys(3, "Cy Marsh", "Reed"));
            assert!(cy.name == name && cy.serial > 7, "{cy:?}");
            assert_eq!(list(&install)[1], format!("{name} 1994-06-15 0 0"));
        }
    }
}

#[test]
fn from_their_next_call_an_old_player_is_known_by_their_account() {
    for fixture in FIXTURES {
        let mut install = fixture.install();
        install.look_in(&ada());
        let other = install.look_in(&enigma_door_sys(18, "Ada Quill", "Blot"));
        assert!(other.serial != 7 && other.name == "Blot", "{other:?}");
        assert_eq!(install.look_in(&enigma_door_sys(17, "Ada Tern", "Inky Pen")), player(7, "Ada Tern"));

        let new_handle = enigma_door_sys(17, "Ada Tern", "Nib");
        assert_ne!(install.look_in(&new_handle).serial, 7);
        install.follow_advice();
        assert_eq!(install.look_in(&new_handle), player(7, "Ada Tern"));

        install.switches = "/ALIAS";
        assert_eq!(install.look_in(&new_handle), player(7, "Nib"));
        let scores_of = |lines: &[String], name: &str| {
            Vec::from_iter(lines.iter().filter_map(|line| line.strip_prefix(name).map(String::from)))
        };
        let before = Vec::from_iter(fixture.list.iter().map(|&line| String::from(line)));
        assert_eq!(scores_of(&list(&install), "Nib"), scores_of(&before, "Ada Quill"));
    }
}

#[test]
fn a_player_from_synchronets_door_sys_is_found_by_its_door32_sys() {
    for fixture in FIXTURES {
        let install = fixture.install();
        // On another board, a handle that is someone else's real name means nothing.
        assert_ne!(install.look_in(&enigma_door_sys(8, "Ed Shoal", "Olive Marsh")).serial, 1);
        for file in [synchronet_door32, synchronet_door_sys, synchronet_door32] {
            assert_eq!(install.look_in(&file(7, "Flo Reed", "Night Heron")), player(6, "Night Heron"));
        }
    }
}

#[test]
fn a_name_that_the_first_release_misread_is_found_and_corrected() {
    for fixture in FIXTURES {
        let mut install = fixture.install();
        install.switches = "/DROPCHARSET=UTF-8";
        for _ in 0..2 {
            assert_eq!(install.look_in(&bbsdev("k6", "O’Hara")), player(5, "O'Hara"));
            assert_eq!(install.look_in(&enigma_door_sys(5, "Zoé Müller", "Zed")), player(4, "Zoé Müller"));
        }
        let correct = |line: &&str| line.replace("O?Hara k6", "O'Hara").replace("Zo├⌐ M├╝ller", "Zoé Müller");
        assert_eq!(list(&install), Vec::from_iter(fixture.list.iter().map(correct)));
        assert_eq!(install.look_in(&bbsdev("k6", "Scarlett")), player(5, "Scarlett"));
        assert_ne!(fixture.install().look_in(&bbsdev("k7", "O’Hara")).serial, 5);
    }
}
