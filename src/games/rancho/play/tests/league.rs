//! Boards in a league, with the real LEAGUE between them.

use super::absence::job;
use super::*;
use crate::games::rancho::league::lodging::{Lodgers, list_lodgers};
use crate::games::rancho::league::parcels::{Challenge, ChatLine, Parcel, Portrait, Postcard, Sender, words};
use crate::games::rancho::league::passport::Passport;
use crate::games::rancho::rules::character::{BI, Handle, MALE, STRAIGHT};
use crate::games::rancho::rules::figures::{DOORS, MOST_AMOUNT, TOP_LEVEL, fair_purse, par_attribute, threshold};
use crate::games::rancho::rules::staff;
use crate::games::rancho::saved::notes::{CHAT, HEADLINES, MAIL, PERSONAL};
use crate::games::rancho::saved::records::PlayerRecord;
use doorjamb::prelude::league::{BoardNumber, EachPart, Item, LeagueGames, To};
use doorjamb::prelude::{Change, Scan};
use doorjamb_sim::SimulatedLeague;

const TOMORROW: Date = (1994, 3, 11);
const PHONE: u16 = Facility::Phone as u16;

struct OnlyRancho;

impl LeagueGames for OnlyRancho {
    fn each_part(each: &mut impl EachPart) {
        crate::games::rancho::league::each_part(each);
    }
}

type Boards = SimulatedLeague<OnlyRancho>;

/// A `resort` whose Ada, Ben and Cy go by `handles`, and stand at the phone.
fn resort_of(handles: [&str; 3]) -> Drive {
    let drive = resort();
    for (name, handle) in ["Ada", "Ben", "Cy"].into_iter().zip(handles) {
        edit(&drive, name, |me| {
            me.person.handle = Handle::new(handle.as_bytes(), 0xBB);
            me.person.room = PHONE;
        });
    }
    drive
}

/// Two boards that have met. Ada is Ada on the first, and Dee on the second.
fn two_boards() -> Boards {
    let boards = Boards::found(vec![resort_of(["Ada", "Ben", "Cy"]), resort_of(["Dee", "Eli", "Fay"])]);
    boards.settle();
    boards
}

fn with_game<T>(drive: &Drive, work: impl FnOnce(&mut OpenGame) -> T) -> T {
    sim::boot(drive, "");
    let lock = Lock::take(99).unwrap();
    work(&mut OpenGame::open(&lock).unwrap())
}

fn handle_of(player: &PlayerRecord) -> String {
    cp437::decode(player.data.person.handle.bytes())
}

fn visitors(drive: &Drive) -> Vec<PlayerRecord> {
    with_game(drive, |files| {
        let lodgers = &mut Lodgers::new();
        list_lodgers(&mut files.store, lodgers).unwrap();
        lodgers.iter().map(|lodger| files.character(lodger.number).unwrap().unwrap()).collect()
    })
}

fn visiting(drive: &Drive) -> Vec<String> {
    let mut handles = Vec::from_iter(visitors(drive).iter().map(handle_of));
    handles.sort();
    handles
}

#[track_caller]
fn visitor(drive: &Drive, handle: &str) -> PlayerRecord {
    visitors(drive).into_iter().find(|visitor| handle_of(visitor) == handle).expect("they are visiting")
}

/// Puts the visitor `handle` in `room`.
fn summon(drive: &Drive, handle: &str, room: u16) {
    let visitor = &mut visitor(drive, handle);
    visitor.data.person.room = room;
    with_game(drive, |files| files.save(visitor).unwrap());
}

/// Has Ada challenge the visitor `handle` to the end, and gives her call and what was said.
fn challenge(drive: &Drive, handle: &str) -> (Call, Said) {
    summon(drive, handle, PHONE);
    let mut ada = Call::new(drive, "Ada");
    let said = ada.keys(&format!("m{handle}\r")).0 + &ada.see_it_through().0;
    (ada, Said(said))
}

