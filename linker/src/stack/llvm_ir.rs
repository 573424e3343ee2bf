//! Reads from LLVM IR what machine code has lost: signatures, what each call passes, and what goes through a vtable.
//!
//! Whatever is not understood stays unknown, and an unknown call can reach more functions, never fewer.

use std::collections::{HashMap, HashSet};

/// The types of the result and the parameters.
pub type Signature = Vec<String>;

#[derive(Default)]
pub struct Module<'a> {
    /// By mangled name.
    pub functions: HashMap<&'a str, Definition<'a>>,
    /// The type and contents of each constant, by name.
    constants: HashMap<&'a str, &'a str>,
    /// What inline assembly or an alias names, and so may be called out of sight.
    pub exposed: HashSet<&'a str>,
    /// Whether it is known that no function counts on an argument's being aligned to 8 bytes.
    pub ignores_alignment: bool,
}

pub struct Definition<'a> {
    pub signature: Option<Signature>,
    parameters: Vec<&'a str>,
    /// The instruction that gives each value.
    values: HashMap<&'a str, &'a str>,
    /// The arguments of each direct call, by callee.
    pub direct_calls: HashMap<&'a str, Vec<Vec<&'a str>>>,
    pub pointer_calls: Vec<PointerCall<'a>>,
}

/// The default is one of which nothing is known.
#[derive(Default)]
pub struct PointerCall<'a> {
    pub signature: Option<Signature>,
    pub pointer: &'a str,
    pub arguments: Vec<&'a str>,
}

/// Where a pointer comes from.
pub enum Origin<'a> {
    /// It is the address of the function or constant of this name.
    Global(&'a str),
    /// It is the parameter in this position.
    Parameter(usize),
    /// It is any of these values.
    OneOf(Vec<&'a str>),
    /// It is read from what a value points to.
    Read(&'a str, Slot),
    /// It is read from some other address, or is a call's result.
    Elsewhere,
    /// It may be worked out, and so point into the middle of something.
    Unknown,
}

/// A place in a table of pointers.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Slot {
    pub offset: u32,
    /// Whether the table is known to be a vtable.
    pub is_in_vtable: bool,
}

/// A function's head, or a call.
struct Head<'a> {
    name: &'a str,
    signature: Option<Signature>,
    /// The parameters' names, or the arguments.
    values: Vec<&'a str>,
}

impl<'a> Module<'a> {
    pub fn parse(text: &'a str) -> Self {
        let definitions = text.split("\ndefine ").skip(1).filter_map(|rest| {
            let (first_line, body) = rest.split_once("\n}")?.0.split_once('\n')?;
            let head = head(first_line)?;
            Some((global(head.name)?, Definition::parse(head, body)))
        });
        let constants = text.lines().filter(|line| line.starts_with('@')).filter_map(|line| {
            let (name, rest) = line.split_once(" = ")?;
            let (attributes, contents) = rest.split_once(" constant ")?;
            Some((global(name)?, contents)).filter(|_| !attributes.contains("global "))
        });
        let exposing = text.lines().filter(|line| line.contains(" asm ") || line.contains(" alias "));
        let counts_on_it = |line: &str| line.starts_with("define ") && line.contains(" align 8 ");
        Self {
            functions: definitions.collect(),
            constants: constants.collect(),
            exposed: exposing.flat_map(|line| line.split([' ', ',', ')'])).filter_map(global).collect(),
            ignores_alignment: !text.is_empty() && !text.lines().any(counts_on_it),
        }
    }

    /// The name of what the constant `table` points to at offset `slot`. It is empty if no pointer is there.
    pub fn in_slot(&self, table: &str, slot: u32) -> Option<&'a str> {
        let words = split(self.constants.get(table)?, ' ');
        let fields = words.get(1)?.trim_end_matches(',').strip_prefix("<{")?.strip_suffix("}>")?;
        let mut offset = 0;
        for field in split(fields, ',') {
            match field.strip_prefix("ptr ") {
                Some(pointer) if offset == slot => return global(pointer),
                Some(_) => offset += 4,
                None => offset += field.strip_prefix('[')?.split_once(" x i8]")?.0.parse::<u32>().ok()?,
            }
        }
        Some("")
    }
}

