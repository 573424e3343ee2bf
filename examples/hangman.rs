//! Hangman: find the word a letter at a time, before the sixth miss. Doorjamb's tutorial builds it.
#![no_std]

use doorjamb::prelude::*;

use doorjamb::prelude::monthly::{Membership, MonthlyFile, MonthlyGame, MonthlyPlayer, Move, NothingShared};

const TITLE: Text = text!("Hangman");
const LONGEST_WORD: usize = 16;
const LIVES: usize = 6;

static SAVES: MonthlyFile<Progress> = StoreFile::new(b"HANGMAN.DAT");

static WORDS: files::ListFile =
    files::ListFile::new(b"WORDS.TXT").rule(is_word, text!("write one word of 3 to 16 letters from A to Z"));

settings! { SETTINGS:
    DAILY: Kind::Number(1, 20), "the words that a player gets each day";
}

struct Hangman;

impl DoorGame for Hangman {
    const PROGRAM: Program<Self> = Program::new(TITLE, prepare)
        .settings(SETTINGS)
        .store(&SAVES)
        .screens(&[b"RULES.ANS"])
        .check_text(|_| WORDS.check())
        .administer(|_, lock, command| monthly::administer(&mut monthly::open(&SAVES, lock)?, command))
        .finish(finish);

    fn play(&mut self, door: &mut Door) -> Result<(), Stop> {
        visit(door)
    }
}

fn main() {
    include_assets!("$CARGO_MANIFEST_DIR/assets/hangman");
    launch::<Hangman>()
}

fn prepare(options: &mut Options) -> Result<Hangman, Stop> {
    options.take_drop_file()?;
    options.read_config(b"HANGMAN.CFG", &[])?;
    Ok(Hangman)
}

fn finish(_: &mut Hangman, caller: &Caller, options: &Options) -> Result<(), Stop> {
    let lock = Lock::take(caller.node)?;
    let mut table = monthly::ScoreTable::new();
    table.read(&mut monthly::open(&SAVES, &lock)?, None)?;
    write_bulletins(options, caller.node, TITLE, |out| table.write(out, TITLE))
}

fn is_word(line: &[u8]) -> bool {
    (3..=LONGEST_WORD).contains(&line.len()) && line.iter().all(u8::is_ascii_alphabetic)
}

record! {
    /// One word, and the guesses at it. A round of zeros is over.
    struct Round {
        /// Capitals, and then zeros.
        word: [u8; LONGEST_WORD],
        /// Each letter from A to Z once it has been tried, and zero until then.
        tried: [u8; 26],
    }
}

impl Round {
    fn new(word: &[u8]) -> Self {
        let mut round = Self::zeros();
        for (place, letter) in round.word.iter_mut().zip(word) {
            *place = letter.to_ascii_uppercase();
        }
        round
    }

    fn guess(&mut self, letter: u8) {
        self.tried[usize::from(letter - b'A')] = letter;
    }

    fn letters(&self) -> impl Iterator<Item = u8> {
        self.word.into_iter().filter(|&letter| letter != 0)
    }

    fn misses(&self) -> impl Iterator<Item = u8> {
        self.tried.into_iter().filter(|letter| *letter != 0 && !self.word.contains(letter))
    }

    fn lives(&self) -> usize {
        LIVES.saturating_sub(self.misses().count())
    }

    fn is_won(&self) -> bool {
        self.letters().all(|letter| self.tried.contains(&letter))
    }

    fn is_over(&self) -> bool {
        self.is_won() || self.lives() == 0
    }

    fn points(&self) -> i64 {
        10 * self.lives() as i64
    }
}

record! {
    #[record(b"HANGMAN ", 2, upgrade = OldRecord::extend)]
    /// What is saved for each player.
    struct Progress {
        round: Round,
        /// The day of their latest word, and how many they began on it.
        day: Day,
        words_that_day: u8,
        /// New in version 2.
        wins_in_a_row: u8,
    }
}

impl MonthlyGame for Progress {
    type Shared = NothingShared;
}

impl Progress {
    /// What the next win earns besides its points.
    fn bonus(&self) -> i64 {
        5 * i64::from(self.wins_in_a_row.min(6))
    }
}

fn words_today(membership: &Membership<Progress>) -> u8 {
    let progress = membership.me.data.game;
    if { progress.day } == { membership.calendar.play_day } { progress.words_that_day } else { 0 }
}

fn words_left(door: &Door, membership: &Membership<Progress>) -> u32 {
    let limit = door.options().number(&DAILY).unwrap_or(3);
    limit.saturating_sub(words_today(membership).into())
}

fn begin_round(membership: &mut Membership<Progress>) -> Result<Move, Stop> {
    let words = words_today(membership) + 1;
    let member = &mut membership.me.data;
    member.game.round = Round::new(&WORDS.random_line(&mut member.random)?);
    member.game.day = membership.calendar.play_day;
    member.game.words_that_day = words;
    member.begin_game(membership.calendar.play_day);
    membership.save()
}

