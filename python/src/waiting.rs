//! Waiting for another thread without the GIL, and with an ear for Ctrl-C.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

use pyo3::exceptions::PyRuntimeError;
use pyo3::prelude::*;
use sudoku_check::Cancel;

const BETWEEN_SIGNAL_CHECKS: Duration = Duration::from_millis(50);

/// The next message, or the exception that a signal handler raised meanwhile.
pub(crate) fn receive<T: Send>(py: Python<'_>, from: &mut Receiver<T>) -> PyResult<T> {
    loop {
        let from = &mut *from;
        match py.detach(move || from.recv_timeout(BETWEEN_SIGNAL_CHECKS)) {
            Ok(message) => return Ok(message),
            Err(RecvTimeoutError::Timeout) => py.check_signals()?,
            Err(RecvTimeoutError::Disconnected) => {
                return Err(PyRuntimeError::new_err("the check stopped before its end"));
            }
        }
    }
}

/// Does work that watches `cancel`. It needs a thread, since only the main one hears signals.
pub(crate) fn interruptibly<T: Send>(
    py: Python<'_>,
    cancel: &Cancel,
    work: impl FnOnce() -> T + Send,
) -> PyResult<T> {
    let (to, mut from) = mpsc::channel();
    thread::scope(|scope| {
        thread::Builder::new().spawn_scoped(scope, move || drop(to.send(work())))?;
        receive(py, &mut from).inspect_err(|_| cancel.cancel())
    })
}