/// How many headlines, personal notes, pages of mail and lines of chat have come from other boards.
fn from_abroad(drive: &Drive) -> [usize; 4] {
    with_game(drive, |files| {
        let scan = &mut Scan::default();
        let envelopes = Vec::from_iter(std::iter::from_fn(|| files.store.next_envelope(scan).unwrap()));
        let foreign = envelopes.iter().filter(|(_, envelope)| Passport::in_id(envelope.from).is_some());
        [HEADLINES, PERSONAL, MAIL, CHAT].map(|topic| foreign.clone().filter(|(_, note)| note.topic == topic).count())
    })
}

/// Puts an event in a board's outbox, as its sysop could.
fn post<T: Item>(drive: &Drive, to: To, item: &T) {
    with_game(drive, |files| {
        let parcel = Parcel::new(&mut files.store, to, item).unwrap().unwrap();
        files.store.commit([Change::put(&parcel)]).unwrap();
    });
}

fn record(drive: &Drive, number: u16) -> PlayerRecord {
    with_game(drive, |files| files.character(number).unwrap().unwrap())
}

fn to_board(number: u8) -> To {
    To::Board(BoardNumber { number })
}

/// Adds players of these levels, who are called `prefix` and their level.
fn add_players(drive: &Drive, prefix: &str, levels: impl IntoIterator<Item = u16>) {
    with_game(drive, |files| {
        for level in levels {
            let name = format!("{prefix} {level}");
            let player = &mut PlayerRecord::new(&Name::new(name.as_bytes()).unwrap());
            let handle = &Handle::new(name.as_bytes(), 0xBB);
            player.data.check_in(handle, MALE, BI, Random::new(1));
            staff::gain(&mut player.data, threshold(level), &Default::default());
            player.data.person.room = CHAPEL;
            files.admit(player);
            files.save(player).unwrap();
        }
    });
}

#[test]
fn visitors_are_marked_with_their_board_and_stay_out_of_the_local_game() {
    let boards = two_boards();
    let home = boards.drive(1);
    assert_eq!(visiting(home), ["Dee@Board 2", "Eli@Board 2", "Fay@Board 2"]);
    assert_eq!(visiting(boards.drive(2)), ["Ada@Board 1", "Ben@Board 1", "Cy@Board 1"]);
    assert!(visitors(home).iter().all(|visitor| ![CELLAR, CHAPEL].contains(&{ visitor.data.person.room })));
    ["Dee@Board 2", "Eli@Board 2", "Fay@Board 2"].into_iter().for_each(|handle| summon(home, handle, ATTIC));
    summon(home, "Dee@Board 2", Facility::Terminal as u16);
    let mut ada = Call::new(home, "Ada");
    ada.keys("e").is("league.here").has("Dee@Board 2");
    ada.keys("v1").has("Dee@Board 2 1 F B V");
    ada.keys("3dee\r").is("league.home");
    ada.keys("lr\r").has("Cy").lacks("Dee");
    ada.keys("rv").has("Dee@Board 2 1 Board 2 5 in range");
    ada.keys("rl").has("Dee Board 2 1").has("Guests: 6. Boards: 2.");
    drop(ada);
    for view in ["/READER", "/COLUMNS=40"] {
        let mut ada = Call::dial(home, &format!("/NAME=Ada {view}"), 0);
        ada.keys("rl").has("Dee, of Board 2, level 1").has("Board 2, 3 levels, 3 guests.");
        ada.keys("rv").has("Dee@Board 2, level 1").has("in range");
    }
    let bulletin = cp437::decode(&home.read("LEAGUE.TXT").unwrap());
    assert!(bulletin.contains("the most charming in the league") && bulletin.contains("Dee"), "{bulletin}");

    // They are no staff, and outlast absence, a lost roster and the end of a game.
    configure(home, "Employees 2\r\nDelete Inactive 1");
    home.remove("RANCHO.WHO");
    (11..15).for_each(|day| _ = Call::dated(home, "Ada", (1994, 3, day)));
    Call::dated(home, "Ada", (1994, 3, 14)).keys("l").has("Fay@Board 2").lacks("Ben").has("That makes 6.");
    job(home, "/LIST", (1994, 3, 14), Ok(())).has("Ada").lacks("Dee");
    job(home, "/RESET", (1994, 3, 14), Ok(()));
    Call::dated(home, "Ada", (1994, 3, 14)).keys("y\rfbl").has("Fay@Board 2").has("That makes 6.");
}

