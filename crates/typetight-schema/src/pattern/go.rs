//! Go's regular expressions, which Kubernetes matches with, spelled as ECMA-262's.
//!
//! What both read alike stays as it is, since messages quote the pattern.

const POSIX_CLASSES: [(&str, &[(u8, u8)]); 14] = [
    ("alnum", &[(b'0', b'9'), (b'A', b'Z'), (b'a', b'z')]),
    ("alpha", &[(b'A', b'Z'), (b'a', b'z')]),
    ("ascii", &[(0, 0x7f)]),
    ("blank", &[(b'\t', b'\t'), (b' ', b' ')]),
    ("cntrl", &[(0, 0x1f), (0x7f, 0x7f)]),
    ("digit", &[(b'0', b'9')]),
    ("graph", &[(b'!', b'~')]),
    ("lower", &[(b'a', b'z')]),
    ("print", &[(b' ', b'~')]),
    ("punct", &[(b'!', b'/'), (b':', b'@'), (b'[', b'`'), (b'{', b'~')]),
    ("space", &[(b'\t', b'\r'), (b' ', b' ')]),
    ("upper", &[(b'A', b'Z')]),
    ("word", &[(b'0', b'9'), (b'A', b'Z'), (b'_', b'_'), (b'a', b'z')]),
    ("xdigit", &[(b'0', b'9'), (b'A', b'F'), (b'a', b'f')]),
];
/// Go's `\s` has no vertical tab, and nothing outside ASCII.
const SPACES: &[(u8, u8)] = &[(b'\t', b'\n'), (b'\x0c', b'\r'), (b' ', b' ')];

#[derive(Clone, Copy, Default)]
struct Group {
    ignores_case: bool,
    dot_is_all: bool,
    is_multiline: bool,
    /// Whether the rest of the group stands in a group of its own, which says how case counts.
    is_wrapped: bool,
}

impl Group {
    fn case_opener(self) -> &'static str {
        if self.ignores_case { "(?i:" } else { "(?-i:" }
    }
}

struct Speller<'p> {
    rest: &'p str,
    text: String,
}

/// A pattern that Go refuses comes out as something, which the next stage may refuse in its turn.
pub fn from_go(source: &str) -> String {
    let mut speller = Speller { rest: source, text: String::new() };
    let (mut group, mut outer) = (Group::default(), Vec::new());
    while let Some(next) = speller.next() {
        match next {
            '\\' => speller.escape(false),
            '[' => speller.class(),
            '.' if group.dot_is_all => speller.text += r"[\s\S]",
            '.' => speller.text += r"[^\n]",
            '^' if group.is_multiline => speller.text += r"(?<![^\n])",
            '$' if group.is_multiline => speller.text += r"(?![^\n])",
            '|' if group.is_wrapped => speller.text.extend([")|", group.case_opener()]),
            '(' => speller.open(&mut group, &mut outer),
            ')' => {
                speller.text += if group.is_wrapped { "))" } else { ")" };
                group = outer.pop().unwrap_or_default();
            }
            other => speller.text.push(other),
        }
    }
    speller.text + if group.is_wrapped { ")" } else { "" }
}

impl<'p> Speller<'p> {
    fn next(&mut self) -> Option<char> {
        let mut characters = self.rest.chars();
        let next = characters.next();
        self.rest = characters.as_str();
        next
    }

    fn skip(&mut self, prefix: &str) -> bool {
        self.rest.strip_prefix(prefix).map(|rest| self.rest = rest).is_some()
    }

