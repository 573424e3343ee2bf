//! Art as editors save it.

use crate::common::*;

/// A thousand full rows of black on bright cyan in iCE colours, with no line ends, and SAUCE with no Ctrl-Z.
fn tall_art(width: u8) -> (Vec<String>, Vec<u8>) {
    let rows = Vec::from_iter((1..=1000).map(|number| format!("{:▒<1$}", format!("Row {number} "), width.into())));
    let mut art = cp437::encode(&format!("\x1b[0;5;30;46m{}{:94}", rows.concat(), "SAUCE00"));
    art.extend([1, 1, width, 0, 0, 0, 0, 0, 0, 0, 0, 1]);
    art.extend([0; 22]);
    (rows.iter().map(|row| row.chars().take(80).collect()).collect(), art)
}

#[test]
fn tall_and_wide_art_shows_its_top_left_as_a_title_a_backdrop_and_a_page() {
    for width in [80, 160] {
        let (rows, art) = tall_art(width);
        let board = Board::new(&cover11::DOOR);
        for name in ["COVER11.ANS", "MENU.ANS", "RULES.ANS"] {
            board.write(name, &art);
        }
        let call = &mut board.call();
        let title = call.wait_for("Press a key").look();
        assert_eq!((&title.rows()[..23], title.cell(22, 0).attribute), (&rows[..23], 0x30));
        let menu = call.enter(" ");
        assert!(menu.rows()[..4] == rows[..4] && menu.contains("Your choice"), "{menu:?}");
        assert_eq!(call.enter("i").rows()[..23], rows[..23]);
        assert_eq!(call.enter("y").rows()[..23], rows[23..46]);
        ends(call.hang_up(), 1);
    }
}