#[test]
fn a_win_over_a_visitor_is_a_headline_on_both_boards_and_moves_no_cash_or_gear() {
    let boards = two_boards();
    let away = boards.drive(2);
    let dee = edit(away, "Ada", |me| {
        me.cash = 77_777;
        me.toy = 12;
    });
    boards.settle();
    let before = edit(boards.drive(1), "Ada", |me| {
        me.attributes = [30_000; 4];
        me.most_interest = 5000;
        me.interest = 5000;
    });
    let (mut ada, said) = challenge(boards.drive(1), "Dee@Board 2");
    said.is("league.word_sent").is("bout.gloat");
    ada.keys("yToo easy\r\ry").is("league.posted");
    ada.keys("mdee\r").is("refuse.recovering");
    drop(ada);
    let after = stored(boards.drive(1), "Ada");
    assert_eq!([after.toy, after.level], [before.toy, before.level]);
    assert_eq!({ after.cash }, before.cash + fair_purse(1));
    boards.settle();
    assert_eq!(bytes(&stored(away, "Ada")), bytes(&dee));

    Call::dated(boards.drive(1), "Ben", TOMORROW).all().is("league.won").is("league.morning");
    Call::dated(away, "Ben", TOMORROW).all().is("league.lost_away").has("Ada@Board 1");
    let mut dee = Call::dated(away, "Ada", TOMORROW);
    dee.all().is("league.you_lost").is("league.postcard_from").has("Too easy");
    dee.keys("n").is("league.revenge").is("revenge.ask");
}

#[test]
fn a_loss_to_a_visitor_gives_them_only_the_news() {
    let boards = two_boards();
    let away = boards.drive(2);
    let dee = stored(away, "Ada");
    edit(boards.drive(1), "Ada", |me| {
        me.attributes = [1; 4];
        me.interest = 1;
        me.toy = 2;
    });
    challenge(boards.drive(1), "Dee@Board 2").1.is("bout.lost").is("league.word_sent");
    let ada = stored(boards.drive(1), "Ada");
    assert_eq!([ada.cash, ada.toy.into(), visitor(boards.drive(1), "Dee@Board 2").data.cash], [0, 2, 0]);
    boards.settle();
    assert_eq!(bytes(&stored(away, "Ada")), bytes(&dee));
    Call::dated(away, "Ada", TOMORROW).all().is("league.you_won").is("league.won_away").other_than("league.revenge");
}

#[test]
fn a_postcard_is_answered_and_a_block_sends_the_next_one_back() {
    let boards = two_boards();
    let home = boards.drive(1);
    let away = boards.drive(2);
    Call::new(home, "Ada").keys("vsdee\rOne\rTwo\rThree\rFour\ry").is("league.postcard_write").is("league.posted");
    boards.settle();
    let mut dee = Call::new(away, "Ada");
    dee.all().has("Postcard from Ada@Board 1, March 10: One Two Three Four");
    dee.keys("rWho is this?\r\ry").is("league.posted");
    drop(dee);
    boards.settle();
    let mut ada = Call::new(home, "Ada");
    ada.all().has("Postcard from Dee@Board 2").has("Who is this?");
    ada.keys("b").is("mail.blocked");
    drop(ada);

    Call::new(away, "Ada").keys("vsada@\rHello again\r\rycIs Ada there?\r").is("chat.added");
    boards.settle();
    Call::new(away, "Ada").all().is("league.returned").has("Hello again");
    Call::new(home, "Ben").keys("vc").has("Dee@Board 2: Is Ada there?");
    let mut ada = Call::new(home, "Ada");
    ada.keys("vc\r");
    ada.all().lacks("Hello again").lacks("Is Ada there?");
    ada.keys("bdee\r").is("mail.unblocked");
    ada.keys("c").has("Is Ada there?");
}

