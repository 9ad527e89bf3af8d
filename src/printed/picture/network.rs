//! The small convolutional network that reads one cell. `training/` makes its weights.
//!
//! The file holds each layer in turn: four bytes for its kernel's side, stride, padding and number
//! of channels; a scale for each channel and then a bias for each, as little-endian `f32`; and the
//! weights as `i8`, ordered by kernel row, kernel column, input channel and output channel.

use std::sync::LazyLock;

use fearless_simd::{Level, dispatch, f32x8, prelude::*};

/// The side of the input in samples, and in cells.
pub(super) const INPUT: usize = 36;
pub(super) const SPAN: f32 = 1.25;

/// Channels that are summed together, in two vectors.
const BLOCK: usize = 16;

struct Layer {
    kernel: usize,
    stride: usize,
    padding: usize,
    inputs: usize,
    /// Rounded up to whole blocks.
    channels: usize,
    biases: Vec<f32>,
    /// By block, then as in the file.
    weights: Vec<[f32; BLOCK]>,
}

static LAYERS: LazyLock<Vec<Layer>> = LazyLock::new(|| {
    let (mut rest, mut inputs, mut layers) = (&include_bytes!("weights.bin")[..], 1, Vec::new());
    while let Some((head, body)) = rest.split_first_chunk::<4>() {
        let [kernel, stride, padding, outputs] = head.map(usize::from);
        let (taps, channels) = (kernel * kernel * inputs, outputs.next_multiple_of(BLOCK));
        let (numbers, body) = body.split_at(8 * outputs);
        let numbers: Vec<f32> =
            numbers.as_chunks().0.iter().map(|it| f32::from_le_bytes(*it)).collect();
        let (scales, mut biases) = (&numbers[..outputs], numbers[outputs..].to_vec());
        biases.resize(channels, 0.0);
        let mut weights = vec![[0.0; BLOCK]; taps * channels / BLOCK];
        for (tap, row) in body.chunks_exact(outputs).take(taps).enumerate() {
            for (channel, (&weight, scale)) in row.iter().zip(scales).enumerate() {
                weights[channel / BLOCK * taps + tap][channel % BLOCK] =
                    f32::from(weight as i8) * scale;
            }
        }
        layers.push(Layer { kernel, stride, padding, inputs, channels, biases, weights });
        (rest, inputs) = (&body[taps * outputs..], outputs);
    }
    layers
});

/// The network's raw outputs for `INPUT` by `INPUT` samples.
pub(super) fn run(input: &[f32]) -> Vec<f32> {
    let level = Level::new();
    run_with(input, |layer, from, side| dispatch!(level, simd => convolve(simd, layer, from, side)))
}

fn run_with(input: &[f32], convolve: impl Fn(&Layer, &[f32], usize) -> Vec<f32>) -> Vec<f32> {
    let (mut values, mut side) = (input.to_vec(), INPUT);
    for (index, layer) in LAYERS.iter().enumerate() {
        if index > 0 {
            values.iter_mut().for_each(|it| *it = if *it > 0.0 { *it } else { 0.0 });
        }
        if layer.padding > 0 {
            let (wide, row) = (side + 2 * layer.padding, side * layer.inputs);
            let mut padded = vec![0.0; wide * wide * layer.inputs];
            for (y, from) in values.chunks_exact(row).enumerate() {
                let start = ((y + layer.padding) * wide + layer.padding) * layer.inputs;
                padded[start..][..row].copy_from_slice(from);
            }
            (values, side) = (padded, wide);
        }
        values = convolve(layer, &values, side);
        side = layer.side_after(side);
    }
    values
}

impl Layer {
    fn side_after(&self, side: usize) -> usize {
        (side - self.kernel) / self.stride + 1
    }
}

#[inline(always)]
fn convolve<S: Simd>(simd: S, layer: &Layer, from: &[f32], side: usize) -> Vec<f32> {
    if layer.side_after(side).is_multiple_of(4) {
        convolve_by::<S, 4>(simd, layer, from, side)
    } else {
        convolve_by::<S, 1>(simd, layer, from, side)
    }
}

