use std::sync::OnceLock;

use crate::schema::{Schema, SchemaRef, keyword_names};
use crate::view::AsJson;

/// A subschema of a generated module or one of its keywords, which is looked up once.
pub struct LazyCheck {
    /// For a keyword, its name follows the address of its subschema.
    at: SchemaRef,
    is_keyword: bool,
    found: OnceLock<(Schema<'static>, Option<usize>)>,
}

impl LazyCheck {
    pub const fn new(at: SchemaRef, is_keyword: bool) -> Self {
        Self { at, is_keyword, found: OnceLock::new() }
    }

    /// A limit that is exceeded on the way counts against the document under way.
    #[inline]
    pub fn holds(&self, value: &(impl AsJson + ?Sized)) -> bool {
        let (schema, keyword) = self.get();
        schema.holds(value.as_json(), keyword)
    }

    /// The subschema, and the index of the keyword.
    #[inline]
    pub(crate) fn get(&self) -> (Schema<'static>, Option<usize>) {
        self.found.get().copied().unwrap_or_else(|| self.find())
    }

    #[cold]
    fn find(&self) -> (Schema<'static>, Option<usize>) {
        *self.found.get_or_init(|| {
            let SchemaRef(table, address) = self.at;
            let Some((address, name)) = address.rsplit_once('/').filter(|_| self.is_keyword) else {
                return (self.at.get(), None);
            };
            let schema = SchemaRef(table, address).get();
            let index = keyword_names(schema.keywords()).position(|own| own == name);
            (schema, Some(index.expect("the generator names only what its tables have")))
        })
    }
}
