//! Several nodes at once. One thread runs at a time and a seed picks the next, so a failure can be repeated.

use oorandom::Rand32;
use std::cell::OnceCell;
use std::prelude::rust_2024::*;
use std::sync::{Arc, Condvar, Mutex};

struct Rota {
    running: Vec<usize>,
    current: usize,
    random: Rand32,
}

impl Rota {
    fn pick(&mut self) {
        if !self.running.is_empty() {
            self.current = self.running[self.random.rand_range(0..self.running.len() as u32) as usize];
        }
    }
}

type Shared = Arc<(Mutex<Rota>, Condvar)>;

thread_local! {
    static SEAT: OnceCell<(usize, Shared)> = const { OnceCell::new() };
}

/// Lets another node run, one time in `odds`, and waits for this one's turn.
pub fn offer(odds: u32) {
    let Some((node, shared)) = SEAT.with(|seat| seat.get().cloned()) else { return };
    let mut rota = shared.0.lock().unwrap();
    if rota.current == node && rota.random.rand_range(0..odds) == 0 {
        rota.pick();
        shared.1.notify_all();
    }
    drop(shared.1.wait_while(rota, |rota| rota.current != node));
}

/// Hands the turn on when a node ends, even by a panic.
struct Leave(usize, Shared);

impl Drop for Leave {
    fn drop(&mut self) {
        let mut rota = self.1.0.lock().unwrap();
        rota.running.retain(|&node| node != self.0);
        rota.pick();
        self.1.1.notify_all();
    }
}

/// Runs `work` as each of the nodes 1 to `nodes`, which may change places at any file operation. Each must `boot`.
pub fn together<T: Send>(seed: u64, nodes: u16, work: impl Fn(u16) -> T + Sync) -> Vec<T> {
    let rota = Rota { running: (1..=nodes.into()).collect(), current: 1, random: Rand32::new(seed) };
    let shared = Shared::new((Mutex::new(rota), Condvar::new()));
    let run = |node: u16| {
        let _leave = Leave(node.into(), shared.clone());
        SEAT.with(|seat| seat.get_or_init(|| (node.into(), shared.clone())).0);
        drop(shared.1.wait_while(shared.0.lock().unwrap(), |rota| rota.current != node.into()));
        work(node)
    };
    std::thread::scope(|scope| {
        let threads: Vec<_> = (1..=nodes).map(|node| scope.spawn(move || run(node))).collect();
        threads.into_iter().map(|thread| thread.join().expect("a node panicked")).collect()
    })
}
