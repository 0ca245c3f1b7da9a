use std::collections::HashMap;
use std::sync::OnceLock;

use super::operands::Operand;
use super::{SECRET, child_pointers};
use crate::pattern::{Engine, Pattern};
use crate::read::{Decoded, Reader, Refused, require};
use crate::schema::{
    Addresses, Keyword, NodeId, PatternId, SchemaFile, Subschema, Table, split_label, with_label,
};

/// Until all is read, a subschema that is named by its address has an index from here on.
const FIRST_LINK: usize = usize::MAX / 2;

pub(super) struct Parser<'a> {
    pub reader: Reader<'a>,
    table: Table,
    /// Whether the address of each subschema is still to be taken from its place.
    is_nested: Vec<bool>,
    links: Vec<String>,
    /// With whether its engine has been read.
    patterns: HashMap<String, (PatternId, bool)>,
}

/// The table of a generated module. `modules` has those of the files that it refers to.
pub fn read_table(text: &str, modules: &'static [fn() -> &'static Table]) -> Table {
    let mut parser = Parser {
        reader: Reader::new(text),
        table: Table::default(),
        is_nested: Vec::new(),
        links: Vec::new(),
        patterns: HashMap::new(),
    };
    parser.files().expect("the generator wrote this table");
    parser.place_nested();
    parser.link(modules)
}

impl Parser<'_> {
    fn files(&mut self) -> Decoded<()> {
        while !self.reader.at_end() {
            if self.reader.peek() == b'"' {
                self.node()?;
                continue;
            }
            let name = self.field("file")?;
            let id = self.field("id")?;
            self.table.files.push(SchemaFile { name, id });
        }
        require(self.patterns.values().all(|&(_, is_compiled)| is_compiled))
    }

    /// An operand after its name.
    pub fn field<T: Operand>(&mut self, name: &str) -> Decoded<T> {
        require(self.reader.letters() == name.replace('_', ""))?;
        T::read(self)
    }

    /// `{…}`, `"address" = {…}` or `"address"`.
    pub fn node(&mut self) -> Decoded<NodeId> {
        let address = (self.reader.peek() == b'"').then(|| String::read(self)).transpose()?;
        if address.is_some() && !self.reader.eat(b'=') {
            self.links.extend(address);
            return Ok(NodeId(FIRST_LINK + self.links.len() - 1));
        }
        let file = self.table.files.len().checked_sub(1).ok_or(Refused)?;
        let start = self.file_prefix(file).len() + 1;
        let (pointer, label) =
            split_label(address.as_ref().and_then(|own| own.get(start..)).unwrap_or_default());
        let id = NodeId(self.table.subschemas.len());
        self.table.subschemas.push(Subschema::new(file, pointer.into(), label.into()));
        self.is_nested.push(address.is_none());
        require(self.reader.eat(b'{'))?;
        let start = self.reader.at;
        self.table.subschemas[id.0].is_secret = self.reader.letters() == SECRET;
        if !self.table.subschemas[id.0].is_secret {
            self.reader.at = start;
        }
        while !self.reader.eat(b'}') {
            let keyword = Keyword::read(self)?;
            self.table.subschemas[id.0].keywords.push(keyword);
        }
        Ok(id)
    }

    pub fn pattern(&mut self) -> Decoded<PatternId> {
        let source = String::read(self)?;
        let engine = Option::read(self)?;
        let patterns = &mut self.table.patterns;
        let (id, is_compiled) = self.patterns.entry(source.clone()).or_insert_with(|| {
            patterns.push(Pattern { source, engine: Engine::Steps(Vec::new()) });
            (PatternId(patterns.len() - 1), false)
        });
        // A long pattern is compiled at one of its uses only, which need not be the first.
        if let Some(engine) = engine {
            (patterns[id.0].engine, *is_compiled) = (engine, true);
        }
        Ok(*id)
    }

    fn file_prefix(&self, file: usize) -> &str {
        if file == 0 { "" } else { &self.table.files[file].name }
    }

    /// A subschema comes before those that it holds, so its own pointer is known by then.
    fn place_nested(&mut self) {
        let Table { subschemas, patterns, .. } = &mut self.table;
        for holder in 0..subschemas.len() {
            let own = &subschemas[holder];
            let children = own.keywords.iter().flat_map(|keyword| {
                keyword.children().into_iter().zip(child_pointers(keyword, patterns))
            });
            let nested = children.filter(|(child, _)| self.is_nested.get(child.0) == Some(&true));
            let placed =
                Vec::from_iter(nested.map(|(child, rest)| (child, own.pointer.clone() + &rest)));
            placed.into_iter().for_each(|(child, pointer)| subschemas[child.0].pointer = pointer);
        }
    }

    fn link(mut self, modules: &'static [fn() -> &'static Table]) -> Table {
        let address = |own: &Subschema| {
            with_label(&format!("{}#{}", self.file_prefix(own.file), own.pointer), &own.label)
        };
        let own = self.table.subschemas.iter().map(address).zip((0..).map(NodeId));
        let mut addresses =
            Addresses { own: Vec::from_iter(own).into(), imports: Vec::new(), modules };
        let count = self.table.subschemas.len();
        let mut resolve = |link: NodeId| {
            let Some(address) = link.0.checked_sub(FIRST_LINK).map(|index| &self.links[index])
            else {
                return link;
            };
            addresses.own.get(address).copied().unwrap_or_else(|| {
                addresses.imports.push((address.clone(), OnceLock::new()));
                NodeId(count + addresses.imports.len() - 1)
            })
        };
        let keywords = self.table.subschemas.iter_mut().flat_map(|own| &mut own.keywords);
        keywords.for_each(|keyword| keyword.renumber(&mut resolve, |pattern| pattern));
        Table { addresses, ..self.table }
    }
}
