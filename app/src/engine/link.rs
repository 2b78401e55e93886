//! Decides what the worker is sent next, and replaces it when it dies.

use std::mem;
use std::rc::Rc;

use foresail_protocol::{Analysis, Answer, Input, Query, Reply, Request};
use futures_channel::oneshot;
use leptos::prelude::*;

use super::Status;
use super::worker::{Death, Event, Listener, Worker};

/// Without a limit, a text that crashes the engine would restart it for ever.
const LIVES_PER_INPUT: u8 = 3;

pub(super) struct Link {
    status: WriteSignal<Status>,
    analysis: WriteSignal<Option<Analysis>>,
    listener: Listener,
    worker: Option<Worker>,
    phase: Phase,
    deaths: u8,
    /// The latest input. It is kept after it is sent, for the next worker.
    input: Option<Input>,
    input_is_sent: bool,
    /// Whether the worker has checks left to do for it.
    is_partial: bool,
    /// Whether the analysis in view is of the latest input.
    pub(super) is_up_to_date: bool,
    unsent_queries: Vec<Request>,
    askers: Vec<(u32, oneshot::Sender<Answer>)>,
    last_id: u32,
}

#[derive(Clone, Copy, PartialEq, Eq)]
enum Phase {
    Loading,
    Idle,
    Analyzing,
}

impl Link {
    pub(super) fn new(status: WriteSignal<Status>, analysis: WriteSignal<Option<Analysis>>) -> Self {
        Self {
            status,
            analysis,
            listener: Rc::new(drop),
            worker: None,
            phase: Phase::Loading,
            deaths: 0,
            input: None,
            input_is_sent: false,
            is_partial: false,
            is_up_to_date: false,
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
        (self.input_is_sent, self.is_up_to_date) = (false, false);
        self.deaths = 0;
        if self.worker.is_none() {
            self.spawn();
        }
        self.send_what_is_due();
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
        match reply {
            Reply::Ready { .. } => {
                self.phase = Phase::Idle;
                self.status.set(Status::Ready);
            }
            Reply::Paused => self.phase = Phase::Idle,
            Reply::Analyzed(analysis) => {
                (self.phase, self.is_partial) = (Phase::Idle, analysis.is_partial);
                // Otherwise its ranges point into a text that has gone.
                if self.input_is_sent {
                    self.is_up_to_date = true;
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
        if self.phase == Phase::Analyzing || self.askers.len() > self.unsent_queries.len() {
            worker.expect_reply();
        }
        self.send_what_is_due();
    }

    fn send_what_is_due(&mut self) {
        let (Some(worker), Some(input)) = (&mut self.worker, &self.input) else { return };
        if self.phase == Phase::Idle && !self.input_is_sent {
            worker.analyze(input);
            self.phase = Phase::Analyzing;
            self.input_is_sent = true;
        }
        // A query follows the input that it is about.
        if self.input_is_sent {
            for query in mem::take(&mut self.unsent_queries) {
                worker.send(&query);
            }
        }
        if self.phase == Phase::Idle && self.is_partial {
            worker.send(&Request::Resume);
            self.phase = Phase::Analyzing;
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
        self.phase = Phase::Loading;
        self.input_is_sent = false;
        self.status.set(Status::Loading);
        match Worker::spawn(&self.listener) {
            Ok(worker) => self.worker = Some(worker),
            Err(death) => self.replace_worker(death),
        }
    }
}
