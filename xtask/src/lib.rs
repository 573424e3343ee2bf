//! The commands behind `cargo dos`, and the same builds for tests.
//!
//! Any number of threads and processes may build at once. A process builds each program only once.

mod assets;
pub mod board;
mod cargo;
mod check;
mod compile;
pub mod dist;
pub mod league;
pub mod native;
mod rust_src;
pub mod symbols;

pub use assets::dos_name;
pub use check::{faults, simulate, test, test_quickly};
pub use doorjamb_linker::{Options, Summary};

use anyhow::{Result, ensure};
use compile::Package;
use fs_err as fs;
use std::path::{Path, PathBuf};
use std::sync::LazyLock;

/// The programs that go into a door's folder beside it. Each is `src/bin/<name>/main.rs`.
const TOOLS: [(&str, &str); 2] = [("rancho", "rcl"), ("rancho", "rnconfig")];

/// The root of Doorjamb's own repository.
///
/// Cargo does not build a program again when its checkout has moved, so the path is found as the program runs: from
/// the package that Cargo is running, or else from the program's own place. Only another crate's tests, which are
/// outside the checkout on both counts, go by where this library was compiled.
pub fn kit() -> &'static Path {
    static KIT: LazyLock<PathBuf> = LazyLock::new(|| {
        let package = std::env::var_os("CARGO_MANIFEST_DIR").map(PathBuf::from);
        let places = [package, std::env::current_exe().ok(), Some(env!("CARGO_MANIFEST_DIR").into())];
        let mut folders = places.iter().flatten().flat_map(|place| place.ancestors());
        let checkout = folders.find(|folder| folder.join("i386-dos.json").exists());
        checkout.and_then(|folder| folder.canonicalize().ok()).expect("xtask is run by Cargo, from its checkout")
    });
    &KIT
}

/// The root of the project that is being built: the kit's, or that of another author's door that we are run in.
pub fn root() -> &'static Path {
    static ROOT: LazyLock<PathBuf> = LazyLock::new(|| {
        let here = std::env::current_dir().unwrap_or_default();
        here.ancestors().find(|folder| folder.join("Cargo.lock").exists()).unwrap_or(kit()).into()
    });
    &ROOT
}

/// The names of the doors, such as `cover11`: one for each `src/bin/*.rs`.
pub fn doors() -> Result<Vec<String>> {
    let mut doors = Vec::new();
    for entry in fs::read_dir(root().join("src/bin"))? {
        doors.extend(entry?.file_name().to_string_lossy().strip_suffix(".rs").map(str::to_owned));
    }
    doors.sort();
    Ok(doors)
}

/// Where `cargo dos build` installs a door.
pub fn dist(door: &str) -> PathBuf {
    root().join("dist").join(door.to_uppercase())
}

/// Builds a door or an example, and writes `<DOOR>.EXE` and its assets into the folder `into`. Other files there are left alone.
pub fn install(door: &str, into: &Path) -> Result<Summary> {
    let door = door.to_lowercase();
    let doors = doors()?;
    let is_example = root().join(format!("examples/{door}.rs")).exists();
    ensure!(is_example || doors.contains(&door), "there is no door named `{door}`; the doors are {}", doors.join(", "));
    let summary =
        write_exe(if is_example { Package::Examples } else { Package::Doors }, &door, &Options::default(), into)?;
    let assets = root().join("assets").join(&door);
    if assets.exists() {
        assets::install(&assets, into)?;
    }
    if root() == kit() && !is_example {
        dist::Door::named(&door)?.install_samples(into)?;
    }
    Ok(summary)
}

/// Builds `SETUP.EXE`, which is the same for every door, into the folder `into`.
pub fn install_setup(into: &Path) -> Result<Summary> {
    write_exe(Package::Examples, "setup", &for_tools(), into)
}

/// Builds the tools of a door into the folder `into`, and gives the name and the sizes of each.
pub fn install_tools(door: &str, into: &Path) -> Result<Vec<(&'static str, Summary)>> {
    let tools = TOOLS.iter().filter(|(owner, _)| owner.eq_ignore_ascii_case(door));
    let built = tools.map(|&(_, tool)| Ok((tool, write_exe(Package::Doors, tool, &for_tools(), into)?)));
    let mut built = built.collect::<Result<Vec<_>>>()?;
    if root() == kit() && dist::Door::named(&door.to_lowercase()).is_ok() {
        built.push(("setup", install_setup(into)?));
    }
    Ok(built)
}

/// Builds a bin of `tests/programs`, and writes `<NAME>.EXE` into the folder `into`.
pub fn program(name: &str, into: &Path) -> Result<Summary> {
    program_with(name, &Options::default(), into)
}

/// As [`program`], with options for the linker.
pub fn program_with(name: &str, options: &Options, into: &Path) -> Result<Summary> {
    write_exe(Package::Programs, name, options, into)
}

/// Builds a bin of `tests/programs` for the host, and returns its path.
pub fn host_program(name: &str) -> Result<PathBuf> {
    compile::for_host(Package::Programs, name)
}

/// How a sysop's tool is linked. It has memory to spare, and its archive has no room to.
fn for_tools() -> Options {
    Options { no_outlining: true, ..Options::default() }
}

fn write_exe(package: Package, name: &str, options: &Options, into: &Path) -> Result<Summary> {
    let file = assets::dos_name(&format!("{name}.exe"))?;
    let linked = compile::for_dos(package, name, options)?;
    fs::create_dir_all(into)?;
    fs::write(into.join(file), &linked.exe)?;
    Ok(linked.summary)
}
