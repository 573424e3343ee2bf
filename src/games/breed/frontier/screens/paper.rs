//! The Lantern, and its back numbers.

use super::directory::seat_of;
use super::prose::{
    RIGHT_MARGIN, list_goods, one_of, paragraph, place_name, start_block, write_omen, write_todays_omen,
};
use super::stories::Cast;
use super::{Directory, MASTHEAD, Screens};
use crate::games::breed::frontier::archive::{Archive, Letter};
use crate::games::breed::frontier::rules::Action;
use crate::games::breed::frontier::rules::goods::Good;
use crate::games::breed::frontier::rules::message::{Kind, Message};
use crate::games::breed::frontier::rules::paper::Edition;
use crate::games::breed::frontier::rules::seat::{STAGES, SeatNumber};
use crate::games::breed::layout::{Due, Prompt, Topic, end_line, has_columns, say_either};
use doorjamb::prelude::files::ListFile;
use doorjamb::prelude::{Arg, Door, Key, Line, Rank, Stop, Text, View, repeat, say, text};
use heapless::Vec;
use zerocopy::FromZeros;

/// An instalment for each day of the month. Each 31 lines are a story, and the months take them in turn.
pub static SERIAL: ListFile = ListFile::new(b"SERIAL.TXT")
    .rule(|line| line.len() <= LONGEST_INSTALMENT, text!("an instalment may have 150 characters, to fit two lines"));
const LONGEST_INSTALMENT: usize = 150;
const INSTALMENTS: u16 = 31;

const LEADERS: usize = 5;
/// With a name, a notice fits one line.
const NOTICE_LENGTH: usize = 54;
const STORIES_MARGIN: u8 = 53;
const SIDE_COLUMN: u8 = 56;
const DATE_COLUMN: u8 = 60;
const DATE_ROW: u8 = 2;
const TOP_ROW: u8 = 4;
/// No story starts below this row, and the notices start on the next but two.
const LAST_STORY_ROW: u8 = 15;
const FOOT_ROW: u8 = 18;
const HORIZONTAL_LINE: u8 = 0xC4;
const VERTICAL_LINE: u8 = 0xB3;
const RULE_PEN: u8 = 0x08;

const PROMPT: Prompt = Prompt {
    topic: Topic::Paper,
    in_colour: text!("~PB~Gack a day  ~PW~Grite to the editor  ~PEnter~G to go on"),
    in_words: text!("B turns back a day, and W writes to the editor."),
    name: text!("Paper"),
};

/// The headline of the biggest story. Its arguments are those of a [`Cast`].
#[inline(never)]
fn headline(story: &Message, variant: u8) -> Text {
    let is_won = story.battle.is_won();
    match story.kind() {
        Some(Kind::Battle) if story.place.is_home() && is_won => {
            one_of!(variant; "~LRAIDERS AT DAWN" "~LVAULTS EMPTIED" "~LA BEACON GOES DARK" "~LNIGHT OF THE LONG HOLDS")
        }
        Some(Kind::Battle) if is_won => {
            one_of!(variant; "~LOUTPOST FALLS" "~LNEW FLAG FLIES" "~LMAPS OUT OF DATE AGAIN")
        }
        Some(Kind::Battle) => one_of!(variant; "~LTHE LINE HOLDS" "~LFLEET SENT PACKING" "~LSCRAP PRICES TUMBLE"),
        Some(Kind::Renunciation) => one_of!(variant; "~LBETRAYED!" "~LTREATY IN SHREDS" "~LINK WAS BARELY DRY"),
        Some(Kind::Lead) => one_of!(variant; "~LA NEW LEADER" "~LALL CHANGE AT THE TOP" "~LOVERTAKEN"),
        Some(Kind::Treaty) => one_of!(variant; "~LPEACE BREAKS OUT" "~LPENS AT DAWN" "~LHANDS ACROSS THE VOID"),
        Some(Kind::Beacon) => one_of!(variant; "~LONWARD AND UPWARD" "~LLIGHT ON THE HORIZON" "~LHIGHER STILL"),
        _ => one_of!(variant; "~LTHE FRONTIER FILLS UP" "~LNEW NEIGHBOURS" "~LFIRST FOOTPRINTS"),
    }
}

