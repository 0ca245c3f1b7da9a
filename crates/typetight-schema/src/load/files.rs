//! Where schema files come from.

use std::path::{Component, Path, PathBuf};

use percent_encoding::{AsciiSet, NON_ALPHANUMERIC, percent_decode_str, utf8_percent_encode};
use typetight_runtime::__private::source::{File, read_text};

use crate::Problem;

/// A store of files: the disk, or a revision in git.
pub trait Files: Sync {
    fn read_text(&self, path: &Path) -> Result<String, Problem>;
    fn is_file(&self, path: &Path) -> bool;
    /// The files and folders in a folder.
    fn list(&self, folder: &Path) -> Result<Vec<Entry>, Problem>;

    fn read(&self, path: &Path) -> Result<File, Problem> {
        let text = self.read_text(path)?;
        match super::kubernetes::stream(path, &text) {
            Some(tree) => Ok(File { text, tree }),
            None => File::parse(path, text).map_err(|error| Problem::unreadable(path, &error)),
        }
    }

    /// The file that was given under this URI.
    fn named(&self, _uri: &str) -> Option<PathBuf> {
        None
    }
}

pub struct Entry {
    pub path: PathBuf,
    pub is_folder: bool,
}

pub struct Disk;

impl Files for Disk {
    fn read_text(&self, path: &Path) -> Result<String, Problem> {
        read_text(path).map_err(|error| Problem::unreadable(path, &error))
    }

    fn is_file(&self, path: &Path) -> bool {
        path.is_file()
    }

    fn list(&self, folder: &Path) -> Result<Vec<Entry>, Problem> {
        let entries =
            std::fs::read_dir(if folder.as_os_str().is_empty() { Path::new(".") } else { folder });
        // A link to a folder does not count as one, since following links could loop.
        let entry = |entry: std::fs::DirEntry| {
            Ok(Entry {
                path: folder.join(entry.file_name()),
                is_folder: entry.file_type()?.is_dir(),
            })
        };
        let entries = entries.and_then(|entries| entries.map(|found| entry(found?)).collect());
        entries.map_err(|cause| Problem::io(folder, "list the folder", &cause))
    }
}

/// The JSON and YAML files in a folder and below it, in a fixed order. Hidden ones are left out.
pub fn schema_files(files: &dyn Files, folder: &Path) -> Result<Vec<PathBuf>, Problem> {
    if files.is_file(folder) {
        let problem = Problem::new(folder, "expected a folder of schemas, found a file");
        return Err(problem.with_remedy("name the folder that holds it"));
    }
    let mut found = Vec::new();
    for Entry { path, is_folder } in files.list(folder)? {
        match path.file_name() {
            Some(name) if name.as_encoded_bytes().starts_with(b".") => {}
            _ if is_folder => found.extend(schema_files(files, &path)?),
            _ if !has_schema_extension(&path) => {}
            _ if files.is_file(&path) => found.push(path),
            // To open a named pipe would wait for a writer.
            _ => return Err(Problem::new(path.as_path(), "this is no regular file")),
        }
    }
    found.sort();
    Ok(found)
}

pub(super) fn has_schema_extension(path: &Path) -> bool {
    File::is_yaml(path)
        || path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("json"))
}

/// The path without `.`, and with `..` applied where that is possible.
pub fn normalize(path: &Path) -> PathBuf {
    let mut normal = PathBuf::new();
    for component in path.components() {
        match component {
            Component::CurDir => {}
            Component::ParentDir if normal.file_name().is_some() => _ = normal.pop(),
            other => normal.push(other),
        }
    }
    normal
}

pub fn absolute(path: &Path) -> PathBuf {
    normalize(&std::path::absolute(Path::new(".").join(path)).unwrap_or_else(|_| path.into()))
}

pub(super) fn file_uri(path: &Path) -> String {
    const ESCAPED: &AsciiSet =
        &NON_ALPHANUMERIC.remove(b'-').remove(b'.').remove(b'_').remove(b'~');
    let path = absolute(path);
    let parts = path.components().filter(|part| *part != Component::RootDir);
    parts.fold("file://".to_owned(), |uri, part| {
        format!("{uri}/{}", utf8_percent_encode(&part.as_os_str().to_string_lossy(), ESCAPED))
    })
}

pub(super) fn decoded(text: &str) -> String {
    percent_decode_str(text).decode_utf8_lossy().into_owned()
}

/// The path for what follows `file:`, unless that names another host.
pub(super) fn path_of_file_uri(rest: &str) -> Option<PathBuf> {
    let path =
        rest.strip_prefix("//").map_or(rest, |rest| rest.strip_prefix("localhost").unwrap_or(rest));
    let without_root = path.strip_prefix('/').filter(|path| !path.starts_with('/'))?;
    Some(decoded(if cfg!(windows) { without_root } else { path }).into())
}
