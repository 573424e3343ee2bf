//! What a native door has and a DOS one lacks.

pub mod defaults;

use super::std::env;
use super::text;
use chrono::{DateTime, Utc};

/// Calls `take` with the path in `BBSDEV_DRP`, if there is one.
pub fn announced_drop_file(take: &mut dyn FnMut(&[u8])) {
    if let Some(path) = env::var_os("BBSDEV_DRP").filter(|path| !path.is_empty()) {
        take(&text::from_host(&path));
    }
}

/// The seconds from now to a time of RFC 3339, or 0 if it is past.
pub fn seconds_until(time: &[u8]) -> Option<u32> {
    let left = DateTime::parse_from_rfc3339(str::from_utf8(time).ok()?).ok()?.to_utc() - Utc::now();
    Some(left.num_seconds().clamp(0, u32::MAX.into()) as u32)
}
