//! The values that a struct starts from, so that it can be read where it will stay.
//!
//! A blank allocates nothing, and need not be valid: reading replaces it or fails.

use proc_macro2::TokenStream;
use quote::quote;

use super::{Emitter, ident};
use crate::ir::{Record, Shape, Ty, TypeId, Variant};

impl Emitter<'_> {
    pub(super) fn is_read_in_place(&self, record: &Record) -> bool {
        let fields = record.fields.iter().map(|field| &field.ty);
        let mut types = fields.chain(record.maps.iter().map(|map| &map.value));
        let mut required = record.fields.iter().filter(|field| field.required);
        self.may_read_in_place
            && record.fields.iter().all(|field| field.fill.is_none())
            && types.all(|ty| !self.program.is_replaced(ty))
            && required.all(|field| self.blank(&field.ty).is_some())
    }

    pub(super) fn has_default(&self, ty: &Ty) -> bool {
        match ty {
            Ty::Named(id) => self.program[*id].traits.default,
            Ty::Any
            | Ty::Null
            | Ty::Bool
            | Ty::U64
            | Ty::I64
            | Ty::Narrow { .. }
            | Ty::Integer
            | Ty::Number
            | Ty::F64
            | Ty::String
            | Ty::Vec(_)
            | Ty::Map(..)
            | Ty::Nullable(_) => true,
            Ty::Never | Ty::Array(..) | Ty::Loose(_) | Ty::Boxed(_) => false,
        }
    }

    pub(super) fn blank(&self, ty: &Ty) -> Option<TokenStream> {
        match ty {
            _ if self.program.is_replaced(ty) => None,
            _ if self.has_default(ty) => Some(quote!(Default::default())),
            Ty::Loose(_) => Some(quote!(rt::Loose::Other(rt::Value::Null))),
            Ty::Named(id) => self.named_blank(*id),
            _ => None,
        }
    }

    fn named_blank(&self, id: TypeId) -> Option<TokenStream> {
        let definition = Some(&self.program[id]).filter(|own| own.custom.import.is_none())?;
        let path = || self.type_path(id, false);
        let is_plain = |ty: &Ty| self.has_default(ty) && !self.program.is_replaced(ty);
        // Another module's checked types are sealed, so only that module knows its blanks.
        let is_here = self.holds(self.program.document_of(id, self.model));
        let (variant, has_content) = match &definition.shape {
            Shape::Record(record) => {
                return (is_here && self.is_read_in_place(record))
                    .then(|| quote!(rt::InPlace::blank()));
            }
            Shape::Checked { inner, .. } | Shape::Wrapper(inner) => {
                let path = (is_here && is_plain(inner)).then(path)?;
                return Some(quote!(#path(Default::default())));
            }
            Shape::Listed(values) => (&values.first()?.name, false),
            Shape::Union(union) => {
                let is_blank = |variant: &&Variant| is_plain(&variant.ty);
                let variant = union.variants.iter().find(is_blank)?;
                (&variant.name, !variant.is_unit())
            }
            Shape::Tuple(_) => return None,
        };
        let path = path();
        let variant = ident(variant);
        let content = has_content.then(|| quote!((Default::default())));
        Some(quote!(#path::#variant #content))
    }
}
