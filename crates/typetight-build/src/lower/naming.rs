//! Giving each type its final name, and each definition without a type of its own an alias.

use std::collections::{BTreeMap, HashSet};

use typetight_schema::load::DocumentId;
use typetight_schema::model::NodeId;

use super::{Entry, Lowerer, Origin, Purpose};
use crate::identifiers::{self, Case, RESERVED_TYPES, Rank, Request};
use crate::ir::{Alias, Shape, TypeId};
use crate::names::{NamePath, kind_label};

impl Lowerer<'_> {
    pub(super) fn name_all(&mut self, entries: Vec<Entry>) {
        let (aliases, entries) =
            entries.into_iter().partition(|entry| entry.purpose == Purpose::OptionalAlias);
        self.name_types(entries);
        self.add_optional_aliases(aliases);
    }

    pub fn namespace(&self, node: NodeId) -> Option<DocumentId> {
        (!self.choices.single_module).then(|| self.model[node].document)
    }

    /// A builder takes no name from a type. With one parameter, `new` is as clear as a builder.
    pub(super) fn name_builders(&mut self) {
        // The macro recurses once for each parameter.
        const PARAMETERS: std::ops::RangeInclusive<usize> = 2..=64;
        let types = self.program.types.iter().map(|own| (own.anchor, &own.name));
        let names = types.chain(self.program.aliases.iter().map(|own| (own.node, &own.name)));
        let mut taken: HashSet<_> =
            names.map(|(node, name)| (self.namespace(node), name.clone())).collect();
        for id in 0..self.program.types.len() {
            let definition = &self.program.types[id];
            let Shape::Record(record) = &definition.shape else { continue };
            if PARAMETERS.contains(&self.program.parameters(record).count()) {
                let mut name = format!("{}Builder", definition.name);
                while !taken.insert((self.namespace(definition.anchor), name.clone())) {
                    name.push('_');
                }
                if let Shape::Record(record) = &mut self.program.types[id].shape {
                    record.builder = Some(name);
                }
            }
        }
    }

    /// An entry whose type is not named after it gets an alias.
    fn name_types(&mut self, entries: Vec<Entry>) {
        let model = self.model;
        let type_count = self.program.types.len();
        let mut roots = vec![None; model.roots.len()];
        let mut named = Vec::new();
        for Entry { origin, ty, root, purpose } in entries {
            let place = if let Purpose::Place(place) = purpose { Some(place) } else { None };
            let anchor = origin.anchor;
            let is_namesake = |id: &TypeId| {
                self.origins[id.0].name == origin.name
                    && self.namespace(self.origins[id.0].anchor) == self.namespace(origin.anchor)
            };
            let index = match ty.solid().filter(is_namesake) {
                Some(id) => {
                    self.origins[id.0].rank = self.origins[id.0].rank.min(origin.rank);
                    id.0
                }
                None => {
                    self.program.aliases.push(Alias {
                        name: origin.name.clone(),
                        node: origin.anchor,
                        target: ty,
                        place,
                    });
                    self.origins.push(origin);
                    self.origins.len() - 1
                }
            };
            named.extend(place.is_none().then_some((anchor, index)));
            root.into_iter().for_each(|root| roots[root] = Some(index));
        }

        let mut namespaces: BTreeMap<Option<DocumentId>, Vec<usize>> = BTreeMap::new();
        for (index, origin) in self.origins.iter().enumerate() {
            namespaces.entry(self.namespace(origin.anchor)).or_default().push(index);
        }
        for members in namespaces.into_values() {
            let mut requests: Vec<Request> = members
                .iter()
                .map(|&index| self.request(index, roots.contains(&Some(index))))
                .collect();
            self.recipe.name_fallbacks.iter().for_each(|add| add(self, &members, &mut requests));
            for (index, name) in members.into_iter().zip(identifiers::assign(
                &requests,
                Case::Pascal,
                &RESERVED_TYPES,
            )) {
                match index.checked_sub(type_count) {
                    None => self.program.types[index].name.clone_from(&name),
                    Some(alias) => self.program.aliases[alias].name.clone_from(&name),
                }
                self.origins[index].name = name;
            }
        }
        self.program.definition_names = named
            .into_iter()
            .map(|(node, index)| (node, self.origins[index].name.clone()))
            .collect();
        self.program.root_names =
            roots.iter().map(|&index| Some(self.origins[index?].name.clone())).collect();
        for (root, index) in model.roots.iter().zip(roots) {
            self.attach_claims(root.node, index.unwrap_or(usize::MAX));
        }
    }

    fn add_optional_aliases(&mut self, entries: Vec<Entry>) {
        let key = |origin: &Origin| (self.namespace(origin.anchor), origin.name.clone());
        let taken: HashSet<_> = self.origins.iter().map(key).collect();
        let mut wishes: BTreeMap<_, Vec<Entry>> = BTreeMap::new();
        entries
            .into_iter()
            .for_each(|entry| wishes.entry(key(&entry.origin)).or_default().push(entry));
        for (key, mut entries) in wishes {
            let is_clear = entries.iter().all(|entry| entry.ty == entries[0].ty);
            if is_clear
                && !taken.contains(&key)
                && identifiers::is_type_name(&key.1)
                && key.1.len() <= NamePath::SHORT
            {
                let Entry { origin, ty, .. } = entries.swap_remove(0);
                self.program.aliases.push(Alias {
                    name: origin.name,
                    node: origin.anchor,
                    target: ty,
                    place: None,
                });
            }
        }
    }

    fn request(&self, index: usize, is_root: bool) -> Request {
        let model = self.model;
        let Origin { name, rank, anchor, .. } = &self.origins[index];
        let definition = self.program.types.get(index);
        let types = definition.map_or(model[*anchor].types.possible, |definition| definition.types);
        // Names end in a digest of this text, so its spelling must never change.
        let mut parts = vec![model.address(*anchor), format!("Types({})", types.bits())];
        parts.extend(
            definition
                .into_iter()
                .flat_map(|definition| &definition.nodes)
                .map(|&node| model.address(node)),
        );
        let suffix =
            if RESERVED_TYPES.contains(&name.as_str()) { "Type".into() } else { kind_label(types) };
        Request {
            candidates: vec![name.clone(), format!("{name}{suffix}")],
            rank: if is_root { *rank.min(&Rank::Root) } else { *rank },
            // An empty identity wins every tie, so a root keeps its name if one of its parts wants
            // it too.
            identity: if is_root { String::new() } else { parts.join(" ") },
        }
    }
}
