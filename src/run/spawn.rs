//! Starting the threads that work beside the caller's.

use std::thread::{self, Scope};
use std::time::Duration;

/// If the system refuses a thread, the others do its share.
pub(crate) fn spawn<'s>(scope: &'s Scope<'s, '_>, count: usize, work: &'s (impl Fn() + Sync)) {
    // Linux may queue a new thread behind its parent for milliseconds while another core idles.
    // So the parent lets it start, and it naps, since waking does look for an idle core.
    let steps_aside = cfg!(target_os = "linux") && count > 0;
    for _ in 0..count {
        let _ = thread::Builder::new().spawn_scoped(scope, move || {
            if steps_aside {
                thread::sleep(Duration::from_micros(1));
            }
            work();
        });
    }
    if steps_aside {
        thread::yield_now();
    }
}
