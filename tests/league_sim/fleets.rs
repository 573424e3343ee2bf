//! A small game for a league. Captains have ships and a monthly score, send each other fleets and letters, and shout.

use doorjamb::prelude::league::*;
use doorjamb::prelude::monthly::{self, Member, MonthlyFile, MonthlyGame, MonthlyWorld, NothingShared};
use doorjamb::prelude::{
    Change, Day, Lock, Name, Player, Row, Scan, Sink, Stop, StoreFile, Table, Text, record, say, text,
};
use doorjamb_sim::{self as sim, Drive};

pub const FIRST_SHIPS: i64 = 1000;
/// The files of the game's store.
pub const FILES: [&str; 4] = ["FLEETS.DAT", "FLEETS.OUT", "FLEETS.LED", "FLEETS.STB"];
const DOOR: DoorFiles = DoorFiles { program: b"FLEETS.EXE", store: b"FLEETS.DAT", title: text!("Fleets") };

static SAVES: MonthlyFile<Captain> =
    StoreFile::new(b"FLEETS.DAT").tables(&[Sea::OUTBOX_TABLE, Sea::LEDGER_TABLE, Table::of::<Stub>()]);

record! {
    #[record(b"FLEETS  ", 1)]
    pub struct Captain {
        pub ships: i64,
        pub letters: u16,
        pub returns: u16,
        pub shouts: u16,
        /// The last letter or shout, and the board that it came from.
        pub words: [u8; 40],
        pub heard_from: Name,
    }
}

impl MonthlyGame for Captain {
    type Shared = NothingShared;
}

record! {
    #[record(b"STUBS   ", 1)]
    /// What has happened on this board to the fleet or the letter that has a seal. A seal of 0 is not followed.
    pub struct Stub {
        pub seal: u32,
        /// How often it has left here, has arrived here, and has come back here.
        pub left: u8,
        pub arrived: u8,
        pub returned: u8,
    }
}

impl Row for Stub {
    const FILE: &[u8] = b"FLEETS.STB";

    fn key(&self) -> u32 {
        self.seal
    }
}

/// The stub of `seal`, with one more of `fate`. To be sent is the same as to be forgotten.
fn stub(
    store: &mut impl Records<Member<Captain>, MonthlyWorld<NothingShared>, ()>,
    seal: u32,
    fate: Fate,
) -> Result<Option<Stub>, Stop> {
    if seal == 0 {
        return Ok(None);
    }
    let mut stub = store.row(seal)?.unwrap_or(Stub { seal, ..Stub::zeros() });
    match fate {
        Fate::Forgotten => stub.left += 1,
        Fate::Arrived => stub.arrived += 1,
        Fate::Returned => stub.returned += 1,
    }
    Ok(Some(stub))
}

record! {
    pub struct Fleet {
        pub from: u16,
        pub to: u16,
        pub ships: u16,
        pub seal: u32,
    }
}

impl Item for Fleet {
    const TAG: u8 = 1;
    const HAS_GOODS: bool = true;
}

record! {
    pub struct Letter {
        pub from: u16,
        pub to: u16,
        pub seal: u32,
        pub writer: Name,
        pub words: [u8; 40],
    }
}

impl Item for Letter {
    const TAG: u8 = 2;
}

record! {
    /// The first captain of each board hears it.
    pub struct Shout {
        pub words: [u8; 40],
    }
}

impl Item for Shout {
    const TAG: u8 = 3;
}

record! {
    /// A fleet that turns round when it arrives, and comes home as a `Fleet`.
    pub struct Raid {
        pub fleet: Fleet,
    }
}

impl Item for Raid {
    const TAG: u8 = 4;
    const HAS_GOODS: bool = true;
}

record! {
    /// Goods that only a later release could make sense of.
    pub struct Novelty {
        pub fleet: Fleet,
    }
}

impl Item for Novelty {
    const TAG: u8 = 5;
    const HAS_GOODS: bool = true;
}

/// The game's events.
#[derive(Clone, Copy)]
pub struct Sea;

