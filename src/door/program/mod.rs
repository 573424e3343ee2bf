//! What a game tells the kit about itself.

mod steps;

pub use steps::{finish, identify, open_serial, own_uart, prepare};

use crate::door::dropfile::Caller;
use crate::door::name::Name;
use crate::door::session::Door;
use crate::door::setup::{Options, Setting};
use crate::door::stop::Stop;
use crate::door::store::PlayerCommand;
use crate::door::store::PlayerFound;
use crate::door::store::{Layout, Lock, StoreFile};
use crate::sys::Text;
use crate::text;
use heapless::Vec;

/// A game that the kit makes a door of. Hand it to [`launch`](crate::prelude::launch).
pub trait DoorGame: Sized {
    /// Its name, its files, and the steps of a run that it takes part in.
    const PROGRAM: Program<Self>;

    /// Plays until the caller leaves. Pass on the error of any read with `?`: that is how a call ends.
    fn play<'a>(&'a mut self, door: &mut Door<'a>) -> Result<(), Stop>;
}

/// What a game's own switch has asked for.
#[derive(Clone, Copy, PartialEq, Eq, Debug)]
pub enum Job {
    /// Nothing that takes the place of a call.
    None,
    /// A job, which is done. The program ends.
    Done,
}

/// The names of all the files that hold a game.
pub type GameFiles = Vec<&'static [u8], 24>;

type WithOptions<G, T> = fn(&mut G, &Options) -> Result<T, Stop>;
type UnderLock<G> = fn(&mut G, &Lock) -> Result<(), Stop>;
type Administer<G> = fn(&mut G, &Lock, &PlayerCommand) -> Result<PlayerFound, Stop>;
type Finish<G> = fn(&mut G, &Caller, &Options) -> Result<(), Stop>;
type Welcome<G> = fn(&mut G, &mut Door) -> Result<(), Stop>;
type FindUart<G> = fn(&G, u8) -> Option<(u16, u8)>;
type CheckText<G> = fn(&mut G) -> Result<(), Stop>;

/// The description of a door. Only [`new`](Self::new) is needed, and each other method adds one thing.
///
/// A run goes: `prepare`; then `/CHECK`, a job for the sysop, or a call. A call goes: [`welcome`](Self::welcome), the
/// caller is signed in to the [`store`](Self::store), [`play`](DoorGame::play), the line is given back, and
/// [`finish`](Self::finish).
pub struct Program<G> {
    pub(crate) title: Text,
    pub(crate) usage: Text,
    pub(crate) settings: &'static [&'static Setting],
    pub(crate) store: Option<&'static Layout>,
    files: &'static [&'static [u8]],
    pub(crate) screens: &'static [&'static [u8]],
    pub(crate) takes_bare_name: bool,
    pub(crate) prepare: fn(&mut Options) -> Result<G, Stop>,
    pub(crate) sysop: Option<fn(&G) -> Name>,
    pub(crate) uart: Option<FindUart<G>>,
    pub(crate) job: Option<WithOptions<G, Job>>,
    pub(crate) check: Option<(Text, WithOptions<G, ()>)>,
    pub(crate) check_text: Option<CheckText<G>>,
    pub(crate) check_data: Option<UnderLock<G>>,
    pub(crate) administer: Option<Administer<G>>,
    pub(crate) reset: Option<UnderLock<G>>,
    pub(crate) welcome: Option<Welcome<G>>,
    pub(crate) finish: Option<Finish<G>>,
}

impl<G> Program<G> {
    /// A door called `title`. Before the line is open, `prepare` takes the game's own words from the command line and
    /// reads its config file.
    pub const fn new(title: Text, prepare: fn(&mut Options) -> Result<G, Stop>) -> Self {
        Self {
            title,
            usage: text!(""),
            settings: &[],
            store: None,
            files: &[],
            screens: &[],
            takes_bare_name: false,
            prepare,
            sysop: None,
            uart: None,
            job: None,
            check: None,
            check_text: None,
            check_data: None,
            administer: None,
            reset: None,
            welcome: None,
            finish: None,
        }
    }

