//! The command line's subcommands and flags, which clap reads into these types.
//!
//! Each doc comment on a flag or a subcommand is also its line in `--help`.

use std::{
    net::IpAddr,
    num::{NonZeroU32, NonZeroU64},
    path::PathBuf,
};

use anyhow::{Result, bail, ensure};
use arcade::{Day, Skill};
use clap::{Args, Parser, Subcommand, ValueEnum};

/// Rat Rumble Arcade. With no command it opens a window; with no --game, on the launcher.
#[derive(Parser)]
#[command(version, allow_negative_numbers = true)]
pub struct Cli {
    #[command(subcommand)]
    pub tool: Option<Tool>,
    #[command(flatten)]
    pub run: RunFlags,
    #[command(flatten)]
    pub room: RoomFlags,
    /// Watch a bot play: idle, novice, regular or expert
    #[arg(long, value_name = "NAME")]
    pub bot: Option<Skill>,
    /// Take up the challenge in a shared link
    #[arg(long, value_name = "URL", conflicts_with = "way_in")]
    pub link: Option<String>,
    /// Play this level, or one that uses this prefab or .ui file, as the editor's Play does
    #[arg(long, value_name = "FILE")]
    pub override_scene: Option<PathBuf>,
    /// Keep the profile and the history of runs here
    #[arg(long, value_name = "DIR", global = true)]
    pub save_dir: Option<PathBuf>,
    /// Read the game's data from this folder
    #[arg(long, value_name = "DIR", global = true)]
    pub data: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum Tool {
    /// Play with no window, and print the last state
    Simulate(Box<Simulation>),
    /// Watch a replay, or check it
    Replay(Viewing),
    /// List every tunable as: Node.field = value  # tooltip
    Fields(FieldListing),
    /// Print the names of a game's levels, enemies and other content, as JSON
    Content {
        #[arg(long)]
        game: String,
        /// List this level's content
        #[arg(long, value_name = "NAME")]
        level: Option<String>,
    },
    /// Print a line of JSON for each saved run, newest first
    History {
        /// List only this game's runs
        #[arg(long)]
        game: Option<String>,
    },
    /// Find faults in the data, and warn of all in it that does not play
    Check {
        /// Check this level pack instead
        #[arg(long, value_name = "FILE")]
        pack: Option<PathBuf>,
    },
    /// Copy the data files that the games use into a new folder
    Pack {
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        /// Keep the example levels, as the designer's kit does
        #[arg(long)]
        with_examples: bool,
    },
    /// Check the data, and make a web site, a folder that plays or a level pack of it
    Export(Export),
    /// Serve an exported site to this machine
    Serve { folder: PathBuf },
    /// Serve rooms, in which machines play together
    Relay(Listening),
    /// Draw a scene, prefab or model file
    Shot(Shot),
    /// Have the bots play many seeds, and write a report
    Balance(Study),
    /// Write every sound as GAME-NAME.wav
    Audio {
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
        /// The game of that level; alone, it means the game's own scene
        #[arg(long)]
        game: Option<String>,
        /// Write only this level's sounds
        #[arg(long, value_name = "NAME")]
        level: Option<String>,
    },
    /// Run a benchmark beside its baseline
    Bench(Bench),
}

#[derive(Args, Default, PartialEq)]
pub struct RunFlags {
    #[arg(long, help = format!("Go straight into a game: {}", game::REGISTRY.games().join(", ")))]
    pub game: Option<String>,
    /// The same seed and input give the same run
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Start at this wave
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub wave: Option<u32>,
    /// Start this many seconds in; a bot plays up to there, unhurt
    #[arg(long, value_name = "SECONDS", conflicts_with_all = ["ghost", "daily"])]
    pub time: Option<u32>,
    /// Let nothing hurt the player; the run counts as practice
    #[arg(long)]
    pub unhurt: bool,
    /// Play this level; `content` lists them
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
    /// Play the level in this pack
    #[arg(long, value_name = "FILE", conflicts_with = "level")]
    pub pack: Option<PathBuf>,
    /// Play as this hero, locked or not; the run counts as practice
    #[arg(long, value_name = "NAME")]
    pub hero: Option<String>,
    /// Start with this weapon, passive or evolution; RANK may be `top`; the run counts as practice
    #[arg(long, value_name = "NAME[:RANK]")]
    pub give: Vec<String>,
    /// Start with this many players; with --bot, that bot plays them all
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=4))]
    pub players: Option<u8>,
    /// Have the players fight each other, in Rat Rumble
    #[arg(long)]
    pub versus: bool,
    /// Race this replay, on its game and seed
    #[arg(long, value_name = "FILE")]
    pub ghost: Option<PathBuf>,
    /// Play the daily run of today, or of this UTC date
    #[arg(long, value_name = "YYYY-MM-DD", conflicts_with_all = ["seed", "hero"])]
    pub daily: Option<Option<Day>>,
    /// Change a field for this run; `fields` lists them
    #[arg(long, value_name = "Node.field=value")]
    pub set: Vec<String>,
    /// Write the state as lines of JSON; - is stdout
    #[arg(long, value_name = "FILE")]
    pub trace: Option<PathBuf>,
    /// Trace every Nth tick [default: 1]
    #[arg(long, value_name = "N")]
    pub every: Option<NonZeroU64>,
    /// Write the run's replay here
    #[arg(long, value_name = "FILE")]
    pub record: Option<PathBuf>,
}