type Store<'a> = PostStore<'a, Sea>;

impl Post for Sea {
    const NUMBER: u8 = 1;
    const DOOR: DoorFiles = DOOR;
    const OUTBOX: &'static [u8] = b"FLEETS.OUT";
    const LEDGER: &'static [u8] = b"FLEETS.LED";

    type Player = Member<Captain>;
    type World = MonthlyWorld<NothingShared>;
    type Note = ();
    type Desk = ();

    fn store() -> &'static MonthlyFile<Captain> {
        &SAVES
    }

    fn receive(inbox: &mut Inbox<Self>, event: &Event) -> Result<(), Stop> {
        let raid = event.read::<Raid>().map(|raid| raid.fleet);
        let own = raid.or(event.read::<Novelty>().map(|novelty| novelty.fleet)).filter(|_| event.fate != Fate::Arrived);
        if let Some(fleet) = event.read::<Fleet>().or(own) {
            receive_fleet(inbox, event, fleet)
        } else if let Some(fleet) = raid {
            inbox.reply(event, &Fleet { from: fleet.to, to: fleet.from, ..fleet })
        } else if let Some(letter) = event.read::<Letter>() {
            receive_letter(inbox, event, letter)
        } else if let Some(shout) = event.read::<Shout>() {
            receive_shout(inbox, shout)
        } else {
            inbox.send_back(event)
        }
    }
}

fn receive_fleet(inbox: &mut Inbox<Sea>, event: &Event, fleet: Fleet) -> Result<(), Stop> {
    let number = if event.fate == Fate::Arrived { fleet.to } else { fleet.from };
    let Some(player) = &mut inbox.store.player_numbered(number)? else { return inbox.send_back(event) };
    let sign = if event.fate == Fate::Forgotten { -1 } else { 1 };
    let captain = &mut player.data.game;
    captain.ships += sign * i64::from(fleet.ships);
    captain.returns += u16::from(event.fate == Fate::Returned);
    let stub = stub(inbox.store, fleet.seal, event.fate)?;
    inbox.commit(stub.iter().map(Change::put).chain([Change::save(player)]))
}

fn receive_letter(inbox: &mut Inbox<Sea>, event: &Event, letter: Letter) -> Result<(), Stop> {
    let has_arrived = event.fate == Fate::Arrived;
    let player = inbox.store.player_numbered(if has_arrived { letter.to } else { letter.from })?;
    let is_welcome = !has_arrived || inbox.filter.player(&letter.writer).is_some();
    let Some(player) = &mut player.filter(|_| is_welcome) else { return inbox.send_back(event) };
    let captain = &mut player.data.game;
    if has_arrived {
        captain.letters += 1;
        captain.words = letter.words;
        captain.heard_from = event.board.name;
        inbox.filter.text(&mut captain.words);
    } else {
        captain.returns += 1;
    }
    let stub = stub(inbox.store, letter.seal, event.fate)?;
    inbox.commit(stub.iter().map(Change::put).chain([Change::save(player)]))
}

fn receive_shout(inbox: &mut Inbox<Sea>, shout: Shout) -> Result<(), Stop> {
    let Some(player) = &mut inbox.store.player_numbered(1)? else { return Ok(()) };
    let captain = &mut player.data.game;
    captain.shouts = captain.shouts.wrapping_add(1);
    captain.words = shout.words;
    inbox.filter.text(&mut captain.words);
    inbox.commit([Change::save(player)])
}

struct Scores;

impl MonthlyTable for Scores {
    const NUMBER: u8 = 1;
    const DOOR: DoorFiles = DOOR;
    const FILE: &'static [u8] = b"FLEETS.LG1";
    const TITLE: Text = text!("Fleets");

    type Game = Captain;
    type Note = ();

    fn store() -> &'static MonthlyFile<Captain> {
        &SAVES
    }
}

record! {
    /// A board's roll of the day's dice, which the hub can check, since all have the same seed.
    struct Roll {
        day: Day,
        face: u8,
    }
}

