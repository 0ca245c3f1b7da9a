//! What follows from the shapes: boxes, traits, and quick ways to read and check.

mod conditions;
mod layout;
mod shortcuts;
mod traits;

pub use layout::Boxes;
use typetight_runtime::__private::FastPath;
use typetight_schema::model::Model;

use crate::ir::Program;

pub fn complete(program: &mut Program, model: &Model, boxes: Boxes) {
    layout::add_boxes(program, boxes);
    traits::infer(program, model);
    if FastPath::Conditions.is_on() {
        conditions::compile(program, model);
    }
    if FastPath::Shortcuts.is_on() {
        shortcuts::find(program, model);
    }
}
