//! The builder of a struct.

use std::collections::HashSet;

use quote::quote;

use super::{Emitter, ident, print};
use crate::identifiers::Case;
use crate::ir::{Field, Record, Ty, TypeDef};

impl Emitter<'_> {
    pub(super) fn builder(&self, definition: &TypeDef, record: &Record) -> String {
        let Some(builder) = record.builder.as_deref().map(ident) else { return String::new() };
        let parameters = Vec::from_iter(self.program.parameters(record));
        let mut methods =
            HashSet::<String>::from_iter(parameters.iter().map(|field| field.name.clone()));
        let finish = (!methods.insert("build".into())).then(|| quote!(, once_complete));

        let mut states = HashSet::new();
        let required = parameters.iter().map(|&field @ Field { name, ty, .. }| {
            // No type's name starts with an underscore.
            let mut state = format!("_{}", Case::Pascal.identifier(name));
            while !states.insert(state.clone()) {
                state.push('_');
            }
            let into = self.program.has_conversions(ty).then(|| quote!(= into));
            let [state, name] = [&state, name].map(|name| ident(name));
            let ty = self.field_type(field, ty);
            quote!(#state #name: #ty #into)
        });
        // One whose setters would hide others is left to `with_…` on the built value.
        let optional =
            record.fields.iter().filter(|field| field.has_setter()).filter_map(|field| {
                let maybe = format!("maybe_{}", field.name.trim_end_matches('_'));
                let is_free = methods.insert(field.name.clone()) && methods.insert(maybe.clone());
                let content = if let Ty::Nullable(inner) = &field.ty { inner } else { &field.ty };
                let into = self.program.has_conversions(content).then(|| quote!(= into));
                let [name, maybe] = [&field.name, &maybe].map(|name| ident(name));
                let content = self.field_type(field, content);
                is_free.then(|| quote!(@optional #name #maybe: #content #into))
            });
        let name = ident(&definition.name);
        print::rows(
            "builder",
            quote!(#builder for #name #finish),
            required.chain(optional).collect(),
        )
    }
}
