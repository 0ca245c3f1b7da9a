//! The one thing that a generated type refuses beyond its schema: an integer outside 64 bits.

use typetight_runtime::__private::source::{Content, Tree};
use typetight_runtime::__private::{Types, push_token};
use typetight_runtime::{Error, Violation};
use typetight_schema::model::{Model, NodeId};

pub(super) fn has_huge_number(tree: &Tree<'_>) -> bool {
    match &tree.content {
        Content::Rounded(..) => true,
        Content::Number(number) => number.as_integer().is_none() && number.is_whole(),
        Content::Array(items) => items.iter().any(has_huge_number),
        Content::Object(members) => members.iter().any(|member| has_huge_number(&member.value)),
        Content::Null | Content::Bool(_) | Content::String(_) => false,
    }
}

/// For a document that the nodes accept.
pub(super) fn check(
    model: &Model,
    nodes: Vec<NodeId>,
    tree: &Tree<'_>,
    pointer: String,
) -> Result<(), Error> {
    if !has_huge_number(tree) {
        return Ok(());
    }
    let atoms = model.applied(&nodes, &tree.to_value());
    let child = |token: &str, nodes: Vec<NodeId>, tree: &Tree<'_>| {
        let mut pointer = pointer.clone();
        push_token(&mut pointer, token);
        check(model, nodes, tree, pointer)
    };
    let is_integer = |node: NodeId| {
        !model[node].types.possible.overlaps(Types::FRACTION)
            && model.flatten(&[node]).iter().all(|&atom| model[atom].values().is_none())
    };
    if let Content::Number(number) = tree.content
        && nodes.iter().copied().any(is_integer)
    {
        return Err(Violation::new(
            pointer,
            "type",
            format!("expected an integer that fits in 64 bits, found {number}"),
        )
        .into());
    }
    for (index, item) in tree.items().iter().enumerate() {
        child(
            &index.to_string(),
            atoms.iter().filter_map(|&atom| model.item_schema(atom, index)).collect(),
            item,
        )?;
    }
    tree.members().iter().try_for_each(|member| {
        child(
            &member.key,
            atoms.iter().flat_map(|&atom| model.property_schemas(atom, &member.key)).collect(),
            &member.value,
        )
    })
}
