//! From the model to a Rust type for each place. Nothing has a name yet.
//!
//! Each type gets a shape that can hold every accepted value without loss. The keywords that the
//! shape does not enforce become checks on the decoded value, so no keyword can be dropped: a
//! shape takes the keywords that it knows out of a list, and all that is left is checked.
//!
//! A set of values that needs a type is a [`Goal`]. It first gets a [`Sketch`], which says what kind
//! of type that will be and creates none, so that a union or a struct can look at its parts before it
//! settles its own form. Lowering then creates the types that a sketch calls for.

mod additions;
mod alternatives;
mod arrays;
mod branches;
mod cases;
mod deduction;
mod entries;
mod foreign;
mod goals;
mod if_sides;
mod keyed;
mod listed;
mod members;
mod objects;
mod open_enums;
mod records;
mod scalars;
mod secrets;
mod sketches;
mod splits;
mod tags;
mod unions;

use std::collections::{BTreeMap, HashMap, HashSet};
use std::rc::Rc;

pub use additions::Additions;
use alternatives::Alternatives;
use goals::{Goal, Task};
use indexmap::IndexSet;
use members::Members;
pub use secrets::mark_secrets;
use sketches::Sketch;
use typetight_runtime::__private::Types;
use typetight_schema::Problem;
use typetight_schema::model::{Atom, Keyword, Model, NodeId};

use crate::choices::Choices;
use crate::imports::Imports;
use crate::ir::{
    Check, Custom, Draft, Guard, Origin, Part, Program, Shape, Shortcuts, Traits, Ty, TypeDef,
    TypeId,
};
use crate::outline::{Outline, Standing};

/// The most arrays and maps that may hold one another without a struct or an enum in between.
const MAX_RECURSION: usize = 2_000;

/// The most `Vec`s, maps and `Option`s around a type before it gets a name.
const MAX_LAYERS: usize = 6;

pub fn decide(outline: &Outline<'_>, additions: &Additions, imports: &Imports) -> Draft {
    let Outline { model, choices, .. } = *outline;
    let mut shaper = Shaper {
        model,
        choices,
        outline,
        additions,
        imports,
        program: Program { map_type: choices.map_type, ..Program::default() },
        states: HashMap::new(),
        sketches: HashMap::new(),
        members: HashMap::new(),
        alternatives: HashMap::new(),
        markers: HashMap::new(),
        deferred: BTreeMap::new(),
        merge_budget: 5_000 + 12 * model.nodes.len(),
        recursion: 0,
        folded: HashSet::new(),
        problems: Vec::new(),
    };
    let entries = shaper.lower_entries();
    while let Some((turn, goal)) = shaper.deferred.pop_first() {
        shaper.lower_deferred(turn.id, &goal);
    }
    let Shaper { program, folded, problems, .. } = shaper;
    let mut draft = Draft { program, entries, folded, problems };
    draft.drop_unused();
    mark_secrets(&mut draft.program, model);
    draft
}

struct Shaper<'m> {
    model: &'m Model,
    choices: &'m Choices,
    outline: &'m Outline<'m>,
    additions: &'m Additions,
    imports: &'m Imports,
    program: Program,
    states: HashMap<Goal, State>,
    sketches: HashMap<Goal, Rc<Sketch>>,
    members: HashMap<Goal, Rc<Members<'m>>>,
    alternatives: HashMap<(Goal, Origin), Rc<Alternatives>>,
    /// The types for parameters of a user's type that have no values.
    markers: HashMap<NodeId, TypeId>,
    /// Structs and enums get their members later, so that recursion through them needs no care.
    deferred: BTreeMap<Turn, Goal>,
    /// How many more fields and types merging may create. It keeps the output linear in the input.
    merge_budget: usize,
    recursion: usize,
    folded: HashSet<NodeId>,
    problems: Vec<Problem>,
}

enum State {
    /// Being lowered. A use from within reserves the type that the result will be put in.
    Open(Option<TypeId>),
    Done(Ty),
}

/// The order of lowering, the least first.
///
/// A merge of subschemas gets the origin of the first type that needs it. That should be the base
/// that brings them together, and not whichever of its descendants stands first in the file.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Turn {
    conjuncts: usize,
    depth: usize,
    address: String,
    parts: Vec<Part>,
    id: TypeId,
}

