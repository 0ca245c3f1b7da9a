//! From the model to Rust types.
//!
//! Each type gets a shape that can hold every accepted value without loss. The keywords that the
//! shape does not enforce become checks on the decoded value, so no keyword can be dropped: a
//! shape takes the keywords that it knows out of a list, and all that is left is checked.

mod arrays;
mod customs;
mod entries;
mod foreign;
mod listed;
mod naming;
mod objects;
mod plain;
mod recipe;
mod records;
mod rewriting;
mod scalars;
mod unions;

use std::collections::{BTreeMap, HashMap, HashSet};

use indexmap::IndexSet;
use typetight_runtime::__private::Types;
use typetight_schema::Problem;
use typetight_schema::model::{Atom, Keyword, Model, NodeId, Role, kinds};

use crate::choices::Choices;
use crate::identifiers::Rank;
use crate::imports::Imports;
use crate::ir::{Check, Custom, Guard, Program, Shape, Shortcuts, Traits, Ty, TypeDef, TypeId};
use crate::names::{NamePath, Namer, kind_label};

pub use entries::{Entry, Purpose};
pub use listed::{listed_values, listings};
pub use recipe::{Additions, Base, Cases, Recipe};
pub use unions::{name_variants, null_variant, union_of_branches};

/// The most arrays, maps and unions that may hold one another without an object in between.
const MAX_RECURSION: usize = 2_000;
/// The most `Vec`s, maps and `Option`s around a type before it gets a name.
const MAX_LAYERS: usize = 6;

/// The types, and the problems that keep them from being emitted.
pub fn lower(
    model: &Model,
    recipe: &Recipe,
    additions: &Additions,
    choices: &Choices,
    imports: &Imports,
) -> (Program, Vec<Problem>) {
    let key_holders = additions.keys.iter().map(|(&(holder, _), &key)| (key, holder));
    let mut lowerer = Lowerer {
        model,
        choices,
        recipe,
        additions,
        imports,
        namer: Namer::new(model, &recipe.naming, choices, key_holders),
        program: Program {
            map_type: choices.map_type,
            conveniences: recipe.conveniences,
            ..Program::default()
        },
        origins: Vec::new(),
        states: HashMap::new(),
        markers: HashMap::new(),
        deferred: BTreeMap::new(),
        merge_budget: 5_000 + 12 * model.nodes.len(),
        recursion: 0,
        problems: Vec::new(),
    };
    let mut entries = lowerer.entries();
    while let Some(((_, id), task)) = lowerer.deferred.pop_first() {
        lowerer.program.types[id.0].shape = match task.types {
            Types::OBJECT => lowerer.record(id, task),
            _ => lowerer.tuple(id, task),
        };
    }
    for rewrite in recipe.type_rewrites {
        lowerer.bottom_up().into_iter().for_each(|id| rewrite(&mut lowerer, id));
    }
    recipe.program_rewrites.iter().for_each(|rewrite| rewrite(&mut lowerer, &mut entries));
    lowerer.name_all(entries);
    lowerer.apply_choices();
    lowerer.name_builders();
    lowerer.dissolve_plain_types();
    (lowerer.program, lowerer.problems)
}

pub struct Lowerer<'m> {
    pub model: &'m Model,
    pub choices: &'m Choices,
    recipe: &'m Recipe,
    pub additions: &'m Additions,
    imports: &'m Imports,
    pub namer: Namer<'m>,
    pub program: Program,
    /// For each type, what its final name is chosen by.
    pub origins: Vec<Origin>,
    states: HashMap<Goal, State>,
    /// The types for parameters of a user's type that have no values.
    markers: HashMap<NodeId, TypeId>,
    /// Structs get their members later, so that recursion through them needs no care.
    deferred: BTreeMap<(Turn, TypeId), Task>,
    /// How many more fields and types merging may create. It keeps the output linear in the input.
    merge_budget: usize,
    recursion: usize,
    problems: Vec<Problem>,
}

