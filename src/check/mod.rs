//! Whether the digits present break a rule.

pub(crate) mod plain;
