//! Rancho Nevada's switches.

use super::*;

fn dorinfo(name: &str, port: u8) -> String {
    format!("Den\r\nOlive\r\nMarsh\r\nCOM{port}\r\n2400 BAUD,N,8,1\r\n0\r\n{name}\r\nNLN\r\nHere\r\n1\r\n10\r\n60\r\n")
}

#[test]
fn the_maximus_recipe_works_as_printed_and_so_does_our_batch_file() {
    let sysop = Sysop::rancho("");
    sysop.write("OLD.BAT", "c:\r\ncd\\doors\\rancho\r\nrancho -p -r\r\ndel dorinfo1.def\r\ncd\\max\r\n");
    sysop.drive.write("MAX/MAX.CTL", "").write("BBS/BBS.CTL", "");
    sysop.drive.copy(sysop.path("REMOTE.BA_"), "DOORS/RANCHO/REMOTE.BAT");
    for batch in ["old.bat", "remote.bat"] {
        sysop.write("DORINFO1.DEF", dorinfo("Ada", 1));
        let call = &mut sysop.machine().dir("MAX").call(&format!("c:\\doors\\rancho\\{batch}"));
        call.wait_for("Hello, Ada.").wait_for("Press a key").send(" ").wait_for("Check in?");
        assert_eq!(call.send("n").wait_exit().changes(), [""; 0]);
        assert!(!sysop.path("DORINFO1.DEF").exists());
    }
    assert_eq!(sysop.text("DOORJAMB.LOG").matches("Node 1, COM1 2400: Ada left after").count(), 2);
}

#[test]
fn f_b_c_i_d_and_l_choose_the_drop_file() {
    let sysop = Sysop::rancho("");
    sysop.write("DORINFO1.DEF", dorinfo("Wrong", 1));
    for (switches, file, bytes, logged) in [
        ("-f", "DORINFO0.DEF", dorinfo("Zero", 1).into(), "Node 0, COM1 2400: Zero"),
        ("-L -F69", "DORINF69.DEF", dorinfo("Ada", 1).into(), "Node 69, COM1 2400: Ada"),
        ("-Dc:\\doors\\rancho\\n\\ -F1993", "N/DORI1993.DEF", dorinfo("Bo", 1).into(), "Node 1993, COM1 2400: Bo"),
        ("-b", "DOOR.SYS", ADA.door_sys(), "Node 1, COM1 38400: Ada Quill"),
        ("-C -f8 /PORT=1", "PCBOARD.SYS", fixture("pcboard14/PCBOARD.SYS"), "Node 8, COM1 "),
        ("-f9 -i /PORT=1", "CALLINFO.BBS", fixture("wildcat/CALLINFO.BBS"), "Node 9, COM1 "),
    ] {
        let call = &mut sysop.write(file, bytes).machine().call(&format!("RANCHO {switches}"));
        let exit = ends(call.wait_for("Press a key").hang_up(), 1);
        assert!(sysop.text("DOORJAMB.LOG").lines().last().unwrap().contains(logged), "{switches}");
        assert!(!exit.screen.contains("hung up"), "the log is not for the screen:{:?}", exit.screen);
    }
}

#[test]
fn a_port_line_and_nofossil_reach_the_uart() {
    let sysop = Sysop::rancho("Port 7 02A8 3\r\nNoFossil");
    let machine = sysop.write("DORINFO1.DEF", dorinfo("Ada", 7)).machine().port(Port { base: 0x2A8, irq: 3 });
    ends(machine.call("RANCHO").wait_for("Hello, Ada.").hang_up(), 1);
    let call = &mut sysop.write("DORINFO1.DEF", dorinfo("Ada", 1)).machine().fossil(Fossil::Ours).call("RANCHO");
    ends(call.wait_for_local("COM1 UART").hang_up(), 1);
}

