//! `cargo dos new` and `cargo dos relink`: a crate of its own for a door, which builds with this checkout's kit and linker.

use anyhow::{Context, Result, ensure};
use fs_err as fs;
use std::path::Path;
use xtask::kit;

const MANIFEST: &str = "Cargo.toml";
const CONFIG: &str = ".cargo/config.toml";

/// The files of a new crate. In their names and their text, `{name}` is the door and `{checkout}` is this checkout.
const TEMPLATES: [(&str, &str); 5] = [
    (MANIFEST, include_str!("new/Cargo.toml.in")),
    (CONFIG, include_str!("new/config.toml.in")),
    (".gitignore", include_str!("new/gitignore.in")),
    ("build.rs", include_str!("new/build.rs.in")),
    ("assets/{name}/RULES.AN_", include_str!("../../assets/pig/RULES.AN_")),
];

/// The compiler and the crates that the linker is known to take, and the style that the example is written in.
const COPIED: [&str; 3] = ["rust-toolchain.toml", "Cargo.lock", "rustfmt.toml"];

pub fn new(folder: &Path) -> Result<()> {
    ensure!(!folder.exists(), "{} is there already", folder.display());
    let name = folder.file_name().and_then(|name| name.to_str()).context("the folder needs a name")?;
    let is_plain = name.chars().all(|it| it.is_ascii_lowercase() || it.is_ascii_digit());
    ensure!(
        is_plain && name.len() <= 8 && name.starts_with(|it: char| it.is_ascii_lowercase()),
        "`{name}` cannot name a door: use up to eight small letters and digits, starting with a letter"
    );
    xtask::dos_name(name)?;
    let checkout = checkout_in_toml()?;
    let source = include_str!("../../examples/pig.rs")
        .replace("play pig", "play {name}")
        .replace("assets/pig", "assets/{name}")
        .replace("with_assets(\"pig\")", "with_assets(\"{name}\")");
    for (file, text) in TEMPLATES.into_iter().chain([("src/bin/{name}.rs", source.as_str())]) {
        let file = folder.join(file.replace("{name}", name));
        fs::create_dir_all(file.parent().unwrap_or(folder))?;
        fs::write(file, text.replace("{name}", name).replace("{checkout}", &checkout))?;
    }
    for file in COPIED {
        fs::copy(kit().join(file), folder.join(file))?;
    }
    println!("Now: cd {} && cargo dos play {name}", folder.display());
    Ok(())
}

/// Points a crate that [`new`] made at this checkout, in place of the one that its alias names.
pub fn relink(folder: &Path) -> Result<()> {
    let config = fs::read_to_string(folder.join(CONFIG))?;
    let manifest = fs::read_to_string(folder.join(MANIFEST))?;
    let old = config.split('"').find_map(|string| string.strip_suffix("/xtask/Cargo.toml"));
    let old = old.with_context(|| format!("{} has no alias from `cargo dos new`", folder.join(CONFIG).display()))?;
    let new = checkout_in_toml()?;
    ensure!(
        [old, &new].iter().any(|checkout| manifest.contains(&format!("\"{checkout}\""))),
        "{} does not take the kit from {old}; give it the path {new}, and try again",
        folder.join(MANIFEST).display()
    );
    fs::write(folder.join(MANIFEST), move_paths(&manifest, old, &new))?;
    fs::write(folder.join(CONFIG), move_paths(&config, old, &new))?;
    println!("{} now builds with {}", folder.display(), kit().display());
    Ok(())
}

/// `toml` with each string that is a path in the checkout `old` made the same path in `new`.
fn move_paths(toml: &str, old: &str, new: &str) -> String {
    ["", "/src/sys/sim", "/xtask/Cargo.toml"].iter().fold(toml.to_owned(), |toml, inside| {
        toml.replace(&format!("\"{old}{inside}\""), &format!("\"{new}{inside}\""))
    })
}

/// This checkout's path, as it is written between the quotes of a string.
fn checkout_in_toml() -> Result<String> {
    let path = kit().to_str().with_context(|| format!("Cargo cannot name the folder {}", kit().display()))?;
    Ok(path.replace('\\', "\\\\").replace('"', "\\u0022"))
}
