//! The changes to the generated Rust API.

use std::collections::{BTreeMap, BTreeSet};

use super::{ApiChange, ApiChangeKind, Bump, Side};
use crate::Place;
use crate::emit::module_names;
use crate::ir::{Field, Shape, Ty, TypeDef};
use crate::model::{NodeId, canonical};

/// A type, or one of its fields or variants.
struct Item {
    name: String,
    /// What it stands for, which survives a renaming.
    identity: String,
    signature: String,
    node: NodeId,
    members: Vec<Item>,
    /// What else programs rely on: derives, and the parameters of `new`.
    derives: BTreeSet<String>,
    constructor: Vec<String>,
    /// Whether programs cannot list all its members, or need not mention this member.
    is_open: bool,
}

struct Differ<'a> {
    old: &'a Side,
    new: &'a Side,
    changes: Vec<ApiChange>,
}

pub(super) fn changes(old: &Side, new: &Side, pairs: &[(usize, usize)]) -> Vec<ApiChange> {
    let file = |side: &Side, root: usize| side.model[side.model.roots[root].document].name.clone();
    let renamed_files: BTreeMap<String, String> =
        pairs.iter().map(|&(before, after)| (file(old, before), file(new, after))).collect();
    let mut differ = Differ { old, new, changes: Vec::new() };
    differ.compare(&surface(old, &renamed_files), &surface(new, &BTreeMap::new()), None);
    differ.changes.sort_by(|a, b| a.item.cmp(&b.item));
    differ.changes
}

impl Differ<'_> {
    fn compare(&mut self, old: &[Item], new: &[Item], owner: Option<&Item>) {
        let mut unmatched: BTreeMap<&str, &Item> =
            new.iter().map(|item| (item.name.as_str(), item)).collect();
        let paired: Vec<(&Item, Option<&Item>)> =
            old.iter().map(|before| (before, unmatched.remove(before.name.as_str()))).collect();
        for (before, after) in paired {
            let renamed =
                || unmatched.values().copied().find(|after| after.identity == before.identity);
            let Some(after) = after.or_else(renamed) else {
                let place = self.counterpart(before.node);
                self.push(
                    owner,
                    before,
                    ApiChangeKind::Removed,
                    (Some(&before.signature), None),
                    place,
                );
                continue;
            };
            unmatched.remove(after.name.as_str());
            self.compare_item(owner, before, after);
        }
        for added in unmatched.into_values() {
            self.push(
                owner,
                added,
                ApiChangeKind::Added,
                (None, Some(&added.signature)),
                Some(self.new.model.place(added.node)),
            );
        }
    }

    fn compare_item(&mut self, owner: Option<&Item>, before: &Item, after: &Item) {
        let mut note = |kind: ApiChangeKind, old: &String, new: &String| {
            if old != new {
                self.push(
                    owner,
                    after,
                    kind,
                    (Some(old), Some(new)),
                    Some(self.new.model.place(after.node)),
                );
            }
        };
        note(ApiChangeKind::Renamed, &before.name, &after.name);
        note(ApiChangeKind::Retyped, &before.signature, &after.signature);
        if before.signature != after.signature {
            return;
        }
        if !before.derives.is_subset(&after.derives) {
            let spell = |item: &Item| {
                format!("derive({})", Vec::from_iter(item.derives.iter().cloned()).join(", "))
            };
            note(ApiChangeKind::Retyped, &spell(before), &spell(after));
        }
        let spell = |item: &Item| format!("new({})", item.constructor.join(", "));
        note(ApiChangeKind::Retyped, &spell(before), &spell(after));
        let name = owner.map_or("", |owner| &owner.name).to_owned() + &after.name;
        self.compare(
            &before.members,
            &after.members,
            Some(&Item {
                is_open: after.is_open,
                ..member(name, String::new(), String::new(), after.node)
            }),
        );
    }

    fn push(
        &mut self,
        owner: Option<&Item>,
        item: &Item,
        kind: ApiChangeKind,
        (old, new): (Option<&String>, Option<&String>),
        place: Option<Place>,
    ) {
        // A struct literal or a `match` lists every member, so a new one breaks it.
        let only_grows =
            kind == ApiChangeKind::Added && owner.is_none_or(|owner| owner.is_open && item.is_open);
        let path =
            owner.map_or_else(|| item.name.clone(), |owner| format!("{}{}", owner.name, item.name));
        let bump = if only_grows { Bump::Minor } else { Bump::Major };
        self.changes.push(ApiChange {
            item: path,
            kind,
            old: old.cloned(),
            new: new.cloned(),
            bump,
            place,
        });
    }

    /// Where an old node would stand in the new version.
    fn counterpart(&self, node: NodeId) -> Option<Place> {
        let old = &self.old.model;
        let node = &self.old.model[node];
        self.new
            .model
            .documents
            .iter()
            .find(|document| document.name == old[node.document].name)
            .map(|document| document.place(&node.pointer))
    }
}

