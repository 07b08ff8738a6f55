//! Keeping each board's engines on processors of their own. It is done on Linux only.

use std::io;

#[cfg(target_os = "linux")]
use nix::sched::{CpuSet, sched_getaffinity, sched_setaffinity};
#[cfg(target_os = "linux")]
use nix::unistd::Pid;

/// The processors that this program may use: one of each core first, and then their twins.
#[cfg(target_os = "linux")]
pub fn usable_processors() -> io::Result<Vec<usize>> {
    let allowed = sched_getaffinity(Pid::from_raw(0))?;
    let mut processors: Vec<usize> = (0..CpuSet::count()).filter(|&cpu| allowed.is_set(cpu) == Ok(true)).collect();
    processors.sort_by_cached_key(|cpu| {
        let twins = std::fs::read_to_string(format!("/sys/devices/system/cpu/cpu{cpu}/topology/thread_siblings_list"));
        twins.is_ok_and(|twins| twins.trim().split([',', '-']).next() != Some(&cpu.to_string()))
    });
    Ok(processors)
}

/// Pins this thread, and with it every engine that it starts from now on.
#[cfg(target_os = "linux")]
pub(super) fn pin(processors: &[usize]) -> io::Result<()> {
    let mut set = CpuSet::new();
    processors.iter().try_for_each(|&cpu| set.set(cpu))?;
    Ok(sched_setaffinity(Pid::from_raw(0), &set)?)
}

#[cfg(not(target_os = "linux"))]
pub fn usable_processors() -> io::Result<Vec<usize>> {
    Err(io::ErrorKind::Unsupported.into())
}

#[cfg(not(target_os = "linux"))]
pub(super) fn pin(_processors: &[usize]) -> io::Result<()> {
    Err(io::ErrorKind::Unsupported.into())
}
