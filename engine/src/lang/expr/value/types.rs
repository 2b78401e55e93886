use std::fmt;

/// The Go types that an expression can meet, and the families of them that parameters accept.
///
/// Kindred types stand together, so that a range of them is a family.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Type {
    Nil,
    Bool,
    Int,
    Int64,
    Uint64,
    Byte,
    Duration,
    Month,
    Weekday,
    Float,
    Text,
    Time,
    Location,
    Version,
    /// A version that is not behind a pointer, and so has fewer methods.
    VersionCopy,
    Function,
    List,
    Texts,
    Ints,
    Bytes,
    Lists,
    Pairs,
    Pair,
    Map,
    TextMap,
    /// A map with keys of any type, as `fromPairs` makes.
    LooseMap,
    /// The result of `groupBy`.
    Groups,

    /// Go's `any`.
    Any,
    /// What the checker has lost track of. Unlike `Any`, nothing is assignable to it.
    Untracked,
    Number,
    NumberOrText,
    Sequence,
    Mapping,
    /// Whatever has a length.
    Measurable,
}

impl Type {
    pub(crate) fn is_open(self) -> bool {
        matches!(self, Self::Any | Self::Untracked)
    }

    /// Durations, months and weekdays are no numbers to expr.
    pub(crate) fn is_integer(self) -> bool {
        matches!(self, Self::Int | Self::Int64 | Self::Uint64 | Self::Byte)
    }

    pub(crate) fn is_number(self) -> bool {
        self.is_integer() || self == Self::Float
    }

    pub(crate) fn is_list(self) -> bool {
        (Self::List..=Self::Pair).contains(&self)
    }

    pub(crate) fn is_map(self) -> bool {
        (Self::Map..=Self::Groups).contains(&self)
    }

    /// Whether a value of type `found` may turn out to suit a parameter of this type.
    pub(crate) fn admits(self, found: Self) -> bool {
        found.is_open()
            || match self {
                Self::Any => true,
                Self::Number => found.is_number(),
                Self::NumberOrText => (Self::Int..=Self::Text).contains(&found),
                Self::Sequence => found.is_list(),
                Self::Mapping => found.is_map(),
                Self::Measurable => found.is_list() || found.is_map() || found == Self::Text,
                _ => self == found,
            }
    }

    pub(crate) fn key(self) -> Self {
        if matches!(self, Self::Map | Self::TextMap) { Self::Text } else { Self::Any }
    }

    pub(crate) fn element(self) -> Self {
        match self {
            Self::Texts | Self::TextMap => Self::Text,
            Self::Ints => Self::Int,
            Self::Bytes | Self::Text => Self::Byte,
            Self::Lists | Self::Groups => Self::List,
            Self::Pairs => Self::Pair,
            Self::Untracked => Self::Untracked,
            _ => Self::Any,
        }
    }

    /// As `%T`.
    pub(crate) fn go_name(self) -> &'static str {
        match self {
            Self::Nil => "<nil>",
            Self::Bool => "bool",
            Self::Int => "int",
            Self::Int64 => "int64",
            Self::Uint64 => "uint64",
            Self::Byte => "uint8",
            Self::Duration => "time.Duration",
            Self::Month => "time.Month",
            Self::Weekday => "time.Weekday",
            Self::Float => "float64",
            Self::Text => "string",
            Self::Time => "time.Time",
            Self::Location => "*time.Location",
            Self::Version => "*semver.Version",
            Self::VersionCopy => "semver.Version",
            Self::List => "[]interface {}",
            Self::Texts => "[]string",
            Self::Ints => "[]int",
            Self::Bytes => "[]uint8",
            Self::Lists => "[][]interface {}",
            Self::Pairs => "[][2]interface {}",
            Self::Pair => "[2]interface {}",
            Self::Map => "map[string]interface {}",
            Self::TextMap => "map[string]string",
            Self::LooseMap => "map[interface {}]interface {}",
            Self::Groups => "map[interface {}][]interface {}",
            Self::Function => "func",
            _ => "interface {}",
        }
    }

    /// As `reflect.Kind`.
    pub(crate) fn go_kind(self) -> &'static str {
        match self {
            Self::Nil => "invalid",
            Self::Duration => "int64",
            Self::Month | Self::Weekday => "int",
            Self::Time | Self::VersionCopy => "struct",
            Self::Location | Self::Version => "ptr",
            Self::Pair => "array",
            _ if self.is_list() => "slice",
            _ if self.is_map() => "map",
            _ => self.go_name(),
        }
    }
}

/// For messages.
impl fmt::Display for Type {
    fn fmt(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str(match self {
            Self::Nil => "nil",
            Self::Bool => "a boolean",
            Self::Int => "an integer",
            Self::Int64 | Self::Uint64 => "a 64-bit integer",
            Self::Byte => "a byte",
            Self::Duration => "a duration",
            Self::Month => "a month",
            Self::Weekday => "a weekday",
            Self::Float => "a float",
            Self::Text => "a string",
            Self::Time => "a time",
            Self::Location => "a time zone",
            Self::Version => "a version",
            Self::VersionCopy => "a derived version",
            Self::Function => "a function",
            Self::Texts => "a list of strings",
            Self::Ints => "a list of integers",
            Self::List | Self::Bytes | Self::Lists | Self::Pairs | Self::Pair | Self::Sequence => "a list",
            Self::Map | Self::Mapping => "a map",
            Self::TextMap => "a map of strings",
            Self::LooseMap | Self::Groups => "a map with keys of any type",
            Self::Any | Self::Untracked => "a value",
            Self::Number => "a number",
            Self::NumberOrText => "a number or a string",
            Self::Measurable => "a string, a list or a map",
        })
    }
}