/// Keeps the sums for `PLACES` neighbouring outputs and one block of channels in registers:
///
/// ```text
///            channels 0-7   channels 8-15
/// place 0    [ sum × 8 ]    [ sum × 8 ]     += input(place 0, tap) × weights(tap)
/// place 1    [ sum × 8 ]    [ sum × 8 ]     += input(place 1, tap) × weights(tap)
/// ```
#[inline(always)]
fn convolve_by<S: Simd, const PLACES: usize>(
    simd: S,
    layer: &Layer,
    from: &[f32],
    side: usize,
) -> Vec<f32> {
    let (after, row) = (layer.side_after(side), layer.kernel * layer.inputs);
    let mut out = vec![0.0; after * after * layer.channels];
    for (block, weights) in layer.weights.chunks_exact(row * layer.kernel).enumerate() {
        let biases = &layer.biases[block * BLOCK..][..BLOCK];
        for first in (0..after * after).step_by(PLACES) {
            let (x, y) = (first % after * layer.stride, first / after * layer.stride);
            let mut lows = [f32x8::from_slice(simd, &biases[..8]); PLACES];
            let mut highs = [f32x8::from_slice(simd, &biases[8..]); PLACES];
            for down in 0..layer.kernel {
                let weights = &weights[down * row..][..row];
                let mut inputs = [&from[..row]; PLACES];
                for (place, input) in inputs.iter_mut().enumerate() {
                    *input = &from[((y + down) * side + x + place * layer.stride) * layer.inputs..]
                        [..row];
                }
                for tap in 0..row {
                    let low = f32x8::from_slice(simd, &weights[tap][..8]);
                    let high = f32x8::from_slice(simd, &weights[tap][8..]);
                    for place in 0..PLACES {
                        let input = f32x8::splat(simd, inputs[place][tap]);
                        lows[place] = input.mul_add(low, lows[place]);
                        highs[place] = input.mul_add(high, highs[place]);
                    }
                }
            }
            for place in 0..PLACES {
                let out = &mut out[(first + place) * layer.channels + block * BLOCK..][..BLOCK];
                lows[place].store_slice(&mut out[..8]);
                highs[place].store_slice(&mut out[8..]);
            }
        }
    }
    out
}

#[cfg(test)]
mod tests {
    use super::*;

    fn convolve_plainly(layer: &Layer, from: &[f32], side: usize) -> Vec<f32> {
        let (after, row) = (layer.side_after(side), layer.kernel * layer.inputs);
        let taps = row * layer.kernel;
        let output = |at: usize| {
            let (place, channel) = (at / layer.channels, at % layer.channels);
            let (x, y) = (place % after * layer.stride, place / after * layer.stride);
            let term = |tap: usize| {
                let input = from[((y + tap / row) * side + x) * layer.inputs + tap % row];
                input * layer.weights[channel / BLOCK * taps + tap][channel % BLOCK]
            };
            layer.biases[channel] + (0..taps).map(term).sum::<f32>()
        };
        (0..after * after * layer.channels).map(output).collect()
    }

    #[test]
    fn the_vector_code_agrees_with_plain_sums() {
        let mut random = fastrand::Rng::with_seed(1);
        for level in [Level::new(), Level::baseline()] {
            let input: Vec<f32> = (0..INPUT * INPUT).map(|_| random.f32() * 4.0 - 1.0).collect();
            let fast = run_with(
                &input,
                |layer, from, side| dispatch!(level, simd => convolve(simd, layer, from, side)),
            );
            let plain = run_with(&input, convolve_plainly);
            assert!(plain.iter().any(|it| it.abs() > 0.5));
            for (fast, plain) in fast.iter().zip(plain) {
                assert!((fast - plain).abs() < 1e-3, "{fast} and {plain}");
            }
        }
    }
}
