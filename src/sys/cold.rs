//! Code that need not be in memory until it runs.

/// Runs `work`, and gives what it gives.
///
/// On DOS, the code and far text that only `work` can reach stay in the EXE until then, and share their memory with
/// those of other such calls. So wrap what is large and seldom run, and nothing that an ordinary move needs:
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

/// Like [`cold`], but the overlay needs no memory of its own: when memory is short it is loaded over those that are
/// running, and they are read back as it returns. That costs tens of kilobytes of reading, so it is for what is rare and
/// lies deep inside other overlays, such as a sysop's editor.
///
/// It has its own copy of all the code that it uses and that is not resident. Text that is passed in from outside is
/// read from the EXE, a byte at a time.
#[inline(always)]
pub fn very_cold<T>(work: impl FnOnce() -> T) -> T {
    #[cfg(target_os = "none")]
    let work = || super::machine::overlay::displace(work);
    work()
}

/// Names what is to be done before the program ends for want of its EXE. It gets the EXE's path and the cause, and
/// must tell the sysop. No destructor runs.
#[cfg_attr(not(target_os = "none"), allow(unused_variables))]
pub fn when_code_is_lost(last_words: fn(&[u8], super::Text)) {
    #[cfg(target_os = "none")]
    super::machine::overlay::LAST_WORDS.set(Some(last_words));
}
