//! Types from a build script.

pub mod order {
    include!(concat!(env!("OUT_DIR"), "/order.rs"));
}
