//! The questions about the board, and the files that are written from the answers. Nothing is written until every
//! question is answered, and nothing outside the door's folder.

use super::boards::{self, Board, DropFile, MOST_BOARDS};
use super::config::{Config, Place};
use super::description::{Description, Takes};
use super::places::{self, Finds, absolute, has_board, has_file, is_unix, join};
use super::talk::{Answer, Talk, answer, tell};
use super::templates::{self, Blank, Blanks, Layout, OnDisk, Page, fill, make_page};
use super::{save_switches, shell};
use crate::door::disk::{self, Line, Path, file_name, path, with_extension};
use crate::door::setup::settings::BOARD;
use crate::door::setup::{Setting, each_config_line};
use crate::door::stop::Stop;
use crate::door::template::Sink;
use crate::door::words::{number, same};
use crate::sys::{Text, is_relative, native::is_native};
use crate::{say, text};

/// The extension of the file that has the board's lines.
pub const LINES_EXTENSION: &[u8] = b"HOW";

/// What a board runs.
type Command = heapless::Vec<u8, { 100 + 2 * crate::sys::PATH_MAX }>;

/// What the sysop has said.
struct Answers {
    board: Board,
    /// The board's folder.
    folder: Path,
    /// The drop file, with the board's codes in it.
    drop_file: Answer,
    /// The bulletin, as the config file will have it, or `NONE`.
    scores: Answer,
    /// The board's name, or nothing.
    title: Answer,
}

/// What the last set-up was told, which the top of its file of lines records.
#[derive(Default)]
struct Earlier {
    board: Answer,
    folder: Answer,
    drop_file: Answer,
}

impl Earlier {
    #[inline(never)]
    fn read(door: &Description) -> Result<Self, Stop> {
        let mut earlier = Self::default();
        each_config_line(&with_extension(door.name, LINES_EXTENSION), &mut |line, file| {
            if is_native() {
                file.declare(crate::cp437::Encoding::Utf8);
            }
            let fields = [
                (&b"/BBS="[..], &mut earlier.board),
                (b"/AT=", &mut earlier.folder),
                (b"/DROPFILE=", &mut earlier.drop_file),
            ];
            for (switch, field) in fields {
                if let Some(value) = line.trim_ascii().strip_prefix(switch) {
                    *field = answer(value);
                }
            }
            Ok(())
        })?;
        Ok(earlier)
    }
}

#[inline(never)]
pub fn run(talk: &Talk, config: &mut Config) -> Result<(), Stop> {
    let answers = &ask(talk, config)?;
    with_blanks(config.door, answers, &mut |blanks| write(talk, config, answers, blanks))
}

#[inline(never)]
fn ask(talk: &Talk, config: &Config) -> Result<Answers, Stop> {
    let mut earlier = Earlier::read(config.door)?;
    let finds = &mut [const { None }; MOST_BOARDS];
    if let Some(given) = talk.switches.value(b"AT").map(absolute) {
        let hits = boards::all().map(|board| has_board(&given, &board).then(|| given.clone()));
        finds.iter_mut().zip(hits).for_each(|(find, hit)| *find = hit);
    } else {
        places::find_boards(finds);
    }
    let (place, board) = ask_board(talk, finds, &earlier)?;
    if !same(&earlier.board, board.word) {
        earlier = Earlier::default();
    }
    if has_board(&places::here(), &board) {
        tell!("This is {}'s own folder, where SETUP writes nothing. Give the door a folder of its own.", board.title);
        return Err(Stop::Setup);
    }
    let folder = ask_folder(talk, &board, finds[place].as_deref(), &earlier)?;
    let drop_file = ask_drop_file(talk, &board, &folder, &earlier)?;
    let title = ask_title(talk, config)?;
    let scores = ask_scores(talk, config, &board, &folder)?;
    Ok(Answers { board, folder, drop_file, scores, title })
}

/// The board that has this number in the list, or this name.
#[inline(never)]
fn board_called(typed: &[u8]) -> Option<(usize, Board)> {
    let is_meant = |(place, board): &(usize, Board)| {
        let is_title = typed.iter().map(u8::to_ascii_uppercase).eq(board.title.map(|byte| byte.to_ascii_uppercase()));
        is_title || same(typed, board.word) || number(typed, 10) == Some((*place as u32 + 1, b""))
    };
    boards::all().enumerate().find(is_meant)
}