#[test]
fn a_guest_sends_only_so_much_to_other_boards_in_a_day() {
    let boards = two_boards();
    let mut ada = Call::new(boards.drive(1), "Ada");
    ada.keys("v");
    (0..6).for_each(|_| _ = ada.keys("sdee\rAgain\r\ry").is("league.posted"));
    ada.keys("sdee\r").is("mail.too_many_today");
    ada.keys("cOnly here\r").is("chat.added");
    drop(ada);
    boards.settle();
    assert_eq!(from_abroad(boards.drive(2)), [0, 6, 6, 0]);
}

#[test]
fn a_champion_is_news_on_every_board_and_ends_only_their_own_game() {
    let boards = two_boards();
    edit(boards.drive(1), "Ada", |me| {
        dazzling(me);
        me.person.room = Facility::Hall as u16;
        me.round.door = DOORS + 1;
    });
    let mut ada = Call::new(boards.drive(1), "Ada");
    ada.keys("k");
    ada.see_it_through();
    drop(ada);
    boards.settle();
    assert_eq!(boards.drive(2).read("RANCHO.TOP"), None);
    let mut eli = Call::dated(boards.drive(2), "Ben", TOMORROW);
    eli.all().has("Ada@Board 1 is the new CHAMPION of Board 1!");
    eli.keys("b").is("champions.none").has("reigning champions Ada Board 1");
    eli.keys("\x05b").has("Ada is champion of Board 1, at level");
}

#[test]
fn bans_and_the_word_filter_apply_to_all_that_comes_in() {
    let boards = two_boards();
    let home = boards.drive(1);
    let away = boards.drive(2);
    home.write("BANNED.TXT", "Dee\r\nFay@Board 2\r\n");
    home.write("BADWORDS.TXT", "turnip\r\n");
    edit(away, "Ada", dazzling);
    edit(away, "Ben", |me| me.person.handle = Handle::new(b"Turnip King", 0));
    challenge(away, "Ada@Board 1").0.keys("yFrom Dee\r\ryvcDee here\r");
    Call::new(away, "Ben").keys("vsada@\rYou turnip\r\rycA turnip for all\r");
    boards.settle();
    assert_eq!(visiting(home), ["****** King@Board 2"]);
    assert_eq!(from_abroad(home), [0, 1, 1, 1]);
    let mut ada = Call::new(home, "Ada");
    ada.keys("nrlvc");
    ada.all().has("You ******").has("A ****** for all").lacks("urnip").lacks("Dee").lacks("Fay");
    Call::new(away, "Ada").all().is("league.returned");
}

#[test]
fn hostile_text_stays_text_and_wild_figures_are_brought_within_limits() {
    let boards = two_boards();
    let home = boards.drive(1);
    let away = boards.drive(2);
    let reader = Passport::of(record(home, 1).id());
    let mut challenger = Portrait::of(&record(away, 1));
    challenger.sender = Sender { passport: Passport::in_score(-1), handle: Handle::new(b"~1\x1B[2J{a}", 0) };
    challenger.gender = zerocopy::transmute!(0xFFu8);
    challenger.level = u8::MAX;
    challenger.attributes = [0, u16::MAX, 0, u16::MAX];
    challenger.interest = i32::MIN;
    challenger.toy = u16::MAX;
    let line = words(b"\x1B[2J~Z\x07\r\n{c}\0+++");
    post(away, to_board(1), &Challenge { visitor: reader, has_won: 9, challenger });
    post(away, to_board(1), &Challenge { visitor: Passport::in_score(-1), has_won: 9, challenger });
    post(away, to_board(1), &Postcard { reader, writer: challenger.sender, lines: [line; 4] });
    post(away, To::Neighbours, &ChatLine { speaker: challenger.sender, line });
    edit(away, "Ben", |me| me.experience = MOST_AMOUNT);
    boards.settle();
    assert_eq!(from_abroad(home), [1, 2, 1, 1]);
    let guest = visitor(home, "~1?[2J{a}@Board 2");
    assert_eq!(Passport::in_score(guest.score).board, BoardNumber { number: 2 });
    let par = par_attribute(TOP_LEVEL) as u16;
    assert_eq!({ guest.data.attributes }, [par / 2, par * 3, par / 2, par * 3]);
    assert!(guest.data.level == TOP_LEVEL && guest.data.most_interest > 0 && guest.data.toy < 1000);
    let mut ada = Call::new(home, "Ada");
    ada.keys("n");
    ada.keys(if ada.prompt().contains("revenge") { "n" } else { "" });
    ada.keys("rvrlvc");
    ada.all().has("~1?[2J{a}@Board 2: ?[2J~Z???{c}?+++").has("999,999,999");
    assert!(!ada.terminal.bytes().iter().any(|byte| [0x1B, 0x07].contains(byte)));
}

