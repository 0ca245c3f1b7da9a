//! From the arguments to documents, one at a time.

use std::collections::{HashSet, VecDeque};
use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};

use indicatif::ProgressBar;
use typetight_runtime::__private::source::{
    Framing, Record, Records, Tree, empty_input, open, read_all,
};
use typetight_runtime::{Error as Refusal, MAX_FILE_BYTES};
use typetight_schema::load::{Disk, Entry, Files, absolute};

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

/// The file, or those below the folder. Hidden ones and the schema itself are passed over.
pub fn files(path: &Path, schema: &Path) -> Result<Vec<PathBuf>, Problem> {
    if !path.is_dir() {
        return Ok(vec![path.into()]);
    }
    let (mut found, mut left_out) = (Vec::new(), Vec::new());
    // Links are followed, so a folder can be met again.
    let mut visited = HashSet::new();
    let mut folders = VecDeque::from([path.to_owned()]);
    while let Some(folder) = folders.pop_front() {
        if folder.canonicalize().is_ok_and(|real| !visited.insert(real)) {
            continue;
        }
        let mut entries = Disk.list(&folder)?;
        entries.sort_by(|left, right| left.path.cmp(&right.path));
        for Entry { path, is_folder } in entries {
            let is_document = by_extension(&path).is_some() && absolute(&path) != absolute(schema);
            match path.metadata() {
                _ if path.file_name().is_some_and(|name| name.as_encoded_bytes()[0] == b'.') => {}
                // Real folders come first, so that a file is reported under its own path.
                _ if is_folder => folders.push_front(path),
                Ok(target) if target.is_dir() => folders.push_back(path),
                Ok(target) if is_document && !target.is_file() => left_out.push(
                    Problem::new(path.as_path(), "this is no regular file, and is not checked")
                        .with_remedy("to read from it, name it as an argument"),
                ),
                _ if is_document => found.push(path),
                Err(_) => left_out.push(Problem::new(path.as_path(), "this link leads nowhere")),
                Ok(_) => {}
            }
        }
    }
    warn(&left_out);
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
    let mut reader = match reader {
        Ok(reader) => io::BufReader::new(progress.wrap_read(reader)),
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
        (length > 0 && (start as u64) < MAX_FILE_BYTES)
            .then(|| line.replace(['\u{feff}', '\u{fffd}', '\0'], "").trim().to_owned())
    });
    let mut lines = lines.filter(|line| !line.is_empty()).peekable();
    let has_comment = lines.peek().is_some_and(|line| line.starts_with('#'));
    let Some(first) = lines.find(|line| !line.starts_with('#')) else { return Syntax::Yaml };
    let is_record = |line: String| line.starts_with('{') && Tree::from_json(&line).is_ok();
    match first.starts_with(['{', '[']) {
        _ if !has_comment && Tree::from_json(&first).is_ok() => Syntax::Jsonl,
        _ if first.starts_with("//") || first.starts_with("/*") => Syntax::Jsonc,
        _ if is_toml(&first) => Syntax::Toml,
        _ if has_comment => Syntax::Yaml,
        true if first.len() > 1 && lines.take(LINES - 1).any(is_record) => Syntax::Jsonl,
        true => Syntax::Json,
        false => Syntax::Yaml,
    }
}

/// Whether a line starts as only TOML does: with `key =`, or as a `[table]` that is no JSON.
fn is_toml(line: &str) -> bool {
    let parses = |text: &str| toml::de::DeTable::parse(text).is_ok();
    match line.starts_with('[') {
        true => parses(line) && Tree::from_json(line).is_err(),
        false => line.split_once('=').is_some_and(|(key, _)| parses(&format!("{key}= 0"))),
    }
}
