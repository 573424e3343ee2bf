//! The bulletin of the leading players.

use super::rules::character::Flags;
use super::saved::open_game::OpenGame;
use super::{TITLE, play};
use doorjamb::prelude::{Lock, Options, Rank, Sink, Stop, has_bulletins, repeat, say, text, write_bulletins};
use heapless::Vec;

const LEADERS: usize = 15;

/// Writes the bulletins that the sysop has asked for.
#[inline(never)]
pub fn write(options: &Options, node: u16) -> Result<(), Stop> {
    if !has_bulletins(options) {
        return Ok(());
    }
    let lock = Lock::take(node)?;
    let files = &mut OpenGame::open(&lock)?;
    let mut ranks = Vec::<Rank, LEADERS>::new();
    files.store.turn_page(files.world.season, &mut ranks, None)?;
    let mut rows = Vec::<_, LEADERS>::new();
    for rank in &ranks {
        let card = files.roster.card(rank.number)?;
        if card.is_someone() {
            let _ = rows.push((card, rank.score));
        }
    }
    let champion = play::champion();
    write_bulletins(options, node, TITLE, |out: &mut dyn Sink| {
        say!(
            out,
            "~7~LRancho Nevada ~7- the most charming in the desert\n~GLast game's champion: ~O{}\n\n",
            champion.bytes()
        );
        say!(out, "~M  # Name                     Level    Experience\n~E");
        repeat(out, 0xC4, 54);
        for (place, (card, experience)) in (1u8..).zip(&rows) {
            let staff = if card.flags.contains(Flags::EMPLOYEE) { text!(" staff") } else { text!("") };
            say!(out, "\n~G{3} {-24} ~G{5} ~K{,13}~7{}", place, &card.handle, card.level, *experience, staff);
        }
        out.put(b'\n');
    })
}
