//! Writing generated files, and comparing them with what is there. Both work from the same list of
//! changes, so a check cannot disagree with a run.

use std::collections::BTreeMap;
use std::io::{ErrorKind, Read};
use std::path::{Path, PathBuf};
use std::{fmt, fs};

use typetight_runtime::__private::source::without_bom;
use typetight_runtime::__private::{STAGED_EXTENSION, Staged, printable};
use typetight_schema::load::{Disk, Files};
use typetight_schema::{Error, Problem};

use crate::emit::MARKER;

/// A generated file that is not as it should be.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Change {
    path: PathBuf,
    old: Option<String>,
    new: Option<String>,
}

/// What is wrong with a generated file.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub enum ChangeKind {
    /// It is not there.
    Missing,
    /// It differs, because it or a schema was edited.
    Stale,
    /// No schema gives rise to it any more.
    Leftover,
}

impl Change {
    /// What it takes for the file to hold this text, if anything.
    pub(crate) fn to(path: PathBuf, text: &str) -> Result<Option<Self>, Problem> {
        let old = read(&path)?;
        Ok((old.as_deref() != Some(text)).then(|| Self { path, old, new: Some(text.to_owned()) }))
    }

    /// The file.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What is wrong with it.
    pub fn kind(&self) -> ChangeKind {
        match (&self.old, &self.new) {
            (None, _) => ChangeKind::Missing,
            (_, None) => ChangeKind::Leftover,
            _ => ChangeKind::Stale,
        }
    }
}

/// The file and its state, and for a stale one the start of a diff.
impl fmt::Display for Change {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        const SHOWN_LINES: usize = 24;
        let path = printable(&self.path.display().to_string());
        let (Some(old), Some(new)) = (&self.old, &self.new) else {
            return write!(
                formatter,
                "{path} is {}",
                if self.old.is_none() { "missing" } else { "left over" }
            );
        };
        write!(formatter, "{path} is out of date")?;
        let diff = similar::TextDiff::configure()
            .timeout(std::time::Duration::from_secs(2))
            .diff_lines(old, new);
        let diff = diff.unified_diff().context_radius(1).to_string();
        for line in diff.lines().take(SHOWN_LINES) {
            // The bar keeps a CI runner from taking a line for a command.
            write!(formatter, "\n  | {}", printable(&line.chars().take(160).collect::<String>()))?;
        }
        match diff.lines().count().saturating_sub(SHOWN_LINES) {
            0 => Ok(()),
            more => write!(formatter, "\n  | … and {more} more lines"),
        }
    }
}

/// How `folder` differs from `files`, whose paths are relative to it.
pub fn changes(folder: &Path, files: &BTreeMap<PathBuf, String>) -> Result<Vec<Change>, Error> {
    let mut changes = Vec::new();
    for (name, new) in files {
        changes.extend(Change::to(folder.join(name), new)?);
    }
    for path in files_below(&folder.join("src"))?.into_iter().filter(|path| is_own(path)) {
        if !path.strip_prefix(folder).is_ok_and(|name| files.contains_key(name)) {
            changes.push(Change { old: read(&path)?, path, new: None });
        }
    }
    changes.sort_by(|a, b| a.path.cmp(&b.path));
    Ok(changes)
}

/// Refuses to write over a crate that someone else wrote. In a crate of ours, a file without the
/// marker is one that was edited.
pub fn check_ownership(folder: &Path, changes: &[Change]) -> Result<(), Error> {
    if [folder.join("Cargo.toml"), folder.join("src/lib.rs")].iter().any(|path| is_own(path)) {
        return Ok(());
    }
    let foreign =
        changes.iter().filter(|change| change.kind() == ChangeKind::Stale && !is_own(&change.path));
    let problem = |change: &Change| {
        Problem::new(change.path(), "codegen did not write this file, and will not overwrite it")
            .with_remedy("move it away, or set another `path` under [crate] in typetight.toml")
    };
    Error::check(foreign.map(problem).collect())
}

/// Waits until no other run holds the file, and holds it until the result is dropped. The system
/// lets go of it when a run is killed. Where files cannot be locked, runs are not kept apart.
pub fn lock(path: &Path) -> Option<fs::File> {
    fs::File::open(path).ok().filter(|file| file.lock().is_ok())
}

/// Removes what a run that was killed left of its work.
pub fn remove_staged(folder: &Path) {
    let below = files_below(&folder.join("src")).unwrap_or_default();
    let beside = Disk.list(folder).unwrap_or_default().into_iter().map(|entry| entry.path);
    for path in below.into_iter().chain(beside) {
        if path.extension().is_some_and(|extension| extension == STAGED_EXTENSION) {
            remove_with_empty_folder(&path);
        }
    }
}

