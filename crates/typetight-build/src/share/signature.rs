//! What two types must have in common to be one.

use std::collections::{BTreeMap, BTreeSet};

use typetight_runtime::__private::Types;
use typetight_schema::load::DocumentId;
use typetight_schema::model::{Bound, PatternId, Twins, canonical};

use crate::ir::{Form, Guard, Program, Record, Shape, Ty, TypeId, Union};
use crate::outline::Outline;
use crate::words::{Member, TypeWishes};

/// It is equal for two types only if they accept the same values, and a program sees no difference.
#[derive(PartialEq, Eq, Hash)]
pub struct Signature<'p> {
    module: Option<DocumentId>,
    types: Types,
    layout: Layout<'p>,
    checks: BTreeSet<usize>,
    is_plain: bool,
    is_secret: bool,
    replacement: Option<(&'p str, Vec<Ty>)>,
    import: Option<&'p str>,
}

#[derive(PartialEq, Eq, Hash)]
enum Layout<'p> {
    Record {
        fields: BTreeMap<&'p str, FieldLayout<'p>>,
        fixed: BTreeMap<&'p str, String>,
        forbidden: BTreeSet<&'p str>,
        maps: Vec<(Option<PatternId>, Ty)>,
    },
    Tuple {
        items: Vec<Ty>,
        required: usize,
        rest: Option<Ty>,
    },
    /// By value: the name of its variant, and whether that is the default.
    Listed(BTreeMap<String, (&'p str, bool)>),
    Checked(Ty, BTreeSet<String>),
    Union(Vec<VariantLayout<'p>>),
    Wrapper(Ty),
}

#[derive(PartialEq, Eq, Hash)]
struct FieldLayout<'p> {
    name: &'p str,
    ty: Ty,
    required: bool,
    spills: bool,
    is_secret: bool,
    is_deprecated: bool,
    default: Option<String>,
}

#[derive(PartialEq, Eq, Hash)]
struct VariantLayout<'p> {
    name: &'p str,
    form: &'p Form,
    types: Types,
    ty: Ty,
}

pub struct Signer<'p> {
    outline: &'p Outline<'p>,
    program: &'p Program,
    wishes: &'p [TypeWishes],
    twins: Twins<'p>,
    /// For each type, the one that is kept in its place.
    kept: Vec<TypeId>,
}

impl<'p> Signer<'p> {
    pub fn new(outline: &'p Outline<'p>, program: &'p Program, wishes: &'p [TypeWishes]) -> Self {
        let kept = Vec::from_iter((0..program.types.len()).map(TypeId));
        Self { outline, program, wishes, twins: Twins::new(outline.model), kept }
    }

    /// From now on, these types count as the first of them.
    pub fn unite(&mut self, places: &[TypeId]) {
        for place in places {
            self.kept[place.0] = places[0];
        }
    }

