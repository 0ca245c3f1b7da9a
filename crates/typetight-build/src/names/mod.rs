//! What the types, the branches and the values of a schema would like to be called.

mod labels;
mod namer;
mod path;
mod places;
mod wording;

pub use labels::{
    combined_branch_names, own_branch_names, stated_branch_names, stated_value_name, tags_by_key,
    tags_in_order,
};
pub use namer::{Namer, Naming, is_short, kind_label, side_step, tested_value_step};
pub use path::NamePath;
pub use places::{
    base_step, chain_step, condition_step, entry_step, key_step, side_names, stands_alone,
    unqualified_names,
};
pub use wording::{is_noun_phrase, whole_words};
