mod crf;
mod ops;
mod training;

use candle_core::{Device, Tensor};
use longarc_nn::Random;
use rand::{Rng, SeedableRng};

/// The processor, and the GPU of this build. A build for a GPU fails where there is none.
fn devices() -> impl Iterator<Item = Device> {
    let cuda = cfg!(feature = "cuda").then(|| Device::new_cuda(0).unwrap());
    let metal = cfg!(feature = "metal").then(|| Device::new_metal(0).unwrap());
    [Some(Device::Cpu), cuda, metal].into_iter().flatten()
}

fn random(dims: &[usize], seed: u64) -> Tensor {
    let mut random = Random::seed_from_u64(seed);
    let values: Vec<f32> = (0..dims.iter().product()).map(|_| random.random_range(-1.0..1.0)).collect();
    Tensor::from_vec(values, dims, &Device::Cpu).unwrap()
}

fn flat(tensor: &Tensor) -> Vec<f32> {
    tensor.flatten_all().unwrap().to_vec1().unwrap()
}

#[track_caller]
fn assert_close(found: &[f32], expected: &[f32], tolerance: f32) {
    assert_eq!(found.len(), expected.len());
    for (index, (found, expected)) in found.iter().zip(expected).enumerate() {
        assert!((found - expected).abs() <= tolerance * expected.abs().max(1.), "at {index}: {found}, not {expected}");
    }
}
