//! Where an evaluation stands, in the value and in the schema.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;

use crate::error::Violation;
use crate::schema::{Keyword, Schema, Subschema, Types};
use crate::text::{Path, push_token};
use crate::view::Json;

/// A value under evaluation. It keeps nothing of its children, so memory grows with depth alone.
pub(super) struct Node<'a> {
    pub json: Json<'a>,
    pub types: Types,
    depth: usize,
    members: OnceCell<Vec<(&'a str, Json<'a>)>>,
    /// A subschema, and how many members from the start its `properties` declare.
    pub declared_by: Cell<(*const Subschema, usize)>,
    memos: OnceCell<Box<Memos>>,
}

/// What few values need.
#[derive(Default)]
struct Memos {
    /// The positions of the members of a large object, sorted by key.
    index: OnceCell<Vec<usize>>,
    /// The verdicts on a value that has no [`Address`].
    verdicts: RefCell<BTreeMap<*const Subschema, Verdict>>,
}

/// Where an array or an object is in memory, and its depth, which tells it from its first part.
pub(super) type Address = (usize, usize);

#[derive(Clone)]
pub(super) struct Verdict {
    pub is_valid: bool,
    /// Whether its violations have been reported.
    pub is_reported: bool,
    pub seen: Option<Seen>,
}

/// The children of a value that some keyword has evaluated, for `unevaluated*`.
#[derive(Clone)]
pub(super) struct Seen(Box<[bool]>);

/// One keyword applied to one value. Violations are reported only where there is a path.
#[derive(Clone, Copy)]
pub(super) struct Site<'s, 'a> {
    pub schema: Schema<'s>,
    pub keyword: &'s Keyword,
    pub node: &'s Node<'a>,
    pub path: Option<&'s Path<'s>>,
}

impl<'a> Node<'a> {
    #[inline]
    pub fn new(json: Json<'a>, depth: usize) -> Self {
        Self {
            json,
            depth,
            members: OnceCell::new(),
            types: if let Json::Foreign(_) = json { Types::NONE } else { Types::of(json) },
            declared_by: Cell::new((std::ptr::null(), 0)),
            memos: OnceCell::new(),
        }
    }

    #[inline]
    pub fn child<'c>(&self, json: Json<'c>) -> Node<'c> {
        Node::new(json, self.depth + 1)
    }

    pub fn verdict(&self, subschema: *const Subschema) -> Option<Verdict> {
        self.memos.get()?.verdicts.borrow().get(&subschema).cloned()
    }

    pub fn remember(&self, subschema: *const Subschema, verdict: Verdict) {
        self.memos.get_or_init(Box::default).verdicts.borrow_mut().insert(subschema, verdict);
    }

    #[inline]
    pub fn members(&self) -> &[(&'a str, Json<'a>)] {
        self.members.get_or_init(|| self.json.members())
    }

    /// The position of the member with this key.
    pub fn find(&self, key: &str) -> Option<usize> {
        const FEW: usize = 32;
        let members = self.members();
        if members.len() <= FEW {
            return members.iter().position(|member| member.0 == key);
        }
        let index = self.memos.get_or_init(Box::default).index.get_or_init(|| {
            let mut index = Vec::from_iter(0..members.len());
            index.sort_unstable_by_key(|&position| members[position].0);
            index
        });
        Some(index[index.binary_search_by_key(&key, |&position| members[position].0).ok()?])
    }

    pub fn has(&self, key: &str) -> bool {
        self.find(key).is_some()
    }

    pub fn address(&self) -> Option<Address> {
        let (address, size) = match self.json {
            Json::Array(array) => (std::ptr::from_ref(array).addr(), size_of_val(array)),
            Json::Object(object) => (std::ptr::from_ref(object).addr(), size_of_val(object)),
            _ => return None,
        };
        // A value of no size shares its address with a neighbour.
        (size > 0).then_some((address, self.depth))
    }
}

impl Verdict {
    /// Whether it tells all that is wanted now.
    pub fn answers(&self, is_reported: bool, needs_seen: bool) -> bool {
        let is_enough =
            self.is_valid || self.is_reported == is_reported || !(is_reported || needs_seen);
        is_enough && (self.seen.is_some() || !needs_seen)
    }
}

impl Seen {
    pub fn new(node: &Node<'_>) -> Self {
        Self(vec![false; node.json.count()].into())
    }

    pub fn has(&self, index: usize) -> bool {
        self.0[index]
    }

    pub fn mark(&mut self, index: usize) {
        self.0[index] = true;
    }

    pub fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own |= other);
    }
}

impl Site<'_, '_> {
    pub fn violation(&self, path: &Path<'_>, keyword: &'static str, message: String) -> Violation {
        let mut pointer = self.schema.pointer().to_owned();
        if self.schema.has_keywords_in_file() {
            push_token(&mut pointer, keyword);
        }
        Violation::new(path.pointer(), keyword, message)
            .in_schema(&self.schema.file().name, pointer)
    }
}
