//! Where an evaluation stands, in the value and in the schema.

use std::cell::{OnceCell, RefCell};

use crate::Violation;
use crate::json::Json;
use crate::schema::{Keyword, Schema};
use crate::text::push_token;

/// A JSON Pointer that lives on the stack until it is needed.
#[derive(Clone, Copy)]
pub(crate) enum Path<'a> {
    Root,
    Key(&'a Path<'a>, &'a str),
    Index(&'a Path<'a>, usize),
}

/// A value, with what has been learned about it.
pub(super) struct Node<'a> {
    pub json: Json<'a>,
    /// Members, or items with empty keys.
    children: OnceCell<Vec<(&'a str, Node<'a>)>>,
    verdicts: RefCell<Vec<Verdict>>,
}

#[derive(Clone)]
pub(super) struct Verdict {
    pub schema: &'static Schema,
    pub valid: bool,
    /// Whether its violations have been reported.
    pub aloud: bool,
    pub seen: Option<Seen>,
}

/// The children of a value that some keyword has evaluated, for `unevaluated*`.
#[derive(Clone)]
pub(super) struct Seen(Vec<bool>);

/// One keyword applied to one value. Violations are reported only where there is a path.
#[derive(Clone, Copy)]
pub(super) struct Site<'s, 'a> {
    pub schema: &'static Schema,
    pub keyword: &'static Keyword,
    pub node: &'s Node<'a>,
    pub path: Option<&'s Path<'s>>,
}

impl Path<'_> {
    pub fn pointer(&self) -> String {
        let (mut pointer, token) = match *self {
            Self::Root => return String::new(),
            Self::Key(parent, key) => (parent.pointer(), key.to_owned()),
            Self::Index(parent, index) => (parent.pointer(), index.to_string()),
        };
        push_token(&mut pointer, &token);
        pointer
    }
}

impl<'a> Node<'a> {
    pub fn new(json: Json<'a>) -> Self {
        Self { json, children: OnceCell::new(), verdicts: RefCell::default() }
    }

    pub fn children(&self) -> &[(&'a str, Node<'a>)] {
        self.children.get_or_init(|| {
            let mut children = Vec::with_capacity(12);
            self.json.for_each_member(|key, value| children.push((key, Self::new(value))));
            self.json.for_each_item(|item| children.push(("", Self::new(item))));
            children
        })
    }

    /// The index of the member with this key.
    pub fn find(&self, key: &str) -> Option<usize> {
        matches!(self.json, Json::Object(_))
            .then(|| self.children().iter().position(|child| child.0 == key))?
    }

    /// An earlier verdict that tells all that is wanted now.
    pub fn verdict(&self, schema: &Schema, aloud: bool, with_seen: bool) -> Option<Verdict> {
        let fits = |verdict: &&Verdict| {
            std::ptr::eq(verdict.schema, schema)
                && (verdict.valid || verdict.aloud == aloud)
                && (verdict.seen.is_some() || !with_seen)
        };
        self.verdicts.borrow().iter().find(fits).cloned()
    }

    pub fn remember(&self, verdict: Verdict) -> Verdict {
        self.verdicts.borrow_mut().push(verdict.clone());
        verdict
    }
}

impl Seen {
    pub fn new(node: &Node<'_>) -> Self {
        Self(vec![false; node.children().len()])
    }

    pub fn mark(&mut self, index: usize) {
        self.0[index] = true;
    }

    pub fn add(&mut self, other: &Self) {
        self.0.iter_mut().zip(&other.0).for_each(|(own, other)| *own |= other);
    }

    /// The indices that nothing has evaluated.
    pub fn others(&self) -> Vec<usize> {
        (0..self.0.len()).filter(|&index| !self.0[index]).collect()
    }
}

impl<'s> Site<'s, '_> {
    pub fn child_path(&self, index: usize) -> Option<Path<'s>> {
        self.path.map(|path| match self.node.json {
            Json::Object(_) => Path::Key(path, self.node.children()[index].0),
            _ => Path::Index(path, index),
        })
    }

    pub fn violation(&self, path: &Path<'_>, keyword: &'static str, message: String) -> Violation {
        let mut schema_pointer = self.schema.pointer.to_owned();
        if !self.schema.is_false() {
            push_token(&mut schema_pointer, keyword);
        }
        Violation::new(path.pointer(), keyword, message).in_schema(self.schema, schema_pointer)
    }
}
