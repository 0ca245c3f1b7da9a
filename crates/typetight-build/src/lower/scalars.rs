//! Strings, numbers and booleans.

use typetight_runtime::__private::Types;

use super::{Lowerer, Task};
use crate::ir::{Guard, Ty};
use crate::model::Keyword;

impl Lowerer<'_> {
    pub(super) fn scalar(&mut self, mut task: Task) -> Ty {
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
        guards.extend((task.types == Types::FRACTION).then_some(Guard::Types(Types::FRACTION)));
        let inner = match task.types {
            Types::STRING => Ty::String,
            Types::BOOLEAN => Ty::Bool,
            Types::INTEGER => integer(&mut guards),
            _ => Ty::Number,
        };
        self.checked(task, inner, guards)
    }
}

/// The narrowest type that holds every 64-bit integer within the bounds. They become one guard.
fn integer(guards: &mut Vec<Guard>) -> Ty {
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
    let (ty, least, greatest) = match (min >= 0, max <= i64::MAX.into()) {
        (true, _) => (Ty::U64, 0, u64::MAX.into()),
        (false, true) => (Ty::I64, i64::MIN.into(), i64::MAX.into()),
        (false, false) => (Ty::Integer, i64::MIN.into(), u64::MAX.into()),
    };
    if (min, max) != (least, greatest) {
        guards
            .insert(0, Guard::Range((min > least).then_some(min), (max < greatest).then_some(max)));
    }
    ty
}
