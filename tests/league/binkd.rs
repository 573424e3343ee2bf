//! Three boards play for three days through binkd: a DOS hub, a DOS member and a native member.

use super::*;
use std::net::{TcpListener, TcpStream};
use std::process::{Child, Stdio};
use std::time::{Duration, Instant};

const BINKD: &str = "../sbin/binkd";
const PASSWORD: &str = "lantern";

#[derive(Clone, Copy, PartialEq)]
enum Way {
    FileBox,
    Outbound,
}

/// Writes the config of binkd for the board 1:234/`node`, whose links are `others`.
fn configure_binkd(drive: &Drive, way: Way, node: u8, others: &[u8], port: u16) {
    let root = drive.path("").display().to_string();
    let root = root.trim_end_matches('/');
    let mut config = format!(
        "domain fidonet {root}/MAIL/OUT 1\naddress 1:234/{node}@fidonet\nsysname Test\nlocation Here\nsysop Sam\n\
         nodeinfo TCP\nlog {root}/binkd.log\nloglevel 4\ninbound {root}/MAIL/IN\ninbound-nonsecure {root}/MAIL/IN\n\
         listen 127.0.0.1:{port}\nrescan-delay 1\ncall-delay 1\nftrans \"C:\\\\MAIL\\\\OUT\\\\\" \"{root}/MAIL/OUT/\"\n"
    );
    for other in others {
        // Only the members call.
        let host = if *other == 1 { format!("127.0.0.1:{port}") } else { "-".into() };
        let file_box = if way == Way::FileBox { format!("{root}/LEAGUE/OUT/{other:03}") } else { String::new() };
        config += &format!("node 1:234/{other}@fidonet {host} {PASSWORD} - {file_box}\n");
    }
    drive.write("binkd.cfg", config);
    ["MAIL/IN", "MAIL/OUT"].iter().for_each(|folder| std::fs::create_dir_all(drive.path(folder)).unwrap());
}

/// The hub's binkd, which answers until it is dropped.
struct Server(Child);

impl Server {
    fn start(drive: &Drive, port: u16) -> Self {
        let mut binkd = MAILERS.command(BINKD).unwrap();
        binkd.args(["-s", "-q"]).arg(drive.path("binkd.cfg")).stdout(Stdio::null()).stderr(Stdio::null());
        let server = Self(binkd.spawn().unwrap());
        wait_for("binkd to listen", drive, || TcpStream::connect(("127.0.0.1", port)).is_ok());
        server
    }
}

impl Drop for Server {
    fn drop(&mut self) {
        let _ = self.0.kill();
        let _ = self.0.wait();
    }
}

#[track_caller]
fn wait_for(what: &str, drive: &Drive, is_done: impl Fn() -> bool) {
    let start = Instant::now();
    while !is_done() {
        let log = || std::fs::read_to_string(drive.path("binkd.log")).unwrap_or_default();
        assert!(start.elapsed() < Duration::from_secs(120), "waited in vain for {what}:\n{}", log());
        std::thread::sleep(Duration::from_millis(50));
    }
}

/// Has a member's binkd call the hub's, and waits until both have finished.
fn poll(member: &Drive, hub: &Drive) {
    let mut binkd = MAILERS.command(BINKD).unwrap();
    succeed(binkd.args(["-p", "-q", "-P", "1:234/1@fidonet"]).arg(member.path("binkd.cfg")));
    wait_for("the session to end", hub, || !files_in(hub, "MAIL/OUT").iter().any(|name| name.ends_with(".bsy")));
}

/// The native board. Its date is moved by its time zone, which reaches a day each way.
struct NativeBoard {
    folder: Folder,
    day: i32,
}

impl NativeBoard {
    fn zone(&self) -> &'static str {
        ["TZ=AAA+23:59", "TZ=AAA+0", "TZ=AAA-23:59"][(self.day + 1) as usize]
    }

    #[track_caller]
    fn run(&self, switches: &str) {
        let (errorlevel, printed) = self.inside(FOLDER).run(format!("{} league {switches}", self.zone()).trim());
        assert_eq!(errorlevel, 0, "{printed}");
    }

    fn inside(&self, folder: &str) -> Folder {
        Folder(Drive::at(self.folder.path(folder)))
    }

    /// Inkwell plays, on a board that shows real names.
    fn play(&self) {
        let door = self.inside("cover11");
        door.write("DOOR32.SYS", rig::door32(2, -1, "Lantern 2", ADA.name));
        let call = &mut door.call(Wiring::Pipes, &format!("{} cover11 DOOR32.SYS /ALIAS=NO", self.zone()));
        cover11::DOOR.begin(call.wait_for("Press a key"), "p");
        cover11::DOOR.finish(call);
        call.hang_up().ends(1);
    }
}

