//! The impls that are the same for every generated type of a kind. Keeping them here keeps
//! generated code short enough to review.

mod builders;
mod collections;
mod documents;
mod enums;
mod newtypes;
mod reading;
mod records;
mod unions;
mod versions;
