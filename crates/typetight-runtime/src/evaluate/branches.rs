//! `anyOf` and `oneOf`, and finding the branch that a refused value was meant for.

use std::cmp::Reverse;

use serde_json::Value;

use super::place::{Node, Seen, Site};
use super::{Evaluation, messages};
use crate::schema::{Keyword, NodeId, Schema, Types};
use crate::text::{Path, alternatives, quoted};
use crate::view::{AsJson, Json, equal};

/// The most subschemas that are looked at to judge one branch.
const FIT_BUDGET: usize = 200;

/// How well a value fits a branch, judged by its top level.
struct Fit<'t> {
    /// The types that the branch could accept.
    types: Types,
    /// The values that the branch lists, if the value is not among them.
    constants: Option<Vec<&'t Value>>,
    /// A property with listed values that the value misses: its index, and those values.
    wrong_tag: Option<(usize, Vec<&'t Value>)>,
    /// Properties that hold one of their listed values.
    right_tags: usize,
    /// Declared properties that are present, less those that are missing or unknown.
    score: isize,
}

impl Evaluation<'_> {
    pub(super) fn any_of(
        &mut self,
        branches: &[NodeId],
        site: Site<'_, '_>,
        mut seen: Option<&mut Seen>,
    ) -> bool {
        let mut valid = false;
        for index in site.schema.candidates(site.keyword, site.node.json) {
            valid |= self.probe(site.schema.child(branches[index]), site.node, seen.as_deref_mut());
            if valid && seen.is_none() {
                break;
            }
        }
        valid || self.no_branch_fits(branches, site, seen)
    }

    pub(super) fn one_of(
        &mut self,
        branches: &[NodeId],
        site: Site<'_, '_>,
        mut seen: Option<&mut Seen>,
    ) -> bool {
        let mut fitting = site.schema.candidates(site.keyword, site.node.json).filter(|&index| {
            self.probe(site.schema.child(branches[index]), site.node, seen.as_deref_mut())
        });
        match (fitting.next(), fitting.next()) {
            (Some(_), None) => true,
            (Some(first), Some(second)) => self.fail(site, || {
                let fitting = [first, second].map(|index| site.schema.child(branches[index]));
                rival_keys(fitting, site.node).unwrap_or_else(|| {
                    let found = site.node.json.describe();
                    format!(
                        "expected exactly one alternative to fit, found {found}, which fits both \
 {first} and {second}"
                    )
                })
            }),
            (None, _) => self.no_branch_fits(branches, site, seen),
        }
    }

    #[inline(never)]
    fn no_branch_fits(
        &mut self,
        branches: &[NodeId],
        site: Site<'_, '_>,
        seen: Option<&mut Seen>,
    ) -> bool {
        let Site { node, path: Some(path), .. } = site else { return false };
        let branches: Vec<Schema<'_>> = branches.iter().map(|&id| site.schema.child(id)).collect();
        let fits: Vec<Fit<'_>> =
            branches.iter().map(|&branch| self.fit(branch, node, &mut { FIT_BUDGET })).collect();
        let (best, whole) = merge(fits, node);
        if !whole.types.overlaps(Types::of(node.json))
            && whole.types != Types::NONE
            && whole.constants.is_none()
        {
            return self.report(site, |path| messages::wrong_type(site, path, whole.types));
        }
        match (&best[..], whole.constants, whole.wrong_tag) {
            ([_, _, ..], Some(allowed), _) => {
                self.report(site, |_| messages::wrong_value(site, path, node.json, &allowed))
            }
            ([_, _, ..], _, Some((index, allowed))) => self.report(site, |_| {
                let (key, tag) = node.members()[index];
                messages::wrong_value(site, &Path::Key(path, key), tag, &allowed)
            }),
            _ => match missing_alternatives(&best, &branches, node)
                .or_else(|| missing_tag(&best, &branches, node))
            {
                Some(message) => self.fail(site, || message),
                None => match best.first() {
                    Some(&index) => self.schema(branches[index], node, site.path, seen),
                    None => self.fail(site, || messages::nothing_expected(node.json)),
                },
            },
        }
    }

    /// The branch that a value takes `after` parts were left out, if it was meant for that `before`.
    pub(super) fn lasting_branch<'a>(
        &mut self,
        branches: &[Schema<'_>],
        before: &Node<'a>,
        after: &Node<'a>,
    ) -> Option<usize> {
        let [valid_before, valid_after] = [before, after]
            .map(|node| branches.iter().position(|&branch| self.probe(branch, node, None)));
        if valid_before.is_some() {
            return valid_after.filter(|_| valid_before == valid_after);
        }
        let [fits_before, fits_after] = [before, after].map(|node| {
            Vec::from_iter(
                branches.iter().map(|&branch| self.fit(branch, node, &mut { FIT_BUDGET })),
            )
        });
        let is_contender = |&index: &usize| {
            let fit = &fits_after[index];
            fit.types.overlaps(Types::of(after.json)) && fit.wrong_tag.is_none()
        };
        let contenders = Vec::from_iter((0..branches.len()).filter(is_contender));
        if let [only] = contenders[..] {
            return Some(only);
        }
        // The tag that would have told them apart is gone.
        if contenders.iter().filter(|&&index| fits_before[index].wrong_tag.is_some()).count() > 1 {
            return None;
        }
        let meant = merge(fits_before, before).0;
        let taken = valid_after.map_or_else(|| merge(fits_after, after).0, |index| vec![index]);
        meant.first().copied().filter(|_| meant == taken)
    }

    fn fit<'t>(&mut self, schema: Schema<'t>, node: &Node<'_>, budget: &mut usize) -> Fit<'t> {
        let mut fit = Fit::NEUTRAL;
        if *budget == 0 {
            return fit;
        }
        *budget -= 1;
        let is_object = matches!(node.json, Json::Object(_));
        for keyword in schema.keywords() {
            match keyword {
                Keyword::False => fit.types = Types::NONE,
                Keyword::Type(types) => fit.types = fit.types.and(*types),
                Keyword::Const(_) | Keyword::Enum(_) => {
                    fit.expect(keyword.values().unwrap_or_default(), node)
                }
                Keyword::Ref(_) | Keyword::AllOf(_) => {
                    for part in keyword.children() {
                        fit.add(self.fit(schema.child(part), node, budget));
                    }
                }
                Keyword::AnyOf(branches) | Keyword::OneOf(branches) => {
                    let fits = branches.iter().map(|&id| self.fit(schema.child(id), node, budget));
                    fit.add(merge(fits.collect(), node).1);
                }
                Keyword::Properties(properties) => {
                    for (key, property) in properties.iter() {
                        let Some(index) = node.find(key) else { continue };
                        let property = schema.child(*property);
                        let is_valid =
                            self.probe(property, &node.child(node.members()[index].1), None);
                        fit.score += if is_valid { 3 } else { 2 };
                        match property.listed_values() {
                            Some(_) if is_valid => fit.right_tags += 1,
                            Some(allowed) => {
                                _ = fit
                                    .wrong_tag
                                    .get_or_insert_with(|| (index, allowed.iter().collect()))
                            }
                            None => {}
                        }
                    }
                }
                Keyword::Required(keys) if is_object => {
                    fit.score +=
                        keys.iter().map(|key| if node.has(key) { 1 } else { -1 }).sum::<isize>();
                }
                Keyword::AdditionalProperties(rest) if schema.child(*rest).is_false() => {
                    let unknown = node.members().iter().filter(|member| !schema.declares(member.0));
                    fit.score -= unknown.count() as isize;
                }
                Keyword::Items(items) => {
                    let mut first = Vec::new();
                    node.json.for_each_item(|item| first.extend((first.len() < 8).then_some(item)));
                    for item in first {
                        let own = self.fit(schema.child(*items), &node.child(item), budget);
                        fit.score +=
                            if own.types.overlaps(Types::of(item)) { 1 + own.score } else { -1 };
                    }
                }
                // This only picks the branch to report on, so it may pass over keywords.
                _ => {}
            }
        }
        fit
    }
}