/// A set of values that needs a type.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Goal {
    pub nodes: Vec<NodeId>,
    pub types: Types,
    /// Unions that an enclosing enum enforces, of which `nodes` includes one branch.
    pub settled: Vec<Atom>,
    /// Unions that stay checks, because splitting on them too would multiply the variants.
    pub frozen: Vec<Atom>,
}

/// A lower one is lowered sooner. Equal ones go in the order in which they were met.
type Turn = Option<(usize, usize, String)>;

enum State {
    /// Being lowered. A use from within reserves the type that the result will be put in.
    Open(Option<TypeId>),
    Done(Ty),
}

#[derive(Clone)]
pub struct Origin {
    pub name: String,
    pub rank: Rank,
    pub anchor: NodeId,
    pub path: NamePath,
    /// The names to take if `name` is not free, where the edition works them out.
    pub fallbacks: Vec<String>,
    /// How many places it stands for.
    pub weight: usize,
}

/// A goal on its way to a shape.
#[derive(Clone)]
pub struct Task {
    pub goal: Goal,
    pub types: Types,
    pub origin: Origin,
    /// The keywords that nothing enforces yet.
    pub atoms: Vec<Atom>,
}

impl Goal {
    pub fn of(nodes: Vec<NodeId>) -> Self {
        Self { nodes, types: Types::ALL, settled: Vec::new(), frozen: Vec::new() }
    }
}

impl Origin {
    pub fn part(&self, suffix: &str) -> Self {
        Self {
            name: format!("{}{suffix}", self.name),
            rank: Rank::Auxiliary,
            anchor: self.anchor,
            path: self.path.then(suffix),
            fallbacks: Vec::new(),
            weight: 1,
        }
    }
}

impl Task {
    /// Removes the keywords for which `read` has an answer, and returns the answers.
    pub fn take<'m, T>(
        &mut self,
        model: &'m Model,
        mut read: impl FnMut(Atom, &'m Keyword) -> Option<T>,
    ) -> Vec<T> {
        let mut taken = Vec::new();
        self.atoms
            .retain(|&atom| read(atom, &model[atom]).map(|answer| taken.push(answer)).is_none());
        taken
    }
}

/// Once merging has used up its budget, several subschemas are no longer merged into one type.
pub fn past_merge_budget(lowerer: &mut Lowerer<'_>, task: &Task) -> Option<Ty> {
    (task.goal.nodes.len() > 1 && !lowerer.pay_for_merge(task))
        .then(|| lowerer.without_merging(task.clone()))
}

