//! Links the binary so that it starts soon. For a small workflow, starting is half of all that `lint` does.

use std::env;

fn main() {
    println!("cargo::rerun-if-changed=build.rs");
    let setting = |name| env::var(format!("CARGO_CFG_TARGET_{name}")).unwrap_or_default();
    if setting("OS") == "linux" && setting("ENV") == "gnu" && !setting("FEATURE").contains("crt-static") {
        // At a fixed address the loader has no 20,000 pointers to patch. As with `argo`, only the libraries, the
        // heap and the stack then lie at random ones.
        println!("cargo::rustc-link-arg-bins=-no-pie");
        // Each crate's code and constants then lie together, so fewer pages are mapped.
        println!("cargo::rustc-link-arg-bins=-Wl,--sort-section=name");
        // The unwinder is all that it needs of libgcc_s, and takes less time to carry than to load.
        println!("cargo::rustc-link-lib=static:-bundle=gcc_eh");
    }
}
