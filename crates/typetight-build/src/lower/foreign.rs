//! Types from elsewhere: a user's own, and those of another generated crate.

use typetight_runtime::__private::Types;
use typetight_schema::model::{Foreign, NodeId, kinds};

use super::{Goal, Lowerer, Origin, State, Task};
use crate::identifiers::{Case, Rank};
use crate::ir::{Shape, Ty, TypeId};
use crate::names::NamePath;

impl<'m> Lowerer<'m> {
    pub(super) fn imported(&mut self, task: &Task) -> Option<Ty> {
        let (&[node], true) = (&task.goal.nodes[..], task.goal.settled.is_empty()) else {
            return None;
        };
        let import = self.imports.get(self.model, node, task.types)?;
        let import = import.map_err(|problem| self.problems.push(problem)).ok()?;
        let mut task = task.clone();
        task.origin.path = NamePath::new(import.name.clone());
        task.origin.name.clone_from(&import.name);
        task.origin.rank = task.origin.rank.min(Rank::Definition);
        let id = self.add(&task, Shape::Wrapper(Ty::Never));
        self.program.types[id.0].custom.import = Some(import);
        Some(Ty::Named(id))
    }

    /// Ends the task. Where a user's type stands in, a generated one of its own checks the values.
    pub(super) fn replaced(&mut self, task: Task, mut ty: Ty) -> Ty {
        let is_done = matches!(ty, Ty::Null | Ty::Never)
            || (matches!(ty, Ty::Nullable(_)) && self.program.is_replaced(&ty));
        let foreign = self.foreign(&task).filter(|_| !is_done);
        let is_own = matches!(ty, Ty::Named(id) if self.program[id].nodes == task.goal.nodes);
        if foreign.is_some() && !is_own {
            ty = self.define(Task { atoms: Vec::new(), ..task.clone() }, Shape::Wrapper(ty));
        }
        self.states.insert(task.goal, State::Done(ty.clone()));
        if let (Some(foreign), &Ty::Named(id)) = (foreign, &ty) {
            let origin = &mut self.origins[id.0];
            if let (Some(format), Shape::Wrapper(_), true) =
                (&foreign.format, &self.program[id].shape, origin.rank > Rank::Definition)
            {
                origin.path = NamePath::new(Case::Pascal.identifier(format));
                origin.name = origin.path.short_name();
            }
            self.stand_in(id, foreign, &task.origin);
        }
        ty
    }

    /// A marker, such as the `UserKind` of `TypedId<UserKind>`, has no values and yet is a type.
    fn parameter(&mut self, node: NodeId, origin: &Origin) -> Ty {
        let ty = self.lower_all(vec![node], origin);
        let model = self.model;
        let marker = (model.conjuncts(&[node]).into_iter())
            .find_map(|part| Some((part, model[part].annotations.foreign.as_ref()?)))
            .filter(|_| matches!(ty, Ty::Never | Ty::Null));
        let Some((node, foreign)) = marker else { return ty };
        if let Some(&id) = self.markers.get(&node) {
            return Ty::Named(id);
        }
        let goal = Goal::of(vec![node]);
        let task =
            Task { types: goal.types, goal, atoms: Vec::new(), origin: origin.part("Marker") };
        let id = self.add(&task, Shape::Wrapper(ty));
        self.markers.insert(node, id);
        self.stand_in(id, foreign, &task.origin);
        Ty::Named(id)
    }

    fn stand_in(&mut self, id: TypeId, foreign: &Foreign, origin: &Origin) {
        let origin = origin.part("Parameter");
        let parameters =
            foreign.parameters.iter().map(|&node| self.parameter(node, &origin)).collect();
        let custom = &mut self.program.types[id.0].custom;
        custom.replacement = Some(foreign.path.clone());
        custom.parameters = parameters;
        custom.replaces_everywhere = true;
    }

    /// `x-rust-type` speaks of its subschema alone. A format holds whatever else is demanded.
    fn foreign(&self, task: &Task) -> Option<&'m Foreign> {
        let model = self.model;
        let is_scalar =
            kinds(task.types).count() == 1 && Types::STRING.or(Types::NUMBER).contains(task.types);
        let is_whole = |node| {
            task.goal.settled.is_empty()
                && task.goal.nodes == [node]
                && task.types.or(Types::NULL).contains(model[node].types.possible)
        };
        let nodes =
            if is_scalar { model.conjuncts(&task.goal.nodes) } else { task.goal.nodes.clone() };
        nodes.into_iter().find_map(|node| {
            model[node]
                .annotations
                .foreign
                .as_ref()
                .filter(|own| if own.format.is_some() { is_scalar } else { is_whole(node) })
        })
    }
}
