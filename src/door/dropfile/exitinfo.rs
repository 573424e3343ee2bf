//! EXITINFO.BBS, which QuickBBS, RemoteAccess and their kin write beside DORINFOx.DEF. It adds the user's number and,
//! from RemoteAccess 1 on, the handle, and from RemoteAccess 2 on the terminal's size. Nothing in it names its
//! layout, so that goes by its length.

use super::draft::Draft;
use crate::door::disk::{File, file_name, in_folder};
use crate::door::name::Name;
use crate::door::stop::Stop;
use crate::sys::Open;
use core::num::NonZeroU32;

/// The bytes of a name: its length, and room for 35 characters.
const NAME_BYTES: usize = 36;
/// Where every layout has the user's name.
const NAME_AT: u32 = 241;
/// Where a layout that has the terminal's size has its rows, in a word, and its columns, in a byte.
const ROWS_AT: u32 = 723;
const COLUMNS_AT: u32 = 1155;

struct Layout {
    least_bytes: u32,
    number_at: u32,
    handle_at: Option<u32>,
    has_size: bool,
}

/// RemoteAccess 2 and EleBBS; RemoteAccess 1; and QuickBBS. The longest is first.
const LAYOUTS: [Layout; 3] = [
    Layout { least_bytes: 2363, number_at: 1299, handle_at: Some(507), has_size: true },
    Layout { least_bytes: 1493, number_at: 445, handle_at: Some(929), has_size: false },
    Layout { least_bytes: 453, number_at: 445, handle_at: None, has_size: false },
];

/// The name at `at`. It is nobody's if what lies there is no name.
#[inline(never)]
fn read_name(file: &mut File, at: u32) -> Result<Name, Stop> {
    let mut bytes = [0; NAME_BYTES];
    file.read_at(at, &mut bytes)?;
    let text = bytes.get(1..=usize::from(bytes[0])).filter(|text| text.iter().all(|&byte| byte >= b' '));
    Ok(text.and_then(Name::new).unwrap_or(Name::NOBODY))
}

/// Adds what the EXITINFO.BBS beside the file `dorinfo` says of the caller. One that names somebody else is an earlier
/// caller's, and is passed over.
#[inline(never)]
pub fn read(draft: &mut Draft, dorinfo: &[u8]) -> Result<(), Stop> {
    let folder = &dorinfo[..dorinfo.len() - file_name(dorinfo).len()];
    let Some(file) = &mut File::find(&in_folder(folder, b"EXITINFO.BBS"), Open::Read)? else { return Ok(()) };
    let length = file.length()?;
    let Some(layout) = LAYOUTS.iter().find(|layout| length >= layout.least_bytes) else { return Ok(()) };
    let name = read_name(file, NAME_AT)?;
    let handle = layout.handle_at.map_or(Ok(Name::NOBODY), |at| read_name(file, at))?;
    let mut number = [0; 2];
    file.read_at(layout.number_at, &mut number)?;
    let caller = &mut draft.caller;
    // A sysop can have the board write the handle into DORINFOx.DEF.
    if caller.name != name && caller.name != handle {
        return Ok(());
    }
    caller.account.number = NonZeroU32::new(u16::from_le_bytes(number).into());
    caller.alias = handle;
    if layout.has_size {
        let mut rows = [0; 2];
        let mut columns = [0];
        file.read_at(ROWS_AT, &mut rows)?;
        file.read_at(COLUMNS_AT, &mut columns)?;
        caller.size.take_columns(columns[0].into());
        caller.size.take_rows(u16::from_le_bytes(rows).into());
    }
    Ok(())
}
