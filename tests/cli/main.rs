//! Tests that drive the real command, each in a scratch folder of its own.

mod accounting;
mod command;
mod data_suite_files;
mod data_suite_sets;
mod data_suite_setters;
mod docs;
mod examine;
mod first_release;
mod folders;
mod grids;
mod harness;
mod layers;
mod library;
mod models;
mod output;
#[cfg(feature = "pdf")]
mod printed;
mod setters;
mod symmetry;
mod tables;
mod variants;
