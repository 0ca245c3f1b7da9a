//! The peer: plain typify's types, without the conditionals that it cannot read.

// This code is typify's, and is not ours to tidy.
#![allow(clippy::all)]

pub mod agent_import {
    include!(concat!(env!("OUT_DIR"), "/agent-import.rs"));
}

pub mod harness {
    include!(concat!(env!("OUT_DIR"), "/harness.rs"));
}

pub mod provider_descriptor {
    include!(concat!(env!("OUT_DIR"), "/provider-descriptor.rs"));
}
