//! The gallery.

use foresail_protocol::Instant;

use crate::draft::File;
use crate::tab::Tab;

pub(crate) struct Example {
    pub(crate) title: &'static str,
    pub(crate) blurb: &'static str,
    /// The name and text of each file. The first is previewed.
    files: &'static [(&'static str, &'static str)],
    /// The view that makes its point.
    pub(crate) tab: Tab,
    pub(crate) clock: Option<Instant>,
}

impl Example {
    pub(crate) fn files(&self) -> impl Iterator<Item = File> {
        self.files.iter().map(|(name, text)| File::opened(name, text))
    }
}

macro_rules! example {
    ($($file:literal)&+, $title:literal, $blurb:literal, $tab:ident) => {
        Example {
            title: $title,
            blurb: $blurb,
            files: &[$(($file, include_str!(concat!("../../examples/", $file)))),+],
            tab: Tab::$tab,
            clock: None,
        }
    };
}

/// 14:10 CET on 15 January 2027.
const TEN_PAST_TWO: Instant = 1_800_018_600;

/// A first visit opens on the first.
pub(crate) const EXAMPLES: [Example; 12] = [
    example!("nightly-report.yaml", "Nightly report", "A schedule, parameters, a loop and a condition.", Graph),
    example!("release.yaml", "Release pipeline", "A DAG with a test matrix, an approval and hooks.", Graph),
    example!(
        "shared-caller.yaml" & "shared-library.yaml",
        "Shared templates",
        "A library, and a caller in another file.",
        Graph
    ),
    example!("map-reduce.yaml", "Map and reduce", "A wide fan-out over a shared volume.", Graph),
    example!("polling.yaml", "Polling", "A template that calls itself until a job is done.", Graph),
    example!("branches.yaml", "Branches and retries", "Assume a result or a failure, and see the rest settle.", Graph),
    example!("priority.yaml", "Priority", "The workflow's priority does not reach the pod.", Pods),
    example!("tolerations.yaml", "Tolerations", "They merge between specs, and a template's replace them.", Pods),
    example!("sensor.yaml", "Sensor", "A Workflow in an Argo Events trigger.", Pods),
    example!("nested-parameters.yaml", "Nested parameters", "One level too deep stays literal in the first pod.", Pods),
    Example {
        clock: Some(TEN_PAST_TWO),
        ..example!("schedule-edit.yaml", "Schedule edit", "Does applying a new schedule start a run at once?", Schedule)
    },
    example!("priority-class.yaml", "PriorityClass", "The priority that admission gives each pod.", Pods),
];
