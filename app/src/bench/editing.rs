//! What the views do to the editor: show a file, go to a place, make an edit.

use std::sync::Arc;

use foresail_protocol::{Answer, Change, Edit, FileName, Query, Range};
use gloo_timers::callback::Timeout;
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::Bench;
use crate::monaco::Editor;

const PAUSE_MS: u32 = 1_500;

impl Bench {
    pub(crate) fn with_editor(self, act: impl FnOnce(&Editor)) {
        if let Some(Ok(editor)) = &*self.editor.read_untracked() {
            act(editor);
        }
    }

    pub(crate) fn take_typed(self, file: &FileName, text: Arc<str>) {
        self.is_typing.set(true);
        if self.edited.read_value().as_ref().is_none_or(|(edited, _)| edited != file) {
            self.edited.set_value(Some((file.clone(), self.resources_in(file))));
        }
        self.workspace.edit(file, text);
    }

    /// The engine hears of a pause only if it waits for one.
    pub(super) fn notice_pauses(self) {
        Effect::new(move |_: Option<Option<Timeout>>| {
            let is_held = self.engine.analysis.read().as_ref().is_some_and(|analysis| analysis.is_held);
            is_held.then(|| Timeout::new(PAUSE_MS, move || self.is_typing.set(false)))
        });
    }

    /// Puts a file in the editor, and has the preview follow its cursor.
    pub(crate) fn show(self, name: &FileName) {
        self.workspace.draft.write().show(name);
        self.with_editor(|editor| editor.show(Some(name)));
        self.follows_cursor.set(true);
    }

    /// Gives each file a tab, and starts on the first.
    pub(crate) fn open(self, names: &[FileName]) {
        let Some(first) = names.first() else { return };
        for name in names {
            self.workspace.draft.write().open_tab(name);
        }
        self.show(first);
        self.select_file(first);
        // By then the editor is in view, and a menu has closed and given the focus back.
        request_animation_frame(move || self.with_editor(Editor::focus));
    }

    /// Selects a range, and leaves the focus and the preview where they are.
    pub(crate) fn reveal(self, range: &Range) {
        self.with_editor(|editor| editor.select(range));
    }

    /// Also takes the focus.
    pub(crate) fn go_to(self, range: &Range) {
        self.reveal(range);
        self.with_editor(Editor::focus);
    }

    /// Also has the preview follow.
    pub(crate) fn visit(self, range: &Range) {
        self.go_to(range);
        self.follows_cursor.set(true);
    }

    /// Applies a fix of the analysis in view, unless the text has moved on since.
    pub(crate) fn fix(self, edits: &[Edit]) {
        if self.engine.ranges_hold() {
            self.with_editor(|editor| editor.apply(edits));
            // The button goes with its problem.
            self.with_editor(Editor::focus);
        }
    }

    /// A text that is pasted whole counts as opened. It keeps the file's overrides only if it is the same resource.
    pub(crate) fn take_pasted(self, file: &FileName) {
        let (ids, text) = (self.resources_in(file), self.workspace.text(file).unwrap_or_default());
        let mut words = text.split(|c: char| !c.is_alphanumeric() && !"-.".contains(c));
        let label = ids.first().and_then(|id| id.split_once('/')).map(|(_, label)| label);
        let is_same = label.is_some_and(|label| words.any(|word| word == label));
        if !is_same {
            self.workspace.clear_choices(file);
        }
        self.is_typing.set(false);
        self.workspace.mark_opened(file);
        self.select_file(file);
    }

    /// Makes a form's change in the text, unless the text has moved on by the time that the engine answers.
    pub(crate) fn edit(self, change: Change) {
        let before = self.workspace.files.get_untracked();
        spawn_local(async move {
            if let Some(Answer::Edits(edits)) = self.engine.ask(Query::Edits(change)).await
                && *self.workspace.files.read_untracked() == before
            {
                self.with_editor(|editor| editor.apply(&edits));
            }
        });
    }
}