impl Shaper<'_> {
    /// The type for the values that all of `nodes` accept.
    fn lower_all(&mut self, nodes: Vec<NodeId>, holder: &Origin) -> Ty {
        self.lower(Goal::of(nodes), holder)
    }

    /// `given` is the origin of the type, unless that stands for one subschema.
    fn lower(&mut self, goal: Goal, given: &Origin) -> Ty {
        let goal = self.simplify(goal);
        if let Some(ty) = goal.trivial_type() {
            return ty;
        }
        let origin = self.origin_of(&goal, given);
        match self.states.get(&goal) {
            Some(State::Done(ty)) => return ty.clone(),
            Some(&State::Open(reserved)) => {
                let id =
                    reserved.unwrap_or_else(|| self.add(&goal, &origin, Shape::Wrapper(Ty::Never)));
                self.states.insert(goal, State::Open(Some(id)));
                return Ty::Named(id);
            }
            None => {}
        }
        if self.recursion == MAX_RECURSION {
            let message =
                format!("more than {MAX_RECURSION} arrays and maps hold one another here");
            let problem = Problem::new(self.model.place(origin.node), message);
            self.problems.push(
                problem.with_remedy("no document can nest that deeply, so shorten the chain"),
            );
            return Ty::Any;
        }
        let ty =
            self.lower_imported(&goal, &origin).unwrap_or_else(|| self.lower_new(&goal, &origin));
        self.states.insert(goal.clone(), State::Done(ty.clone()));
        self.stand_in_for(&goal, &ty, &origin);
        ty
    }

    fn lower_new(&mut self, goal: &Goal, origin: &Origin) -> Ty {
        self.states.insert(goal.clone(), State::Open(None));
        self.recursion += 1;
        let mut ty = self.lower_sketch(goal, origin);
        self.recursion -= 1;

        let closes_cycle = self.reserved(goal).is_some_and(|id| ty != Ty::Named(id));
        let lacks_chosen_type =
            self.outline.standing(origin) == Standing::Chosen && ty.solid().is_none();
        if closes_cycle || lacks_chosen_type || ty.layers().count() > MAX_LAYERS {
            ty = self.define(goal, origin, Shape::Wrapper(ty), &[]);
        }
        if self.needs_type_to_replace(goal, &ty) {
            ty = self.define(goal, origin, Shape::Wrapper(ty), &[]);
        }
        ty
    }

    fn lower_sketch(&mut self, goal: &Goal, origin: &Origin) -> Ty {
        match &*self.sketch(goal) {
            Sketch::Builtin(ty) => ty.clone(),
            Sketch::Same(other) => self.lower(other.clone(), origin),
            Sketch::Optional(solid) => self.lower(solid.clone(), origin).nullable(),
            Sketch::Listed(values) => self.define(goal, origin, Shape::Listed(values.clone()), &[]),
            Sketch::Union(_) | Sketch::Record | Sketch::Tuple => self.defer(goal, origin),
            Sketch::Map(pattern) => self.lower_map(self.task(goal), origin, *pattern),
            Sketch::List => self.lower_list(self.task(goal), origin),
            Sketch::Scalar => self.lower_scalar(self.task(goal), origin),
            Sketch::Exclusion => self.lower_exclusion(self.task(goal), origin),
            Sketch::Unmerged => self.lower_unmerged(goal, origin),
        }
    }

    fn defer(&mut self, goal: &Goal, origin: &Origin) -> Ty {
        let id = self.add(goal, origin, Shape::Wrapper(Ty::Never));
        self.deferred.insert(self.turn(&goal.nodes, origin, id), goal.clone());
        Ty::Named(id)
    }

    fn lower_deferred(&mut self, id: TypeId, goal: &Goal) {
        let origin = self.program[id].origin.clone();
        self.program.types[id.0].shape = match &*self.sketch(goal) {
            Sketch::Union(candidates) => self.lower_union(id, goal, &origin, candidates),
            Sketch::Tuple => self.lower_tuple(id, self.task(goal), &origin),
            _ => self.lower_record(id, goal, &origin),
        };
    }

    fn turn(&self, nodes: &[NodeId], origin: &Origin, id: TypeId) -> Turn {
        Turn {
            conjuncts: self.model.conjuncts(nodes).len(),
            depth: self.outline.depth(origin),
            address: self.model.address(origin.node),
            parts: origin.parts.clone(),
            id,
        }
    }

    /// Any value, but for those that the keywords rule out.
    fn lower_exclusion(&mut self, task: Task, origin: &Origin) -> Ty {
        let types = task.goal.types;
        let guards = if types == Types::ALL { vec![] } else { vec![Guard::Types(types)] };
        self.checked(&task, origin, Ty::Any, guards)
    }

    /// The type of the first subschema, checked against the others.
    fn lower_unmerged(&mut self, goal: &Goal, origin: &Origin) -> Ty {
        let first = Goal { types: goal.types, ..Goal::of(goal.nodes[..1].to_vec()) };
        // In a branch of a union, the first node is the union itself.
        let inner = if goal.settled.is_empty() { self.lower(first, origin) } else { Ty::Any };
        let guards = vec![Guard::Types(goal.types)];
        let id = self.put(goal, origin, Shape::Checked { inner, guards });
        self.add_checks(id, goal.nodes.iter().copied().map(Check::from));
        Ty::Named(id)
    }

    /// `inner` itself if nothing is left to enforce, or else a checked newtype around it.
    fn checked(&mut self, task: &Task, origin: &Origin, inner: Ty, guards: Vec<Guard>) -> Ty {
        if guards.is_empty() && task.atoms.is_empty() {
            return inner;
        }
        self.define(&task.goal, origin, Shape::Checked { inner, guards }, &task.atoms)
    }

    /// A type with this shape, which checks the keywords that the shape leaves.
    fn define(&mut self, goal: &Goal, origin: &Origin, shape: Shape, left: &[Atom]) -> Ty {
        let id = self.put(goal, origin, shape);
        self.check_keywords(id, left);
        Ty::Named(id)
    }

    /// Puts the shape into the type that is reserved for the goal, or else into a new one.
    fn put(&mut self, goal: &Goal, origin: &Origin, shape: Shape) -> TypeId {
        let Some(id) = self.reserved(goal) else { return self.add(goal, origin, shape) };
        self.program.types[id.0].shape = shape;
        id
    }

    fn reserved(&self, goal: &Goal) -> Option<TypeId> {
        match self.states.get(goal)? {
            State::Open(reserved) => *reserved,
            State::Done(_) => None,
        }
    }

    fn add(&mut self, goal: &Goal, origin: &Origin, shape: Shape) -> TypeId {
        self.program.types.push(TypeDef {
            name: String::new(),
            origin: origin.clone(),
            is_inline: self.outline.standing(origin) == Standing::Inline,
            nodes: goal.nodes.clone(),
            types: goal.types,
            description: self.description(goal),
            deprecation: self.model[origin.node]
                .annotations
                .deprecation
                .clone()
                .filter(|_| self.outline.standing(origin) == Standing::Definition),
            shape,
            checks: Vec::new(),
            limits: Vec::new(),
            properties: Vec::new(),
            is_shared: false,
            holds_secret: false,
            conditions: Vec::new(),
            shortcuts: Shortcuts::default(),
            traits: Traits::default(),
            custom: Custom::default(),
        });
        TypeId(self.program.types.len() - 1)
    }

    /// A type that the user gives to several subschemas is described only if all say the same.
    fn description(&self, goal: &Goal) -> Option<String> {
        let text = |node: NodeId| self.model[node].annotations.text();
        let node = goal.nodes.iter().copied().rfind(|&node| text(node).is_some())?;
        let mut sharers = self.choices.shared.iter().filter(|(_, stand_in)| **stand_in == node);
        if sharers.any(|(&sharer, _)| text(sharer) != text(node)) {
            return None;
        }
        text(node).map(str::to_owned)
    }

    fn check_keywords(&mut self, id: TypeId, atoms: &[Atom]) {
        let model = self.model;
        let checks = atoms.iter().map(|&atom| match &model[atom] {
            // These depend on all the keywords beside them.
            Keyword::UnevaluatedItems(_) | Keyword::UnevaluatedProperties(_) => {
                Check::from(atom.node)
            }
            _ => atom.into(),
        });
        self.add_checks(id, checks);
    }

    /// A check of a whole subschema takes the place of those of its keywords.
    fn add_checks(&mut self, id: TypeId, more: impl Iterator<Item = Check>) {
        let checks = &mut self.program.types[id.0].checks;
        let all: IndexSet<Check> = checks.drain(..).chain(more).collect();
        let is_needed =
            |check: &&Check| check.keyword.is_none() || !all.contains(&Check::from(check.node));
        checks.extend(all.iter().filter(is_needed));
    }
}