#[inline(never)]
fn battle_story(story: &Message, variant: u8) -> Text {
    match (story.battle.is_won(), story.place.is_home()) {
        (true, true) => one_of!(variant;
            "{a} raided {b} and left with {d}."
            "{b} is the poorer by {d}. {a} says that it was lying about."
            "{a} took {d} from {b}, and left no receipt."
            "Raiders of {a} relieved {b} of {d}, losing {g}."
            "{b} woke to find {d} gone, and a note of thanks from {a}."
            "{a} sacked the vaults of {b} for {d}. The cat is safe."
            "{a} has been shopping at the home of {b}: {d}."
            "Missing from {b}: {d}. {a} is helping nobody with inquiries."
            "{a} beat the guns of {b}, and made off with {d}."),
        (false, true) => one_of!(variant;
            "{b} beat off a raid by {a}, who lost {g}."
            "{a} raided {b}, lost {g}, and now calls it an exercise."
            "{b} thanks {a} for the gift of {g}, in kit form."
            "A raid on {b} cost {a} {g} and gained a good view of the guns."
            "{a} sent {e} against {b}. The holds came home as empty as they went."
            "The home of {b} has held against {a}, and has a new pond."
            "{a} left {g} in the fields of {b}. Children are not to climb."),
        (true, false) if story.receiver.is_nobody() => one_of!(variant;
            "{a} has won {c} from the natives, losing {g}."
            "{c} has fallen to {a}. The natives have moved downstairs."
            "The natives of {c} have yielded to {a}, and opened a gift shop."
            "{a} took {c} with {e}, and is measuring for curtains."
            "{a} has stormed {c}. The natives say that they were just leaving."
            "The guns of {c} are silent, and {a} has the run of the place."
            "{a} now holds {c}, and has been shown where the fuse box is."
            "After a short argument and {g} lost, {c} goes to {a}."),
        (true, false) => one_of!(variant;
            "{a} has seized {c} from {b}, losing {g}."
            "{b} has lost {c} to {a}, and says that it was damp anyway."
            "The flag of {a} flies over {c}. That of {b} is now a tablecloth."
            "{c} went to bed under {b} and got up under {a}."
            "{a} has {c}. {b} has the keys, but the locks have been changed."
            "{a} has driven {b} off {c}. Post is being forwarded."
            "The signs on {c} now say {a}. You can still read {b} underneath."),
        (false, false) => one_of!(variant;
            "{a} attacked {c}, and lost {g} to {b}."
            "{c} has held. {a} left {g} there, for {b} to sweep up."
            "{a} found {b} on {c} better dug in than the brochure said."
            "Of the {e} that {a} sent to {c}, {b} kept some as ornaments."
            "{a} went for {c}, and has come back for more ships."
            "No change on {c}, except for {g} of {a}, in pieces."),
    }
}

#[inline(never)]
fn story_text(story: &Message, variant: u8) -> Text {
    match story.kind() {
        Some(Kind::Battle) => battle_story(story, variant),
        Some(Kind::Settled) => one_of!(variant;
            "Settlers of {a} have claimed {c}."
            "{a} has settled {c}. The first building is a complaints office."
            "Fifty settlers have landed on {c} for {a}, with one tin opener."
            "{c} now belongs to {a}, who has not seen it."
            "{a} has planted a flag on {c}, at the third attempt. It is hard ground."
            "There is smoke from a chimney on {c}. It is the chimney of {a}."
            "{a} has taken {c} without a shot, there being nobody to shoot."),
        Some(Kind::Treaty) => one_of!(variant;
            "{a} and {b} have signed a treaty."
            "{a} has signed with {b}. Each counted their fingers afterwards."
            "{a} and {b} have sworn lasting peace, with the usual exit clause."
            "A treaty joins {a} and {b}. The pen is missing."
            "{a} and {b} are friends, in triplicate."
            "{a} has made peace with {b}. Everyone else is wondering why."),
        Some(Kind::Renunciation) => one_of!(variant;
            "{a} has broken faith with {b}, at a cost of {f} renown."
            "{a} has torn up the treaty with {b}, and lost {f} renown by it."
            "{b} learns that \"for ever\" ended today. It cost {a} {f} renown."),
        Some(Kind::Lead) => one_of!(variant;
            "{a} has passed {b}, and leads with {f} renown."
            "{a} leads, on {f}. {b} says that it is a long month."
            "{b} has lost the lead to {a}, and has cancelled the statue."
            "With {f} renown, {a} goes top. {b} demands a recount."
            "{a} is in front, with {f}. {b} was \"never in it for the renown\"."
            "The top of the table now reads {a}, {f}. {b} has stopped taking this paper."),
        Some(Kind::Beacon) if story.stage == STAGES => {
            text!("{a} has finished a beacon. Nobody nearby has slept since.")
        }
        Some(Kind::Beacon) => one_of!(variant;
            "The beacon of {a} has reached stage {h}."
            "{a} has a beacon {h} stages high, and a plague of moths."
            "Stage {h} of the beacon of {a} is up. The lift stops at 3."
            "You can read this paper by the beacon of {a}, now at stage {h}."
            "{a} has topped out stage {h}. The foreman wants to be let down now."
            "Pilots are asked to go round the beacon of {a}, which has {h} stages."
            "{a} has reached stage {h}, and is running short of ladder."),
        _ => one_of!(variant;
            "{a} has landed on {c}, and joins the race."
            "Welcome to {a}, who has come to {c} with 300 souls and a plan."
            "{a} has founded a colony on {c}. The neighbours are being nice, so far."),
    }
}

