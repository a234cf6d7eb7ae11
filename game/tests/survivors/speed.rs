//! What keeps a big horde fast, as far as that shows without a clock.

use std::{
    alloc::{GlobalAlloc, Layout, System},
    cell::Cell,
};

use game::bench::horde::{arm_for_massacre, crowded};

use super::meadow::*;

thread_local! {
    static ALLOCATIONS: Cell<u64> = const { Cell::new(0) };
}

struct Counting;

#[global_allocator]
static ALLOCATOR: Counting = Counting;

// SAFETY: every call goes on to the system's allocator unchanged.
unsafe impl GlobalAlloc for Counting {
    unsafe fn alloc(&self, layout: Layout) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.alloc(layout) }
    }

    unsafe fn realloc(&self, block: *mut u8, layout: Layout, size: usize) -> *mut u8 {
        ALLOCATIONS.set(ALLOCATIONS.get() + 1);
        unsafe { System.realloc(block, layout, size) }
    }

    unsafe fn dealloc(&self, block: *mut u8, layout: Layout) {
        unsafe { System.dealloc(block, layout) }
    }
}

fn allocations(work: impl FnOnce()) -> u64 {
    let before = ALLOCATIONS.get();
    work();
    ALLOCATIONS.get() - before
}

#[test]
fn a_steady_tick_allocates_nothing_even_as_thousands_die_and_are_replaced() {
    let mut meadow = Meadow {
        run: crowded(support::library(), 10_000).unwrap(),
    };
    assert!(
        allocations(|| drop(meadow.run.state())) > 0,
        "the counter works"
    );
    let fighting = walk(1.0, 0.3)
        .holding(DASH, true)
        .holding(SLOW, true)
        .holding(SHIELD, true);
    assert_eq!(allocations(|| meadow.play(300, fighting)), 0);
    arm_for_massacre(meadow.script(), 25.0);
    assert_eq!(allocations(|| meadow.play(100, fighting)), 0);
    assert!(meadow.run.progress().score > 5_000);
}

#[test]
fn an_enemy_costs_at_most_256_bytes() {
    for enemies in [1_000, 10_000] {
        let run = crowded(support::library(), enemies).unwrap();
        let horde = world(&run).horde;
        assert!(horde.state.crowd.alive().count() * 100 >= enemies as usize * 98);
        assert!(
            horde.bytes() <= 256 * enemies as usize,
            "{} bytes",
            horde.bytes()
        );
    }
}
