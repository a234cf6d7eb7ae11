//! One level on the command line: as a pack, as a site and as a desktop game.

use std::{
    fs,
    io::{Cursor, Read, Write},
    path::Path,
    process::Command,
};

use flate2::{Compression, write::DeflateEncoder};
use serde_json::Value;
use tempfile::TempDir;
use zip::{ZipArchive, ZipWriter, write::SimpleFileOptions};

use crate::support::{executor, executor_path, set_field, state, succeeds, workplace};

const TITLE: &str = "Tom & <b>Jerry</b>";
const PIT: &str = "--data data --game rat-rumble --level pit";

/// A project whose own level has a title that is not plain, and whose player has 7 HP.
fn project() -> TempDir {
    let folder = workplace();
    let game = folder.path().join("data/rat_rumble");
    let arena = fs::read_to_string(game.join("arena.rgs")).unwrap();
    let pit = arena.replace("\"Rat Rumble\"", &format!("\"{TITLE}\""));
    fs::write(game.join("pit.rgs"), pit).unwrap();
    set_field(&game.join("pit.rgs"), "ArenaRadius", "f32:5");
    set_field(&game.join("player.rgs"), "MaxHp", "u32:7");
    folder
}

fn fails(command: &mut Command) -> String {
    let output = command.output().unwrap();
    assert_eq!(output.status.code(), Some(1), "{output:?}");
    String::from_utf8(output.stderr).unwrap()
}

fn in_zip(file: &Path, name: &str) -> String {
    let mut zip = ZipArchive::new(fs::File::open(file).unwrap()).unwrap();
    let mut text = String::new();
    let mut entry = zip.by_name(name).unwrap();
    entry.read_to_string(&mut text).unwrap();
    text
}

fn manifest(file: &Path) -> Value {
    serde_json::from_str(&in_zip(file, "manifest.json")).unwrap()
}

#[test]
fn a_pack_is_checked_simulated_and_reported_on_with_none_of_its_projects_data() {
    let folder = project();
    let here = folder.path();
    let said = succeeds(here, &format!("export --pack out/pit.rrpack {PIT}"));
    assert!(
        said.starts_with("[1/4] ") && said.contains("\n[4/4] "),
        "{said}"
    );
    assert!(said.lines().last().unwrap().starts_with("Next: "), "{said}");
    let play = "simulate --bot expert --ticks 300";
    let in_project = state(here, &format!("{play} {PIT}"));
    fs::remove_dir_all(here.join("data")).unwrap();

    let pack = "--pack out/pit.rrpack";
    succeeds(here, &format!("check {pack}"));
    let in_pack = state(here, &format!("{play} {pack} --record pit.replay"));
    assert_eq!(in_pack, in_project);
    assert_eq!(
        state(here, "replay pit.replay --verify")["checksum"],
        in_pack["checksum"]
    );

    succeeds(here, &format!("balance {pack} --runs 1 --out report"));
    let page = fs::read_to_string(here.join("report/index.html")).unwrap();
    assert!(page.contains("Tom &amp; &lt;b&gt;Jerry") && !page.contains("<b>Jerry"));
}

#[test]
fn each_export_of_a_pack_has_its_id_and_a_higher_version_and_replaces_no_other_file() {
    let folder = project();
    let here = folder.path();
    let export = format!("export --pack pit.rrpack {PIT}");
    succeeds(here, &export);
    let first = manifest(&here.join("pit.rrpack"));
    succeeds(here, &export);
    let second = manifest(&here.join("pit.rrpack"));
    assert_eq!(second["id"], first["id"]);
    assert!(second["version"].as_u64() > first["version"].as_u64());
    assert_eq!(second["author"], "");

    fs::write(here.join("mine.zip"), "mine").unwrap();
    for flag in ["--pack", "--web"] {
        let export = format!("export {flag} mine.zip {PIT}");
        assert!(fails(&mut executor(here, &export)).contains("move it away"));
    }
    assert_eq!(fs::read_to_string(here.join("mine.zip")).unwrap(), "mine");
}

