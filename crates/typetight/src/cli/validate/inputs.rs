//! From the arguments to documents, one at a time.

use std::collections::HashSet;
use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};

use indicatif::ProgressBar;
use typetight_runtime::__private::source::{
    Framing, Record, Records, Tree, empty_input, in_utf8, open, read_all,
};
use typetight_runtime::{Error as Refusal, MAX_FILE_BYTES};
use typetight_schema::load::absolute;
use walkdir::WalkDir;

use crate::Problem;
use crate::cli::warn;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Syntax {
    Json,
    Jsonc,
    Jsonl,
    Yaml,
    Toml,
}

type Documents<'a> = Box<dyn Iterator<Item = Result<Record, Refusal>> + 'a>;

fn by_extension(path: &Path) -> Option<Syntax> {
    Some(match path.extension()?.to_str()?.to_lowercase().as_str() {
        "json" => Syntax::Json,
        "jsonc" => Syntax::Jsonc,
        "jsonl" | "ndjson" => Syntax::Jsonl,
        "yaml" | "yml" => Syntax::Yaml,
        "toml" => Syntax::Toml,
        _ => return None,
    })
}

/// The file, or those below the folder, hidden ones too. The schema itself is passed over.
pub fn files(path: &Path, schema: &Path) -> Result<Vec<PathBuf>, Problem> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    // Links are followed, so a folder can be met again. A real one comes first, so that a file is
    // reported under its own path.
    let mut visited = HashSet::new();
    let walk = WalkDir::new(path)
        .follow_links(true)
        .sort_by_key(|entry| (entry.path_is_symlink(), entry.file_name().to_owned()));
    let entries = walk.into_iter().filter_entry(|entry| {
        !entry.file_type().is_dir()
            || (entry.file_name() != ".git" && visited.insert(entry.path().canonicalize().ok()))
    });
    let mut found = Vec::new();
    let mut left_out = Vec::new();
    for entry in entries {
        let entry = match entry {
            Ok(entry) => entry,
            Err(error) => {
                let place = error.path().unwrap_or(path);
                match error.io_error() {
                    Some(_) if place.is_symlink() && by_extension(place).is_some() => {
                        found.push(place.into())
                    }
                    Some(_) if place.is_symlink() => {
                        left_out.push(Problem::new(place, "this link leads nowhere"))
                    }
                    Some(cause) => return Err(Problem::io(place, "list the folder", cause)),
                    // It leads back to a folder that is being walked.
                    None => {}
                }
                continue;
            }
        };
        let file = entry.path();
        if entry.file_type().is_dir() || absolute(file) == absolute(schema) {
            continue;
        }
        if by_extension(file).is_none() {
            left_out.push(
                Problem::new(file, "this file has no known extension, and is not checked")
                    .with_remedy("to check it, name it as an argument"),
            );
        } else if !entry.file_type().is_file() {
            left_out.push(
                Problem::new(file, "this is no regular file, and is not checked")
                    .with_remedy("to read from it, name it as an argument"),
            );
        } else {
            found.push(entry.into_path());
        }
    }
    warn(&Problem::folded_across_files(left_out));
    found.sort();
    Ok(found)
}

/// Whether reading it comes to an end without waiting for anyone.
pub fn is_stored(path: &Path) -> bool {
    path != Path::new("-") && !path.metadata().is_ok_and(|own| !own.is_file())
}

/// Calls a function whenever the reader may have to wait.
struct Announced<R, F>(R, F);

impl<R: Read, F: Fn()> Read for Announced<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.1();
        self.0.read(buffer)
    }
}

pub fn documents<'a>(
    path: &Path,
    given: Option<Syntax>,
    progress: &ProgressBar,
    before_waiting: &'a dyn Fn(),
) -> (Syntax, Documents<'a>) {
    let reader: Result<Box<dyn Read>, Refusal> = match path.to_str() {
        Some("-") => Ok(Box::new(Announced(io::stdin(), before_waiting))),
        _ if is_stored(path) => open(path).map(|file| Box::new(file) as _),
        _ => open(path).map(|file| Box::new(Announced(file, before_waiting)) as _),
    };
    let mut reader = match reader.and_then(|reader| in_utf8(progress.wrap_read(reader))) {
        Ok(reader) => io::BufReader::new(reader),
        Err(error) => return (Syntax::Json, Box::new([Err(error)].into_iter())),
    };
    let mut head = Vec::new();
    let syntax = given.or(by_extension(path)).unwrap_or_else(|| by_content(&mut reader, &mut head));
    let reader = io::Cursor::new(head).chain(reader);
    let documents: Documents<'a> = match syntax {
        Syntax::Jsonl => Box::new(Records::new(reader, Framing::JsonLines)),
        Syntax::Yaml => {
            let mut records = Records::new(reader, Framing::Yaml);
            Box::new(
                [records.next().unwrap_or_else(|| Err(empty_input("")))].into_iter().chain(records),
            )
        }
        Syntax::Json | Syntax::Jsonc | Syntax::Toml => {
            Box::new([read_all(reader).map(|text| Record { text, earlier_lines: 0 })].into_iter())
        }
    };
    (syntax, documents)
}

/// For input without a name to go by. JSON Lines have a whole value on one of their first lines.
fn by_content(reader: &mut impl BufRead, head: &mut Vec<u8>) -> Syntax {
    const LONGEST_LINE: u64 = 1 << 20;
    const LINES: usize = 3;
    let lines = std::iter::from_fn(|| {
        let start = head.len();
        // A failure shows again when the rest is read.
        let length = reader.take(LONGEST_LINE).read_until(b'\n', head).unwrap_or(0);
        let line = String::from_utf8_lossy(&head[start..]);
        (length > 0 && (start as u64) < MAX_FILE_BYTES).then(|| line.trim().to_owned())
    });
    let mut lines = lines.filter(|line| !line.is_empty()).peekable();
    let has_comment = lines.peek().is_some_and(|line| line.starts_with('#'));
    let Some(first) = lines.find(|line| !line.starts_with('#')) else { return Syntax::Yaml };
    let is_record = |line: String| line.starts_with('{') && Tree::from_json(&line).is_ok();
    if first.starts_with("//") || first.starts_with("/*") {
        return Syntax::Jsonc;
    }
    if is_toml(&first) {
        return Syntax::Toml;
    }
    if has_comment {
        return Syntax::Yaml;
    }
    if Tree::from_json(&first).is_ok() {
        return Syntax::Jsonl;
    }
    if !first.starts_with(['{', '[']) {
        return Syntax::Yaml;
    }
    if first.len() > 1 && lines.take(LINES - 1).any(is_record) {
        Syntax::Jsonl
    } else {
        Syntax::Json
    }
}

/// Whether a line starts as only TOML does: with `key =`, or as a `[table]` that is no JSON.
fn is_toml(line: &str) -> bool {
    let parses = |text: &str| toml::de::DeTable::parse(text).is_ok();
    if line.starts_with('[') {
        return parses(line) && Tree::from_json(line).is_err();
    }
    line.split_once('=').is_some_and(|(key, _)| parses(&format!("{key}= 0")))
}
