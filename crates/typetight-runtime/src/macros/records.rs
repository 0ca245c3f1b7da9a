/// Reads and writes a struct with named fields.
///
/// A field's row is its presence, its name and its key. `as` names the generated type that a user's
/// type stands in for, and `or` the map that takes a value which the field cannot hold. A struct is read `in_place` if each of its fields has a blank to start
/// from, which follows `=` unless it is the default.
///
/// With `fill-defaults`, a field is `filled` with the value after `=`, or is a `collection` that is
/// empty when it is absent. One that is `non_empty` is empty only then.
#[doc(hidden)]
#[macro_export]
macro_rules! __record {
    (
        $name:ident $($mode:ident)?;
        $($presence:ident $field:ident $key:literal $(or $spill:ident)? $(as $exact:ty)? $(= $blank:expr)?,)*
        $(@fixed $fixed:ident $fixed_key:literal = $fixed_value:expr,)*
        $(@forbidden $forbidden:literal,)*
        $(@map $map:ident $(matching $pattern:literal)? $(as $map_exact:ty)?,)*
        $(@unwritten $unwritten:ident,)?
        $(@check $check:ident,)?
    ) => {
        $crate::__reading!(
            @members $name $($mode)?;
            $($presence $field $key [$($spill)?] [$($exact)?] [$($blank)?])*;
            $($fixed $fixed_key [$fixed_value])*;
            $($forbidden)*;
            $($map [$($pattern)?] [$($map_exact)?])*;
            $($unwritten)?
        );

        impl $crate::__generated::Decode for $name {
            $crate::__reading!(@decode $($mode)?; $($check)?);

            const KEY_ROLES: ::std::option::Option<$crate::__generated::KeyRoles> = {
                #[inline]
                #[allow(clippy::all)]
                fn role(key: &str) -> $crate::__generated::Role {
                    match key {
                        $($key => $crate::__reading!(@role $presence $($spill)?),)*
                        $($fixed_key => $crate::__generated::Role::Required,)*
                        $($forbidden => $crate::__generated::Role::Forbidden,)*
                        _ => $crate::__generated::Role::Undeclared,
                    }
                }
                Some($crate::__generated::KeyRoles::new(
                    role,
                    ::std::concat!($($crate::__reading!(@tally $presence),)* $($crate::__reading!(@tally $fixed_key),)*),
                    &[$((::std::stringify!($map), $crate::__reading!(@pattern $($pattern)?)),)*],
                ))
            };
        }

        impl $crate::__generated::AsJson for $name {
            #[inline]
            fn as_json(&self) -> $crate::__generated::Json<'_> {
                $crate::__generated::Json::Object(self)
            }

            $(fn flaw(&self) -> ::std::option::Option<&'static str> {
                $crate::__generated::unmet_condition(self.$check())
            })?

            #[inline]
            fn walk(&self, walk: &mut $crate::__generated::Walk<'_>) {
                walk.visit(self);
                $($crate::__member!(@walk walk $key (&self.$field) $($exact)?);)*
                $($crate::__member!(@walk walk (&self.$map) $($map_exact)?);)*
            }
        }

        impl $crate::__generated::Object for $name {
            #[allow(unused_variables)]
            fn members<'a>(&'a self, members: &mut $crate::__generated::Members<'a, '_>) {
                $(members.json($fixed_key, $crate::__generated::Fixed::json($fixed_value));)*
                $($crate::__member!(@field members $presence $key (&self.$field) [$($blank)?] $($exact)?);)*
                $($crate::__generated::write_map(
                    members,
                    (<Self as $crate::__generated::Decode>::KEY_ROLES, ::std::stringify!($map)),
                    &self.$map,
                    $crate::__member!(@writer $($map_exact)?),
                );)*
            }
        }
    };
}

/// What differs between the members of a struct or an enum.
#[doc(hidden)]
#[macro_export]
macro_rules! __member {
    (@field $members:ident filled $key:tt ($value:expr) [$default:expr]) => {
        $members.filled($key, $value, $default)
    };
    (@field $members:ident $presence:ident $key:tt ($value:expr) $blank:tt) => {
        $members.$presence($key, $value)
    };
    (@field $members:ident $presence:ident $key:tt ($value:expr) $blank:tt $exact:ty) => {
        $crate::__member!(@write $members $presence $key ($value) $exact)
    };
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
    (@walk $walk:ident $key:literal ($value:expr)) => {
        $walk.member($key, $value)
    };
    (@walk $walk:ident ($value:expr)) => {
        $crate::__generated::AsJson::walk($value, $walk)
    };
    // A user's type is not looked into.
    (@walk $walk:ident $($key:literal)? ($value:expr) $exact:ty) => {
        _ = $value
    };
    (@writer) => {
        $crate::__generated::write_entry
    };
    (@writer $exact:ty) => {
        |members, key, value| $crate::__member!(@write members required key (value) $exact)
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
