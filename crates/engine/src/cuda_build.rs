//! A build for CUDA cannot start without NVIDIA's driver. So the CUDA package puts the plain programs in `/usr/bin`,
//! and they hand over to its other build wherever that starts.

use std::{env, os::unix::process::CommandExt, path::Path, process::Command};

const PLAIN: &str = "/usr/bin";
/// Holds both programs, and NVIDIA's libraries.
const CUDA: &str = "/usr/lib/longarc/cuda";
const LIBRARY_PATH: &str = "LD_LIBRARY_PATH";

/// Returns only if this program is the one to go on.
pub fn hand_over_to_cuda_build() {
    let Ok(running) = env::current_exe() else { return };
    let Ok(name) = running.strip_prefix(PLAIN) else { return };
    // An empty entry would stand for the working folder.
    let users = env::var_os(LIBRARY_PATH).unwrap_or_default();
    let users = env::split_paths(&users).filter(|folder| folder != Path::new(""));
    let Ok(libraries) = env::join_paths([CUDA.into()].into_iter().chain(users)) else { return };
    let program = |name: &Path| {
        let mut command = Command::new(Path::new(CUDA).join(name));
        command.env(LIBRARY_PATH, &libraries);
        command
    };
    if program(Path::new("longarc")).arg("--version").output().is_ok_and(|ran| ran.status.success()) {
        let error = program(name).args(env::args_os().skip(1)).exec();
        eprintln!("The CUDA build did not start: {error}");
    }
}
