//! The durable event log behind Boliche's lanes and tables.
