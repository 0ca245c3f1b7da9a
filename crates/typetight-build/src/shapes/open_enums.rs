//! Unions that list some values, and take others of the same type too.

use std::collections::HashSet;

use serde_json::Value;
use typetight_runtime::__private::Types;
use typetight_schema::model::{Atom, Keyword, canonical};

use super::Shaper;
use super::alternatives::{Alternative, Alternatives};
use super::listed::listed_by;
use super::sketches::Sketch;
use crate::ir::{Choice, Form, Ty, Variant};

impl Shaper<'_> {
    pub(super) fn open_listed_values(&mut self, union: &mut Alternatives) {
        if union.check.is_none() {
            self.gather_strings(union);
        }
        self.mark_rest(union);
    }

    /// Beside a variant that takes any string, the listed strings of all definitions become unit
    /// variants, and one variant stands for the rest.
    fn gather_strings(&mut self, union: &mut Alternatives) {
        let strings =
            Vec::from_iter(union.list.iter().map(|alternative| self.strings_of(alternative)));
        let takes_any = |parts: &Option<Vec<Alternative>>| {
            parts.iter().flatten().any(|part| !part.variant.is_unit())
        };
        let Some(first_taking_any) = strings.iter().position(takes_any) else { return };

        let mut kept = Vec::new();
        for (index, alternative) in union.list.iter().enumerate() {
            let is_never_read =
                alternative.variant.types == Types::STRING && index > first_taking_any;
            if strings[index].is_none() && !is_never_read {
                kept.push(alternative.clone());
            }
        }
        if kept.len() + 1 == union.list.len() {
            return;
        }
        let mut seen = HashSet::new();
        let mut description = None;
        for part in strings.into_iter().flatten().flatten() {
            match part.constant() {
                Some(value) if seen.insert(canonical(value)) => kept.push(part),
                Some(_) => {}
                None => description = description.or(part.variant.description),
            }
        }
        let choice = if seen.is_empty() { Choice::Kind(Types::STRING) } else { Choice::Other };
        let variant = Variant {
            ty: Ty::String,
            description,
            ..Variant::new(choice, Form::Plain, Types::STRING)
        };
        kept.push(Alternative { variant, content: None });
        union.list = kept;
    }

    /// What an alternative is made of, if that is only listed strings and any string.
    fn strings_of(&mut self, alternative: &Alternative) -> Option<Vec<Alternative>> {
        let variant = &alternative.variant;
        if variant.types != Types::STRING {
            return None;
        }
        if variant.is_unit() || variant.ty == Ty::String {
            return Some(vec![alternative.clone()]);
        }
        let preview = self.preview_plain(alternative)?;
        if preview.is_wanted {
            return None;
        }
        match &*preview.sketch {
            Sketch::Builtin(Ty::String) => Some(vec![alternative.clone()]),
            Sketch::Listed(values) => Some(values.iter().map(Alternative::of_value).collect()),
            Sketch::Union(candidates) => {
                let inner = self.alternatives_of(&preview.goal, &preview.origin, candidates);
                if inner.check.is_some() {
                    return None;
                }
                let parts = inner.list.iter().map(|part| self.strings_of(part));
                Some(parts.collect::<Option<Vec<_>>>()?.concat())
            }
            _ => None,
        }
    }

    /// Beside known strings or numbers, a variant for others cannot hold a known one.
    fn mark_rest(&mut self, union: &mut Alternatives) {
        let constants =
            HashSet::from_iter(union.list.iter().filter_map(Alternative::constant).cloned());
        let mut known_types = Types::NONE;
        let mut others = Vec::new();
        for alternative in &mut union.list {
            let holds_listed = self
                .preview_plain(alternative)
                .is_some_and(|held| matches!(*held.sketch, Sketch::Listed(_)));
            if holds_listed || alternative.variant.is_unit() {
                known_types = known_types.or(alternative.variant.types);
            } else if matches!(alternative.variant.form, Form::Plain | Form::Rest) {
                others.push(alternative);
            }
        }
        let known_types = known_types.and(Types::STRING.or(Types::NUMBER));
        for other in others.into_iter().filter(|other| other.variant.types.overlaps(known_types)) {
            if self.is_any_other_string(other, &constants) {
                other.variant.ty = Ty::String;
                other.content = None;
            }
            other.variant.form = Form::Rest;
        }
    }

    /// Whether it holds an inline string that only rules out values with variants of their own.
    fn is_any_other_string(
        &mut self,
        alternative: &Alternative,
        constants: &HashSet<Value>,
    ) -> bool {
        let model = self.model;
        let Some(preview) = self.preview_plain(alternative) else { return false };
        let only_rules_out_constants = |&atom: &Atom| {
            let Keyword::Not(refused) = model[atom] else { return false };
            listed_by(model, &[refused])
                .is_some_and(|values| values.into_iter().all(|value| constants.contains(value)))
        };
        preview.is_absorbable()
            && matches!(*preview.sketch, Sketch::Scalar)
            && preview.goal.types == Types::STRING
            && self.task(&preview.goal).atoms.iter().all(only_rules_out_constants)
    }
}
