//! Serves the editor, a folder of manifests, and a same-origin proxy to an Argo Server.

mod assets;
mod bundle;
mod connection;
mod credential;
mod folder;
mod guard;
mod kubernetes;
mod options;
mod policy;
mod proxy;
mod refusal;
mod server;
#[cfg(test)]
mod tests;
mod upstream;

use anyhow::ensure;

use crate::bundle::Bundle;
pub use crate::options::Options;
use crate::server::Server;

/// Prints the editor's URL, and serves until the process ends.
#[expect(clippy::print_stdout, clippy::print_stderr, reason = "this is the command's output")]
pub fn run(options: &Options) -> anyhow::Result<()> {
    let bundle = Bundle::of_this_build();
    ensure!(bundle.read(assets::INDEX).is_some(), "the app is not built: run `./dev build`");

    tokio::runtime::Builder::new_current_thread().enable_all().build()?.block_on(async {
        let server = Server::bind(options, bundle).await?;
        eprintln!("{}", server.summary);
        println!("{}", server.url);
        if !options.no_open && open::that_detached(&server.url).is_err() {
            eprintln!("No browser could be started. Open the URL above in one.");
        }
        server.serve().await
    })
}
