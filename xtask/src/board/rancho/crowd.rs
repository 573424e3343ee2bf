//! The largest game: 800 rooms, full lists, and thousands of players.

use super::super::{ADA, Board, Caller};
use super::{DOOR, to_room};
use crc::{CRC_32_ISO_HDLC, Crc};

/// The store's layout, from `docs/store.md`.
const SECTOR: usize = 512;
const GROUP: usize = 1024;
const INDEX: usize = 20 * GROUP;
const PLAYERS_AT: usize = 30;
/// Places in a record, from `docs/rancho.md`.
const NUMBER: usize = 8;
const NAME: usize = 10;
const SCORE: usize = 55;
const HANDLE: usize = 63;
const ROOM: usize = 100;
const EXPERIENCE: usize = 311;

/// 25 rows of 32 rooms, with a facility in every seventh.
fn maze() -> String {
    let room = |n: i32| {
        let to = |next: i32, open: bool| if open && (1..=800).contains(&next) { next } else { 0 };
        let (north, south, east, west) =
            (to(n - 32, true), to(n + 32, true), to(n + 1, n % 32 != 0), to(n - 1, n % 32 != 1));
        let special = if n % 7 == 0 { 1 + n / 7 % 9 } else { 0 };
        format!(
            "room {n}\r\n desc in suite {n} of the new wing, where the paint is still wet and every door has the same \
             number.\r\n special {special}\r\n north {north}\r\n south {south}\r\n east {east}\r\n west {west}\r\nend\r\n"
        )
    };
    (1..=800).map(room).collect()
}

fn record_at(number: usize) -> usize {
    4 * SECTOR + (number - 1) / GROUP * (INDEX + GROUP * 2 * SECTOR) + INDEX + (number - 1) % GROUP * 2 * SECTOR
}

/// Seals the first `size` bytes of `block`, and writes both its copies.
fn put(store: &mut Vec<u8>, at: usize, block: &mut [u8], size: usize) {
    let crc = Crc::<u32>::new(&CRC_32_ISO_HDLC).checksum(&block[4..size]) ^ at as u32;
    block[..4].copy_from_slice(&crc.to_le_bytes());
    store.resize(store.len().max(at + 2 * SECTOR), 0);
    store[at..][..2 * SECTOR].copy_from_slice(&block.repeat(2));
}

/// Copies the last player until there are `players`, each with a name, a room and some experience of their own.
fn multiply(mut store: Vec<u8>, players: u16) -> Vec<u8> {
    let word = |at: usize| usize::from(u16::from_le_bytes([store[at], store[at + 1]]));
    let (size, last, mut header) = (word(PLAYERS_AT - 2), word(PLAYERS_AT), store[..SECTOR].to_vec());
    let mut record = store[record_at(last)..][..SECTOR].to_vec();
    for number in last as u16 + 1..=players {
        let (name, experience) = (format!("Player {number}"), u64::from(number) * 7919 % 97);
        let mut set = |at: usize, bytes: &[u8]| record[at..][..bytes.len()].copy_from_slice(bytes);
        [NAME, HANDLE].into_iter().for_each(|at| set(at, &[&[name.len() as u8], name.as_bytes()].concat()));
        set(NUMBER, &number.to_le_bytes());
        set(ROOM, &(1 + number % 800).to_le_bytes());
        set(SCORE, &experience.to_le_bytes());
        set(EXPERIENCE, &experience.to_le_bytes()[..4]);
        put(&mut store, record_at(number.into()), &mut record, size);
    }
    header[PLAYERS_AT..][..2].copy_from_slice(&players.to_le_bytes());
    put(&mut store, 0, &mut header, 128);
    store
}

/// A board with the largest maze and lists, the usual employees, and guests up to `players`. The next caller is the
/// last of them.
pub fn crowded(players: u16) -> Board {
    let board = Board::new(&DOOR);
    let list = |stem: &str, count| String::from_iter((1..=count).map(|n| format!("{stem}{n}\r\n")));
    let lists = [("BOYSNAME", "Al", 600), ("GIRLNAME", "Bea", 600), ("LASTNAME", "Cole", 1200)];
    for (file, stem, count) in lists.into_iter().chain([("SEXTOYS", "Toy ", 255), ("DEFENSE", "Shrug ", 255)]) {
        board.write(&format!("{file}.LST"), list(stem, count));
    }
    board.write("MAZE.CTL", maze());
    let visit = || {
        let call = &mut board.machine().cycles(100_000).turbo().call(&format!("{} /IDLE=0", DOOR.command));
        to_room(call.wait_for("Press a key"));
        assert_eq!(call.hang_up().wait_exit().errorlevel, 1);
    };
    visit();
    board.write("RANCHO.USR", multiply(board.read("RANCHO.USR"), players));
    // The door makes the roster and the index again.
    fs_err::remove_file(board.path("RANCHO.WHO")).expect("the call has made it");
    board.expect(Caller { name: &format!("Player {players}"), ..ADA });
    visit();
    board
}
