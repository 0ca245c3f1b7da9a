//! What a program sees of the generated types.

use std::collections::{BTreeMap, BTreeSet};

use typetight_schema::model::{NodeId, canonical};

use crate::ir::{Field, Form, Guard, Shape, Speller, Ty, TypeDef, TypeId};
use crate::pipeline::Lowered;

/// A type, or one of its fields or variants.
pub struct Item {
    pub name: String,
    /// What it stands for, which survives a renaming.
    pub identity: String,
    pub signature: String,
    pub node: NodeId,
    pub members: Vec<Item>,
    /// What else programs rely on: derives, and the parameters of `new`.
    pub derives: BTreeSet<String>,
    pub constructor: Vec<String>,
    /// What changes how a program runs: a default, or attributes.
    pub behaviour: String,
    /// Whether programs cannot list all its members, or need not mention this member.
    pub is_open: bool,
}

pub fn surface(side: &Lowered, renamed_files: &BTreeMap<String, String>) -> Vec<Item> {
    let model = &side.model;
    let surface = Surface { side };
    let address = |node: NodeId| {
        let file = &model[model[node].document].name;
        format!("{}#{}", renamed_files.get(file).unwrap_or(file), model[node].pointer)
    };
    let types = side.program.types.iter().map(|definition| {
        let identity = format!("{} {:?}", address(definition.origin.node), definition.types);
        surface.item(definition, identity)
    });
    let aliases = side.program.aliases.iter().map(|alias| {
        member(
            surface.path(alias.node, &alias.name),
            address(alias.node),
            format!("type = {}", surface.spell(&alias.target)),
            alias.node,
        )
    });
    types.chain(aliases).collect()
}

pub fn member(name: String, identity: String, signature: String, node: NodeId) -> Item {
    Item {
        name,
        identity,
        signature,
        node,
        members: Vec::new(),
        derives: BTreeSet::new(),
        constructor: Vec::new(),
        behaviour: String::new(),
        is_open: true,
    }
}

struct Surface<'a> {
    side: &'a Lowered,
}

impl Surface<'_> {
    fn item(&self, definition: &TypeDef, identity: String) -> Item {
        let anchor = definition.origin.node;
        let mut constructor = Vec::new();
        let (signature, members) = match &definition.shape {
            Shape::Record(record) => {
                let parameters = self.side.program.parameters(record);
                constructor = parameters.map(|field| field.name.clone()).collect();
                let fixed = record.fixed.iter().map(|fixed| Item {
                    behaviour: format!("value {}", fixed.value),
                    ..member(
                        format!("::{}", fixed.name),
                        format!("const {:?}", fixed.key),
                        "const".into(),
                        anchor,
                    )
                });
                let maps = record.maps.iter().map(|map| {
                    member(
                        format!(".{}", map.name),
                        map.name.clone(),
                        self.spell(&Ty::Map(None, map.value.clone().into())),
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
                        .chain(fixed)
                        .collect(),
                )
            }
            Shape::Listed(values) => {
                let signature = if values.iter().all(|listed| listed.value.is_string()) {
                    "enum of strings"
                } else if values.iter().all(|listed| listed.value.is_i64()) {
                    "enum of integers"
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
                    let identity = match &variant.form {
                        Form::Plain | Form::Rest | Form::Selected(..) | Form::Side(_) => {
                            self.spell(&variant.ty)
                        }
                        Form::Keyed(text) | Form::Tagged(_, text) => text.clone(),
                        Form::Constant(value) => canonical(value),
                    };
                    member(format!("::{}", variant.name), identity, self.spell(&variant.ty), anchor)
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
            Shape::Checked { inner, guards } => {
                // These formats bring `to_chrono` and `to_jiff`, which return a type for each.
                let conversions = guards.iter().filter_map(|guard| match guard {
                    Guard::Format(format) if matches!(format.name, "date" | "date-time") => {
                        Some(member(
                            ".to_chrono(), .to_jiff()".into(),
                            String::new(),
                            format.name.into(),
                            anchor,
                        ))
                    }
                    _ => None,
                });
                (format!("checked {}", self.spell(inner)), conversions.collect())
            }
            Shape::Wrapper(inner) => (format!("struct({})", self.spell(inner)), Vec::new()),
        };
        let default = match &definition.shape {
            Shape::Listed(values) => values.iter().find(|listed| listed.is_default),
            _ => None,
        };
        let default = default.map(|listed| format!("default {}", listed.name));
        let behaviour = Vec::from_iter(definition.custom.attributes.iter().cloned().chain(default));
        Item {
            members,
            behaviour: if behaviour.is_empty() {
                "no attribute or default".into()
            } else {
                behaviour.join(" ")
            },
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
        let accessor = field.default.iter().map(|default| Item {
            behaviour: format!("default {}", canonical(default)),
            ..member(
                "_or_default()".into(),
                String::new(),
                "method".into(),
                field.nodes.first().copied().unwrap_or(anchor),
            )
        });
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
        format!("{}::{name}", self.side.program.module_names[self.side.model[node].document.0])
    }

    fn spell(&self, ty: &Ty) -> String {
        let program = &self.side.program;
        let path = |id: TypeId| self.path(program[id].origin.node, &program[id].name);
        let map = program.map_type.path().rsplit("::").next().unwrap_or_default();
        Speller { program, runtime: "", map, path: &path, replace: true }.spell(ty)
    }
}
