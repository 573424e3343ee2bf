//! Breed: a space colony, played to the goals of a Breed96 scenario.

mod play;
mod record;
mod rules;
mod scenario;
#[cfg(test)]
mod tests;

use doorjamb::prelude::Program;
use doorjamb::prelude::files::File;
use doorjamb::prelude::monthly::ScoreTable;
use doorjamb::prelude::parse::{has_drop_file, unquoted};
use doorjamb::prelude::switches::{CHECK, DROP};
use doorjamb::prelude::{
    Caller, Door, DoorGame, Kind, Lock, Options, PlayerCommand, Sink, Stdout, Stop, Text, keep_best, monthly, say,
    settings, text, write_bulletins,
};
use doorjamb::prelude::{PlayerFound, Scan, jobs};
use record::{Honours, PLAYERS};
use scenario::{Audience, Catalogue, Faults};

const CONFIG: &[u8] = b"BREED.CFG";
/// The scenarios whose best dates a bulletin lists.
const IN_BULLETIN: usize = 24;

settings! { OWN:
    TURNS: Kind::Number(0, 9999), "the number of turns a day (30)";
    SCENARIOS: Kind::Path, "the folder of scenarios, if it is not this one";
}

/// The door.
pub struct Breed {
    /// False if `/CHECK` is run with no config file, where only the scenarios count.
    is_installed: bool,
}

const TITLE_PICTURE: &[u8] = b"BREED.ANS";
const SCREENS: [&[u8]; 6] = [TITLE_PICTURE, b"MENU.ANS", b"RULES.ANS", b"CHART.ANS", b"WON.ANS", b"LOST.ANS"];
const TITLE: Text = text!("Breed");
const USAGE: Text = text!(
    "  BREED [C:\\NODE1\\]       a caller, by a drop file or its folder\n  \
           BREED /LOCAL            play at this keyboard\n  \
           BREED /CHECK [folder]   check the set-up and the scenarios\n\n"
);

impl DoorGame for Breed {
    const PROGRAM: Program<Self> = Program::new(TITLE, Self::prepare)
        .usage(USAGE)
        .settings(OWN)
        .store(&PLAYERS)
        .welcome(|_, door| {
            door.title_picture(TITLE_PICTURE);
            Ok(())
        })
        .check(text!("Scenarios"), Self::check)
        .check_text(Self::check_text)
        .administer(Self::administer)
        .finish(Self::finish);

    fn play(&mut self, door: &mut Door) -> Result<(), Stop> {
        play::visit(door)
    }
}

impl Breed {
    fn prepare(options: &mut Options) -> Result<Self, Stop> {
        let checking = options.flag(&CHECK);
        let mut only_scenarios = false;
        if let Some(path) = options.word() {
            only_scenarios = checking && !has_drop_file(unquoted(&path));
            options.give(if only_scenarios { &SCENARIOS } else { &DROP }, &path)?;
        }
        // A scenario's author may have nothing but the program and a folder.
        let is_installed = !checking || File::find_or_default(CONFIG)?.is_some();
        if is_installed {
            options.read_config(CONFIG, &[])?;
        }
        if !checking || !only_scenarios && has_drop_file(b".") {
            options.give(&DROP, b".")?;
        }
        Ok(Self { is_installed })
    }

    #[inline(never)]
    fn check(&mut self, options: &Options) -> Result<(), Stop> {
        // Each fault starts a line, as an editor wants it.
        say!(&mut Stdout, "Reading them\n");
        let (mut catalogue, mut faults) = (Catalogue::new(options.text(&SCENARIOS)), Faults::new(Audience::Check));
        catalogue.survey(&mut faults);
        say!(&mut Stdout, "Playable   {}\n", catalogue.numbers().count() as u16);
        if faults.count == 0 { Ok(()) } else { Err(Stop::Setup) }
    }

    fn check_text(&mut self) -> Result<(), Stop> {
        SCREENS.iter().filter(|_| self.is_installed).map(|name| jobs::check_screen(name)).fold(Ok(()), Result::and)
    }

    fn administer(&mut self, lock: &Lock, command: &PlayerCommand) -> Result<PlayerFound, Stop> {
        let mut store = monthly::open(&PLAYERS, lock)?;
        let found = monthly::administer(&mut store, command)?;
        record::follow(&mut store, command).map(|()| found)
    }

    #[inline(never)]
    fn finish(&mut self, caller: &Caller, options: &Options) -> Result<(), Stop> {
        let lock = Lock::take(caller.node)?;
        let mut store = monthly::open(&PLAYERS, &lock)?;
        let mut table = ScoreTable::new();
        table.read(&mut store, None)?;
        let mut bests = heapless::Vec::<_, IN_BULLETIN>::new();
        let mut scan = Scan::default();
        while let Some(honours) = store.next_row::<Honours>(&mut scan)? {
            if !honours.places[0].name.is_empty() {
                keep_best(&mut bests, (honours.scenario, honours.places[0]), |&(other, _)| other < honours.scenario);
            }
        }
        write_bulletins(options, caller.node, TITLE, |out: &mut dyn Sink| {
            table.write(out, TITLE);
            say!(out, "\n~LBest dates\n");
            for (scenario, place) in &bests {
                say!(out, "~GScenario {3}  ~K", *scenario);
                rules::goals::DATE.write_value(out, place.date);
                say!(out, "  ~7{}\n", &place.name);
            }
            if bests.is_empty() {
                say!(out, "~7No scenario has been won yet.\n");
            }
        })
    }
}
