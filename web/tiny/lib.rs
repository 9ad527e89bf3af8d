//! `is_valid` and `is_solved` as a module that is small enough for any app.
//!
//! It includes their source and does not link the library, since `std`'s handling of a panic alone
//! would be several times its size. `web/package/src/quick.ts` is its host.
#![cfg(any(target_family = "wasm", clippy))]
#![cfg_attr(target_family = "wasm", no_std)]

#[allow(dead_code)]
#[path = "../../src/model/box_shape.rs"]
mod model;
#[path = "../../src/quick.rs"]
mod quick;

const LARGEST: usize = *model::SIZES.end();

/// The host writes a grid here, row after row.
static mut CELLS: [u8; LARGEST * LARGEST] = [0; LARGEST * LARGEST];

// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn cells() -> *mut u8 {
    (&raw mut CELLS).cast()
}

/// Whether the grid in the cells is valid or, with `must_be_full`, solved.
// SAFETY: nothing else in the module has this name.
#[unsafe(no_mangle)]
extern "C" fn passes(size: usize, must_be_full: bool) -> bool {
    // SAFETY: there is one thread, and the host writes only between calls.
    let cells = unsafe { &*cells().cast::<[u8; LARGEST * LARGEST]>() };
    match size {
        // With its shape known, the usual grid is checked with no loop.
        9 => rows_pass(&cells.as_chunks::<9>().0[..9], must_be_full),
        1..=LARGEST => {
            let rows: [_; LARGEST] = core::array::from_fn(|row| &cells[row * size..][..size]);
            rows_pass(&rows[..size], must_be_full)
        }
        _ => false,
    }
}

fn rows_pass(rows: &[impl AsRef<[u8]>], must_be_full: bool) -> bool {
    if must_be_full { quick::is_solved(rows) } else { quick::is_valid(rows) }
}

#[cfg(target_family = "wasm")]
#[panic_handler]
fn panic(_: &core::panic::PanicInfo) -> ! {
    core::arch::wasm32::unreachable()
}
