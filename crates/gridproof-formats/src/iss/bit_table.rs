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

/// The text for a row of bits. ISS leaves out trailing zeros, but wants at least one character.
pub fn encode(bits: impl Iterator<Item = bool>) -> String {
    let letter = |six: &[bool]| ALPHABET[six.iter().rev().fold(0, |number, &bit| number << 1 | usize::from(bit))];
    let text: String = bits.collect::<Vec<_>>().chunks(6).map(|six| char::from(letter(six))).collect();
    text[..text.trim_end_matches('A').len().max(1)].to_owned()
}
