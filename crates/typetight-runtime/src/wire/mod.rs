//! Parameters and forms, as an API description says that they travel.

mod style;

pub use style::Style;
