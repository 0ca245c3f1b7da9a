//! Reading what a newer producer wrote.

use super::Document;
use super::reading::read_unlocated;
use crate::error::{Error, Subject, Violation};
use crate::limits::{self, MAX_DEPTH};
use crate::schema::SchemaRef;
use crate::source::{Changes, Tree};

use crate::view::AsJson;

pub(super) fn read<T: Document>(text: &str) -> Result<(T, Vec<Violation>), Error> {
    if let Ok(value) = T::from_json(text) {
        return Ok((value, Vec::new()));
    }
    let schema = T::SCHEMA.get();
    let whole = Tree::from_json(text).map_err(|error| schema.conceal(error, None))?;
    let mut known = whole.clone();
    let unknown = set_aside(&mut known, T::SCHEMA);
    let value = known.check_integers().and_then(|()| read_unlocated(&known.to_json(text)));
    let value = value
        .map_err(|error| schema.conceal(whole.locate(error, Some(text), false), Some(&whole)))?;
    let mut unknown = whole.locate_all(unknown, Some(text), false);
    schema.conceal_all(&mut unknown, Some(&whole));
    Ok((value, unknown))
}

/// Without one unknown property, a union may turn to another branch and find more.
fn set_aside(tree: &mut Tree<'_>, schema: SchemaRef) -> Vec<Violation> {
    let mut all = Vec::new();
    for _ in 0..MAX_DEPTH {
        let (mut found, _) = limits::as_document(|| schema.get().every_violation(tree.as_json()));
        found.retain(|violation| violation.subject == Subject::UnknownKey);
        if found.is_empty() {
            break;
        }
        let removed = found.iter().map(Violation::pointer).collect();
        Changes { removed, ..Changes::default() }.apply(tree, &mut String::new());
        all.extend(found);
    }
    all
}
