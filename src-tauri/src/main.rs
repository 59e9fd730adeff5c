//! The Longarc window: `longarc-app [PROJECT]`.

#![windows_subsystem = "windows"]

mod commands;
mod project;

use tauri::{Manager, RunEvent};

use crate::project::OpenProject;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> tauri::Result<()> {
    longarc_engine::isolate_reading();
    let app = tauri::Builder::default()
        .plugin(tauri_plugin_dialog::init())
        .manage(OpenProject::default())
        .invoke_handler(commands::handler())
        .build(tauri::generate_context!())?;
    app.run(|app, event| {
        if let RunEvent::Exit = event {
            tauri::async_runtime::block_on(app.state::<OpenProject>().replace(None));
        }
    });
    Ok(())
}