#[derive(Args, Default, PartialEq)]
#[command(group = clap::ArgGroup::new("way_in").args(["host", "join"]))]
pub struct RoomFlags {
    /// Open a room on this relay, on the project's own, or else on this network; it starts once --players seats are taken
    #[arg(long, value_name = "RELAY", conflicts_with_all = ["ghost", "daily"])]
    pub host: Option<Option<String>>,
    /// Join the room of this invitation, and play the host's level
    #[arg(long, value_name = "INVITATION", conflicts_with_all = ["seed", "wave", "time", "unhurt", "level", "pack", "hero", "give", "players", "versus", "ghost", "daily", "set"])]
    pub join: Option<String>,
    /// The name that the others in the room see
    #[arg(long, requires = "way_in")]
    pub name: Option<String>,
    /// Take no seat in the room
    #[arg(long, requires = "way_in", conflicts_with = "bot")]
    pub watch: bool,
}

impl RoomFlags {
    /// Whether they ask for a room.
    pub fn is_wanted(&self) -> bool {
        self.host.is_some() || self.join.is_some()
    }
}

#[derive(Args)]
#[command(allow_negative_numbers = true, group = clap::ArgGroup::new("player").args(["bot", "inputs"]))]
#[command(group = clap::ArgGroup::new("source").required(true).multiple(true).args(["bot", "inputs", "replay", "watch"]))]
pub struct Simulation {
    #[command(flatten)]
    pub run: RunFlags,
    #[command(flatten)]
    pub room: RoomFlags,
    /// idle, novice, regular or expert
    #[arg(long, value_name = "NAME")]
    pub bot: Option<Skill>,
    /// A JSON list of steps, such as [{"ticks": 60, "move": [1, 0], "hold": ["bite"]}]
    #[arg(long, value_name = "FILE", conflicts_with_all = ["host", "join"])]
    pub inputs: Option<PathBuf>,
    /// Play this replay first
    #[arg(long, value_name = "FILE", conflicts_with_all = ["seed", "wave", "time", "unhurt", "level", "hero", "give", "set", "daily", "players", "versus", "host", "join"])]
    pub replay: Option<PathBuf>,
    /// Leave the replay at this tick [default: its last]
    #[arg(long, value_name = "TICK", requires = "replay")]
    pub take_over: Option<u64>,
    /// Stop after this many ticks; there are 60 in a second [default: 48 hours' worth]
    #[arg(long, value_name = "N")]
    pub ticks: Option<u64>,
    /// In a room, write how well the guesses went here, as JSON
    #[arg(long, value_name = "FILE", requires = "way_in")]
    pub statistics: Option<PathBuf>,
}

