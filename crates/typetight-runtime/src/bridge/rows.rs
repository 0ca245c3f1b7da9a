//! A document as a row of CSV, which takes a struct with the same fields for every row.

use serde::Serializer;
use serde::ser::{Error as _, SerializeStruct};

use super::expectation::{Expected, Token};
use crate::schema::{SchemaRef, Types};
use crate::text::quoted;
use crate::view::Json;
use crate::write::Plain;

/// Each declared property has a cell, which is empty if it is absent or null.
pub(super) fn serialize_row<S: Serializer>(
    schema: SchemaRef,
    object: Json<'_>,
    serializer: S,
) -> Result<S::Ok, S::Error> {
    let columns = schema.get().declared_keys();
    for (key, value) in object.members() {
        if !columns.contains(&key) {
            let message =
                format!("the schema does not declare {}, so it has no column", quoted(key));
            return Err(S::Error::custom(message));
        }
        if value.as_str() == Some("") && !keeps_empty_text(schema, key) {
            let message =
                format!("the empty string of {} would be read back as no value", quoted(key));
            return Err(S::Error::custom(message));
        }
    }
    let mut row = serializer.serialize_struct("Row", columns.len())?;
    for key in columns {
        row.serialize_field(key, &object.get(key).map(Plain))?;
    }
    row.end()
}

fn keeps_empty_text(schema: SchemaRef, key: &str) -> bool {
    let expectation = Expected::Schema(schema).at(&[Token::Key(key.to_owned())]);
    !expectation.may_be_absent && !expectation.types.contains(Types::NULL)
}
