//! The comments of the proto files.

use std::collections::HashMap;

use prost_reflect::{DescriptorPool, EnumValueDescriptor, FileDescriptor};

/// By a file's name, and then by a declaration's path in it.
pub(super) struct Comments(HashMap<&'static str, HashMap<&'static [i32], &'static str>>);

impl Comments {
    pub(super) fn of(pool: &'static DescriptorPool) -> Self {
        let files = pool.file_descriptor_protos().map(|file| {
            let places = file.source_code_info.iter().flat_map(|info| &info.location);
            let commented = places.filter_map(|place| Some((&*place.path, place.leading_comments.as_deref()?)));
            (file.name(), commented.collect())
        });
        Self(files.collect())
    }

    /// Empty if there is none.
    pub(super) fn at(&self, file: &FileDescriptor, path: &[i32]) -> String {
        let comment = self.0.get(file.name()).and_then(|file| file.get(path)).copied().unwrap_or_default();
        Vec::from_iter(comment.lines().map(|line| line.strip_prefix(' ').unwrap_or(line))).join("\n")
    }

    /// An item of a list in Markdown.
    pub(super) fn of_value(&self, value: &EnumValueDescriptor) -> String {
        format!("\n- `{}`: {}", value.name(), self.at(&value.parent_file(), value.path()).replace('\n', " "))
    }
}
