/// The two ways to read a struct: into a variable for each field, or in place.
///
/// These bodies are compiled for every struct. They avoid `?` and closures, because each of those
/// is more code for the compiler to check.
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
        const FILLING: ::std::option::Option<$crate::__generated::Filling<Self>> =
            Some($crate::__reading!(@filling $($check)?));

        #[inline]
        fn decode(reader: &mut $crate::__generated::Reader<'_>) -> $crate::__generated::Decoded<Self> {
            $crate::__generated::decode_in_place(reader)
        }
    };
    (@filling) => {
        $crate::__generated::Filling {
            blank: $crate::__generated::InPlace::blank,
            fill: $crate::__generated::InPlace::fill,
        }
    };
    (@filling $check:ident) => {
        $crate::__generated::Filling {
            blank: $crate::__generated::InPlace::blank,
            fill: |value, reader| {
                $crate::__generated::InPlace::fill(value, reader)?;
                reader.check(|| value.$check())
            },
        }
    };
    (
        @members $name:ident;
        $($presence:ident $field:ident $key:literal [$($spill:ident)?] [$($exact:ty)?] [$($default:expr)?])*;
        $($fixed:ident $fixed_key:literal [$fixed_value:expr])*;
        $($forbidden:literal)*;
        $($map:ident [$($pattern:literal)?] [$($map_exact:ty)?])*;
        $($unwritten:ident)?
    ) => {
        #[allow(clippy::all)]
        impl $crate::__generated::FromMembers for $name {
            #[inline(always)]
            fn decode_members(reader: &mut $crate::__generated::Reader<'_>) -> $crate::__generated::Decoded<Self> {
                $(let mut $field = None;)*
                $(let mut $fixed = false;)*
                $(let mut $map = ::std::default::Default::default();)*
                let mut keys = $crate::__generated::Keys::START;
                let mut next = reader.open(&mut keys);
                while let Some(key) = next {
                    let read = match key {
                        $($key => $crate::__reading!(@read reader $field $($exact)? $(; &mut $spill, $key)?),)*
                        $($fixed_key => reader.fixed(&mut $fixed, $fixed_value),)*
                        $($forbidden => Err($crate::__generated::Refused),)*
                        $(_ if true $(&& $crate::__pattern!($pattern).matches(key))? =>
                            $crate::__reading!(@entry reader $map key $($map_exact)?),)*
                        _ => Err($crate::__generated::Refused),
                    };
                    let Ok(()) = read else { return Err($crate::__generated::Refused) };
                    next = reader.next_key(&mut keys);
                }
                keys.finish(true $(&& $fixed)*)?;
                $($crate::__reading!(@take $presence $field $($default)?);)*
                Ok(Self { $($field,)* $($map,)* $($unwritten: ::std::default::Default::default())? })
            }
        }
    };
    (
        @members $name:ident in_place;
        $($presence:ident $field:ident $key:literal [$($spill:ident)?] [] [$($blank:expr)?])*;
        $($fixed:ident $fixed_key:literal [$fixed_value:expr])*;
        $($forbidden:literal)*;
        $($map:ident [$($pattern:literal)?] [])*;
    ) => {
        #[allow(clippy::all)]
        impl $crate::__generated::InPlace for $name {
            #[inline]
            fn blank() -> Self {
                Self {
                    $($field: $crate::__reading!(@blank $presence $($blank)?),)*
                    $($map: ::std::default::Default::default(),)*
                }
            }

            fn fill(&mut self, reader: &mut $crate::__generated::Reader<'_>) -> $crate::__generated::Decoded<()> {
                $($crate::__reading!(@unseen $presence $field);)*
                $(let mut $fixed = false;)*
                let mut keys = $crate::__generated::Keys::START;
                let mut next = reader.open(&mut keys);
                while let Some(key) = next {
                    let read = match key {
                        $($key => $crate::__reading!(@fill $presence reader (&mut self.$field) $field $(; &mut self.$spill, $key)?),)*
                        $($fixed_key => reader.fixed(&mut $fixed, $fixed_value),)*
                        $($forbidden => Err($crate::__generated::Refused),)*
                        $(_ if true $(&& $crate::__pattern!($pattern).matches(key))? => reader.entry(&mut self.$map, key),)*
                        _ => Err($crate::__generated::Refused),
                    };
                    let Ok(()) = read else { return read };
                    next = reader.next_key(&mut keys);
                }
                $($crate::__reading!(@seen $presence $field);)*
                keys.finish(true $(& $fixed)*)
            }
        }
    };
    (@blank required $blank:expr) => { $blank };
    (@blank required) => { ::std::default::Default::default() };
    (@blank optional) => { None };
    (@blank maybe) => { $crate::Maybe::Absent };
    (@unseen required $is_seen:ident) => { let mut $is_seen = false; };
    (@unseen $presence:ident $is_seen:ident) => {};
    (@seen required $is_seen:ident) => { let true = $is_seen else { return Err($crate::__generated::Refused) }; };
    (@seen $presence:ident $is_seen:ident) => {};
    (@fill required $reader:ident $field:tt $is_seen:ident) => { $reader.required($field, &mut $is_seen) };
    (@fill optional $reader:ident $field:tt $is_seen:ident) => { $reader.field($field) };
    (@fill maybe $reader:ident $field:tt $is_seen:ident) => { $reader.maybe($field) };
    (@fill optional $reader:ident $field:tt $is_seen:ident; $map:expr, $key:literal) => {
        $reader.field_or_entry($field, $map, $key)
    };
    (@fill maybe $reader:ident $field:tt $is_seen:ident; $map:expr, $key:literal) => {
        $reader.maybe_or_entry($field, $map, $key)
    };
    (@read $reader:ident $slot:ident; $map:expr, $key:literal) => {
        $reader.field_or_entry(&mut $slot, $map, $key)
    };
    (@read $reader:ident $slot:ident) => { $reader.field(&mut $slot) };
    (@read $reader:ident $slot:ident $exact:ty) => { $reader.foreign_field::<$exact, _>(&mut $slot) };
    (@entry $reader:ident $map:ident $key:ident) => { $reader.entry(&mut $map, $key) };
    (@entry $reader:ident $map:ident $key:ident $exact:ty) => {
        $reader.foreign_entry::<$exact, _>(&mut $map, $key)
    };
    (@take required $slot:ident) => { let Some($slot) = $slot else { return Err($crate::__generated::Refused) }; };
    (@take optional $slot:ident) => {};
    (@take filled $slot:ident $default:expr) => { let $slot = $slot.unwrap_or_else(|| $default); };
    (@take collection $slot:ident) => { let $slot = $slot.unwrap_or_default(); };
    (@take non_empty $slot:ident) => { let $slot = $crate::__generated::presence::non_empty::or_empty($slot)?; };
    (@take maybe $slot:ident) => { let $slot = $crate::Maybe::from_present($slot); };
    (@role required) => { $crate::__generated::Role::Required };
    (@role $presence:ident) => { $crate::__generated::Role::Optional };
    (@role $presence:ident $spill:ident) => { $crate::__generated::Role::Undeclared };
    (@tally required) => { "|" };
    (@tally $presence:ident) => { "" };
    (@tally $fixed_key:literal) => { "|" };
    (@pattern) => { None };
    (@pattern $pattern:literal) => { Some(|key| $crate::__pattern!($pattern).matches(key)) };
}
