//! The keys that seal packets, and where they come from.

use crate::door::report::output::Stdout;
use crate::door::stop::Stop;
use crate::sys::{self, Port, native::is_native};
use crate::{record, report, say};
use core::hash::Hasher;
use siphasher::sip128::{Hasher128, SipHasher24};

/// How many keys the sysop types. The timer gives at least four unforeseeable bits for each.
const KEYSTROKES: u8 = 40;
/// How long one is waited for, in milliseconds.
const PATIENCE: u32 = 120_000;
/// How many words are drawn from the host's own source.
const NATIVE_DRAWS: u8 = 16;

record! {
    /// A key of SipHash-2-4.
    pub struct Key {
        pub bytes: [u8; 16],
    }
}

impl Key {
    pub fn hasher(&self) -> SipHasher24 {
        SipHasher24::new_with_key(&self.bytes)
    }

    /// The key that this one and `bytes` lead to. It does not give this one away.
    #[inline(never)]
    fn mixed_with(&self, bytes: &[u8]) -> Self {
        let mut hasher = self.hasher();
        hasher.write(bytes);
        Self { bytes: hasher.finish128().as_bytes() }
    }
}

record! {
    /// The hub's store of chance, from which it draws its keys. It is filled once, so invitations need no typing.
    pub struct Pool {
        state: Key,
    }
}

impl Pool {
    fn stir(&mut self, byte: u8) {
        let [a, b, c, d] = sys::entropy().to_le_bytes();
        self.state = self.state.mixed_with(&[a, b, c, d, byte]);
    }

    /// A new key.
    pub fn draw(&mut self) -> Key {
        self.stir(0);
        self.state.mixed_with(b"key")
    }

    /// Fills it from the host, or under DOS from the timing of the sysop's keys.
    #[inline(never)]
    pub fn fill(&mut self) -> Result<(), Stop> {
        if is_native() {
            (0..NATIVE_DRAWS).for_each(|_| self.stir(0));
            return Ok(());
        }
        say!(
            &mut Stdout,
            "The league's keys are made from the timing of yours.\nType anything, until the row is full.\n"
        );
        (0..KEYSTROKES).for_each(|_| say!(&mut Stdout, "_"));
        say!(&mut Stdout, "\n");
        let port = &mut Port::stdio();
        let mut last = None;
        let mut count = 0;
        while count < KEYSTROKES {
            let Some(key) = next_key(port) else {
                say!(&mut Stdout, "\n");
                report!("No keys could be made, since the typing stopped; run this at the keyboard");
                return Err(Stop::Setup);
            };
            self.stir(key);
            // A key that is held down repeats by the keyboard's own clock.
            if last.replace(key) != Some(key) {
                count += 1;
                say!(&mut Stdout, "*");
            }
        }
        say!(&mut Stdout, "\nThat is enough.\n");
        // The sysop will not stop at once, and DOS would take the rest for a command.
        while wait_for_key(port, 1000).is_some() {}
        Ok(())
    }
}

fn next_key(port: &mut Port) -> Option<u8> {
    const CTRL_C: u8 = 3;
    wait_for_key(port, PATIENCE).filter(|&key| key != CTRL_C)
}

#[inline(never)]
fn wait_for_key(port: &mut Port, patience: u32) -> Option<u8> {
    let start = sys::millis();
    let mut key = [0];
    loop {
        match port.line().receive(&mut key) {
            Ok(_) => return Some(key[0]),
            Err(nb::Error::WouldBlock) if sys::millis() - start < patience => sys::idle(),
            Err(_) => return None,
        }
    }
}
