//! For programs.

use serde_json::{Value, json};

use super::{UNDECLARED_HINT, parties};
use crate::Place;
use crate::diff::{ApiChange, Break, Edit, Report, Verdict};

impl Report {
    /// The report as JSON. Later versions may add fields.
    pub fn to_json(&self) -> Value {
        let schemas = self.schemas.iter().map(|schema| {
            json!({
                "name": schema.name,
                "backward": verdict_json(&schema.backward),
                "forward": verdict_json(&schema.forward),
            })
        });
        let rules = self.rules.iter().map(|review| {
            json!({
                "rule": review.rule,
                "reason": review.reason,
                "difference": review.difference,
                "place": place_json(&review.place),
            })
        });
        json!({
            "edits": Value::from_iter(self.edits.iter().map(edit_json)),
            "schemas": Value::from_iter(schemas),
            "added": self.added,
            "removed": self.removed,
            "not_compared": self.not_compared,
            "api": {
                "bump": self.bump.to_string(),
                "changes": Value::from_iter(self.api.iter().map(change_json)),
                "rules": Value::from_iter(rules),
            },
        })
    }
}

fn edit_json(edit: &Edit) -> Value {
    let mut directions = [&edit.backward, &edit.forward].map(verdict_json);
    for (direction, needs_key) in directions.iter_mut().zip(edit.needs_undeclared_key) {
        if needs_key {
            direction["hint"] = UNDECLARED_HINT.into();
        }
    }
    let [backward, forward] = directions;
    json!({
        "id": edit.id,
        "summary": edit.summary,
        "place": place_json(&edit.place),
        "verdict": edit.verdict.to_string(),
        "reason": edit.reason,
        "breaks": parties(&edit.backward.breaks(), true),
        "backward": backward,
        "forward": forward,
        "reaches": edit.reaches,
        "api": Value::from_iter(edit.api.iter().map(change_json)),
        "accepted": edit.accepted,
    })
}

fn verdict_json(verdict: &Verdict) -> Value {
    let mut breaks = verdict.breaks().into_iter().map(break_json);
    let mut json = match verdict {
        Verdict::Compatible => json!({}),
        Verdict::Unknown { reason, place } => json!({"reason": reason, "place": place_json(place)}),
        Verdict::Breaking { .. } => {
            let mut first = breaks.next().unwrap_or_default();
            first["others"] = breaks.collect();
            first
        }
    };
    json["verdict"] = verdict.name().into();
    json
}

fn break_json(Break { example, pointer, keyword, rule, place, is_reply: _ }: Break) -> Value {
    json!({
        "example": example,
        "pointer": pointer,
        "keyword": keyword,
        "rule": place_json(&rule),
        "place": place_json(&place),
    })
}

fn change_json(ApiChange { item, kind, old, new, bump, place }: &ApiChange) -> Value {
    json!({
        "item": item,
        "change": kind.to_string(),
        "old": old,
        "new": new,
        "bump": bump.to_string(),
        "place": place.as_ref().map(place_json),
    })
}

fn place_json(place: &Place) -> Value {
    json!({
        "file": place.file.to_string_lossy(),
        "line": place.position.map(|position| position.line),
        "pointer": place.pointer,
    })
}
