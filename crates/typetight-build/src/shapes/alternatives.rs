//! From the candidates of a union to the variants that a person would write.

use std::collections::HashSet;
use std::rc::Rc;

use serde_json::Value;
use typetight_runtime::__private::{AsJson, Types};
use typetight_schema::model::{Atom, Keyword, canonical};

use super::Shaper;
use super::goals::Goal;
use super::sketches::{Preview, Sketch};
use super::unions::{Candidate, Candidates};
use crate::ir::{Choice, Form, Listed, Origin, Part, Ty, Variant, is_dispatched};

/// How many structs and enums are searched for a member without values. It ends the search in a
/// type that holds itself.
const EMPTINESS_BUDGET: usize = 100;

/// All of a union but the types that its variants hold.
pub struct Alternatives {
    pub list: Vec<Alternative>,
    pub tag: Option<String>,
    pub source: Option<Atom>,
    /// The keyword that is left to check.
    pub check: Option<Atom>,
}

#[derive(Clone)]
pub struct Alternative {
    pub variant: Variant,
    /// What the variant holds, unless its type is known.
    pub content: Option<Content>,
}

#[derive(Clone)]
pub struct Content {
    pub goal: Goal,
    pub origin: Origin,
}

impl Alternatives {
    fn is_dispatched(&self) -> bool {
        let variants = Vec::from_iter(self.list.iter().map(|alternative| &alternative.variant));
        is_dispatched(&variants, self.tag.is_some())
    }

    pub fn count_objects(&self) -> usize {
        self.list
            .iter()
            .filter(|alternative| alternative.variant.types.contains(Types::OBJECT))
            .count()
    }
}

impl Alternative {
    pub fn of_value(listed: &Listed) -> Self {
        let Listed { value, mentions, description, deprecation, .. } = listed.clone();
        let types = Types::of(value.as_json());
        let variant = Variant::new(Choice::Value(mentions), Form::Constant(value), types);
        Self { variant: Variant { description, deprecation, ..variant }, content: None }
    }

    pub fn constant(&self) -> Option<&Value> {
        if let Form::Constant(value) = &self.variant.form { Some(value) } else { None }
    }
}