#[test]
fn a_real_name_stays_at_home_if_the_board_knows_a_handle() {
    let home = empty_park();
    let door_sys = cp437::decode(&xtask::board::ADA.door_sys());
    home.write("DOOR.SYS", door_sys.replace("Sysop\r\nAda Quill", "Sysop\r\nNightjar"));
    sim::boot(&home, "-B /PLAIN");
    sim::type_keys(&[" ", "Y", "\r", "F", "B"]);
    assert_eq!(call::<Rancho>(), Err(Stop::Carrier));
    // The first release knew players by their real names, and offered those as handles.
    with_game(&home, |files| {
        let number = files.store.last_number();
        let player = &mut files.character(number).unwrap().unwrap();
        player.name = Name::new(b"Ada Quill").unwrap();
        player.data.person.handle = Handle::new(b"Ada Quill 2", 0);
        files.save(player).unwrap();
    });
    let boards = Boards::found(vec![resort(), home]);
    boards.settle();
    assert_eq!(visiting(boards.drive(1)), ["Nightjar@Board 2"]);
    assert!(!cp437::decode(&boards.drive(1).read("LEAGUE.TXT").unwrap()).contains("Quill"));
}

#[test]
fn visitors_are_chosen_to_be_in_range_and_leave_with_their_board() {
    let drives = vec![resort(), resort(), resort(), resort()];
    add_players(&drives[0], "Host", [30, 60]);
    edit(&drives[0], "Ada", |me| me.person.preference = STRAIGHT);
    drives[1..].iter().for_each(|drive| add_players(drive, "Guest", [90, 80, 70, 61, 50, 40, 31, 20, 10]));
    let boards = Boards::found(drives);
    boards.settle();
    let home = boards.drive(1);
    let chosen = visiting(home);
    assert_eq!(chosen.len(), 12);
    for wanted in ["Guest 31@Board 2", "Guest 61@Board 2", "Ben@Board 2"] {
        assert!(chosen.contains(&wanted.into()), "{chosen:?}");
    }
    assert!(!chosen.iter().any(|handle| handle.starts_with("Guest 90")), "{chosen:?}");

    boards.run(1, "/REMOVE=2");
    boards.run(3, "/LEAVE");
    boards.settle();
    assert!(visiting(home).iter().all(|handle| handle.ends_with("@Board 4")), "{:?}", visiting(home));
    let mut ada = Call::dated(boards.drive(3), "Ada", TOMORROW);
    ada.keys("l").lacks("@");
    ada.keys("r").other_than("league.which");
}

/// Two boards, of which the second has sent a win, a postcard and a line of chat that the first has yet to read.
fn with_mail_waiting() -> Boards {
    let boards = two_boards();
    edit(boards.drive(2), "Ada", dazzling);
    edit(boards.drive(2), "Ben", |me| me.person.handle = Handle::new(b"Gus", 0));
    challenge(boards.drive(2), "Ada@Board 1").0.keys("yHello\r\ryvcAnyone?\r");
    boards.run(2, "");
    boards
}

