//! Documents that an API server admits. The search knows no CEL, so it tries changes until the rules
//! hold.

use serde_json::Value;
use typetight_runtime::Violation;

use super::Sampler;
use crate::cluster::Gate;

/// How many changes are tried for one document, and how many documents.
const MAX_CHANGES: usize = 2_000;
const MAX_STARTS: usize = 20;

impl Sampler {
    /// The document or one like it, or else another that the server admits.
    pub(super) fn admitted(&mut self, document: Value) -> Option<Value> {
        let Some(gate) = self.gate.take() else { return Some(document) };
        let found = self.mended(&gate, &document).or_else(|| {
            (0..MAX_STARTS).find_map(|round| {
                let start = if round == 0 { self.full() } else { self.varied(round % 2 == 0) }?;
                self.mended(&gate, &start)
            })
        });
        self.gate = Some(gate);
        found
    }

    fn mended(&self, gate: &Gate, document: &Value) -> Option<Value> {
        let mut document = gate.pruned(document);
        // The rest of it is the server's to write, or must agree with the request.
        if let Some(Value::Object(metadata)) =
            document.get_mut("metadata").filter(|_| self.model.resource(gate.node).is_some())
        {
            metadata.retain(|key, _| {
                ["name", "generateName", "labels", "annotations"].contains(&&**key)
            });
        }
        let mut found = gate.judge(&self.model, &document);
        let mut changes = 0..MAX_CHANGES;
        while let Some(first) = found.first() {
            // Rules run only on what fits the schema, so a misfit may hide any number of them.
            let cost = |all: &[Violation]| {
                (all.iter().any(|own| own.keyword() != crate::cluster::RULE_KEYWORD), all.len())
            };
            let candidates = removals(&document, first.pointer()).into_iter().zip(&mut changes);
            let mut judged = candidates.filter_map(|(pointer, _)| {
                let smaller = without(&document, &pointer)?;
                Some((gate.judge(&self.model, &smaller), smaller))
            });
            (found, document) = judged.find(|own| cost(&own.0) < cost(&found))?;
        }
        Some(document)
    }
}

/// The pointers of the parts of a value, then of the value and of all that hold it.
fn removals(document: &Value, pointer: &str) -> Vec<String> {
    let tokens: Vec<String> = match document.pointer(pointer) {
        Some(Value::Object(members)) => members.keys().cloned().collect(),
        Some(Value::Array(items)) => (0..items.len()).map(|index| index.to_string()).collect(),
        _ => Vec::new(),
    };
    let parts = tokens.into_iter().rev().map(|token| {
        let mut part = pointer.to_owned();
        typetight_runtime::__private::push_token(&mut part, &token);
        part
    });
    let holders = pointer.rmatch_indices('/').map(|(end, _)| pointer[..end].to_owned());
    parts.chain([pointer.to_owned()]).chain(holders).collect()
}

fn without(document: &Value, pointer: &str) -> Option<Value> {
    let (holder, _) = pointer.rsplit_once('/')?;
    let token = typetight_runtime::__private::tokens(pointer).last()?;
    let mut smaller = document.clone();
    match smaller.pointer_mut(holder)? {
        Value::Object(members) => _ = members.remove(&token)?,
        Value::Array(items) => {
            _ = items.remove(token.parse().ok().filter(|&own| own < items.len())?)
        }
        _ => return None,
    }
    Some(smaller)
}
