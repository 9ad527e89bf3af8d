//! Reading ahead on another thread, for a reader that cannot be paused between items.

use std::ops::ControlFlow;
use std::sync::mpsc;
use std::thread;

/// Hands on one item. It breaks once nobody wants more.
pub(crate) type Give<'a, T> = &'a mut dyn FnMut(T) -> ControlFlow<()>;
pub(crate) type Ahead<T> = Box<dyn Iterator<Item = T> + Send>;

/// The items that `produce` gives. They just end if it dies, so its last item should say "done".
pub(crate) fn read_ahead<T: Send + 'static>(
    produce: impl FnOnce(Give<T>) + Send + 'static,
) -> Ahead<T> {
    // WebAssembly has no threads, so there every item waits in memory.
    if cfg!(target_family = "wasm") {
        let mut items = Vec::new();
        produce(&mut |item| {
            items.push(item);
            ControlFlow::Continue(())
        });
        return Box::new(items.into_iter());
    }
    let (outgoing, incoming) = mpsc::sync_channel(2);
    let mut give =
        move |item| outgoing.send(item).map_or(ControlFlow::Break(()), ControlFlow::Continue);
    let _ = thread::Builder::new().spawn(move || produce(&mut give));
    Box::new(incoming.into_iter())
}
