//! Screens as prose: a paragraph a line, for speech and for small terminals. A line may begin with a condition, such as
//! `if WalkTo:` or `unless Manners:`.

use super::Voice;
use crate::games::rancho::config::ConfigKey;
use crate::games::rancho::scenes;
use crate::games::rancho::sources::LIST_LIMIT;
use doorjamb::prelude::files::{File, TextFile};
use doorjamb::prelude::{Line, Stop};

/// The keywords that a condition may name. `Scenes` stands for add-ons of any kind.
const FEATURES: [(&[u8], ConfigKey); 7] = [
    (b"WalkTo", ConfigKey::WalkTo),
    (b"Champions", ConfigKey::Champions),
    (b"Scenes", ConfigKey::Scenes),
    (b"Manners", ConfigKey::Manners),
    (b"Lounge", ConfigKey::Lounge),
    (b"SodaChoice", ConfigKey::SodaChoice),
    (b"HallCast", ConfigKey::HallCast),
];

/// A line that is shown only if a feature is on, or only if it is off.
struct Conditional<'a> {
    feature: ConfigKey,
    is_for_on: bool,
    text: &'a [u8],
}

impl<'a> Conditional<'a> {
    #[inline(never)]
    fn parse(line: &'a [u8]) -> Option<Self> {
        let colon = line.iter().position(|&byte| byte == b':')?;
        let blank = line[..colon].iter().position(|&byte| byte == b' ')?;
        let word = &line[..blank];
        let name = line[blank..colon].trim_ascii();
        let is_for_on = word.eq_ignore_ascii_case(b"if");
        let &(_, feature) = FEATURES.iter().find(|(keyword, _)| name.eq_ignore_ascii_case(keyword))?;
        let text = line[colon + 1..].trim_ascii_start();
        (is_for_on || word.eq_ignore_ascii_case(b"unless")).then_some(Self { feature, is_for_on, text })
    }
}

impl Voice<'_, '_> {
    fn is_on(&self, feature: ConfigKey) -> bool {
        if feature == ConfigKey::Scenes { scenes::are_wanted(self.config) } else { self.config.is_on(feature) }
    }

    pub(super) fn is_any_feature_off(&self) -> bool {
        FEATURES.iter().any(|&(_, feature)| !self.is_on(feature))
    }

    /// Whether the file has a line about a feature that is switched off.
    #[inline(never)]
    pub(super) fn leaves_anything_out(&self, file: File) -> bool {
        let mut buffer = [0; 256];
        let mut line = Line::new();
        let Ok(mut file) = TextFile::within(file, &mut buffer, Stop::Setup, LIST_LIMIT) else { return false };
        while let Ok(Some(text)) = file.next_line(&mut line) {
            if Conditional::parse(text).is_some_and(|conditional| !self.is_on(conditional.feature)) {
                return true;
            }
        }
        false
    }

    /// Says the file's lines. One that cannot be read has been reported, and the call goes on without the rest.
    #[inline(never)]
    pub(super) fn read_prose(&mut self, file: File) -> Result<(), Stop> {
        let mut buffer = [0; 256];
        let mut line = Line::new();
        let Ok(mut file) = TextFile::within(file, &mut buffer, Stop::Setup, LIST_LIMIT) else { return Ok(()) };
        while let Ok(Some(whole)) = file.next_line(&mut line) {
            let text = match Conditional::parse(whole) {
                Some(conditional) if conditional.is_for_on != self.is_on(conditional.feature) => continue,
                Some(conditional) => conditional.text,
                None => whole,
            };
            if !self.more_for(text)? {
                break;
            }
            self.recite(text, None);
            self.new_line();
        }
        Ok(())
    }

    /// Asks whether to go on, if the rows of `paragraph` would fill the screen.
    fn more_for(&mut self, paragraph: &[u8]) -> Result<bool, Stop> {
        let wraps = (paragraph.len() / usize::from(self.door.columns() - 1)) as u8;
        let lines = self.lines;
        self.lines = lines.saturating_add(wraps);
        let is_wanted = self.more()?;
        self.lines = self.lines.min(lines);
        Ok(is_wanted)
    }
}
