//! Work that takes time, and that a later change makes pointless: how it is started, and how it stores a result.

use futures_util::future::{AbortHandle, LocalBoxFuture, abortable};
use leptos::prelude::*;
use leptos::task::spawn_local;

/// Runs what `start` gives, and again whenever a signal that `start` read changes. The earlier run is then dropped,
/// as the last is with the reactive owner.
pub(crate) fn restarting<F: Future<Output = ()> + 'static>(start: impl Fn() -> F + 'static) {
    restarting_boxed(Box::new(move || Box::pin(start())));
}

/// Not generic, so that the download holds it once.
fn restarting_boxed(start: Box<dyn Fn() -> LocalBoxFuture<'static, ()>>) {
    Effect::new(move || {
        let (task, handle) = abortable(start());
        on_cleanup(move || AbortHandle::abort(&handle));
        spawn_local(async { task.await.unwrap_or_default() });
    });
}

/// Tells the signal's readers only of a real change, and does nothing once its owner has ended.
pub(crate) fn put<T: PartialEq + Send + Sync + 'static>(signal: RwSignal<T>, value: T) {
    if signal.try_with_untracked(|old| *old != value) == Some(true) {
        signal.set(value);
    }
}
