//! The formats that give an integer a size, such as `int32`.

use typetight_runtime::__private::Types;
use typetight_runtime::Number;

use super::{Bound, Keyword, Model, NodeId};

const RANGES: [(&str, i64, u64); 8] = [
    ("uint8", 0, u8::MAX as u64),
    ("int8", i8::MIN as i64, i8::MAX as u64),
    ("uint16", 0, u16::MAX as u64),
    ("int16", i16::MIN as i64, i16::MAX as u64),
    ("uint32", 0, u32::MAX as u64),
    ("int32", i32::MIN as i64, i32::MAX as u64),
    ("uint64", 0, u64::MAX),
    ("int64", i64::MIN, i64::MAX as u64),
];

pub(super) fn is_integer_format(format: &str) -> bool {
    RANGES.iter().any(|known| known.0 == format)
}

/// The least and the greatest integer of the node's format.
pub fn integer_format(model: &Model, node: NodeId) -> Option<(i64, u64)> {
    let format = model[node].annotations.format.as_deref()?;
    RANGES.into_iter().find(|known| known.0 == format).map(|(_, min, max)| (min, max))
}

/// Gives each integer with such a format the bounds of that.
pub(super) fn assert(model: &mut Model) {
    for node in model.used_nodes() {
        let is_integer = model[node].types.possible.and(Types::NUMBER) == Types::INTEGER;
        let Some((min, max)) = integer_format(model, node).filter(|_| is_integer) else { continue };
        let bound = |limit: Number| Bound { limit, exclusive: false };
        let limits = vec![Keyword::Minimum(bound(min.into())), Keyword::Maximum(bound(max.into()))];
        let limits = model.imply(node, "format", "", limits);
        model.is_respelled = true;
        // An `unevaluated*` must stay the last keyword.
        model.keywords_mut(node).insert(0, Keyword::AllOf(vec![limits]));
    }
    model.refresh();
}
