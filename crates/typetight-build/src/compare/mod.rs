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

    /// A single module has the types of all its files, so one name stands for it.
    pub fn name_module(&mut self, name: &str) {
        self.program.module_names.fill(name.to_owned());
    }
}
