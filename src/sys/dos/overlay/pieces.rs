//! Gives each piece its place, and reads it from the EXE.

use super::super::memory::{Global, peek};
use super::super::process::PSP;
use super::super::spare;
use super::exe::Exe;
use super::format::{MOST_PIECES, PIECE_MARK, Piece, Row, SKIP, first_segment, pieces, rows, table, words_in_a_set};
use core::arch::asm;

/// The paragraphs that one call to DOS reads.
const STRIDE: u16 = 0xC00;
/// Reading ahead stops for a while after so many paragraphs, which take a disk of the time 40 ms.
const SLICE: u16 = 0x300;

/// A bit for each piece that is in memory.
static PRESENT: [Global<u32>; MOST_PIECES / 32] = [const { Global::new(0) }; _];
/// Whether each piece has a place of its own.
static IS_AMPLE: Global<bool> = Global::new(false);
/// The segment at which the room that pieces share ends, or 0 if every piece is at home.
static END_OF_ROOM: Global<u16> = Global::new(0);
static HAS_READ_EARLY_ONES: Global<bool> = Global::new(false);
static HAS_READ_ALL_AHEAD: Global<bool> = Global::new(false);
/// No piece lies in the stack from this offset up.
static STACK_CLEAR_FROM: Global<u16> = Global::new(0);

unsafe extern "C" {
    static __stack_floor: u8;
    static __stack_top: u8;
}

pub fn stack_top() -> u16 {
    (&raw const __stack_top).addr() as u16
}

#[inline(always)]
fn presence(number: usize) -> (&'static Global<u32>, u32) {
    (&PRESENT[number / 32 % PRESENT.len()], 1 << (number % 32))
}

#[inline(always)]
pub fn is_present(number: usize) -> bool {
    let (word, bit) = presence(number);
    word.get() & bit != 0
}

/// Chooses the places for this run, and mends the resident words that point to them. It must be the program's first
/// step, since their list lies in the stack.
#[inline(never)]
pub fn place_pieces() {
    /// Where the PSP has the first segment that the program does not own.
    const END_OF_BLOCK: u32 = 2;
    let end = peek(u32::from(PSP.get()) << 16 | END_OF_BLOCK) as u16;
    let owned = end - first_segment();
    let available = owned - spare::set_aside(table().spare_memory, owned.saturating_sub(table().least), end);
    let is_ample = available >= table().ample;
    IS_AMPLE.set(is_ample);
    END_OF_ROOM.set(if is_ample || available >= table().homes { 0 } else { first_segment() + table().least });
    let mut next = table().resident;
    for piece in pieces() {
        if is_ample {
            piece.segment.set(next);
        } else if piece.home <= available - piece.paragraphs {
            piece.segment.set(piece.home);
        } else if piece.lodging <= available - piece.paragraphs {
            piece.segment.set(piece.lodging);
        }
        piece.segment.set(first_segment() + piece.segment.get());
        next += piece.paragraphs;
    }
    // SAFETY: the linker has put so many bytes there, and the stack is not yet that deep.
    let list = unsafe { core::slice::from_raw_parts(&raw const __stack_floor, table().resident_fixups.into()) };
    Mender::new(first_segment(), table().resident).mend(list);
}

/// Sees that the pieces of `row` are in memory, and that none is in the stack from the offset `floor` up.
#[inline(always)]
pub fn provide(row: Row, floor: u16) {
    if floor < STACK_CLEAR_FROM.get() {
        clear_stack(floor);
    }
    if (0..words_in_a_set()).any(|word| row.pieces(word) & !PRESENT[word % PRESENT.len()].get() != 0) {
        read_missing(row);
        // The linker has kept these pieces clear of the stack that their overlay can reach.
        STACK_CLEAR_FROM.set(floor);
    }
}

#[inline(never)]
fn clear_stack(floor: u16) {
    let top = first_segment() + table().resident;
    evict(top - (stack_top() - floor).div_ceil(16), top);
    STACK_CLEAR_FROM.set(floor);
}

/// Forgets the pieces that have a part of the segments from `start` up to `end`.
#[inline(never)]
fn evict(start: u16, end: u16) {
    for (number, piece) in pieces().iter().enumerate() {
        if piece.overlaps(start, end) {
            let (word, bit) = presence(number);
            word.set(word.get() & !bit);
        }
    }
}

/// Whether reading `piece` would displace another, such as one that lodges in its home.
fn is_place_taken(piece: &Piece) -> bool {
    let start = piece.segment.get();
    let mut all = pieces().iter().enumerate();
    all.any(|(number, other)| is_present(number) && other.overlaps(start, start + piece.paragraphs))
}

/// Whether `piece` is not one of those that take turns in the room.
fn is_clear_of_room(piece: &Piece) -> bool {
    piece.segment.get() >= END_OF_ROOM.get()
}