#[derive(Args)]
#[command(group = clap::ArgGroup::new("host").required(true).args(["web", "desktop", "pack"]))]
pub struct Export {
    /// Write a site into this folder, or as the zip that itch.io takes
    #[arg(long, value_name = "DIR|FILE.zip")]
    pub web: Option<PathBuf>,
    /// Write a desktop game into this folder, or as a zip
    #[arg(long, value_name = "DIR|FILE.zip")]
    pub desktop: Option<PathBuf>,
    /// Write one level as a pack, which a player drops on their arcade
    #[arg(long, value_name = "FILE.rrpack")]
    pub pack: Option<PathBuf>,
    /// The system that the desktop game is for [default: this one]
    #[arg(long, conflicts_with_all = ["web", "pack"])]
    pub system: Option<System>,
    /// Ship this game alone
    #[arg(long)]
    pub game: Option<String>,
    /// Ship this level alone, by its name or its path; `content` lists them
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
pub enum System {
    Linux,
    Windows,
}

#[derive(Args)]
pub struct Listening {
    /// The IP address to listen at; 0.0.0.0 lets other machines in
    #[arg(long, value_name = "ADDRESS", default_value = "127.0.0.1")]
    pub listen: IpAddr,
    /// 0 takes a free port
    #[arg(long, value_name = "N", default_value_t = arcade::net::LocalRelay::USUAL_PORT)]
    pub port: u16,
}

#[derive(Args)]
pub struct Viewing {
    pub file: PathBuf,
    /// Show it in the level of this pack
    #[arg(long, value_name = "FILE")]
    pub pack: Option<PathBuf>,
    /// Check it with no window, and print the last state
    #[arg(long)]
    pub verify: bool,
    /// Print the state at this tick instead
    #[arg(long, value_name = "TICK", requires = "verify")]
    pub at: Option<u64>,
    /// Play on from this tick, as practice
    #[arg(long, value_name = "TICK", conflicts_with = "verify")]
    pub take_over: Option<u64>,
    /// Take over this seat, and leave the others to bots [default: the first]
    #[arg(long, value_name = "N", requires = "take_over", value_parser = clap::value_parser!(u8).range(1..=4))]
    pub seat: Option<u8>,
    /// Write the state as lines of JSON; - is stdout
    #[arg(long, value_name = "FILE", conflicts_with = "verify")]
    pub trace: Option<PathBuf>,
    /// Write the replay of the run that is taken over here
    #[arg(long, value_name = "FILE", conflicts_with = "verify")]
    pub record: Option<PathBuf>,
}

#[derive(Args)]
pub struct FieldListing {
    #[arg(long)]
    pub game: String,
    /// List this level's
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
    /// Change a field first
    #[arg(long, value_name = "Node.field=value")]
    pub set: Vec<String>,
    /// Print the field reference of the docs instead
    #[arg(long)]
    pub markdown: bool,
}

#[derive(Args)]
pub struct Study {
    #[arg(long, required_unless_present = "pack")]
    pub game: Option<String>,
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
    /// Report on the level in this pack
    #[arg(long, value_name = "FILE", conflicts_with = "level")]
    pub pack: Option<PathBuf>,
    /// Where index.html and the replays go
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// Draw this earlier report's numbers beside the new ones
    #[arg(long, value_name = "DIR")]
    pub against: Option<PathBuf>,
    /// Seeds for each bot to play
    #[arg(long, value_name = "N", default_value = "12")]
    pub runs: NonZeroU32,
    /// Seat this many bots in each run [default: 1, or 2 with --versus]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u8).range(1..=4))]
    pub players: Option<u8>,
    /// Have them fight whole matches, and report each seat's share of the wins
    #[arg(long)]
    pub versus: bool,
    /// Report on this bot alone: idle, novice, regular or expert
    #[arg(long, value_name = "NAME")]
    pub bot: Option<Skill>,
    /// In versus, have that bot play against this one
    #[arg(long, value_name = "NAME", requires_all = ["versus", "bot"])]
    pub rival: Option<Skill>,
    /// Change a field for this report
    #[arg(long, value_name = "Node.field=value")]
    pub set: Vec<String>,
    /// Print a line as each run ends, for the editor's progress bar
    #[arg(long, hide = true)]
    pub progress: bool,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Shot {
    /// An .rgs, .gltf, .glb or .fbx file, anywhere
    #[arg(required_unless_present = "level")]
    pub file: Option<PathBuf>,
    /// Draw this level instead of a file
    #[arg(long, value_name = "NAME", conflicts_with = "file")]
    pub level: Option<String>,
    /// The game of that level [default: the first that has it]
    #[arg(long, requires = "level", conflicts_with = "file")]
    pub game: Option<String>,
    #[arg(long, value_name = "PNG")]
    pub out: PathBuf,
    /// How far into its first animation
    #[arg(long, value_name = "S", default_value = "0")]
    pub seconds: f32,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "512x512", value_parser = size)]
    pub size: [u32; 2],
}

