//! The module `schema`: the table of subschemas, and each type's place in it.

use std::collections::HashMap;

use indexmap::IndexSet;
use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, quote};
use typetight_runtime::__private::formats::Format;
use typetight_runtime::__private::pattern::Engine;
use typetight_runtime::__private::{Parent, Subschema, Types, row};
use typetight_schema::digest;
use typetight_schema::load::DocumentId;
use typetight_schema::model::{Keyword, NodeId, PatternId};

use super::literals::option;
use super::{Emitter, Printed, ident, print};
use crate::ir::{Check, Claim, TypeDef};

/// A table on its way to text.
struct Rows<'e> {
    emitter: &'e Emitter<'e>,
    /// How many rows there will be. The indices of imports follow.
    count: usize,
    subschemas: Vec<String>,
    /// The row at each pointer so far.
    places: HashMap<(DocumentId, &'e str), usize>,
    sources: IndexSet<DocumentId>,
    patterns: IndexSet<PatternId>,
    imports: IndexSet<NodeId>,
}

impl Emitter<'_> {
    /// The path of a pattern, from the module with the types.
    pub(super) fn pattern(&self, pattern: PatternId) -> TokenStream {
        self.patterns.borrow_mut().insert(pattern);
        let name = self.pattern_name(pattern);
        quote!(schema::#name)
    }

    pub(super) fn format(&self, format: &Format) -> TokenStream {
        let name = ident(format.id);
        quote!(rt::formats::#name)
    }

    /// Named by its digest, so that a new pattern renames no other.
    fn pattern_name(&self, pattern: PatternId) -> Ident {
        ident(&format!("PATTERN_{:016X}", digest(&self.model[pattern].source)))
    }

    /// It comes last, since the types say which patterns and checks they need.
    pub(super) fn table(&self) -> Printed {
        let own = &self.numbering.modules[&self.document];
        let types = || own.types.iter().map(|&id| &self.program[id]);
        let mut rows = Rows {
            emitter: self,
            count: own.nodes.len()
                + types().filter(|definition| self.sole_node(definition).is_none()).count(),
            subschemas: Vec::new(),
            places: HashMap::new(),
            sources: IndexSet::new(),
            patterns: IndexSet::new(),
            imports: IndexSet::new(),
        };
        own.nodes.iter().for_each(|&node| _ = rows.add(node, self.model.keywords(node).to_vec()));
        let documents: Vec<TokenStream> =
            types().map(|definition| rows.document(definition)).collect();
        let rules: Vec<TokenStream> = types()
            .flat_map(|definition| &definition.custom.claims)
            .map(|claim| rows.rule(claim))
            .collect();
        let rules =
            (!rules.is_empty()).then(|| quote!(pub const RULES: &[rt::Rule] = &[#(#rules),*];));
        let patterns: Vec<TokenStream> =
            self.patterns.borrow().iter().map(|&pattern| rows.named_pattern(pattern)).collect();
        let table = rows.finish();
        let features = self.features.borrow();
        let features = features.iter();
        let features = (features.len() > 0).then(|| quote!(rt::features!(#(#features),*);));
        Ok(print::rows("documents", quote!(table), documents)
            + &print::items(quote!(#features #rules #(#patterns)* #table))?)
    }

    /// The subschema that says just what a type accepts, unless it is a part or a combination.
    fn sole_node(&self, definition: &TypeDef) -> Option<NodeId> {
        match definition.nodes[..] {
            [node] if self.model[node].types.possible == definition.types => Some(node),
            _ => None,
        }
    }
}

impl Rows<'_> {
    /// Adds a row at the place of `node`, and returns its index.
    fn add(&mut self, node: NodeId, mut keywords: Vec<Keyword>) -> usize {
        let emitter = self.emitter;
        for keyword in &mut keywords {
            let Self { count, patterns, imports, .. } = self;
            keyword.renumber(
                |node| NodeId(index(emitter, *count, imports, node)),
                |pattern| PatternId(patterns.insert_full(pattern).0),
            );
            if let Keyword::Format(format) = keyword {
                emitter.features.borrow_mut().extend(format.feature);
            }
        }
        let document = emitter.model[node].document;
        let pointer = emitter.model[node].pointer.as_str();
        let mut ends =
            [pointer.len()].into_iter().chain(pointer.rmatch_indices('/').map(|(end, _)| end));
        let nearest = ends.find_map(|end| {
            Some((Parent::In(NodeId(*self.places.get(&(document, &pointer[..end]))?)), end))
        });
        let (parent, end) =
            nearest.unwrap_or_else(|| (Parent::File(self.sources.insert_full(document).0), 0));
        self.places.entry((document, pointer)).or_insert(self.subschemas.len());
        self.subschemas.push(row(&Subschema::new(parent, pointer[end..].to_owned(), keywords)));
        self.subschemas.len() - 1
    }

    fn index(&mut self, node: NodeId) -> Literal {
        Literal::usize_unsuffixed(index(self.emitter, self.count, &mut self.imports, node))
    }

    /// The row of a type for `rt::documents!`.
    fn document(&mut self, definition: &TypeDef) -> TokenStream {
        let emitter = self.emitter;
        let schema = match emitter.sole_node(definition) {
            Some(node) => self.index(node),
            None => Literal::usize_unsuffixed(self.combination(definition)),
        };
        let checks = emitter.checks.borrow_mut().remove(&definition.name).map(|checks| {
            let checks = checks.into_iter().map(|Check { node, keyword }| {
                let node = self.index(node);
                let keyword = keyword.map(Literal::usize_unsuffixed).into_iter();
                quote!(#node #(/ #keyword)*)
            });
            quote!([#(#checks),*])
        });
        let is_number_or_boolean =
            Types::NUMBER.contains(definition.types) || definition.types == Types::BOOLEAN;
        let kind = ident(match definition.traits {
            traits if traits.always_valid && is_number_or_boolean => "number_or_boolean",
            traits if traits.always_valid => "valid",
            traits if traits.send => "checked",
            _ => "foreign",
        });
        let name = ident(&definition.name);
        quote!(#kind #name #schema #checks)
    }

    fn combination(&mut self, definition: &TypeDef) -> usize {
        let accepted = definition.nodes.iter().map(|&node| self.emitter.model[node].types.possible);
        let possible = accepted.fold(Types::ALL, Types::and);
        // `type` cannot say "a number that is not whole"; the nodes do.
        let whole =
            if definition.types.contains(Types::FRACTION) { Types::NUMBER } else { Types::NONE };
        let narrowed =
            (possible != definition.types).then(|| Keyword::Type(definition.types.or(whole)));
        let parts = definition.nodes.iter().map(|&node| Keyword::Ref(node));
        self.add(definition.anchor, narrowed.into_iter().chain(parts).collect())
    }

    fn rule(&mut self, Claim { name, fingerprint, rule, .. }: &Claim) -> TokenStream {
        let node = self.index(rule.node);
        let keyword = option(rule.keyword.map(Literal::usize_unsuffixed));
        quote!(rt::Rule::new(#name, #fingerprint, rt::Check(rt::SchemaRef(table, #node), #keyword)))
    }

    fn named_pattern(&mut self, pattern: PatternId) -> TokenStream {
        let name = self.emitter.pattern_name(pattern);
        let index = Literal::usize_unsuffixed(self.patterns.insert_full(pattern).0);
        quote!(pub const #name: rt::PatternRef = rt::PatternRef(table, #index);)
    }

    fn finish(self) -> TokenStream {
        let Self { emitter, subschemas, sources, patterns, imports, .. } = self;
        let model = emitter.model;
        let sources = sources.into_iter().map(|document| {
            let file = &model[document].name;
            let id = option(model[document].id());
            let text = match emitter.document {
                Some(_) => quote!(rt::after_first_line(include_str!("schema.jsonc"))),
                None => Literal::string(&model[document].json_text()).into_token_stream(),
            };
            quote!((#file, #id, #text))
        });
        let imports = imports.into_iter().map(|node| {
            let prefix = emitter.prefix(model[node].document);
            let index = Literal::usize_unsuffixed(emitter.numbering.rows[&node]);
            quote!(rt::SchemaRef(#prefix schema::table, #index))
        });
        let patterns = patterns.into_iter().map(|pattern| {
            emitter.features.borrow_mut().extend(match model[pattern].engine {
                Engine::Steps(_) => None,
                Engine::Regex(..) => Some("regex"),
                Engine::Extended(..) => Some("backtracking"),
            });
            row(&model[pattern])
        });
        quote! {
            pub fn table() -> &'static rt::Table {
                static TABLE: std::sync::OnceLock<rt::Table> = std::sync::OnceLock::new();
                TABLE.get_or_init(|| rt::Table::from_rows(&[#(#sources),*], IMPORTS, SUBSCHEMAS, PATTERNS))
            }
            const IMPORTS: &[rt::SchemaRef] = &[#(#imports),*];
            const SUBSCHEMAS: &[&str] = &[#(#subschemas),*];
            const PATTERNS: &[&str] = &[#(#patterns),*];
        }
    }
}

/// The index by which a table of `count` rows refers to a subschema.
fn index(
    emitter: &Emitter<'_>,
    count: usize,
    imports: &mut IndexSet<NodeId>,
    node: NodeId,
) -> usize {
    match emitter.holds(emitter.model[node].document) {
        true => emitter.numbering.rows[&node],
        false => count + imports.insert_full(node).0,
    }
}
