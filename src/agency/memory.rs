//! Asks for memory before the work starts, because running out later aborts the process.

use super::Error;

/// Smaller needs are not worth the system calls.
const NEGLIGIBLE: u64 = 16 << 20;
/// Room for thread stacks, the allocator's arenas and buffers.
const HEADROOM: u64 = 160 << 20;

/// Fails unless about `needed` more bytes can be had.
pub(crate) fn ensure(needed: u64) -> Result<(), Error> {
    let fits = needed < NEGLIGIBLE
        || (usize::try_from(needed.saturating_add(HEADROOM)).is_ok_and(has_room)
            && available().is_none_or(|available| needed <= available));
    if fits { Ok(()) } else { Err(Error::MemoryShort { needed }) }
}

/// Finds a cap on address space. Pages that are never touched cost nothing.
pub(crate) fn has_room(bytes: usize) -> bool {
    let mut probe = Vec::<u8>::new();
    let reserved = probe.try_reserve_exact(bytes).is_ok();
    std::hint::black_box(&mut probe);
    reserved
}

/// Linux grants more than it has and kills later, so ask what it and the control group can spare.
#[cfg(target_os = "linux")]
fn available() -> Option<u64> {
    use std::fs::read_to_string;
    use std::path::Path;

    let machine = kernel_figure("/proc/meminfo", "MemAvailable:")?
        + kernel_figure("/proc/meminfo", "SwapFree:").unwrap_or(0);
    let membership = read_to_string("/proc/self/cgroup").unwrap_or_default();
    let group = membership.lines().find_map(|line| line.strip_prefix("0::/")).unwrap_or("");
    let caps = Path::new(group).ancestors().filter_map(|group| {
        let cap = read_to_string(Path::new("/sys/fs/cgroup").join(group).join("memory.max"));
        cap.ok()?.trim().parse().ok()
    });
    Some(caps.fold(machine, u64::min))
}

#[cfg(not(target_os = "linux"))]
fn available() -> Option<u64> {
    None
}

/// Reads a line such as `MemAvailable: 1024 kB`, in bytes.
#[cfg(target_os = "linux")]
pub(crate) fn kernel_figure(file: &str, label: &str) -> Option<u64> {
    let text = std::fs::read_to_string(file).ok()?;
    let figure = text.lines().find_map(|line| line.strip_prefix(label))?;
    Some(figure.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}
