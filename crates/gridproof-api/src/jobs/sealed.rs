//! JSON under its own hash, so that damage shows even where it leaves the syntax whole.

use std::io::{ErrorKind, Read};

use serde::Serialize;
use serde::de::DeserializeOwned;
use sha2::{Digest, Sha256};

use crate::certificate::Folder;
use crate::json;
use crate::text::shortened;

/// The most bytes of a manifest or a result.
pub const MAX_BYTES: usize = 256 << 20;

pub struct Sealed {
    pub sha256: String,
    content: String,
}

impl Sealed {
    pub fn new(content: &impl Serialize) -> Self {
        Self::of(json::line(content))
    }

    fn of(content: String) -> Self {
        Self { sha256: format!("{:x}", Sha256::digest(&content)), content }
    }

    pub fn text(&self) -> String {
        format!("{{\"sha256\":\"{}\",\"content\":{}}}\n", self.sha256, self.content)
    }

    /// `None` if there is no such file. The error says what is wrong with one.
    pub fn read(folder: &dyn Folder, file: &str) -> Result<Option<Self>, String> {
        let mut text = String::new();
        match folder.open(file).and_then(|file| file.take(MAX_BYTES as u64 + 1).read_to_string(&mut text)) {
            Ok(length) if length > MAX_BYTES => return Err("it is longer than the limit of 256 MiB".into()),
            Err(error) if error.kind() == ErrorKind::NotFound => return Ok(None),
            read => read.map_err(|error| error.to_string())?,
        };
        let inner = text.trim_start_matches('\u{feff}').trim().strip_prefix("{\"sha256\":\"");
        let parts = inner.and_then(|inner| inner.strip_suffix('}')?.split_once("\",\"content\":"));
        let sealed = parts.map(|(stated, content)| (stated, Self::of(content.into())));
        let sealed = sealed.filter(|(stated, sealed)| *stated == sealed.sha256);
        sealed.map(|(_, sealed)| Some(sealed)).ok_or_else(|| "it has been changed or cut off".into())
    }

    pub fn parse<T: DeserializeOwned>(&self) -> Result<T, String> {
        serde_json::from_str(&self.content).map_err(|error| shortened(&error.to_string(), 200).into())
    }
}
