//! The WebAssembly modules that leave out formats, so that a browser has less to download.
//!
//! They are built with `--cfg partial_build`. A registry calls [`require`] before it hands an input
//! to code that only a larger module holds, and the compiler then drops that code. The host repeats
//! the request with the module that was asked for, so no result can differ.

use std::sync::atomic::{AtomicU8, Ordering};

/// A build of the library, by how much it reads. Every native build counts as the full one.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Module {
    /// One plain grid, list or row of a table, with the rules that need no clues.
    Small,
    /// All text, files of many grids, and pictures.
    Medium,
    /// Every format.
    Full,
}

const THIS: Module = match (cfg!(partial_build), cfg!(feature = "pictures")) {
    (true, false) => Module::Small,
    (true, true) => Module::Medium,
    (false, _) => Module::Full,
};

/// The largest module that was asked for in vain. It is kept apart from the error, which a reader
/// may turn into a malformed record, or take as a reason to try another format.
static NEEDED: AtomicU8 = AtomicU8::new(Module::Small as u8);

/// This module cannot do what was asked of it.
pub struct NeedsLargerModule;

impl From<NeedsLargerModule> for String {
    fn from(_: NeedsLargerModule) -> Self {
        "this needs a larger module".to_owned()
    }
}

/// Lets work go on that only this module, or a larger one, can do.
///
/// # Errors
/// In any smaller module.
#[inline(always)]
pub fn require(module: Module) -> Result<(), NeedsLargerModule> {
    if module.is_built() {
        return Ok(());
    }
    NEEDED.fetch_max(module as u8, Ordering::Relaxed);
    Err(NeedsLargerModule)
}

impl Module {
    /// Whether this build has all that the module has.
    #[inline(always)]
    pub(crate) const fn is_built(self) -> bool {
        THIS as u8 >= self as u8
    }

    /// The larger module that some work has needed since [`forget_need`](Self::forget_need).
    /// If there is one, no result of that work counts.
    pub fn needed() -> Option<Self> {
        let needed = NEEDED.load(Ordering::Relaxed);
        [Self::Medium, Self::Full].into_iter().find(|&module| module as u8 == needed)
    }

    /// Starts on other work.
    pub fn forget_need() {
        NEEDED.store(Self::Small as u8, Ordering::Relaxed);
    }
}
