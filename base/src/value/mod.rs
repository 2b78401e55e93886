//! Text and trees that remember where they came from and what only a run can know.

mod json;
mod node;
mod origin;
mod print;
mod quantity;
mod recent;
mod summary;
mod text;
mod yaml;

pub use node::{Map, Node, Value};
pub use origin::{Layer, Origin};
pub use print::{Line, yaml_lines, yaml_scalar, yaml_text, yaml_text_as_go};
pub use quantity::Quantity;
use summary::Collection;
pub use summary::Traits;
pub use text::{Pass, Piece, Replacement, Rewrite, Text};
pub use yaml::Converter;
