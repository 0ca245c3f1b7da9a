//! A description as rustdoc. Its Markdown is parsed and written anew, so that only what is harmless
//! stays: no doctest, HTML, image or link to a Rust item can come of it.

use pulldown_cmark::{CodeBlockKind, Event, OffsetIter, Options, Parser, Tag, TagEnd};
use typetight_runtime::__private::printable;

use super::markdown::long_code;

const WIDTH: usize = 88;
/// Lists and quotes within one another lose their marks from here on.
const MAX_DEPTH: usize = 6;
/// The characters that start markup within a line.
const MARKUP: &str = "\\`*[]<>|~&";

/// The blocks of a description.
pub(super) fn prose(text: &str) -> Vec<String> {
    let events = Parser::new_ext(text, Options::ENABLE_TABLES).into_offset_iter();
    let blocks = Writer { source: text, events }.blocks(0);
    if is_harmless(&blocks) { blocks } else { vec![fenced(text)] }
}

/// Reads the result as rustdoc will. Pieces that are harmless each may join into something else, as
/// two code spans do when nothing is left between them.
fn is_harmless(blocks: &[String]) -> bool {
    const END: &str = "end";
    if !blocks.iter().any(|block| block.contains(['`', '<', '[']) || block.contains("    ")) {
        return true;
    }
    let text = format!("{}\n\n{END}", blocks.join("\n\n"));
    let options =
        Options::ENABLE_TABLES | Options::ENABLE_FOOTNOTES | Options::ENABLE_STRIKETHROUGH;
    let events = Vec::from_iter(Parser::new_ext(&text, options));
    let is_tame = |event: &Event<'_>| match event {
        Event::Start(Tag::CodeBlock(kind)) => *kind == CodeBlockKind::Fenced("text".into()),
        Event::Start(Tag::Link { dest_url, .. }) => url(dest_url).is_some(),
        Event::Start(Tag::Image { .. }) | Event::Html(_) | Event::InlineHtml(_) => false,
        _ => true,
    };
    // A block that is left open would swallow the docs that follow.
    events.iter().all(is_tame)
        && events.ends_with(&[Event::Text(END.into()), Event::End(TagEnd::Paragraph)])
}

/// As `text`, whatever its language, so that rustdoc never runs it.
fn fenced(code: &str) -> String {
    let lines =
        code.trim_end().lines().map(|line| printable(line.replace('\t', "    ").trim_end()));
    let text = Vec::from_iter(lines).join("\n");
    let longest_run = text.split(|character| character != '`').map(str::len).max();
    let fence = "`".repeat(longest_run.unwrap_or(0).max(2) + 1);
    if text.is_empty() { text } else { format!("{fence}text\n{text}\n{fence}") }
}

struct Writer<'a> {
    source: &'a str,
    events: OffsetIter<'a>,
}

