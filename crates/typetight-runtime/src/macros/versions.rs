//! What ties a generated module to this runtime: the version of the plumbing, and features.

/// Imports the plumbing as `rt`, if the module was generated for this version of it.
///
/// Raise the version whenever a module that an earlier release generated would no longer compile
/// or behave the same. The generator has the number as its `PLUMBING_VERSION`.
#[doc(hidden)]
#[macro_export]
macro_rules! plumbing {
    (4 as $name:ident) => {
        // Public fields name types through it.
        #[doc(hidden)]
        #[allow(unused_imports)]
        pub use $crate::__generated as $name;
    };
    ($($other:tt)*) => {
        $crate::__stop!(
            "this module is from another release of typetight than typetight-runtime: run `cargo \
             update`, and regenerate the module"
        );
    };
}

/// Ends the compilation with one message. After `compile_error!` the compiler would go on, and bury
/// it under an error for each use of the old plumbing. A file that it cannot include stops it.
#[doc(hidden)]
#[macro_export]
macro_rules! __stop {
    ($message:literal) => {
        ::std::include!(::std::concat!("/ ", $message, " "));
    };
}

/// Fails the build unless the runtime has these features, which the module's table needs.
#[doc(hidden)]
#[macro_export]
macro_rules! __features {
    ($($feature:literal),*) => {$(
        const _: () = ::std::assert!(
            $crate::__generated::has_feature($feature),
            ::std::concat!("this module needs the feature `", $feature, "` of typetight-runtime"),
        );
    )*};
}
