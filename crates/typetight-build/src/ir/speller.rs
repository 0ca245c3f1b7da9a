//! A use of a type as Rust spells it.

use super::{Program, Ty, TypeId};

pub struct Speller<'a> {
    pub program: &'a Program,
    /// What comes before a type of the runtime.
    pub runtime: &'a str,
    pub map: &'a str,
    /// The path of a generated type.
    pub path: &'a dyn Fn(TypeId) -> String,
    /// Whether the user's types stand in for generated ones.
    pub replace: bool,
}

impl Speller<'_> {
    pub fn spell(&self, ty: &Ty) -> String {
        self.within(ty, &[])
    }

    /// `open` has the user's types whose parameters are being spelled, as one may be its own.
    fn within(&self, ty: &Ty, open: &[TypeId]) -> String {
        let Self { runtime, map, path, .. } = *self;
        let inner = ty.parameter().map(|inner| self.within(inner, open)).unwrap_or_default();
        let plain = ty.plain_name().unwrap_or_default();
        match *ty {
            Ty::Any | Ty::Never | Ty::Integer | Ty::Number => format!("{runtime}{plain}"),
            Ty::Null | Ty::Bool | Ty::U64 | Ty::I64 | Ty::F64 | Ty::Narrow { .. } | Ty::String => {
                plain
            }
            Ty::Named(id) => self.replacement(id, open).unwrap_or_else(|| path(id)),
            Ty::Nullable(_) => format!("Option<{inner}>"),
            Ty::Vec(_) => format!("Vec<{inner}>"),
            Ty::Array(_, length) => format!("[{inner}; {length}]"),
            Ty::Map(key, _) => format!("{map}<{}, {inner}>", key.map_or("String".into(), path)),
            Ty::Loose(_) => format!("{runtime}Loose<{inner}>"),
            Ty::Boxed(_) => format!("Box<{inner}>"),
        }
    }

    fn replacement(&self, id: TypeId, open: &[TypeId]) -> Option<String> {
        let custom = &self.program[id].custom;
        let path = custom.replacement.as_ref().filter(|_| self.replace && !open.contains(&id))?;
        let open = [open, &[id]].concat();
        let parameters = Vec::from_iter(custom.parameters.iter().map(|ty| self.within(ty, &open)));
        Some(if parameters.is_empty() {
            path.clone()
        } else {
            format!("{path}<{}>", parameters.join(", "))
        })
    }
}
