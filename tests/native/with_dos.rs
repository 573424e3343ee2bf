//! One folder, used by the EXE and by the native door.

use super::*;
use doorjamb_dosbox::{Call, Machine};

/// Calls the EXE on today's date, which is all that the native door can have.
fn call_dos(board: &Board) -> Call {
    Machine::new(&board.drive).dir("DOOR").rate(115_200).cycles(30_000).call(board.door.command)
}

fn call_native(board: &Board) -> Native {
    Native::start(&board.path(""), Wiring::Pty, &format!("{} DOOR.SYS", board.door.name), 24)
}

fn hang_up(mut call: Call) {
    assert_eq!(call.hang_up().wait_exit().errorlevel, 1);
}

#[track_caller]
fn assert_log_has_only_calls(board: &Board) {
    check_log(board, &[]);
    let log = board.text("DOORJAMB.LOG");
    assert!(log.contains("COM1") && log.contains("terminal"), "{log}");
}

/// Makes a move, in a new game if that ends this one, and gives the screen.
pub fn advance(door: &Door, seat: &mut impl Seat) -> Screen {
    let keys = (door.next_move)(&seat.look()).unwrap();
    let mut screen = seat.enter(&keys);
    while (door.next_move)(&screen).is_none() {
        assert!(screen.contains("deals the next"), "{screen:?}");
        screen = seat.enter("\r");
    }
    screen
}

/// `state` reads from the screen what must carry over.
fn game_in_hand_goes_from_dos_to_native_and_back(door: &'static Door, choice: &str, state: fn(&Screen) -> String) {
    let board = Board::new(door);
    board.expect(Caller { name: "Zoé Quill", ..ADA });
    let mut dos = call_dos(&board);
    door.begin(&mut dos, choice);
    let first = state(&advance(door, &mut dos));
    hang_up(dos);
    let native = &mut call_native(&board);
    assert_eq!(state(&door.begin(native, "\r")), first);
    let second = state(&advance(door, native));
    assert_ne!(second, first);
    native.hang_up().ends(1);
    let mut dos = call_dos(&board);
    assert_eq!(state(&door.begin(&mut dos, "\r")), second);
    hang_up(dos);
    assert_log_has_only_calls(&board);
}

#[test]
fn a_cover11_player_goes_from_dos_to_native_and_back() {
    let state = |screen: &Screen| format!("{:?} {}", cover11::table(screen), figure(screen, "Points"));
    game_in_hand_goes_from_dos_to_native_and_back(&cover11::DOOR, "p", state);
}

#[test]
fn a_guppies_player_goes_from_dos_to_native_and_back() {
    let state = |screen: &Screen| format!("{:?} {}", guppies::turned(screen), figure(screen, "Bankroll"));
    game_in_hand_goes_from_dos_to_native_and_back(&guppies::DOOR, "p", state);
}

#[test]
fn a_breed_player_goes_from_dos_to_native_and_back() {
    let state = |screen: &Screen| format!("{} {}", screen.row(0), figure(screen, "Credits"));
    game_in_hand_goes_from_dos_to_native_and_back(&breed::DOOR, breed::FIRST_COLONY, state);
}

#[test]
fn a_rancho_player_goes_from_dos_to_native_and_back() {
    let board = Board::new(&rancho::DOOR);
    board.write("MAZE.CTL", rancho::park()).write("RANCHO.CFG", rancho::PARK_CONFIG);
    let mut dos = call_dos(&board);
    dos.wait_for("Press a key").enter(" ");
    assert!(dos.enter("yThe Duke\rms").contains("pins a badge on The Duke"));
    rancho::to_room(&mut dos);
    assert!(dos.enter("s").contains("in the chapel"));
    hang_up(dos);
    let native = &mut call_native(&board);
    assert!(rancho::to_room(native.wait_for("Press a key")).last().unwrap().contains("in the chapel"));
    assert!(native.enter("nw").contains("in booth 9"));
    native.hang_up().ends(1);
    let mut dos = call_dos(&board);
    assert!(rancho::to_room(dos.wait_for("Press a key")).last().unwrap().contains("in booth 9"));
    hang_up(dos);
    assert!(Folder(doorjamb_dosbox::Drive::at(board.path(""))).run("rancho /LIST").1.contains("The Duke"));
    assert_log_has_only_calls(&board);
}

