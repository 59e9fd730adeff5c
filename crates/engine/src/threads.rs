//! The pool that model work runs on. Call one of these before any such work.

use rayon::ThreadPoolBuilder;

use crate::Result;

pub fn limit_threads(threads: usize) -> Result<()> {
    Ok(ThreadPoolBuilder::new().num_threads(threads).build_global()?)
}

/// Has model work give way to the window, which it would otherwise share every core with.
pub fn give_way_to_the_window() -> Result<()> {
    Ok(ThreadPoolBuilder::new().start_handler(|_| lower_own_priority()).build_global()?)
}

/// Elsewhere than on Linux, `nice` would lower the whole process.
#[allow(unsafe_code)]
fn lower_own_priority() {
    // SAFETY: `nice` takes a number, and touches no memory.
    #[cfg(target_os = "linux")]
    unsafe {
        libc::nice(10)
    };
}
