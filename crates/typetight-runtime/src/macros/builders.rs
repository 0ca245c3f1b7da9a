/// Declares a builder for a struct, and `builder()` on that. It takes the parameters of the struct's
/// `new` by name, in any order, and optional fields too.
///
/// ```
/// pub struct Job { pub name: String, pub retries: u8, pub queue: Option<String> }
///
/// impl Job {
///     pub fn new(name: String, retries: u8) -> Self {
///         Self { name, retries, queue: None }
///     }
/// }
///
/// typetight_runtime::builder! {
///     JobBuilder for Job;
///     _Name name: String = into,
///     _Retries retries: u8,
///     @optional queue maybe_queue: String = into,
/// }
///
/// let job = Job::builder().retries(3).maybe_queue(None).name("sync").build();
/// assert_eq!((job.name.as_str(), job.retries, job.queue), ("sync", 3, None));
/// ```
///
/// A required field comes with a type parameter, which is [`Missing`](crate::Missing) until it is
/// set, and then its type. An optional one is an `Option` or a [`Maybe`](crate::Maybe), and comes
/// with the name of its setter for an `Option`. With `= into`, a setter takes all that converts.
#[macro_export]
macro_rules! builder {
    (
        $builder:ident for $name:ident $(, $finish:ident)?;
        $($state:ident $field:ident: $type:ty $(= $into:ident)?,)*
        $(@optional $optional:ident $maybe:ident: $content:ty $(= $optional_into:ident)?,)*
    ) => {
        #[doc = ::std::concat!("Builds a [`", ::std::stringify!($name), "`]. Each parameter is `Missing` until its property is set.")]
        #[must_use]
        #[derive(Clone)]
        #[allow(dead_code, deprecated, unused_mut, non_camel_case_types, clippy::all)]
        pub struct $builder<$($state = $crate::Missing),*> {
            $($field: $state,)*
            _optional: <$name as $crate::__generated::Buildable>::Optional,
        }

        #[allow(dead_code, deprecated, unused_mut, non_camel_case_types, clippy::all)]
        const _: () = {
            // A property may be a password.
            impl<$($state),*> ::std::fmt::Debug for $builder<$($state),*> {
                #[inline]
                fn fmt(&self, formatter: &mut ::std::fmt::Formatter<'_>) -> ::std::fmt::Result {
                    formatter.write_str(::std::concat!(::std::stringify!($builder), " { .. }"))
                }
            }

            #[derive(Clone)]
            pub struct __Optional {
                $($optional: ::std::option::Option<$content>,)*
            }

            impl $crate::__generated::Buildable for $name {
                type Optional = __Optional;
            }

            impl $name {
                #[doc = ::std::concat!("A value by name: set", $(" `", ::std::stringify!($field), "`,",)* " and then `build`.")]
                #[inline]
                pub fn builder() -> $builder {
                    $builder { $($field: $crate::Missing,)* _optional: __Optional { $($optional: None,)* } }
                }
            }

            $crate::builder!(@required $builder [] $($state $field [$type] [$($into)?])*);

            impl<$($state),*> $builder<$($state),*> {$(
                /// Sets this optional property.
                #[inline]
                pub fn $optional(mut self, value: $crate::builder!(@parameter $content $(, $optional_into)?)) -> Self {
                    self._optional.$optional = Some($crate::builder!(@value value $($optional_into)?));
                    self
                }

                /// Sets this optional property, or with `None` leaves it out.
                #[inline]
                pub fn $maybe(mut self, value: ::std::option::Option<$content>) -> Self {
                    self._optional.$optional = value;
                    self
                }
            )*}

            $crate::builder!(@build [$($finish)?] $builder $name [$($state $field [$type])*] $($optional)*);
        };
    };
    (@build [] $builder:ident $name:ident [$($state:ident $field:ident [$type:ty])*] $($optional:ident)*) => {
        // They only lend their names to the error for a missing property.
        mod __property {
            $(pub enum $field {})*
        }

        impl<$($state),*> $builder<$($state),*> {
            /// The value. It compiles once each required property is set.
            #[inline]
            pub fn build(self) -> $name
            where
                $($state: $crate::__generated::Given<$type, __property::$field>,)*
            {
                let mut value = $name::new($(self.$field.value()),*);
                $($crate::__generated::Optional::set(&mut value.$optional, self._optional.$optional);)*
                value
            }
        }
    };
    // Where a setter is called `build` too, only the state can tell the two apart.
    (@build [once_complete] $builder:ident $name:ident [$($state:ident $field:ident [$type:ty])*] $($optional:ident)*) => {
        impl $builder<$($type),*> {
            /// The value.
            #[inline]
            pub fn build(self) -> $name {
                let mut value = $name::new($(self.$field),*);
                $($crate::__generated::Optional::set(&mut value.$optional, self._optional.$optional);)*
                value
            }
        }
    };
    (@required $builder:ident $done:tt) => {};
    (
        @required $builder:ident [$($before:ident $earlier:ident)*] $state:ident $field:ident [$type:ty] [$($into:ident)?]
        $($after:ident $later:ident $later_type:tt $later_into:tt)*
    ) => {
        impl<$($before,)* $($after,)*> $builder<$($before,)* $crate::Missing, $($after,)*> {
            /// Sets this required property.
            #[inline]
            pub fn $field(self, value: $crate::builder!(@parameter $type $(, $into)?)) -> $builder<$($before,)* $type, $($after,)*> {
                $builder {
                    $($earlier: self.$earlier,)*
                    $field: $crate::builder!(@value value $($into)?),
                    $($later: self.$later,)*
                    _optional: self._optional,
                }
            }
        }

        $crate::builder!(@required $builder [$($before $earlier)* $state $field] $($after $later $later_type $later_into)*);
    };
    (@parameter $type:ty) => { $type };
    (@parameter $type:ty, $into:ident) => { impl ::std::convert::Into<$type> };
    (@value $value:ident) => { $value };
    (@value $value:ident $into:ident) => { $value.into() };
}
