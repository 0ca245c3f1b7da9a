//! How the lock spells a place: as a file and a JSON Pointer, where no step is a position that
//! another edit could shift.
//!
//! The parts of an `allOf` are no step, and a branch goes by its [facts](super::branches).

use std::collections::{BTreeSet, HashMap, HashSet};

use typetight_runtime::__private::push_token;
use typetight_runtime::__private::source::Content;
use typetight_schema::load::DocumentId;
use typetight_schema::model::{Atom, Keyword, Model, NodeId};

use super::branches::{self, Facts, fact, kind_fact, value_fact};
use super::{Lock, Role, escape, file_key};
use crate::ir::{Case, CaseTags, Choice, Draft, Form, Origin, Part, Shape, Tag, TypeDef};
use crate::outline::{Holder, Outline};

pub struct Keys<'m> {
    /// The place of each type of the draft.
    pub types: Vec<String>,
    /// The place of each entry of the draft.
    pub entries: Vec<String>,
    model: &'m Model,
    outline: &'m Outline<'m>,
    lock: &'m Lock,
    nodes: HashMap<NodeId, String>,
    /// By the place of a union, and its keyword.
    branches: HashMap<(String, Atom), Vec<String>>,
    /// By the place of an object, and the subschema whose `allOf` may have several `if`s.
    conditions: HashMap<(String, NodeId), HashMap<Atom, String>>,
}

impl<'m> Keys<'m> {
    pub fn new(outline: &'m Outline<'m>, draft: &Draft, lock: &'m Lock) -> Self {
        let mut keys = Self {
            types: Vec::new(),
            entries: Vec::new(),
            model: outline.model,
            outline,
            lock,
            nodes: HashMap::new(),
            branches: HashMap::new(),
            conditions: HashMap::new(),
        };
        keys.types =
            draft.program.types.iter().map(|definition| keys.place(&definition.origin)).collect();
        keys.entries =
            draft.entries.iter().map(|entry| keys.place(&outline.origin(entry.node))).collect();
        keys.number_equal_places(draft);
        keys
    }

    /// Where one place has several types, as a root has that wraps an `Option` of a struct, the
    /// outermost has the plain key.
    fn number_equal_places(&mut self, draft: &Draft) {
        let of_entries = HashSet::<_>::from_iter(
            draft.entries.iter().filter_map(|entry| entry.ty.solid()).map(|id| id.0),
        );
        let mut by_place: HashMap<String, Vec<usize>> = HashMap::new();
        for (id, place) in self.types.iter().enumerate() {
            by_place.entry(place.clone()).or_default().push(id);
        }
        for mut ids in by_place.into_values().filter(|ids| ids.len() > 1) {
            ids.sort_by_cached_key(|id| {
                let TypeDef { nodes, types, .. } = &draft.program.types[*id];
                let addresses = Vec::from_iter(nodes.iter().map(|&node| self.model.address(node)));
                (!of_entries.contains(id), nodes.len(), std::cmp::Reverse(*types), addresses)
            });
            for (index, id) in ids.into_iter().enumerate().skip(1) {
                self.types[id] += &format!(";{}", index + 1);
            }
        }
    }

    /// The role of each member of a type that is listed at `place`, in the order of their names.
    pub fn members(&mut self, place: &str, definition: &TypeDef) -> Vec<Role> {
        let model = self.model;
        match &definition.shape {
            Shape::Record(record) => {
                let fields = record.fields.iter().map(|field| Role::Field(escape(&field.key, "")));
                let patterns = record
                    .maps
                    .iter()
                    .map(|map| map.pattern.map_or("", |pattern| &model[pattern].source));
                let maps = patterns.map(|pattern| Role::Map(escape(pattern, "")));
                let constants =
                    record.fixed.iter().map(|fixed| Role::Constant(escape(&fixed.key, "")));
                fields.chain(maps).chain(constants).collect()
            }
            Shape::Listed(values) => {
                values.iter().map(|listed| Role::Variant(value_fact(&listed.value))).collect()
            }
            Shape::Union(union) => {
                let mut counts: HashMap<String, usize> = HashMap::new();
                let mut roles = Vec::new();
                for variant in &union.variants {
                    let spelling = match (&variant.choice, &variant.form) {
                        (Choice::Value(_), Form::Constant(value)) => value_fact(value),
                        (choice, _) => self.spell_choice(place, choice),
                    };
                    let count = counts.entry(spelling.clone()).or_default();
                    *count += 1;
                    roles.push(Role::Variant(if *count == 1 {
                        spelling
                    } else {
                        format!("{spelling};{count}")
                    }));
                }
                roles
            }
            Shape::Tuple(_) | Shape::Checked { .. } | Shape::Wrapper(_) => Vec::new(),
        }
    }

