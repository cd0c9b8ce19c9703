//! HTTP proofs, against a server on loopback that misbehaves on request.

use std::io::{BufRead, BufReader, Write};
use std::net::{TcpListener, TcpStream};
use std::sync::{Arc, Mutex};
use std::thread;
use std::time::Duration;

use super::*;

pub struct Server {
    pub origin: String,
    requests: Arc<Mutex<Vec<String>>>,
}

impl Server {
    pub fn start() -> Self {
        let listener = TcpListener::bind("127.0.0.1:0").unwrap();
        let server = Self { origin: format!("http://{}", listener.local_addr().unwrap()), requests: Arc::default() };
        let requests = server.requests.clone();
        thread::spawn(move || {
            for stream in listener.incoming().flatten() {
                let lines = BufReader::new(&stream).lines().map_while(Result::ok).take_while(|line| !line.is_empty());
                let request = lines.collect::<Vec<_>>().join("\n");
                requests.lock().unwrap().push(request.clone());
                thread::spawn(move || respond(stream, request.split(' ').nth(1).unwrap_or_default()));
            }
        });
        server
    }

    fn requests(&self) -> Vec<String> {
        self.requests.lock().unwrap().clone()
    }
}

fn respond(mut stream: TcpStream, path: &str) -> std::io::Result<()> {
    let filler = ".".repeat(2 << 20);
    let (status, headers, body) = match path.rsplit('/').next().unwrap() {
        "redirect" => ("302 Found", "Location: /proofs/ready\r\n", "ready".to_owned()),
        "created" => ("201 Created", "", "ready".to_owned()),
        "broken" => ("500 Oops", "", "ready".to_owned()),
        "short" => ("200 OK", "Content-Length: 500\r\n", "ready".to_owned()),
        "long" => ("200 OK", "Content-Length: 3\r\n", "...ready".to_owned()),
        "twice" => ("200 OK", "Content-Length: 5\r\nContent-Length: 5\r\n", "ready".to_owned()),
        "comma" => ("200 OK", "Content-Length: 5, 5\r\n", "ready".to_owned()),
        "signed" => ("200 OK", "Content-Length: +5\r\n", "ready".to_owned()),
        "chunked" => ("200 OK", "Transfer-Encoding: chunked\r\n", "5\r\nready\r\n0\r\n\r\n".to_owned()),
        "chunked-short" => ("200 OK", "Transfer-Encoding: chunked\r\n", "5\r\nready\r\n".to_owned()),
        "early" => ("200 OK", "Content-Length: 99000000\r\n", format!("ready{filler}")),
        "late" => ("200 OK", "", format!("{filler}ready")),
        "unsized" | "drip" => ("200 OK", "", "ready".to_owned()),
        "stall" => return std::io::copy(&mut stream, &mut std::io::sink()).map(drop),
        _ => ("200 OK", "Content-Length: 5\r\n", "ready".to_owned()),
    };
    write!(stream, "HTTP/1.1 {status}\r\n{headers}\r\n{body}")?;
    // Until the client hangs up.
    while path.ends_with("drip") && stream.write_all(b".").is_ok() {
        thread::sleep(Duration::from_millis(100));
    }
    Ok(())
}

#[test]
fn only_a_whole_honest_200_passes() {
    let server = Server::start();
    let owner = owner_with(json!({"http_proof_targets": [format!("{}/proofs/", server.origin)]}));
    let cases = [
        ("pass", "ready unsized chunked early"),
        ("fail", "created broken long late"),
        ("unavailable", "redirect short twice comma signed chunked-short"),
    ];
    for (result, names) in cases {
        for name in names.split(' ') {
            assert_eq!(prove(&owner, "http", format!("{}/proofs/{name}", server.origin), "ready"), result, "{name}");
        }
    }
    assert_eq!(server.requests().len(), 14, "a redirect was followed");
}

