//! The steps from a root or a definition to a subschema, and the names that they make.

#[derive(Clone)]
pub struct NamePath {
    pub(super) steps: Vec<String>,
    /// The last step with a title, and that title. It takes the place of all up to there.
    pub(super) title: Option<(usize, String)>,
    /// Whether it starts at the schema that the whole module is for.
    pub(super) is_in_module: bool,
    ends_in_label: bool,
}

impl NamePath {
    /// A name that the generator makes up is kept within this, where its path has a middle to lose.
    pub const SHORT: usize = 40;
    const LONG: usize = 56;

    pub fn new(name: String) -> Self {
        Self { steps: vec![name], title: None, is_in_module: false, ends_in_label: false }
    }

    pub fn of_module(name: String) -> Self {
        Self { is_in_module: true, ..Self::new(name) }
    }

    pub fn then(&self, step: &str) -> Self {
        let mut path = self.clone();
        path.steps.push(step.to_owned());
        Self { ends_in_label: false, ..path }
    }

    /// Notes that the last step is the label of a variant.
    pub fn labelled(self) -> Self {
        Self { ends_in_label: true, ..self }
    }

    pub fn ends_in_label(&self) -> bool {
        self.ends_in_label
    }

    /// Names the last step as a title would.
    pub fn prefer(&mut self, name: String) {
        self.title = Some((self.steps.len() - 1, name));
    }

    pub fn depth(&self) -> usize {
        self.steps.len()
    }

    /// Whether it starts at another version of the other's definition: `RouteV1beta1` and `Route`.
    pub fn is_in_version_of(&self, other: &Self) -> bool {
        let version =
            self.steps[0].strip_prefix(&other.steps[0]).and_then(|rest| rest.strip_prefix('V'));
        version.is_some_and(|version| version.starts_with(char::is_numeric))
    }

    pub fn is_titled(&self) -> bool {
        self.title.as_ref().is_some_and(|(step, _)| step + 1 == self.steps.len())
    }

    /// The whole path, without the middle where it gets very long.
    pub fn long_name(&self) -> String {
        shortened(self.steps.iter().map(String::as_str).collect(), 3, Self::LONG)
    }

    /// The path from the nearest title.
    pub fn short_name(&self) -> String {
        let (start, first) =
            self.title.as_ref().map_or((0, &self.steps[0]), |(step, title)| (*step, title));
        shortened(
            without_repeats([first].into_iter().chain(&self.steps[start + 1..])),
            2,
            Self::SHORT,
        )
    }

    /// The names to fall back on, each with more of the path than the one before.
    pub fn longer_names(&self) -> Vec<String> {
        let steps = without_repeats(self.steps.iter());
        let shortest = shortened(steps.clone(), 2, Self::SHORT);
        let longer =
            (3..=steps.len().min(6)).map(|kept| shortened(steps.clone(), kept, Self::SHORT));
        [shortest].into_iter().chain(longer).chain([steps.concat(), self.steps.concat()]).collect()
    }

    /// The last steps that all the paths have, if those say more than "an item" or "an object".
    pub fn common_end(paths: &[&Self]) -> Option<String> {
        const BLAND: [&str; 9] =
            ["Item", "Value", "Key", "Object", "Array", "String", "Number", "Integer", "Other"];
        let first = &paths.first()?.steps;
        let shared = |path: &&Self| {
            path.steps[1..]
                .iter()
                .rev()
                .zip(first[1..].iter().rev())
                .take_while(|(own, other)| own == other)
                .count()
        };
        let end = &first[first.len() - paths.iter().map(shared).min()?..];
        let start = end.iter().position(|step| {
            !BLAND.contains(&step.as_str()) && step.starts_with(char::is_alphabetic)
        })?;
        Some(shortened(without_repeats(end[start..].iter()), 2, Self::SHORT))
    }
}

/// A step that starts with the one before it takes its place: `Plan` and `PlanEntry`.
pub(super) fn without_repeats<'a>(steps: impl Iterator<Item = &'a String>) -> Vec<&'a str> {
    let mut kept: Vec<&str> = Vec::new();
    for step in steps {
        // `Object` and `Array` name variants, and are left out of the names of their parts.
        if kept.len() > 1 {
            kept.pop_if(|last| matches!(*last, "Object" | "Array"));
        }
        let repeats = |last: &mut &str| {
            step.strip_prefix(*last).is_some_and(|rest| !rest.starts_with(char::is_lowercase))
        };
        // `ItemItem` must stay, and so must a repeat that would leave only the holder's own name.
        if !matches!(step.as_str(), "Item" | "Value")
            && (kept.len() > 1 || kept.last() != Some(&step.as_str()))
        {
            kept.pop_if(repeats);
        }
        kept.push(step);
    }
    kept
}

pub(super) fn shortened(mut steps: Vec<&str>, fewest: usize, length: usize) -> String {
    while steps.len() > fewest && steps.concat().len() > length {
        steps.remove(1);
    }
    steps.concat()
}
