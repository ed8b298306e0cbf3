//! A key with a name and a role, and its line in a file of keys: `NAME ROLE HASH [LANES]`.

use std::{fmt, str::FromStr};

use boliche_runtime::{Caller, LaneSet};
use sha2::{Digest, Sha256};

const MAX_NAME_CHARS: usize = 40;

/// The actors of changes that were made without a named key.
const RESERVED: [&str; 2] = ["staff", "guest"];

pub(super) type Hash = [u8; 32];

/// A secret is random and long, so a fast hash keeps it as well as a slow one.
pub(super) fn hash(secret: &str) -> Hash {
    Sha256::digest(secret).into()
}

/// All that is kept of a key, which is not its secret.
#[derive(Clone, PartialEq)]
pub struct NamedKey {
    pub(super) name: String,
    pub(super) caller: Caller,
    pub(super) hash: Hash,
}

impl NamedKey {
    /// The words for the roles.
    pub const ROLES: [&str; 4] = ["staff", "tablet", "sensor", "reader"];

    /// A new key, and its secret.
    pub fn generate(name: &str, role: &str, lanes: Option<LaneSet>) -> Result<(Self, String), String> {
        // The prefix lets a scanner for leaked secrets know one.
        let secret = format!("boliche_{}", hex::encode(rand::random::<[u8; 20]>()));
        Ok((Self::new(name, role, lanes, hash(&secret))?, secret))
    }

    fn new(name: &str, role: &str, lanes: Option<LaneSet>, hash: Hash) -> Result<Self, String> {
        let plain = name.chars().all(|letter| letter.is_alphanumeric() || "-_.@".contains(letter));
        if !plain || !(1..=MAX_NAME_CHARS).contains(&name.chars().count()) {
            return Err(format!("a key's name has 1 to {MAX_NAME_CHARS} letters, digits or - _ . @, and no spaces"));
        }
        if RESERVED.iter().any(|reserved| name.eq_ignore_ascii_case(reserved)) {
            return Err(format!("histories use the name {name} for those who have no key; choose another"));
        }
        let caller = match (role.to_ascii_lowercase().as_str(), lanes) {
            ("staff", None) => Caller::Staff,
            ("reader", None) => Caller::Reader,
            ("tablet", Some(lanes)) => Caller::Tablet(lanes),
            ("sensor", Some(lanes)) => Caller::Sensor(lanes),
            (role @ ("tablet" | "sensor"), None) => return Err(format!("a {role}'s key needs its lanes, such as 7,8")),
            ("staff" | "reader", Some(_)) => return Err("only a tablet's or a sensor's key has lanes".into()),
            _ => return Err(format!("the role is one of {}", Self::ROLES.join(", "))),
        };
        Ok(Self { name: name.to_owned(), caller, hash })
    }

    /// What histories show for its changes.
    pub fn name(&self) -> &str {
        &self.name
    }

    /// One of [`ROLES`](Self::ROLES).
    pub fn role(&self) -> &'static str {
        match self.caller {
            Caller::Staff => "staff",
            Caller::Tablet(_) => "tablet",
            Caller::Sensor(_) => "sensor",
            _ => "reader",
        }
    }

    /// Those of a tablet or a sensor.
    pub fn lanes(&self) -> Option<&LaneSet> {
        self.caller.lanes()
    }

    /// Two keys with one secret could not be told apart.
    pub fn hash(&self) -> &[u8; 32] {
        &self.hash
    }
}

/// An error never repeats the line, in case someone has pasted a secret there.
impl FromStr for NamedKey {
    type Err = String;

    fn from_str(line: &str) -> Result<Self, String> {
        let words = Vec::from_iter(line.split_whitespace());
        let [name, role, digits, lanes @ ..] = &words[..] else {
            return Err("a key is written as NAME ROLE HASH, and then any lanes".into());
        };
        let mut hash = Hash::default();
        hex::decode_to_slice(digits, &mut hash).map_err(|_| "the third word is not a hash of 64 hex digits")?;
        let lanes = (!lanes.is_empty()).then(|| lanes.join(" ").parse()).transpose()?;
        Self::new(name, role, lanes, hash)
    }
}

impl fmt::Display for NamedKey {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{} {} {}", self.name, self.role(), hex::encode(self.hash))?;
        self.lanes().map_or(Ok(()), |lanes| write!(f, " {lanes}"))
    }
}
