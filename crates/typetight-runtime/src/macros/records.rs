/// Reads and writes a struct with named fields.
///
/// A field's row is its presence, its name and its key. `as` names the generated type that a user's
/// type stands in for. A struct is read `in_place` if each of its fields has a default to start
/// from.
#[doc(hidden)]
#[macro_export]
macro_rules! __record {
    (
        $name:ident $($mode:ident)?;
        $($presence:ident $field:ident $key:literal $(as $exact:ty)?,)*
        $(@fixed $fixed:ident $fixed_key:literal $fixed_text:literal,)*
        $(@forbidden $forbidden:literal,)*
        $(@map $map:ident $(($pattern:path))? $(as $map_exact:ty)?,)*
        $(@check $check:ident,)?
    ) => {
        #[allow(unused_variables, clippy::match_single_binding, clippy::nonminimal_bool)]
        impl $crate::__generated::Record for $name {
            #[inline]
            fn role(key: &str) -> $crate::__generated::Role {
                match key {
                    $($key => $crate::__generated::presence::$presence::ROLE,)*
                    $($fixed_key => $crate::__generated::Role::Required,)*
                    $($forbidden => $crate::__generated::Role::Forbidden,)*
                    _ => $crate::__generated::Role::Undeclared,
                }
            }

            #[inline]
            fn map_for(key: &str) -> ::std::option::Option<&'static str> {
                match key {
                    $(_ if true $(&& $pattern.matches(key))? => Some(::std::stringify!($map)),)*
                    _ => None,
                }
            }
        }

        $crate::__reading!(
            @members $name $($mode)?;
            $($presence $field $key [$($exact)?])*;
            $($fixed $fixed_key $fixed_text)*;
            $($forbidden)*;
            $($map [$($pattern)?] [$($map_exact)?])*
        );

        impl $crate::__generated::Decode for $name {
            $crate::__reading!(@decode $($mode)?; $($check)?);

            #[inline]
            fn outline() -> ::std::option::Option<$crate::__generated::Outline> {
                Some(const {
                    $crate::__generated::Outline::new(
                        <Self as $crate::__generated::Record>::role,
                        &[$($crate::__generated::presence::$presence::ROLE,)*],
                        &[$($fixed_key,)*],
                        &[$(::std::stringify!($map),)*],
                    )
                })
            }
        }

        impl $crate::__generated::AsJson for $name {
            #[inline]
            fn as_json(&self) -> $crate::__generated::Json<'_> {
                $crate::__generated::Json::Object(self)
            }

            $(fn flaw(&self) -> ::std::option::Option<&'static str> {
                $crate::__generated::unmet_condition(self.$check())
            })?
        }

        impl $crate::__generated::Object for $name {
            #[allow(unused_variables)]
            fn members<'a>(&'a self, members: &mut $crate::__generated::Members<'a, '_>) {
                $(members.json($fixed_key, $crate::__generated::Json::String($fixed_text));)*
                $($crate::__member!(@write members $presence $key (&self.$field) $($exact)?);)*
                $($crate::__generated::write_map::<Self, _>(
                    members,
                    ::std::stringify!($map),
                    &self.$map,
                    |members, key, value| $crate::__member!(@write members required key (value) $($map_exact)?),
                );)*
            }
        }
    };
}

/// What differs between the members of a struct or an enum.
#[doc(hidden)]
#[macro_export]
macro_rules! __member {
    (@write $members:ident $presence:ident $key:tt ($value:expr)) => {
        $members.$presence($key, $value)
    };
    (@write $members:ident $presence:ident $key:tt ($value:expr) $exact:ty) => {
        $crate::__generated::write_foreign::<$exact>(
            $members,
            $key,
            $crate::__generated::presence::$presence::content($value),
        )
    };
    (@view $value:ident) => {
        $crate::__generated::AsJson::as_json($value)
    };
    (@view $value:ident $exact:ty) => {
        $crate::__generated::Json::Foreign($value)
    };
    (@flaw $value:ident) => {
        $crate::__generated::AsJson::flaw($value)
    };
    (@flaw $value:ident $exact:ty) => {
        $crate::__generated::flaw_of_foreign::<$exact>($value)
    };
}
