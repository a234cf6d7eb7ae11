//! Every test of the games and the arcade, a module for each topic. They all run on the shipped scenes.

mod support;

mod animation;
mod audio;
mod data;
mod data_folder;
mod defaults;
mod determinism;
mod devices;
mod editions;
mod formats;
mod fuzz;
mod history_page;
mod hosts;
mod ids;
mod imports;
mod input;
mod layers;
mod levels;
mod links;
mod loading;
mod logic_shown;
mod menu_keys;
mod menus;
mod phones;
mod playtest;
mod pointers;
mod project_files;
mod quality;
mod racing;
mod released_scenes;
mod replays;
mod resuming;
mod rule_scripts;
mod save_files;
mod saves;
mod screens;
mod scripts;
mod sharing;
mod snapshots;
mod sound_files;
mod stacking;
mod time;
mod viewer;
mod vocabulary;
mod warnings;
mod widgets;

mod crowd_dash;
mod history;
mod logic;
mod rat_rumble;
mod starter;
mod survivors;

use support::plugin::REGISTRY;
