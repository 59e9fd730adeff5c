use candle_core::Device;
use longarc_nn::{Adam, Init, Weights};

use crate::{assert_close, devices, flat, random};

fn descend(optimizer: fn(&Weights) -> candle_core::Result<Adam>, device: &Device) -> Vec<f32> {
    let mut weights = Weights::trainable(Default::default(), 1, device);
    let weight = weights.get("weight", &[3, 4], Init::Uniform(3.)).unwrap();
    let mut optimizer = optimizer(&weights).unwrap();
    for step in 0..200 {
        let shard = |seed| {
            (&weight - random(&[3, 4], seed).to_device(device).unwrap())
                .unwrap()
                .sqr()
                .unwrap()
                .sum_all()
                .unwrap()
                .backward()
                .unwrap()
        };
        optimizer.step(&[shard(1), shard(2)], 0.1 * (1. - step as f32 / 200.)).unwrap();
    }
    flat(&weight)
}

#[test]
fn adam_matches_its_twin_and_finds_the_minimum_over_all_shards() {
    let found = descend(Adam::new, &Device::Cpu);
    devices().for_each(|device| assert_close(&found, &descend(Adam::twin, &device), 1e-4));
    let middle = ((random(&[3, 4], 1) + random(&[3, 4], 2)).unwrap() / 2.).unwrap();
    assert_close(&found, &flat(&middle), 0.02);
}

#[test]
fn candle_starts_no_workers_of_its_own() {
    assert_eq!(candle_core::utils::barrier_pool().n_workers(), 0);
}

#[test]
fn a_gradient_that_is_not_finite_changes_nothing() {
    let mut weights = Weights::trainable(Default::default(), 1, &Device::Cpu);
    let weight = weights.get("weight", &[2], Init::Repeat(&[0., 1.])).unwrap();
    let gradients = weight.log().unwrap().sum_all().unwrap().backward().unwrap();
    assert!(!Adam::new(&weights).unwrap().step(&[gradients], 0.1).unwrap().is_finite());
    assert_eq!(flat(&weight), [0., 1.]);
}

#[test]
fn a_trainable_weight_grows_around_its_start_and_a_stored_one_must_fit() {
    let given = || [("weight".to_owned(), random(&[2, 1], 1))].into();
    let start = flat(&random(&[2, 1], 1));
    let grown = Weights::trainable(given(), 1, &Device::Cpu).get("weight", &[2, 2], Init::Repeat(&[7.])).unwrap();
    assert_eq!(flat(&grown), [start[0], 7., start[1], 7.]);
    let error = Weights::stored(given(), &Device::Cpu).get("weight", &[2, 2], Init::ZERO).unwrap_err();
    assert!(error.to_string().contains("the weight weight has the shape [2, 1], not [2, 2]"));
}
