//! The Fyrox editor, with the arcade's scripts, and a viewport that shows the game's colours.
//!
//! It is the stock editor, to which we add the game's plugin and a few editor plugins, one in each
//! module. Its arguments are the files to open. Outside the designer's kit, run it from the project's folder.

#![windows_subsystem = "windows"]

mod balance;
mod check_panel;
mod collider_warnings;
mod copying;
mod create_menu;
mod export_menu;
mod files;
mod first_view;
mod fold_arrows;
mod folding;
mod game_colors;
mod inspector;
mod interface_files;
mod job;
mod key_focus;
mod kit;
mod manual;
mod new_level;
mod old_files;
mod open_scene;
mod overlay;
mod play;
mod project;
mod saving;
mod task_window;
mod waking;
mod widgets;
// Each program must define this for itself, ahead of the standard library.
#[cfg(all(windows, target_env = "gnu"))]
#[path = "../../executor/src/wine.rs"]
mod wine;

use std::path::{Path, PathBuf};

use fyrox::renderer::QualitySettings;
use fyroxed_base::{
    Editor, StartupData,
    settings::{Settings, SettingsData},
};
use game::ArcadePlugin;

/// The scene that opens the first time.
const ARENA: &str = "data/rat_rumble/arena.rgs";

/// The editor's settings until the designer has saved some.
fn first_settings() -> Settings {
    let mut settings = Settings::default();
    settings.debugging.show_bounds = false;
    settings.debugging.show_camera_bounds = false;
    settings.graphics.draw_grid = false;
    // The stock pipeline's picture is painted over, so it may as well be cheap.
    settings.graphics.quality = QualitySettings::low();
    // The other profiles would compile the engine again.
    settings.build.profiles.truncate(1);
    settings
}

/// Where the designer left off: of the files that the editor has had open, the one that was saved last.
fn last_saved_file() -> Option<PathBuf> {
    let mut files = SettingsData::load().ok()?.recent.scenes;
    files.retain(|file| file.is_file());
    let time_saved = |file: &PathBuf| file.metadata().and_then(|it| it.modified()).ok();
    files.into_iter().max_by_key(time_saved)
}

/// Makes the kit the working folder, and changes the scenes' paths to suit.
fn enter_kit(kit: &Path, scenes: &mut [PathBuf]) -> std::io::Result<()> {
    for scene in scenes {
        let whole = std::path::absolute(&*scene)?;
        *scene = whole.strip_prefix(kit).unwrap_or(&whole).into();
    }
    std::env::set_current_dir(kit)
}

fn main() -> anyhow::Result<()> {
    let mut scenes: Vec<_> = std::env::args_os().skip(1).map(PathBuf::from).collect();
    if let Some(kit) = kit::folder() {
        enter_kit(&kit, &mut scenes)?;
    }
    if scenes.is_empty() {
        scenes.push(last_saved_file().unwrap_or(ARENA.into()));
    }

    let event_loop = arcade::event_loop()?;
    let startup = StartupData {
        working_directory: PathBuf::new(),
        scenes,
        named_objects: false,
    };
    let mut editor = Editor::new_with_settings(Some(startup), first_settings());
    let waking = waking::Waking::new(&editor, &event_loop);
    let check_panel = check_panel::CheckPanel::new(&mut editor);

    editor.add_game_plugin(ArcadePlugin);
    editor.add_editor_plugin(game_colors::GameColors::default());
    editor.add_editor_plugin(first_view::FirstView::default());
    editor.add_editor_plugin(fold_arrows::FoldArrows::default());
    editor.add_editor_plugin(folding::Folding::default());
    editor.add_editor_plugin(overlay::Overlay);
    editor.add_editor_plugin(inspector::Fields::default());
    editor.add_editor_plugin(inspector::FileNames::default());
    editor.add_editor_plugin(inspector::Links::default());
    editor.add_editor_plugin(inspector::Typing::default());
    editor.add_editor_plugin(inspector::Unassign);
    editor.add_editor_plugin(inspector::Choices);
    editor.add_editor_plugin(inspector::ScriptList::default());
    editor.add_editor_plugin(create_menu::CreateMenu::default());
    editor.add_editor_plugin(copying::Copying::default());
    editor.add_editor_plugin(collider_warnings::ColliderWarnings::default());
    editor.add_editor_plugin(old_files::OldFiles);
    editor.add_editor_plugin(interface_files::InterfaceFiles::default());
    editor.add_editor_plugin(waking);
    editor.add_editor_plugin(files::Files::new());
    editor.add_editor_plugin(files::Moving::default());
    editor.add_editor_plugin(key_focus::KeyFocus::default());
    editor.add_editor_plugin(saving::SaveKeys::default());
    editor.add_editor_plugin(check_panel);
    editor.add_editor_plugin(play::Play::default());
    editor.add_editor_plugin(new_level::NewLevel::default());
    editor.add_editor_plugin(balance::Balance::default());
    editor.add_editor_plugin(manual::Manual::default());
    editor.add_editor_plugin(export_menu::ExportMenu::default());
    editor.run(event_loop);
    Ok(())
}
