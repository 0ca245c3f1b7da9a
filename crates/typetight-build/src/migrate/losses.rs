//! What of the old code the new types do not have, and what to write in its place.

use std::collections::HashMap;
use std::fmt;

use typetight_schema::model::NodeId;

use crate::adopt::{ItemKind, OldCode, OldItem, OldMember, OldType};
use crate::ir::{Field, Shape, Speller, Ty, TypeDef, TypeId};
use crate::pipeline::Lowered;

/// The most variants that one piece of advice lists.
const MAX_LISTED: usize = 6;

/// A type, a field or a variant that code can no longer name as it did.
pub struct Loss {
    /// As the old code has it: `Order`, `Order.kind` or `Id::Null`.
    name: String,
    advice: String,
    /// The index of the old item, if that is gone as a whole.
    pub(super) lost_item: Option<usize>,
    /// The same, if it was a newtype and its name is now that of an alias.
    pub(super) aliased_item: Option<usize>,
    /// How many fields it concerns.
    pub(super) fields: usize,
}

struct Comparison<'a> {
    code: &'a OldCode,
    lowered: &'a Lowered,
    /// The new type for a module and a name. An alias of anything but a generated type has none.
    names: HashMap<(&'a str, &'a str), Option<TypeId>>,
    /// The type that each alias stands for.
    targets: HashMap<&'a str, &'a Ty>,
}

pub fn find(code: &OldCode, lowered: &Lowered) -> Vec<Loss> {
    let Lowered { model, program, choices, .. } = lowered;
    let module = |node: NodeId| {
        choices.module_of(model, node).map_or("", |document| &program.module_names[document.0])
    };
    let mut names = HashMap::new();
    for (id, definition) in program.types.iter().enumerate() {
        names.insert((module(definition.origin.node), definition.name.as_str()), Some(TypeId(id)));
    }
    for alias in &program.aliases {
        names.insert((module(alias.node), alias.name.as_str()), alias.target.solid());
    }
    let targets = program.aliases.iter().map(|alias| (alias.name.as_str(), &alias.target));
    let comparison = Comparison { code, lowered, names, targets: targets.collect() };

    let items = code.items.iter().enumerate().filter(|(_, item)| !item.is_part());
    items.flat_map(|(index, _)| comparison.losses_of(index)).collect()
}

impl Loss {
    fn new(name: String, advice: String) -> Self {
        Self { name, advice, lost_item: None, aliased_item: None, fields: 0 }
    }
}

