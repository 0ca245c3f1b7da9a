//! Arrays. Past the prefixes all positions are alike, so only a few layouts need to be tried.

use std::collections::HashSet;

use serde_json::Value;
use typetight_runtime::__private::Types;
use typetight_schema::model::{Atom, Keyword, NodeId, canonical};

use super::search::Case;
use super::variations::variations;
use super::{Answer, Formula, MAX_BYTES, Query, Solver, size};

const MAX_LENGTH: u64 = 200_000;

/// What some item must be, wherever it stands.
#[derive(Clone)]
struct Need {
    /// The first position that would do.
    from: usize,
    query: Query,
    /// Whether it must stand after the item of the need before.
    follows: bool,
    /// Whether it must equal that item too.
    repeats: bool,
}

struct Plan {
    applicators: Vec<Atom>,
    /// What holds for every item.
    common: Query,
    needs: Vec<Need>,
    /// The length of the longest prefix.
    prefix: usize,
    is_unique: bool,
    lengths: (u64, u64),
}

/// The positions that something is asked of, and the earlier position that each repeats.
type Layout = Vec<(usize, Query, Option<usize>)>;

impl<'m> Solver<'m> {
    pub(super) fn array(&mut self, case: &Case<'m>, lengths: (u64, u64)) -> Answer {
        let model = self.model;
        let mut plan = Plan {
            applicators: Vec::new(),
            common: Query::default(),
            needs: Vec::new(),
            prefix: 0,
            is_unique: false,
            lengths,
        };
        let need = |from: usize, query: Query| Need { from, query, follows: false, repeats: false };
        let several = |schema: NodeId, count: u64| {
            // Asking for fewer than needed keeps a proof sound, and an example is tested anyway.
            (0..count.min(8)).map(move |index| Need {
                follows: index > 0,
                ..need(0, Query { accepted_by: vec![schema], ..Query::default() })
            })
        };
        let refusing = |node: NodeId| Query { refused_by: vec![node], ..Query::default() };
        for literal in &case.literals {
            let &Formula::Keyword(atom, holds) = literal else { continue };
            let skipped = model
                .evaluated_items(atom)
                .filter(|_| matches!(model[atom], Keyword::UnevaluatedItems(_)));
            let prefix = skipped.unwrap_or(model.prefix_items(atom.node).len());
            plan.prefix = plan.prefix.max(if prefix == usize::MAX { 0 } else { prefix });
            match (&model[atom], holds) {
                (
                    Keyword::PrefixItems(_) | Keyword::Items(_) | Keyword::UnevaluatedItems(_),
                    true,
                ) => plan.applicators.push(atom),
                (Keyword::Items(rest) | Keyword::UnevaluatedItems(rest), false) => {
                    plan.needs.push(need(prefix, refusing(*rest)))
                }
                (Keyword::UniqueItems | Keyword::UniqueKeys(_), true) => plan.is_unique = true,
                (Keyword::UniqueItems, false) => plan.needs.extend([false, true].map(|second| {
                    Need { follows: second, repeats: second, ..need(0, Query::default()) }
                })),
                (&Keyword::Contains { schema, min, .. }, true) => {
                    plan.needs.extend(several(schema, min))
                }
                (&Keyword::Contains { min: 0, max: None, .. }, false) => return Answer::Impossible,
                (&Keyword::Contains { schema, min, max, .. }, false)
                    if self.is_counted_within(case, schema, min, max) =>
                {
                    return Answer::Impossible;
                }
                (&Keyword::Contains { schema, min: 1, max: None, .. }, false) => {
                    plan.common.refused_by.push(schema)
                }
                (&Keyword::Contains { schema, min: 0, max: Some(max), .. }, false) => {
                    plan.needs.extend(several(schema, max.saturating_add(1)))
                }
                _ => {}
            }
        }
        let fixed = case.literals.iter().filter_map(|literal| {
            if let Formula::BadItem(index, node) = *literal {
                Some((index, refusing(node), None))
            } else {
                None
            }
        });
        let layout: Layout = fixed.collect();
        plan.prefix = layout.iter().fold(plan.prefix, |prefix, entry| prefix.max(entry.0 + 1));
        self.place(case, &plan, 0, layout)
    }

    /// Whether a `contains` that holds keeps the count of such items within these bounds.
    fn is_counted_within(
        &self,
        case: &Case<'m>,
        counted: NodeId,
        least: u64,
        most: Option<u64>,
    ) -> bool {
        let classes = &self.facts.classes;
        case.keywords(self.model, true).any(|(_, keyword)| {
            matches!(*keyword, Keyword::Contains { schema, min, max, .. }
                if classes[schema.0] == classes[counted.0]
                    && min >= least
                    && max.unwrap_or(u64::MAX) <= most.unwrap_or(u64::MAX))
        })
    }

