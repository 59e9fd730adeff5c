//! How the cost of the scans' twins, which a GPU runs, grows with a sentence's length.

use anyhow::Result;
use candle_core::{Device, Tensor, Var};
use longarc_nn::{
    GruScan, Op, Runs,
    crf::{LogPartition, Paths},
};

use crate::{median_of_three, row, timed};

const SENTENCES: usize = 8;

pub fn growth(device: &Device) -> Result<()> {
    for length in [40, 400] {
        let (runs, rows) = (Runs::of_lengths([length; SENTENCES]), length * SENTENCES);
        let gru = milliseconds(GruScan::new(runs.clone()), [&[rows, 1200], &[2, 200, 600], &[2, 200]], device)?;
        row(&format!("Bi-GRU twin, forward and backward, {length} words long"), "ms", gru, None);
        let paths = runs.iter().flat_map(|rows| (0..5).map(move |label| Paths::all(rows.clone(), label)));
        let crf = milliseconds(LogPartition(paths.collect()), [&[rows, 15], &[5, 3, 3]], device)?;
        row(&format!("CRF twin, forward and backward, {length} words long"), "ms", crf, None);
    }
    Ok(())
}

fn milliseconds<const N: usize>(op: impl Op<N>, shapes: [&[usize]; N], device: &Device) -> Result<f64> {
    let inputs = shapes.iter().map(|&shape| Var::rand(-0.1f32, 0.1, shape, device)).collect::<Result<Vec<_>, _>>()?;
    let inputs: [&Tensor; N] = std::array::from_fn(|at| inputs[at].as_tensor());
    let pass = || Ok(op.twin(inputs)?.sum_all()?.backward().and_then(|_| device.synchronize())?);
    median_of_three(|| Ok(1000. * timed(pass)?.0))
}
