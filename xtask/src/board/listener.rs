//! Callers who have only the stream of text, in speech or on a small terminal.

use super::{breed, cover11, guppies};

/// Plays from what it is sent, and never sees a screen.
pub trait Listener {
    /// The keys with which it answers what it has `heard` since its last, or none once its game is over.
    fn answer(&mut self, heard: &str) -> Option<String>;
}

/// Whether `stream` stops short of a prompt. A door that lets other nodes in looks idle, though it has more to say.
pub fn is_unfinished(stream: &[u8]) -> bool {
    stream.ends_with(b"\n") || stream.trim_ascii_end().ends_with(b"Frontier.")
}

/// Makes the menu's `choice`, and has `listener` play. `press` types one key and gives the text that it brings.
/// Gives all that was heard, with one blank between words.
#[track_caller]
pub fn listen(listener: &mut dyn Listener, choice: &str, mut press: impl FnMut(char) -> String) -> String {
    let mut all = String::new();
    let mut news = String::new();
    let mut next = Some(choice.to_owned());
    while let Some(keys) = next {
        news.clear();
        for key in keys.chars() {
            while news.ends_with("[More] ") {
                news += &press(' ');
            }
            news += &press(key);
        }
        all += &news;
        assert!(all.len() < 40_000, "the game does not end:\n{all}");
        next = listener.answer(&news);
    }
    Vec::from_iter(all.split_whitespace()).join(" ")
}

/// From a card door's menu in speech, plays both of its games to their ends, and goes back there.
#[track_caller]
pub fn play_cards(door: &super::Door, mut press: impl FnMut(char) -> String) {
    for (choice, stake) in [("p", "7"), ("t", "")] {
        let heard = if door.name == cover11::DOOR.name {
            listen(&mut cover11::CardListener::default(), choice, &mut press)
        } else {
            listen(&mut guppies::BetListener::staking(stake), choice, &mut press)
        };
        assert_eq!(heard.matches("Game over.").count(), 1, "{heard}");
        assert!(press('q').contains("Menu."));
    }
}

/// From Breed's menu, wins the first scenario and plays a day on the Frontier.
#[track_caller]
pub fn play_breed(mut press: impl FnMut(char) -> String) {
    let scenario = listen(&mut breed::Governor::default(), "n", &mut press);
    assert!(scenario.contains("Goal met: Road") && scenario.contains("Won at 2040.1"), "{scenario}");
    let frontier = listen(&mut breed::Governor::default(), "f", &mut press);
    assert!(frontier.contains("A deal.") || frontier.contains("The beacon grows."), "{frontier}");
    assert!(frontier.contains("today's last turn"), "{frontier}");
}
