//! The routes: the page's files, `/api` for requests, and the way to the socket.

use std::convert::Infallible;
use std::sync::Arc;

use gridproof_api::{Failure, MAX_REQUEST, refusal, respond};
use http_body_util::{BodyExt, Full, LengthLimitError, Limited};
use hyper::body::{Body, Bytes, Incoming};
use hyper::header::{self, HeaderValue};
use hyper::{Method, StatusCode};

use super::access::Caller;
use super::{PATIENCE, Server, files, socket};

pub type Request = hyper::Request<Incoming>;
pub type Response = hyper::Response<Full<Bytes>>;

const JSON: &str = "application/json";
/// The page loads nothing from elsewhere, runs no inline script, and stands in no other site's frame.
const POLICY: &str =
    "default-src 'self'; img-src 'self' data: blob:; base-uri 'none'; form-action 'none'; frame-ancestors 'none'";

/// A request that is not served, and why.
pub struct Refused(pub StatusCode, pub String);

impl Refused {
    pub fn new(status: StatusCode, cause: &str) -> Self {
        Self(status, cause.into())
    }
}

pub async fn answer(request: Request, server: &Arc<Server>) -> Result<Response, Infallible> {
    let response = route(request, server).await;
    Ok(response
        .unwrap_or_else(|Refused(status, cause)| respond_with(status, JSON, refusal(&Failure::bad_input(cause)))))
}

async fn route(request: Request, server: &Arc<Server>) -> Result<Response, Refused> {
    let is_socket = request.uri().path() == "/" && hyper_tungstenite::is_upgrade_request(&request);
    match (Caller::of(request.headers()), request.method(), request.uri().path()) {
        (Caller::Local | Caller::FPuzzles, &Method::GET, _) if is_socket => socket::open(request, server),
        (Caller::Stranger | Caller::FPuzzles, ..) => {
            Err(Refused::new(StatusCode::FORBIDDEN, "only gridproof's own page is served, at 127.0.0.1 or localhost"))
        }
        (_, &Method::POST, "/api") => solve(request, server).await,
        (_, &Method::GET | &Method::HEAD, "/api") => {
            let (version, threads) = (env!("CARGO_PKG_VERSION"), server.workers.host.threads);
            Ok(respond_with(StatusCode::OK, JSON, format!(r#"{{"version":"{version}","threads":{threads}}}"#)))
        }
        (_, &Method::GET | &Method::HEAD, path) => match files::find(path) {
            Some((kind, contents)) => Ok(respond_with(StatusCode::OK, kind, contents)),
            None => Err(Refused::new(StatusCode::NOT_FOUND, "there is no such page")),
        },
        _ => Err(Refused::new(StatusCode::METHOD_NOT_ALLOWED, "GET the page, or POST a request to /api")),
    }
}

async fn solve(request: Request, server: &Server) -> Result<Response, Refused> {
    // A browser asks leave before it sends this type to another site, and none is given.
    if !request.headers().get(header::CONTENT_TYPE).is_some_and(|kind| kind.as_bytes().starts_with(JSON.as_bytes())) {
        return Err(Refused::new(StatusCode::UNSUPPORTED_MEDIA_TYPE, "a request's Content-Type is application/json"));
    }
    let busy = |_| Refused::new(StatusCode::SERVICE_UNAVAILABLE, "too many requests are waiting; try again");
    let _place = server.requests.try_acquire().map_err(busy)?;
    let body = read(request.into_body()).await?;
    match server.workers.run(move |host| respond(&body, host)).await {
        Some(reply) => Ok(respond_with(StatusCode::OK, JSON, reply)),
        None => Err(Refused::new(StatusCode::INTERNAL_SERVER_ERROR, "internal fault: the request was lost")),
    }
}

async fn read(body: Incoming) -> Result<Bytes, Refused> {
    let too_long = || {
        let cause = format!("the request is longer than the limit of {} MiB", MAX_REQUEST >> 20);
        Refused(StatusCode::PAYLOAD_TOO_LARGE, cause)
    };
    if body.size_hint().lower() > MAX_REQUEST as u64 {
        return Err(too_long());
    }
    match tokio::time::timeout(PATIENCE, Limited::new(body, MAX_REQUEST).collect()).await {
        Ok(Ok(body)) => Ok(body.to_bytes()),
        Ok(Err(error)) if error.is::<LengthLimitError>() => Err(too_long()),
        Ok(Err(error)) => Err(Refused(StatusCode::BAD_REQUEST, format!("cannot read the request: {error}"))),
        Err(_) => Err(Refused::new(StatusCode::REQUEST_TIMEOUT, "the request took too long to arrive")),
    }
}

fn respond_with(status: StatusCode, kind: &'static str, body: impl Into<Bytes>) -> Response {
    let mut response = Response::new(Full::new(body.into()));
    *response.status_mut() = status;
    let headers = [
        (header::CONTENT_TYPE, kind),
        (header::CONTENT_SECURITY_POLICY, POLICY),
        (header::X_CONTENT_TYPE_OPTIONS, "nosniff"),
        (header::REFERRER_POLICY, "no-referrer"),
        // A newer program may be serving at the same address tomorrow.
        (header::CACHE_CONTROL, "no-cache"),
    ];
    response.headers_mut().extend(headers.map(|(name, value)| (name, HeaderValue::from_static(value))));
    response
}
