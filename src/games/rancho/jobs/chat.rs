//! `/CHAT` and `/UNSAY`.

use crate::games::rancho::league::passport::Passport;
use crate::games::rancho::saved::notes::{Batch, CHAT};
use crate::games::rancho::saved::open_game::OpenGame;
use doorjamb::prelude::{Lock, NoteId, PlayerId, Stdout, Stop, done, report, say};

/// Prints the chat line. It holds the lock only while it reads a few lines.
#[inline(never)]
pub fn list(node: u16) -> Result<(), Stop> {
    OpenGame::open(&Lock::take(node)?)?.finish_upgrade()?;
    let mut after = NoteId::NONE;
    let batch = &mut Batch::new();
    loop {
        OpenGame::open(&Lock::take(node)?)?.read_notes(CHAT, PlayerId::NOBODY, after, batch)?;
        if batch.is_empty() {
            break;
        }
        for note in batch.iter() {
            say!(&mut Stdout, "{5} ", note.id.number() as i32);
            note.envelope.day.write(&mut Stdout);
            say!(&mut Stdout, " {}", note.memo.handle.bytes());
            if Passport::in_id(note.envelope.from).is_none() {
                say!(&mut Stdout, " (#{})", note.envelope.from.number());
            }
            say!(&mut Stdout, ": {}\n", note.memo.text());
            after = note.id;
        }
    }
    if after == NoteId::NONE {
        say!(&mut Stdout, "The chat line is empty.\n");
    }
    Ok(())
}

/// Removes the line that `/CHAT` gives this number.
#[inline(never)]
pub fn remove(node: u16, number: u32) -> Result<(), Stop> {
    let lock = Lock::take(node)?;
    let files = &mut OpenGame::open(&lock)?;
    files.finish_upgrade()?;
    let id = files.store.note_numbered(number)?.unwrap_or(NoteId::NONE);
    let Some(note) = files.store.note(id)?.filter(|note| note.envelope.topic == CHAT) else {
        report!("The chat line has no line {}; /CHAT lists them", number as i32);
        return Err(Stop::Setup);
    };
    files.remove_chat_line(id)?;
    done!("Removed from the chat line: {}: {}", note.data.handle.bytes(), note.data.text());
    Ok(())
}
