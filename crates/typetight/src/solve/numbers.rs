//! Numbers within bounds.

use serde_json::Value;
use typetight_runtime::__private::Types;
use typetight_runtime::Number;
use typetight_schema::model::{Bound, Keyword, Model};

use super::search::Case;
use super::{Answer, Solver};

/// How many neighbouring candidates are tried before giving up.
const TRIES: i128 = 2_000;

#[derive(Default)]
struct Conditions {
    lower: Vec<Bound>,
    upper: Vec<Bound>,
    divisors: Vec<Number>,
    non_divisors: Vec<Number>,
}

impl<'m> Solver<'m> {
    pub(super) fn number(&mut self, case: &Case<'m>) -> Answer {
        let conditions = Conditions::of(case, self.model);
        if conditions.contradict(case.types) {
            return Answer::Impossible;
        }
        let (candidates, is_exhaustive) = match case.types {
            Types::INTEGER => self.integers(&conditions),
            _ => self.fractions(&conditions),
        };
        let found = candidates
            .inspect(|_| self.steps += 1)
            .map(Value::from)
            .find(|candidate| case.admits(self.model, candidate));
        match found {
            Some(example) => Answer::Example(example),
            None if is_exhaustive => Answer::Impossible,
            None => case.doubt(self.model, "no number was found, and none was ruled out"),
        }
    }

    /// Candidates from near zero outwards, and whether they are all the integers that could fit.
    fn integers(&mut self, conditions: &Conditions) -> (Box<dyn Iterator<Item = Number>>, bool) {
        let least =
            conditions.lower.iter().map(|bound| bound.least_integer()).max().unwrap_or(i128::MIN);
        let greatest = conditions
            .upper
            .iter()
            .map(|bound| bound.greatest_integer())
            .min()
            .unwrap_or(i128::MAX);
        let low = least.max(i64::MIN.into());
        let high = greatest.min(u64::MAX.into());
        if low > high {
            // Past 64 bits, only a bound itself is worth a try.
            let limits: Vec<Number> = conditions
                .lower
                .iter()
                .chain(&conditions.upper)
                .flat_map(|bound| [Some(bound.limit), Number::from_f64(bound.limit.as_f64() * 2.0)])
                .flatten()
                .collect();
            return (
                Box::new(limits.into_iter()),
                least > greatest && least != i128::MAX && greatest != i128::MIN,
            );
        }
        let step = conditions
            .divisors
            .iter()
            .filter_map(|divisor| divisor.as_integer())
            .map(i128::from)
            .max()
            .unwrap_or(1);
        let centre = match self.random() {
            Some(random) => {
                [low, high, random.i128(low..=high), random.i128(-5..100), random.i128(0..100_000)]
                    [random.usize(..5)]
            }
            None => 0,
        };
        let centre = centre.clamp(low, high) / step * step;
        let outwards = (0..=TRIES)
            .flat_map(move |distance| [centre + distance * step, centre - (distance + 1) * step]);
        let numbers =
            outwards.filter(move |candidate| (low..=high).contains(candidate)).map(|candidate| {
                match u64::try_from(candidate) {
                    Ok(unsigned) => Number::from(unsigned),
                    Err(_) => Number::from(candidate as i64),
                }
            });
        (Box::new(numbers), (least, greatest) == (low, high) && (high - low) / step < TRIES - 1)
    }

    fn fractions(&mut self, conditions: &Conditions) -> (Box<dyn Iterator<Item = Number>>, bool) {
        let low = conditions.lower.iter().map(|bound| bound.limit).max();
        let high = conditions.upper.iter().map(|bound| bound.limit).min();
        let is_point = low.is_some() && low == high;
        let low = low.map(Number::as_f64);
        let high = high.map(Number::as_f64);
        let centre = 0f64.max(low.unwrap_or(f64::MIN)).min(high.unwrap_or(f64::MAX));
        let mut edges = vec![
            low,
            high,
            low.zip(high).map(|(low, high)| low / 2.0 + high / 2.0),
            low.map(f64::next_up),
            high.map(f64::next_down),
        ];
        let mut varied = Vec::new();
        if let Some(random) = self.random() {
            let from = low.unwrap_or(centre - 100.0);
            let to = high.unwrap_or(centre + 100.0);
            edges.push(Some(from + (to - from) * random.f64()));
            varied.extend(
                edges[random.usize(..edges.len())]
                    .filter(|_| random.bool())
                    .or(edges[edges.len() - 1]),
            );
        }
        let steps = if conditions.divisors.is_empty() {
            vec![0.5, 0.1, 0.01, 0.001, 1e-6]
        } else {
            conditions.divisors.iter().map(|divisor| divisor.as_f64()).collect()
        };
        // Rounding to 15 digits takes the binary noise out of a product such as 3 × 0.1.
        let multiples = steps.into_iter().flat_map(move |step| {
            let near = move |distance: i32| {
                format!("{:.14e}", ((centre / step).round() + f64::from(distance)) * step)
                    .parse()
                    .ok()
            };
            (0..50).flat_map(move |distance| [near(distance), near(-distance - 1)]).flatten()
        });
        let candidates = varied.into_iter().chain(multiples).chain(edges.into_iter().flatten());
        (Box::new(candidates.filter_map(Number::from_f64)), is_point)
    }
}

impl Conditions {
    fn of<'m>(case: &Case<'m>, model: &'m Model) -> Self {
        let mut conditions = Self::default();
        let opposite = |bound: Bound| Bound { exclusive: !bound.exclusive, ..bound };
        for holds in [true, false] {
            for (_, keyword) in case.keywords(model, holds) {
                match (keyword, holds) {
                    (&Keyword::Minimum(bound), true) => conditions.lower.push(bound),
                    (&Keyword::Maximum(bound), true) => conditions.upper.push(bound),
                    (&Keyword::Minimum(bound), false) => conditions.upper.push(opposite(bound)),
                    (&Keyword::Maximum(bound), false) => conditions.lower.push(opposite(bound)),
                    (&Keyword::MultipleOf(divisor), true) => conditions.divisors.push(divisor),
                    (&Keyword::MultipleOf(divisor), false) => conditions.non_divisors.push(divisor),
                    _ => {}
                }
            }
        }
        conditions
    }

    fn contradict(&self, types: Types) -> bool {
        let cross = |lower: &Bound| {
            self.upper
                .iter()
                .any(|upper| !lower.admits_above(upper.limit) || !upper.admits_below(lower.limit))
        };
        let mut divisors = self
            .divisors
            .iter()
            .copied()
            .chain((types == Types::INTEGER).then_some(Number::from(1)));
        self.lower.iter().any(cross)
            || (types == Types::FRACTION && self.divisors.iter().any(|divisor| divisor.is_whole()))
            || divisors
                .any(|divisor| self.non_divisors.iter().any(|&other| divisor.is_multiple_of(other)))
    }
}