#[test]
fn the_zip_of_a_levels_site_has_its_page_at_the_top_and_its_title_as_text() {
    let folder = project();
    let export = "export --web pit.zip --data data --level data/rat_rumble/pit.rgs";
    succeeds(folder.path(), export);
    assert!(succeeds(folder.path(), export).contains("itch.io"));

    let page = in_zip(&folder.path().join("pit.zip"), "index.html");
    assert!(page.contains("<title>Tom &amp; &lt;b&gt;Jerry&lt;/b&gt;</title>"));
    assert!(!page.contains("<b>"));
}

#[test]
fn a_levels_desktop_game_plays_it_and_may_be_for_another_system_whose_program_the_kit_has() {
    let folder = project();
    let here = folder.path();
    succeeds(here, &format!("export --desktop kit {PIT}"));
    let in_kit = |arguments: &str| {
        let mut command = Command::new(here.join("kit/executor"));
        command.current_dir(here).args(arguments.split(' '));
        command
    };
    let play = "simulate --bot expert --ticks 300";
    let played: Value = serde_json::from_slice(&in_kit(play).output().unwrap().stdout).unwrap();
    assert_eq!(played, state(here, &format!("{play} {PIT}")));

    let for_windows = format!("export --desktop windows --system windows {PIT}");
    assert!(fails(&mut in_kit(&for_windows)).contains("programs/windows-x86_64/executor.exe"));
    let programs = here.join("kit/programs/windows-x86_64");
    fs::create_dir_all(&programs).unwrap();
    fs::write(programs.join("executor.exe"), "MZ").unwrap();
    assert!(in_kit(&for_windows).output().unwrap().status.success());
    assert_eq!(fs::read(here.join("windows/executor.exe")).unwrap(), b"MZ");
    assert!(!here.join("windows/executor").exists());
}

/// A pack whose manifest is ten gibibytes of spaces, and which claims that it has `claimed` bytes.
fn ten_gibibytes(claimed: u32) -> Vec<u8> {
    // A flush ends on a whole byte, so the same piece can follow itself.
    let mut deflater = DeflateEncoder::new(Vec::new(), Compression::best());
    deflater.write_all(&vec![b' '; 1 << 20]).unwrap();
    deflater.flush().unwrap();
    let piece = deflater.get_ref().clone();
    let end = deflater.finish().unwrap().split_off(piece.len());

    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    let as_it_is = SimpleFileOptions::default().compression_method(zip::CompressionMethod::Stored);
    zip.start_file("manifest.json", as_it_is).unwrap();
    zip.write_all(&[piece.repeat(10 << 10), end].concat())
        .unwrap();
    let mut file = zip.finish().unwrap().into_inner();

    // The directory is then made to say that those bytes are deflated, and what they unpack to.
    const DEFLATED: u8 = 8;
    let entry = file.windows(4).rposition(|it| it == b"PK\x01\x02").unwrap();
    file[entry + 10] = DEFLATED;
    file[entry + 24..entry + 28].copy_from_slice(&claimed.to_le_bytes());
    file
}

#[test]
fn a_pack_that_unpacks_to_ten_gibibytes_is_refused_within_two_seconds_and_half_a_gibibyte() {
    let folder = TempDir::new().unwrap();
    for (claimed, cause) in [
        (u32::MAX - 1, "more than the 128 MiB"),
        (128 << 20, "more than it claims"),
        (100, "more than it claims"),
    ] {
        fs::write(folder.path().join("big.rrpack"), ten_gibibytes(claimed)).unwrap();
        // The seconds are the processor's, so a busy machine passes too.
        let capped =
            r#"ulimit -c 0; ulimit -t 2; ulimit -v 524288; exec "$0" check --pack big.rrpack"#;
        let mut check = Command::new("sh");
        check.args(["-c", capped]).arg(executor_path());
        let said = fails(check.current_dir(folder.path()));
        assert!(said.contains(cause), "{said}");
    }
}
