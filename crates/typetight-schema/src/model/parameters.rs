//! The parameters of an operation, as an object for each place that they travel in.

use typetight_runtime::__private::{Location, Style, Types};

use super::build::{Builder, Scope};
use super::{Keyword, NodeId, Wire};
use crate::load::{Operation, Parameter, Site};
use crate::words::proper_name;

/// Each `in`, the end of its struct's name, and where that travels.
const LOCATIONS: [(&str, &str, Location); 5] = [
    ("path", "Path", Location::Path),
    ("query", "Query", Location::Pairs),
    ("header", "Headers", Location::Headers),
    ("cookie", "Cookies", Location::Cookies),
    ("formData", "Form", Location::Pairs),
];

impl<'a> Builder<'a> {
    /// Each with its `in`. `root` is the node of the description.
    pub(super) fn parameter_objects(
        &mut self,
        root: NodeId,
        operation: &Operation<Site<'a>>,
        scope: &Scope,
    ) -> Vec<(NodeId, &'static str)> {
        let mut objects = Vec::new();
        for (place, suffix, location) in LOCATIONS {
            let parameters = Vec::from_iter(
                operation.parameters.iter().filter(|parameter| parameter.location == place),
            );
            if parameters.is_empty() {
                continue;
            }
            let object = self.add_definition(root, operation, suffix, place);
            *self.model.keywords_mut(object) =
                self.object_keywords(object, &parameters, location, scope);
            let styles =
                parameters.iter().map(|parameter| (parameter.name.clone(), parameter.style));
            self.model.calls.wires.insert(object, Wire { location, styles: styles.collect() });
            objects.push((object, place));
        }
        // It stands for the whole query.
        if let Some(whole) =
            operation.parameters.iter().find(|parameter| parameter.location == "querystring")
            && let Some(site) = whole.schema.clone()
        {
            let object = self.add_definition(root, operation, "Query", "query");
            *self.model.keywords_mut(object) = vec![Keyword::AllOf(vec![self.child(site, scope)])];
            if whole.style == Style::Exploded {
                self.model
                    .calls
                    .wires
                    .insert(object, Wire { location: Location::Pairs, styles: Vec::new() });
            }
            objects.push((object, "query"));
        }
        objects
    }

    /// It has no keywords yet.
    fn add_definition(
        &mut self,
        root: NodeId,
        operation: &Operation<Site<'a>>,
        suffix: &str,
        place: &str,
    ) -> NodeId {
        // An operation in another file is filed under the description.
        let is_here =
            operation.place.file == self.loader.documents[self.model[root].document.0].path;
        let pointer = operation.place.pointer.as_deref().filter(|_| is_here).unwrap_or("/paths");
        let name = proper_name(&operation.id) + suffix;
        let label = format!("{} {name}", super::IMPLIED);
        let object = self.model.invent(root, format!("{pointer}/parameters"), &label, Vec::new());
        let text = format!("The {place} parameters of `{} {}`.", operation.method, operation.path);
        self.model.nodes[object.0].annotations.description = Some(text);
        self.model.bodies.insert(object);
        self.labels.push((object, name.clone(), name));
        object
    }

    fn object_keywords(
        &mut self,
        object: NodeId,
        parameters: &[&Parameter<Site<'a>>],
        location: Location,
        scope: &Scope,
    ) -> Vec<Keyword> {
        let properties = parameters
            .iter()
            .map(|&parameter| (parameter.name.clone(), self.property(object, parameter, scope)));
        let properties = Keyword::Properties(Vec::from_iter(properties).into());
        let required = parameters.iter().filter(|parameter| parameter.is_required);
        let required = required.map(|parameter| parameter.name.clone()).collect();
        let mut keywords =
            vec![Keyword::Type(Types::OBJECT), properties, Keyword::Required(required)];
        if location == Location::Path {
            let name =
                self.labels.iter().rfind(|label| label.0 == object).map(|label| label.1.clone());
            let nothing =
                self.model.imply(object, "other", &name.unwrap_or_default(), vec![Keyword::False]);
            keywords.push(Keyword::AdditionalProperties(nothing));
        }
        keywords
    }

    fn property(
        &mut self,
        object: NodeId,
        parameter: &Parameter<Site<'a>>,
        scope: &Scope,
    ) -> NodeId {
        let schema = parameter.schema.clone().map(|site| self.child(site, scope));
        let keyword = schema.map(|schema| match &parameter.shared_as {
            Some(key) => {
                let name = proper_name(key).trim_end_matches("Parameter").to_owned() + "Parameter";
                self.labels.push((schema, name.clone(), name));
                Keyword::Ref(schema)
            }
            None => Keyword::AllOf(vec![schema]),
        });
        let purpose = format!("{} {}", self.model.table.subschemas[object.0].label, parameter.name);
        let pointer = self.model[object].pointer.clone();
        let property = self.model.invent(object, pointer, &purpose, Vec::from_iter(keyword));
        self.model.nodes[property.0].annotations.description.clone_from(&parameter.description);
        property
    }
}
