use typetight_runtime::__private::Types;

/// The six kinds of JSON value, with their names.
pub const KINDS: [(&str, Types); 6] = [
    ("Object", Types::OBJECT),
    ("Array", Types::ARRAY),
    ("String", Types::STRING),
    ("Number", Types::NUMBER),
    ("Boolean", Types::BOOLEAN),
    ("Null", Types::NULL),
];

/// The parts of a set of types that are each of one kind.
pub fn kinds(types: Types) -> impl Iterator<Item = Types> {
    KINDS.into_iter().map(move |(_, kind)| kind.and(types)).filter(|part| *part != Types::NONE)
}
