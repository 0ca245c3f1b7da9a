//! From the text of a reference to the subschema that it means.

use std::collections::HashMap;
use std::path::{Component, Path, PathBuf};

use fluent_uri::{Uri, UriRef};
use percent_encoding::{AsciiSet, CONTROLS, utf8_percent_encode};
use typed_arena::Arena;
use typetight_runtime::__private::{closest, printable, quoted};

use super::files::{self, decoded, normalize};
use super::{DocumentId, Files, Loader, Site};
use crate::reading::Reading;

/// Why a reference leads nowhere, and what to do about it.
pub struct Dangling {
    pub message: String,
    pub remedy: String,
}

/// A reader needs a URI whole, to map it or to find it.
pub(super) fn quoted_uri(uri: &str) -> String {
    const LONGEST: usize = 2_000;
    if uri.len() > LONGEST { quoted(uri) } else { format!("\"{}\"", printable(uri)) }
}

/// Resolves `address`, which has no fragment, against `base`.
pub(super) fn join(base: &str, address: &str) -> Option<String> {
    // People write spaces and accents in file names, though a URI cannot hold them.
    const FORBIDDEN: &AsciiSet =
        &CONTROLS.add(b' ').add(b'"').add(b'<').add(b'>').add(b'{').add(b'}').add(b'|').add(b'^');
    if address.is_empty() {
        return Some(base.to_owned());
    }
    let address = utf8_percent_encode(address, FORBIDDEN).to_string();
    // Up to draft 7 an `$id` may have a fragment, which takes no part in resolving.
    let base = UriRef::parse(base).ok()?.strip_fragment().normalize();
    let base = base.resolve_against(&Uri::parse("json-schema:///").ok()?).ok()?;
    let joined = UriRef::parse(address.as_str()).ok()?.resolve_against(&base).ok()?;
    Some(joined.normalize().into_string())
}

/// The file and the JSON Pointer that the `$ref` at the root of `from` leads to. `None` where it
/// leads to a metaschema or to nothing.
pub fn locate(files: &dyn Files, from: &Path, options: &Reading) -> Option<(PathBuf, String)> {
    let arena = Arena::new();
    let mut loader = Loader::new(&arena, files, from.parent()?, options);
    let root = loader.open(from)?;
    let target = loader.resolve(&root, root.text("$ref")?).ok()?;
    let document = loader.documents[target.document.0];
    (!document.is_built_in).then(|| (document.path.clone(), target.pointer))
}

impl<'a> Loader<'a> {
    pub fn resolve(&mut self, from: &Site<'a>, reference: &str) -> Result<Site<'a>, Dangling> {
        let (address, fragment) = reference.split_once('#').unwrap_or((reference, ""));
        let resource = self.find_resource(from, address).ok_or_else(|| Dangling {
            message: format!("cannot find the schema {}", self.spell_address(from, address)),
            remedy: "put its file beside this one, or map its URI to a folder with --map or \
                     [map]; nothing is downloaded"
                .into(),
        })?;
        let fragment = decoded(fragment);
        let found = if fragment.is_empty() || fragment.starts_with('/') {
            self.at_pointer(resource, &fragment)
        } else {
            self.anchor(resource, &fragment)
        };
        found.ok_or_else(|| Dangling {
            message: format!("the reference {} leads to nothing", quoted_uri(reference)),
            remedy: match self.similar_definition(resource, &fragment) {
                Some(name) => format!("did you mean {}?", quoted(&name)),
                None => "correct the reference, or add the subschema that it means".into(),
            },
        })
    }

    /// The address, and the URI that a `[map]` line would need if that is another.
    fn spell_address(&self, from: &Site<'a>, address: &str) -> String {
        match join(&self.resources[from.resource].uri, address) {
            Some(uri) if uri != address && !uri.starts_with("file:") => {
                format!("{}, which is {}", quoted_uri(address), quoted_uri(&uri))
            }
            _ => quoted_uri(address),
        }
    }

    fn at_pointer(&mut self, resource: usize, pointer: &str) -> Option<Site<'a>> {
        let document = self.resources[resource].document;
        let found = self.site(document, &format!("{}{pointer}", self.resources[resource].pointer));
        if found.is_some() || self.documents[document.0].collection.is_none() {
            return found;
        }
        // In a description, an `$id` on a component is not meant to hide the other components.
        self.site(document, pointer).or_else(|| self.through_file(document, pointer))
    }

