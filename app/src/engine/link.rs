//! Decides what the worker is sent next, and replaces it when it dies.

use std::mem;
use std::rc::Rc;

use foresail_protocol::{Analysis, Answer, File, Input, Query, Reply, Request};
use futures_channel::oneshot;
use leptos::prelude::*;

use super::Status;
use super::worker::{Death, Event, Listener, Worker};
use crate::task::put;

/// Without a limit, a text that crashes the engine would restart it for ever.
const LIVES_PER_INPUT: u8 = 3;

pub(super) struct Link {
    status: RwSignal<Status>,
    analysis: WriteSignal<Option<Analysis>>,
    listener: Listener,
    worker: Option<Worker>,
    is_analyzing: bool,
    deaths: u8,
    /// The latest input. It is kept after it is sent, for the next worker.
    input: Option<Input>,
    is_sent: bool,
    /// Those that the analysis in view is of.
    shown_files: Vec<File>,
    /// Whether the worker has checks left to do.
    is_partial: bool,
    unsent_queries: Vec<Request>,
    askers: Vec<(u32, oneshot::Sender<Answer>)>,
    last_id: u32,
}

impl Link {
    pub(super) fn new(status: RwSignal<Status>, analysis: WriteSignal<Option<Analysis>>) -> Self {
        Self {
            status,
            analysis,
            listener: Rc::new(drop),
            worker: None,
            is_analyzing: false,
            deaths: 0,
            input: None,
            is_sent: false,
            shown_files: Vec::new(),
            is_partial: false,
            unsent_queries: Vec::new(),
            askers: Vec::new(),
            last_id: 0,
        }
    }

    /// `deliver` must pass each event back to [`handle`](Self::handle).
    pub(super) fn start(&mut self, deliver: impl Fn(Event) + 'static) {
        self.listener = Rc::new(deliver);
        self.spawn();
    }

    pub(super) fn analyze(&mut self, input: &Input) {
        if self.input.as_ref() == Some(input) {
            return;
        }
        self.input = Some(input.clone());
        self.is_sent = false;
        self.deaths = 0;
        if self.worker.is_none() {
            self.spawn();
        }
        self.send_what_is_due();
    }

    pub(super) fn ranges_hold(&self) -> bool {
        let is_shown = |(file, shown): (&File, &File)| file.name == shown.name && file.has_text(shown.text.as_deref());
        self.input.as_ref().is_some_and(|Input { files, .. }| {
            files.len() == self.shown_files.len() && files.iter().zip(&self.shown_files).all(is_shown)
        })
    }

    pub(super) fn ask(&mut self, query: Query) -> oneshot::Receiver<Answer> {
        let (asker, answer) = oneshot::channel();
        if self.worker.is_some() {
            self.last_id = self.last_id.wrapping_add(1);
            self.askers.push((self.last_id, asker));
            self.unsent_queries.push(Request::Ask { id: self.last_id, query });
            self.send_what_is_due();
        }
        answer
    }

    pub(super) fn handle(&mut self, event: Event) {
        match event {
            Ok(reply) => self.receive(reply),
            Err(death) => self.replace_worker(death),
        }
    }

    fn receive(&mut self, reply: Reply) {
        put(self.status, Status::Ready);
        let is_answer = matches!(reply, Reply::Answered { .. });
        match reply {
            Reply::Paused => self.is_analyzing = false,
            Reply::Analyzed(analysis) => {
                (self.is_analyzing, self.is_partial) = (false, analysis.is_partial);
                // Otherwise its ranges point into a text that has gone.
                if let Some(input) = self.input.as_ref().filter(|_| self.is_sent) {
                    self.shown_files.clone_from(&input.files);
                    self.analysis.set(Some(*analysis));
                }
            }
            Reply::Answered { id, answer } => {
                if let Some((_, asker)) = self.askers.extract_if(.., |(own, _)| *own == id).next() {
                    // The asker may have lost interest.
                    asker.send(answer).ok();
                }
            }
        }
        let is_busy = self.is_busy();
        let Some(worker) = &mut self.worker else { return };
        worker.has_replied();
        if is_busy {
            worker.expect_reply();
        }
        if !is_answer {
            self.send_what_is_due();
        }
    }

    fn is_busy(&self) -> bool {
        self.is_analyzing || self.askers.len() > self.unsent_queries.len()
    }

    /// Whether the worker has answered all that it was sent, and lacks the latest input.
    pub(super) fn is_behind(&self) -> bool {
        !self.is_sent && !self.is_busy()
    }

    pub(super) fn send_what_is_due(&mut self) {
        let is_behind = self.is_behind();
        let (Some(worker), Some(input)) = (&mut self.worker, &self.input) else { return };
        if is_behind {
            worker.analyze(input);
            self.is_analyzing = true;
            self.is_sent = true;
        }
        // A query follows the input that it is about.
        if !self.is_sent {
            return;
        }
        for query in mem::take(&mut self.unsent_queries) {
            worker.send(&query);
        }
        if !self.is_analyzing && self.is_partial {
            worker.send(&Request::Resume);
            self.is_analyzing = true;
        }
    }

    fn replace_worker(&mut self, death: Death) {
        self.worker = None;
        self.askers.clear();
        self.unsent_queries.clear();
        self.deaths += 1;
        if self.deaths < LIVES_PER_INPUT {
            self.spawn();
        } else {
            self.status.set(Status::Failed(death.to_string()));
        }
    }

    fn spawn(&mut self) {
        self.is_analyzing = false;
        self.is_sent = false;
        self.status.set(Status::Loading);
        match Worker::spawn(&self.listener) {
            Ok(worker) => {
                self.worker = Some(worker);
                self.send_what_is_due();
            }
            Err(death) => self.replace_worker(death),
        }
    }
}
