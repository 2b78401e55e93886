//! Which run and which node are in view, and what the user has filled in for that run.

use foresail_protocol::{Alone, Answer, Choices, FileName, Focus, NodeKey, Query, Range, SubjectKey};
use leptos::prelude::*;

use super::Bench;
use crate::draft::Draft;
use crate::task::put;

impl Bench {
    /// Previews a resource until the cursor is moved out of what it uses.
    pub(crate) fn select(self, subject: SubjectKey) {
        self.follows_cursor.set(false);
        self.take(Focus { selected: subject, alone: None, node: None });
    }

    pub(crate) fn select_file(self, file: &FileName) {
        self.select(SubjectKey::first_in(file.clone()));
    }

    /// The key of a resource such as `CronWorkflow/nightly`.
    pub(crate) fn key_of(self, file: &FileName, id: &str) -> SubjectKey {
        let is_first = self.resources_in(file).first().is_some_and(|first| first == id);
        SubjectKey { file: file.clone(), resource: if is_first { String::new() } else { id.to_owned() } }
    }

    /// Their ids, as of the last analysis.
    pub(super) fn resources_in(self, file: &FileName) -> Vec<String> {
        let analysis = self.engine.analysis.read_untracked();
        let summary =
            analysis.as_ref().and_then(|analysis| analysis.files.iter().find(|summary| summary.name == *file));
        summary.map(|summary| summary.subjects.clone()).unwrap_or_default()
    }

    /// Also selects its text.
    pub(crate) fn select_node(self, key: NodeKey, written: Option<&Range>) {
        if let Some(written) = written {
            self.reveal(written);
        }
        self.follows_cursor.set(false);
        self.wanted_node.set(Some(key));
    }

    /// The selected node. One that an edit has taken away comes back with it.
    pub(crate) fn node(self) -> Memo<Option<NodeKey>> {
        let place = Memo::new(move |last: Option<&Option<(usize, usize)>>| {
            let (preview, wanted) = (self.preview.read(), self.wanted_node.read());
            let nodes = &preview.as_ref()?.nodes;
            // While its name is being typed, it keeps its place.
            let kept = last.copied().flatten().filter(|&(_, count)| count == nodes.len() && wanted.is_some());
            let index =
                nodes.iter().position(|node| Some(&node.key) == wanted.as_ref()).or(kept.map(|(index, _)| index));
            Some((index.or_else(|| nodes.iter().position(|node| node.has_pod)).unwrap_or(0), nodes.len()))
        });
        self.of_preview(move |preview| Some(preview.nodes.get(place.get()?.0)?.key.clone()))
    }

    /// The run stays in view, even if the choice takes the cursor's template out of it.
    pub(crate) fn choose(self, change: impl FnOnce(&mut Choices)) {
        self.follows_cursor.set(false);
        let (file, key) = place_of_choices(&self.selected.read_untracked(), self.alone.read_untracked().as_ref());
        self.workspace.change(&file, |file| change(file.choices.entry(key).or_default()));
    }

    pub(super) fn follow_cursor(self) {
        let focus = self.answer(move || {
            Some(Query::Focus(
                self.cursor.get().filter(|_| self.follows_cursor.get())?,
                self.wanted_node.get_untracked(),
            ))
        });
        Effect::new(move || {
            if let Some(Answer::Focus(focus)) = focus.get().filter(|_| self.follows_cursor.get_untracked()) {
                self.take(focus);
            }
        });
    }

    /// Forgets a fire whose schedule has been edited, and a template whose file has gone.
    pub(super) fn drop_stale_picks(self) {
        let timing = self.of_preview(|preview| {
            let schedule = preview.schedule.as_ref()?;
            let entries = schedule.entries.iter().map(|entry| entry.text.clone());
            Some((preview.subject.key.clone(), entries.chain([schedule.timezone.clone()]).collect::<Vec<_>>()))
        });
        Effect::new(move |before: Option<Option<(SubjectKey, _)>>| {
            let now = timing.get();
            if before.flatten().zip(now.as_ref()).is_some_and(|(before, now)| before.0 == now.0) {
                put(self.fire, None);
            }
            now
        });
        Effect::new(move || {
            self.workspace.files.track();
            let file = self.alone.read_untracked().as_ref().map(|alone| alone.owner.file.clone());
            if file.is_some_and(|file| self.workspace.text(&file).is_none()) {
                self.alone.set(None);
            }
        });
    }

    /// Keeps the selection and the choices with their resources through each edit.
    pub(super) fn follow_resources(self) {
        Effect::new(move || {
            let analysis = self.engine.analysis.read();
            let Some(analysis) = analysis.as_ref().filter(|analysis| !analysis.is_stale) else { return };
            // Only the tab that made an edit follows it. The others are told of the choices as they are afterwards.
            let edited = self.edited.write_value().take();
            let changed = edited.map(|(file, before)| (self.resources_in(&file), before, file));
            if let Some((now, before, file)) = changed.filter(|(now, before, _)| now != before) {
                // The ids do not tell which of several namesakes has gone.
                if now.len() < before.len() && before.iter().any(|id| id.ends_with(')') && !now.contains(id)) {
                    self.workspace.clear_choices(&file);
                }
                self.workspace.draft.write().follow_resources(&file, &before, &now);
            } else if let Some(shown) = analysis.preview.as_ref().map(|preview| &preview.subject.key)
                && *shown != *self.selected.read_untracked()
            {
                // The first has taken the place of one that is gone, and must not take its choices.
                self.workspace.draft.write().selected = shown.clone();
            }
        });
    }

    fn take(self, Focus { selected, alone, node }: Focus) {
        if selected != *self.selected.read_untracked() {
            self.workspace.draft.write().selected = selected;
            self.wanted_node.set(None);
            self.fire.set(None);
        }
        if alone != *self.alone.read_untracked() {
            self.alone.set(alone);
            self.wanted_node.set(None);
        }
        if node.is_some() {
            self.wanted_node.set(node);
        }
    }
}

pub(super) fn choices(draft: &Draft, alone: Option<&Alone>) -> Choices {
    let (file, key) = place_of_choices(&draft.selected, alone);
    draft.file(&file).and_then(|file| file.choices.get(&key)).cloned().unwrap_or_default()
}

fn place_of_choices(selected: &SubjectKey, alone: Option<&Alone>) -> (FileName, String) {
    match alone {
        Some(Alone { owner, name, .. }) => (owner.file.clone(), format!("{}#{name}", owner.resource)),
        None => (selected.file.clone(), selected.resource.clone()),
    }
}
