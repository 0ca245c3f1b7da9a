//! What differs between the files of two versions, whatever it means.

use std::collections::{HashMap, HashSet, VecDeque};

use typetight_runtime::__private::source::{Content, Member, Tree};
use typetight_runtime::__private::{AsJson, equal, push_token};
use typetight_schema::digest;
use typetight_schema::load::DocumentId;
use typetight_schema::model::{Model, canonical};

/// A value longer than this is not quoted in the summary of an edit.
const LONGEST_VALUE: usize = 60;

/// One value that was added, removed or replaced.
pub(super) struct Difference {
    /// In the old version and in the new. A file that one of them lacks has no end there.
    pub ends: [Option<End>; 2],
    /// Such as `changed /maximum from 9 to 5`.
    pub summary: String,
    /// Of the old value and the new one.
    pub digest: u64,
}

#[derive(Clone)]
pub(super) struct End {
    pub document: DocumentId,
    /// Where the value stands, or would stand. For an item that a list lacks, it ends in `-`.
    pub pointer: String,
    pub exists: bool,
}

/// A value of a file.
#[derive(Clone)]
struct Cursor<'m> {
    document: DocumentId,
    text: &'m str,
    pointer: String,
    tree: Option<&'m Tree<'static>>,
}

/// `files` are the versions of each file, of which one may be missing.
pub(super) fn differences(model: &Model, files: &[[Option<DocumentId>; 2]]) -> Vec<Difference> {
    let mut found = Vec::new();
    for versions in files {
        let cursor = |document: DocumentId| Cursor {
            document,
            text: &model[document].file.text,
            pointer: String::new(),
            tree: Some(model[document].written_tree()),
        };
        match versions.map(|version| version.map(cursor)) {
            [Some(old), Some(new)] => compare(&old, &new, &mut found),
            [old, new] => found.push(Difference {
                summary: if old.is_some() { "removed the file" } else { "added the file" }.into(),
                digest: digest(&String::from_iter(old.iter().chain(&new).map(Cursor::spelling))),
                ends: [old, new].map(|version| version.as_ref().map(Cursor::end)),
            }),
        }
    }
    found
}

fn compare(old: &Cursor<'_>, new: &Cursor<'_>, found: &mut Vec<Difference>) {
    let is_container =
        |tree: &Tree<'_>| matches!(tree.content, Content::Array(_) | Content::Object(_));
    let (Some(before), Some(after)) = (old.tree, new.tree) else {
        let verb = if old.tree.is_some() { "removed" } else { "added" };
        let present = if old.tree.is_some() { old } else { new };
        let value = present.short().map(|text| format!(": {text}")).unwrap_or_default();
        return found.push(difference(old, new, format!("{verb} {}{value}", present.name())));
    };
    match (&before.content, &after.content) {
        (Content::Object(_), Content::Object(_)) => compare_objects(old, new, found),
        (Content::Array(first), Content::Array(second))
            if first.iter().chain(second).any(is_container) =>
        {
            compare_lists(old, new, found);
        }
        _ if equal(before.as_json(), after.as_json()) && old.rounded() == new.rounded() => {}
        _ => found.push(difference(old, new, replacement(old, new))),
    }
}

fn compare_objects(old: &Cursor<'_>, new: &Cursor<'_>, found: &mut Vec<Difference>) {
    let mut unpaired: HashMap<&str, _> =
        old.members().iter().map(|member| (&*member.key, &member.value)).collect();
    for member in new.members() {
        let before = old.child(&member.key, unpaired.remove(&*member.key));
        compare(&before, &new.child(&member.key, Some(&member.value)), found);
    }
    for member in old.members() {
        if unpaired.contains_key(&*member.key) {
            compare(
                &old.child(&member.key, Some(&member.value)),
                &new.child(&member.key, None),
                found,
            );
        }
    }
}

