//! The module `schema`, with the table and the text of the schemas, and what refers to it.

use std::collections::{BTreeSet, HashSet};

use indexmap::IndexSet;
use proc_macro2::TokenStream;
use quote::quote;
use typetight_runtime::__private::pattern::Engine;
use typetight_runtime::__private::{TableWriter, Types, tokens};
use typetight_schema::load::DocumentId;
use typetight_schema::model::{Keyword, NodeId, PatternId};

use super::contents::{Item, position};
use super::{Emitter, Piece, Printed, ident, print};
use crate::ir::{Check, SLIPS, Shape, TypeDef};

impl<'a> Emitter<'a> {
    pub(super) fn pattern(&self, pattern: PatternId) -> TokenStream {
        let source = &self.model[pattern].source;
        quote!(rt::pattern!(#source))
    }

    pub(super) fn check(&self, check: Check) -> TokenStream {
        match check.atom() {
            Some(atom) => {
                let address = self.addresses.atom(atom, self.home);
                quote!(rt::keyword!(#address))
            }
            None => {
                let address = self.addresses.node(check.node, self.home);
                quote!(rt::subschema!(#address))
            }
        }
    }

    /// What ties a type to its subschema.
    pub(super) fn document(&self, definition: &TypeDef) -> String {
        let is_number_or_boolean =
            Types::NUMBER.contains(definition.types) || definition.types == Types::BOOLEAN;
        let kind = match definition.traits {
            own if own.always_valid && is_number_or_boolean => {
                quote!(always_valid number_or_boolean)
            }
            own if own.always_valid => quote!(always_valid),
            own if own.send => quote!(checked_on_write),
            _ => quote!(checked_on_write maybe_not_send),
        };
        let name = ident(&definition.name);
        let address = self.type_address(definition);
        let shared = definition.is_shared.then(|| quote!(; shared));
        let is_resource = matches!(&definition.shape, Shape::Record(record) if record.is_resource);
        let slips = is_resource.then(|| ident(SLIPS)).into_iter();
        let wire = self.wire(definition);
        let parameters =
            wire.as_ref().map(|_| print::call("parameters", quote!(#name))).unwrap_or_default();
        let wire = wire.into_iter();
        let arguments =
            quote!(#name, #address, #kind #shared #(, resource #slips)* #(, wire #wire)*);
        print::call("document", arguments) + parameters.trim_start()
    }

    /// The items of the module `schema`, but for the long texts.
    pub(super) fn schema_items(&self) -> Printed {
        let features = self.features();
        let features = (!features.is_empty()).then(|| quote!(rt::features!(#(#features),*);));
        let modules = self.table_imports().into_iter().map(|document| self.prefix(document));
        print::items(quote! {
            #features
            pub fn table() -> &'static rt::Table {
                static TABLE: std::sync::OnceLock<rt::Table> = std::sync::OnceLock::new();
                TABLE.get_or_init(|| rt::read_table(SUBSCHEMAS, &[#(#modules schema::table),*]))
            }
        })
    }

    pub(super) fn sources(&self, text: &dyn Fn(DocumentId) -> String) -> String {
        let imports = self.table_imports().into_iter();
        let imports = imports.map(|other| {
            format!("&crate::{}::schema::SOURCES", self.program.module_names[other.0])
        });
        let files = self.files().into_iter().map(|document| {
            let name = proc_macro2::Literal::string(self.addresses.file(document));
            let text = match self.module {
                Some(_) => r#"rt::after_first_line(include_str!("schema.jsonc"))"#.into(),
                None => print::raw_string(&text(document)),
            };
            format!("    ({name}, {text}),\n")
        });
        format!(
            "pub static SOURCES: rt::Sources = rt::Sources {{ imports: &[{}], files: &[\n{}] }};\n",
            Vec::from_iter(imports).join(", "),
            String::from_iter(files),
        )
    }

    /// The features of the runtime without which the module does not compile.
    pub(super) fn features(&self) -> BTreeSet<&'static str> {
        let of_pattern = |pattern: PatternId| match self.model[pattern].engine {
            Engine::Steps(_) => None,
            Engine::Regex(..) => Some("regex"),
            Engine::Extended(..) => Some("backtracking"),
        };
        let features = self.keywords().flat_map(|keyword| match keyword {
            Keyword::Format(format) => Vec::from_iter(format.feature),
            Keyword::Pattern(pattern) => Vec::from_iter(of_pattern(*pattern)),
            Keyword::PatternProperties(all) => {
                all.iter().filter_map(|own| of_pattern(own.0)).collect()
            }
            _ => Vec::new(),
        });
        features.chain(self.program.map_type.feature()).collect()
    }

    /// The files of other modules that the table refers to, by name.
    pub(super) fn table_imports(&self) -> IndexSet<DocumentId> {
        let of_types = self.types().flat_map(|definition| definition.nodes.clone());
        let nodes = self.keywords().flat_map(Keyword::children).chain(of_types);
        let documents = nodes.map(|node| self.model[node].document);
        let mut documents = IndexSet::from_iter(documents.filter(|&other| !self.holds(other)));
        documents.sort_by_key(|document| &self.program.module_names[document.0]);
        documents
    }

    pub(super) fn types(&self) -> impl Iterator<Item = &'a TypeDef> + use<'a> {
        let program = self.program;
        let items = self.content.items.iter();
        items.filter_map(|item| if let Item::Type(id) = item { Some(&program[*id]) } else { None })
    }

    fn keywords(&self) -> impl Iterator<Item = &Keyword> {
        self.content.nodes.iter().flat_map(|&node| self.model.keywords(node))
    }

    /// The files of the table, with its first one first.
    fn files(&self) -> IndexSet<DocumentId> {
        let nodes =
            self.content.nodes.iter().copied().chain(self.types().map(|own| own.origin.node));
        [self.home].into_iter().chain(nodes.map(|node| self.model[node].document)).collect()
    }

    pub(super) fn table(&self) -> Vec<Piece> {
        enum Row<'t> {
            Subschema(NodeId),
            Combination(&'t TypeDef),
        }
        let model = self.model;
        let held: HashSet<NodeId> = (self.content.nodes.iter())
            .flat_map(|&holder| {
                let keywords = model.keywords(holder).iter();
                let children = keywords
                    .filter(|own| !matches!(own, Keyword::Ref(_)))
                    .flat_map(Keyword::children);
                children.filter(move |&child| model[child].document == model[holder].document)
            })
            .collect();
        let subschemas = self.content.nodes.iter().filter(|node| !held.contains(node));
        let combinations = self.types().filter(|own| self.sole_node(own).is_none());
        let mut rows: Vec<(NodeId, Row<'_>)> = subschemas
            .map(|&node| (node, Row::Subschema(node)))
            .chain(combinations.map(|own| (own.origin.node, Row::Combination(own))))
            .collect();
        let files = self.files();
        rows.sort_by_cached_key(|&(node, _)| {
            (files.get_index_of(&model[node].document), position(model, node))
        });

        let address = |node: NodeId| self.addresses.node(node, self.home);
        let mut writer = TableWriter::new(&model.table, &address);
        let mut rows = rows.into_iter().peekable();
        let mut pieces = Vec::new();
        for &file in &files {
            writer.file(self.addresses.file(file), model[file].id());
            pieces.push(Piece { name: String::new(), text: writer.take() });
            while let Some((node, row)) = rows.next_if(|(node, _)| model[*node].document == file) {
                match row {
                    Row::Subschema(node) => writer.subschema(node),
                    Row::Combination(own) => {
                        writer.combination(&self.type_address(own), &self.combination(own))
                    }
                }
                pieces.push(Piece {
                    name: definition_key(&model[node].pointer),
                    text: writer.take(),
                });
            }
        }
        pieces
    }

    fn type_address(&self, definition: &TypeDef) -> String {
        match self.sole_node(definition) {
            Some(node) => self.addresses.node(node, self.home),
            None => self.addresses.labelled(definition.origin.node, &definition.name, self.home),
        }
    }

    /// The subschema that says just what a type accepts, unless it is a part or a combination.
    fn sole_node(&self, definition: &TypeDef) -> Option<NodeId> {
        match definition.nodes[..] {
            [node] if self.model[node].types.possible == definition.types => Some(node),
            _ => None,
        }
    }

    fn combination(&self, definition: &TypeDef) -> Vec<Keyword> {
        let possible = definition.nodes.iter().map(|&node| self.model[node].types.possible);
        let possible = possible.fold(Types::ALL, Types::and);
        // `type` cannot say "a number that is not whole"; the nodes do.
        let whole =
            if definition.types.contains(Types::FRACTION) { Types::NUMBER } else { Types::NONE };
        let narrowed =
            (possible != definition.types).then(|| Keyword::Type(definition.types.or(whole)));
        narrowed
            .into_iter()
            .chain(definition.nodes.iter().map(|&node| Keyword::Ref(node)))
            .collect()
    }
}

/// `Order`, for any pointer below `/$defs/Order` or `/components/schemas/Order`.
fn definition_key(pointer: &str) -> String {
    let depth = if pointer.starts_with("/components/") { 2 } else { 1 };
    tokens(pointer).nth(depth).unwrap_or_default()
}