impl Comparison<'_> {
    fn losses_of(&self, index: usize) -> Vec<Loss> {
        let item = &self.code.items[index];
        let name = if item.module.is_empty() {
            item.name.clone()
        } else {
            format!("{}::{}", item.module, item.name)
        };
        let is_field = |member: &OldMember| item.kind == ItemKind::Struct && member.ty.is_some();
        let fields = item.members.iter().filter(|member| is_field(member)).count();
        let key = (item.module.as_str(), item.name.as_str());
        let id = match self.names.get(&key) {
            None => {
                return vec![Loss {
                    lost_item: Some(index),
                    fields,
                    ..Loss::new(name, self.advise_on_type(index))
                }];
            }
            Some(None) if self.code.is_derived && item.kind != ItemKind::Alias => {
                let alias =
                    self.lowered.program.aliases.iter().find(|alias| alias.name == item.name);
                let target = alias.map(|alias| self.spell(&alias.target, None)).unwrap_or_default();
                let advice = format!("it is now an alias of `{target}`");
                return vec![Loss { aliased_item: Some(index), fields, ..Loss::new(name, advice) }];
            }
            Some(&Some(id)) if matches!(item.kind, ItemKind::Struct | ItemKind::Enum) => id,
            Some(_) => return Vec::new(),
        };
        let new = &self.lowered.program[id];
        if let (Shape::Union(union), ItemKind::Struct, true) =
            (&new.shape, item.kind, self.code.is_derived)
        {
            let variants =
                Vec::from_iter(union.variants.iter().map(|variant| variant.name.as_str()));
            let advice = format!(
                "it is now an enum, with a method for each common field; {}",
                use_variants(&new.name, &variants)
            );
            return vec![Loss { fields, ..Loss::new(name, advice) }];
        }
        let lost = item.members.iter().filter_map(|member| {
            let advice = self.advise_on_member(item, member, new)?;
            let separator = if is_field(member) { "." } else { "::" };
            let loss = Loss::new(format!("{name}{separator}{}", member.name), advice);
            Some(Loss { fields: usize::from(is_field(member)), ..loss })
        });
        lost.collect()
    }

    /// What stands where an old holder had the type.
    fn advise_on_type(&self, lost: usize) -> String {
        let code = self.code;
        if let Some(target) =
            code.items[lost].content().filter(|_| code.items[lost].kind == ItemKind::Alias)
        {
            return format!("write `{}`", target.spelling);
        }
        for holder in &code.items {
            let holds_it = |member: &&OldMember| {
                member.ty.as_ref().is_some_and(|ty| code.find(&ty.leaf) == Some(lost))
            };
            if let Some(member) = holder.members.iter().find(holds_it)
                && let Some(&Some(id)) =
                    self.names.get(&(holder.module.as_str(), holder.name.as_str()))
                && let Some(advice) =
                    self.advise_on_member(holder, member, &self.lowered.program[id])
            {
                return format!("in `{}`, {advice}", holder.name);
            }
        }
        "its values have no type of their own now; use the type that holds them".into()
    }

    /// Nothing, if the member is as it was.
    fn advise_on_member(
        &self,
        item: &OldItem,
        member: &OldMember,
        new: &TypeDef,
    ) -> Option<String> {
        let name = &new.name;
        match (&new.shape, item.kind) {
            (Shape::Record(record), ItemKind::Struct) => {
                let has_key = |key: &String| member.text.as_ref() == Some(key);
                if let Some(fixed) = record.fixed.iter().find(|fixed| has_key(&fixed.key)) {
                    let is_kept = member.ty.is_none() && fixed.name == member.name;
                    return (!is_kept).then(|| {
                        format!("leave it out; its one value is `{name}::{}`", fixed.name)
                    });
                }
                if let Some(field) = record.fields.iter().find(|field| has_key(&field.key)) {
                    return self.advise_on_field(member, field);
                }
                let is_kept = record.maps.iter().any(|map| map.name == member.name);
                if !is_kept && member.serde.is_flattened {
                    return Some(format!("its fields are now those of `{name}` itself"));
                }
                (!is_kept).then(|| "leave it out; the schema declares no such property".into())
            }
            (Shape::Listed(values), ItemKind::Enum) => {
                let names = Vec::from_iter(values.iter().map(|listed| listed.name.as_str()));
                (!names.contains(&member.name.as_str()))
                    .then(|| advise_on_variant(member, name, &names))
            }
            (Shape::Union(union), _) => {
                let names =
                    Vec::from_iter(union.variants.iter().map(|variant| variant.name.as_str()));
                let Some(variant) =
                    union.variants.iter().find(|variant| variant.name == member.name)
                else {
                    return Some(advise_on_variant(member, name, &names));
                };
                if variant.is_unit() {
                    return member
                        .ty
                        .as_ref()
                        .map(|_| format!("write `{name}::{}`, which holds nothing", variant.name));
                }
                let ty = self.spell(&variant.ty, None);
                if member.ty.as_ref().is_some_and(|old| old.spelling.contains("::")) {
                    return Some(format!(
                        "its fields are now those of a struct: `{name}::{}({ty} {{ .. }})`",
                        variant.name
                    ));
                }
                (!self.is_same_type(member, &ty)).then(|| format!("it now holds `{ty}`"))
            }
            (Shape::Record(_), _) => Some(format!("`{name}` is now a struct")),
            (shape, _) => {
                Some(format!("`{name}` now holds `{}`", self.spell(shape.members().first()?, None)))
            }
        }
    }

    fn advise_on_field(&self, member: &OldMember, field: &Field) -> Option<String> {
        let spell = |alias: Option<&str>| match &field.ty {
            ty if field.required => self.spell(ty, alias),
            Ty::Nullable(inner) => format!("Maybe<{}>", self.spell(inner, alias)),
            ty => format!("Option<{}>", self.spell(ty, alias)),
        };
        let ty = spell(field.alias.as_ref().map(|alias| alias.name.as_str()));
        let is_same_type =
            self.is_same_type(member, &ty) || self.is_same_type(member, &spell(None));
        let is_foreign = |old: &OldType| {
            ["Utc", "NaiveDate", "Uuid"].contains(&old.leaf.name.as_str())
                && self.code.find(&old.leaf).is_none()
        };
        let remedy = if self.code.is_derived && member.ty.as_ref().is_some_and(is_foreign) {
            ", or name your type under `format-types`"
        } else {
            ""
        };
        let is_same_type =
            is_same_type && (remedy.is_empty() || self.lowered.program.is_replaced(&field.ty));
        (field.name != member.name || !is_same_type)
            .then(|| format!("write `{}: {ty}`{remedy}", field.name))
    }

    /// An alias that is still there counts as its type.
    fn is_same_type(&self, member: &OldMember, new: &str) -> bool {
        let Some(old) = &member.ty else { return false };
        let new = new.replace(' ', "");
        self.with_aliases_resolved(&old.spelling) == self.with_aliases_resolved(&new)
    }

    fn with_aliases_resolved(&self, spelling: &str) -> String {
        let resolve = |part: &str| {
            let name = part.trim_end_matches(|last: char| !last.is_alphanumeric());
            let target = self
                .targets
                .get(name)
                .map_or(name.into(), |ty| self.spell(ty, None).replace(' ', ""));
            format!("{target}{}", &part[name.len()..])
        };
        spelling.split_inclusive(['<', '>', ',', '[', ';']).map(resolve).collect()
    }

    fn spell(&self, ty: &Ty, alias: Option<&str>) -> String {
        let program = &self.lowered.program;
        let path = |id: TypeId| match (&program[id].custom.replacement, alias) {
            (Some(replacement), _) => {
                replacement.rsplit("::").next().unwrap_or_default().to_owned()
            }
            (None, Some(alias)) if ty.named() == Some(id) => alias.to_owned(),
            (None, _) => program[id].name.clone(),
        };
        let map = program.map_type.path().rsplit("::").next().unwrap_or_default();
        Speller { program, runtime: "", map, path: &path, replace: false }.spell(ty)
    }
}

fn advise_on_variant(member: &OldMember, name: &str, variants: &[&str]) -> String {
    if member.name == "Null" && member.ty.is_none() {
        return format!("write the `None` of an `Option<{name}>`");
    }
    use_variants(name, variants)
}

fn use_variants(name: &str, variants: &[&str]) -> String {
    let more = if variants.len() > MAX_LISTED { ", …" } else { "" };
    format!(
        "use the variants of `{name}`: {}{more}",
        variants[..variants.len().min(MAX_LISTED)].join(", ")
    )
}

impl fmt::Display for Loss {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(formatter, "{}: {}", self.name, self.advice)
    }
}
