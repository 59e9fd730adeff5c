//! The Longarc window: `longarc-app [PROJECT]`.

#![windows_subsystem = "windows"]

mod commands;
mod project;

use std::{env, path::PathBuf};

use tauri::{AppHandle, Manager, RunEvent, Url, Wry, plugin};

use crate::project::OpenProject;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    longarc_engine::isolate_reading();
    let named = env::args_os().nth(1);
    // Or `--help` would become a project of that name.
    if named.as_ref().is_some_and(|name| name.as_encoded_bytes().starts_with(b"-")) {
        println!(
            "Longarc {}\nUsage: longarc-app [PROJECT]\nFor the command, see `longarc --help`.",
            env!("CARGO_PKG_VERSION")
        );
        return Ok(());
    }
    #[cfg(target_os = "linux")]
    longarc_engine::hand_over_to_cuda_build();
    longarc_engine::give_way_to_the_window()?;
    let project = OpenProject::default();
    project.request(named.map(PathBuf::from));
    let app = tauri::Builder::default()
        .plugin(tauri_plugin_dialog::init())
        .plugin(plugin::Builder::<Wry>::new("own-pages").on_navigation(|_, address| is_own(address)).build())
        .manage(project)
        .invoke_handler(commands::handler())
        .build(tauri::generate_context!())?;
    app.run(hear);
    Ok(())
}

/// The content security policy does not stop the window from leaving for a link, such as one that is dropped on it.
fn is_own(address: &Url) -> bool {
    let own = if cfg!(windows) { ("http", Some("tauri.localhost")) } else { ("tauri", Some("localhost")) };
    (address.scheme(), address.host_str()) == own
}

fn hear(app: &AppHandle, event: RunEvent) {
    let project = app.state::<OpenProject>();
    // macOS passes a double-clicked project as an event, not as an argument.
    #[cfg(target_os = "macos")]
    if let RunEvent::Opened { urls } = &event {
        project.request(urls.first().and_then(|url| url.to_file_path().ok()));
        if let Some(window) = app.get_webview_window("main") {
            window.reload().ok();
        }
    }
    if let RunEvent::Exit = event {
        tauri::async_runtime::block_on(project.replace(None));
    }
}