/// Makes all the changes or none. Every new file is written under another name first, and if one
/// then cannot be moved into place, those before it are put back.
pub fn apply(changes: &[Change]) -> Result<(), Error> {
    let stage = |Change { path, new, .. }: &Change| {
        let write = |new: &String| {
            path.parent().map_or(Ok(()), fs::create_dir_all)?;
            Staged::write(path, new.as_bytes())
        };
        let staged = new.as_ref().map(write).transpose();
        staged.map_err(|cause| Problem::io(path, "write the file", &cause))
    };
    let commit = |(done, staged): (usize, Option<Staged>)| {
        let path = &changes[done].path;
        staged.map_or_else(|| fs::remove_file(path), Staged::commit).map_err(|cause| {
            for Change { path, old, .. } in &changes[..done] {
                let _ =
                    old.as_ref().map_or_else(|| fs::remove_file(path), |old| fs::write(path, old));
            }
            Problem::io(path, "replace the file", &cause)
        })
    };
    let staged: Result<Vec<Option<Staged>>, Problem> = changes.iter().map(stage).collect();
    let applied = staged.and_then(|staged| staged.into_iter().enumerate().try_for_each(commit));
    // Only a folder that is empty goes.
    let absent = changes.iter().filter(|change| !change.path.exists());
    absent.filter_map(|change| change.path.parent()).for_each(|folder| _ = fs::remove_dir(folder));
    Ok(applied?)
}

/// Writes one file, whole or not at all, unless it already holds the text.
pub fn write_file(path: &Path, text: &str) -> Result<(), Error> {
    // A device or a pipe cannot be read back or replaced.
    if path.exists() && !path.is_file() {
        return fs::write(path, text)
            .map_err(|cause| Problem::io(path, "write the file", &cause).into());
    }
    let path = fs::canonicalize(path).unwrap_or_else(|_| path.into());
    apply(Change::to(path, text)?.as_slice())
}

/// Refuses to write a module over a file that someone else wrote.
pub fn check_module_ownership(path: &Path) -> Result<(), Problem> {
    let text = if path.is_file() { read(path)?.unwrap_or_default() } else { String::new() };
    // A licence may have been put above the header.
    let mut comments =
        text.lines().map(without_bom).take_while(|line| line.is_empty() || line.starts_with("//"));
    if text.trim().is_empty() || comments.any(|line| line.contains(MARKER)) {
        return Ok(());
    }
    Err(Problem::new(path, "typetight did not write this file, and will not overwrite it")
        .with_remedy("name another file, or delete this one"))
}

pub fn is_same_file(first: &Path, second: &Path) -> bool {
    fs::canonicalize(first)
        .is_ok_and(|first| fs::canonicalize(second).is_ok_and(|second| first == second))
}

/// The text with LF line endings, since git may have checked it out with CRLF.
fn read(path: &Path) -> Result<Option<String>, Problem> {
    match fs::read(path) {
        Ok(bytes) => Ok(Some(String::from_utf8_lossy(&bytes).replace("\r\n", "\n"))),
        Err(cause) if cause.kind() == ErrorKind::NotFound => Ok(None),
        Err(cause) => Err(Problem::io(path, "read the file", &cause)),
    }
}

fn files_below(folder: &Path) -> Result<Vec<PathBuf>, Problem> {
    let mut found = Vec::new();
    for entry in if folder.is_dir() { Disk.list(folder)? } else { Vec::new() } {
        if entry.is_folder {
            found.extend(files_below(&entry.path)?);
        } else {
            found.push(entry.path);
        }
    }
    Ok(found)
}

/// A copy under another extension, such as an editor's backup, is not ours.
fn is_own(path: &Path) -> bool {
    let mut head = Vec::new();
    path.is_file()
        && path.extension().is_some_and(|extension| {
            ["rs", "jsonc", "toml"].iter().any(|known| extension == *known)
        })
        && fs::File::open(path).and_then(|file| file.take(64).read_to_end(&mut head)).is_ok()
        && String::from_utf8_lossy(&head).trim_start_matches(['/', '#', ' ']).starts_with(MARKER)
}

/// Tidying up, so failures do not matter.
fn remove_with_empty_folder(path: &Path) {
    let _ = fs::remove_file(path);
    let _ = path.parent().map(fs::remove_dir);
}
