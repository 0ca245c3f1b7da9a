//! A subschema of a table, written out as JSON Schema.

use serde_json::{Map, Value, json};

use super::{Bound, Keyword, NodeId, Schema, Types};

/// What a dialect cannot say is left out, as a derived schema leaves out what its type checks.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum ExportTarget {
    OpenApi30,
    Draft7,
    Current,
}

/// Writes a subschema. The flag says whether it is the target of a reference.
type Child<'f, 't> = dyn FnMut(Schema<'t>, bool) -> Value + 'f;

impl<'t> Schema<'t> {
    /// Adds its assertions to `object`.
    pub fn export(
        self,
        dialect: ExportTarget,
        object: &mut Map<String, Value>,
        child: &mut Child<'_, 't>,
    ) {
        for keyword in self.keywords() {
            let Value::Object(mut part) = exported(dialect, self, keyword, child) else { continue };
            if part.keys().any(|name| object.contains_key(name)) {
                let all = object.entry("allOf").or_insert_with(|| json!([]));
                all.as_array_mut()
                    .into_iter()
                    .for_each(|all| all.push(std::mem::take(&mut part).into()));
            }
            object.extend(part);
        }
    }
}

/// The keyword, with those that go with it, as a schema. `null` if the dialect cannot say it.
fn exported<'t>(
    dialect: ExportTarget,
    schema: Schema<'t>,
    keyword: &Keyword,
    child: &mut Child<'_, 't>,
) -> Value {
    use Keyword::*;
    let is_openapi = dialect == ExportTarget::OpenApi30;
    let mut of = |id: &NodeId| child(schema.child(*id), false);
    let operand: Value = match keyword {
        False => return json!({"not": {}}),
        Type(types) => match types.names()[..] {
            [name] => name.into(),
            ref names if is_openapi && types.without(Types::NULL).names().len() > 1 => {
                return json!({"anyOf": Value::from_iter(names.iter().map(|name| json!({"type": name})))});
            }
            ref names => names.into(),
        },
        Const(value) => value.clone(),
        Enum(values) => values.to_vec().into(),
        Minimum(Bound { limit, exclusive: true }) if is_openapi => {
            return json!({"minimum": limit, "exclusiveMinimum": true});
        }
        Maximum(Bound { limit, exclusive: true }) if is_openapi => {
            return json!({"maximum": limit, "exclusiveMaximum": true});
        }
        Minimum(Bound { limit, .. }) | Maximum(Bound { limit, .. }) | MultipleOf(limit) => {
            (*limit).into()
        }
        MinLength(count) | MaxLength(count) | MinItems(count) | MaxItems(count)
        | MinProperties(count) | MaxProperties(count) => (*count).into(),
        Pattern(pattern) => schema.pattern(*pattern).source.as_str().into(),
        Format(format) => format.name.into(),
        UniqueItems => true.into(),
        // Items with different keys differ, which is all that JSON Schema can say.
        UniqueKeys(_) => return json!({"uniqueItems": true}),
        Required(keys) => keys.as_slice().into(),
        DependentRequired { keys, .. } => {
            let entries = keys.iter().map(|(key, needs)| (key, json!(needs)));
            return dependencies(dialect, "dependentRequired", entries.collect());
        }
        DependentSchemas(dependents) => {
            let entries = dependents.iter().map(|(key, id)| (key, of(id)));
            return dependencies(dialect, "dependentSchemas", entries.collect());
        }
        UnevaluatedItems(_) if dialect < ExportTarget::Current => return Value::Null,
        PrefixItems(_) | PatternProperties(_) | PropertyNames(_) if is_openapi => {
            return Value::Null;
        }
        Items(_) if is_openapi && !schema.subschema().prefix_items().is_empty() => {
            return Value::Null;
        }
        AdditionalProperties(_)
            if is_openapi && !schema.subschema().pattern_properties().is_empty() =>
        {
            return Value::Null;
        }
        PrefixItems(list) | AllOf(list) | AnyOf(list) | OneOf(list) => {
            list.iter().map(of).collect()
        }
        Properties(properties) => properties.iter().map(|(key, id)| (key, of(id))).collect(),
        PatternProperties(patterns) => {
            patterns.iter().map(|(key, id)| (&schema.pattern(*key).source, of(id))).collect()
        }
        Items(id)
        | AdditionalProperties(id)
        | PropertyNames(id)
        | Not(id)
        | UnevaluatedItems(id)
        | UnevaluatedProperties(id) => of(id),
        Contains { schema, min, max, .. } => return contains(dialect, of(schema), *min, *max),
        If { condition, then, otherwise } => {
            let [then, otherwise] = [then, otherwise].map(|branch| branch.as_ref().map(&mut of));
            return conditional(dialect, of(condition), then, otherwise);
        }
        Ref(target) => return child(schema.child(*target), true),
    };
    json!({keyword.name(): operand})
}

fn dependencies(dialect: ExportTarget, name: &str, entries: Vec<(&String, Value)>) -> Value {
    let implication = |(key, then): (&String, Value)| {
        let then = if then.is_array() { json!({"required": then}) } else { then };
        json!({"anyOf": [{"not": {"type": "object", "required": [key]}}, then]})
    };
    match dialect {
        ExportTarget::Current => json!({name: Value::from_iter(entries)}),
        ExportTarget::Draft7 => json!({"dependencies": Value::from_iter(entries)}),
        ExportTarget::OpenApi30 if entries.is_empty() => Value::Null,
        ExportTarget::OpenApi30 => {
            json!({"allOf": Value::from_iter(entries.into_iter().map(implication))})
        }
    }
}

fn contains(dialect: ExportTarget, schema: Value, min: u64, max: Option<u64>) -> Value {
    match dialect {
        ExportTarget::Current => present([
            ("contains", Some(schema)),
            ("minContains", (min != 1).then(|| min.into())),
            ("maxContains", max.map(Value::from)),
        ]),
        _ if min == 0 => Value::Null,
        ExportTarget::Draft7 => json!({"contains": schema}),
        ExportTarget::OpenApi30 => json!({"not": {"type": "array", "items": {"not": schema}}}),
    }
}

fn conditional(
    dialect: ExportTarget,
    condition: Value,
    then: Option<Value>,
    otherwise: Option<Value>,
) -> Value {
    if dialect > ExportTarget::OpenApi30 {
        return present([("if", Some(condition)), ("then", then), ("else", otherwise)]);
    }
    let [then, otherwise] = [then, otherwise].map(|branch| branch.unwrap_or_else(|| json!({})));
    json!({"anyOf": [{"allOf": [condition, then]}, {"allOf": [{"not": condition}, otherwise]}]})
}

fn present(keywords: [(&str, Option<Value>); 3]) -> Value {
    keywords.into_iter().filter_map(|(name, value)| Some((name, value?))).collect()
}
