//! Enums with data. Each is built once: a sketch has its candidates, these give the list of its
//! alternatives, and only then are the contents of those lowered.

use serde_json::Value;
use typetight_runtime::__private::Types;
use typetight_schema::model::{Atom, Keyword, kinds};

use super::Shaper;
use super::alternatives::Alternatives;
use super::goals::{Goal, Task};
use super::sketches::Sketch;
use crate::ir::{Choice, Form, Origin, Shape, Ty, TypeId, Union, Variant};

/// The choices that a schema offers, as it spells them.
#[derive(Default)]
pub struct Candidates {
    pub list: Vec<Candidate>,
    /// The key of the property that tells the objects apart.
    pub tag: Option<String>,
    /// The `anyOf` or `oneOf` whose branches they are.
    pub source: Option<Atom>,
    /// A keyword that the variants cannot enforce.
    pub check: Option<Atom>,
    /// Whether they are the cases of one object.
    pub are_cases: bool,
}

pub struct Candidate {
    pub variant: Variant,
    /// What the variant holds, unless its type is known.
    pub goal: Option<Goal>,
}

impl Candidates {
    pub fn of(list: Vec<Candidate>) -> Self {
        Self { list, ..Self::default() }
    }

    pub fn into_sketch(self) -> Sketch {
        if self.list.is_empty() { Sketch::Builtin(Ty::Never) } else { Sketch::Union(self) }
    }
}

impl Candidate {
    /// One that holds the values of a goal. `null` has a variant of its own.
    pub fn holding(choice: Choice, goal: Goal) -> Self {
        Self { variant: Variant::new(choice, Form::Plain, goal.solid()), goal: Some(goal) }
    }

    pub fn null() -> Self {
        let variant =
            Variant::new(Choice::Kind(Types::NULL), Form::Constant(Value::Null), Types::NULL);
        Self { variant, goal: None }
    }

    /// One for any value of these types that no other variant takes.
    pub fn any_other(types: Types) -> Self {
        let variant = Variant { ty: Ty::Any, ..Variant::new(Choice::Other, Form::Rest, types) };
        Self { variant, goal: None }
    }
}

impl Shaper<'_> {
    /// A variant for each JSON type. Without a `type` keyword, the types of which the schema says
    /// nothing share one.
    pub(super) fn sketch_kinds(&mut self, task: &Task) -> Sketch {
        let model = self.model;
        let goal = &task.goal;
        let described =
            Vec::from_iter(kinds(goal.types).filter(|&kind| self.is_described(task, kind)));
        if described.is_empty() {
            return Sketch::Exclusion;
        }
        let mut list = Vec::new();
        for &kind in &described {
            if kind == Types::NULL {
                list.push(Candidate::null());
            } else if !self.is_never(&goal.with_types(kind)) {
                list.push(Candidate::holding(Choice::Kind(kind), goal.with_types(kind)));
            }
        }
        let others = described.iter().fold(goal.types, |types, &kind| types.without(kind));
        if others != Types::NONE {
            let mut other = Candidate::any_other(others);
            other.variant.description =
                Some("A value of a type that the schema does not describe.".into());
            if task.atoms.iter().any(|&atom| !model.types_of(&model[atom]).sure.contains(others)) {
                other.variant.form = Form::Plain;
                other.goal = Some(goal.with_types(others));
            }
            list.push(other);
        }
        Candidates::of(list).into_sketch()
    }

    /// Whether the schema says something of the values of one kind.
    fn is_described(&self, task: &Task, kind: Types) -> bool {
        let model = self.model;
        let is_about_kind = |&atom: &Atom| {
            let concerned = model[atom].concerns();
            concerned != Types::ALL && concerned.overlaps(kind)
        };
        matches!(kind, Types::INTEGER | Types::FRACTION)
            || model
                .flatten(&task.goal.nodes)
                .iter()
                .any(|&atom| matches!(model[atom], Keyword::Type(_)))
            || task.atoms.iter().any(is_about_kind)
            || (kind == Types::OBJECT && self.names_keys(&task.atoms))
    }

    pub(super) fn lower_union(
        &mut self,
        id: TypeId,
        goal: &Goal,
        origin: &Origin,
        candidates: &Candidates,
    ) -> Shape {
        let alternatives = self.alternatives_of(goal, origin, candidates);
        let shape = self.lower_alternatives(id, &alternatives);
        if candidates.are_cases {
            self.program.types[id.0].properties = self.lower_common_properties(goal, origin);
        }
        shape
    }

    pub(super) fn lower_alternatives(&mut self, id: TypeId, alternatives: &Alternatives) -> Shape {
        let Alternatives { list, tag, source, check } = alternatives;
        let mut variants = Vec::new();
        for alternative in list {
            let mut variant = alternative.variant.clone();
            if let Some(content) = &alternative.content {
                variant.ty = self.lower(content.goal.clone(), &content.origin);
            }
            variants.push(variant);
        }
        self.check_keywords(id, check.as_slice());
        Shape::Union(Union { variants, tag: tag.clone(), source: *source })
    }
}
