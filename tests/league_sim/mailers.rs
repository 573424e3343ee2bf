//! The files that a BinkleyTerm outbound and a netmail folder get. `tests/league` has real mailers read them.

use super::*;

/// A league of two, whose second board has this config besides its address, and owes the hub a packet.
fn member_with(config: &str) -> TestLeague {
    let league = league_of(2);
    league.drive(2).write("MAIL\\OUT\\OTHER.TXT", "");
    league.drive(2).write("MAIL\\MAILER.CFG", "");
    league.drive(2).write("LEAGUE.CFG", format!("ADDRESS=1:234/5.6\r\n{config}"));
    league
}

fn packet(drive: &Drive) -> String {
    let packets = Vec::from_iter(files_in(drive, "MAIL\\OUT").into_iter().filter(|name| name.starts_with("DJ")));
    assert_eq!(packets.len(), 1, "{packets:?}");
    format!("C:\\MAIL\\OUT\\{}", packets[0])
}

#[test]
fn the_flow_file_is_that_of_the_hubs_zone_point_and_flavor() {
    for (settings, flow) in [
        ("HUB=1:234/10", "MAIL\\OUT\\00EA000A.FLO"),
        ("HUB=21:1/100@fsxnet\r\nFLAVOR=crash", "MAIL\\OUT.015\\00010064.CLO"),
        ("HUB=1:234/10.17\r\nFLAVOR=HOLD", "MAIL\\OUT\\00EA000A.PNT\\00000011.HLO"),
    ] {
        let league = member_with(&format!("OUTBOUND=C:\\MAIL\\OUT\\\r\n{settings}"));
        league.run(2, "");
        let drive = league.drive(2);
        assert_eq!(text(drive, flow), format!("^{}\r\n", packet(drive)));
        assert_eq!(drive.names().iter().find(|name| name.ends_with(".BSY") || name.ends_with('$')), None);
    }
}

#[test]
fn other_lines_of_a_flow_file_stay_and_a_waiting_packet_is_listed_once() {
    let league = member_with("OUTBOUND=C:\\MAIL\\OUT\r\nHUB=1:234/10");
    let drive = league.drive(2);
    drive.write("MAIL\\OUT\\00EA000A.FLO", "#C:\\MAIL\\OUT\\0000FFFB.MO0");
    for _ in 0..3 {
        sleep();
        league.run(2, "");
    }
    assert_eq!(
        text(drive, "MAIL\\OUT\\00EA000A.FLO"),
        format!("#C:\\MAIL\\OUT\\0000FFFB.MO0\r\n^{}\r\n", packet(drive))
    );
}

#[test]
fn a_busy_node_is_left_for_the_next_run_and_our_own_old_flag_is_not() {
    const FLAG: &str = "MAIL\\OUT\\00EA000A.BSY";
    let league = &mut member_with("OUTBOUND=C:\\MAIL\\OUT\r\nHUB=1:234/10");
    league.drive(2).write(FLAG, "1234");
    league.run(2, "");
    assert_eq!(files_in(league.drive(2), "MAIL\\OUT"), ["00EA000A.BSY", "OTHER.TXT"]);
    league.drive(2).remove(FLAG);
    let before = league.drive(2).clone();
    let has_our_flag = |changes| {
        league.drives[1] = before.fork();
        league.drive(2).fail_after(changes, sim::Fault::PowerCut, 0);
        let _ = league.try_run(2, "");
        league.drive(2).repair();
        league.drive(2).read(FLAG).is_some_and(|flag| flag.len() > 12)
    };
    assert!((0..100).any(has_our_flag));
    league.run(2, "");
    assert_eq!(text(league.drive(2), "MAIL\\OUT\\00EA000A.FLO"), format!("^{}\r\n", packet(league.drive(2))));
    assert_eq!(league.drive(2).read(FLAG), None);
}

#[test]
fn an_attach_message_takes_the_next_number_and_is_written_once_for_a_waiting_packet() {
    let league = member_with("NETMAIL=C:\\MAIL\\OUT\r\nHUB=2:5020/10");
    let drive = league.drive(2);
    drive.write("MAIL\\OUT\\17.MSG", "someone's letter");
    league.run(2, "");
    sleep();
    league.run(2, "");
    let messages = || Vec::from_iter(files_in(drive, "MAIL\\OUT").into_iter().filter(|name| name.ends_with(".MSG")));
    assert_eq!(messages(), ["17.MSG", "18.MSG"]);
    let message = drive.read("MAIL\\OUT\\18.MSG").unwrap();
    let field = |at: usize| cp437::decode(message[at..].split(|&byte| byte == 0).next().unwrap());
    assert_eq!([field(72), field(144)], [packet(drive), "10 Mar 94  12:00:00".into()]);
    let words = Vec::from_iter(message[164..190].chunks(2).map(|word| u16::from_le_bytes([word[0], word[1]])));
    assert_eq!(words, [0, 10, 5, 0, 234, 5020, 2, 1, 0, 6, 0, 0x0191, 0]);
    assert_eq!(message[190..], *b"\x01INTL 2:5020/10 1:234/5\r\x01FMPT 6\r\x01FLAGS DIR KFS\r\0");
    // A message that the sysop has deleted is written again.
    drive.remove("MAIL\\OUT\\18.MSG");
    sleep();
    league.run(2, "");
    assert_eq!(messages(), ["17.MSG", "18.MSG"]);
}

#[test]
fn addresses_are_learnt_from_the_invitation_and_from_packets() {
    let drives = [1, 2].map(|node| {
        let drive = fleets::board(1);
        drive.write("OUTB\\OTHER.TXT", "");
        drive.write("LEAGUE.CFG", format!("ADDRESS=1:1/{node}\r\nOUTBOUND=C:\\OUTB"));
        drive
    });
    let league = TestLeague::found(drives.into());
    let path = text(league.drive(2), "OUTB\\00010001.FLO").trim_end()[1..].to_owned();
    league.drive(1).write("IN\\DJ.J01", league.drive(2).read(&path).unwrap());
    league.run(1, "");
    assert_has(&text(league.drive(1), "OUTB\\00010002.FLO"), "^C:\\OUTB\\DJ");
}
