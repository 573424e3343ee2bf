//! `/STATUS` and `/CHECK`: when each board was last heard, what waits, and what to do about it.

use super::channel::{Age, Channel};
use super::exchange::require_league;
use super::hub::roster::{CLOCK_SLACK_DAYS, LAPSE_DAYS, Link, Roster};
use super::hub::{self, Queues};
use super::mailer::{Carrier, Route, make_folder};
use super::membership::Standing;
use super::parts::{PostJob, with_post};
use super::{LeagueGames, Run, config, member};
use crate::door::league::{Board, Outgoing, Post};
use crate::door::report::output::Stdout;
use crate::door::stop::Stop;
use crate::door::store::Lock;
use crate::say;

/// A board that has not been heard for this many days needs looking into.
const QUIET_DAYS: u16 = 3;

#[inline(never)]
pub fn show<G: LeagueGames>(run: &mut Run) -> Result<(), Stop> {
    require_league(run)?;
    let me = &run.me;
    say!(&mut Stdout, "{}: this is {}, board {}.\n", &me.league.name, &me.league.board.name, me.number().number);
    match me.standing() {
        Standing::Leaving => say!(
            &mut Stdout,
            "It is no longer a member, and is settling what was on its way. Go on running\nLEAGUE. If the hub has closed, /LEAVE gives its callers all of that back.\n"
        ),
        Standing::Out => {
            say!(&mut Stdout, "It is out of the league, and all is settled. LEAGUE need not be run any more.\n");
            return Ok(());
        }
        _ => {}
    }
    show_doors::<G>(run);
    say!(&mut Stdout, "Packets are looked for in {}.\n\n", run.config.inbound());
    if run.me.is_hub() {
        return show_members(run);
    }
    say!(&mut Stdout, "The hub:\n");
    show_link(run, &run.me.hub, &run.me.channel, &member::route(run)?);
    Ok(())
}

struct CountOutbox<'a>(&'a Lock);

impl PostJob for CountOutbox<'_> {
    type Output = Result<u16, Stop>;

    #[inline(never)]
    fn run<P: Post>(self) -> Result<u16, Stop> {
        P::store().open(self.0)?.row_count::<Outgoing<P>>()
    }
}

#[inline(never)]
fn show_doors<G: LeagueGames>(run: &mut Run) {
    let mut result = Ok(());
    for part in run.doors.each_door() {
        let folder = part.folder.map(|folder| run.doors.name(folder)).unwrap_or_default();
        let mut waiting = 0;
        for post in run.doors.posts().iter().filter(|post| post.door.store == part.door.store) {
            let count = |lock: &Lock| with_post::<G, _>(post.number, CountOutbox(lock)).unwrap_or(Ok(0));
            result = result.and(run.doors.visit(post.folder, count).map(|count| waiting += count));
        }
        say!(
            &mut Stdout,
            "{} is served, in {}",
            part.door.title,
            if folder.is_empty() { &b"this folder"[..] } else { folder }
        );
        if waiting != 0 {
            say!(&mut Stdout, ". Letters and fleets on their way: {}", waiting);
        }
        say!(&mut Stdout, ".\n");
    }
    if run.doors.each_door().next().is_none() {
        say!(&mut Stdout, "No door is served. Put a line DOOR=folder for each in {}.\n", config::FILE);
    }
    run.go_on(result);
}

#[inline(never)]
fn show_members(run: &Run) -> Result<(), Stop> {
    let roster = &mut Roster::open(&run.me)?;
    let queues = &mut Queues::open(&run.me)?;
    let mut count = 0;
    for number in roster.numbers()?.filter(|&number| number != run.me.number()) {
        let link = &roster.link(number)?;
        if !link.is_in_league() {
            continue;
        }
        count += 1;
        show_link(run, &link.board, &link.channel, &hub::route(run, link)?);
        let streams = link.streams.iter().zip(queues.ends(number)?);
        if streams.into_iter().any(|(stream, end)| stream.settled < end.after_last) {
            say!(&mut Stdout, "    Letters or fleets wait for it.\n");
        }
        advise_hub(link, run.me.age);
    }
    if count == 0 {
        say!(&mut Stdout, "This board is the hub, and is alone. Invite another with /INVITE=Name.\n");
    } else {
        say!(&mut Stdout, "This board is the hub. Other boards: {}.\n", count);
    }
    Ok(())
}

