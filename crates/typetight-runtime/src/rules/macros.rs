/// Makes a hand-written enum a [`Document`](crate::Document) that words its own violations.
///
/// In `refine!(Own, Generated, explain; First, Second)`, `Generated` is a
/// [`Claimed`](crate::rules::Claimed) enum with these variants, and `Own` has the same ones with the
/// same contents. The two convert with `From`. `explain` is a `fn(Json<'_>) -> Vec<Violation>` for the
/// claimed rules.
///
/// The generated types judge all that is read and written, so `Own` can neither loosen nor lose.
#[macro_export]
macro_rules! refine {
    ($name:ident, $generated:ty, $explain:path; $($variant:ident),+ $(,)?) => {
        const _: () = {
            use $crate::__generated as rt;

            type Generated = $generated;

            impl ::std::convert::From<Generated> for $name {
                #[inline]
                fn from(value: Generated) -> Self {
                    match value {
                        $(Generated::$variant(content) => Self::$variant(content),)+
                    }
                }
            }

            impl ::std::convert::From<$name> for Generated {
                #[inline]
                fn from(value: $name) -> Self {
                    match value {
                        $($name::$variant(content) => Self::$variant(content),)+
                    }
                }
            }

            impl rt::Decode for $name {
                #[inline]
                fn decode(reader: &mut rt::Reader<'_>) -> rt::Decoded<Self> {
                    reader.decode::<Generated>().map(Self::from)
                }
            }

            impl rt::AsJson for $name {
                fn as_json(&self) -> rt::Json<'_> {
                    match self {
                        $(Self::$variant(content) => content.as_json(),)+
                    }
                }

                fn flaw(&self) -> ::std::option::Option<&'static str> {
                    match self {
                        $(Self::$variant(content) => content.flaw(),)+
                    }
                }

                #[inline]
                fn walk(&self, walk: &mut rt::Walk<'_>) {
                    walk.visit(self);
                    match self {
                        $(Self::$variant(content) => content.walk(walk),)+
                    }
                }
            }

            impl rt::Described for $name {
                const SCHEMA: rt::SchemaRef = Generated::SCHEMA;
                const SOURCES: &'static rt::Sources = Generated::SOURCES;
                const GUARANTEE: rt::Guarantee = Generated::GUARANTEE;

                fn explain(json: rt::Json<'_>) -> ::std::vec::Vec<$crate::Violation> {
                    rt::explain_claimed::<Generated>(json, $explain(json))
                }
            }

            assert!(
                <Generated as rt::Claimed>::HOLDS_WHOLE_VALUES,
                "the contents of this enum are not whole documents, so another enum cannot hold them",
            );
        };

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
