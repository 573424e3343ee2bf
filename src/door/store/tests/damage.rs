//! Files that something else has spoilt.

use super::*;
use crate::door::random::Random;

/// Spoils the bytes at `places`, and gives the file as it then is.
pub fn flip(drive: &Drive, places: &[usize]) -> Vec<u8> {
    let mut file = drive.read(FILE).unwrap();
    places.iter().for_each(|&at| file[at] ^= 0x55);
    drive.write(FILE, &file);
    file
}

/// The damaged store is reported, kept and salvaged with `left`, once, and then takes new players.
#[track_caller]
fn is_salvaged(drive: &Drive, left: &[i64]) {
    let (damaged, lost) = (drive.read(FILE), left.iter().filter(|&&score| score == -1).count());
    assert_eq!(scores(drive), left);
    let told = format!(
        "TEST.DAT: damaged, or not a file of ours; it is kept, as found, in TEST.B01\r\n\
         TEST.DAT: repaired; players saved: {}, lost: {lost}\r\n",
        left.len() - lost
    );
    assert_eq!(sim::notes(), told);
    assert!(drive.read("TEST.B01") == damaged);
    let newcomer = &mut player::<Wide>(&format!("P{}", left.len() + 1), 99);
    visit(drive, |store| store.add(newcomer).and_then(|()| store.publish())).unwrap();
    assert_eq!((scores(drive), sim::notes()), ([left, &[99]].concat(), String::new()));
}

#[test]
fn one_bad_copy_of_anything_loses_nothing() {
    for at in [0, 127, 512, 540, RECORDS, RECORDS + 662, RECORDS + 1024 + 8, RECORDS + 5 * 1024 + 600] {
        let drive = stocked::<Wide>(&[1, 2, 3]);
        flip(&drive, &[at]);
        is_salvaged(&drive, &[1, 2, 3]);
        assert_eq!(visit::<Wide, _>(&drive, |store| Ok(store.shared()[0])), Ok(42));
    }
}

#[test]
fn two_bad_copies_lose_one_player_and_the_rest_keep_their_numbers() {
    let drive = stocked::<Wide>(&[1, 2, 3]);
    flip(&drive, &[RECORDS + 2048 + 20, RECORDS + 3072 + 20]);
    is_salvaged(&drive, &[1, -1, 3]);
}

#[test]
fn a_lost_header_loses_no_player() {
    let drive = stocked::<Wide>(&[1, 2, 3]);
    flip(&drive, &[9, 512 + 9]);
    is_salvaged(&drive, &[1, 2, 3]);
}

#[test]
fn good_sectors_in_the_wrong_place_are_damage() {
    let drive = stocked::<Wide>(&[1, 2, 3]);
    let mut file = drive.read(FILE).unwrap();
    file.copy_within(RECORDS..RECORDS + 2048, RECORDS + 2048);
    file.copy_within(INDEX..INDEX + 20, INDEX + 40);
    drive.write(FILE, file);
    is_salvaged(&drive, &[1, -1, 3]);
}

#[test]
fn a_bad_index_is_rebuilt_from_the_records() {
    let drive = stocked::<Wide>(&[1, 2, 3]);
    let sound = drive.read(FILE);
    flip(&drive, &[INDEX, INDEX + 25, INDEX + 59]);
    assert_eq!((scores(&drive), sim::notes()), (vec![1, 2, 3], String::new()));
    assert!(drive.read(FILE) == sound);
}

#[test]
fn a_file_cut_short_keeps_all_before_the_cut() {
    let cuts: [(usize, &[i64]); 5] = [
        (RECORDS + 5 * 1024, &[1, 2, 3]),
        (RECORDS + 2100, &[1, -1, -1]),
        (INDEX, &[-1; 3]),
        (200, &[-1; 3]),
        (0, &[]),
    ];
    for (length, left) in cuts {
        let drive = stocked::<Wide>(&[1, 2, 3]);
        drive.write(FILE, &drive.read(FILE).unwrap()[..length]);
        is_salvaged(&drive, left);
    }
}

#[test]
fn another_programs_file_is_kept_and_a_new_store_begun() {
    for lines in [1, 3000] {
        let drive = Drive::new();
        drive.write(FILE, "\"ADA QUILL\",1240,\"09-27-1992\"\r\n".repeat(lines));
        is_salvaged(&drive, &[]);
    }
}

#[test]
fn an_earlier_copy_is_never_overwritten_and_without_room_for_one_nothing_is_touched() {
    let drive = stocked::<Wide>(&[1]);
    drive.write("TEST.B01", "earlier");
    let damaged = flip(&drive, &[0]);
    drive.set_room(Some(5000));
    assert_eq!(visit(&drive, read_scores), Err(Stop::Disk));
    assert!(drive.read(FILE).unwrap() == damaged && drive.read("TEST.B02").is_none());
    drive.set_room(None);
    assert_eq!(scores(&drive), [1]);
    assert!(drive.read("TEST.B01").unwrap() == b"earlier" && drive.read("TEST.B02").unwrap() == damaged);
}

#[test]
fn a_newer_or_another_doors_store_is_left_untouched() {
    let edits: [fn(&mut Format); 4] = [
        |format| format.version += 1,
        |format| format.record_version += 1,
        |format| format.record_size += 1,
        |format| format.kind = *b"ANOTHER ",
    ];
    for edit in edits {
        let drive = stocked::<Wide>(&[1]);
        let rewrite = |store: &mut Store<Wide>| {
            edit(&mut store.header.format);
            store.publish()
        };
        visit(&drive, rewrite).unwrap();
        let before = drive.read(FILE);
        assert_eq!(visit(&drive, read_scores), Err(Stop::Disk));
        assert!(sim::notes().starts_with("TEST.DAT: belongs to another door, or to a newer release"));
        assert!(drive.read(FILE) == before);
    }
}

#[test]
fn whatever_is_scribbled_on_a_store_a_player_is_right_or_lost() {
    let (sound, random) = (stocked::<Wide>(&[1, 2, 3, 4, 5, 6]), &mut Random::new(1));
    let (mut kept, mut lost) = (0, 0);
    for _ in 0..1500 {
        let (drive, mut file) = (sound.fork(), sound.read(FILE).unwrap());
        for _ in 0..=random.below(8) {
            let (start, span) = [(0, 640), (INDEX, 120), (RECORDS, 12 * 1024)][random.below(3) as usize];
            let (at, length) = (start + random.below(span) as usize, 1 << random.below(12));
            let fill = [None, Some(0), Some(0xFF)][random.below(3) as usize];
            file.iter_mut().skip(at).take(length).for_each(|byte| *byte = fill.unwrap_or(random.below(256) as u8));
        }
        drive.write(FILE, &file[..file.len().min(random.below(200_000) as usize)]);
        let found = scores(&drive);
        for (number, &score) in (1..).zip(&found) {
            assert!(score == number || score == -1);
            *if score == -1 { &mut lost } else { &mut kept } += 1;
        }
        assert_eq!((scores(&drive), sim::notes()), (found, String::new()));
    }
    assert!(kept > 5000 && lost > 500, "{kept} kept, {lost} lost");
}
