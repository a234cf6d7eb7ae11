//! Sums up a list of figures as its least, its median and its most.

/// With no figures, all three are 0.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Spread {
    pub least: f64,
    pub median: f64,
    pub most: f64,
}

impl Spread {
    pub fn of(values: impl IntoIterator<Item = f64>) -> Self {
        let mut values = Vec::from_iter(values);
        if values.is_empty() {
            return Self::default();
        }
        values.sort_by(f64::total_cmp);

        // With an odd count, the two middle values are the same one.
        let last = values.len() - 1;
        let lower_middle = values[last / 2];
        let upper_middle = values[values.len() / 2];
        Self {
            least: values[0],
            median: (lower_middle + upper_middle) / 2.0,
            most: values[last],
        }
    }
}
