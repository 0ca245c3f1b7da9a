//! Lists and tuples.

use typetight_schema::model::{Atom, Keyword, NodeId};

use super::{Lowerer, Task};
use crate::ir::{Guard, Shape, Tuple, Ty, TypeId};

impl Lowerer<'_> {
    pub(super) fn array(&mut self, mut task: Task) -> Ty {
        let model = self.model;
        if task
            .atoms
            .iter()
            .any(|&atom| matches!(&model[atom], Keyword::PrefixItems(prefix) if !prefix.is_empty()))
        {
            return self.defer(task);
        }
        let applicators = self.take_item_applicators(&mut task);
        let item = self.lower_all(self.item_schemas(&applicators, 0), &task.origin.part("Item"));
        let mut guards = task.take(model, |_, keyword| match *keyword {
            Keyword::MinItems(limit) => Some(Guard::MinCount(limit)),
            Keyword::MaxItems(limit) => Some(Guard::MaxCount(limit)),
            Keyword::UniqueItems => Some(Guard::Unique),
            _ => None,
        });
        let list = self.recipe.lists.iter().find_map(|offer| offer(&item, &mut guards));
        let list = list.unwrap_or_else(|| Ty::Vec(item.into()));
        self.checked(task, list, guards)
    }

    pub(super) fn tuple(&mut self, id: TypeId, mut task: Task) -> Shape {
        let model = self.model;
        let applicators = self.take_item_applicators(&mut task);
        let bounds = |read: fn(&Keyword) -> Option<u64>| {
            task.atoms.iter().filter_map(move |&atom| read(&model[atom]))
        };
        let min = bounds(
            |keyword| if let Keyword::MinItems(limit) = keyword { Some(*limit) } else { None },
        )
        .max()
        .unwrap_or(0);
        let max = bounds(
            |keyword| if let Keyword::MaxItems(limit) = keyword { Some(*limit) } else { None },
        )
        .min()
        .unwrap_or(u64::MAX);
        let prefix =
            applicators.iter().map(|atom| model.prefix_items(atom.node).len()).max().unwrap_or(0);

        let mut tuple = Tuple::default();
        for index in (0..=prefix).take_while(|&index| (index as u64) < max) {
            let suffix = if index < prefix { format!("Item{index}") } else { "Item".into() };
            match self.lower_all(self.item_schemas(&applicators, index), &task.origin.part(&suffix))
            {
                Ty::Never => break,
                ty if index < prefix => tuple.items.push(ty),
                ty => tuple.rest = Some(ty),
            }
        }
        tuple.required = tuple.items.len().min(min.try_into().unwrap_or(usize::MAX));
        task.take(model, |_, keyword| match *keyword {
            Keyword::MinItems(limit) => (limit <= tuple.required as u64).then_some(()),
            Keyword::MaxItems(_) => tuple.rest.is_none().then_some(()),
            _ => None,
        });
        self.check(id, &task.atoms);
        Shape::Tuple(tuple)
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
