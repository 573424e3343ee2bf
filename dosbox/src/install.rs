//! Finds DOSBox-X, or unpacks a private copy from the machine's apt mirror without root.

use std::collections::BTreeSet;
use std::env::consts::ARCH;
use std::ffi::OsString;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, anyhow, ensure};

/// The program and leading arguments that start DOSBox-X.
pub fn command_line() -> Result<Vec<OsString>> {
    if let Ok(program) = which::which("dosbox-x") {
        return Ok(vec![program.into()]);
    }
    let tree = private_tree().context("dosbox-x is not on PATH and apt could not fetch it; install DOSBox-X")?;
    // The tree has its own C library, so it needs its own loader.
    let lib = tree.join(format!("usr/lib/{ARCH}-linux-gnu"));
    let loader = files(&lib)?
        .find(|path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"ld-linux")))
        .with_context(|| format!("no loader in {}; delete {} and try again", lib.display(), tree.display()))?;
    let search = std::env::join_paths(["", "pulseaudio", "blas", "lapack"].map(|folder| lib.join(folder)))?;
    Ok(vec![loader.into(), "--library-path".into(), search, tree.join("usr/bin/dosbox-x").into()])
}

/// The tree appears whole or not at all, and only one process builds it.
fn private_tree() -> Result<PathBuf> {
    let cache = dirs::cache_dir().context("no cache folder: set HOME")?.join("doorjamb");
    let tree = cache.join("dosbox-x");
    fs::create_dir_all(&cache).with_context(|| format!("cannot create {}", cache.display()))?;
    let lock = File::create(cache.join("dosbox-x.lock"))?;
    lock.lock()?;
    if !tree.exists() {
        eprintln!("Fetching DOSBox-X into {}", tree.display());
        let work = tempfile::tempdir_in(&cache)?;
        let unpacked = work.path().join("tree");
        for package in download(work.path())? {
            output(Command::new("dpkg").arg("-x").arg(package).arg(&unpacked))?;
        }
        fs::rename(unpacked, &tree)?;
    }
    Ok(tree)
}

/// Downloads the package and all that it depends on, from the first configured mirror that has it.
fn download(work: &Path) -> Result<Vec<PathBuf>> {
    let release = fs::read_to_string("/etc/os-release").context("cannot read /etc/os-release")?;
    let field = |name| release.lines().find_map(|line| line.strip_prefix(name)).map(|value| value.trim_matches('"'));
    // The oldest release of each family that has the package.
    let (codename, family, suite) = match field("UBUNTU_CODENAME=") {
        Some(codename) => (codename, "ubuntu", "noble main universe"),
        None => (field("VERSION_CODENAME=").context("this is neither Debian nor Ubuntu")?, "debian", "trixie main"),
    };
    let mut failure = anyhow!("apt has no mirror for {codename}");
    for mirror in mirrors(codename)? {
        match fetch(work, &format!("deb [signed-by=/usr/share/keyrings/{family}-archive-keyring.gpg] {mirror} {suite}"))
        {
            Ok(packages) => return Ok(packages),
            Err(error) => failure = error,
        }
    }
    Err(failure)
}

fn mirrors(codename: &str) -> Result<BTreeSet<String>> {
    let query = ["indextargets", "--no-release-info", "--format", "$(REPO_URI)", "Component: main"];
    let listed = output(Command::new("apt-get").args(query).arg(format!("Release: {codename}")))?;
    Ok(listed.lines().map(String::from).collect())
}

/// Runs apt on a state of its own in which nothing is installed, and without the system's hooks.
fn fetch(work: &Path, source: &str) -> Result<Vec<PathBuf>> {
    for folder in ["lists/partial", "archives/partial", "none"] {
        fs::create_dir_all(work.join(folder))?;
    }
    let dir = work.display();
    let settings = format!(
        r#"Dir::State "{dir}"; Dir::State::status "{dir}/status"; Dir::State::lists "{dir}/lists";
Dir::Cache "{dir}"; Dir::Cache::archives "{dir}/archives";
Dir::Etc::sourcelist "{dir}/sources.list"; Dir::Etc::sourceparts "{dir}/none";
Dir::Etc::preferences "{dir}/status"; Dir::Etc::preferencesparts "{dir}/none";
APT::Default-Release ""; Acquire::Languages "none"; Debug::NoLocking "true";
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
"#
    );
    fs::write(work.join("apt.conf"), settings)?;
    fs::write(work.join("status"), "")?;
    fs::write(work.join("sources.list"), source)?;
    let apt = |args: &[&str]| output(Command::new("apt-get").arg("-c").arg(work.join("apt.conf")).args(args));
    apt(&["update", "--error-on=any"])?;
    apt(&["install", "--yes", "--download-only", "--no-install-recommends", "dosbox-x"])?;
    Ok(files(&work.join("archives"))?.filter(|path| path.extension().is_some_and(|kind| kind == "deb")).collect())
}

fn files(folder: &Path) -> Result<impl Iterator<Item = PathBuf> + use<>> {
    let entries = fs::read_dir(folder).with_context(|| format!("cannot list {}", folder.display()))?;
    Ok(entries.flatten().map(|entry| entry.path()))
}

fn output(command: &mut Command) -> Result<String> {
    let output = command.output().with_context(|| format!("cannot run {command:?}"))?;
    ensure!(output.status.success(), "{command:?} failed:\n{}", String::from_utf8_lossy(&output.stderr));
    Ok(String::from_utf8(output.stdout)?)
}