#[test]
fn the_built_in_defaults_are_those_of_the_dos_door_byte_for_byte() {
    for door in xtask::doors().unwrap() {
        let dos = Folder::empty();
        let native = Folder::empty();
        xtask::install(&door, &dos.path("")).unwrap();
        let (errorlevel, printed) = native.run(&format!("{door} /DEFAULTS"));
        let assets = Folder(doorjamb_dosbox::Drive::at(xtask::root().join("assets").join(&door)));
        let names = Vec::from_iter(assets.names().into_iter().filter(|name| name.ends_with('_')));
        assert!(errorlevel == 0 && printed.starts_with(&format!("{} files are written", names.len())), "{printed}");
        assert_eq!(native.names(), names);
        names.iter().for_each(|name| assert!(native.read(name) == dos.read(name), "{name}"));
    }
}

#[test]
fn a_native_node_waits_for_a_lock_that_is_held_in_dosbox_x() {
    let board = Board::new(&guppies::DOOR);
    let mut holder = guppies::stall_with_the_lock(board.machine());
    let waiter = &mut Native::start(&board.path(""), Wiring::Pty, "cover11 DOOR.SYS", 24);
    waiter.wait_deaf("the door to wait", |call| call.sleeps());
    holder.wait_emulated(std::time::Duration::from_secs(2));
    assert!(!board.path("COVER11.DAT").exists());
    holder.kill();
    waiter.wait_for("Hello, Ada Quill").send(" q").ends(0);
    assert!(board.path("COVER11.DAT").exists());
}

/// Locks all of a file, as a backup program may, until the result is dropped.
fn lock_whole(board: &Board, name: &str) -> std::fs::File {
    let file = std::fs::File::options().write(true).open(board.path(name)).unwrap();
    rustix::fs::fcntl_lock(&file, rustix::fs::FlockOperation::LockExclusive).unwrap();
    file
}

#[test]
fn a_dos_node_waits_for_a_lock_file_or_a_data_file_that_the_host_has_locked() {
    let board = Board::new(&cover11::DOOR);
    call_native(&board).wait_for("Press a key").send(" q").ends(0);
    for name in ["DOORJAMB.LCK", "COVER11.DAT"] {
        let held = lock_whole(&board, name);
        let mut dos = Machine::new(&board.drive).dir("DOOR").rate(115_200).call(board.door.command);
        dos.wait_until("the title", |call| call.bytes().len() > 80).wait_emulated(std::time::Duration::from_secs(5));
        assert!(!dos.screen().contains("Hello"), "{name} held nothing up");
        drop(held);
        dos.wait_for("Hello, Ada Quill").send(" ").wait_for("Your choice");
        hang_up(dos);
    }
    assert_log_has_only_calls(&board);
}

#[test]
fn dos_callers_play_beside_busy_native_nodes() {
    use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

    /// Stops the native nodes even if the test fails.
    struct Finish<'a>(&'a AtomicBool);
    impl Drop for Finish<'_> {
        fn drop(&mut self) {
            self.0.store(true, Relaxed);
        }
    }

    let board = Board::new(&cover11::DOOR);
    let folder = &board.path("");
    let finished = &AtomicBool::new(false);
    std::thread::scope(|scope| {
        let _finish = Finish(finished);
        for node in 2..5 {
            scope.spawn(move || {
                for caller in (0..).take_while(|_| !finished.load(Relaxed)) {
                    let command = format!("cover11 /NAME=Caller_{node}_{caller} /NODE={node} /CHARSET=CP437");
                    Native::start(folder, Wiring::Pipes, &command, 24).send(" pqq").end_input().wait_exit();
                }
            });
        }
        for name in ["Ada Quill", "Bo Reed", "Cy Marsh"] {
            let mut dos = call_dos(board.expect(Caller { name, ..ADA }));
            // A door that waits for the lock looks settled, so only its words tell that it has answered.
            dos.wait_for("Press a key").send(" ").wait_for("Your choice").send("p").wait_for("Q menu");
            hang_up(dos);
        }
    });
    check_log(&board, &[]);
    assert!(board.text("DOORJAMB.LOG").contains("Caller 4"));
}
