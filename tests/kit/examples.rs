//! The example doors, as EXEs.

use crate::common::*;

/// Rolls until there is a pot, and gives its size.
fn fill_pot(call: &mut Call) -> i64 {
    (0..100).map(|_| figure(&call.enter("r"), "The pot is")).find(|&pot| pot > 0).expect("the die shows only ones")
}

/// The rows under Pig's last heading, with one blank between their words.
pub fn boldest_pigs(screen: &Screen) -> Vec<String> {
    let rows = screen.rows().into_iter().skip(screen.find("The boldest pigs").unwrap().0 + 1);
    rows.take_while(|row| !row.is_empty()).map(|row| Vec::from_iter(row.split_whitespace()).join(" ")).collect()
}

#[test]
fn pig_keeps_each_callers_pot_and_ranks_them() {
    let drive = Drive::new();
    xtask::install("pig", &drive.path("")).unwrap();
    let ring = |name| {
        drive.write("DOOR.SYS", Caller { name, ..ADA }.door_sys());
        let mut call = Machine::new(&drive).free_kb(120).call("PIG.EXE DOOR.SYS");
        call.wait_for(&format!("Hello, {name}!")).settle();
        call
    };
    ends(ring("Bo Lark").send("bq"), 0);
    let call = &mut ring("Ada Quill");
    let pot = fill_pot(call);
    ends(call.hang_up(), 1);

    let call = &mut ring("Ada Quill");
    assert_eq!(figure(&call.enter("b"), "have banked is"), pot);
    ends(call.send("q"), 0);
    assert_eq!(boldest_pigs(&call.screen()), [format!("Ada Quill {pot}"), "Bo Lark 0".into()]);
}

#[test]
fn hangman_is_won_lost_and_left_with_and_without_ansi() {
    let drive = Drive::new();
    xtask::install("hangman", &drive.path("")).unwrap();
    let ring = |caller: Caller| {
        drive.write("DOOR.SYS", caller.door_sys());
        let mut call = Machine::new(&drive).free_kb(120).rate(115_200).date(1994, 6, 15).call("HANGMAN.EXE DOOR.SYS");
        call.wait_for("Your choice").settle();
        call
    };
    let call = &mut ring(ADA);
    assert!(call.enter("i").contains("Find the word a letter at a time"));
    call.enter(" ");
    call.enter("p");
    let end = (0..26).map(|_| call.enter("\r")).find(|screen| screen.contains("Press a key")).unwrap();
    let word = end.row(7).chars().skip(38).filter(|&letter| letter != ' ').collect::<String>().to_lowercase();
    assert!(cp437::decode(&drive.read("WORDS.TX_")).lines().any(|line| line == word), "{end:?}");

    drive.write("WORDS.TXT", "modem\r\n");
    call.enter(" ");
    call.enter("p");
    let lost = call.enter("mabcfgh");
    assert!(lost.contains("Hanged.") && lost.contains("M O D E M") && lost.contains("x x"), "{lost:?}");
    call.enter(" ");
    call.enter("p");
    let before = call.enter("mxyz");
    ends(call.hang_up(), 1);
    let call = &mut ring(ADA);
    assert_eq!(call.enter("p").first_difference(&before), None);
    assert!(call.enter("ode").contains("That is worth 30 points"));
    assert!(!call.enter(" ").contains("Play"));
    assert!(call.enter("s").contains("You are number 1 of 1"));
    call.enter(" ");
    ends(call.send("q"), 0);

    let call = &mut ring(Caller { name: "Bo Lark", ansi: false, ..ADA });
    call.enter("p");
    call.enter("m");
    assert!(call.enter("ode").contains("That is worth 60 points"));
    call.enter(" ");
    ends(call.send("q"), 0);
    assert!(!call.bytes().contains(&0x1B));
    let bulletin = cp437::decode(&drive.read("HANGMAN.TXT"));
    assert!(bulletin.lines().any(|line| line.contains("Bo Lark") && line.ends_with(" 60")), "{bulletin}");
}
