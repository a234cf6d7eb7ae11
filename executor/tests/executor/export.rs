//! `export`. `cargo xtask test` builds the web runtime first.

use std::{collections::BTreeSet, fs, path::Path, process::Command};

use crate::support::{executor, set_field, state, succeeds, workplace};

fn names(folder: &Path) -> BTreeSet<String> {
    fs::read_dir(folder)
        .unwrap()
        .map(|file| file.unwrap().file_name().into_string().unwrap())
        .collect()
}

fn fails(folder: &Path, arguments: &str) -> String {
    let output = executor(folder, arguments).output().unwrap();
    assert!(!output.status.success(), "{arguments}");
    String::from_utf8(output.stderr).unwrap()
}

#[test]
fn a_second_export_renames_only_what_changed_and_leaves_other_files_alone() {
    let folder = workplace();
    let (site, export) = (folder.path().join("site"), "export --web site --data data");
    succeeds(folder.path(), export);
    fs::write(site.join("CNAME"), "mine").unwrap();
    let first = names(&site);
    succeeds(folder.path(), export);
    assert_eq!(names(&site), first);

    set_field(
        &folder.path().join("data/rat_rumble/player.rgs"),
        "Damage",
        "u32:24",
    );
    succeeds(folder.path(), export);
    let changed = Vec::from_iter(&names(&site) ^ &first);
    assert!(
        changed.len() == 2 && changed.iter().all(|name| name.starts_with("data.")),
        "{changed:?}"
    );

    fs::write(site.join("index.html"), "mine too").unwrap();
    assert!(fails(folder.path(), export).contains("index.html was not written by an export"));
    assert_eq!(
        ["CNAME", "index.html"].map(|name| fs::read_to_string(site.join(name)).unwrap()),
        ["mine", "mine too"]
    );
}

#[test]
fn the_title_comes_from_the_data_as_text() {
    let folder = workplace();
    let launcher = folder.path().join("data/shell/launcher.rgs");
    fs::write(
        &launcher,
        fs::read_to_string(&launcher)
            .unwrap()
            .replace("Rat Rumble Arcade", "Tom & <b>Jerry</b>"),
    )
    .unwrap();
    succeeds(folder.path(), "export --web site --data data");
    let page = fs::read_to_string(folder.path().join("site/index.html")).unwrap();
    assert!(
        page.contains("<title>Tom &amp; &lt;b&gt;Jerry&lt;/b&gt;</title>") && !page.contains("<b>")
    );
}

#[test]
fn a_fault_stops_the_export_of_its_own_game_and_the_other_plays_from_its_folder() {
    let folder = workplace();
    set_field(
        &folder.path().join("data/rat_rumble/player.rgs"),
        "MaxHp",
        "u32:7",
    );
    fs::write(folder.path().join("data/survivors/tree.rgs"), "cut short").unwrap();
    assert!(fails(folder.path(), "export --desktop out --data data").contains("tree.rgs"));
    assert!(!folder.path().join("out").exists());

    succeeds(
        folder.path(),
        "export --desktop out --game rat-rumble --data data",
    );
    let flags = "simulate --bot idle --ticks 1";
    let played = Command::new(folder.path().join("out/executor"))
        .args(flags.split(' '))
        .current_dir("/")
        .output()
        .unwrap();
    let played: serde_json::Value = serde_json::from_slice(&played.stdout).unwrap();
    assert_eq!(
        (&played["player"]["hp"], &played),
        (
            &7.into(),
            &state(folder.path(), &format!("{flags} --data data"))
        )
    );
}
