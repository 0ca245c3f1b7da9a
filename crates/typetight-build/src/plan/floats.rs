//! The setting `number-type`. A checked number keeps its own type, which has `get`.

use crate::ir::{Program, Shape, Ty};

pub(super) fn replace_numbers(program: &mut Program) {
    let holders = program
        .types
        .iter_mut()
        .filter(|definition| !matches!(definition.shape, Shape::Checked { inner: Ty::Number, .. }));
    let members = holders.flat_map(|definition| definition.shape.members_mut());
    for ty in members.chain(program.aliases.iter_mut().map(|alias| &mut alias.target)) {
        replace(ty);
    }
}

fn replace(ty: &mut Ty) {
    if *ty == Ty::Number {
        *ty = Ty::F64;
    } else if let Some(inner) = ty.parameter_mut() {
        replace(inner);
    }
}
