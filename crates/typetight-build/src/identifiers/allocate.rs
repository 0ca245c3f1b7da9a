//! Distinct names for things that may want the same one: types, fields, variants and modules alike.

use std::collections::HashSet;

use typetight_schema::words::snake;

use super::case::Case;

/// Something that wants a name. Of two that want the same, the one with the lesser claim gets it.
#[derive(Clone)]
pub struct Request<C> {
    pub case: Case,
    /// The name that the user has given it.
    pub chosen: Option<String>,
    /// The name that it has in the lock.
    pub locked: Option<String>,
    /// The names that the rules give it, best first. There is at least one.
    pub wishes: Vec<String>,
    pub claim: C,
    /// Text that sets it apart from all others, and that no edit elsewhere changes.
    pub identity: String,
}

impl<C> Request<C> {
    pub fn new(case: Case, wishes: Vec<String>, claim: C, identity: String) -> Self {
        Self { case, chosen: None, locked: None, wishes, claim, identity }
    }

    /// The name that it gets if there is no lock, and nothing else wants that.
    pub fn favourite(&self) -> &str {
        self.chosen.as_ref().unwrap_or(&self.wishes[0])
    }

    /// When all its wishes are taken: its first with ever more of the words that its identity ends in
    /// and that lacks. Only identical requests need a number.
    fn last_resorts(&self) -> impl Iterator<Item = String> {
        let wish = &self.wishes[0];
        let said = snake(wish);
        let words = self.identity.split(|character: char| !character.is_alphanumeric());
        let words = words.filter(|word| !word.is_empty()).map(snake);
        let words = Vec::from_iter(words.filter(|word| !said.contains(word) && !is_keyword(word)));
        let suffixes = (0..words.len()).rev().map(move |start| words[start..].join(" "));
        let suffixes = suffixes.chain((2_u64..).map(|number| number.to_string()));
        suffixes.map(|suffix| self.case.with_suffix(wish, &suffix))
    }
}

/// Whether a word of an address is one of JSON Schema's, which says nothing of the value.
fn is_keyword(word: &str) -> bool {
    matches!(
        word,
        "properties" | "defs" | "definitions" | "components" | "schemas" | "json" | "yaml"
    )
}

/// A distinct name for each request, whatever their order, and none that is `taken`.
///
/// Chosen names are given out first, then locked ones, and then each first wish. Only then does a
/// request fall back on another, so that it never takes what a third one wanted most.
pub fn allocate<C: Ord>(requests: &[Request<C>], mut taken: HashSet<String>) -> Vec<String> {
    let mut waiting = Vec::from_iter(0..requests.len());
    waiting.sort_by_key(|&index| {
        let Request { claim, identity, .. } = &requests[index];
        (claim, identity.len(), identity)
    });
    let mut names = vec![String::new(); requests.len()];
    let mut grant = |index: usize, name: &String| {
        let is_free = taken.insert(name.clone());
        if is_free {
            names[index].clone_from(name);
        }
        is_free
    };
    waiting.retain(|&index| !requests[index].chosen.iter().any(|name| grant(index, name)));
    waiting.retain(|&index| !requests[index].locked.iter().any(|name| grant(index, name)));
    waiting.retain(|&index| !grant(index, &requests[index].wishes[0]));
    waiting.retain(|&index| !requests[index].wishes.iter().any(|name| grant(index, name)));
    waiting.retain(|&index| !requests[index].last_resorts().any(|name| grant(index, &name)));
    names
}

#[cfg(test)]
mod tests {
    use super::*;

    fn request(claim: u8, wishes: &str) -> Request<u8> {
        Request::new(
            Case::Pascal,
            wishes.split(' ').map(String::from).collect(),
            claim,
            wishes.into(),
        )
    }

    #[test]
    fn the_user_wins_over_the_lock_and_that_over_the_rules() {
        let by_rules = request(0, "State RootState");
        let locked = Request { locked: Some("State".into()), ..request(1, "DoorState") };
        let chosen = Request { chosen: Some("State".into()), ..request(2, "GateState") };
        let pair = [by_rules.clone(), locked.clone()];
        assert_eq!(allocate(&pair, HashSet::new()), ["RootState", "State"]);
        let all = [by_rules, locked, chosen];
        assert_eq!(allocate(&all, HashSet::new()), ["RootState", "DoorState", "State"]);
    }

    #[test]
    fn no_fallback_takes_a_first_wish_in_any_order() {
        let mut requests = [request(0, "A"), request(1, "A B C"), request(2, "B")];
        assert_eq!(allocate(&requests, HashSet::new()), ["A", "C", "B"]);
        requests.reverse();
        assert_eq!(allocate(&requests, HashSet::new()), ["B", "C", "A"]);
    }

    #[test]
    fn requests_that_are_all_alike_still_get_distinct_names() {
        let names = allocate(&vec![request(0, "A"); 5], HashSet::from(["A".into()]));
        assert_eq!(HashSet::<_>::from_iter(&names).len(), 5);
        assert_eq!(names[..2], ["A2", "A3"]);
    }
}
