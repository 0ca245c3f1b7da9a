//! A table as text, which costs a generated crate next to nothing to compile.
//!
//! ```text
//! file "order.json" id none
//!
//! "#" = {
//!     type ["object"]
//!     properties [
//!         "count" { type ["integer"] minimum inclusive 1 }
//!         "buyer" { ref "#/$defs/Person" }
//!     ]
//! }
//! ```
//!
//! A subschema stands within the one that holds it, and has an [address](crate::schema::SchemaRef)
//! before it only where its place does not imply that. An address alone refers to one. So no line
//! depends on what comes before it, and one more property is one more line.

mod operands;
mod parser;
mod writer;

pub use parser::read_table;
pub use writer::TableWriter;

use crate::pattern::Pattern;
use crate::schema::Keyword;
use crate::text::push_token;

/// It comes before the keywords of a subschema whose values no message may show.
const SECRET: &str = "secret";

/// Where the subschemas of a keyword stand in its own subschema, in the order of its `children`.
fn child_pointers(keyword: &Keyword, patterns: &[Pattern]) -> Vec<String> {
    let own = format!("/{}", keyword.name());
    let below = |token: &str| {
        let mut pointer = own.clone();
        push_token(&mut pointer, token);
        pointer
    };
    match keyword {
        Keyword::PrefixItems(list)
        | Keyword::AllOf(list)
        | Keyword::AnyOf(list)
        | Keyword::OneOf(list) => (0..list.len()).map(|index| below(&index.to_string())).collect(),
        Keyword::Properties(all) => all.keys().map(|key| below(key)).collect(),
        Keyword::DependentSchemas(all) => all.iter().map(|(key, _)| below(key)).collect(),
        Keyword::PatternProperties(all) => {
            all.iter().map(|(pattern, _)| below(&patterns[pattern.0].source)).collect()
        }
        Keyword::If { then, otherwise, .. } => {
            [Some(own), then.map(|_| "/then".into()), otherwise.map(|_| "/else".into())]
                .into_iter()
                .flatten()
                .collect()
        }
        other => other.children().iter().map(|_| own.clone()).collect(),
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schema::{NodeId, with_label};

    #[test]
    fn a_table_reads_back_as_it_was_written() {
        let text = r##"file "a.json" id "urn:a"

"#" = {
    type ["object" "null"]
    properties [
        "a/b ~" { enum [1.0 {"a":[]}] minimum exclusive -1.5 ref "#/$defs/x" }
        "n" { secret allOf ["#/properties/n/format ~implied" = { maximum inclusive 255 }] }
    ]
    if condition { required [] } then none otherwise { false }
}

"#/$defs/x" = { pattern "^[0-9_]{2,}" steps [run ["0-9" "_"] 2 to none] }
"##;
        let table = read_table(text, &[]);
        let address = |node: NodeId| {
            let own = &table.subschemas[node.0];
            with_label(&format!("#{}", own.pointer), &own.label)
        };
        let addresses = Vec::from_iter((0..table.subschemas.len()).map(NodeId).map(address));
        assert_eq!(addresses[1], "#/properties/a~1b ~0");
        assert_eq!(addresses[5], "#/else");

        let mut writer = TableWriter::new(&table, &address);
        writer.file("a.json", Some("urn:a"));
        (0..table.subschemas.len()).for_each(|node| writer.subschema(NodeId(node)));
        assert_eq!(writer.take().trim_start(), text);
    }
}
