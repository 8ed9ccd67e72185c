//! Automata as ISS serialises them: a bit stream in base64url, most significant bit first.

use base64::Engine;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use gridproof_compile::ValueSet;
use gridproof_compile::rules::shared::machine::Machine;
use itertools::Itertools;

/// Written without padding, and read with or without.
pub const BASE64: GeneralPurpose = GeneralPurpose::new(
    &base64::alphabet::URL_SAFE,
    GeneralPurposeConfig::new()
        .with_encode_padding(false)
        .with_decode_allow_trailing_bits(true)
        .with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

const MAX_MOVES: usize = 4_000_000;
const CUT_OFF: &str = "is cut off";

/// A machine, and the number of symbols that it was made for.
#[derive(Clone)]
pub struct Decoded {
    pub machine: Machine,
    pub symbols: usize,
}

struct Bits {
    bytes: Vec<u8>,
    next: usize,
}

impl Bits {
    fn left(&self) -> usize {
        8 * self.bytes.len() - self.next
    }

    fn take(&mut self, width: usize) -> Result<usize, &'static str> {
        if width > self.left() {
            return Err(CUT_OFF);
        }
        let places = self.next..self.next + width;
        self.next += width;
        Ok(places.fold(0, |number, place| number << 1 | usize::from(self.bytes[place / 8] >> (7 - place % 8) & 1)))
    }
}

fn bit_length(number: usize) -> usize {
    (usize::BITS - number.leading_zeros()) as usize
}

/// The symbols are the `digits` in order, then the separator. An error completes the sentence "the automaton …".
pub fn decode(text: &str, digits: ValueSet) -> Result<Decoded, &'static str> {
    let too_many = |_| "is over the limit of 100,000 states";
    let mut bits = Bits { bytes: BASE64.decode(text).map_err(|_| "is not base64url, or is cut off")?, next: 0 };
    if bits.left() == 0 {
        return Ok(Decoded { machine: Machine::new([], [], []).map_err(too_many)?, symbols: 0 });
    }
    let format = bits.take(2)?;
    if format > 1 {
        return Err("has an unknown format");
    }
    let (state_width, symbols) = (bits.take(4)? + 1, bits.take(4)? + 1);
    let (starts, others) = (bits.take(state_width)?, bits.take(state_width)?);
    let mut accepting: Vec<_> = (starts..starts + others).collect();
    for state in (0..starts).rev() {
        accepting.extend((bits.take(1)? == 1).then_some(state));
    }
    let is_packed = format == 1;
    let head_width = if is_packed { symbols } else { bits.take(4)? };
    let (mut moves, mut state) = (Vec::new(), 0);
    while head_width > 0 && bits.left() >= head_width {
        let head = bits.take(head_width)?;
        if is_packed {
            for symbol in (0..symbols).filter(|symbol| head >> symbol & 1 == 1) {
                moves.push((state, symbol, bits.take(state_width)?));
            }
        } else {
            for _ in 0..head {
                moves.push((state, bits.take(bit_length(symbols - 1))?, bits.take(state_width)?));
            }
        }
        if moves.len() > MAX_MOVES {
            return Err("is over the limit of 4,000,000 moves");
        }
        state += 1;
    }
    while bits.left() > 0 {
        if bits.take(1)? == 1 {
            return Err(CUT_OFF);
        }
    }
    let meanings: Vec<_> = digits.iter().chain([Machine::SEPARATOR]).collect();
    let moves = moves.into_iter().filter_map(|(from, symbol, to)| Some((from, *meanings.get(symbol)?, to)));
    Ok(Decoded { machine: Machine::new(0..starts, accepting, moves).map_err(too_many)?, symbols })
}

/// The machine in the plain format; `None` if it has too many states, symbols or moves from one state for that.
pub fn encode(machine: &Machine, digits: ValueSet, with_separator: bool) -> Option<String> {
    let symbols: Vec<_> = digits.iter().chain(with_separator.then_some(Machine::SEPARATOR)).collect();
    let (starts, accepts) = (machine.starts(), |state: &usize| machine.accepting().binary_search(state).is_ok());
    // The format wants the start states first, then the other accepting ones.
    let mut order: Vec<_> = (0..machine.moves().len()).collect();
    order.sort_by_key(|state| (starts.binary_search(state).is_err(), !accepts(state)));
    let mut numbers = vec![0; order.len()];
    order.iter().enumerate().for_each(|(number, &state)| numbers[state] = number);
    let record = |&state: &usize| -> Vec<_> {
        let moves = symbols.iter().enumerate().cartesian_product(&machine.moves()[state]);
        moves
            .filter(|((_, value), (set, _))| set.contains(**value))
            .map(|((symbol, _), &(_, to))| (symbol, to))
            .collect()
    };
    let records: Vec<_> = order.iter().map(record).collect();
    let state_width = bit_length(order.len()).max(1);
    let count_width = bit_length(records.iter().map(Vec::len).max().unwrap_or(0));
    if state_width > 16 || symbols.len() > 16 || count_width > 15 {
        return None;
    }
    let others = order[starts.len()..].iter().filter(|state| accepts(state)).count();
    let mut fields =
        vec![(0, 2), (state_width - 1, 4), (symbols.len() - 1, 4), (starts.len(), state_width), (others, state_width)];
    fields.extend(order[..starts.len()].iter().rev().map(|state| (usize::from(accepts(state)), 1)));
    fields.push((count_width, 4));
    for record in &records {
        fields.push((record.len(), count_width));
        let symbol_width = bit_length(symbols.len() - 1);
        fields.extend(record.iter().flat_map(|&(symbol, to)| [(symbol, symbol_width), (numbers[to], state_width)]));
    }
    let bits = fields.iter().flat_map(|&(number, width)| (0..width).rev().map(move |bit| (number >> bit & 1) as u8));
    let byte = |bits: &[u8]| bits.iter().zip((0..8).rev()).map(|(bit, place)| bit << place).sum();
    Some(BASE64.encode(bits.collect::<Vec<_>>().chunks(8).map(byte).collect::<Vec<u8>>()))
}
