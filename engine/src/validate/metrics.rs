use super::checker::Checker;
use super::{Expected, FaultKind, Part};
use crate::value::Node;

impl Checker<'_> {
    pub(super) fn check_metrics(&mut self, metrics: &Node) {
        for metric in metrics["prometheus"].items() {
            if self.require(metric, Part::Metric, &["name"]) {
                self.check_name(&metric["name"], Part::Metric);
                self.require(metric, Part::Metric, &["help"]);
            }
            for label in metric["labels"].items() {
                self.require(label, Part::MetricLabel, &["key"]);
                self.check_name(&label["key"], Part::MetricLabel);
            }
            for body in ["gauge", "counter", "histogram"].iter().filter_map(|field| metric[field].if_set()) {
                self.require(body, Part::Metric, &["value"]);
            }
            let gauge = &metric["gauge"];
            if gauge["realtime"].is_true() && gauge["value"].str().contains("resourcesDuration.") {
                self.refuse(&gauge["value"], FaultKind::Invalid(Expected::RealTimeValue));
            }
        }
    }
}
