//! A run with no command: read what has come, write what must go, and rewrite the bulletins.

use super::hub::HubRun;
use super::mailer::Inbound;
use super::membership::Standing;
use super::{LeagueGames, Run, bulletin, member};
use crate::door::report::output::Stdout;
use crate::door::stop::Stop;
use crate::{done, report, say};

/// Refuses a command that needs a league, on a board that has never been in one.
pub fn require_league(run: &Run) -> Result<(), Stop> {
    if run.me.standing() != Standing::None {
        return Ok(());
    }
    report!("This board is in no league. Join one with /JOIN=file, or found one with /NEW=Name /BOARD=Name");
    Err(Stop::Setup)
}

/// An exchange that the sysop has asked for by itself, and that says so when it finds nothing to do.
pub fn exchange_aloud<G: LeagueGames>(run: &mut Run) -> Result<(), Stop> {
    exchange::<G>(run)?;
    if run.packets_read + run.packets_written == 0 {
        say!(&mut Stdout, "Nothing has come, and nothing need go.\n");
    }
    Ok(())
}

#[inline(never)]
pub fn exchange<G: LeagueGames>(run: &mut Run) -> Result<(), Stop> {
    require_league(run)?;
    let last_run = run.me.age;
    run.me.read_clock();
    if run.me.age != last_run {
        // A native door's folder is empty until its first call, so this is only a daily warning.
        let _ = run.doors.check_folders();
    }
    member::notice_changes_to_doors(run);
    // What has been done before a fault is still worth saving.
    let carried = carry_mail::<G>(run);
    run.me.save().and(carried)?;
    if run.packets_read + run.packets_written != 0 {
        done!("Packets read: {}. Written: {}", run.packets_read, run.packets_written);
    }
    bulletin::write_once::<G>(run)
}

#[inline(never)]
fn carry_mail<G: LeagueGames>(run: &mut Run) -> Result<(), Stop> {
    read_inbound::<G>(run)?;
    if run.me.is_hub() {
        HubRun::send_all::<G>(run)?;
        member::read_own_packet::<G>(run)?;
    } else if run.me.standing() != Standing::Out || run.packets_read != 0 {
        member::send::<G>(run)?;
    }
    member::tend_doors::<G>(run);
    Ok(())
}

#[inline(never)]
fn read_inbound<G: LeagueGames>(run: &mut Run) -> Result<(), Stop> {
    let inbound = &mut Inbound::new();
    let mut is_first_batch = true;
    while inbound.gather(run) {
        // A packet for this board as a member comes first, since it may say that another board is now the hub.
        for packet in inbound.for_member() {
            member::read_packet::<G>(run, &packet.path(run.config))?;
        }
        if !run.me.is_hub() {
            inbound.discard_those_for_hub(run);
            continue;
        }
        if core::mem::take(&mut is_first_batch) {
            member::send::<G>(run)?;
        }
        HubRun::read_batch::<G>(run, inbound)?;
    }
    Ok(())
}
