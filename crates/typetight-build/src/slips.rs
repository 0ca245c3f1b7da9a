//! Variants that no document ends up in, which their author can hardly have meant.

use std::collections::HashSet;

use typetight_runtime::__private::Types;
use typetight_schema::Problem;
use typetight_schema::model::{Atom, Keyword, Model, NodeId, Twins};

use crate::ir::{Program, Shape};

/// Each branch is compared with each other one, so a larger union is not examined.
const MAX_BRANCHES: usize = 64;

pub fn find(model: &Model, program: &Program) -> Vec<Problem> {
    let mut twins = Twins::new(model);
    let mut slips = Vec::new();
    let mut seen = HashSet::new();
    for definition in
        program.types.iter().filter(|own| !model[model[own.origin.node].document].is_built_in)
    {
        let Shape::Union(union) = &definition.shape else { continue };
        let Some(source) =
            union.source.filter(|&source| !union.is_dispatched() && seen.insert(source))
        else {
            continue;
        };
        let hidden = hidden(model, &mut twins, source);
        let Some(&(branch, winner)) = hidden.first() else { continue };
        let more = if hidden.len() > 1 {
            format!(", nor can {} more", hidden.len() - 1)
        } else {
            String::new()
        };
        let message = format!(
            "this variant of {} can never be chosen{more}: {} takes all that it accepts",
            definition.name,
            model.address(winner)
        );
        let problem = Problem::new(model.place(branch), message);
        slips.push(
            problem
                .with_remedy("remove one of them, or add what tells them apart")
                .of_kind("hidden variant"),
        );
    }
    slips.sort();
    slips.dedup();
    slips
}

/// The branches that no document ends up in, each with the one that is in its way.
fn hidden(model: &Model, twins: &mut Twins<'_>, union: Atom) -> Vec<(NodeId, NodeId)> {
    let branches =
        model[union].branches().filter(|all| all.len() <= MAX_BRANCHES).unwrap_or_default();
    let summaries: Vec<Branch<'_>> =
        branches.iter().map(|&branch| Branch::new(model, twins, branch)).collect();
    let is_exclusive = matches!(model[union], Keyword::OneOf(_));
    let winner = |index: usize| {
        let own = &summaries[index];
        // Of the branches of an `anyOf` that declare as much, the first is chosen.
        let can_win = |other: usize| {
            other != index
                && (is_exclusive
                    || (other < index
                        && !own.is_listed
                        && own.keys.is_subset(&summaries[other].keys)))
        };
        (0..branches.len()).find(|&other| can_win(other) && own.implies(&summaries[other]))
    };
    (0..branches.len())
        .filter_map(|index| Some((branches[index], branches[winner(index)?])))
        .collect()
}

/// What a branch demands, in parts that can be compared.
struct Branch<'m> {
    types: Types,
    demands: HashSet<Demand<'m>>,
    keys: HashSet<&'m str>,
    is_listed: bool,
}

#[derive(PartialEq, Eq, Hash)]
enum Demand<'m> {
    Required(&'m str),
    Property(&'m str, usize),
    Keyword(usize),
}

impl<'m> Branch<'m> {
    fn new(model: &'m Model, twins: &mut Twins<'_>, branch: NodeId) -> Self {
        let types = model[branch].types.possible;
        let mut summary =
            Self { types, demands: HashSet::new(), keys: HashSet::new(), is_listed: false };
        for atom in model.flatten(&[branch]) {
            match &model[atom] {
                Keyword::Type(_) => {}
                Keyword::Required(keys) => {
                    summary.demands.extend(keys.iter().map(|key| Demand::Required(key)))
                }
                Keyword::Properties(properties) => {
                    for (key, node) in properties.iter() {
                        summary.keys.insert(key);
                        summary.demands.insert(Demand::Property(key, twins.of_node(*node)));
                    }
                }
                keyword => {
                    summary.is_listed |= keyword.values().is_some() || keyword.branches().is_some();
                    summary.demands.insert(Demand::Keyword(twins.of_keyword(atom)));
                }
            }
        }
        summary
    }

    fn implies(&self, other: &Self) -> bool {
        self.types.without(Types::NULL) != Types::NONE
            && other.types.contains(self.types)
            && other.demands.is_subset(&self.demands)
    }
}