/// Whether all the pieces of `row` are at home.
fn is_at_home(row: Row) -> bool {
    let mut all = pieces().iter().enumerate();
    all.all(|(number, piece)| piece.segment.get() - first_segment() == piece.home || !row.has(number))
}

#[inline(never)]
fn read_missing(row: Row) {
    let exe = Exe::open();
    // Later on, an early piece that is missing has made way for good.
    let is_first = row.is_early() && !HAS_READ_EARLY_ONES.get();
    HAS_READ_EARLY_ONES.set(HAS_READ_EARLY_ONES.get() || is_first);
    let ahead = Row::numbered(if is_first { rows::EARLY } else { rows::OUTSIDE });
    // No two early pieces have one home.
    let can_all_stay = is_first && is_at_home(ahead);
    for (number, piece) in pieces().iter().enumerate() {
        if !is_present(number) && (row.has(number) || ahead.has(number) && (can_all_stay || is_clear_of_room(piece))) {
            load(&exe, number, piece);
        }
    }
}

/// Reads a few of the pieces that an ordinary run may come to need, and says whether there were any.
#[inline(never)]
pub fn read_ahead() -> bool {
    if HAS_READ_ALL_AHEAD.get() {
        return false;
    }
    let later = Row::numbered(rows::LATER);
    let alone = Row::numbered(rows::ALONE);
    let mut exe = None;
    let mut paragraphs = 0;
    for (number, piece) in pieces().iter().enumerate() {
        let can_stay = || IS_AMPLE.get() || is_clear_of_room(piece) && alone.has(number) && !is_place_taken(piece);
        if paragraphs < SLICE && !is_present(number) && later.has(number) && can_stay() {
            load(exe.get_or_insert_with(Exe::open), number, piece);
            paragraphs += piece.paragraphs;
        }
    }
    HAS_READ_ALL_AHEAD.set(exe.is_none());
    exe.is_some()
}

#[inline(never)]
fn load(exe: &Exe, number: usize, piece: &Piece) {
    if !IS_AMPLE.get() {
        evict(piece.segment.get(), piece.segment.get() + piece.paragraphs);
    }
    read(exe, piece);
    let (word, bit) = presence(number);
    word.set(word.get() | bit);
}

fn read(exe: &Exe, piece: &Piece) {
    exe.seek(u32::from(piece.start) * 16);
    let mut segment = piece.segment.get();
    let end = segment + piece.paragraphs;
    while segment < end {
        let paragraphs = STRIDE.min(end - segment);
        // SAFETY: this is in the program's block, and whatever was there will be read back before it runs again.
        unsafe { exe.read_far(u32::from(segment) << 16, paragraphs * 16) };
        segment += paragraphs;
    }
    let mut mender = Mender::new(piece.segment.get(), piece.paragraphs);
    let mut buffer = [0; 128];
    let mut left = usize::from(piece.tail) - size_of_val(&table().stamp);
    while left != 0 {
        let list = &mut buffer[..left.min(128)];
        exe.read(list);
        mender.mend(list);
        left -= list.len();
    }
    exe.check_stamp();
}

/// Goes through a list of fix-ups, and gives each word that it names the segment that the word stands for.
struct Mender {
    /// The linear address that the list has come to.
    at: u32,
    /// The last at which a word can start. The list of another build, which its stamp will betray, must not go past it.
    last: u32,
}

impl Mender {
    fn new(segment: u16, paragraphs: u16) -> Self {
        Self { at: u32::from(segment) * 16 - 1, last: u32::from(segment + paragraphs) * 16 - 2 }
    }

    #[inline(never)]
    fn mend(&mut self, list: &[u8]) {
        crate::sys::hot();
        for &step in list {
            self.at += u32::from(step.min(SKIP - 1));
            if step == 0 || step == SKIP || self.at > self.last {
                continue;
            }
            let offset = self.at & 15;
            let word: u16;
            // SAFETY: the word is within the image that is being mended, and nobody promises to keep FS.
            unsafe {
                asm!("mov {segment:x}, %fs", "mov %fs:({offset:e}), {word:x}", segment = in(reg) self.at >> 4,
                    offset = in(reg) offset, word = lateout(reg) word, options(att_syntax, nostack));
            }
            let piece = pieces().get(usize::from(word.wrapping_sub(PIECE_MARK)));
            let segment = piece.map_or(first_segment().wrapping_add(word), |piece| piece.segment.get());
            // SAFETY: it is the same word.
            unsafe {
                asm!("mov {segment:x}, %fs:({offset:e})", segment = in(reg) segment, offset = in(reg) offset,
                    options(att_syntax, nostack));
            }
        }
    }
}
