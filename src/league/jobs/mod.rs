//! The sysop's commands that change who is in a league. An exchange follows each.

mod handover;

use super::Run;
use super::config::{Command, HANDOVER, INVITE, JOIN, NEW, REKEY, REMOVE};
use super::exchange::require_league;
use super::hub::roster::{Link, Roster, board_numbers};
use super::hub::{self, Queues};
use super::keys::Key;
use super::mailer::{HUB_FOLDER, MailAddress, Route, make_folder};
use super::member;
use super::membership::{Membership, Standing};
use super::packet::{Header, MAGIC, PacketReader, PacketWriter, Purpose, Section, VERSION};
use crate::door::disk::{self, File, Path};
use crate::door::league::{Board, BoardNumber, Item};
use crate::door::name::Name;
use crate::door::report::output::Stdout;
use crate::door::setup::Setting;
use crate::door::setup::settings::BOARD;
use crate::door::stop::Stop;
use crate::door::words::number;
use crate::sys::Open;
use crate::{done, record, report, say};

const DRAFT: &[u8] = b"LEAGUE.$$$";

record! {
    /// All that a board needs in order to join.
    struct Invitation {
        key: Key,
        league_name: Name,
        board_name: Name,
        hub_name: Name,
        hub_address: MailAddress,
    }
}

impl Item for Invitation {
    const TAG: u8 = 1;
}

#[inline(never)]
pub fn obey(run: &mut Run, command: Command) -> Result<(), Stop> {
    run.me.read_clock();
    match command {
        Command::New => found(run),
        Command::Join => join(run),
        Command::Leave => leave(run),
        Command::Invite => invite(run),
        Command::Rekey => replace_key(run),
        Command::Remove => remove(run),
        Command::Handover => handover::hand_on(run, &HANDOVER),
        Command::Exchange | Command::Help | Command::Status | Command::Check | Command::Unlock => Ok(()),
    }
}

/// Refuses to go into a league while the board is in another.
fn require_no_league(me: &Membership) -> Result<(), Stop> {
    if me.standing() == Standing::Leaving {
        report!(
            "This board has yet to settle with {}. Run LEAGUE after the next mail, or /LEAVE to stop waiting",
            &me.league.name
        );
        return Err(Stop::Setup);
    }
    if me.standing() != Standing::Member {
        return Ok(());
    }
    report!(
        "This board is in {} already. /LEAVE first, or run LEAGUE in another folder for other doors",
        &me.league.name
    );
    Err(Stop::Setup)
}

fn open_roster(run: &Run) -> Result<Roster, Stop> {
    require_league(run)?;
    if !run.me.is_hub() {
        report!("Only the hub of {} can do that, and it is {}", &run.me.league.name, &run.me.hub.name);
        return Err(Stop::Setup);
    }
    Roster::open(&run.me)
}

/// Forgets any earlier league, and makes this board a member of another.
fn enter(me: &mut Membership, league_id: u32, name: Name, board: Board) {
    *me = Membership::zeros();
    me.read_clock();
    me.set_standing(Standing::Member);
    me.league_id = league_id;
    me.league.name = name;
    me.league.board = board;
}

/// The link of a board that has just been invited. Whatever is in the queues of its number was for another.
#[inline(never)]
fn new_link(me: &Membership, board: Board, key: Key) -> Result<Link, Stop> {
    let mut link = Link::zeros();
    link.set_standing(Standing::Invited);
    link.board = board;
    link.key = key;
    link.channel.heard_age = me.age;
    for (stream, end) in link.streams.iter_mut().zip(Queues::open(me)?.ends(board.number)?) {
        stream.heard = me.age;
        stream.settled = end.after_last;
        stream.floor = end.after_last;
    }
    Ok(link)
}

#[inline(never)]
fn found(run: &mut Run) -> Result<(), Stop> {
    require_no_league(&run.me)?;
    let name = run.config.name(&NEW)?;
    let board = Board { number: BoardNumber { number: 1 }, name: run.config.name(&BOARD)? };
    let mut pool = run.me.office.pool;
    pool.fill()?;
    let [a, b, c, d, ..] = pool.draw().bytes;
    let me = &mut run.me;
    enter(me, u32::from_le_bytes([a, b, c, d]), name, board);
    me.key = pool.draw();
    me.office.secret = pool.draw();
    me.office.pool = pool;
    me.follow(board, 1);
    make_folder(HUB_FOLDER)?;
    let mut link = new_link(me, board, me.key)?;
    link.set_standing(Standing::Member);
    let mut roster = Roster::make(me)?;
    roster.save(&link)?;
    roster.commit()?;
    me.save()?;
    make_folder(run.config.inbound())?;
    done!("{} is founded, with {} as its hub. Invite a board with /INVITE=Name", &name, &board.name);
    Ok(())
}

