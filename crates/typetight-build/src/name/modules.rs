//! The module of each schema file.

use typetight_schema::model::Model;

use super::Naming;
use crate::identifiers::{Case, Request, allocate};
use crate::lock::{Lock, Role, file_key};

/// These are taken as file names, as features of the generated crate, or by Rust itself.
const RESERVED: [&str; 10] = [
    "lib",
    "main",
    "std",
    "core",
    "default",
    "yaml",
    "schemars",
    "chrono",
    "jiff",
    "typetight_runtime",
];

pub fn module_names(model: &Model, lock: &Lock) -> Vec<String> {
    let mut requests = Vec::new();
    for (index, document) in model.documents.iter().enumerate() {
        let name = Case::Snake.identifier(document.stem());
        let wishes = vec![name.clone(), format!("{}_schema", name.trim_end_matches('_'))];
        let is_only_referred_to = model.roots.iter().all(|root| root.document.0 != index);
        let mut request =
            Request::new(Case::Snake, wishes, is_only_referred_to, document.name.clone());
        request.locked = lock.get(&file_key(&document.name), &Role::Module).map(str::to_owned);
        requests.push(request);
    }
    allocate(&requests, RESERVED.map(String::from).into())
}

impl Naming<'_, '_> {
    pub(super) fn name_modules(&mut self) {
        let model = self.outline.model;
        let names = module_names(model, self.old_lock);
        if !self.outline.choices.single_module {
            for (document, name) in model.documents.iter().zip(&names) {
                self.new_lock.insert(&file_key(&document.name), &Role::Module, name);
            }
        }
        self.draft.program.module_names = names;
    }
}
