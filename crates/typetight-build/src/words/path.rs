//! The steps from a root or a definition to a place, and the names that they make.

use super::wording::singular;
use crate::identifiers::RESERVED_TYPES;

/// A longer name loses steps from its middle.
pub(super) const LENGTH: usize = 48;

/// Steps that say which part of a value it is, and nothing of what that means.
const BLAND: &str = "Array Base Boolean Else Entry Integer Item Key Known Matching Null Number Object \
                     Other Parameter String Then Value";

/// Beside a glob import of the module, these would hide what most programs use.
const WELL_KNOWN: &str = "Clone Copy Debug Document Drop Eq Error Iterator Maybe Send Sync Type";

#[derive(Clone)]
pub struct NamePath {
    steps: Vec<String>,
    /// The last step with a title, and that title. It takes the place of all up to there.
    title: Option<(usize, String)>,
    /// Whether it starts at the schema that the whole module is for.
    is_in_module: bool,
    /// Whether it starts at one of the many schemas of an API description or a CRD.
    pub(super) is_in_collection: bool,
    /// Whether the last step is the label of a branch, which is no word of the schema's.
    ends_in_label: bool,
}

impl NamePath {
    pub fn new(name: String) -> Self {
        Self {
            steps: vec![name],
            title: None,
            is_in_module: false,
            is_in_collection: false,
            ends_in_label: false,
        }
    }

    pub(super) fn of_module(name: String) -> Self {
        Self { is_in_module: true, ..Self::new(name) }
    }

    pub(super) fn push(&mut self, step: impl Into<String>) {
        self.steps.push(step.into());
        self.ends_in_label = false;
    }

    pub(super) fn push_label(&mut self, label: String) {
        self.steps.push(label);
        self.ends_in_label = true;
    }

    /// Gives the last step a title.
    pub(super) fn prefer(&mut self, title: String) {
        self.title = Some((self.steps.len() - 1, title));
    }

    pub fn depth(&self) -> usize {
        self.steps.len()
    }

    pub(super) fn last_step(&self) -> &str {
        self.steps.last().map_or("", String::as_str)
    }

    /// The step before the last, unless that is the first.
    pub(super) fn holder_step(&self) -> Option<&str> {
        self.steps[1..].iter().nth_back(1).map(String::as_str)
    }

    /// Every step as it is.
    pub fn full_name(&self) -> String {
        self.steps.concat()
    }

    /// The names for this place, the best first. Each ends in the last word of its path.
    pub fn place_names(&self) -> Vec<String> {
        let steps = spoken(&self.steps);
        let mut names = Vec::new();
        if let Some(titled) = self.steps_from_title() {
            names.push(shortened(&titled, 0));
        }
        // Every type of the module would have the root's name in front.
        if self.is_in_module && steps.get(1).is_some_and(|first| !is_bland(first)) {
            names.push(shortened(&steps[1..], 0));
        }
        names.retain(|name| stands_alone(name));
        names.extend((0..steps.len().min(5)).map(|more| shortened(&steps, more)));
        names.extend([steps.concat(), singularised(&self.steps).concat(), self.full_name()]);
        names.dedup();
        names
    }

    /// What the schema calls the value, apart from where it stands: by its title, or its property.
    /// Then the same with ever more of the path.
    pub fn words(&self) -> Vec<String> {
        let mut words = Vec::new();
        if let Some(titled) = self.steps_from_title()
            && last_word(&titled).is_none()
        {
            words.push(titled.concat());
        }
        let steps = spoken(&self.steps);
        for start in (1..=last_word(&steps).unwrap_or(0)).rev() {
            if !is_bland(&steps[start]) {
                words.push(steps[start..].concat());
            }
        }
        if self.ends_in_label && !self.ends_in_title() {
            words.retain(|word| word != self.last_step());
        }
        words
    }

    fn ends_in_title(&self) -> bool {
        self.steps_from_title().is_some_and(|titled| titled.len() == 1)
    }

