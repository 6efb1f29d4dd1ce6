//! A shard's rows, in a file that only grows. What lies beyond the last mark is dropped on a resume.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufRead, BufReader, Read, Seek, SeekFrom, Write};
use std::path::Path;

use crc32fast::Hasher;
use serde::{Deserialize, Serialize};

use super::sealed;

/// The start of a spool that is known to be on the disk.
#[derive(Debug, Clone, Copy, Default, Serialize, Deserialize)]
pub struct Mark {
    bytes: u64,
    crc32: u32,
}

impl Mark {
    /// Whether the file still starts with the bytes that were marked.
    pub fn holds_for(self, path: &Path) -> bool {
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
            && checksum().is_ok_and(|checksum| sealed::matches(self.crc32, checksum))
    }
}

pub struct Spool {
    file: File,
    bytes: u64,
    hasher: Hasher,
}

impl Spool {
    /// Opens the file to go on from `mark`.
    pub fn open(path: &Path, mark: Mark) -> io::Result<Self> {
        let mut options = OpenOptions::new();
        let mut file = options.read(true).write(true).create(true).truncate(false).open(path)?;
        file.set_len(mark.bytes)?;
        file.seek(SeekFrom::End(0))?;
        Ok(Self { file, bytes: mark.bytes, hasher: Hasher::new_with_initial(mark.crc32) })
    }

    pub fn append(&mut self, rows: &[u8]) -> io::Result<()> {
        self.file.write_all(rows)?;
        self.hasher.update(rows);
        self.bytes += rows.len() as u64;
        Ok(())
    }

    pub fn mark(&self) -> io::Result<Mark> {
        self.file.sync_data()?;
        Ok(Mark { bytes: self.bytes, crc32: self.hasher.clone().finalize() })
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
