//! Other people's code, for bulk and for variety.

use core::fmt::Write;
use core::hint::black_box;
use serde::{Deserialize, Serialize};
use sha2::Digest;

#[inline(never)]
fn hash<D: Digest>(data: &[u8]) {
    let mut hasher = D::new();
    for _ in 0..5 {
        hasher.update(data);
    }
    say!("{:02x?}", &hasher.finalize()[..]);
}

#[inline(never)]
pub fn hashes() {
    let hashes: [fn(&[u8]); 7] = [
        hash::<sha2::Sha256>,
        hash::<sha3::Sha3_256>,
        hash::<blake2::Blake2s256>,
        hash::<md5::Md5>,
        hash::<ripemd::Ripemd128>,
        hash::<ripemd::Ripemd160>,
        hash::<ripemd::Ripemd320>,
    ];
    for hash in black_box(hashes) {
        hash(black_box(b"Eleven is a seven and a four, or a ten and an ace."));
    }
}

#[derive(Debug, Serialize, Deserialize)]
// Skipping an unknown field recurses.
#[serde(deny_unknown_fields)]
struct Record<'a> {
    name: &'a str,
    score: i64,
    cards: [u8; 4],
    bonus: Option<i16>,
    mode: Mode,
}

#[derive(Debug, Serialize, Deserialize)]
enum Mode {
    Local,
    Remote(u32),
}

#[inline(never)]
pub fn json() {
    for text in black_box([
        r#"{"name":"north","score":-9000000000,"cards":[1,2,3,4],"bonus":null,"mode":{"Remote":9600}}"#,
        r#"{"mode":"Local","bonus":-7,"cards":[9,9,0,255],"score":12,"name":"south"}"#,
        r#"{"name":"east","score":1,"cards":[1,2,3,256]}"#,
    ]) {
        let parsed = serde_json_core::from_str::<Record>(text);
        say!("{parsed:#?}");
        if let Ok((record, _)) = parsed {
            let mut buffer = [0; 200];
            let length = serde_json_core::to_slice(&record, &mut buffer).unwrap();
            say!("{}", str::from_utf8(&buffer[..length]).unwrap());
        }
    }
}

#[inline(never)]
pub fn formats() {
    let mut line = heapless::String::<100>::new();
    write!(line, "{:>24}|{:e}|{:+09.3}", i64::MIN / black_box(-7), black_box(1234.5678), black_box(2.0_f32) / 3.0)
        .unwrap();
    say!("{line:*^70}");
    say!("{:#b} {:#o} {:X}", black_box(45_u8), black_box(511_u16), black_box(u128::MAX / 7));
}
