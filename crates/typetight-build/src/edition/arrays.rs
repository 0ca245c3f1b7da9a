//! A list of one length is an array.

use crate::ir::{Guard, Ty};

/// serde and `Default` know arrays up to this length.
const MAX_LENGTH: usize = 32;
/// Arrays live on the stack, so those within arrays must not multiply beyond this.
const MAX_ITEMS: usize = 256;

/// If the guards allow one length only, the type takes over the counting from them.
pub(super) fn of_one_length(item: &Ty, guards: &mut Vec<Guard>) -> Option<Ty> {
    let min = guards
        .iter()
        .filter_map(|guard| if let Guard::MinCount(min) = guard { Some(*min) } else { None })
        .max()?;
    let max = guards
        .iter()
        .filter_map(|guard| if let Guard::MaxCount(max) = guard { Some(*max) } else { None })
        .min()?;
    let length = usize::try_from(min)
        .ok()
        .filter(|length| min == max && (1..=MAX_LENGTH).contains(length))?;
    let within: usize = item
        .layers()
        .map(|layer| if let Ty::Array(_, length) = layer { *length } else { 1 })
        .product();
    (length * within <= MAX_ITEMS).then(|| {
        guards.retain(|guard| !matches!(guard, Guard::MinCount(_) | Guard::MaxCount(_)));
        Ty::Array(item.clone().into(), length)
    })
}
