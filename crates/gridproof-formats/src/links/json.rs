//! JSON values that know their place in the document, so that an error can name it.
//!
//! The document remembers what was asked of it, so that whatever a reader never looked at can be listed as skipped.

use std::cell::RefCell;
use std::collections::HashSet;
use std::fmt;
use std::rc::Rc;

use gridproof_compile::suggest::excerpt;
use serde_json::Value;

use crate::ReadError;

#[derive(Clone, Copy)]
enum Step<'a> {
    Key(&'a str),
    Index(usize),
}

struct Trail<'a> {
    before: Option<Rc<Trail<'a>>>,
    step: Step<'a>,
}

/// What has been looked at, by address.
#[derive(Default)]
struct Ledger {
    /// The objects of which some field was asked for. Any other was taken whole, or not at all.
    opened: HashSet<*const Value>,
    asked: HashSet<*const Value>,
    dismissed: HashSet<*const Value>,
}

/// A value or its absence. It is displayed as its place, such as `arrow[2].cells`.
#[derive(Clone)]
pub struct Node<'a> {
    value: Option<&'a Value>,
    trail: Option<Rc<Trail<'a>>>,
    ledger: Rc<RefCell<Ledger>>,
}

impl<'a> Node<'a> {
    pub fn root(value: &'a Value) -> Self {
        Self { value: Some(value), trail: None, ledger: Rc::default() }
    }

    fn child(&self, step: Step<'a>, value: Option<&'a Value>) -> Self {
        Self { value, trail: Some(Rc::new(Trail { before: self.trail.clone(), step })), ledger: self.ledger.clone() }
    }

    pub fn get(&self, key: &'a str) -> Self {
        let field = self.value.and_then(|value| value.get(key));
        if self.value().as_object().is_some_and(|fields| !fields.is_empty()) {
            let mut ledger = self.ledger.borrow_mut();
            ledger.opened.insert(self.value());
            ledger.asked.extend(field.map(std::ptr::from_ref));
        }
        self.child(Step::Key(key), field)
    }

    /// Accounts for fields that are known to say nothing about the solutions.
    pub fn pass_over(&self, keys: &[&'a str]) {
        keys.iter().filter(|key| self.has(key)).for_each(|key| self.get(key).dismiss());
    }

    /// Accounts for the value with all that is in it.
    pub fn dismiss(&self) {
        self.ledger.borrow_mut().dismissed.extend(self.value.map(std::ptr::from_ref));
    }

    /// Calls `visit` for each field, at any depth, that nobody asked for in an object that was read field by field.
    pub fn each_unread(&self, visit: &mut impl FnMut(&Self)) {
        let holds =
            |set: fn(&Ledger) -> &HashSet<_>, value| set(&self.ledger.borrow()).contains(&std::ptr::from_ref(value));
        match self.value() {
            value if holds(|ledger| &ledger.dismissed, value) => {}
            Value::Array(_) => self.items().into_iter().flatten().for_each(|item| item.each_unread(visit)),
            value @ Value::Object(fields) if holds(|ledger| &ledger.opened, value) => {
                for (key, value) in fields {
                    let field = self.child(Step::Key(key), Some(value));
                    if holds(|ledger| &ledger.asked, value) { field.each_unread(visit) } else { visit(&field) }
                }
            }
            _ => {}
        }
    }

    pub fn has(&self, key: &str) -> bool {
        self.value.is_some_and(|value| value.get(key).is_some())
    }

    pub fn value(&self) -> &'a Value {
        self.value.unwrap_or(&Value::Null)
    }

    /// Whether it is absent, null, false or empty.
    pub fn is_blank(&self) -> bool {
        match self.value() {
            Value::Null | Value::Bool(false) => true,
            Value::String(text) => text.trim().is_empty(),
            Value::Array(items) => items.is_empty(),
            Value::Object(fields) => fields.is_empty(),
            _ => false,
        }
    }

    pub fn fault(&self, expected: &str) -> ReadError {
        let found = self.value.map_or("missing".into(), |value| excerpt(&value.to_string()));
        ReadError::new(format!("{self} is {found}, but should be {expected}"))
    }

    /// A switch, which is off if absent.
    pub fn flag(&self) -> Result<bool, ReadError> {
        match self.value() {
            Value::Bool(on) => Ok(*on),
            Value::Null => Ok(false),
            _ => Err(self.fault("true or false")),
        }
    }

    /// The items of a list, which is empty if absent.
    pub fn items(&self) -> Result<impl ExactSizeIterator<Item = Self> + use<'a>, ReadError> {
        let items = match self.value() {
            Value::Array(items) => &items[..],
            Value::Null | Value::Bool(false) => &[],
            _ => return Err(self.fault("a list")),
        };
        let list = self.clone();
        Ok(items.iter().enumerate().map(move |(index, item)| list.child(Step::Index(index), Some(item))))
    }

    pub fn map<T>(&self, read: impl Fn(&Self) -> Result<T, ReadError>) -> Result<Vec<T>, ReadError> {
        self.items()?.map(|item| read(&item)).collect()
    }

    /// The fields of an object, which is empty if absent. The caller accounts for each.
    pub fn fields(&self) -> Result<impl Iterator<Item = (&'a str, Self)> + use<'a>, ReadError> {
        let fields = match self.value() {
            Value::Object(fields) => Some(fields),
            Value::Null => None,
            _ => return Err(self.fault("an object")),
        };
        let object = self.clone();
        Ok(fields.into_iter().flatten().map(move |(key, _)| (key.as_str(), object.get(key))))
    }

    /// A whole number, which the editors write as a number or as text.
    pub fn as_number(&self) -> Option<i32> {
        match self.value() {
            // To the editors, which are in JavaScript, 1.0 is 1.
            Value::Number(number) => {
                number.as_f64().filter(|&real| f64::from(real as i32) == real).map(|real| real as i32)
            }
            Value::String(text) => text.trim().parse().ok(),
            _ => None,
        }
    }

    pub fn number(&self) -> Result<i32, ReadError> {
        self.as_number().ok_or_else(|| self.fault("a whole number"))
    }

    pub fn number_or(&self, default: i32) -> Result<i32, ReadError> {
        if self.is_blank() { Ok(default) } else { self.number() }
    }

    /// A number from 0 up to `limit`, excluded.
    pub fn index(&self, limit: usize, expected: &str) -> Result<usize, ReadError> {
        let index = self.as_number().and_then(|number| usize::try_from(number).ok());
        index.filter(|&index| index < limit).ok_or_else(|| self.fault(expected))
    }

    /// Text, or whatever stands in its place, as text. The items of a list become lines.
    pub fn text(&self) -> String {
        fn spell(value: &Value) -> String {
            match value {
                Value::Null => String::new(),
                Value::String(text) => text.trim().into(),
                Value::Array(items) => items.iter().map(spell).collect::<Vec<_>>().join("\n"),
                other => other.to_string(),
            }
        }
        spell(self.value())
    }

    /// Its text, short and escaped, for a message.
    pub fn quoted(&self) -> String {
        format!("{:?}", excerpt(&self.text()))
    }
}

impl fmt::Display for Trail<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.before.iter().try_for_each(|before| before.fmt(f))?;
        match self.step {
            Step::Key(key) => {
                write!(f, "{}{}", if self.before.is_some() { "." } else { "" }, excerpt(key).escape_debug())
            }
            Step::Index(index) => write!(f, "[{index}]"),
        }
    }
}

impl fmt::Display for Node<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.trail {
            Some(trail) => write!(f, "`{trail}`"),
            None => f.write_str("the data"),
        }
    }
}
