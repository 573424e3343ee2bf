//! The reports and the letters that wait for a caller. Each is removed only once they have pressed a key after it.

use super::prose::{RIGHT_MARGIN, one_of};
use super::stories::Cast;
use super::{Directory, Remark, Screens};
use crate::games::breed::frontier::archive::{Archive, Post, REPORTS};
use crate::games::breed::frontier::rules::Action;
use crate::games::breed::frontier::rules::message::{Kind, Message};
use crate::games::breed::layout::say_either;
use crate::games::breed::rules::races::Race;
use doorjamb::prelude::{Key, NoteId, Stop, Text, cold, say, text};
use heapless::Vec;

/// Each takes two lines at most.
const ON_A_PAGE: usize = 9;

/// Whether a report takes a page to itself.
fn is_long(message: &Message) -> bool {
    matches!(message.kind(), Some(Kind::Battle | Kind::Homecoming | Kind::Letter))
}

/// One page: a long report, or some short ones.
struct Bundle {
    notes: Vec<NoteId, ON_A_PAGE>,
    short: Vec<Message, ON_A_PAGE>,
    long: Option<Post>,
}

/// Its arguments are those of a [`Cast`].
#[inline(never)]
fn wording(report: &Message, variant: u8) -> Text {
    let Some(kind) = report.kind() else { return text!("A message has come that nobody here can read.") };
    match kind {
        Kind::TurnedBack if report.sender.is_visitor() => {
            text!("~LYour fleet of {e} is back without a fight: {a} was protected, or out of reach.")
        }
        Kind::Undelivered => text!("~LYour letter to {a} has come back undelivered."),
        Kind::Unclaimed => text!("~L{a} is out of reach. You have {d} back, and any sale is off."),
        Kind::Outlasted => text!("~LYour voyage to {a} outlasted last month, and has ended with that colony."),
        Kind::TurnedBack => {
            text!("~LYour fleet of {e} is back without a fight: its target had changed hands, or was protected.")
        }
        Kind::Settled => text!("~KYour settlers have landed on {c}. It is yours."),
        Kind::Forestalled => text!("~LYour settlers could not have {c}, and are home again."),
        Kind::Bid => text!("{a} took your offer. You got ~P{d}~7, and {f} renown."),
        Kind::Cargo => text!("Cargo from {a}: ~P{d}~7, and {f} renown."),
        Kind::Refund => text!("~LThe offer of {a} had gone. You have {d} back."),
        Kind::Envoy => text!("~L{a} offers you a treaty. To sign it, pick them among the governors and press T."),
        Kind::Treaty => text!("~K{a} has signed your treaty. It pays you both at every dawn."),
        Kind::Rebuff => text!(
            "~J{a} has sent your envoy away, and kept the ship. They have a grudge, or no respect for your fleet."
        ),
        Kind::Renunciation => text!("~J{a} has torn up your treaty. Look to your defences."),
        Kind::Probe => text!("~LYour observatory saw a probe pass over. It came from {a}."),
        Kind::Reply => match report.sender.computer_race() {
            Some(Race::Federation) => one_of!(variant;
                "{a} writes: \"Your letter is important to us. So is your custom, and rather more.\""
                "{a} writes: \"I sign with anyone who has not shot at me lately. Send a diplomat.\""
                "{a} writes: \"Crystal is cheapest in a glut. I tell you this as a friend, and will deny it.\""),
            Some(Race::Tsepan) => one_of!(variant;
                "{a} writes: \"I have had your letter read to me. Come back with half as many ships as I have.\""
                "{a} writes: \"I visit whoever is in the lead. Do keep trying.\""
                "{a} writes: \"No.\""),
            Some(Race::Seraunde) => one_of!(variant;
                "{a} writes: \"A stage built early shines for longest. I enclose the proof, in nine volumes.\""
                "{a} writes: \"I have corrected your letter, and return it herewith.\""
                "{a} writes: \"A fleet that is away guards nothing. I mention it in no particular spirit.\""),
            _ => one_of!(variant;
                "{a} writes: \"How kind. The children have eaten it, and ask if there are more.\""
                "{a} writes: \"An outpost with no guns is just a nursery that we have not met yet.\""
                "{a} writes: \"You sound thin. Buy some food, dear.\""),
        },
        _ => text!("There is word from {a}."),
    }
}

