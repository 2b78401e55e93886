//! The page's link to the engine, which runs in a Web Worker so that typing never waits for it.

mod link;
mod worker;

use foresail_protocol::{Analysis, Answer, Input, Query};
use leptos::prelude::*;
use leptos::task::{spawn_local, tick};

use self::link::Link;
use crate::browser::next_task;

#[derive(Clone, Copy)]
pub(crate) struct Engine {
    pub(crate) status: ReadSignal<Status>,
    /// The newest analysis. One whose input was replaced while it ran is never shown.
    pub(crate) analysis: ReadSignal<Option<Analysis>>,
    link: StoredValue<Link, LocalStorage>,
    input: StoredValue<Option<Memo<Input>>>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Status {
    Loading,
    Ready,
    /// The worker kept dying, for this reason. The next input tries again.
    Failed(String),
}

impl Engine {
    /// Starts the worker, which lives as long as the current reactive owner.
    pub(crate) fn start() -> Self {
        let status = RwSignal::new(Status::Loading);
        let (analysis, set_analysis) = signal(None);
        let link = StoredValue::new_local(Link::new(status, set_analysis));
        let deliver = move |event| {
            link.update_value(|link| link.handle(event));
            // With few cores, the next analysis would hold up the page while it shows an answer, such as completions.
            if link.try_with_value(Link::is_behind) == Some(true) {
                spawn_local(async move {
                    next_task().await;
                    link.update_value(Link::send_what_is_due);
                });
            }
        };
        link.update_value(|link| link.start(deliver));
        Self { status: status.read_only(), analysis, link, input: StoredValue::new(None) }
    }

    /// Has each input analysed once the worker is free, unless a later one has replaced it by then.
    pub(crate) fn follow(self, input: Memo<Input>) {
        self.input.set_value(Some(input));
        Effect::new(move || self.link.update_value(|link| link.analyze(&input.read())));
    }

    /// Has the running effect run again when the input changes, which is before its analysis does.
    pub(crate) fn track_input(self) {
        self.input.get_value().inspect(Track::track);
    }

    /// Whether the analysis is of the texts as they are. Another may be on its way for the clock, a setting or the cluster.
    pub(crate) fn ranges_hold(self) -> bool {
        self.link.read_value().ranges_hold()
    }

    /// Asks about the latest input. There is no answer if the worker dies first, or has failed.
    pub(crate) async fn ask(self, query: Query) -> Option<Answer> {
        // Monaco asks about an edit before the effect above has seen it.
        let input = self.input.try_get_value()??;
        input.with_untracked(|input| self.link.update_value(|link| link.analyze(input)));
        if query == Query::Chart {
            // It takes the longest, so the other questions about the same edit go first.
            tick().await;
        }
        self.link.try_update_value(|link| link.ask(query))?.await.ok()
    }
}
