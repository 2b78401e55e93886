//! A release embeds `dist/`, so it must be built again when that folder changes.

fn main() {
    let embeds = std::env::var_os("CARGO_CFG_DEBUG_ASSERTIONS").is_none();
    println!("cargo::rerun-if-changed={}", if embeds { "../dist" } else { "build.rs" });
}
