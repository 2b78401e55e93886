use super::sorted;
use crate::source::read_embedded;
use crate::value::{Layer, Node, Value};

/// What a submission may set.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Overrides {
    pub name: Option<String>,
    pub entrypoint: Option<String>,
    pub parameters: Vec<(String, String)>,
    /// Whether those change a parameter's value alone. `argo submit` replaces its whole entry, `enum` and all.
    pub keeps_declarations: bool,
    pub priority: Option<i32>,
    /// The one setting for which `argo submit` has no flag.
    pub pod_priority_class: Option<String>,
    pub service_account: Option<String>,
    pub labels: Vec<(String, String)>,
}

impl Overrides {
    /// The Workflow that `argo submit` would send in place of `workflow`.
    pub fn apply(&self, workflow: &Node) -> Node {
        let submitted = |value: Value| Node::new(value, Layer::Submission);
        let text = |text: &Option<String>| text.as_deref().map_or(Node::default(), |text| submitted(text.into()));
        let mut workflow = workflow.clone();

        let metadata = workflow.member_mut("metadata");
        metadata.overlay(&Node::map([("name", text(&self.name))]));
        for (key, value) in &self.labels {
            metadata.member_mut("labels").set(key, submitted(value.as_str().into()));
        }

        let spec = workflow.member_mut("spec");
        spec.overlay(&Node::map([
            ("entrypoint", text(&self.entrypoint)),
            ("podPriorityClassName", text(&self.pod_priority_class)),
            ("serviceAccountName", text(&self.service_account)),
            ("priority", self.priority.map(|priority| submitted(i64::from(priority).into())).unwrap_or_default()),
        ]));
        if !self.parameters.is_empty() {
            let declared = spec.member_mut("arguments").member_mut("parameters");
            *declared = declared.with_value(self.parameters_over(declared));
        }
        workflow
    }

    fn parameters_over(&self, declared: &Node) -> Vec<Node> {
        let submitted = |text: &str| Node::new(text, Layer::Submission);
        let given = self.parameters.iter().map(|(name, value)| {
            let before = declared.named(name).map_or(Node::NULL, |parameter| &parameter["value"]);
            Node::map([("name", submitted(name)), ("value", submitted(value).overriding(before))])
        });
        let given = Node::from(given.collect::<Vec<_>>());
        if self.keeps_declarations {
            let updated = declared.items().iter().map(|parameter| match given.named(parameter["name"].str()) {
                Some(new) => parameter.clone().without("valueFrom").with("value", new["value"].clone()),
                None => parameter.clone(),
            });
            updated.chain(not_among(&given, declared)).collect()
        } else {
            given.items().iter().cloned().chain(not_among(declared, &given)).collect()
        }
    }

    /// Reads a parameter file as `argo submit` does: a value that is no string becomes JSON.
    pub fn read_parameters(text: &str) -> Result<Vec<(String, String)>, String> {
        let document = read_embedded(text);
        if let Some(fault) = document.faults.first() {
            let line = text.get(..fault.span.start()).map_or(1, |before| before.split('\n').count());
            return Err(format!("line {line}: {}", fault.kind));
        }
        let root = document.root.map(|root| sorted(&Node::from_yaml(&root, Layer::Submission))).unwrap_or_default();
        if !matches!(root.value, Value::Map(_) | Value::Null) {
            return Err("it must be a map from names to values".to_owned());
        }
        let text = |value: &Node| value.as_text().map_or_else(|| value.to_json(), |text| text.marked().to_owned());
        Ok(root.members().iter().map(|(name, value)| (name.to_string(), text(value))).collect())
    }
}

fn not_among(parameters: &Node, others: &Node) -> impl Iterator<Item = Node> {
    parameters.items().iter().filter(|parameter| others.named(parameter["name"].str()).is_none()).cloned()
}
