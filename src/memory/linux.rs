//! Linux grants more memory than it has and kills later, so ask what it can really spare.

use std::fs::read_to_string;
use std::path::Path;

/// The least of what the machine has free and what the process's control groups allow.
pub(super) fn available() -> Option<u64> {
    let machine = kernel_figure("/proc/meminfo", "MemAvailable:")?
        + kernel_figure("/proc/meminfo", "SwapFree:").unwrap_or(0);
    let membership = read_to_string("/proc/self/cgroup").unwrap_or_default();
    let limit = cgroup_limit(&membership, Path::new("/sys/fs/cgroup"));
    Some(limit.map_or(machine, |limit| limit.min(machine)))
}

/// The lowest limit on any group in `membership` or above it, in either version of cgroups.
fn cgroup_limit(membership: &str, mount: &Path) -> Option<u64> {
    let limit_of_line = |line: &str| {
        let (controllers, group) = line.split_once(':')?.1.split_once(":/")?;
        let file = match controllers {
            "" => "memory.max",
            _ if controllers.split(',').any(|name| name == "memory") => "memory.limit_in_bytes",
            _ => return None,
        };
        // A container sees its own group as the root, which is the last of the ancestors.
        let limits = Path::new(group).ancestors().filter_map(|group| {
            let limit = read_to_string(mount.join(controllers).join(group).join(file));
            limit.ok()?.trim().parse::<u64>().ok()
        });
        limits.min()
    };
    membership.lines().filter_map(limit_of_line).min()
}

/// Reads a line such as `MemAvailable: 1024 kB`, in bytes.
pub fn kernel_figure(file: &str, label: &str) -> Option<u64> {
    let text = read_to_string(file).ok()?;
    let figure = text.lines().find_map(|line| line.strip_prefix(label))?;
    Some(figure.split_whitespace().next()?.parse::<u64>().ok()? * 1024)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn finds_the_lowest_limit_in_either_version_of_cgroups() {
        let mount = tempfile::tempdir().unwrap();
        for (file, limit) in [
            ("job/step/memory.max", "max\n"),
            ("job/memory.max", "700\n"),
            ("memory/slurm/job/memory.limit_in_bytes", "9223372036854771712\n"),
            ("memory/slurm/memory.limit_in_bytes", "500\n"),
            ("memory/memory.limit_in_bytes", "900\n"),
            ("cpu/slurm/memory.limit_in_bytes", "1\n"),
        ] {
            let file = mount.path().join(file);
            std::fs::create_dir_all(file.parent().unwrap()).unwrap();
            std::fs::write(file, limit).unwrap();
        }
        let limit = |membership| cgroup_limit(membership, mount.path());
        assert_eq!(limit("0::/job/step\n"), Some(700));
        assert_eq!(limit("4:memory:/slurm/job\n1:cpu:/slurm\n0::/\n"), Some(500));
        assert_eq!(limit("4:memory:/docker/unseen\n"), Some(900));
        assert_eq!(limit("1:cpu:/slurm\n0::/\n"), None);
    }
}
