//! How generated code finds a subschema: by its address, which no edit elsewhere changes.
//!
//! An address is `#/json/pointer`. The name of its file comes first unless that is the first file
//! of the table, and ` ~label` follows if it has a label. No JSON Pointer holds a `~` before a
//! letter.

use std::sync::OnceLock;

use super::{Keyword, Named, NodeId, Schema, Table};
use crate::pattern::Pattern;

/// The table of a generated module, which is read when it is first needed.
type Module = fn() -> &'static Table;

#[derive(Default)]
pub(crate) struct Addresses {
    pub own: Named<NodeId>,
    /// The subschemas of other tables that this one refers to. Their indices follow its own.
    pub imports: Vec<(String, OnceLock<Schema<'static>>)>,
    /// The modules that have those.
    pub modules: &'static [Module],
}

/// A subschema of a generated module.
#[derive(Clone, Copy)]
pub struct SchemaRef(pub Module, pub &'static str);

/// A pattern of a generated module, which is looked up once.
pub struct LazyPattern {
    module: Module,
    source: &'static str,
    found: OnceLock<&'static Pattern>,
}

pub fn with_label(address: &str, label: &str) -> String {
    if label.is_empty() { address.into() } else { format!("{address} ~{label}") }
}

/// A pointer and its label.
pub(crate) fn split_label(text: &str) -> (&str, &str) {
    let mut marks = text.match_indices(" ~").map(|(start, _)| (&text[..start], &text[start + 2..]));
    marks.find(|(_, label)| !label.starts_with(['0', '1'])).unwrap_or((text, ""))
}

/// What each of the keywords is called after the address of their subschema. Dialects can repeat one.
pub fn keyword_names(keywords: &[Keyword]) -> impl Iterator<Item = String> {
    keywords.iter().enumerate().map(|(index, keyword)| {
        let name = keyword.name();
        match keywords[..index].iter().filter(|other| other.name() == name).count() {
            0 => name.to_owned(),
            earlier => with_label(name, &format!("repeat {earlier}")),
        }
    })
}

impl SchemaRef {
    pub fn get(self) -> Schema<'static> {
        let table = (self.0)();
        let own = table.addresses.own.get(self.1).map(|&id| Schema { table, id });
        own.unwrap_or_else(|| table.addresses.elsewhere(self.1))
    }
}

impl LazyPattern {
    pub const fn new(module: Module, source: &'static str) -> Self {
        Self { module, source, found: OnceLock::new() }
    }

    #[inline]
    pub fn matches(&self, text: &str) -> bool {
        self.found.get().map_or_else(|| self.find(), |found| *found).matches(text)
    }

    #[cold]
    fn find(&self) -> &'static Pattern {
        let in_table =
            |table: &'static Table| table.patterns.iter().find(|own| own.source == self.source);
        self.found.get_or_init(|| search(&[self.module], &in_table))
    }
}

impl Addresses {
    pub(super) fn import(&self, index: usize) -> Schema<'static> {
        let (address, found) = &self.imports[index];
        *found.get_or_init(|| self.elsewhere(address))
    }

    fn elsewhere(&self, address: &str) -> Schema<'static> {
        search(self.modules, &|table| {
            let within = address.strip_prefix(&table.files.first()?.name)?;
            table.addresses.own.get(within).map(|&id| Schema { table, id })
        })
    }
}

/// What `find` has for the nearest of these modules and those that they refer to.
fn search<T>(modules: &[Module], find: &dyn Fn(&'static Table) -> Option<T>) -> T {
    let mut pending = std::collections::VecDeque::from_iter(modules);
    let mut seen: Vec<*const Table> = Vec::new();
    loop {
        let table = pending.pop_front().expect("the generator names only what its tables have")();
        if !seen.contains(&std::ptr::from_ref(table)) {
            if let Some(found) = find(table) {
                return found;
            }
            seen.push(table);
            pending.extend(table.addresses.modules);
        }
    }
}
