//! `T` or `null` is an `Option` of the very same `T`.

use typetight_runtime::__private::Types;
use typetight_schema::model::{NodeId, kinds};

use crate::identifiers::Rank;
use crate::ir::Ty;
use crate::lower::{Goal, Lowerer, Task, union_of_branches};

pub(super) fn nullable(lowerer: &mut Lowerer<'_>, task: &Task) -> Option<Ty> {
    let model = lowerer.model;
    let solid = task.types.without(Types::NULL);
    let is_live = |branch: &&NodeId| model[**branch].types.possible.overlaps(solid);
    if let [only] = task.atoms[..]
        && model[only]
            .branches()
            .is_some_and(|branches| branches.iter().filter(is_live).count() == 1)
    {
        return union_of_branches(lowerer, task);
    }
    // A definition's enum keeps its variant for `null`, so that it reads all its documents.
    let is_union =
        kinds(solid).count() > 1 || task.atoms.iter().any(|&atom| model[atom].branches().is_some());
    let is_inline = task.origin.rank > Rank::Definition;
    // A branch that refers to a nullable definition would need a second type without `null`.
    let is_nullable_enum = |&branch: &NodeId| {
        let types = model[branch].types.possible;
        model.essence(branch) != branch && types.contains(Types::NULL) && types != Types::NULL
    };
    let has_twin = task
        .atoms
        .iter()
        .filter_map(|&atom| model[atom].branches())
        .flatten()
        .any(is_nullable_enum);
    (is_union && is_inline && !has_twin && task.types != solid && task.types != Types::ALL)
        .then(|| lowerer.lower(Goal { types: solid, ..task.goal.clone() }, &task.origin).nullable())
}
