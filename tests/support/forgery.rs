//! Checkpoints that are whole, but that no run has saved.

use serde_json::Value;

/// The signature and the version.
const START: usize = 16;

/// A checkpoint of one frame with one value changed, and checksums to match.
pub fn forged(checkpoint: &[u8], pointer: &str, value: Value) -> Vec<u8> {
    let mut old = &checkpoint[START + 4..];
    let kind: String = rmp_serde::from_read(&mut old).unwrap();
    let mut content: Value = rmp_serde::from_read(&mut old).unwrap();
    *content.pointer_mut(pointer).unwrap() = value;
    let frame = [rmp_serde::to_vec(&kind).unwrap(), rmp_serde::to_vec(&content).unwrap()].concat();
    let (mut bytes, mut checksum) = (checkpoint[..START].to_vec(), crc32fast::Hasher::new());
    for frame in [frame, Vec::new()] {
        let checked = [&(frame.len() as u32).to_le_bytes()[..], &frame].concat();
        checksum.update(&checked);
        bytes.extend(checked.into_iter().chain(checksum.clone().finalize().to_le_bytes()));
    }
    bytes
}
