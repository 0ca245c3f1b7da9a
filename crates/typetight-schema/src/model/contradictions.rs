//! Whatever a schema declares and no document can have: a value, a type, a property or a branch.
//!
//! Each is told once, at the subschema where the contradiction first arises. What `false` or `not`
//! rules out is meant, and so is narrowing a subschema that is referred to.

use std::collections::HashSet;

use indexmap::IndexMap;
use typetight_runtime::__private::{AsJson, IMPLIED, Types, quoted};

use super::{Atom, Keyword, Model, NodeId, Prover, kinds};
use crate::{Problem, pattern};

/// How many keywords one proof may look at.
const PROOF_BUDGET: usize = 2_000;
/// With more keywords than this, the few that contradict one another are not searched for.
const MAX_SUSPECTS: usize = 200;
const MAX_WARNINGS: usize = 200;

pub(super) fn find(model: &Model) -> Vec<Problem> {
    let tested = model.tested_nodes();
    let budget = 100_000 + 200 * model.nodes.len();
    let mut finder = Finder { model, budget, warnings: Vec::new() };
    for node in model.used_nodes() {
        let is_written = !model[model[node].document].is_built_in
            && model[node].annotations.copy_of.is_none()
            && !model.table.subschemas[node.0].label.starts_with(IMPLIED);
        if is_written && !tested.contains(&node) && finder.warnings.len() < MAX_WARNINGS {
            finder.examine(node);
        }
    }
    finder.warnings
}

struct Finder<'m> {
    model: &'m Model,
    /// How many more keywords may be looked at. It keeps the work linear in the schema.
    budget: usize,
    warnings: Vec<Problem>,
}

/// Something that is declared, and the keywords that rule it out.
struct Contradiction {
    node: NodeId,
    subject: String,
    kind: &'static str,
    causes: Vec<Atom>,
}