/// Reads a width and a height, as in `640x360`.
fn size(text: &str) -> Result<[u32; 2]> {
    if let Some((width, height)) = text.split_once(['x', 'X', '×'])
        && let Ok(width) = width.trim().parse()
        && let Ok(height) = height.trim().parse()
    {
        return Ok([width, height]);
    }
    bail!("write it as in 640x360")
}

#[derive(Args)]
pub struct Bench {
    pub name: Benchmark,
    #[arg(long, default_value = "rat-rumble")]
    pub game: String,
    /// Print lines of JSON
    #[arg(long)]
    pub json: bool,
}

#[derive(Clone, Copy, ValueEnum)]
pub enum Benchmark {
    /// The busiest scene in a window, against the stock pipeline and an empty frame
    Frame,
    /// Loading an arena of 49,000 nodes against 4,900, and another game beside it
    Load,
    /// A tick with 200 and with 2,000 triggers and zones, against one with none
    Logic,
    /// The processor time and memory that loading the data and making one run take, with no window
    Start,
    /// Opening the launcher with 2,000 runs in the history, against none
    History,
    /// Survivors with 1,000 to 50,000 enemies, ticks and vertices, against a scripted node for each
    Horde,
    /// The work whose instructions `cargo xtask bench instructions` counts
    Instructions,
    /// The first jump to the end of twenty minutes of Survivors from the history, against playing it through
    Jump,
    /// A frame of 10,000 pictured enemies in Survivors, against the same horde drawn as shapes
    Pictures,
    /// A tick and a frame with four players, against one player's with the same enemies
    Players,
    /// A frame at the quality that the default options come to, against one with no smoothing
    Quality,
    /// A relay with 200 rooms of four, against 20
    Relay,
    /// Rolling back eight ticks with 5,000 enemies, against a plain tick
    Rollback,
    /// A tick and its vertices with 100,000 enemies, against 10,000
    Scale,
    /// Saving a horde, and seeking in seven hours of replay
    Runs,
    /// The expert on the hardest wave with no window, against real time
    Simulate,
    /// The sound's delay, loudness and synthesis
    Sound,
}

impl Cli {
    /// The folders that the command fills with files, and the exports that are one file.
    pub fn output_folders(&self) -> Vec<&PathBuf> {
        match &self.tool {
            Some(Tool::Pack { out, .. } | Tool::Audio { out, .. }) => vec![out],
            Some(Tool::Balance(study)) => vec![&study.out],
            Some(Tool::Export(export)) => [&export.web, &export.desktop, &export.pack]
                .into_iter()
                .flatten()
                .collect(),
            _ => Vec::new(),
        }
    }

    /// Flags before a command would otherwise be dropped without a word.
    pub fn refuse_misplaced_flags(&self) -> Result<()> {
        let has_play_flags = self.run != RunFlags::default()
            || self.room.is_wanted()
            || self.bot.is_some()
            || self.link.is_some()
            || self.override_scene.is_some();
        ensure!(
            self.tool.is_none() || !has_play_flags,
            "flags such as --game go after the command, not before it"
        );
        Ok(())
    }
}
