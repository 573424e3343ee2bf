//! The machine wherever there is `std`: the host itself, or on a thread that a test has given one, a stand-in for it.
//!
//! The choice is made as the program runs, and not by a feature, so that a door's tests can use the simulator in the
//! same build that makes its native program.
extern crate std;

#[path = "host/mod.rs"]
mod host;

pub use host::{PATH_MAX, shell};
pub(in crate::sys) use host::{memory, spare};

use super::{FileError, Keystroke, Line, Now, Open, PortError, Serial, Text, is_relative};
use std::boxed::Box;
use std::cell::{Cell, RefCell};
use std::vec::Vec;

/// All that a door asks of the machine. The functions of the same names in `sys/dos` say what each must do.
#[allow(missing_docs, reason = "as in sys/dos")]
pub trait Machine {
    fn path_limit(&self) -> usize;
    fn open(&self, path: &[u8], how: Open) -> Result<Box<dyn OpenFile>, FileError>;
    fn may_be_in_use(&self, path: &[u8], how: Open) -> bool;
    fn remove(&self, path: &[u8]) -> Result<(), FileError>;
    fn rename(&self, from: &[u8], to: &[u8]) -> Result<(), FileError>;
    fn make_folder(&self, path: &[u8]) -> Result<(), FileError>;
    fn list(&self, folder: &[u8], each: &mut dyn FnMut(&[u8], u32));
    fn open_serial(&self, serial: &Serial) -> Result<Box<dyn OpenPort>, PortError>;
    fn open_stdio(&self) -> Box<dyn OpenPort>;
    fn open_console(&self) -> Option<Box<dyn OpenConsole>>;
    fn peek_console(&self) -> Option<Keystroke>;
    fn each_argument(&self, each: &mut dyn FnMut(&[u8]));
    fn print(&self, bytes: &[u8]);
    fn note(&self, message: &[u8]);
    fn note_at_once(&self);
    fn exit(&self, errorlevel: u8) -> !;
    fn now(&self) -> Now;
    fn millis(&self) -> u32;
    fn entropy(&self) -> u32;
    fn idle(&self);
    fn dwell(&self, micros: u32);
}

/// A [`Machine`]'s file.
#[allow(missing_docs, reason = "as in sys/dos")]
pub trait OpenFile {
    fn seek(&mut self, to: u32) -> Result<(), FileError>;
    fn seek_end(&mut self) -> Result<u32, FileError>;
    fn try_lock(&mut self) -> Result<(), FileError>;
    fn read(&mut self, bytes: &mut [u8]) -> Result<usize, FileError>;
    fn write(&mut self, bytes: &[u8]) -> Result<usize, FileError>;
    fn flush(&mut self) -> Result<(), FileError>;
    fn stamp(&mut self) -> u32;
    fn set_stamp(&mut self, stamp: u32) -> Result<(), FileError>;
}

/// A [`Machine`]'s line to the caller.
#[allow(missing_docs, reason = "as in sys/dos")]
pub trait OpenPort {
    fn line(&mut self) -> &mut dyn Line;
    fn kind(&self) -> Text;
}

/// A [`Machine`]'s local screen and keyboard.
#[allow(missing_docs, reason = "as in sys/dos")]
pub trait OpenConsole {
    fn is_mono(&self) -> bool;
    fn paint(&mut self, row: u8, cells: &[u16; 80]);
    fn cursor(&mut self, column: u8, row: u8);
    fn key(&mut self) -> Option<Keystroke>;
}