impl Screens<'_, '_> {
    #[inline(never)]
    fn read_edition(
        &mut self,
        day: u8,
        edition: &mut Edition,
        leaders: &mut Vec<Rank, LEADERS>,
        directory: &mut Directory,
    ) -> Result<(), Stop> {
        self.door.flush();
        let lock = self.visit.lock()?;
        let archive = &mut Archive::open(&lock)?;
        let yesterday = &mut Edition::zeros();
        archive.read_edition(day, edition)?;
        archive.read_edition(day - 1, yesterday)?;
        // A listener is not told their own doings of yesterday again.
        edition.add_late_news(yesterday, self.door.is_speech().then_some(self.visit.seat.number));
        directory.clear();
        leaders.clear();
        directory.turn_page(archive, leaders, None)?;
        for story in edition.stories() {
            directory.look_up(archive, story.sender)?;
            directory.look_up(archive, story.receiver)?;
        }
        edition.notices().try_for_each(|notice| directory.look_up(archive, notice.writer))
    }

    #[inline(never)]
    pub(super) fn read_paper(&mut self) -> Result<(), Stop> {
        let directory = &mut Directory::new(self.visit.seat.number);
        let edition = &mut Edition::zeros();
        let leaders = &mut Vec::new();
        let mut day = self.visit.system.day;
        while self.begin_round() {
            if self.shows(Due::Page) {
                self.door.heading(MASTHEAD, text!("The Lantern"));
                start_block(self.door, DATE_COLUMN, DATE_ROW);
                say!(self.door, "~7~G{} {}", day, self.visit.system.month.name());
                self.read_edition(day, edition, leaders, directory)?;
                self.write_stories(edition, directory);
                if self.door.view() == View::Plain && !self.door.is_small() {
                    self.door.pause()?;
                }
                if has_columns(self.door) {
                    self.write_side_column(leaders, directory);
                } else if day == self.visit.system.day {
                    self.tell_side_column(leaders, directory);
                }
                self.write_foot(edition, directory);
            }
            if self.remark.is_some() {
                self.pause_on_remark()?;
                continue;
            }
            // The serial may reach the row for remarks.
            self.start_prompt();
            let key = PROMPT.ask(self.door, self.due, &mut self.heard.directions)?;
            self.due = Due::after(key, self.door);
            match key {
                Key::Char(b'B') if day > self.visit.system.first_day => {
                    day -= 1;
                    self.due = Due::Page;
                }
                Key::Char(b'B') if !self.door.ansi() => say!(self.door, "That is the first number."),
                Key::Char(b'B') => {}
                Key::Char(b'W') if !self.visit.seat.is_vacant() => {
                    day = self.visit.system.day;
                    self.write_to_editor()?;
                }
                _ if self.due != Due::Nothing => {}
                _ => break,
            }
        }
        self.remark = None;
        Ok(())
    }

    #[inline(never)]
    fn write_stories(&mut self, edition: &Edition, directory: &Directory) {
        let door = &mut *self.door;
        let system = &self.visit.system;
        let margin = if door.ansi() { STORIES_MARGIN } else { RIGHT_MARGIN };
        let has_room = |door: &Door| !door.ansi() || door.cursor().1 <= LAST_STORY_ROW;
        start_block(door, 0, TOP_ROW);
        match edition.stories().next() {
            Some(story) => say_either!(door, " {}\n", "{}\n", headline(story, story.serial)),
            None => {
                say_either!(
                    door,
                    " ~L{}\n",
                    "{}\n",
                    one_of!(edition.day; "ALL QUIET" "NOTHING HAPPENS: FULL REPORT" "AN UNEASY CALM")
                )
            }
        }
        let is_roomy = edition.stories().count() <= 3;
        for story in edition.stories() {
            if has_room(door) {
                say_either!(door, " ~D■", "");
                Cast::new(story, directory).write(door, 3, margin, story_text(story, story.serial));
                say!(door, "{}", if is_roomy { text!("\n") } else { text!("") });
            }
        }
        // What room is left goes to a tip.
        let unclaimed = || system.places().filter(|&place| system.outpost(place).owner.is_nobody());
        let tip = unclaimed().nth(usize::from(edition.day) % unclaimed().count().max(1));
        if let Some(place) = tip.filter(|_| has_room(door) && edition.day == system.day) {
            let template = one_of!(edition.day;
                "~GProspectors say that {} would yield {} a day. Nobody holds it."
                "~GTo let: {}. Yields {} a day. Apply with a ship."
                "~GStill unclaimed: {}, and its {} a day.");
            let name = &place_name(place);
            say_either!(door, " ~D■", "");
            paragraph(door, 3, margin, template, &[name.into(), (&list_goods(&system.yield_of(place))).into()]);
        }
    }

