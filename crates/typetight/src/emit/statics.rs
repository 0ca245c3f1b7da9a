//! Which subschemas get a `static` of their own, and what it is called. The others are written
//! inside the one that holds them.

use std::collections::{BTreeMap, BTreeSet, HashMap};

use crate::graph;
use crate::ir::{Program, TypeId};
use crate::load::DocumentId;
use crate::model::{Keyword, Model, NodeId};
use crate::names::{self, Case, Claimant, Namer, Rank};
use crate::settings::Settings;

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub(super) enum Static {
    Source(DocumentId),
    Node(NodeId),
    /// The schema of a type that is a part or a combination of subschemas.
    Combined(TypeId),
}

pub(super) struct Statics {
    pub names: HashMap<Static, (DocumentId, String)>,
}

impl Static {
    pub fn of_type(id: TypeId, program: &Program, model: &Model) -> Self {
        match program[id].nodes[..] {
            [node] if model[node].reach.possible == program[id].types => Self::Node(node),
            _ => Self::Combined(id),
        }
    }
}

impl Statics {
    pub fn new(model: &Model, program: &Program, settings: &Settings) -> Self {
        let mut wanted: BTreeSet<Static> = (0..program.types.len())
            .map(|id| Static::of_type(TypeId(id), program, model))
            .collect();
        let used = program.types.iter().flat_map(|definition| {
            let rules = definition.custom.claims.iter().map(|claim| claim.rule.node);
            definition
                .nodes
                .iter()
                .copied()
                .chain(definition.checks.iter().map(|check| check.node))
                .chain(rules)
        });
        let used: Vec<NodeId> = used.collect();
        let reached = graph::reachable(&model.edges(), used.iter().map(|node| node.0));
        let keywords = model
            .nodes
            .iter()
            .zip(&reached)
            .filter(|(_, reached)| **reached)
            .flat_map(|(node, _)| &node.keywords);
        let targets = keywords.filter_map(|keyword| {
            if let Keyword::Ref(target) = keyword { Some(*target) } else { None }
        });
        wanted.extend(used.into_iter().chain(targets).map(Static::Node));

        let document = |wanted: Static| match wanted {
            Static::Source(document) => document,
            Static::Node(node) => model[node].document,
            Static::Combined(id) => program.document_of(id, model),
        };
        wanted.extend(
            wanted.iter().map(|&wanted| Static::Source(document(wanted))).collect::<Vec<_>>(),
        );
        let mut namer = Namer::new(model, settings);
        let mut namespaces: BTreeMap<Option<DocumentId>, (Vec<Static>, Vec<Claimant>)> =
            BTreeMap::new();
        for wanted in wanted {
            let (words, rank, identity) = match wanted {
                Static::Source(id) if id != model.roots[0].document && settings.single_module => {
                    (format!("source {}", model[id].stem()), Rank::Chosen, model[id].name.clone())
                }
                Static::Source(_) => ("source file".into(), Rank::Chosen, String::new()),
                Static::Node(node) => {
                    let (name, rank) = namer.type_name(node);
                    (name, rank, model.address(node))
                }
                Static::Combined(id) => (
                    format!("{} type", program[id].name),
                    Rank::Auxiliary,
                    program[id].name.clone(),
                ),
            };
            let name = Case::Shouty.identifier(&words);
            let place = Case::Shouty.identifier(&format!("{words} {}", last_tokens(&identity)));
            let namespace =
                namespaces.entry((!settings.single_module).then(|| document(wanted))).or_default();
            namespace.0.push(wanted);
            namespace.1.push(Claimant { wishes: vec![name, place], rank, identity });
        }
        let named = namespaces.into_values().flat_map(|(statics, claimants)| {
            statics.into_iter().zip(names::assign(&claimants, Case::Shouty, &[]))
        });
        Self { names: named.map(|(wanted, name)| (wanted, (document(wanted), name))).collect() }
    }

    /// The documents that need a module.
    pub fn documents(&self, model: &Model, program: &Program) -> BTreeSet<DocumentId> {
        let aliases = program.aliases.iter().map(|alias| model[alias.node].document);
        self.names.values().map(|(document, _)| *document).chain(aliases).collect()
    }
}

/// `allOf/1` for `file#/allOf/1`.
fn last_tokens(address: &str) -> &str {
    address.rmatch_indices('/').nth(1).map_or("", |(start, _)| &address[start..])
}
