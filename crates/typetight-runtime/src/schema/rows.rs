//! A table as rows of text, which cost a generated crate next to nothing to compile.
//!
//! A row is `In 3 '/properties/name' [Type ['string'] MaxLength 240]`: operands with spaces between
//! them, and lists in brackets. Strings and constants are JSON, with the two kinds of quote swapped
//! so that a Rust literal needs no escapes.

use std::sync::OnceLock;

use serde_json::Value;

use super::{
    Bound, Keyword, Named, NodeId, Parent, PatternId, SchemaRef, Source, Subschema, Table, Types,
    Values,
};
use crate::formats::{self, Format};
#[cfg(feature = "backtracking")]
use crate::pattern::Expression;
use crate::pattern::{Class, Engine, Pattern, Step};
use crate::read::{Decoded, Reader, Refused, require};
use crate::value::Number;
use crate::view::{AsJson, Json};
use crate::write::compact;

/// Part of a row.
pub trait Operand: Sized {
    /// Writes it and a space.
    fn write(&self, row: &mut String);
    fn read(reader: &mut Reader<'_>) -> Decoded<Self>;
}

/// The row for a subschema or a pattern.
pub fn row(operand: &impl Operand) -> String {
    let mut row = String::new();
    operand.write(&mut row);
    swap_quotes(row.trim_end_matches(' '))
}

/// The copy of a schema in a generated crate starts with a line that marks it as generated.
pub fn after_first_line(text: &str) -> &str {
    text.split_once('\n').map_or(text, |(_, rest)| rest)
}

impl Table {
    /// The table of a generated module. A source is a file's name, `$id` and text.
    pub fn from_rows(
        sources: &[(&str, Option<&'static str>, &'static str)],
        imports: &[SchemaRef],
        subschemas: &[&str],
        patterns: &[&str],
    ) -> Self {
        let sources =
            sources.iter().map(|&(file, id, text)| Source { file: file.into(), id, text });
        Self {
            subschemas: subschemas.iter().copied().map(read_row).collect(),
            patterns: patterns.iter().copied().map(read_row).collect(),
            sources: sources.collect(),
            imports: imports.to_vec(),
            ..Self::default()
        }
    }
}

fn read_row<T: Operand>(row: &str) -> T {
    T::read(&mut Reader::new(&swap_quotes(row))).expect("the generator wrote this row")
}

fn swap_quotes(text: &str) -> String {
    let swap = |character: char| match character {
        '"' => '\'',
        '\'' => '"',
        other => other,
    };
    text.chars().map(swap).collect()
}

fn write_json(json: Json<'_>, row: &mut String) {
    row.extend([&compact(json), " "]);
}

/// Operands that are written as JSON.
macro_rules! as_json {
    ($($type:ty),*) => {$(
        impl Operand for $type {
            fn write(&self, row: &mut String) {
                write_json(self.as_json(), row);
            }

            fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
                reader.decode()
            }
        }
    )*};
}

as_json!(bool, u64, Number, String);

/// Operands that are written as another one.
macro_rules! as_other {
    ($($type:ty: |$own:ident| $into:expr, |$other:ident: $other_type:ty| $from:expr;)*) => {$(
        impl Operand for $type {
            fn write(&self, row: &mut String) {
                let $own = self;
                <$other_type>::write(&$into, row);
            }

            fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
                let $other = <$other_type>::read(reader)?;
                $from.ok_or(Refused)
            }
        }
    )*};
}

as_other! {
    usize: |own| *own as u64, |other: u64| Some(other.try_into().unwrap_or(usize::MAX));
    char: |own| u64::from(*own), |other: u64| char::from_u32(other as u32);
    NodeId: |own| own.0, |other: usize| Some(Self(other));
    PatternId: |own| own.0, |other: usize| Some(Self(other));
    Values: |own| own[..].to_vec(), |other: Vec<Value>| Some(other.into());
    Named<NodeId>: |own| own[..].to_vec(), |other: Vec<(String, NodeId)>| Some(other.into());
    Class: |own| own.ranges().clone(), |other: Vec<(char, char)>| Some(Self::new(other));
    &'static Format: |own| own.id.to_owned(),
        |other: String| formats::ALL.iter().copied().find(|format| format.id == other);
    Types: |own| own.names().into_iter().map(str::to_owned).collect(),
        |other: Vec<String>| other.iter().try_fold(Self::NONE, |types, name| Some(types.or(Self::named(name)?)));
}

/// Operands that are written as their fields.
macro_rules! structs {
    ($($type:ident { $($field:ident),* })*) => {$(
        impl Operand for $type {
            fn write(&self, row: &mut String) {
                let Self { $($field),* } = self;
                $($field.write(row);)*
            }

            fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
                Ok(Self { $($field: Operand::read(reader)?),* })
            }
        }
    )*};
}

structs! {
    Subschema { parent, pointer, keywords, indices }
    Pattern { source, engine }
    Bound { limit, exclusive }
}

