//! A survey's results as the bytes that a scene stores.
//!
//! They are [`Stored`] in postcard's encoding, compressed with zlib. That encoding has no names, so
//! any change to a stored type needs a new [`FORMAT`], and a frozen copy of the old types to read.

use std::sync::Arc;

use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use serde::{Deserialize, Serialize};

use crate::bake::{Finding, Plot, Results};
use crate::chart::Packed;
use crate::replica::Prints;

pub const FORMAT: i64 = 1;

/// Bytes, unpacked. A square kilometre with four storeys takes half of that.
const MAX_SIZE: usize = 1 << 30;

/// A quick one of zlib's levels.
const COMPRESSION: u8 = 3;

#[derive(Serialize, Deserialize)]
struct Stored {
    plot: Plot,
    body: u32,
    prints: Prints,
    findings: Vec<Finding>,
    chart: Packed,
}

impl Results {
    pub async fn to_bytes(&self) -> Vec<u8> {
        let (prints, findings, chart) =
            (self.prints.clone(), self.findings.clone(), Packed::of(&self.chart).await);
        let stored = Stored { plot: self.plot, body: self.body, prints, findings, chart };
        compress_to_vec_zlib(
            &postcard::to_stdvec(&stored).expect("every list has a length"),
            COMPRESSION,
        )
    }

    /// Fails with what is wrong with them.
    pub fn from_bytes(format: i64, bytes: &[u8]) -> Result<Self, String> {
        if format != FORMAT {
            return Err(format!(
                "its results have the format {format}, and this version reads {FORMAT}. Update the addon, or survey again."
            ));
        }
        let read = || {
            let bytes = decompress_to_vec_zlib_with_limit(bytes, MAX_SIZE).ok()?;
            let Stored { plot, body, prints, findings, chart } =
                postcard::from_bytes(&bytes).ok()?;
            Some(Self { plot, body, prints, findings, chart: Arc::new(chart.unpack()?) })
        };
        read().ok_or_else(|| "its results are damaged. Survey again.".into())
    }
}
