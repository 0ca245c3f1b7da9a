//! What derived serde types make of a document, worked out from their declarations.

use serde_json::{Map, Value};
use typetight_runtime::__private::{AsJson, Types, push_token};
use typetight_runtime::MAX_DEPTH;

use crate::adopt::{ItemKind, OldCode, OldItem, OldMember, OldType};

/// How many values one reading looks at. Untagged enums within one another multiply that.
const BUDGET: usize = 20_000;

/// A document that the old types read.
#[derive(Default)]
pub struct OldReading {
    /// How it would differ once it is written again.
    pub changes: Vec<Alteration>,
    /// Each pointer in it, with the field or the type that reads the value there.
    pub readers: Vec<(String, String)>,
    /// The pointers of the values that are read by code which may check more than its declaration says.
    pub unknown: Vec<String>,
}

/// What a type or a field does to a valid document.
#[derive(Clone, PartialEq, Eq, Hash)]
pub struct Alteration {
    pub declaration: String,
    pub what: &'static str,
}

struct Reader<'a> {
    code: &'a OldCode,
    reading: OldReading,
    budget: usize,
    depth: usize,
}

/// `None` if the item refuses the document.
pub(super) fn read(code: &OldCode, item: &OldItem, document: &Value) -> Option<OldReading> {
    let mut reader = Reader { code, reading: OldReading::default(), budget: BUDGET, depth: 0 };
    reader.reading.readers.push((String::new(), item.name.clone()));
    reader.item(item, document, "")?;
    Some(reader.reading)
}

fn child(pointer: &str, token: &str) -> String {
    let mut child = pointer.to_owned();
    push_token(&mut child, token);
    child
}

fn require(condition: bool) -> Option<()> {
    condition.then_some(())
}

