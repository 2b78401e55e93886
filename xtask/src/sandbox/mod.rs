//! A real etcd, kube-apiserver and Argo Server. With no controller, they store workflows and run none.

mod manifests;
mod site;

use std::fmt::Write as _;
use std::io::{Read, Write};
use std::net::{SocketAddr, TcpListener, TcpStream};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result};

use self::site::Site;
use crate::process::{self, Process, Run};
use crate::say;
use crate::tools::Tools;
use crate::tools::catalog::SANDBOX;

const NAMESPACE: &str = "argo";
const LOGIN_FILE: &str = "login-token";
/// The self-signed pair that kube-apiserver makes for itself at start-up.
const CERTIFICATE: &str = "certs/apiserver.crt";
const KEY: &str = "certs/apiserver.key";

/// Fields drop in order: each server stops before the one it relies on, and the folder goes last.
pub(crate) struct Sandbox {
    argo: Process,
    _kubernetes: Process,
    _etcd: Process,
    site: Site,
    address: SocketAddr,
    authorization: String,
}

impl Sandbox {
    pub(crate) fn start(tools: &mut Tools) -> Result<Self> {
        tools.require(&SANDBOX)?;
        say("Starting the sandbox: etcd, kube-apiserver and argo server");
        let site = Site::new()?;
        let token = random_token()?;
        let authorization = format!("Bearer {token}");
        site.write(LOGIN_FILE, &authorization)?;

        let [etcd_address, peer_address, kubernetes_address, address] = free_addresses()?;
        site.write("tokens.csv", &format!("{token},sandbox,sandbox,system:masters\n"))?;
        site.write("kubeconfig", &manifests::kubeconfig(kubernetes_address, &token))?;
        let etcd = start_etcd(tools, &site, etcd_address, peer_address)?;
        let kubernetes = start_kubernetes(tools, &site, kubernetes_address, etcd_address)?;
        install_argo(tools, &site)?;
        let argo = start_argo(tools, &site, address, &authorization)?;
        Ok(Self { argo, _kubernetes: kubernetes, _etcd: etcd, site, address, authorization })
    }

    /// What points `foresail serve`, the tests and the `argo` CLI at this sandbox.
    pub(crate) fn variables(&self) -> [(&str, String); 7] {
        [
            ("ARGO_SERVER", self.address.to_string()),
            ("ARGO_TOKEN", self.authorization.clone()),
            ("ARGO_NAMESPACE", NAMESPACE.to_owned()),
            ("ARGO_SECURE", "false".to_owned()),
            ("ARGO_BASE_HREF", String::new()),
            ("KUBECONFIG", self.kubeconfig().display().to_string()),
            ("FORESAIL_SANDBOX", self.address.to_string()),
        ]
    }

    pub(crate) fn kubeconfig(&self) -> PathBuf {
        self.site.path("kubeconfig")
    }

    pub(crate) fn describe(&self) {
        let (address, login) = (self.address, self.site.path(LOGIN_FILE));
        say(format!("Argo's UI is at http://{address}/login. Its token is in {}", login.display()));
    }

    pub(crate) fn keep_running(mut self) -> Result<()> {
        let mut script = String::new();
        for (name, value) in self.variables() {
            writeln!(script, "export {name}='{value}'")?;
        }
        self.site.write("env.sh", &script)?;
        self.describe();
        say(format!("To use it from another shell: . {}", self.site.path("env.sh").display()));
        loop {
            self.site.ensure_running("argo", &mut self.argo)?;
            process::pause()?;
        }
    }
}

fn start_etcd(tools: &Tools, site: &Site, client: SocketAddr, peer: SocketAddr) -> Result<Process> {
    let mut etcd = site.command(tools, "etcd")?;
    etcd.args([
        "--data-dir=etcd",
        &format!("--listen-client-urls=http://{client}"),
        &format!("--advertise-client-urls=http://{client}"),
        &format!("--listen-peer-urls=http://{peer}"),
    ]);
    site.start(&mut etcd, || TcpStream::connect(client).is_ok())
}

fn start_kubernetes(tools: &Tools, site: &Site, address: SocketAddr, etcd: SocketAddr) -> Result<Process> {
    let mut kubernetes = site.command(tools, "kube-apiserver")?;
    kubernetes.args([
        &format!("--etcd-servers=http://{etcd}"),
        &format!("--bind-address={}", address.ip()),
        &format!("--advertise-address={}", address.ip()),
        &format!("--secure-port={}", address.port()),
        "--endpoint-reconciler-type=none",
        "--cert-dir=certs",
        "--token-auth-file=tokens.csv",
        "--authorization-mode=RBAC",
        // It insists on a signing key, though nothing here asks for a service account's token.
        &format!("--service-account-key-file={KEY}"),
        &format!("--service-account-signing-key-file={KEY}"),
        "--service-account-issuer=https://sandbox.invalid",
        "--service-cluster-ip-range=10.0.0.0/24",
        "--disable-admission-plugins=ServiceAccount",
        // With the cache on, an etcd as old as 3.4.16 ends every watch at once.
        "--watch-cache=false",
    ]);
    let is_ready = || kubectl(tools, site, &["get", "--raw=/readyz"]).is_ok();
    site.start(&mut kubernetes, || TcpStream::connect(address).is_ok() && is_ready())
}

fn install_argo(tools: &Tools, site: &Site) -> Result<()> {
    site.write("argo.yaml", &manifests::argo())?;
    kubectl(tools, site, &["create", "--validate=false", "--filename=argo.yaml"])?;
    kubectl(tools, site, &["wait", "--for=condition=established", "--all", "crd"])
}

fn start_argo(tools: &Tools, site: &Site, address: SocketAddr, authorization: &str) -> Result<Process> {
    let mut argo = site.command(tools, "argo")?;
    // It listens on every interface, whatever it is told. Only the token keeps strangers out.
    argo.args(["server", "--auth-mode=client", "--secure=false", "--namespace", NAMESPACE]);
    argo.arg(format!("--port={}", address.port()));
    site.start(&mut argo, || lists_templates(address, authorization).unwrap_or(false))
}

fn kubectl(tools: &Tools, site: &Site, arguments: &[&str]) -> Result<()> {
    let mut kubectl = site.command(tools, "kubectl")?;
    kubectl.arg("--cache-dir=kubectl-cache").args(arguments);
    kubectl.run().with_context(|| site.last_words("kubectl"))
}

/// A call that goes all the way to etcd.
fn lists_templates(address: SocketAddr, authorization: &str) -> Result<bool> {
    let mut stream = TcpStream::connect(address)?;
    stream.set_read_timeout(Some(Duration::from_secs(2)))?;
    let request = format!(
        "GET /api/v1/workflow-templates/{NAMESPACE} HTTP/1.1\r\n\
         Host: {address}\r\nAuthorization: {authorization}\r\n\r\n"
    );
    stream.write_all(request.as_bytes())?;
    let mut status = [0; 12];
    stream.read_exact(&mut status)?;
    Ok(&status == b"HTTP/1.1 200")
}

fn free_addresses() -> Result<[SocketAddr; 4]> {
    // All are held at once, so that no port is handed out twice.
    let [a, b, c, d] = [(); 4].map(|()| TcpListener::bind("127.0.0.1:0"));
    Ok([a?.local_addr()?, b?.local_addr()?, c?.local_addr()?, d?.local_addr()?])
}

fn random_token() -> Result<String> {
    let mut bytes = [0; 24];
    getrandom::fill(&mut bytes).ok().context("the system gave no random bytes")?;
    Ok(hex::encode(bytes))
}
