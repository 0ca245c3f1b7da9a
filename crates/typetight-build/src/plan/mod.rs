//! What follows from the shapes: boxes, traits, and quick ways to read and check.

mod conditions;
mod layout;
mod shortcuts;
mod traits;

pub use layout::Boxes;
use typetight_schema::model::Model;

use crate::ir::Program;

pub fn complete(program: &mut Program, model: &Model, boxes: Boxes) {
    layout::add_boxes(program, boxes);
    traits::infer(program, model);
    // These two change no verdict and no choice of a variant.
    conditions::compile(program, model);
    shortcuts::find(program, model);
}
