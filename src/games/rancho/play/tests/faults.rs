//! Lost lines and lost power.

use super::encounters::{before_door, pair};
use super::words::booth;
use super::*;

/// From the porch through every facility and question, with an encounter on the way.
const TOUR: &str = "on?ynt1yt31220\rt9jat63hi11\r10\rahi\rwv5\rslwvwvd9\rwv1lwv22\r32\rlwvc.\rhhi\r\rs3\r.\r\ryb3\rl\
                    wvo3\rglwvt2\re1\rs2\rxdlwvkcleeeeeeeeeemay.\r\ryqn";

/// The part of a character that only an action changes. A lost line sends a letter, which then counts.
fn state(drive: &Drive) -> Vec<Vec<u8>> {
    let state_of = |name| {
        let mut character = stored(drive, name);
        character.person.pages_today = 0;
        bytes(&character)
    };
    ["Ada", "Ben"].map(state_of).into()
}

#[test]
fn hanging_up_at_any_key_keeps_all_that_was_done_and_the_next_call_goes_on() {
    let start = resort();
    // Easy doors would lift Ada too far above Ben.
    configure(&start, "QuickHall No");
    edit(&start, "Ben", |me| me.person.room = PORCH);
    edit(&start, "Ada", |me| {
        dazzling(me);
        me.cash = 9000;
        me.toy = 1;
        me.items[10] = 1;
        me.poise = 90;
        me.person.flags = Flags::KEY;
    });
    let whole = start.fork();
    let mut unbroken = Call::new(&whole, "Ada");
    for (count, key) in TOUR.char_indices() {
        unbroken.keys(&key.to_string());
        let drive = start.fork();
        let mut call = Call::new(&drive, "Ada");
        call.keys(&TOUR[..=count]);
        call.reply(Reply::HangUp);
        assert_eq!(call.ended, Some((Err(Stop::Carrier), String::new())));
        assert!(state(&drive)[0] == state(&whole)[0], "after {:?}", &TOUR[..=count]);
        let was = unbroken.prompt();
        let now = Call::new(&drive, "Ada").prompt();
        if ["What now?", "(C)harm", "(K)nock"].iter().any(|main| was.contains(main)) {
            assert_eq!(now, was);
        }
    }
    let seen = ["trade.done", "slots.again", "bank.done", "film.done", "terminal.found", "chat.added", "mail.sent"];
    let more = ["soda.begin", "shop.sold", "hall.won", "bout.won", "bout.gloat", "round.begin"];
    seen.iter().chain(&more).fold(unbroken.all(), |said, name| said.is(name));
}

#[test]
fn hanging_up_among_the_opening_questions_leaves_nothing_half_made() {
    for count in 0..4 {
        let drive = empty_park();
        Call::new(&drive, "Ada").keys(&"y\rm"[..count]);
        Call::new(&drive, "Ada").keys("y\r\r\rl").has("1 Ada 1 F B That makes 1.");
    }
}

#[test]
fn hanging_up_in_a_losing_encounter_escapes_nothing_even_overnight() {
    let (drive, mut call) = pair(|me| me.cash = 600, |me| me.most_interest = 100_000);
    call.keys("mcc");
    let stayed = drive.fork();
    let prompt = call.prompt();
    call.hang_up();
    let mut call = Call::on(&drive, "Ada", 1, 3 * 24 * 60);
    call.all().is("arrival.mid_bout").other_than("round.begin");
    assert_eq!(call.prompt(), prompt);
    call.keys("qnsxv").lacks("What now?");
    call.see_it_through().is("bout.lost");
    Call::new(&stayed, "Ada").see_it_through();
    let end = |drive| ["Ada", "Ben"].map(|name| stored(drive, name)).map(|me| (me.cash, me.experience, me.earplugs));
    assert_eq!(end(&drive), end(&stayed));
}

