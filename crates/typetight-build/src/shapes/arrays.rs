//! Lists, arrays of one length, and tuples.

use typetight_schema::model::{Atom, Keyword, NodeId};

use super::Shaper;
use super::goals::Task;
use crate::ir::{Guard, Origin, Part, Shape, Tuple, Ty, TypeId};

/// serde and `Default` know arrays up to this length.
const MAX_ARRAY_LENGTH: usize = 32;

/// Arrays live on the stack, so those within arrays must not multiply beyond this.
const MAX_ARRAY_ITEMS: usize = 256;

/// How many items a list may have.
struct Counts {
    min: u64,
    max: u64,
}

impl Shaper<'_> {
    pub(super) fn lower_list(&mut self, mut task: Task, origin: &Origin) -> Ty {
        let applicators = self.take_item_applicators(&mut task);
        let item = self.lower_all(self.item_schemas(&applicators, 0), &origin.then(Part::Item));
        let length = array_length(&item, &self.counts(&task));
        let mut guards = task.take(self.model, |_, keyword| match *keyword {
            Keyword::MinItems(limit) => Some(Guard::MinCount(limit)),
            Keyword::MaxItems(limit) => Some(Guard::MaxCount(limit)),
            Keyword::UniqueItems => Some(Guard::Unique),
            _ => None,
        });
        let Some(length) = length else {
            return self.checked(&task, origin, Ty::Vec(item.into()), guards);
        };
        guards.retain(|guard| matches!(guard, Guard::Unique));
        self.checked(&task, origin, Ty::Array(item.into(), length), guards)
    }

    pub(super) fn lower_tuple(&mut self, id: TypeId, mut task: Task, origin: &Origin) -> Shape {
        let model = self.model;
        let applicators = self.take_item_applicators(&mut task);
        let Counts { min, max } = self.counts(&task);
        let prefix =
            applicators.iter().map(|atom| model.prefix_items(atom.node).len()).max().unwrap_or(0);

        let mut tuple = Tuple::default();
        for index in (0..=prefix).take_while(|&index| (index as u64) < max) {
            let part = if index < prefix { Part::ItemAt(index) } else { Part::Item };
            match self.lower_all(self.item_schemas(&applicators, index), &origin.then(part)) {
                Ty::Never => break,
                ty if index < prefix => tuple.items.push(ty),
                ty => tuple.rest = Some(ty),
            }
        }
        tuple.required = tuple.items.len().min(min.try_into().unwrap_or(usize::MAX));
        task.atoms.retain(|&atom| match model[atom] {
            Keyword::MinItems(limit) => limit > tuple.required as u64,
            Keyword::MaxItems(_) => tuple.rest.is_some(),
            _ => true,
        });
        self.check_keywords(id, &task.atoms);
        Shape::Tuple(tuple)
    }

    fn counts(&self, task: &Task) -> Counts {
        let mut counts = Counts { min: 0, max: u64::MAX };
        for &atom in &task.atoms {
            match self.model[atom] {
                Keyword::MinItems(limit) => counts.min = counts.min.max(limit),
                Keyword::MaxItems(limit) => counts.max = counts.max.min(limit),
                _ => {}
            }
        }
        counts
    }

    fn take_item_applicators(&self, task: &mut Task) -> Vec<Atom> {
        task.take(self.model, |atom, keyword| match keyword {
            Keyword::PrefixItems(_) | Keyword::Items(_) => Some(atom),
            Keyword::UnevaluatedItems(_) => self.model.evaluated_items(atom).map(|_| atom),
            _ => None,
        })
    }

    fn item_schemas(&self, applicators: &[Atom], index: usize) -> Vec<NodeId> {
        applicators.iter().filter_map(|&atom| self.model.static_item_schema(atom, index)).collect()
    }
}

/// The one length of a list, if an array of that length is practical.
fn array_length(item: &Ty, counts: &Counts) -> Option<usize> {
    let length = usize::try_from(counts.min).ok()?;
    if counts.min != counts.max || !(1..=MAX_ARRAY_LENGTH).contains(&length) {
        return None;
    }
    let lengths =
        item.layers().map(|layer| if let Ty::Array(_, length) = layer { *length } else { 1 });
    (length * lengths.product::<usize>() <= MAX_ARRAY_ITEMS).then_some(length)
}
