//! `anyOf` and `oneOf`, and finding the branch that a refused value was meant for.

use std::cmp::Reverse;

use super::place::{Node, Path, Seen, Site};
use super::{Evaluation, scalars};
use crate::Violation;
use crate::compare::equal;
use crate::json::{AsJson, Constant, Json};
use crate::schema::{Keyword, Schema, Types};
use crate::text::{alternatives, describe, quoted};

/// The most subschemas that are looked at to judge one branch.
const FIT_BUDGET: usize = 200;

/// How well a value fits a branch, judged by its top level.
struct Fit {
    /// The types that the branch could accept.
    types: Types,
    /// The values that the branch lists, if the value is not among them.
    constants: Option<Vec<Constant>>,
    /// A property with listed values that the value misses: its index, and those values.
    wrong_tag: Option<(usize, Vec<Constant>)>,
    /// Properties that hold one of their listed values.
    right_tags: usize,
    /// Declared properties that are present, less those that are missing or unknown.
    score: isize,
}

impl Evaluation {
    pub(super) fn any_of(
        &mut self,
        branches: &'static [&'static Schema],
        site: Site<'_, '_>,
        mut seen: Option<&mut Seen>,
    ) -> bool {
        let mut valid = false;
        for branch in branches {
            valid |= self.probe(branch, site.node, seen.as_deref_mut());
            if valid && seen.is_none() {
                break;
            }
        }
        valid || self.no_branch_fits(branches, site, seen)
    }

    pub(super) fn one_of(
        &mut self,
        branches: &'static [&'static Schema],
        site: Site<'_, '_>,
        mut seen: Option<&mut Seen>,
    ) -> bool {
        let mut fitting = (0..branches.len())
            .filter(|&index| self.probe(branches[index], site.node, seen.as_deref_mut()));
        match (fitting.next(), fitting.next()) {
            (Some(_), None) => true,
            (Some(first), Some(second)) => self.fail(site, || {
                let found = describe(site.node.json);
                format!("expected exactly one alternative to fit, found {found}, which fits both {first} and {second}")
            }),
            (None, _) => self.no_branch_fits(branches, site, seen),
        }
    }

    #[inline(never)]
    fn no_branch_fits(
        &mut self,
        branches: &'static [&'static Schema],
        site: Site<'_, '_>,
        seen: Option<&mut Seen>,
    ) -> bool {
        let Site { node, path: Some(path), .. } = site else { return false };
        let fits: Vec<Fit> =
            branches.iter().map(|branch| self.fit(branch, node, &mut { FIT_BUDGET })).collect();
        let (best, whole) = merge(fits, node);
        if !whole.types.overlaps(Types::of(node.json))
            && whole.types != Types::NONE
            && whole.constants.is_none()
        {
            return self.report(site, |path| scalars::wrong_type(site, path, whole.types));
        }
        match (&best[..], whole.constants, whole.wrong_tag) {
            ([_, _, ..], Some(allowed), _) => {
                self.report(site, |_| scalars::wrong_constant(site, path, node.json, &allowed))
            }
            ([_, _, ..], _, Some((index, allowed))) => self.report(site, |_| {
                let (key, tag) = &node.children()[index];
                scalars::wrong_constant(site, &Path::Key(path, key), tag.json, &allowed)
            }),
            _ => match missing_alternatives(&best, branches, node)
                .or_else(|| missing_tag(&best, branches, node))
            {
                Some(message) => self.fail(site, || message),
                None => match best.first() {
                    Some(&index) => self.schema(branches[index], node, site.path, seen),
                    None => self.fail(site, || {
                        format!("expected no value here, found {}", describe(node.json))
                    }),
                },
            },
        }
    }

    fn fit(&mut self, schema: &'static Schema, node: &Node<'_>, budget: &mut usize) -> Fit {
        let mut fit = Fit::NEUTRAL;
        if *budget == 0 {
            return fit;
        }
        *budget -= 1;
        let is_object = matches!(node.json, Json::Object(_));
        for keyword in schema.keywords {
            match keyword {
                Keyword::False => fit.types = Types::NONE,
                Keyword::Type(types) => fit.types = fit.types.and(*types),
                Keyword::Const(constant) => fit.expect(std::slice::from_ref(constant), node),
                Keyword::Enum(constants) => fit.expect(constants, node),
                Keyword::Ref(target) => fit.add(self.fit(target, node, budget)),
                Keyword::AllOf(parts) => {
                    parts.iter().for_each(|part| fit.add(self.fit(part, node, budget)))
                }
                Keyword::AnyOf(branches) | Keyword::OneOf(branches) => {
                    fit.add(
                        merge(
                            branches.iter().map(|branch| self.fit(branch, node, budget)).collect(),
                            node,
                        )
                        .1,
                    );
                }
                Keyword::Properties(properties) => {
                    for (key, property) in *properties {
                        let Some(index) = node.find(key) else { continue };
                        let valid = self.probe(property, &node.children()[index].1, None);
                        fit.score += if valid { 3 } else { 2 };
                        match listed_values(property) {
                            Some(_) if valid => fit.right_tags += 1,
                            Some(allowed) => {
                                _ = fit.wrong_tag.get_or_insert_with(|| (index, allowed.to_vec()))
                            }
                            None => {}
                        }
                    }
                }
                Keyword::Required(keys) if is_object => {
                    fit.score += keys
                        .iter()
                        .map(|key| if node.find(key).is_some() { 1 } else { -1 })
                        .sum::<isize>();
                }
                Keyword::AdditionalProperties(rest) if is_object && rest.is_false() => {
                    fit.score -= node
                        .children()
                        .iter()
                        .filter(|child| !self.declares(schema, child.0))
                        .count() as isize;
                }
                Keyword::Items(items) if matches!(node.json, Json::Array(_)) => {
                    for (_, item) in node.children().iter().take(8) {
                        let item_fit = self.fit(items, item, budget);
                        fit.score += if item_fit.types.overlaps(Types::of(item.json)) {
                            1 + item_fit.score
                        } else {
                            -1
                        };
                    }
                }
                _ => {}
            }
        }
        fit
    }
}