#[inline(never)]
fn ask_board(talk: &Talk, finds: &Finds, earlier: &Earlier) -> Result<(usize, Board), Stop> {
    let mut suggestion = earlier.board.clone();
    for (number, (board, find)) in (1..).zip(boards::all().zip(finds)) {
        if suggestion.is_empty() && find.is_some() {
            say!(&mut suggestion, "{}", board.title);
        }
        match find {
            _ if !talk.will_ask(b"BBS") => {}
            Some(folder) => _ = tell!("{}. {}, found in {}", number, board.title, folder),
            None => _ = tell!("{}. {}", number, board.title),
        }
    }
    let typed = talk.ask(b"BBS", text!("Which board do you run?"), &suggestion, &mut |typed| {
        let is_known = board_called(typed).is_some();
        if !is_known {
            tell!("Give a board's name or number. /? lists them, and OTHER suits any that writes a drop file.");
        }
        is_known
    })?;
    board_called(&typed).ok_or(Stop::Setup)
}

#[inline(never)]
fn ask_folder(talk: &Talk, board: &Board, found: Option<&[u8]>, earlier: &Earlier) -> Result<Path, Stop> {
    let mut usual = Path::new();
    say!(&mut usual, "{}", board.usual_folder);
    let suggestion = if earlier.folder.is_empty() { found.unwrap_or(&usual) } else { &earlier.folder };
    let typed = talk.ask(b"AT", text!("Which folder is the board in?"), suggestion, &mut |typed| {
        let is_folder = !typed.is_empty() && shell::is_folder(&absolute(typed));
        if !is_folder {
            tell!("There is no folder \"{}\".", typed);
        }
        is_folder
    })?;
    let folder = absolute(&typed);
    if board.signs.count() != 0 && !has_board(&folder, board) {
        tell!("Note: {} has none of {}'s usual files: {}.", &folder, board.title, board.signs);
    }
    Ok(folder)
}

#[inline(never)]
fn ask_drop_file(talk: &Talk, board: &Board, folder: &[u8], earlier: &Earlier) -> Result<Answer, Stop> {
    let (usual, is_asked) = match board.drop_file {
        DropFile::Always(path) => (path, false),
        DropFile::Likely { nodes, .. } if shell::is_folder(&join(folder, b"NODE1")) => (nodes, true),
        DropFile::Likely { alone, .. } => (alone, true),
    };
    let mut suggestion = Answer::new();
    if earlier.folder == folder {
        suggestion.clone_from(&earlier.drop_file);
    }
    if suggestion.is_empty() {
        fill(&mut suggestion, usual, &[(b"board", folder)]);
    }
    if !is_asked && !talk.switches.has(b"DROPFILE") {
        return Ok(suggestion);
    }
    let question = text!("Where does it write the drop file, with its own code for the node?");
    talk.ask(b"DROPFILE", question, &suggestion, &mut |typed| !typed.is_empty())
}

/// The place of one of the kit's settings, which every door has.
#[inline(never)]
fn place_of(config: &Config, setting: &'static Setting) -> Place {
    let is_it = |takes| matches!(takes, Takes::Kit(other) if core::ptr::eq(other, setting));
    config.door.entries.iter().position(|entry| is_it(entry.takes)).unwrap_or(0)
}

#[inline(never)]
fn ask_title(talk: &Talk, config: &Config) -> Result<Answer, Stop> {
    let place = place_of(config, &BOARD);
    let now = config.value(place);
    if !talk.will_ask(b"BOARD") {
        return Ok(Answer::new());
    }
    talk.ask(b"BOARD", text!("What is your board called?"), now, &mut |typed| {
        typed == now || config.will_do(place, typed)
    })
}

#[inline(never)]
fn ask_scores(talk: &Talk, config: &Config, board: &Board, folder: &[u8]) -> Result<Answer, Stop> {
    let door = config.door;
    let bulletin = board.bulletin;
    let place = place_of(config, bulletin.setting);
    let now = talk.switches.value(config.entry(place).name).unwrap_or(config.value(place));
    let mut suggestion = Answer::new();
    let blanks: [Blank; _] = [
        (b"short", door.name.get(..5).unwrap_or(door.name)),
        (b"DOOR", door.name),
        (b"door", &in_small_letters(door.name)),
        (b"key", door.key),
        (b"board", folder),
    ];
    fill(&mut suggestion, bulletin.usual_file, &blanks);
    let is_ours = |file: &[u8]| file == now || is_none(file);
    if !now.is_empty() && (!bulletin.is_particular || !is_relative(now)) {
        suggestion = answer(now);
    } else if !is_ours(&suggestion) && obstacle(&suggestion).is_some() {
        suggestion = answer(b"NONE");
    }
    let question = text!("Which file shall the door write its scores to, or NONE?");
    talk.ask(b"SCORES", question, &suggestion, &mut |typed| match obstacle(typed).filter(|_| !is_ours(typed)) {
        Some(cause) => {
            tell!("{} {}.", typed, cause);
            false
        }
        None => config.will_do(place, typed),
    })
}

