//! Branches that add only their tags to what their union declares share one struct.

use typetight_schema::model::{Keyword, NodeId, WorkingCopy};

use crate::lower::{Additions, Base};

pub(super) fn add(model: &mut WorkingCopy, used: &[NodeId], additions: &mut Additions) {
    for &holder in used {
        let (unions, shared): (Vec<&Keyword>, Vec<&Keyword>) =
            model.keywords(holder).iter().partition(|keyword| keyword.branches().is_some());
        let [union] = unions[..] else { continue };
        let mut bare = union.branches().unwrap_or_default().to_vec();
        bare.retain(|&branch| property_count(model.keywords(branch)) == Some(1));
        if bare.len() < 2 || property_count(shared.iter().copied()).is_none_or(|count| count == 0) {
            continue;
        }
        let shared = shared.into_iter().cloned().collect();
        let node = model.invent_base(holder, shared);
        additions.bases.extend(bare.into_iter().map(|branch| (branch, Base { holder, node })));
    }
}

/// How many properties the keywords declare, if they are those of a plain open object.
fn property_count<'k>(keywords: impl IntoIterator<Item = &'k Keyword>) -> Option<usize> {
    let count = |keyword: &Keyword| match keyword {
        Keyword::Properties(properties) => Some(properties.len()),
        Keyword::Type(_) | Keyword::Required(_) => Some(0),
        _ => None,
    };
    keywords.into_iter().map(count).sum()
}
