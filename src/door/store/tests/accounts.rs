//! Whether two calls are one account.

use super::*;

/// An account from `key/number/real name/handle`, any of which may be left empty.
fn account(facts: &str) -> StoredAccount {
    let [key, number, real_name, handle] = Vec::from_iter(facts.split('/'))[..] else { std::panic!("{facts}") };
    StoredAccount {
        key: AccountKey::of(key.parse().unwrap_or(0)),
        speech: SpeechChoice::NOT_MADE,
        number: number.parse().unwrap_or(0),
        real_name: name(real_name),
        handle: name(handle),
        spelling: 0,
        handle_spelling: 0,
    }
}

#[test]
fn one_account_is_one_player_and_two_are_two() {
    for (first, second, is_same, why) in [
        ("/5/Ada Quill/Ink", "/6/Ada Quill/Blot", false, "equal real names"),
        ("/5/Ada Quill/Ink", "/5/Ada Marsh/Ink", true, "a changed real name"),
        ("/1/Guest/Ink", "/1/Guest/Nib", false, "one number and one real name for all"),
        ("/5/Ada Quill/Ink", "/5/Ben Tide/Gull", false, "a number used again"),
        ("/5/Ada Quill/Ink", "/9/Ben Tide/Ink", false, "a handle used again"),
        ("/5/Ada Quill/Ink", "/3/Ada Quill/Ink", true, "everyone numbered again"),
        ("/5//Ink", "/5/Ada Quill/Ink", true, "a file that says more"),
        ("/5//Ink", "/5//Gull", false, "a number used again, with handles alone"),
        ("/5//Ink", "/3//Ink", true, "numbered again, with handles alone"),
        ("/5//Ink", "/5/Ada Quill/", true, "one file with the handle and one with the real name"),
        ("/5/Ada Quill/Ink", "/6/Ada Quill/", false, "equal real names, in a file with no handle"),
        ("/5/Ada Quill/", "/3/Ada Quill/", true, "numbered again, on a board of real names"),
        ("/5/Ada Quill/", "/5/Ben Tide/", false, "a number used again, on a board of real names"),
        ("//Ada Quill/", "/5/ADA QUILL/Ink", true, "a file with nothing but the name"),
        ("77///Ink", "77///Nib", true, "a changed handle under a lasting key"),
        ("77///Ink", "78///Ink", false, "a handle used again under another key"),
        ("/5/Ada Quill/Ink", "77///Ink", true, "a board that takes up lasting keys"),
    ] {
        let [first, second] = [first, second].map(account);
        assert_eq!([first.matches(&second).is_some(), second.matches(&first).is_some()], [is_same; 2], "{why}");
        let shares_tag = first.tags().iter().zip(second.tags()).any(|(&ours, theirs)| ours == theirs && ours != 0);
        assert!(shares_tag || !is_same, "the index would not find {why}");
    }
}

#[test]
fn names_that_cp437_cannot_tell_apart_are_told_by_their_spelling() {
    let spelt = |spelling| StoredAccount { spelling, ..account("//????/") };
    assert!(spelt(1).matches(&spelt(1)).is_some());
    assert!(spelt(1).matches(&spelt(2)).is_none());
}
