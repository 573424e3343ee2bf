//! What `/SETUP` asks of the host. The functions of the same names in `sys/dos` say what each must do.
#![allow(missing_docs, reason = "as in sys/dos")]

use super::names::resolve;
use super::std::io::{self, BufRead, IsTerminal};
use super::std::process::{Command, Stdio};
use super::std::{env, fs, string::String, vec::Vec};
use super::text::{from_host, to_host};

pub const IS_WINDOWS: bool = cfg!(windows);

/// A folder that has more than this is not where a board is kept.
const MOST_ENTRIES: usize = 500;

pub fn read_line(each: &mut dyn FnMut(u8)) -> bool {
    let mut line = Vec::new();
    let is_line = io::stdin().lock().read_until(b'\n', &mut line).is_ok_and(|count| count != 0);
    let line = String::from_utf8_lossy(&line);
    let line = line.trim_start_matches('\u{FEFF}').trim_end_matches(['\r', '\n', '\x1A']);
    from_host(line.as_ref()).into_iter().for_each(each);
    is_line
}

pub fn is_input_typed() -> bool {
    io::stdin().is_terminal()
}

pub fn current_folder(take: &mut dyn FnMut(&[u8])) {
    take(&from_host(env::current_dir().unwrap_or_else(|_| ".".into()).as_os_str()));
}

pub fn is_folder(path: &[u8]) -> bool {
    resolve(&[path, b"/"].concat()).is_dir()
}

pub fn subfolders(folder: &[u8], each: &mut dyn FnMut(&[u8])) {
    let entries = fs::read_dir(resolve(folder)).into_iter().flatten().flatten().take(MOST_ENTRIES);
    let mut names = Vec::from_iter(entries.filter(|entry| entry.path().is_dir()).map(|entry| entry.file_name()));
    names.sort();
    names.iter().for_each(|name| each(&from_host(name)));
}

pub fn likely_places(each: &mut dyn FnMut(&[u8])) {
    env::home_dir().into_iter().for_each(|home| each(&from_host(home.as_os_str())));
    let places: &[&str] = if IS_WINDOWS { &["C:"] } else { &["/opt", "/srv", "/home", "/usr/local"] };
    places.iter().for_each(|place| each(place.as_bytes()));
}

/// A native door is the program itself, whatever it is called. It is started as it was before, which also works
/// through a wrapper, such as an emulator's.
pub fn run(_program: &[u8], words: &[u8]) -> Option<u8> {
    let mut command = Command::new(env::args_os().next()?);
    command.args(to_host(words).split(' ')).stdin(Stdio::null());
    command.status().ok()?.code()?.try_into().ok()
}

pub fn own_program(take: &mut dyn FnMut(&[u8])) {
    env::current_exe().into_iter().for_each(|path| take(&from_host(path.as_os_str())));
}

pub fn has_variable(name: &str) -> bool {
    env::var_os(name).is_some()
}

pub fn spell(text: &[u8], take: &mut dyn FnMut(&[u8])) {
    take(to_host(text).as_bytes());
}

#[cfg(unix)]
pub fn make_runnable(path: &[u8]) -> bool {
    use super::std::os::unix::fs::PermissionsExt;
    fs::set_permissions(resolve(path), fs::Permissions::from_mode(0o755)).is_ok()
}

#[cfg(not(unix))]
pub fn make_runnable(_: &[u8]) -> bool {
    true
}
