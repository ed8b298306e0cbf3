//! What the JSON writer needs to know of each message, looked up once.

use std::{
    collections::HashMap,
    sync::{Arc, LazyLock},
};

use parking_lot::Mutex;
use prost_reflect::{EnumDescriptor, FieldDescriptor, MessageDescriptor};

/// By full name, for the messages that have been written so far.
static KNOWN: LazyLock<Mutex<HashMap<String, Kind>>> = LazyLock::new(Mutex::default);

/// The fields of a message that holds only the types that the API mostly uses, by number.
pub(super) struct Layout(pub(super) Vec<Field>);

pub(super) struct Field {
    pub(super) number: u32,
    pub(super) name: String,
    pub(super) kind: Kind,
    pub(super) presence: Presence,
}

#[derive(Clone)]
pub(super) enum Kind {
    Bool,
    Int32,
    Int64,
    Enum(EnumDescriptor),
    String,
    Message(Arc<Layout>),
    /// Any other message, such as a timestamp, which has a form of its own.
    Dynamic(MessageDescriptor),
}

pub(super) enum Presence {
    Always,
    Optional,
    List,
}

impl Kind {
    pub(super) fn of_message(message: &MessageDescriptor) -> Self {
        Self::learn(message, &mut KNOWN.lock())
    }

    pub(super) fn is_varint(&self) -> bool {
        matches!(self, Self::Bool | Self::Int32 | Self::Int64 | Self::Enum(_))
    }

    fn learn(message: &MessageDescriptor, known: &mut HashMap<String, Self>) -> Self {
        if let Some(kind) = known.get(message.full_name()) {
            return kind.clone();
        }
        // This stands while its fields are looked at, so that a message which holds itself comes to an end.
        let dynamic = Self::Dynamic(message.clone());
        known.insert(message.full_name().to_owned(), dynamic.clone());
        if message.package_name() == "google.protobuf" {
            return dynamic;
        }
        let fields: Option<_> = message.fields().map(|field| Field::learn(&field, known)).collect();
        let kind = fields.map_or(dynamic, |fields| Self::Message(Arc::new(Layout(fields))));
        known.insert(message.full_name().to_owned(), kind.clone());
        kind
    }
}

impl Field {
    fn learn(field: &FieldDescriptor, known: &mut HashMap<String, Kind>) -> Option<Self> {
        let kind = match field.kind() {
            prost_reflect::Kind::Bool => Kind::Bool,
            prost_reflect::Kind::Int32 => Kind::Int32,
            prost_reflect::Kind::Int64 => Kind::Int64,
            prost_reflect::Kind::Enum(names) => Kind::Enum(names),
            prost_reflect::Kind::String => Kind::String,
            prost_reflect::Kind::Message(message) if !field.is_map() => Kind::learn(&message, known),
            _ => return None,
        };
        let presence = match (field.is_list(), field.supports_presence()) {
            (true, _) => Presence::List,
            (false, true) => Presence::Optional,
            (false, false) => Presence::Always,
        };
        Some(Self { number: field.number(), name: field.json_name().to_owned(), kind, presence })
    }
}