#[test]
fn a_server_that_stalls_or_drips_runs_out_of_time() {
    let server = Server::start();
    let owner = owner_with(json!({"http_proof_targets": [server.origin], "proof_timeout": 1}));
    for name in ["stall", "drip"] {
        assert_eq!(prove(&owner, "http", format!("{}/{name}", server.origin), "ready"), "unavailable", "{name}");
    }
    assert_eq!(record(&owner), "L1 0 0");
}

#[test]
fn what_the_owner_did_not_list_is_refused_before_connecting() {
    let (server, unlisted) = (Server::start(), Server::start());
    let origin = &server.origin;
    let owner = owner_with(json!({}));
    assert_eq!(prove(&owner, "http", format!("{origin}/health"), "ready"), "unavailable");
    configure(&owner, json!({"http_proof_targets": [format!("{origin}/proofs/"), format!("{origin}/health")]}));
    let paths = "/delete /health-other /health/ /health?data=1 /health#top /proofs /proofs/../delete /proofs/a/../b \
                 /proofs/%2e%2e/delete /proofs/%252e%252e/delete /proofs/..%2fdelete /proofs/..;/delete /proofs/..\\delete \
                 /proofs/a%0d%0ab /proofs/a\nb /proofs/%zz";
    let urls = paths.split(' ').map(|path| format!("{origin}{path}"));
    let others = [format!("{}/health", unlisted.origin), format!("{}/health", origin.replace("//", "//me:word@"))];
    for url in urls.chain(others) {
        assert_eq!(prove(&owner, "http", &*url, "ready"), "unavailable", "{url}");
    }
    assert!(server.requests().is_empty() && unlisted.requests().is_empty());
}

#[test]
fn the_request_is_a_bare_get_through_no_proxy() {
    let (server, proxy) = (Server::start(), Server::start());
    let url = format!("{}/health?deep=1", server.origin);
    let mut owner = owner_with(json!({"http_proof_targets": [url]}));
    for name in ["http_proxy", "HTTP_PROXY", "ALL_PROXY"] {
        owner.set_env(name, &proxy.origin);
    }
    assert_eq!(prove(&owner, "http", url, "ready"), "pass");
    let request = server.requests()[0].to_lowercase();
    assert!(request.starts_with("get /health?deep=1 ") && !request.contains("cookie") && !request.contains("authoriz"));
    assert!(proxy.requests().is_empty());
}

/// Serves "ready" on loopback under a certificate of its own making, and returns its address and that certificate.
fn serve_privately() -> (String, String) {
    let made = rcgen::generate_simple_self_signed(["127.0.0.1".to_owned()]).unwrap();
    let key = rustls::pki_types::PrivatePkcs8KeyDer::from(made.signing_key.serialize_der());
    #[allow(deprecated, reason = "the only provider that is linked is the right one")]
    let config = rustls::ServerConfig::builder().with_no_client_auth();
    let config = Arc::new(config.with_single_cert(vec![made.cert.der().clone()], key.into()).unwrap());
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let url = format!("https://{}/health", listener.local_addr().unwrap());
    thread::spawn(move || {
        for stream in listener.incoming().flatten() {
            let mut stream = rustls::StreamOwned::new(rustls::ServerConnection::new(config.clone()).unwrap(), stream);
            BufReader::new(&mut stream).lines().map_while(Result::ok).find(String::is_empty);
            let _ = stream.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 5\r\n\r\nready");
        }
    });
    (url, made.cert.pem())
}

#[test]
fn a_private_authority_is_trusted_once_it_is_named_and_the_refusal_says_so() {
    let (url, certificate) = serve_privately();
    let mut owner = owner_with(json!({"http_proof_targets": [url]}));
    let refused = proof(&owner, "http", url.clone(), "ready");
    assert!(refused["explanation"].as_str().unwrap().contains("SSL_CERT_FILE"), "{refused}");
    owner.set_env("SSL_CERT_FILE", owner.write("~/authority.crt", certificate));
    assert_eq!(prove(&owner, "http", url, "ready"), "pass");
}
