//! Mail, the chat line, Cheri, and whatever else a caller types.

use super::*;

/// The resort with everyone at the pay phone.
pub fn booth() -> Drive {
    let drive = resort();
    ["Ada", "Ben", "Cy"].into_iter().for_each(|name| _ = edit(&drive, name, |me| me.person.room = 4));
    drive
}

#[test]
fn a_letter_of_sixteen_lines_reaches_only_its_reader_once_and_can_be_answered() {
    let drive = booth();
    let lines = String::from_iter((1..=16).map(|line| format!("Line {line:02} {}\r", "x".repeat(66))));
    Call::new(&drive, "Ada").keys(&format!("vs2\r{lines}\r")).is("mail.sent");
    Call::new(&drive, "Cy").keys("vr").is("mail.none");
    let mut ben = Call::new(&drive, "Ben");
    ben.all().has("Mail from Ada (#1), March 10: Line 01").has(&format!("Line 16 {} (N)ext", "x".repeat(66)));
    ben.keys("rQuite.\r\ryvr").is("mail.sent").is("mail.none");
    Call::new(&drive, "Ada").all().has("Mail from Ben (#2), March 10: Quite.");
}

#[test]
fn a_letter_can_be_called_off_and_needs_a_guest_to_go_to() {
    let drive = booth();
    configure(&drive, "Employees 1");
    drive.remove("RANCHO.MKR");
    let mut call = Call::new(&drive, "Ada");
    call.keys("v?").has("How to use this telephone");
    call.keys("s2\rYou cad.\r\rn").is("mail.not_sent");
    call.keys("s2\r\r").is("mail.not_sent");
    call.keys("s4\r").is("mail.employee");
    call.keys("s70000\r").is("refuse.nobody");
    Call::new(&drive, "Ben").all().lacks("Mail from");
}

#[test]
fn a_full_mailbox_is_played_in_order_and_can_be_left_for_later() {
    let drive = booth();
    let mut call = Call::new(&drive, "Ada");
    call.keys("v");
    (1..=45).for_each(|letter| _ = call.keys(&format!("s2\rNumber {letter}.\r\ry")));
    let mut ben = Call::on(&drive, "Ben", 2, 0);
    ben.keys("nl").has("Number 2.").lacks("Number 3.").has("What now?");
    ben.keys("vr").has("Number 3.");
    (4..=45).for_each(|letter| _ = ben.keys("n").has(&format!("Number {letter}.")));
    ben.keys("nr").is("mail.none");
}

#[test]
fn blocking_someone_stops_their_mail_and_hides_their_chat() {
    let drive = booth();
    Call::new(&drive, "Ben").keys("vb1\r").is("mail.blocked");
    Call::new(&drive, "Ada").keys("vcBuy my timeshare\rs2\rPlease\r\ry").is("mail.not_sent");
    let mut ben = Call::new(&drive, "Ben");
    ben.keys("vc\r").lacks("timeshare");
    ben.keys("b1\rc\r").is("mail.unblocked").has("Ada: Buy my timeshare");
}

#[test]
fn the_chat_line_plays_its_last_fifteen_lines_and_keeps_512() {
    let drive = booth();
    let mut call = Call::new(&drive, "Ada");
    call.keys("v");
    (1..=520).for_each(|line| _ = call.enter(&format!("c{line}.\r")));
    Call::on(&drive, "Ben", 2, 0).keys("vc").has("Ada: 506. Ada: 507.").has("Ada: 520. Add").lacks("505.");
    let listed = absence::job(&drive, "/CHAT", (1994, 3, 10), Ok(())).has(": 9. ").lacks(": 8. ");
    assert_eq!(listed.0.matches("Ada (#1)").count(), 512);
}

#[test]
fn cheri_answers_by_whole_words_from_the_sysops_file() {
    let drive = booth();
    drive.write("CHERI.DAT", "; Ours\nCHERI 1\n< = Hi.\n> = So long.\ncat dog = Pets, ~LEh?\n* = Mm = hm.\nno sign\n");
    let mut call = Call::new(&drive, "Ada");
    call.keys("vh").has("Cheri: Hi.");
    call.keys("My DOG, again\r").has("Cheri: Pets, Eh?");
    call.keys("dogma\r").has("Cheri: Mm = hm.");
    call.keys("bye\r").has("Cheri: So long.").is("phone.menu");
}

#[test]
fn the_singers_name_is_worth_something_to_cheri_once() {
    let drive = booth();
    let before = stored(&drive, "Ada").attributes[3];
    let mut call = Call::new(&drive, "Ada");
    call.keys("vhhello there\r").other_than("cheri.reward");
    call.keys("Are you Velma?\r").is("cheri.reward");
    call.keys("velma\r").is("cheri.told_already");
    assert_eq!({ stored(&drive, "Ada").attributes[3] }, before + 15);
}

#[test]
fn a_mangled_cheri_file_never_ends_the_call() {
    let drive = booth();
    let mut random = Random::new(4);
    let whole = drive.read("CHERI.DA_").unwrap();
    let mut call = Call::new(&drive, "Ada");
    call.keys("v");
    for _ in 0..sim::rounds(100) {
        drive.write("CHERI.DAT", sim::mangle(&whole[..1500], &mut |limit| random.below(limit)));
        call.keys("hhi\r\r").has("Cheri:").is("phone.menu");
    }
}

#[test]
fn what_a_caller_types_stays_text_everywhere() {
    const HANDLE: &str = "~1~Z{a}@X1F|04<b>&";
    const LINE: &str = "~Y~B~Z~1 {a}{b$}{@9,9} @X4F@CLS@ |CL \\n %s";
    let drive = booth();
    configure(&drive, "HTML=TOP.HTM\nPCBOARD=TOP.PCB\nPIPE=TOP.PIP");
    drive.write("STORYFM.DAT", "Poor ~Y.");
    edit(&drive, "Ada", dazzling);
    let mut ada = Call::dial(&drive, "/NAME=Ada /NODE=2", 0);
    rancho::to_room(&mut ada);
    let mut ben = Call::new(&drive, "Ben");
    ben.keys(&format!("t8{HANDLE}\ra{LINE}\rvc{LINE}\rs1\r{LINE}\r"));
    ben.raw("one\x07\x0C\x1B[2J\x1B[31m\x01two\r");
    ben.keys(&format!("\ryh{LINE}\r\rl")).has(LINE);
    ada.wait(2);
    let mut shows = |keys: &str, text: &str| {
        ada.keys(keys);
        assert!(ada.screen().contains(text), "no {text}:{:?}", ada.screen());
    };
    shows("", &format!("{HANDLE} says: {LINE}"));
    shows("vr", &format!("from {HANDLE} (#2)"));
    shows("", &format!("  {LINE}"));
    shows("", "  onetwo");
    shows("nc", &format!("{HANDLE}: {LINE}"));
    shows("\rlp", &format!("#2 {HANDLE}"));
    shows("l", &format!("2 {HANDLE}"));
    shows("r", &format!("2 {HANDLE}"));
    shows("m2\ra", &format!("Poor {HANDLE}."));
    shows("nf", HANDLE);
    assert_eq!(ada.hang_up(), "");
    for (file, code) in [("TOP.HTM", "<b>&"), ("TOP.PCB", "@X1F"), ("TOP.PIP", "|04<")] {
        let bulletin = cp437::decode(&drive.read(file).unwrap());
        assert!(bulletin.contains("Z{a}") && !bulletin.contains(code), "{bulletin}");
    }
}
