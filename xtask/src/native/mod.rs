//! `cargo dos dist --native`: ready-made doors for Linux and Windows, and what runs them on this machine.

mod archive;
mod build;
mod runners;
mod sysroot;
mod tools;

pub use archive::{archive, write};
pub use build::{Profile, lint, win32_board};
pub use runners::{Wine, qemu_aarch64, wine};

/// A kind of machine that has an archive.
#[derive(Clone, Copy, PartialEq, Debug)]
pub enum Target {
    /// Linux on a PC.
    LinuxX86_64,
    /// Linux on a Raspberry Pi or an ARM server.
    LinuxArm64,
    /// Windows 7 or later. The programs are 32-bit, as Synchronet and EleBBS are there.
    Windows,
}

impl Target {
    /// Every one.
    pub const ALL: [Self; 3] = [Self::LinuxX86_64, Self::LinuxArm64, Self::Windows];

    /// Rust's name for it. The `pc` target for Windows would need Windows 10.
    fn triple(self) -> &'static str {
        match self {
            Self::LinuxX86_64 => "x86_64-unknown-linux-musl",
            Self::LinuxArm64 => "aarch64-unknown-linux-musl",
            Self::Windows => "i686-win7-windows-gnu",
        }
    }

    /// The name of its archive.
    pub fn archive_name(self) -> String {
        let end = match self {
            Self::LinuxX86_64 => "linux-x86_64.tar.gz",
            Self::LinuxArm64 => "linux-arm64.tar.gz",
            Self::Windows => "windows-x86.zip",
        };
        format!("doorjamb-{}-{end}", env!("CARGO_PKG_VERSION"))
    }

    /// The file name of the program `name`.
    pub fn program(self, name: &str) -> String {
        if self == Self::Windows { format!("{name}.exe") } else { name.into() }
    }
}
