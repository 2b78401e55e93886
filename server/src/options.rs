use std::convert::Infallible;
use std::ffi::OsString;
use std::fmt;
use std::path::PathBuf;
use std::str::ParseBoolError;

use clap::ArgAction;

/// Serve the editor. The Argo Server's flags and variables are those of the `argo` CLI.
#[derive(Clone, Debug, clap::Args)]
pub struct Options {
    /// A folder of manifests to edit in place
    pub(crate) folder: Option<PathBuf>,

    /// The environment of the folder's foresail.yaml to start in
    #[arg(long, value_name = "NAME", requires = "folder")]
    pub(crate) env: Option<String>,

    /// The port on 127.0.0.1; 0 takes any free one. The browser keeps a draft for each port
    #[arg(long, value_name = "N", default_value_t = 2747)]
    pub(crate) port: u16,

    /// Print the URL without opening a browser
    #[arg(long)]
    pub(crate) no_open: bool,

    /// The Argo Server; without one, the editor previews but cannot submit
    #[arg(short = 's', long, env = "ARGO_SERVER", value_name = "HOST:PORT")]
    pub(crate) argo_server: Option<String>,

    /// The credential. Prefer the variable: other users can see a flag
    #[arg(long, env = "ARGO_TOKEN", hide_env_values = true, value_parser = Sensitive::parse)]
    pub(crate) token: Option<Sensitive>,

    /// A shell command that prints the credential, run again whenever that is refused. It wins over --token
    #[arg(long, value_name = "COMMAND", value_parser = Sensitive::parse)]
    pub(crate) token_command: Option<Sensitive>,

    /// A header for every request to the Argo Server. Repeat it, or put commas between several
    #[arg(short = 'H', long, value_name = "NAME: VALUE", value_delimiter = ',', value_parser = Sensitive::parse)]
    pub(crate) header: Vec<Sensitive>,

    /// The namespace of manifests that name none
    #[arg(short, long, env = "ARGO_NAMESPACE")]
    pub(crate) namespace: Option<String>,

    /// Whether the Argo Server uses TLS
    #[arg(
        short = 'e', long, env = "ARGO_SECURE", value_name = "BOOL", default_value_t = true,
        action = ArgAction::Set, value_parser = switch::<true>,
        num_args = 0..=1, require_equals = true, default_missing_value = "true",
    )]
    pub(crate) secure: bool,

    /// Accept any certificate from the Argo Server
    #[arg(
        short = 'k', long, env = "ARGO_INSECURE_SKIP_VERIFY", value_name = "BOOL",
        default_value_t = false, action = ArgAction::Set, value_parser = switch::<false>,
        num_args = 0..=1, require_equals = true, default_missing_value = "true",
    )]
    pub(crate) insecure_skip_verify: bool,

    /// The CA of the Argo Server's certificate, in PEM, in place of the system's
    #[arg(long, value_name = "FILE")]
    pub(crate) certificate_authority: Option<PathBuf>,

    /// The path under which the Argo Server is served
    #[arg(long, env = "ARGO_BASE_HREF", value_name = "PATH")]
    pub(crate) argo_base_href: Option<String>,

    /// Read PriorityClasses and ConfigMaps for the preview through this kubeconfig
    #[arg(long, env = "KUBECONFIG", value_name = "FILE")]
    pub(crate) kubeconfig: Option<OsString>,

    /// The kubeconfig's context. Given alone, it is looked up in ~/.kube/config
    #[arg(long, value_name = "NAME")]
    pub(crate) context: Option<String>,

    /// Where the controller's configuration is. The default is the server's managed namespace, or else argo
    #[arg(long, value_name = "NAMESPACE")]
    pub(crate) controller_namespace: Option<String>,

    /// The address of the sandbox of `./dev`, so that no other server is ever taken for it
    #[arg(long, env = "FORESAIL_SANDBOX", hide = true)]
    pub(crate) sandbox: Option<String>,

    /// What the page says when there is no Argo Server
    #[arg(long, hide = true, default_value = "No Argo Server is set. Set ARGO_SERVER to submit.")]
    pub(crate) offline_reason: String,
}

/// Text from the command line that cannot be printed by accident.
#[derive(Clone)]
pub(crate) struct Sensitive(pub(crate) String);

impl Sensitive {
    /// Never fails, because clap would quote the text in its error.
    #[expect(clippy::unnecessary_wraps, reason = "clap's parsers return a result")]
    fn parse(text: &str) -> Result<Self, Infallible> {
        Ok(Self(text.to_owned()))
    }
}

impl fmt::Debug for Sensitive {
    fn fmt(&self, formatter: &mut fmt::Formatter<'_>) -> fmt::Result {
        formatter.write_str("[hidden]")
    }
}

/// An empty variable counts as an unset one, as it does for the `argo` CLI.
fn switch<const DEFAULT: bool>(text: &str) -> Result<bool, ParseBoolError> {
    if text.is_empty() { Ok(DEFAULT) } else { text.parse() }
}
