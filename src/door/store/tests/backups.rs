//! A backup that is made while other nodes play.

use super::transactions::{GAME, Game, NEWS, Planet, notes, play};
use super::*;
use crate::door::jobs::backup::{back_up_in_turns, restore};
use core::sync::atomic::{AtomicBool, Ordering::Relaxed};

const FILES: &[&[u8]] = &[b"TEST.DAT", b"TEST.JNL", b"TEST.TAB", b"TEST.TXT"];
const PLAYERS: u16 = 1020;

/// Move `turn` changes all four files, and now and then adds a player.
fn make_move(drive: &Drive, store: &mut Game, turn: u8, spread: u16) -> Result<(), Stop> {
    let mut mover = store.player_numbered(1 + u16::from(turn) % spread * 7)?.unwrap();
    mover.score += 1;
    let planet = Planet { number: 1, ore: turn.into() };
    store.commit([
        Change::world(&Small([turn; 3])),
        Change::put(&planet),
        Change::post(Envelope::public(NEWS, PlayerId::NOBODY), &Small([turn; 3])),
    ])?;
    store.save(&mut mover)?;
    if turn.is_multiple_of(2) {
        store.save(&mut player(&format!("New {turn}"), 0))?;
    }
    drive.write("TEST.TXT", [vec![0; 20_000], vec![turn; 9000 + usize::from(turn)]].concat());
    Ok(())
}

fn save_again(store: &mut Game, count: u16) -> Result<(), Stop> {
    let mut players = Vec::from_iter((1..=count).map(|number| store.player_numbered(number).unwrap().unwrap()));
    store.commit(players.iter_mut().map(Change::save))
}

/// Checks that the game is as some move left it, and gives that move.
fn last_move(drive: &Drive) -> u8 {
    let turn = play(drive, |store| {
        let turn = store.world().0[0];
        let mut total = 0;
        let mut scan = Scan::default();
        while let Some(&entry) = store.next_player(&mut scan)? {
            assert_eq!({ entry.score }, { store.player_numbered(scan.number)?.unwrap().score });
            total += entry.score;
        }
        assert_eq!((total, store.players()), (turn.into(), PLAYERS + u16::from(turn / 2)));
        assert_eq!(store.row::<Planet>(1)?.map(|planet| planet.ore), Some(turn.into()));
        assert_eq!(notes(store, NEWS, PlayerId::NOBODY, NoteId::NONE)?.last(), Some(&turn));
        Ok(turn)
    });
    let turn = turn.unwrap();
    assert!(drive.read("TEST.TXT").unwrap()[20_000..] == vec![turn; 9000 + usize::from(turn)]);
    assert_eq!(sim::notes(), "");
    turn
}

#[test]
fn a_backup_among_busy_nodes_is_the_game_at_one_moment() {
    let start = Drive::new();
    play(&start, |store| {
        store.import(|all| (1..=PLAYERS).try_for_each(|number| all.save(&mut player(&format!("P{number}"), 0))))?;
        make_move(&start, store, 1, 1)
    })
    .unwrap();
    // The last of these changes more rows at once than a header can list, so that backup has to start again.
    for (seed, moves, spread, burst) in [(1, 20, 3, 0), (2, 100, 100, 0), (3, 20, 9, 31)] {
        let drive = start.fork();
        let is_done = AtomicBool::new(false);
        drive.take_counters();
        sim::together(seed, 2, |node| {
            sim::boot(&drive, "");
            if node == 1 {
                back_up_in_turns(&Lock::take(1).unwrap(), 1, FILES).unwrap();
                return is_done.store(true, Relaxed);
            }
            for turn in (2..moves).take_while(|_| !is_done.load(Relaxed)) {
                make_move(&drive, &mut GAME.open(&Lock::take(2).unwrap()).unwrap(), turn, spread).unwrap();
                if turn == 5 {
                    save_again(&mut GAME.open(&Lock::take(2).unwrap()).unwrap(), burst).unwrap();
                }
                crate::sys::idle();
            }
        });
        let longest = drive.take_counters().longest_lock;
        assert!(longest.as_secs() < 2, "{seed}: {longest:?}");
        sim::boot(&drive, "");
        restore(&Lock::take(1).unwrap(), FILES, b"TEST.001").unwrap();
        assert!(last_move(&drive) > 9, "moves were made during the backup");
        assert!(drive.read("NOD00001.BAK").is_none());
    }
    for changes in (0..).step_by(23) {
        let cut = start.fork();
        cut.fail_after(changes, sim::Fault::PowerCut, changes as u64);
        sim::boot(&cut, "");
        let _ = back_up_in_turns(&Lock::take(1).unwrap(), 1, FILES);
        let has_struck = cut.repair();
        assert_eq!(play(&cut, |store| Ok((store.world().0[0], store.players()))), Ok((1, PLAYERS)));
        assert!(has_struck || cut.read("TEST.001").is_some());
        if !has_struck {
            break;
        }
    }
}