/// The board of the league that has this name.
#[inline(never)]
fn find_named(roster: &mut Roster, name: &Name) -> Result<Option<BoardNumber>, Stop> {
    for number in roster.numbers()? {
        let link = roster.link(number)?;
        if link.is_in_league() && link.board.name == *name {
            return Ok(Some(number));
        }
    }
    Ok(None)
}

/// The link of the other board that a switch names, by its name or its number.
#[inline(never)]
fn other_board(run: &Run, roster: &mut Roster, switch: &Setting) -> Result<Link, Stop> {
    let name = run.config.name(switch)?;
    let as_number =
        number(name.bytes(), 10).filter(|(_, rest)| rest.is_empty()).and_then(|(value, _)| value.try_into().ok());
    let number = find_named(roster, &name)?.unwrap_or(BoardNumber { number: as_number.unwrap_or(0) });
    let link = roster.link(number)?;
    if !link.is_in_league() {
        report!("{} has no board {}; /STATUS lists them", &run.me.league.name, &name);
    } else if number == run.me.number() {
        report!("{} is this board, and the command is for another", &name);
    } else {
        return Ok(link);
    }
    Err(Stop::Setup)
}

/// A number that no board has had, or failing that one whose board is out.
#[inline(never)]
fn free_number(roster: &mut Roster) -> Result<BoardNumber, Stop> {
    for wanted in [Standing::None, Standing::Out] {
        for number in board_numbers() {
            if roster.link(number)?.standing() == wanted {
                return Ok(number);
            }
        }
    }
    report!("The league has its limit of 255 boards; /REMOVE one first");
    Err(Stop::Full)
}

#[inline(never)]
fn invite(run: &mut Run) -> Result<(), Stop> {
    let roster = &mut open_roster(run)?;
    let name = run.config.name(&INVITE)?;
    if find_named(roster, &name)?.is_some() {
        report!("{} is in the league already. /REKEY writes it a new invitation", &name);
        return Err(Stop::Setup);
    }
    let board = Board { number: free_number(roster)?, name };
    let key = run.me.office.pool.draw();
    write_invitation(run, roster, &new_link(&run.me, board, key)?)
}

#[inline(never)]
fn replace_key(run: &mut Run) -> Result<(), Stop> {
    let roster = &mut open_roster(run)?;
    let link = &mut other_board(run, roster, &REKEY)?;
    link.key = run.me.office.pool.draw();
    // Whoever had the old key may have used up the packets' numbers.
    link.channel.sent = 0;
    link.channel.heard = 0;
    link.channel.start_over(run.me.age);
    write_invitation(run, roster, link)
}

/// The name of a file for the sysop of `board`.
fn file_for(start: &[u8], board: BoardNumber) -> Path {
    let mut name = Path::new();
    say!(&mut name, "{}{03}.INV", start, board.number);
    name
}

/// Saves `link`, and writes the invitation that has its key.
#[inline(never)]
fn write_invitation(run: &Run, roster: &mut Roster, link: &Link) -> Result<(), Stop> {
    let me = &run.me;
    me.save()?;
    roster.save(link)?;
    roster.commit()?;
    let invitation = Invitation {
        key: link.key,
        league_name: me.league.name,
        board_name: link.board.name,
        hub_name: me.league.board.name,
        hub_address: run.config.address,
    };
    let name = file_for(b"BOARD", link.board.number);
    let mut file = PacketWriter::new(File::open(DRAFT, Open::Replace)?, &link.key, &mut [])?;
    file.add_item(Section::Greeting, &invitation)?;
    file.finish(Header::new(Purpose::Invitation, me.league_id, me.term, me.number(), link.board.number))?;
    disk::replace(&name, DRAFT)?;
    done!("{} is board {}, and its invitation is {}", &link.board.name, link.board.number.number, &name);
    say!(&mut Stdout, "That holds its key, so give it to nobody but its sysop, who runs\nLEAGUE /JOIN={}\n", &name);
    let route = hub::route(run, link)?;
    if run.config.outbound().or(run.config.netmail()).is_none() { tell_route(&route, &link.board) } else { Ok(()) }
}

