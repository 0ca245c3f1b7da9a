//! Saying why a conditional rule applies.

use crate::error::Violation;
use crate::schema::{Keyword, Schema};
use crate::text::quoted;
use crate::view::Json;

const OPENING: &str = "this rule applies because ";
/// With more properties than this, a list of them would explain nothing.
const MOST_NAMED: usize = 6;
/// How many subschemas of a condition are looked at.
const BUDGET: usize = 200;

/// For what was found under a `then` or an `else`.
pub(super) fn name_condition(violations: &mut [Violation], condition: Schema<'_>, json: Json<'_>) {
    if violations.is_empty() {
        return;
    }
    for violation in &mut *violations {
        violation.is_conditional = true;
    }
    let mut deciders = Deciders { found: Vec::new(), budget: BUDGET };
    deciders.collect(condition, json, "");
    // A property within it says that it is there.
    let names = Vec::from_iter(deciders.found.iter().map(|(name, _)| name.clone()));
    deciders
        .found
        .retain(|(name, _)| !names.iter().any(|own| own.starts_with(&format!("{name}."))));
    if deciders.found.len() <= MOST_NAMED {
        for (key, state) in deciders.found {
            add(violations, &key, state.as_deref().unwrap_or("present"));
        }
    }
}

/// For what was found under `dependentSchemas`.
pub(super) fn name_presence(violations: &mut [Violation], key: &str) {
    add(violations, key, "present");
}

/// The reasons of nested conditions add up.
fn add(violations: &mut [Violation], key: &str, state: &str) {
    for violation in violations {
        let reason = format!("{} is {state}", quoted(key));
        violation.is_conditional = true;
        violation.note_quote("is", state.to_owned());
        violation.set_help(match violation.help() {
            Some(help) if help.contains(&reason) => continue,
            Some(help) if help.contains(OPENING) => match help.strip_suffix(')') {
                Some(open) => format!("{open} and {reason})"),
                None => format!("{help} and {reason}"),
            },
            Some(help) => format!("{help} ({OPENING}{reason})"),
            None => format!("{OPENING}{reason}"),
        });
    }
}

struct Deciders {
    /// Each property that a condition looks at and what it is, unless only its presence counts.
    found: Vec<(String, Option<String>)>,
    budget: usize,
}

impl Deciders {
    fn collect(&mut self, schema: Schema<'_>, json: Json<'_>, prefix: &str) {
        let Some(budget) = self.budget.checked_sub(1) else { return };
        self.budget = budget;
        let absence = |key: &str| json.get(key).is_none().then(|| "absent".into());
        for keyword in schema.keywords() {
            match keyword {
                Keyword::Required(keys) if matches!(json, Json::Object(_)) => {
                    keys.iter().for_each(|key| self.note(format!("{prefix}{key}"), absence(key)));
                }
                Keyword::Properties(properties) if matches!(json, Json::Object(_)) => {
                    for (key, child) in properties.iter() {
                        self.property(
                            schema.child(*child),
                            json.get(key),
                            format!("{prefix}{key}"),
                        );
                    }
                }
                _ => (keyword.in_place().into_iter())
                    .for_each(|part| self.collect(schema.child(part), json, prefix)),
            }
        }
    }

    fn property(&mut self, schema: Schema<'_>, value: Option<Json<'_>>, name: String) {
        let count = self.found.len();
        if let Some(value) = value {
            value.resolved(|value| self.collect(schema, value, &format!("{name}.")));
        }
        if self.found.len() == count {
            self.note(name, Some(value.map_or("absent".into(), Json::describe)));
        }
    }

    fn note(&mut self, name: String, state: Option<String>) {
        let has_room = self.found.len() < BUDGET;
        match self.found.iter_mut().find(|(own, _)| *own == name) {
            Some((_, known)) => *known = known.take().or(state),
            None if has_room => self.found.push((name, state)),
            None => {}
        }
    }
}
