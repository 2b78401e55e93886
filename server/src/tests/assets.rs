use reqwest::Method;

use super::Foresail;
use crate::bundle::Bundle;

const WASM: &str = "/app-0123456789abcdef_bg.wasm";

#[tokio::test]
async fn the_page_needs_no_secret_and_may_run_only_its_own_script() {
    let foresail = Foresail::start(&[]).await;
    let response = foresail.bare(Method::GET, "/").send().await.unwrap();
    let policy = response.headers()["content-security-policy"].to_str().unwrap();
    let hash_of_start = "'sha256-DIm7WJS6ZKDYe5qFLPy+h4JFI9Bol5QmYC57mt3Fb00='";
    assert!(policy.contains(&format!("script-src 'self' 'wasm-unsafe-eval' {hash_of_start};")));
}

#[tokio::test]
async fn the_smallest_accepted_encoding_is_sent() {
    let foresail = Foresail::start(&[]).await;
    for (accepted, encoding, body) in [
        ("gzip, deflate, br", Some("br"), "brotli"),
        ("br;q=0, gzip;q=0.5", Some("gzip"), "gzip"),
        ("identity", None, "plain"),
    ] {
        let request = foresail.bare(Method::GET, WASM).header("accept-encoding", accepted);
        let response = request.send().await.unwrap();
        let header = |name| response.headers().get(name).map(|value| value.to_str().unwrap());
        assert_eq!(header("content-encoding"), encoding);
        assert_eq!(header("content-type"), Some("application/wasm"));
        assert_eq!(response.text().await.unwrap(), body);
    }
}

#[tokio::test]
async fn only_hashed_files_are_cached_for_ever() {
    let foresail = Foresail::start(&[]).await;
    for (path, caching) in [
        (WASM, "max-age=31536000, immutable"),
        ("/editor.worker-A1B2C3D4.js", "max-age=31536000, immutable"),
        ("/unhashed.js", "no-cache"),
        ("/", "no-cache"),
        ("/connection.json", "no-store"),
    ] {
        assert_eq!(foresail.get(path).await.headers()["cache-control"], caching, "{path}");
    }
}

#[tokio::test]
async fn nothing_outside_the_bundle_is_served() {
    let foresail = Foresail::start(&[]).await;
    assert_eq!(foresail.get("/..%2foutside.txt").await.status(), 404);

    // An HTTP client tidies these paths before it sends them, so ask the bundle itself.
    let bundle = Bundle::Folder(foresail.folder.path().join("dist"));
    let absolute = foresail.folder.path().join("outside.txt");
    assert_eq!(bundle.read("../outside.txt"), None);
    assert_eq!(bundle.read(absolute.to_str().unwrap()), None);
}