impl Writer<'_> {
    /// The blocks up to the end of the one that holds them.
    fn blocks(&mut self, depth: usize) -> Vec<String> {
        let mut blocks = Vec::new();
        // A table cell and an item of a tight list have words with no paragraph around them.
        let mut words = Words::default();
        while let Some((event, range)) = self.events.next() {
            let is_escaped = self.source[..range.start].ends_with('\\');
            match words.add(event, is_escaped) {
                Some(Event::Start(tag)) => {
                    blocks.push(wrapped(words.take()));
                    blocks.push(self.block(tag, depth));
                }
                Some(Event::End(_)) => break,
                _ => {}
            }
        }
        blocks.push(wrapped(words.take()));
        blocks.retain(|block| !block.is_empty());
        blocks
    }

    fn block(&mut self, tag: Tag<'_>, depth: usize) -> String {
        match tag {
            Tag::CodeBlock(_) => self.code_block(),
            Tag::Heading { level, .. } => match self.blocks(depth).concat().replace('\n', " ") {
                text if text.is_empty() => text,
                text => format!("{} {text}", "#".repeat(level as usize)),
            },
            Tag::List(first) if depth < MAX_DEPTH => self.list(first, depth + 1),
            Tag::BlockQuote(_) if depth < MAX_DEPTH => {
                indented(&self.blocks(depth + 1).join("\n\n"), "> ", "> ")
            }
            Tag::Table(_) => self.table(),
            _ => self.blocks(depth).join("\n\n"),
        }
    }

    fn list(&mut self, first: Option<u64>, depth: usize) -> String {
        let mut items = Vec::new();
        while let Some((Event::Start(_), _)) = self.events.next() {
            let mark =
                first.map_or("- ".into(), |first| format!("{}. ", first + items.len() as u64));
            let item = self.blocks(depth).join("\n\n");
            items.extend(
                (!item.is_empty()).then(|| indented(&item, &mark, &" ".repeat(mark.len()))),
            );
        }
        items.join(if items.iter().any(|item| item.contains("\n\n")) { "\n\n" } else { "\n" })
    }

    fn code_block(&mut self) -> String {
        let mut text = String::new();
        while let Some((Event::Text(part), _)) = self.events.next() {
            text += &part;
        }
        fenced(&text)
    }

    fn table(&mut self) -> String {
        let mut lines = Vec::new();
        while let Some((Event::Start(_), _)) = self.events.next() {
            let mut cells = Vec::new();
            while let Some((Event::Start(_), _)) = self.events.next() {
                let cell = self.blocks(MAX_DEPTH).concat().replace('\n', " ");
                cells.push(cell.replace("\\|", "|").replace('|', "\\|"));
            }
            lines.push(format!("| {} |", cells.join(" | ")));
            lines.extend((lines.len() == 1).then(|| "| --- ".repeat(cells.len()) + "|"));
        }
        lines.join("\n")
    }
}

/// Markdown in pieces that a line may end between.
#[derive(Default)]
struct Words {
    words: Vec<String>,
    /// Text that is not yet escaped. The parser hands it over in parts, which may split a URL.
    text: String,
    /// What closes each link that is open.
    links: Vec<String>,
}

impl Words {
    /// Returns the event if it is no part of a line.
    fn add<'e>(&mut self, event: Event<'e>, is_escaped: bool) -> Option<Event<'e>> {
        match event {
            Event::Text(text) => {
                // More likely a regular expression or a path than an escape of Markdown.
                let keeps_backslash =
                    is_escaped && text.starts_with(['.', '^', '$', '?', '{', '/']);
                self.text.extend([if keeps_backslash { "\\" } else { "" }, &text]);
            }
            Event::InlineHtml(tag) if tag.starts_with("<br") => self.text.push(' '),
            Event::Html(text) | Event::InlineHtml(text) => self.text += &text,
            Event::SoftBreak | Event::HardBreak => self.text.push(' '),
            Event::Code(text) => self.markup(&long_code(&text)),
            Event::Start(Tag::Emphasis) | Event::End(TagEnd::Emphasis) => self.markup("*"),
            Event::Start(Tag::Strong) | Event::End(TagEnd::Strong) => self.markup("**"),
            Event::Start(Tag::Link { dest_url, .. } | Tag::Image { dest_url, .. }) => {
                let is_kept = self.links.is_empty() && url(&dest_url) == Some(&*dest_url);
                if is_kept {
                    // After a `!` it would be an image.
                    self.markup(if self.text.ends_with('!') { " [" } else { "[" });
                }
                self.links.push(if is_kept { format!("]({dest_url})") } else { String::new() });
            }
            Event::End(TagEnd::Link | TagEnd::Image) => {
                self.markup(&self.links.last().cloned().unwrap_or_default());
                self.links.pop();
            }
            other => return Some(other),
        }
        None
    }

    fn markup(&mut self, markup: &str) {
        let is_in_link = self.links.iter().any(|close| !close.is_empty());
        let escape = if is_in_link { escaped } else { with_urls_marked };
        let text = std::mem::take(&mut self.text);
        let mut pieces = text.split(char::is_whitespace).map(escape);
        let first = self.words.pop().unwrap_or_default() + &pieces.next().unwrap_or_default();
        self.words.extend([first].into_iter().chain(pieces));
        self.words.last_mut().into_iter().for_each(|last| last.push_str(markup));
    }

    fn take(&mut self) -> Vec<String> {
        self.markup("");
        self.words.drain(..).filter(|word| !word.is_empty()).collect()
    }
}

