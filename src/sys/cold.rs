//! Code that need not be in memory until it runs.

/// Runs `work`, and gives what it gives.
///
/// On DOS, the code and far text that `work` can reach stay in the EXE until then. When memory is short they may be
/// loaded over the caller, which is read back afterwards. So wrap whole screens and modes, and whatever is large and
/// seldom run, but nothing that an ordinary move needs:
///
/// ```
/// # use doorjamb::prelude::*;
/// # fn edit_the_map(_: &mut Door) -> Result<(), Stop> { Ok(()) }
/// fn editor(door: &mut Door) -> Result<(), Stop> {
///     cold(|| edit_the_map(door))
/// }
/// ```
///
/// Calls may nest, and `work` may take and give anything. If the EXE can no longer be read, or has been replaced, the
/// program tells the sysop and ends with errorlevel 8. Elsewhere than on DOS this is a plain call.
#[inline(always)]
pub fn cold<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_os = "none")]
    let work = || super::machine::overlay::enter(work);
    work()
}

/// Like [`cold`], for what every call runs on its way to the first prompt. If there is memory to keep them, all such
/// overlays are read in one sweep of the disk, where each would otherwise cost an open and a seek.
#[inline(always)]
pub fn early<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_os = "none")]
    let work = || super::machine::overlay::enter_early(work);
    work()
}

/// Like [`cold`], for what some calls run at every move and others never, such as one of a game's views. Memory is kept
/// for it beside its caller, so it is read only once. Two that have the same caller may take turns in that memory.
#[inline(always)]
pub fn tepid<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_os = "none")]
    let work = || super::machine::overlay::enter_tepid(work);
    work()
}

/// Like [`cold`], for what an ordinary call never runs, such as a sysop's editor or a repair. However small it is, no
/// memory is kept for it beside its caller, and it is never read ahead. When memory is short, text that is passed in from
/// outside may be read from the EXE as it is used.
#[inline(always)]
pub fn very_cold<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_os = "none")]
    let work = || super::machine::overlay::enter_rare(work);
    work()
}

/// Reads a little of the code that an ordinary call may come to need, if there is memory to keep it. It says whether
/// there was any.
#[inline(always)]
pub fn read_ahead() -> bool {
    #[cfg(target_os = "none")]
    return super::machine::overlay::read_ahead();
    #[cfg(not(target_os = "none"))]
    false
}

/// Names what is to be done before the program ends for want of its EXE. It gets the EXE's path and the cause, and
/// must tell the sysop. No destructor runs.
#[cfg_attr(not(target_os = "none"), allow(unused_variables))]
pub fn when_code_is_lost(last_words: fn(&[u8], super::Text)) {
    #[cfg(target_os = "none")]
    super::machine::overlay::LAST_WORDS.set(Some(last_words));
}
