//! Types from elsewhere: a user's own, and those of another generated crate.

use typetight_runtime::__private::Types;
use typetight_schema::model::{Foreign, NodeId, kinds};

use super::Shaper;
use super::goals::Goal;
use crate::ir::{Origin, Part, Shape, Ty, TypeId};

impl<'m> Shaper<'m> {
    pub(super) fn is_imported(&self, goal: &Goal) -> bool {
        goal.sole_node().is_some_and(|node| self.imports.has(node, goal.types))
    }

    pub(super) fn lower_imported(&mut self, goal: &Goal, origin: &Origin) -> Option<Ty> {
        let import = match self.imports.get(self.model, goal.sole_node()?, goal.types)? {
            Ok(import) => import,
            Err(problem) => {
                self.problems.push(problem);
                return None;
            }
        };
        let id = self.add(goal, origin, Shape::Wrapper(Ty::Never));
        let definition = &mut self.program.types[id.0];
        definition.is_inline = false;
        definition.custom.import = Some(import);
        Some(Ty::Named(id))
    }

    /// Where a user's type stands in, a generated type for just that goal checks the values.
    pub(super) fn needs_type_to_replace(&self, goal: &Goal, ty: &Ty) -> bool {
        let has_its_type = match ty {
            Ty::Null | Ty::Never => true,
            Ty::Nullable(_) => self.program.is_replaced(ty),
            Ty::Named(id) => self.program[*id].nodes == goal.nodes,
            _ => false,
        };
        !has_its_type && self.foreign(goal).is_some()
    }

    /// Lets the user's type for the goal, if there is one, stand in for `ty`.
    pub(super) fn stand_in_for(&mut self, goal: &Goal, ty: &Ty, origin: &Origin) {
        if let (Some(foreign), &Ty::Named(id)) = (self.foreign(goal), ty)
            && self.program[id].custom.import.is_none()
        {
            self.stand_in(id, foreign, origin);
        }
    }

    fn stand_in(&mut self, id: TypeId, foreign: &Foreign, origin: &Origin) {
        let origin = origin.then(Part::Parameter);
        let parameters =
            foreign.parameters.iter().map(|&node| self.lower_parameter(node, &origin)).collect();
        let custom = &mut self.program.types[id.0].custom;
        custom.replacement = Some(foreign.path.clone());
        custom.format.clone_from(&foreign.format);
        custom.parameters = parameters;
    }

    /// A marker, such as the `UserKind` of `TypedId<UserKind>`, has no values and yet is a type.
    fn lower_parameter(&mut self, node: NodeId, origin: &Origin) -> Ty {
        let model = self.model;
        let ty = self.lower_all(vec![node], origin);
        if !matches!(ty, Ty::Never | Ty::Null) {
            return ty;
        }
        let with_foreign = |part: NodeId| Some((part, model[part].annotations.foreign.as_ref()?));
        let Some((marker, foreign)) = model.conjuncts(&[node]).into_iter().find_map(with_foreign)
        else {
            return ty;
        };
        if let Some(&id) = self.markers.get(&marker) {
            return Ty::Named(id);
        }
        let origin = origin.then(Part::Marker);
        let id = self.add(&Goal::of(vec![marker]), &origin, Shape::Wrapper(ty));
        self.markers.insert(marker, id);
        self.stand_in(id, foreign, &origin);
        Ty::Named(id)
    }

    /// `x-rust-type` speaks of its subschema alone. A format holds whatever else is demanded.
    pub(super) fn foreign(&self, goal: &Goal) -> Option<&'m Foreign> {
        let model = self.model;
        let is_scalar =
            kinds(goal.types).count() == 1 && Types::STRING.or(Types::NUMBER).contains(goal.types);
        let nodes = if is_scalar { model.conjuncts(&goal.nodes) } else { goal.nodes.clone() };
        nodes.into_iter().find_map(|node| {
            let foreign = model[node].annotations.foreign.as_ref()?;
            let applies = match foreign.format {
                Some(_) => is_scalar,
                None => goal.whole_node(model) == Some(node),
            };
            applies.then_some(foreign)
        })
    }
}
