//! Versions and constraints as Masterminds/semver reads them, which is looser than Cargo.

use std::cmp::Ordering;
use std::fmt;

use super::Type::{self, Any, Bool, Int, Text, Uint64};
use super::{Fallible, Fault, Function, Value, function, regex, unpredictable};

const WILDCARDS: [&str; 3] = ["x", "X", "*"];
const LABEL: &str = r"[0-9A-Za-z-]+(?:\.[0-9A-Za-z-]+)*";

pub(super) const METHODS: &[Function] = &[
    function("Major", &[], Uint64, |a| number(a, 0)),
    function("Minor", &[], Uint64, |a| number(a, 1)),
    function("Patch", &[], Uint64, |a| number(a, 2)),
    function("Prerelease", &[], Text, |a| Ok(of(&a[0])?.prerelease.as_str().into())),
    function("Metadata", &[], Text, |a| Ok(of(&a[0])?.metadata.as_str().into())),
    function("IncMajor", &[], Type::VersionCopy, |a| of(&a[0])?.next(0)),
    function("IncMinor", &[], Type::VersionCopy, |a| of(&a[0])?.next(1)),
    function("IncPatch", &[], Type::VersionCopy, |a| of(&a[0])?.next(2)),
    function("SetPrerelease", &[Text], Type::VersionCopy, |a| {
        Version { prerelease: a[1].text()?.into(), ..of(&a[0])?.clone() }.respelt()
    }),
    function("SetMetadata", &[Text], Type::VersionCopy, |a| {
        Version { metadata: a[1].text()?.into(), ..of(&a[0])?.clone() }.respelt()
    }),
    function("Value MarshalJSON MarshalText", &[], Any, unpredictable),
];

pub(super) const POINTER_METHODS: &[Function] = &[
    function("Original", &[], Text, |a| Ok(of(&a[0])?.original.as_str().into())),
    function("Compare", &[Type::Version], Int, |a| Ok(Value::Int(order(a)? as i64))),
    function("Equal", &[Type::Version], Bool, |a| Ok(order(a)?.is_eq().into())),
    function("LessThan", &[Type::Version], Bool, |a| Ok(order(a)?.is_lt().into())),
    function("LessThanEqual", &[Type::Version], Bool, |a| Ok(order(a)?.is_le().into())),
    function("GreaterThan", &[Type::Version], Bool, |a| Ok(order(a)?.is_gt().into())),
    function("GreaterThanEqual", &[Type::Version], Bool, |a| Ok(order(a)?.is_ge().into())),
];

#[derive(Clone, Debug, PartialEq, Eq)]
pub(crate) struct Version {
    pub(crate) ty: Type,
    numbers: [u64; 3],
    prerelease: String,
    metadata: String,
    original: String,
}

impl Version {
    pub(super) fn parse(text: &str) -> Fallible<Self> {
        Self::read(text).ok_or_else(|| Fault::Runtime(format!("'{text}' is not a version")))
    }

    fn read(text: &str) -> Option<Self> {
        let (rest, metadata) = split_label(text.strip_prefix('v').unwrap_or(text), '+')?;
        let (core, prerelease) = split_label(rest, '-')?;
        let mut numbers = [0; 3];
        for (position, part) in core.split('.').enumerate() {
            *numbers.get_mut(position)? = part.parse().ok()?;
        }
        let is_padded =
            |part: &str| part.len() > 1 && part.starts_with('0') && part.bytes().all(|byte| byte.is_ascii_digit());
        (!prerelease.split('.').any(is_padded)).then(|| Self {
            ty: Type::Version,
            numbers,
            prerelease: prerelease.to_owned(),
            metadata: metadata.to_owned(),
            original: text.to_owned(),
        })
    }

    /// Whether the version meets every term of any alternative in `constraint`.
    pub(super) fn satisfies(&self, constraint: &str) -> Fallible<bool> {
        let version = format!(r"v?[0-9xX*]+(?:\.[0-9xX*]+){{0,2}}(?:-{LABEL})?(?:\+{LABEL})?");
        let term = format!(r"(!=|>=|=>|<=|=<|~>|[=<>~^]?)\s*({version})");
        let terms = regex(&term)?;
        let alternative = regex(&format!(r"^\s*{term}\s*(?:(?:\s+|,\s*){term}\s*)*$"))?;
        let respelt = regex(&format!(r"\s*({version})\s+-\s+({version})\s*"))?.replace_all(constraint, ">= $1, <= $2 ");
        let mut is_satisfied = false;
        for text in respelt.split("||") {
            let found = terms.captures_iter(text).map(|found| Term::read(found.extract().1));
            let terms = found.collect::<Option<Vec<_>>>().filter(|_| alternative.is_match(text));
            let terms = terms.ok_or_else(|| Fault::Runtime(format!("'{text}' is not a version constraint")))?;
            let is_eligible = self.prerelease.is_empty() || terms.iter().any(|term| !term.bound.prerelease.is_empty());
            is_satisfied |= is_eligible && terms.iter().all(|term| term.admits(self));
        }
        Ok(is_satisfied)
    }

