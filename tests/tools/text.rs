//! Text in UTF-8, awkward names and long lists, in the EXEs.

use super::*;

#[test]
fn declared_utf_8_reaches_the_caller_and_undeclared_is_named() {
    let sysop = Sysop::of("breed");
    sysop.write("RULES.ANS", "“Café” — it’s open…\n").write("BANNED.TXT", "José\n");
    let told = sysop.run("BREED /CHECK", 5);
    for wanted in ["BANNED.TXT line 1: looks like UTF-8", "RULES.ANS: looks like UTF-8", "Faults in: Bans, Text."] {
        assert!(told.contains(wanted), "{told}");
    }
    sysop.write("BREED.CFG", "FILECHARSET=UTF-8\n");
    assert!(sysop.run("BREED /LIST", 0).contains("Banned: José"));
    let call = &mut sysop.machine().call("BREED /PORT=1 /NAME=Ada");
    to_menu(call);
    let screen = call.enter("I");
    assert!(screen.contains("\"Café\" - it's open..."), "{screen:?}");
    ends(call.hang_up(), 1);
}

#[test]
fn a_name_in_quotes_is_banned_and_a_long_list_comes_whole() {
    let sysop = Sysop::of("breed");
    sysop.write("BANNED.TXT", "Rogue\r\n".repeat(200));
    sysop.run("BREED /BAN=\";-) Joe\"", 0);
    ends(&mut sysop.machine().call("BREED /PORT=1 /NAME=;-)_Joe"), 11);
    let list = sysop.run("BREED /LIST", 0);
    assert!(list.matches("Banned: Rogue\n").count() == 200 && list.ends_with("Banned: ;-) Joe\n"), "{list}");
    assert!(!sysop.path("SPOOL001.$$$").exists());
}
