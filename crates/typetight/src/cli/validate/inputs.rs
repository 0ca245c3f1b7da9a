//! From the arguments to documents, one at a time.

use std::io::{self, BufRead, Read};
use std::path::{Path, PathBuf};

use indicatif::ProgressBar;
use typetight_runtime::__private::source::{
    Framing, Record, Records, Tree, empty_input, open, read_all,
};
use typetight_runtime::Error as Refusal;
use typetight_schema::load::{Disk, Files, absolute};

use crate::Problem;

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
pub enum Syntax {
    Json,
    Jsonl,
    Yaml,
    Toml,
}

type Documents = Box<dyn Iterator<Item = Result<Record, Refusal>>>;

fn by_extension(path: &Path) -> Option<Syntax> {
    Some(match path.extension()?.to_str()?.to_lowercase().as_str() {
        "json" => Syntax::Json,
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
    let mut found = Vec::new();
    for entry in Disk.list(path)? {
        match entry.path.file_name() {
            Some(name) if name.as_encoded_bytes().starts_with(b".") => {}
            _ if entry.is_folder => found.extend(files(&entry.path, schema)?),
            _ if by_extension(&entry.path).is_some()
                && absolute(&entry.path) != absolute(schema) =>
            {
                found.push(entry.path)
            }
            _ => {}
        }
    }
    found.sort();
    Ok(found)
}

pub fn documents(
    path: &Path,
    given: Option<Syntax>,
    progress: &ProgressBar,
) -> (Syntax, Documents) {
    let reader: Result<Box<dyn Read>, Refusal> = match path == Path::new("-") {
        true => Ok(Box::new(io::stdin())),
        false => open(path).map(|file| Box::new(file) as Box<dyn Read>),
    };
    let mut reader = match reader {
        Ok(reader) => io::BufReader::new(progress.wrap_read(reader)),
        Err(error) => return (Syntax::Json, Box::new([Err(error)].into_iter())),
    };
    let mut head = Vec::new();
    let syntax = given.or(by_extension(path)).unwrap_or_else(|| by_content(&mut reader, &mut head));
    let reader = io::Cursor::new(head).chain(reader);
    let documents: Documents = match syntax {
        Syntax::Jsonl => Box::new(Records::new(reader, Framing::JsonLines)),
        Syntax::Yaml => {
            let mut records = Records::new(reader, Framing::Yaml);
            Box::new(
                [records.next().unwrap_or_else(|| Err(empty_input("")))].into_iter().chain(records),
            )
        }
        Syntax::Json | Syntax::Toml => {
            Box::new([read_all(reader).map(|text| Record { text, earlier_lines: 0 })].into_iter())
        }
    };
    (syntax, documents)
}

/// For input without a name to go by. JSON Lines have a whole value on one of their first lines.
fn by_content(reader: &mut impl BufRead, head: &mut Vec<u8>) -> Syntax {
    const LINES: usize = 3;
    for _ in 0..LINES {
        // A failure shows again when the rest is read.
        let _ = reader.take(1 << 20).read_until(b'\n', head);
    }
    let text = String::from_utf8_lossy(head).replace(['\u{feff}', '\u{fffd}', '\0'], "");
    let mut lines = text.lines().filter(|line| !line.trim().is_empty()).peekable();
    if lines.clone().find(|line| !line.starts_with('#')).is_some_and(is_toml) {
        return Syntax::Toml;
    }
    let is_bracketed = lines.peek().is_some_and(|first| first.trim_start().starts_with(['{', '[']));
    match lines.next() {
        Some(first) if Tree::from_json(first).is_ok() => Syntax::Jsonl,
        Some(first)
            if is_bracketed
                && first.trim().len() > 1
                && lines.any(|line| line.starts_with('{') && Tree::from_json(line).is_ok()) =>
        {
            Syntax::Jsonl
        }
        _ if is_bracketed => Syntax::Json,
        _ => Syntax::Yaml,
    }
}

/// Whether a line starts as only TOML does: with `key =`, or as a `[table]` that is no JSON.
fn is_toml(line: &str) -> bool {
    let is_key = |key: &str| {
        key.starts_with(char::is_alphabetic)
            && key.chars().all(|own| own.is_alphanumeric() || "-_.".contains(own))
    };
    match line.starts_with('[') {
        true => {
            line.trim_end().ends_with(']')
                && is_key(line.trim_end().trim_matches(['[', ']']))
                && Tree::from_json(line).is_err()
        }
        false => line.split_once('=').is_some_and(|(key, _)| is_key(key.trim())),
    }
}
