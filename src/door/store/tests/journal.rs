//! News that gives way, and letters that do not.

use super::transactions::{GAME, Game, MAIL, NEWS, join, notes, play};
use super::*;
use crate::door::random::Random;

fn announce(store: &mut Game, number: u8) -> Result<(), Stop> {
    store.commit([Change::post(Envelope::public(NEWS, PlayerId::NOBODY), &Small([number; 3]))])
}

fn write(store: &mut Game, from: PlayerId, to: PlayerId, number: u8) -> Result<(), Undeliverable> {
    let envelope = store.letter(MAIL, from, to).unwrap()?;
    store.commit([Change::post(envelope, &Small([number; 3]))]).unwrap();
    Ok(())
}

#[test]
fn no_flood_of_letters_or_news_costs_anyone_a_letter() {
    play(&Drive::new(), |store| {
        let [ada, ben, pest] = ["Ada", "Ben", "Pest"].map(|name| join(store, name).id());
        write(store, ben, ada, 77).unwrap();
        let sent = (0..4096).filter(|_| write(store, pest, ada, 1).is_ok()).count();
        assert_eq!((sent, write(store, pest, ada, 1)), (24, Err(Undeliverable::TooManyUnread)));
        (0..200).try_for_each(|number| announce(store, number))?;
        write(store, ben, ada, 78).unwrap();
        assert_eq!(notes(store, MAIL, ada, NoteId::NONE)?, [&[77][..], &[1; 24], &[78]].concat());
        assert_eq!(notes(store, NEWS, PlayerId::NOBODY, NoteId::NONE)?.last(), Some(&199));
        Ok(())
    })
    .unwrap();
}

#[test]
fn one_writer_cannot_fill_the_journal_and_letters_to_the_deleted_give_way() {
    play(&Drive::new(), |store| {
        let pest = join(store, "Pest").id();
        let readers = Vec::from_iter((0..10).map(|number| join(store, &format!("R{number}")).id()));
        let sent = (0..300).filter(|&letter| write(store, pest, readers[letter % 10], 1).is_ok()).count();
        assert_eq!(sent, 192);
        store.commit(readers.iter().map(|&reader| Change::delete(reader)))?;
        let late = join(store, "Late").id();
        assert_eq!(write(store, pest, late, 1), Ok(()));
        (0..250).try_for_each(|number| announce(store, number))?;
        assert_eq!(notes(store, MAIL, readers[0], NoteId::NONE)?, []);
        Ok(())
    })
    .unwrap();
}

#[test]
fn a_reader_who_keeps_up_sees_every_note_once_whatever_else_is_posted() {
    let mut random = Random::new(2);
    let drive = Drive::new();
    let ada = play(&drive, |store| Ok(join(store, "Ada").id())).unwrap();
    let mut heard = NoteId::NONE;
    let mut unread = std::collections::VecDeque::new();
    let mut most_rows = 0;
    for round in 0..600u32 {
        play(&drive, |store| {
            let news = Vec::from_iter((0..random.below(5)).map(|_| random.below(256) as u8));
            for &number in &news {
                announce(store, number)?;
                if random.below(3) == 0 && write(store, ada, ada, round as u8).is_ok() {
                    unread.push_back((store.newest_note()?, round as u8));
                }
            }
            if let Some((letter, _)) = unread.pop_front_if(|_| random.below(2) == 0) {
                store.commit([Change::remove_note(letter)])?;
                assert!(store.note(letter)?.is_none());
            }
            assert_eq!(notes(store, NEWS, PlayerId::NOBODY, heard)?, news);
            assert_eq!(notes(store, MAIL, ada, NoteId::NONE)?, Vec::from_iter(unread.iter().map(|&(_, text)| text)));
            heard = store.newest_note()?;
            most_rows = store.open.side(b"TEST.JNL")?.rows();
            Ok(())
        })
        .unwrap();
        assert_eq!(GAME.peek_newest_note(), Ok(Some(heard)));
    }
    assert!((32..100).contains(&most_rows), "{most_rows}");
}

#[test]
fn the_latest_notes_come_oldest_first_with_their_envelopes() {
    play(&Drive::new(), |store| {
        let ada = join(store, "Ada").id();
        for number in 0..50 {
            let envelope = Envelope::public(NEWS, ada).dated(crate::door::date::Day(100 + u16::from(number)));
            store.commit([Change::post(envelope, &Small([number; 3]))])?;
        }
        let mut latest = heapless::Vec::<NoteId, 3>::new();
        store.latest_notes(NEWS, PlayerId::NOBODY, &mut latest)?;
        for (&id, number) in latest.iter().zip(47..) {
            let note = store.note(id)?.unwrap();
            assert_eq!(
                (note.data.0[0], note.envelope.from, note.envelope.day.0),
                (number, ada, 100 + u16::from(number))
            );
            assert_eq!(store.note_numbered(id.number())?, Some(id));
        }
        assert_eq!(latest.len(), 3);
        assert_eq!(notes(store, NEWS, PlayerId::NOBODY, NoteId::NONE)?, Vec::from_iter(18..50));
        Ok(())
    })
    .unwrap();
}
