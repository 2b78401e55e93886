use std::io::{BufRead, BufReader, Read, Write};
use std::net::TcpListener;
use std::sync::Arc;
use std::sync::mpsc::{self, Receiver, Sender};
use std::{io, thread};

use rustls::crypto::CryptoProvider;
use rustls::{ServerConfig, ServerConnection, StreamOwned};

/// Gives one fixed answer to every request, and keeps the requests as they were on the wire.
pub(super) struct FakeArgo {
    pub(super) address: String,
    requests: Receiver<String>,
}

impl FakeArgo {
    /// `head` is a status, and any headers on lines of their own.
    pub(super) fn answering(head: &str, body: &str) -> Self {
        Self::start(head, body, None)
    }

    pub(super) fn self_signed() -> Self {
        let identity = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
        let key = identity.signing_key.serialize_der().try_into().unwrap();
        crate::upstream::install_cryptography();
        let config = ServerConfig::builder_with_provider(CryptoProvider::get_default().unwrap().clone())
            .with_safe_default_protocol_versions()
            .unwrap()
            .with_no_client_auth()
            .with_single_cert(vec![identity.cert.der().clone()], key);
        Self::start("200 OK", "{}", Some(Arc::new(config.unwrap())))
    }

    pub(super) fn requests(&self) -> Vec<String> {
        self.requests.try_iter().collect()
    }

    fn start(head: &str, body: &str, tls: Option<Arc<ServerConfig>>) -> Self {
        let length = body.len();
        let answer = format!("HTTP/1.1 {head}\r\nconnection: close\r\ncontent-length: {length}\r\n\r\n{body}");
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let address = listener.local_addr().unwrap().to_string();
        let (log, requests) = mpsc::channel();
        thread::spawn(move || {
            for socket in listener.incoming().flatten() {
                // A client that rejects the certificate hangs up, which is no fault here.
                let _ = match tls.clone().map(|config| ServerConnection::new(config).unwrap()) {
                    Some(session) => exchange(StreamOwned::new(session, socket), &answer, &log),
                    None => exchange(socket, &answer, &log),
                };
            }
        });
        Self { address, requests }
    }
}

fn exchange(stream: impl Read + Write, answer: &str, log: &Sender<String>) -> io::Result<()> {
    let mut stream = BufReader::new(stream);
    let mut request = String::new();
    while stream.read_line(&mut request)? > "\r\n".len() {}
    let length = request.lines().find_map(|line| line.strip_prefix("content-length: "));
    let length = length.map_or(0, |length| length.parse().unwrap());
    stream.by_ref().take(length).read_to_string(&mut request)?;
    log.send(request).unwrap();
    stream.get_mut().write_all(answer.as_bytes())?;
    stream.get_mut().flush()
}
