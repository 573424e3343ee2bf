//! Names every item, method, field and variant of the first release's prelude, with the type that it had there.
//!
//! This compiled against commit 3430676. If it stops compiling, mend the kit and not this file.
#![no_std]

use core::fmt::Debug;
use core::hint::black_box;
use doorjamb::prelude::{
    Arg, Caller, Char, Day, Door, Editor, Entry, Errand, Far, Game, Key, Kind, Lock, Month, Motion, Name, Options,
    Player, Random, Record, Scan, Setting, Sink, Stop, Store, Text, censor, exit, expand, far, print, publish, report,
    run, say, tell, text,
};
use heapless::Vec;
use zerocopy::{FromBytes, FromZeros, Immutable, IntoBytes, Unaligned};

const FILE: &[u8] = b"OLDNAMES.DAT";

static FLAG: Setting = Setting::new(text!("FLAG"), Kind::Flag, text!("a flag"));
static NUMBER: Setting = Setting::new(text!("NUMBER"), Kind::Number(1u32, 9u32), text!("a number"));
static HEX: Setting = Setting::new(text!("HEX"), Kind::Hex, text!("an address"));
static PATH: Setting = Setting::new(text!("PATH"), Kind::Path, text!("a path"));
static WORDS: Setting = Setting::new(text!("WORDS"), Kind::Words, text!("some words"));

const _: () = {
    assert!(Stop::Carrier as u8 == 1 && Stop::TimeUp as u8 == 2 && Stop::Idle as u8 == 3 && Stop::Sysop as u8 == 4);
    assert!(Stop::Setup as u8 == 5 && Stop::DropFile as u8 == 6 && Stop::Port as u8 == 7 && Stop::Disk as u8 == 8);
    assert!(Stop::Banned as u8 == 11 && Name::LIMIT == 40usize);
    // Doors keep these in their records.
    assert!(size_of::<Name>() == 41 && size_of::<Random>() == 8 && size_of::<Day>() == 2 && size_of::<Month>() == 2);
};

#[derive(Clone, Copy, FromBytes, IntoBytes, Immutable, Unaligned)]
#[repr(C, packed)]
struct Data(Day, Month, Name, Random);

impl Record for Data {
    const KIND: [u8; 8] = *b"OLDNAMES";
    const VERSION: u16 = 1;
}

/// Uses a value, which must be a `T`.
fn is<T>(value: T) {
    black_box(value);
}

fn traits() {
    fn copied<T: Copy>() {}
    fn compared<T: Copy + Eq + Debug>() {}
    fn ordered<T: Copy + Ord + Debug + FromBytes + IntoBytes + Immutable>() {}
    fn stored<T: Copy + FromBytes + IntoBytes + Immutable + Unaligned>() {}
    fn shared<T: Sync>() {}
    is([copied::<Caller>, copied::<Kind>, copied::<Motion>, copied::<Arg>, copied::<Char>, copied::<Text>]);
    is([copied::<Far<u8>>, compared::<Key>, compared::<Stop>, ordered::<Day>, ordered::<Month>]);
    is([stored::<Name>, stored::<Random>, stored::<Entry>, stored::<Player<Data>>]);
    is([shared::<Far<u8>>, shared::<Text>, shared::<Setting>]);
}

#[inline(never)]
fn values(out: &mut dyn Sink) {
    let day: Day = Day::new((1994i32, 3u8, 10u8)).max(Day::today()).max(Day(1u16));
    let month: Month = day.month().max(Month(1u16));
    is::<(u16, u8, u16, u8, Text)>((day.0, day.of_month(), month.0, month.days(), month.name()));
    day.write(out);
    month.write(out);

    let name: Option<Name> = Name::new(b"Ada");
    let name = name.unwrap_or(Name::NOBODY);
    is::<(&[u8], bool, bool)>((name.bytes(), name.is_empty(), name == Name::NOBODY));

    let mut random: Random = Random::new(1u64);
    is::<u32>(random.below(6u32));
    Random::fresh().shuffle(&mut [1, 2, 3]);

    let primes: Far<[u16; 3]> = far!([u16; 3] = [2, 3, 5]);
    is::<([u16; 3], Option<u16>, Option<u16>)>((primes.read(), primes.get(1usize), primes.iter().next()));
    is::<Option<u8>>(text!("a").next());
    censor(&mut [b'a'; 3]);
}

