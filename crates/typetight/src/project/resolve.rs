//! Tying the configuration to the model. Whatever matches nothing is an error.

use std::collections::HashMap;

use indexmap::IndexMap;
use syn::parse::Parser;
use typetight_runtime::__private::{closest, quoted};

use super::config::{Config, Rule, Schema, Text};
use crate::Problem;
use crate::ir::{Check, Claim, Custom};
use crate::load::DocumentId;
use crate::model::{Atom, Model, NodeId};
use crate::names::{is_identifier, is_type_name};
use crate::settings::{Address, Chosen, Settings};

struct Resolver<'a> {
    config: &'a Config,
    model: &'a Model,
    nodes: HashMap<(DocumentId, &'a str), NodeId>,
    settings: Settings,
    problems: Vec<Problem>,
}

/// The settings that could be resolved, and what is wrong with the others.
pub(crate) fn settings(config: &Config, model: &Model) -> (Settings, Vec<Problem>) {
    let nodes = model
        .nodes
        .iter()
        .enumerate()
        .rev()
        .map(|(id, node)| ((node.document, node.pointer.as_str()), NodeId(id)))
        .collect();
    let mut resolver =
        Resolver { config, model, nodes, settings: Settings::default(), problems: Vec::new() };
    resolver.settings.common = resolver.custom(&config.content.derives, &config.content.attributes);
    for (file, schema) in &config.content.schemas {
        match model.documents.iter().position(|document| document.name == *file.get_ref()) {
            Some(document) => resolver.schema(DocumentId(document), schema),
            None => {
                let names = model.documents.iter().map(|document| document.name.as_str());
                resolver.unmatched(
                    file,
                    "there is no schema file",
                    names,
                    "name a file in the folder of schemas, or remove this table",
                );
            }
        }
    }
    (resolver.settings, resolver.problems)
}

impl<'a> Resolver<'a> {
    fn schema(&mut self, document: DocumentId, schema: &Schema) {
        self.type_names(document, &schema.names);
        let fields = self.member_names(document, &schema.fields, char::is_ascii_lowercase);
        self.settings.field_names.extend(fields);
        let variants = self.member_names(document, &schema.variants, char::is_ascii_uppercase);
        self.settings.variant_names.extend(variants);
        for (name, own) in &schema.types {
            let replacement = own.replace.as_ref().filter(|path| {
                self.expect(
                    path,
                    syn::parse_str::<syn::Type>(path.get_ref()).is_ok(),
                    "a Rust type",
                )
            });
            let custom = Custom {
                replacement: replacement.map(|path| path.get_ref().clone()),
                ..self.custom(&own.derives, &own.attributes)
            };
            self.settings.customs.push((document, self.chosen(name, name), custom));
        }
        for (name, rule) in &schema.rules {
            self.claim(document, name, rule);
        }
    }

    /// Subschemas that are given the same name share one type.
    fn type_names(&mut self, document: DocumentId, names: &IndexMap<Text, Text>) {
        let model = self.model;
        let fingerprint = |node: NodeId| model.fingerprint(&model.atoms(node).collect::<Vec<_>>());
        let mut first_named: HashMap<&str, NodeId> = HashMap::new();
        for (pointer, name) in names {
            let is_valid = self.expect(
                name,
                is_type_name(name.get_ref()),
                "a type name such as MyType that the prelude does not use",
            );
            let Some(node) = self.node(document, pointer).filter(|_| is_valid) else { continue };
            let first = *first_named.entry(name.get_ref()).or_insert(node);
            if fingerprint(first) != fingerprint(node) {
                let message = format!(
                    "{} cannot share the type {} with {}: they differ",
                    model.address(node),
                    name.get_ref(),
                    model.address(first)
                );
                self.problems.push(
                    Problem::new(self.config.place(pointer.span()), message)
                        .with_remedy("give one of them another name"),
                );
                continue;
            }
            self.settings.shared.extend((first != node).then_some((node, first)));
            self.settings
                .type_names
                .insert((document, pointer.get_ref().clone()), self.chosen(pointer, name));
        }
    }

    fn member_names(
        &mut self,
        document: DocumentId,
        names: &IndexMap<Text, Text>,
        starts: fn(&char) -> bool,
    ) -> Vec<(Address, Chosen)> {
        let is_valid = |name: &str| is_identifier(name) && name.starts_with(|first| starts(&first));
        let example = if starts(&'a') {
            "a field name such as my_field"
        } else {
            "a variant name such as MyVariant"
        };
        let valid: Vec<_> = names
            .iter()
            .filter(|(_, name)| self.expect(name, is_valid(name.get_ref()), example))
            .collect();
        valid
            .into_iter()
            .map(|(pointer, name)| {
                ((document, pointer.get_ref().clone()), self.chosen(pointer, name))
            })
            .collect()
    }

