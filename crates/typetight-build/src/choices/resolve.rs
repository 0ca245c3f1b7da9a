//! Tying the settings to the model. Whatever matches nothing is an error.

use std::collections::{HashMap, HashSet};
use std::path::Path;

use indexmap::IndexMap;
use syn::parse::Parser;
use typetight_runtime::__private::{closest, quoted};
use typetight_schema::load::DocumentId;
use typetight_schema::model::{Model, NodeId};
use typetight_schema::{Place, Problem};

use super::rules::{self, Claimed, Match};
use super::{Address, Choices, Chosen, TypeChoice};
use crate::identifiers::{Case, is_path, is_type_name};
use crate::ir::Ty;
use crate::ir::{Claim, Custom};
use crate::settings::{ForeignTypes, IntegerType, Rule, Schema, Settings, Text, Type};

/// What resolving needs to know of the files.
pub(crate) struct Surroundings<'a> {
    /// The schema or the folder that is generated from.
    pub path: &'a Path,
    pub is_single_module: bool,
    pub has_file: &'a dyn Fn(&str) -> bool,
    /// The rules of a document as it was when its crate was last generated.
    pub earlier_rules: &'a dyn Fn(DocumentId) -> Vec<rules::Rule>,
}

struct Resolver<'a> {
    surroundings: &'a Surroundings<'a>,
    settings: &'a Settings,
    model: &'a Model,
    nodes: HashMap<(DocumentId, &'a str), NodeId>,
    choices: Choices,
    problems: Vec<Problem>,
}

/// The settings that could be resolved, and what is wrong with the others.
pub(crate) fn resolve(
    surroundings: &Surroundings<'_>,
    settings: &Settings,
    model: &Model,
) -> (Choices, Vec<Problem>) {
    let nodes = model.nodes.iter().enumerate().rev();
    let nodes =
        nodes.map(|(id, node)| ((node.document, node.pointer.as_str()), NodeId(id))).collect();
    let choices = Choices {
        single_module: surroundings.is_single_module,
        is_partial: !settings.only.is_empty(),
        serves_kube: settings.kube == Some(true),
        fills_defaults: settings.fill_defaults == Some(true),
        takes_null_as_absent: settings.null_as_absent == Some(true),
        integer_type: settings.integer_type.map(integer_type),
        has_floats: settings.number_type.is_some(),
        map_type: settings.map_type.unwrap_or_default(),
        plain: super::plain::plain_nodes(model, &settings.plain),
        ..Choices::default()
    };
    let mut resolver =
        Resolver { surroundings, settings, model, nodes, choices, problems: Vec::new() };
    resolver.choices.common = resolver.custom(&settings.derives, &settings.attributes);
    let runtime = settings
        .runtime_path
        .as_ref()
        .filter(|path| resolver.expect(path, is_path(&path.value), "a Rust path"));
    resolver.choices.runtime_path =
        runtime.map_or("typetight_runtime", |path| &path.value).to_owned();
    for path in settings.format_types.values() {
        resolver.expect(path, syn::parse_str::<syn::Type>(&path.value).is_ok(), "a Rust type");
    }
    for path in settings.imports.values() {
        resolver.expect(path, is_path(&path.value), "a Rust path");
    }
    for spec in settings.crates.values() {
        resolver.expect(
            spec,
            ForeignTypes::is_spec(&spec.value),
            "a version such as 1.2.0, or * or !",
        );
    }
    let mut schemas: IndexMap<DocumentId, Schema> = IndexMap::new();
    for (file, schema) in &settings.schemas {
        let mut schema = schema.clone();
        if file.value.is_empty() {
            resolver.types(None, &std::mem::take(&mut schema.types));
        }
        if let Some(document) = resolver.document(file, &schema) {
            schemas.entry(document).or_default().merge(schema);
        }
    }
    for (document, schema) in &schemas {
        resolver.schema(*document, schema);
    }
    resolver.find_definitions_by_name();
    (resolver.choices, resolver.problems)
}

impl<'a> Resolver<'a> {
    /// A configuration for a folder also serves one schema of it, which uses only some of the
    /// files.
    fn document(&mut self, file: &Text, schema: &Schema) -> Option<DocumentId> {
        let model = self.model;
        let names = || model.documents.iter().map(|document| document.name.as_str());
        let found = match &model.roots[..] {
            [only] if file.value.is_empty() => Some(only.document),
            _ => names().position(|name| name == file.value).map(DocumentId),
        };
        let Schema { names: types, fields, variants, rules, .. } = schema;
        let first_pointer = types
            .keys()
            .chain(fields.keys())
            .chain(variants.keys())
            .chain(rules.values().map(|rule| &rule.at))
            .next();
        match first_pointer {
            _ if found.is_some() => {}
            Some(pointer) if file.value.is_empty() => {
                _ = self.expect(pointer, false, "FILE#POINTER, since there are several schemas")
            }
            None if file.value.is_empty() => {}
            _ if self.choices.single_module && (self.surroundings.has_file)(&file.value) => {}
            _ => self.unmatched(
                file,
                "there is no schema file",
                names(),
                "name a file in the folder of schemas, or remove this table",
            ),
        }
        found
    }

