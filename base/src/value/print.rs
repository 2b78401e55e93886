//! Trees as block YAML that reads back the same under Argo's rules.

use super::{Node, Text, Value};
use crate::go::{json_float, json_string};
use crate::source::reads_as_string;

/// One printed line, and the value that it belongs to.
#[derive(Debug)]
pub struct Line<'a> {
    /// Indentation, dashes and key.
    pub lead: String,
    pub value: Text,
    pub node: &'a Node,
}

/// The column after which Go's printer breaks a string at the next space.
const GO_WIDTH: usize = 80;

pub fn yaml_lines(root: &Node) -> Vec<Line<'_>> {
    print(root, usize::MAX)
}

/// The lines as one marked string.
pub fn yaml_text(root: &Node) -> String {
    joined(&yaml_lines(root))
}

/// As `yaml_text`, with long strings folded as the controller folds them.
pub fn yaml_text_as_go(root: &Node) -> String {
    joined(&print(root, GO_WIDTH))
}

fn print(root: &Node, width: usize) -> Vec<Line<'_>> {
    let mut printer = Printer { lines: Vec::new(), lead: String::new(), width };
    printer.value(root, 0);
    printer.lines
}

fn joined(lines: &[Line]) -> String {
    lines.iter().flat_map(|line| [&line.lead, line.value.marked(), "\n"]).collect()
}

/// A string on one line, in quotes only where it needs them.
pub fn yaml_scalar(text: &str) -> String {
    const INDICATORS: &str = ",[]{}#&*!|>'\"%@`";
    let printable = !text.contains(is_special);
    if !printable || !reads_as_string(text) || looks_like_time(text) {
        return double_quoted(text);
    }
    let is_syntax = text.starts_with(|c| INDICATORS.contains(c) || c == ' ')
        || text.ends_with([' ', ':'])
        || ["-", "?", "<<", "="].contains(&text)
        || ["- ", "? ", "---", "..."].iter().any(|prefix| text.starts_with(prefix))
        || text.contains(": ")
        || text.contains(" #");
    if is_syntax { format!("'{}'", text.replace('\'', "''")) } else { text.to_owned() }
}

fn is_special(c: char) -> bool {
    c.is_control() || matches!(c, '\u{2028}' | '\u{2029}' | '\u{FEFF}' | '\u{FFFE}' | '\u{FFFF}')
}

/// Other YAML readers take `2027-01-15` for a date and `12:30` for a number.
fn looks_like_time(text: &str) -> bool {
    let date = text.get(..10).is_some_and(|date| date.parse::<chrono::NaiveDate>().is_ok());
    date && (text.len() == 10 || text[10..].starts_with(['T', 't', ' ']))
        || text.contains(':') && text.split(':').all(|part| part.parse::<u32>().is_ok())
}

fn double_quoted(text: &str) -> String {
    let escaped = text.chars().map(|c| match c {
        '"' | '\\' | '\n' | '\r' | '\t' => json_string(&c.to_string())[1..3].to_owned(),
        _ if is_special(c) => format!("\\u{:04X}", u32::from(c)),
        _ => c.to_string(),
    });
    format!("\"{}\"", escaped.collect::<String>())
}

struct Printer<'a> {
    lines: Vec<Line<'a>>,
    /// What the next line starts with. Dashes wait here for their item.
    lead: String,
    width: usize,
}

impl<'a> Printer<'a> {
    fn value(&mut self, node: &'a Node, indent: usize) {
        match &node.value {
            Value::List(items) if !items.is_empty() => {
                for item in items.iter() {
                    self.start(indent, "- ");
                    self.value(item, indent + 2);
                }
            }
            Value::Map(members) if !members.is_empty() => {
                for (key, value) in members.iter() {
                    self.start(indent, &format!("{}:", Text::from(yaml_scalar(key))));
                    if value.items().is_empty() && value.members().is_empty() {
                        self.lead.push(' ');
                    } else {
                        self.end("", value);
                    }
                    self.value(value, if value.items().is_empty() { indent + 2 } else { indent });
                }
            }
            Value::List(_) => self.end("[]", node),
            Value::Map(_) => self.end("{}", node),
            Value::Null => self.end("null", node),
            Value::Bool(flag) => self.end(&flag.to_string(), node),
            Value::Int(number) => self.end(&number.to_string(), node),
            Value::Float(number) => self.end(&json_float(*number), node),
            Value::Text(text) => self.text(text.marked(), node, indent.max(2)),
        }
    }

