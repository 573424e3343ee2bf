//! Files of version 1, and records of older versions.

use super::*;
use crate::record;

record! {
    #[record(b"SMALL   ", 8, upgrade = OldRecord::extend)]
    struct Longer {
        old: [u8; 3],
        new: [u8; 700],
    }
}

record! {
    #[record(b"SMALL   ", 9, upgrade = |old| old.read::<Longer>().map(Turned::from))]
    struct Turned {
        sum: u16,
        first: u8,
    }
}

impl From<Longer> for Turned {
    fn from(longer: Longer) -> Self {
        Self { sum: longer.old.iter().chain(&longer.new).map(|&byte| u16::from(byte)).sum(), first: longer.old[0] }
    }
}

impl Row for Turned {
    const FILE: &[u8] = b"TEST.TOP";

    fn key(&self) -> u32 {
        self.first.into()
    }
}

record! {
    #[record(b"WORLD   ", 1)]
    struct OldWorld {
        bytes: [u8; 94],
    }
}

static AS_RELEASED: StoreFile<Small, OldWorld> = StoreFile::new(b"TEST.DAT");
static NEWEST: StoreFile<Turned, Turned> = StoreFile::new(b"TEST.DAT");

fn bytes(hex: &str) -> Vec<u8> {
    Vec::from_iter((0..hex.len()).step_by(2).map(|at| u8::from_str_radix(&hex[at..at + 2], 16).unwrap()))
}

/// A store as the first release wrote it, with one player.
pub fn version_1() -> Vec<u8> {
    let header =
        ["7a3523a4", "02000000", &hex(b"DOORJAMB"), "0100", &hex(b"SMALL   "), "0700", "4200", "0100", "0000", "2a"];
    let entry = ["b91a126d", "8260b961", "0201", "0403", "feffffffffffffff"];
    let name = format!("035a6f82{}", "00".repeat(37));
    let record = ["e3cddb42", "01000000", "0100", &name, "0201", "0403", "feffffffffffffff", "fefefe"];
    let blocks = [(&header[..], 512), (&header, 512), (&[], 1024), (&entry, 20_480), (&record, 512), (&record, 512)];
    blocks.iter().flat_map(|(fields, size)| bytes(&format!("{:0<1$}", fields.concat(), 2 * size))).collect()
}

/// Gives the block of version 1 at `at` its CRC, as one whose first copy is at `first`.
fn seal(file: &mut [u8], at: usize, size: usize, first: u32) {
    let crc = checksum::checksum(&file[at + 4..at + size]) ^ first;
    file[at..at + 4].copy_from_slice(&crc.to_le_bytes());
}

fn zoe(drive: &Drive) -> Result<(Player<Small>, u8), Stop> {
    sim::boot(drive, "");
    let lock = Lock::take(1)?;
    let mut store = AS_RELEASED.open(&lock)?;
    Ok((store.player_named(&name("ZOÉ"))?.expect("she is there"), store.world().bytes[0]))
}

#[test]
fn a_store_of_version_1_opens_whole_and_is_kept_as_it_was() {
    let drive = Drive::new();
    drive.write(FILE, version_1());
    let (zoe, world) = zoe(&drive).unwrap();
    assert_eq!((zoe.season, zoe.mark, zoe.score, zoe.data.0, world), (0x0102, 0x0304, -2, [0xFE; 3], 42));
    assert_eq!(zoe.id(), PlayerId::from_version_1(1));
    assert_eq!(
        sim::notes(),
        "TEST.DAT: upgraded for this release; the old file is kept as TEST.B01, and may be deleted\r\n"
    );
    assert!(drive.read("TEST.B01") == Some(version_1()));
    assert_eq!(drive.names(), ["DOORJAMB.LCK", "DOORJAMB.LOG", "TEST.B01", FILE]);
}

