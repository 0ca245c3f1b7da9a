//! How each part of a keyword is spelled, in both directions.

use std::sync::OnceLock;

use serde_json::Value;

use super::parser::Parser;
use super::writer::{TableWriter, group};
use crate::formats::{self, Format};
#[cfg(feature = "backtracking")]
use crate::pattern::Expression;
use crate::pattern::{Class, Count, Engine, Step};
use crate::read::{Decoded, Refused, require};
use crate::schema::{Bound, Keyword, Named, NodeId, PatternId, Types, Values};
use crate::value::Number;
use crate::view::AsJson;
use crate::write::compact;

pub(super) trait Operand: Sized {
    fn write(&self, writer: &mut TableWriter<'_>) -> String;
    fn read(parser: &mut Parser<'_>) -> Decoded<Self>;
}

/// Operands with a body for each direction.
macro_rules! operands {
    ($($(<$parameter:ident>)? for $type:ty: |$own:pat_param, $writer:pat_param| $write:expr, |$parser:pat_param| $read:expr;)*) => {$(
        impl$(<$parameter: Operand>)? Operand for $type {
            fn write(&self, $writer: &mut TableWriter<'_>) -> String {
                let $own = self;
                $write
            }

            fn read($parser: &mut Parser<'_>) -> Decoded<Self> {
                $read
            }
        }
    )*};
}

operands! {
    for bool: |own, _| own.to_string(), |parser| parser.reader.decode();
    for u64: |own, _| own.to_string(), |parser| parser.reader.decode();
    for usize: |own, _| own.to_string(),
        |parser| Ok(u64::read(parser)?.try_into().unwrap_or(usize::MAX));
    for Number: |own, _| compact(own.as_json()), |parser| parser.reader.decode();
    for String: |own, _| compact(own.as_json()), |parser| parser.reader.decode();
    for Value: |own, _| with_sorted_keys(own), |parser| parser.reader.decode();
    for NodeId: |own, writer| writer.node(*own), |parser| parser.node();
    for PatternId: |own, writer| writer.pattern(*own), |parser| parser.pattern();
    for Values: |own, writer| list(own, writer, false), |parser| Vec::read(parser).map(Self::from);
    for Named<NodeId>: |own, writer| list(own, writer, true),
        |parser| Vec::read(parser).map(Self::from);
    for Class: |own, writer| own.ranges().write(writer), |parser| Vec::read(parser).map(Self::new);
    for &'static Format: |own, writer| own.id.to_owned().write(writer), |parser| {
        let id = String::read(parser)?;
        formats::ALL.iter().copied().find(|format| format.id == id).ok_or(Refused)
    };
    for Types: |own, writer| Vec::from_iter(own.names().into_iter().map(String::from)).write(writer),
        |parser| Vec::<String>::read(parser)?.iter().try_fold(Self::NONE, |types, name| {
            Self::named(name).map(|named| types.or(named)).ok_or(Refused)
        });
    for Bound: |Bound { limit, exclusive }, writer| {
        format!("{} {}", if *exclusive { "exclusive" } else { "inclusive" }, limit.write(writer))
    }, |parser| {
        let exclusive = parser.reader.letters() == "exclusive";
        Ok(Self { limit: Number::read(parser)?, exclusive })
    };
    for Count: |(least, most), writer| format!("{least} to {}", most.write(writer)),
        |parser| Ok((usize::read(parser)?, parser.field("to")?));
    for (char, char): |(first, last), writer| {
        if first == last { first.to_string() } else { format!("{first}-{last}") }.write(writer)
    }, |parser| {
        let range = String::read(parser)?;
        range.chars().next().zip(range.chars().last()).ok_or(Refused)
    };
    <T> for (String, T): |(key, value), writer| words([key.write(writer), value.write(writer)]),
        |parser| Ok((String::read(parser)?, T::read(parser)?));
    for (PatternId, NodeId): |(key, value), writer| words([key.write(writer), value.write(writer)]),
        |parser| Ok((parser.pattern()?, parser.node()?));
    <T> for Vec<T>: |own, writer| list(own, writer, false), |parser| {
        require(parser.reader.eat(b'['))?;
        std::iter::from_fn(|| (!parser.reader.eat(b']')).then(|| T::read(parser))).collect()
    };
    <T> for Option<T>: |own, writer| own.as_ref().map_or("none".into(), |own| own.write(writer)),
        |parser| match parser.reader.peek() {
            b'n' => require(parser.reader.letters() == "none").map(|()| None),
            _ => T::read(parser).map(Some),
        };
    <T> for Box<T>: |own, writer| T::write(own, writer), |parser| T::read(parser).map(Self::new);
}

/// What is worked out on demand is not written.
impl<T> Operand for OnceLock<T> {
    fn write(&self, _: &mut TableWriter<'_>) -> String {
        String::new()
    }

    fn read(_: &mut Parser<'_>) -> Decoded<Self> {
        Ok(Self::new())
    }
}

/// Operands that are written as the name of their variant and its fields. One list gives both
/// directions, and the compiler finds a variant that it lacks.
macro_rules! enums {
    ($($(#[$attribute:meta])* $type:ident {
        $($(#[$own:meta])* $variant:ident $(($($item:ident),*))? $({ $($field:ident),* })?,)*
    })*) => {$(
        $(#[$attribute])*
        impl Operand for $type {
            fn write(&self, writer: &mut TableWriter<'_>) -> String {
                match self {$(
                    $(#[$own])*
                    Self::$variant $(($($item),*))? $({ $($field),* })? => words([
                        uncapitalised(stringify!($variant)),
                        $($($item.write(writer),)*)?
                        $($(stringify!($field).replace('_', ""), $field.write(writer),)*)?
                    ]),
                )*}
            }

            fn read(parser: &mut Parser<'_>) -> Decoded<Self> {
                match parser.reader.letters() {
                    $(
                        $(#[$own])*
                        word if word.eq_ignore_ascii_case(stringify!($variant)) => {
                            $($(let $item = Operand::read(parser)?;)*)?
                            $($(let $field = parser.field(stringify!($field))?;)*)?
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
    Step {
        Literal(text), Run(class, count), Either(options), Repeat(body, count), End,
        Ahead(body, is_wanted), Split(head, tail, count),
    }
    #[cfg(feature = "backtracking")]
    Expression {
        Class(ranges), Start, End, Sequence(parts), Either(options),
        Repeat { body, count, is_greedy }, Group(group, body),
        Look { body, is_behind, is_negated }, BackReference(group),
    }
}

fn list<T: Operand>(items: &[T], writer: &mut TableWriter<'_>, must_break: bool) -> String {
    group(["[", "]"], items.iter().map(|item| item.write(writer)).collect(), must_break)
}

fn words<const N: usize>(words: [String; N]) -> String {
    words.join(" ").trim_end().into()
}

fn uncapitalised(name: &str) -> String {
    name[..1].to_lowercase() + &name[1..]
}

/// So that the text does not depend on serde_json's `preserve_order`.
fn with_sorted_keys(value: &Value) -> String {
    let mut sorted = value.clone();
    sorted.sort_all_objects();
    compact(sorted.as_json())
}
