use super::*;
use crate::sys::sim::{self, Drive};

fn open(bytes: &[u8]) -> (Drive, Disk) {
    let drive = Drive::new();
    drive.write("A", bytes);
    sim::boot(&drive, "");
    (drive, Disk::open(b"A", Open::Update).unwrap())
}

#[test]
fn asking_the_length_moves_no_read_or_write() {
    let ((drive, mut disk), mut pair) = (open(b"abcdef"), [0; 2]);
    assert_eq!((disk.length(), disk.read(&mut pair), &pair), (Ok(6), Ok(2), b"ab"));
    assert_eq!((disk.length(), disk.write(b"X")), (Ok(6), Ok(())));
    disk.length().unwrap();
    let mut out = Writer::new(disk, &mut pair);
    out.write(b"YZ");
    out.finish().unwrap();
    assert_eq!(drive.read("A").unwrap(), b"abXYZf");
}

#[test]
fn dos_is_asked_only_for_the_seeks_that_matter() {
    let ((drive, mut disk), mut pair) = (open(b"abcdef"), [0; 2]);
    drive.take_counters();
    disk.seek(5);
    [0, 2, 4, 1].into_iter().for_each(|at| disk.read_at(at, &mut pair).unwrap());
    assert_eq!((drive.take_counters().seeks, &pair), (1, b"bc"));
}

#[test]
fn a_text_file_knows_where_each_line_begins_whatever_its_buffer() {
    for size in 3..12 {
        let (_drive, disk) = open("\u{FEFF}né\nto\n\x1Aend".as_bytes());
        let (mut buffer, line) = (vec![0; size], &mut Line::new());
        let mut file = TextFile::new(disk, &mut buffer, Stop::Disk).unwrap();
        assert_eq!((file.next_line(line), file.position()), (Ok(Some(&b"n\x82"[..])), 7));
        for (at, first) in [(7, &b"to"[..]), (0, b"n\x82")] {
            file.jump(at);
            assert_eq!(file.next_line(line), Ok(Some(first)));
        }
        assert_eq!(file.next_line(line), Ok(Some(&b"to"[..])));
        assert_eq!([file.byte(), file.byte()], [Ok(None); 2]);
    }
}

#[test]
fn a_file_that_another_program_holds_is_waited_for_30_seconds_and_a_folder_for_3() {
    let (drive, disk) = open(b"abc");
    drop(disk);
    drive.refuse("A", usize::MAX);
    drive.write("FOLDER\\B", "");
    for (name, seconds) in [(&b"A"[..], 30), (b"FOLDER", 3)] {
        let start = sys::millis();
        assert!(Disk::find(name, Open::Update).is_err());
        assert_eq!((sys::millis() - start) / 1000, seconds);
    }
}
