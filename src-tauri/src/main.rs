//! The Longarc window: `longarc-app [PROJECT]`.

#![windows_subsystem = "windows"]

mod commands;
mod project;

use tauri::{Manager, RunEvent};

use crate::project::OpenProject;

#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    longarc_engine::isolate_reading();
    longarc_engine::give_way_to_the_window()?;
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
