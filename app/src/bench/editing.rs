//! What the views do to the editor: show a file, go to a place, make an edit.

use foresail_protocol::{Answer, Change, FileName, Query, Range};
use leptos::prelude::*;
use leptos::task::spawn_local;

use super::Bench;
use crate::monaco::Editor;

impl Bench {
    pub(crate) fn with_editor(self, act: impl FnOnce(&Editor)) {
        if let Some(Ok(editor)) = &*self.editor.read_untracked() {
            act(editor);
        }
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
