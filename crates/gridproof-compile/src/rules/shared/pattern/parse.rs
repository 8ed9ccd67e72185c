//! From text to a pattern.

use gridproof_encode::ValueSet;

use super::Pattern;
use crate::rules::Malformed;

/// How deep groups and repeats may stand inside one another.
const MAX_DEPTH: usize = 100;

/// A pattern, and how deeply its repeats are nested.
type Parsed = Result<(Pattern, usize), Malformed>;

struct Parser<'a> {
    text: &'a str,
    rest: &'a str,
    digits: ValueSet,
}

/// Reads a pattern whose literals must be among `digits`.
pub fn parse(text: &str, digits: ValueSet) -> Result<Pattern, Malformed> {
    let mut parser = Parser { text, rest: text.trim_start(), digits };
    let (pattern, _) = parser.choice(0)?;
    if parser.rest.is_empty() { Ok(pattern) } else { Err(parser.fault("this `)` closes no group")) }
}

impl Parser<'_> {
    fn fault(&self, cause: &str) -> Malformed {
        let place = self.text[..self.text.len() - self.rest.len()].chars().count() + 1;
        Malformed::new(format!("at character {place} of the pattern, {cause}"))
    }

    fn peek(&self) -> Option<char> {
        self.rest.chars().next()
    }

    fn eat(&mut self, wanted: char) -> bool {
        self.rest.strip_prefix(wanted).map(|rest| self.rest = rest.trim_start()).is_some()
    }

    fn expect(&mut self, wanted: char) -> Result<(), Malformed> {
        if self.eat(wanted) { Ok(()) } else { Err(self.fault(&format!("`{wanted}` is missing"))) }
    }

    fn deeper(&self, depth: usize) -> Result<usize, Malformed> {
        let fault = || self.fault(&format!("the nesting is over the limit of {MAX_DEPTH}"));
        (depth < MAX_DEPTH).then_some(depth + 1).ok_or_else(fault)
    }

    fn choice(&mut self, groups: usize) -> Parsed {
        let (mut options, mut depth) = (Vec::new(), 0);
        while options.is_empty() || self.eat('|') {
            let mut parts = Vec::new();
            while !matches!(self.peek(), None | Some('|' | ')')) {
                let (part, inner) = self.repeated(groups)?;
                parts.push(part);
                depth = depth.max(inner);
            }
            options.push(Pattern::Sequence(parts));
        }
        Ok((Pattern::Choice(options), depth))
    }

    fn repeated(&mut self, groups: usize) -> Parsed {
        let (mut pattern, mut depth) = self.atom(groups)?;
        while let Some((least, most)) = self.bounds()? {
            depth = self.deeper(depth)?;
            pattern = Pattern::Repeat { body: Box::new(pattern), least, most };
        }
        Ok((pattern, depth))
    }

    fn bounds(&mut self) -> Result<Option<(usize, Option<usize>)>, Malformed> {
        let signs = [('*', (0, None)), ('+', (1, None)), ('?', (0, Some(1)))];
        if !self.eat('{') {
            return Ok(signs.into_iter().find(|&(sign, _)| self.eat(sign)).map(|(_, bounds)| bounds));
        }
        let least = self.number().ok_or_else(|| self.fault("a number is missing"))?;
        let most = if self.eat(',') { self.number() } else { Some(least) };
        if most.is_some_and(|most| most < least) {
            return Err(self.fault("the second number is below the first"));
        }
        self.expect('}').map(|()| Some((least, most)))
    }

    fn number(&mut self) -> Option<usize> {
        let mut number = None;
        while let Some(digit) = self.peek().filter(|&next| next.is_ascii_digit() && self.eat(next)) {
            number = Some(number.unwrap_or(0_usize).saturating_mul(10).saturating_add(usize::from(digit as u8 - b'0')));
        }
        number
    }

    fn atom(&mut self, groups: usize) -> Parsed {
        if self.eat('(') {
            let group = self.choice(self.deeper(groups)?)?;
            return self.expect(')').map(|()| group);
        }
        let digits = if self.eat('.') {
            self.digits
        } else if self.eat('[') {
            self.class()?
        } else {
            ValueSet::single(self.literal()?.1)
        };
        Ok((Pattern::Symbol(digits), 0))
    }

    fn class(&mut self) -> Result<ValueSet, Malformed> {
        let (negated, mut listed) = (self.eat('^'), ValueSet::EMPTY);
        while listed.is_empty() || !self.eat(']') {
            let (first, low) = self.literal()?;
            let (last, high) = if self.eat('-') { self.literal()? } else { (first, low) };
            if low > high || last as i32 - first as i32 != high - low {
                return Err(self.fault(&format!("{first}-{last} is not a rising range of digits, or of letters")));
            }
            listed |= ValueSet::range(low, high);
        }
        Ok(if negated { self.digits - listed } else { listed })
    }

    fn literal(&mut self) -> Result<(char, i32), Malformed> {
        let symbol = self.peek().ok_or_else(|| self.fault("`]` is missing"))?;
        let Some(digit) = symbol.to_digit(36).map(|digit| digit as i32).filter(|&digit| self.digits.contains(digit))
        else {
            let (low, high) = (self.digits.lowest(), self.digits.highest());
            return Err(self.fault(&format!("{symbol:?} is not a digit from {low} to {high}")));
        };
        self.eat(symbol);
        Ok((symbol, digit))
    }
}
