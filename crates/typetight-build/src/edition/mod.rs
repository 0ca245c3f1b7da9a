//! The editions. Each is a [`Recipe`], whose lists name functions of this folder.
//!
//! A released edition never changes, so neither does what one of its functions gives.

mod arrays;
mod bases;
mod cases;
mod constants;
mod deduction;
mod descriptions;
mod if_sides;
mod integers;
mod keyed;
mod map_keys;
mod merge;
mod nullable;
mod open_enums;
mod roots;
mod sharing;
mod splits;
mod tags;
mod tidying;
mod type_names;
mod variant_names;

use std::collections::HashMap;

use typetight_schema::Formats;

use crate::ir::Conveniences;
use crate::lower::{self, Recipe};
use crate::names::{self, NamePath, Naming};
use crate::plan::Boxes;
use crate::settings::Edition;

pub fn recipe(edition: Edition) -> &'static Recipe {
    match edition {
        Edition::V1 => &FIRST,
        Edition::V2 => &SECOND,
        Edition::V3 => &THIRD,
    }
}

/// A type for each place in the schema, named by its path.
static FIRST: Recipe = Recipe {
    integer_formats: Formats::Annotate,
    api_conventions: false,
    names_by_whole_file: false,
    lowers_bases_first: false,
    naming: Naming {
        type_name: NamePath::long_name,
        words: |text| text.into(),
        is_name: names::is_short,
        definition_names: |_| HashMap::new(),
        uses_titles: false,
        omits_implied_kind: false,
        tells_by_case: false,
        steps: &[],
        branch_names: &[],
        tags: names::tags_in_order,
        sorts_keys: false,
        last_branch_names: &[],
        value_names: &[],
    },
    additions: &[],
    root: roots::whole_file,
    shapes: &[lower::listed_values, lower::past_merge_budget, lower::union_of_branches],
    union_signs: &[],
    variant_forms: &[],
    integers: &[],
    lists: &[],
    map_keys: &[],
    fixed_values: &[],
    value_names: &[],
    type_rewrites: &[],
    program_rewrites: &[],
    name_fallbacks: &[],
    boxes: Boxes::ONLY_NEEDED,
    conveniences: Conveniences::NONE,
};

/// Shapes that a person would write, with one type for identical subschemas.
static SECOND: Recipe = Recipe {
    integer_formats: Formats::Assert,
    api_conventions: false,
    names_by_whole_file: false,
    lowers_bases_first: false,
    naming: Naming {
        type_name: NamePath::short_name,
        words: |text| text.into(),
        is_name: names::is_short,
        definition_names: |_| HashMap::new(),
        uses_titles: true,
        omits_implied_kind: true,
        tells_by_case: true,
        steps: &[names::side_step, names::tested_value_step],
        branch_names: &[names::stated_branch_names],
        tags: names::tags_in_order,
        sorts_keys: false,
        last_branch_names: &[],
        value_names: &[names::stated_value_name],
    },
    additions: &[constants::keep_branches, cases::add, bases::add, map_keys::add],
    root: roots::unless_bare,
    shapes: &[
        nullable::nullable,
        lower::listed_values,
        lower::past_merge_budget,
        lower::union_of_branches,
        cases::union_of_cases,
        if_sides::without_decided,
        if_sides::union_of_sides,
    ],
    union_signs: &[constants::lists_constants, tags::has_tag],
    variant_forms: &[tags::tagged, tags::selected],
    integers: &[integers::sized_integer],
    lists: &[arrays::of_one_length],
    map_keys: &[map_keys::key_type],
    fixed_values: &[tags::fixed_text],
    value_names: &[],
    type_rewrites: &[
        tags::make_unit_variants,
        keyed::make_keyed_variants,
        constants::spread_variants,
        open_enums::mark_rest,
    ],
    program_rewrites: &[merge::merge],
    name_fallbacks: &[type_names::widen_requests],
    boxes: Boxes { variant: 48, record: 96, optional: 8 },
    conveniences: Conveniences { plain_impls: true, ..Conveniences::NONE },
};

/// Each type is named after its own place or after what it is, and no variant is impossible.
static THIRD: Recipe = Recipe {
    integer_formats: Formats::Assert,
    api_conventions: true,
    names_by_whole_file: true,
    lowers_bases_first: true,
    naming: Naming {
        type_name: NamePath::place_name,
        words: names::whole_words,
        is_name: names::is_noun_phrase,
        definition_names: names::unqualified_names,
        uses_titles: true,
        omits_implied_kind: true,
        tells_by_case: true,
        steps: &[
            names::key_step,
            names::chain_step,
            names::side_step,
            names::condition_step,
            names::entry_step,
            names::base_step,
        ],
        branch_names: &[names::own_branch_names],
        tags: names::tags_by_key,
        sorts_keys: true,
        last_branch_names: &[names::side_names, names::combined_branch_names],
        value_names: &[names::stated_value_name],
    },
    additions: &[constants::keep_branches, splits::add, map_keys::add],
    root: roots::unless_bare,
    shapes: &[
        tidying::without_null,
        nullable::nullable,
        lower::listed_values,
        lower::past_merge_budget,
        deduction::without_decided,
        splits::union_of_cases,
        lower::union_of_branches,
        if_sides::without_decided,
        if_sides::union_of_sides,
        if_sides::union_of_structs,
    ],
    union_signs: &[constants::lists_constants, tags::has_tag],
    variant_forms: &[tags::tagged_definition, tags::selected],
    integers: &[integers::sized_integer],
    lists: &[arrays::of_one_length],
    map_keys: &[map_keys::key_type],
    fixed_values: &[tags::fixed_scalar],
    value_names: &[tidying::picked_value_name],
    type_rewrites: &[
        tags::make_unit_variants,
        keyed::make_keyed_variants,
        variant_names::shorten,
        variant_names::by_condition,
        constants::spread_variants,
        tidying::drop_impossible_variants,
        tidying::flatten_strings,
        open_enums::mark_rest,
        variant_names::without_digests,
        tidying::type_conditional_fields,
    ],
    program_rewrites: &[sharing::share, sharing::keep_bare_names],
    name_fallbacks: &[sharing::settle_requests],
    boxes: Boxes { variant: 48, record: 96, optional: 8 },
    conveniences: Conveniences::ALL,
};
