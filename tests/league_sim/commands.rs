//! The sysop's commands and LEAGUE.CFG.

use super::*;
use doorjamb::prelude::league::run;

#[track_caller]
fn assert_refused(league: &TestLeague, board: usize, command_line: &str, cause: &str) {
    assert_eq!(league.try_run(board, command_line), Err(Stop::Setup), "{command_line}");
    assert_has(&sim::notes(), cause);
}

fn status(league: &TestLeague, board: usize) -> String {
    league.run(board, "/STATUS");
    sim::printed()
}

#[test]
fn mistaken_commands_are_refused_with_their_cause() {
    let mut league = league_of(2);
    league.drives.push(Drive::new());
    league.drive(3).write("NOTE.TXT", "This is a note, and is longer than a header.");
    let long = format!("/INVITE={}", "x".repeat(41));
    for (board, command_line, cause) in [
        (3, "", "in no league"),
        (3, "/NEW=Coast", "/BOARD needs a name"),
        (3, "/JOIN=NONE.INV", "NONE.INV: no such file"),
        (3, "/JOIN=NOTE.TXT", "not a whole invitation"),
        (1, "/NEW=Coast /BOARD=Pier", "in Test League already"),
        (1, "/INVITE=board_2", "in the league already"),
        (1, "/INVITE=", "needs a name"),
        (1, "/INVITE=The Pier", "Pier is no switch"),
        (1, &long, "up to 40 characters"),
        (1, "/REMOVE=Nowhere", "has no board Nowhere"),
        (1, "/REMOVE=1", "is this board"),
        (1, "/LEAVE", "/HANDOVER to one first"),
        (1, "/STATUS /LEAVE", "one command at a time"),
        (1, "/RESET", "one command at a time"),
        (2, "/INVITE=Pier", "Only the hub of Test League can do that, and it is Board 1"),
    ] {
        assert_refused(&league, board, command_line, cause);
    }
    assert_eq!(league.drive(3).read("LEAGUE.DAT"), None);
}

#[test]
fn the_keys_depend_on_what_is_typed_and_on_when_and_a_held_key_does_not_count() {
    let invitation = |seed, keys: &[u8]| {
        let drive = Drive::new();
        sim::set_seed(seed);
        sim::boot(&drive, "/NEW=Coast /BOARD=Pier");
        sim::type_blind(keys);
        run::<TestGames>()?;
        sim::boot(&drive, "/INVITE=Quay");
        run::<TestGames>().map(|()| drive.read("BOARD002.INV").unwrap()[38..54].to_vec())
    };
    let first = invitation(1, &b"ab".repeat(20));
    assert!(first.is_ok());
    assert_eq!(invitation(1, &b"ab".repeat(20)), first);
    assert_ne!(invitation(2, &b"ab".repeat(20)), first);
    assert_ne!(invitation(1, &b"ac".repeat(20)), first);
    assert_eq!(invitation(1, &b"a".repeat(400)), Err(Stop::Setup));
}

#[test]
fn a_new_key_shuts_the_old_one_out_and_loses_nothing() {
    let league = league_of(2);
    harbour(&league, 1).send_ships(2, 5);
    harbour(&league, 2).send_ships(1, 70);
    league.run(1, "/REKEY=Board_2");
    league.settle();
    assert_eq!(harbour(&league, 1).gain(), -5);
    assert_has(&status(&league, 1), "Packets with a wrong seal since: 1");
    assert_has(&status(&league, 2), "the member /JOIN with the new invitation");
    league.join(2, "BOARD002.INV");
    league.settle();
    assert_eq!([1, 2].map(|board| harbour(&league, board).gain()), [65, -65]);
}

#[test]
fn a_board_that_has_lost_its_league_files_joins_again_with_its_old_invitation() {
    let league = league_of(2);
    league.drive(2).write("LEAGUE.DAT", "rubbish");
    assert_eq!(league.try_run(2, ""), Err(Stop::Disk));
    assert_has(&sim::notes(), "LEAGUE.DAT: is damaged");
    league.drive(2).remove("LEAGUE.DAT");
    league.run(2, "/JOIN=BOARD002.INV");
    harbour(&league, 2).send_ships(1, 70);
    sleep();
    league.settle();
    assert_eq!(harbour(&league, 1).gain(), 70);
}

#[test]
fn a_board_that_is_out_is_told_so_loses_its_tables_and_can_be_invited_again() {
    for (board, command_line) in [(1, "/REMOVE=2"), (2, "/LEAVE")] {
        let league = league_of(2);
        harbour(&league, 2).score(1, 40);
        league.settle();
        league.run(board, command_line);
        // The first word of it is lost.
        league.take_mail(board);
        sleep();
        league.settle();
        assert_has(&status(&league, 2), "out of the league, and all is settled");
        assert_has(&text(league.drive(2), "LEAGUE.TXT"), "no longer in this league");
        assert!(harbour(&league, 2).league().is_none() && league.drive(2).read("FLEETS.LG1").is_none());
        assert_has(&text(league.drive(1), "LEAGUE.TXT"), "Nobody has played");
        league.run(1, "/INVITE=Board_2");
        league.join(2, "BOARD003.INV");
        for board in [2, 1, 2] {
            league.run(board, "");
            league
                .take_mail(board)
                .into_iter()
                .for_each(|mail| _ = league.deliver(&sim::Mail { to: 3 - board, ..mail }));
        }
        assert_eq!(tables::rows(league.drive(2))[7], "1 Captain 1 Board 2 40");
    }
}