    fn order(&self, other: &Self) -> Ordering {
        fn rank(version: &Version) -> impl Ord {
            let labels: Vec<Result<u64, _>> =
                version.prerelease.split('.').map(|label| label.parse().map_err(|_| label)).collect();
            (version.numbers, version.prerelease.is_empty(), labels)
        }
        rank(self).cmp(&rank(other))
    }

    /// The patch after a prerelease is its release.
    fn next(&self, position: usize) -> Fallible<Value> {
        let mut numbers = self.numbers;
        let step = u64::from(position < 2 || self.prerelease.is_empty());
        numbers[position] = numbers[position].checked_add(step).ok_or(Fault::Unpredictable)?;
        numbers[position + 1..].fill(0);
        Self { numbers, prerelease: String::new(), metadata: String::new(), ..self.clone() }.respelt()
    }

    fn respelt(&self) -> Fallible<Value> {
        let prefix = if self.original.starts_with('v') { "v" } else { "" };
        let version = Self::parse(&format!("{prefix}{self}"))?;
        Ok(Value::Version(Self { ty: Type::VersionCopy, ..version }.into()))
    }
}

impl fmt::Display for Version {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        let [major, minor, patch] = self.numbers;
        write!(f, "{major}.{minor}.{patch}")?;
        let mut labels =
            [('-', &self.prerelease), ('+', &self.metadata)].into_iter().filter(|(_, label)| !label.is_empty());
        labels.try_for_each(|(mark, label)| write!(f, "{mark}{label}"))
    }
}

struct Term<'a> {
    operator: &'a str,
    bound: Version,
    /// How many numbers come before a wildcard or the end.
    given: usize,
}

impl<'a> Term<'a> {
    fn read([operator, text]: [&'a str; 2]) -> Option<Self> {
        let (core, labels) = text.split_at(text.find(['-', '+']).unwrap_or(text.len()));
        let numbers: Vec<_> =
            core.trim_start_matches('v').split('.').take_while(|part| !WILDCARDS.contains(part)).collect();
        let core = if numbers.is_empty() { "0".to_owned() } else { numbers.join(".") };
        Some(Self { operator, bound: Version::read(&(core + labels))?, given: numbers.len() })
    }

    fn admits(&self, version: &Version) -> bool {
        let (bound, given) = (&self.bound, self.given);
        let order = version.order(bound);
        let leading = |count: usize| version.numbers[..count].cmp(&bound.numbers[..count]);
        let is_partial = matches!(given, 1 | 2);
        match (self.operator, given) {
            ("<", _) => order.is_lt(),
            (">=" | "=>", _) => order.is_ge(),
            (">", _) => if is_partial { leading(given) } else { order }.is_gt(),
            ("<=" | "=<", 3) => order.is_le(),
            ("<=" | "=<", _) => leading(if given == 1 { 1 } else { 2 }).is_le(),
            ("!=", 2) => leading(2).is_ne() || version.prerelease != bound.prerelease,
            ("!=", _) => if is_partial { leading(given) } else { order }.is_ne(),
            ("" | "=", 3) => order.is_eq(),
            ("^", _) => {
                let significant =
                    bound.numbers.iter().position(|&number| number > 0).map_or(3, |position| position + 1);
                order.is_ge() && leading(if is_partial { significant.min(given) } else { significant }).is_eq()
            }
            _ => order.is_ge() && ((!is_partial && bound.numbers == [0; 3]) || leading(given.min(2)).is_eq()),
        }
    }
}

/// The text before `mark` and the dotted label after it, which is empty if there is no mark.
fn split_label(text: &str, mark: char) -> Option<(&str, &str)> {
    let Some((before, label)) = text.split_once(mark) else { return Some((text, "")) };
    let is_word = |word: &str| !word.is_empty() && word.chars().all(|c| c.is_ascii_alphanumeric() || c == '-');
    label.split('.').all(is_word).then_some((before, label))
}

fn of(value: &Value) -> Fallible<&Version> {
    if let Value::Version(version) = value { Ok(version) } else { value.is_not(Type::Version) }
}

fn number(arguments: &[Value], position: usize) -> Fallible<Value> {
    let number = i64::try_from(of(&arguments[0])?.numbers[position]).map_err(|_| Fault::Unpredictable)?;
    Ok(Value::Integer(Uint64, number))
}

fn order(arguments: &[Value]) -> Fallible<Ordering> {
    Ok(of(&arguments[0])?.order(of(&arguments[1])?))
}