/// Pairs the items that are equal, then those with one name, and then the rest in their order.
fn compare_lists(old: &Cursor<'_>, new: &Cursor<'_>, found: &mut Vec<Difference>) {
    let before = old.items();
    let after = new.items();
    let rules: [fn(&Cursor<'_>) -> Option<String>; 4] = [
        |item| Some(item.spelling()),
        |item| item.identity(),
        |item| item.identity().is_none().then(String::new),
        |item| item.tree?.get("$ref").map(|_| String::new()),
    ];
    let mut origins: Vec<Option<usize>> = vec![None; after.len()];
    let mut is_paired = vec![false; before.len()];
    for rule in rules {
        let mut free: HashMap<String, VecDeque<usize>> = HashMap::new();
        for (index, item) in before.iter().enumerate() {
            if !is_paired[index]
                && let Some(key) = rule(item)
            {
                free.entry(key).or_default().push_back(index);
            }
        }
        for (origin, item) in origins.iter_mut().zip(&after) {
            if origin.is_none()
                && let Some(index) = rule(item).and_then(|key| free.get_mut(&key)?.pop_front())
            {
                *origin = Some(index);
                is_paired[index] = true;
            }
        }
    }
    if !origins.iter().flatten().is_sorted() {
        found.push(difference(old, new, format!("reordered {}", new.name())));
    }
    for (origin, item) in origins.iter().zip(&after) {
        compare(
            &origin.map_or_else(|| old.child("-", None), |index| before[index].clone()),
            item,
            found,
        );
    }
    for (item, is_paired) in before.iter().zip(is_paired) {
        if !is_paired {
            compare(item, &new.child("-", None), found);
        }
    }
}

fn difference(old: &Cursor<'_>, new: &Cursor<'_>, summary: String) -> Difference {
    let digest = digest(&format!("{}\n{}", old.spelling(), new.spelling()));
    Difference { ends: [Some(old.end()), Some(new.end())], summary, digest }
}

/// For a list of plain values, such as `enum` or `required`, it says which came and went.
fn replacement(old: &Cursor<'_>, new: &Cursor<'_>) -> String {
    let name = new.name();
    let is_list =
        |cursor: &Cursor<'_>| matches!(cursor.tree, Some(Tree { content: Content::Array(_), .. }));
    if !is_list(old) || !is_list(new) {
        return match (old.short(), new.short()) {
            (Some(before), Some(after)) => format!("changed {name} from {before} to {after}"),
            _ => format!("changed {name}"),
        };
    }
    let mut parts = Vec::new();
    for (verb, list, other) in [("added", new, old), ("removed", old, new)] {
        let known: HashSet<String> = other.items().iter().map(Cursor::spelling).collect();
        let mut items = list.items();
        items.retain(|item| !known.contains(&item.spelling()));
        let quoted = Vec::from_iter(items.iter().map(Cursor::spelling)).join(", ");
        if quoted.len() > LONGEST_VALUE {
            parts.push(format!("{verb} {} of its values", items.len()));
        } else if !items.is_empty() {
            parts.push(format!("{verb} {quoted}"));
        }
    }
    if parts.is_empty() {
        format!("reordered {name}")
    } else {
        format!("changed {name}: {}", parts.join(" and "))
    }
}

impl<'m> Cursor<'m> {
    fn child(&self, token: &str, tree: Option<&'m Tree<'static>>) -> Self {
        let mut child = Self { tree, ..self.clone() };
        push_token(&mut child.pointer, token);
        child
    }

    fn members(&self) -> &'m [Member<'static>] {
        self.tree.map_or(&[], Tree::members)
    }

    fn items(&self) -> Vec<Self> {
        let items = self.tree.map_or(&[][..], Tree::items).iter().enumerate();
        items.map(|(index, item)| self.child(&index.to_string(), Some(item))).collect()
    }

    fn end(&self) -> End {
        End { document: self.document, pointer: self.pointer.clone(), exists: self.tree.is_some() }
    }

    fn name(&self) -> &str {
        if self.pointer.is_empty() { "the schema" } else { &self.pointer }
    }

    /// What tells an item from the others of its list: a parameter's name, a reference, a URL.
    fn identity(&self) -> Option<String> {
        let tree = self.tree?;
        let named = tree.get("metadata").unwrap_or(tree);
        let keys = ["name", "in", "$ref", "url"].into_iter();
        let parts = Vec::from_iter(keys.filter_map(|key| named.get(key)?.as_str()));
        (!parts.is_empty()).then(|| parts.join(" "))
    }

    /// The digits of an integer that 64 bits cannot hold.
    fn rounded(&self) -> Option<&str> {
        let tree = self.tree.filter(|tree| matches!(tree.content, Content::Rounded(..)))?;
        self.text.get(tree.span.start..tree.span.end)
    }

    /// The same text for equal values.
    fn spelling(&self) -> String {
        match (self.rounded(), self.tree) {
            (Some(digits), _) => digits.into(),
            (None, Some(tree)) => canonical(&tree.to_value()),
            (None, None) => String::new(),
        }
    }

    fn short(&self) -> Option<String> {
        Some(self.spelling()).filter(|text| text.len() <= LONGEST_VALUE)
    }
}