fn play_three_days(way: Way) {
    let config = |node: u8, mail: &str, separator: &str| match way {
        Way::FileBox => format!("IN={mail}{separator}IN\r\n"),
        Way::Outbound => format!("IN={mail}{separator}IN\r\nOUTBOUND={mail}{separator}OUT\r\nADDRESS=1:234/{node}\r\n"),
    };
    let mut hub = LeagueBoard::new(&DOORS, &config(1, "C:\\MAIL", "\\"));
    let mut pier = LeagueBoard::new(&DOORS, &config(2, "C:\\MAIL", "\\"));
    let mut quay = NativeBoard { folder: Folder::empty(), day: -1 };
    let mail = quay.folder.path("MAIL").display().to_string();
    quay.folder.write("LEAGUE/league.cfg", format!("DOOR=../cover11\n{}", config(3, &mail, "/")));
    let port = TcpListener::bind("127.0.0.1:0").unwrap().local_addr().unwrap().port();
    configure_binkd(&hub.drive, way, 1, &[2, 3], port);
    configure_binkd(&pier.drive, way, 2, &[1], port);
    configure_binkd(&quay.folder, way, 3, &[1], port);

    hub.date = Some(date_in(-1));
    pier.date = hub.date;
    hub.run("/NEW=Coast_League /BOARD=Night_Owl");
    hub.run("/INVITE=The_Pier");
    hub.run("/INVITE=The_Quay");
    pier.drive.copy(hub.drive.path("LEAGUE/BOARD002.INV"), "LEAGUE/OURS.INV");
    quay.folder.copy(hub.drive.path("LEAGUE/BOARD003.INV"), "LEAGUE/ours.inv");
    pier.run("/JOIN=OURS.INV");
    quay.run("/JOIN=ours.inv");
    // binkd refuses a file box that is not there, and LEAGUE has now made them.
    let _server = Server::start(&hub.drive, port);

    for (day, caller) in (-1..).zip(["Bo Tern", "Cy Marsh", "Di Lowe"]) {
        hub.date = Some(date_in(day));
        pier.date = hub.date;
        quay.day = day;
        hub.play(&cover11::DOOR, "Eve Hart");
        pier.play(DOORS[(day + 1) as usize % 2], caller);
        quay.play();
        pier.run("");
        quay.run("");
        [&pier.drive, &quay.folder].iter().for_each(|member| poll(member, &hub.drive));
        hub.run("");
        [&pier.drive, &quay.folder].iter().for_each(|member| poll(member, &hub.drive));
        pier.run("");
        quay.run("");

        let on_hub = hub.text("LEAGUE/LEAGUE.TXT");
        assert_eq!(tables(&pier.text("LEAGUE/LEAGUE.TXT")), tables(&on_hub));
        let on_quay = quay.folder.text("LEAGUE/LEAGUE.TXT");
        assert!(tables(&on_hub).starts_with(&tables(&on_quay)), "it has only Cover 11:\n{on_quay}\n{on_hub}");
        for (player, board) in [("Eve Hart", "Night Owl"), (caller, "The Pier"), ("Inkwell", "The Quay")] {
            assert!(on_hub.lines().any(|row| row.contains(player) && row.contains(board)), "{player}:\n{on_hub}");
        }
        assert!(!on_hub.contains(ADA.name), "only a handle leaves its board:\n{on_hub}");
    }
    for drive in [&hub.drive, &pier.drive, &quay.folder] {
        assert_eq!(files_in(drive, "MAIL/IN"), [""; 0]);
        let log = cp437::decode(&drive.read("LEAGUE/DOORJAMB.LOG"));
        assert!(!log.contains("deleted") && !log.contains("left"), "{log}");
    }
    for folder in ["MAIL/OUT", "LEAGUE/OUT/002"].iter().filter(|folder| hub.drive.path(folder).exists()) {
        assert_eq!(files_in(&hub.drive, folder).iter().find(|name| !name.ends_with(".try")), None, "all has been sent");
    }
}

#[test]
fn three_boards_play_through_file_boxes() {
    play_three_days(Way::FileBox);
}

#[test]
fn three_boards_play_through_a_binkleyterm_outbound() {
    play_three_days(Way::Outbound);
}
