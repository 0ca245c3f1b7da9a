//! Which subschemas the setting `plain` is for: those at some places, and those of some kinds.

use std::collections::HashSet;

use typetight_schema::Places;
use typetight_schema::model::{Keyword, Model, NodeId};

/// The words that stand for kinds of limit, where pointers may stand too.
pub const KINDS: [&str; 4] = ["numbers", "collections", "formats", "strings"];

/// The setting without its kinds.
pub fn places_of(plain: &Places) -> Places {
    let addresses = plain.addresses.iter().filter(|address| !KINDS.contains(&address.as_str()));
    Places { addresses: addresses.cloned().collect(), ..*plain }
}

/// For each subschema, whether its limits get no type of their own.
pub fn plain_nodes(model: &Model, plain: &Places) -> Vec<bool> {
    let places = places_of(plain);
    let mut is_plain = model.within(&places);
    if places.addresses.len() < plain.addresses.len() {
        // The author has named a definition, so it keeps its type.
        let definitions = HashSet::<NodeId>::from_iter(model.entries());
        for (node, is_plain) in is_plain.iter_mut().enumerate() {
            let kind =
                kind_of(model, NodeId(node)).filter(|_| !definitions.contains(&NodeId(node)));
            *is_plain |= plain.addresses.iter().any(|address| Some(address.as_str()) == kind);
        }
    }
    is_plain
}

/// A string with a format and another limit counts among the `strings`.
fn kind_of(model: &Model, node: NodeId) -> Option<&'static str> {
    use Keyword::*;
    let kinds = model.flatten(&[node]).into_iter().filter_map(|atom| match model[atom] {
        MinLength(_) | MaxLength(_) | Pattern(_) => Some("strings"),
        Format(_) => Some("formats"),
        Minimum(_) | Maximum(_) | MultipleOf(_) => Some("numbers"),
        MinItems(_) | MaxItems(_) | UniqueItems | UniqueKeys(_) | Contains { .. } => {
            Some("collections")
        }
        MinProperties(_) | MaxProperties(_) | PropertyNames(_) => Some("collections"),
        _ => None,
    });
    kinds.max_by_key(|&kind| kind == "strings")
}