fn is_none(file: &[u8]) -> bool {
    same(file, text!("NONE"))
}

/// Why the door may not write its bulletin to `file`, if it may not.
#[inline(never)]
fn obstacle(file: &[u8]) -> Option<Text> {
    let whole = absolute(file);
    if shell::is_folder(&whole) {
        Some(text!("is a folder; name a file"))
    } else if !places::parent(&whole).is_some_and(shell::is_folder) {
        Some(text!("is in a folder that is not there"))
    } else {
        let cause = text!("is there already, and every call would write over it; delete it first, or name another");
        has_file(b"", &whole).then_some(cause)
    }
}

fn in_small_letters(name: &[u8]) -> Path {
    let mut name = path(name);
    name.make_ascii_lowercase();
    name
}

/// The name of the batch file or the script.
fn batch_name(door: &Description) -> Path {
    if is_unix() {
        with_extension(&in_small_letters(door.name), b"sh")
    } else if is_native() {
        with_extension(door.name, b"CMD")
    } else {
        with_extension(door.batch, b"BAT")
    }
}

/// The two lines of a batch file that go to `folder`.
#[inline(never)]
fn go_to(folder: &[u8]) -> Line {
    let mut lines = Line::new();
    let (drive, rest) = folder.split_at_checked(2).unwrap_or_default();
    say!(&mut lines, "{}\nCD {}", drive, if rest.is_empty() { b"\\" } else { rest });
    lines
}

/// Works out what goes in every blank of the templates, for `work`.
#[inline(never)]
fn with_blanks(
    door: &Description,
    answers: &Answers,
    work: &mut dyn FnMut(&Blanks) -> Result<(), Stop>,
) -> Result<(), Stop> {
    let board = &answers.board;
    let here = places::here();
    let batch = batch_name(door);
    let run = join(&here, &batch);
    let scores = absolute(&answers.scores);
    let small_name = in_small_letters(door.name);
    let alone = Line::from_iter(door.alone.iter().map(|&byte| if byte == b'|' { b'\n' } else { byte }));
    let to_door = go_to(&here);
    let mut to_board = Line::new();
    fill(&mut to_board, board.way_back, &[(b"go", &go_to(&answers.folder))]);
    let mut word = Answer::new();
    say!(&mut word, "{}", board.word);
    let mut program = Path::new();
    shell::own_program(&mut |own| program = path(own));
    let slashed;
    let start;
    let quoted;
    let mut command = Command::new();
    let mut blanks = heapless::Vec::<Blank, 21>::new();
    blanks.extend::<[Blank; _]>([
        (b"title", door.title),
        (b"DOOR", door.name),
        (b"door", &small_name),
        (b"key", door.key),
        (b"batch", &batch),
        (b"alone", &alone),
        (b"folder", &here),
        (b"run", &run),
        (b"bbs", &word),
        (b"board", &answers.folder),
        (b"drop", &answers.drop_file),
        (b"scores", &scores),
        (b"to door", &to_door),
        (b"to board", &to_board),
    ]);
    if is_native() {
        slashed = [with_slashes(&here), with_slashes(&program)];
        // So the folder can be moved, and Windows need not read a path's accents in its script.
        let is_here = places::parent(&program) == Some(&here[..]);
        start = if is_here { join(b".", file_name(&program)) } else { program.clone() };
        quoted = in_single_quotes(&start);
        blanks.extend::<[Blank; _]>([
            (b"program", &program),
            (b"program name", file_name(&program)),
            (b"start", &start),
            (b"quoted start", &quoted),
            (b"folder/", &slashed[0]),
            (b"program/", &slashed[1]),
        ]);
    }
    fill(&mut command, board.command, &blanks);
    let _ = blanks.push((b"command", &command));
    warn_of_limits(board, &here, &command);
    work(&blanks)
}

