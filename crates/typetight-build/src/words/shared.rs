//! Names that are true of several places with one type. None lists the type's members, which an edit
//! may add to.

use std::collections::BTreeSet;

use super::TypeWishes;
use super::path::{LENGTH, is_bland, stands_alone};
use super::wording::{common_ends, split_words};

/// What the type is, or else the word that all places have, with as much before that as it takes:
/// `State`, `IssueState`, `IssueOrMilestoneState`, `SharedState`.
pub fn names_for_all(places: &[&TypeWishes]) -> Vec<String> {
    let first = places[0];
    if let Some(description) = &first.description {
        return description.names.clone();
    }
    let mut names = first.path.words();
    let word = names.first().unwrap_or(&first.names[0]).clone();
    for place in places {
        let words = place.path.words();
        names.retain(|name| words.contains(name));
    }
    // `Add` or `Status` says nothing of which corner of a large schema it is for.
    if !places.iter().any(|place| place.path.is_told_by_a_word()) {
        names.retain(|name| split_words(name).len() > 1);
    }
    let holders =
        Vec::from_iter(BTreeSet::from_iter(places.iter().map(|place| place.path.holder_word())));
    let mut qualifiers = Vec::from(common_ends(&holders));
    let starts = Vec::from_iter(places.iter().map(|place| place.path.first_step().to_owned()));
    qualifiers.extend(common_ends(&starts));
    qualifiers.push(holders.join("Or"));
    qualifiers.retain(|qualifier| {
        !is_bland(qualifier) && *qualifier != word && qualifier.len() + word.len() <= LENGTH
    });
    qualifiers.extend(["Shared".into(), first.path.holder_word() + "Like"]);
    names.extend(qualifiers.into_iter().map(|qualifier| qualifier + &word));
    names.retain(|name| stands_alone(name));
    names
}
