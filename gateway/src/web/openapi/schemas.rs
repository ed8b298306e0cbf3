//! The schemas of messages and enums in protobuf's canonical JSON.

use boliche_runtime::descriptors;
use prost_reflect::{EnumDescriptor, FieldDescriptor, Kind, MessageDescriptor};
use serde_json::{Map, Value, json};

use super::Comments;

/// The API has an `Any` only for these details of an error.
const DETAILS: [&str; 2] = ["google.rpc.ErrorInfo", "google.rpc.BadRequest"];

/// Those that have been referred to so far, by their full names.
pub(super) struct Schemas<'a> {
    comments: &'a Comments,
    known: Map<String, Value>,
}

impl<'a> Schemas<'a> {
    pub(super) fn new(comments: &'a Comments) -> Self {
        Self { comments, known: Map::new() }
    }

    pub(super) fn all(self) -> Value {
        self.known.into()
    }

    pub(super) fn of_message(&mut self, message: &MessageDescriptor) -> Value {
        match message.full_name() {
            "google.protobuf.Timestamp" => json!({ "type": "string", "format": "date-time" }),
            "google.protobuf.Duration" => json!({ "type": "string", "pattern": r"^-?[0-9]+(\.[0-9]{1,9})?s$" }),
            "google.protobuf.Any" => {
                let details = Vec::from_iter(DETAILS.into_iter().filter_map(|name| self.named(name)));
                json!({ "type": "object", "properties": { "@type": { "type": "string" } }, "anyOf": details })
            }
            name => self.refer_to(name, |this| this.object(message)),
        }
    }

    pub(super) fn named(&mut self, message: &str) -> Option<Value> {
        Some(self.of_message(&descriptors().get_message_by_name(message)?))
    }

    fn refer_to(&mut self, name: &str, make: impl FnOnce(&mut Self) -> Value) -> Value {
        if !self.known.contains_key(name) {
            // This stands meanwhile, so that a message which holds itself comes to an end.
            self.known.insert(name.into(), Value::Null);
            let schema = make(self);
            self.known.insert(name.into(), schema);
        }
        json!({ "$ref": format!("#/components/schemas/{name}") })
    }

    fn object(&mut self, message: &MessageDescriptor) -> Value {
        let mut description = self.comments.at(&message.parent_file(), message.path());
        for choice in message.oneofs().filter(|choice| choice.fields().len() > 1) {
            let names = Vec::from_iter(choice.fields().map(|field| format!("`{}`", field.json_name())));
            description += &format!("\n\nIt has at most one of {}.", names.join(", "));
        }
        let properties =
            Map::from_iter(message.fields().map(|field| (field.json_name().into(), self.property(&field))));
        json!({ "type": "object", "description": description, "properties": properties })
    }

    fn property(&mut self, field: &FieldDescriptor) -> Value {
        let mut schema = match field.kind() {
            Kind::Message(entry) if field.is_map() => {
                json!({ "type": "object", "additionalProperties": self.of_kind(entry.map_entry_value_field().kind()) })
            }
            kind if field.is_list() => json!({ "type": "array", "items": self.of_kind(kind) }),
            kind => self.of_kind(kind),
        };
        // OpenAPI 3.0 ignores whatever stands beside a reference.
        if schema.get("$ref").is_some() {
            schema = json!({ "allOf": [schema] });
        }
        if let Some(schema) = schema.as_object_mut() {
            schema.insert("description".into(), self.comments.at(&field.parent_file(), field.path()).into());
        }
        schema
    }

    fn of_kind(&mut self, kind: Kind) -> Value {
        let (name, format) = match kind {
            Kind::Message(message) => return self.of_message(&message),
            Kind::Enum(names) => return self.refer_to(names.full_name(), |this| this.choice(&names)),
            Kind::Bool => return json!({ "type": "boolean" }),
            Kind::String => return json!({ "type": "string" }),
            Kind::Bytes => ("string", "byte"),
            Kind::Double | Kind::Float => ("number", "double"),
            Kind::Int32 | Kind::Sint32 | Kind::Sfixed32 => ("integer", "int32"),
            Kind::Uint32 | Kind::Fixed32 => ("integer", "int64"),
            Kind::Int64 | Kind::Sint64 | Kind::Sfixed64 => ("string", "int64"),
            Kind::Uint64 | Kind::Fixed64 => ("string", "uint64"),
        };
        json!({ "type": name, "format": format })
    }

    fn choice(&self, names: &EnumDescriptor) -> Value {
        let mut description = self.comments.at(&names.parent_file(), names.path()) + "\n";
        description.extend(names.values().map(|value| self.comments.of_value(&value)));
        let names = Vec::from_iter(names.values().map(|value| value.name().to_owned()));
        json!({ "type": "string", "description": description, "enum": names })
    }
}
