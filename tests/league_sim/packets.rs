//! What the mailer delivers is not trusted.

use super::*;
use doorjamb::prelude::Random;
use sim::Mail;
use siphasher::sip128::SipHasher24;

const HEADER: usize = 32;
const SEAL: usize = 16;
/// The offset of the length in a header.
const LENGTH: usize = 28;

/// A league in which `from` has just written a packet with a fleet and a score in it, and that packet.
fn packet_from(from: usize) -> (TestLeague, Mail) {
    let league = league_of(3);
    let to = 3 - from;
    harbour(&league, from).send_ships(to, 5);
    harbour(&league, from).score(1, 77);
    league.run(from, "");
    let mail = league.take_mail(from).into_iter().find(|mail| mail.to == to).unwrap();
    (league, mail)
}

/// All that a caller or a reader of the bulletin could notice on a board.
fn game_files(drive: &Drive) -> Vec<Option<Vec<u8>>> {
    fleets::FILES.iter().chain(&["FLEETS.LG1", "LEAGUE.INF", "LEAGUE.TXT"]).map(|file| drive.read(file)).collect()
}

/// Delivers `mail`, which must change nothing, and must be named in the log with `cause`. Says whether it is still there.
#[track_caller]
fn is_left_after_refusal(league: &TestLeague, mail: &Mail, cause: &str) -> bool {
    let drive = league.drive(mail.to);
    let before = game_files(drive);
    let path = league.deliver(mail);
    league.run(mail.to, "");
    assert!(game_files(drive) == before);
    assert_has(&text(drive, "DOORJAMB.LOG"), &format!("{path}: {cause}"));
    drive.read(&path).is_some()
}

#[test]
fn a_change_to_any_byte_of_a_packet_changes_nothing() {
    for from in [1, 2] {
        let (league, mail) = packet_from(from);
        let drive = league.drive(mail.to);
        let before = game_files(drive);
        for at in 0..mail.bytes.len() {
            let mut forged = mail.clone();
            forged.bytes[at] ^= 1 << (at % 8);
            let path = league.deliver(&forged);
            league.run(mail.to, "");
            assert!(game_files(drive) == before, "byte {at}");
            if drive.read(&path).is_some() {
                drive.remove(&path);
            }
        }
        league.deliver(&mail);
        league.run(mail.to, "");
        assert_eq!(harbour(&league, mail.to).gain(), 5);
    }
}

#[test]
fn one_that_is_forged_replayed_or_oversized_is_named_in_the_log_and_deleted() {
    for from in [1, 2] {
        let (league, mail) = packet_from(from);
        let mut forged = mail.clone();
        forged.bytes[HEADER + 8] ^= 1;
        assert!(!is_left_after_refusal(&league, &forged, "has a wrong seal"));
        let oversized = Mail { bytes: [mail.bytes.clone(), vec![0; 100_000]].concat(), ..mail.clone() };
        assert!(!is_left_after_refusal(&league, &oversized, "is longer than any true packet"));
        league.deliver(&mail);
        league.settle();
        assert!(!is_left_after_refusal(&league, &mail, "is a repeat"));
        assert_eq!(harbour(&league, mail.to).gain(), 5);
    }
}

#[test]
fn a_member_cannot_speak_for_another_or_for_the_hub() {
    let (league, mail) = packet_from(2);
    let key = key_of(&league, 2);
    let mut as_third = mail.clone();
    as_third.bytes[15] = 3;
    seal(&mut as_third.bytes, &key);
    assert!(!is_left_after_refusal(&league, &as_third, "has a wrong seal"));
    for to in [1, 3] {
        // From board 2 as a new hub, in a later term.
        let mut as_hub = Mail { to, ..mail.clone() };
        as_hub.bytes[9] = 2;
        as_hub.bytes[14..17].copy_from_slice(&[2, to as u8, 9]);
        seal(&mut as_hub.bytes, &key);
        assert!(!is_left_after_refusal(&league, &as_hub, "has a wrong seal"));
    }
}

#[test]
fn files_that_are_not_ours_are_never_touched_and_are_named_once() {
    let (league, ours) = packet_from(1);
    let other = league_of(2);
    sleep();
    other.run(1, "");
    let foreign = other.take_mail(1).remove(0);
    sim::set_date(1994, 3, 10);
    assert!(is_left_after_refusal(&league, &foreign, "belongs to another league"));
    assert!(is_left_after_refusal(&league, &Mail { to: 3, ..ours.clone() }, "is for another board"));
    let drive = league.drive(2);
    // The last is where binkd keeps a file while it is arriving.
    let strangers =
        [("1234ABCD.PKT", &b"mail"[..]), ("DJMIX.ZIP", b"PK"), ("DJ.TXT", b""), ("5F0A11C2.DT", &ours.bytes)];
    strangers.iter().for_each(|(name, bytes)| drive.write(&format!("IN\\{name}"), bytes));
    let inbound = || Vec::from_iter(files_in(drive, "IN").iter().map(|name| drive.read(&format!("IN\\{name}"))));
    let before = inbound();
    for _ in 0..4 {
        sleep();
        league.run(2, "");
    }
    assert_eq!(inbound(), before);
    assert_eq!(text(drive, "DOORJAMB.LOG").matches("IN\\").count(), 1);
}

#[test]
fn one_that_is_half_received_is_read_when_it_is_whole_and_one_that_stays_short_is_deleted() {
    for length in [0, 5, 40] {
        let (league, mail) = packet_from(1);
        let short = Mail { bytes: mail.bytes[..length].into(), ..mail.clone() };
        assert!(is_left_after_refusal(&league, &short, "is cut short, or is still arriving"));
        league.drive(2).write(&format!("IN\\{}", mail.name), &mail.bytes);
        league.run(2, "");
        assert_eq!(harbour(&league, 2).gain(), 5);
        league.deliver(&short);
        for _ in 0..3 {
            sleep();
            league.run(2, "");
        }
        assert_eq!(files_in(league.drive(2), "IN"), [""; 0]);
    }
}

