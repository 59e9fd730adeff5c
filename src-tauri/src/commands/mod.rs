//! What the pages may ask for. Each command only forwards to the engine.

mod backups;
mod facts;
mod marks;
mod models;
mod papers;
mod preferences;
mod project;
mod team;

use tauri::{State, ipc::Invoke};

use crate::project::{Failure, OpenProject};

type Project<'a> = State<'a, OpenProject>;
type Answer<T> = Result<T, Failure>;

pub fn handler() -> impl Fn(Invoke) -> bool + Send + Sync + 'static {
    tauri::generate_handler![
        backups::backups,
        backups::restore_backup,
        backups::save_copy,
        facts::facts,
        facts::fact,
        facts::plot,
        facts::neighbours,
        facts::find_names,
        facts::name_hints,
        facts::spot_check,
        facts::edit_facts,
        facts::export_answer,
        facts::save_figure,
        facts::sample_sheet,
        facts::paper_samples,
        facts::edit_samples,
        facts::save_picture,
        facts::pasted_table,
        facts::guess_table,
        marks::open_paper,
        marks::glimpse,
        marks::trees,
        marks::edit,
        marks::edit_all,
        marks::edit_schema,
        marks::background,
        marks::matches,
        marks::deal,
        marks::cards,
        models::retrain,
        models::cancel_retrain,
        models::retrain_every,
        models::stopped_training,
        models::estimate,
        models::cancel_estimate,
        models::versions,
        models::use_version,
        models::export_model,
        models::load_model,
        models::scoreboard,
        models::differences,
        models::doubts,
        models::download_encoder,
        models::use_encoder_folder,
        papers::papers,
        papers::extensions,
        papers::begin_import,
        papers::finish_import,
        papers::import_sample,
        papers::import_text,
        papers::text_of_html,
        papers::cancel_import,
        papers::remove_papers,
        papers::search,
        papers::read_again,
        papers::doubtful_glyphs,
        papers::type_readings,
        papers::keep_copy,
        papers::export,
        papers::places,
        papers::original,
        preferences::preferences,
        preferences::remember_look,
        preferences::remember_place,
        project::open_project,
        project::overview,
        project::undo,
        project::redo,
        team::team,
        team::preview_merge,
        team::merge,
        team::save_person,
    ]
}
