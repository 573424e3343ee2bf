//! Knowing a message when it is said, whichever of its variants comes.

use std::collections::BTreeMap;
use std::sync::LazyLock;

/// Each message in RNGAME.TX_, with its variants as they are written.
pub fn messages() -> &'static BTreeMap<String, Vec<String>> {
    static MESSAGES: LazyLock<BTreeMap<String, Vec<String>>> = LazyLock::new(|| {
        let source = fs_err::read_to_string(crate::root().join("assets/rancho/RNGAME.TX_")).expect("it is shipped");
        let mut messages = BTreeMap::<_, Vec<_>>::new();
        for (name, text) in source.lines().filter(|line| !line.starts_with(';')).filter_map(|line| line.split_once('='))
        {
            messages.entry(name.trim().to_owned()).or_default().push(text.trim().to_owned());
        }
        messages
    });
    &MESSAGES
}

/// The runs of a variant that never change, without blanks, since any blank may become the end of a line.
fn runs(variant: &str) -> Vec<String> {
    let mut runs = vec![String::new()];
    let mut chars = variant.chars();
    while let Some(char) = chars.next() {
        let gap = match char {
            '~' => chars.next().is_some_and(|code| "WXY(){}<>".contains(code)),
            '{' => chars.any(|char| char == '}'),
            '\\' => chars.next().is_none(),
            ' ' => false,
            _ => {
                runs.last_mut().into_iter().for_each(|run| run.push(char));
                false
            }
        };
        runs.extend(gap.then(String::new));
    }
    runs
}

/// Whether `text` has a variant of the message `name` in it.
#[track_caller]
pub fn says(text: &str, name: &str) -> bool {
    let text = String::from_iter(text.split_whitespace());
    let Some(variants) = messages().get(name) else { panic!("there is no message called {name}") };
    variants.iter().any(|variant| {
        runs(variant).iter().try_fold(&text[..], |rest, run| rest.split_once(run).map(|(_, rest)| rest)).is_some()
    })
}