    fn text(&mut self, text: &str, node: &'a Node, indent: usize) {
        let body = text.strip_suffix('\n').unwrap_or(text);
        let fits_a_block = text.contains('\n')
            && !body.starts_with([' ', '\n'])
            && !body.ends_with([' ', '\n'])
            && !body.is_empty()
            && !body.contains(" \n")
            && !body.contains(|c| c != '\n' && is_special(c));
        if !fits_a_block {
            return self.folded(&yaml_scalar(text), node, indent);
        }
        self.end(if text.ends_with('\n') { "|" } else { "|-" }, node);
        for line in body.split('\n') {
            self.start(if line.is_empty() { 0 } else { indent }, "");
            self.end(line, node);
        }
    }

    fn folded(&mut self, mut scalar: &str, node: &'a Node, indent: usize) {
        loop {
            let room = self.width.saturating_sub(self.lead.chars().count());
            let is_lone = |at: usize| !scalar[..at].ends_with(' ') && !scalar[at + 1..].starts_with(' ');
            let mut beyond = scalar.char_indices().skip(room.saturating_add(1).max(2));
            let Some((at, _)) = beyond.find(|&(at, c)| c == ' ' && at + 2 < scalar.len() && is_lone(at)) else {
                return self.end(scalar, node);
            };
            self.end(&scalar[..at], node);
            self.start(indent, "");
            scalar = &scalar[at + 1..];
        }
    }

    fn start(&mut self, indent: usize, text: &str) {
        if self.lead.is_empty() {
            self.lead = " ".repeat(indent);
        }
        self.lead.push_str(text);
    }

    fn end(&mut self, value: &str, node: &'a Node) {
        self.lines.push(Line { lead: std::mem::take(&mut self.lead), value: value.into(), node });
    }
}

#[cfg(test)]
mod tests {
    use expect_test::expect;
    use proptest::prelude::*;

    use super::*;
    use crate::source::read_embedded;
    use crate::value::Layer;

    fn trees() -> impl Strategy<Value = Node> {
        const WORDS: &str = r"y|No|off|~|null|<<|=|---|\.\.\.|\.inf|0o?[0-9]{1,2}|0x1F|1_0|1e3|\+?\.5|1:30|2027-01-15";
        const SIGNS: &str = r#"[-?:,#&*!|>'"%@`\\{}\[\] \t\r\n\x00\x1b\x85\u{A0}\u{2028}\u{FEFF}/a1é🚀]{0,6}"#;
        let texts = || prop_oneof![WORDS, SIGNS, "([a:#-]{1,30}[ \n]{1,2}){0,9}"];
        let fractions = (-1e9..1e9_f64).prop_map(|number| Node::from(Value::Float(number.floor() + 0.5)));
        let scalars = prop_oneof![
            5 => texts().prop_map(Node::from),
            1 => prop_oneof![any::<i64>().prop_map(Node::from), any::<bool>().prop_map(Node::from), fractions],
        ];
        scalars.prop_recursive(3, 16, 4, move |inner| {
            let maps = prop::collection::btree_map(texts(), inner.clone(), 0..4).prop_map(Node::map);
            prop_oneof![maps, prop::collection::vec(inner, 0..4).prop_map(Node::list)]
        })
    }

    proptest! {
        #![proptest_config(crate::testing::seeded(1000))]

        #[test]
        fn any_tree_reads_back_the_same(tree in trees()) {
            for printed in [yaml_text(&tree), yaml_text_as_go(&tree)] {
                let read = read_embedded(&printed);
                let is_same = read.root.is_some_and(|root| Node::from_yaml(&root, Layer::Workflow) == tree);
                prop_assert!(read.faults.is_empty() && is_same, "{printed}");
            }
        }
    }

    #[test]
    fn strings_stay_strings() {
        let json = r#"{"a": ["yes", "n", "0755", "", "{{x}}", "k: v", "-v", "2027-01-15", "tab\t"],
                       "b": [{"script": "one\n\ntwo\n", "z": {}}, [1, true]]}"#;
        expect![[r#"
            a:
            - "yes"
            - "n"
            - "0755"
            - ""
            - '{{x}}'
            - 'k: v'
            - -v
            - "2027-01-15"
            - "tab\t"
            b:
            - script: |
                one

                two
              z: {}
            - - 1
              - true
        "#]]
        .assert_eq(&yaml_text(&Node::from_json(json).unwrap()));
    }
}
