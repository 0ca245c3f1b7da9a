//! The keyword that refuses an example, and what the schema would be without that refusal.

use serde_json::Value;
use typetight_runtime::__private::{push_token, tokens};
use typetight_schema::model::{Atom, Keyword, Model, NodeId};

/// The innermost keyword that refuses the value, and the pointer of what it refuses. A branch that
/// `is_unchanged` is not what made a union refuse.
pub(super) fn blame(
    model: &Model,
    is_unchanged: &dyn Fn(NodeId) -> bool,
    node: NodeId,
    value: &Value,
    pointer: String,
) -> Option<(String, Atom)> {
    let with_verdict = |wanted: Option<bool>| {
        model.atoms(node).find(|&atom| model.atom_accepts(atom, value) == wanted)
    };
    let atom = with_verdict(Some(false)).or_else(|| with_verdict(None))?;
    let within = |token: &str, child: &Value, schema: NodeId| {
        let mut pointer = pointer.clone();
        push_token(&mut pointer, token);
        let (pointer, inner) = blame(model, is_unchanged, schema, child, pointer)?;
        let names_itself = matches!(model[inner], Keyword::False)
            && !matches!(model[atom], Keyword::Properties(_));
        Some((pointer, if names_itself { atom } else { inner }))
    };
    let here = |schema: NodeId| blame(model, is_unchanged, schema, value, pointer.clone());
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
                .map(|&branch| Some((branch, here(branch)?)))
                .collect::<Option<Vec<_>>>()
                .unwrap_or_default();
            let depth = |fault: &(String, Atom)| {
                (fault.0.matches('/').count(), model[fault.1].values().is_none())
            };
            faults
                .into_iter()
                .filter_map(|(branch, fault)| (!is_unchanged(branch)).then_some(fault))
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

/// The keywords of the atom's node, changed as little as will let the refused value pass.
///
/// What only `writer` names, such as a removed property or value, is let through by itself, so that
/// each removal counts as a break of its own. `anything` is a node that accepts every value.
pub(super) fn relaxed(
    model: &Model,
    writer: &[NodeId],
    anything: NodeId,
    atom: Atom,
    example: &Value,
    pointer: &str,
) -> Vec<Keyword> {
    let mut keywords = model.keywords(atom.node).to_vec();
    let refused = example.pointer(pointer).unwrap_or(example);
    let key = tokens(pointer).last().unwrap_or_default();
    let in_writer = |names: &dyn Fn(&Keyword) -> bool| {
        writer.iter().flat_map(|&node| model.keywords(node)).any(names)
    };
    let declares_key =
        |keyword: &Keyword| matches!(keyword, Keyword::Properties(all) if all.contains_key(&key));
    let lists_value =
        |keyword: &Keyword| keyword.values().is_some_and(|values| values.contains(refused));
    let properties = keywords.iter().position(|keyword| matches!(keyword, Keyword::Properties(_)));
    let (index, keyword) = match (&model[atom], properties.zip(model.properties(atom.node))) {
        (Keyword::Required(keys), _) => {
            let missing = keys.iter().find(|key| refused.get(key).is_none());
            (
                atom.index,
                Keyword::Required(
                    keys.iter().filter(|key| Some(*key) != missing).cloned().collect(),
                ),
            )
        }
        (Keyword::Enum(values), _) if in_writer(&lists_value) => {
            (atom.index, Keyword::Enum([values, std::slice::from_ref(refused)].concat().into()))
        }
        (Keyword::AdditionalProperties(_), Some((index, all)))
            if in_writer(&declares_key) && !all.contains_key(&key) =>
        {
            (index, Keyword::Properties([&all[..], &[(key.clone(), anything)]].concat().into()))
        }
        _ => (atom.index, Keyword::Ref(anything)),
    };
    keywords[index] = keyword;
    keywords
}