    /// The leaders, the prices and the forecast are always today's.
    #[inline(never)]
    fn write_side_column(&mut self, leaders: &[Rank], directory: &Directory) {
        let door = &mut *self.door;
        let system = &self.visit.system;
        if door.ansi() {
            (TOP_ROW..FOOT_ROW).for_each(|row| door.fill(SIDE_COLUMN - 2, row, 1, VERTICAL_LINE, RULE_PEN));
        }
        start_block(door, SIDE_COLUMN, TOP_ROW);
        say!(door, "~MThe leaders now\n");
        for rank in leaders {
            say!(door, "{-16}~L{,7}\n", directory.name(seat_of(rank)), rank.score as i32);
        }
        say!(door, "~MA lot fetches\n");
        for ware in Good::WARES {
            say!(door, "~7{3} {-12}~P{7}\n", ware.lot(), ware.name(), system.going_rate(ware));
        }
        say!(door, "~MToday\n");
        write_todays_omen(door, system.omen());
        say!(door, "\n~MTomorrow\n");
        write_omen(door, system.omen_on(system.day + 1));
        say!(door, "\n");
    }

    /// The same in sentences, but for the omens, which the briefing has given.
    #[inline(never)]
    fn tell_side_column(&mut self, leaders: &[Rank], directory: &Directory) {
        let door = &mut *self.door;
        end_line(door);
        say!(door, "The leaders now:");
        for rank in leaders {
            say!(door, " {}, {,}.", directory.name(seat_of(rank)), rank.score as i32);
        }
        say!(door, "\nA lot fetches:");
        for ware in Good::WARES {
            say!(door, " {} {}, {} credits.", ware.lot(), ware.name(), self.visit.system.going_rate(ware));
        }
    }

    #[inline(never)]
    fn write_foot(&mut self, edition: &Edition, directory: &Directory) {
        let door = &mut *self.door;
        start_block(door, 0, FOOT_ROW);
        if has_columns(door) {
            say!(door, "~I");
            repeat(door, HORIZONTAL_LINE, RIGHT_MARGIN.into());
            say!(door, "\n");
        }
        for notice in edition.notices() {
            if directory.card(notice.writer).is_some_and(|card| card.is_caller_since(notice.day)) {
                say_either!(
                    door,
                    " {}~7: ~O{}\n",
                    "{} writes: {}\n",
                    directory.name(notice.writer),
                    notice.line.text()
                );
            }
        }
        door.flush();
        // A serial that cannot be read has been reported, and the paper comes out without it.
        if let Ok(instalment) = instalment(self.visit.system.month.0, edition.day) {
            say_either!(door, "", "Our serial: ");
            paragraph(door, 1, RIGHT_MARGIN, text!("~D{}"), &[Arg::from(&instalment)]);
        }
    }

    #[inline(never)]
    fn write_to_editor(&mut self) -> Result<(), Stop> {
        let letter = &mut Letter::new_zeroed();
        self.start_prompt();
        say!(self.door, "One line, for all: ~P");
        letter[0] = self.read_words(&mut Vec::<u8, NOTICE_LENGTH>::new())?;
        if letter[0].text().is_empty() {
            return Ok(());
        }
        let is_printed =
            self.act_with(Action::WriteToPaper, SeatNumber::NOBODY, Some(letter), text!("It is in today's paper."))?;
        // A page that is drawn afresh shows as much.
        if is_printed && self.door.ansi() {
            self.remark = None;
        }
        Ok(())
    }
}

#[inline(never)]
fn instalment(month: u16, day: u8) -> Result<Line, Stop> {
    let mut lines = 0;
    SERIAL.each_line(|_| lines += 1)?;
    let story = month % (lines / INSTALMENTS).max(1);
    let mut to_skip = i32::from(story * INSTALMENTS) + i32::from(day) - 1;
    let mut instalment = Line::new();
    SERIAL.each_line(|line| {
        if to_skip == 0 {
            let _ = instalment.extend_from_slice(line);
        }
        to_skip -= 1;
    })?;
    Ok(instalment)
}