/// A path as JSON can have it.
fn with_slashes(path: &[u8]) -> Path {
    path.iter().map(|&byte| if byte == b'\\' { b'/' } else { byte }).collect()
}

/// A path as it is written between the single quotes of a shell.
fn in_single_quotes(path: &[u8]) -> Path {
    let mut quoted = Path::new();
    for byte in path {
        let spelling = if *byte == b'\'' { b"'\\''" } else { core::slice::from_ref(byte) };
        spelling.iter().for_each(|&byte| quoted.put(byte));
    }
    quoted
}

fn warn_of_limits(board: &Board, here: &[u8], command: &[u8]) {
    if board.longest_command != 0 && command.len() > board.longest_command.into() {
        tell!(
            "Warning: {} takes a command of {} characters, and this one has {}. Move the door to a shorter folder.",
            board.title,
            board.longest_command,
            command.len() as i32
        );
    }
    let mut trouble = Line::new();
    say!(&mut trouble, "{}", board.trouble);
    let has_trouble =
        !trouble.is_empty() && here.windows(trouble.len()).any(|part| part.eq_ignore_ascii_case(&trouble));
    let is_odd = |byte: &u8| b" '\"$&;()".contains(byte);
    if has_trouble || is_native() && here.iter().any(is_odd) {
        tell!("Warning: {} may misread the path {}. Move the door to a plainer one.", board.title, here);
    }
}

fn batch_template() -> Text {
    if is_unix() {
        text!(include_str!("../../assets/boards/door.sh"))
    } else if is_native() {
        text!(include_str!("../../assets/boards/door.cmd"))
    } else {
        text!(include_str!("../../assets/boards/door.bat"))
    }
}

#[inline(never)]
fn write(talk: &Talk, config: &mut Config, answers: &Answers, blanks: &Blanks) -> Result<(), Stop> {
    let board = &answers.board;
    let batch = batch_name(config.door);
    let page = &mut Page::new();
    make_page(page, &[batch_template()], blanks, Layout::Exact);
    let old_batch = templates::compare(&batch, page)?;
    let mut keeps_batch = old_batch == OnDisk::TheSame;
    if old_batch == OnDisk::Another {
        tell!("There is another {} here already.", &batch);
        keeps_batch = talk.switches.has(b"KEEP") || !talk.confirm(text!("Replace it, and keep a copy of it?"))?;
    }

    config.save()?;
    save_switches(talk.switches, config)?;
    for (setting, value) in [(&BOARD, &answers.title), (board.bulletin.setting, &answers.scores)] {
        let place = place_of(config, setting);
        let is_off_already = config.value(place).is_empty() && is_none(value);
        if !value.is_empty() && config.value(place) != &value[..] && !is_off_already {
            config.set(place, value)?;
        }
    }
    tell!("{} is written.", &config.file);

    if !keeps_batch {
        templates::write(&batch, page, &mut || {
            if old_batch == OnDisk::Another {
                tell!("The old {} is kept as {}.", &batch, &disk::set_aside(&batch)?);
            }
            Ok(())
        })?;
        if !shell::make_runnable(&batch) {
            tell!("Warning: {} cannot be marked as a program here. Have the board run it with sh.", &batch);
        }
        tell!("{} is written.", &batch);
    }
    if let Some(companion) = board.companion {
        let mut name = Path::new();
        fill(&mut name, companion.name, blanks);
        make_page(page, &[companion.text], blanks, Layout::Exact);
        templates::write(&name, page, &mut || Ok(()))?;
        if page.starts_with(b"#!") {
            shell::make_runnable(&name);
        }
    }
    // This comes last, since it is how a later run knows that the set-up was finished.
    let scores: &[Text] = if is_none(&answers.scores) {
        &[text!("To have a score bulletin too, run SETUP again with /SCORES= and a file's name.")]
    } else {
        &[text!("The door writes its score bulletin after each call."), board.bulletin.lines]
    };
    let head = text!(include_str!("../../assets/boards/head.txt"));
    let foot = text!(include_str!("../../assets/boards/foot.txt"));
    let parts =
        heapless::Vec::<_, 5>::from_iter([&[head, board.lines], scores, &[foot]].into_iter().flatten().copied());
    make_page(page, &parts, blanks, Layout::Prose);
    let name = with_extension(config.door.name, LINES_EXTENSION);
    templates::write(&name, page, &mut || Ok(()))?;
    tell!("{} is written, with the lines for {}.", &name, board.title);
    Ok(())
}
