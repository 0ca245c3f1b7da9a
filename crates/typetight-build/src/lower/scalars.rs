//! Strings, numbers and booleans.

use typetight_runtime::__private::Types;
use typetight_schema::model::Keyword;

use super::{Lowerer, Task};
use crate::ir::{Guard, Ty};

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
            Types::INTEGER => {
                let range = take_range(&mut guards);
                let ty = self.recipe.integers.iter().find_map(|offer| offer(self, &task, range));
                let ty = ty.unwrap_or_else(|| wide_integer(range));
                guards.splice(..0, range_guard(&ty, range));
                ty
            }
            _ => Ty::Number,
        };
        self.checked(task, inner, guards)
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

fn wide_integer((min, max): (i128, i128)) -> Ty {
    match (min >= 0, max <= i64::MAX.into()) {
        (true, _) => Ty::U64,
        (false, true) => Ty::I64,
        (false, false) => Ty::Integer,
    }
}

fn range_guard(ty: &Ty, (min, max): (i128, i128)) -> Option<Guard> {
    let (least, greatest) = ty.range().filter(|&own| own != (min, max))?;
    Some(Guard::Range((min > least).then_some(min), (max < greatest).then_some(max)))
}
