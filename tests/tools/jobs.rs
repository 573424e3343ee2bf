//! Looking after players.

use super::*;

#[test]
fn every_door_lists_renames_deletes_bans_resets_and_restores() {
    for (door, config, command) in [
        ("cover11", ("COVER11.CFG", ".\nDen\nOlive\nMarsh\n0\n3\n1\nNONE\nNONE\n"), "COVER11"),
        ("slguppy", ("SLGUPPY.CFG", "NONE\n3\nPASSWORD=kelp\n"), "SLGUPPY /SYSOP=kelp"),
        ("rancho", ("RANCHO.CFG", "Employees 3\n"), "RANCHO"),
        ("breed", ("BREED.CFG", "TURNS=3\n"), "BREED"),
    ] {
        let sysop = Sysop::of(door);
        let call = |name: &str| sysop.machine().call(&format!("{door} /PORT=1 /NAME={name}"));
        let job = |switches: &str| sysop.run(&format!("{command} {switches}"), 0);
        sysop.write(config.0, config.1);
        if door == "rancho" {
            sysop.play_here(command, "Ada", &[]);
        } else {
            let call = &mut call("Ada");
            to_menu(call);
            ends(call.hang_up(), 1);
        }
        job("/RENAME=Ada /TO=Bo_Peep");
        assert!(job("/BACKUP").contains(".001") && job("/RESET").contains(".002"));
        assert!(!job("/LIST").contains("Bo Peep"));
        job(&format!("/RESTORE={door}.001"));
        assert!(job("/LIST").contains("Bo Peep"));
        job("/DELETE=bo_peep");
        job("/BAN=Eve");
        assert!(job("/LIST").lines().skip(1).eq(["Banned: Eve"]));
        ends(call("EVE").wait_for("The sysop has closed this door to you."), 11);
        assert!(job("/UNBAN=Eve").contains("no longer banned") && sysop.text("BANNED.TXT").is_empty());
    }
}

#[test]
fn a_name_from_searchlight_resets_nothing() {
    let sysop = Sysop::of("slguppy");
    assert!(sysop.run("SLGUPPY /RESET", 5).contains("not obeyed") && !sysop.path("SLGUPPY.001").exists());
}

#[test]
fn a_chat_line_is_masked_listed_and_removed() {
    let sysop = Sysop::rancho("");
    sysop.write("MAZE.CTL", "room 1\r\ndesc here.\r\nspecial phone\r\nsafe\r\nnorth 1\r\nend\r\n");
    sysop.play_here("RANCHO", "Ada", &["V", "C", "Damn hot\r", "C", "Buy socks\r"]);
    assert!(sysop.run("RANCHO /UNSAY=3", 0).contains("Buy socks"));
    assert_eq!(sysop.run("RANCHO /CHAT", 0), "    2 1994-06-15 Ada (#4): **** hot\n");
}
