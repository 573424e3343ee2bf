//! `cargo dos new`: a crate of its own for a door, which builds with this checkout's kit and linker.

use anyhow::{Context, Result, ensure};
use fs_err as fs;
use std::path::Path;
use xtask::kit;

pub fn new(folder: &Path) -> Result<()> {
    ensure!(!folder.exists(), "{} is there already", folder.display());
    let name = folder.file_name().and_then(|name| name.to_str()).context("the folder needs a name")?;
    let is_plain = name.chars().all(|it| it.is_ascii_lowercase() || it.is_ascii_digit());
    ensure!(
        is_plain && name.len() <= 8 && name.starts_with(|it: char| it.is_ascii_lowercase()),
        "`{name}` cannot name a door: use up to eight small letters and digits, starting with a letter"
    );
    xtask::dos_name(name)?;
    let (path, xtask) = (kit(), kit().join("xtask/Cargo.toml"));
    let manifest = format!(
        "[package]\nname = {name:?}\nversion = \"0.1.0\"\nedition = \"2024\"\n\n\
         [features]\ndefault = [\"std\"]\nstd = [\"doorjamb/std\"]\n\n\
         [dependencies]\ndoorjamb = {{ path = {path:?}, default-features = false }}\n\
         zerocopy = {{ version = \"0.8\", features = [\"derive\"] }}\n\n[workspace]\n"
    );
    let alias = format!("[alias]\ndos = [\"run\", \"--quiet\", \"--manifest-path\", {xtask:?}, \"--\"]\n");
    let source = include_str!("../../examples/pig.rs").replace("play pig", &format!("play {name}"));
    for (file, text) in [
        ("Cargo.toml".into(), manifest),
        (".cargo/config.toml".into(), alias),
        (".gitignore".into(), "/dist\n/target\n".into()),
        (format!("src/bin/{name}.rs"), source),
    ] {
        let file = folder.join(file);
        fs::create_dir_all(file.parent().unwrap_or(folder))?;
        fs::write(file, text)?;
    }
    // The compiler and the crates that the linker is known to take.
    for file in ["rust-toolchain.toml", "Cargo.lock"] {
        fs::copy(kit().join(file), folder.join(file))?;
    }
    println!("Now: cd {} && cargo dos play {name}", folder.display());
    Ok(())
}
