//! What a module says of the operations of an API: their methods and paths, and how parameters travel.

use std::collections::{HashMap, HashSet};

use proc_macro2::TokenStream;
use quote::quote;
use typetight_runtime::__private::{Style, Types};
use typetight_schema::model::{Call, Model, NodeId, Wire};

use super::markdown::{code, line};
use super::{Emitter, Printed, configured, ident, print};
use crate::identifiers::{Case, Request, allocate};
use crate::ir::TypeDef;

/// Each wire by the subschema that its type is for. Of several for one, the first counts.
pub(super) fn wires(model: &Model) -> HashMap<NodeId, &Wire> {
    let mut wires = Vec::from_iter(&model.calls.wires);
    wires.sort_by_key(|&(node, wire)| (wire.styles.is_empty(), node));
    wires.into_iter().rev().map(|(&node, wire)| (model.essence(node), wire)).collect()
}

impl Emitter<'_> {
    /// The value of an `rt::Wire`, for parameters or a form.
    pub(super) fn wire(&self, definition: &TypeDef) -> Option<TokenStream> {
        let model = self.model;
        let [node] = definition.nodes[..] else { return None };
        let wire = self.wires.get(&node).filter(|_| definition.types == Types::OBJECT)?;
        let declared =
            model.declared(&model.closure(vec![node], typetight_schema::model::alternatives));
        let stated =
            |key: &str| wire.styles.iter().find(|(name, _)| name == key).map(|&(_, style)| style);
        let is_plain = declared.iter().all(|&(key, property)| {
            !model[property].types.possible.overlaps(Types::ARRAY.or(Types::OBJECT))
                && !matches!(
                    stated(key),
                    Some(Style::Json | Style::Label { .. } | Style::Matrix { .. })
                )
        });
        let mut seen = HashSet::new();
        let styles = declared.into_iter().filter(|(key, _)| seen.insert(*key)).map(|(key, _)| {
            let style = configured(&format!("{:?}", stated(key).unwrap_or(Style::Exploded)));
            quote!((#key, rt::Style::#style))
        });
        let location = ident(&format!("{:?}", wire.location));
        Some(
            quote!(rt::Wire { location: rt::Location::#location, is_plain: #is_plain, styles: &[#(#styles),*] }),
        )
    }

    pub(super) fn has_wires(&self) -> bool {
        !self.wires.is_empty() && self.types().any(|definition| self.wire(definition).is_some())
    }

    /// The module `operations`, unless it would be empty.
    pub(super) fn operations(&self) -> Printed {
        let model = self.model;
        let calls = Vec::from_iter(
            model.calls.all.iter().filter(|call| self.holds(model[call.description].document)),
        );
        if calls.is_empty() {
            return Ok(String::new());
        }
        let request = |call: &&Call| {
            let identity = format!("{} {}", call.path, call.method);
            Request::new(Case::Constant, vec![Case::Constant.identifier(&call.id)], (), identity)
        };
        let names = allocate(&Vec::from_iter(calls.iter().map(request)), HashSet::new());
        let definitions = HashMap::<_, _>::from_iter(
            self.program.definition_names.iter().map(|(node, name)| (node, name)),
        );
        let mut constants = Vec::from_iter(names.iter().zip(calls));
        constants.sort_by_key(|&(name, _)| name);
        let constants = constants.into_iter().map(|(name, Call { method, path, path_object, .. })| {
            let parameters = path_object.and_then(|node| definitions.get(&node)).map(|name| ident(name)).into_iter();
            let docs = line(&format!("{}.", code(&format!("{method} {path}"))));
            let name = ident(name);
            quote!(#docs pub const #name: rt::Operation #(<super::#parameters>)* = rt::Operation::new(#method, #path);)
        });
        let docs = line("The method and the path of each operation.");
        let unused = self.allow_unused();
        print::items(quote!(#docs #unused pub mod operations { use super::rt; #(#constants)* }))
    }
}
