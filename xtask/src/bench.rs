#[derive(Clone, Copy, clap::ValueEnum)]
pub enum Group { A }
pub fn run(_: &xshell::Shell, _: &[Group]) -> anyhow::Result<()> { Ok(()) }
