//! gridproof's JSON requests as a WebAssembly module, which the page's worker loads. `just site` builds it.
//!
//! The caller writes a request to the address that `reserve` returns, and calls `respond`. The reply is at the address
//! that this returns, and is `length` bytes long. The module imports one function, `host.now`.

#![cfg(target_family = "wasm")]
#![allow(unsafe_code, reason = "imports and exports must be marked so; there is no unsafe block")]

use std::cell::RefCell;
use std::time::Duration;

use gridproof_api::{Clock, Host};

#[link(wasm_import_module = "host")]
unsafe extern "C" {
    /// Milliseconds on a steady clock.
    safe fn now() -> f64;
}

thread_local! {
    /// The request, and then its reply.
    static MESSAGE: RefCell<Vec<u8>> = const { RefCell::new(Vec::new()) };
}

/// Makes room for a request of so many bytes.
#[unsafe(no_mangle)]
pub extern "C" fn reserve(length: usize) -> *mut u8 {
    MESSAGE.set(vec![0; length]);
    MESSAGE.with_borrow_mut(Vec::as_mut_ptr)
}

/// Replaces the request by its reply.
#[unsafe(no_mangle)]
pub extern "C" fn respond() -> *const u8 {
    let mut host = Host::default();
    host.clock = Clock::new(|| Duration::try_from_secs_f64(now() / 1000.0).unwrap_or_default());
    MESSAGE.set(gridproof_api::respond(&MESSAGE.take(), &host).into_bytes());
    MESSAGE.with_borrow(Vec::as_ptr)
}

/// The bytes of the reply.
#[unsafe(no_mangle)]
pub extern "C" fn length() -> usize {
    MESSAGE.with_borrow(Vec::len)
}
