//! What the settings add to the named types: derives, attributes, replacements and claimed rules.

use typetight_runtime::__private::closest;
use typetight_schema::Problem;
use typetight_schema::model::NodeId;

use super::{Lowerer, Origin};
use crate::identifiers::Rank;
use crate::ir::Shape;

impl Lowerer<'_> {
    pub(super) fn apply_choices(&mut self) {
        let model = self.model;
        let choices = self.choices;
        self.problems.extend(choices.ungranted());
        for ((document, _), chosen) in &choices.type_names {
            let is_it = |origin: &Origin| {
                origin.name == chosen.name
                    && origin.rank == Rank::Chosen
                    && model[origin.anchor].document == *document
            };
            if !self.origins.iter().any(is_it) {
                let problem = Problem::new(
                    chosen.place.clone(),
                    format!("no type could be named {}", chosen.name),
                );
                self.problems.push(problem.with_remedy(
                    "point at a subschema that has a type of its own; a reference has the type of \
                     its target",
                ));
            }
        }
        for definition in &mut self.program.types {
            definition.custom.derives.clone_from(&choices.common.derives);
            definition.custom.attributes.clone_from(&choices.common.attributes);
        }
        for (document, chosen, custom) in &choices.customs {
            let mut in_document = self.program.types.iter_mut().filter(|definition| {
                document.is_none_or(|own| own == model[definition.anchor].document)
            });
            if let Some(definition) = in_document.find(|definition| definition.name == chosen.name)
            {
                definition.custom.derives.extend_from_slice(&custom.derives);
                definition.custom.attributes.extend_from_slice(&custom.attributes);
                if custom.replacement.is_some() {
                    definition.custom.replacement.clone_from(&custom.replacement);
                    definition.custom.parameters.clear();
                }
                continue;
            }
            let meant = closest(
                &chosen.name,
                self.program.types.iter().map(|definition| definition.name.as_str()),
            );
            let remedy = meant.map_or_else(
                || "give its subschema that name under `names`".into(),
                |meant| format!("did you mean {meant}?"),
            );
            self.problems.push(
                Problem::new(
                    chosen.place.clone(),
                    format!("this schema has no type named {}", chosen.name),
                )
                .with_remedy(remedy),
            );
        }
    }

    /// A hand-written type can only rule out every illegal value if it knows every condition.
    pub(super) fn attach_claims(&mut self, root: NodeId, index: usize) {
        let model = self.model;
        let Some(claims) = self.choices.claims.get(&root) else { return };
        let Some(definition) = self
            .program
            .types
            .get_mut(index)
            .filter(|definition| matches!(definition.shape, Shape::Record(_)))
        else {
            let problem = Problem::new(
                model.place(root),
                "rules can only be claimed for a schema that becomes a struct",
            );
            return self.problems.push(
                problem.with_remedy("remove the claims; the generated type enforces the rules"),
            );
        };
        for check in definition
            .checks
            .iter()
            .filter(|&&check| !claims.iter().any(|claim| claim.covers(check)))
        {
            let pointer = check.pointer(model);
            let message =
                format!("the hand-written rules for {} do not cover this one", definition.name);
            let remedy =
                "enforce it in the hand-written type, and claim it under `rules` in typetight.toml";
            self.problems.push(
                Problem::new(model[model[check.node].document].place(&pointer), message)
                    .with_remedy(remedy),
            );
        }
        definition.custom.claims.clone_from(claims);
    }
}
