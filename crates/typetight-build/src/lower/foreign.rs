//! Types from elsewhere: a user's own, and those of another generated crate.

use typetight_runtime::__private::Types;
use typetight_schema::model::{Foreign, kinds};

use super::{Lowerer, State, Task};
use crate::identifiers::{Case, Rank};
use crate::ir::{Shape, Ty};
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
        if let (Some(Foreign { path, parameters, format }), &Ty::Named(id)) = (foreign, &ty) {
            let origin = &mut self.origins[id.0];
            if let (Some(format), Shape::Wrapper(_), true) =
                (format, &self.program[id].shape, origin.rank > Rank::Definition)
            {
                origin.path = NamePath::new(Case::Pascal.identifier(format));
                origin.name = origin.path.short_name();
            }
            let parameters = parameters
                .iter()
                .map(|&node| self.lower_all(vec![node], &task.origin.part("Parameter")))
                .collect();
            let custom = &mut self.program.types[id.0].custom;
            custom.replacement = Some(path.clone());
            custom.parameters = parameters;
            custom.replaces_everywhere = true;
        }
        ty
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
