//! The verdicts on documents.

use std::collections::HashMap;

use serde_json::Value;
use typetight_runtime::__private::push_token;

use super::{SchemaDiff, Side, Verdict};
use crate::load::DocumentId;
use crate::model::{Atom, Keyword, Model, NodeId};
use crate::solve::{Answer, Facts, Formula, Solver};
use crate::{Formats, Place};

/// The steps that one verdict may take.
const BUDGET: usize = 300_000;

/// One version of one schema.
struct Version<'a> {
    root: NodeId,
    document: DocumentId,
    judge: &'a Judge,
}

pub(super) fn compare(old: Side, new: Side, pairs: &[(usize, usize)]) -> Vec<SchemaDiff> {
    let judges = [Judge::of(&old), Judge::of(&new)];
    let old_roots = old.model.roots.len();
    let old_documents = old.model.documents.len();
    let model = &old.model.join(new.model);
    let mut facts = Facts::of(model);
    let diff = |&(before, after): &(usize, usize)| {
        let [old, new] =
            [(before, &judges[0]), (old_roots + after, &judges[1])].map(|(index, judge)| Version {
                root: model.roots[index].node,
                document: model.roots[index].document,
                judge,
            });
        // The same pointer in the new version of the same file.
        let in_new = |atom: Option<Atom>| {
            let Some(atom) = atom else { return model.place(new.root) };
            let document = model[atom.node].document;
            let namesake = model.documents[old_documents..]
                .iter()
                .find(|other| other.name == model[document].name);
            match namesake.or((document == old.document).then(|| &model[new.document])) {
                Some(other) => other.place(&model.atom_pointer(atom)),
                None => model.place(new.root),
            }
        };
        SchemaDiff {
            name: model[new.document].stem().to_owned(),
            backward: verdict(model, &mut facts, &old, &new, in_new),
            forward: verdict(model, &mut facts, &new, &old, in_new),
        }
    };
    pairs.iter().map(diff).collect()
}

/// Whether `reader` accepts all that `writer` does.
fn verdict(
    model: &Model,
    facts: &mut Facts,
    writer: &Version<'_>,
    reader: &Version<'_>,
    in_new: impl Fn(Option<Atom>) -> Place,
) -> Verdict {
    let question = || vec![Formula::Node(writer.root, true), Formula::Node(reader.root, false)];
    let (first, doubt) = match Solver::new(model, facts, BUDGET, None).solve(question()) {
        Answer::Impossible => return Verdict::Compatible,
        Answer::Example(example) => (Some(example), None),
        Answer::Unknown(doubt) => (None, Some(doubt)),
    };
    // Where the plain search is stuck, or its example is not confirmed, a varied one may do.
    let varied = (0..16).filter_map(|seed| {
        Solver::new(model, facts, BUDGET / 50, Some(fastrand::Rng::with_seed(seed)))
            .solve(question())
            .example()
    });
    let [accepting, refusing] =
        [writer, reader].map(|version| version.judge.validator(&model[version.document].uri));
    let is_confirmed = |example: &Value| {
        matches!((&accepting, &refusing), (Some(accepting), Some(refusing)) if accepting.is_valid(example) && !refusing.is_valid(example))
            && model.accepts(writer.root, example) != Some(false)
    };
    let blamed =
        |example: Value| Some((blame(model, reader.root, &example, String::new())?, example));
    let suspect = first.clone().and_then(blamed).map(|((_, atom), _)| atom);
    match first.into_iter().chain(varied).filter(is_confirmed).find_map(blamed) {
        Some(((pointer, atom), example)) => Verdict::Breaking {
            example,
            pointer,
            keyword: model[atom].name(),
            rule: model.atom_place(atom),
            place: in_new(Some(atom)),
        },
        None => Verdict::Unknown {
            reason: doubt
                .map_or("the validator confirmed no example, and none was ruled out", |doubt| {
                    doubt.reason
                }),
            place: in_new(doubt.map_or(suspect, |doubt| doubt.atom)),
        },
    }
}

/// The innermost keyword that refuses the value, and the pointer of what it refuses.
fn blame(model: &Model, node: NodeId, value: &Value, pointer: String) -> Option<(String, Atom)> {
    let with_verdict = |wanted: Option<bool>| {
        model.atoms(node).find(|&atom| model.atom_accepts(atom, value) == wanted)
    };
    let atom = with_verdict(Some(false)).or_else(|| with_verdict(None))?;
    let within = |token: &str, child: &Value, schema: NodeId| {
        let mut pointer = pointer.clone();
        push_token(&mut pointer, token);
        let (pointer, inner) = blame(model, schema, child, pointer)?;
        let names_itself = matches!(model[inner], Keyword::False)
            && !matches!(model[atom], Keyword::Properties(_));
        Some((pointer, if names_itself { atom } else { inner }))
    };
    let here = |schema: NodeId| blame(model, schema, value, pointer.clone());
    let inner = match (&model[atom], value) {
        (Keyword::Ref(_) | Keyword::AllOf(_), _) => {
            model[atom].in_place().into_iter().find_map(here)
        }
        (Keyword::If { condition, then, otherwise }, _) => {
            if model.accepts(*condition, value) == Some(true) { then } else { otherwise }
                .and_then(here)
        }
        // Of branches that all refuse, the one that was meant got furthest, and past any tag.
        (Keyword::AnyOf(branches) | Keyword::OneOf(branches), _) => {
            let faults = branches
                .iter()
                .map(|&branch| here(branch))
                .collect::<Option<Vec<_>>>()
                .unwrap_or_default();
            let depth = |fault: &(String, Atom)| {
                (fault.0.matches('/').count(), model[fault.1].values().is_none())
            };
            faults
                .into_iter()
                .filter(|fault| fault.0 != pointer || !matches!(model[fault.1], Keyword::Type(_)))
                .max_by_key(depth)
        }
        (_, Value::Object(members)) => members.iter().find_map(|(key, member)| {
            model
                .property_schemas(atom, key)
                .into_iter()
                .find_map(|schema| within(key, member, schema))
        }),
        (_, Value::Array(items)) => items.iter().enumerate().find_map(|(index, item)| {
            within(&index.to_string(), item, model.item_schema(atom, index)?)
        }),
        _ => None,
    };
    inner.or(Some((pointer, atom)))
}

/// The `jsonschema` crate, with one version's files. It shares no logic with the search.
#[derive(Clone)]
struct Judge {
    schemas: std::sync::Arc<HashMap<String, Value>>,
    options: crate::Options,
}

impl Judge {
    fn of(side: &Side) -> Self {
        let schemas = side
            .model
            .uris
            .iter()
            .map(|(uri, document)| (uri.clone(), side.model[*document].file.tree.to_value()));
        Self { schemas: schemas.collect::<HashMap<_, _>>().into(), options: side.options.clone() }
    }

    fn validator(&self, uri: &str) -> Option<jsonschema::Validator> {
        let schema = self.schemas.get(uri)?;
        let options = jsonschema::options()
            .with_retriever(self.clone())
            .with_base_uri(uri)
            .should_validate_formats(self.options.formats == Formats::Assert);
        let options = if schema.get("$schema").is_some() {
            options
        } else {
            options.with_draft(self.options.draft.for_validator())
        };
        options.build(schema).ok()
    }
}

impl jsonschema::Retrieve for Judge {
    fn retrieve(
        &self,
        uri: &jsonschema::Uri<String>,
    ) -> Result<Value, Box<dyn std::error::Error + Send + Sync>> {
        self.schemas
            .get(uri.as_str())
            .cloned()
            .ok_or_else(|| "the schema is not among the files".into())
    }
}
