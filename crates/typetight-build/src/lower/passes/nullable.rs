//! `T` or `null` is an `Option` of the very same `T`.

use typetight_runtime::__private::Types;

use crate::ir::{Ty, kinds};
use crate::lower::{Goal, Lowerer, Task};
use crate::model::NodeId;
use crate::names::Rank;

impl Lowerer<'_> {
    pub(in crate::lower) fn nullable(&mut self, task: &Task) -> Option<Ty> {
        let model = self.model;
        let solid = task.types.without(Types::NULL);
        let is_live = |branch: &&NodeId| model[**branch].reach.possible.overlaps(solid);
        if let [only] = task.atoms[..]
            && model[only]
                .branches()
                .is_some_and(|branches| branches.iter().filter(is_live).count() == 1)
        {
            return self.union_of_branches(task);
        }
        // A definition's enum keeps its variant for `null`, so that it reads all its documents.
        let is_union = kinds(solid).count() > 1
            || task.atoms.iter().any(|&atom| model[atom].branches().is_some());
        let is_inline = task.origin.rank > Rank::Definition;
        // Without its `null`, such an enum among the branches would need a twin.
        let is_nullable_enum = |&branch: &NodeId| {
            let types = model[branch].reach.possible;
            model.essence(branch) != branch && types.contains(Types::NULL) && types != Types::NULL
        };
        let has_twin = task
            .atoms
            .iter()
            .filter_map(|&atom| model[atom].branches())
            .flatten()
            .any(is_nullable_enum);
        (is_union && is_inline && !has_twin && task.types != solid && task.types != Types::ALL)
            .then(|| {
                self.lower(Goal { types: solid, ..task.goal.clone() }, &task.origin).nullable()
            })
    }
}
