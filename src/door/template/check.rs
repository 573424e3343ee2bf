//! Checking a template against its arguments when the program is compiled.

/// A template as a `Text`, once it has been checked against the arguments, which are only counted.
#[doc(hidden)]
#[macro_export]
macro_rules! checked_template {
    ($template:literal $(, $argument:expr)*) => {{
        const _: () = $crate::__private::check_template($template, &[$(stringify!($argument)),*]);
        $crate::text!($template)
    }};
}

/// Stops the build if a template has a field that means nothing, or that has no argument.
pub const fn check_template(template: &str, arguments: &[&str]) {
    let mut rest = template.as_bytes();
    let mut next = 0;
    loop {
        rest = match rest {
            [] => return,
            [b'~', _, tail @ ..] | [b'{', b'{', tail @ ..] => tail,
            [b'{', b'@', tail @ ..] => after_field(tail),
            [b'{', field @ ..] => {
                let (argument, tail) = match field {
                    [letter @ b'a'..=b'z', tail @ ..] => ((*letter - b'a') as usize, tail),
                    _ => (next, field),
                };
                rest = after_field(tail);
                assert!(argument < arguments.len(), "this template has more fields than arguments");
                next += 1;
                rest
            }
            [_, tail @ ..] => tail,
        };
    }
}

/// What follows the width and the flags of a field, and its closing brace.
const fn after_field(mut field: &[u8]) -> &[u8] {
    loop {
        field = match field {
            [b'}', tail @ ..] => return tail,
            [b'0'..=b'9' | b',' | b'$' | b'-', tail @ ..] => tail,
            _ => panic!("a field is written as in {{}}, {{8}} or {{b}}, and has no name; for a brace, write it twice"),
        };
    }
}
