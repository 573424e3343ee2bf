//! The largest game: 800 rooms, full lists, and thousands of players.

use super::super::crowd::{multiply, name, score, set_name};
use super::super::store_file::{PLAYER_DATA, set};
use super::super::{ADA, Board, Caller, version_1};
use super::{DOOR, to_room};

/// Places in a record, from `docs/rancho-formats.md`.
const HANDLE: usize = PLAYER_DATA;
const ROOM: usize = PLAYER_DATA + 37;
const EXPERIENCE: usize = PLAYER_DATA + 269;

/// 25 rows of 32 rooms, with a facility in every seventh.
pub fn maze() -> String {
    let room = |n: i32| {
        let to = |next: i32, open: bool| if open && (1..=800).contains(&next) { next } else { 0 };
        let north = to(n - 32, true);
        let south = to(n + 32, true);
        let east = to(n + 1, n % 32 != 0);
        let west = to(n - 1, n % 32 != 1);
        let special = if n % 7 == 0 { 1 + n / 7 % 9 } else { 0 };
        format!(
            "room {n}\r\n desc in suite {n} of the new wing, where the paint is still wet and every door has the same \
             number.\r\n special {special}\r\n north {north}\r\n south {south}\r\n east {east}\r\n west {west}\r\nend\r\n"
        )
    };
    (1..=800).map(room).collect()
}

/// Gives a copied player a handle, a room and some experience of their own.
pub fn vary(record: &mut [u8], number: u16) {
    set_name(record, HANDLE, number);
    set(record, ROOM, &(1 + number % 800).to_le_bytes());
    set(record, EXPERIENCE, &score(number).to_le_bytes()[..4]);
}

/// The same in a store of the first release.
fn vary_version_1(record: &mut [u8], number: u16) {
    set_name(record, version_1::PLAYER_DATA, number);
    set(record, version_1::PLAYER_DATA + 37, &(1 + number % 800).to_le_bytes());
    set(record, version_1::PLAYER_DATA + 248, &score(number).to_le_bytes()[..4]);
}

/// Gives a new board the largest maze and lists, the usual employees, and guests up to `players`. The next caller is the
/// last of them.
pub fn crowded(board: Board, players: u16) -> Board {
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
    let store = board.read("RANCHO.USR");
    let vary = if version_1::is_store(&store) { vary_version_1 } else { vary };
    board.write("RANCHO.USR", multiply(store, players, vary));
    // The door makes the roster again.
    fs_err::remove_file(board.path("RANCHO.WHO")).expect("the call has made it");
    board.expect(Caller { name: &name(players), ..ADA });
    visit();
    board
}
