//! An emulator never outlives its owner.

use std::io::{BufRead, BufReader};
use std::process::{Command, Stdio};
use std::time::{Duration, Instant};
use std::{env, fs, thread};

use doorjamb_dosbox::{Call, Drive, Machine};

fn boot() -> Call {
    Machine::new(&Drive::new()).boot("REM").unwrap()
}

fn is_running(process: u32) -> bool {
    fs::read_to_string(format!("/proc/{process}/stat")).is_ok_and(|stat| !stat.contains(") Z "))
}

#[test]
fn it_outlives_the_thread_that_booted_it_and_dies_when_dropped() {
    let mut call = thread::spawn(boot).join().unwrap();
    let process = call.wait_emulated(Duration::from_millis(100)).process_id();
    assert!(is_running(process));
    call.kill();
    assert!(!is_running(process));
}

/// Runs itself a second time, as the owner that gets killed.
#[test]
fn it_dies_with_a_killed_owner() {
    if env::var_os("DOORJAMB_OWNER").is_some() {
        let call = boot();
        eprintln!("emulator {}", call.process_id());
        std::io::stdin().read_line(&mut String::new()).unwrap();
        return;
    }
    let litter = tempfile::tempdir().unwrap();
    let mut owner = Command::new(env::current_exe().unwrap());
    owner.args(["it_dies_with_a_killed_owner", "--nocapture"]).env("DOORJAMB_OWNER", "1").env("TMPDIR", litter.path());
    let mut owner = owner.stdin(Stdio::piped()).stdout(Stdio::null()).stderr(Stdio::piped()).spawn().unwrap();
    let mut said = BufReader::new(owner.stderr.take().unwrap()).lines().map(Result::unwrap);
    let process = said.find_map(|line| line.strip_prefix("emulator ")?.parse().ok()).unwrap();
    assert!(is_running(process));
    owner.kill().unwrap();
    owner.wait().unwrap();
    let began = Instant::now();
    while is_running(process) {
        assert!(began.elapsed() < Duration::from_secs(60), "emulator {process} is still running");
        thread::sleep(Duration::from_millis(10));
    }
}