    fn schema(&mut self, document: DocumentId, schema: &Schema) {
        self.type_names(document, &schema.names);
        let fields = self.member_names(document, &schema.fields, Case::Snake);
        self.choices.field_names.extend(fields);
        let variants = self.member_names(document, &schema.variants, Case::Pascal);
        self.choices.variant_names.extend(variants);
        self.types(Some(document), &schema.types);
        self.claims(document, &schema.rules);
    }

    fn types(&mut self, document: Option<DocumentId>, types: &IndexMap<Text, Type>) {
        for (name, settings) in types {
            let replacement = settings.replace.as_ref().filter(|path| {
                self.expect(path, syn::parse_str::<syn::Type>(&path.value).is_ok(), "a Rust type")
            });
            let custom = Custom {
                replacement: replacement.map(|path| path.value.clone()),
                ..self.custom(&settings.derives, &settings.attributes)
            };
            self.choices.customs.push(TypeChoice {
                document,
                chosen: self.chosen(name, name),
                custom,
            });
        }
    }

    /// Two settings name a definition as Rust does, and decide shapes before anything has a name.
    fn find_definitions_by_name(&mut self) {
        let model = self.model;
        let choices = &self.choices;
        let is_called = |node: NodeId, name: &str| match choices.type_name(model, node) {
            Some(chosen) => chosen == name,
            None => {
                model.spellings(node).iter().any(|spelling| spelling.eq_ignore_ascii_case(name))
            }
        };
        let mut root_definitions = HashMap::new();
        for root in &model.roots {
            if let Some(name) = choices.type_name(model, root.node)
                && (root.has_only_definitions(model) || model[root.document].collection.is_some())
                && let Some(&node) = root.definitions.iter().find(|&&node| is_called(node, name))
            {
                root_definitions.insert(root.node, node);
            }
        }
        let mut replaced = HashSet::new();
        for choice in choices.customs.iter().filter(|choice| choice.custom.replacement.is_some()) {
            replaced.extend(
                (0..model.nodes.len())
                    .map(NodeId)
                    .filter(|&node| is_called(node, &choice.chosen.name)),
            );
        }
        self.choices.root_definitions = root_definitions;
        self.choices.replaced = replaced;
    }

    /// Subschemas that are given the same name share one type.
    fn type_names(&mut self, document: DocumentId, names: &IndexMap<Text, Text>) {
        let model = self.model;
        let fingerprint = |node: NodeId| model.fingerprint(&model.atoms(node).collect::<Vec<_>>());
        let mut first_named: HashMap<&str, NodeId> = HashMap::new();
        for (pointer, name) in names {
            let is_valid = self.expect(
                name,
                is_type_name(&name.value),
                "a type name such as MyType that the prelude does not use",
            );
            let Some(node) = self.node(document, pointer).filter(|_| is_valid) else { continue };
            let first = *first_named.entry(&name.value).or_insert(node);
            if fingerprint(first) != fingerprint(node) {
                let message = format!(
                    "{} cannot share the type {} with {}: they differ",
                    model.address(node),
                    name.value,
                    model.address(first)
                );
                self.problems.push(
                    Problem::new(self.place(pointer), message)
                        .with_remedy("give one of them another name"),
                );
                continue;
            }
            if first != node {
                self.choices.shared.insert(node, first);
            }
            self.choices
                .type_names
                .insert((document, pointer.value.clone()), self.chosen(pointer, name));
        }
    }

    fn member_names(
        &mut self,
        document: DocumentId,
        names: &IndexMap<Text, Text>,
        case: Case,
    ) -> Vec<(Address, Chosen)> {
        let example = if case == Case::Snake {
            "a field name such as my_field"
        } else {
            "a variant name such as MyVariant"
        };
        let valid: Vec<_> = names
            .iter()
            .filter(|(_, name)| self.expect(name, case.fits(&name.value), example))
            .collect();
        valid
            .into_iter()
            .map(|(pointer, name)| ((document, pointer.value.clone()), self.chosen(pointer, name)))
            .collect()
    }

    fn custom(&mut self, derives: &[Text], attributes: &[Text]) -> Custom {
        let mut valid = |texts: &[Text], parses: fn(&str) -> bool, example: &str| {
            texts
                .iter()
                .filter(|text| self.expect(text, parses(&text.value), example))
                .map(|text| text.value.clone())
                .collect()
        };
        Custom {
            derives: valid(derives, is_path, "the path of a derive macro"),
            attributes: valid(
                attributes,
                |text| syn::Attribute::parse_outer.parse_str(text).is_ok(),
                "an attribute such as #[non_exhaustive]",
            ),
            ..Custom::default()
        }
    }

