//! What `diff` compares of two versions of the types.

mod claims;
mod surface;

pub use claims::{Touched, touched_rules};
pub use surface::{Item, member, surface};

impl crate::pipeline::Lowered {
    /// Of a single module: the name of the type for the whole file.
    pub fn root_name(&self) -> Option<&str> {
        self.program.root_names.first()?.as_deref()
    }

    /// Gives a single module the name of another, so that their paths compare.
    pub fn take_module_name(&mut self, other: &Self) {
        let name = &other.program.module_names[other.model.roots[0].document.0];
        self.program.module_names.fill(name.clone());
    }
}
