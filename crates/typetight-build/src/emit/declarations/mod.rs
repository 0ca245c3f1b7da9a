//! The struct and enum declarations, from typify. No other module knows of it.
//!
//! typify gets a normalised schema for each type, and what it declares is printed, after the
//! corrections that exact types need. Its impls are left out: they are not exact.

mod corrections;
mod normalise;

use std::collections::HashMap;

use corrections::CORRECTIONS;
use normalise::{Normaliser, typify_name};
use proc_macro2::{Delimiter, TokenStream, TokenTree};
use quote::quote;
use syn::Item;
use typify::{TypeSpace, TypeSpaceSettings, UnknownPolicy};

use super::Emitter;
use crate::ir::TypeId;

/// How many types typify gets at once. It holds the tokens of all of them, which takes much memory.
pub(super) const BATCH: usize = 32;

impl Emitter<'_> {
    /// The finished declaration of each type.
    pub(super) fn declarations(&self, ids: &[TypeId]) -> Result<Vec<Item>, String> {
        let mut items = self.declared_by_typify(ids)?;
        for (item, &id) in items.iter_mut().zip(ids) {
            for (_, correct) in CORRECTIONS {
                correct(item, &self.program[id], self).map_err(|error| error.to_string())?;
            }
        }
        Ok(items)
    }

    fn declared_by_typify(&self, ids: &[TypeId]) -> Result<Vec<Item>, String> {
        let (definitions, outsiders) = Normaliser::definitions(self, ids);
        let mut settings = TypeSpaceSettings::default();
        settings
            .with_unknown_crates(UnknownPolicy::Allow)
            .with_map_type(self.program.map_type.path());
        for (name, path) in &outsiders {
            settings.with_replacement(name, path, std::iter::empty());
        }
        let stubs = outsiders.into_keys().map(|name| (name, true.into()));
        let schemas = definitions
            .into_iter()
            .chain(stubs)
            .map(|(name, schema)| Ok((name, serde_json::from_value(schema)?)));
        let schemas: Vec<(String, schemars::schema::Schema)> =
            schemas.collect::<serde_json::Result<_>>().map_err(|error| error.to_string())?;
        let mut space = TypeSpace::new(&settings);
        space.add_ref_types(schemas).map_err(|error| error.to_string())?;
        let mut declared =
            keep_declarations(space.to_stream()).map_err(|error| error.to_string())?;
        let item = |id: &TypeId| {
            let name = &self.program[*id].name;
            declared.remove(&typify_name(name)).ok_or_else(|| format!("typify left out {name}"))
        };
        ids.iter().map(item).collect()
    }
}

/// The top-level structs and enums by name. Parsing only these saves most of the time, since impls
/// make up the bulk of the output.
fn keep_declarations(output: TokenStream) -> syn::Result<HashMap<String, Item>> {
    let mut declared = HashMap::new();
    let mut attributes = Vec::new();
    let mut tokens = output.into_iter();
    while let Some(token) = tokens.next() {
        match &token {
            TokenTree::Ident(keyword) if keyword == "struct" || keyword == "enum" => {
                let (Some(name), Some(TokenTree::Group(body))) = (tokens.next(), tokens.next())
                else {
                    continue;
                };
                let end = (body.delimiter() == Delimiter::Parenthesis).then(|| quote!(;));
                let attributes = attributes.drain(..);
                declared.insert(
                    name.to_string(),
                    syn::parse2(quote!(#(# #attributes)* pub #keyword #name #body #end))?,
                );
            }
            TokenTree::Group(group) if group.delimiter() == Delimiter::Bracket => {
                attributes.push(token)
            }
            TokenTree::Group(_) => attributes.clear(),
            _ => {}
        }
    }
    Ok(declared)
}
