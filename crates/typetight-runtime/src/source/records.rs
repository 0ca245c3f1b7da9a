//! Cutting a stream into documents, so that memory holds one at a time.

use std::io::{BufRead, BufReader, Chain, Cursor, Read};

use super::{read_all, too_large, without_bom};
use crate::error::Error;
use crate::limits::MAX_FILE_BYTES;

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
    Ended,
}

impl<R: Read> Records<R> {
    pub fn new(reader: R, framing: Framing) -> Self {
        let reader = BufReader::with_capacity(64 << 10, Cursor::new(Vec::new()).chain(reader));
        Self { reader, framing, lines: 0, next_start: None, state: State::Fresh }
    }

    /// Lines cannot be cut from UTF-16 or UTF-32, so such a stream is decoded whole.
    fn start(&mut self) -> Result<(), Error> {
        let mut head = Vec::new();
        let (decoded, reader) = self.reader.get_mut().get_mut();
        reader.take(4).read_to_end(&mut head).map_err(|cause| Error::io("read", &cause))?;
        *decoded.get_mut() = match head.contains(&0) {
            true => read_all(head.chain(reader))?.into_bytes(),
            false => head.strip_prefix("\u{feff}".as_bytes()).unwrap_or(&head).to_vec(),
        };
        Ok(())
    }

    /// Appends a line, and returns its length.
    fn line(&mut self, bytes: &mut Vec<u8>) -> Result<usize, Error> {
        let room = (MAX_FILE_BYTES + 1).saturating_sub(bytes.len() as u64);
        let read = self.reader.by_ref().take(room).read_until(b'\n', bytes);
        let length = read.map_err(|cause| Error::io("read", &cause))?;
        self.lines += usize::from(length > 0);
        if bytes.len() as u64 > MAX_FILE_BYTES { Err(too_large("document")) } else { Ok(length) }
    }

    /// The bytes of the next document, and the lines before it.
    fn cut(&mut self) -> Result<Option<(Vec<u8>, usize)>, Error> {
        if std::mem::replace(&mut self.state, State::Reading) == State::Fresh {
            self.start()?;
        }
        let mut bytes = self.next_start.take().unwrap_or_default();
        let mut earlier_lines = self.lines - usize::from(!bytes.is_empty());
        let mut has_content = has_yaml_content(&bytes);
        loop {
            let start = bytes.len();
            if self.line(&mut bytes)? == 0 {
                return Ok(has_content.then_some((bytes, earlier_lines)));
            }
            let line = &bytes[start..];
            match self.framing {
                Framing::JsonLines if line.trim_ascii_start().is_empty() => {
                    bytes.clear();
                    earlier_lines = self.lines;
                }
                Framing::Yaml if !has_content => has_content = has_yaml_content(line),
                Framing::Yaml if after_marker(line, b"---").is_some() => {
                    self.next_start = Some(bytes.split_off(start));
                    return Ok(Some((bytes, earlier_lines)));
                }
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

/// A document that is not text is an error of its own. After any other error the stream ends.
impl<R: Read> Iterator for Records<R> {
    type Item = Result<Record, Error>;

    fn next(&mut self) -> Option<Self::Item> {
        if self.state == State::Ended {
            return None;
        }
        let cut = self.cut().inspect_err(|_| self.state = State::Ended).transpose()?;
        Some(cut.and_then(|(bytes, earlier_lines)| {
            let mut text = String::from_utf8(bytes).map_err(|error| {
                super::encoding::not_utf8(error.as_bytes(), error.utf8_error())
                    .after_lines(earlier_lines)
            })?;
            // Concatenated files each bring a byte order mark.
            text.drain(..text.len() - without_bom(&text).len());
            if self.framing == Framing::JsonLines {
                text.truncate(text.trim_ascii_end().len());
            }
            Ok(Record { text, earlier_lines })
        }))
    }
}
