//! Whether the digits present break a rule: a plain checker, and a SIMD sieve held equal to it.

pub(crate) mod plain;
pub(crate) mod sieve;