    fn place(&mut self, origin: &Origin) -> String {
        let mut place = self.place_of_node(origin.node);
        for part in &origin.parts {
            match part {
                Part::Property(key) => place += &property_step(key),
                Part::Item => place += "/items",
                Part::ItemAt(index) => place += &format!("/prefixItems/{index}"),
                Part::MapKey => place += "/propertyNames",
                Part::MapValue => place += "/additionalProperties",
                Part::Variant(choice) => {
                    place = format!("{place}/{}", self.spell_choice(&place, choice))
                }
                Part::Merge(nodes) => {
                    place = self.place_of_merge(self.model[origin.node].document, nodes)
                }
                Part::Base => place += "/base",
                Part::Parameter => place += "/parameter",
                Part::Marker => place += "/marker",
            }
        }
        place
    }

    /// Several holders may need one merge, so its place is that of all its subschemas.
    fn place_of_merge(&mut self, document: DocumentId, nodes: &[NodeId]) -> String {
        let file = self.file(document) + "#";
        let places = BTreeSet::from_iter(nodes.iter().map(|&node| self.place_of_node(node)));
        let within = places.iter().map(|place| place.strip_prefix(&file).unwrap_or(place));
        file.clone() + &Vec::from_iter(within).join("&")
    }

    fn place_of_node(&mut self, node: NodeId) -> String {
        if let Some(place) = self.nodes.get(&node) {
            return place.clone();
        }
        let place = match self.outline.holder(node) {
            Some(holder) => {
                let outer = self.place_of_node(holder.keyword.node);
                let step = self.step(&outer, holder, node);
                outer + &step
            }
            None => self.place_in_file(node),
        };
        self.nodes.insert(node, place.clone());
        place
    }

    /// The place of a subschema that no keyword holds.
    fn place_in_file(&self, id: NodeId) -> String {
        let node = &self.model[id];
        let tree = &self.model[node.document].file.tree;
        let is_list = |pointer: &str| {
            tree.find(pointer).is_some_and(|(tree, _)| matches!(tree.content, Content::Array(_)))
        };
        let is_in_list =
            || node.pointer.match_indices('/').any(|(end, _)| is_list(&node.pointer[..end]));
        // The versions of a CRD and the parameters of an operation stand in lists, and have keys.
        let pointer =
            node.annotations.key.as_ref().filter(|_| is_in_list()).unwrap_or(&node.pointer);
        let mut place = format!("{}#{}", self.file(node.document), escape(pointer, ""));
        let label = &self.model.table.subschemas[id.0].label;
        if !label.is_empty() {
            place += &format!(";{}", escape(&label.replace(' ', "-"), ""));
        }
        if node.scope != 0 {
            place += &format!(";scope-{:x}", node.scope);
        }
        place
    }

    /// In a single module, a file that is referred to is filed under the one that is generated from.
    fn file(&self, document: DocumentId) -> String {
        let name = file_key(&self.model[document].name);
        match self.model.roots.first() {
            Some(root) if self.outline.choices.single_module && root.document != document => {
                format!("{}>{name}", file_key(&self.model[root.document].name))
            }
            _ => name,
        }
    }

    /// From the place `outer` of a holder to a subschema in it.
    fn step(&mut self, outer: &str, holder: Holder, node: NodeId) -> String {
        let model = self.model;
        let Holder { keyword, position, is_for_keys } = holder;
        if is_for_keys {
            return "/propertyNames".into();
        }
        if self.outline.stands_for_holder(node) {
            return String::new();
        }
        match &model[keyword] {
            Keyword::Properties(properties) => property_step(&properties[position].0),
            Keyword::PatternProperties(patterns) => {
                keyed_step("patternProperties", &model[patterns[position].0].source)
            }
            Keyword::DependentSchemas(dependents) => {
                keyed_step("dependentSchemas", &dependents[position].0)
            }
            Keyword::PrefixItems(_) => format!("/prefixItems/{position}"),
            Keyword::AnyOf(_) | Keyword::OneOf(_) => {
                format!("/{}", self.spell_branch(outer, keyword, position))
            }
            &Keyword::If { condition, then, .. } => {
                let side = if node == condition {
                    "if"
                } else if then == Some(node) {
                    "then"
                } else {
                    "else"
                };
                format!("/{}", self.spell_side(outer, keyword, side))
            }
            other => format!("/{}", other.name()),
        }
    }

