//! The gallery.

use foresail_protocol::Instant;

use crate::bench::Tab;

pub(crate) struct Example {
    pub(crate) title: &'static str,
    pub(crate) blurb: &'static str,
    pub(crate) text: &'static str,
    /// The view that makes its point.
    pub(crate) tab: Tab,
    pub(crate) clock: Option<Instant>,
}

macro_rules! example {
    ($file:literal, $title:literal, $blurb:literal) => {
        Example {
            title: $title,
            blurb: $blurb,
            text: include_str!(concat!("../../examples/", $file)),
            tab: Tab::Pods,
            clock: None,
        }
    };
}

/// 14:10 CET on 15 January 2027.
const TEN_PAST_TWO: Instant = 1_800_018_600;

/// A first visit opens on the first.
pub(crate) const EXAMPLES: [Example; 8] = [
    example!("nightly-report.yaml", "Nightly report", "A schedule, parameters, a loop and a condition."),
    example!("branches.yaml", "Branches and retries", "Assume a result or a failure, and see the rest settle."),
    example!("priority.yaml", "Priority", "The workflow's priority does not reach the pod."),
    example!("tolerations.yaml", "Tolerations", "They merge between specs, and a template's replace them."),
    example!("sensor.yaml", "Sensor", "A Workflow in an Argo Events trigger."),
    example!("nested-parameters.yaml", "Nested parameters", "One level too deep stays literal in the first pod."),
    Example {
        tab: Tab::Schedule,
        clock: Some(TEN_PAST_TWO),
        ..example!("schedule-edit.yaml", "Schedule edit", "Does applying a new schedule start a run at once?")
    },
    example!("priority-class.yaml", "PriorityClass", "The priority that admission gives each pod."),
];