#[inline(never)]
fn templates(out: &mut dyn Sink) {
    let bytes: &[u8] = b"a";
    let made = [Arg::Number(1i32), Arg::Big(&1i64), Arg::Text(text!("a")), Arg::Bytes(bytes), Arg::Inked(bytes, 7u8)];
    expand(out, text!("{}{}{}{}{}"), &made);
    expand(out, text!("{}"), &[Arg::Char(Char(b'a'))]);
    tell(out, text!("a"));
    say!(out, "a");
    say!(out, "{}{}{}{}{}{}{}{}", 1u8, 1u16, 1i32, &1i64, text!("a"), bytes, Char(b'a'), &Name::NOBODY,);
    // A number of no stated type, and the fields that the first release had.
    say!(out, "{} {8} {-8} {08} {,} {$} {b$12} {@1,2} ~L~a~1~2~6~7~~{{", 1, 2, 3, 4, 5, 6, 7);
    is::<u8>(Char(b'a').0);
    report!("a");
    report!("{}", 1,);

    let mut line = Vec::<u8, 8>::new();
    line.put(b'a');
    line.code(b'a');
    is::<Option<&mut u8>>(line.pen());
    [Motion::To(1u8, 2u8), Motion::Clear, Motion::ClearRow].into_iter().for_each(|motion| line.go(motion));
}

struct Nowhere;

impl Sink for Nowhere {
    fn put(&mut self, _: u8) {}

    fn pen(&mut self) -> Option<&mut u8> {
        None
    }

    fn go(&mut self, _: Motion) {}

    fn code(&mut self, _: u8) {}
}

impl Editor for Nowhere {
    fn edit(&self, _: &mut Door) -> Result<(), Stop> {
        Ok(())
    }
}

#[inline(never)]
fn store(lock: &Lock, errand: &Errand) -> Result<bool, Stop> {
    let mut store: Store<'_, Data> = Store::open(lock, FILE)?;
    let mut first = Player::<Data>::new_zeroed();
    let mut second = first;
    is::<(Name, u16, u16, i64, Data)>((first.name, first.season, first.mark, first.score, first.data));
    is::<(u16, u32, u16)>((first.number(), first.saves(), store.players()));
    is::<&mut [u8; 94]>(store.shared());
    store.add(&mut first)?;
    store.publish()?;
    store.load(1u16, &mut second)?;
    store.save(&mut first)?;
    store.save_both([&mut first, &mut second])?;
    is::<bool>(store.find(&Name::NOBODY, &mut first)?);

    let mut scan = Scan::default();
    store.skip(&mut scan, 0u16)?;
    let entry: Option<&Entry> = store.next(&mut scan)?;
    is::<Option<(u16, u16, i64)>>(entry.map(|entry| (entry.season, entry.mark, entry.score)));
    is::<u16>(scan.number);
    is([Errand::List, Errand::Rename(Name::NOBODY, Name::NOBODY), Errand::Delete(Name::NOBODY)]);
    errand.find(&mut store, &mut first)
}

