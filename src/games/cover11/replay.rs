//! Watching the best game of a tournament deal.

use super::TOURNAMENT_TITLE;
use super::record::TournamentRecord;
use super::rules::{Hand, pair_of};
use super::speech::Request;
use super::view::{self, Gain, Remark, Scene, Stage, TableView};
use doorjamb::prelude::monthly::Membership;
use doorjamb::prelude::tournament::{BestGame, replay};
use doorjamb::prelude::{Door, Stop, cold};

/// Shows the tournament's results, and replays each game that the caller asks for.
#[inline(never)]
pub fn results(door: &mut Door, membership: &mut Membership<TournamentRecord>) -> Result<(), Stop> {
    let mut watched = 0;
    while let Some(best) = &membership.choose_replay(door, TOURNAMENT_TITLE, watched)? {
        cold(|| watch(door, best))?;
        watched = best.deal;
    }
    Ok(())
}

fn watch(door: &mut Door, best: &BestGame) -> Result<(), Stop> {
    let view = &mut TableView::default();
    let mut moves_shown = 0;
    best.watch(door, |door, made, next| {
        let Some(hand) = &replay::<Hand>(best.seed, made) else { return };
        let before = made.split_last().and_then(|(_, earlier)| replay::<Hand>(best.seed, earlier));
        view.remark = before.map_or(Remark::None, |before| Remark::Covered(Gain::between(&before, hand)));
        view.is_up_to_date = false;
        view.request = (made.len() < moves_shown).then_some(Request::Back);
        moves_shown = made.len();
        let scene = Scene {
            hand,
            stage: Stage::Replay(next.map(pair_of)),
            name: &best.name,
            month: best.day.month(),
            day: best.day.of_month(),
            game_number: best.deal,
            own: None,
        };
        view::table(door, &scene, view);
    })
}