#[test]
fn a_lost_line_sends_the_finished_lines_of_a_letter_and_leaves_one_unread() {
    let drive = booth();
    Call::new(&drive, "Ada").keys("vs2\rMeet me at\rthe old");
    for _ in 0..2 {
        Call::new(&drive, "Ben").all().has("Meet me at (N)ext");
    }
}

/// Has Ada's `keys` struck by every fault at every write. `look` must then find things as they were or as they
/// would have been, and never a report of a file that is not ours.
fn all_or_nothing<T: PartialEq + core::fmt::Debug>(drive: &Drive, keys: &[&str], look: impl Fn(&Drive) -> T) {
    let work = |drive: &Drive| {
        sim::boot(drive, "/NAME=Ada /PLAIN");
        sim::type_keys(&[&[" "], keys].concat());
        call::<Rancho>() == Err(Stop::Carrier)
    };
    let done = drive.fork();
    assert!(work(&done));
    let before = look(&drive.fork());
    let after = look(&done);
    assert_ne!(before, after);
    let changes = sim::each_failure(drive, 2, work, |drive, succeeded| {
        let found = look(drive);
        assert!(found == after || found == before && !succeeded, "{found:?}\nis neither {before:?}\nnor {after:?}");
        let notes = Call::new(drive, "Cy").hang_up();
        assert!(
            !notes.contains("not in our format") && !drive.names().iter().any(|name| name.ends_with('2')),
            "{notes}"
        );
    });
    assert!(changes > 4);
}

#[test]
fn a_power_cut_in_a_move_leaves_the_player_in_one_room_where_others_find_them() {
    all_or_nothing(&resort(), &["s"], |drive| {
        let room = stored(drive, "Ada").person.room;
        Call::new(drive, "Ada").all().has(&format!("#{room}"));
        let mut ben = Call::new(drive, "Ben");
        (room, ben.all().0.contains("Ada is here"), ben.keys("on").0.contains("Ada is here"))
    });
}

#[test]
fn a_power_cut_in_a_win_moves_the_purse_wholly_or_not_at_all() {
    let (drive, mut call) = pair(dazzling, |me| {
        me.cash = 5000;
        me.experience = 90;
    });
    call.keys("m");
    drop(call);
    all_or_nothing(&drive, &["c"], state);
}

#[test]
fn a_power_cut_in_a_letter_delivers_all_of_it_or_none_and_spares_the_last() {
    for earlier in ["", "vs2\rEarlier\r\ry"] {
        let drive = booth();
        Call::new(&drive, "Cy").keys(earlier);
        all_or_nothing(&drive, &["vs2\rOne\rTwo\r\ry"], |drive| {
            let mut ben = Call::new(drive, "Ben");
            ben.keys("nn");
            ["Earlier", "from Ada", "One", "Two"].map(|text| ben.all().0.contains(text))
        });
    }
}

#[test]
fn a_power_cut_in_the_crowning_leaves_a_new_game_or_the_same_last_remark_to_make() {
    let drive = resort();
    configure(&drive, "Employees 2");
    drive.remove("RANCHO.MKR");
    before_door(&drive, 21, |_| {});
    Call::new(&drive, "Ada").keys("k");
    all_or_nothing(&drive, &["a"], |drive| {
        let mut ada = Call::new(drive, "Ada");
        let pending = ada.prompt().contains("(C)harm");
        ada.keys(if pending { "a" } else { "" });
        ada.keys("y\r\r\rl").has("1 Ada 1 F").has("That makes 3.");
        assert_eq!(drive.read("RANCHO.TOP").unwrap(), b"Ada\r\n");
        pending
    });
}

#[test]
fn a_lost_or_spoilt_roster_is_made_again() {
    for spoil in [|drive: &Drive| drive.remove("RANCHO.WHO"), |drive: &Drive| drive.write("RANCHO.WHO", [7; 999])] {
        let drive = resort();
        spoil(&drive);
        Call::new(&drive, "Ada").keys("s").has("Ben is here").has("Cy is here");
    }
}