#[test]
fn m_exits_0_on_a_good_maze_and_prints_every_fault_of_a_bad_one() {
    let sysop = Sysop::rancho("");
    assert!(sysop.run("rancho -m", 0).starts_with("RANCHO.MAZ: "));
    sysop.write("MAZE.CTL", format!("room 1\r\n{}end\r\n", "fly 2\r\n".repeat(9)));
    let printed = sysop.run("RANCHO -M", 5);
    let log = sysop.text("DOORJAMB.LOG");
    assert!(printed.starts_with("MAZE.CTL line 2: "), "{printed}");
    assert_eq!(Vec::from_iter(printed.lines()), Vec::from_iter(log.lines().map(|line| &line[17..])));
}

#[test]
fn more_faults_than_the_screen_is_kept_for_point_to_the_log() {
    let sysop = Sysop::rancho(&"Playz 3\r\n".repeat(20));
    assert!(sysop.run("RANCHO", 5).ends_with("the nearest is Plays\nDOORJAMB.LOG has more.\n"));
    assert_eq!(sysop.text("DOORJAMB.LOG").lines().count(), 20);
}

/// The rooms of the first three employees, from their cards in RANCHO.WHO.
fn employees(sysop: &Sysop) -> [u16; 3] {
    const CARDS_AT: usize = 512 + 801 * 128;
    const CARD_SIZE: usize = 43;
    const ROOM_AT: usize = 26;
    let roster = std::fs::read(sysop.path("RANCHO.WHO")).unwrap();
    [1, 2, 3].map(|number| {
        let card = &roster[CARDS_AT + number * CARD_SIZE..];
        let room = u16::from_le_bytes([card[ROOM_AT], card[ROOM_AT + 1]]);
        assert!((1..=800).contains(&room), "card {number} has room {room}");
        room
    })
}

#[test]
fn p_r_a_and_star_do_their_chore_and_go_on_to_local_play() {
    let sysop = Sysop::rancho("");
    sysop.play_here("RANCHO", "Ada", &[]);
    let rooms = employees(&sysop);
    sysop.play_here("rancho -p -r", "Bo", &[]);
    assert_eq!(employees(&sysop), rooms);
    let list = sysop.play_here("RANCHO -A", "Cy", &["L"]);
    assert!(employees(&sysop) != rooms && list.contains("Ada") && list.contains("Bo"), "{list:?}");
    sysop.play_here("RANCHO -*", "Di", &[]);
    assert!(sysop.run("RANCHO /LIST", 0).lines().skip(1).eq(["   7 1994-06-15     1 Di                       Di"]));
    sysop.run("RANCHO /RESTORE=RANCHO.001", 0);
    assert_eq!(sysop.run("RANCHO /LIST", 0).lines().count(), 4);
}

#[test]
fn maintenance_outlives_its_machine_being_killed() {
    let sysop = Sysop::rancho("Employees 1000\r\nASCII=TOP.TXT");
    assert!(sysop.run("RANCHO /MAINT", 0).contains("Employees: 1000."));
    let [whole, resumed] = [0, 1].map(|killed| {
        let copy = Sysop { drive: Drive::new(), folder: sysop.folder.clone() };
        for file in sysop.path("").read_dir().unwrap().flatten().filter(|file| file.file_name() != "RANCHO.WHO") {
            copy.write(file.file_name().to_str().unwrap(), std::fs::read(file.path()).unwrap());
        }
        for _ in 0..3 * killed {
            let mut call = copy.machine().cycles(3000).date(1994, 6, 16).local("RANCHO /MAINT");
            call.wait_for_local("Maintenance: ").wait_emulated(std::time::Duration::from_millis(300));
            call.kill();
        }
        assert_eq!(copy.machine().turbo().date(1994, 6, 16).run("RANCHO /MAINT").errorlevel, 0);
        (copy.text("TOP.TXT"), employees(&copy))
    });
    assert!(whole == resumed && whole.0 != sysop.text("TOP.TXT"), "{whole:?} {resumed:?}");
}
