//! A league of simulated boards, with the real LEAGUE on each and a mailer that the test works.

use super::drive::Drive;
use super::node::controls::{boot, notes, set_seed};
use super::port::controls::type_blind;
use core::marker::PhantomData;
use doorjamb::prelude::Stop;
use doorjamb::prelude::league::{LeagueGames, run};
use std::prelude::rust_2024::*;

/// A packet that a mailer has taken.
#[derive(Clone)]
pub struct Mail {
    /// The number of the board that it is for.
    pub to: usize,
    /// The name of its file.
    pub name: String,
    /// The file.
    pub bytes: Vec<u8>,
}

/// Boards that play the games `G`, each with its doors and LEAGUE in the root of its drive. They are numbered from 1,
/// and named `Board 1` and so on.
pub struct SimulatedLeague<G> {
    /// Their drives. Board 1 is the first.
    pub drives: Vec<Drive>,
    /// The number of the hub.
    pub hub: usize,
    games: PhantomData<G>,
}

impl<G: LeagueGames> SimulatedLeague<G> {
    /// Has the first board found a league, and the others join it. No mail has moved yet. LEAGUE serves a door once its
    /// store is there, or a file with its program's name.
    pub fn found(drives: Vec<Drive>) -> Self {
        let league = Self { drives, hub: 1, games: PhantomData };
        set_seed(league.drives.len() as u64);
        league.run(1, "/NEW=Test_League /BOARD=Board_1");
        for board in 2..=league.drives.len() {
            league.run(1, &format!("/INVITE=Board_{board}"));
            league.join(board, &format!("BOARD{board:03}.INV"));
        }
        league
    }

    /// A board's drive.
    pub fn drive(&self, board: usize) -> &Drive {
        &self.drives[board - 1]
    }

    /// Carries the hub's `file` to a board, which joins with it.
    #[track_caller]
    pub fn join(&self, board: usize, file: &str) {
        self.drive(board).write(file, self.drive(self.hub).read(file).expect("the hub has written the file"));
        self.run(board, &format!("/JOIN={file}"));
    }

    /// Runs LEAGUE on a board, with someone at the keyboard. An error is what would be its errorlevel.
    pub fn try_run(&self, board: usize, command_line: &str) -> Result<(), Stop> {
        boot(self.drive(board), command_line);
        type_blind(&b"the quick brown fox jumps over the lazy dog ".repeat(2));
        run::<G>()
    }

    /// The same, for a run that must succeed.
    #[track_caller]
    pub fn run(&self, board: usize, command_line: &str) {
        let result = self.try_run(board, command_line);
        assert_eq!(result, Ok(()), "LEAGUE {command_line} on board {board}: {}", notes());
    }

    /// Empties a board's file boxes.
    pub fn take_mail(&self, board: usize) -> Vec<Mail> {
        let drive = self.drive(board);
        let take = |path: String| {
            let (to, name) = path.strip_prefix("OUT\\")?.split_once('\\')?;
            let mail = Mail { to: to.parse().ok()?, name: name.into(), bytes: drive.read(&path)? };
            drive.remove(&path);
            Some(mail)
        };
        drive.names().into_iter().filter_map(take).collect()
    }

    /// Puts a packet in its board's inbound, under another name if its own is taken, and gives its path there.
    pub fn deliver(&self, mail: &Mail) -> String {
        let drive = self.drive(mail.to);
        let stem = mail.name.split('.').next().unwrap_or_default();
        let names = [mail.name.clone()].into_iter().chain((0..).map(|clash| format!("{stem}.{clash:03}")));
        let path = names.map(|name| format!("IN\\{name}")).find(|path| drive.read(path).is_none());
        let path = path.expect("some name is free");
        drive.write(&path, &mail.bytes);
        path
    }

    /// Runs LEAGUE on a board, and delivers what it has written.
    #[track_caller]
    pub fn run_and_send(&self, board: usize) {
        self.run(board, "");
        self.take_mail(board).iter().for_each(|mail| _ = self.deliver(mail));
    }

    /// One round of mail: from the members to the hub, and back.
    #[track_caller]
    pub fn exchange(&self) {
        let members = (1..=self.drives.len()).filter(|&board| board != self.hub);
        for board in members.clone().chain([self.hub]).chain(members) {
            self.run_and_send(board);
        }
    }

    /// Enough rounds for an event to arrive, for its reply to, and for their senders to hear so.
    #[track_caller]
    pub fn settle(&self) {
        (0..4).for_each(|_| self.exchange());
    }
}

/// The record in the first item of `sheet`, without the zeros at its end. It is read as `docs/league-format.md` says.
pub fn record_of(sheet: &[u8]) -> Vec<u8> {
    let packed = match sheet[1] {
        length @ ..0xE0 => &sheet[2..][..length.into()],
        high => &sheet[3..][..u16::from_be_bytes([high - 0xE0, sheet[2]]).into()],
    };
    let mut bytes = packed.iter().copied();
    let mut record = Vec::new();
    while let Some(counts) = bytes.next() {
        let [count, zeros] = [counts >> 4, counts & 0xF]
            .map(|count| usize::from(count) + if count == 0xF { usize::from(bytes.next().unwrap()) } else { 0 });
        record.extend(bytes.by_ref().take(count));
        record.resize(record.len() + zeros, 0);
    }
    record
}