impl Finder<'_> {
    fn examine(&mut self, node: NodeId) {
        let model = self.model;
        if matches!(model.keywords(node), [] | [Keyword::Ref(_) | Keyword::Type(_)])
            || self.budget == 0
        {
            return;
        }
        let atoms = model.flatten(&[node]);
        self.spend(atoms.len());
        if atoms.iter().any(|&atom| matches!(model[atom], Keyword::False)) {
            return;
        }
        self.examine_values(node, &atoms);
        self.examine_properties(node, &atoms);
        self.examine_branches(node, &atoms);
        self.examine_types(node, &atoms);
    }

    fn spend(&mut self, cost: usize) -> bool {
        self.budget = self.budget.saturating_sub(cost);
        self.budget > 0
    }

    fn examine_values(&mut self, node: NodeId, atoms: &[Atom]) {
        let model = self.model;
        let Some(listing) = model.atoms(node).find(|&atom| model[atom].values().is_some()) else {
            return;
        };
        for value in model[listing].values().unwrap_or_default() {
            // `nullable` adds a null, which need not be the author's.
            if value.is_null() && model.keywords(node).iter().any(admits_null)
                || !self.spend(atoms.len() - 1)
            {
                continue;
            }
            let refuses =
                |&&atom: &&Atom| atom != listing && model.atom_accepts(atom, value) == Some(false);
            if let Some(&cause) = atoms.iter().find(refuses) {
                let subject = if value.is_array() || value.is_object() {
                    "a listed value".into()
                } else {
                    format!("the value {}", value.as_json().describe())
                };
                return self.warn(Contradiction {
                    node,
                    subject,
                    kind: "value",
                    causes: vec![cause],
                });
            }
        }
    }

    /// Those that a branch or a condition declares count too: a closed object refuses them.
    fn examine_properties(&mut self, node: NodeId, atoms: &[Atom]) {
        let model = self.model;
        let mut declarations: IndexMap<&str, Vec<Atom>> = IndexMap::new();
        for &atom in atoms {
            for (key, _) in model.declared(&[atom]) {
                declarations.entry(key).or_default().push(atom);
            }
        }
        let general = Vec::from_iter(atoms.iter().copied().filter(|&atom| {
            matches!(
                model[atom],
                Keyword::AdditionalProperties(_)
                    | Keyword::PatternProperties(_)
                    | Keyword::PropertyNames(_)
            )
        }));
        if !general.is_empty() {
            let conditional = model.conditional_closure(&Vec::from_iter(model.atoms(node)));
            self.spend(conditional.len());
            for atom in
                conditional.into_iter().filter(|atom| model.is_written_within(atom.node, node))
            {
                for (key, _) in model.declared(&[atom]) {
                    declarations.entry(key).or_insert_with(|| vec![atom]);
                }
            }
        }
        for (key, declaring) in declarations {
            let applying = [&declaring[..], &general].concat();
            if applying.len() < 2 || !self.spend(applying.len()) {
                continue;
            }
            let is_ruled_out = |atoms: &[Atom]| rules_out(model, atoms, key);
            if !is_ruled_out(&applying) || declaring.iter().any(|&atom| is_ruled_out(&[atom])) {
                continue;
            }
            let causes = self.narrow_down(applying, is_ruled_out);
            if !self.is_inherited(node, &[&causes[..], &declaring[..1]].concat()) {
                let subject = format!("the property {}", quoted(key));
                self.warn(Contradiction { node, subject, kind: "property", causes });
            }
        }
    }

    fn examine_branches(&mut self, node: NodeId, atoms: &[Atom]) {
        let model = self.model;
        for union in model.atoms(node) {
            let around = Vec::from_iter(atoms.iter().copied().filter(|&atom| atom != union));
            for &branch in model[union].branches().unwrap_or_default() {
                let is_written = !model.table.subschemas[branch.0].label.starts_with(IMPLIED);
                if around.is_empty() || !is_written || !self.spend(around.len()) {
                    break;
                }
                let demands = model.flatten(&[branch]);
                let excludes =
                    |around: &[Atom]| is_empty(model, &[around, &demands].concat(), Types::ALL);
                if self.spend(demands.len()) && excludes(&around) && !excludes(&[]) {
                    let causes = self.narrow_down(around.clone(), excludes);
                    self.warn(Contradiction {
                        node: branch,
                        subject: "this branch".into(),
                        kind: "branch",
                        causes,
                    });
                }
            }
        }
    }

    fn examine_types(&mut self, node: NodeId, atoms: &[Atom]) {
        let model = self.model;
        let stated =
            |atom: Atom| if let Keyword::Type(types) = model[atom] { Some(types) } else { None };
        let written = model.atoms(node).find_map(stated);
        let concerned =
            atoms.iter().map(|&atom| model[atom].concerns()).filter(|&types| types != Types::ALL);
        let inherited = atoms.iter().copied().filter_map(stated).reduce(Types::and);
        let declared = written.or(inherited).or_else(|| concerned.reduce(Types::or));
        let sets = match declared {
            Some(types) if types != Types::NONE => Vec::from_iter(kinds(types)),
            _ => vec![Types::ALL],
        };
        for types in sets {
            let excludes = |atoms: &[Atom]| is_empty(model, atoms, types);
            if !excludes(atoms) {
                continue;
            }
            let causes = self.narrow_down(atoms.to_vec(), excludes);
            let is_told_elsewhere = match &causes[..] {
                // An `enum` picks among the values of a wider type.
                [cause] if model[*cause].values().is_some() => types != Types::NULL,
                _ => written.is_none() && self.is_inherited(node, &causes),
            };
            if !is_told_elsewhere {
                let subject = if types == Types::ALL { "a value".into() } else { types.describe() };
                self.warn(Contradiction { node, subject, kind: "type", causes });
            }
        }
    }

    /// The fewest of the keywords that still have the effect.
    fn narrow_down(
        &mut self,
        mut atoms: Vec<Atom>,
        has_effect: impl Fn(&[Atom]) -> bool,
    ) -> Vec<Atom> {
        if atoms.len() <= MAX_SUSPECTS && self.spend(atoms.len().pow(2)) {
            for index in (0..atoms.len()).rev() {
                let suspect = atoms.remove(index);
                if !has_effect(&atoms) {
                    atoms.insert(index, suspect);
                }
            }
        }
        atoms
    }

    /// Whether one part of the node has all these keywords, and so has the contradiction itself.
    fn is_inherited(&self, node: NodeId, causes: &[Atom]) -> bool {
        let mut parts = self.model.keywords(node).iter().filter_map(Keyword::conjuncts).flatten();
        parts.any(|&part| {
            let atoms = HashSet::<Atom>::from_iter(self.model.flatten(&[part]));
            causes.iter().all(|cause| atoms.contains(cause))
        })
    }

    fn warn(&mut self, Contradiction { node, subject, kind, causes }: Contradiction) {
        const SHOWN: usize = 3;
        let model = self.model;
        if causes.iter().any(|&cause| matches!(model[cause], Keyword::Not(_) | Keyword::If { .. }))
        {
            return;
        }
        let spell = |&cause: &Atom| {
            let name = quoted(model[cause].name());
            if model[cause.node].pointer == model[node].pointer
                && model[cause.node].document == model[node].document
            {
                format!("its {name}")
            } else {
                format!("the {name} of {}", model.address(cause.node))
            }
        };
        let spelled = Vec::from_iter(causes.iter().take(SHOWN).map(spell)).join(" and ");
        let problem = Problem::new(
            model.place(node),
            format!("{subject} can never occur, because of {spelled}"),
        );
        self.warnings.push(problem.with_remedy(remedy(model, kind, &causes)).of_kind(kind));
    }
}

