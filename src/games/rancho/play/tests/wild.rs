//! Calls of random keys. `cargo dos faults` presses a million.

use super::*;

const DAY: u32 = 86_400_000;
/// Words from the far corners of the game.
const WITNESSES: [&str; 9] =
    ["(T)oys", "(C)harm", "(K)nock", "Mail from", "Cheri: ", "(D)eposit", "A film is", "(S)pin", "To which room"];

/// Mostly keys that mean something somewhere, and now and then any byte, an arrow or the use of an item.
fn any_key(random: &mut Random) -> Vec<u8> {
    const LIKELY: &[u8] = b"NSEWUDNSEWWWMMVVVVTICCAAKKYLRHOGX?FPB\r\r\r\r\r\r\r01112234456789";
    match random.below(40) {
        0 => vec![random.below(256) as u8],
        1 => vec![0x1B, b'[', b'A' + random.below(4) as u8],
        2 => format!("I{}\r", 1 + random.below(16)).into(),
        _ => vec![LIKELY[random.below(LIKELY.len() as u32) as usize]],
    }
}

/// A call of random keys. Gives how many the door took, less the few that it may have held unread.
fn monkey(drive: &Drive, command_line: &str, random: &mut Random) -> usize {
    let keys = Vec::from_iter((0..2000).map(|_| any_key(random)));
    sim::boot(drive, command_line);
    sim::type_blind(&keys.concat());
    CHECKS_ARGUMENTS.set(true);
    let result = call::<Rancho>();
    assert!(matches!(result, Ok(()) | Err(Stop::Carrier)) && sim::notes().is_empty(), "{result:?} {}", sim::notes());
    keys.len().saturating_sub(sim::unread() + 64)
}

/// A call of a few random keys, after which the obvious ones must lead back to the board.
fn find_the_way_out(drive: &Drive, command_line: &str, random: &mut Random) {
    let mut first = Vec::from_iter((0..random.below(60)).flat_map(|_| any_key(random)));
    let mut tries = 0;
    let mut coin = Random::new(1);
    sim::boot(drive, command_line);
    sim::set_caller(move |terminal| {
        let screen = terminal.screen();
        let first = std::mem::take(&mut first);
        let prompt = prompt(&screen);
        tries += 1;
        assert!(tries < 400, "there is no way out:{screen:?}");
        Reply::keys(match () {
            _ if !first.is_empty() => &first[..],
            _ if prompt.contains("What now?") || prompt.contains("(Q)uit") => b"Q",
            // That is the room's prompt in speech, when it follows itself.
            _ if prompt.starts_with("Moves ") => b"Q",
            _ if prompt.contains("(K)nock") => b"L",
            // An expert's prompts look alike.
            _ if prompt.ends_with('>') && prompt.contains('/') => [b"Q", b"R"][coin.below(2) as usize],
            _ => b"\r",
        })
    });
    assert_eq!((call::<Rancho>(), sim::notes()), (Ok(()), String::new()));
}

#[test]
fn wild_keys_find_no_panic_and_no_dead_end() {
    let park = empty_park();
    let shipped = Drive::with_assets("rancho");
    let random = &mut Random::new(1);
    // Random keys seldom post a letter.
    Call::new(&park, "Ben").keys("y\r\r\r");
    Call::new(&park, "Ada").keys("y\r\r\rwwwwwwvsben\rHello.\r\ry").is("mail.sent");
    configure(&park, "Employees 20\r\nPlays 20");
    park.remove("RANCHO.MKR");
    let mut keys = 0;
    let mut unsaid = Vec::from(WITNESSES);
    for turn in 0usize.. {
        let drive = if turn % 4 == 0 { &shipped } else { &park };
        let name = ["Ada", "Ben", "Cy"][turn % 3];
        let command_line = format!("/NAME={name} {}", if turn % 7 == 0 { "" } else { "/PLAIN" });
        let view = ["", "", "", "/READER", "/COLUMNS=40 /ROWS=12"][turn / 3 % 5];
        keys += monkey(drive, &format!("{command_line} {view}"), random);
        if !unsaid.is_empty() {
            let said = cp437::decode(&sim::sent());
            unsaid.retain(|text| !said.contains(text));
        }
        if turn % 5 == 0 {
            find_the_way_out(drive, &command_line, random);
        }
        // The poor would never see what money buys, nor the weak the far end of the Hall.
        if turn >= 3 && turn % 4 == 1 {
            edit(drive, name, |me| {
                me.cash = 900_000_000;
                me.items = [2; 16];
                me.poise = 50_000;
                me.most_poise = 50_000;
                me.person.flags.insert(Flags::KEY);
                (turn % 5 == 4).then(|| dazzling(me));
            });
        }
        sim::pass_time(if turn % 10 == 0 { DAY } else { 0 });
        if keys >= sim::rounds(50_000) {
            break;
        }
    }
    assert_eq!(unsaid, [""; 0], "the keys never got there");
}
