//! Sets of numbers written six bits to a character, least significant first: pair keys and replication targets.

const ALPHABET: &[u8; 64] = b"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789-_";

/// The positions of the set bits, ascending; `None` if a character is not in the alphabet.
pub fn decode(text: &str) -> Option<Vec<usize>> {
    let mut members = Vec::new();
    for (place, byte) in text.bytes().enumerate() {
        let bits = ALPHABET.iter().position(|&letter| letter == byte)?;
        members.extend((0..6).filter(|bit| bits >> bit & 1 == 1).map(|bit| 6 * place + bit));
    }
    Some(members)
}
