//! Matching simple patterns byte by byte, with no regex crate.

/// Part of a pattern that is anchored at the start and never has to give back what it matched.
pub enum Step {
    Literal(String),
    /// As many bytes of the class as there are, within the count.
    Run(Class, Count),
    /// The first alternative that matches.
    Either(Vec<Vec<Step>>),
    /// As many repetitions as there are, within the count.
    Repeat(Vec<Step>, Count),
    End,
}

/// The least and the most repetitions.
pub type Count = (usize, Option<usize>);

/// A set of ASCII characters.
#[derive(Clone)]
pub struct Class {
    ranges: Vec<(char, char)>,
    members: Box<[bool; 256]>,
}

impl Class {
    pub fn new(ranges: Vec<(char, char)>) -> Self {
        let has = |byte: usize| {
            ranges.iter().any(|&(first, last)| (first as usize..=last as usize).contains(&byte))
        };
        Self { members: Box::new(std::array::from_fn(has)), ranges }
    }

    pub fn ranges(&self) -> &Vec<(char, char)> {
        &self.ranges
    }

    /// How many bytes at the start are members. It branches once for every eight.
    #[inline]
    fn run(&self, bytes: &[u8]) -> usize {
        let has = |byte: &u8| self.members[usize::from(*byte)];
        let has_all = |chunk: &&[u8; 8]| chunk.iter().fold(true, |all, byte| all & has(byte));
        let whole = 8 * bytes.as_chunks().0.iter().take_while(has_all).count();
        whole + bytes[whole..].iter().take_while(|byte| has(byte)).count()
    }
}

/// What is left of `rest` after the steps, if they match.
pub(super) fn advance<'a>(steps: &[Step], mut rest: &'a [u8]) -> Option<&'a [u8]> {
    for step in steps {
        rest = match step {
            Step::Literal(literal) => {
                // Literals are short, so a loop beats a call to `memcmp`.
                let (head, tail) = rest.split_at_checked(literal.len())?;
                head.iter().zip(literal.as_bytes()).all(|(a, b)| a == b).then_some(tail)?
            }
            Step::Run(class, count) => {
                let window = &rest[..rest.len().min(count.1.unwrap_or(usize::MAX))];
                let length = class.run(window);
                (length >= count.0).then(|| &rest[length..])?
            }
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
        };
    }
    Some(rest)
}
