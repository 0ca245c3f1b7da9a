//! [`import_types!`], for types without a build script.

mod arguments;

use std::hash::{DefaultHasher, Hash, Hasher};

use arguments::Arguments;
use proc_macro2::{Span, TokenStream, fallback};
use quote::{format_ident, quote};

/// Generates the types of a JSON Schema, an OpenAPI description or a CRD.
///
/// ```text
/// import_types!("order.json");
///
/// import_types!(
///     schema = "openapi.yaml",
///     only = [Order, Refund],
///     format_types = { "uuid" = uuid::Uuid },
/// );
/// ```
///
/// Paths are relative to the crate's `Cargo.toml`, and Cargo rebuilds when a file changes. The
/// crate needs `typetight-runtime`. A problem is a compile error; warnings go to Cargo's output.
///
/// | argument | takes |
/// | --- | --- |
/// | `schema` | the file, or the name of one of the `documents` |
/// | `config` | a `typetight.toml`, which can say all that the others can, and more |
/// | `root`,  `draft`, `formats`, `integer_formats`, `map_type`, `unknown_crates`, `runtime_path` | one value |
/// | `patch` | an RFC 6902 file for the schema, with the feature `patch` |
/// | `api_conventions`, `assume_objects`, `kube` | `true` or `false` |
/// | `plain`, `open_enums` | `true`, or a list of JSON Pointers |
/// | `only`, `derives`, `attributes` | a list |
/// | `map`, `documents`, `format_types`, `crates`, `imports`, `replace` | a table |
/// | `names`, `fields`, `variants` | a table, by JSON Pointer |
#[proc_macro]
pub fn import_types(input: proc_macro::TokenStream) -> proc_macro::TokenStream {
    let expansion = syn::parse(input).and_then(expand);
    expansion.unwrap_or_else(syn::Error::into_compile_error).into()
}

fn expand(Arguments { generator, span }: Arguments) -> syn::Result<TokenStream> {
    // The generator runs on a thread of its own, which cannot use the compiler's tokens.
    fallback::force();
    let generated = generator.generate();
    fallback::unforce();
    let generated = generated.map_err(|error| {
        let mut errors = error.problems().iter().map(|problem| syn::Error::new(span, problem));
        let mut first = errors.next().unwrap_or_else(|| syn::Error::new(span, &error));
        first.extend(errors);
        first
    })?;
    generated.warnings().iter().for_each(|warning| eprintln!("warning: {warning}\n"));

    let code: TokenStream =
        generated.code().parse().map_err(|cause| syn::Error::new(span, cause))?;
    let inputs = generated.inputs().iter().map(|path| path.to_string_lossy());
    // A module of its own keeps the plumbing of two calls apart.
    let mut hasher = DefaultHasher::new();
    generated.code().hash(&mut hasher);
    let module = format_ident!("types_{:016x}", hasher.finish(), span = Span::call_site());
    Ok(quote! {
        #[allow(unused_imports)]
        pub use #module::*;

        mod #module {
            #[allow(unused_imports)]
            use super::*;

            #(const _: &[u8] = include_bytes!(#inputs);)*
            #code
        }
    })
}
