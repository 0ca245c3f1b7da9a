//! `typetight.lock`: the name that each place of a schema has been given.
//!
//! A line is `"PLACE(ROLE)" = "Name"`. [`Keys`] spells the places.

mod branches;
mod file;
mod keys;

use std::collections::{BTreeMap, HashMap};
use std::fmt;
use std::ops::Bound;

pub use file::FILE_NAME;
pub use keys::Keys;

/// What is named at a place.
#[derive(Clone, PartialEq, Eq)]
pub enum Role {
    /// The type of the place, or the alias of a definition. Its members are listed at this place.
    Type,
    /// The place has the type that another place lists.
    Shared,
    /// The place has a type that is named after what it is, for as long as it is just that.
    Described(String),
    /// What the place calls a type that it shares.
    Alias,
    /// A further name for the type of the place, from code that had several types there.
    Also(String),
    Builder,
    /// With the key of the property.
    Field(String),
    /// With the pattern of its keys, which is empty for all other keys.
    Map(String),
    /// With the key of the property.
    Constant(String),
    /// With what it stands for.
    Variant(String),
    /// The place is a file.
    Module,
}

#[derive(Clone, Default)]
pub struct Lock {
    /// The names by `PLACE(ROLE)`.
    lines: BTreeMap<String, String>,
    /// For a module and the name of a type in it, the place with the role [`Role::Type`].
    owners: HashMap<(String, String), String>,
}

impl Lock {
    pub fn get(&self, place: &str, role: &Role) -> Option<&str> {
        self.lines.get(&format!("{place}{role}")).map(String::as_str)
    }

    pub fn insert(&mut self, place: &str, role: &Role, name: &str) {
        if *role == Role::Type {
            self.owners.insert((module_of(place).to_owned(), name.to_owned()), place.to_owned());
        }
        self.lines.insert(format!("{place}{role}"), name.to_owned());
    }

    /// [`insert`](Self::insert), for a name from elsewhere, which may be none that we can give.
    pub fn adopt(&mut self, place: &str, role: &Role, name: &str) {
        if file::can_name(role, name) {
            self.insert(place, role, name);
        }
    }

    /// The name of the type at a place. `description` says what that type is now.
    pub fn type_at(&self, place: &str, description: Option<&str>) -> Option<&str> {
        let described = || self.get(place, &Role::Described(description?.to_owned()));
        self.get(place, &Role::Type).or_else(|| self.get(place, &Role::Shared)).or_else(described)
    }

    /// The place that lists the members of the type which has this name at `place`.
    pub fn owner(&self, place: &str, name: &str) -> Option<&str> {
        self.owners.get(&(module_of(place).to_owned(), name.to_owned())).map(String::as_str)
    }

    /// Each name that a place has with the role [`Role::Also`].
    pub fn further_names(&self, place: &str) -> Vec<String> {
        let start = format!("{place}(also:");
        self.keys_after(&start).map(|rest| self.lines[&format!("{start}{rest}")].clone()).collect()
    }

    /// Whether it is the lock of a crate, rather than of single modules.
    pub fn is_for_crate(&self) -> bool {
        let role = Role::Module.to_string();
        self.lines.keys().any(|key| key.ends_with(&role))
    }

    /// Whether it has a line for the module of this file.
    #[cfg(feature = "migrate")]
    pub fn has_module(&self, file: &str) -> bool {
        let module = file_key(file);
        self.lines.keys().any(|key| module_of(key) == module)
    }

    /// Adds the lines of `other`, but for those of the module for this file.
    pub fn keep_other_modules(&mut self, other: &Self, module: &str) {
        let module = file_key(module);
        let others = other.lines.iter().filter(|(key, _)| module_of(key) != module);
        self.lines.extend(others.map(|(key, name)| (key.clone(), name.clone())));
    }

    /// What follows `start` in each key that begins so.
    fn keys_after<'l>(&'l self, start: &'l str) -> impl Iterator<Item = &'l str> {
        let keys = self.lines.range::<str, _>((Bound::Included(start), Bound::Unbounded));
        keys.map_while(move |(key, _)| key.strip_prefix(start))
    }
}

impl fmt::Display for Role {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Type => Ok(()),
            Self::Shared => write!(formatter, "(shared)"),
            Self::Described(description) => write!(formatter, "(is:{description})"),
            Self::Alias => write!(formatter, "(alias)"),
            Self::Also(name) => write!(formatter, "(also:{name})"),
            Self::Builder => write!(formatter, "(builder)"),
            Self::Field(key) => write!(formatter, "(field:{key})"),
            Self::Map(pattern) => write!(formatter, "(map:{pattern})"),
            Self::Constant(key) => write!(formatter, "(const:{key})"),
            Self::Variant(choice) => write!(formatter, "(variant:{choice})"),
            Self::Module => write!(formatter, "(module)"),
        }
    }
}

/// The file whose module has the place.
fn module_of(key: &str) -> &str {
    key.split(['#', '>', '(']).next().unwrap_or(key)
}

/// The name of a file, as a place.
pub fn file_key(name: &str) -> String {
    escape(name, "#")
}

/// Percent-encodes the characters that have a meaning in a key, and `more`. What is left needs no
/// escape in TOML, and sorts as its line does.
fn escape(text: &str, more: &str) -> String {
    let mut escaped = String::new();
    for character in text.chars() {
        let is_special =
            character <= '"' || "%()\\>".contains(character) || more.contains(character);
        if is_special || !(character.is_ascii_graphic() || character.is_alphanumeric()) {
            escaped.extend(character.to_string().bytes().map(|byte| format!("%{byte:02X}")));
        } else {
            escaped.push(character);
        }
    }
    escaped
}
