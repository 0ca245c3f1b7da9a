//! What follows from the shapes: boxes, traits, and quick ways to read and check.

mod conditions;
mod defaults;
mod floats;
mod layout;
mod plain;
mod shortcuts;
mod traits;

use typetight_runtime::__private::FastPath;
use typetight_schema::model::Model;

use crate::choices::Choices;
use crate::ir::Program;

pub fn complete(program: &mut Program, model: &Model, choices: &Choices) {
    plain::dissolve_types(program, model, choices);
    if choices.has_floats {
        floats::replace_numbers(program);
    }
    layout::add_boxes(program);
    traits::infer(program, model);
    if FastPath::Shortcuts.is_on() {
        shortcuts::find(program, model);
    }
    if FastPath::Conditions.is_on() {
        conditions::compile(program, model);
    }
    // It comes last, since all before it has to know which properties may be absent.
    if choices.fills_defaults || choices.takes_null_as_absent {
        defaults::fill(program, model, choices);
    }
}