    /// Whether one word of the schema names the value well: its title, or a property near the top
    /// of a schema that has its file to itself.
    pub(super) fn is_told_by_a_word(&self) -> bool {
        self.ends_in_title() || (!self.is_in_collection && last_word(&self.steps) <= Some(2))
    }

    pub(super) fn first_step(&self) -> &str {
        &self.steps[0]
    }

    /// The last word for what holds the value: `Issue`, for the `state` of an `issue`.
    pub(super) fn holder_word(&self) -> String {
        let steps = spoken(&self.steps);
        let before = &steps[..last_word(&steps).unwrap_or(1)];
        before[last_word(before).unwrap_or(0)].clone()
    }

    /// A title such as `Other` names a variant well, and a type badly.
    fn steps_from_title(&self) -> Option<Vec<String>> {
        let (step, title) = self.title.as_ref()?;
        if is_bland(title) || !stands_alone(title) {
            return None;
        }
        Some(spoken(&[std::slice::from_ref(title), &self.steps[step + 1..]].concat()))
    }
}

/// Whether a name can do without what it is a part of.
pub fn stands_alone(name: &str) -> bool {
    !RESERVED_TYPES.contains(&name) && !WELL_KNOWN.split(' ').any(|known| known == name)
}

pub(super) fn is_bland(step: &str) -> bool {
    let is_listed = |word: &str| BLAND.split(' ').any(|bland| bland == word);
    let word = step.trim_end_matches(char::is_numeric);
    !step.starts_with(char::is_alphabetic)
        || is_listed(word)
        || word.split_once("Or").is_some_and(|(left, right)| is_listed(left) && is_listed(right))
}

/// Where the last step that means something is, apart from the first.
fn last_word(steps: &[String]) -> Option<usize> {
    steps.iter().rposition(|step| !is_bland(step)).filter(|&position| position > 0)
}

/// A long name keeps its first step, all from its last word on, and `more` steps before that.
fn shortened(steps: &[String], more: usize) -> String {
    let fewest = last_word(steps).map_or(steps.len(), |word| steps.len() - word + 1) + more;
    let mut length: usize = steps.iter().map(String::len).sum();
    let mut dropped = 0;
    while steps.len() - dropped > fewest && length > LENGTH {
        dropped += 1;
        length -= steps[dropped].len();
    }
    steps[0].clone() + &steps[1 + dropped..].concat()
}

fn spoken(steps: &[String]) -> Vec<String> {
    without_repeats(singularised(steps))
}

/// An item of `Rules` is a `Rule`.
fn singularised(steps: &[String]) -> Vec<String> {
    let mut kept: Vec<String> = Vec::new();
    for step in steps {
        drop_kind(&mut kept);
        if matches!(step.as_str(), "Item" | "Entry")
            && let Some(last) = kept.last_mut()
            && let Some(one) = singular(last)
        {
            *last = one;
        } else {
            kept.push(step.clone());
        }
    }
    kept
}

/// A step that starts with the one before it takes its place: `Plan` and `PlanEntry`.
fn without_repeats(steps: Vec<String>) -> Vec<String> {
    let mut kept: Vec<String> = Vec::new();
    for step in steps {
        drop_kind(&mut kept);
        // `ItemItem` must stay, and so must a repeat that would leave only the holder's own name.
        let must_stay = matches!(step.as_str(), "Item" | "Value") || kept == [step.as_str()];
        let repeats = |last: &mut String| {
            step.strip_prefix(&*last).is_some_and(|rest| !rest.starts_with(char::is_lowercase))
        };
        if !must_stay {
            kept.pop_if(repeats);
        }
        kept.push(step);
    }
    kept
}

/// `Object` and `Array` name variants, and are left out of the names of their parts.
fn drop_kind(steps: &mut Vec<String>) {
    if steps.len() > 1 {
        steps.pop_if(|last| matches!(last.as_str(), "Object" | "Array"));
    }
}
