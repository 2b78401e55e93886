use foresail_engine::time::Zone;
use foresail_protocol::{Analysis, Answer, Edit, Fix, Input, Marker, Position, Query, Range, Severity};

/// Keeps the latest analysis, so that the page can ask for its details.
#[derive(Default)]
pub(crate) struct Session {
    text: String,
}

impl Session {
    pub(crate) fn analyze(&mut self, input: Input) -> Analysis {
        self.text = input.text;
        let markers: Vec<_> = (1..).zip(self.text.lines()).filter_map(unknown_zone).collect();
        let fixes = markers.iter().map(|marker| use_utc(marker.range)).collect();
        Analysis { lines: self.text.lines().count(), markers, fixes }
    }

    pub(crate) fn answer(&self, query: &Query) -> Answer {
        let Query::Line(wanted) = *query;
        let line = (1..).zip(self.text.lines()).find(|&(number, _)| number == wanted);
        Answer::Line(line.map(|(_, text)| text.to_owned()).unwrap_or_default())
    }
}

fn unknown_zone((line, text): (u32, &str)) -> Option<Marker> {
    let zone = text.trim_start().strip_prefix("timezone: ")?;
    let after = |text: &str| Position { line, column: text.encode_utf16().fold(1, |n, _| n + 1) };
    let range = Range { start: after(text.strip_suffix(zone)?), end: after(text) };
    Zone::named(zone).is_none().then(|| Marker {
        severity: Severity::Error,
        message: format!("`{zone}` is not a time zone"),
        code: "unknown-zone".to_owned(),
        range,
    })
}

fn use_utc(range: Range) -> Fix {
    Fix { title: "Use UTC".to_owned(), range, edits: vec![Edit { range, text: "UTC".to_owned() }] }
}
