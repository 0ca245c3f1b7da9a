//! From ECMA-262 syntax to that of the `regex` crate.
//!
//! Patterns work on code points, as with the `u` flag, and take the lenient spellings of Annex B,
//! such as a literal `{` or `[\w-.]`, on which real schemas rely.

use std::fmt::Write;
use std::iter::repeat;

const DIGIT: &str = "0-9";
const WORD: &str = "0-9A-Za-z_";
const SPACE: &str =
    r"\t-\r\x{20}\x{A0}\x{1680}\x{2000}-\x{200A}\x{2028}\x{2029}\x{202F}\x{205F}\x{3000}\x{FEFF}";
const LINE_TERMINATORS: &str = r"\n\r\x{2028}\x{2029}";
const EVERYTHING: &str = r"\x{0}-\x{10FFFF}";

/// The translation, and whether it has look-around or back-references.
pub(super) fn translate(source: &str) -> Result<(String, bool), String> {
    // The first pass learns the groups and the engine, on which the second one's output depends.
    let mut survey = Translator { rest: source, ..Translator::default() };
    survey.run()?;
    let mut translator = Translator {
        rest: source,
        known_groups: Some(survey.groups),
        is_extended: survey.is_extended,
        ..Translator::default()
    };
    translator.run()?;
    Ok((translator.output, translator.is_extended))
}

#[derive(Default)]
struct Translator<'a> {
    rest: &'a str,
    output: String,
    /// The names of the capturing groups so far; empty for unnamed ones.
    groups: Vec<&'a str>,
    known_groups: Option<Vec<&'a str>>,
    is_extended: bool,
    modes: Modes,
    /// The modes outside each group that is open.
    outer_modes: Vec<Modes>,
}

/// The modifiers `s` and `m`. They are spelled out, since Rust knows fewer line terminators.
#[derive(Default, Clone, Copy)]
struct Modes {
    is_dot_all: bool,
    is_multiline: bool,
}

enum Atom {
    Unit(u32),
    /// Text that may stand inside a class.
    Set(String),
}

impl<'a> Translator<'a> {
    fn run(&mut self) -> Result<(), String> {
        while let Some(character) = self.next() {
            match character {
                '\\' => self.escape()?,
                '[' => self.class()?,
                '(' => self.group()?,
                ')' => {
                    self.modes = self.outer_modes.pop().unwrap_or_default();
                    self.output.push(')');
                }
                '.' if self.modes.is_dot_all => self.push_class(false, EVERYTHING),
                '.' => self.push_class(true, LINE_TERMINATORS),
                '^' | '$' if self.modes.is_multiline => {
                    self.is_extended = true;
                    self.open_look(character == '^', true);
                    self.push_class(true, LINE_TERMINATORS);
                    self.output.push(')');
                }
                '^' | '$' | '|' => self.output.push(character),
                '*' | '+' | '?' => self.quantifier(&character.to_string())?,
                '{' => match self.count() {
                    Some(count) => self.quantifier(&format!("{{{count}}}"))?,
                    None => self.atom(Atom::Unit('{'.into())),
                },
                _ => self.atom(Atom::Unit(character.into())),
            }
        }
        Ok(())
    }

    fn next(&mut self) -> Option<char> {
        let character = self.rest.chars().next()?;
        self.rest = &self.rest[character.len_utf8()..];
        Some(character)
    }

    fn eat(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn until(&mut self, end: char) -> Result<&'a str, String> {
        let (inside, rest) =
            self.rest.split_once(end).ok_or_else(|| format!("a closing {end} is missing"))?;
        self.rest = rest;
        Ok(inside)
    }