/// Declares `$name`, a [`Machine`] whose work is done by the module `$module`, which has the same items as `sys/dos`.
#[doc(hidden)]
#[macro_export]
macro_rules! machine_from_module {
    ($name:ident, $module:ident) => {
        struct $name;

        const _: () = {
            extern crate std;
            use std::boxed::Box;
            use $crate::__private::machine::*;

            impl Machine for $name {
                fn path_limit(&self) -> usize {
                    $module::PATH_MAX
                }
                fn open(&self, path: &[u8], how: Open) -> Result<Box<dyn OpenFile>, FileError> {
                    Ok(Box::new($module::File::open(path, how)?))
                }
                fn may_be_in_use(&self, path: &[u8], how: Open) -> bool {
                    $module::File::may_be_in_use(path, how)
                }
                fn remove(&self, path: &[u8]) -> Result<(), FileError> {
                    $module::remove(path)
                }
                fn rename(&self, from: &[u8], to: &[u8]) -> Result<(), FileError> {
                    $module::rename(from, to)
                }
                fn make_folder(&self, path: &[u8]) -> Result<(), FileError> {
                    $module::make_folder(path)
                }
                fn list(&self, folder: &[u8], each: &mut dyn FnMut(&[u8], u32)) {
                    $module::list(folder, each)
                }
                fn open_serial(&self, serial: &Serial) -> Result<Box<dyn OpenPort>, PortError> {
                    Ok(Box::new($module::Port::serial(serial)?))
                }
                fn open_stdio(&self) -> Box<dyn OpenPort> {
                    Box::new($module::Port::stdio())
                }
                fn open_console(&self) -> Option<Box<dyn OpenConsole>> {
                    Some(Box::new($module::Console::open()?))
                }
                fn peek_console(&self) -> Option<Keystroke> {
                    $module::Console::peek()
                }
                fn each_argument(&self, each: &mut dyn FnMut(&[u8])) {
                    $module::each_argument(each)
                }
                fn print(&self, bytes: &[u8]) {
                    $module::print(bytes)
                }
                fn note(&self, message: &[u8]) {
                    $module::note(message)
                }
                fn note_at_once(&self) {
                    $module::note_at_once()
                }
                fn exit(&self, errorlevel: u8) -> ! {
                    $module::exit(errorlevel)
                }
                fn now(&self) -> Now {
                    $module::now()
                }
                fn millis(&self) -> u32 {
                    $module::millis()
                }
                fn entropy(&self) -> u32 {
                    $module::entropy()
                }
                fn idle(&self) {
                    $module::idle()
                }
                fn dwell(&self, micros: u32) {
                    $module::dwell(micros)
                }
            }

            impl OpenFile for $module::File {
                fn seek(&mut self, to: u32) -> Result<(), FileError> {
                    Self::seek(self, to)
                }
                fn seek_end(&mut self) -> Result<u32, FileError> {
                    Self::seek_end(self)
                }
                fn try_lock(&mut self) -> Result<(), FileError> {
                    Self::try_lock(self)
                }
                fn read(&mut self, bytes: &mut [u8]) -> Result<usize, FileError> {
                    embedded_io::Read::read(self, bytes)
                }
                fn write(&mut self, bytes: &[u8]) -> Result<usize, FileError> {
                    embedded_io::Write::write(self, bytes)
                }
                fn flush(&mut self) -> Result<(), FileError> {
                    embedded_io::Write::flush(self)
                }
                fn stamp(&mut self) -> u32 {
                    Self::stamp(self)
                }
                fn set_stamp(&mut self, stamp: u32) -> Result<(), FileError> {
                    Self::set_stamp(self, stamp)
                }
            }

            impl OpenPort for $module::Port {
                fn line(&mut self) -> &mut dyn Line {
                    Self::line(self)
                }
                fn kind(&self) -> Text {
                    Self::kind(self)
                }
            }

            impl OpenConsole for $module::Console {
                fn is_mono(&self) -> bool {
                    Self::is_mono(self)
                }
                fn paint(&mut self, row: u8, cells: &[u16; 80]) {
                    Self::paint(self, row, cells)
                }
                fn cursor(&mut self, column: u8, row: u8) {
                    Self::cursor(self, column, row)
                }
                fn key(&mut self) -> Option<Keystroke> {
                    Self::key(self)
                }
            }
        };
    };
}

machine_from_module!(Host, host);

std::thread_local! {
    /// The kit's own unit tests never touch the host.
    static STAND_IN: Cell<Option<&'static dyn Machine>> = const {
        #[cfg(test)]
        let machine = Some(super::sim::MACHINE);
        #[cfg(not(test))]
        let machine = None;
        Cell::new(machine)
    };
}

/// Has this thread run on `machine` from now on. The door then behaves as it does under DOS.
pub fn stand_in(machine: &'static dyn Machine) {
    STAND_IN.set(Some(machine));
}

fn machine() -> &'static dyn Machine {
    STAND_IN.get().unwrap_or(&Host)
}

macro_rules! forward {
    ($(fn $name:ident($($argument:ident: $type:ty),*) $(-> $result:ty)?;)*) => {$(
        #[doc = concat!("See [`Machine::", stringify!($name), "`].")]
        pub fn $name($($argument: $type),*) $(-> $result)? {
            machine().$name($($argument),*)
        }
    )*};
}

forward! {
    fn path_limit() -> usize;
    fn each_argument(each: &mut dyn FnMut(&[u8]));
    fn note(message: &[u8]);
    fn note_at_once();
    fn now() -> Now;
    fn millis() -> u32;
    fn entropy() -> u32;
    fn idle();
    fn dwell(micros: u32);
}

