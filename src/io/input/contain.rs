//! Turns a library's panic on a damaged file into an error.

use std::cell::Cell;
use std::panic::{self, AssertUnwindSafe};
use std::sync::Once;

use super::InputError;

thread_local! {
    static CONTAINING: Cell<bool> = const { Cell::new(false) };
}

/// Runs a call into the library for `format`. After an error its state must not be used again.
pub(crate) fn contained<T>(
    format: &str,
    call: impl FnOnce() -> Result<T, InputError>,
) -> Result<T, InputError> {
    // Every other panic still reaches the hook that the program had.
    static HUSH: Once = Once::new();
    HUSH.call_once(|| {
        let earlier = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !CONTAINING.get() {
                earlier(panic);
            }
        }));
    });
    let outer = CONTAINING.replace(true);
    let outcome = panic::catch_unwind(AssertUnwindSafe(call));
    CONTAINING.set(outer);
    outcome.unwrap_or_else(|_| Err(InputError::new(format!("the {format} is damaged"))))
}
