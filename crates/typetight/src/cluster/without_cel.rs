//! Without the feature `cel` no rule can be run, so each is reported as undecided.

use typetight_runtime::__private::source::Tree;

use super::structure::Structure;

pub(super) enum Program {}

impl Program {
    pub fn compile(_: &str, _: Option<&str>) -> Result<Self, String> {
        Err("the feature `cel` of the crate typetight is off".into())
    }

    pub fn is_about_change(&self) -> bool {
        match *self {}
    }

    pub fn objection(&self, _: &Scope, _: &str) -> Result<Option<String>, String> {
        match *self {}
    }
}

pub(super) struct Scope;

impl Scope {
    pub fn of(_: &Structure, _: &Tree<'_>) -> Self {
        Self
    }
}

pub(super) fn with_budget(run: impl FnOnce()) {
    run();
}

pub(super) fn is_spent() -> bool {
    false
}
