//! Reads from LLVM IR what machine code has lost: signatures, and which calls go through a vtable.
//!
//! Whatever is not understood stays unknown, and an unknown call can reach more functions, never fewer.

use std::collections::HashMap;

/// The types of the result and the parameters.
pub type Signature = Vec<String>;

#[derive(Default)]
pub struct Module<'a> {
    /// By mangled name.
    pub functions: HashMap<&'a str, Definition>,
    /// Whether it is known that no function counts on an argument's being aligned to 8 bytes.
    pub ignores_alignment: bool,
}

pub struct Definition {
    pub signature: Option<Signature>,
    pub pointer_calls: Vec<PointerCall>,
}

#[derive(Default)]
pub struct PointerCall {
    pub signature: Option<Signature>,
    /// The offset in a vtable that the pointer is known to come from.
    pub slot: Option<u32>,
}

impl<'a> Module<'a> {
    pub fn parse(text: &'a str) -> Self {
        let definitions = text.split("\ndefine ").skip(1).filter_map(|rest| {
            let (head, body) = rest.split_once("\n}")?.0.split_once('\n')?;
            let (name, signature) = callee(head)?;
            let name = name.strip_prefix('@')?.trim_matches('"');
            Some((name, Definition { signature, pointer_calls: pointer_calls(body) }))
        });
        let counts_on_it = |line: &str| line.starts_with("define ") && line.contains(" align 8 ");
        Self {
            functions: definitions.collect(),
            ignores_alignment: !text.is_empty() && !text.lines().any(counts_on_it),
        }
    }
}

fn pointer_calls(body: &str) -> Vec<PointerCall> {
    let lines = || body.lines().map(str::trim_start);
    let values: HashMap<_, _> = lines().filter_map(|line| line.split_once(" = ")).collect();
    let calls = lines().filter_map(|line| {
        let instruction = line.split_once(" = ").filter(|_| line.starts_with('%')).map_or(line, |(_, rest)| rest);
        ["call ", "tail call ", "musttail call ", "notail call "].iter().find_map(|it| instruction.strip_prefix(it))
    });
    let through_pointers = calls.filter_map(|call| match callee(call) {
        Some((name, _)) if name.starts_with('@') || name == "asm" => None,
        Some((name, signature)) => Some(PointerCall { signature, slot: slot(name, &values) }),
        None => Some(PointerCall::default()),
    });
    through_pointers.collect()
}

/// rustc marks its loads from vtables, and no other load of a function pointer, as invariant.
fn slot(pointer: &str, values: &HashMap<&str, &str>) -> Option<u32> {
    let load = values.get(pointer)?.strip_prefix("load ptr, ptr ").filter(|it| it.contains("!invariant.load"))?;
    let address = values.get(split(load, ',').first()?)?.strip_prefix("getelementptr ")?;
    let [element, base, offset, ..] = split(address, ',')[..] else { return None };
    // A base that is itself an offset would hide part of the slot's.
    let is_whole = !values.get(base.strip_prefix("ptr ")?).is_some_and(|it| it.starts_with("getelementptr"));
    offset.strip_prefix("i32 ")?.parse().ok().filter(|_| element.ends_with("i8") && is_whole)
}

/// Takes apart `attributes result name(parameters) attributes`.
fn callee(text: &str) -> Option<(&str, Option<Signature>)> {
    let words: Vec<_> = split(text, ' ').iter().map(|word| word.trim_end_matches(',')).collect();
    if words.contains(&"asm") {
        return Some(("asm", None));
    }
    let at = words.iter().position(|word| word.starts_with(['@', '%']) && word.ends_with(')'))?;
    let word = words[at];
    let name_end = if word[1..].starts_with('"') { word[2..].find('"')? + 3 } else { word.find('(')? };
    let parameters = split(word.get(name_end + 1..word.len() - 1)?, ',');
    let types = parameters.iter().filter_map(|parameter| split(parameter, ' ').first().copied());
    // LLVM merges functions that differ only in taking a pointer or an integer.
    let signature: Signature =
        [*words.get(at.checked_sub(1)?)?].into_iter().chain(types).map(|it| it.replace("ptr", "i32")).collect();
    let variadic = signature.iter().any(|it| it.contains("..."));
    Some((&word[..name_end], (!variadic).then_some(signature)))
}

/// Splits at each `separator` that is outside brackets and quotes.
fn split(text: &str, separator: char) -> Vec<&str> {
    let mut depth = 0;
    let mut quoted = false;
    let at_top = |character| {
        match character {
            '"' => quoted = !quoted,
            '(' | '[' | '{' | '<' if !quoted => depth += 1,
            ')' | ']' | '}' | '>' if !quoted => depth -= 1,
            _ => {}
        }
        character == separator && depth == 0 && !quoted
    };
    text.split(at_top).map(str::trim).filter(|part| !part.is_empty()).collect()
}
