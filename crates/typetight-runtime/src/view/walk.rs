//! Visiting each generated value within another, as the type that it has.

use std::any::Any;

use super::AsJson;
use crate::text::push_token;
use crate::value::Maybe;

/// Its methods take trait objects, so that no walk is compiled for a program that makes none.
pub struct Walk<'f> {
    /// It gets each value with its JSON Pointer.
    visit: &'f mut dyn FnMut(&dyn Any, &str),
    pointer: String,
}

impl<'f> Walk<'f> {
    pub(crate) fn new(visit: &'f mut dyn FnMut(&dyn Any, &str)) -> Self {
        Self { visit, pointer: String::new() }
    }

    /// Visits the value at hand.
    pub fn visit(&mut self, value: &dyn Any) {
        (self.visit)(value, &self.pointer);
    }

    /// Goes into a member of it. An `Option` that is `None` has nothing to visit.
    pub fn member(&mut self, key: &str, value: &dyn Walked) {
        let length = self.pointer.len();
        push_token(&mut self.pointer, key);
        value.enter(self);
        self.pointer.truncate(length);
    }

    /// Goes into its items, from the one at index `first` on.
    pub fn items(&mut self, first: usize, items: &[impl AsJson]) {
        for (index, item) in (first..).zip(items) {
            self.member(itoa::Buffer::new().format(index), item);
        }
    }
}

/// What a field can be.
pub trait Walked {
    fn enter(&self, walk: &mut Walk<'_>);
}

impl<T: AsJson> Walked for T {
    fn enter(&self, walk: &mut Walk<'_>) {
        self.walk(walk);
    }
}

impl<T: AsJson> Walked for Maybe<T> {
    fn enter(&self, walk: &mut Walk<'_>) {
        if let Self::Value(value) = self {
            value.walk(walk);
        }
    }
}
