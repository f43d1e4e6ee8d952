//! Giving freed memory back to the system. Left alone, glibc keeps what a training or a burst of
//! documents once needed, in a pool for nearly every thread.
#![allow(unsafe_code)]

/// Call it before there are other threads.
pub fn keep_little_spare() {
    #[cfg(target_env = "gnu")]
    {
        use nix::libc::{M_ARENA_MAX, M_MMAP_THRESHOLD, M_TRIM_THRESHOLD, mallopt};
        let cores = std::thread::available_parallelism().map_or(2, usize::from);
        for (setting, value) in [
            (M_ARENA_MAX, cores as i32),
            (M_MMAP_THRESHOLD, 2 << 20),
            (M_TRIM_THRESHOLD, 4 << 20),
        ] {
            // SAFETY: it takes two numbers, and changes only how later allocations are served.
            unsafe { mallopt(setting, value) };
        }
    }
}

pub fn release_spare() {
    // SAFETY: it takes the allocator's locks, and touches only memory that is free.
    #[cfg(target_env = "gnu")]
    unsafe {
        nix::libc::malloc_trim(0)
    };
}