impl Shaper<'_> {
    pub(super) fn alternatives_of(
        &mut self,
        goal: &Goal,
        origin: &Origin,
        candidates: &Candidates,
    ) -> Rc<Alternatives> {
        let key = (goal.clone(), origin.clone());
        if let Some(alternatives) = self.alternatives.get(&key) {
            return alternatives.clone();
        }
        let alternatives = Rc::new(self.list_alternatives(candidates, origin));
        self.alternatives.insert(key, alternatives.clone());
        alternatives
    }

    pub(super) fn list_alternatives(
        &mut self,
        candidates: &Candidates,
        origin: &Origin,
    ) -> Alternatives {
        let Candidates { list, tag, source, check, are_cases: _ } = candidates;
        let list = list.iter().map(|candidate| self.place_candidate(candidate, origin)).collect();
        let mut union = Alternatives { list, tag: tag.clone(), source: *source, check: *check };

        self.fold_constant_objects(&mut union);
        self.fold_keyed_objects(&mut union);
        // Decoding takes the first variant that fits, so "exactly one" is left to check.
        let is_one_of =
            source.is_some_and(|source| matches!(self.model[source], Keyword::OneOf(_)));
        let one_of = if is_one_of && !union.is_dispatched() { *source } else { None };
        self.spread_inline_enums(&mut union);
        self.drop_impossible(&mut union, one_of.or(*check));
        if union.source.is_none() || !union.is_dispatched() {
            union.check = union.check.or(one_of);
        }
        self.open_listed_values(&mut union);
        union
    }

    fn place_candidate(&self, candidate: &Candidate, union: &Origin) -> Alternative {
        let variant = candidate.variant.clone();
        let mut origin = union.then(Part::Variant(variant.choice.clone()));
        if let Choice::Branch { keyword, position } = variant.choice {
            let branch = self.outline.alternative(keyword, position);
            if self.choices.type_name(self.model, branch).is_some() {
                origin = self.outline.origin(branch);
            }
        }
        Alternative {
            variant,
            content: candidate.goal.clone().map(|goal| Content { goal, origin }),
        }
    }

    /// What a variant holds, if that is its whole value.
    pub(super) fn preview_plain(&mut self, alternative: &Alternative) -> Option<Preview> {
        let content = alternative.content.as_ref()?;
        matches!(alternative.variant.form, Form::Plain | Form::Rest)
            .then(|| self.preview(content.goal.clone(), &content.origin))
    }

    /// A closed object with nothing but its tag is one value, so its variant holds nothing.
    fn fold_constant_objects(&mut self, union: &mut Alternatives) {
        for alternative in &mut union.list {
            if let Some(preview) = self.preview_plain(alternative)
                && let Some(members) = self.members_of_plain_record(&preview)
                && members.properties.is_empty()
                && members.others.is_empty()
                && members.left.is_empty()
                && !members.fixed.is_empty()
            {
                alternative.variant.form = Form::Constant(members.fixed.iter().cloned().collect());
                alternative.content = None;
            }
        }
    }

    /// An inline enum within a union gives up its variants.
    fn spread_inline_enums(&mut self, union: &mut Alternatives) {
        let mut constants = HashSet::new();
        for alternative in std::mem::take(&mut union.list) {
            for part in self.parts_of(&alternative).unwrap_or_else(|| vec![alternative]) {
                if part.constant().is_none_or(|value| constants.insert(canonical(value))) {
                    union.list.push(part);
                } else {
                    // Two branches list the value, so the variants no longer mirror the branches.
                    union.source = None;
                }
            }
        }
    }

    /// The alternatives that stand for one whose inline type would itself be an enum.
    fn parts_of(&mut self, alternative: &Alternative) -> Option<Vec<Alternative>> {
        let whole = &alternative.variant;
        let preview = self.preview_plain(alternative).filter(Preview::is_absorbable)?;
        let mut parts = match &*preview.sketch {
            Sketch::Listed(values) => values.iter().map(Alternative::of_value).collect(),
            Sketch::Union(candidates) => {
                let inner = self.alternatives_of(&preview.goal, &preview.origin, candidates);
                if inner.check.is_some() || inner.count_objects() > 1 {
                    return None;
                }
                inner.list.clone()
            }
            _ => return None,
        };
        if let [only] = &mut parts[..] {
            only.variant.description =
                only.variant.description.take().or(whole.description.clone());
        }
        parts.retain(|part| part.variant.types.overlaps(whole.types));
        for Alternative { variant, .. } in &mut parts {
            variant.types = variant.types.and(whole.types);
            variant.branch = None;
            variant.tags.clear();
            if variant.types.contains(Types::OBJECT) {
                variant.tags.clone_from(&whole.tags);
            }
        }
        (!parts.is_empty()).then_some(parts)
    }

    /// No variant is left that cannot be built, or that `check` refuses.
    fn drop_impossible(&mut self, union: &mut Alternatives, check: Option<Atom>) {
        let (possible, impossible): (Vec<_>, Vec<_>) =
            union.list.drain(..).partition(|alternative| {
                match (alternative.constant(), &alternative.content) {
                    (Some(value), _) => check
                        .is_none_or(|check| self.model.atom_accepts(check, value) != Some(false)),
                    (None, Some(content)) => {
                        !self.has_no_value(&content.goal, &mut { EMPTINESS_BUDGET })
                    }
                    (None, None) => true,
                }
            });
        if possible.is_empty() {
            union.list = impossible;
            return;
        }
        if impossible.iter().any(|alternative| alternative.variant.is_unit()) {
            // Another variant would take that value, so the check that refuses it must stay.
            union.source = None;
        }
        union.list = possible;
    }

    fn has_no_value(&mut self, goal: &Goal, budget: &mut usize) -> bool {
        let preview = self.preview_anywhere(goal.clone());
        if *budget == 0 || preview.is_optional {
            return false;
        }
        match &*preview.sketch {
            Sketch::Record => {
                *budget -= 1;
                let members = self.members(&preview.goal);
                let mut required =
                    members.properties.iter().filter(|property| property.is_required);
                required
                    .any(|property| self.has_no_value(&Goal::of(property.nodes.clone()), budget))
            }
            Sketch::Union(candidates) => {
                *budget -= 1;
                let mut goals = candidates.list.iter().map(|candidate| candidate.goal.as_ref());
                goals.all(|goal| goal.is_some_and(|goal| self.has_no_value(goal, budget)))
            }
            _ => preview.is(&Ty::Never),
        }
    }
}
