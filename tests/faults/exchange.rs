//! A bid and a letter go from a member's Frontier to the hub's, and the cargo comes back. In each of the three runs of
//! LEAGUE that this takes the power fails, and the mailers' line drops in the middle of each packet.

use crate::common::*;
use crate::count;
use crate::episode::spread;
use crate::files::Files;
use crate::frontier::{BEN, to_frontier};
use crate::trip::{self, Trip};
use breed::JOIN_FRONTIER;
use league::{FOLDER, LeagueBoard};
use oorandom::Rand32;
use std::fs;

const HUB: usize = 0;
const MEMBER: usize = 1;
/// The boards whose runs carry the mail, in their order.
const RUNS: [usize; 3] = [MEMBER, HUB, MEMBER];
const OUTCOME: [&str; 5] = [
    "Good ore, I hope.",
    "Ada Quill@The Pier took your offer",
    "Cargo from Ben Tide@Night Owl: 60 ore",
    "Credits 2,400 Ore 90",
    "Credits 1,600 Ore 210",
];

struct Boards([LeagueBoard; 2]);

impl Boards {
    fn set_day(&mut self, day: u8) {
        self.0.iter_mut().for_each(|board| board.date = Some((1994, 6, day)));
    }

    fn files(&self) -> [Files; 2] {
        self.0.each_ref().map(|board| Files::of(&board.drive.path("")))
    }

    fn rewind(&mut self, files: &[Files; 2]) {
        self.0.iter().zip(files).for_each(|(board, files)| files.put_in(&board.drive.path("")));
        self.set_day(1);
    }

    /// Has the governor of `board` go to the command room with `way_in` and type `keys` there. Gives all that was read.
    #[track_caller]
    fn visit(&self, board: usize, way_in: &str, keys: &[&str]) -> String {
        let call = &mut self.0[board].call(&breed::DOOR, [BEN, ADA][board].name);
        let mut read = to_frontier(call, way_in);
        keys.iter().for_each(|keys| read += &call.enter(keys).to_string());
        ends(call.hang_up(), 1);
        read
    }

    /// Starts LEAGUE, and lets it get as far as `step`, or to its end.
    fn run_until(&self, board: usize, step: u16) -> Call {
        let mut call = self.0[board].machine(FOLDER).before("TRIP.COM").boot("LEAGUE.EXE").unwrap();
        Trip(&mut call).halt_at(step);
        call.start().wait_until("LEAGUE", |call| Trip(call).steps() == step || call.poll().unwrap().is_some());
        call
    }

    /// The next day's mail flows with no fault. Each governor must then have been told all once, and have had it once.
    #[track_caller]
    fn check_next_day(&mut self, after: &str) {
        self.set_day(2);
        let [hub, member] = &self.0;
        member.mail(hub);
        // The hub's own door answers after the hub has written its packets.
        (0..2).for_each(|_| hub.mail(member));
        member.run("");
        let read = self.visit(HUB, "f", &[]) + &self.visit(MEMBER, "f", &[]);
        for words in OUTCOME {
            assert_eq!(read.matches(words).count(), 1, "after {after}, {words:?} in:\n{read}");
        }
    }
}

#[test]
fn a_deal_and_a_letter_cross_once() {
    let boards = &mut Boards([HUB, MEMBER].map(|_| LeagueBoard::new(&[&breed::DOOR], "")));
    boards.set_day(1);
    boards.0.iter().for_each(|board| _ = board.drive.write("LEAGUE/TRIP.COM", trip::program()));
    boards.visit(HUB, JOIN_FRONTIER, &["mso400\r1\r"]);
    boards.visit(MEMBER, JOIN_FRONTIER, &[]);
    let [hub, member] = &boards.0;
    hub.found_with("Night_Owl", member, "The_Pier");
    member.deliver_to(hub);
    hub.mail(member);
    member.run("");
    let sent = boards.visit(MEMBER, "f", &["sa1a", "1lGood ore, I hope.\r\ry"]);
    assert!(sent.contains("You have paid") && sent.contains("Your letter has gone"), "{sent}");

    let stages = RUNS.map(|board| {
        let files = boards.files();
        let mut call = boards.run_until(board, u16::MAX);
        assert_eq!(call.wait_exit().errorlevel, 0);
        boards.0[board].deliver_to(&boards.0[1 - board]);
        (board, files, Trip(&mut call).steps())
    });
    boards.check_next_day("no fault");

    let random = &mut Rand32::new(15);
    let mut cuts = 0;
    for (stage, (board, files, steps)) in stages.iter().enumerate() {
        // The suite cuts the hub's run, which both applies and sends, and the packet that answers.
        for step in spread(count(usize::from(*board == HUB), 6), *steps, random) {
            boards.rewind(files);
            boards.run_until(*board, step).kill();
            boards.check_next_day(&format!("a power loss at step {step} of {steps} in run {stage}"));
            cuts += 1;
        }
        for _ in 0..if stage == 0 { 0 } else { count(usize::from(*board == MEMBER), 2) } {
            boards.rewind(files);
            let packet =
                fs::read_dir(boards.0[*board].drive.path("LEAGUE/IN")).unwrap().next().unwrap().unwrap().path();
            let bytes = fs::read(&packet).unwrap();
            let length = random.rand_range(0..bytes.len() as u32) as usize;
            fs::write(packet, &bytes[..length]).unwrap();
            boards.0[*board].mail(&boards.0[1 - board]);
            boards.check_next_day(&format!("a packet cut to {length} bytes before run {stage}"));
            cuts += 1;
        }
    }
    println!("league: an exchange was cut {cuts} times");
}
