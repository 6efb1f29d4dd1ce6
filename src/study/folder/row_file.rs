//! A shard's rows, in a file that only grows. A resume drops what follows the saved prefix.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use crc32fast::Hasher;
use serde::{Deserialize, Serialize};

use super::checksummed;

/// The length and checksum of the rows that are known to be on the disk.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Prefix {
    bytes: u64,
    crc32: u32,
}

impl Prefix {
    /// Whether the file still starts with these bytes.
    pub fn is_start_of(self, path: &Path) -> bool {
        let checksum = || -> io::Result<u32> {
            let mut rows = BufReader::with_capacity(1 << 16, File::open(path)?.take(self.bytes));
            let mut hasher = Hasher::new();
            while let chunk @ [_, ..] = rows.fill_buf()? {
                hasher.update(chunk);
                let length = chunk.len();
                rows.consume(length);
            }
            Ok(hasher.finalize())
        };
        fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() >= self.bytes)
            && checksum().is_ok_and(|checksum| checksummed::matches(self.crc32, checksum))
    }
}

pub struct RowFile {
    file: File,
    bytes: u64,
    hasher: Hasher,
}

impl RowFile {
    /// Opens the file to go on from `prefix`.
    pub fn open(path: &Path, prefix: Prefix) -> io::Result<Self> {
        let mut options = OpenOptions::new();
        let mut file = options.read(true).write(true).create(true).truncate(false).open(path)?;
        file.set_len(prefix.bytes)?;
        file.seek(SeekFrom::End(0))?;
        Ok(Self { file, bytes: prefix.bytes, hasher: Hasher::new_with_initial(prefix.crc32) })
    }

    pub fn append(&mut self, rows: &[u8]) -> io::Result<()> {
        self.file.write_all(rows)?;
        self.hasher.update(rows);
        self.bytes += rows.len() as u64;
        Ok(())
    }

    pub fn prefix(&self) -> io::Result<Prefix> {
        self.file.sync_data()?;
        Ok(Prefix { bytes: self.bytes, crc32: self.hasher.clone().finalize() })
    }

    pub fn copy_to(&mut self, out: &mut impl Write) -> io::Result<()> {
        self.file.rewind()?;
        io::copy(&mut self.file, out).map(drop)
    }
}

/// Copies `count` rows from `offset` on, and returns the offset after them.
pub fn copy_rows(path: &Path, offset: u64, count: u64, out: &mut impl Write) -> io::Result<u64> {
    let mut rows = BufReader::new(File::open(path)?);
    rows.seek(SeekFrom::Start(offset))?;
    let mut row = Vec::new();
    for _ in 0..count {
        row.clear();
        if rows.read_until(b'\n', &mut row)? == 0 {
            return Err(io::Error::other(format!("{} lacks some rows", path.display())));
        }
        out.write_all(&row)?;
    }
    rows.stream_position()
}
