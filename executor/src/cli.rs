//! The command line.

use std::{
    fs::File,
    io::Write,
    num::{NonZeroU32, NonZeroU64},
    path::PathBuf,
};

use anyhow::{Context, Result, bail, ensure};
use arcade::{Setup, Skill, Trace};
use clap::{Args, Parser, Subcommand, ValueEnum};

/// Rat Rumble Arcade. With no command it opens a window; with no --game, on the launcher.
#[derive(Parser)]
#[command(version, allow_negative_numbers = true)]
pub struct Cli {
    #[command(subcommand)]
    pub tool: Option<Tool>,
    #[command(flatten)]
    pub run: RunFlags,
    /// Watch a bot play: idle, novice, regular or expert
    #[arg(long, value_name = "NAME")]
    pub bot: Option<Skill>,
    /// Play the game that this scene, prefab or .ui file belongs to, as the editor's Play does
    #[arg(long, value_name = "FILE")]
    pub override_scene: Option<PathBuf>,
    /// Keep the profile, the saved run and replays here
    #[arg(long, value_name = "DIR", global = true)]
    pub save_dir: Option<PathBuf>,
    /// Read the game's data from this folder
    #[arg(long, value_name = "DIR", global = true)]
    pub data: Option<PathBuf>,
}

#[derive(Subcommand)]
pub enum Tool {
    /// Play with no window, and print the last state
    Simulate(Simulation),
    /// Watch a replay, or check it
    Replay {
        file: PathBuf,
        /// Check it with no window, and print the last state
        #[arg(long)]
        verify: bool,
    },
    /// List every tunable as: Node.field = value  # tooltip
    Fields {
        #[arg(long)]
        game: String,
        /// List this level's
        #[arg(long, value_name = "NAME")]
        level: Option<String>,
        /// Change a field first
        #[arg(long, value_name = "Node.field=value")]
        set: Vec<String>,
        /// Print the field reference of the docs instead
        #[arg(long)]
        markdown: bool,
    },
    /// Print the names of a game's levels, enemies and other content, as JSON
    Content {
        #[arg(long)]
        game: String,
        /// List this level's content
        #[arg(long, value_name = "NAME")]
        level: Option<String>,
    },
    /// Find faults in the data, and warn of all in it that does not play
    Check,
    /// Copy the data files that the games use into a new folder
    Pack {
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
    /// Check the data, and make a web site or a folder that plays of it
    Export(Export),
    /// Serve an exported site to this machine
    Serve { folder: PathBuf },
    /// Draw a scene, prefab or model file
    Shot(Shot),
    /// Have the bots play many seeds, and write a report
    Balance(Study),
    /// Write every sound as GAME-NAME.wav
    Audio {
        #[arg(long, value_name = "DIR")]
        out: PathBuf,
    },
    /// Run a benchmark beside its baseline
    Bench(Bench),
}

#[derive(Args, Default, PartialEq)]
pub struct RunFlags {
    #[arg(long, help = format!("Go straight into a game: {}", arcade::games().join(", ")))]
    pub game: Option<String>,
    /// The same seed and input give the same run
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Start at this wave
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    pub wave: Option<u32>,
    /// Play this level; `content` lists them
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
    /// Play as this hero, locked or not; the run counts as practice
    #[arg(long, value_name = "NAME")]
    pub hero: Option<String>,
    /// Start with this weapon, passive or evolution; RANK may be `top`; the run counts as practice
    #[arg(long, value_name = "NAME[:RANK]")]
    pub give: Vec<String>,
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

#[derive(Args)]
#[command(allow_negative_numbers = true, group = clap::ArgGroup::new("player").required(true).args(["bot", "inputs"]))]
pub struct Simulation {
    #[command(flatten)]
    pub run: RunFlags,
    /// idle, novice, regular or expert
    #[arg(long, value_name = "NAME")]
    pub bot: Option<Skill>,
    /// A JSON list of steps, such as [{"ticks": 60, "move": [1, 0], "hold": ["bite"]}]
    #[arg(long, value_name = "FILE")]
    pub inputs: Option<PathBuf>,
    /// Stop after this many ticks; there are 60 in a second [default: 48 hours' worth]
    #[arg(long, value_name = "N")]
    pub ticks: Option<u64>,
}

#[derive(Args)]
#[command(group = clap::ArgGroup::new("host").required(true).args(["web", "desktop"]))]
pub struct Export {
    /// Write a site here
    #[arg(long, value_name = "DIR")]
    pub web: Option<PathBuf>,
    /// Write the game for this system here
    #[arg(long, value_name = "DIR")]
    pub desktop: Option<PathBuf>,
    /// Ship this game alone, with no launcher
    #[arg(long)]
    pub game: Option<String>,
}

#[derive(Args)]
pub struct Study {
    #[arg(long)]
    pub game: String,
    #[arg(long, value_name = "NAME")]
    pub level: Option<String>,
    /// Where index.html and the replays go
    #[arg(long, value_name = "DIR")]
    pub out: PathBuf,
    /// Draw this earlier report's numbers beside the new ones
    #[arg(long, value_name = "DIR")]
    pub against: Option<PathBuf>,
    /// Seeds for each bot to play
    #[arg(long, value_name = "N", default_value = "12")]
    pub runs: NonZeroU32,
    /// Change a field for this report
    #[arg(long, value_name = "Node.field=value")]
    pub set: Vec<String>,
}

#[derive(Args)]
#[command(allow_negative_numbers = true)]
pub struct Shot {
    /// An .rgs, .gltf, .glb or .fbx file, anywhere
    pub file: PathBuf,
    #[arg(long, value_name = "PNG")]
    pub out: PathBuf,
    /// How far into its first animation
    #[arg(long, value_name = "S", default_value = "0")]
    pub seconds: f32,
    /// In pixels
    #[arg(long, value_name = "WxH", default_value = "512x512", value_parser = size)]
    pub size: [u32; 2],
}

fn size(text: &str) -> Result<[u32; 2]> {
    let sides =
        text.split_once(['x', 'X', '×']).map(|(width, height)| (width.trim().parse(), height.trim().parse()));
    let Some((Ok(width), Ok(height))) = sides else { bail!("write it as in 640x360") };
    Ok([width, height])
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
    /// The busiest scene in a window, against the stock pipeline
    Frame,
    /// Survivors with 1,000 to 50,000 enemies, against a scripted node for each
    Horde,
    /// A frame at the quality that the default options come to, against one with no smoothing
    Quality,
    /// A tick and its vertices with 100,000 enemies, against 10,000
    Scale,
    /// The expert on the hardest wave with no window, against real time
    Simulate,
    /// The sound's delay, loudness and synthesis
    Sound,
}

impl Cli {
    /// Flags before a command would otherwise be dropped without a word.
    pub fn refuse_misplaced_flags(&self) -> Result<()> {
        let has_play_flags =
            self.run != RunFlags::default() || self.bot.is_some() || self.override_scene.is_some();
        ensure!(
            self.tool.is_none() || !has_play_flags,
            "flags such as --game go after the command, not before it"
        );
        Ok(())
    }
}

impl RunFlags {
    pub fn setup(&self) -> Setup {
        let mut setup = Setup::new(self.game.as_deref().unwrap_or(arcade::games()[0]));
        setup.seed = self.seed.unwrap_or(setup.seed);
        setup.wave = self.wave.unwrap_or(setup.wave);
        setup.sets.clone_from(&self.set);
        (setup.level, setup.hero, setup.give) = (self.level.clone(), self.hero.clone(), self.give.clone());
        setup
    }

    pub fn open_trace(&self) -> Result<Option<Trace>> {
        let Some(path) = &self.trace else { return Ok(None) };
        let out: Box<dyn Write> = match path.to_str() {
            Some("-") => Box::new(std::io::stdout()),
            _ => Box::new(
                File::create(path)
                    .with_context(|| format!("cannot write the trace to {}", path.display()))?,
            ),
        };
        Ok(Some(Trace::new(out, self.every.unwrap_or(NonZeroU64::MIN))))
    }

    /// Checked now, so that a long run is not lost to a mistyped folder.
    pub fn record_path(&self) -> Result<Option<PathBuf>> {
        if let Some(path) = &self.record {
            let is_usable =
                !path.is_dir() && std::path::absolute(path)?.parent().is_some_and(|folder| folder.is_dir());
            ensure!(
                is_usable,
                "cannot record to {}: it must be a file in a folder that exists",
                path.display()
            );
        }
        Ok(self.record.clone())
    }
}
