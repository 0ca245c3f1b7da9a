//! The parameters of an operation, as an object for each place that they travel in.

use typetight_runtime::__private::Types;

use super::build::{Builder, Scope};
use super::{Keyword, NodeId};
use crate::load::{Operation, Parameter, Site};
use crate::words::proper_name;

/// Each `in`, and the end of its struct's name.
const LOCATIONS: [(&str, &str); 5] = [
    ("path", "Path"),
    ("query", "Query"),
    ("header", "Headers"),
    ("cookie", "Cookies"),
    ("formData", "Form"),
];

impl<'a> Builder<'a> {
    /// `root` is the node of the description.
    pub(super) fn parameter_objects(
        &mut self,
        root: NodeId,
        operation: &Operation<Site<'a>>,
        scope: &Scope,
    ) -> Vec<NodeId> {
        let object = |(location, suffix): (&str, &str)| {
            let own =
                Vec::from_iter(operation.parameters.iter().filter(|own| own.location == location));
            own.first()?;
            // An operation in another file is filed under the description.
            let is_here =
                operation.place.file == self.loader.documents[self.model[root].document.0].path;
            let pointer =
                operation.place.pointer.as_deref().filter(|_| is_here).unwrap_or("/paths");
            let name = proper_name(&operation.id) + suffix;
            let object = self.model.invent(
                root,
                format!("{pointer}/parameters"),
                &format!("{} {name}", super::IMPLIED),
                Vec::new(),
            );
            let properties =
                own.iter().map(|&own| (own.name.clone(), self.property(object, own, scope)));
            let properties = Keyword::Properties(Vec::from_iter(properties).into());
            let required =
                own.iter().filter(|own| own.is_required).map(|own| own.name.clone()).collect();
            let mut keywords =
                vec![Keyword::Type(Types::OBJECT), properties, Keyword::Required(required)];
            if location == "path" {
                let nothing = self.model.imply(object, "other", &name, vec![Keyword::False]);
                keywords.push(Keyword::AdditionalProperties(nothing));
            }
            *self.model.keywords_mut(object) = keywords;
            let text =
                format!("The {location} parameters of `{} {}`.", operation.method, operation.path);
            self.model.nodes[object.0].annotations.description = Some(text);
            self.labels.push((object, name.clone(), name));
            Some(object)
        };
        LOCATIONS.into_iter().filter_map(object).collect()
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
