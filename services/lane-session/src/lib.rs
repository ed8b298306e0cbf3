//! Boliche's lanes: who bowls where, and whose turn it is.