#[test]
fn a_league_is_handed_on_with_its_seeds_and_standings_and_a_restored_old_hub_steps_down() {
    let league = &mut league_of(3);
    let seed = |league: &TestLeague| harbour(league, 2).league().unwrap().seed(doorjamb::prelude::Day::today());
    let before = seed(league);
    harbour(league, 2).score(1, 40);
    league.settle();
    let backup = league.drive(1).fork();
    league.run(1, "/HANDOVER=Board_3");
    league.drive(2).write("HUB003.INV", league.drive(1).read("HUB003.INV").unwrap());
    assert_refused(league, 2, "/JOIN=HUB003.INV", "is not for this board");
    league.join(3, "HUB003.INV");
    league.hub = 3;
    assert_eq!(tables::rows(league.drive(3))[7], "1 Captain 1 Board 2 40", "before any mail");
    assert_refused(league, 3, "/JOIN=HUB003.INV", "has been used already");
    league.settle();
    assert_eq!(seed(league), before);
    league.drives[0] = backup;
    harbour(league, 1).score(1, 99);
    sleep();
    league.settle();
    assert_eq!(tables::rows(league.drive(2))[7], "1 Captain 1 Board 1 99");
    league.run(1, "/LEAVE");
}

#[test]
fn the_status_says_who_was_heard_when_what_waits_and_what_to_do() {
    let league = league_of(3);
    league.run(1, "/INVITE=Latecomer");
    harbour(&league, 1).send_ships(3, 5);
    for _ in 0..4 {
        sleep();
        league.run_and_send(2);
        league.run(1, "");
    }
    let wanted = "Test League: this is Board 1, board 1.
Fleets is served, in this folder. Letters and fleets on their way: 1.
Packets are looked for in IN.

  2 Board 2                                  last heard 1994-03-14
    Its packets go by the file box OUT\\002.
    A packet waits for the mailer.
  3 Board 3                                  last heard 1994-03-10
    Its packets go by the file box OUT\\003.
    A packet waits for the mailer. See that the mailer sends from there.
    Letters or fleets wait for it.
  4 Latecomer                                not heard yet
    Its packets go by the file box OUT\\004.
    Its sysop must run /JOIN. If the invitation is lost, /REKEY writes another.
This board is the hub. Other boards: 3.
";
    assert_eq!(status(&league, 1).replace('\r', ""), wanted);
    assert_has(&status(&league, 2), "Our packets have gone, and none comes back");
}

#[test]
fn a_door_in_another_folder_is_served_there_under_its_own_lists() {
    let league = league_of(2);
    harbour(&league, 1).score(1, 9);
    harbour(&league, 2).score(2, 40);
    let drive = league.drive(2);
    for file in drive.names().into_iter().filter(|name| name.starts_with("FLEETS.") || name == "LEAGUE.INF") {
        drive.write(&format!("DOORS\\SEA\\{file}"), drive.read(&file).unwrap());
        drive.remove(&file);
    }
    drive.write("DOORS\\SEA\\BADWORDS.TXT", "board");
    drive.write("LEAGUE.CFG", "DOOR=C:\\DOORS\\SEA\r\nDOOR=C:\\DOORS\\NONE\r\n");
    league.settle();
    assert_eq!(tables::rows(drive)[7..9], ["1 Captain 2 ***** 2 40", "2 Captain 1 ***** 1 9"]);
    assert_eq!(drive.names().iter().find(|name| name.starts_with("FLEETS")), None);
    assert_refused(&league, 2, "/CHECK", "there is no door in C:\\DOORS\\NONE");
    sleep();
    league.run(2, "");
    assert_has(&sim::notes(), "there is no door in C:\\DOORS\\NONE");
    drive.write("DOORS\\SEA\\FLEETS.RST", "");
    assert_eq!(league.try_run(2, ""), Err(Stop::Disk));
    assert_has(&sim::notes(), "a restore was cut short");
}

#[test]
fn a_config_reads_alike_however_it_was_saved() {
    let clean = "IN=INBOX\r\nBOX=1 MAIL\r\nADDRESS=1:2/3\r\nANSI=L.ANS\r\nASCII=NONE\r\n";
    for config in [
        clean.into(),
        clean.replace("\r\n", "\n"),
        clean.replace("\r\n", "\"  # checked\r\n").replace('=', "=\""),
        clean.to_lowercase().replace('=', " = "),
        format!("; Ours\r\n\r\n{}\x1Anotes", clean.replace("\r\n", " \t; why\r\n\r\n")),
        format!("\u{FEFF}{}", clean.replace("MAIL", "\"MAIL\"").replace('=', " ").trim_end()),
        format!("\u{FEFF}BOX=1 MAIL\r\n{}", clean.replace("BOX=1 MAIL\r\n", "")),
    ] {
        let league = league_of(2);
        let drive = league.drive(2);
        drive.remove("LEAGUE.TXT");
        drive.write("LEAGUE.CFG", &config);
        league.run(2, "/CHECK");
        assert_has(&sim::printed().to_uppercase(), "LOOKED FOR IN INBOX.");
        league.run(2, "");
        assert_eq!(files_in(drive, "MAIL").len(), 1, "{config:?}");
        assert_eq!((drive.read("L.ANS").is_some(), drive.read("LEAGUE.TXT")), (true, None));
    }
}

