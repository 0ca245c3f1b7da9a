//! What a subschema makes of the values that one field can hold.

use typetight_runtime::__private::Types;
use typetight_schema::model::NodeId;

use super::compiler::Context;
use crate::ir::{Condition, Form, Known, Shape, Ty, ValueTest, Variant};

/// The most variants that one test names.
const MAX_VARIANTS: usize = 200;

impl Context<'_> {
    /// A value that was read by the same subschema need not be evaluated, nor one whose variant or
    /// whose fields tell the outcome.
    pub(super) fn test(&mut self, enforced: &[NodeId], ty: &Ty, node: NodeId) -> ValueTest {
        if let Some(test) = self.value_test(ty, node) {
            return test;
        }
        let is_enforced = enforced.iter().any(|&own| self.is_same([own, node]));
        let known = match ty {
            Ty::Loose(_) if is_enforced => vec![(Known::Typed(None), Condition::Always(true))],
            _ if is_enforced => return ValueTest::Always(true),
            Ty::Loose(inner) => (self.typed_outcomes(inner, node).into_iter())
                .map(|(known, outcome)| (known, Condition::Always(outcome)))
                .collect(),
            Ty::Boxed(inner) => self.variant_outcomes(inner, node),
            _ => self.variant_outcomes(ty, node),
        };
        match self.within(ty, node.into()) {
            Some(Condition::Always(outcome)) => ValueTest::Always(outcome),
            Some(condition) => ValueTest::Fields(condition.into()),
            None => ValueTest::Evaluated(node, known),
        }
    }

    fn typed_outcomes(&self, ty: &Ty, node: NodeId) -> Vec<(Known, bool)> {
        match self.value_test(ty, node) {
            Some(ValueTest::Always(outcome)) => vec![(Known::Typed(None), outcome)],
            Some(ValueTest::Variants(accepted)) => {
                let accepted = accepted.into_iter().map(|index| (Known::Typed(Some(index)), true));
                accepted.chain([(Known::Typed(None), false)]).collect()
            }
            _ => Vec::new(),
        }
    }

    fn variant_outcomes(&mut self, ty: &Ty, node: NodeId) -> Vec<(Known, Condition)> {
        let program = self.program;
        let Ty::Named(id) = ty else { return Vec::new() };
        let Shape::Union(union) = &program[*id].shape else { return Vec::new() };
        let outcome = |(index, variant): (usize, &Variant)| {
            let outcome = match &variant.form {
                Form::Constant(value) => Condition::Always(self.model.accepts(node, value)?),
                Form::Plain if variant.branch.is_some_and(|read| self.is_same([read, node])) => {
                    Condition::Always(true)
                }
                Form::Plain => match self.value_test(&variant.ty, node) {
                    Some(ValueTest::Always(outcome)) => Condition::Always(outcome),
                    _ => self.within(&variant.ty, node.into())?,
                },
                _ => return None,
            };
            Some((Known::Variant(index), outcome))
        };
        union.variants.iter().enumerate().take(MAX_VARIANTS).filter_map(outcome).collect()
    }

    /// A test that needs no evaluator.
    fn value_test(&self, ty: &Ty, node: NodeId) -> Option<ValueTest> {
        let accepted = self.model[node].types;
        let types = match ty {
            Ty::Named(id) => self.program[*id].types,
            Ty::Bool => Types::BOOLEAN,
            Ty::String => Types::STRING,
            Ty::Vec(_) | Ty::Array(..) => Types::ARRAY,
            Ty::Map(..) => Types::OBJECT,
            _ if ty.range().is_some() => Types::INTEGER,
            _ => Types::ALL,
        };
        if accepted.sure.contains(types) || !accepted.possible.overlaps(types) {
            return Some(ValueTest::Always(accepted.sure.contains(types)));
        }
        let Ty::Named(id) = ty else { return None };
        let Shape::Listed(values) = &self.program[*id].shape else { return None };
        if values.len() > MAX_VARIANTS {
            return None;
        }
        let verdicts = values.iter().map(|listed| self.model.accepts(node, &listed.value));
        let verdicts: Vec<bool> = verdicts.collect::<Option<_>>()?;
        let accepted: Vec<usize> = (0..values.len()).filter(|&index| verdicts[index]).collect();
        let is_uniform = accepted.is_empty() || accepted.len() == values.len();
        Some(if is_uniform {
            ValueTest::Always(!accepted.is_empty())
        } else {
            ValueTest::Variants(accepted)
        })
    }

    fn is_same(&mut self, nodes: [NodeId; 2]) -> bool {
        let model = self.model;
        let [left, right] = nodes.map(|node| model.essence(node));
        let mut fingerprint = |node: NodeId| {
            self.fingerprints
                .entry(node)
                .or_insert_with(|| model.fingerprint(&Vec::from_iter(model.atoms(node))))
                .clone()
        };
        let names = |node: NodeId| Vec::from_iter(model.atoms(node).map(|atom| model[atom].name()));
        left == right || (names(left) == names(right) && fingerprint(left) == fingerprint(right))
    }
}
