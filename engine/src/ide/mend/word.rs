//! The commonest place for the caret is in or after a word of a value. It changes no structure there, so the document
//! need not be parsed again.

use super::CARET;
use crate::source::{Entry, SourceFile, Style, Yaml, YamlValue};

/// `yaml` with a [`CARET`] at `offset`. `None` unless that follows a letter or digit of a string that is written as it
/// reads.
pub(in crate::ide) fn with_caret(yaml: &Yaml, offset: usize, file: &SourceFile) -> Option<Yaml> {
    let touches = |yaml: &Yaml| (yaml.span.start()..=yaml.span.end()).contains(&offset);
    let value = match &yaml.value {
        YamlValue::String(text) => {
            let quote = usize::from(yaml.style == Style::Quoted);
            let start = yaml.span.start() + quote;
            let written = file.text.get(start..yaml.span.end().checked_sub(quote)?)?;
            let (before, after) = written.split_at_checked(offset.checked_sub(start)?)?;
            if *written != **text || !before.ends_with(char::is_alphanumeric) {
                return None;
            }
            YamlValue::String(format!("{before}{CARET}{after}").into())
        }
        YamlValue::List(items) => {
            let (at, mut items) = (items.iter().position(touches)?, items.to_vec());
            items[at] = with_caret(&items[at], offset, file)?;
            YamlValue::List(items.into())
        }
        YamlValue::Map(entries) => {
            let (at, mut entries) = (entries.iter().position(|Entry { value, .. }| touches(value))?, entries.to_vec());
            entries[at].value = with_caret(&entries[at].value, offset, file)?;
            YamlValue::Map(entries.into())
        }
        _ => return None,
    };
    Some(Yaml { value, ..*yaml })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::ide::mend::mend;
    use crate::source::{Sources, read_documents};
    use crate::testing::gallery;

    #[test]
    fn it_gives_the_tree_that_parsing_does() {
        let mut compared = 0;
        for text in gallery() {
            let mut sources = Sources::default();
            let id = sources.add("a.yaml", &*text);
            for document in read_documents(sources.file(id)) {
                let (span, root) = (document.span, document.root.unwrap());
                for offset in span.range().step_by(7) {
                    let Some(quick) = with_caret(&root, offset, sources.file(id)) else { continue };
                    let parsed = mend(sources.text(span), Some(offset - span.start()), &|range| span.part(range));
                    assert_eq!(format!("{quick:?}"), format!("{:?}", parsed.root.unwrap()), "at {offset} of {text}");
                    compared += 1;
                }
            }
        }
        assert!(compared > 100, "{compared}");
    }
}