fn guess(me: &mut MonthlyPlayer<Progress>, letter: u8) {
    let progress = &mut me.data.game;
    progress.round.guess(letter);
    if progress.round.is_over() {
        let is_won = progress.round.is_won();
        let points = if is_won { progress.round.points() + progress.bonus() } else { 0 };
        progress.wins_in_a_row = if is_won { progress.wins_in_a_row.saturating_add(1) } else { 0 };
        me.score += points;
        me.data.end_game(points, me.score);
    }
}

fn visit(door: &mut Door) -> Result<(), Stop> {
    let mut membership = Membership::join(&SAVES, door)?;
    loop {
        match choose(door, &membership)? {
            b'P' => play_round(door, &mut membership)?,
            b'S' => membership.show_table(door, TITLE)?,
            b'I' => door.read_page(b"RULES.ANS")?,
            _ => return Ok(()),
        }
        membership.refresh()?;
    }
}

fn choose(door: &mut Door, membership: &Membership<Progress>) -> Result<u8, Stop> {
    say!(door, "~1");
    draw_scene(door, LIVES);
    say!(door, "~7Hello, ~P{-28}\n\n", &door.caller().name);
    describe(door, membership);
    let mut keys = heapless::Vec::<u8, 4>::new();
    if !membership.me.data.game.round.is_over() {
        door.offer(&mut keys, b'P', text!("Play on with your word\n"));
    } else if words_left(door, membership) > 0 {
        door.offer(&mut keys, b'P', text!("Play a new word\n"));
    }
    let default = keys.first().copied().unwrap_or(b'Q');
    monthly::end_menu(door, &mut keys, default)
}

fn describe(door: &mut Door, membership: &Membership<Progress>) {
    let progress = membership.me.data.game;
    say!(door, "~7Words left today   ~L{}\n", words_left(door, membership));
    say!(door, "~7Points this month  ~L{,}\n", membership.me.score);
    say!(door, "~7Wins in a row      ~L{}\n", progress.wins_in_a_row);
    say!(door, "~7Bonus for the next ~K{}\n\n", progress.bonus());
}

fn play_round(door: &mut Door, membership: &mut Membership<Progress>) -> Result<(), Stop> {
    if membership.me.data.game.round.is_over() && begin_round(membership)? == Move::Void {
        return Ok(());
    }
    say!(door, "~1");
    loop {
        let round = membership.me.data.game.round;
        show(door, &round);
        if round.is_over() {
            return door.pause();
        }
        let Some(letter) = ask(door, &round)? else { return Ok(()) };
        guess(&mut membership.me, letter);
        if membership.save()? == Move::Void {
            return Ok(());
        }
    }
}

/// Asks for a letter that has not been tried. Gives `None` if the caller leaves.
fn ask(door: &mut Door, round: &Round) -> Result<Option<u8>, Stop> {
    let commonest_first = *b"ETAOINSRHLDCUMFPGWYBVKXJQZ";
    let likeliest = commonest_first.into_iter().find(|letter| !round.tried.contains(letter));
    say!(door, "~7Your guess, or Esc to leave ~I[~P{}~I]~7: ", Char(likeliest.unwrap_or(b' ')));
    loop {
        match door.command()? {
            Key::Char(letter @ b'A'..=b'Z') if !round.tried.contains(&letter) => return Ok(Some(letter)),
            Key::Enter => return Ok(likeliest),
            Key::Escape => return Ok(None),
            _ => {}
        }
    }
}

fn show(door: &mut Door, round: &Round) {
    draw_scene(door, round.lives());
    for letter in round.letters() {
        match (round.tried.contains(&letter), round.is_over()) {
            // A screen reader skips an underscore, and runs bare letters together.
            (false, false) if door.is_speech() => say!(door, "blank, "),
            _ if door.is_speech() => say!(door, "{}, ", Char(letter)),
            (true, _) => say!(door, "~P{} ", Char(letter)),
            (false, true) => say!(door, "~J{} ", Char(letter)),
            (false, false) => say!(door, "~G_ "),
        }
    }
    let is_spoken_none = door.is_speech() && round.misses().next().is_none();
    say!(door, "\n\n~7Missed  {}", if is_spoken_none { "none" } else { "" });
    round.misses().for_each(|letter| say!(door, "~J{} ", Char(letter)));
    say!(door, "\n~7Lives   ~L{}\n\n~2", round.lives());
    if round.is_won() {
        say!(door, "~KSpared!~7 That is worth ~L{}~7 points.\n\n", round.points());
    } else if round.is_over() {
        say!(door, "~JHanged.~7 So that is how it is spelt.\n\n");
    }
}