    fn until(&mut self, end: &str) -> &'p str {
        let (taken, rest) = self.rest.split_once(end).unwrap_or((self.rest, ""));
        self.rest = rest;
        taken
    }

    fn open(&mut self, group: &mut Group, outer: &mut Vec<Group>) {
        let mut inner = Group { is_wrapped: false, ..*group };
        let flags = self.rest.strip_prefix('?').and_then(|rest| {
            let (flags, rest) = rest.split_at(rest.find(|own| !"imsU-".contains(own))?);
            rest.starts_with([':', ')']).then_some((flags, rest))
        });
        let Some((flags, rest)) = flags else {
            let is_named = self.skip("?P<");
            self.text += if is_named { "(?<" } else { "(" };
            return outer.push(std::mem::replace(group, inner));
        };
        self.rest = &rest[1..];
        let (set, cleared) = flags.split_once('-').unwrap_or((flags, ""));
        let is_on = |flag, before| !cleared.contains(flag) && (before || set.contains(flag));
        inner.ignores_case = is_on('i', inner.ignores_case);
        inner.dot_is_all = is_on('s', inner.dot_is_all);
        inner.is_multiline = is_on('m', inner.is_multiline);
        let changes_case = inner.ignores_case != group.ignores_case;
        if rest.starts_with(':') {
            self.text += if changes_case { inner.case_opener() } else { "(?:" };
            return outer.push(std::mem::replace(group, inner));
        }
        if changes_case {
            self.text.extend([if group.is_wrapped { ")" } else { "" }, inner.case_opener()]);
        }
        *group = Group { is_wrapped: group.is_wrapped || changes_case, ..inner };
    }

    fn class(&mut self) {
        let is_negated = self.skip("^");
        self.text += if is_negated { "[^" } else { "[" };
        if self.skip("]") {
            self.text += r"\]";
        }
        while let Some(next) = self.next() {
            match next {
                ']' => return self.text.push(']'),
                '\\' => self.escape(true),
                '[' if self.posix_class() => {}
                other => self.text.push(other),
            }
        }
    }

    fn posix_class(&mut self) -> bool {
        POSIX_CLASSES.iter().any(|(name, ranges)| {
            let is_negated = self.skip(&format!(":^{name}:]"));
            let is_named = is_negated || self.skip(&format!(":{name}:]"));
            self.text.extend(is_named.then(|| members(ranges, is_negated)));
            is_named
        })
    }

    fn escape(&mut self, is_in_class: bool) {
        let spelled = match self.next() {
            Some('A') => "^".into(),
            Some('z') => "$".into(),
            Some('a') => r"\x07".into(),
            Some('Q') => regex_syntax::escape(self.until(r"\E")),
            Some(letter @ ('s' | 'S')) if is_in_class => members(SPACES, letter == 'S'),
            Some('s') => format!("[{}]", members(SPACES, false)),
            Some('S') => format!("[^{}]", members(SPACES, false)),
            Some('x') if self.skip("{") => format!(r"\u{{{}}}", self.until("}")),
            Some(letter @ ('p' | 'P')) => {
                let name: String = if self.skip("{") {
                    self.until("}").into()
                } else {
                    self.next().into_iter().collect()
                };
                let is_negated = (letter == 'P') != name.starts_with('^');
                format!(
                    r"\{}{{{}}}",
                    if is_negated { 'P' } else { 'p' },
                    name.trim_start_matches('^')
                )
            }
            Some(first @ '0'..='7') => {
                let count =
                    self.rest.bytes().take(2).take_while(|own| (b'0'..=b'7').contains(own)).count();
                let digits = [first].into_iter().chain((0..count).filter_map(|_| self.next()));
                let code =
                    digits.fold(0, |code, digit| 8 * code + u32::from(digit) - u32::from('0'));
                format!(r"\u{{{code:x}}}")
            }
            other => ['\\'].into_iter().chain(other).collect(),
        };
        self.text += &spelled;
    }
}

/// The inside of a class with these ranges, or with all other characters.
fn members(ranges: &[(u8, u8)], is_negated: bool) -> String {
    let spell = |byte: u8| match byte {
        b'\t' | b'\n' | b'\r' | b' ' => byte.escape_ascii().to_string(),
        _ if byte.is_ascii_alphanumeric() => char::from(byte).into(),
        _ => format!(r"\x{byte:02x}"),
    };
    let range = |(first, last)| {
        if first == last { spell(first) } else { format!("{}-{}", spell(first), spell(last)) }
    };
    if !is_negated {
        return ranges.iter().copied().map(range).collect();
    }
    let (mut text, mut start) = (String::new(), 0);
    for &(first, last) in ranges {
        text.extend((first > start).then(|| range((start, first - 1))));
        start = last + 1;
    }
    text + &spell(start) + r"-\u{10ffff}"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn patterns_mean_what_go_says() {
        let cases: &[(&str, &[&str], &[&str])] = &[
            (r"^[\pL\pN]+\p{^Greek}$", &["é1a"], &["pL-a", "aλ"]),
            (r"^[^]]+[]]$", &["a]"], &["]]"]),
            (r"^[^[:cntrl:]][[:^alpha:]][[:punct:]]$", &["aé]"], &["\t1!", "ab!"]),
            (r"\A\x{41}\101\Q1.0\E\z", &["AA1.0"], &["AA1x0"]),
            (r"^.(?s:.).$", &["\r\na"], &["\naa", "aa\n"]),
            (r"(?m)^a$", &["b\na\nc"], &["b\ra"]),
            (r"^\S[\S]\s[\s]$", &["\u{a0}\u{b} \t"], &["aa\u{a0} ", "a   "]),
            (r"^(a(?i)b|c)d$", &["aBd", "Cd"], &["Abd", "cD"]),
            (r"(?i)^(?P<x>a)(?-i)b$|^c$", &["Ab", "c"], &["aB", "C"]),
        ];
        for (source, matching, others) in cases {
            let pattern = crate::pattern::compile(&from_go(source)).unwrap();
            matching.iter().for_each(|text| assert!(pattern.matches(text), "{source} on {text:?}"));
            others.iter().for_each(|text| assert!(!pattern.matches(text), "{source} on {text:?}"));
        }
        assert_eq!(from_go(r"^[a-z.]([-\w]*\.)?$"), r"^[a-z.]([-\w]*\.)?$");
    }
}
