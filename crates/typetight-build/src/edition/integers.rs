//! An integer has the size that its format or its bounds give it.

use typetight_schema::model::{Model, NodeId, integer_format};

use crate::ir::Ty;
use crate::lower::{Lowerer, Task};

/// The narrowest first.
const SIZED: [Ty; 8] = [
    Ty::Narrow { bits: 8, is_signed: false },
    Ty::Narrow { bits: 8, is_signed: true },
    Ty::Narrow { bits: 16, is_signed: false },
    Ty::Narrow { bits: 16, is_signed: true },
    Ty::Narrow { bits: 32, is_signed: false },
    Ty::Narrow { bits: 32, is_signed: true },
    Ty::U64,
    Ty::I64,
];

fn of_format(model: &Model, node: NodeId) -> Option<Ty> {
    let (min, max) = integer_format(model, node)?;
    SIZED.into_iter().find(|ty| ty.range() == Some((min.into(), max.into())))
}

/// The type with just this range, else that of the format, else the narrowest that holds it.
pub(super) fn sized_integer(
    lowerer: &Lowerer<'_>,
    task: &Task,
    (min, max): (i128, i128),
) -> Option<Ty> {
    let model = lowerer.model;
    let sized = || SIZED.into_iter();
    let stated =
        model.flatten(&task.goal.nodes).into_iter().filter_map(|atom| of_format(model, atom.node));
    let holds =
        |ty: &Ty| ty.range().is_some_and(|(least, greatest)| least <= min && max <= greatest);
    sized().find(|ty| ty.range() == Some((min, max))).or_else(|| stated.chain(sized()).find(holds))
}
