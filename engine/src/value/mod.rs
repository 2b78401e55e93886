//! Text and trees that remember where they came from and what only a run can know.

mod json;
mod node;
mod origin;
mod print;
mod quantity;
mod recent;
mod summary;
mod text;

pub use node::{Map, Node, Value};
pub use origin::{Layer, Origin};
pub(crate) use print::yaml_text_as_go;
pub use print::{Line, yaml_lines, yaml_scalar, yaml_text};
pub use quantity::Quantity;
pub use summary::Collection;
pub(crate) use summary::Traits;
pub use text::{Pass, Piece, Replacement, Rewrite, Text};
