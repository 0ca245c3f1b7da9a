//! The impl by which kube-rs knows a version of a CRD.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Emitter, ident};
use crate::ir::{Record, TypeDef};

impl Emitter<'_> {
    pub(super) fn kube_resource(
        &self,
        definition: &TypeDef,
        record: &Record,
    ) -> Option<TokenStream> {
        let model = self.choices.serves_kube.then_some(self.model)?;
        let resource =
            model.conjuncts(&definition.nodes).into_iter().find_map(|node| model.resource(node))?;
        let metadata = ident(&record.fields.iter().find(|field| field.key == "metadata")?.name);
        let (group, version) = resource.api_version.rsplit_once('/')?;
        let texts = [
            ("kind", resource.kind),
            ("group", group),
            ("version", version),
            ("plural", resource.plural()?),
        ];
        let texts = texts.map(|(method, text)| {
            let method = ident(method);
            quote!(fn #method(_: &()) -> ::std::borrow::Cow<'_, str> { #text.into() })
        });
        let scope = ident(if resource.is_namespaced() {
            "NamespaceResourceScope"
        } else {
            "ClusterResourceScope"
        });
        let name = ident(&definition.name);
        Some(quote! {
            impl ::kube::Resource for #name {
                type DynamicType = ();
                type Scope = ::kube::core::#scope;
                #(#texts)*
                fn meta(&self) -> &::kube::core::ObjectMeta { &self.#metadata }
                fn meta_mut(&mut self) -> &mut ::kube::core::ObjectMeta { &mut self.#metadata }
            }
        })
    }
}
