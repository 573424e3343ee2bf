//! What each archive holds: a folder for each door with its programs and its manual, and LEAGUE.

use super::tools::Tools;
use super::{Profile, Target, build};
use crate::dist::{Door, manual, plain};
use crate::{TOOLS, kit, league, root};
use anyhow::{Result, ensure};
use flate2::{Compression, write::GzEncoder};
use fs_err as fs;
use std::collections::BTreeMap;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

/// The pages that open a door's manual. They are written for Cover 11, and take each door's names.
const RECIPES: [&str; 1] = ["boards-native.md"];
/// The pages that close it.
const REFERENCE: [&str; 3] = ["native.md", "sysop.md", "store.md"];
/// The date of every file, so that anyone gets the same bytes: the start of 2026, for ZIP and in Unix's seconds.
const YEAR: u16 = 2026;
const UNIX_TIME: u64 = 1_767_225_600;

struct Entry {
    bytes: Vec<u8>,
    /// Unix's permissions.
    mode: u32,
}

/// Each file by its path.
type Entries = BTreeMap<String, Entry>;

/// Writes every target's archive into the folder `into`, and gives each one's path and size.
pub fn write(into: &Path) -> Result<Vec<(PathBuf, usize)>> {
    ensure!(root() == kit(), "only Doorjamb's own doors have archives; `cargo build --release` makes yours");
    fs::create_dir_all(into)?;
    let mut written = Vec::new();
    for target in Target::ALL {
        let path = into.join(target.archive_name());
        eprintln!("Building {}", target.archive_name());
        let bytes = archive(target, Profile::Release)?;
        fs::write(&path, &bytes)?;
        written.push((path, bytes.len()));
    }
    Ok(written)
}

/// Builds one archive.
pub fn archive(target: Target, profile: Profile) -> Result<Vec<u8>> {
    let mut entries = programs(target, profile)?;
    for (path, text) in texts(target)? {
        let text = if target == Target::Windows { text.replace('\n', "\r\n") } else { text };
        entries.insert(path, Entry { bytes: text.into_bytes(), mode: 0o644 });
    }
    let level = if profile == Profile::Release { Compression::best() } else { Compression::none() };
    if target == Target::Windows { pack_zip(&entries, level) } else { pack_tar(&entries, level) }
}

fn programs(target: Target, profile: Profile) -> Result<Entries> {
    let built = build::programs(target, profile)?;
    let doors = Door::all()?.into_iter().map(|door| (door.name, door.name));
    let mut entries = Entries::new();
    let tools = TOOLS.into_iter().chain([(league::NAME, league::NAME)]).filter(|_| profile.has_tools(target));
    for (folder, name) in doors.chain(tools) {
        let name = target.program(name);
        entries.insert(format!("{folder}/{name}"), Entry { bytes: fs::read(built.join(&name))?, mode: 0o755 });
    }
    Ok(entries)
}

fn texts(target: Target) -> Result<Vec<(String, String)>> {
    let read = |path: &str| fs::read_to_string(root().join(path));
    let (c_library, terms) = Tools::get()?.c_library_terms(target)?;
    let licence = format!("{}\nThe programs hold parts of {c_library}, on these terms.\n\n{terms}", manual::licence()?);
    let mut texts = vec![
        ("README.txt".into(), readme(target, &read("assets/native/README.txt")?)),
        ("LICENSE.txt".into(), licence),
        ("league/league.txt".into(), plain::render(&read("docs/league.md")?, &[])?),
        ("league/LEAGUE.CF_".into(), read("assets/league/LEAGUE.CF_")?),
    ];
    for door in Door::all()? {
        texts.push((format!("{0}/{0}.txt", door.name), manual::manual_of(door, &RECIPES, &REFERENCE)?));
    }
    Ok(texts)
}

fn readme(target: Target, template: &str) -> String {
    let (machine, here, tested) = match target {
        Target::LinuxX86_64 => ("Linux on x86-64", "./", "These builds are tested on Debian."),
        Target::LinuxArm64 => ("Linux on ARM64", "./", "These builds are tested under qemu-user, and not on an ARM64."),
        Target::Windows => ("Windows 7 and later", ".\\", "These builds are tested under Wine, and not on Windows."),
    };
    template
        .replace("{version}", env!("CARGO_PKG_VERSION"))
        .replace("{machine}", machine)
        .replace("{here}", here)
        .replace("{tested}", tested)
}

fn pack_zip(entries: &Entries, level: Compression) -> Result<Vec<u8>> {
    let level = Some(level.level().into()).filter(|&level| level != 0);
    let options = SimpleFileOptions::default()
        .compression_method(if level.is_some() { CompressionMethod::Deflated } else { CompressionMethod::Stored })
        .compression_level(level)
        .last_modified_time(DateTime::from_date_and_time(YEAR, 1, 1, 0, 0, 0)?);
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (path, entry) in entries {
        zip.start_file(path, options.unix_permissions(entry.mode))?;
        zip.write_all(&entry.bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

fn pack_tar(entries: &Entries, level: Compression) -> Result<Vec<u8>> {
    let mut tar = tar::Builder::new(GzEncoder::new(Vec::new(), level));
    for (path, entry) in entries {
        let mut header = tar::Header::new_ustar();
        header.set_size(entry.bytes.len() as u64);
        header.set_mode(entry.mode);
        header.set_uid(0);
        header.set_gid(0);
        header.set_mtime(UNIX_TIME);
        tar.append_data(&mut header, path, &entry.bytes[..])?;
    }
    Ok(tar.into_inner()?.finish()?)
}
