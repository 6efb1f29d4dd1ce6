//! Where results go: standard output, and files that appear whole or not at all.

use std::fs::{self, File, OpenOptions};
use std::io::{self, BufWriter, ErrorKind, Write};
use std::path::{Path, PathBuf};
use std::sync::{Mutex, MutexGuard, PoisonError};

use anstream::AutoStream;
use tempfile::TempPath;

use crate::input::Problem;

const BUFFER: usize = 64 * 1024;

/// The temporary files in use, for an exit that runs no destructors.
static UNFINISHED: Mutex<Vec<PathBuf>> = Mutex::new(Vec::new());

fn unfinished() -> MutexGuard<'static, Vec<PathBuf>> {
    UNFINISHED.lock().unwrap_or_else(PoisonError::into_inner)
}

pub fn discard_unfinished() {
    for path in unfinished().drain(..) {
        // A file that is already gone needs no removing.
        let _ = fs::remove_file(path);
    }
}

/// Buffered standard output. Flush it at the end, or a full disk goes unnoticed.
pub fn stdout() -> impl Write {
    // Views write colour only when it is wanted, so the stream need not look for any to strip.
    let stream = AutoStream::always(io::stdout());
    let name = "standard output".to_owned();
    BufWriter::with_capacity(BUFFER, Named { inner: stream, name, may_close: true })
}

/// A writer whose errors say where it was writing.
struct Named<W> {
    inner: W,
    name: String,
    /// Whether a closed pipe is the reader's right rather than a failure.
    may_close: bool,
}

impl<W> Named<W> {
    fn explain(&self, cause: io::Error) -> io::Error {
        match cause.kind() {
            ErrorKind::Interrupted => cause,
            ErrorKind::BrokenPipe if self.may_close => cause,
            _ => io::Error::other(format!("cannot write {}: {cause}", self.name)),
        }
    }
}

impl<W: Write> Write for Named<W> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.inner.write(bytes).map_err(|cause| self.explain(cause))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.inner.flush().map_err(|cause| self.explain(cause))
    }
}

/// A file that takes its place on [`commit`](Self::commit). Until then, one that is there stays.
pub struct OutputFile {
    writer: BufWriter<Named<File>>,
    /// The temporary file and its destination; `None` for a device or pipe, written directly.
    swap: Option<(TempPath, PathBuf)>,
}

impl OutputFile {
    /// Call it before the work, so that a bad path costs nothing.
    pub fn create(path: &Path) -> Result<Self, Problem> {
        Self::open(path)
            .map_err(|cause| Problem::new(format!("cannot write {}: {cause}", path.display())))
    }

    /// The file for an optional flag.
    pub fn create_if(path: Option<&Path>) -> Result<Option<Self>, Problem> {
        path.map(Self::create).transpose()
    }

    fn open(path: &Path) -> io::Result<Self> {
        let named = |file| {
            let name = path.display().to_string();
            BufWriter::with_capacity(BUFFER, Named { inner: file, name, may_close: false })
        };
        let permissions = match OpenOptions::new().write(true).open(path) {
            Ok(device) if !device.metadata()?.is_file() => {
                return Ok(Self { writer: named(device), swap: None });
            }
            Ok(existing) => Some(existing.metadata()?.permissions()),
            Err(cause) if cause.kind() == ErrorKind::NotFound => None,
            Err(cause) => return Err(cause),
        };
        let destination = resolved(path)?;
        let folder = destination.parent().unwrap_or(&destination);
        let mut builder = tempfile::Builder::new();
        // `create_new` gives the usual permissions, where a temporary file would be private.
        let made = builder.prefix(".ultradome-").make_in(folder, |path| File::create_new(path));
        let (file, temporary) = made.map_err(|cause| io::Error::from(cause.kind()))?.into_parts();
        unfinished().push(temporary.to_path_buf());
        permissions.map(|permissions| file.set_permissions(permissions)).transpose()?;
        Ok(Self { writer: named(file), swap: Some((temporary, destination)) })
    }

    pub fn commit(mut self) -> io::Result<()> {
        self.writer.flush()?;
        let Some((temporary, destination)) = self.swap else { return Ok(()) };
        let file = self.writer.get_ref();
        let saved = file.inner.sync_all().and_then(|()| Ok(temporary.persist(destination)?));
        saved.map_err(|cause| file.explain(cause))
    }
}

impl Write for OutputFile {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writer.write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writer.flush()
    }
}

/// The absolute path that a write to `path` would reach, through any symbolic links.
fn resolved(path: &Path) -> io::Result<PathBuf> {
    fs::canonicalize(path).or_else(|_| {
        let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
        let folder = folder.unwrap_or(Path::new("."));
        if let Ok(target) = fs::read_link(path)
            && fs::metadata(path).is_err_and(|cause| cause.kind() == ErrorKind::NotFound)
        {
            return resolved(&folder.join(target));
        }
        let names_a_folder = path.to_string_lossy().ends_with(std::path::is_separator);
        let name = path.file_name().filter(|_| !names_a_folder);
        let name = name.ok_or_else(|| io::Error::other("it is not the name of a file"))?;
        Ok(fs::canonicalize(folder)?.join(name))
    })
}

/// Refuses an output that would replace an input or another output.
pub fn ensure_distinct<'a>(
    inputs: impl IntoIterator<Item = &'a Path>,
    outputs: impl IntoIterator<Item = &'a Path>,
) -> Result<(), Problem> {
    let place = |path: &Path| resolved(path).ok().filter(|path| path.is_file() || !path.exists());
    let mut taken: Vec<_> = inputs.into_iter().filter_map(place).collect();
    for output in outputs {
        let Some(place) = place(output) else { continue };
        if taken.contains(&place) {
            let message = format!("{} is already a file of this command", output.display());
            return Err(Problem::new(message).help("give each output a name of its own".to_owned()));
        }
        taken.push(place);
    }
    Ok(())
}
