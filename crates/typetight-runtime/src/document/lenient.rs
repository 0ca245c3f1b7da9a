//! Reading what a newer producer wrote.

use std::collections::HashSet;

use super::Document;
use super::reading::read_unlocated;
use crate::error::{Error, Subject, Violation};
use crate::limits::{self, MAX_DEPTH};
use crate::schema::SchemaRef;
use crate::source::{Content, Tree};
use crate::text::push_token;
use crate::view::AsJson;
use crate::write::compact;

pub(super) fn read<T: Document>(text: &str) -> Result<(T, Vec<Violation>), Error> {
    if let Ok(value) = T::from_json(text) {
        return Ok((value, Vec::new()));
    }
    let whole = Tree::from_json(text)?;
    let mut known = whole.clone();
    let unknown = set_aside(&mut known, T::SCHEMA);
    let value = known.check_integers().and_then(|()| read_unlocated(&compact(known.as_json())));
    let value = value.map_err(|error| whole.locate(error, Some(text), false))?;
    Ok((value, whole.locate_all(unknown, Some(text), false)))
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
        remove(tree, &mut String::new(), &found.iter().map(Violation::pointer).collect());
        all.extend(found);
    }
    all
}

fn remove(tree: &mut Tree<'_>, pointer: &mut String, unknown: &HashSet<&str>) {
    let length = pointer.len();
    let mut is_kept = |token: &str, child: &mut Tree<'_>| {
        pointer.truncate(length);
        push_token(pointer, token);
        let is_known = !unknown.contains(pointer.as_str());
        remove(child, pointer, unknown);
        is_known
    };
    match &mut tree.content {
        Content::Object(members) => {
            members.retain_mut(|member| is_kept(&member.key, &mut member.value))
        }
        Content::Array(items) => items
            .iter_mut()
            .enumerate()
            .for_each(|(index, item)| _ = is_kept(&index.to_string(), item)),
        _ => {}
    }
}
