//! What a subschema says of one property, through references and unions.

use serde_json::Value;
use typetight_runtime::__private::{AsJson, Types, equal};

use super::{Atom, Keyword, Model, NodeId};

/// The most unions and branches that one question looks at.
const BUDGET: usize = 2_000;

type Listing<'m> = Option<Vec<&'m Value>>;

impl Model {
    /// Values among which that of the property must be, in an object that all the nodes accept.
    pub fn tag_values(&self, nodes: &[NodeId], key: &str) -> Listing<'_> {
        self.listing(nodes, &mut { BUDGET }, &|atom, budget| match &self[atom] {
            Keyword::Type(types) if !types.contains(Types::OBJECT) => Some(Vec::new()),
            Keyword::Properties(properties) => {
                self.listing(&[*properties.get(key)?], budget, &|atom, _| match &self[atom] {
                    Keyword::False => Some(Vec::new()),
                    Keyword::Type(Types::NULL) => Some(vec![&Value::Null]),
                    keyword => Some(keyword.values()?.iter().collect()),
                })
            }
            _ => None,
        })
    }

    /// Whether every object that all the nodes accept has the property.
    pub fn requires(&self, nodes: &[NodeId], key: &str) -> bool {
        let demands = |atom: Atom, _: &mut usize| match &self[atom] {
            Keyword::Type(types) => (!types.contains(Types::OBJECT)).then(Vec::new),
            Keyword::Required(keys) => keys.iter().any(|own| own == key).then(Vec::new),
            _ => None,
        };
        self.listing(nodes, &mut { BUDGET }, &demands).is_some()
    }

    /// What all the keywords list. A union lists what its branches do, if each lists something.
    fn listing<'m>(
        &'m self,
        nodes: &[NodeId],
        budget: &mut usize,
        listed: &dyn Fn(Atom, &mut usize) -> Listing<'m>,
    ) -> Listing<'m> {
        *budget = budget.checked_sub(1)?;
        let lists =
            self.flatten(nodes).into_iter().filter_map(|atom| match self[atom].branches() {
                Some(branches) => {
                    let lists =
                        branches.iter().map(|&branch| self.listing(&[branch], budget, listed));
                    lists.collect::<Option<Vec<_>>>().map(|lists| lists.concat())
                }
                None => listed(atom, budget),
            });
        lists.reduce(|mut common, other| {
            common
                .retain(|value| other.iter().any(|other| equal(value.as_json(), other.as_json())));
            common
        })
    }
}
