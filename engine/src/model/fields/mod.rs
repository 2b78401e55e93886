//! The names, types and merge keys of Argo's and Kubernetes' fields.

use std::sync::{LazyLock, OnceLock};

use foldhash::{HashMap, HashMapExt};
use itertools::Itertools;
use memchr::memmem;

use super::Version;
use crate::sort;
use crate::value::Map;

/// A type as the table spells it, such as `[k8s.Volume]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Type(&'static str);

#[derive(Clone, Copy, Debug)]
pub enum Shape {
    String,
    Bool,
    Int,
    /// A number, or a string that spells one.
    Number,
    IntOrString,
    /// Any scalar, kept as a string.
    AnyString,
    Quantity,
    Time,
    /// A map with exactly one key.
    Plugin,
    Any,
    List(Type),
    Map(Type),
    Struct(&'static Struct),
}

#[derive(Debug)]
pub struct Struct {
    pub fields: Vec<Field>,
    /// Members that Go writes first, in its order.
    order: Vec<&'static str>,
}

#[derive(Clone, Debug)]
pub struct Field {
    pub name: &'static str,
    pub ty: Type,
    pub merge_key: Option<&'static str>,
    pub since: Option<Version>,
    pub removed: Option<Version>,
    pub omits_zero: bool,
    pub keeps_empty: bool,
}

impl Type {
    pub(crate) const ANY: Self = Self("any");
    pub(crate) const ARTIFACT_REPOSITORY: Self = Self("ArtifactRepository");
    pub(crate) const CLUSTER_WORKFLOW_TEMPLATE: Self = Self("ClusterWorkflowTemplate");
    pub(crate) const CONTAINER: Self = Self("k8s.Container");
    pub(crate) const CRON_WORKFLOW: Self = Self("CronWorkflow");
    pub(crate) const PARAMETER: Self = Self("Parameter");
    pub(crate) const POD_SPEC: Self = Self("k8s.PodSpec");
    pub(crate) const STEP: Self = Self("WorkflowStep");
    pub(crate) const TEMPLATE: Self = Self("Template");
    pub(crate) const WORKFLOW: Self = Self("Workflow");
    pub(crate) const WORKFLOW_SPEC: Self = Self("WorkflowSpec");
    pub(crate) const WORKFLOW_TEMPLATE: Self = Self("WorkflowTemplate");

    pub fn shape(self) -> Shape {
        let inner = || Self(&self.0[1..self.0.len() - 1]);
        match self.0 {
            "string" => Shape::String,
            "bool" => Shape::Bool,
            "int" => Shape::Int,
            "number" => Shape::Number,
            "int-or-string" => Shape::IntOrString,
            "any-string" => Shape::AnyString,
            "quantity" => Shape::Quantity,
            "time" => Shape::Time,
            "plugin" => Shape::Plugin,
            list if list.starts_with('[') => Shape::List(inner()),
            map if map.starts_with('{') => Shape::Map(inner()),
            name => TABLE.get(name).map_or(Shape::Any, |definition| Shape::Struct(definition.members())),
        }
    }

    pub fn name(self) -> &'static str {
        self.0.trim_start_matches("k8s.")
    }

    /// Such as `k8s.Container`.
    pub fn spelling(self) -> &'static str {
        self.0
    }

    /// The field of this struct, in whichever versions it exists.
    pub fn field(self, name: &str) -> Option<&'static Field> {
        if let Shape::Struct(members) = self.shape() { members.field(name) } else { None }
    }

    /// Puts members in the order in which Go writes them, where that is known.
    pub fn sort(self, members: &mut Map) {
        if let Shape::Struct(fields) = self.shape() {
            fields.sort(members);
        }
    }

    pub(crate) fn is_collection(self) -> bool {
        matches!(self.shape(), Shape::List(_) | Shape::Map(_) | Shape::Struct(_))
    }

    /// The type of a struct's field, or of any value of a map.
    pub(crate) fn member(self, name: &str) -> Self {
        self.field(name).map_or_else(|| self.element(), |field| field.ty)
    }

    /// The type of a list's items or of a map's values.
    pub fn element(self) -> Self {
        if let Shape::List(element) | Shape::Map(element) = self.shape() { element } else { Self::ANY }
    }
}