std::thread_local! {
    /// What is put before each relative path.
    static BASE_FOLDER: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Has relative paths start from `folder`, which is empty or ends in a separator.
pub fn enter_folder(folder: &[u8]) {
    BASE_FOLDER.set(folder.into());
}

/// Has them start from the current folder again.
pub fn leave_folder() {
    BASE_FOLDER.take();
}

fn from_base(path: &[u8]) -> Vec<u8> {
    BASE_FOLDER.with_borrow(|base| if is_relative(path) { [base, path].concat() } else { path.into() })
}

/// See [`Machine::remove`].
pub fn remove(path: &[u8]) -> Result<(), FileError> {
    machine().remove(&from_base(path))
}

/// See [`Machine::rename`].
pub fn rename(from: &[u8], to: &[u8]) -> Result<(), FileError> {
    machine().rename(&from_base(from), &from_base(to))
}

/// See [`Machine::make_folder`].
pub fn make_folder(path: &[u8]) -> Result<(), FileError> {
    machine().make_folder(&from_base(path))
}

/// See [`Machine::list`].
pub fn list(folder: &[u8], each: &mut dyn FnMut(&[u8], u32)) {
    machine().list(&from_base(folder), each);
}

/// Writes to standard output.
pub fn print(bytes: &[u8]) {
    machine().print(bytes);
}

/// Ends the program with an errorlevel, and leaves the machine as it was found.
pub fn exit(errorlevel: u8) -> ! {
    machine().exit(errorlevel)
}

/// An open file. Dropping it closes it.
pub struct File(Box<dyn OpenFile>);

#[allow(missing_docs, reason = "as in sys/dos")]
impl File {
    pub fn open(path: &[u8], how: Open) -> Result<Self, FileError> {
        machine().open(&from_base(path), how).map(Self)
    }

    pub fn may_be_in_use(path: &[u8], how: Open) -> bool {
        machine().may_be_in_use(&from_base(path), how)
    }

    /// Only DOS keeps the lock's file open. Here an open is cheap, and an open file can be deleted.
    pub fn keep(&mut self) {}

    pub fn stamp(&mut self) -> u32 {
        self.0.stamp()
    }

    pub fn set_stamp(&mut self, stamp: u32) -> Result<(), FileError> {
        self.0.set_stamp(stamp)
    }

    pub fn kept() -> Option<Self> {
        None
    }

    pub fn seek(&mut self, to: u32) -> Result<(), FileError> {
        self.0.seek(to)
    }

    pub fn seek_end(&mut self) -> Result<u32, FileError> {
        self.0.seek_end()
    }

    pub fn try_lock(&mut self) -> Result<(), FileError> {
        self.0.try_lock()
    }
}

impl embedded_io::ErrorType for File {
    type Error = FileError;
}

impl embedded_io::Read for File {
    fn read(&mut self, bytes: &mut [u8]) -> Result<usize, FileError> {
        self.0.read(bytes)
    }
}

impl embedded_io::Write for File {
    fn write(&mut self, bytes: &[u8]) -> Result<usize, FileError> {
        self.0.write(bytes)
    }

    fn flush(&mut self) -> Result<(), FileError> {
        self.0.flush()
    }
}

/// The open line.
pub struct Port(Box<dyn OpenPort>);

#[allow(missing_docs, reason = "as in sys/dos")]
impl Port {
    pub fn serial(serial: &Serial) -> Result<Self, PortError> {
        machine().open_serial(serial).map(Self)
    }

    pub fn stdio() -> Self {
        Self(machine().open_stdio())
    }

    pub fn line(&mut self) -> &mut dyn Line {
        self.0.line()
    }

    pub fn kind(&self) -> Text {
        self.0.kind()
    }
}

/// The local screen and keyboard.
pub struct Console(Box<dyn OpenConsole>);

#[allow(missing_docs, reason = "as in sys/dos")]
impl Console {
    pub fn open() -> Option<Self> {
        machine().open_console().map(Self)
    }

    pub fn peek() -> Option<Keystroke> {
        machine().peek_console()
    }

    pub fn is_mono(&self) -> bool {
        self.0.is_mono()
    }

    pub fn paint(&mut self, row: u8, cells: &[u16; 80]) {
        self.0.paint(row, cells);
    }

    pub fn cursor(&mut self, column: u8, row: u8) {
        self.0.cursor(column, row);
    }

    pub fn key(&mut self) -> Option<Keystroke> {
        self.0.key()
    }
}

/// What `/CHECK` asks of a PC, which means nothing here.
pub mod inspect {
    use crate::sys::{DriverFacts, Facts, Port};

    /// There is no DOS.
    pub fn facts() -> Option<Facts> {
        None
    }

    /// The board has the serial ports.
    pub fn driver(_: &Port) -> Option<DriverFacts> {
        None
    }
}

/// What a native door has and a DOS one lacks.
pub mod native {
    pub use super::host::native::*;
    use super::{Box, Port, STAND_IN, host};
    use crate::sys::Channel;

    /// Whether the program can be a native door. An EXE has no room for what only those need.
    pub const MAY_BE_NATIVE: bool = true;

    /// Whether this is a native door.
    pub fn is_native() -> bool {
        STAND_IN.get().is_none()
    }

    /// Whether this is a native door on Windows, where other programs want backslashes and CRLF.
    pub fn is_windows() -> bool {
        cfg!(windows) && is_native()
    }

    /// Opens the line that the board has left, unless it names a socket that is not there and gives nothing else.
    pub fn inherit(channel: &Channel) -> Option<Port> {
        Some(Port(Box::new(host::Port::inherit(channel)?)))
    }
}
