//! Matching simple patterns byte by byte, with no regex crate.

/// Part of a pattern that is anchored at the start and never has to give back what it matched.
pub enum Step {
    Literal(String),
    /// As many characters of the class as there are, within the count.
    Run(Class, Count),
    /// The first alternative that matches.
    Either(Vec<Vec<Step>>),
    /// As many repetitions as there are, within the count.
    Repeat(Vec<Step>, Count),
    End,
    /// A look-ahead: whether the steps match here must be as given.
    Ahead(Vec<Step>, bool),
    /// The rest is two parts, each with its steps. The count is that of the second part's bytes.
    Split(Vec<Step>, Vec<Step>, Count),
}

/// The least and the most repetitions.
pub type Count = (usize, Option<usize>);

/// A set of characters.
#[derive(Clone)]
pub struct Class {
    ranges: Vec<(char, char)>,
    /// Whether each byte is a member on its own, as only those of ASCII can be.
    members: Box<[bool; 256]>,
}

impl Class {
    pub fn new(ranges: Vec<(char, char)>) -> Self {
        let has = |byte: usize| byte < 0x80 && contains(&ranges, char::from(byte as u8));
        Self { members: Box::new(std::array::from_fn(has)), ranges }
    }

    pub fn ranges(&self) -> &Vec<(char, char)> {
        &self.ranges
    }

    /// What is left after as many members as the count allows.
    #[inline]
    fn pass<'a>(&self, mut rest: &'a str, (least, most): Count) -> Option<&'a str> {
        let most = most.unwrap_or(usize::MAX);
        let mut count = 0;
        loop {
            let length = self.ascii_run(&rest.as_bytes()[..rest.len().min(most - count)]);
            rest = rest.get(length..)?;
            count += length;
            let mut after = rest.chars();
            let is_member = |next: char| !next.is_ascii() && contains(&self.ranges, next);
            if count == most || !after.next().is_some_and(is_member) {
                return (count >= least).then_some(rest);
            }
            rest = after.as_str();
            count += 1;
        }
    }

    /// How many bytes at the start are members. It branches once for every eight.
    #[inline]
    fn ascii_run(&self, bytes: &[u8]) -> usize {
        let has = |byte: &u8| self.members[usize::from(*byte)];
        let has_all = |chunk: &&[u8; 8]| chunk.iter().fold(true, |all, byte| all & has(byte));
        let whole = 8 * bytes.as_chunks().0.iter().take_while(has_all).count();
        whole + bytes[whole..].iter().take_while(|byte| has(byte)).count()
    }
}

fn contains(ranges: &[(char, char)], member: char) -> bool {
    ranges.iter().any(|&(first, last)| (first..=last).contains(&member))
}

/// What is left of `rest` after the steps, if they match.
pub(super) fn advance<'a>(steps: &[Step], mut rest: &'a str) -> Option<&'a str> {
    for step in steps {
        rest = match step {
            Step::Literal(literal) => {
                // Literals are short, so a loop beats a call to `memcmp`.
                let (head, tail) = rest.split_at_checked(literal.len())?;
                head.bytes().zip(literal.bytes()).all(|(a, b)| a == b).then_some(tail)?
            }
            Step::Run(class, count) => class.pass(rest, *count)?,
            Step::Either(options) => options.iter().find_map(|option| advance(option, rest))?,
            Step::Repeat(body, count) => {
                let mut done = 0;
                while done < count.1.unwrap_or(usize::MAX)
                    && let Some(after) = advance(body, rest)
                {
                    rest = after;
                    done += 1;
                }
                (done >= count.0).then_some(rest)?
            }
            Step::End => rest.is_empty().then_some(rest)?,
            Step::Ahead(body, is_wanted) => {
                (advance(body, rest).is_some() == *is_wanted).then_some(rest)?
            }
            Step::Split(head, tail, count) => splits(head, tail, *count, rest).then_some("")?,
        };
    }
    Some(rest)
}

fn splits(head: &[Step], tail: &[Step], (least, most): Count, text: &str) -> bool {
    let lengths = least..=most.unwrap_or(usize::MAX).min(text.len());
    let mut parts = lengths.filter_map(|length| text.split_at_checked(text.len() - length));
    parts.any(|(start, end)| advance(tail, end).is_some() && advance(head, start).is_some())
}
