//! Finding or adding the caller's record, before the game is played.

use crate::door::disk::escapes::as_switch_value;
use crate::door::dropfile::Caller;
use crate::door::jobs;
use crate::door::lists::bans::is_banned;
use crate::door::name::Name;
use crate::door::program::DoorGame;
use crate::door::setup::Options;
use crate::door::setup::settings::ALIAS;
use crate::door::stop::Stop;
use crate::door::store::{AccountKey, PlayerCommand, SpeechChoice};
use crate::door::store::{Layout, Lock, Naming, OpenStore, Player, PlayerId, Recognition, StoredAccount, Visitor};
use crate::report;
use crate::sys::very_cold;

/// What must be done before a visitor's call can be noted in their record.
enum Step {
    /// Nothing, and so it has been.
    Noted(PlayerId),
    /// Their name on the board has changed.
    Rename(Name),
    /// They are new, and this player must give way.
    Delete(Name),
}

#[inline(never)]
fn visitor(caller: &Caller, options: &Options) -> Visitor {
    let told = &caller.account;
    let account = StoredAccount {
        key: AccountKey::of(told.key.map_or(0, u64::from)),
        speech: SpeechChoice::NOT_MADE,
        number: told.number.map_or(0, u32::from),
        real_name: told.real_name,
        handle: told.handle,
        spelling: if told.real_name.is_empty() && !told.handle.is_empty() { 0 } else { told.spelling },
        handle_spelling: told.handle_spelling,
    };
    let naming = match options.number(&ALIAS) {
        None => Naming::Usual,
        Some(0) => Naming::RealNames,
        Some(_) => Naming::Handles,
    };
    Visitor { name: caller.name, account, naming, misread: told.misread, has_gone_by_handle: told.has_gone_by_handle }
}

/// Looks for the visitor, and notes their call unless something must be done first.
#[inline(never)]
fn find_and_note(
    lock: &Lock,
    layout: &'static Layout,
    visitor: &Visitor,
    player: &mut Player<()>,
) -> Result<Step, Stop> {
    let store = &mut OpenStore::open(lock, layout)?;
    if store.note_return(visitor, player)? {
        return Ok(Step::Noted(player.id()));
    }
    match look_for(store, visitor, player)? {
        Some(step) => Ok(step),
        None => store.note_call(player, &visitor.account).map(Step::Noted),
    }
}

/// Reads the visitor's record into `player`, or else gives that a name for them.
#[inline(never)]
fn look_for(store: &mut OpenStore, visitor: &Visitor, player: &mut Player<()>) -> Result<Option<Step>, Stop> {
    let recognition = store.recognise(visitor, player)?;
    if let Recognition::Known = recognition {
        return match store.new_name(visitor, player)? {
            // A new name on the board is no way round a ban.
            Some(_) if very_cold(|| is_banned(&[&player.name])) => Err(Stop::Banned),
            Some(name) => Ok(Some(Step::Rename(name))),
            None => Ok(None),
        };
    }
    let mut step = None;
    if store.is_full() {
        let absentee = store.long_gone()?.ok_or_else(|| store.report_full())?;
        step = Some(Step::Delete(absentee.name));
    }
    let name = store.free_name(visitor)?;
    if let Recognition::OtherHandle = recognition {
        suggest_joining(&name, &player.name, store.usual_name(visitor));
    }
    *player = Player::new(&name);
    Ok(step)
}

/// Tells the sysop how to give `earlier`'s record to `newcomer`, who will then be looked for under `usual_name`.
#[inline(never)]
fn suggest_joining(newcomer: &Name, earlier: &Name, usual_name: &Name) {
    report!(
        "{} is new, and has the user number and real name of {}. If they are one person, join them with /DELETE={} \
         and then /RENAME={} /TO={}",
        newcomer,
        earlier,
        &as_switch_value(newcomer.bytes()),
        &as_switch_value(earlier.bytes()),
        &as_switch_value(usual_name.bytes())
    );
}

/// Finds or adds the caller in `store`, gives `caller` the name that they have there, and returns their id and
/// their choice of speech.
#[inline(never)]
pub fn sign_in<G: DoorGame>(
    game: &mut G,
    layout: &'static Layout,
    caller: &mut Caller,
    options: &Options,
) -> Result<(PlayerId, SpeechChoice), Stop> {
    let visitor = visitor(caller, options);
    let lock = Lock::take(caller.node)?;
    let mut player = Player::new(&Name::NOBODY);
    let command = match find_and_note(&lock, layout, &visitor, &mut player)? {
        Step::Noted(id) => {
            caller.name = player.name;
            return Ok((id, player.speech()));
        }
        Step::Rename(name) => PlayerCommand::Rename(core::mem::replace(&mut player.name, name), name),
        Step::Delete(name) => PlayerCommand::Delete(name),
    };
    jobs::administer(game, &lock, &command)?;
    match &command {
        PlayerCommand::Rename(from, to) => report!("{} is now {}, as on the board", from, to),
        PlayerCommand::Delete(name) => report!("{}, long gone, is deleted to make room for {}", name, &player.name),
        PlayerCommand::List => {}
    }
    caller.name = player.name;
    Ok((note_call(&lock, layout, &visitor, &player)?, player.speech()))
}

/// The store is open only in here and in [`find_and_note`], so that it is off the stack while the game administers.
#[inline(never)]
fn note_call(lock: &Lock, layout: &'static Layout, visitor: &Visitor, player: &Player<()>) -> Result<PlayerId, Stop> {
    OpenStore::open(lock, layout)?.note_call(player, &visitor.account)
}
