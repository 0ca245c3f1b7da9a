//! What each type and each of its members would like to be called. Nothing here depends on what
//! another place wants, nor on the lock.

mod definitions;
mod descriptions;
mod labels;
mod members;
mod namer;
mod path;
mod shared;
mod steps;
mod wording;

pub use members::Member;
use namer::Namer;
pub use namer::kind_label;
pub use path::NamePath;
pub use shared::names_for_all;

use crate::ir::{Draft, TypeDef};
use crate::outline::Outline;

pub struct Wishes {
    /// For each type of the draft.
    pub types: Vec<TypeWishes>,
    /// For each entry of the draft.
    pub entries: Vec<NamePath>,
}

pub struct TypeWishes {
    pub path: NamePath,
    /// The names for its own place, the best first.
    pub names: Vec<String>,
    /// A name that says all that it is, and so is true wherever it stands.
    pub description: Option<Description>,
    /// In the order of [`Shape::member_names`](crate::ir::Shape::member_names).
    pub members: Vec<Member>,
}

pub struct Description {
    /// The best first.
    pub names: Vec<String>,
    /// Whether it is the name of a format, which is better than that of a place even for one place.
    pub is_format: bool,
}

impl TypeWishes {
    /// What the type is, in one word.
    pub fn described_as(&self) -> Option<&str> {
        self.description.as_ref().map(|description| description.names[0].as_str())
    }

    /// The same, if this name for the type says so. Such a name is only true while the type is that.
    pub fn description_in(&self, name: &str) -> Option<&str> {
        let description = self.description.as_ref()?;
        description.names.iter().any(|known| known == name).then(|| description.names[0].as_str())
    }
}

pub fn wish(outline: &Outline<'_>, draft: &Draft) -> Wishes {
    let program = &draft.program;
    let mut namer = Namer::new(outline);
    let mut types = Vec::from_iter(
        program.types.iter().map(|definition| wish_for_place(&mut namer, definition)),
    );
    let names = Vec::from_iter(types.iter().map(|wishes| wishes.names[0].clone()));
    for ((definition, wishes), name) in program.types.iter().zip(&mut types).zip(&names) {
        wishes.members = members::wish(&mut namer, program, &names, definition, name);
        if definition.is_inline {
            wishes.description =
                descriptions::describe(program, &names, definition, &wishes.members);
        }
    }
    let entries =
        draft.entries.iter().map(|entry| namer.path(&outline.origin(entry.node))).collect();
    Wishes { types, entries }
}

fn wish_for_place(namer: &mut Namer<'_>, definition: &TypeDef) -> TypeWishes {
    let path = match &definition.custom.import {
        Some(import) => NamePath::new(import.name.clone()),
        None => namer.path(&definition.origin),
    };
    let mut names = path.place_names();
    if !definition.is_inline {
        names.truncate(1);
    }
    TypeWishes { path, names, description: None, members: Vec::new() }
}
