//! An account of what enforces each constraint.

use std::collections::{BTreeMap, HashMap, HashSet};
use std::fmt;

use typetight_runtime::__private::{Types, printable};
use typetight_schema::graph;
use typetight_schema::model::{Atom, Keyword, Model, NodeId};

use crate::ir::{Check, Program, Shape};

/// A way of enforcing a constraint, from the cheapest to the dearest.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Way {
    /// A rule that `typetight.toml` claims for hand-written code.
    HandWritten,
    /// The shape of the type, as it is decoded.
    Type,
    /// A generated check on the decoded fields.
    Check,
    /// Trying the variants of an enum in turn.
    Trial,
    /// Validating a decoded value against its whole subschema, as for most `unevaluated*`.
    Validator,
}

/// What enforces the constraints of the schemas. `Display` lists those that types alone do not.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Enforcement {
    /// How many constraints are enforced in each way.
    pub constraints: BTreeMap<Way, usize>,
    /// How many properties the schemas declare with a type, outside `if` and `not`.
    pub declared_properties: usize,
    /// How many of those describe a field whose type is not `serde_json::Value`.
    pub typed_properties: usize,
    lines: Vec<(String, String)>,
}

impl Enforcement {
    pub(crate) fn of(model: &Model, program: &Program) -> Self {
        let mut account = Self::default();
        let mut ways: HashMap<Atom, Way> = HashMap::new();
        for definition in &program.types {
            let mut note = |atom: Atom, way: Way, by: String| {
                ways.entry(atom).and_modify(|known| *known = way.max(*known)).or_insert(way);
                let file = &model[model[atom.node].document].name;
                account
                    .lines
                    .push((printable(&format!("{file}#{}", model.atom_pointer(atom))), by));
            };
            let name = &definition.name;
            for &check in &definition.checks {
                let claim = definition.custom.claims.iter().find(|claim| claim.covers(check));
                for atom in checked_atoms(model, check) {
                    match (claim, check.keyword) {
                        (Some(claim), _) => note(
                            atom,
                            Way::HandWritten,
                            format!(
                                "the hand-written rule {}, and a generated check on {name}",
                                claim.name
                            ),
                        ),
                        (None, Some(_)) => {
                            note(atom, Way::Check, format!("a generated check on {name}"))
                        }
                        (None, None) => note(
                            atom,
                            Way::Validator,
                            format!("validating {name} against this whole subschema"),
                        ),
                    }
                }
            }
            if let Shape::Union(union) = &definition.shape
                && let Some(source) = union.source.filter(|_| !union.is_dispatched())
            {
                note(source, Way::Trial, format!("trying the variants of {name} in turn"));
            }
        }
        account.lines.sort();
        account.lines.dedup();
        account.count_constraints(model, &ways);
        account.count_properties(model, program);
        account
    }

    /// A constraint within a check is enforced by that check, unless a type enforces it elsewhere.
    fn count_constraints(&mut self, model: &Model, ways: &HashMap<Atom, Way>) {
        let mut seen = HashSet::new();
        let mut pending: BTreeMap<Way, Vec<NodeId>> =
            BTreeMap::from([(Way::Type, model.entries().collect())]);
        while let Some((inherited, mut nodes)) = pending.pop_first() {
            while let Some(node) = nodes.pop() {
                for atom in model.atoms(node).filter(|&atom| seen.insert(atom)) {
                    let way = if inherited == Way::Type {
                        ways.get(&atom).copied().unwrap_or(inherited)
                    } else {
                        inherited
                    };
                    *self.constraints.entry(way).or_default() +=
                        usize::from(model[atom].conjuncts().is_none());
                    match way {
                        _ if way == inherited || way == Way::Trial => {
                            nodes.extend(model[atom].children())
                        }
                        _ => pending.entry(way).or_default().extend(model[atom].children()),
                    }
                }
            }
        }
    }

    fn count_properties(&mut self, model: &Model, program: &Program) {
        let typed = &program.typed_properties;
        let describing = |keyword: &Keyword| match keyword {
            Keyword::Not(_) => Vec::new(),
            Keyword::If { then, otherwise, .. } => then.iter().chain(otherwise).copied().collect(),
            other => other.children(),
        };
        let edges: Vec<Vec<usize>> = model
            .table
            .subschemas
            .iter()
            .map(|node| node.keywords.iter().flat_map(describing).map(|child| child.0).collect())
            .collect();
        let described = graph::reachable(&edges, model.entries().map(|node| node.0));
        for holder in (0..edges.len())
            .filter(|&node| described[node])
            .map(NodeId)
            .filter(|&node| model[node].types.possible.contains(Types::OBJECT))
        {
            for &property in
                model.properties(holder).into_iter().flat_map(|properties| properties.values())
            {
                if !matches!(model[property].types.possible, Types::ALL | Types::NONE) {
                    self.declared_properties += 1;
                    self.typed_properties += usize::from(typed.contains(&property));
                }
            }
        }
    }
}

/// The keywords that a check is there for.
fn checked_atoms(model: &Model, check: Check) -> Vec<Atom> {
    let is_cause = |atom: &Atom| match check.keyword {
        Some(index) => atom.index == index,
        None => {
            matches!(model[*atom], Keyword::UnevaluatedItems(_) | Keyword::UnevaluatedProperties(_))
        }
    };
    let causes: Vec<Atom> = model.atoms(check.node).filter(is_cause).collect();
    if causes.is_empty() { model.atoms(check.node).collect() } else { causes }
}

impl fmt::Display for Way {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.pad(match self {
            Self::HandWritten => "hand-written rules",
            Self::Type => "types",
            Self::Check => "generated checks",
            Self::Trial => "trying variants",
            Self::Validator => "validating a subtree",
        })
    }
}

impl fmt::Display for Enforcement {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (constraint, by) in &self.lines {
            writeln!(formatter, "{constraint}\n    {by}")?;
        }
        let counts: Vec<String> =
            self.constraints.iter().map(|(way, count)| format!("{count} by {way}")).collect();
        write!(
            formatter,
            "constraints enforced: {}",
            if counts.is_empty() { "none to enforce".into() } else { counts.join(", ") }
        )
    }
}
