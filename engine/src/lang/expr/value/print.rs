use super::{Type, Value};
use crate::go::number;
use crate::lang::expr::error::{Fallible, Fault};
use crate::time::{duration, layout};

impl Value {
    /// As `%v`.
    pub(crate) fn printed(&self) -> Fallible<String> {
        let name = |names: &[&str], index: i64| {
            let name = usize::try_from(index).ok().and_then(|index| names.get(index));
            name.map(ToString::to_string).ok_or(Fault::Unpredictable)
        };
        Ok(match self {
            Self::Nil => "<nil>".to_owned(),
            Self::Bool(truth) => truth.to_string(),
            Self::Integer(Type::Duration, nanoseconds) => duration::format(*nanoseconds),
            Self::Integer(Type::Month, month) => name(&layout::MONTHS, month - 1)?,
            Self::Integer(Type::Weekday, day) => name(&layout::WEEKDAYS, *day)?,
            Self::Int(number) | Self::Integer(_, number) => number.to_string(),
            Self::Float(number) => number::float_text(*number),
            Self::Text(text) => text.to_string(),
            Self::Time(moment) => layout::format("2006-01-02 15:04:05.999999999 -0700 MST", moment),
            Self::Location(location) => location.name().to_owned(),
            Self::Version(version) => version.to_string(),
            Self::List(list) => {
                let items = list.items.iter().map(Self::printed).collect::<Fallible<Vec<_>>>()?;
                format!("[{}]", items.join(" "))
            }
            Self::Map(map) => {
                let mut entries = Vec::new();
                for (key, value) in map.entries() {
                    entries.push(format!("{}:{}", key.printed()?, value.printed()?));
                }
                format!("map[{}]", entries.join(" "))
            }
            // Go prints a function's address.
            Self::Function(_) | Self::Table(_) | Self::Unknown(_) => {
                return Err(Fault::Unpredictable);
            }
        })
    }

    /// The content of a list of bytes.
    pub(crate) fn as_bytes(&self) -> Option<Vec<u8>> {
        let items = self.items().ok().filter(|_| self.ty() == Type::Bytes)?;
        items.iter().map(|item| u8::try_from(item.integer().ok()?).ok()).collect()
    }
}
