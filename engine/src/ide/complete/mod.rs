//! What can stand at the cursor. A letter is typed there first, so that the tree has a node for it.

mod arguments;
mod code;
mod keys;
mod shapes;
mod slot;
mod values;

use super::mend::CARET;
use super::site::Site;
use super::workspace::Workspace;
use super::{Cursor, patch};
use crate::model::{Type, World};
use crate::source::{Edit, Span};
use slot::Slot;

#[derive(Clone, Debug)]
pub struct Completion {
    pub label: String,
    pub kind: CompletionKind,
    /// A type, a signature or a file.
    pub detail: String,
    /// The key of a field's description, such as `k8s.Container.image`.
    pub field: Option<String>,
    /// What is replaced. It lies on one line and contains the cursor.
    pub span: Span,
    /// In the snippet syntax of editors, which put the line's own indentation before each later line.
    pub snippet: String,
    /// Further edits, elsewhere in the file.
    pub also: Vec<Edit>,
    /// Whether there is more to choose once it is inserted.
    pub continues: bool,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum CompletionKind {
    Field,
    Value,
    Name,
    Variable,
    Function,
    Snippet,
}

/// In the order to show.
pub fn complete(world: &World, at: Cursor) -> Vec<Completion> {
    let at = Cursor { offset: world.sources.file(at.file).text.floor_char_boundary(at.offset), ..at };
    let workspace = Workspace::typing(world, at);
    let has_caret = |text: &str| text.contains(CARET);
    let Some(site) = workspace.in_file(at.file).find_map(|resource| Site::root(resource).find(at.offset, &has_caret))
    else {
        return Vec::new();
    };
    let mut completions = code::complete(&workspace, &site, at).unwrap_or_else(|| {
        let Some(patch) = patch::read(&site, &world.sources) else { return in_yaml(Slot::new(&workspace, site, at)) };
        let host = site.scalar(&world.sources).map(|scalar| scalar.quoting);
        let inner = site.embedding(&patch, Type::POD_SPEC).find(at.offset, &has_caret);
        in_yaml(inner.and_then(|site| Slot::new(&workspace, site, at)).map(|slot| Slot { host, ..slot }))
    });
    // The name that is being typed is no name to offer.
    completions.retain(|completion| !has_caret(&completion.label));
    completions
}

fn in_yaml(slot: Option<Slot>) -> Vec<Completion> {
    slot.map(|slot| keys::complete(&slot).unwrap_or_else(|| values::complete(&slot))).unwrap_or_default()
}

impl Completion {
    fn new(kind: CompletionKind, label: &str, detail: &str, span: Span, snippet: String) -> Self {
        let (label, detail) = (label.to_owned(), detail.to_owned());
        Self { label, kind, detail, field: None, span, snippet, also: Vec::new(), continues: false }
    }
}

/// A snippet that inserts just `text`.
fn literal(text: &str) -> String {
    text.replace('\\', "\\\\").replace('$', "\\$")
}