impl Reader<'_> {
    fn alter(&mut self, declaration: &str, what: &'static str) {
        self.reading.changes.push(Alteration { declaration: declaration.to_owned(), what });
    }

    fn unknown(&mut self, pointer: &str) -> Option<()> {
        self.reading.unknown.push(pointer.to_owned());
        Some(())
    }

    fn value(&mut self, ty: &OldType, value: &Value, pointer: &str) -> Option<()> {
        self.budget = self.budget.checked_sub(1)?;
        if let Some(types) = ty.scalar_types() {
            let integer = value.as_i64().map(i128::from).or(value.as_u64().map(i128::from));
            let is_in_range = |(least, greatest)| {
                integer.is_some_and(|integer| (least..=greatest).contains(&integer))
            };
            return require(
                types.overlaps(Types::of(value.as_json())) && ty.range().is_none_or(is_in_range),
            );
        }
        match (ty.outer.as_str(), &ty.parameters[..]) {
            ("Option", _) if value.is_null() => Some(()),
            ("Option" | "Box" | "Arc" | "Rc", [inner]) => self.value(inner, value, pointer),
            (_, [_, ..]) if ty.is_list() || ty.length().is_some() => {
                let items = value
                    .as_array()
                    .filter(|items| ty.length().is_none_or(|length| length == items.len()))?;
                let mut each = items.iter().zip(ty.parameters.iter().cycle()).enumerate();
                each.try_for_each(|(index, (item, ty))| {
                    self.value(ty, item, &child(pointer, &index.to_string()))
                })
            }
            (_, [keys, values]) => value.as_object()?.iter().try_for_each(|(key, member)| {
                if keys.outer != "String" {
                    self.unknown(pointer);
                }
                self.value(values, member, &child(pointer, key))
            }),
            (name, parameters) => {
                match self.code.find(&ty.leaf).filter(|_| parameters.is_empty()) {
                    Some(item) => self.item(&self.code.items[item], value, pointer),
                    None if name == "Value" => Some(()),
                    None if name == "()" => require(value.is_null()),
                    None => self.unknown(pointer),
                }
            }
        }
    }

    fn item(&mut self, item: &OldItem, value: &Value, pointer: &str) -> Option<()> {
        require(self.depth < MAX_DEPTH)?;
        if item.serde.is_opaque {
            let content = item.content().map_or(Types::ALL, |content| self.code.types_of(content));
            return require(content.overlaps(Types::of(value.as_json())))
                .and(self.unknown(pointer));
        }
        self.depth += 1;
        let read = match (item.kind, item.content()) {
            (_, Some(content)) => self.value(content, value, pointer),
            (ItemKind::Struct, _) => {
                value.as_object().and_then(|members| self.fields(item, members, pointer))
            }
            (ItemKind::Enum, _) => self.variant(item, value, pointer),
            _ => self.unknown(pointer),
        };
        self.depth -= 1;
        read
    }

    fn fields(
        &mut self,
        item: &OldItem,
        members: &Map<String, Value>,
        pointer: &str,
    ) -> Option<()> {
        let mut rest = members.clone();
        for field in &item.members {
            if let (Some(key), Some(ty)) = (&field.text, &field.ty) {
                let name = format!("{}.{}", item.name, field.name);
                self.reading.readers.push((child(pointer, key), name.clone()));
                let value = rest.remove(key);
                match &value {
                    Some(_) if field.serde.is_opaque => self.unknown(&child(pointer, key))?,
                    Some(value) => self.value(ty, value, &child(pointer, key))?,
                    None => require(
                        ty.outer == "Option" || field.serde.has_default || item.serde.has_default,
                    )?,
                }
                if let Some(what) = alteration(field, ty, value.as_ref()) {
                    self.alter(&name, what);
                }
            }
        }
        let mut flattened = item
            .members
            .iter()
            .filter(|field| field.serde.is_flattened)
            .flat_map(|field| &field.ty);
        match (flattened.next(), flattened.next()) {
            (Some(ty), None) if ty.outer != "Option" => {
                return self.value(ty, &Value::Object(rest), pointer);
            }
            (Some(_), _) => return self.unknown(pointer),
            (None, _) => {}
        }
        if !rest.is_empty() {
            require(!item.serde.denies_unknown_fields)?;
            self.alter(&item.name, "dropped a property that it has no field for");
        }
        Some(())
    }

    fn variant(&mut self, item: &OldItem, value: &Value, pointer: &str) -> Option<()> {
        for variant in &item.members {
            let lengths = (self.reading.changes.len(), self.reading.readers.len());
            if self.as_variant(item, variant, value, pointer).is_some() {
                return Some(());
            }
            self.reading.changes.truncate(lengths.0);
            self.reading.readers.truncate(lengths.1);
        }
        require(item.members.iter().any(|variant| variant.serde.is_opaque))
            .and(self.unknown(pointer))
    }

    fn as_variant(
        &mut self,
        item: &OldItem,
        variant: &OldMember,
        value: &Value,
        pointer: &str,
    ) -> Option<()> {
        if let (Some(key), Some(tag)) = (&item.serde.tag, &variant.tag) {
            let mut members = value.as_object()?.clone();
            require(members.remove(key)? == tag.as_str())?;
            return variant
                .ty
                .as_ref()
                .map_or(Some(()), |ty| self.value(ty, &Value::Object(members), pointer));
        }
        match (&variant.text, &variant.ty) {
            (Some(text), None) => require(value == text.as_str()),
            (Some(key), Some(ty)) => {
                let members = value.as_object().filter(|members| members.len() == 1)?;
                self.value(ty, members.get(key)?, &child(pointer, key))
            }
            (None, None) => require(value.is_null()),
            (None, Some(ty)) => self.value(ty, value, pointer),
        }
    }
}

/// What writing does to a member that was read as `value`, or was absent.
fn alteration(field: &OldMember, ty: &OldType, value: Option<&Value>) -> Option<&'static str> {
    let skipped = field.serde.skip_serializing_if.as_deref();
    let skips = |test: &str| skipped.is_some_and(|skipped| skipped.ends_with(test));
    match value {
        None if skipped.is_some() => None,
        None if ty.outer == "Option" => Some("wrote a value for an absent property"),
        None => Some("wrote a default for an absent property"),
        Some(Value::Null) if skips("is_none") => Some("dropped a null"),
        Some(Value::Array(items)) if items.is_empty() && skips("is_empty") => {
            Some("dropped an empty list")
        }
        Some(Value::Object(members)) if members.is_empty() && skips("is_empty") => {
            Some("dropped an empty map")
        }
        Some(_) => None,
    }
}
