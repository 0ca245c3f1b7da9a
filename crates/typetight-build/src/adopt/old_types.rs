//! A use of a type in old code.

use quote::ToTokens;

#[derive(Clone)]
pub struct OldType {
    /// Without paths and spaces: `Option<Vec<Tag>>`.
    pub spelling: String,
    /// `Option`, of that.
    pub outer: String,
    pub parameters: Vec<OldType>,
    /// How many lists and maps are around the `leaf`.
    pub depth: usize,
    /// The type of the keys of each of its maps, the outermost first.
    pub keys: Vec<Reference>,
    pub leaf: Reference,
}

#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Reference {
    pub module: String,
    pub name: String,
}

impl OldType {
    /// The `outer` of a tuple.
    pub const TUPLE: &str = "()";
    /// That of an array, which its length follows.
    const ARRAY: &str = "[]";

    pub fn named(module: &str, name: String) -> Self {
        Self {
            spelling: name.clone(),
            outer: name.clone(),
            parameters: Vec::new(),
            depth: 0,
            keys: Vec::new(),
            leaf: Reference { module: module.to_owned(), name },
        }
    }

    pub fn of(module: &str, ty: &syn::Type) -> Self {
        match ty {
            syn::Type::Path(path) => Self::of_path(module, &path.path),
            syn::Type::Array(array) => {
                let length = array.len.to_token_stream().to_string().replace("usize", "");
                let item = Self::of(module, &array.elem);
                Self {
                    spelling: format!("[{};{length}]", item.spelling),
                    outer: format!("{}{length}", Self::ARRAY),
                    depth: item.depth + 1,
                    parameters: vec![item.clone()],
                    ..item
                }
            }
            syn::Type::Tuple(tuple) if !tuple.elems.is_empty() => {
                let parameters =
                    Vec::from_iter(tuple.elems.iter().map(|item| Self::of(module, item)));
                let whole = Self::named(module, format!("({})", Self::spell_all(&parameters)));
                Self { outer: Self::TUPLE.into(), parameters, ..whole }
            }
            other => Self::named(module, other.to_token_stream().to_string().replace(' ', "")),
        }
    }

    fn of_path(module: &str, path: &syn::Path) -> Self {
        let mut segments = path.segments.iter().rev();
        let Some(last) = segments.next() else { return Self::named(module, String::new()) };
        let outer = last.ident.to_string();
        let mut parameters = Vec::new();
        if let syn::PathArguments::AngleBracketed(list) = &last.arguments {
            for argument in &list.args {
                if let syn::GenericArgument::Type(parameter) = argument {
                    parameters.push(Self::of(module, parameter));
                }
            }
        }
        let Some(inner) = parameters.last().cloned() else {
            let home = segments.next().map(|home| home.ident.to_string());
            let home = home.filter(|home| !["self", "super", "crate"].contains(&home.as_str()));
            return Self::named(home.as_deref().unwrap_or(module), outer);
        };
        let spelling = format!("{outer}<{}>", Self::spell_all(&parameters));
        let mut ty = Self { spelling, outer, parameters, ..inner };
        if let [key, _] = &ty.parameters[..] {
            ty.keys.insert(0, key.leaf.clone());
        }
        ty.depth += usize::from(ty.is_list() || ty.parameters.len() == 2);
        ty
    }

    fn spell_all(types: &[Self]) -> String {
        Vec::from_iter(types.iter().map(|ty| ty.spelling.as_str())).join(",")
    }

    pub fn is_list(&self) -> bool {
        self.outer.starts_with(Self::ARRAY)
            || self.outer.starts_with("Vec")
            || self.outer.ends_with("Set")
    }

    /// The number of items that an array or a tuple has.
    #[cfg(feature = "migrate")]
    pub fn length(&self) -> Option<usize> {
        let of_array = self.outer.strip_prefix(Self::ARRAY).and_then(|length| length.parse().ok());
        of_array.or((self.outer == Self::TUPLE).then_some(self.parameters.len()))
    }
}
