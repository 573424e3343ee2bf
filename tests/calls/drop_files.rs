//! The drop files that no board's recipe uses.

use crate::common::*;
use doorjamb_sim::assert_fits;
use xtask::board::fixture;

#[test]
fn exitinfo_gives_the_handle_and_the_width() {
    let mut exitinfo = vec![0; 2363];
    for (at, field) in [(241, &b"\x09Ada Quill"[..]), (507, b"\x07Inkwell"), (1155, &[40]), (1299, &[17])] {
        exitinfo[at..][..field.len()].copy_from_slice(field);
    }
    let board = Board::new(&cover11::DOOR);
    board.write("NODE1/DORINFO1.DEF", fixture("remoteaccess/DORINFO1.DEF")).write("NODE1/EXITINFO.BBS", exitinfo);
    let call = &mut board.machine().call("COVER11.EXE /DROP=NODE1 /ALIAS");
    ends(call.wait_for("Welcome, Inkwell.").wait_for("Your choice").send("q"), 0);
    assert_fits(call.bytes(), 40);
    assert!(board.text("DOORJAMB.LOG").contains("COM1 14400: Inkwell left"));
}

#[test]
fn a_file_that_the_config_describes_is_read_by_its_lines() {
    let board = Board::new(&cover11::DOOR);
    board.configure("DROPLINES=USERINFO.TXT name:1 name:2 port:3 rate:4 node:5 minutes:6");
    board.write("NODE1/USERINFO.TXT", "Bo\r\nTern\r\nCOM1\r\n2400\r\n3\r\n45\r\n");
    let call = &mut board.machine().call("COVER11.EXE /DROP=NODE1");
    ends(call.wait_for("Hello, Bo Tern.").wait_for_local("45 min").hang_up(), 1);
    assert!(board.text("DOORJAMB.LOG").contains("Node 3, COM1 2400: Bo Tern hung up"));
}
