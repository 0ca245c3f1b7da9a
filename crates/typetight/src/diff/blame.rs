//! The keyword that refuses an example, and what the schema would be without that refusal.

use serde_json::Value;
use typetight_runtime::__private::{push_token, tokens};
use typetight_schema::model::{Atom, Keyword, Model, NodeId};

/// An example, the pointer of what is refused in it, and the keyword that refuses that.
pub(super) struct Refusal {
    pub example: Value,
    pub pointer: String,
    pub atom: Atom,
}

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
/// What only `writer` names, such as a removed property, value or branch, is let through by itself,
/// so that each removal counts as a break of its own. `anything` is a node that accepts every value.
pub(super) fn relaxed(
    model: &Model,
    writer: NodeId,
    anything: NodeId,
    refusal: &Refusal,
) -> Vec<Keyword> {
    let Refusal { example, pointer, atom } = refusal;
    let refused = example.pointer(pointer).unwrap_or(example);
    let written_at = |pointer: &str| {
        written_at(model, writer, example, pointer).into_iter().map(|atom| &model[atom])
    };
    let accepts = |branch: &NodeId| model.accepts(*branch, refused) == Some(true);
    let mut keywords = model.keywords(atom.node).to_vec();
    match &mut keywords[atom.index] {
        Keyword::Required(keys) => {
            if let Some(missing) = keys.iter().position(|key| refused.get(key).is_none()) {
                keys.remove(missing);
                return keywords;
            }
        }
        Keyword::Enum(values)
            if written_at(pointer)
                .filter_map(Keyword::values)
                .any(|listed| listed.contains(refused)) =>
        {
            *values = [&values[..], std::slice::from_ref(refused)].concat().into();
            return keywords;
        }
        Keyword::AnyOf(branches) | Keyword::OneOf(branches) if !branches.iter().any(accepts) => {
            if let Some(&branch) = written_at(pointer)
                .filter_map(Keyword::branches)
                .flatten()
                .find(|branch| accepts(branch))
            {
                branches.push(branch);
                return keywords;
            }
        }
        Keyword::AdditionalProperties(_) => {
            let key = tokens(pointer).last().unwrap_or_default();
            let parent = pointer.rsplit_once('/').map_or("", |(parent, _)| parent);
            let declares = |keyword: &Keyword| matches!(keyword, Keyword::Properties(all) if all.contains_key(&key));
            if written_at(parent).any(declares) && !keywords.iter().any(declares) {
                for keyword in &mut keywords {
                    if let Keyword::Properties(all) = keyword {
                        *all = [&all[..], &[(key, anything)]].concat().into();
                        return keywords;
                    }
                }
            }
        }
        _ => {}
    }
    keywords[atom.index] = Keyword::Ref(anything);
    keywords
}

/// The keywords of the writer that describe one value of an example.
fn written_at(model: &Model, writer: NodeId, example: &Value, pointer: &str) -> Vec<Atom> {
    let mut value = example;
    let mut atoms = model.applied(&[writer], value);
    for token in tokens(pointer) {
        let index = token.parse().ok().filter(|&index: &usize| value.get(index).is_some());
        let schemas = |&atom: &Atom| match index {
            Some(index) => Vec::from_iter(model.item_schema(atom, index)),
            None => model.property_schemas(atom, &token),
        };
        value = index.map_or(&value[&token], |index| &value[index]);
        atoms = model.applied(&Vec::from_iter(atoms.iter().flat_map(schemas)), value);
    }
    atoms
}
