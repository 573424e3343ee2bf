//! The steps of a run that only a native door takes. An EXE has none of this.

use crate::door::disk::{self, failed};
use crate::door::dropfile::{self, Caller};
use crate::door::line::Repertoire;
use crate::door::line::charset;
use crate::door::report::output::Stdout;
use crate::door::setup::settings::{CHARSET, DROP, DROPLINES, LOCAL, SOCKET, STDIO};
use crate::door::setup::{Options, unquoted};
use crate::door::stop::Stop;
use crate::sys::{Charset, Port, native};
use crate::{report, say, text};

/// `/DEFAULTS`.
pub fn write_defaults() -> Result<(), Stop> {
    let count = native::defaults::write_out().map_err(|(name, error)| failed(name, error))?;
    say!(&mut Stdout, "{} files are written. To change one whose name ends in _, copy it\n", count);
    say!(&mut Stdout, "to its full name, such as MENU.ANS for MENU.AN_, and edit the copy.\n");
    Ok(())
}

/// Whether `word` is a drop file's path, and not Rancho's switch with such a path after it.
fn is_drop_file(word: &[u8]) -> bool {
    dropfile::is_named(unquoted(word)) && !matches!(word, [b'-', ..] | [b'/', b'D' | b'd', b'/' | b'.', ..])
}

/// Takes a drop file that is on the command line, where boards mostly put it for a native door, or else the one in
/// `BBSDEV_DRP`. Either comes ahead of the config file's.
pub fn before_config(options: &mut Options) -> Result<(), Stop> {
    options.take_words_for(&DROP, is_drop_file)?;
    let mut result = Ok(());
    native::announced_drop_file(&mut |path| result = options.give(&DROP, path));
    result
}

/// A door that is left to look in its own folder, and finds no drop file there, is played in the terminal.
pub fn after_config(options: &mut Options) -> Result<(), Stop> {
    let named = options.text(&CHARSET);
    if !named.is_empty() && charset(named).is_none() {
        report!("The command line: \"{}\" will not do for CHARSET; write CP437 or UTF-8", named);
        return Err(Stop::Setup);
    }
    let is_described = options.has(&DROPLINES)
        && dropfile::locate(b".", options).is_ok_and(|(path, _)| disk::exists(&path) == Ok(true));
    if options.text(&DROP) == b"." && !dropfile::is_at(b".") && !is_described {
        options.give(&LOCAL, b"")
    } else {
        Ok(())
    }
}

/// Opens the line to `caller`. To a native door even "local" may be a caller on standard input and output, so there is
/// always a line, and never a local screen to mirror it or to take the sysop's keys.
pub fn open_line(caller: &mut Caller, options: &Options) -> Result<Port, Stop> {
    let chosen = charset(options.text(&CHARSET));
    if chosen.is_some() {
        caller.repertoire = Repertoire::Cp437;
    }
    let channel = caller.channel();
    let stdio = options.flag(&STDIO);
    if let Some(socket) = options.number(&SOCKET) {
        channel.handle = Some(socket);
        channel.serial = false;
    }
    channel.direct = options.drop_file().is_none() && !stdio && channel.handle.is_none();
    channel.handle = channel.handle.filter(|_| !stdio);
    channel.charset = chosen.or(channel.charset);
    native::inherit(channel).ok_or_else(|| {
        if channel.serial {
            report!("The drop file names a serial port, which a Windows door cannot use. Run the DOS door for modems");
            return Stop::Port;
        }
        report!(
            "The drop file names socket {}, which the door has not inherited. Have the board pass it on, or have it \
             redirect the door's input and output and add /STDIO",
            channel.handle.unwrap_or(0)
        );
        Stop::Port
    })
}

/// For `/CHECK`: says what line `caller` would be given.
pub fn check_line(mut caller: Caller, options: &Options) -> Result<(), Stop> {
    let kind = open_line(&mut caller, options)?.kind();
    let charset = match (caller.repertoire, caller.channel().charset) {
        (Repertoire::Ascii, _) => text!("US-ASCII"),
        (Repertoire::Latin1, _) => text!("ISO-8859-1"),
        (_, Some(Charset::Cp437)) => text!("CP437"),
        (_, Some(Charset::Utf8)) => text!("UTF-8"),
        (_, None) => text!("the locale's character set"),
    };
    say!(&mut Stdout, "{}, in {}", kind, charset);
    if let Some(handle) = caller.channel().handle {
        say!(&mut Stdout, "; the drop file names descriptor {}", handle);
    }
    say!(&mut Stdout, "\n");
    Ok(())
}
