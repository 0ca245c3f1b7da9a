//! One module of old code, whoever wrote it.

use std::path::Path;

use typetight_runtime::__private::Types;
use typetight_schema::Problem;
use typetight_schema::model::Model;

use super::old_code::parse;
use super::old_items::read_items;
use super::{ItemKind, OldCode, OldItem, OldType, places, serde_items};

/// The most newtypes that are looked through in a row. It ends the search in a cycle.
const MAX_HOPS: usize = 16;

impl OldCode {
    /// The types in a file that stand for the schema of the model.
    pub fn of_module(path: &Path, model: &Model) -> Result<Self, Problem> {
        let items = parse(path, 0)?;
        let generated = read_items("", &items);
        if generated.iter().any(|item| item.place.is_some()) {
            return Ok(Self::of_items(generated));
        }
        // What the compiler expands has a module for each schema, among the rest of a program.
        let modules =
            serde_items::modules(&items).into_iter().map(|items| Self::located(items, model));
        let placed = |code: &Self| {
            let items = code.items.iter().filter(|item| item.place.is_some());
            items.map(|item| 1 + item.members.len()).sum::<usize>()
        };
        Ok(modules.max_by_key(placed).unwrap_or_default())
    }

    fn of_items(items: impl IntoIterator<Item = OldItem>) -> Self {
        let mut code = Self::default();
        code.add_items(items);
        code
    }

    /// The items that have a place in the schema, with all that they hold.
    fn located(items: Vec<OldItem>, model: &Model) -> Self {
        let mut all = Self::of_items(items);
        let places = places::locate(&all, model);
        let held = |item: &OldItem| {
            let types = item.members.iter().flat_map(|member| &member.ty);
            let types = types.flat_map(|ty| {
                ty.keys.iter().chain([&ty.leaf]).chain(ty.parameters.iter().map(|part| &part.leaf))
            });
            types.filter_map(|reference| all.find(reference)).collect()
        };
        let edges = Vec::from_iter(all.items.iter().map(held));
        let is_needed = typetight_schema::graph::reachable(
            &edges,
            (0..places.len()).filter(|&item| places[item].is_some()),
        );
        for (item, node) in all.items.iter_mut().zip(places) {
            item.place = node.map(|node| {
                (model[model[node].document].name.clone(), model[node].pointer.clone())
            });
        }
        let needed = all.items.into_iter().zip(is_needed).filter(|(_, is_needed)| *is_needed);
        let mut code = Self::of_items(needed.map(|(item, _)| item));
        code.is_derived = true;
        code
    }

    /// The JSON types of the values that a type may read.
    pub fn types_of<'a>(&'a self, mut ty: &'a OldType) -> Types {
        for _ in 0..MAX_HOPS {
            let item = self
                .find(&ty.leaf)
                .filter(|_| ty.parameters.is_empty())
                .map(|item| &self.items[item]);
            ty = match (item, &ty.parameters[..]) {
                (Some(item), _) => match (item.content(), item.kind) {
                    (Some(content), _) => content,
                    (None, ItemKind::Struct) => return Types::OBJECT,
                    (None, _) => return Types::ALL,
                },
                _ if ty.length().is_some() || ty.is_list() => return Types::ARRAY,
                (None, [_, _]) => return Types::OBJECT,
                (None, [inner]) if ty.outer != "DateTime" => inner,
                _ => return ty.scalar_types().unwrap_or(Types::ALL),
            };
        }
        Types::ALL
    }
}

impl OldType {
    /// The JSON types of a scalar of Rust's own.
    pub fn scalar_types(&self) -> Option<Types> {
        match self.outer.as_str() {
            "String" => Some(Types::STRING),
            "bool" => Some(Types::BOOLEAN),
            "f32" | "f64" => Some(Types::NUMBER),
            _ => self.range().map(|_| Types::INTEGER),
        }
    }

    /// The least and the greatest value of an integer type.
    pub fn range(&self) -> Option<(i128, i128)> {
        let name = self.outer.to_lowercase().replace("size", "64");
        let (is_non_zero, name) =
            name.strip_prefix("nonzero").map_or((false, &*name), |name| (true, name));
        let (sign, bits) = name.split_at_checked(1)?;
        let bits = bits.parse::<u32>().ok().filter(|bits| (8..=64).contains(bits))?;
        match sign {
            "u" => Some((i128::from(is_non_zero), (1 << bits) - 1)),
            "i" => Some((-1 << (bits - 1), (1 << (bits - 1)) - 1)),
            _ => None,
        }
    }
}
