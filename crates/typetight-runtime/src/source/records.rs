//! Cutting a stream into documents, so that memory holds one at a time.

use std::io::{BufRead, BufReader, Chain, Cursor, Read};

use super::encoding::{is_utf8, not_utf8};
use super::{read_all, too_large};
use crate::error::Error;
use crate::limits::MAX_FILE_BYTES;

const BYTE_ORDER_MARK: &[u8] = "\u{feff}".as_bytes();

#[derive(Clone, Copy, PartialEq)]
pub enum Framing {
    JsonLines,
    Yaml,
}

/// The text of one document, and how many lines come before it.
pub struct Record {
    pub text: String,
    pub earlier_lines: usize,
}

pub struct Records<R> {
    reader: BufReader<Chain<Cursor<Vec<u8>>, R>>,
    framing: Framing,
    lines: usize,
    /// The `---` that ended the document before.
    next_start: Option<Vec<u8>>,
    state: State,
}

#[derive(PartialEq)]
enum State {
    Fresh,
    Reading,
    /// Within a document that was over the limit, in the middle of a line or not.
    Skipping {
        is_within_line: bool,
    },
    Ended,
}

/// The stream as UTF-8, without its byte order mark.
pub fn in_utf8(mut reader: impl Read) -> Result<impl Read, Error> {
    Ok(decoded_head(&mut reader)?.chain(reader))
}

/// The first bytes. Lines cannot be cut from UTF-16 or UTF-32, so such a stream is decoded whole.
fn decoded_head(reader: &mut impl Read) -> Result<Cursor<Vec<u8>>, Error> {
    let mut head = Vec::new();
    reader.take(4).read_to_end(&mut head).map_err(|cause| Error::io("read", &cause))?;
    if !is_utf8(&head) {
        return Ok(Cursor::new(read_all(head.chain(reader))?.into_bytes()));
    }
    Ok(Cursor::new(head.strip_prefix(BYTE_ORDER_MARK).unwrap_or(&head).to_vec()))
}

impl<R: Read> Records<R> {
    pub fn new(reader: R, framing: Framing) -> Self {
        let reader = BufReader::with_capacity(64 << 10, Cursor::new(Vec::new()).chain(reader));
        Self { reader, framing, lines: 0, next_start: None, state: State::Fresh }
    }

    fn start(&mut self) -> Result<(), Error> {
        let (head, reader) = self.reader.get_mut().get_mut();
        *head = decoded_head(reader)?;
        Ok(())
    }

    /// Appends a line, or as much of it as passes the limit, and returns its length.
    fn line(&mut self, bytes: &mut Vec<u8>, is_between: bool) -> Result<usize, Error> {
        let start = bytes.len();
        let read = self.reader.by_ref().take(MAX_FILE_BYTES + 1).read_until(b'\n', bytes);
        let length = read.map_err(|cause| self.failed(&cause))?;
        self.lines += usize::from(length > 0);
        // Files that were joined each bring a byte order mark. In YAML it may not stand within a
        // document, so it is dropped only where one can begin.
        if let Some(rest) = bytes[start..].strip_prefix(BYTE_ORDER_MARK)
            && (is_between || after_marker(rest, b"---").is_some() || !has_yaml_content(rest))
        {
            bytes.drain(start..start + BYTE_ORDER_MARK.len());
        }
        Ok(length)
    }

    fn failed(&mut self, cause: &std::io::Error) -> Error {
        self.state = State::Ended;
        Error::io("read", cause)
    }

    fn check_size(&mut self, bytes: &[u8], earlier_lines: usize) -> Result<(), Error> {
        if bytes.len() as u64 <= MAX_FILE_BYTES {
            return Ok(());
        }
        self.state = State::Skipping { is_within_line: !bytes.ends_with(b"\n") };
        Err(too_large(&format!("document at line {}", earlier_lines + 1)))
    }

    /// Passes over the rest of a document that was too large.
    fn skip(&mut self, mut is_within_line: bool) -> Result<(), Error> {
        loop {
            if is_within_line {
                self.reader.skip_until(b'\n').map_err(|cause| self.failed(&cause))?;
            }
            let mut line = Vec::new();
            if self.framing == Framing::JsonLines
                || self.line(&mut line, false)? == 0
                || after_marker(&line, b"...").is_some()
            {
                return Ok(());
            }
            if after_marker(&line, b"---").is_some() {
                self.next_start = Some(line);
                return Ok(());
            }
            is_within_line = !line.ends_with(b"\n");
        }
    }

    /// The bytes of the next document, and the lines before it.
    fn cut(&mut self) -> Result<Option<(Vec<u8>, usize)>, Error> {
        let is_first = self.state == State::Fresh;
        match std::mem::replace(&mut self.state, State::Reading) {
            State::Fresh => self.start().inspect_err(|_| self.state = State::Ended)?,
            State::Skipping { is_within_line } => self.skip(is_within_line)?,
            State::Reading | State::Ended => {}
        }
        let mut bytes = self.next_start.take().unwrap_or_default();
        let mut earlier_lines = self.lines - usize::from(!bytes.is_empty());
        let mut has_content = has_yaml_content(&bytes);
        self.check_size(&bytes, earlier_lines)?;
        loop {
            let start = bytes.len();
            if self.line(&mut bytes, !has_content)? == 0 {
                // In a stream with nothing else, a `---` starts a document, which is null.
                let mut lines = bytes.split(|&byte| byte == b'\n');
                let is_document = has_content
                    || (is_first && lines.any(|line| after_marker(line, b"---").is_some()));
                return Ok(is_document.then_some((bytes, earlier_lines)));
            }
            let line = &bytes[start..];
            if self.framing == Framing::Yaml && has_content && after_marker(line, b"---").is_some()
            {
                self.next_start = Some(bytes.split_off(start));
                return Ok(Some((bytes, earlier_lines)));
            }
            self.check_size(&bytes, earlier_lines)?;
            match self.framing {
                Framing::JsonLines if line.trim_ascii_start().is_empty() => {
                    bytes.clear();
                    earlier_lines = self.lines;
                }
                Framing::Yaml if !has_content => has_content = has_yaml_content(line),
                Framing::Yaml if after_marker(line, b"...").is_none() => {}
                Framing::JsonLines | Framing::Yaml => return Ok(Some((bytes, earlier_lines))),
            }
        }
    }
}

/// At the start of a line these always mark a document, even within a block scalar.
fn after_marker<'a>(line: &'a [u8], marker: &[u8]) -> Option<&'a [u8]> {
    line.strip_prefix(marker).filter(|rest| rest.first().is_none_or(u8::is_ascii_whitespace))
}

fn has_yaml_content(line: &[u8]) -> bool {
    let rest = after_marker(line, b"---").or(after_marker(line, b"...")).unwrap_or(line);
    !line.starts_with(b"%") && rest.trim_ascii_start().first().is_some_and(|&first| first != b'#')
}

/// A document that is too large, or is not text, is an error of its own. A failure to read ends the
/// stream.
impl<R: Read> Iterator for Records<R> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.state == State::Ended {
            return None;
        }
        let cut = self.cut().transpose()?;
        Some(cut.and_then(|(bytes, earlier_lines)| {
            let mut text = String::from_utf8(bytes).map_err(|error| {
                not_utf8(error.as_bytes(), error.utf8_error()).after_lines(earlier_lines)
            })?;
            if self.framing == Framing::JsonLines {
                text.truncate(text.trim_ascii_end().len());
            }
            Ok(Record { text, earlier_lines })
        }))
    }
}
