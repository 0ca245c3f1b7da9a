//! The schemas as static data, and the patterns.

use proc_macro2::{Ident, Literal, TokenStream};
use quote::{ToTokens, quote};
use typetight_runtime::__private::Types;
use typetight_runtime::__private::formats::Format;

use super::literals::{self, constant, count, number, option};
use super::statics::Static;
use super::{Emitter, ident, print};
use crate::digest::digest;
use crate::ir::TypeId;
use crate::load::DocumentId;
use crate::model::{Keyword, NodeId, PatternId};
use crate::pattern::{Engine, Step};

impl Emitter<'_> {
    /// The path of a node's static, from the module with the types.
    pub(super) fn node_schema(&self, node: NodeId) -> TokenStream {
        self.static_path(Static::Node(node), false)
    }

    pub(super) fn type_schema(&self, id: TypeId) -> TokenStream {
        self.static_path(Static::of_type(id, self.program, self.model), false)
    }

    /// The path of a pattern's static, from the module with the types.
    pub(super) fn pattern(&self, pattern: PatternId) -> TokenStream {
        let name = self.pattern_name(pattern);
        quote!(schema::#name)
    }

    pub(super) fn format(&self, format: &Format) -> TokenStream {
        self.features.borrow_mut().extend(format.feature);
        let name = ident(format.id);
        quote!(rt::formats::#name)
    }

    fn static_path(&self, wanted: Static, from_tables: bool) -> TokenStream {
        let (document, name) = &self.statics.names[&wanted];
        let prefix = self.prefix(*document);
        let name = ident(name);
        if from_tables && prefix.is_none() { quote!(#name) } else { quote!(#prefix schema::#name) }
    }

    /// Named by its digest, so that a new pattern renames no other.
    fn pattern_name(&self, pattern: PatternId) -> Ident {
        self.patterns.borrow_mut().insert(pattern);
        ident(&format!("PATTERN_{:016X}", digest(&self.model[pattern].source)))
    }

    /// The content of the module `schema`. It comes last, since the types add patterns to it.
    pub(super) fn tables(&self, runtime: &syn::Path) -> Result<String, String> {
        let mut own: Vec<(&Static, &String)> = self
            .statics
            .names
            .iter()
            .filter(|(_, (document, _))| self.holds(*document))
            .map(|(wanted, (_, name))| (wanted, name))
            .collect();
        own.sort_by_key(|(wanted, name)| (!matches!(wanted, Static::Source(_)), *name));
        let mut text = print::items(quote! {
            #[allow(unused_imports)]
            use #runtime::__private::{self as rt, Keyword::*, Schema, Step::*};
        })?;
        for (wanted, name) in own {
            let name = ident(name);
            let (ty, value) = self.static_value(*wanted);
            text += &print::items(quote!(pub static #name: #ty = #value;))?;
        }
        let mut patterns: Vec<PatternId> = self.patterns.borrow().iter().copied().collect();
        patterns.sort_by_key(|&pattern| &self.model[pattern].source);
        let patterns = patterns.into_iter().map(|pattern| self.pattern_static(pattern));
        Ok(text + &print::items(quote!(#(#patterns)*))?)
    }

    fn static_value(&self, wanted: Static) -> (TokenStream, TokenStream) {
        match wanted {
            Static::Source(document) => (quote!(rt::Source), self.source(document)),
            Static::Node(node) => (quote!(Schema), self.node_table(node)),
            Static::Combined(id) => {
                let definition = &self.program[id];
                let possible = definition
                    .nodes
                    .iter()
                    .fold(Types::ALL, |types, &node| types.and(self.model[node].reach.possible));
                // `type` cannot say "a number that is not whole"; the nodes do.
                let types = if definition.types.contains(Types::FRACTION) {
                    definition.types.or(Types::NUMBER)
                } else {
                    definition.types
                };
                let narrowed =
                    (possible != definition.types).then(|| self.keyword(&Keyword::Type(types)));
                let parts = definition.nodes.iter().map(|&node| self.keyword(&Keyword::Ref(node)));
                (quote!(Schema), self.schema(definition.anchor, narrowed.into_iter().chain(parts)))
            }
        }
    }

    fn source(&self, document: DocumentId) -> TokenStream {
        let source = &self.model[document];
        let file = &source.name;
        let id = option(source.id());
        let text = match self.document {
            Some(_) => quote!(rt::after_first_line(include_str!("schema.jsonc"))),
            None => Literal::string(&source.json_text()).into_token_stream(),
        };
        quote!(rt::Source { file: #file, id: #id, text: #text })
    }

    fn node_table(&self, node: NodeId) -> TokenStream {
        let table = self
            .schema(node, self.model[node].keywords.iter().map(|keyword| self.keyword(keyword)));
        let scope = self.model[node].scope;
        let is_distinct = scope != 0 && self.statics.names.contains_key(&Static::Node(node));
        let scope = is_distinct.then(|| count(scope.into())).into_iter();
        quote!(#table #(.in_scope(#scope))*)
    }

    fn schema(&self, place: NodeId, keywords: impl Iterator<Item = TokenStream>) -> TokenStream {
        let node = &self.model[place];
        let source = self.static_path(Static::Source(node.document), true);
        let pointer = &node.pointer;
        quote!(Schema::new(&#source, #pointer, &[#(#keywords),*]))
    }

    fn subschema(&self, node: NodeId) -> TokenStream {
        let table = match self.statics.names.contains_key(&Static::Node(node)) {
            true => self.static_path(Static::Node(node), true),
            false => self.node_table(node),
        };
        quote!(&#table)
    }

    fn keyword(&self, keyword: &Keyword) -> TokenStream {
        use Keyword::*;
        let list = |items: Vec<TokenStream>| quote!(&[#(#items),*]);
        let pair = |key: TokenStream, node: NodeId| {
            let schema = self.subschema(node);
            quote!((#key, #schema))
        };
        let operand = match keyword {
            False => return quote!(False),
            UniqueItems => return quote!(UniqueItems),
            Contains { schema, min, max, evaluates } => {
                let schema = self.subschema(*schema);
                let min = count(*min);
                let max = option(max.map(count));
                return quote!(Contains { schema: #schema, min: #min, max: #max, evaluates: #evaluates });
            }
            If { condition, then, otherwise } => {
                let [then, otherwise] = [then, otherwise]
                    .map(|branch| option(branch.map(|branch| self.subschema(branch))));
                let condition = self.subschema(*condition);
                return quote!(If { condition: #condition, then: #then, otherwise: #otherwise });
            }
            Type(types) => literals::types(*types),
            Const(value) => constant(value),
            Enum(values) => list(values.iter().map(constant).collect()),
            Minimum(bound) | Maximum(bound) => number(bound.limit),
            MultipleOf(divisor) => number(*divisor),
            MinLength(limit) | MaxLength(limit) | MinItems(limit) | MaxItems(limit)
            | MinProperties(limit) | MaxProperties(limit) => count(*limit).into_token_stream(),
            Pattern(pattern) => reference(self.pattern_name(*pattern)),
            Format(format) => reference(self.format(format)),
            Required(keys) => quote!(&[#(#keys),*]),
            DependentRequired { keys, .. } => {
                list(keys.iter().map(|(key, needs)| quote!((#key, &[#(#needs),*]))).collect())
            }
            Properties(properties) => {
                list(properties.iter().map(|(key, node)| pair(quote!(#key), *node)).collect())
            }
            DependentSchemas(dependents) => {
                list(dependents.iter().map(|(key, node)| pair(quote!(#key), *node)).collect())
            }
            PatternProperties(patterns) => list(
                patterns
                    .iter()
                    .map(|(pattern, node)| pair(reference(self.pattern_name(*pattern)), *node))
                    .collect(),
            ),
            PrefixItems(nodes) | AllOf(nodes) | AnyOf(nodes) | OneOf(nodes) => {
                list(nodes.iter().map(|&node| self.subschema(node)).collect())
            }
            Items(node)
            | AdditionalProperties(node)
            | PropertyNames(node)
            | Ref(node)
            | Not(node)
            | UnevaluatedItems(node)
            | UnevaluatedProperties(node) => self.subschema(*node),
        };
        let variant = ident(&heck::ToUpperCamelCase::to_upper_camel_case(keyword.name()));
        quote!(#variant(#operand))
    }

    fn pattern_static(&self, id: PatternId) -> TokenStream {
        let name = self.pattern_name(id);
        let pattern = &self.model[id];
        let source = &pattern.source;
        let translated = &pattern.translated;
        let (feature, value) = match &pattern.engine {
            Engine::Steps(own, _) => {
                let own = steps(own);
                (None, quote!(rt::Pattern::steps(#source, #own)))
            }
            Engine::Linear(_) => (Some("regex"), quote!(rt::Pattern::linear(#source, #translated))),
            Engine::Backtracking(_) => {
                (Some("backtracking"), quote!(rt::Pattern::backtracking(#source, #translated)))
            }
        };
        self.features.borrow_mut().extend(feature);
        quote!(pub static #name: rt::Pattern = #value;)
    }
}

fn reference(target: impl ToTokens) -> TokenStream {
    quote!(&#target)
}

fn steps(all: &[Step]) -> TokenStream {
    let range = |&(min, max): &(u32, Option<u32>)| {
        let min = count(min.into());
        let max =
            max.map_or_else(|| quote!(usize::MAX), |max| count(max.into()).into_token_stream());
        quote!(#min..=#max)
    };
    let all = all.iter().map(|step| match step {
        Step::Literal(text) => quote!(Literal(#text)),
        Step::Run(class, count) => {
            let class = class.iter().map(|(start, end)| quote!(#start..=#end));
            let count = range(count);
            quote!(Run(&rt::Class::new(&[#(#class),*]), #count))
        }
        Step::Either(options) => {
            let options = options.iter().map(|option| steps(option));
            quote!(Either(&[#(#options),*]))
        }
        Step::Repeat(body, count) => {
            let body = steps(body);
            let count = range(count);
            quote!(Repeat(#body, #count))
        }
        Step::End => quote!(End),
    });
    quote!(&[#(#all),*])
}