    /// Where the game is saved. The kit finds or adds each caller there, and `/LIST`, `/RENAME`, `/DELETE`, `/BACKUP`,
    /// `/RESET`, `/RESTORE` and `/CHECK` work on it.
    pub const fn store<P, W, N>(mut self, store: &'static StoreFile<P, W, N>) -> Self {
        self.store = Some(&store.layout);
        self
    }

    /// Up to 16 more files that belong to the saved game, and so to its backups.
    pub const fn files(mut self, files: &'static [&'static [u8]]) -> Self {
        self.files = files;
        self
    }

    /// The art files that the game shows, for `/CHECK` to try.
    pub const fn screens(mut self, screens: &'static [&'static [u8]]) -> Self {
        self.screens = screens;
        self
    }

    /// The game's own settings, which are both switches and lines of its config file.
    pub const fn settings(mut self, settings: &'static [&'static Setting]) -> Self {
        self.settings = settings;
        self
    }

    /// What `/?` says before it lists the switches.
    pub const fn usage(mut self, usage: Text) -> Self {
        self.usage = usage;
        self
    }

    /// Says that a board may put a caller's name on the command line with no `/NAME=`. The switches that look after
    /// players then need a password.
    pub const fn takes_bare_name(mut self) -> Self {
        self.takes_bare_name = true;
        self
    }

    /// Gives the name to offer as the player's when no board names one.
    pub const fn sysop(mut self, sysop: fn(&G) -> Name) -> Self {
        self.sysop = Some(sysop);
        self
    }

    /// Gives the address and IRQ of a COM port's UART, where the game's own config has them.
    pub const fn uart(mut self, uart: FindUart<G>) -> Self {
        self.uart = Some(uart);
        self
    }

    /// Draws what the caller looks at while their record is found, as [`Door::title_picture`] does. It should ask
    /// nothing, since the game may turn out to be full.
    pub const fn welcome(mut self, welcome: Welcome<G>) -> Self {
        self.welcome = Some(welcome);
        self
    }

    /// Runs after a call, once the line has been given back, unless the disk failed. Bulletins are written here. It also
    /// runs when the sysop has changed the players, and then the caller has no name.
    pub const fn finish(mut self, finish: Finish<G>) -> Self {
        self.finish = Some(finish);
        self
    }

    /// Does the job that a switch of the game's own asks for.
    pub const fn job(mut self, job: WithOptions<G, Job>) -> Self {
        self.job = Some(job);
        self
    }

    /// Lists, renames or deletes players in the kit's place, for a game that has more to change than their records.
    /// Besides the sysop, the kit asks for a renaming when a caller's name has changed on the board, and for a deletion
    /// when a full store must make room.
    pub const fn administer(mut self, administer: Administer<G>) -> Self {
        self.administer = Some(administer);
        self
    }

    /// Starts the game afresh for `/RESET`, where deleting its files would not do. There is a backup by then.
    pub const fn reset(mut self, reset: UnderLock<G>) -> Self {
        self.reset = Some(reset);
        self
    }

    /// Adds a row to `/CHECK`, with a `label` of up to ten letters. `check` reads the game's own files, and either
    /// reports their faults or prints a line about them.
    pub const fn check(mut self, label: Text, check: WithOptions<G, ()>) -> Self {
        self.check = Some((label, check));
        self
    }

    /// For `/CHECK`: reads the game's text files besides its [`screens`](Self::screens), and reports what a call would.
    pub const fn check_text(mut self, check: CheckText<G>) -> Self {
        self.check_text = Some(check);
        self
    }

    /// For `/CHECK`: reads those of the game's other [`files`](Self::files) that are there, and reports what a call
    /// would.
    pub const fn check_data(mut self, check: UnderLock<G>) -> Self {
        self.check_data = Some(check);
        self
    }
}

/// The names of all the files that hold the game `G`. Its backups are named after the first.
pub fn game_files<G: DoorGame>() -> GameFiles {
    let mut files = GameFiles::new();
    let others = const { G::PROGRAM.files }.iter().copied();
    for file in const { G::PROGRAM.store }.iter().flat_map(|store| store.files()).chain(others) {
        let pushed = files.push(file);
        assert!(pushed.is_ok(), "a game has up to 24 files");
    }
    files
}