    fn spell_choice(&mut self, union: &str, choice: &Choice) -> String {
        let side = |is_then: bool| if is_then { "then" } else { "else" };
        match choice {
            &Choice::Branch { keyword, position } => match self.model[keyword] {
                Keyword::If { .. } => self.spell_side(union, keyword, side(position == 0)),
                _ => self.spell_branch(union, keyword, position),
            },
            &Choice::Side { keyword, is_then } => self.spell_side(union, keyword, side(is_then)),
            Choice::Case(case) => spell_case(case),
            Choice::Kind(types) => format!("{{{}}}", kind_fact(*types)),
            Choice::Key(key, _) => format!("{{object,{}}}", fact(key)),
            &Choice::Declaration(node) => {
                let place = self.place_of_node(node);
                format!(
                    "{{{}}}",
                    fact(place.split_once('#').map_or(&place, |(_, pointer)| pointer))
                )
            }
            Choice::Value(_) | Choice::Other => "{}".into(),
        }
    }

    fn spell_branch(&mut self, union: &str, keyword: Atom, position: usize) -> String {
        let (model, lock) = (self.model, self.lock);
        let spellings = self.branches.entry((union.to_owned(), keyword)).or_insert_with(|| {
            let branches = model[keyword].branches().unwrap_or_default().iter();
            let facts = Vec::from_iter(branches.map(|&branch| Facts::of(model, branch)));
            spell_with_lock(lock, union, "", &facts)
        });
        format!("{{{}}}", spellings[position])
    }

    /// A side goes by its condition, which is told apart from all others of the same object.
    fn spell_side(&mut self, object: &str, keyword: Atom, side: &str) -> String {
        let (model, lock) = (self.model, self.lock);
        let mut outermost = keyword.node;
        while let Some(holder) = self.outline.holder(outermost)
            && self.outline.stands_for_holder(outermost)
        {
            outermost = holder.keyword.node;
        }
        let outline = self.outline;
        let spellings =
            self.conditions.entry((object.to_owned(), outermost)).or_insert_with(|| {
                let same_value = |keyword: &Keyword| {
                    let mut parts = if matches!(keyword, Keyword::Ref(_)) {
                        Vec::new()
                    } else {
                        keyword.in_place()
                    };
                    parts.retain(|&part| outline.stands_for_holder(part));
                    parts
                };
                let mut ifs = Vec::new();
                let mut facts = Vec::new();
                for atom in model.closure(vec![outermost], same_value) {
                    if let Keyword::If { condition, .. } = model[atom] {
                        ifs.push(atom);
                        facts.push(Facts::of_condition(model, condition));
                    }
                }
                ifs.into_iter().zip(spell_with_lock(lock, object, "if", &facts)).collect()
            });
        format!("if{{{}}}{side}", spellings.get(&keyword).map_or("", String::as_str))
    }
}

/// The spellings of the branches or the conditions at a place. `word` stands before each brace.
fn spell_with_lock(lock: &Lock, place: &str, word: &str, facts: &[Facts]) -> Vec<String> {
    let as_step = format!("{place}/{word}{{");
    let as_variant = format!("{place}(variant:{word}{{");
    let rests = lock.keys_after(&as_step).chain(lock.keys_after(&as_variant));
    branches::spell(facts, rests.filter_map(|rest| rest.split('}').next()).collect())
}

fn spell_case(Case { key, tags }: &Case) -> String {
    let value = |tag: &Tag| match tag {
        Tag::Text(text) => value_fact(&text.as_str().into()),
        Tag::Integer(integer) => value_fact(&(*integer).into()),
    };
    match tags {
        CaseTags::One(tag) => format!("{{{}={}}}", fact(key), value(tag)),
        CaseTags::Unlisted => "{}".into(),
    }
}

fn property_step(key: &str) -> String {
    keyed_step("properties", key)
}

fn keyed_step(keyword: &str, key: &str) -> String {
    let mut step = format!("/{keyword}");
    push_token(&mut step, key);
    escape(&step, "")
}