/// Operands that are written as the name of their variant and its fields. One list gives both
/// directions, and the compiler finds a variant that it lacks.
macro_rules! enums {
    ($($(#[$attribute:meta])* $type:ident {
        $($(#[$own:meta])* $variant:ident $(($($item:ident),*))? $({ $($field:ident),* })?,)*
    })*) => {$(
        $(#[$attribute])*
        impl Operand for $type {
            fn write(&self, row: &mut String) {
                match self {$(
                    $(#[$own])*
                    Self::$variant $(($($item),*))? $({ $($field),* })? => {
                        row.push_str(concat!(stringify!($variant), " "));
                        $($($item.write(row);)*)?
                        $($($field.write(row);)*)?
                    }
                )*}
            }

            fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
                match reader.letters() {
                    $(
                        $(#[$own])*
                        stringify!($variant) => {
                            $($(let $item = Operand::read(reader)?;)*)?
                            $($(let $field = Operand::read(reader)?;)*)?
                            Ok(Self::$variant $(($($item),*))? $({ $($field),* })?)
                        }
                    )*
                    _ => Err(Refused),
                }
            }
        }
    )*};
}

enums! {
    Parent { File(index), In(parent), }
    Keyword {
        False, Type(types), Const(value), Enum(values),
        Minimum(bound), Maximum(bound), MultipleOf(divisor),
        MinLength(limit), MaxLength(limit), Pattern(pattern), Format(format),
        PrefixItems(prefix), Items(rest), Contains { schema, min, max, evaluates },
        MinItems(limit), MaxItems(limit), UniqueItems,
        UniqueKeys(keys),
        Properties(properties), PatternProperties(patterns), AdditionalProperties(rest),
        PropertyNames(schema), Required(keys), DependentRequired { keys, legacy },
        DependentSchemas(dependents), MinProperties(limit), MaxProperties(limit),
        Ref(target), AllOf(parts), AnyOf(branches), OneOf(branches), Not(forbidden),
        If { condition, then, otherwise }, UnevaluatedItems(rest), UnevaluatedProperties(rest),
    }
    Engine {
        Steps(steps),
        #[cfg(feature = "regex")] Regex(translated, compiled),
        #[cfg(feature = "backtracking")] Extended(expression, compiled),
    }
    Step { Literal(text), Run(class, count), Either(options), Repeat(body, count), End, }
    #[cfg(feature = "backtracking")]
    Expression {
        Class(ranges), Start, End, Sequence(parts), Either(options),
        Repeat { body, count, is_greedy }, Group(group, body),
        Look { body, is_behind, is_negated }, BackReference(group),
    }
}

impl Operand for Value {
    fn write(&self, row: &mut String) {
        // Sorted, so that the row does not depend on serde_json's `preserve_order`.
        let mut sorted = self.clone();
        sorted.sort_all_objects();
        write_json(sorted.as_json(), row);
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        reader.decode()
    }
}

impl<T: Operand> Operand for Vec<T> {
    fn write(&self, row: &mut String) {
        row.push('[');
        self.iter().for_each(|item| item.write(row));
        row.truncate(row.trim_end_matches(' ').len());
        row.push_str("] ");
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        require(reader.eat(b'['))?;
        std::iter::from_fn(|| (!reader.eat(b']')).then(|| T::read(reader))).collect()
    }
}

impl<T: Operand> Operand for Option<T> {
    fn write(&self, row: &mut String) {
        match self {
            Some(value) => value.write(row),
            None => row.push_str("_ "),
        }
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        (!reader.eat(b'_')).then(|| T::read(reader)).transpose()
    }
}

impl<T: Operand> Operand for Box<T> {
    fn write(&self, row: &mut String) {
        T::write(self, row);
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        T::read(reader).map(Self::new)
    }
}

impl<A: Operand, B: Operand> Operand for (A, B) {
    fn write(&self, row: &mut String) {
        self.0.write(row);
        self.1.write(row);
    }

    fn read(reader: &mut Reader<'_>) -> Decoded<Self> {
        Ok((A::read(reader)?, B::read(reader)?))
    }
}

/// What is worked out on demand is not written.
impl<T> Operand for OnceLock<T> {
    fn write(&self, _: &mut String) {}

    fn read(_: &mut Reader<'_>) -> Decoded<Self> {
        Ok(Self::new())
    }
}

impl<T> Operand for [OnceLock<T>; 2] {
    fn write(&self, _: &mut String) {}

    fn read(_: &mut Reader<'_>) -> Decoded<Self> {
        Ok(Default::default())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_row_reads_back_as_it_was_written() {
        let text =
            r#"In 3 '/it"s \'' [Type ['string' 'null'] Enum [1.0 {'a':[]}] If 1 _ 2 Required []]"#;
        let subschema: Subschema = read_row(text);
        assert_eq!((subschema.pointer.as_str(), subschema.keywords.len()), ("/it's \"", 4));
        assert_eq!(row(&subschema), text);
    }
}
