//! What kind of type a goal gets. A sketch is decided once, and creates no type.

use std::rc::Rc;

use typetight_runtime::__private::Types;
use typetight_schema::model::{Atom, Keyword, NodeId, PatternId, kinds};

use super::Shaper;
use super::goals::{Goal, Task};
use super::unions::Candidates;
use crate::ir::{Listed, Origin, Part, Ty};
use crate::outline::Standing;

pub enum Sketch {
    Builtin(Ty),
    /// The type of another goal, which has the same values and fewer open questions.
    Same(Goal),
    /// That of another goal, or `null`.
    Optional(Goal),
    Listed(Vec<Listed>),
    Union(Candidates),
    Record,
    /// With the pattern that all its keys match.
    Map(Option<PatternId>),
    Tuple,
    List,
    Scalar,
    /// The schema only rules values out, as a bare `not` does.
    Exclusion,
    /// Merging has used up its budget, so the subschemas stay apart.
    Unmerged,
}

/// What lowering a goal would give.
pub struct Preview {
    /// The goal at the end of all `Same`s and `Optional`s.
    pub goal: Goal,
    pub origin: Origin,
    pub sketch: Rc<Sketch>,
    pub is_optional: bool,
    /// Whether the user names, replaces or imports the type, so that it has to exist.
    pub is_wanted: bool,
    pub is_inline: bool,
}

impl Preview {
    /// Whether the result is this type of Rust or the runtime.
    pub fn is(&self, ty: &Ty) -> bool {
        !self.is_wanted
            && match &*self.sketch {
                Sketch::Builtin(builtin) if self.is_optional => builtin.clone().nullable() == *ty,
                Sketch::Builtin(builtin) => builtin == ty,
                _ => false,
            }
    }

    /// Whether a holder may take the type's parts in its place, as nothing else knows of it.
    pub fn is_absorbable(&self) -> bool {
        self.is_inline && !self.is_wanted
    }
}

impl Shaper<'_> {
    /// `goal` is simplified.
    pub(super) fn sketch(&mut self, goal: &Goal) -> Rc<Sketch> {
        if let Some(sketch) = self.sketches.get(goal) {
            return sketch.clone();
        }
        let sketch = Rc::new(match goal.trivial_type() {
            Some(ty) => Sketch::Builtin(ty),
            None => self.choose_sketch(&self.task(goal)),
        });
        self.sketches.insert(goal.clone(), sketch.clone());
        sketch
    }

    /// The first rule that applies decides.
    fn choose_sketch(&mut self, task: &Task) -> Sketch {
        if task.goal.types == Types::NULL {
            return Sketch::Builtin(Ty::Null);
        }
        self.sketch_nullable(task)
            .or_else(|| self.sketch_listed(task))
            .or_else(|| self.sketch_past_merge_budget(task))
            .or_else(|| self.sketch_deduced(task))
            .or_else(|| self.sketch_cases(task))
            .or_else(|| self.sketch_branches(task))
            .or_else(|| self.sketch_decided_ifs(task))
            .or_else(|| self.sketch_lone_if(task))
            .or_else(|| self.sketch_disagreeing_sides(task))
            .unwrap_or_else(|| self.sketch_by_kind(task))
    }

    /// `T` or `null` is an `Option` of the very same `T`. Only the enum of a root has a variant for
    /// `null`, since it must read every document.
    fn sketch_nullable(&mut self, task: &Task) -> Option<Sketch> {
        let model = self.model;
        let goal = &task.goal;
        if let [only] = task.atoms[..]
            && model[only].branches().is_some()
            && self.live_branches(only, goal).len() == 1
        {
            return self.sketch_branches(task);
        }
        let is_root = goal.whole_node(model).is_some_and(|node| {
            self.outline.standing(&self.outline.origin(node)) != Standing::Inline
                && model.roots.iter().any(|root| root.has_type && model.essence(root.node) == node)
        });
        if !goal.types.contains(Types::NULL) || goal.types == Types::ALL || is_root {
            return None;
        }
        Some(Sketch::Optional(goal.with_types(goal.solid())))
    }

    fn sketch_past_merge_budget(&mut self, task: &Task) -> Option<Sketch> {
        if task.goal.nodes.len() <= 1 {
            return None;
        }
        // A condition creates nothing until it is decided, and its side is then merged.
        let merged =
            task.atoms.iter().filter(|&&atom| !matches!(self.model[atom], Keyword::If { .. }));
        let cost = merged.map(|&atom| 1 + self.model[atom].children().len()).sum();
        self.merge_budget = self.merge_budget.saturating_sub(cost);
        (self.merge_budget == 0).then_some(Sketch::Unmerged)
    }

    fn sketch_by_kind(&mut self, task: &Task) -> Sketch {
        let has_prefix = |&atom: &Atom| matches!(&self.model[atom], Keyword::PrefixItems(prefix) if !prefix.is_empty());
        match Vec::from_iter(kinds(task.goal.types))[..] {
            [Types::OBJECT] => self.sketch_object(task),
            [Types::ARRAY] if task.atoms.iter().any(has_prefix) => Sketch::Tuple,
            [Types::ARRAY] => Sketch::List,
            [Types::STRING] if task.atoms.is_empty() => Sketch::Builtin(Ty::String),
            [_] => Sketch::Scalar,
            [only, Types::NULL] => Sketch::Optional(task.goal.with_types(only)),
            _ => self.sketch_kinds(task),
        }
    }

    pub(super) fn preview(&mut self, goal: Goal, given: &Origin) -> Preview {
        let goal = self.simplify(goal);
        let origin = self.origin_of(&goal, given);
        let sketch = self.sketch(&goal);
        let mut preview = match &*sketch {
            Sketch::Same(other) => self.preview(other.clone(), &origin),
            Sketch::Optional(solid) => {
                Preview { is_optional: true, ..self.preview(solid.clone(), &origin) }
            }
            _ => Preview {
                goal: goal.clone(),
                origin: origin.clone(),
                sketch: sketch.clone(),
                is_optional: false,
                is_wanted: false,
                is_inline: self.outline.standing(&origin) == Standing::Inline,
            },
        };
        if goal.trivial_type().is_none() {
            let has_values = !matches!(*preview.sketch, Sketch::Builtin(Ty::Null | Ty::Never));
            preview.is_wanted |= self.outline.standing(&origin) == Standing::Chosen
                || self.is_imported(&goal)
                || (has_values && self.foreign(&goal).is_some());
        }
        preview
    }

    /// A preview for a caller that does not look at its origin.
    pub(super) fn preview_anywhere(&mut self, goal: Goal) -> Preview {
        self.preview(goal, &Origin::at(NodeId(0)).then(Part::Item))
    }

    pub(super) fn is_never(&mut self, goal: &Goal) -> bool {
        self.preview_anywhere(goal.clone()).is(&Ty::Never)
    }
}
