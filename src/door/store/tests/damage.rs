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
    let damaged = drive.read(FILE);
    let lost = left.iter().filter(|&&score| score == -1).count();
    assert_eq!(scores(drive), left);
    let told = format!(
        "TEST.DAT: damaged, or not a file of ours; it is kept, as found, in TEST.B01\r\n\
         TEST.DAT: repaired; records saved: {}, lost: {lost}\r\n",
        left.len() - lost
    );
    assert_eq!(sim::notes(), told);
    assert!(drive.read("TEST.B01") == damaged);
    visit(drive, |store| store.save(&mut player::<Wide>("Newcomer", 99))).unwrap();
    let mut expected = left.to_vec();
    match expected.iter_mut().find(|score| **score == -1) {
        Some(vacancy) => *vacancy = 99,
        None => expected.push(99),
    }
    assert_eq!((scores(drive), sim::notes()), (expected, String::new()));
}

#[test]
fn one_bad_copy_of_anything_loses_nothing() {
    for at in [0, 127, 129, 512, 540, 642, 1030, RECORDS, RECORDS + 662, RECORDS + 1024 + 8, RECORDS + 8 * 1024 + 600] {
        let drive = stocked::<Wide>(&[1, 2, 3]);
        flip(&drive, &[at]);
        is_salvaged(&drive, &[1, 2, 3]);
        assert_eq!(visit::<Wide, _>(&drive, |store| Ok(store.world().0[0])), Ok(42));
    }
}

#[test]
fn one_bad_copy_after_any_number_of_saves_loses_no_move() {
    let drive = stocked::<Wide>(&[1]);
    for score in 2..5 {
        let save = |store: &mut Open<Wide>| {
            let player = &mut load(store, 1)?;
            set_score(player, score);
            store.save(player)?;
            store.save_world(&Small([score as u8; 3]))
        };
        visit(&drive, save).unwrap();
        for at in [20, 532, 1044, RECORDS + 20, RECORDS + 1044, RECORDS + 2068] {
            let drive = drive.fork();
            flip(&drive, &[at]);
            is_salvaged(&drive, &[score]);
            assert_eq!(visit::<Wide, _>(&drive, |store| Ok(store.world().0[0])), Ok(score as u8));
        }
    }
}

#[test]
fn three_bad_copies_lose_one_player_and_the_rest_keep_their_numbers() {
    let drive = stocked::<Wide>(&[1, 2, 3]);
    flip(&drive, &[3, 4, 5].map(|copy| RECORDS + copy * 1024 + 20));
    is_salvaged(&drive, &[1, -1, 3]);
}

#[test]
fn a_lost_header_loses_no_player() {
    let drive = stocked::<Wide>(&[1, 2, 3]);
    flip(&drive, &[9, 512 + 9, 1024 + 9]);
    is_salvaged(&drive, &[1, 2, 3]);
}

#[test]
fn good_sectors_in_the_wrong_place_are_damage() {
    let drive = stocked::<Wide>(&[1, 2, 3]);
    let mut file = drive.read(FILE).unwrap();
    file.copy_within(RECORDS..RECORDS + 3072, RECORDS + 3072);
    file.copy_within(INDEX..INDEX + 28, INDEX + 56);
    drive.write(FILE, file);
    is_salvaged(&drive, &[1, -1, 3]);
}

#[test]
fn a_bad_index_is_rebuilt_from_the_records() {
    let drive = stocked::<Wide>(&[1, 2, 3]);
    let sound = drive.read(FILE);
    flip(&drive, &[INDEX, INDEX + 35, INDEX + 83]);
    assert_eq!((scores(&drive), sim::notes()), (vec![1, 2, 3], String::new()));
    assert!(drive.read(FILE) == sound);
}

#[test]
fn a_file_cut_short_keeps_all_before_the_cut() {
    let cuts: [(usize, &[i64]); 5] = [
        (RECORDS + 7 * 1024, &[1, 2, 3]),
        (RECORDS + 3100, &[1, -1, -1]),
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
    type Edit = fn(&mut Header);
    let edits: [(Edit, &str); 5] = [
        (|header| header.version += 1, "was written by a newer release"),
        (|header| header.record_version += 1, "was written by a newer release"),
        (|header| header.world_version += 1, "was written by a newer release"),
        (|header| header.row_size += 1, "has records of the door's version, but of another size"),
        (|header| header.kind = *b"ANOTHER ", "belongs to another door"),
    ];
    for (edit, cause) in edits {
        let drive = stocked::<Wide>(&[1]);
        let rewrite = |store: &mut Open<Wide>| {
            edit(&mut store.open.main.header);
            store.open.main.write_header()
        };
        visit(&drive, rewrite).unwrap();
        let before = drive.read(FILE);
        assert_eq!(visit(&drive, read_scores), Err(Stop::Disk));
        assert!(sim::notes().starts_with(&format!("TEST.DAT: {cause}")), "{}", sim::notes());
        assert!(drive.read(FILE) == before);
    }
}

#[test]
fn a_store_with_a_second_name_leaves_another_programs_file_alone_and_still_mends_its_own() {
    static POLITE: StoreFile<Wide, Small> = StoreFile::new(b"TEST.DAT").second_name(b"TEST.DA2");
    let scores = |drive: &Drive| {
        sim::boot(drive, "");
        read_scores(&mut POLITE.open(&Lock::take(1).unwrap()).unwrap()).unwrap()
    };
    let drive = Drive::new();
    drive.write(FILE, "theirs");
    assert!(scores(&drive).is_empty() && sim::notes().contains("it is left as it is, and we use TEST.DA2"));
    POLITE.open(&Lock::take(1).unwrap()).unwrap().save(&mut player("P1", 4)).unwrap();
    assert_eq!((scores(&drive), sim::notes()), (vec![4], String::new()));
    assert_eq!(drive.read(FILE).unwrap(), b"theirs");
    drive.remove(FILE);
    assert_eq!(scores(&drive), [4]);

    let drive = stocked::<Wide>(&[1, 2]);
    flip(&drive, &[9, 512 + 9, 1024 + 9]);
    assert_eq!(scores(&drive), [1, 2]);
}

#[test]
fn whatever_is_scribbled_on_a_store_a_player_is_right_or_lost() {
    let sound = stocked::<Wide>(&[1, 2, 3, 4, 5, 6]);
    let random = &mut Random::new(1);
    let mut kept = 0;
    let mut lost = 0;
    for _ in 0..1500 {
        let drive = sound.fork();
        let mut file = sound.read(FILE).unwrap();
        for _ in 0..=random.below(8) {
            let (start, span) = [(0, 1172), (INDEX, 168), (RECORDS, 18 * 1024)][random.below(3) as usize];
            let at = start + random.below(span) as usize;
            let length = 1 << random.below(12);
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
