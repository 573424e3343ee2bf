//! One piece of work that takes many saves, cut by a power loss or a hang-up at steps that are spread over all of it.
//!
//! It is first done with no fault. What is found after each cut must be what was found after that, or what was found
//! before it.

use crate::common::*;
use crate::course::{HALF_WRITTEN, is_lost, machine};
use crate::files::Files;
use crate::trip::Trip;
use oorandom::Rand32;

#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Cut {
    PowerLoss,
    HangUp,
}

/// How the work begins.
pub enum Start<'a> {
    /// With the call, and the key for the title. The next call does it if this one has not.
    WithTheCall,
    /// With a key, once the function has led up to it. It is done if the door has read the key, unless the power fails.
    WithKey(fn(&mut Call), &'a str),
    /// The same, for work that the next call does if this one has not.
    WhenNeeded(fn(&mut Call), &'a str),
}

pub struct Episode<'a> {
    pub name: &'a str,
    pub board: &'a Board,
    /// The day of June.
    pub day: u8,
    pub start: Start<'a>,
    /// Whether the caller's screen shows that the work is done.
    pub is_done: &'a dyn Fn(&Screen) -> bool,
    /// Makes calls that read all that the work changes, on a machine that is ready to start, and gives what they found.
    pub inspect: &'a dyn Fn(&mut Call) -> String,
    /// What the log may say besides the calls.
    pub logged: &'a [&'a str],
}

/// So many steps from 1 to `steps`, one from each equal part.
pub fn spread(count: usize, steps: u16, random: &mut Rand32) -> Vec<u16> {
    let steps = u32::from(steps);
    (0..count as u32).map(|part| 1 + ((part * steps + random.rand_range(0..steps)) / count as u32) as u16).collect()
}

/// Starts a call and gets past its title, until `is_done`, or until the door stands still at `step`.
#[track_caller]
pub fn come_in(call: &mut Call, step: u16, is_done: &dyn Fn(&Screen) -> bool) {
    let is_at_title = |screen: &Screen| screen.row(screen.cursor.0).contains("Press a key");
    call.start().wait_until("the title", |call| Trip(call).steps() == step || is_at_title(&call.screen()));
    if Trip(call).steps() != step {
        let title = call.screen();
        let is_over = |screen: Screen| screen != title && is_done(&screen);
        call.send(" ").wait_until("the way in", |call| Trip(call).steps() == step || is_over(call.screen()));
    }
}

impl Episode<'_> {
    fn boot(&self) -> Call {
        machine(self.board).cycles(40_000).date(1994, 6, self.day).boot_series(self.board.door.command)
    }

    /// Lets the work get as far as `step`, or to its end.
    #[track_caller]
    fn work_until(&self, call: &mut Call, step: u16) {
        let (Start::WithKey(lead_up, key) | Start::WhenNeeded(lead_up, key)) = self.start else {
            Trip(call).halt_at(step);
            return come_in(call, step, self.is_done);
        };
        lead_up(call.start());
        Trip(call).halt_at(step);
        call.send(key).wait_until(self.name, |call| Trip(call).steps() == step || (self.is_done)(&call.screen()));
    }

    /// Cuts the work so many `times` in each way. Gives what is found when it has been done.
    #[track_caller]
    pub fn run(&self, times: usize) -> String {
        let folder = &self.board.path("");
        let files = Files::of(folder);
        let mut call = self.boot();
        let before = matches!(self.start, Start::WithKey(..)).then(|| (self.inspect)(&mut call));
        files.put_in(folder);
        self.work_until(&mut call, u16::MAX);
        let steps = Trip(&mut call).steps();
        assert!(steps > 1, "{} saves nothing", self.name);
        is_lost(call.hang_up());
        let after = (self.inspect)(call.again());
        assert_ne!(before.as_ref(), Some(&after), "{} changes nothing", self.name);
        let random = &mut Rand32::new(self.day.into());
        for cut in [Cut::PowerLoss, Cut::HangUp] {
            for step in spread(times, steps, random) {
                files.put_in(folder);
                self.work_until(&mut call, step);
                if cut == Cut::PowerLoss {
                    call.kill();
                    call = self.boot();
                } else {
                    Trip(call.hang_up()).release();
                    is_lost(&mut call);
                    call.again();
                }
                let found = (self.inspect)(&mut call);
                let is_undone = cut == Cut::PowerLoss && before.as_ref() == Some(&found);
                assert!(
                    found == after || is_undone,
                    "{}, {cut:?} at step {step} of {steps}:\n{found}\nand not\n{after}",
                    self.name
                );
            }
        }
        check_log(self.board, &[self.logged, &HALF_WRITTEN].concat());
        println!("{}: {} was cut {} times in {steps} steps", self.board.door.name, self.name, 2 * times);
        after
    }
}

/// Has `caller` call, and hang up once `read` has found something, which it gives. The next call is then ready for Ada.
#[track_caller]
pub fn visit(board: &Board, call: &mut Call, caller: Caller, read: impl FnOnce(&mut Call) -> String) -> String {
    board.expect(caller);
    Trip(call).release();
    let found = read(call.start());
    is_lost(call.hang_up());
    call.again();
    board.expect(ADA);
    found
}
