//! Constants are unit variants, and an inline union within a union gives up its variants.

use std::collections::HashSet;

use typetight_runtime::__private::{AsJson, Types};

use crate::ir::{Form, Listed, Shape, Ty, TypeId, Union, Variant};
use crate::lower::Lowerer;
use crate::lower::unions::name_variants;
use crate::model::canonical;

impl Lowerer<'_> {
    pub(super) fn spread_variants(&mut self, id: TypeId) {
        let Some(union) = self.union(id) else { return };
        let mut variants = Vec::new();
        let mut tags = Vec::new();
        let mut constants = HashSet::new();
        let mut has_repeats = false;
        for (index, variant) in union.variants.iter().enumerate() {
            let tag = union.tag.as_ref().and_then(|(_, values)| values.get(index));
            for part in self.parts_of(variant).unwrap_or_else(|| vec![variant.clone()]) {
                let constant = if let Form::Constant(value) = &part.form {
                    Some(canonical(value))
                } else {
                    None
                };
                if constant.clone().is_some_and(|constant| !constants.insert(constant)) {
                    has_repeats = true;
                    continue;
                }
                tags.push(
                    tag.filter(|_| part.types.contains(Types::OBJECT)).cloned().unwrap_or_default(),
                );
                let identity =
                    constant.unwrap_or_else(|| format!("{} {}", variant.name, part.name));
                variants.push((part, identity));
            }
        }
        let tag = union.tag.as_ref().map(|(key, _)| (key.clone(), tags));
        let union = Union { variants: name_variants(variants), tag, source: union.source };
        // A `oneOf` refuses a value that two branches list, so then its check must stay.
        if has_repeats {
            self.program.types[id.0].shape = Shape::Union(union);
        } else {
            self.set_union(id, union);
        }
    }

    /// The variants that stand for one whose inline type is itself an enum.
    fn parts_of(&self, variant: &Variant) -> Option<Vec<Variant>> {
        let held = variant
            .ty
            .solid()
            .filter(|&held| variant.form == Form::Plain && self.is_absorbable(held))?;
        let unit = |listed: &Listed| Variant {
            name: listed.name.clone(),
            form: Form::Constant(listed.value.clone()),
            ty: Ty::Null,
            types: Types::of(listed.value.as_json()),
            description: listed.description.clone(),
            branch: None,
        };
        let parts: Vec<Variant> = match &self.program[held].shape {
            Shape::Listed(values)
                if values.len() == 1
                    && self.program[held].nodes.iter().any(|&node| {
                        self.choices
                            .variant_name(self.model[node].document, &self.model[node].pointer)
                            .is_some()
                    }) =>
            {
                vec![Variant { name: variant.name.clone(), ..unit(&values[0]) }]
            }
            Shape::Listed(values) => values.iter().map(unit).collect(),
            Shape::Union(inner)
                if self.program[held].checks.is_empty()
                    && inner.candidates(Types::OBJECT).len() <= 1 =>
            {
                inner.variants.clone()
            }
            _ => return None,
        };
        let is_alone = parts.len() == 1;
        let parts = parts.into_iter().filter(|part| part.types.overlaps(variant.types));
        let narrowed = |part: Variant| Variant {
            types: part.types.and(variant.types),
            branch: None,
            description: part
                .description
                .clone()
                .or_else(|| variant.description.clone().filter(|_| is_alone)),
            ..part
        };
        Some(parts.map(narrowed).collect::<Vec<_>>()).filter(|parts| !parts.is_empty())
    }
}
