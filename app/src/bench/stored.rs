//! What the views do with the cluster's objects: open, submit and watch them.

use std::sync::Arc;

use foresail_client::{Error, Kind};
use foresail_protocol::{Answer, Choices, FileName, Instant, ObjectKey, Purpose, Query, Seen, Stored, SubjectKey};
use leptos::prelude::*;

use super::{Bench, Tab};
use crate::draft::File;
use crate::words::count;

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) enum Dialog {
    Browse,
    Submit(Errand),
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Errand {
    pub(crate) subject: SubjectKey,
    pub(crate) purpose: Purpose,
    pub(crate) fire: Option<Instant>,
    pub(crate) run_name: Option<String>,
    /// The submission that waits for this one.
    pub(crate) then: Option<Box<Self>>,
}

impl Errand {
    pub(crate) fn new(subject: SubjectKey, purpose: Purpose) -> Self {
        Self { subject, purpose, fire: None, run_name: None, then: None }
    }
}

impl Bench {
    pub(crate) fn submit(self, purpose: Purpose) {
        self.start(Errand { fire: self.fire.get_untracked(), ..Errand::new(self.selected.get_untracked(), purpose) });
    }

    pub(crate) fn start(self, errand: Errand) {
        self.cluster.refresh();
        // What is sent is the run, and never a template by itself.
        self.select(errand.subject.clone());
        self.fire.set(errand.fire);
        self.run_name.set(errand.run_name.clone());
        self.dialog.set(Some(Dialog::Submit(errand)));
    }

    pub(crate) fn watch(self, workflow: ObjectKey) {
        self.watched.set(Some(workflow));
        self.show_view(Tab::Watch);
    }

    /// Opens an object as a new file. A run brings its outputs along as assumptions.
    pub(crate) async fn open_stored(self, key: &ObjectKey) -> Result<(), Error> {
        let (json, Stored { yaml, outcomes }) = self.fetch(key).await?;
        let choices = [(String::new(), Choices { assumptions: outcomes, ..Choices::default() })].into();
        let twin = self.file_with(key).filter(|_| !matches!(kind_of(key), Kind::Workflow | Kind::CronWorkflow));
        let names = self.workspace.add([File { choices, ..File::opened(&format!("{}.yaml", key.name), &yaml) }]);
        if key.kind != Kind::Workflow.name() {
            self.note_seen(&names[0], key, Seen { object: Some(json.clone()), manifest: Some(json) });
        }
        self.open(&names);
        if let Some(twin) = twin.filter(|twin| *twin != names[0]) {
            let text =
                format!("{twin} also holds {}/{}. Its callers may now use this copy instead.", key.kind, key.name);
            self.workspace.notices.offer_undo(text, move || self.workspace.delete(&names[0]));
        }
        Ok(())
    }

    fn file_with(self, ObjectKey { kind, name, .. }: &ObjectKey) -> Option<FileName> {
        let (analysis, id) = (self.engine.analysis.read_untracked(), format!("{kind}/{name}"));
        analysis.as_ref()?.files.iter().find(|file| file.subjects.contains(&id)).map(|file| file.name.clone())
    }

    /// Has the preview in view assume what a real run's nodes have given.
    pub(crate) async fn assume_outputs(self, workflow: &ObjectKey) -> Result<(), Error> {
        let (_, Stored { outcomes, .. }) = self.fetch(workflow).await?;
        let notices = self.workspace.notices;
        if outcomes.is_empty() {
            notices.tell(format!("No node of {} has an output or a failure to assume.", workflow.name));
            return Ok(());
        }
        self.select(self.selected.get_untracked());
        let (before, nodes) = (self.choices.get_untracked().assumptions, count(outcomes.len(), "node"));
        let (subject, text) = (
            self.selected.get_untracked(),
            format!("The preview assumes the outcome of {nodes} of {}.", workflow.name),
        );
        self.choose(|choices| choices.assumptions = outcomes);
        notices.offer_undo(text, move || {
            self.select(subject.clone());
            self.choose(|choices| choices.assumptions.clone_from(&before));
        });
        Ok(())
    }

    /// The cluster's copy from which the edits to the selected resource set out.
    pub(crate) fn seen(self, key: &ObjectKey) -> Option<Seen> {
        let noted = self
            .workspace
            .draft
            .read()
            .file(&self.selected.read().file)
            .and_then(|file| file.seen.get(&self.address_of(key)).cloned());
        noted.or_else(|| self.objects.first_seen(key))
    }

    pub(crate) fn note_seen(self, file: &FileName, key: &ObjectKey, seen: Seen) {
        let address = untrack(|| self.address_of(key));
        self.workspace.change(file, |file| drop(file.seen.insert(address, seen)));
    }

    /// One draft may be used with several clusters in turn.
    fn address_of(self, ObjectKey { kind, namespace, name }: &ObjectKey) -> String {
        format!("{} {kind}/{namespace}/{name}", self.cluster.endpoint().unwrap_or_default().address)
    }

    async fn fetch(self, key: &ObjectKey) -> Result<(Arc<str>, Stored), Error> {
        let json = self.cluster.argo().get(kind_of(key), &key.namespace, &key.name).await?.to_string();
        match self.engine.ask(Query::Stored(json.clone())).await {
            Some(Answer::Stored(stored)) => Ok((json.into(), stored)),
            _ => Err(Error::Unreachable("The engine could not read the object.".to_owned())),
        }
    }
}

/// The page names only Argo's kinds to the Argo Server.
pub(crate) fn kind_of(key: &ObjectKey) -> Kind {
    Kind::named(&key.kind).unwrap_or(Kind::Workflow)
}
