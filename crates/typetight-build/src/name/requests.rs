//! The names that a type or an alias asks for, and its claim to them.

use std::cmp::Reverse;

use typetight_runtime::__private::Types;
use typetight_schema::model::NodeId;

use super::Naming;
use crate::identifiers::{Case, RESERVED_TYPES, Request};
use crate::ir::TypeId;
use crate::outline::Standing;
use crate::share::Group;
use crate::words::{NamePath, TypeWishes, kind_label, names_for_all};

/// Of the types that want one name, the one with the least of these gets it.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Claim {
    /// Each of its places could have a name of its own instead.
    is_shared: bool,
    standing: Standing,
    is_below_root: bool,
    /// It is of a file that is only referred to, or a copy for one direction.
    is_elsewhere: bool,
    weight: Reverse<usize>,
    depth: usize,
}

impl Claim {
    pub fn for_root(self) -> Self {
        Self { standing: self.standing.min(Standing::Root), is_below_root: false, ..self }
    }
}

impl Naming<'_, '_> {
    pub(super) fn request_for_group(&self, group: &Group) -> Request<Claim> {
        let first = group.places[0];
        let mut request = self.request_for_place(first);
        request.locked.clone_from(&group.locked);
        if self.is_named_for_all(group) {
            request.wishes = names_for_all(&Vec::from_iter(
                group.places.iter().map(|place| &self.wishes.types[place.0]),
            ));
            request.claim.is_shared = true;
            request.claim.weight = Reverse(group.weight);
        }
        request
    }

    /// Whether a type needs a name that is true of several places, or has one as a format.
    pub(super) fn is_named_for_all(&self, group: &Group) -> bool {
        let first = group.places[0];
        let is_format = self.wishes.types[first.0]
            .description
            .as_ref()
            .is_some_and(|description| description.is_format);
        self.draft.program[first].is_inline && (group.weight > 1 || is_format)
    }

    pub(super) fn request_for_place(&self, id: TypeId) -> Request<Claim> {
        let definition = &self.draft.program[id];
        let TypeWishes { path, names, .. } = &self.wishes.types[id.0];
        let mut standing = self.outline.standing(&definition.origin);
        if !definition.is_inline {
            standing = standing.min(Standing::Definition);
        }
        let mut request =
            self.request(definition.origin.node, standing, path, names.clone(), definition.types);
        if definition.custom.import.is_some() && standing == Standing::Chosen {
            request.chosen = self
                .outline
                .choices
                .type_name(self.outline.model, definition.origin.node)
                .map(str::to_owned);
        }
        request
    }

    pub(super) fn request_for_entry(&self, index: usize) -> Request<Claim> {
        let model = self.outline.model;
        let entry = &self.draft.entries[index];
        let path = &self.wishes.entries[index];
        let standing = self.outline.standing(&self.outline.origin(entry.node));
        let names = path.place_names()[..1].to_vec();
        let mut request =
            self.request(entry.node, standing, path, names, model[entry.node].types.possible);
        if let Some(root) = entry.root {
            request.claim = request.claim.for_root();
            if let Some(chosen) = self.outline.choices.type_name(model, model.roots[root].node) {
                request.chosen = Some(chosen.to_owned());
            }
        }
        request
    }

    /// Where the `names` of a place are taken, its JSON type or its file tells it apart.
    fn request(
        &self,
        node: NodeId,
        standing: Standing,
        path: &NamePath,
        mut names: Vec<String>,
        types: Types,
    ) -> Request<Claim> {
        let model = self.outline.model;
        let document = model[node].document;
        let is_only_referred_to = model.roots.iter().all(|root| root.document != document);
        let longest = names[names.len() - 1].clone();
        let with_file = Case::Pascal.identifier(&format!("{} {longest}", model[document].stem()));
        if RESERVED_TYPES.contains(&longest.as_str()) {
            names.push(format!("{longest}Type"));
        }
        if is_only_referred_to {
            names.push(with_file.clone());
        }
        names.extend([format!("{longest}{}", kind_label(types)), with_file]);

        let claim = Claim {
            is_shared: false,
            standing,
            is_below_root: true,
            is_elsewhere: is_only_referred_to || model[node].annotations.copy_of.is_some(),
            weight: Reverse(1),
            depth: path.depth(),
        };
        let identity = format!("{} {}", model.address(node), path.full_name());
        let mut request = Request::new(Case::Pascal, names, claim, identity);
        if standing == Standing::Chosen {
            request.chosen = Some(request.wishes[0].clone());
        }
        request
    }
}
