//! `Default` for the types that hold positions or other items.

/// Like `#[derive(Default)]`, which would demand that each item has a default too.
macro_rules! default_by_fields {
    ($name:ident<$($parameter:ident),+> { $($field:ident),+ }) => {
        impl<$($parameter),+> Default for $name<$($parameter),+> {
            fn default() -> Self {
                Self { $($field: Default::default()),+ }
            }
        }
    };
}