#[test]
fn a_mistake_in_the_config_is_named_by_its_line() {
    let league = league_of(2);
    for (config, cause) in [
        ("\r\nINBOUND=X", "line 2: \"INBOUND=X\" is no setting"),
        ("LEAVE=YES", "line 1: \"LEAVE=YES\" is no setting"),
        ("ADDRESS=234/5", "line 1: \"ADDRESS=234/5\" will not do; write an address such as"),
        ("ADDRESS=1:2/70000", "write an address such as"),
        ("HUB=1:2/3\r\nHUB=1:2/4", "line 2: \"HUB=1:2/4\" will not do; an earlier line sets that"),
        ("BOX=C:\\MAIL", "write a board's number and a folder"),
        ("BOX=2 A\r\nBOX=2 B", "an earlier line sets that"),
        ("DOOR=", "line 1: a folder is wanted here"),
        (&"DOOR=X\r\n".repeat(9), "line 9: \"DOOR=X\" will not do; there may be eight"),
        ("FLAVOR=MINT", "write NORMAL, CRASH or HOLD"),
        ("DAILY=1", "write a number from 5 to 1000"),
        ("OUTBOUND=C:\\BT\\OUT", "need this board's ADDRESS"),
        ("ADDRESS=1:2/3\r\nNETMAIL=MAIL", "its full path"),
        ("ADDRESS=1:2/3\r\nNETMAIL=C:\\A\r\nOUTBOUND=C:\\B", "and not both"),
        (&format!("ADDRESS=1:2/3\r\nNETMAIL=C:\\{}", "A".repeat(56)), "NETMAIL may have 58 characters"),
    ] {
        league.drive(2).write("LEAGUE.CFG", config);
        assert_refused(&league, 2, "", cause);
    }
}

#[test]
fn mangled_configs_never_crash_it() {
    let league = league_of(2);
    let config =
        b"IN=IN\r\nDOOR=C:\\X\r\nBOX=1 MAIL\r\nADDRESS=1:2/3.4@net\r\nHUB=2:3/4\r\nOUTBOUND=C:\\OUT\r\nDAILY=50\r\n";
    let random = &mut doorjamb::prelude::Random::new(17);
    let mut accepted = 0;
    for _ in 0..sim::rounds(300) {
        league.drive(2).write("LEAGUE.CFG", sim::mangle(config, &mut |limit| random.below(limit)));
        match league.try_run(2, "/STATUS") {
            Ok(()) => accepted += 1,
            Err(_) => assert_has(&sim::notes(), "LEAGUE.CFG"),
        }
    }
    assert!(accepted > 10, "{accepted}");
}

#[test]
fn without_share_a_second_run_waits_and_a_dead_runs_lock_lapses() {
    let league = league_of(2);
    let drive = league.drive(2);
    drive.set_share(false);
    let die = || {
        drive.fail_after(3, sim::Fault::PowerCut, 0);
        assert_eq!(league.try_run(2, ""), Err(Stop::Disk));
        drive.repair();
        assert_eq!(league.try_run(2, ""), Err(Stop::Disk));
        assert_has(&sim::notes(), "already running");
    };
    die();
    league.run(2, "/UNLOCK");
    league.run(2, "");
    die();
    sim::pass_time(3_600_000);
    league.run(2, "");
}

#[test]
fn a_power_cut_at_any_write_of_founding_inviting_or_joining_leaves_a_command_that_can_be_given_again() {
    let founded = league_of(1);
    let invited = founded.drive(1).fork();
    let obey = |drive: &Drive, command_line: &str| {
        sim::boot(drive, command_line);
        sim::type_blind(&b"ab".repeat(20));
        run::<TestGames>().is_ok()
    };
    assert!(obey(&invited, "/INVITE=Pier"));
    let joiner = Drive::new();
    joiner.write("B.INV", invited.read("BOARD002.INV").unwrap());
    for (drive, command_line, second_try, wanted) in [
        (&Drive::new(), "/NEW=Coast /BOARD=Quay", "", "is the hub, and is alone"),
        (founded.drive(1), "/INVITE=Pier", "/REKEY=Pier", "Other boards: 1"),
        (&joiner, "/JOIN=B.INV", "", "this is Pier, board 2"),
    ] {
        sim::each_failure(
            drive,
            1,
            |drive| obey(drive, command_line),
            |drive, _| {
                assert!(obey(drive, command_line) || obey(drive, second_try), "{command_line}: {}", sim::notes());
                assert!(obey(drive, "/STATUS"));
                assert_has(&sim::printed(), wanted);
            },
        );
    }
}
