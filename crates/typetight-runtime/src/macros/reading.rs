/// The two ways to read a struct: into a variable for each field, or in place.
#[doc(hidden)]
#[macro_export]
macro_rules! __reading {
    (@decode; $($check:ident)?) => {
        fn decode(reader: &mut $crate::__generated::Reader<'_>) -> $crate::__generated::Decoded<Self> {
            let value = <Self as $crate::__generated::FromMembers>::decode_members(reader);
            $(if let Ok(value) = &value {
                reader.check(|| value.$check())?;
            })?
            value
        }
    };
    (@decode in_place; $($check:ident)?) => {
        const FILLING: ::std::option::Option<$crate::__generated::Filling<Self>> = Some($crate::__generated::Filling {
            blank: <Self as $crate::__generated::InPlace>::blank,
            fill: $crate::__reading!(@fill $($check)?),
        });

        #[inline]
        fn decode(reader: &mut $crate::__generated::Reader<'_>) -> $crate::__generated::Decoded<Self> {
            let mut value = <Self as $crate::__generated::InPlace>::blank();
            ($crate::__reading!(@fill $($check)?))(&mut value, reader)?;
            Ok(value)
        }
    };
    (@fill) => {
        <Self as $crate::__generated::InPlace>::fill
    };
    (@fill $check:ident) => {
        |value: &mut Self, reader: &mut $crate::__generated::Reader<'_>| {
            <Self as $crate::__generated::InPlace>::fill(value, reader)?;
            reader.check(|| value.$check())
        }
    };
    (
        @members $name:ident;
        $($presence:ident $field:ident $key:literal [$($exact:ty)?])*;
        $($fixed:ident $fixed_key:literal $fixed_text:literal)*;
        $($forbidden:literal)*;
        $($map:ident [$($pattern:path)?] [$($map_exact:ty)?])*
    ) => {
        #[allow(clippy::match_single_binding, clippy::nonminimal_bool, clippy::just_underscores_and_digits)]
        impl $crate::__generated::FromMembers for $name {
            #[inline(always)]
            fn decode_members(reader: &mut $crate::__generated::Reader<'_>) -> $crate::__generated::Decoded<Self> {
                $(let mut $field = None;)*
                $(let mut $fixed = false;)*
                $(let mut $map = ::std::default::Default::default();)*
                let mut keys = $crate::__generated::Keys::default();
                while let Some(key) = reader.next_key(&mut keys)? {
                    match key {
                        $($key => $crate::__reading!(@read reader $field $($exact)?),)*
                        $($fixed_key => reader.fixed(&mut $fixed, $fixed_text),)*
                        $($forbidden => Err($crate::__generated::Refused),)*
                        $(_ if true $(&& $pattern.matches(key))? => $crate::__reading!(@entry reader $map key $($map_exact)?),)*
                        _ => Err($crate::__generated::Refused),
                    }?;
                }
                $($crate::__generated::require($fixed)?;)*
                Ok(Self { $($field: $crate::__reading!(@$presence $field),)* $($map,)* })
            }
        }
    };
    (
        @members $name:ident in_place;
        $($presence:ident $field:ident $key:literal [])*;
        $($fixed:ident $fixed_key:literal $fixed_text:literal)*;
        $($forbidden:literal)*;
        $($map:ident [$($pattern:path)?] [])*
    ) => {
        #[allow(clippy::match_single_binding, clippy::nonminimal_bool, clippy::just_underscores_and_digits)]
        impl $crate::__generated::InPlace for $name {
            #[inline]
            fn blank() -> Self {
                Self { $($field: ::std::default::Default::default(),)* $($map: ::std::default::Default::default(),)* }
            }

            fn fill(&mut self, reader: &mut $crate::__generated::Reader<'_>) -> $crate::__generated::Decoded<()> {
                $($crate::__reading!(@unseen $presence $field);)*
                $(let mut $fixed = false;)*
                let mut keys = $crate::__generated::Keys::default();
                while let Some(key) = reader.next_key(&mut keys)? {
                    match key {
                        $($key => $crate::__reading!(@fill $presence reader (&mut self.$field) $field),)*
                        $($fixed_key => reader.fixed(&mut $fixed, $fixed_text),)*
                        $($forbidden => Err($crate::__generated::Refused),)*
                        $(_ if true $(&& $pattern.matches(key))? => reader.entry(&mut self.$map, key),)*
                        _ => Err($crate::__generated::Refused),
                    }?;
                }
                $($crate::__reading!(@seen $presence $field);)*
                $($crate::__generated::require($fixed)?;)*
                Ok(())
            }
        }
    };
    (@unseen required $is_seen:ident) => { let mut $is_seen = false; };
    (@unseen $presence:ident $is_seen:ident) => {};
    (@seen required $is_seen:ident) => { $crate::__generated::require($is_seen)?; };
    (@seen $presence:ident $is_seen:ident) => {};
    (@fill required $reader:ident $field:tt $is_seen:ident) => { $reader.required($field, &mut $is_seen) };
    (@fill optional $reader:ident $field:tt $is_seen:ident) => { $reader.field($field) };
    (@fill maybe $reader:ident $field:tt $is_seen:ident) => { $reader.maybe($field) };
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
}
