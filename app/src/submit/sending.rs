//! The state of one submission, and the calls that it makes.

use foresail_client::{Error, Kind};
use foresail_protocol::{Answer, Purpose, Query, Seen, Submission};
use gloo_timers::future::TimeoutFuture;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde_json::Value;

use crate::bench::{Bench, kind_of};
use crate::cluster::TYPING_MS;
use crate::task::{put, restarting};

#[derive(Clone, Copy)]
pub(super) struct Sending {
    pub(super) bench: Bench,
    /// What the dialog shows, and so what is sent.
    pub(super) submission: RwSignal<Option<Submission>>,
    /// Whether that is of the present text, choices and cluster.
    is_current: RwSignal<bool>,
    /// What could be sent when the checks last ended.
    offered: StoredValue<Option<Submission>>,
    /// Whether the user has asked for that while it is checked again.
    pub(super) is_wanted: RwSignal<bool>,
    pub(super) dry_run: RwSignal<Call>,
    pub(super) call: RwSignal<Call>,
    /// What was sent and got no answer, as JSON.
    unanswered: StoredValue<String>,
}

#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub(super) enum Call {
    #[default]
    NotMade,
    Pending,
    /// With the object as it is stored.
    Done(Value),
    Failed(Error),
}

impl Sending {
    pub(super) fn prepare(bench: Bench, purpose: Purpose) -> Self {
        let (submission, is_current, offered, is_wanted, dry_run, call, unanswered) = Default::default();
        let sending = Self { bench, submission, is_current, offered, is_wanted, dry_run, call, unanswered };
        restarting(move || sending.follow_preview(purpose));
        restarting(move || sending.try_out());
        Effect::new(move || sending.send_if_wanted());
        sending
    }

    /// A part of the submission, which tells its readers only when it changes.
    pub(super) fn part<T>(self, pick: fn(&Submission) -> T) -> Memo<T>
    where
        T: Default + PartialEq + Send + Sync + 'static,
    {
        Memo::new(move |_| self.submission.read().as_ref().map(pick).unwrap_or_default())
    }

    pub(super) fn is_stored(self) -> bool {
        matches!(*self.call.read(), Call::Done(_))
    }

    pub(super) fn is_name_taken(self) -> bool {
        let calls = [self.dry_run.get_untracked(), self.call.get_untracked()];
        matches!(
            calls,
            [_, Call::Done(_) | Call::Failed(Error::AlreadyExists(_))] | [Call::Failed(Error::AlreadyExists(_)), _]
        )
    }

    pub(super) fn can_send(self) -> bool {
        let is_sound = |submission: &Submission| {
            let update = submission.update.as_ref();
            submission.obstacle.is_none()
                && submission.undone.is_empty()
                && update.is_none_or(|update| !update.edits.is_empty())
        };
        !self.is_checking()
            && matches!(*self.call.read(), Call::NotMade | Call::Failed(_))
            && self.bench.cluster.endpoint().is_some()
            && self.submission.read().as_ref().is_some_and(is_sound)
    }

    /// The clock or the cluster may restart the checks just as the user clicks. The click then holds if they change nothing.
    pub(super) fn press(self) {
        let offered = self.offered.read_value();
        put(self.is_wanted, offered.is_some() && *offered == *self.submission.read_untracked());
    }

    /// A dry run that crossed the real call would find its name taken.
    fn is_checking(self) -> bool {
        !self.is_current.get() || *self.dry_run.read() == Call::Pending
    }

    fn send_if_wanted(self) {
        if self.is_checking() {
            return;
        }
        let offer = self.submission.get().filter(|_| self.can_send());
        let is_due = self.is_wanted.get() && offer == *self.offered.read_value();
        put(self.is_wanted, false);
        match offer {
            Some(submission) if is_due => {
                self.offered.set_value(None);
                self.call.set(Call::Pending);
                spawn_local(self.send(submission));
            }
            offer => self.offered.set_value(offer),
        }
    }

    async fn send(self, submission: Submission) {
        let (bench, key, kind) = (self.bench, &submission.object, kind_of(&submission.object));
        let (argo, object, file) = (bench.cluster.argo(), object_of(&submission), bench.selected.get_untracked().file);
        // The dialog may be gone by the time of the answer.
        let is_repeated = submission.has_fresh_name && *self.unanswered.read_value() == submission.json;
        let outcome = if submission.update.is_some() {
            argo.update(kind, &key.namespace, &object).await
        } else {
            match argo.create(kind, &key.namespace, &object).await {
                // An earlier try got through, and only its answer was lost.
                Err(Error::AlreadyExists(_)) if is_repeated => argo.get(kind, &key.namespace, &key.name).await,
                created => created,
            }
        };
        match &outcome {
            Ok(_) if kind == Kind::Workflow => bench.watched.set(Some(key.clone())),
            Ok(stored) => {
                let seen = Seen {
                    object: Some(stored.to_string().into()),
                    manifest: Some(submission.manifest.as_str().into()),
                };
                bench.note_seen(&file, key, seen);
            }
            Err(Error::Unreachable(_) | Error::Internal(_)) => {
                self.unanswered.try_set_value(submission.json.clone());
            }
            Err(_) => {}
        }
        self.call.try_set(outcome.map_or_else(Call::Failed, Call::Done));
        bench.cluster.refresh();
    }

    fn follow_preview(self, purpose: Purpose) -> impl Future<Output = ()> {
        let bench = self.bench;
        bench.engine.track_input();
        let is_settled = !bench.objects.is_reading();
        let is_frozen = matches!(*self.call.read(), Call::Pending | Call::Done(_));
        let subject = bench.preview.read().as_ref().map(|preview| preview.subject.object.clone());
        let seen = subject.and_then(|key| bench.seen(&key));
        put(self.is_current, false);
        async move {
            // Until the cluster has answered, an update would be shown as a creation.
            if is_frozen || !is_settled && self.submission.read_untracked().is_some() {
                return;
            }
            if let Some(Answer::Submission(submission)) = bench.engine.ask(Query::Submission { purpose, seen }).await {
                put(self.submission, Some(*submission));
                put(self.is_current, is_settled);
            }
        }
    }

    fn try_out(self) -> impl Future<Output = ()> {
        let cluster = self.bench.cluster;
        // A connection that has come back deserves another try.
        cluster.fault.track();
        let is_due =
            cluster.endpoint().is_some() && matches!(*self.call.read_untracked(), Call::NotMade | Call::Failed(_));
        let submission = self.submission.get().filter(|submission| is_due && submission.obstacle.is_none());
        let is_first = *self.dry_run.read_untracked() == Call::NotMade;
        self.dry_run.set(if submission.is_some() { Call::Pending } else { Call::NotMade });
        async move {
            let Some(submission) = submission else { return };
            if !is_first {
                TimeoutFuture::new(TYPING_MS).await;
            }
            let (key, object) = (&submission.object, object_of(&submission));
            let outcome = cluster.argo().dry_run(kind_of(key), &key.namespace, &object).await;
            self.dry_run.set(outcome.map_or_else(Call::Failed, |()| Call::Done(Value::Null)));
        }
    }
}

/// The engine has printed it, so it is JSON.
fn object_of(submission: &Submission) -> Value {
    serde_json::from_str(&submission.json).unwrap_or_default()
}
