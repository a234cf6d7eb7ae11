//! How Play starts a level: from which wave or time, as whom, with what, and who plays.

use arcade::{Skill, view::clock_time};

#[derive(Clone, PartialEq)]
pub struct Options {
    pub wave: u32,
    pub seconds: u32,
    /// With none, it is the one that the player last chose in the game.
    pub character: Option<String>,
    pub gifts: Vec<Gift>,
    pub is_unhurt: bool,
    pub bot: Option<Skill>,
}

/// Something that the character starts with.
#[derive(Clone, PartialEq)]
pub struct Gift {
    pub name: String,
    pub is_top_rank: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self {
            wave: 1,
            seconds: 0,
            character: None,
            gifts: Vec::new(),
            is_unhurt: false,
            bot: None,
        }
    }
}

impl Options {
    /// The executor's flags.
    pub fn flags(&self) -> Vec<String> {
        let mut flags = Vec::new();
        if self.wave > 1 {
            flags.push(format!("--wave={}", self.wave));
        }
        if self.seconds > 0 {
            flags.push(format!("--time={}", self.seconds));
        }
        if let Some(character) = &self.character {
            flags.push(format!("--hero={character}"));
        }
        for Gift { name, is_top_rank } in &self.gifts {
            let rank = if *is_top_rank { "top" } else { "1" };
            flags.push(format!("--give={name}:{rank}"));
        }
        if self.is_unhurt {
            flags.push("--unhurt".into());
        }
        if let Some(skill) = self.bot {
            flags.push(format!("--bot={skill}"));
        }
        flags
    }

    /// A few words for the button beside Play, so that no option is left on unawares.
    pub fn summary(&self) -> String {
        let mut words = Vec::new();
        if self.wave > 1 {
            words.push(format!("wave {}", self.wave));
        }
        if self.seconds > 0 {
            words.push(clock_time(self.seconds.into()));
        }
        words.extend(self.character.clone());
        match &self.gifts[..] {
            [] => {}
            [only] => words.push(only.name.clone()),
            many => words.push(format!("{} things", many.len())),
        }
        if self.is_unhurt {
            words.push("unhurt".into());
        }
        if let Some(skill) = self.bot {
            words.push(format!("{skill} bot"));
        }

        if words.is_empty() {
            return "Play from the start".into();
        }
        format!("Play: {}", words.join(", "))
    }
}
