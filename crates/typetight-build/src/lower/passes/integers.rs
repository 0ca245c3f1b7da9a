//! An integer has the size that its format or its bounds give it.

use typetight_runtime::__private::Types;
use typetight_runtime::Number;

use crate::ir::Ty;
use crate::lower::{Lowerer, Task};
use crate::model::{Bound, Keyword, Model, NodeId};

/// The narrowest first.
const SIZED: [(&str, Ty); 8] = [
    ("uint8", Ty::Narrow { bits: 8, is_signed: false }),
    ("int8", Ty::Narrow { bits: 8, is_signed: true }),
    ("uint16", Ty::Narrow { bits: 16, is_signed: false }),
    ("int16", Ty::Narrow { bits: 16, is_signed: true }),
    ("uint32", Ty::Narrow { bits: 32, is_signed: false }),
    ("int32", Ty::Narrow { bits: 32, is_signed: true }),
    ("uint64", Ty::U64),
    ("int64", Ty::I64),
];

/// Gives each integer with a size for its format the bounds of that size.
pub(super) fn add_limits(model: &mut Model, nodes: &[NodeId]) {
    for &node in nodes {
        let possible = model[node].reach.possible;
        let range = of_format(model, node).and_then(|ty| ty.range());
        let Some((min, max)) = range.filter(|_| possible.and(Types::NUMBER) == Types::INTEGER)
        else {
            continue;
        };
        let bound = |limit: Number| Bound { limit, exclusive: false };
        let limits = vec![
            Keyword::Minimum(bound((min as i64).into())),
            Keyword::Maximum(bound((max as u64).into())),
        ];
        let limits = model.invent(node, format!("{}/format", model[node].pointer), limits);
        model.is_respelled = true;
        // An `unevaluated*` must stay the last keyword.
        model.table.subschemas[node.0].keywords.insert(0, Keyword::AllOf(vec![limits]));
    }
}

fn of_format(model: &Model, node: NodeId) -> Option<Ty> {
    let format = model[node].annotations.format.as_deref()?;
    SIZED.into_iter().find(|(name, _)| *name == format).map(|(_, ty)| ty)
}

impl Lowerer<'_> {
    /// The type with just this range, else that of the format, else the narrowest that holds it.
    pub(in crate::lower) fn sized_integer(
        &self,
        task: &Task,
        (min, max): (i128, i128),
    ) -> Option<Ty> {
        let model = self.model;
        let sized = || SIZED.into_iter().map(|(_, ty)| ty);
        let stated = model
            .flatten(&task.goal.nodes)
            .into_iter()
            .filter_map(|atom| of_format(model, atom.node));
        let holds =
            |ty: &Ty| ty.range().is_some_and(|(least, greatest)| least <= min && max <= greatest);
        sized()
            .find(|ty| ty.range() == Some((min, max)))
            .or_else(|| stated.chain(sized()).find(holds))
    }
}
