/// Makes a hand-written type a [`Document`](crate::Document) with the schema of a generated one.
///
/// `Generated` must be [`Claimed`](crate::rules::Claimed). `explain` is a
/// `fn(Json<'_>) -> Vec<Violation>` that words a document's violations of the claimed rules.
///
/// With `refine!(Own, Generated, explain, narrow = narrow)`, the generated type stays the judge of
/// all that is read and written, so `Own` can refuse more but never less. `narrow` is a
/// `fn(Generated) -> Option<Own>`. `Own` implements `Clone`, `Into<Generated>` and
/// [`Object`](crate::rules::Object), for which there is [`Property`](crate::rules::Property). It
/// gets `TryFrom<Generated>`.
#[macro_export]
macro_rules! refine {
    ($name:ident, $generated:ty, $explain:path, narrow = $narrow:path) => {
        impl $crate::rules::Decode for $name {
            fn decode(reader: &mut $crate::rules::Reader<'_>) -> $crate::rules::Decoded<Self> {
                $narrow(reader.decode::<$generated>()?).ok_or($crate::rules::Refused)
            }
        }

        impl $crate::rules::AsJson for $name {
            fn as_json(&self) -> $crate::rules::Json<'_> {
                $crate::rules::Json::Object(self)
            }

            fn flaw(&self) -> ::std::option::Option<&'static str> {
                let generated: $generated = ::std::clone::Clone::clone(self).into();
                $crate::__generated::unmet_condition($crate::Document::validate(&generated).is_ok())
            }
        }

        impl ::std::convert::TryFrom<$generated> for $name {
            type Error = $crate::Error;

            fn try_from(generated: $generated) -> ::std::result::Result<Self, $crate::Error> {
                $crate::__generated::narrowed(generated, $narrow)
            }
        }

        impl $crate::__generated::Described for $name {
            const SCHEMA: $crate::__generated::SchemaRef =
                <$generated as $crate::__generated::Described>::SCHEMA;
            const SOURCES: &'static $crate::__generated::Sources =
                <$generated as $crate::__generated::Described>::SOURCES;
            const GUARANTEE: $crate::__generated::Guarantee =
                $crate::__generated::Guarantee::FlawsShow;

            fn explain(json: $crate::rules::Json<'_>) -> ::std::vec::Vec<$crate::Violation> {
                $crate::__generated::explain_judged::<$generated>(json, $explain(json))
            }
        }

        $crate::__bridges!($name);
    };
}

/// Declares a constant [`Rule`](crate::rules::Rule) for each claimed rule, and fails the build,
/// naming the rule, if one is gone or is not listed.
///
/// The input is a [`Claimed`](crate::rules::Claimed) type, a colon, and a line `CONSTANT = "name";`
/// for each rule, with the name that `typetight.toml` has. `CONSTANT = "name" at "fingerprint";`
/// also fails if the rule has changed, for a crate that does not run codegen itself.
#[macro_export]
macro_rules! pin_rules {
    ($generated:ty: $($constant:ident = $name:literal $(at $fingerprint:literal)?;)*) => {
        $(
            pub(crate) const $constant: &$crate::rules::Rule =
                $crate::rules::Rule::find(<$generated as $crate::rules::Claimed>::RULES, $name, &[$($fingerprint)?])
                    .expect(concat!("the rule ", $name, " has changed or is gone: revisit its code, then pin it anew"));
        )*

        const EVERY_CLAIMED_RULE_NEEDS_CODE_AND_A_PIN: () = {
            let rules = <$generated as $crate::rules::Claimed>::RULES;
            if let Some(name) = $crate::rules::Rule::first_unlisted(rules, &[$($name),*]) {
                panic!("{}", name);
            }
        };
        const _: () = EVERY_CLAIMED_RULE_NEEDS_CODE_AND_A_PIN;
    };
}

/// The [`Property`](crate::rules::Property) of a field of a generated struct. A wrong name does not
/// compile.
#[macro_export]
macro_rules! property {
    ($generated:ty, $field:ident) => {
        const { $crate::rules::Property::of::<$generated>(::std::stringify!($field)) }
    };
}
