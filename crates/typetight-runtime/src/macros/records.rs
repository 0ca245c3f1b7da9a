/// Reads and writes a struct with named fields.
///
/// A field's row is its presence, its name and its key. `as` names the generated type that a user's
/// type stands in for.
#[doc(hidden)]
#[macro_export]
macro_rules! __record {
    (
        $name:ident;
        $($presence:ident $field:ident $key:literal $(as $exact:ty)?,)*
        $(@fixed $fixed:ident $fixed_key:literal $fixed_text:literal,)*
        $(@forbidden $forbidden:literal,)*
        $(@map $map:ident $(($pattern:path))? $(as $map_exact:ty)?,)*
        $(@check $check:ident,)?
    ) => {
        #[allow(unused_variables, clippy::match_single_binding, clippy::nonminimal_bool, clippy::just_underscores_and_digits)]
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

            #[inline(always)]
            fn decode_members(reader: &mut $crate::__generated::Reader<'_>) -> $crate::__generated::Decoded<Self> {
                $(let mut $field = None;)*
                $(let mut $fixed = false;)*
                $(let mut $map = ::std::default::Default::default();)*
                reader.object(|reader, key| match key {
                    $($key => $crate::__member!(@read reader $field $($exact)?),)*
                    $($fixed_key => reader.fixed(&mut $fixed, $fixed_text),)*
                    $($forbidden => Err($crate::__generated::Refused),)*
                    $(_ if true $(&& $pattern.matches(key))? => $crate::__member!(@entry reader $map key $($map_exact)?),)*
                    _ => Err($crate::__generated::Refused),
                })?;
                $($crate::__generated::require($fixed)?;)*
                Ok(Self { $($field: $crate::__member!(@$presence $field),)* $($map,)* })
            }
        }

        impl $crate::__generated::Decode for $name {
            fn decode(reader: &mut $crate::__generated::Reader<'_>) -> $crate::__generated::Decoded<Self> {
                let value = <Self as $crate::__generated::Record>::decode_members(reader);
                $(if let Ok(value) = &value {
                    reader.check(|| value.$check())?;
                })?
                value
            }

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
    (@read $reader:ident $slot:ident) => {
        $reader.field(&mut $slot)
    };
    (@read $reader:ident $slot:ident $exact:ty) => {
        $reader.foreign_field::<$exact, _>(&mut $slot)
    };
    (@entry $reader:ident $map:ident $key:ident) => {
        $reader.entry(&mut $map, $key)
    };
    (@entry $reader:ident $map:ident $key:ident $exact:ty) => {
        $reader.foreign_entry::<$exact, _>(&mut $map, $key)
    };
    (@required $slot:ident) => {
        $slot.ok_or($crate::__generated::Refused)?
    };
    (@optional $slot:ident) => {
        $slot
    };
    (@maybe $slot:ident) => {
        $crate::Maybe::from_present($slot)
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