fn surface(side: &Side, renamed_files: &BTreeMap<String, String>) -> Vec<Item> {
    let model = &side.model;
    let speller = Speller { side, modules: module_names(&side.model) };
    let address = |node: NodeId| {
        let file = &model[model[node].document].name;
        format!("{}#{}", renamed_files.get(file).unwrap_or(file), model[node].pointer)
    };
    let types = side.program.types.iter().map(|definition| {
        let identity = format!("{} {:?}", address(definition.anchor), definition.types);
        speller.item(definition, identity)
    });
    let aliases = side.program.aliases.iter().map(|alias| {
        member(
            speller.path(alias.node, &alias.name),
            address(alias.node),
            format!("type = {}", speller.spell(&alias.target)),
            alias.node,
        )
    });
    types.chain(aliases).collect()
}

fn member(name: String, identity: String, signature: String, node: NodeId) -> Item {
    Item {
        name,
        identity,
        signature,
        node,
        members: Vec::new(),
        derives: BTreeSet::new(),
        constructor: Vec::new(),
        is_open: true,
    }
}

struct Speller<'a> {
    side: &'a Side,
    modules: Vec<String>,
}

impl Speller<'_> {
    fn item(&self, definition: &TypeDef, identity: String) -> Item {
        let anchor = definition.anchor;
        let mut constructor = Vec::new();
        let (signature, members) = match &definition.shape {
            Shape::Record(record) => {
                let parameters = record
                    .fields
                    .iter()
                    .filter(|field| field.required && !self.side.program.is_constant(&field.ty));
                constructor = parameters.map(|field| field.name.clone()).collect();
                let maps = record.maps.iter().map(|map| {
                    member(
                        format!(".{}", map.name),
                        map.name.clone(),
                        self.spell(&Ty::Map(map.value.clone().into())),
                        anchor,
                    )
                });
                (
                    "struct".into(),
                    record
                        .fields
                        .iter()
                        .map(|field| self.field(field, anchor))
                        .chain(maps)
                        .collect(),
                )
            }
            Shape::Listed(values) => {
                let signature = if values.iter().all(|listed| listed.value.is_string()) {
                    "enum of strings"
                } else {
                    "enum of values"
                };
                let variants = values.iter().map(|listed| {
                    member(
                        format!("::{}", listed.name),
                        canonical(&listed.value),
                        "variant".into(),
                        anchor,
                    )
                });
                (signature.into(), variants.collect())
            }
            Shape::Union(union) => {
                let variants = union.variants.iter().map(|variant| {
                    member(
                        format!("::{}", variant.name),
                        self.spell(&variant.ty),
                        self.spell(&variant.ty),
                        anchor,
                    )
                });
                ("enum".into(), variants.collect())
            }
            Shape::Tuple(tuple) => {
                let item = |(index, ty): (usize, &Ty)| {
                    if index < tuple.required {
                        self.spell(ty)
                    } else {
                        format!("Option<{}>", self.spell(ty))
                    }
                };
                let rest = tuple.rest.iter().map(|ty| format!("Vec<{}>", self.spell(ty)));
                (
                    format!(
                        "struct({})",
                        tuple
                            .items
                            .iter()
                            .enumerate()
                            .map(item)
                            .chain(rest)
                            .collect::<Vec<_>>()
                            .join(", ")
                    ),
                    Vec::new(),
                )
            }
            Shape::Checked { inner, .. } => (format!("checked {}", self.spell(inner)), Vec::new()),
            Shape::Wrapper(inner) => (format!("struct({})", self.spell(inner)), Vec::new()),
        };
        Item {
            members,
            derives: definition.derives().into_iter().map(str::to_owned).collect(),
            constructor,
            is_open: definition
                .custom
                .attributes
                .iter()
                .any(|attribute| attribute.contains("non_exhaustive")),
            ..member(self.path(anchor, &definition.name), identity, signature, anchor)
        }
    }

    fn field(&self, field: &Field, anchor: NodeId) -> Item {
        let signature = match &field.ty {
            ty if field.required => self.spell(ty),
            Ty::Nullable(inner) => format!("Maybe<{}>", self.spell(inner)),
            ty => format!("Option<{}>", self.spell(ty)),
        };
        let accessor = field
            .default
            .iter()
            .map(|_| member("_or_default()".into(), String::new(), "method".into(), anchor));
        Item {
            is_open: !field.required,
            members: accessor.collect(),
            ..member(
                format!(".{}", field.name),
                format!("{:?}", field.key),
                signature,
                field.nodes.first().copied().unwrap_or(anchor),
            )
        }
    }

    fn path(&self, node: NodeId, name: &str) -> String {
        format!("{}::{name}", self.modules[self.side.model[node].document.0])
    }

    fn spell(&self, ty: &Ty) -> String {
        let name = match ty {
            Ty::Named(id) => {
                let definition = &self.side.program[*id];
                return definition
                    .custom
                    .replacement
                    .clone()
                    .unwrap_or_else(|| self.path(definition.anchor, &definition.name));
            }
            Ty::Any => "Value",
            Ty::Never => "Never",
            Ty::Null => "()",
            Ty::Bool => "bool",
            Ty::U64 => "u64",
            Ty::I64 => "i64",
            Ty::Integer => "Integer",
            Ty::Number => "Number",
            Ty::String => "String",
            Ty::Nullable(_) => "Option<",
            Ty::Vec(_) => "Vec<",
            Ty::Map(_) => "BTreeMap<String, ",
            Ty::Loose(_) => "Loose<",
            Ty::Boxed(_) => "Box<",
        };
        ty.parameter()
            .map_or_else(|| name.to_owned(), |inner| format!("{name}{}>", self.spell(inner)))
    }
}
