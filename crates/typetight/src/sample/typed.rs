//! Values of a generated type, from the table that the type carries.

use std::collections::HashMap;

use serde_json::{Map, Value, json};
use typetight_runtime::__private::{ExportTarget, Schema};
use typetight_runtime::Document;

use super::Sampler;
use crate::Settings;

/// How many documents in a row may come to nothing before the values end.
const ATTEMPTS: usize = 200;

impl Sampler {
    /// Varied values of a generated type. They end only if the search finds none.
    ///
    /// ```
    /// # fn test<Order: typetight_runtime::Document>() {
    /// for order in typetight::Sampler::values::<Order>(7).take(100) {
    ///     assert!(order.validate().is_ok());
    /// }
    /// # }
    /// ```
    pub fn values<T: Document>(seed: u64) -> impl Iterator<Item = T> {
        let settings = Settings::new().document("type.json", exported(T::SCHEMA.get()));
        let mut sampler = Self::at("type.json", "", &settings, seed)
            .expect("a generated table is a sound schema");
        std::iter::from_fn(move || (0..ATTEMPTS).find_map(|_| T::from_value(sampler.valid()?).ok()))
    }
}

fn exported(root: Schema<'static>) -> Value {
    let mut numbers = HashMap::from([(root.identity(), 0)]);
    let mut pending = vec![(root, 0)];
    let mut definitions = Map::new();
    while let Some((schema, number)) = pending.pop() {
        let mut object = Map::new();
        schema.export(ExportTarget::Current, &mut object, &mut |child, _| {
            let fresh = numbers.len();
            let number = *numbers.entry(child.identity()).or_insert(fresh);
            pending.extend((number == fresh).then_some((child, number)));
            json!({"$ref": format!("#/$defs/{number}")})
        });
        definitions.insert(number.to_string(), object.into());
    }
    json!({"$ref": "#/$defs/0", "$defs": definitions})
}
