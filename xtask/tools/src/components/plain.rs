//! OpenAPI's schemas as plain JSON Schema. It shares no code with the generator, which it judges.

use serde_json::{Map, Value, json};

const SIZES: [(&str, i64, u64); 8] = [
    ("int8", i8::MIN as i64, i8::MAX as u64),
    ("int16", i16::MIN as i64, i16::MAX as u64),
    ("int32", i32::MIN as i64, i32::MAX as u64),
    ("int64", i64::MIN, i64::MAX as u64),
    ("uint8", 0, u8::MAX as u64),
    ("uint16", 0, u16::MAX as u64),
    ("uint32", 0, u32::MAX as u64),
    ("uint64", 0, u64::MAX),
];

pub fn components(mut all: Value) -> Value {
    for (name, component) in all.as_object_mut().into_iter().flatten() {
        rewrite(component, name);
    }
    all
}

fn rewrite(schema: &mut Value, component: &str) {
    let Some(keywords) = schema.as_object_mut() else { return };
    for (keyword, value) in keywords.iter_mut() {
        match (keyword.as_str(), value) {
            ("properties", Value::Object(all)) => {
                all.values_mut().for_each(|own| rewrite(own, component))
            }
            ("allOf" | "anyOf" | "oneOf", Value::Array(all)) => {
                all.iter_mut().for_each(|own| rewrite(own, component))
            }
            ("items" | "additionalProperties" | "not" | "propertyNames", own) => {
                rewrite(own, component)
            }
            _ => {}
        }
    }
    rewrite_own(keywords, component);
    if keywords.remove("nullable") == Some(true.into()) {
        *schema = json!({"anyOf": [schema.take(), {"type": "null"}]});
    }
}

/// A discriminator is followed only as far as each branch lists its own tags.
fn rewrite_own(keywords: &mut Map<String, Value>, component: &str) {
    for (flag, bound) in [("exclusiveMinimum", "minimum"), ("exclusiveMaximum", "maximum")] {
        if keywords.get(flag).is_some_and(Value::is_boolean)
            && keywords.remove(flag) == Some(true.into())
        {
            let limit = keywords.remove(bound);
            keywords.extend(limit.map(|limit| (flag.into(), limit)));
        }
    }
    // The judge refuses a valid document if `required` repeats a name.
    if let Some(Value::Array(keys)) = keywords.get_mut("required") {
        keys.sort_by_key(Value::to_string);
        keys.dedup();
    }
    keywords.remove("$recursiveAnchor");
    if keywords.remove("$recursiveRef").is_some() {
        keywords.insert("$ref".into(), format!("#/components/schemas/{component}").into());
    }
    if keywords.remove("discriminator").is_some()
        && let Some(branches) = keywords.remove("oneOf")
    {
        keywords.insert("anyOf".into(), branches);
    }
    let size =
        SIZES.iter().find(|size| keywords.get("format").is_some_and(|format| format == size.0));
    if let Some((_, min, max)) =
        size.filter(|_| keywords.get("type").is_some_and(|kind| kind == "integer"))
    {
        keywords.insert("allOf".into(), json!([{"minimum": min, "maximum": max}]));
    }
}
