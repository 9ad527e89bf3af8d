//! The library as a WebAssembly module. `web/package/src/engine.ts` is its host.
//!
//! Only bytes cross the edge, so it needs no generated glue.

use std::io::{self, Read};
use std::time::Duration;

use sudoku_check::unstable::Module;

use crate::Host;

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Milliseconds since any fixed moment.
    safe fn now() -> f64;
    /// Copies the request, of the length that `serve` was given.
    fn request(into: *mut u8);
    /// Copies a file's bytes from an offset, and returns how many: 0 at its end, and -1 if it is unreadable.
    #[link_name = "read_file"]
    fn read(file: usize, offset: f64, into: *mut u8, most: usize) -> isize;
    /// Copies one reply out.
    fn reply(text: *const u8, length: usize);
}

struct File {
    index: usize,
    offset: u64,
}

impl Read for File {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        // SAFETY: the host writes at most `buffer.len()` bytes, and keeps no pointer.
        let count =
            unsafe { read(self.index, self.offset as f64, buffer.as_mut_ptr(), buffer.len()) };
        let count = usize::try_from(count)
            .map_err(|_| io::Error::other("the browser could not read the file"))?;
        self.offset += count as u64;
        Ok(count)
    }
}

/// Says nothing once a larger module is needed, since it may be wrong.
fn send(text: &str) {
    if Module::needed().is_some() {
        return;
    }
    // SAFETY: the host only reads these bytes, and keeps no pointer.
    unsafe { reply(text.as_ptr(), text.len()) }
}

/// How a request ended. `web/package/src/engine.ts` has the same numbers.
#[repr(u8)]
pub enum Ending {
    Answered,
    /// The one reply says what is wrong with the request.
    Refused,
    NeedsMedium,
    NeedsFull,
}

/// Answers the host's request.
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
pub extern "C" fn serve(length: usize) -> Ending {
    let mut json = vec![0; length];
    // SAFETY: the host writes `length` bytes, and keeps no pointer.
    unsafe { request(json.as_mut_ptr()) };
    let host = Host {
        clock: || Duration::from_secs_f64(now() / 1000.0),
        open: &|index| Box::new(File { index, offset: 0 }),
        reply: &mut send,
    };
    Module::forget_need();
    let served = crate::serve(&String::from_utf8_lossy(&json), host).inspect_err(|it| send(it));
    match (Module::needed(), served) {
        (Some(Module::Full), _) => Ending::NeedsFull,
        (Some(_), _) => Ending::NeedsMedium,
        (None, Ok(())) => Ending::Answered,
        (None, Err(_)) => Ending::Refused,
    }
}

/// Runs the command on the system that WASI offers, and returns its exit code.
// SAFETY: nothing else in the module has this name.
#[cfg(feature = "full")]
#[unsafe(no_mangle)]
pub extern "C" fn run_command() -> u8 {
    // A WASI program starts at the root, wherever its user is.
    let folder = std::env::var_os("PWD").unwrap_or_default();
    if let Err(error) = std::env::set_current_dir(folder) {
        eprintln!("error: the current folder cannot be read: {error}");
        return 2;
    }
    sudoku_check::unstable::command(std::env::args_os())
}