impl Lowerer<'_> {
    pub fn origin_at(&mut self, node: NodeId) -> Origin {
        let (path, rank) = self.namer.path(node);
        let name = (self.recipe.naming.type_name)(&path);
        let origin = Origin { name, rank, anchor: node, path, fallbacks: Vec::new(), weight: 1 };
        if self.model[node].annotations.role == Role::Base { origin.part("Base") } else { origin }
    }

    /// The type for the values that all of `nodes` accept. `origin` names a merge of several.
    pub fn lower_all(&mut self, nodes: Vec<NodeId>, origin: &Origin) -> Ty {
        self.lower(Goal::of(nodes), origin)
    }

    pub fn lower(&mut self, goal: Goal, origin: &Origin) -> Ty {
        let goal = self.simplify(goal);
        match (goal.types, &goal.nodes[..]) {
            (Types::NONE, _) => return Ty::Never,
            (Types::ALL, []) => return Ty::Any,
            _ => {}
        }
        if let Some(State::Done(ty)) = self.states.get(&goal) {
            return ty.clone();
        }
        let model = self.model;
        let mut atoms = model.flatten(&goal.nodes);
        atoms.retain(|atom| {
            !goal.settled.contains(atom) && !model.types_of(&model[*atom]).sure.contains(goal.types)
        });
        let task = Task {
            types: goal.types,
            origin: self.origin(&goal, origin),
            goal: goal.clone(),
            atoms,
        };
        if let Some(&State::Open(reserved)) = self.states.get(&goal) {
            let id = reserved.unwrap_or_else(|| self.add(&task, Shape::Wrapper(Ty::Never)));
            self.states.insert(goal, State::Open(Some(id)));
            return Ty::Named(id);
        }
        if self.recursion == MAX_RECURSION {
            let problem = Problem::new(
                model.place(task.origin.anchor),
                format!("more than {MAX_RECURSION} arrays, maps and unions hold one another here"),
            );
            self.problems.push(
                problem.with_remedy("no document can nest that deeply, so shorten the chain"),
            );
            return Ty::Any;
        }

        if let Some(ty) = self.imported(&task) {
            self.states.insert(goal, State::Done(ty.clone()));
            return ty;
        }
        self.states.insert(goal.clone(), State::Open(None));
        self.recursion += 1;
        let mut ty = self.choose_shape(task.clone());
        self.recursion -= 1;
        let reserved = self.reserved(&goal);
        let wants_name = task.origin.rank == Rank::Chosen && ty.solid().is_none();
        if reserved.is_some_and(|id| ty != Ty::Named(id))
            || wants_name
            || ty.layers().count() > MAX_LAYERS
        {
            ty = self.define(Task { atoms: Vec::new(), ..task.clone() }, Shape::Wrapper(ty));
        }
        self.replaced(task, ty)
    }

    /// One spelling for each set of values, so that they share a type.
    fn simplify(&self, mut goal: Goal) -> Goal {
        let model = self.model;
        let stand_in = |node: NodeId| self.choices.shared.get(&node).copied().unwrap_or(node);
        let nodes: IndexSet<NodeId> =
            goal.nodes.iter().map(|&node| stand_in(model.essence(stand_in(node)))).collect();
        goal.types =
            nodes.iter().fold(goal.types, |types, &node| types.and(model[node].types.possible));
        goal.nodes = nodes
            .iter()
            .copied()
            .filter(|&node| {
                !model[node].types.sure.contains(goal.types)
                    || model[node].annotations.foreign.is_some()
            })
            .collect();
        if goal.nodes.is_empty() {
            // Each node only restates `types`. One stays, so that the type gets its name and docs.
            goal.nodes.extend(nodes.iter().rfind(|&&node| !model.accepts_anything(node)));
        }
        goal
    }

    fn origin(&mut self, goal: &Goal, given: &Origin) -> Origin {
        let (&[node], true) = (&goal.nodes[..], goal.settled.is_empty()) else {
            return given.clone();
        };
        let own = self.origin_at(node);
        // Where only one kind of value can stand, as among keys, the name need not say it.
        let is_implied = self.recipe.naming.omits_implied_kind
            && given.rank == Rank::Auxiliary
            && given.name == own.name;
        if is_implied || goal.types.or(Types::NULL).contains(self.model[node].types.possible) {
            own
        } else {
            own.part(&kind_label(goal.types))
        }
    }

    fn choose_shape(&mut self, task: Task) -> Ty {
        if task.types == Types::NULL {
            return Ty::Null;
        }
        if let Some(ty) = self.recipe.shapes.iter().find_map(|offer| offer(self, &task)) {
            return ty;
        }
        match kinds(task.types).collect::<Vec<_>>()[..] {
            [Types::OBJECT] => self.object(task),
            [Types::ARRAY] => self.array(task),
            [_] => self.scalar(task),
            [only, Types::NULL] => {
                self.lower(Goal { types: only, ..task.goal }, &task.origin).nullable()
            }
            _ => self.union_of_kinds(task),
        }
    }

    fn pay_for_merge(&mut self, task: &Task) -> bool {
        let cost: usize =
            task.atoms.iter().map(|&atom| 1 + self.model[atom].children().len()).sum();
        self.merge_budget = self.merge_budget.saturating_sub(cost);
        self.merge_budget > 0
    }

    /// The type of the first subschema, checked against the others.
    fn without_merging(&mut self, task: Task) -> Ty {
        let first = Goal { types: task.types, ..Goal::of(task.goal.nodes[..1].to_vec()) };
        // In a branch of a union, the first node is the union itself, whose type is not yet known.
        let inner =
            if task.goal.settled.is_empty() { self.lower(first, &task.origin) } else { Ty::Any };
        let checks = task.goal.nodes.iter().map(|&node| Check { node, keyword: None }).collect();
        let guards = vec![Guard::Types(task.types)];
        let ty = self.define(Task { atoms: Vec::new(), ..task }, Shape::Checked { inner, guards });
        self.extend_checks(&ty, checks);
        ty
    }

    /// `inner` itself if nothing is left to enforce, or else a checked newtype around it.
    fn checked(&mut self, task: Task, inner: Ty, guards: Vec<Guard>) -> Ty {
        if guards.is_empty() && task.atoms.is_empty() {
            inner
        } else {
            self.define(task, Shape::Checked { inner, guards })
        }
    }

    /// A type with this shape, which checks the keywords that are left in the task.
    pub fn define(&mut self, task: Task, shape: Shape) -> Ty {
        let id = match self.reserved(&task.goal) {
            Some(id) => {
                self.program.types[id.0].shape = shape;
                id
            }
            None => self.add(&task, shape),
        };
        self.check(id, &task.atoms);
        Ty::Named(id)
    }

    fn defer(&mut self, task: Task) -> Ty {
        let id = self.add(&task, Shape::Wrapper(Ty::Never));
        self.deferred.insert((self.turn(&task.goal.nodes, &task.origin), id), task);
        Ty::Named(id)
    }

    /// A merge of subschemas is named by the first to need it. That should be the base that brings
    /// them together, and not whichever of its descendants stands first in the file.
    fn turn(&self, nodes: &[NodeId], origin: &Origin) -> Turn {
        let Origin { path, .. } = origin;
        (self.recipe.lowers_bases_first)
            .then(|| (self.model.conjuncts(nodes).len(), path.depth(), path.full_name()))
    }

    fn reserved(&self, goal: &Goal) -> Option<TypeId> {
        match self.states.get(goal) {
            Some(State::Open(reserved)) => *reserved,
            _ => None,
        }
    }

    fn add(&mut self, task: &Task, shape: Shape) -> TypeId {
        self.origins.push(task.origin.clone());
        self.program.types.push(TypeDef {
            name: task.origin.name.clone(),
            anchor: task.origin.anchor,
            nodes: task.goal.nodes.clone(),
            types: task.types,
            description: self.description(task),
            shape,
            checks: Vec::new(),
            limits: Vec::new(),
            properties: Vec::new(),
            is_shared: false,
            condition: None,
            shortcuts: Shortcuts::default(),
            traits: Traits::default(),
            custom: Custom::default(),
        });
        TypeId(self.program.types.len() - 1)
    }

    /// A shared type is described only if all its subschemas say the same.
    fn description(&self, task: &Task) -> Option<String> {
        let text = |node: NodeId| self.model[node].annotations.text();
        let node = task.goal.nodes.iter().copied().rfind(|&node| text(node).is_some())?;
        let mut sharers = self.choices.shared.iter().filter(|(_, stand_in)| **stand_in == node);
        text(node)
            .filter(|own| sharers.all(|(&other, _)| text(other) == Some(own)))
            .map(str::to_owned)
    }

    fn check(&mut self, id: TypeId, atoms: &[Atom]) {
        let checks = atoms.iter().map(|&atom| match &self.model[atom] {
            // These depend on all the keywords beside them.
            Keyword::UnevaluatedItems(_) | Keyword::UnevaluatedProperties(_) => {
                Check { node: atom.node, keyword: None }
            }
            _ => atom.into(),
        });
        self.extend_checks(&Ty::Named(id), checks.collect());
    }

    fn extend_checks(&mut self, ty: &Ty, more: Vec<Check>) {
        let Ty::Named(id) = ty else { return };
        let checks = &mut self.program.types[id.0].checks;
        let all: IndexSet<Check> = checks.drain(..).chain(more).collect();
        let whole: HashSet<NodeId> =
            all.iter().filter(|check| check.keyword.is_none()).map(|check| check.node).collect();
        checks.extend(
            all.into_iter().filter(|check| check.keyword.is_none() || !whole.contains(&check.node)),
        );
    }
}
