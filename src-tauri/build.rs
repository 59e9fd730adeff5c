use std::{fs, io, path::Path};

fn main() -> io::Result<()> {
    // Tauri embeds this folder, and without it even `cargo check` would fail in a fresh checkout.
    let pages = Path::new("../ui/dist");
    fs::create_dir_all(pages)?;
    if !pages.join("index.html").exists() {
        println!("cargo::warning=the window's pages are not built, so it will be empty: run `npm start`");
    }
    println!("cargo::rerun-if-changed={}", pages.display());
    tauri_build::build();
    Ok(())
}
