//! Two boards' Frontiers in `BREED.EXE` and `LEAGUE.EXE`: a letter, a deal and a raid.

use super::*;

/// Calls, presses `keys` at the menu, and goes on to the command room. Gives all that was read on the way.
fn arrive(board: &LeagueBoard, name: &str, keys: &str) -> (Call, String) {
    let mut call = board.call(&breed::DOOR, name);
    call.wait_for("Press a key").send(" ").wait_for("Your choice");
    let read = breed::to_command_room(call.send(keys).settle_for(breed::LONGEST_PAUSE));
    (call, read)
}

#[track_caller]
fn press(call: &mut Call, keys: &str, words: &str) {
    let screen = call.enter(keys);
    assert!(screen.contains(words), "{words:?} is not in:{screen:?}");
}

fn set_day(boards: [&mut LeagueBoard; 2], day: u8) {
    boards.into_iter().for_each(|board| board.date = Some((1994, 6, day)));
}

#[test]
fn a_letter_a_deal_and_a_raid_cross_between_two_boards() {
    let hub = &mut LeagueBoard::new(&[&breed::DOOR], "");
    let member = &mut LeagueBoard::new(&[&breed::DOOR], "");
    set_day([hub, member], 1);
    let (ben, _) = &mut arrive(hub, "Ben Tide", "fj11");
    press(ben, "mso400\r1\r", "Your offer stands");
    ends(ben.hang_up(), 1);
    ends(arrive(member, "Ada Quill", "fj11").0.hang_up(), 1);

    // Ben's shelter ends on the 6th.
    set_day([hub, member], 4);
    ends(arrive(hub, "Ben Tide", "f").0.hang_up(), 1);
    hub.found_with("Night_Owl", member, "The_Pier");
    (0..2).for_each(|_| hub.exchange(member));
    let (ada, _) = &mut arrive(member, "Ada Quill", "f");
    press(ada, "s", "Night Owl");
    press(ada, "t", "Best five together");
    press(ada, " a1", "sells 60 ore for 400");
    press(ada, "a", "You have paid");
    press(ada, "1w", "Raid with how many of 3?");
    press(ada, "3\r", "The fleet is through the gate");
    press(ada, "\r\r", "You raid Ben Tide@Night Owl");
    press(ada, "ql", "one map for the whole league");
    press(ada, "  w", "One map for the league");
    ends(ada.hang_up(), 1);
    member.mail(hub);
    hub.mail(member);

    set_day([hub, member], 5);
    let (ben, news) = &mut arrive(hub, "Ben Tide", "f");
    assert!(news.contains("Ada Quill@The Pier attacks home") && news.contains("You got 400 credits"), "{news}");
    press(ben, "sa1lWe can see you coming.\r\ry", "Your letter has gone");
    ends(ben.hang_up(), 1);

    set_day([hub, member], 6);
    let (ben, news) = &mut arrive(hub, "Ben Tide", "f");
    assert!(news.contains("You have beaten them off"), "{news}");
    ends(ben.hang_up(), 1);
    hub.mail(member);
    member.run("");
    let (ada, news) = &mut arrive(member, "Ada Quill", "f");
    for words in ["We can see you coming.", "DEFEAT", "Cargo from Ben Tide@Night Owl: 60 ore"] {
        assert!(news.contains(words), "{words:?} is not in:\n{news}");
    }
    ends(ada.hang_up(), 1);
    assert!(member.text("LEAGUE/LEAGUE.TXT").contains("Breed's Frontier"));
}
