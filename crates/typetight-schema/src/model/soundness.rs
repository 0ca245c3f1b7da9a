//! What must hold before anything recurses through the model: no loop that makes no progress
//! through the document, and no chain of subschemas too long for the stack.

use typetight_runtime::__private::{AsJson, Subschema, Types};

use super::{AcceptedTypes, Keyword, Model, NodeId};
use crate::{Problem, graph};

/// The most subschemas that may apply one another to the same value, in a chain.
const MAX_CHAIN: usize = 200;

/// Returns the faults that a root depends on. A definition that nothing uses is dropped with a
/// warning instead, since validators never look at it either.
pub(super) fn check(model: &mut Model, mut faults: Vec<(NodeId, Problem)>) -> Vec<Problem> {
    let in_place = model.in_place_edges();
    let mut heights = vec![0; in_place.len()];
    for component in graph::components(&in_place) {
        let node = NodeId(component[0]);
        if component.len() > 1 || in_place[node.0].contains(&node.0) {
            faults.push(endless_loop(model, &component));
            continue;
        }
        heights[node.0] =
            1 + in_place[node.0].iter().map(|&child| heights[child]).max().unwrap_or(0);
        if heights[node.0] == MAX_CHAIN + 1 {
            let problem = Problem::new(
                model.place(node),
                format!("more than {MAX_CHAIN} subschemas apply one another here, in a chain"),
            );
            faults.push((node, problem.with_remedy("refer to the end of the chain directly")));
        }
        model.infer_types(node);
    }

    let edges = model.edges();
    let is_used = model.used();
    faults.retain(|(node, _)| is_used[node.0]);
    // A fault is fatal in a component or in a definition that `only` names, even if nothing refers
    // to it.
    let wanted = model.roots.iter().flat_map(|root| {
        let are_wanted = !root.is_one_schema(model);
        root.definitions
            .iter()
            .copied()
            .filter(move |_| are_wanted)
            .chain([root.node])
            .chain(root.operation_schemas())
    });
    let needed = graph::reachable(&edges, wanted.map(|node| node.0));
    let tainted = graph::reachable(&graph::reversed(&edges), faults.iter().map(|(node, _)| node.0));
    model
        .roots
        .iter_mut()
        .for_each(|root| root.definitions.retain(|definition| !tainted[definition.0]));
    let (fatal, harmless): (Vec<_>, Vec<_>) =
        faults.into_iter().partition(|(node, _)| needed[node.0]);
    model.warnings.extend(
        harmless
            .into_iter()
            .map(|(_, fault)| fault.with_remedy("nothing uses this definition, so it is left out")),
    );
    fatal.into_iter().map(|(_, fault)| fault).collect()
}

fn endless_loop(model: &Model, component: &[usize]) -> (NodeId, Problem) {
    let first = NodeId(component.iter().copied().min().unwrap_or_default());
    let closes = |keyword: &Keyword| matches!(keyword, Keyword::Ref(target) if *target == first);
    let closing = component
        .iter()
        .flat_map(|&node| model.atoms(NodeId(node)))
        .find(|&atom| closes(&model[atom]));
    let place = closing.map_or_else(|| model.place(first), |atom| model.atom_place(atom));
    let message = format!(
        "references loop back to {} without going into a property or an item",
        model.address(first)
    );
    (
        first,
        Problem::new(place, message)
            .with_remedy("remove a reference, or put it under \"properties\" or \"items\""),
    )
}

impl AcceptedTypes {
    const EVERYTHING: Self = Self::exactly(Types::ALL);

    const fn exactly(types: Types) -> Self {
        Self { possible: types, sure: types }
    }

    fn and(self, other: Self) -> Self {
        Self { possible: self.possible.and(other.possible), sure: self.sure.and(other.sure) }
    }

    fn or(self, other: Self) -> Self {
        Self { possible: self.possible.or(other.possible), sure: self.sure.or(other.sure) }
    }

    fn not(self) -> Self {
        Self { possible: Types::ALL.without(self.sure), sure: Types::ALL.without(self.possible) }
    }
}

impl Model {
    /// Gives a node other keywords, and returns those that it had. They must add no loop.
    /// `dependents` are the node and all that reach it, the nearest first.
    pub fn replace_keywords(
        &mut self,
        node: NodeId,
        keywords: Vec<Keyword>,
        dependents: &[NodeId],
    ) -> Vec<Keyword> {
        let old = std::mem::replace(self.keywords_mut(node), keywords);
        self.table.refresh(dependents);
        let mut is_settled = false;
        while !is_settled {
            is_settled = true;
            for &dependent in dependents {
                let before = self[dependent].types;
                self.infer_types(dependent);
                is_settled &= self[dependent].types == before;
            }
        }
        old
    }

