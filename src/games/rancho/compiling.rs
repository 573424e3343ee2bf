//! Making a compiled file while other nodes play on.

use super::files::checksum;
use doorjamb::prelude::files::{self, File, Open, Path};
use doorjamb::prelude::switches::is_native;
use doorjamb::prelude::{Lock, Stop, say};

/// Where a file is made by a node that keeps the lock meanwhile.
const SHARED_DRAFT: &[u8] = b"RANCHO.$$$";

/// A compiler takes seconds, and calls this several times in each, so that a caller can be attended to.
pub type Pulse<'a> = &'a mut dyn FnMut();

/// Calls `pulse` for some of a source's lines.
pub fn beat(pulse: Pulse, line: u16) {
    const LINES_A_BEAT: u16 = 32;
    if line.is_multiple_of(LINES_A_BEAT) {
        pulse();
    }
}

/// A draft that only this node writes, unless another may have its number: natively, or if that one has it open.
#[inline(never)]
fn own_draft(node: u16) -> Result<Option<Path>, Stop> {
    if is_native() {
        return Ok(None);
    }
    let mut draft = Path::new();
    say!(&mut draft, "RN{05}.$$$", node);
    let _ = files::try_remove(&draft);
    Ok((!files::exists(&draft)?).then_some(draft))
}

/// A checksum of the start of a compiled file, where its header is.
#[inline(never)]
fn edition(name: &[u8]) -> Result<Option<u32>, Stop> {
    let Some(mut file) = File::find(name, Open::Read)? else { return Ok(None) };
    let mut start = [0; 256];
    file.read_at(0, &mut start)?;
    Ok(Some(checksum(&start)))
}

/// Puts `draft` in the place of `name`, which was of the edition `before` when the work began. If another node has put
/// the same there meanwhile, it is left, for that node has it open.
#[inline(never)]
fn put_in_place(name: &[u8], draft: &[u8], before: Option<u32>) -> Result<(), Stop> {
    let now = edition(name)?;
    if now != before && now == edition(draft)? {
        let _ = files::try_remove(draft);
        return Ok(());
    }
    files::replace(name, draft)
}

/// Has `compile` fill and commit a draft, which then takes the place of the file `name`. That takes many seconds on a
/// 386, so other nodes have the lock meanwhile. No store may be open.
#[inline(always)]
pub fn compile_into<T>(lock: &Lock, name: &[u8], compile: impl FnOnce(File) -> Result<T, Stop>) -> Result<T, Stop> {
    let before = edition(name)?;
    let own = own_draft(lock.node())?;
    let draft = own.as_deref().unwrap_or(SHARED_DRAFT);
    let out = File::open(draft, Open::Replace)?;
    let compiled = if own.is_some() { lock.do_without(|| compile(out)).flatten() } else { compile(out) };
    let placed = compiled.and_then(|summary| put_in_place(name, draft, before).map(|()| summary));
    placed.inspect_err(|_| _ = files::try_remove(draft))
}
