/// A builder method for each setting, for a type that has `own_settings`.
macro_rules! settings_methods {
    () => {
        /// Reads this `typetight.toml`, and not the one beside or above the schema. What other
        /// methods set wins over it.
        #[must_use]
        pub fn config(mut self, path: impl Into<std::path::PathBuf>) -> Self {
            self.own_settings().file = Some(path.into());
            self
        }

        /// Adds settings, which win over those so far.
        #[must_use]
        pub fn settings(mut self, settings: $crate::Settings) -> Self {
            self.own_settings().merge(settings);
            self
        }

        /// The version of the format of the settings. It changes nothing, as there is only one.
        #[must_use]
        pub fn edition(mut self, edition: $crate::Edition) -> Self {
            self.own_settings().edition = Some(edition.into());
            self
        }

        /// The draft of schemas that have no `$schema`.
        #[must_use]
        pub fn draft(mut self, draft: $crate::Draft) -> Self {
            self.own_settings().draft = Some(draft);
            self
        }

        /// What `format` means.
        #[must_use]
        pub fn formats(mut self, formats: $crate::Formats) -> Self {
            self.own_settings().formats = Some(formats);
            self
        }

        /// Whether an integer must fit the size that its `format` names, such as `int32`. The default
        /// is that of [`formats`](Self::formats).
        #[must_use]
        pub fn integer_formats(mut self, formats: $crate::Formats) -> Self {
            self.own_settings().integer_formats = Some(formats);
            self
        }

        /// Whether an API description means what its tools take it to, where JSON Schema would not:
        /// `properties` describe an object, a child has its own tag, and `x-ms-enum`,
        /// `x-extensible-enum` and the formats `byte` and `int-or-string` count. It does by default.
        #[must_use]
        pub fn api_conventions(mut self, are_followed: bool) -> Self {
            self.own_settings().api_conventions = Some(are_followed);
            self
        }

        /// Takes `properties` without a `type` to describe an object, so that they give a struct.
        /// Any other value is then refused, though the schema accepts it.
        #[must_use]
        pub fn assume_objects(mut self) -> Self {
            self.own_settings().assume_objects = Some(true);
            self
        }

        /// Makes the types of a CRD resources of kube-rs. Your crate brings `kube` and `k8s-openapi`.
        #[must_use]
        pub fn kube(mut self) -> Self {
            self.own_settings().kube = Some(true);
            self
        }

        /// A property with a `default` is no `Option`, and an absent list or map is an empty one.
        /// Writing leaves out what equals that, so a document may come back shorter.
        #[must_use]
        pub fn fill_defaults(mut self) -> Self {
            self.own_settings().fill_defaults = Some(true);
            self
        }

        /// An optional property that may be `null` is an `Option`, and no `Maybe`. Writing leaves out
        /// a `null`.
        #[must_use]
        pub fn null_as_absent(mut self) -> Self {
            self.own_settings().null_as_absent = Some(true);
            self
        }

        /// The type of an integer for which the schema gives no better one. A value that it cannot
        /// hold is refused.
        #[must_use]
        pub fn integer_type(mut self, ty: $crate::IntegerType) -> Self {
            self.own_settings().integer_type = Some(ty);
            self
        }

        /// The type of a number. An integer that it would round is refused.
        #[must_use]
        pub fn number_type(mut self, ty: $crate::NumberType) -> Self {
            self.own_settings().number_type = Some(ty);
            self
        }

        /// Gives each string enum a variant for any other string, and each tagged union one for any
        /// other tag. The types then accept more than the schema does.
        #[must_use]
        pub fn open_enums(mut self) -> Self {
            self.own_settings().open_enums.is_everywhere = true;
            self
        }

        /// As [`open_enums`](Self::open_enums), for the subschemas at and below one JSON Pointer.
        #[must_use]
        pub fn open_enums_at(mut self, pointer: impl Into<String>) -> Self {
            self.own_settings().open_enums.addresses.push(pointer.into());
            self
        }

        /// Gives a limit on a string, a number, a list or a map no type of its own. It is checked as
        /// the value that holds it is read and written.
        #[must_use]
        pub fn plain(mut self) -> Self {
            self.own_settings().plain.is_everywhere = true;
            self
        }

        /// As [`plain`](Self::plain), for the subschemas at and below one JSON Pointer, or for one kind
        /// of limit: `numbers`, `collections`, `formats` or `strings`.
        #[must_use]
        pub fn plain_at(mut self, pointer: impl Into<String>) -> Self {
            self.own_settings().plain.addresses.push(pointer.into());
            self
        }

        /// Applies an RFC 6902 file to the schema as it is read, and leaves the schema's file alone.
        /// It needs the feature `patch`. In a folder of several, `[schemas."FILE"]` has one for each.
        #[must_use]
        pub fn patch(mut self, path: impl Into<std::path::PathBuf>) -> Self {
            self.own_settings().patch = Some(path.into());
            self
        }

        /// Looks for the schemas whose URIs start with `prefix` in `folder`.
        #[must_use]
        pub fn map(
            mut self,
            prefix: impl Into<String>,
            folder: impl Into<std::path::PathBuf>,
        ) -> Self {
            self.own_settings().map.insert(prefix.into(), folder.into());
            self
        }

        /// The path by which generated code reaches the runtime, if that is renamed or re-exported.
        #[must_use]
        pub fn runtime_path(mut self, path: impl Into<String>) -> Self {
            self.own_settings().runtime_path = Some(path.into().into());
            self
        }

        /// Generates only the definitions that are named so, and what they reach.
        #[must_use]
        pub fn only(mut self, name: impl Into<String>) -> Self {
            self.own_settings().only.push(name.into());
            self
        }

        /// Adds a schema as JSON text, or as YAML if its name ends in `.yaml`. References find it
        /// by that name, which is a path or a URI. A `serde_json::Value` will do as the text.
        #[must_use]
        pub fn document(mut self, name: impl Into<String>, text: impl ToString) -> Self {
            self.own_settings().documents.insert(name.into(), text.to_string());
            self
        }

        /// The map that types hold.
        #[must_use]
        pub fn map_type(mut self, map: $crate::MapType) -> Self {
            self.own_settings().map_type = Some(map);
            self
        }

        /// Puts a type of your own wherever a value has this `format`. The schema still checks it.
        #[must_use]
        pub fn format_type(mut self, format: impl Into<String>, path: impl Into<String>) -> Self {
            self.own_settings().format_types.insert(format.into(), path.into().into());
            self
        }

        /// Lets `x-rust-type` name this crate. `version` is the one that you use, `*` for any or
        /// `!` for none, after `ORIGINAL@` if you have renamed the crate.
        #[must_use]
        pub fn allow_crate(mut self, name: impl Into<String>, version: impl Into<String>) -> Self {
            self.own_settings().crates.insert(name.into(), version.into().into());
            self
        }

        /// What becomes of an `x-rust-type` that names any other crate.
        #[must_use]
        pub fn unknown_crates(mut self, policy: $crate::UnknownCrates) -> Self {
            self.own_settings().unknown_crates = Some(policy);
            self
        }

        /// Imports the types that were generated from `source`, instead of generating them again.
        ///
        /// `source` is a `typetight.toml` and `path` its crate, or it is a schema and `path` its
        /// module.
        #[must_use]
        pub fn import(
            mut self,
            source: impl Into<std::path::PathBuf>,
            path: impl Into<String>,
        ) -> Self {
            self.own_settings().imports.insert(source.into(), path.into().into());
            self
        }

        /// Adds a derive to every type.
        #[must_use]
        pub fn derive(mut self, path: impl Into<String>) -> Self {
            self.own_settings().derives.push(path.into().into());
            self
        }

        /// Adds an attribute, such as `#[non_exhaustive]`, to every type.
        #[must_use]
        pub fn attribute(mut self, attribute: impl Into<String>) -> Self {
            self.own_settings().attributes.push(attribute.into().into());
            self
        }

        /// Names the type of a subschema. Identical subschemas with one name share a type.
        ///
        /// `at` is a JSON Pointer in the schema, or `FILE#POINTER` where there are several.
        #[must_use]
        pub fn rename_type(mut self, at: &str, name: impl Into<String>) -> Self {
            let (schema, pointer) = self.own_settings().schema(at);
            schema.names.insert(pointer, name.into().into());
            self
        }

        /// Names the field for the property at a pointer.
        #[must_use]
        pub fn rename_field(mut self, at: &str, name: impl Into<String>) -> Self {
            let (schema, pointer) = self.own_settings().schema(at);
            schema.fields.insert(pointer, name.into().into());
            self
        }

        /// Names the variant for the `enum` value or the branch at a pointer.
        #[must_use]
        pub fn rename_variant(mut self, at: &str, name: impl Into<String>) -> Self {
            let (schema, pointer) = self.own_settings().schema(at);
            schema.variants.insert(pointer, name.into().into());
            self
        }

        /// Adds a derive to the type `NAME`, or `FILE#NAME` where there are several schemas.
        #[must_use]
        pub fn type_derive(mut self, name: &str, path: impl Into<String>) -> Self {
            self.own_settings().of_type(name).derives.push(path.into().into());
            self
        }

        /// Adds an attribute to one type.
        #[must_use]
        pub fn type_attribute(mut self, name: &str, attribute: impl Into<String>) -> Self {
            self.own_settings().of_type(name).attributes.push(attribute.into().into());
            self
        }

        /// Puts a type of your own in the place of a generated one. The schema still checks it.
        #[must_use]
        pub fn replace_type(mut self, name: &str, path: impl Into<String>) -> Self {
            self.own_settings().of_type(name).replace = Some(path.into().into());
            self
        }

        /// Claims the rule at a pointer for hand-written code.
        #[must_use]
        pub fn claim_rule(mut self, name: &str, at: &str, fingerprint: impl Into<String>) -> Self {
            let (schema, at) = self.own_settings().schema(at);
            let rule = $crate::settings::Rule { at, fingerprint: Some(fingerprint.into()) };
            schema.rules.insert(name.into(), rule);
            self
        }
    };
}

