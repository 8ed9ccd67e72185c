//! The WebSocket that f-puzzles' solver userscript speaks to. A connection has one job, which any new message cancels.

use std::sync::Arc;

use futures_util::{SinkExt, StreamExt};
use gridproof_api::fpuzzles;
use hyper::StatusCode;
use hyper_tungstenite::HyperWebsocket;
use hyper_tungstenite::tungstenite::protocol::WebSocketConfig;
use hyper_tungstenite::tungstenite::{Bytes, Error, Message};
use tokio::sync::mpsc;

use super::Server;
use super::http::{Refused, Request, Response};

/// A puzzle arrives compressed, in some kilobytes.
const MAX_MESSAGE: usize = 8 << 20;

/// Accepts the upgrade, and talks in the background.
pub fn open(request: Request, server: &Arc<Server>) -> Result<Response, Refused> {
    let busy = |_| Refused::new(StatusCode::SERVICE_UNAVAILABLE, "too many sockets are open");
    let place = server.sockets.clone().try_acquire_owned().map_err(busy)?;
    let limits = WebSocketConfig::default().max_message_size(Some(MAX_MESSAGE)).max_frame_size(Some(MAX_MESSAGE));
    let (response, socket) = hyper_tungstenite::upgrade(request, Some(limits))
        .map_err(|error| Refused(StatusCode::BAD_REQUEST, error.to_string()))?;
    let server = server.clone();
    tokio::spawn(async move {
        let _ = talk(socket, &server).await;
        drop(place);
    });
    Ok(response)
}

async fn talk(socket: HyperWebsocket, server: &Server) -> Result<(), Error> {
    let mut socket = socket.await?;
    // Progress that a slow client has no room for is dropped.
    let (progress, mut news) = mpsc::channel(1);
    let mut job = None;
    loop {
        let reply = tokio::select! {
            // So that no progress follows the last reply to a request.
            biased;
            Some(news) = news.recv() => if job.is_some() { Some(news) } else { None },
            message = socket.next() => {
                match message.transpose()? {
                    Some(Message::Text(text)) => job = Some(Box::pin(answer(text.into(), server, progress.clone()))),
                    Some(Message::Binary(bytes)) => job = Some(Box::pin(answer(bytes, server, progress.clone()))),
                    Some(Message::Close(_)) => job = None,
                    Some(_) => {}
                    None => return Ok(()),
                }
                None
            }
            Some(reply) = async { Some(job.as_mut()?.await) } => {
                job = None;
                reply
            }
        };
        if let Some(reply) = reply {
            socket.send(Message::text(reply)).await?;
        }
    }
}

async fn answer(message: Bytes, server: &Server, progress: mpsc::Sender<String>) -> Option<String> {
    server.workers.run(move |host| fpuzzles::respond(&message, host, |news| _ = progress.try_send(news))).await
}