#[test]
fn a_doubled_packet_is_received_once() {
    let boards = with_mail_waiting();
    let mail = boards.take_mail(2);
    for _ in 0..2 {
        mail.iter().chain(&mail).for_each(|packet| _ = boards.deliver(packet));
        boards.settle();
        assert_eq!(from_abroad(boards.drive(1)), [1, 2, 1, 1]);
    }
}

#[test]
fn a_failure_at_any_write_of_receiving_loses_nothing_and_doubles_nothing() {
    let boards = with_mail_waiting();
    // Everyone must be checked in afresh as well.
    visitors(boards.drive(1))
        .iter()
        .for_each(|guest| with_game(boards.drive(1), |files| files.send_home(guest).unwrap()));
    boards.take_mail(2).iter().for_each(|packet| _ = boards.deliver(packet));
    let before = boards.drives.clone();
    let boards = std::cell::RefCell::new(boards);
    let receive = |drive: &Drive| {
        boards.borrow_mut().drives = vec![drive.clone(), before[1].fork()];
        boards.borrow().try_run(1, "").is_ok()
    };
    let changes = sim::each_failure(&before[0], 1, receive, |drive, _| {
        // A packet that was lost is sent again on the next day.
        sim::set_date(TOMORROW.0, TOMORROW.1, TOMORROW.2);
        (0..2).for_each(|_| boards.borrow().exchange());
        assert_eq!(from_abroad(drive), [1, 2, 1, 1]);
        assert_eq!(visiting(drive), ["Dee@Board 2", "Fay@Board 2", "Gus@Board 2"]);
        sim::set_date(1994, 3, 10);
    });
    assert!(changes > 20, "{changes}");
}

#[test]
fn a_busy_day_of_twenty_callers_stays_within_ranchos_share() {
    const SHARE: usize = 6000;
    const PACKETS_AND_SEEDS: usize = 1500;
    let drives = vec![resort(), resort(), resort()];
    drives.iter().for_each(|drive| add_players(drive, "Desert Fox", 10..27));
    let boards = Boards::found(drives);
    boards.settle();
    // Every player's figures change, and each way there go six results, two postcards and five lines of chat.
    let line = words(b"A line of the usual length, which is about this.");
    for (drive, other) in boards.drives.iter().zip([2, 3, 1]) {
        let reader = Passport::of(record(drive, 1).id());
        let challenger = Portrait::of(&record(drive, 9));
        (0..6).for_each(|_| post(drive, to_board(other), &Challenge { visitor: reader, has_won: 1, challenger }));
        let postcard = &Postcard { reader, writer: challenger.sender, lines: [line, line, words(b""), words(b"")] };
        (0..2).for_each(|_| post(drive, to_board(other), postcard));
        (0..5).for_each(|_| post(drive, to_board(other), &ChatLine { speaker: challenger.sender, line }));
        for level in 10..27 {
            edit(drive, &format!("Desert Fox {level}"), |me| {
                me.experience += 1;
                me.attributes[0] += 1;
            });
        }
    }
    let mut bytes = 0;
    for board in [2, 3, 1, 2, 3, 1, 2, 3] {
        boards.run(board, "");
        for packet in &boards.take_mail(board) {
            bytes += if board == 2 || packet.to == 2 { packet.bytes.len() } else { 0 };
            boards.deliver(packet);
        }
    }
    assert_eq!(from_abroad(boards.drive(2)), [6, 8, 2, 5]);
    std::println!("{bytes} bytes");
    assert!(bytes <= SHARE + PACKETS_AND_SEEDS, "{bytes}");
}

#[test]
fn a_board_in_no_league_sends_nothing() {
    let drive = resort_of(["Ada", "Ben", "Cy"]);
    let mut ada = Call::new(&drive, "Ada");
    ada.keys("r").other_than("league.which").is("rank.head");
    ada.keys("vcHello\r").is("chat.added");
    drop(ada);
    assert_eq!(with_game(&drive, |files| files.store.row_count::<Parcel>()), Ok(0));
    assert_eq!(stored(&drive, "Ada").person.pages_today, 0);
}
