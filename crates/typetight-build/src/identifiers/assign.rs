//! Distinct names for things that may want the same one.
//!
//! A name depends only on the place of what it names. When two want the same name, the loser gets
//! a suffix made from its own identity, never a counter, so an unrelated edit renames nothing.

use std::collections::HashSet;

use typetight_schema::{digest, words};

use super::case::Case;

/// Who wins a name that several want.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Rank {
    /// The user asked for it.
    Chosen,
    Root,
    Definition,
    Derived,
    /// A part or a combination of subschemas.
    Auxiliary,
    /// A type that several places share, each of which has a name of its own for it.
    Shared,
}

/// Something that wants a name.
pub struct Request {
    /// The names that it would like, best first.
    pub candidates: Vec<String>,
    /// A lower rank wins a tie.
    pub rank: Rank,
    /// Text that sets it apart from all others.
    pub identity: String,
}

impl Request {
    /// For a key or a string value. It wins a tie if it is already spelled like its name.
    pub fn for_text(text: &str, case: Case, chosen: Option<&str>) -> Self {
        let plain = case.identifier(text);
        let rank = match chosen {
            Some(_) => Rank::Chosen,
            None if plain == text => Rank::Definition,
            None => Rank::Derived,
        };
        let candidates = chosen
            .map(str::to_owned)
            .into_iter()
            .chain([plain, case.identifier(&words::spelled_out(text))])
            .collect();
        Self { candidates, rank, identity: text.to_owned() }
    }

    /// Adds a name that says how the text is capitalised, to tell `z` from `Z` without a hash.
    /// `words` is the text as its edition respells it.
    pub fn tell_by_case(&mut self, text: &str, words: &str, case: Case) {
        let style = match (text.contains(char::is_lowercase), text.contains(char::is_uppercase)) {
            (_, false) => "lower",
            (false, true) => "upper",
            _ if text.starts_with(char::is_uppercase) => "pascal",
            _ => "camel",
        };
        self.candidates.push(case.identifier(&format!("{words} {style}")));
    }
}

/// A distinct name for each request, whatever their order.
pub fn assign(requests: &[Request], case: Case, reserved: &[&str]) -> Vec<String> {
    let mut order: Vec<usize> = (0..requests.len()).collect();
    order.sort_by_key(|&index| {
        (requests[index].rank, requests[index].identity.len(), &requests[index].identity)
    });
    let mut taken: HashSet<String> = reserved.iter().map(|name| (*name).to_owned()).collect();
    let mut names = vec![String::new(); requests.len()];
    let mut round = 0;
    while !order.is_empty() {
        order.retain(|&index| {
            let Request { candidates, identity, .. } = &requests[index];
            names[index] = candidates.get(round).cloned().unwrap_or_else(|| {
                let attempt = round - candidates.len();
                let hash = digest(identity);
                let suffix = match attempt {
                    0 => format!("{:04x}", (hash >> 24) as u16),
                    1 => format!("{hash:016x}"),
                    _ => format!("{hash:016x}{attempt}x{index}"),
                };
                case.with_suffix(&candidates[0], &suffix)
            });
            !taken.insert(names[index].clone())
        });
        round += 1;
    }
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    fn names(texts: &[&str], case: Case) -> Vec<String> {
        assign(
            &texts.iter().map(|text| Request::for_text(text, case, None)).collect::<Vec<_>>(),
            case,
            &["Self"],
        )
    }

    #[test]
    fn any_text_gets_a_readable_name() {
        assert_eq!(
            names(&["shelf-id", "shelf_id", "self", "", "_", "2nd", "$ref", "名前"], Case::Snake),
            [
                "shelf_dash_id",
                "shelf_id",
                "self_",
                "empty",
                "underscore",
                "n2nd",
                "ref_",
                "ming_qian"
            ]
        );
        assert_eq!(
            names(&["+", "<=", "c", "c++", "1.5", "15", "-1", "1", "self", "A1"], Case::Pascal),
            [
                "Plus",
                "LessEquals",
                "C",
                "CPlusPlus",
                "N1_5",
                "N15",
                "Minus1",
                "N1",
                "SelfValue",
                "A1"
            ]
        );
    }

    #[test]
    fn order_and_bystanders_change_no_name() {
        let first = names(&["aB", "a_b", "A_B"], Case::Snake);
        let second = names(&["other", "A_B", "a_b", "aB"], Case::Snake);
        assert_eq!([&first[0], &first[1], &first[2]], [&second[3], &second[2], &second[1]]);
        assert_eq!(first.iter().collect::<HashSet<_>>().len(), 3);
    }
}