impl Struct {
    pub fn field(&self, name: &str) -> Option<&Field> {
        self.fields.iter().find(|field| field.name.len() == name.len() && field.name == name)
    }

    pub(super) fn sort(&self, members: &mut Map) {
        sort::by_key(members, |(key, _)| self.order.iter().position(|name| **name == **key).unwrap_or(usize::MAX));
    }

    fn parse(section: &'static str) -> Self {
        let mut lines = section.lines();
        let order = lines.next().and_then(|heading| heading.split_ascii_whitespace().nth(1)?.strip_prefix("order="));
        let order = order.unwrap_or_default().split_terminator(',').collect();
        Self { fields: lines.filter_map(Field::parse).collect(), order }
    }
}

impl Field {
    pub(crate) fn exists_in(&self, version: Version) -> bool {
        self.since.is_none_or(|since| version >= since) && self.removed.is_none_or(|removed| version < removed)
    }

    fn parse(line: &'static str) -> Option<Self> {
        let mut words = line.split_ascii_whitespace();
        let (name, ty) = (words.next()?, Type(words.next()?));
        let mut field =
            Self { name, ty, merge_key: None, since: None, removed: None, omits_zero: false, keeps_empty: false };
        for option in words {
            match option.split_once('=').unwrap_or((option, "")) {
                ("key", key) => field.merge_key = Some(key),
                ("since", line) => field.since = Version::first_of(line),
                ("removed", line) => field.removed = Version::first_of(line),
                ("omit-zero", _) => field.omits_zero = true,
                ("keep-empty", _) => field.keeps_empty = true,
                _ => {}
            }
        }
        Some(field)
    }
}

/// A struct's sections in the two files. They are parsed on first use, since a manifest needs few of them.
#[derive(Default)]
struct Definition {
    generated: &'static str,
    correction: &'static str,
    parsed: OnceLock<Struct>,
}

/// The correction that applies to every struct.
const GENERAL: &str = "*";

static TABLE: LazyLock<HashMap<&'static str, Definition>> = LazyLock::new(|| {
    let mut table = HashMap::<_, Definition>::with_capacity(256);
    for (name, section) in sections(include_str!("generated.txt")) {
        table.entry(name).or_default().generated = section;
    }
    for (name, section) in sections(include_str!("corrections.txt")) {
        table.entry(name).or_default().correction = section;
    }
    table
});

impl Definition {
    fn members(&self) -> &Struct {
        self.parsed.get_or_init(|| {
            let (mut fields, correction) = (Struct::parse(self.generated).fields, Struct::parse(self.correction));
            fields.retain(|field| correction.field(field.name).is_none());
            for field in &mut fields {
                if let Some(general) = TABLE[GENERAL].members().field(field.name) {
                    *field = Field { since: field.since, removed: field.removed, ..general.clone() };
                }
            }
            fields.extend(correction.fields);
            Struct { fields, ..correction }
        })
    }
}

/// Each heading's name and its section. A blank line comes before each.
fn sections(text: &'static str) -> impl Iterator<Item = (&'static str, &'static str)> {
    let starts = memmem::find_iter(text.as_bytes(), "\n\n").map(|gap| gap + 2).chain([text.len()]);
    let named = |(start, end)| Some((text[start..].split_ascii_whitespace().next()?, &text[start..end]));
    starts.tuple_windows().filter_map(named)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_named_type_is_defined() {
        for field in TABLE.values().flat_map(|definition| &definition.members().fields) {
            let name = field.ty.0.trim_matches(['[', ']', '{', '}']);
            assert!(name == "any" || !matches!(Type(name).shape(), Shape::Any), "{name}");
        }
    }

    #[test]
    fn a_blank_line_comes_before_each_heading() {
        for section in TABLE.values().flat_map(|definition| [definition.generated, definition.correction]) {
            assert!(section.lines().skip(1).all(|line| line.is_empty() || line.starts_with(' ')), "{section}");
        }
    }

    #[test]
    fn fields_know_their_versions() {
        let schedule = Type("CronWorkflowSpec").field("schedule").unwrap();
        assert!(schedule.exists_in("3.7".parse().unwrap()));
        assert!(!schedule.exists_in("4.0".parse().unwrap()));
    }
}