/// The web address that the text starts with.
fn url(text: &str) -> Option<&str> {
    let is_in_url =
        |character: char| character.is_ascii_graphic() && !"<>\"`\\()[]".contains(character);
    let end = text.find(|character| !is_in_url(character)).unwrap_or(text.len());
    Some(&text[..end]).filter(|url| url.starts_with("http://") || url.starts_with("https://"))
}

/// rustdoc wants a URL marked as one.
fn with_urls_marked(mut word: &str) -> String {
    let mut marked = String::new();
    while let Some((start, url)) =
        word.match_indices("http").find_map(|(start, _)| Some((start, url(&word[start..])?)))
    {
        let url = url.trim_end_matches(['.', ',', ';', '\'']);
        marked += &format!("{}<{url}>", escaped(&word[..start]));
        word = &word[start + url.len()..];
    }
    marked + &escaped(word)
}

fn escaped(word: &str) -> String {
    let mut escaped = String::new();
    for character in printable(word).chars() {
        let opens_emphasis = character == '_' && !escaped.ends_with(char::is_alphanumeric);
        escaped.extend((opens_emphasis || MARKUP.contains(character)).then_some('\\'));
        escaped.push(character);
    }
    escaped
}

fn wrapped(words: Vec<String>) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if line.len() + word.len() < WIDTH => line.extend([" ", &word]),
            _ => lines.push(starting_a_line(&word)),
        }
    }
    lines.join("\n")
}

/// At the start of a line, more characters have a meaning: headings, lists and rules.
fn starting_a_line(word: &str) -> String {
    let (digits, rest) = word.split_at(word.bytes().take_while(u8::is_ascii_digit).count());
    let is_markup = if digits.is_empty() {
        rest.starts_with(['#', '-', '+', '=']) || rest.bytes().all(|byte| byte == b'*')
    } else {
        rest == "." || rest == ")"
    };
    if is_markup { format!("{digits}\\{rest}") } else { word.to_owned() }
}

fn indented(text: &str, first: &str, others: &str) -> String {
    let margins = [first].into_iter().chain(std::iter::repeat(others));
    let lines = margins
        .zip(text.lines())
        .map(|(margin, line)| format!("{margin}{line}").trim_end().to_owned());
    Vec::from_iter(lines).join("\n")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn harmless_markdown_stays() {
        for text in [
            "**Prefix:** a *b* `c[0]` max_steps, see [the guide](https://a.org/b#c).",
            "## Usage",
            "- one\n- two",
            "1. one\n\n   - inner\n\n2. two",
            "> quoted",
            "| a | b |\n| --- | --- |\n| `x\\|y` | 2 |",
            "```text\nlet a =\n    1;\n```",
        ] {
            assert_eq!(prose(text), [text]);
        }
    }

    #[test]
    fn pieces_that_would_join_into_markup_are_shown_as_they_were_written() {
        for text in ["999999999. a\n1. b\n\n   panic!()", "`a`[](x)``b`<img src=x>``"] {
            assert_eq!(prose(text), [fenced(text)]);
        }
    }

    #[test]
    fn nothing_else_stays_markup() {
        for (text, expected) in [
            ("```rust\npanic!()\n```", "```text\npanic!()\n```"),
            ("    indented", "```text\nindented\n```"),
            ("~~~\n```\nx\n~~~", "````text\n```\nx\n````"),
            ("See [x], [`Vec`] and <b>", r"See \[x\], \[`Vec`\] and \<b\>"),
            ("<script>\nalert(1)</script>", r"\<script\> alert(1)\</script\>"),
            ("[a](javascript:b) [c](/docs) [d](Vec)", "a c d"),
            ("![a](https://a.org/b.png)", "[a](https://a.org/b.png)"),
            ("(https://a.org/b_c_).", "(<https://a.org/b_c_>)."),
            (r"matches \d+\.\d+ or *.json", r"matches \\d+\\.\\d+ or \*.json"),
            ("a ``` b ~~~ \u{202e}", r"a \`\`\` b \~\~\~ \\u202e"),
        ] {
            assert_eq!(prose(text), [expected]);
        }
        assert_eq!(long_code("a`b\n"), r"`` a`b\n ``");
    }
}
