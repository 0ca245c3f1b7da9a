//! What a schema expects at a place in a document, for formats that must be asked for a type.

use crate::schema::{Keyword, Schema, SchemaRef, Types};
use crate::view::{AsJson, Json};

/// The most subschemas that are looked at for one value. Beyond them anything is expected.
const BUDGET: usize = 500;

#[derive(Clone, Copy)]
pub(super) enum Expected {
    Schema(SchemaRef),
    Types(Types),
}

pub(super) enum Token {
    Key(String),
    Index(usize),
}

/// What a value can be. It errs on the wide side.
#[derive(Clone, Copy)]
pub(super) struct Expectation {
    pub types: Types,
    pub may_be_negative: bool,
    pub may_be_absent: bool,
}

impl Expected {
    pub fn at(self, path: &[Token]) -> Expectation {
        match self {
            Self::Schema(schema) => {
                Search { candidate: None, budget: BUDGET }.at_schema(schema.get(), path)
            }
            Self::Types(types) if path.is_empty() => Expectation::of(types),
            Self::Types(_) => Expectation::ANYTHING,
        }
    }

    /// Whether this value may stand at the place.
    pub fn admits(self, path: &[Token], candidate: Json<'_>) -> bool {
        let expectation = match self {
            Self::Schema(schema) => {
                Search { candidate: Some(candidate), budget: BUDGET }.at_schema(schema.get(), path)
            }
            Self::Types(_) => self.at(path),
        };
        expectation.types.overlaps(Types::of(candidate))
    }
}

impl Expectation {
    const ANYTHING: Self = Self::of(Types::ALL);
    const NOTHING: Self = Self { types: Types::NONE, may_be_negative: false, may_be_absent: false };

    const fn of(types: Types) -> Self {
        Self { types, may_be_negative: true, may_be_absent: true }
    }

    fn and(self, other: Self) -> Self {
        Self {
            types: self.types.and(other.types),
            may_be_negative: self.may_be_negative && other.may_be_negative,
            may_be_absent: self.may_be_absent && other.may_be_absent,
        }
    }

    fn or(self, other: Self) -> Self {
        Self {
            types: self.types.or(other.types),
            may_be_negative: self.may_be_negative
                || (other.may_be_negative && other.types.overlaps(Types::NUMBER)),
            may_be_absent: self.may_be_absent || other.may_be_absent,
        }
    }
}

struct Search<'a> {
    /// A value that the subschemas at the place must accept.
    candidate: Option<Json<'a>>,
    budget: usize,
}

impl Search<'_> {
    fn at_schema(&mut self, schema: Schema<'_>, path: &[Token]) -> Expectation {
        let Some(left) = self.budget.checked_sub(1) else { return Expectation::ANYTHING };
        self.budget = left;
        if let ([], Some(candidate)) = (path, self.candidate)
            && schema.verdict(candidate, None) == Some(false)
        {
            return Expectation::NOTHING;
        }
        let each = schema.keywords().iter().map(|keyword| self.at_keyword(schema, keyword, path));
        each.fold(Expectation::ANYTHING, Expectation::and)
    }

    fn at_keyword(&mut self, schema: Schema<'_>, keyword: &Keyword, path: &[Token]) -> Expectation {
        let mut of = |id, path| self.at_schema(schema.child(id), path);
        let found = match (keyword, path) {
            (Keyword::Ref(_) | Keyword::AllOf(_), _) => {
                keyword.children().into_iter().map(|part| of(part, path)).reduce(Expectation::and)
            }
            (Keyword::AnyOf(branches) | Keyword::OneOf(branches), _) => Some(
                branches
                    .iter()
                    .map(|&branch| of(branch, path))
                    .fold(Expectation::NOTHING, Expectation::or),
            ),
            (Keyword::Type(types), []) => Some(Expectation::of(*types)),
            (Keyword::Type(types), [Token::Key(_), ..]) => {
                (!types.contains(Types::OBJECT)).then_some(Expectation::NOTHING)
            }
            (Keyword::Type(types), _) => {
                (!types.contains(Types::ARRAY)).then_some(Expectation::NOTHING)
            }
            (Keyword::Const(_) | Keyword::Enum(_), []) => {
                let types =
                    keyword.values().into_iter().flatten().map(|value| Types::of(value.as_json()));
                types.reduce(Types::or).map(Expectation::of)
            }
            (Keyword::Minimum(bound), []) => {
                Some(Expectation { may_be_negative: bound.limit < 0.0, ..Expectation::ANYTHING })
            }
            (Keyword::Required(keys), [Token::Key(key)]) => {
                Some(Expectation { may_be_absent: !keys.contains(key), ..Expectation::ANYTHING })
            }
            (Keyword::Properties(properties), [Token::Key(key), rest @ ..]) => {
                properties.get(key).map(|&id| of(id, rest))
            }
            (Keyword::PatternProperties(patterns), [Token::Key(key), rest @ ..]) => patterns
                .iter()
                .find(|entry| schema.pattern(entry.0).matches(key))
                .map(|entry| of(entry.1, rest)),
            (Keyword::AdditionalProperties(id), [Token::Key(key), rest @ ..]) => {
                (!schema.declares(key)).then(|| of(*id, rest))
            }
            (Keyword::PrefixItems(prefix), [Token::Index(index), rest @ ..]) => {
                prefix.get(*index).map(|&id| of(id, rest))
            }
            (Keyword::Items(id), [Token::Index(index), rest @ ..]) => {
                (*index >= schema.subschema().prefix_items().len()).then(|| of(*id, rest))
            }
            // Decoding enforces every keyword afterwards, so passing one over here loses only a hint.
            _ => None,
        };
        found.unwrap_or(Expectation::ANYTHING)
    }
}