fn admits_null(keyword: &Keyword) -> bool {
    matches!(keyword, Keyword::Type(types) if types.contains(Types::NULL))
}

fn remedy(model: &Model, kind: &str, causes: &[Atom]) -> &'static str {
    let particular = causes.iter().find_map(|&cause| match model[cause] {
        Keyword::AdditionalProperties(_) => Some(
            "\"additionalProperties\" sees only the \"properties\" beside it: declare the property there, or use \"unevaluatedProperties\"",
        ),
        Keyword::Pattern(_) if causes.len() == 1 && kind == "type" => {
            Some("no string matches it; write a pattern without slashes around it")
        }
        Keyword::Type(types) if kind == "value" && types.contains(Types::STRING) => {
            Some("quote it if it is a string, or add its type to \"type\"")
        }
        _ => None,
    });
    particular.unwrap_or("correct one of them, or remove what is not meant to occur")
}

fn rules_out(model: &Model, atoms: &[Atom], key: &str) -> bool {
    let refuses_key = |&atom: &Atom| matches!(model[atom], Keyword::PropertyNames(names) if model.accepts(names, &key.into()) == Some(false));
    atoms.iter().any(refuses_key) || Prover::new(model, PROOF_BUDGET).rules_out(atoms, key)
}

/// Whether no value of these types meets all the keywords.
fn is_empty(model: &Model, atoms: &[Atom], types: Types) -> bool {
    let mut left = types;
    for kind in kinds(types) {
        let concerning = atoms
            .iter()
            .map(|&atom| &model[atom])
            .filter(|keyword| keyword.concerns().overlaps(kind));
        if has_impossible_limits(model, concerning) {
            left = left.without(kind);
        }
    }
    Prover::new(model, PROOF_BUDGET + atoms.len()).is_empty(atoms, left, None)
}

/// For keywords that concern one kind of value.
fn has_impossible_limits<'m>(model: &Model, keywords: impl Iterator<Item = &'m Keyword>) -> bool {
    let mut least_size = 0;
    let mut greatest_size = u64::MAX;
    let mut minima = Vec::new();
    let mut maxima = Vec::new();
    for keyword in keywords {
        match *keyword {
            Keyword::MinLength(size) | Keyword::MinItems(size) | Keyword::MinProperties(size) => {
                least_size = least_size.max(size)
            }
            Keyword::MaxLength(size) | Keyword::MaxItems(size) | Keyword::MaxProperties(size) => {
                greatest_size = greatest_size.min(size)
            }
            Keyword::Minimum(bound) => minima.push(bound),
            Keyword::Maximum(bound) => maxima.push(bound),
            Keyword::Pattern(id) if pattern::never_matches(&model[id]) => return true,
            _ => {}
        }
    }
    let lower = minima.into_iter().max_by_key(|bound| (bound.limit, bound.exclusive));
    let upper = maxima.into_iter().min_by_key(|bound| (bound.limit, !bound.exclusive));
    least_size > greatest_size
        || lower.zip(upper).is_some_and(|(lower, upper)| {
            !lower.admits_above(upper.limit) || !upper.admits_below(lower.limit)
        })
}
