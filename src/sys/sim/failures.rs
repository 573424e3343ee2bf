//! Every way that one piece of work can fail.

use super::drive::Drive;
use super::volume::Fault;

/// Runs `work` on one fork of `drive` after another: with each change in turn struck by each fault, `seeds` ways,
/// and then with the disk filling at every 199th byte. `check` gets each fork, repaired, and whether `work` said
/// that it had succeeded. Gives the number of changes that `work` makes.
pub fn each_failure(
    drive: &Drive,
    seeds: u64,
    work: impl Fn(&Drive) -> bool,
    mut check: impl FnMut(&Drive, bool),
) -> usize {
    let mut strike = |changes, fault, seed| {
        let fork = drive.fork();
        fork.fail_after(changes, fault, seed + changes as u64 * seeds);
        let succeeded = work(&fork);
        let struck = fork.repair();
        assert!(struck || succeeded, "the work fails with no fault");
        check(&fork, succeeded);
        struck
    };
    let mut changes = 0;
    while strike(changes, Fault::BadWrite, 0) {
        (0..seeds).for_each(|seed| _ = strike(changes, Fault::PowerCut, seed));
        changes += 1;
    }
    for room in (0..).step_by(199) {
        let fork = drive.fork();
        fork.set_room(Some(room));
        let succeeded = work(&fork);
        fork.set_room(None);
        check(&fork, succeeded);
        if succeeded {
            break;
        }
    }
    changes
}