/// Says where the packets for `board` will wait.
fn tell_route(route: &Route, board: &Board) -> Result<(), Stop> {
    say!(&mut Stdout, "Packets for {} go by ", &board.name);
    route.describe(&mut Stdout);
    say!(&mut Stdout, ".\n");
    route.make_folders()
}

#[inline(never)]
fn remove(run: &mut Run) -> Result<(), Stop> {
    let roster = &mut open_roster(run)?;
    let link = &mut other_board(run, roster, &REMOVE)?;
    let me = &mut run.me;
    link.dismiss(me.age);
    roster.save(link)?;
    roster.commit()?;
    me.office.swept = me.age.previous();
    me.office.merged = me.age.previous();
    done!("{} is out of the league, and what was on its way there goes home", &link.board.name);
    Ok(())
}

#[inline(never)]
fn join(run: &mut Run) -> Result<(), Stop> {
    let path = run.config.options.text(&JOIN);
    let file = &mut PacketReader::new(File::open(path, Open::Read).map_err(|_| Stop::Setup)?)?;
    let header = file.header;
    if header.magic == MAGIC && header.version > VERSION {
        report!("{}: was written by a newer release; upgrade LEAGUE", path);
        return Err(Stop::Setup);
    }
    if header.magic == MAGIC && header.is(Purpose::Handover) {
        return handover::take_over(run, file);
    }
    let is_invitation = header.magic == MAGIC && header.is(Purpose::Invitation) && header.hub != header.member;
    let invitation = if is_invitation { file.greeting::<Invitation>()? } else { None };
    let Some(invitation) = invitation.filter(|invitation| file.is_sealed_by(&invitation.key) == Ok(true)) else {
        report!("{}: is not a whole invitation. Ask the hub for it again, sent as a binary file", path);
        return Err(Stop::Setup);
    };
    let me = &mut run.me;
    let is_new_number = me.standing() == Standing::Leaving && header.member != me.number();
    if header.league_id != me.league_id || me.is_hub() || is_new_number {
        require_no_league(me)?;
    }
    let sent = if me.key.bytes == invitation.key.bytes { me.channel.sent } else { 0 };
    enter(me, header.league_id, invitation.league_name, Board { number: header.member, name: invitation.board_name });
    me.channel.sent = sent;
    me.key = invitation.key;
    me.hub_address = invitation.hub_address;
    me.follow(Board { number: header.hub, name: invitation.hub_name }, header.term);
    me.save()?;
    make_folder(run.config.inbound())?;
    done!("{} has joined {}, as board {}", &invitation.board_name, &invitation.league_name, header.member.number);
    say!(&mut Stdout, "Its packets are looked for in {}.\n", run.config.inbound());
    tell_route(&member::route(run)?, &run.me.hub)
}

#[inline(never)]
fn leave(run: &mut Run) -> Result<(), Stop> {
    require_league(run)?;
    if run.me.standing() == Standing::Leaving {
        run.me.set_standing(Standing::Out);
        run.me.save()?;
        done!("This board waits for the hub no longer, and its callers get back what was on its way");
        return Ok(());
    }
    if run.me.standing() != Standing::Member {
        report!("This board has left {} already", &run.me.league.name);
        return Err(Stop::Setup);
    }
    let mut standing = Standing::Leaving;
    if run.me.is_hub() {
        let roster = &mut open_roster(run)?;
        for number in roster.numbers()?.filter(|&number| number != run.me.number()) {
            if roster.link(number)?.is_in_league() {
                report!("The hub cannot leave while there are other boards. /HANDOVER to one first, or /REMOVE them");
                return Err(Stop::Setup);
            }
        }
        standing = Standing::Out;
    }
    run.me.set_standing(standing);
    run.me.save()?;
    done!("This board has left {}", &run.me.league.name);
    if standing == Standing::Leaving {
        say!(&mut Stdout, "Go on running LEAGUE until /STATUS says that all is settled.\n");
    }
    Ok(())
}
