//! Every keyword of RANCHO.CFG. This one table drives the parser and the editor.

use doorjamb::prelude::{Far, Text, far, text};

/// What a keyword takes.
#[derive(Clone, Copy)]
pub enum Takes {
    /// A number from the first to the second.
    Number(u16, u16),
    /// One of these words, which have blanks between them. The value is its place, from 0.
    Choice(Text),
    /// Nothing: it is on if the line is there.
    Presence,
}

/// A keyword.
#[derive(Clone, Copy)]
pub struct Keyword {
    pub name: Text,
    pub takes: Takes,
    /// The value when the file does not have the line.
    pub default: u16,
    /// Its place in `KEYWORDS`.
    key: u8,
}

impl Keyword {
    /// What it is for. Only RNCONFIG says so, and the door does without these words.
    pub fn help(&self) -> Text {
        HELP.get(self.key.into()).unwrap_or(self.name)
    }
}

pub const fn initials(word: &[u8]) -> [u8; 2] {
    match word {
        [first, second, ..] => [first.to_ascii_uppercase(), second.to_ascii_uppercase()],
        _ => [0; 2],
    }
}

macro_rules! keywords {
    ($($key:ident $name:literal: $takes:expr, $default:literal, $help:literal;)*) => {
        /// A keyword's place in `KEYWORDS`.
        #[derive(Clone, Copy, PartialEq)]
        #[allow(clippy::enum_variant_names, reason = "VKRKEY is a keyword")]
        pub enum ConfigKey { $(#[doc = $help] $key),* }
        pub const KEYWORD_COUNT: usize = [$(ConfigKey::$key),*].len();
        pub const KEYWORDS: Far<[Keyword; KEYWORD_COUNT]> = far!([Keyword; KEYWORD_COUNT] =
            [$(Keyword { name: text!($name), takes: $takes, default: $default, key: ConfigKey::$key as u8 }),*]);
        /// The first two letters of each of `KEYWORDS`, as capitals.
        pub const INITIALS: Far<[[u8; 2]; KEYWORD_COUNT]> =
            far!([[u8; 2]; KEYWORD_COUNT] = [$(initials($name.as_bytes())),*]);
        macro_rules! help_table {
            () => { far!([Text; KEYWORD_COUNT] = [$(text!($help)),*]) };
        }
    };
}

use Takes::{Choice, Number, Presence};
/// The words that a [`Takes::Presence`] may have after it too.
pub const NO_OR_YES: Text = text!("No Yes");
const NO_YES: Takes = Choice(NO_OR_YES);

keywords! {
    // Key, name: what it takes, default, help.
    Plays "Plays": Number(0, 999), 3, "Rounds that a player may begin in a day, which ends at midnight.";
    Moves "Moves": Number(1, 9999), 80, "Moves in a round. Leaving a room takes one, unless the room is free.";
    AvTerm "AVTerm": Number(0, 999), 4, "Films that a player may watch in a round. Each raises an attribute.";
    Drink "Drink": Number(0, 999), 3, "Soda contests that a player may enter in a round.";
    MaxJacuzzi "MaxJacuzzi": Number(0, 999), 3, "Soaks in a round. Leaving the Hall of Fun starts the count again.";
    Start "Start": Number(1, 800), 1, "The room where new players begin. MAZE.CTL must have it.";
    Diff "Diff": Number(0, 999), 5, "How many levels below their own a player may challenge.";
    ClimbPay "ClimbPay": Number(0, 9999), 200, "The cash bonus for a new level, in percent.";
    MinusHp "MinusHP": Number(1, 9999), 100, "How much Interest a toy takes, in percent. More makes a quicker game.";
    Corner "Corner": Number(0, 100), 30, "The chance in 100 that someone who would flee is cornered.";
    JacuzziLuck "JacuzziLuck": Number(0, 100), 50, "The chance in 100 that a soak does any good.";
    VkrKey "VKRKEY": Presence, 0, "Whether the Hall of Fun needs one of the four hidden keys.";
    VkrMoves "VKRMoves": NO_YES, 0, "Whether each door of the Hall of Fun costs a move.";
    Employees "Employees": Number(0, 1000), 80, "How many employees maintenance hires when there are none.";
    Pay "Pay": Number(0, 9999), 300, "Employees' daily pay, in percent. Raise it if the players are all broke.";
    Xp "XP": Number(0, 9999), 200, "Employees' daily experience, in percent.";
    RobotReRoll "RobotReRoll": Number(0, 100), 6, "The chance in 100, each night, that an employee may have to start afresh.";
    RobotGender "Robot Gender": Choice(text!("Male Female Both")), 2, "The gender of new employees.";
    RobotPreference "Robot Preference": Choice(text!("Straight Gay Bisexual Random")), 2, "The preference of new employees.";
    RobotLastname "Robot Lastname": Choice(text!("Off On")), 0, "Whether new employees have a last name.";
    Rivals "Rivals": Number(0, 100), 15, "How many employees are put in range of each player each day. 0 is none.";
    Manners "Manners": NO_YES, 1, "Whether opponents have a manner that can be read and answered.";
    HallCast "HallCast": NO_YES, 1, "Whether every fifth door of the Hall of Fun has its own character.";
    QuickHall "QuickHall": NO_YES, 1, "Whether easy doors of the Hall of Fun take a line each, and no key.";
    SodaChoice "SodaChoice": NO_YES, 1, "Whether a soda contest has a decision in it, and pays by the opponent.";
    Scenes "Scenes": Number(0, 99), 4, "How many scenes a player may come upon in a day.";
    Serials "Serials": NO_YES, 1, "Whether there are stories that go on from day to day.";
    Favours "Favours": NO_YES, 1, "Whether a favour is asked of each player every day.";
    Places "Places": NO_YES, 1, "Whether scene files may add places that are reached from a room.";
    SceneLimit "SceneLimit": Number(0, 999), 100, "The most that scenes may give, in percent of the usual limit.";
    WalkTo "WalkTo": NO_YES, 1, "Whether players can walk to a place or a person with one command.";
    Morning "Morning": NO_YES, 1, "Whether the first call of a day opens with the paper and any new rank.";
    Revenge "Revenge": NO_YES, 1, "Whether a player who was won over is shown the way to whoever did it.";
    Announce "Announce": NO_YES, 1, "Whether those online are told of arrivals, and of challenges.";
    Lounge "Lounge": NO_YES, 1, "Whether a player with no rounds left may still read, write and gloat.";
    Champions "Champions": NO_YES, 1, "Whether players can see the roll of past champions.";
    Pictures "Pictures": NO_YES, 1, "Whether banners and portraits are shown, each on first sight.";
    PictureRate "PictureRate": Number(0, 57600), 9600, "The slowest line, in bits a second, on which they are shown.";
    DeleteInactive "Delete Inactive": Number(0, 9999), 0, "Days run without a call after which a player is deleted. 0 is never.";
    Timeout "Timeout": Number(0, 60), 4, "Minutes without a key that end a call. 0 is never.";
    Ansi "ANSI": Choice(text!("Doorinfo Detect Ask Auto")), 0, "Whether ANSI is as the drop file says, detected (Auto too), or asked about.";
    LocalColour "LocalColour": NO_YES, 1, "Whether the local screen shows colours.";
    DvSlice "DVSlice": NO_YES, 0, "Kept for old files. A waiting door always gives its time away.";
    NoFossil "NoFossil": Presence, 0, "Whether to drive the UART even if a FOSSIL is loaded.";
}

/// Keywords of earlier versions, which are read and ignored.
pub const OBSOLETE: Text = text!("LoserXP Escape SpecialToy SpecialDefense WinLevel NoVKR");

/// The far constants that one line makes are linked together or not at all, so these have a line of their own.
const HELP: Far<[Text; KEYWORD_COUNT]> = help_table!();
