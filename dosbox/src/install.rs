//! Unpacks private copies of the emulators from the machine's apt mirror, without root.

use std::collections::BTreeSet;
use std::env::consts::ARCH;
use std::fs::{self, File};
use std::path::{Path, PathBuf};
use std::process::Command;

use anyhow::{Context, Result, anyhow, ensure};

/// Some packages and all that they depend on, unpacked in the user's cache.
pub struct Tree(PathBuf);

#[derive(Clone, Copy)]
enum Fetch {
    WithDependencies,
    Alone,
}

impl Tree {
    /// The tree of this name, which is fetched if it is not there yet.
    pub fn get(name: &str, packages: &[&str]) -> Result<Self> {
        Self::make(name, packages, Fetch::WithDependencies, |_, _| Ok(()))
    }

    /// The same with just `packages`, whose names may end in an architecture, as `libc6:i386` does. `finish` is given
    /// the tree as it is unpacked, and then as it will be, to do what the packages' own scripts would.
    pub fn get_only(name: &str, packages: &[&str], finish: impl FnOnce(&Self, &Self) -> Result<()>) -> Result<Self> {
        Self::make(name, packages, Fetch::Alone, finish)
    }

    /// The tree appears whole or not at all, and only one process builds it.
    fn make(
        name: &str,
        packages: &[&str],
        how: Fetch,
        finish: impl FnOnce(&Self, &Self) -> Result<()>,
    ) -> Result<Self> {
        let cache = dirs::cache_dir().context("no cache folder: set HOME")?.join("doorjamb");
        let tree = cache.join(name);
        fs::create_dir_all(&cache).with_context(|| format!("cannot create {}", cache.display()))?;
        let lock = File::create(cache.join(format!("{name}.lock")))?;
        lock.lock()?;
        if !tree.exists() {
            eprintln!("Fetching {name} into {}", tree.display());
            let work = tempfile::tempdir_in(&cache)?;
            let unpacked = work.path().join("tree");
            for package in
                download(work.path(), packages, how).with_context(|| format!("apt could not fetch {name}"))?
            {
                output(Command::new("dpkg").arg("-x").arg(package).arg(&unpacked))?;
            }
            finish(&Self(unpacked.clone()), &Self(tree.clone()))?;
            fs::rename(unpacked, &tree)?;
        }
        Ok(Self(tree))
    }

    /// The place of one of its files.
    pub fn path(&self, name: &str) -> PathBuf {
        self.0.join(name)
    }

    /// The folder of its shared libraries.
    pub fn libraries(&self) -> PathBuf {
        self.path(&format!("usr/lib/{ARCH}-linux-gnu"))
    }

    /// Starts one of its programs, by its path from `usr/bin`. The tree has its own C library, so it needs its own loader.
    pub fn command(&self, program: &str) -> Result<Command> {
        let lib = self.libraries();
        let loader = files(&lib)?
            .find(|path| path.file_name().is_some_and(|name| name.as_encoded_bytes().starts_with(b"ld-linux")))
            .with_context(|| format!("no loader in {}; delete {} and try again", lib.display(), self.0.display()))?;
        let search = std::env::join_paths(["", "pulseaudio", "blas", "lapack"].map(|folder| lib.join(folder)))?;
        let mut command = Command::new(loader);
        command.arg("--library-path").arg(search).arg(self.path("usr/bin").join(program));
        Ok(command)
    }
}

/// Downloads packages from the first configured mirror that has them.
fn download(work: &Path, packages: &[&str], how: Fetch) -> Result<Vec<PathBuf>> {
    let release = fs::read_to_string("/etc/os-release").context("cannot read /etc/os-release")?;
    let field = |name| release.lines().find_map(|line| line.strip_prefix(name)).map(|value| value.trim_matches('"'));
    // The oldest release of each family that has DOSBox-X.
    let (codename, family, suite) = match field("UBUNTU_CODENAME=") {
        Some(codename) => (codename, "ubuntu", "noble main universe"),
        None => (field("VERSION_CODENAME=").context("this is neither Debian nor Ubuntu")?, "debian", "trixie main"),
    };
    let mut failure = anyhow!("apt has no mirror for {codename}");
    for mirror in mirrors(codename)? {
        let source = format!("deb [signed-by=/usr/share/keyrings/{family}-archive-keyring.gpg] {mirror} {suite}");
        match fetch(work, &source, packages, how) {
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
fn fetch(work: &Path, source: &str, packages: &[&str], how: Fetch) -> Result<Vec<PathBuf>> {
    for folder in ["lists/partial", "archives/partial", "none"] {
        fs::create_dir_all(work.join(folder))?;
    }
    let dir = work.display();
    let foreign = BTreeSet::from_iter(packages.iter().filter_map(|package| Some(package.split_once(':')?.1)));
    let foreign = String::from_iter(foreign.iter().map(|name| format!("APT::Architectures:: \"{name}\";")));
    let settings = format!(
        r#"Dir::State "{dir}"; Dir::State::status "{dir}/status"; Dir::State::lists "{dir}/lists";
Dir::Cache "{dir}"; Dir::Cache::archives "{dir}/archives";
Dir::Etc::sourcelist "{dir}/sources.list"; Dir::Etc::sourceparts "{dir}/none";
Dir::Etc::preferences "{dir}/status"; Dir::Etc::preferencesparts "{dir}/none";
APT::Default-Release ""; Acquire::Languages "none"; Debug::NoLocking "true";
{foreign}
#clear APT::Update::Pre-Invoke;
#clear APT::Update::Post-Invoke;
#clear APT::Update::Post-Invoke-Success;
"#
    );
    fs::write(work.join("apt.conf"), settings)?;
    fs::write(work.join("status"), "")?;
    fs::write(work.join("sources.list"), source)?;
    let apt = |args: &[&str]| {
        output(
            Command::new("apt-get").current_dir(work.join("archives")).arg("-c").arg(work.join("apt.conf")).args(args),
        )
    };
    apt(&["update", "--error-on=any"])?;
    let command: &[&str] = match how {
        Fetch::WithDependencies => &["install", "--yes", "--download-only", "--no-install-recommends"],
        Fetch::Alone => &["download"],
    };
    apt(&[command, packages].concat())?;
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