/// The same for the settings of a generated crate.
macro_rules! crate_methods {
    () => {
        /// The folder of a generated crate.
        #[must_use]
        pub fn crate_path(mut self, path: impl Into<std::path::PathBuf>) -> Self {
            self.own_settings().package.path = Some(path.into());
            self
        }

        /// The `name` of a generated crate.
        #[must_use]
        pub fn crate_name(mut self, name: impl Into<String>) -> Self {
            self.own_settings().package.name = Some(name.into().into());
            self
        }

        /// The `version` of a generated crate.
        #[must_use]
        pub fn crate_version(mut self, version: impl Into<String>) -> Self {
            self.own_settings().package.version = Some(version.into().into());
            self
        }

        /// The `description` of a generated crate.
        #[must_use]
        pub fn crate_description(mut self, description: impl Into<String>) -> Self {
            self.own_settings().package.description = Some(description.into());
            self
        }

        /// The `license` of a generated crate.
        #[must_use]
        pub fn crate_license(mut self, license: impl Into<String>) -> Self {
            self.own_settings().package.license = Some(license.into());
            self
        }

        /// The `repository` of a generated crate.
        #[must_use]
        pub fn crate_repository(mut self, repository: impl Into<String>) -> Self {
            self.own_settings().package.repository = Some(repository.into());
            self
        }

        /// The `documentation` of a generated crate.
        #[must_use]
        pub fn crate_documentation(mut self, documentation: impl Into<String>) -> Self {
            self.own_settings().package.documentation = Some(documentation.into());
            self
        }

        /// A generated crate's dependency on the runtime, as `Cargo.toml` spells it.
        #[must_use]
        pub fn crate_runtime(mut self, dependency: &str) -> Self {
            self.own_settings().package.runtime = Some($crate::settings::dependency(dependency));
            self
        }

        /// Another dependency of a generated crate, such as `{ version = "1" }`.
        #[must_use]
        pub fn crate_dependency(mut self, name: &str, dependency: &str) -> Self {
            let dependency = $crate::settings::dependency(dependency);
            self.own_settings().package.dependencies.insert(name.into(), dependency);
            self
        }
    };
}

pub(crate) use {crate_methods, settings_methods};