    pub fn sign(&mut self, id: TypeId) -> Signature<'p> {
        let Outline { model, choices, .. } = *self.outline;
        let definition = &self.program[id];
        let checks = definition.checks.iter().map(|check| match check.atom() {
            Some(atom) => self.twins.of_keyword(atom),
            None => self.twins.of_node(check.node),
        });
        let custom = &definition.custom;
        Signature {
            checks: checks.collect(),
            module: choices.module_of(model, definition.origin.node),
            types: definition.types,
            layout: self.layout(&definition.shape, &self.wishes[id.0].members),
            is_plain: choices.is_plain(&definition.nodes),
            is_secret: definition.holds_secret
                || model
                    .conjuncts(&definition.nodes)
                    .iter()
                    .any(|part| model.table.subschemas[part.0].is_secret),
            replacement: custom
                .replacement
                .as_deref()
                .map(|path| (path, self.all_as_kept(&custom.parameters))),
            import: custom.import.as_ref().map(|import| import.path.as_str()),
        }
    }

    fn layout(&self, shape: &'p Shape, members: &'p [Member]) -> Layout<'p> {
        match shape {
            Shape::Record(record) => self.record_layout(record, members),
            Shape::Tuple(tuple) => Layout::Tuple {
                items: self.all_as_kept(&tuple.items),
                required: tuple.required,
                rest: tuple.rest.as_ref().map(|ty| self.as_kept(ty)),
            },
            Shape::Listed(values) => {
                let named = values.iter().zip(members);
                Layout::Listed(
                    named
                        .map(|(listed, member)| {
                            (
                                canonical(&listed.value),
                                (member.request.favourite(), listed.is_default),
                            )
                        })
                        .collect(),
                )
            }
            Shape::Checked { inner, guards } => {
                Layout::Checked(self.as_kept(inner), guards.iter().map(spell_guard).collect())
            }
            Shape::Union(union) => self.union_layout(union, members),
            Shape::Wrapper(inner) => Layout::Wrapper(self.as_kept(inner)),
        }
    }

    fn record_layout(&self, record: &'p Record, members: &'p [Member]) -> Layout<'p> {
        let mut fields = BTreeMap::new();
        for (field, member) in record.fields.iter().zip(members) {
            let layout = FieldLayout {
                name: member.request.favourite(),
                ty: self.as_kept(&field.ty),
                required: field.required,
                spills: field.spills,
                is_secret: field.is_secret,
                is_deprecated: field.deprecation.is_some(),
                default: field.default.as_ref().map(ToString::to_string),
            };
            fields.insert(field.key.as_str(), layout);
        }
        Layout::Record {
            fields,
            fixed: record
                .fixed
                .iter()
                .map(|fixed| (fixed.key.as_str(), canonical(&fixed.value)))
                .collect(),
            forbidden: record.forbidden.iter().map(String::as_str).collect(),
            maps: record.maps.iter().map(|map| (map.pattern, self.as_kept(&map.value))).collect(),
        }
    }

    fn union_layout(&self, union: &'p Union, members: &'p [Member]) -> Layout<'p> {
        let mut variants = Vec::new();
        for (variant, member) in union.variants.iter().zip(members) {
            let name = member.request.favourite();
            variants.push(VariantLayout {
                name,
                form: &variant.form,
                types: variant.types,
                ty: self.as_kept(&variant.ty),
            });
        }
        // Otherwise the variants are tried in turn, so their order counts.
        if union.is_dispatched() {
            variants.sort_by_key(|variant| variant.name);
        }
        Layout::Union(variants)
    }

    fn as_kept(&self, ty: &Ty) -> Ty {
        let mut ty = ty.clone();
        ty.renumber(&|id| self.kept[id.0]);
        ty
    }

    fn all_as_kept(&self, types: &[Ty]) -> Vec<Ty> {
        types.iter().map(|ty| self.as_kept(ty)).collect()
    }
}

pub fn spell_guard(guard: &Guard) -> String {
    let bound = |sign: &str, Bound { limit, exclusive }: &Bound| {
        format!("{sign}{} {limit}", if *exclusive { "" } else { "=" })
    };
    match guard {
        Guard::MinLength(limit) | Guard::MinCount(limit) => format!("size >= {limit}"),
        Guard::MaxLength(limit) | Guard::MaxCount(limit) => format!("size <= {limit}"),
        Guard::Pattern(pattern) | Guard::KeysMatch(pattern) => format!("pattern {}", pattern.0),
        Guard::Format(format) => format!("format {}", format.name),
        Guard::Range(min, max) => {
            format!("{} to {}", min.unwrap_or(i128::MIN), max.unwrap_or(i128::MAX))
        }
        Guard::Minimum(limit) => bound(">", limit),
        Guard::Maximum(limit) => bound("<", limit),
        Guard::MultipleOf(divisor) => format!("multiple of {divisor}"),
        Guard::Types(types) => format!("types {}", types.bits()),
        Guard::Unique => "unique".into(),
    }
}
