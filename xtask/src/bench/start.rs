//! How soon a door starts, and how cheaply it waits. Ours and other people's go through the same steps.

use super::{Plan, Report, millis};
use doorjamb_dosbox::{Call, Fossil, Machine, Multitasker, Screen};
use std::thread::sleep;
use std::time::Duration;

/// What the best of the other doors in `docs/figures.md` does.
const FIRST_SCREEN: Duration = Duration::from_millis(580);
const BUSY: f64 = 0.0026;
const SAMPLES: u32 = 200;

/// Whether there is more to see than a word or two.
pub fn is_real(screen: &Screen) -> bool {
    screen.rows().concat().chars().filter(|char| !char.is_whitespace()).count() >= 80
}

/// Makes a call, and gives the time to its first screen. The host notices that a little late, and never early.
pub fn first_screen(machine: &Machine, command: &str) -> (Call, Duration) {
    let mut call = machine.call(command);
    let time = call.wait_screen("a first screen", is_real).elapsed();
    (call, time)
}

/// The share of the processor that a waiting door uses.
fn busy(call: &mut Call, multitasker: Multitasker) -> f64 {
    let probe = call.settle().probe();
    if multitasker != Multitasker::None {
        return probe.busy_share(Duration::from_secs(2));
    }
    let awake = (0..SAMPLES).filter(|_| {
        sleep(Duration::from_millis(7));
        !probe.sample().halted
    });
    awake.count() as f64 / f64::from(SAMPLES)
}

/// Hangs up. Not every door notices.
pub fn hang_up(mut call: Call) {
    let until = call.hang_up().elapsed() + Duration::from_secs(15);
    let _ = call.try_wait_until("the door to end", |call| call.elapsed() > until);
}

/// Measures calls to a door that has been called before. Only `ours` has budgets.
pub fn later_calls(report: &mut Report, machine: &Machine, command: &str, ours: bool) {
    let mut soonest = Duration::MAX;
    for (host, multitasker) in
        [("DOS", Multitasker::None), ("Windows", Multitasker::Windows), ("DESQview", Multitasker::Desqview)]
    {
        let (mut call, time) = first_screen(&machine.clone().multitasker(multitasker), command);
        soonest = soonest.min(time);
        let share = busy(&mut call, multitasker);
        let what = format!("Processor used at the first prompt, {host}");
        let percent = |share: f64| format!("{:.2}%", share * 100.0);
        if ours && multitasker != Multitasker::None {
            report.judge(&what, percent(share), percent(BUSY), share <= BUSY);
        } else {
            report.note(&what, percent(share));
        }
        hang_up(call);
    }
    let what = "Start to the first screen, least of three calls";
    if ours {
        report.within(what, soonest, FIRST_SCREEN)
    } else {
        report.note(what, millis(soonest))
    }
    let mut call = machine.boot(command).expect("the machine boots");
    let timing = call.timed_start().expect("the door shows a screen");
    report.note("Start to the first byte", millis(timing.first_byte));
    report.note(&format!("Start to the first prompt, after {} bytes", timing.bytes), millis(timing.last_byte));
    report.with_disk("  with the disk", timing.last_byte, call.probe().counters_at_last_byte(), None);
    hang_up(call);
}

pub fn measure(report: &mut Report, plan: &Plan, fossil: Option<&Fossil>) {
    let board = plan.board();
    let memory = board.summary.memory.div_ceil(1024);
    report.at_most("Memory, KB; these calls run with no more free", memory as usize, plan.memory_kb.into());
    let steady = board.summary.steady_memory.div_ceil(1024);
    let usual = board.summary.usual_memory.div_ceil(1024);
    report.at_most("Memory in which an ordinary call loads nothing twice, KB", usual as usize, 384);
    report.note("The same for any call, KB", steady);
    report.note("EXE, bytes", board.summary.exe);
    let machine = board.machine().rate(38_400).free_kb(memory as u16);
    let machine = fossil.into_iter().cloned().fold(machine, Machine::fossil);
    let (mut call, time) = first_screen(&machine, plan.door.command);
    report.within("Start to the first screen, on the very first call", time, FIRST_SCREEN);
    report.note("Start to the first prompt, on the very first call", millis(call.wait_for("Press a key").elapsed()));
    hang_up(call);
    later_calls(report, &machine, plan.door.command, true);
}