fn advise_hub(link: &Link, today: Age) {
    let silence = today.since(link.channel.heard_age);
    if link.standing() == Standing::Invited {
        say!(&mut Stdout, "    Its sysop must run /JOIN. If the invitation is lost, /REKEY writes another.\n");
    } else if silence >= LAPSE_DAYS {
        say!(&mut Stdout, "    It is out of the tables until it is heard. If it has closed, /REMOVE it.\n");
    }
}

#[inline(never)]
fn show_link(run: &Run, board: &Board, channel: &Channel, route: &Route) {
    let out = &mut Stdout;
    say!(out, "{3} {-40} ", board.number.number, &board.name);
    let heard_day = channel.heard_day;
    if heard_day.0 == 0 {
        say!(out, "not heard yet\n");
    } else {
        say!(out, "last heard ");
        heard_day.write(out);
        say!(out, "\n");
    }
    say!(out, "    Its packets go by ");
    route.describe(out);
    say!(out, ".\n");
    let has_mailer = run.config.outbound().or(run.config.netmail()).is_some();
    // The hub learns a member's address from its first packet.
    let is_told_in_time = run.me.is_hub() && heard_day.0 == 0;
    if has_mailer && route.carrier == Carrier::UsualBox && !is_told_in_time {
        say!(out, "    Its address is not known. Its sysop must set ADDRESS, or you a BOX or HUB.\n");
    }
    let is_quiet = heard_day.0 == 0 || run.me.age.since(channel.heard_age) >= QUIET_DAYS;
    if route.is_waiting(channel) {
        say!(out, "    A packet waits for the mailer.");
        if is_quiet {
            say!(out, " See that the mailer sends from there.");
        }
        say!(out, "\n");
    } else if is_quiet && channel.sent != 0 && channel.refused == 0 {
        say!(out, "    Our packets have gone, and none comes back. See that IN is the mailer's\n");
        say!(out, "    inbound on both boards, and that both run LEAGUE after mail.\n");
    }
    if channel.refused != 0 {
        say!(out, "    Packets with a wrong seal since: {}. If that goes on, the hub must /REKEY,\n", channel.refused);
        say!(out, "    and the member /JOIN with the new invitation.\n");
    }
    let their_day = channel.their_day;
    if their_day.0 != 0 && their_day.0.abs_diff(heard_day.0) > CLOCK_SLACK_DAYS {
        say!(out, "    Its last packet was dated ");
        their_day.write(out);
        say!(out, ". Unless mail is slow, a clock is wrong,\n    and scores from another month do not count.\n");
    }
}

/// Tries the folders of LEAGUE.CFG, and then shows the status.
#[inline(never)]
pub fn check<G: LeagueGames>(run: &mut Run) -> Result<(), Stop> {
    let config = run.config;
    let mut result = run.doors.check_folders();
    for folder in [Some(config.inbound()), config.outbound(), config.netmail()].into_iter().flatten() {
        result = result.and(check_folder(folder));
    }
    for number in hub::roster::board_numbers() {
        if let Some(folder) = config.file_box(number)? {
            result = result.and(check_folder(&folder));
        }
    }
    if run.me.standing() == Standing::None {
        show_doors::<G>(run);
        say!(&mut Stdout, "This board is in no league yet.\n");
    } else {
        show::<G>(run)?;
    }
    if result.is_ok() && run.result.is_ok() {
        say!(&mut Stdout, "The settings and the folders are in order.\n");
    }
    result
}

/// There is no way to ask whether a folder is there but to make it.
fn check_folder(folder: &[u8]) -> Result<(), Stop> {
    if make_folder(folder).map_err(|_| Stop::Setup)? {
        say!(&mut Stdout, "{} was not there, and has been made. See that the mailer uses it.\n", folder);
    }
    Ok(())
}