impl Fit {
    const NEUTRAL: Self =
        Self { types: Types::ALL, constants: None, wrong_tag: None, right_tags: 0, score: 0 };

    fn expect(&mut self, allowed: &[Constant], node: &Node<'_>) {
        let types = allowed
            .iter()
            .fold(Types::NONE, |types, constant| types.or(Types::of(constant.as_json())));
        self.types = self.types.and(types);
        if !allowed.iter().any(|constant| equal(constant.as_json(), node.json)) {
            self.constants = Some(allowed.to_vec());
        }
    }

    /// Adds a schema that applies as well.
    fn add(&mut self, other: Self) {
        self.types = self.types.and(other.types);
        self.constants = self.constants.take().or(other.constants);
        self.wrong_tag = self.wrong_tag.take().or(other.wrong_tag);
        self.right_tags += other.right_tags;
        self.score += other.score;
    }
}

/// The branches that are the best candidates, and the fit of the union as a whole.
fn merge(fits: Vec<Fit>, node: &Node<'_>) -> (Vec<usize>, Fit) {
    let types = fits.iter().fold(Types::NONE, |types, fit| types.or(fit.types));
    let of_right_type = |index: &usize| fits[*index].types.overlaps(Types::of(node.json));
    let mut best: Vec<usize> = (0..fits.len()).filter(of_right_type).collect();
    if best.is_empty() {
        best = (0..fits.len()).collect();
    }
    let constants = pooled(best.iter().map(|&index| fits[index].constants.as_deref()));
    let tag = best.first().and_then(|&index| fits[index].wrong_tag.as_ref()).map(|tag| tag.0);
    let wrong_tag = tag.zip(pooled(best.iter().map(|&index| {
        fits[index]
            .wrong_tag
            .as_ref()
            .filter(|wrong| Some(wrong.0) == tag)
            .map(|wrong| wrong.1.as_slice())
    })));
    let rank = |index: usize| {
        let fit = &fits[index];
        let tags = fit.right_tags as isize * 2 - isize::from(fit.wrong_tag.is_some());
        (fit.constants.is_none(), tags.signum(), fit.wrong_tag.is_none(), fit.score)
    };
    best.sort_by_key(|&index| Reverse(rank(index)));
    let Some(&first) = best.first() else { return (best, Fit { types, ..Fit::NEUTRAL }) };
    if constants.is_none() && wrong_tag.is_none() {
        best.retain(|&index| rank(index) == rank(first));
    }
    (
        best,
        Fit {
            types,
            constants,
            wrong_tag,
            right_tags: fits[first].right_tags,
            score: fits[first].score,
        },
    )
}

