//! Reads a file again after an edit. Where it can, it parses only the entry or the item around the edit.

mod change;
mod lines;

use self::change::Change;
use self::lines::Lines;
use super::reader::{Census, read_file};
use super::{Document, SourceFile, Span};
use crate::limits;

/// Gives what [`read_documents`](super::read_documents) gives, and is quicker for a text like the last sound one.
#[derive(Default)]
pub struct Rereader(Option<Earlier>);

struct Earlier {
    file: SourceFile,
    documents: Vec<Document>,
    census: Census,
}

impl Rereader {
    pub fn read(&mut self, file: &SourceFile) -> Vec<Document> {
        let (documents, census) = self.read_edit(file).unwrap_or_else(|| read_file(file));
        if census.is_literal {
            self.0 = Some(Earlier { file: file.clone(), documents: documents.clone(), census });
        }
        documents
    }

    fn read_edit(&self, file: &SourceFile) -> Option<(Vec<Document>, Census)> {
        let earlier = self.0.as_ref().filter(|it| it.file.id == file.id && file.text.len() <= limits::FILE_BYTES)?;
        let change = Change::between(&earlier.file, file);
        let at = earlier.documents.iter().position(|document| document.span.contains(change.replaced))?;
        let Document { span, root, .. } = &earlier.documents[at];
        // What is replaced stays counted, so the census errs towards reading all.
        let (root, mut census) = (root.as_ref()?, earlier.census);
        let lines = Lines::around(&change, root, Some(span.end()))?;
        let root = change.spliced(root, &lines.path, lines.read(&change, &mut census)?)?;

        let mut documents = earlier.documents.clone();
        documents[at].root = Some(root);
        documents[at].span = Span::new(file.id, span.start()..change.offset_after(span.end()));
        for document in &mut documents[at + 1..] {
            document.root = document.root.as_ref().map(|root| change.moved(root));
            document.span = change.span_after(document.span);
        }
        Some((documents, census))
    }
}

#[cfg(test)]
mod tests;
