//! Cloning into memory that is already there, which is what makes a rollback cheap.

/// Implements `Clone` for a large state, so that [`Run::copy_from`](crate::Run::copy_from) reuses its lists.
/// A derived `Clone` makes them all anew. Fields after the semicolon are only room to work in, and are not copied.
///
/// ```
/// use arcade::rules::*;
///
/// struct Swarm {
///     bees: Vec<[f32; 2]>,
///     honey: u32,
///     scratch: Vec<usize>,
/// }
///
/// clone_in_place!(Swarm { bees, honey; scratch });
/// ```
#[macro_export]
macro_rules! clone_in_place {
    ($type:ident { $($field:ident),+ $(,)? $(; $($room:ident),+)? }) => {
        impl Clone for $type {
            fn clone(&self) -> Self {
                Self {
                    $($field: Clone::clone(&self.$field),)+
                    $($($room: Default::default(),)+)?
                }
            }

            fn clone_from(&mut self, source: &Self) {
                $(Clone::clone_from(&mut self.$field, &source.$field);)+
            }
        }
    };
}

pub use clone_in_place;