impl<'a> Definition<'a> {
    fn parse(own: Head<'a>, body: &'a str) -> Self {
        let mut definition = Self {
            signature: own.signature,
            parameters: own.values,
            values: HashMap::new(),
            direct_calls: HashMap::new(),
            pointer_calls: Vec::new(),
        };
        for line in body.lines().map(str::trim_start) {
            let assignment = line.split_once(" = ").filter(|_| line.starts_with('%'));
            definition.values.extend(assignment);
            let instruction = assignment.map_or(line, |(_, instruction)| instruction);
            let kinds = ["call ", "tail call ", "musttail call ", "notail call "];
            if let Some(call) = kinds.iter().find_map(|kind| instruction.strip_prefix(kind)) {
                definition.add_call(call);
            }
        }
        definition
    }

    fn add_call(&mut self, call: &'a str) {
        match head(call) {
            Some(Head { name, signature, values }) => match global(name) {
                Some(callee) => self.direct_calls.entry(callee).or_default().push(values),
                None => self.pointer_calls.push(PointerCall { signature, pointer: name, arguments: values }),
            },
            None if split(call, ' ').contains(&"asm") => {}
            None => self.pointer_calls.push(PointerCall::default()),
        }
    }

    pub fn origin(&self, value: &'a str) -> Origin<'a> {
        if let Some(name) = global(value) {
            Origin::Global(name)
        } else if let Some(position) = self.parameters.iter().position(|&parameter| parameter == value) {
            Origin::Parameter(position)
        } else if matches!(value, "null" | "undef" | "poison") {
            Origin::OneOf(Vec::new())
        } else {
            self.values.get(value).and_then(|instruction| self.result_of(instruction)).unwrap_or(Origin::Unknown)
        }
    }

    fn result_of(&self, instruction: &'a str) -> Option<Origin<'a>> {
        let (operation, rest) = instruction.split_once(' ')?;
        let operands = split(rest.strip_prefix("ptr ").unwrap_or(rest), ',');
        match operation {
            "phi" => {
                let pairs = operands.iter().filter_map(|operand| operand.strip_prefix('['));
                pairs.map(|pair| split(pair, ',').first().copied()).collect::<Option<_>>().map(Origin::OneOf)
            }
            "select" => {
                let choices = operands.get(1..3)?.iter().map(|operand| operand.strip_prefix("ptr "));
                choices.collect::<Option<_>>().map(Origin::OneOf)
            }
            "load" => Some(self.read(&operands).unwrap_or(Origin::Elsewhere)),
            "extractvalue" | "call" | "tail" => Some(Origin::Elsewhere),
            _ => None,
        }
    }

    fn read(&self, operands: &[&'a str]) -> Option<Origin<'a>> {
        // rustc marks its loads from vtables, and no other load of a function pointer, as invariant.
        let is_in_vtable = operands.iter().any(|operand| operand.starts_with("!invariant.load"));
        let address = operands.get(1)?.strip_prefix("ptr ")?;
        let Some(sum) = self.values.get(address).and_then(|it| it.strip_prefix("getelementptr ")) else {
            return Some(Origin::Read(address, Slot { offset: 0, is_in_vtable }));
        };
        let [element, table, offset, ..] = split(sum, ',')[..] else { return None };
        let counts_bytes = element.rsplit(' ').next() == Some("i8");
        let offset = offset.strip_prefix("i32 ")?.parse().ok().filter(|_| counts_bytes)?;
        Some(Origin::Read(table.strip_prefix("ptr ")?, Slot { offset, is_in_vtable }))
    }
}

/// The name in `@name` or `@"name"`.
fn global(value: &str) -> Option<&str> {
    Some(value.strip_prefix('@')?.trim_matches('"'))
}

/// Takes apart `attributes result name(parameters) attributes`.
fn head(text: &str) -> Option<Head<'_>> {
    let words: Vec<_> = split(text, ' ').iter().map(|word| word.trim_end_matches(',')).collect();
    let at = words.iter().position(|word| word.starts_with(['@', '%']) && word.ends_with(')'))?;
    let word = words[at];
    let name_end = if word[1..].starts_with('"') { word[2..].find('"')? + 3 } else { word.find('(')? };
    let parameters = split(word.get(name_end + 1..word.len() - 1)?, ',');
    let parameters = Vec::from_iter(parameters.iter().map(|parameter| split(parameter, ' ')));
    let types = parameters.iter().filter_map(|words| words.first().copied());
    // LLVM merges functions that differ only in taking a pointer or an integer.
    let signature: Signature =
        [*words.get(at.checked_sub(1)?)?].into_iter().chain(types).map(|it| it.replace("ptr", "i32")).collect();
    let variadic = signature.iter().any(|it| it.contains("..."));
    let values = parameters.iter().filter_map(|words| words.last().copied()).collect();
    Some(Head { name: &word[..name_end], signature: (!variadic).then_some(signature), values })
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