    /// Adds a subschema that is like another, but for its keywords.
    pub fn add_variation(&mut self, node: NodeId, keywords: Vec<Keyword>) -> NodeId {
        let variation = self.invent(node, String::new(), "", keywords);
        self.infer_types(variation);
        variation
    }

    /// Removes the variations that were added when the model had this many nodes.
    pub fn drop_variations(&mut self, count: usize) {
        self.nodes.truncate(count);
        self.table.subschemas.truncate(count);
        self.table.refresh(&[]);
    }

    /// Works out anew all that follows from the keywords.
    pub(super) fn refresh(&mut self) {
        self.table.refresh(&Vec::from_iter((0..self.nodes.len()).map(NodeId)));
        for node in graph::components(&self.in_place_edges()).into_iter().flatten() {
            self.infer_types(NodeId(node));
        }
    }

    fn in_place_edges(&self) -> Vec<Vec<usize>> {
        let edges = |node: &Subschema| {
            node.keywords.iter().flat_map(Keyword::in_place).map(|child| child.0).collect()
        };
        self.table.subschemas.iter().map(edges).collect()
    }

    /// That of the subschemas which apply to its own value must be known.
    fn infer_types(&mut self, node: NodeId) {
        let accepted = self.keywords(node).iter().map(|keyword| self.types_of(keyword));
        self.nodes[node.0].types = accepted.fold(AcceptedTypes::EVERYTHING, AcceptedTypes::and);
    }

    pub fn types_of(&self, keyword: &Keyword) -> AcceptedTypes {
        let known = self.known_types(keyword);
        let is_understated = known.sure == known.possible
            && self.understatement.is_some_and(|applies| applies(self, keyword));
        if is_understated {
            AcceptedTypes { sure: known.sure.and(Types::NULL), ..known }
        } else {
            known
        }
    }

    fn known_types(&self, keyword: &Keyword) -> AcceptedTypes {
        let accepted = |node: &NodeId| self[*node].types;
        let nothing = AcceptedTypes::exactly(Types::NONE);
        match keyword {
            Keyword::False => nothing,
            Keyword::Type(types) => AcceptedTypes::exactly(*types),
            Keyword::Const(_) | Keyword::Enum(_) => {
                let values = keyword.values().unwrap_or_default();
                let possible = values
                    .iter()
                    .fold(Types::NONE, |types, value| types.or(Types::of(value.as_json())));
                AcceptedTypes { possible, sure: possible.and(Types::NULL) }
            }
            Keyword::Ref(target) => accepted(target),
            Keyword::AllOf(parts) => {
                parts.iter().map(accepted).fold(AcceptedTypes::EVERYTHING, AcceptedTypes::and)
            }
            Keyword::AnyOf(branches) => {
                branches.iter().map(accepted).fold(nothing, AcceptedTypes::or)
            }
            Keyword::OneOf(branches) => {
                let count = |(one, none): (AcceptedTypes, AcceptedTypes), next: AcceptedTypes| {
                    (one.and(next.not()).or(none.and(next)), none.and(next.not()))
                };
                branches.iter().map(accepted).fold((nothing, AcceptedTypes::EVERYTHING), count).0
            }
            Keyword::Not(forbidden) => accepted(forbidden).not(),
            Keyword::If { condition, then, otherwise } => {
                let [then, otherwise] = [then, otherwise]
                    .map(|branch| branch.as_ref().map_or(AcceptedTypes::EVERYTHING, accepted));
                accepted(condition)
                    .and(then)
                    .or(accepted(condition).not().and(otherwise))
                    .or(then.and(otherwise))
            }
            Keyword::MinLength(0) | Keyword::MinItems(0) | Keyword::MinProperties(0) => {
                AcceptedTypes::EVERYTHING
            }
            Keyword::Required(keys) if keys.is_empty() => AcceptedTypes::EVERYTHING,
            // Any other keyword accepts all values of the types that it does not concern.
            _ => {
                AcceptedTypes { possible: Types::ALL, sure: Types::ALL.without(keyword.concerns()) }
            }
        }
    }
}
