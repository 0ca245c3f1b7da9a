//! The parts of a resource as rules see them.

use std::collections::HashMap;
use std::sync::Arc;

use kube_cel::cel::{Context, Value};
use typetight_runtime::__private::source::{Content, Member, Tree};

use super::lists::{self, UnorderedList};
use super::{FUNCTIONS, call, durations, literal};
use crate::cluster::structure::Structure;

/// The variables of the rules at one place.
pub(in crate::cluster) struct Scope(pub(super) Context<'static>);

impl Scope {
    /// For a value that is being created, and so has no old one.
    pub fn of(structure: &Structure, tree: &Tree<'_>) -> Self {
        let mut unordered = Vec::new();
        let mut context = FUNCTIONS.new_inner_scope();
        context.add_variable_from_value("self", structure.to_cel(tree, &mut unordered));
        lists::UNORDERED.set(unordered);
        let absent = FUNCTIONS.resolve(&call("optional.none", Vec::new()));
        context.add_variable_from_value("oldSelf", absent.unwrap_or(Value::Null));
        Self(context)
    }
}

impl Structure {
    fn to_cel(&self, tree: &Tree<'_>, unordered: &mut Vec<UnorderedList>) -> Value {
        let untyped = Self::default();
        match &tree.content {
            Content::Null => Value::Null,
            Content::Bool(flag) => (*flag).into(),
            Content::Number(number) | Content::Rounded(number, _) => {
                let float = number.as_f64();
                match serde_json::Value::from(*number).as_i64() {
                    Some(integer) if self.kind != "number" => integer.into(),
                    None if self.is_integer => (float as i64).into(),
                    _ => float.into(),
                }
            }
            Content::String(text) => formatted(&self.kind, text),
            Content::Array(items) => {
                let rest = self.rest.as_deref().unwrap_or(&untyped);
                let items =
                    Arc::new(Vec::from_iter(items.iter().map(|item| rest.to_cel(item, unordered))));
                if let Some(keys) = &self.list_keys {
                    let keys = keys.iter().map(|key| escaped(key)).collect();
                    unordered.push(UnorderedList { items: items.clone(), keys });
                }
                Value::List(items)
            }
            Content::Object(members) => {
                let entries = members.iter().map(|Member { key, value, .. }| (&**key, value));
                // To a rule, a property that is null is absent.
                let entries = entries.filter(|(key, value)| {
                    !self.properties.contains_key(*key) || !matches!(value.content, Content::Null)
                });
                let entries = entries.map(|(key, value)| {
                    let name =
                        if self.properties.contains_key(key) { escaped(key) } else { key.into() };
                    (name, self.member(key).unwrap_or(&untyped).to_cel(value, unordered))
                });
                HashMap::<String, Value>::from_iter(entries).into()
            }
        }
    }
}

/// A string as a rule sees it, by its format.
fn formatted(format: &str, text: &str) -> Value {
    let (function, argument) = match format {
        "date" => ("timestamp", format!("{text}T00:00:00Z")),
        "date-time" => ("timestamp", text.to_uppercase()),
        "duration" => ("duration", format!("{:.0}ns", durations::nanoseconds(text))),
        "byte" => ("base64.decode", text.into()),
        _ => return text.into(),
    };

    FUNCTIONS.resolve(&call(function, vec![literal(argument)])).unwrap_or_else(|_| text.into())
}

/// The name of a property in a rule, where `adapt` has taken the escapes off reserved words.
fn escaped(key: &str) -> String {
    let escapes =
        [("__", "__underscores__"), (".", "__dot__"), ("-", "__dash__"), ("/", "__slash__")];
    escapes.iter().fold(key.to_owned(), |name, (plain, escape)| name.replace(plain, escape))
}