impl Item for Roll {
    const TAG: u8 = 1;
}

record! {
    /// A board as its neighbours see it.
    pub struct Port {
        pub board: Board,
        /// The days on which it has reported a true roll.
        pub true_rolls: u16,
        last_day: Day,
    }
}

impl Item for Port {
    const TAG: u8 = 2;
}

/// Standings that the hub verifies and adds up, and that have neighbours. A board with the file `CHEAT` lies.
struct Ports;

impl Standings for Ports {
    const NUMBER: u8 = 2;
    const DOOR: DoorFiles = DOOR;
    const FILE: &'static [u8] = b"FLEETS.LG2";
    const HAS_NEIGHBOURS: bool = true;

    type Merged = ();

    fn report(_: &Lock, league: &League, report: &mut Sheet) -> Result<(), Stop> {
        let day = Day::today();
        let lie = u8::from(doorjamb::prelude::files::exists(b"CHEAT")?);
        if let Some(seed) = league.seed(day) {
            report.add(&Roll { day, face: (seed % 6) as u8 + lie });
        }
        Ok(())
    }

    fn verify(hub: &Hub, report: Items, kept: Items, keep: &mut Sheet) {
        let mut port = kept.first().unwrap_or_else(Port::zeros);
        let is_true = |roll: &Roll| { roll.day } > { port.last_day } && hub.seed(roll.day) % 6 == roll.face.into();
        if let Some(roll) = report.first().filter(is_true) {
            port.true_rolls += 1;
            port.last_day = roll.day;
        }
        keep.add(&port);
    }

    fn merge(_: &mut (), _: &Hub, _: &Board, _: Items) {}

    fn publish(_: &(), _: &Hub, _: &Board, _: Items, _: &mut Sheet) {}

    fn introduce(_: &Hub, neighbour: &Board, kept: Items, tables: &mut Sheet) {
        tables.add(&Port { board: *neighbour, ..kept.first().unwrap_or_else(Port::zeros) });
    }

    fn accept(_: &Lock, filter: &Filter, tables: Items, shown: &mut Sheet) -> Result<(), Stop> {
        for port in tables.all::<Port>() {
            shown.add(&Port { board: Board { name: filter.name(&port.board.name), ..port.board }, ..port });
        }
        Ok(())
    }

    fn write_bulletin(shown: Items, out: &mut dyn Sink) {
        say!(out, "Ports in sight: {}\n", shown.all::<Port>().count());
    }
}

/// Today's release.
pub struct TestGames;

impl LeagueGames for TestGames {
    fn each_part(each: &mut impl EachPart) {
        OlderGames::each_part(each);
        each.standings::<Ports>();
    }
}

/// A release that lacks one of the standings.
pub struct OlderGames;

impl LeagueGames for OlderGames {
    fn each_part(each: &mut impl EachPart) {
        each.standings::<MonthlyStandings<Scores>>();
        each.post::<Sea>();
    }
}

pub fn name(text: &str) -> Name {
    Name::new(&sim::cp437::encode(text)).unwrap()
}

pub fn words(text: &str) -> [u8; 40] {
    let bytes = sim::cp437::encode(text);
    std::array::from_fn(|at| bytes.get(at).copied().unwrap_or(0))
}

pub fn to(board: usize) -> To {
    To::Board(BoardNumber { number: board as u8 })
}

/// A board that has the game, with so many captains.
pub fn board(captains: u16) -> Drive {
    let drive = Drive::new();
    drive.write("FLEETS.EXE", "");
    (1..=captains).for_each(|number| Harbour(&drive).enlist(&format!("Captain {number}")));
    drive
}

/// The door, on a board's drive.
#[derive(Clone, Copy)]
pub struct Harbour<'a>(pub &'a Drive);

