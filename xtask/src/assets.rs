//! Turns the repository's UTF-8 text into what DOS reads: CP437 with CRLF, under upper-case 8.3 names.

use anyhow::{Context, Result, ensure};
use fs_err as fs;
use oem_cp::code_table::ENCODING_TABLE_CP437;
use std::collections::BTreeSet;
use std::path::Path;

/// DOS opens the device instead of a file with one of these names, whatever its extension.
const DEVICES: [&str; 12] =
    ["AUX", "CLOCK$", "COM1", "COM2", "COM3", "COM4", "CON", "LPT1", "LPT2", "LPT3", "NUL", "PRN"];

/// Converts every file under `from` into `into`.
pub fn install(from: &Path, into: &Path) -> Result<()> {
    fs::create_dir_all(into)?;
    let mut names = BTreeSet::new();
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let source = entry.path();
        let name = dos_name(&entry.file_name().to_string_lossy()).with_context(|| source.display().to_string())?;
        ensure!(names.insert(name.clone()), "{}: another file is also {name} to DOS", source.display());
        if source.is_dir() {
            install(&source, &into.join(name))?;
        } else {
            fs::write(into.join(name), encode(&fs::read(&source)?, &source.to_string_lossy())?)?;
        }
    }
    Ok(())
}

/// `name` in capitals, if DOS can have a file of that name.
pub fn dos_name(name: &str) -> Result<String> {
    let upper = name.to_ascii_uppercase();
    let (stem, extension) = upper.split_once('.').map_or((&*upper, None), |(stem, extension)| (stem, Some(extension)));
    let legal = |it: char| it.is_ascii_alphanumeric() || "!#$%&'()-@^_`{}~".contains(it);
    let fits = |part: &str, most| (1..=most).contains(&part.len()) && part.chars().all(legal);
    ensure!(fits(stem, 8) && extension.is_none_or(|it| fits(it, 3)), "`{name}` is not an 8.3 name");
    ensure!(!DEVICES.contains(&stem), "`{name}` is the name of a DOS device");
    Ok(upper)
}

/// Converts the text of the file `name`.
pub fn encode(text: &[u8], name: &str) -> Result<Vec<u8>> {
    let mut converted = Vec::new();
    for (number, line) in (1..).zip(text.split_inclusive(|&byte| byte == b'\n')) {
        let place = || format!("{name}:{number}");
        let line = str::from_utf8(line).with_context(|| format!("{}: not UTF-8", place()))?;
        let text = line.strip_suffix('\n').map(|text| text.strip_suffix('\r').unwrap_or(text));
        for character in text.unwrap_or(line).chars() {
            let byte = oem_cp::encode_char_checked(character, &ENCODING_TABLE_CP437);
            converted.push(
                byte.with_context(|| {
                    format!("{}: CP437 lacks {character:?} (U+{:04X})", place(), u32::from(character))
                })?,
            );
        }
        converted.extend(text.map_or(&b""[..], |_| b"\r\n"));
    }
    Ok(converted)
}

#[cfg(test)]
mod tests {
    use super::*;

    fn installed(files: &[(&str, &[u8])]) -> Result<tempfile::TempDir> {
        let from = tempfile::tempdir()?;
        let into = tempfile::tempdir()?;
        fs::create_dir(from.path().join("art"))?;
        fs::write(into.path().join("SCORES.DAT"), "the sysop's")?;
        for (name, bytes) in files {
            fs::write(from.path().join(name), bytes)?;
        }
        install(from.path(), into.path()).map(|()| into)
    }

    fn refusal(name: &str, bytes: &[u8]) -> String {
        format!("{:#}", installed(&[(name, bytes)]).unwrap_err())
    }

    #[test]
    fn text_becomes_cp437_with_crlf_and_other_files_stay() -> Result<()> {
        let into = installed(&[("read.me", "é\n\nb\r\nend".as_bytes()), ("art/logo.ans", "\x1b[1m░█\n".as_bytes())])?;
        assert_eq!(fs::read(into.path().join("READ.ME"))?, b"\x82\r\n\r\nb\r\nend");
        assert_eq!(fs::read(into.path().join("ART/LOGO.ANS"))?, b"\x1b[1m\xB0\xDB\r\n");
        assert_eq!(fs::read(into.path().join("SCORES.DAT"))?, b"the sysop's");
        Ok(())
    }

    #[test]
    fn bad_text_is_refused_with_file_and_line() {
        assert!(refusal("a.txt", "ok\n5 €\n".as_bytes()).ends_with("a.txt:2: CP437 lacks '€' (U+20AC)"));
        assert!(refusal("a.txt", b"\n\n\xB0\n").contains("a.txt:3: not UTF-8"));
    }

    #[test]
    fn names_that_dos_cannot_use_are_refused() {
        for name in ["ninechars.txt", "a.text", "a.b.c", ".hidden", "a b", "é.txt", "a."] {
            assert!(refusal(name, b"").ends_with(&format!("`{name}` is not an 8.3 name")), "{name}");
        }
        assert!(refusal("con.txt", b"").contains("DOS device"));
    }
}
