//! `export`. `cargo xtask test` builds the web runtime first.

use std::{collections::BTreeSet, fs, path::Path, process::Command};

use crate::support::{executor, executor_path, set_field, state, succeeds, workplace};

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
    let site = folder.path().join("site");
    let export = "export --web site --data data";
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

#[test]
fn a_desktop_game_carries_the_site_of_its_own_data() {
    let folder = workplace();
    retitle(&folder.path().join("data"));
    succeeds(folder.path(), "export --desktop out --data data");

    let carried = fs::File::open(folder.path().join("out/site.zip")).unwrap();
    let mut site = zip::ZipArchive::new(carried).unwrap();
    let page = std::io::read_to_string(site.by_name("index.html").unwrap()).unwrap();
    assert!(page.contains("<title>My Arcade</title>"));
}

/// Exports a site, and gives the name under which its page saves.
fn exported_place(folder: &Path, flags: &str) -> String {
    succeeds(folder, &format!("export --web site {flags}"));
    let page = fs::read_to_string(folder.join("site/index.html")).unwrap();
    let page = page.replace("&quot;", "\"");
    let (_, rest) = page.split_once(r#""savePlace":""#).unwrap();
    rest.split('"').next().unwrap().into()
}

fn retitle(data: &Path) {
    let launcher = data.join("shell/launcher.rgs");
    let text = fs::read_to_string(&launcher).unwrap();
    fs::write(&launcher, text.replace("Rat Rumble Arcade", "My Arcade")).unwrap();
}

#[test]
fn two_projects_from_one_kit_save_apart_and_each_keeps_its_place() {
    let mine = workplace();
    let yours = workplace();
    let place = exported_place(mine.path(), "--data data");
    assert_ne!(place, "rat-rumble-arcade");
    assert_ne!(place, exported_place(yours.path(), "--data data"));
    assert_ne!(
        place,
        exported_place(mine.path(), "--data data --game crowd-dash")
    );

    let newer_kit = tempfile::tempdir().unwrap();
    let data = newer_kit.path().join("data");
    fs::rename(mine.path().join("data"), &data).unwrap();
    retitle(&data);
    set_field(&data.join("rat_rumble/player.rgs"), "Damage", "u32:24");
    assert_eq!(exported_place(newer_kit.path(), "--data data"), place);
}

#[test]
fn a_checkout_is_the_stock_arcade_until_it_has_another_title() {
    let folder = workplace();
    let data = folder.path().join("data");
    fs::write(folder.path().join("Cargo.toml"), "").unwrap();
    assert_eq!(
        exported_place(folder.path(), "--data data"),
        "rat-rumble-arcade"
    );
    assert!(!data.join("project-id.txt").exists());

    retitle(&data);
    assert_ne!(
        exported_place(folder.path(), "--data data"),
        "rat-rumble-arcade"
    );
}

#[test]
fn no_file_of_a_site_starts_as_gzip_does() {
    let folder = workplace();
    let site = folder.path().join("site");
    succeeds(folder.path(), "export --web site --data data");
    for name in names(&site) {
        assert!(
            !fs::read(site.join(&name))
                .unwrap()
                .starts_with(&[0x1f, 0x8b]),
            "{name}"
        );
    }
}

#[test]
fn the_next_export_clears_what_a_killed_one_has_left() {
    let folder = workplace();
    let out = folder.path().join("out");
    // The system kills a program that writes past this limit, here in the middle of its first large file.
    let killed = Command::new("sh")
        .args([
            "-c",
            r#"ulimit -c 0; ulimit -f 100; exec "$0" export --web out --data data"#,
        ])
        .arg(executor_path())
        .current_dir(folder.path())
        .output()
        .unwrap();
    assert_eq!(killed.status.code(), None);
    assert!(names(&out).iter().any(|name| name.starts_with('.')));

    succeeds(folder.path(), "export --web out --data data");
    succeeds(folder.path(), "export --web fresh --data data");
    assert_eq!(names(&out), names(&folder.path().join("fresh")));
}

#[test]
fn line_ends_that_version_control_has_changed_do_not_stop_the_next_export() {
    let folder = workplace();
    let page = folder.path().join("site/index.html");
    succeeds(folder.path(), "export --web site --data data");
    let exported = fs::read_to_string(&page).unwrap();
    fs::write(&page, exported.replace('\n', "\r\n")).unwrap();
    succeeds(folder.path(), "export --web site --data data");
    assert_eq!(fs::read_to_string(&page).unwrap(), exported);
}
