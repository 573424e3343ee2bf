//! Disk images for a DOS that boots: folders go onto hard disks and come back, and a floppy gets our start-up files.

use std::fs::{self, File};
use std::io::{Cursor, Read, Write};
use std::os::unix::fs::FileExt;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use fatfs::{Dir, FatType, FileSystem, FormatVolumeOptions, FsOptions};

use crate::drive;

/// Just under the 32 MB that DOS 3.0 can use.
pub const CYLINDERS: u8 = 60;
pub const HEADS: u8 = 16;
pub const SECTORS: u8 = 63;
const SECTOR: usize = 512;
/// The partition starts on the second track.
const START: u32 = SECTORS as u32;
const LENGTH: u32 = CYLINDERS as u32 * HEADS as u32 * SECTORS as u32 - START;

type Volume<'a> = Cursor<&'a mut [u8]>;

/// A hard disk that stands for a folder while a machine runs.
pub struct HardDisk {
    image: PathBuf,
    folder: PathBuf,
    /// The files that went onto it.
    loaded: Vec<PathBuf>,
}

impl HardDisk {
    /// Makes `image`, with one FAT16 partition that holds all that is in `folder`.
    pub fn load(folder: PathBuf, image: PathBuf) -> Result<Self> {
        let mut disk = vec![0; (START + LENGTH) as usize * SECTOR];
        let (table, volume) = disk.split_at_mut(START as usize * SECTOR);
        const FAT16: u8 = 4;
        let entry =
            [[0, 1, 1, 0], [FAT16, HEADS - 1, SECTORS, CYLINDERS - 1], START.to_le_bytes(), LENGTH.to_le_bytes()];
        table[0x1BE..0x1CE].copy_from_slice(entry.as_flattened());
        table[0x1FE..0x200].copy_from_slice(&[0x55, 0xAA]);
        let format = FormatVolumeOptions::new().fat_type(FatType::Fat16).bytes_per_cluster(2048);
        fatfs::format_volume(Cursor::new(&mut *volume), format.heads(HEADS.into()).sectors_per_track(SECTORS.into()))?;
        // The count of hidden sectors, by which MS-DOS finds the volume.
        volume[0x1C..0x20].copy_from_slice(&START.to_le_bytes());
        let mut loaded = Vec::new();
        copy_in(&folder, &mount(volume)?.root_dir(), &mut loaded)?;

        let file = File::create(&image)?;
        file.set_len(disk.len() as u64)?;
        const BLOCK: usize = 0x1_0000;
        for (number, block) in disk.chunks(BLOCK).enumerate().filter(|(_, block)| **block != [0; BLOCK][..block.len()])
        {
            file.write_all_at(block, (number * BLOCK) as u64)?;
        }
        Ok(Self { image, folder, loaded })
    }

    /// Makes the folder what the disk now is.
    pub fn unload(self) -> Result<()> {
        let mut disk = drive::read(&self.image)?;
        let mut found = Vec::new();
        copy_out(&mount(&mut disk[START as usize * SECTOR..])?.root_dir(), &self.folder, &mut found)?;
        self.loaded.iter().filter(|path| !found.contains(path)).try_for_each(|path| Ok(fs::remove_file(path)?))
    }
}

/// A copy of the boot floppy `original` that starts with this CONFIG.SYS and AUTOEXEC.BAT.
pub fn boot_floppy(original: &Path, config: &str, autoexec: &str) -> Result<Vec<u8>> {
    let mut image = drive::read(original)?;
    let mut edit = || {
        let volume = mount(&mut image)?;
        // FreeDOS would prefer this one, if it is there.
        let _ = volume.root_dir().remove("FDCONFIG.SYS");
        put(&volume.root_dir(), "CONFIG.SYS", config.as_bytes())?;
        put(&volume.root_dir(), "AUTOEXEC.BAT", autoexec.as_bytes())
    };
    edit()
        .with_context(|| format!("{} is not the image of a DOS floppy with room for two files", original.display()))?;
    Ok(image)
}

fn mount(volume: &mut [u8]) -> Result<FileSystem<Volume<'_>>> {
    Ok(FileSystem::new(Cursor::new(volume), FsOptions::new())?)
}

fn put(folder: &Dir<Volume>, name: &str, bytes: &[u8]) -> Result<()> {
    let mut file = folder.create_file(name)?;
    file.truncate()?;
    Ok(file.write_all(bytes)?)
}

fn copy_in(from: &Path, to: &Dir<Volume>, copied: &mut Vec<PathBuf>) -> Result<()> {
    for entry in fs::read_dir(from)? {
        let name = entry?.file_name().to_string_lossy().into_owned();
        let path = from.join(&name);
        if path.is_dir() {
            copy_in(&path, &to.create_dir(&name)?, copied)?;
        } else {
            put(to, &name, &drive::read(&path)?).with_context(|| format!("cannot put {name} on the disk"))?;
            copied.push(path);
        }
    }
    Ok(())
}

fn copy_out(from: &Dir<Volume>, to: &Path, copied: &mut Vec<PathBuf>) -> Result<()> {
    for entry in from.iter() {
        let entry = entry?;
        let path = to.join(entry.short_file_name());
        if entry.is_file() {
            let mut bytes = Vec::new();
            entry.to_file().read_to_end(&mut bytes)?;
            drive::write(&path, &bytes)?;
            copied.push(path);
        } else if !entry.short_file_name().starts_with('.') {
            copy_out(&entry.to_dir(), &path, copied)?;
        }
    }
    Ok(())
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Drive;

    #[test]
    fn a_folder_becomes_what_its_disk_has_become() -> Result<()> {
        let drive = Drive::new();
        let scratch = Drive::new();
        drive.write("A/KEPT.DAT", [7; 70_000]).write("A/GONE.DAT", "x").write("CHANGED", "a long text");
        let disk = HardDisk::load(drive.path(""), scratch.path("c.img"))?;
        let mut image = scratch.read("c.img");
        {
            let volume = mount(&mut image[START as usize * SECTOR..])?;
            volume.root_dir().remove("A/GONE.DAT")?;
            put(&volume.root_dir(), "CHANGED", b"short")?;
            put(&volume.root_dir().create_dir("B")?, "NEW.DAT", b"new")?;
        }
        scratch.write("c.img", image);
        disk.unload()?;
        let found = ["A/KEPT.DAT", "CHANGED", "B/NEW.DAT"].map(|name| drive.read(name));
        assert_eq!(found, [&[7; 70_000][..], b"short", b"new"]);
        assert!(!drive.path("A/GONE.DAT").exists());
        Ok(())
    }
}