    /// The `2,5` of `{2,5}`, if the brace starts a quantifier.
    fn count(&mut self) -> Option<&'a str> {
        let (count, rest) = self.rest.split_once('}')?;
        let (min, max) = count.split_once(',').unwrap_or((count, ""));
        let is_count =
            !min.is_empty() && min.chars().chain(max.chars()).all(|digit| digit.is_ascii_digit());
        is_count.then(|| {
            self.rest = rest;
            count
        })
    }

    fn quantifier(&mut self, spelling: &str) -> Result<(), String> {
        self.output.push_str(spelling);
        if self.eat("?") {
            self.output.push('?');
        }
        if self.rest.starts_with(['*', '+', '?']) {
            Err("a quantifier has nothing to repeat".into())
        } else {
            Ok(())
        }
    }

    fn group(&mut self) -> Result<(), String> {
        // It is an error in ECMA-262, and common in schemas.
        if self.eat("?i)") {
            self.output.push_str("(?i)");
            return Ok(());
        }
        self.outer_modes.push(self.modes);
        if let Some(look) = ["?=", "?!", "?<=", "?<!"].into_iter().find(|look| self.eat(look)) {
            self.is_extended = true;
            self.open_look(look.starts_with("?<"), look.ends_with('!'));
        } else if self.eat("?<") || self.eat("?P<") {
            let name = self.until('>')?;
            self.open_group(name);
        } else if self.eat("?") {
            self.modifiers().ok_or("unknown kind of group")?;
        } else {
            self.open_group("");
        }
        Ok(())
    }

    /// What follows `(?`: nothing or such as `is-m`, and a colon.
    fn modifiers(&mut self) -> Option<()> {
        let flags = self.until(':').ok().filter(|&flags| flags != "-")?;
        let (on, off) = flags.split_once('-').unwrap_or((flags, ""));
        let mut case = "";
        for (flag, is_on) in on.chars().zip(repeat(true)).chain(off.chars().zip(repeat(false))) {
            match flag {
                _ if flags.matches(flag).count() > 1 => return None,
                'i' => case = if is_on { "i" } else { "-i" },
                's' => self.modes.is_dot_all = is_on,
                'm' => self.modes.is_multiline = is_on,
                _ => return None,
            }
        }
        self.output.extend(["(?", case, ":"]);
        Some(())
    }

    fn escape(&mut self) -> Result<(), String> {
        let digits = &self.rest[..self.rest.bytes().take_while(u8::is_ascii_digit).count()];
        if self.eat("b") {
            self.word_boundary(true);
        } else if self.eat("B") {
            self.word_boundary(false);
        } else if self.eat("k<") {
            let name = self.until('>')?;
            // Groups in different alternatives may share a name. All but one then match nothing.
            let groups = self.known_groups.clone().unwrap_or(vec![name]);
            let mut numbers = (1..).zip(groups).filter(|&(_, own)| own == name).map(|own| own.0);
            self.output.push_str("(?:");
            self.back_reference(numbers.next())?;
            numbers.try_for_each(|number| self.back_reference(Some(number)))?;
            self.output.push(')');
        } else if !digits.is_empty() && !digits.starts_with('0') {
            self.eat(digits);
            let exists = |&number: &usize| {
                self.known_groups.as_ref().is_none_or(|groups| number <= groups.len())
            };
            self.back_reference(digits.parse().ok().filter(exists))?;
        // These are errors under the `u` flag, and anchors wherever people borrow them from.
        } else if self.eat("A") {
            self.output.push('^');
        } else if self.eat("z") || self.eat("Z") {
            self.output.push('$');
        } else {
            let atom = self.escaped_atom()?;
            self.atom(atom);
        }
        Ok(())
    }

    fn word_boundary(&mut self, is_wanted: bool) {
        if !self.is_extended {
            return self.output.push_str(if is_wanted { r"(?-u:\b)" } else { r"(?-u:\B)" });
        }
        for (opening, is_after_word) in [("(?-i:", true), ("|", false)] {
            self.output.push_str(opening);
            for (is_behind, is_negated) in
                [(true, !is_after_word), (false, is_after_word == is_wanted)]
            {
                self.open_look(is_behind, is_negated);
                let _ = write!(self.output, "[{WORD}])");
            }
        }
        self.output.push(')');
    }

    fn open_group(&mut self, name: &'a str) {
        self.groups.push(name);
        match self.is_extended {
            true => self.open_marked("group", self.groups.len()),
            false => self.output.push_str("(?:"),
        }
    }

    fn open_look(&mut self, is_behind: bool, is_negated: bool) {
        self.open_marked(if is_behind { "behind" } else { "ahead" }, is_negated.into());
    }

    /// Opens a group whose name says what it stands for. The offset makes the name unique.
    fn open_marked(&mut self, kind: &str, operand: usize) {
        let offset = self.output.len();
        let _ = write!(self.output, "(?<{kind}_{operand}_{offset}>");
    }

    fn back_reference(&mut self, group: Option<usize>) -> Result<(), String> {
        let group = group.ok_or("a back-reference names a group that does not exist")?;
        self.is_extended = true;
        // With nothing in it, the parser would drop a repetition of it.
        self.open_marked("reference", group);
        self.output.push_str("x)");
        Ok(())
    }

    /// The escape after a backslash, in a class or outside one.
    fn escaped_atom(&mut self) -> Result<Atom, String> {
        let letter = self.next().ok_or("the pattern ends in a backslash")?;
        let set = |members: &str| {
            Atom::Set(if letter.is_uppercase() {
                format!("[^{members}]")
            } else {
                members.to_owned()
            })
        };
        Ok(match letter {
            'd' | 'D' => set(DIGIT),
            'w' | 'W' => set(WORD),
            's' | 'S' => set(SPACE),
            'p' | 'P' if self.eat("{") => match self.until('}')? {
                // No Rust string holds one, so Rust has no name for them.
                name if matches!(name.rsplit('=').next(), Some("Cs" | "Surrogate")) => {
                    set(&format!("[^{EVERYTHING}]"))
                }
                name => set(&format!(r"\p{{{name}}}")),
            },
            'b' => Atom::Unit(8),
            't' => Atom::Unit(9),
            'n' => Atom::Unit(10),
            'v' => Atom::Unit(11),
            'f' => Atom::Unit(12),
            'r' => Atom::Unit(13),
            'c' if self.rest.starts_with(|next: char| next.is_ascii_alphabetic()) => {
                Atom::Unit(self.next().map_or(0, u32::from) % 32)
            }
            'x' => Atom::Unit(self.digits(2, 16).unwrap_or(letter.into())),
            'u' => Atom::Unit(self.code_point()?),
            '0' => Atom::Unit(self.digits(2, 8).or_else(|| self.digits(1, 8)).unwrap_or(0)),
            _ => Atom::Unit(letter.into()),
        })
    }

    fn digits(&mut self, count: usize, radix: u32) -> Option<u32> {
        let (digits, rest) = self.rest.split_at_checked(count)?;
        let value =
            digits.chars().try_fold(0, |sum, digit| Some(sum * radix + digit.to_digit(radix)?))?;
        self.rest = rest;
        Some(value)
    }

    /// What follows `\u`.
    fn code_point(&mut self) -> Result<u32, String> {
        if self.eat("{") {
            let value = u32::from_str_radix(self.until('}')?, 16).ok();
            return value
                .filter(|&value| value <= char::MAX.into())
                .ok_or("a code point is out of range".into());
        }
        let Some(unit) = self.digits(4, 16) else { return Ok('u'.into()) };
        let checkpoint = self.rest;
        if (0xD800..0xDC00).contains(&unit)
            && self.eat(r"\u")
            && let Some(low @ 0xDC00..0xE000) = self.digits(4, 16)
        {
            return Ok(0x10000 + ((unit - 0xD800) << 10) + (low - 0xDC00));
        }
        self.rest = checkpoint;
        Ok(unit)
    }

    fn class(&mut self) -> Result<(), String> {
        let negated = self.eat("^");
        let mut members = String::new();
        while !self.eat("]") {
            let first = self.class_atom()?;
            if self.rest.starts_with("-]") || !self.eat("-") {
                members.push_str(&first.in_class());
                continue;
            }
            match (first, self.class_atom()?) {
                (Atom::Unit(start), Atom::Unit(end)) if start > end => {
                    return Err("a range in a class is out of order".into());
                }
                (Atom::Unit(start), Atom::Unit(end)) => members.push_str(&range(start, end)),
                (first, last) => members.extend([
                    first.in_class(),
                    Atom::Unit('-'.into()).in_class(),
                    last.in_class(),
                ]),
            }
        }
        self.push_class(negated, &members);
        Ok(())
    }

    fn class_atom(&mut self) -> Result<Atom, String> {
        match self.next().ok_or("a closing ] is missing")? {
            '\\' => self.escaped_atom(),
            literal => Ok(Atom::Unit(literal.into())),
        }
    }

    fn atom(&mut self, atom: Atom) {
        match (&atom, atom.in_class()) {
            (Atom::Unit(_), literal) if !literal.is_empty() => self.output.push_str(&literal),
            (_, members) => self.push_class(false, &members),
        }
    }

    /// Rust has no empty class, so that is spelled as the complement of everything.
    fn push_class(&mut self, negated: bool, members: &str) {
        let (negated, members) =
            if members.is_empty() { (!negated, EVERYTHING) } else { (negated, members) };
        let _ = write!(self.output, "[{}{members}]", if negated { "^" } else { "" });
    }
}

impl Atom {
    fn in_class(&self) -> String {
        match self {
            Self::Unit(unit) => range(*unit, *unit),
            Self::Set(members) => members.clone(),
        }
    }
}

/// The range without surrogates, which no Rust string holds.
fn range(start: u32, end: u32) -> String {
    let spell = |character: char| match character {
        '0'..='9' | 'a'..='z' | 'A'..='Z' | '_' | '/' | '@' | ',' => character.to_string(),
        '.' | '-' | '+' | '*' | '?' | '$' | '(' | ')' | '[' | ']' | '{' | '}' | '|' | '\\'
        | '^' => format!("\\{character}"),
        _ => format!("\\x{{{:X}}}", u32::from(character)),
    };
    let start = char::from_u32(start).unwrap_or('\u{E000}');
    let end = char::from_u32(end).unwrap_or('\u{D7FF}');
    match start.cmp(&end) {
        std::cmp::Ordering::Less => format!("{}-{}", spell(start), spell(end)),
        std::cmp::Ordering::Equal => spell(start),
        std::cmp::Ordering::Greater => String::new(),
    }
}
