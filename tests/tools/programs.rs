//! RNCONFIG and RCL.

use super::*;

fn with_tools() -> Sysop {
    let sysop = Sysop::of("rancho");
    xtask::install_tools("rancho", &sysop.path("")).unwrap();
    sysop
}

fn picture(screen: &Screen, name: &str) {
    screen.save_png(format!("{}/{name}.png", env!("CARGO_TARGET_TMPDIR")));
}

#[test]
fn rnconfig_starts_from_the_default_and_the_game_obeys_what_it_saves() {
    let sysop = with_tools();
    let call = &mut sysop.machine().local("RNCONFIG");
    call.wait_for_local("Rounds that a player may begin").probe().key(Key::DOWN);
    picture(&Local(call).enter("123\r"), "rnconfig");
    assert!(Local(call).enter("\x1b").contains("Save the changes?"));
    call.probe().type_text("y");
    ends(call, 0);
    assert_eq!(sysop.text("RANCHO.CFG"), sysop.text("RANCHO.CF_").replace("Moves       80", "Moves       123"));
    assert!(sysop.play_here("RANCHO", "Ada", &[]).contains("Moves 123"));
}

#[test]
fn rnconfig_shows_faulty_lines_and_is_legible_with_no_colours() {
    let sysop = with_tools();
    let call =
        &mut sysop.write("RANCHO.CFG", "Playz 3\r\nANSI det\r\n").machine().video(Video::Hercules).local("RNCONFIG");
    let faults = Local(call.wait_for_local("the nearest is Plays")).look();
    let settings = Local(call).enter("r");
    for (screen, name) in [(&faults, "rnconfig-faults"), (&settings, "rnconfig-mono")] {
        picture(screen, name);
        assert_eq!(screen.cells().flatten().find(|cell| !matches!(cell.attribute, 0x07 | 0x0F | 0x70)), None);
    }
    assert_eq!(settings.cell(2, 3).attribute, 0x70, "the bar is on the first setting");
    call.probe().key(Key::function(2));
    call.wait_for_local("is saved").probe().type_text("\x1b");
    ends(call, 0);
    assert_eq!(sysop.text("RANCHO.CFG"), ";Playz 3\r\n;ANSI det\r\n");
}

#[test]
fn rcl_prints_every_mistake_and_the_game_says_what_it_compiled() {
    let sysop = with_tools();
    assert!(sysop.run("RCL RNGAME", 0).ends_with("with no mistakes.\n"));
    sysop.write(
        "RNGAME.TXL",
        format!("LANGUAGE 1\r\nroom.prompt = Howdy. What now? \\\r\n{}", "goodbye = ~q\r\n".repeat(30)),
    );
    let printed = sysop.run("rcl rngame", 5);
    assert!((3..33).all(|line| printed.contains(&format!("RNGAME.TXL line {line}: "))), "{printed}");
    assert!(printed.ends_with("Mistakes: 30. RNGAME.LNG is compiled without those lines.\n"));
    assert!(sysop.play_here("RANCHO", "Ada", &[]).contains("Howdy."));
}