    fn claims(&mut self, document: DocumentId, claims: &IndexMap<Text, Rule>) {
        let model = self.model;
        let root = model.roots.iter().find(|root| root.document == document).map(|root| root.node);
        let is_left_out =
            model.roots.iter().any(|root| root.document == document && !root.has_type);
        if claims.is_empty() || is_left_out || (root.is_none() && self.choices.single_module) {
            return;
        }
        let known = root.map(|root| rules::all(model, root)).unwrap_or_default();
        let is_known = |claim: &Rule| {
            known.iter().any(|rule| Some(&rule.fingerprint) == claim.fingerprint.as_ref())
        };
        let earlier = if claims.values().all(is_known) {
            Vec::new()
        } else {
            (self.surroundings.earlier_rules)(document)
        };
        let claimed = claims.values().map(|claim| Claimed {
            at: &claim.at.value,
            fingerprint: claim.fingerprint.as_deref(),
        });
        let matches = rules::pair(&claimed.collect::<Vec<_>>(), &known, &earlier);
        for ((name, claim), found) in claims.iter().zip(matches) {
            let place = self.place(&claim.at);
            let name = &name.value;
            let rule = match found {
                Match::Same(rule) => rule,
                Match::Changed(rule, difference) => {
                    let state = if claim.fingerprint.is_some() {
                        "has changed since it was written"
                    } else {
                        "has no fingerprint"
                    };
                    let moved = if rule.pointer == claim.at.value {
                        String::new()
                    } else {
                        format!("at = {}, ", quoted(&rule.pointer))
                    };
                    let remedy = format!(
                        "make the hand-written code enforce this subschema, then set \
                         {moved}fingerprint = \"{}\" at {place}",
                        rule.fingerprint
                    );
                    let problem = Problem::new(
                        model[document].place(&rule.pointer),
                        format!("the hand-written rule {name} {state}"),
                    );
                    self.problems.push(problem.with_lines(&difference).with_remedy(remedy));
                    rule
                }
                Match::Gone => {
                    let message = format!(
                        "the hand-written rule {name} is claimed at {}, where the schema has no \
                         such rule",
                        quoted(&claim.at.value)
                    );
                    let remedy = "if the rule moved and changed, correct `at`; if it is gone, \
                                  remove the claim and its hand-written code";
                    self.problems.push(Problem::new(place, message).with_remedy(remedy));
                    continue;
                }
            };
            let claim = Claim {
                name: name.clone(),
                fingerprint: rule.fingerprint.clone(),
                rule: rule.check,
                atoms: rule.atoms.clone(),
            };
            if let Some(root) = root {
                self.choices.claims.entry(root).or_default().push(claim);
            }
        }
    }

    fn node(&mut self, document: DocumentId, pointer: &Text) -> Option<NodeId> {
        let node = self.nodes.get(&(document, pointer.value.as_str())).copied();
        if node.is_none() {
            let pointers = self
                .model
                .nodes
                .iter()
                .filter(|node| node.document == document)
                .map(|node| node.pointer.as_str());
            self.unmatched(
                pointer,
                &format!("{} has no subschema at", self.model[document].name),
                pointers,
                "correct the JSON Pointer, or remove the line",
            );
        }
        node
    }

    fn unmatched(
        &mut self,
        text: &Text,
        message: &str,
        known: impl Iterator<Item = &'a str>,
        remedy: &str,
    ) {
        let remedy = closest(&text.value, known)
            .map_or_else(|| remedy.to_owned(), |meant| format!("did you mean \"{meant}\"?"));
        self.problems.push(
            Problem::new(self.place(text), format!("{message} \"{}\"", text.value))
                .with_remedy(remedy),
        );
    }

    fn expect(&mut self, text: &Text, is_valid: bool, what: &str) -> bool {
        let problem = || {
            Problem::new(self.place(text), format!("cannot use {} here", quoted(&text.value)))
                .with_remedy(format!("write {what}"))
        };
        if !is_valid {
            self.problems.push(problem());
        }
        is_valid
    }

    fn place(&self, text: &Text) -> Place {
        self.settings.place(text, self.surroundings.path)
    }

    fn chosen(&self, key: &Text, name: &Text) -> Chosen {
        Chosen { name: name.value.clone(), place: self.place(key) }
    }
}

fn integer_type(chosen: IntegerType) -> Ty {
    match chosen {
        IntegerType::I32 => Ty::Narrow { bits: 32, is_signed: true },
        IntegerType::I64 => Ty::I64,
        IntegerType::U32 => Ty::Narrow { bits: 32, is_signed: false },
        IntegerType::U64 => Ty::U64,
    }
}
