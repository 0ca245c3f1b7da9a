use std::collections::{HashMap, HashSet};

use super::operands::Operand;
use super::{SECRET, child_pointers};
use crate::schema::{Keyword, NodeId, PatternId, Table};

/// A list that is longer than this gets a line for each item.
const WIDTH: usize = 90;
/// A pattern is compiled beside each use, so that uses come and go alone, unless it is this long.
const LONG_PATTERN: usize = 500;

pub struct TableWriter<'t> {
    table: &'t Table,
    address: &'t dyn Fn(NodeId) -> String,
    text: String,
    written: HashSet<NodeId>,
    long_patterns: HashSet<PatternId>,
    /// For each subschema that the keyword at hand may hold in place, the address that this implies.
    nested: HashMap<NodeId, String>,
}

impl<'t> TableWriter<'t> {
    /// `address` must give each subschema a different one.
    pub fn new(table: &'t Table, address: &'t dyn Fn(NodeId) -> String) -> Self {
        Self {
            table,
            address,
            text: String::new(),
            written: HashSet::new(),
            long_patterns: HashSet::new(),
            nested: HashMap::new(),
        }
    }

    /// Begins the subschemas of a file.
    pub fn file(&mut self, name: &str, id: Option<&str>) {
        let name = name.to_owned().write(self);
        let id = id.map(str::to_owned).write(self);
        self.text += &format!("\nfile {name} id {id}\n");
    }

    /// Adds a subschema and all that it holds, unless one that holds it has done so.
    pub fn subschema(&mut self, node: NodeId) {
        if self.written.insert(node) {
            let body = self.body(node);
            self.push(&(self.address)(node), &body);
        }
    }

    /// Adds a subschema that only refers to others.
    pub fn combination(&mut self, address: &str, keywords: &[Keyword]) {
        let keywords = keywords.iter().map(|keyword| keyword.write(self)).collect();
        self.push(address, &group(["{ ", " }"], keywords, false));
    }

    /// What was added since the last call. It begins with an empty line.
    pub fn take(&mut self) -> String {
        std::mem::take(&mut self.text)
    }

    /// The empty line lets edits of two neighbours merge.
    fn push(&mut self, address: &str, body: &str) {
        let address = address.to_owned().write(self);
        self.text += &format!("\n{address} = {body}\n");
    }

    fn body(&mut self, node: NodeId) -> String {
        let table = self.table;
        let own = &table.subschemas[node.0];
        let around = std::mem::take(&mut self.nested);
        let keywords = own.keywords.iter().map(|keyword| {
            let children =
                keyword.children().into_iter().zip(child_pointers(keyword, &table.patterns));
            let is_held = |child: NodeId| {
                !matches!(keyword, Keyword::Ref(_)) && table.subschemas[child.0].file == own.file
            };
            self.nested = children
                .filter(|(child, _)| is_held(*child))
                .map(|(child, rest)| (child, format!("#{}{rest}", own.pointer)))
                .collect();
            keyword.write(self)
        });
        let secret = own.is_secret.then(|| SECRET.to_owned());
        let body = group(["{ ", " }"], secret.into_iter().chain(keywords).collect(), false);
        self.nested = around;
        body
    }

    pub(super) fn node(&mut self, node: NodeId) -> String {
        let address = (self.address)(node);
        let implied = self.nested.get(&node).filter(|_| self.written.insert(node));
        let own = &self.table.subschemas[node.0];
        let is_implied =
            |implied: &String| implied[1..] == own.pointer && address.ends_with(implied);
        match implied.map(is_implied) {
            Some(true) => self.body(node),
            Some(false) => format!("{} = {}", address.write(self), self.body(node)),
            None => address.write(self),
        }
    }

    pub(super) fn pattern(&mut self, id: PatternId) -> String {
        let pattern = &self.table.patterns[id.0];
        let source = pattern.source.write(self);
        if self.long_patterns.contains(&id) {
            return format!("{source} none");
        }
        let engine = pattern.engine.write(self);
        self.long_patterns.extend((engine.len() >= LONG_PATTERN).then_some(id));
        format!("{source} {}", Vec::from_iter(engine.lines().map(str::trim)).join(" "))
    }
}

/// The items in brackets: on one line if they fit, and else each on its own.
pub(super) fn group([open, close]: [&str; 2], items: Vec<String>, must_break: bool) -> String {
    let width: usize = items.iter().map(|item| item.len() + 1).sum();
    if items.is_empty() {
        return format!("{}{}", open.trim(), close.trim());
    }
    if !must_break && width <= WIDTH && items.iter().all(|item| !item.contains('\n')) {
        return format!("{open}{}{close}", items.join(" "));
    }
    let lines = items.iter().flat_map(|item| item.lines());
    let lines: String = lines.flat_map(|line| ["    ", line, "\n"]).collect();
    format!("{}\n{lines}{}", open.trim(), close.trim())
}
