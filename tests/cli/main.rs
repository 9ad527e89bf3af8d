//! Tests that drive the real command, each in a scratch folder of its own.

mod data_suite_files;
mod harness;
mod tables;
