mod console;
mod views;

use super::watch::{Alarm, Watch};
use crate::door::line::keys::{Key, Key::*, Keys};
use crate::door::line::{Carrier, Link};
use crate::door::stop::Stop;
use crate::door::template::{Sink, repeat};
use crate::sys::sim::{self, Reply};
use crate::sys::{self, Port};
use std::prelude::rust_2024::*;

/// The keys in bursts of bytes that come `gap` milliseconds apart, with a long silence at the end.
fn decode(bursts: &[&[u8]], gap: u32) -> Vec<Key> {
    let mut keys = Keys::default();
    let mut now = 0;
    for burst in bursts {
        burst.iter().for_each(|&byte| keys.feed(byte, now));
        now += gap;
        keys.silence(now);
    }
    keys.silence(now + 5000);
    std::iter::from_fn(|| keys.pop()).collect()
}

#[test]
fn every_spelling_of_a_key_is_one_key_however_it_is_split() {
    let spellings: [(&[u8], Key); 14] = [
        (b"\r", Enter),
        (b"\n", Enter),
        (b"\r\n", Enter),
        (b"\r\0", Enter),
        (b"\x08", Backspace),
        (b"\x7f", Backspace),
        (b"\0S", Backspace),
        (b"\x1b", Escape),
        (b"\x1b[A", Up),
        (b"\x1bOB", Down),
        (b"\x1b[1;5C", Right),
        (b"\0K", Left),
        (b"\0H", Up),
        (b"\x82", Char(0x82)),
    ];
    for (bytes, key) in spellings {
        let twice = [bytes, bytes, b"x"].concat();
        assert_eq!(decode(&[&twice], 0), [key, key, Char(b'x')], "{bytes:?}");
        // 300 bps, as the timer sees it.
        assert_eq!(decode(&twice.chunks(1).collect::<Vec<_>>(), 55), [key, key, Char(b'x')], "{bytes:?}");
    }
}

#[test]
fn what_is_no_key_is_dropped_and_swallows_none() {
    assert_eq!(decode(&[b"\x1b[24;80Ra\x1b[[Zb\0\x3bc"], 0), [Char(b'a'), Char(b'b'), Char(b'c')]);
    for noise in [&b"\0"[..], b"\x1b[", b"\x1b[1;"] {
        assert_eq!(decode(&[noise, b"H"], 2000), [Char(b'H')], "{noise:?}");
    }
}

#[test]
fn time_tells_like_bytes_apart() {
    assert_eq!(decode(&[b"\r\0", b"H"], 500), [Enter, Char(b'H')]);
    assert_eq!(decode(&[b"\r", b"\0H"], 500), [Enter, Up]);
    assert_eq!(decode(&[b"\r", b"\0", b"H"], 500), [Enter, Char(b'H')]);
    assert_eq!(decode(&[b"\x1b", b"O"], 500), [Escape, Char(b'O')]);
    assert_eq!(decode(&[b"\x1b", b"[A"], 500), [Escape, Up]);
}

#[test]
fn a_watch_has_nothing_to_say_in_a_span_that_it_calls_calm() {
    let mut watch = Watch::new(7003, 150, 2);
    let mut calm_until = 0;
    let mut alarms = 0;
    watch.key_pressed(7450);
    for now in 7450.. {
        let minutes = watch.minutes();
        let said = watch.check(now);
        assert!(now > calm_until || said == Ok(None) && watch.minutes() == minutes, "at {now}");
        let Ok(alarm) = said else { break };
        calm_until = calm_until.max(now + watch.time_to_sleep(now));
        alarms += usize::from(alarm.is_some());
    }
    assert_eq!(alarms, 3);
}

/// What a watch says, and at which second, if keys come at the seconds `keys`.
fn history(seconds: u32, idle_minutes: u32, keys: &[u32]) -> Vec<(u32, Result<Alarm, Stop>)> {
    let mut watch = Watch::new(7000, seconds, idle_minutes);
    let mut said = Vec::new();
    for second in 0.. {
        let now = 7000 + second * 1000;
        said.extend(watch.check(now).transpose().map(|what| (second, what)));
        if said.last().is_some_and(|(_, what)| what.is_err()) {
            break;
        }
        if keys.contains(&second) {
            watch.key_pressed(now);
        }
    }
    said
}