#[inline(never)]
fn session(door: &mut Door) -> Result<(), Stop> {
    let caller: &Caller = door.caller();
    is::<(Name, Name, u8, u32)>((caller.name, caller.alias, caller.port, caller.rate));
    is::<(u32, bool, u16)>((caller.seconds, caller.ansi, caller.node));
    is::<(&Options, bool)>((door.options(), door.ansi()));
    door.detect_ansi();
    door.ask_ansi()?;
    door.at(1u8, 2u8);
    door.put(b'a');
    door.bar(0u8, |out: &mut dyn Sink| out.put(b'a'));
    door.set_status(text!("a"));
    door.title_page(b"A.ANS")?;
    door.backdrop(b"A.ANS");
    door.heading(b"A.ANS", text!("a"));
    door.read_page(b"A.ANS")?;

    let mut keys = Vec::<u8, 8>::new();
    door.offer(&mut keys, b'A', text!("a"));
    is::<u8>(door.choose_from(&keys, b'A')?);
    door.read_line(&mut keys)?;
    door.pause()?;
    is::<(Key, Key, Option<Key>)>((door.key()?, door.command()?, door.key_within(1u32)?));
    is([Key::Char(1u8), Key::Function(1u8), Key::Alt(1u8), Key::Enter, Key::Backspace, Key::Escape, Key::Up]);
    is([Key::Down, Key::Left, Key::Right, Key::Insert, Key::Delete, Key::Home, Key::End, Key::PageUp, Key::PageDown]);

    is::<Player<Data>>(door.update(FILE, |me: &mut Player<Data>| me.score += 1)?);
    is::<Vec<Player<Data>, 2>>(door.leaders::<Data, 2>(FILE)?);
    Ok(())
}

struct Everything(Nowhere);

impl Game for Everything {
    const TITLE: Text = text!("Everything");
    const USAGE: Text = text!("Its own usage\n");
    const SETTINGS: &'static [&'static Setting] = &[&FLAG, &NUMBER, &HEX, &PATH, &WORDS];
    const FILES: &'static [&'static [u8]] = &[FILE];
    const TAKES_BARE_NAME: bool = false;
    const CHECKS: Option<Text> = Some(text!("Own"));

    fn prepare(options: &mut Options) -> Result<Self, Stop> {
        is::<Option<&[u8]>>(options.peek_word());
        if let Some(word) = options.word() {
            say!(&mut Nowhere, "{}", &word);
            options.read_config(&word, &[&NUMBER])?;
        }
        options.take_drop_file()?;
        options.give(&WORDS, b"a")?;
        options.give_file(&PATH, &WORDS, b"A.TXT");
        is::<(u16, Option<u32>)>((options.node(), options.number(&HEX)));
        is::<(bool, &[u8])>((options.flag(&FLAG), options.text(&PATH)));
        Ok(Self(Nowhere))
    }

    fn sysop(&self) -> Name {
        Name::NOBODY
    }

    fn uart(&self, _: u8) -> Option<(u16, u8)> {
        None
    }

    fn job(&mut self, options: &Options) -> Result<bool, Stop> {
        if options.flag(&FLAG) {
            print(b"Its own job\r\n");
            exit(42u8);
        }
        Ok(false)
    }

    fn check(&mut self, options: &Options) -> Result<(), Stop> {
        drop::<Lock>(Lock::take(1u16)?);
        Door::alone(options, text!("a"), |door: &mut Door| door.pause())
    }

    fn care(&mut self, lock: &Lock, errand: &Errand) -> Result<bool, Stop> {
        store(lock, errand)
    }

    fn reset(&mut self, _: &Lock) -> Result<(), Stop> {
        Ok(())
    }

    fn play<'a>(&'a mut self, door: &mut Door<'a>) -> Result<(), Stop> {
        door.set_editor(&self.0);
        values(door);
        templates(door);
        session(door)
    }

    fn finish(&mut self, caller: &Caller, options: &Options) -> Result<(), Stop> {
        publish(options, caller.node, Self::TITLE, |out: &mut dyn Sink| out.put(b'a'))
    }
}

fn main() {
    traits();
    // The first release also had its macros at the top of the crate.
    is((doorjamb::text!("a"), doorjamb::far!(u8 = 1)));
    doorjamb::say!(&mut Nowhere, "a");
    doorjamb::build_in!("$CARGO_MANIFEST_DIR/src/bin/differ");
    run::<Everything>()
}