/// What each miss adds of a tin robot: the head, the body, the arms and the legs.
const FIGURE: [Text; LIVES] = [
    text!("{@19,5}~H ▄▄█▄▄\n~J■~h~B o o ~7~J■\n~H ▀▀█▀▀"),
    text!("{@20,8}~G█████\n~g~L ■~K■~J■ ~7\n~G█████\n~I▀███▀"),
    text!("{@17,8}~H▄▄█\n█\n~L▀"),
    text!("{@25,8}~H█▄▄\n  █\n  ~L▀"),
    text!("{@20,12}~H █\n~J▄█"),
    text!("{@23,12}~H█\n~J█▄"),
];

/// Draws the gallows and the title, and leaves the cursor beside them.
fn draw_scene(door: &mut Door, lives: usize) {
    if !door.ansi() {
        return say!(door, "\n\n");
    }
    for row in 3..16 {
        door.at(7, row);
        say!(door, "~D█▓");
    }
    say!(door, "{@6,2}▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄▄{@9,3} ▄█▀\n█▀{@22,3}~H│\n│");
    say!(door, "{@2,16}~K▄▄~C▄▄▄~D██~C▄▄~K▄▄▄~C▄▄▄▄▄▄▄▄▄~K▄▄▄▄~C▄▄▄▄▄\n░▒▓▓▓▓▓▓▓▓▓▓▓▓▓▓▓▓▓▓▓▓▓▓▓▓▓▓▒░");
    FIGURE.iter().take(LIVES - lives).for_each(|&part| tell(door, part));
    if lives == 0 {
        say!(door, "{@20,6}~h~A x x ~7");
    }
    say!(door, "{@38,2}~L█  █ ▄▀▀▄ █▄ █ ▄▀▀▀ █▄ ▄█ ▄▀▀▄ █▄ █\n");
    say!(door, "~J█▀▀█ █▀▀█ █ ▀█ █ ▀█ █ ▀ █ █▀▀█ █ ▀█\n");
    say!(door, "~B▀  ▀ ▀  ▀ ▀  ▀  ▀▀▀ ▀   ▀ ▀  ▀ ▀  ▀~7\n\n\n");
}

#[cfg(test)]
mod tests {
    use super::*;
    use doorjamb_sim::{self as sim, Drive};

    /// The door as installed, with a word that the tests know.
    fn board() -> Drive {
        let drive = Drive::with_assets("hangman");
        drive.write("WORDS.TXT", "modem\r\n");
        drive
    }

    fn call(drive: &Drive, keys: &[&str]) -> Result<(), Stop> {
        sim::boot(drive, "/NAME=Ada_Quill /DAILY=2");
        sim::type_keys(keys);
        sim::call::<Hangman>()
    }

    #[test]
    fn hanging_up_takes_back_no_miss() {
        let drive = board();
        assert_eq!(call(&drive, &["p", "x"]), Err(Stop::Carrier));
        assert_eq!(call(&drive, &["p", "m"]), Err(Stop::Carrier));
        let screen = sim::screen();
        assert!(screen.contains("M _ _ _ M") && screen.contains("Missed  X"), "{screen:?}");
    }

    #[test]
    fn the_limit_holds_until_tomorrow() {
        let drive = board();
        sim::set_date(1994, 3, 10);
        assert_eq!(call(&drive, &["p", "mode", " ", "p", "abcfgh", " ", "q"]), Ok(()));
        assert!(sim::screen().contains("Words left today   0") && !sim::screen().contains("Play"));
        sim::set_date(1994, 3, 11);
        assert_eq!(call(&drive, &["q"]), Ok(()));
        assert!(sim::screen().contains("Words left today   2"));
    }

    #[test]
    fn two_wins_and_their_bonus_reach_the_bulletin() {
        let drive = board();
        assert_eq!(call(&drive, &["p", "mode", " ", "p", "xmode", " ", "q"]), Ok(()));
        let bulletin = sim::cp437::decode(&drive.read("HANGMAN.TXT").unwrap());
        assert!(bulletin.lines().any(|line| line.contains("Ada Quill") && line.ends_with(" 115")), "{bulletin}");
    }

    #[test]
    fn a_listener_is_told_the_word_and_a_small_screen_is_fitted() {
        let sent = |switch| {
            sim::boot(&board(), &["/NAME=Ada_Quill", switch].join(" "));
            sim::type_keys(&["i", " ", " ", "p", "m", "ode", " ", "s", " ", "q"]);
            assert_eq!(sim::call::<Hangman>(), Ok(()));
            sim::sent()
        };
        let speech = sent("/READER");
        sim::assert_fit_for_speech(&speech);
        assert!(sim::heard(&speech).contains("M, blank, blank, blank, M,"));
        sim::assert_fits(&sent("/COLUMNS=40"), 40);
    }

    #[test]
    fn the_sysop_is_told_of_a_bad_word() {
        let drive = board();
        drive.write("WORDS.TXT", "modem\r\nnull modem\r\n");
        assert_eq!(call(&drive, &["p"]), Err(Stop::Setup));
        assert!(sim::notes().contains("WORDS.TXT line 2"));
    }
}
