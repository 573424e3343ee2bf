//! Taking a step of a saved story.

use super::agenda::{Agenda, Moment, moves_today};
use super::stage::{Cue, News, Prompting, Step, advance};
use super::story::{Opening, Story};
use crate::games::rancho::saved::notes::HEADLINES;
use crate::games::rancho::saved::open_game::{Changes, OpenGame, label};
use crate::games::rancho::saved::records::PlayerRecord;
use crate::games::rancho::saved::{Purpose, SavedGame};
use doorjamb::prelude::{Change, PlayerId, Random, RowBuffer, Stop};
use zerocopy::FromZeros;

impl SavedGame<'_> {
    /// Reads the caller's story afresh, takes it one step on, and saves it with the caller and their news.
    #[inline(never)]
    pub fn follow(&mut self, agenda: &mut Agenda, cue: Cue, step: &mut Step) -> Result<(), Stop> {
        step.clear();
        let purpose = if matches!(cue, Cue::Arrive | Cue::ListPlaces) { Purpose::Walking } else { Purpose::Other };
        self.visit_for(purpose, &mut |files, me, context| {
            if !files.world.has(me) {
                return Ok(());
            }
            files.let_card_wait(me);
            let world = &mut files.world;
            // A mark that has never been set has day 0, and so may a game that has just been upgraded.
            let day = world.calendar.days_run.saturating_add(1);
            // The first story of a game is always saved, and the world with it.
            if world.opening.season != world.season {
                world.opening = Opening { season: world.season, day, ticket: Random::fresh().below(u32::MAX) };
            }
            let day_of_season = day.saturating_sub(world.opening.day).saturating_add(1);
            let moves_today = moves_today(&me.data, context.config, world);
            let buffer = &mut RowBuffer::zeros();
            files.read_story(me.id(), buffer)?;
            let story = &mut buffer.row;
            let news = &mut News::new();
            advance(
                story,
                &mut me.data,
                context,
                agenda,
                Prompting { cue, day, day_of_season, moves_today },
                step,
                news,
            )?;
            if !matches!(cue, Cue::ListPlaces) {
                agenda.planned = Some(Moment::of(&me.data, &files.world));
            }
            if step.has_changed { files.save_story(me, story, news) } else { Ok(()) }
        })
    }
}

impl OpenGame<'_> {
    /// A row that an earlier player or an earlier game has left is a new story.
    #[inline(never)]
    fn read_story(&mut self, player: PlayerId, buffer: &mut RowBuffer<Story>) -> Result<(), Stop> {
        self.store.read_row(player.number().into(), buffer)?;
        let story = &mut buffer.row;
        if story.player != player || story.ticket != self.world.opening.ticket {
            story.zero();
        }
        story.player = player;
        story.ticket = self.world.opening.ticket;
        Ok(())
    }

    #[inline(never)]
    fn save_story(&mut self, me: &mut PlayerRecord, story: &Story, news: &News) -> Result<(), Stop> {
        let envelope = self.public(HEADLINES, me.id());
        label(me);
        let mut changes = Changes::new();
        let _ = changes.push(Change::save(me));
        let _ = changes.push(Change::put(story));
        for memo in news {
            let _ = changes.push(Change::post(envelope, memo));
        }
        self.commit(changes)?;
        self.update_card(me)
    }

    /// Gives a deleted player's story to the same player, who has been brought back under another id. It is lost if a
    /// newcomer has played under their old number.
    #[inline(never)]
    pub fn hand_over_story(&mut self, old: PlayerId, new: PlayerId) -> Result<(), Stop> {
        let buffer = &mut RowBuffer::<Story>::zeros();
        self.store.read_row(old.number().into(), buffer)?;
        let story = &mut buffer.row;
        if story.player != old {
            return Ok(());
        }
        story.player = new;
        let mut changes = Changes::new();
        let _ = changes.push(Change::put(story));
        self.commit(changes)
    }
}
