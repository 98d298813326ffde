//! `TraversalSurveyResults`.

use std::sync::Arc;

use godot::prelude::*;
use traversal_nav::bake::Results;
use traversal_nav::results::FORMAT;

/// What a [TraversalSurvey3D] has found. It is saved with the scene, or in a file of its own.
#[derive(GodotClass)]
#[class(tool, init, base = Resource)]
pub struct TraversalSurveyResults {
    /// The version of [member data]'s layout. Results of a later one are kept as they are, and not used.
    #[var(set, usage_flags = [STORAGE])]
    format: i64,
    /// For internal use.
    #[var(set, usage_flags = [STORAGE])]
    data: PackedByteArray,
    /// With a checksum of the data, once that has been read.
    read: Option<Result<(Arc<Results>, u32), String>>,
    base: Base<Resource>,
}

#[godot_api]
impl TraversalSurveyResults {
    /// Sets [member format].
    #[func]
    fn set_format(&mut self, format: i64) {
        (self.format, self.read) = (format, None);
    }

    /// Sets [member data].
    #[func]
    fn set_data(&mut self, data: PackedByteArray) {
        (self.data, self.read) = (data, None);
    }
}

impl TraversalSurveyResults {
    pub fn fill(resource: &mut Gd<Self>, results: Results, bytes: &[u8]) {
        // By name, which tells the editor that a file of its own needs saving.
        resource.set("format", &FORMAT.to_variant());
        resource.set("data", &PackedByteArray::from(bytes).to_variant());
        resource.bind_mut().read = Some(Ok((Arc::new(results), crc32fast::hash(bytes))));
    }

    /// With their checksum, or else what is wrong with them.
    pub fn read(&mut self) -> Result<(Arc<Results>, u32), String> {
        let bytes = self.data.as_slice();
        let read =
            || Ok((Arc::new(Results::from_bytes(self.format, bytes)?), crc32fast::hash(bytes)));
        self.read.get_or_insert_with(read).clone()
    }
}
