//! The ways in which `serve` takes requests: standard streams, or HTTP and a WebSocket on loopback.

mod access;
mod files;
mod http;
mod socket;
pub mod stdio;
mod work;

use std::io;
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};
use std::sync::Arc;
use std::time::Duration;

use gridproof_api::{Failure, Host};
use hyper::server::conn::http1;
use hyper::service::service_fn;
use hyper_util::rt::{TokioIo, TokioTimer};
use tokio::net::TcpListener;
use tokio::sync::Semaphore;

use self::work::Workers;
use crate::{batch, output};

/// Further HTTP connections wait to be accepted.
const MAX_CONNECTIONS: usize = 64;
/// Further requests to solve, and further WebSockets, are refused. Each may hold a large message in memory.
const MAX_REQUESTS: usize = 16;
const MAX_SOCKETS: usize = 16;
/// How long a client may take over the head of a request, or over its body, and how long a connection may idle.
const PATIENCE: Duration = Duration::from_secs(15);
const MAX_HEAD: usize = 64 << 10;

/// What all connections share.
struct Server {
    workers: Workers,
    connections: Arc<Semaphore>,
    requests: Semaphore,
    sockets: Arc<Semaphore>,
}

/// Prints the address, and serves until the process is ended. Port 0 picks a free one.
pub fn listen(port: u16, host: Host) -> Result<(), Failure> {
    let runtime = tokio::runtime::Builder::new_current_thread().enable_all().thread_stack_size(batch::STACK).build();
    let runtime = runtime.map_err(|error| Failure::bad_input(format!("cannot start the server: {error}")))?;
    runtime.block_on(async {
        let refused = |error| cannot_listen(port, &error);
        let listener = bind(Ipv4Addr::LOCALHOST, port).await.map_err(refused)?;
        let address = listener.local_addr().map_err(refused)?;
        let server = Arc::new(Server {
            workers: Workers::new(host),
            connections: Arc::new(Semaphore::new(MAX_CONNECTIONS)),
            requests: Semaphore::new(MAX_REQUESTS),
            sockets: Arc::new(Semaphore::new(MAX_SOCKETS)),
        });
        // f-puzzles asks for `localhost`, which may mean either address. Some machines have no IPv6.
        match bind(Ipv6Addr::LOCALHOST, address.port()).await {
            Ok(second) => _ = tokio::spawn(accept(second, server.clone())),
            Err(error) if error.kind() == io::ErrorKind::AddrInUse && port != 0 => return Err(refused(error)),
            Err(_) => {}
        }
        output::print(&format!("Serving at http://{address}\nOpen that in a browser. Ctrl-C ends.\n"));
        accept(listener, server).await;
        Ok(())
    })
}

async fn bind(address: impl Into<IpAddr>, port: u16) -> io::Result<TcpListener> {
    TcpListener::bind((address.into(), port)).await
}

fn cannot_listen(port: u16, error: &io::Error) -> Failure {
    Failure::bad_input(match error.kind() {
        io::ErrorKind::AddrInUse => {
            format!("port {port} is in use, perhaps by another solver; end that, or choose a port with --port")
        }
        _ => format!("cannot listen on port {port}: {error}"),
    })
}

async fn accept(listener: TcpListener, server: Arc<Server>) {
    loop {
        let Ok((stream, _)) = listener.accept().await else {
            // Such as running out of file descriptors, which passes.
            tokio::time::sleep(Duration::from_millis(100)).await;
            continue;
        };
        let Ok(place) = server.connections.clone().acquire_owned().await else { return };
        let _ = stream.set_nodelay(true);
        let server = server.clone();
        tokio::spawn(async move {
            let service = service_fn(|request| http::answer(request, &server));
            let mut settings = http1::Builder::new();
            settings.timer(TokioTimer::new()).header_read_timeout(PATIENCE).max_buf_size(MAX_HEAD);
            // When the client hangs up, hyper drops the answer in the making, which cancels its work.
            let _ = settings.serve_connection(TokioIo::new(stream), service).with_upgrades().await;
            drop(place);
        });
    }
}