    /// Follows a pointer past an object that is a `$ref` to a file, as bundlers allow.
    fn through_file(&mut self, document: DocumentId, pointer: &str) -> Option<Site<'a>> {
        let root = self.site(document, "")?;
        let mut holders = pointer.rmatch_indices('/').map(|(end, _)| pointer.split_at(end));
        let (holder, rest) =
            holders.find_map(|(start, rest)| Some((root.tree.find(start)?.0, rest)))?;
        let reference = holder.get("$ref")?.as_str()?;
        let (address, fragment) = reference.split_once('#').unwrap_or((reference, ""));
        let resource = self.find_resource(&root, address)?;
        self.site(self.resources[resource].document, &(decoded(fragment) + rest))
    }

    pub fn anchor(&mut self, resource: usize, name: &str) -> Option<Site<'a>> {
        let resource = &self.resources[resource];
        let document = resource.document;
        let pointer = resource.anchors.get(name)?.clone();
        self.site(document, &pointer)
    }

    fn similar_definition(&self, resource: usize, fragment: &str) -> Option<String> {
        let resource = &self.resources[resource];
        let (root, _) = self.documents[resource.document.0].file.tree.find(&resource.pointer)?;
        let name = fragment.rsplit('/').next()?;
        ["$defs", "definitions", "components/schemas"].into_iter().find_map(|keyword| {
            let (definitions, _) = root.find(&format!("/{keyword}"))?;
            let names = definitions.members().iter().map(|member| member.key.as_ref());
            Some(format!(
                "#/{keyword}/{}",
                definitions.get(name).map(|_| name).or_else(|| closest(name, names))?
            ))
        })
    }

    pub(super) fn find_resource(&mut self, from: &Site<'a>, address: &str) -> Option<usize> {
        let own = &self.resources[from.resource];
        let uri = join(&own.uri, address)?;
        let dialect = own.dialect;
        if uri == own.uri {
            return Some(from.resource);
        }
        if let Some(&known) = self.by_uri.get(&uri) {
            return Some(known);
        }
        let root = match self.built_in(&uri) {
            Some(root) => root,
            None => {
                let path = self.find_file(from, address, &uri)?;
                self.open_as(&path, uri.clone(), dialect.inherited())?
            }
        };
        Some(*self.by_uri.entry(uri).or_insert(root.resource))
    }

    fn find_file(&mut self, from: &Site<'a>, address: &str, uri: &str) -> Option<PathBuf> {
        let folder = self.documents[from.document.0].path.parent()?;
        let local = match address.strip_prefix("file:") {
            Some(rest) => files::path_of_file_uri(rest),
            None => (!address.contains(':') && !address.starts_with("//"))
                .then(|| normalize(&folder.join(decoded(address)))),
        };
        // An `$id` that is only a path was joined with the URI of its file, which a map need not
        // name.
        let mapped = [Some(uri), uri.strip_prefix("file://"), Some(address)]
            .into_iter()
            .find_map(|name| self.mapped(name?));
        let beside_target = local.as_deref().and_then(Path::parent);
        (self
            .files
            .named(uri)
            .or(mapped)
            .or_else(|| local.clone().filter(|path| self.files.is_file(path))))
        .or_else(|| self.neighbour(folder, uri))
        .or_else(|| self.neighbour(beside_target?, uri))
    }

    /// The file under the longest matching prefix of the map. It cannot lie outside that folder.
    fn mapped(&self, uri: &str) -> Option<PathBuf> {
        let candidates = self.options.maps.iter().filter_map(|(prefix, folder)| {
            let rest =
                PathBuf::from(decoded(uri.strip_prefix(prefix.as_str())?.trim_start_matches('/')));
            let path = rest
                .components()
                .all(|part| matches!(part, Component::Normal(_)))
                .then(|| normalize(&folder.join(rest)))?;
            self.files.is_file(&path).then_some((prefix.len(), path))
        });
        candidates.max().map(|(_, path)| path)
    }

    /// The file in `folder` whose `$id` is `uri`. Files that are not schemas are passed over.
    fn neighbour(&mut self, folder: &Path, uri: &str) -> Option<PathBuf> {
        let files = self.files;
        let ids = self.neighbours.entry(folder.into()).or_insert_with(|| {
            let mut paths: Vec<PathBuf> =
                files.list(folder).into_iter().flatten().map(|entry| entry.path).collect();
            paths.retain(|path| files::has_schema_extension(path) && files.is_file(path));
            paths.sort();
            let identified = paths.into_iter().rev().filter_map(|path| {
                let tree = files.read(&path).ok()?.tree;
                let id = tree.get("$id").or_else(|| tree.get("id"))?.as_str()?;
                Some((join(&files::file_uri(&path), id.trim_end_matches('#'))?, path))
            });
            identified.collect::<HashMap<_, _>>()
        });
        ids.get(uri).cloned()
    }
}