#[test]
fn one_that_a_mailer_has_renamed_or_padded_is_read() {
    for rename in [|name: &str| format!("{name}.1"), |name: &str| format!("X{}", &name[1..])] {
        let (league, mail) = packet_from(1);
        league.deliver(&Mail {
            name: rename(&mail.name),
            bytes: [mail.bytes.clone(), vec![0x1A; 100]].concat(),
            ..mail
        });
        league.run(2, "");
        assert_eq!(harbour(&league, 2).gain(), 5);
    }
}

#[test]
fn a_packet_is_found_behind_hundreds_of_other_files() {
    let (league, mail) = packet_from(2);
    (0..300).for_each(|number| league.drive(1).write(&format!("IN\\DJ!{number}.MP3"), "a tune"));
    league.deliver(&mail);
    league.run(1, "");
    assert_eq!(harbour(&league, 1).gain(), 5);
}

/// A board's key, from the first item of its invitation.
fn key_of(league: &TestLeague, board: usize) -> [u8; 16] {
    let invitation = league.drive(board).read(&format!("BOARD{board:03}.INV")).unwrap();
    sim::record_of(&invitation[HEADER + 3..])[..16].try_into().unwrap()
}

/// Gives a packet its length and its seal, as `docs/league-format.md` has them.
fn seal(packet: &mut [u8], key: &[u8; 16]) {
    let end = packet.len() - SEAL;
    let length = packet.len() as u32;
    packet[LENGTH..HEADER].copy_from_slice(&length.to_le_bytes());
    let seal = SipHasher24::new_with_key(key).hash(&[&packet[HEADER..end], &packet[..HEADER]].concat());
    packet[end..].copy_from_slice(&seal.as_bytes());
}

#[test]
fn sections_that_a_later_release_may_add_are_passed_over() {
    for from in [1, 2] {
        let (league, mut mail) = packet_from(from);
        let after_greeting = HEADER + 3 + usize::from(mail.bytes[HEADER + 1]);
        // A new kind, standings and events of a new game, and a section that is too long for this release.
        for (tag, length) in [(0x77, 9u16), (0x1E, 9), (0x26, 9), (0x11, 5000)] {
            let section = [&[tag][..], &length.to_le_bytes(), &vec![7; length.into()]].concat();
            mail.bytes.splice(after_greeting..after_greeting, section);
        }
        seal(&mut mail.bytes, &key_of(&league, 2));
        league.deliver(&mail);
        league.run(mail.to, "");
        assert_eq!(harbour(&league, mail.to).gain(), 5);
        assert_has(&text(league.drive(mail.to), "LEAGUE.TXT"), " 77");
    }
}

/// Mangles a packet, and seals it again so that the parser gets all of it, as a dishonest sysop could.
#[test]
fn mangled_packets_never_stop_a_board_or_the_mail_of_the_others() {
    let random = &mut Random::new(15);
    for from in [1, 2] {
        let (mut league, mail) = packet_from(from);
        let key = key_of(&league, 2);
        let before = league.drives.clone();
        let mut read = 0;
        for round in 0..sim::rounds(400) {
            league.drives = before.iter().map(Drive::fork).collect();
            let mut bytes = mail.bytes.clone();
            if round % 2 == 0 {
                let body = sim::mangle(&bytes[HEADER..bytes.len() - SEAL], &mut |limit| random.below(limit));
                bytes = [&bytes[..HEADER], &body, &[0; SEAL]].concat();
            }
            for _ in 0..=random.below(4) {
                let at = random.below(bytes.len() as u32) as usize;
                bytes[at] = [0, 1, 0xFF, random.below(256) as u8][random.below(4) as usize];
            }
            seal(&mut bytes, &key);
            league.deliver(&Mail { bytes, ..mail.clone() });
            league.run(mail.to, "");
            read += usize::from(sim::printed().contains("Packets read: 1"));
            let bulletin = text(league.drive(mail.to), "LEAGUE.TXT");
            assert!(bulletin.lines().all(|line| !line.contains(char::is_control)), "{bulletin:?}");
            if from == 2 && round % 8 == 0 {
                harbour(&league, 3).write(
                    fleets::to(1),
                    &fleets::Letter { from: 1, to: 3, writer: fleets::name("Ann"), ..fleets::Letter::zeros() },
                );
                league.run_and_send(3);
                league.run(1, "");
                assert_eq!({ harbour(&league, 1).captains()[2].letters }, 1);
            }
        }
        assert!(read > sim::rounds(400) / 2, "only {read} got past the seal");
    }
}

#[test]
fn mangled_invitations_are_refused() {
    let league = league_of(2);
    let invitation = league.drive(2).read("BOARD002.INV").unwrap();
    let random = &mut Random::new(16);
    for _ in 0..sim::rounds(200) {
        let mangled = sim::mangle(&invitation, &mut |limit| random.below(limit));
        let drive = Drive::new();
        drive.write("X.INV", &mangled);
        sim::boot(&drive, "/JOIN=X.INV");
        let is_whole = mangled.starts_with(&invitation);
        assert_eq!(doorjamb::prelude::league::run::<TestGames>(), if is_whole { Ok(()) } else { Err(Stop::Setup) });
        assert_eq!(drive.read("LEAGUE.DAT").is_some(), is_whole);
    }
}
