//! Several callers at once.

use super::encounters::before_door;
use super::words::booth;
use super::*;

fn both(drive: &Drive) -> (Call, Call) {
    (Call::on(drive, "Ada", 1, 0), Call::on(drive, "Ben", 2, 0))
}

#[test]
fn callers_see_who_is_online_until_they_leave() {
    let (mut ada, mut ben) = both(&resort());
    ada.keys("p").has("Node 2: #2 Ben, level 1").lacks("Node 1");
    ben.keys("p").has("Node 1: #1 Ada");
    ben.hang_up();
    ada.keys("p").is("online.none");
}

#[test]
fn callers_with_one_node_number_are_listed_apart() {
    let drive = resort();
    let mut ada = Call::new(&drive, "Ada");
    let mut ben = Call::new(&drive, "Ben");
    ada.keys("xp").has("Node 1: #2 Ben").lacks("#1 Ada");
    ben.keys("p").has("Node 1: #1 Ada").lacks("#2 Ben");
}

#[test]
fn a_crashed_node_is_gone_in_four_minutes_or_at_its_next_call() {
    let drive = resort();
    let _ben = Call::on(&drive, "Ben", 2, 0);
    let crashed = drive.fork();
    Call::on(&crashed, "Ada", 1, 3).keys("p").has("Node 2");
    Call::on(&crashed, "Ada", 1, 4).keys("p").is("online.none");
    let crashed = drive.fork();
    let _cy = Call::on(&crashed, "Cy", 2, 0);
    Call::on(&crashed, "Ada", 1, 0).keys("p").has("Node 2: #3 Cy").lacks("Ben");
}

#[test]
fn a_caller_who_is_slow_over_a_letter_or_a_pause_stays_online() {
    let drive = booth();
    let mut ben = Call::on(&drive, "Ben", 2, 0);
    ben.keys("vs1\r");
    for _ in 0..40 {
        ben.keys("z");
        ben.wait(15);
    }
    Call::on(&drive, "Ada", 1, 10).keys("p").has("Node 2: #2 Ben");
    drop(ben);
    configure(&drive, "Timeout 0");
    let mut ben = Call::dial(&drive, "/NAME=Ben /NODE=2", 20);
    ben.wait(600);
    Call::on(&drive, "Cy", 1, 30).keys("p").has("Node 2: #2 Ben");
}

#[test]
fn what_is_said_is_heard_in_that_room_alone_and_once() {
    let drive = resort();
    let (mut ada, mut ben) = both(&drive);
    let mut cy = Call::on(&drive, "Cy", 3, 0);
    ada.wait(2).is("live.arrived");
    ben.keys("aNice chapel\r").is("say.said").lacks("says:");
    cy.wait(2).has("Ben says: Nice chapel").has("What now?");
    assert_eq!((cy.wait(5).0, ada.wait(2).0), (String::new(), String::new()));
    ada.keys("s").has("#2 Ben is here").lacks("Ben says:");
    ada.keys("t");
    ben.keys("aWho's that?\r");
    ada.keys("lynp").has("Ben says: Who's that?");
}

#[test]
fn mail_that_arrives_during_a_call_is_announced() {
    let (mut ada, mut ben) = both(&booth());
    ada.keys("vs2\rLook behind you\r\ry");
    ben.wait(2).is("news.mail");
    ben.keys("vr").has("Look behind you").other_than("news.mail");
}

#[test]
fn a_player_who_is_online_neither_pounces_nor_flees_and_hears_of_a_defeat() {
    let drive = resort();
    edit(&drive, "Ada", dazzling);
    edit(&drive, "Ben", |me| {
        me.person.room = 7;
        me.behavior = 6;
        me.cash = 500;
    });
    let (mut ada, mut ben) = both(&drive);
    ada.keys("www").has("Ben is here").other_than("bout.ambush");
    ada.keys("m").is("bout.begin");
    ben.keys("vd200\r");
    ada.keys("an").has("and $300.");
    ben.wait(2).is("news.you_lost").has("$0] What now?");
    ben.keys("vw\r").has("$200 in hand");
}

#[test]
fn of_two_who_win_over_one_victim_only_the_first_gets_the_purse() {
    let drive = booth();
    ["Ada", "Ben"].into_iter().for_each(|name| _ = edit(&drive, name, dazzling));
    edit(&drive, "Cy", |me| {
        me.cash = 4321;
        me.experience = 1000;
    });
    let (mut ada, mut ben) = both(&drive);
    ada.keys("m3\r");
    ben.keys("m3\ra").has("and $4,321.");
    ada.keys("a").is("bout.won").has("and $0.");
    assert_eq!({ stored(&drive, "Cy").experience }, 900);
}

#[test]
fn one_person_on_two_nodes_has_one_purse_and_one_encounter() {
    let drive = resort();
    edit(&drive, "Ben", |me| {
        me.person.room = 7;
        me.most_interest = 100_000;
    });
    edit(&drive, "Ada", |me| {
        me.person.room = 7;
        me.cash = 0;
        me.bank = 500;
    });
    let mut one = Call::on(&drive, "Ada", 1, 0);
    let mut two = Call::on(&drive, "Ada", 2, 0);
    two.keys("vw");
    one.keys("vw\r").has("$500 in hand");
    two.keys("\r").is("refuse.no_cash");
    one.keys("m");
    two.keys("e").is("refuse.not_now").has("(C)harm");
}

#[test]
fn a_win_on_one_node_ends_the_game_for_those_on_the_others() {
    let drive = resort();
    before_door(&drive, 21, |_| {});
    edit(&drive, "Cy", |me| {
        me.person.room = 7;
        me.cash = 800;
    });
    let (mut ada, mut ben) = both(&drive);
    let mut cy = Call::on(&drive, "Cy", 3, 0);
    cy.keys("vd");
    ada.keys("ka").is("hall.champion");
    ben.wait(2).is("arrival.game_over").has("champion: Ada");
    cy.keys("\r").is("arrival.game_over").other_than("bank.done");
    ben.keys("y\r\r\r");
    cy.keys("y\r\r\ryp").has("Bank $0").has("Node 2: #2 Ben");
}

#[test]
fn nodes_that_change_places_at_every_file_operation_lose_no_update() {
    for (seed, share) in (0..6).zip([true, false].into_iter().cycle()) {
        let drive = resort();
        drive.set_share(share);
        configure(&drive, "Drink 50\r\nSodaChoice No");
        for name in ["Ada", "Ben", "Cy"] {
            edit(&drive, name, |me| me.person.room = 3);
        }
        // Ada is on two of them.
        let results = sim::together(seed, 4, |node| {
            let (name, rival) = [("Ada", 2), ("Ben", 3), ("Cy", 1), ("Ada", 3)][usize::from(node) - 1];
            sim::boot(&drive, &format!("/NAME={name} /PLAIN /NODE={node}"));
            let mut keys = vec![format!("v{rival}\r"); 8];
            keys.insert(0, " ".into());
            sim::type_keys(&keys);
            (call::<Rancho>(), sim::notes())
        });
        assert_eq!(results, vec![(Err(Stop::Carrier), String::new()); 4]);
        let all = ["Ada", "Ben", "Cy"].map(|name| stored(&drive, name));
        assert_eq!(all.map(|me| (me.round.sodas, me.soda_wins + me.soda_losses)), [(16, 24), (8, 16), (8, 24)]);
    }
}
