//! One type in a crate for the scalars that several files treat alike, such as a `DateTime`.
//!
//! It stays in the first of their modules. In the others its name is an alias.

use std::collections::{BTreeSet, HashMap};

use typetight_runtime::__private::Types;

use super::Naming;
use crate::ir::{Alias, FieldAlias, Shape, Ty, TypeId};
use crate::share::spell_guard;

/// It is equal for two types if a program could tell them apart only by their modules.
#[derive(PartialEq, Eq, Hash)]
struct Likeness {
    word: String,
    types: Types,
    inner: Ty,
    guards: BTreeSet<String>,
    is_plain: bool,
    derives: Vec<String>,
    attributes: Vec<String>,
}

impl Naming<'_, '_> {
    /// Returns the types that have given way to another.
    pub(super) fn unite_across_files(&mut self) -> Vec<TypeId> {
        let model = self.outline.model;
        let program = &self.draft.program;
        let mut types = Vec::from_iter(self.groups.iter().map(|group| group.places[0]));
        types.sort_by_key(|&id| {
            (&program.module_names[program.document_of(id, model).0], &program[id].name)
        });
        let mut firsts = HashMap::new();
        let mut replaced = HashMap::new();
        for id in types {
            let Some(likeness) = self.likeness(id) else { continue };
            let first = *firsts.entry(likeness).or_insert(id);
            if program.document_of(first, model) != program.document_of(id, model) {
                replaced.insert(id, first);
            }
        }
        self.replace_by_aliases(&replaced);
        replaced.into_keys().collect()
    }

    fn likeness(&self, id: TypeId) -> Option<Likeness> {
        let choices = self.outline.choices;
        let definition = &self.draft.program[id];
        let Shape::Checked { inner, guards } = &definition.shape else { return None };
        let is_apt = !choices.single_module
            && definition.is_inline
            && definition.checks.is_empty()
            && !definition.holds_secret
            && definition.custom.replacement.is_none()
            && inner.named().is_none()
            && inner.parameter().is_none();
        if !is_apt {
            return None;
        }
        let wishes = &self.wishes.types[id.0];
        Some(Likeness {
            word: wishes
                .described_as()
                .map(str::to_owned)
                .or_else(|| wishes.path.words().into_iter().next())?,
            types: definition.types,
            inner: inner.clone(),
            guards: guards.iter().map(spell_guard).collect(),
            is_plain: choices.is_plain(&definition.nodes),
            derives: definition.custom.derives.clone(),
            attributes: definition.custom.attributes.clone(),
        })
    }

    fn replace_by_aliases(&mut self, replaced: &HashMap<TypeId, TypeId>) {
        let model = self.outline.model;
        let program = &mut self.draft.program;
        let mut aliases = HashMap::new();
        for (&id, &first) in replaced {
            let name = program[id].name.clone();
            let node = program[id].origin.node;
            aliases.insert(id, FieldAlias { document: model[node].document, name: name.clone() });
            program.aliases.push(Alias { name, node, target: Ty::Named(first), is_inline: true });
            program.types[first.0].is_shared = true;
            if program[first].description != program[id].description {
                program.types[first.0].description = None;
            }
        }
        for definition in &mut program.types {
            let Shape::Record(record) = &mut definition.shape else { continue };
            for field in record.fields.iter_mut().filter(|field| field.alias.is_none()) {
                field.alias = field.ty.named().and_then(|id| aliases.get(&id)).cloned();
            }
        }
        program.renumber(&|id| replaced.get(&id).copied().unwrap_or(id));
    }
}