impl Screens<'_, '_> {
    /// Shows all that waits, if anything does.
    #[inline(never)]
    pub(super) fn show_dispatches(&mut self) -> Result<(), Stop> {
        cold(|| {
            let directory = &mut Directory::new(self.visit.seat.number);
            let bundle = &mut Bundle { notes: Vec::new(), short: Vec::new(), long: None };
            loop {
                self.turn_bundle(bundle, directory)?;
                match &bundle.long {
                    _ if bundle.notes.is_empty() => return Ok(()),
                    Some(post) if post.message.is(Kind::Letter) => self.show_letter(post, directory)?,
                    Some(post) => cold(|| self.show_battle(&post.message, directory))?,
                    None => self.show_short_reports(&bundle.short, directory)?,
                }
                self.show_busy();
            }
        })
    }

    /// Removes the reports of a bundle that has been read, and fills it with the next.
    #[inline(never)]
    fn turn_bundle(&mut self, bundle: &mut Bundle, directory: &mut Directory) -> Result<(), Stop> {
        const LOOKED_AT: usize = 24;
        self.door.flush();
        let lock = self.visit.lock()?;
        let archive = &mut Archive::open(&lock)?;
        if !bundle.notes.is_empty() {
            archive.remove_notes(&bundle.notes)?;
        }
        bundle.notes.clear();
        bundle.short.clear();
        bundle.long = None;
        directory.clear();
        let row = u16::from(self.visit.seat.number.get());
        let mut waiting = Vec::<NoteId, LOOKED_AT>::new();
        // In a new month the seat is another's.
        if archive.store.world().era == self.visit.seat.era {
            archive.list(&mut waiting, &|envelope| envelope.topic == REPORTS && envelope.to.number() == row)?;
        }
        directory.add(&self.visit.seat);
        for &id in &waiting {
            let Some(note) = archive.store.note(id)? else { continue };
            let message = &note.data.message;
            // What is long matters most, and goes first.
            if is_long(message) {
                bundle.notes.clear();
                bundle.long = Some(note.data);
            } else if bundle.short.push(*message).is_err() {
                continue;
            }
            let _ = bundle.notes.push(id);
            directory.look_up(archive, message.sender)?;
            if bundle.long.is_some() {
                break;
            }
        }
        Ok(())
    }

    #[inline(never)]
    fn show_short_reports(&mut self, reports: &[Message], directory: &Directory) -> Result<(), Stop> {
        self.title_bar();
        say!(self.door, "Dispatches~7\n\n");
        for report in reports {
            // The same race does not give the same answer twice running.
            let variant = report.arrives.wrapping_add(self.visit.seat.today.letters);
            say_either!(self.door, " ~GDay {-2}", "Day {}: ", report.arrives);
            Cast::new(report, directory).write(self.door, 8, RIGHT_MARGIN, wording(report, variant));
        }
        say!(self.door, "\n ");
        self.door.pause()
    }

    #[inline(never)]
    fn show_letter(&mut self, post: &Post, directory: &Directory) -> Result<(), Stop> {
        let message = &post.message;
        self.title_bar();
        say!(
            self.door,
            "A letter~7\n\n From {}, on day {}:\n\n",
            directory.name_on(message.sender, message.sent),
            message.sent
        );
        let is_still_there = directory.card(message.sender).is_some_and(|card| card.is_caller_since(message.sent));
        if is_still_there {
            for line in post.letter.iter().filter(|line| !line.text().is_empty()) {
                say_either!(self.door, " ~E│ ~P{}\n", "{}\n", line.text());
            }
        } else {
            say!(self.door, " ~IIts writer has left the Frontier, and it has gone with them.\n");
        }
        let is_from_afar = message.sender.is_visitor();
        say_either!(self.door, "\n ~PR~Geply, ", "R replies, ");
        if is_from_afar {
            say_either!(self.door, "~PB~Glock their letters, ", "B blocks their letters, ");
        }
        say_either!(self.door, "or ~PEnter~G to go on~7 ", "and Enter goes on: ");
        let key = self.door.command()?;
        if key == Key::Char(b'B') && is_from_afar {
            cold(|| self.block(message.sender))?;
        } else if key == Key::Char(b'R') && is_still_there {
            if !is_from_afar || self.may_cross(Action::Write) {
                self.write_letter(message.sender)?;
            }
            if matches!(self.remark, Some(Remark::Denied(_))) || self.remark.is_some() && self.door.is_speech() {
                self.pause_on_remark()?;
            }
        }
        Ok(())
    }
}
