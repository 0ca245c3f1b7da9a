/// `builder()`, for the parameters of `new` by name.
///
/// A row is a type parameter, a field and what its setter takes. The parameter is `Missing` until
/// the setter has been called, and `build` exists only where none is.
#[doc(hidden)]
#[macro_export]
macro_rules! __builder {
    ($name:ident; $($state:ident $field:ident $type:ty $(= $into:ident)?,)*) => {
        #[allow(dead_code, non_camel_case_types, clippy::all)]
        const _: () = {
            /// Call each setter once, in any order, and then `build`.
            #[must_use]
            #[derive(Debug, Clone)]
            pub struct __Builder<$($state = $crate::__generated::Missing),*> {
                $($field: $state,)*
            }

            impl $name {
                #[doc = ::std::concat!("A value by name: set", $(" `", ::std::stringify!($field), "`,",)* " and then `build`.")]
                #[inline]
                pub fn builder() -> __Builder {
                    __Builder { $($field: $crate::__generated::Missing,)* }
                }
            }

            impl __Builder<$($type),*> {
                /// The value, without optional properties.
                #[inline]
                pub fn build(self) -> $name {
                    $name::new($(self.$field),*)
                }
            }

            $crate::__builder!(@setters [] $($state $field [$type] [$($into)?])*);
        };
    };
    (@setters $done:tt) => {};
    (
        @setters [$($before:ident $earlier:ident)*] $state:ident $field:ident [$type:ty] [$($into:ident)?]
        $($after:ident $later:ident $later_type:tt $later_into:tt)*
    ) => {
        impl<$($before,)* $($after,)*> __Builder<$($before,)* $crate::__generated::Missing, $($after,)*> {
            /// Sets this required property.
            #[inline]
            pub fn $field(self, value: $crate::__builder!(@parameter $type $(, $into)?)) -> __Builder<$($before,)* $type, $($after,)*> {
                __Builder { $($earlier: self.$earlier,)* $field: value.into(), $($later: self.$later,)* }
            }
        }

        $crate::__builder!(@setters [$($before $earlier)* $state $field] $($after $later $later_type $later_into)*);
    };
    (@parameter $type:ty) => { $type };
    (@parameter $type:ty, $into:ident) => { impl ::std::convert::Into<$type> };
}