#[test]
fn each_warning_comes_once_and_on_time() {
    let minutes = |left| Ok(Alarm::Minutes(left));
    let up = Err(Stop::TimeUp);
    assert_eq!(history(400, 0, &[]), [(100, minutes(5)), (280, minutes(2)), (340, minutes(1)), (400, up)]);
    assert_eq!(history(90, 0, &[]), [(30, minutes(1)), (90, up)]);
    assert_eq!(history(0, 4, &[]), [(0, up)]);
    assert_eq!(history(86_400, 1, &[40]), [(30, Ok(Alarm::Idle)), (70, Ok(Alarm::Idle)), (100, Err(Stop::Idle))]);
}

fn link(carrier: Carrier) -> Link {
    sim::boot(&sim::Drive::default(), "");
    Link::new(Some(Port::stdio()), carrier)
}

fn keys_until_the_end(link: &mut Link) -> Vec<Key> {
    let mut keys = Vec::new();
    while let Ok(key) = link.key() {
        keys.extend(key);
        sys::idle();
    }
    keys
}

#[test]
fn a_long_paste_loses_no_key() {
    let link = &mut link(Carrier::Watched);
    let mut replies = [Reply::keys([b'a'; 500]), Reply::EndInput].into_iter();
    sim::set_caller(move |_| replies.next().unwrap());
    assert_eq!(keys_until_the_end(link), [Char(b'a'); 500]);
}

#[test]
fn without_carrier_no_byte_of_the_modems_message_is_a_key() {
    let link = &mut link(Carrier::Ignored);
    let mut replies =
        [Reply::keys("\r"), Reply::Wait(200)].into_iter().chain(b"\r\nNO CARRIER".chunks(1).map(Reply::keys));
    sim::set_caller(move |_| replies.next().expect("the call has ended"));
    assert_eq!(keys_until_the_end(link), [Enter]);
}

#[test]
fn nor_is_one_when_carrier_falls_late_and_yet_enter_is_not_kept_waiting() {
    let link = &mut link(Carrier::Watched);
    link.expect_modem(2400);
    sim::send("\r");
    assert_eq!((link.key(), sys::millis()), (Ok(Some(Enter)), 0));
    sim::send_slowly(b"\r\nNO CARRIER");
    assert_eq!(keys_until_the_end(link), []);
}

#[test]
fn output_keeps_its_order_through_a_slow_line() {
    let link = &mut link(Carrier::Watched);
    sim::set_line_room(Some(0));
    sim::set_caller(|_| {
        sim::set_line_room(Some(7));
        Reply::Wait(0)
    });
    let bytes: Vec<u8> = (0..1000).map(|n| b'a' + (n % 23) as u8).collect();
    bytes.iter().for_each(|&byte| link.put(byte));
    assert!(link.drain(60_000));
    assert_eq!(sim::sent(), bytes);
}

#[test]
fn a_line_that_takes_nothing_ends_the_call() {
    let link = &mut link(Carrier::Watched);
    sim::set_line_room(Some(0));
    repeat(link, b'x', 1000);
    assert_eq!((link.key(), sys::millis() / 1000), (Err(Stop::Idle), 30));
    assert!(sim::notes().contains("/NOCTS"));
}

#[test]
fn mangled_keys_never_overfill_the_queue_or_swallow_a_key_after_a_pause() {
    let random = &mut crate::door::random::Random::new(1);
    for _ in 0..sim::rounds(3000) {
        let mut keys = Keys::default();
        let mut now = 0;
        let mut count = 0;
        let bytes = sim::mangle(b"a\r\n\x1b[A\0H\x1bOB\r\0\x1b\x1b[24;80R\x7f", &mut |limit| random.below(limit));
        for &byte in &bytes {
            while keys.room() == 0 {
                count += usize::from(keys.pop().is_some());
            }
            keys.feed(byte, now);
            now += [0, 0, 55, 400][random.below(4) as usize];
            keys.silence(now);
        }
        (1..3).for_each(|pause| keys.silence(now + pause * 1600));
        while let Some(key) = keys.pop() {
            assert!(!matches!(key, Function(_) | Alt(_)), "a caller has pressed a key of the sysop's: {bytes:?}");
            count += 1;
        }
        keys.feed(b'H', now + 4000);
        assert!(count <= bytes.len() && keys.pop() == Some(Char(b'H')), "{bytes:?}");
    }
}
