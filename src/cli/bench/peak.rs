//! The peak resident memory of this process, in bytes, if the system tells it.

use crate::agency::{Error, Settings};
use crate::dome::Tournament;

#[cfg(target_os = "linux")]
pub fn of_playing(tournament: &Tournament, settings: &Settings) -> Result<Option<u64>, Error> {
    tournament.play(settings)?;
    Ok(crate::memory::linux::kernel_figure("/proc/self/status", "VmHWM:"))
}

/// Other systems are asked between rounds, which may miss a brief peak.
#[cfg(not(target_os = "linux"))]
pub fn of_playing(tournament: &Tournament, settings: &Settings) -> Result<Option<u64>, Error> {
    let resident = || memory_stats::memory_stats().map(|memory| memory.physical_mem as u64);
    let mut bout = tournament.start(settings)?;
    let mut peak = resident();
    while bout.step()? {
        peak = peak.max(resident());
    }
    Ok(peak)
}
