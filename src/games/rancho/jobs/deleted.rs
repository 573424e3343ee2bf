//! `/DELETED` and `/UNDELETE`.

use crate::games::rancho::world::Names;
use crate::games::rancho::world::deleted::{Deleted, FILE};
use crate::games::rancho::world::desk::Desk;
use doorjamb::prelude::{Lock, Stdout, Stop, done, report, say};
use zerocopy::FromZeros;

/// Prints the copies. It needs no lock, since one that is being written is not whole.
#[inline(never)]
pub fn list() -> Result<(), Stop> {
    let count = Deleted::count()?;
    if count == 0 {
        say!(&mut Stdout, "Nobody has been deleted.\n");
        return Ok(());
    }
    say!(&mut Stdout, " Copy Deleted    Level Handle                   Name\n");
    let copy = &mut Deleted::new_zeroed();
    for serial in 1..count + 1 {
        if copy.read(serial)? {
            let guest = &copy.guest;
            say!(&mut Stdout, "{5} ", serial as i32);
            { copy.day }.write(&mut Stdout);
            say!(&mut Stdout, " {5} {-24} {}\n", guest.data.level, guest.data.account.handle.bytes(), &guest.name);
        }
    }
    Ok(())
}

#[inline(never)]
pub fn bring_back(node: u16, serial: u32) -> Result<(), Stop> {
    let names = &Names::find()?;
    let lock = &Lock::take(node)?;
    let copy = &mut Deleted::new_zeroed();
    if !copy.read(serial)? {
        report!("{}: has no whole copy {}; /DELETED lists them", FILE, serial as i32);
        return Err(Stop::Setup);
    }
    Desk::open(lock, names)?.undelete(&copy.guest)?;
    done!("{} is back, at level {}", &copy.guest.name, copy.guest.data.level);
    Ok(())
}
