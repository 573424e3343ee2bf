//! `cargo dos dist`: an archive of each door, as a sysop downloads it.

mod doors;
pub(crate) mod manual;
pub(crate) mod plain;
mod table;

pub use doors::Door;

use crate::assets;
use anyhow::{Result, ensure};
use fs_err as fs;
use std::io::{Cursor, Write};
use std::path::{Path, PathBuf};
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, DateTime, ZipWriter};

/// The room for files on a 1.44 MB floppy: 2,847 clusters of a sector each.
const FLOPPY: usize = 2847 * SECTOR;
const SECTOR: usize = 512;
/// Levels above 9 are rounds of Zopfli. More than one gains little.
const ZOPFLI: i64 = 10;
/// The date of every file. The clock and the checkout have no say, so that anyone gets the same bytes.
const DATE: (u16, u8, u8) = (2026, 1, 1);

/// Writes `<DOOR>.ZIP` for every door, and `LEAGUE.ZIP`, into the folder `into`, and gives each one's path and size.
/// If the doors' together would not fit a floppy, none is written.
pub fn write(into: &Path) -> Result<Vec<(PathBuf, usize)>> {
    ensure!(
        crate::root() == crate::kit(),
        "only Doorjamb's own doors have archives; zip what `cargo dos build` writes"
    );
    let doors = Door::all()?.into_iter().map(|door| Ok((door.dos_name(), archive(door)?)));
    let mut archives = doors.collect::<Result<Vec<_>>>()?;
    fit_floppy(archives.iter().map(|(_, bytes)| bytes.len()))?;
    archives.push(("LEAGUE".into(), league_archive()?));
    fs::create_dir_all(into)?;
    let mut written = Vec::new();
    for (name, bytes) in archives {
        let path = into.join(format!("{name}.ZIP"));
        fs::write(&path, &bytes)?;
        written.push((path, bytes.len()));
    }
    Ok(written)
}

/// Builds a door's archive. It starts from an empty folder, since the one under `dist/` may have been played in.
pub fn archive(door: &Door) -> Result<Vec<u8>> {
    let scratch = tempfile::tempdir()?;
    let folder = scratch.path();
    crate::install(door.name, folder)?;
    crate::install_tools(door.name, folder)?;
    pack_with_manual(folder, &format!("{}.DOC", door.dos_name()), manual::manual(door)?)
}

/// Builds LEAGUE's archive. It is unzipped into a door's folder, so it has no name that the door's has for something else,
/// but for the description that boards look for.
pub fn league_archive() -> Result<Vec<u8>> {
    let scratch = tempfile::tempdir()?;
    crate::league::install(scratch.path())?;
    let manual = plain::render(&fs::read_to_string(crate::root().join("docs/league.md"))?, &[])?;
    pack_with_manual(scratch.path(), "LEAGUE.DOC", manual)
}

fn pack_with_manual(folder: &Path, name: &str, manual: String) -> Result<Vec<u8>> {
    for (name, text) in [(name, manual), ("LICENSE.DOC", manual::short_licence()?)] {
        fs::write(folder.join(name), assets::encode(text.as_bytes(), name)?)?;
    }
    pack(folder)
}

fn pack(folder: &Path) -> Result<Vec<u8>> {
    let mut paths = fs::read_dir(folder)?.map(|entry| Ok(entry?.path())).collect::<Result<Vec<_>>>()?;
    paths.sort();
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for path in paths {
        let name = assets::dos_name(&path.file_name().unwrap_or_default().to_string_lossy())?;
        ensure!(
            [".EXE", ".DOC", ".DIZ", "_"].iter().any(|end| name.ends_with(end)),
            "an upgrade would overwrite the sysop's {name}; end the name of a default with `_`"
        );
        let bytes = fs::read(&path)?;
        // A door tells that a source has changed by its length and its time, so the time must follow the contents.
        let minute = crc::Crc::<u32>::new(&crc::CRC_32_ISO_HDLC).checksum(&bytes) % (24 * 60);
        let time = DateTime::from_date_and_time(DATE.0, DATE.1, DATE.2, (minute / 60) as u8, (minute % 60) as u8, 0)?;
        let options = SimpleFileOptions::default().compression_method(CompressionMethod::Deflated);
        zip.start_file(name, options.compression_level(Some(ZOPFLI)).last_modified_time(time))?;
        zip.write_all(&bytes)?;
    }
    Ok(zip.finish()?.into_inner())
}

fn fit_floppy(sizes: impl IntoIterator<Item = usize>) -> Result<()> {
    let room: usize = sizes.into_iter().map(|size| size.next_multiple_of(SECTOR)).sum();
    ensure!(room <= FLOPPY, "the archives take {room} bytes of a floppy, and 1.44 MB holds {FLOPPY}");
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use std::time::{Duration, SystemTime};

    fn packed(files: &[(&str, &str)], age: u64) -> Result<Vec<u8>> {
        let folder = tempfile::tempdir()?;
        for (name, text) in files {
            let mut file = std::fs::File::create(folder.path().join(name))?;
            file.write_all(text.as_bytes())?;
            file.set_modified(SystemTime::now() - Duration::from_secs(age))?;
        }
        pack(folder.path())
    }

    #[test]
    fn neither_place_nor_date_nor_order_changes_a_byte() -> Result<()> {
        let a = ("A.EXE", "a");
        let b = ("B.CF_", "b");
        let c = ("C.DOC", "c");
        assert_eq!(packed(&[a, b, c], 0)?, packed(&[c, a, b], 100_000_000)?);
        Ok(())
    }

    #[test]
    fn a_change_of_the_same_length_changes_the_time() -> Result<()> {
        let time = |text| {
            let mut zip = zip::ZipArchive::new(Cursor::new(packed(&[("A.TX_", text)], 0)?))?;
            anyhow::Ok(zip.by_index(0)?.last_modified())
        };
        assert_ne!(time("colour")?, time("colors")?);
        Ok(())
    }

    #[test]
    fn a_name_that_a_sysop_would_edit_is_refused() {
        for name in ["RUN.BAT", "DOOR.CFG", "SCORES.DAT"] {
            assert!(packed(&[(name, "")], 0).unwrap_err().to_string().contains(&format!("the sysop's {name}")));
        }
    }

    #[test]
    fn a_floppy_is_filled_by_the_sector() {
        assert!(fit_floppy([1_457_152, 512]).is_ok());
        assert!(fit_floppy([1_457_153, 1]).unwrap_err().to_string().contains("take 1458176 bytes"));
    }
}
