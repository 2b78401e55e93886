//! Decides what the worker is sent next, and replaces it when it dies.

use std::mem;
use std::rc::Rc;

use foresail_protocol::{Analysis, Answer, Input, Query, Reply, Request};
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
    stage: Stage,
    /// Whether the worker has checks left to do for it.
    is_partial: bool,
    unsent_queries: Vec<Request>,
    askers: Vec<(u32, oneshot::Sender<Answer>)>,
    last_id: u32,
}

/// How far the latest input has come.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Stage {
    Unsent,
    Sent,
    /// The analysis in view is of it.
    Shown,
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
            stage: Stage::Unsent,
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
        self.stage = Stage::Unsent;
        self.deaths = 0;
        if self.worker.is_none() {
            self.spawn();
        }
        self.send_what_is_due();
    }

    pub(super) fn is_up_to_date(&self) -> bool {
        self.stage == Stage::Shown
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
        match reply {
            Reply::Paused => self.is_analyzing = false,
            Reply::Analyzed(analysis) => {
                (self.is_analyzing, self.is_partial) = (false, analysis.is_partial);
                // Otherwise its ranges point into a text that has gone.
                if self.stage != Stage::Unsent {
                    self.stage = Stage::Shown;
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
        let Some(worker) = &mut self.worker else { return };
        worker.has_replied();
        if self.is_analyzing || self.askers.len() > self.unsent_queries.len() {
            worker.expect_reply();
        }
        self.send_what_is_due();
    }

    fn send_what_is_due(&mut self) {
        let (Some(worker), Some(input)) = (&mut self.worker, &self.input) else { return };
        if !self.is_analyzing && self.stage == Stage::Unsent {
            worker.analyze(input);
            self.is_analyzing = true;
            self.stage = Stage::Sent;
        }
        // A query follows the input that it is about.
        if self.stage != Stage::Unsent {
            for query in mem::take(&mut self.unsent_queries) {
                worker.send(&query);
            }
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
        self.stage = Stage::Unsent;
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
