//! EXITINFO.BBS, and files that the sysop describes.

use super::*;

/// An EXITINFO.BBS of `length` bytes for user 17, with the other fields full of rubbish.
fn exitinfo(length: usize, name: &str, handle: &str) -> Vec<u8> {
    let mut bytes = vec![0x07; length];
    let mut put = |at: usize, field: &[u8]| bytes[at..at + field.len()].copy_from_slice(field);
    let counted = |text: &str| [&[text.len() as u8], text.as_bytes()].concat();
    put(241, &counted(name));
    put(if length >= 2363 { 1299 } else { 445 }, &[17, 0]);
    match length {
        2363.. => put(507, &counted(handle)),
        1493.. => put(929, &counted(handle)),
        _ => {}
    }
    bytes
}

/// The name, the real name, the handle and the number.
fn who(caller: &Caller) -> String {
    let account = &caller.account;
    let names = [caller.name, account.real_name, account.handle].map(|name| cp437::decode(name.bytes()));
    format!("{},{}", names.join(","), account.number.map_or(0, |number| number.get()))
}

fn with_exitinfo(bytes: Vec<u8>, switches: &str) -> Caller {
    let drive = Drive::new();
    drive.write("NODE1/DORINFO1.DEF", fixture("remoteaccess/DORINFO1.DEF"));
    drive.write("NODE1/EXITINFO.BBS", bytes);
    read_with(&drive, "NODE1", switches).unwrap()
}

#[test]
fn exitinfo_gives_the_handle_and_the_number_of_the_caller_that_it_names() {
    let cases = [
        (exitinfo(2363, "Ada Quill", "Inkwell"), "ADA QUILL,ADA QUILL,Inkwell,17"),
        (exitinfo(1493, "Ada Quill", "Inkwell"), "ADA QUILL,ADA QUILL,Inkwell,17"),
        (exitinfo(644, "Ada Quill", ""), "ADA QUILL,,,17"),
        (exitinfo(2363, "Ada Quill", ""), "ADA QUILL,,,17"),
        (exitinfo(2363, "Adelaide Quillfeather", "Ada Quill"), "ADA QUILL,,ADA QUILL,17"),
        (exitinfo(2363, "Ben Tide", "Inkwell"), "ADA QUILL,,,0"),
        (exitinfo(2363, "Ada Quill", "Ink\x1b[2J"), "ADA QUILL,,,17"),
        (vec![0xFF; 3000], "ADA QUILL,,,0"),
        (vec![], "ADA QUILL,,,0"),
    ];
    for (bytes, wanted) in cases {
        assert_eq!(who(&with_exitinfo(bytes, "")), wanted);
        assert_eq!(sim::notes(), "");
    }
    assert_eq!(with_exitinfo(exitinfo(2363, "Ada Quill", "Inkwell"), "/ALIAS").name.bytes(), b"Inkwell");
}

#[test]
fn the_terminals_size_is_read_from_each_file_that_gives_it() {
    let size = |caller: Caller| (caller.size.columns, caller.size.rows);
    let edited = |path, changes: &[(usize, &str)]| size(read_bytes(path, &with_lines(path, changes), "").unwrap());
    assert_eq!(edited("bbsdev-uart/BBSDEV.DRP", &[(6, "40"), (7, "25")]), (40, 24));
    assert_eq!(edited("bbsdev-uart/BBSDEV.DRP", &[(6, "40"), (7, "22")]), (40, 22));
    assert_eq!(edited("synchronet/chain.txt", &[(9, "64"), (10, "16")]), (64, 16));
    assert_eq!(edited("wildcat/CALLINFO.BBS", &[(23, "16")]), (80, 16));
    // A page that is a few lines short, or has no end, is on a whole screen.
    for (rows, wanted) in [("16", 16), ("22", 24), ("0", 24), ("", 24), ("300", 24)] {
        assert_eq!(edited("gap/DOOR.SYS", &[(21, rows)]), (80, wanted));
    }
    for columns in ["0", "79", "132", "296"] {
        assert_eq!(edited("synchronet/chain.txt", &[(9, columns)]), (80, 24));
    }
    let mut bytes = exitinfo(2363, "Ada Quill", "Inkwell");
    bytes[723..725].copy_from_slice(&[16, 0]);
    bytes[1155] = 40;
    assert_eq!(size(with_exitinfo(bytes, "")), (40, 16));
    assert_eq!(size(described("NODE1", "USERINFO.TXT,name:1,columns:7,rows:9").unwrap()), (45, 17));
    for (path, _) in FIXTURES {
        assert_eq!(size(read_bytes(path, &fixture(path), "").unwrap()), (80, 24), "{path}");
    }
}

const USERINFO: &str = "Ada\r\nQuill\r\nInkwell\r\nSWORDFISH\r\nCOM2\r\n14400\r\n45\r\nN\r\n17\r\n";

fn described(given: &str, lines: &str) -> Result<Caller, Stop> {
    let drive = Drive::new();
    drive.write("NODE1/USERINFO.TXT", USERINFO);
    read_with(&drive, given, &format!("/DROPLINES={lines}"))
}

#[test]
fn a_described_file_is_read_by_its_lines() {
    let lines = "userinfo.txt,name:1,NAME:2,alias:3,port:5,rate:6,minutes:7,ansi:8,number:9";
    for given in ["NODE1", "NODE1\\USERINFO.TXT"] {
        let caller = described(given, lines).unwrap();
        assert_eq!(who(&caller), "Ada Quill,Ada Quill,Inkwell,17");
        assert_eq!((caller.port, caller.rate, caller.seconds, caller.ansi), (2, 14_400, 2700, false));
    }
    let caller = described("NODE1", "USERINFO.TXT,name:3").unwrap();
    assert_eq!(who(&caller), "Inkwell,,,0");
    assert_eq!((caller.port, caller.seconds, caller.ansi), (1, MOST_SECONDS, true));
}

#[test]
fn a_wrong_description_is_named_and_no_line_of_the_file_is_quoted() {
    let cases = [
        ("name:1", Stop::Setup, "should start with the file's name"),
        ("USERINFO.TXT,alias:3", Stop::Setup, "which line of USERINFO.TXT has the name"),
        ("USERINFO.TXT,nmae:1", Stop::Setup, "\"nmae:1\" should start with"),
        ("USERINFO.TXT,name:53", Stop::Setup, "a line from 1 to 52"),
        ("USERINFO.TXT,name:1,alias:1", Stop::Setup, "holds nothing else"),
        ("USERINFO.TXT,name:1,minutes:4", Stop::DropFile, "line 4: this should be the time left"),
        ("USERINFO.TXT,name:1,node:12", Stop::DropFile, "has 12 lines or more"),
        ("OTHER.TXT,name:1", Stop::DropFile, "OTHER.TXT"),
    ];
    for (lines, stop, cause) in cases {
        assert_eq!(described("NODE1", lines).err(), Some(stop), "{lines}");
        assert!(sim::notes().contains(cause) && !sim::notes().contains(PASSWORD), "{}", sim::notes());
    }
}
