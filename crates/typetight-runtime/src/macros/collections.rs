//! What makes a newtype around a list or a map feel like one.

#[doc(hidden)]
#[macro_export]
macro_rules! __checked_list {
    ($name:ident, $item:ty) => {
        #[allow(dead_code)]
        impl $name {
            /// Appends an item, unless the schema then refuses the list.
            #[inline]
            pub fn push(&mut self, item: $item) -> ::std::result::Result<(), $crate::Error> {
                self.insert(self.0.len(), item)
            }

            /// Inserts an item, unless the schema then refuses the list. It panics as `Vec` does.
            #[inline]
            pub fn insert(&mut self, index: usize, item: $item) -> ::std::result::Result<(), $crate::Error> {
                $crate::__iterable!(@guarded self).insert_item(index, item)
            }

            /// Removes an item, unless the schema then refuses the list. It panics as `Vec` does.
            #[inline]
            pub fn remove(&mut self, index: usize) -> ::std::result::Result<$item, $crate::Error> {
                $crate::__iterable!(@guarded self).remove_item(index)
            }

            /// An item to change. If the list then breaks its schema, it fails to be written.
            #[inline]
            pub fn get_mut(&mut self, index: usize) -> ::std::option::Option<&mut $item> {
                self.0.get_mut(index)
            }

            /// Every item, to change as with [`get_mut`](Self::get_mut).
            #[inline]
            pub fn iter_mut(&mut self) -> ::std::slice::IterMut<'_, $item> {
                self.0.iter_mut()
            }
        }
    };
}

#[doc(hidden)]
#[macro_export]
macro_rules! __checked_map {
    ($name:ident, $key:ty, $value:ty) => {
        #[allow(dead_code)]
        impl $name {
            /// Sets an entry, unless the schema then refuses the map. It returns the earlier value.
            #[inline]
            pub fn insert(
                &mut self,
                key: impl ::std::convert::Into<$key>,
                value: $value,
            ) -> ::std::result::Result<::std::option::Option<$value>, $crate::Error> {
                $crate::__iterable!(@guarded self).insert_entry(key.into(), value)
            }

            /// Removes an entry, unless the schema then refuses the map.
            pub fn remove<__Q: ::std::cmp::Ord + ::std::hash::Hash + ?::std::marker::Sized>(
                &mut self,
                key: &__Q,
            ) -> ::std::result::Result<::std::option::Option<$value>, $crate::Error>
            where
                $key: ::std::borrow::Borrow<__Q>,
            {
                $crate::__iterable!(@guarded self).remove_entry(key)
            }

            /// A value to change. If the map then breaks its schema, it fails to be written.
            pub fn get_mut<__Q: ::std::cmp::Ord + ::std::hash::Hash + ?::std::marker::Sized>(
                &mut self,
                key: &__Q,
            ) -> ::std::option::Option<&mut $value>
            where
                $key: ::std::borrow::Borrow<__Q>,
            {
                self.0.get_mut(key)
            }

            /// Every entry, to change as with [`get_mut`](Self::get_mut).
            #[inline]
            pub fn iter_mut(&mut self) -> impl ::std::iter::Iterator<Item = (&$key, &mut $value)> {
                self.0.iter_mut()
            }
        }
    };
}

/// Iteration by reference, and with `owned` by value too.
#[doc(hidden)]
#[macro_export]
macro_rules! __iterable {
    (@guarded $this:ident) => {
        $crate::__generated::Guarded {
            owner: $this,
            content: |own| &mut own.0,
            check: Self::recheck,
        }
    };
    ($name:ident, $inner:ty) => {
        impl<'a> ::std::iter::IntoIterator for &'a $name {
            type Item = <&'a $inner as ::std::iter::IntoIterator>::Item;
            type IntoIter = <&'a $inner as ::std::iter::IntoIterator>::IntoIter;

            #[inline]
            fn into_iter(self) -> Self::IntoIter {
                self.0.iter()
            }
        }

        impl ::std::iter::IntoIterator for $name {
            type Item = <$inner as ::std::iter::IntoIterator>::Item;
            type IntoIter = <$inner as ::std::iter::IntoIterator>::IntoIter;

            #[inline]
            fn into_iter(self) -> <$inner as ::std::iter::IntoIterator>::IntoIter {
                self.0.into_iter()
            }
        }
    };
}

/// Lends the map in a field of a struct.
#[doc(hidden)]
#[macro_export]
macro_rules! __like_map {
    ($name:ident, $field:ident, $map:ty) => {
        impl ::std::ops::Deref for $name {
            type Target = $map;

            fn deref(&self) -> &$map {
                &self.$field
            }
        }

        impl ::std::ops::DerefMut for $name {
            fn deref_mut(&mut self) -> &mut $map {
                &mut self.$field
            }
        }

        impl<'a> ::std::iter::IntoIterator for &'a $name {
            type Item = <&'a $map as ::std::iter::IntoIterator>::Item;
            type IntoIter = <&'a $map as ::std::iter::IntoIterator>::IntoIter;

            fn into_iter(self) -> Self::IntoIter {
                self.$field.iter()
            }
        }
    };
}