/// All the values, if every branch lists some.
fn pooled<'a>(lists: impl Iterator<Item = Option<&'a [Constant]>>) -> Option<Vec<Constant>> {
    Some(lists.collect::<Option<Vec<_>>>()?.concat()).filter(|values| !values.is_empty())
}

fn listed_values(schema: &'static Schema) -> Option<&'static [Constant]> {
    schema.keywords.iter().find_map(|keyword| match keyword {
        Keyword::Const(constant) => Some(std::slice::from_ref(constant)),
        Keyword::Enum(constants) => Some(*constants),
        Keyword::Ref(target) => listed_values(target),
        _ => None,
    })
}

/// The message if several branches fit equally well and each only requires one more property.
fn missing_alternatives(best: &[usize], branches: &[&Schema], node: &Node<'_>) -> Option<String> {
    let missing = |&index: &usize| match branches[index].keywords {
        [Keyword::Required(keys)] => {
            match keys.iter().filter(|key| node.find(key).is_none()).collect::<Vec<_>>()[..] {
                [key] => Some(quoted(key)),
                _ => None,
            }
        }
        _ => None,
    };
    let keys: Vec<String> = best.iter().map(missing).collect::<Option<_>>()?;
    (keys.len() > 1)
        .then(|| format!("missing one of the properties {}", alternatives(keys.into_iter())))
}

/// The message if several branches fit equally well because the tag that they require is absent.
fn missing_tag(best: &[usize], branches: &[&'static Schema], node: &Node<'_>) -> Option<String> {
    let (&[first, _, ..], Json::Object(_)) = (best, node.json) else { return None };
    required_tags(branches[first]).into_iter().find_map(|(key, _)| {
        let values = |&index: &usize| {
            Some(required_tags(branches[index]).into_iter().find(|tag| tag.0 == key)?.1)
        };
        let allowed = pooled(best.iter().map(values)).filter(|_| node.find(key).is_none())?;
        let allowed = alternatives(allowed.iter().map(scalars::spell));
        Some(format!("missing required property {}, such as {allowed}", quoted(key)))
    })
}

/// The required properties that list their values.
fn required_tags(schema: &'static Schema) -> Vec<(&'static str, &'static [Constant])> {
    let is_required = |key: &&str| {
        schema
            .keywords
            .iter()
            .any(|keyword| matches!(keyword, Keyword::Required(keys) if keys.contains(key)))
    };
    let tags = schema.keywords.iter().flat_map(|keyword| match keyword {
        Keyword::Ref(target) => required_tags(target),
        Keyword::Properties(properties) => properties
            .iter()
            .filter(|(key, _)| is_required(key))
            .filter_map(|(key, property)| Some((*key, listed_values(property)?)))
            .collect(),
        _ => Vec::new(),
    });
    tags.collect()
}

/// Says why a `then` or `else` applies, where its condition looks at just one property.
pub(super) fn name_condition(violations: &mut [Violation], condition: &Schema, node: &Node<'_>) {
    for violation in violations.iter_mut().filter(|violation| violation.help().is_none()) {
        let key = match condition.keywords {
            [Keyword::Properties([(key, _)])] => key,
            [Keyword::Properties([(key, _)]), Keyword::Required([required])]
            | [Keyword::Required([required]), Keyword::Properties([(key, _)])]
                if key == required =>
            {
                key
            }
            _ => return,
        };
        let found =
            node.find(key).map_or("absent".into(), |index| describe(node.children()[index].1.json));
        violation.set_help(format!("this rule applies because {} is {found}", quoted(key)));
    }
}

/// The message for a value that fits the schema under `not`.
pub(super) fn forbidden(schema: &Schema, node: &Node<'_>) -> String {
    match (schema.keywords, node.json) {
        ([Keyword::Required([key])], Json::Object(_)) => {
            format!("property {} is not allowed here", quoted(key))
        }
        ([Keyword::Required(keys)], Json::Object(_)) if !keys.is_empty() => {
            let keys: Vec<String> = keys.iter().map(|key| quoted(key)).collect();
            format!("the properties {} are not allowed together", keys.join(" and "))
        }
        _ => format!(
            "expected a value that the schema under \"not\" refuses, found {}",
            describe(node.json)
        ),
    }
}