    /// Tries each position for the need at `next`.
    fn place(&mut self, case: &Case<'m>, plan: &Plan, next: usize, layout: Layout) -> Answer {
        if !self.spend(1) {
            return case.doubt(self.model, "the search ran out of steps");
        }
        let Some(need) = plan.needs.get(next) else { return self.fill(case, plan, &layout) };
        let before = layout.last().map(|entry| entry.0).filter(|_| need.follows);
        // After the prefix all positions are alike, so those in use and one more are enough to try.
        let unused = layout.iter().fold(plan.prefix, |unused, entry| unused.max(entry.0 + 1));
        let positions =
            (need.from..=unused).filter(|&position| before.is_none_or(|before| position > before));
        Answer::first(positions.map(|position| {
            let entry = (position, need.query.clone(), before.filter(|_| need.repeats));
            self.place(case, plan, next + 1, layout.iter().cloned().chain([entry]).collect())
        }))
    }

    fn fill(&mut self, case: &Case<'m>, plan: &Plan, layout: &Layout) -> Answer {
        let model = self.model;
        let (min, max) = plan.lengths;
        let needed = layout.iter().fold(min, |needed, entry| needed.max(entry.0 as u64 + 1));
        let extra = self.random().map_or(0, |random| {
            if max <= 12 && random.u8(..4) == 0 { max } else { random.u64(..4) }
        });
        if needed > max || (plan.is_unique && layout.iter().any(|entry| entry.2.is_some())) {
            return Answer::Impossible;
        }
        // Positions that must be equal get one value, which has to suit them all.
        let original = |index: usize| {
            std::iter::successors(Some(index), |&at| {
                layout.iter().find(|entry| entry.0 == at && entry.2.is_some())?.2
            })
            .last()
        };
        let declarations =
            case.writer.as_ref().map(|writer| writer.declarations(model, Types::ARRAY));
        let query_at = |index: usize| {
            let mut query = plan.common.clone();
            query.writer =
                declarations.as_ref().and_then(|declared| declared.of_item(model, index));
            let alike = layout
                .iter()
                .map(|entry| entry.0)
                .filter(|&other| original(other) == original(index))
                .chain([index]);
            for position in alike {
                query.accepted_by.extend(
                    plan.applicators
                        .iter()
                        .filter_map(|&atom| model.static_item_schema(atom, position)),
                );
                layout
                    .iter()
                    .filter(|entry| entry.0 == position)
                    .for_each(|entry| query.add(&entry.1));
            }
            query
        };

        let mut items = Vec::<Value>::new();
        let mut used = HashSet::new();
        let mut bytes = 0;
        // Of an array that is too long, the first items may still prove that there is none.
        let length = if needed > MAX_LENGTH {
            plan.prefix as u64 + 1
        } else {
            max.min(needed.saturating_add(extra))
        };
        for index in 0..length as usize {
            bytes += items.last().map_or(0, size);
            if bytes > MAX_BYTES {
                return case
                    .too_large(model, "an example would take more than the limit of 16 MiB");
            }
            if let Some(repeated) = original(index).and_then(|at| items.get(at)) {
                items.push(repeated.clone());
                continue;
            }
            let mut query = query_at(index);
            if plan.is_unique
                && let (Some(first), Some(last)) = (items.first(), items.last())
            {
                used.insert(canonical(last));
                let is_new =
                    |item: &Value| !used.contains(&canonical(item)) && query.suits(model, item);
                let similar =
                    self.may_resemble(index).then(|| variations(first, index).find(is_new));
                if let Some(item) = similar.flatten().filter(|_| self.spend(1)) {
                    items.push(item);
                    continue;
                }
                query.other_than = items.clone();
            }
            match self.child(&query) {
                Answer::Example(_) if !self.spend(query.other_than.len()) => {
                    return case.doubt(model, "the search ran out of steps");
                }
                Answer::Example(item) => items.push(item),
                _ if index as u64 >= needed => break,
                // Running out of distinct values proves something only if all came from one pool.
                Answer::Impossible
                    if !query.other_than.is_empty()
                        && (0..index).any(|earlier| query_at(earlier) != query_at(index)) =>
                {
                    return match self.child(&query_at(index)) {
                        Answer::Impossible => Answer::Impossible,
                        _ => case
                            .doubt(model, "no distinct items were found, and none were ruled out"),
                    };
                }
                failure => return failure,
            }
        }
        if needed > MAX_LENGTH {
            case.too_large(model, "an example would have more items than the limit of 200,000")
        } else {
            Answer::Example(items.into())
        }
    }
}