impl<'t> Fit<'t> {
    const NEUTRAL: Self =
        Self { types: Types::ALL, constants: None, wrong_tag: None, right_tags: 0, score: 0 };

    fn expect(&mut self, allowed: &'t [Value], node: &Node<'_>) {
        let types = allowed
            .iter()
            .fold(Types::NONE, |types, constant| types.or(Types::of(constant.as_json())));
        self.types = self.types.and(types);
        if !allowed.iter().any(|constant| equal(constant.as_json(), node.json)) {
            self.constants = Some(allowed.iter().collect());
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
fn merge<'t>(fits: Vec<Fit<'t>>, node: &Node<'_>) -> (Vec<usize>, Fit<'t>) {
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
fn pooled<'a, 't: 'a>(
    lists: impl Iterator<Item = Option<&'a [&'t Value]>>,
) -> Option<Vec<&'t Value>> {
    Some(lists.collect::<Option<Vec<_>>>()?.concat()).filter(|values| !values.is_empty())
}

/// The message if two branches fit, and each requires keys that the other does not.
fn rival_keys(branches: [Schema<'_>; 2], node: &Node<'_>) -> Option<String> {
    let [first, second] = branches.map(required_keys);
    let spell_apart = |keys: &[&String], others: &[&String]| {
        let apart = keys.iter().filter(|key| node.has(key) && !others.contains(key));
        let apart = Vec::from_iter(apart.map(|key| quoted(key)));
        if apart.is_empty() { None } else { Some(apart.join(" and ")) }
    };
    Some(format!(
        "expected either {} or {}, which exclude each other",
        spell_apart(&first, &second)?,
        spell_apart(&second, &first)?
    ))
}

fn required_keys(schema: Schema<'_>) -> Vec<&String> {
    let parts =
        Schema::closure(vec![schema], |keyword| keyword.conjuncts().unwrap_or_default().to_vec());
    let mut required = Vec::new();
    for keyword in parts.iter().flat_map(|part| part.keywords()) {
        if let Keyword::Required(keys) = keyword {
            required.extend(keys);
        }
    }
    required
}

/// The message if several branches fit equally well and each only requires one more property.
fn missing_alternatives(
    best: &[usize],
    branches: &[Schema<'_>],
    node: &Node<'_>,
) -> Option<String> {
    let missing = |&index: &usize| {
        let [Keyword::Required(keys)] = branches[index].keywords() else { return None };
        let mut absent = keys.iter().filter(|key| !node.has(key));
        absent.next().filter(|_| absent.next().is_none()).map(|key| quoted(key))
    };
    let keys: Vec<String> = best.iter().map(missing).collect::<Option<_>>()?;
    (keys.len() > 1)
        .then(|| format!("missing one of the properties {}", alternatives(keys.into_iter())))
}

/// The message if several branches fit equally well because the tag that they require is absent.
fn missing_tag(best: &[usize], branches: &[Schema<'_>], node: &Node<'_>) -> Option<String> {
    let (&[first, _, ..], Json::Object(_)) = (best, node.json) else { return None };
    required_tags(branches[first]).into_iter().filter(|tag| !node.has(tag.0)).find_map(
        |(key, _)| {
            let values = |&index: &usize| {
                Some(required_tags(branches[index]).into_iter().find(|tag| tag.0 == key)?.1)
            };
            let lists: Vec<&[Value]> = best.iter().map(values).collect::<Option<_>>()?;
            let allowed = messages::spell_all(&Vec::from_iter(lists.into_iter().flatten()));
            Some(format!("missing required property {}, such as {allowed}", quoted(key)))
        },
    )
}

/// The required properties that list their values.
fn required_tags(schema: Schema<'_>) -> Vec<(&str, &[Value])> {
    let is_required = |key: &String| {
        (schema.keywords().iter())
            .any(|keyword| matches!(keyword, Keyword::Required(keys) if keys.contains(key)))
    };
    let tags = schema.keywords().iter().flat_map(|keyword| match keyword {
        Keyword::Ref(_) | Keyword::AllOf(_) => keyword
            .children()
            .into_iter()
            .flat_map(|part| required_tags(schema.child(part)))
            .collect(),
        Keyword::Properties(properties) => (properties.iter().filter(|(key, _)| is_required(key)))
            .filter_map(|(key, property)| {
                Some((key.as_str(), schema.child(*property).listed_values()?))
            })
            .collect(),
        _ => Vec::new(),
    });
    tags.collect()
}