impl Harbour<'_> {
    fn with<T>(self, work: impl FnOnce(&mut Store) -> Result<T, Stop>) -> T {
        sim::boot(self.0, "");
        let result = Lock::take(1).and_then(|lock| work(&mut monthly::open(&SAVES, &lock)?));
        result.unwrap_or_else(|_| panic!("{}", sim::notes()))
    }

    pub fn enlist(self, captain: &str) {
        let player = &mut Player::<Member<Captain>>::new(&name(captain));
        player.data.game.ships = FIRST_SHIPS;
        self.with(|store| store.save(player));
    }

    pub fn score(self, number: u16, points: i64) {
        self.with(|store| {
            let player = &mut store.player_numbered(number)?.unwrap();
            monthly::bring_up_to_date(player, &store.world().calendar);
            player.score += points;
            store.save(player)
        });
    }

    /// Posts `item` for a captain, who gives up `ships`, unless the outbox is full. Says whether it went.
    fn post<T: Item>(self, from: u16, to: To, item: &T, ships: u16, seal: u32) -> bool {
        self.with(|store| {
            let Some(event) = &Outgoing::<Sea>::new(store, to, item)? else { return Ok(false) };
            let player = &mut store.player_numbered(from)?.unwrap();
            player.data.game.ships -= i64::from(ships);
            let stub = stub(store, seal, Fate::Forgotten)?;
            store.commit(stub.iter().map(Change::put).chain([Change::save(player), Change::put(event)])).map(|()| true)
        })
    }

    /// Sends `item`, which carries `fleet`.
    pub fn launch<T: Item>(self, to: To, fleet: Fleet, item: &T) -> bool {
        self.post(fleet.from, to, item, fleet.ships, fleet.seal)
    }

    /// Sends ships from the first captain to the first captain of `board`.
    pub fn send_ships(self, board: usize, ships: u16) -> bool {
        let fleet = Fleet { from: 1, to: 1, ships, seal: 0 };
        self.launch(to(board), fleet, &fleet)
    }

    pub fn write(self, to: To, letter: &Letter) -> bool {
        self.post(letter.from, to, letter, 0, letter.seal)
    }

    pub fn shout(self, to: To, text: &str) -> bool {
        self.post(1, to, &Shout { words: words(text) }, 0, 0)
    }

    pub fn captains(self) -> Vec<Captain> {
        self.with(|store| {
            (1..=store.last_number()).map(|number| Ok(store.player_numbered(number)?.unwrap().data.game)).collect()
        })
    }

    pub fn stubs(self) -> Vec<Stub> {
        self.with(|store| {
            let scan = &mut Scan::default();
            std::iter::from_fn(|| store.next_row(scan).transpose()).collect()
        })
    }

    pub fn first_captain(self) -> Captain {
        self.captains()[0]
    }

    /// How many ships the first captain has gained.
    pub fn gain(self) -> i64 {
        self.first_captain().ships - FIRST_SHIPS
    }

    /// The scores of this month, the best first.
    pub fn scores(self) -> Vec<i64> {
        let mut scores = self.with(|store| {
            let season = store.world().calendar.season;
            let mut scores = Vec::new();
            let scan = &mut Scan::default();
            while let Some(entry) = store.next_player(scan)? {
                scores.extend((entry.season == season).then_some(entry.score));
            }
            Ok(scores)
        });
        scores.sort_by(|a, b| b.cmp(a));
        scores
    }

    /// How many events have a fate that is not yet known.
    pub fn waiting(self) -> u16 {
        self.with(|store| store.row_count::<Outgoing<Sea>>())
    }

    pub fn league(self) -> Option<League> {
        sim::boot(self.0, "");
        League::read(&Lock::take(1).unwrap()).unwrap()
    }

    pub fn ports(self) -> Vec<Port> {
        sim::boot(self.0, "");
        Items::read(&Lock::take(1).unwrap(), Ports::FILE, &mut [0; 1000]).unwrap().all().collect()
    }

    /// Puts back the game's files as they are in `backup`, as `/RESTORE` does.
    pub fn restore(self, backup: &Drive) {
        for file in FILES {
            match backup.read(file) {
                Some(bytes) => self.0.write(file, bytes),
                None if self.0.read(file).is_some() => self.0.remove(file),
                None => {}
            }
        }
    }
}
