//! Strings, numbers and booleans.

use typetight_runtime::__private::Types;
use typetight_schema::model::{Keyword, Model, NodeId, integer_format};

use super::Shaper;
use super::goals::Task;
use crate::ir::{Guard, Origin, Ty};

/// The integer types of Rust, the narrowest first.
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

impl Shaper<'_> {
    pub(super) fn lower_scalar(&mut self, mut task: Task, origin: &Origin) -> Ty {
        let mut guards = task.take(self.model, |_, keyword| match *keyword {
            Keyword::MinLength(limit) => Some(Guard::MinLength(limit)),
            Keyword::MaxLength(limit) => Some(Guard::MaxLength(limit)),
            Keyword::Pattern(pattern) => Some(Guard::Pattern(pattern)),
            Keyword::Format(format) => Some(Guard::Format(format)),
            Keyword::Minimum(bound) => Some(Guard::Minimum(bound)),
            Keyword::Maximum(bound) => Some(Guard::Maximum(bound)),
            Keyword::MultipleOf(divisor) => Some(Guard::MultipleOf(divisor)),
            _ => None,
        });
        // The cheap ones first.
        guards.sort_by_key(|guard| {
            matches!(guard, Guard::Pattern(_) | Guard::Format(_) | Guard::MultipleOf(_))
        });
        if task.goal.types == Types::FRACTION {
            guards.push(Guard::Types(Types::FRACTION));
        }
        let inner = match task.goal.types {
            Types::STRING => Ty::String,
            Types::BOOLEAN => Ty::Bool,
            Types::INTEGER => {
                let range = take_range(&mut guards);
                let ty = integer_type(
                    self.model,
                    &task.goal.nodes,
                    range,
                    self.choices.integer_type.clone(),
                );
                guards.splice(..0, range_guard(&ty, range));
                ty
            }
            _ => Ty::Number,
        };
        self.checked(&task, origin, inner, guards)
    }
}

/// Removes the bounds, and returns the least and the greatest 64-bit integer within them.
fn take_range(guards: &mut Vec<Guard>) -> (i128, i128) {
    let mut min = i128::from(i64::MIN);
    let mut max = i128::from(u64::MAX);
    guards.retain(|guard| {
        match *guard {
            Guard::Minimum(bound) => min = min.max(bound.least_integer()),
            Guard::Maximum(bound) => max = max.min(bound.greatest_integer()),
            _ => return true,
        }
        false
    });
    (min, max)
}

/// The type with just this range, else that of the format, else the user's, else the narrowest that
/// holds it. If none holds it, the user's does as far as it can.
fn integer_type(
    model: &Model,
    nodes: &[NodeId],
    (min, max): (i128, i128),
    chosen: Option<Ty>,
) -> Ty {
    let with_range = |range: (i128, i128)| SIZED.into_iter().find(|ty| ty.range() == Some(range));
    if let Some(exact) = with_range((min, max)) {
        return exact;
    }
    let formats =
        model.flatten(nodes).into_iter().filter_map(|atom| integer_format(model, atom.node));
    let stated =
        formats.filter_map(|(least, greatest)| with_range((least.into(), greatest.into())));
    let holds =
        |ty: &Ty| ty.range().is_some_and(|(least, greatest)| least <= min && max <= greatest);
    stated.chain(chosen.clone()).chain(SIZED).find(holds).or(chosen).unwrap_or(Ty::Integer)
}

fn range_guard(ty: &Ty, (min, max): (i128, i128)) -> Option<Guard> {
    let (least, greatest) =
        ty.range().filter(|&(least, greatest)| min > least || max < greatest)?;
    Some(Guard::Range((min > least).then_some(min), (max < greatest).then_some(max)))
}