    fn custom(&mut self, derives: &[Text], attributes: &[Text]) -> Custom {
        let mut valid = |texts: &[Text], parses: fn(&str) -> bool, example: &str| {
            texts
                .iter()
                .filter(|text| self.expect(text, parses(text.get_ref()), example))
                .map(|text| text.get_ref().clone())
                .collect()
        };
        Custom {
            derives: valid(
                derives,
                |text| syn::Path::parse_mod_style.parse_str(text).is_ok(),
                "the path of a derive macro",
            ),
            attributes: valid(
                attributes,
                |text| syn::Attribute::parse_outer.parse_str(text).is_ok(),
                "an attribute such as #[non_exhaustive]",
            ),
            ..Custom::default()
        }
    }

    fn claim(&mut self, document: DocumentId, name: &Text, Rule { at, fingerprint }: &Rule) {
        let model = self.model;
        let place = self.config.place(at.span());
        let name = name.get_ref();
        let root = model.roots.iter().find(|root| root.document == document).map(|root| root.node);
        let Some((root, (rule, atoms))) =
            root.and_then(|root| Some((root, find_rule(model, root, at.get_ref())?)))
        else {
            let problem = Problem::new(
                place,
                format!(
                    "the hand-written rule {name} is claimed at {}, where the schema has no rule",
                    quoted(at.get_ref())
                ),
            );
            return self.problems.push(problem.with_remedy("if the rule moved, correct `at`; if it is gone, remove the claim and its hand-written code"));
        };
        let actual = model.fingerprint(&atoms);
        if fingerprint.as_ref() != Some(&actual) {
            let state = if fingerprint.is_some() {
                "has changed since it was written"
            } else {
                "has no fingerprint"
            };
            let remedy = format!(
                "make the hand-written code enforce this subschema, then set fingerprint = \"{actual}\" at {place}"
            );
            self.problems.push(
                Problem::new(
                    model[document].place(at.get_ref()),
                    format!("the hand-written rule {name} {state}"),
                )
                .with_remedy(remedy),
            );
        }
        self.settings.claims.entry(root).or_default().push(Claim {
            name: name.clone(),
            fingerprint: actual,
            rule,
            atoms,
        });
    }

    fn node(&mut self, document: DocumentId, pointer: &Text) -> Option<NodeId> {
        let node = self.nodes.get(&(document, pointer.get_ref().as_str())).copied();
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
        let remedy = closest(text.get_ref(), known)
            .map_or_else(|| remedy.to_owned(), |meant| format!("did you mean \"{meant}\"?"));
        self.problems.push(
            Problem::new(
                self.config.place(text.span()),
                format!("{message} \"{}\"", text.get_ref()),
            )
            .with_remedy(remedy),
        );
    }

    fn expect(&mut self, text: &Text, is_valid: bool, what: &str) -> bool {
        let problem = || {
            Problem::new(
                self.config.place(text.span()),
                format!("cannot use {} here", quoted(text.get_ref())),
            )
            .with_remedy(format!("write {what}"))
        };
        self.problems.extend((!is_valid).then(problem));
        is_valid
    }

    fn chosen(&self, key: &Text, name: &Text) -> Chosen {
        Chosen { name: name.get_ref().clone(), place: self.config.place(key.span()) }
    }
}

/// The subschema or keyword at `pointer`, if it always applies to the root's own value, and the
/// keywords that it consists of.
pub(crate) fn find_rule(model: &Model, root: NodeId, pointer: &str) -> Option<(Check, Vec<Atom>)> {
    let applied =
        model.closure(vec![root], |keyword| keyword.conjuncts().unwrap_or_default().to_vec());
    applied.into_iter().filter(|atom| model[atom.node].document == model[root].document).find_map(
        |atom| {
            if atom.node != root && model[atom.node].pointer == pointer {
                return Some((
                    Check { node: atom.node, keyword: None },
                    model.flatten(&[atom.node]),
                ));
            }
            let atoms =
                model[atom].conjuncts().map_or_else(|| vec![atom], |parts| model.flatten(parts));
            (model.atom_pointer(atom) == pointer)
                .then(|| (Check { node: atom.node, keyword: Some(model[atom].name()) }, atoms))
        },
    )
}
