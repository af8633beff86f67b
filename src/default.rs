//! `Default` for the types that hold positions.

/// Like `#[derive(Default)]`, which would demand that a position has a default too.
macro_rules! default_by_fields {
    ($name:ident<$parameter:ident> { $($field:ident),+ }) => {
        impl<$parameter> Default for $name<$parameter> {
            fn default() -> Self {
                Self { $($field: Default::default()),+ }
            }
        }
    };
}