#[test]
fn what_a_power_cut_left_in_version_1_is_finished_by_the_upgrade() {
    const FIRST_COPY: usize = 2048 + 20_480;
    const SCORE: usize = 55;
    let mut torn = version_1();
    torn[FIRST_COPY + 20] ^= 1;
    torn[512] ^= 1;

    let mut half_saved = version_1();
    half_saved[FIRST_COPY + 4] += 1;
    half_saved[FIRST_COPY + SCORE] = 0xF0;
    seal(&mut half_saved, FIRST_COPY, 66, FIRST_COPY as u32);

    let mut in_redo = version_1();
    in_redo.copy_within(FIRST_COPY..FIRST_COPY + 512, 1536);
    in_redo[1536 + SCORE] = 0xF1;
    seal(&mut in_redo, 1536, 66, 1024);
    in_redo[4] += 1;
    in_redo[32] = 1;
    seal(&mut in_redo, 0, 128, 0);

    for (file, score) in [(torn, -2), (half_saved, -16), (in_redo, -15)] {
        let drive = Drive::new();
        drive.write(FILE, file);
        assert_eq!({ zoe(&drive).unwrap().0.score }, score);
    }
}

#[test]
fn a_power_cut_or_a_full_disk_in_an_upgrade_loses_nothing() {
    let drive = Drive::new();
    drive.write(FILE, version_1());
    let changes = sim::each_failure(
        &drive,
        3,
        |drive| zoe(drive).is_ok(),
        |cut, _| {
            let (zoe, world) = zoe(cut).unwrap();
            assert_eq!((zoe.score, world), (-2, 42));
            assert!(cut.read("TEST.B01") == Some(version_1()) && cut.read("TEST.DA$").is_none());
        },
    );
    assert!(changes > 50);
}

#[test]
fn records_and_the_world_upgrade_through_every_version_between_and_ids_stay_good() {
    let drive = stocked::<Small>(&Vec::from_iter(1..=1100));
    let (gone, last) = visit::<Small, _>(&drive, |store| {
        let gone = store.id_of(2)?;
        store.commit([Change::delete(gone)])?;
        Ok((gone, store.id_of(1100)?))
    })
    .unwrap();
    let lock = Lock::take(1).unwrap();
    let mut store = NEWEST.open(&lock).unwrap();
    assert_eq!(({ store.world().sum }, store.players()), (126, 1099));
    let player = store.player(last).unwrap().unwrap();
    assert_eq!((player.score, player.data.sum, player.data.first), (1100, 3 * 76, 76));
    assert_eq!(store.leaders::<1>(0).unwrap()[0].id, last);
    let mut newcomer = Player::new(&name("New"));
    store.save(&mut newcomer).unwrap();
    assert!(newcomer.number() == 2 && store.player(gone).unwrap().is_none());
}

#[test]
fn a_store_of_version_1_that_was_used_as_a_table_becomes_one() {
    static WITH_TABLE: StoreFile<Small> = StoreFile::new(b"TEST.DAT").tables(&[Table::of::<Turned>()]);
    let mut file = version_1();
    for at in [0, 512] {
        file[at + 34] = 0;
        seal(&mut file, at, 128, 0);
    }
    let drive = Drive::new();
    drive.write("TEST.TOP", file);
    sim::boot(&drive, "");
    let row = WITH_TABLE.open(&Lock::take(1).unwrap()).unwrap().row::<Turned>(0xFE).unwrap();
    assert_eq!(row.map(|row| row.sum), Some(3 * 0xFE));
}

#[test]
fn a_record_with_no_way_to_upgrade_leaves_the_file_untouched_and_is_not_called_newer() {
    record! {
        #[record(b"SMALL   ", 8)]
        struct Stubborn {
            byte: u8,
        }
    }
    static STUBBORN: StoreFile<Stubborn, Small> = StoreFile::new(b"TEST.DAT");
    let drive = stocked::<Small>(&[1]);
    let before = drive.read(FILE);
    assert!(STUBBORN.open(&Lock::take(1).unwrap()).is_err());
    assert!(sim::notes().starts_with("TEST.DAT: has records of version 7, which this release of the door cannot"));
    assert!(drive.read(FILE) == before);
    assert_eq!(drive.names(), ["DOORJAMB.LCK", "DOORJAMB.LOG", FILE]);
}
