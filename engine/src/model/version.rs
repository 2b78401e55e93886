//! Argo's releases, and the one table of how they differ.

use std::fmt;
use std::str::FromStr;

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Version(u16, u16, u16);

/// A behaviour that only some releases have.
#[derive(Clone, Copy, Debug)]
pub enum Difference {
    /// The second pass over a template sees the global variables too.
    GlobalsInSecondPass,
    /// `podPriority` and a template's `priority` are copied to the pod.
    PodPriorityFields,
    /// A template takes on the `podMetadata` of the resource that holds it.
    OwnerPodMetadata,
    /// That `podMetadata` wins a conflict with the template's `metadata`.
    PodMetadataWins,
    /// A missing `steps.` or `tasks.` name makes the run wait, and a syntax error in an expression is fatal.
    StrictTags,
    /// A name left of `??` or `?.` may be missing.
    GuardedNames,
    /// A skipped node's output parameter is its `valueFrom.default`, or else absent.
    OptionalSkippedOutputs,
    /// A skipped task's output parameter is empty.
    EmptySkippedTaskOutputs,
    /// An inline steps or DAG template can start its children.
    InlineParents,
    /// `lastRetry.*` can be used in tags.
    LastRetryTags,
    /// Very long `args` move to a ConfigMap.
    ArgsOffload,
    /// `wait` gets `ARGO_ARTIFACT_PLUGIN_NAMES`.
    ArtifactPlugins,
    /// Every container gets `ARGO_WORKFLOW_NAME` and the run's tracing ids.
    Tracing,
    /// `wait` mounts a path only once.
    UniqueWaitMounts,
    /// The controller can be set to build pods without an init container.
    InitlessPods,
    /// Under `templateReferencing`, only listed fields may accompany a reference.
    ListedOverrides,
    /// `argo lint` checks a CronWorkflow's time zone.
    LintedTimezone,
    /// The default install has the full CRDs.
    FullCrds,
    /// The full CRD takes names of days and months in a schedule.
    NamesInCrdSchedules,
    /// The validator lets an input be part of a step's name.
    TagsInStepNames,
    /// The validator refuses a container that is named like one of Argo's own.
    ReservedContainerNames,
    /// The validator waives a missing template for any name with `placeholder` in it, not only for its own stand-ins.
    LoosePlaceholders,
}

impl Version {
    /// The releases that were studied, one for each supported line, newest first.
    pub const SUPPORTED: [Self; 4] = [Self(4, 1, 2), Self(4, 0, 4), Self(3, 7, 18), Self(3, 6, 19)];

    pub fn has(self, difference: Difference) -> bool {
        let from = |major, minor, patch| self >= Self(major, minor, patch);
        let backported = |in_3_7, in_4_0| from(3, 7, in_3_7) && !from(4, 0, 0) || from(4, 0, in_4_0);
        match difference {
            Difference::GlobalsInSecondPass => from(3, 6, 8),
            Difference::PodPriorityFields => !from(3, 7, 0),
            Difference::OwnerPodMetadata
            | Difference::StrictTags
            | Difference::LastRetryTags
            | Difference::ArgsOffload
            | Difference::LintedTimezone => from(3, 7, 0),
            Difference::PodMetadataWins => from(3, 7, 0) && !backported(15, 6),
            Difference::GuardedNames | Difference::OptionalSkippedOutputs => backported(16, 7),
            Difference::EmptySkippedTaskOutputs => from(3, 7, 0) && !backported(16, 7),
            Difference::ListedOverrides | Difference::InlineParents => backported(14, 5),
            Difference::ArtifactPlugins | Difference::FullCrds => from(4, 0, 0),
            Difference::LoosePlaceholders => !from(4, 1, 0),
            Difference::NamesInCrdSchedules => from(4, 0, 6),
            Difference::Tracing
            | Difference::UniqueWaitMounts
            | Difference::InitlessPods
            | Difference::TagsInStepNames
            | Difference::ReservedContainerNames => from(4, 1, 0),
        }
    }

    /// Such as `4.1`.
    pub fn line(self) -> String {
        format!("{}.{}", self.0, self.1)
    }

    /// The first release of a line such as `4.1`.
    pub(super) fn first_of(line: &str) -> Option<Self> {
        let (major, minor) = line.split_once('.')?;
        Some(Self(major.parse().ok()?, minor.parse().ok()?, 0))
    }
}

impl Default for Version {
    fn default() -> Self {
        Self::SUPPORTED[0]
    }
}

#[derive(Debug, thiserror::Error)]
#[error("`{0}` is not a supported Argo version; those are 3.6, 3.7, 4.0 and 4.1")]
pub struct UnsupportedVersion(String);

/// Reads `4.1`, `4.1.2` or a server's `v4.1.2+abc`.
impl FromStr for Version {
    type Err = UnsupportedVersion;

    fn from_str(text: &str) -> Result<Self, Self::Err> {
        let numbers = text.trim_start_matches('v').split(['+', '-']).next().unwrap_or_default();
        let version = Self::SUPPORTED.into_iter().find_map(|studied| match numbers.strip_prefix(&studied.line())? {
            "" => Some(studied),
            patch => Some(Self(studied.0, studied.1, patch.strip_prefix('.')?.parse().ok()?)),
        });
        version.ok_or_else(|| UnsupportedVersion(text.to_owned()))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{}.{}.{}", self.0, self.1, self.2)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_line_means_its_studied_release() {
        assert_eq!("3.7".parse::<Version>().unwrap().to_string(), "3.7.18");
        assert_eq!("v4.0.6+1a2b".parse::<Version>().unwrap().to_string(), "4.0.6");
        assert!("4.10".parse::<Version>().is_err());
    }

    #[test]
    fn a_backport_leaves_a_gap() {
        let wins = |text: &str| text.parse::<Version>().unwrap().has(Difference::PodMetadataWins);
        assert_eq!(["3.6.19", "3.7.14", "3.7.15", "4.0.4", "4.0.6"].map(wins), [false, true, false, true, false]);
    }
}
