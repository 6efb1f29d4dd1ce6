//! The files that parameters name, on which a result then depends.

use std::fs::File;
use std::io::{self, BufRead, BufReader};
use std::path::{Path, PathBuf};

use serde_json::Value as Json;

/// The files that any text in `value` names. A model may read them, as it would an edge list.
pub fn files_named_in(value: &Json) -> Vec<PathBuf> {
    match value {
        Json::Object(all) => all.values().flat_map(files_named_in).collect(),
        Json::Array(all) => all.iter().flat_map(files_named_in).collect(),
        Json::String(path) if Path::new(path).is_file() => vec![path.into()],
        _ => Vec::new(),
    }
}

/// To tell later whether they have changed. One that cannot be read is left for the model to refuse.
pub fn checksums(files: &[PathBuf]) -> Vec<u32> {
    files.iter().filter_map(|file| checksum(file).ok()).collect()
}

fn checksum(path: &Path) -> io::Result<u32> {
    let (mut file, mut hasher) = (BufReader::new(File::open(path)?), crc32fast::Hasher::new());
    loop {
        let bytes = file.fill_buf()?;
        if bytes.is_empty() {
            return Ok(hasher.finalize());
        }
        hasher.update(bytes);
        let length = bytes.len();
        file.consume(length);
    }
}
