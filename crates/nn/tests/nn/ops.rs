//! Every kernel against its twin on each device, and every gradient against finite differences.

use candle_core::{Device, Tensor, Var};
use longarc_nn::{
    Adapter, AddNorm, Affine, Attention, BiGru, Blocks, Dropout, Edges, FrozenLinear, GruScan, Op, PairDots, Precision,
    Runs, Then, Thinning, Weights,
    crf::{LogPartition, Paths, Posterior},
};

use crate::{assert_close, devices, flat, random};

fn check<const N: usize, O: Op<N>>(op: impl Fn() -> O, shapes: [&[usize]; N]) {
    let inputs: [Tensor; N] = std::array::from_fn(|at| random(shapes[at], at as u64));
    let output = op().apply(inputs.each_ref()).unwrap();
    let probe = random(output.dims(), 99);
    let loss = |output: Tensor| (probe.to_device(output.device()).unwrap() * output).unwrap().sum_all().unwrap();
    let variables = inputs.each_ref().map(|input| Var::from_tensor(input).unwrap());
    let fused = loss(op().apply(variables.each_ref().map(Var::as_tensor)).unwrap()).backward().unwrap();
    for device in devices() {
        let moved = inputs.each_ref().map(|input| Var::from_tensor(&input.to_device(&device).unwrap()).unwrap());
        let plain = op().twin(moved.each_ref().map(Var::as_tensor)).unwrap();
        assert_eq!(plain.dims(), output.dims());
        assert_close(&flat(&plain), &flat(&output), 1e-4);
        let plain = loss(plain).backward().unwrap();
        for (moved, variable) in moved.iter().zip(&variables) {
            assert_close(&flat(plain.get(moved).unwrap()), &flat(fused.get(variable).unwrap()), 1e-3);
        }
    }
    for (at, variable) in variables.iter().enumerate() {
        let gradient = flat(fused.get(variable).unwrap());
        let nudged = |element: usize, by: f32| {
            let (mut inputs, mut values) = (inputs.clone(), flat(variable));
            values[element] += by;
            inputs[at] = Tensor::from_vec(values, shapes[at], &Device::Cpu).unwrap();
            flat(&loss(op().apply(inputs.each_ref()).unwrap()))[0]
        };
        let slopes: Vec<f32> = (0..gradient.len()).map(|at| (nudged(at, 4e-3) - nudged(at, -4e-3)) / 8e-3).collect();
        assert_close(&gradient, &slopes, 5e-3);
    }
}

fn runs() -> Runs {
    Runs::of_lengths([2, 5, 1, 3])
}

#[test]
fn affine() {
    check(|| Affine, [&[7, 5], &[5, 3], &[3]]);
    check(|| Affine, [&[1, 5], &[5, 1], &[1]]);
}

#[test]
fn frozen_linear_is_within_rounding_of_its_twin() {
    for (then, device) in [Then::Nothing, Then::Gelu].into_iter().flat_map(|then| devices().map(move |it| (then, it))) {
        let layer = FrozenLinear::new(random(&[21, 37], 7), random(&[21], 8), then, Precision::Fast).unwrap();
        let rows = Tensor::cat(&[random(&[150, 37], 1), random(&[1, 37], 1).zeros_like().unwrap()], 0).unwrap();
        let found = layer.forward(&rows).unwrap();
        let [weight, bias, moved] =
            [random(&[21, 37], 7), random(&[21], 8), rows.clone()].map(|it| it.to_device(&device).unwrap());
        let exact = FrozenLinear::new(weight, bias, then, Precision::Exact).unwrap().forward(&moved).unwrap();
        assert_close(&flat(&found), &flat(&exact), 0.08);
        assert_eq!(flat(&layer.forward(&rows.narrow(0, 70, 1).unwrap()).unwrap()), flat(&found.get(70).unwrap()));
    }
}

#[test]
fn an_adapter_is_within_rounding_of_its_twin_and_of_its_merged_layer() {
    let length = |values: &Tensor| flat(values).iter().map(|value| value * value).sum::<f32>().sqrt();
    for (then, device) in [Then::Nothing, Then::Gelu].into_iter().flat_map(|then| devices().map(move |it| (then, it))) {
        let results = |precision, device: &Device| {
            let random = |dims: &[usize], seed| (random(dims, seed) * 0.5).unwrap().to_device(device).unwrap();
            let layer = FrozenLinear::new(random(&[21, 37], 7), random(&[21], 8), then, precision).unwrap();
            let start = [("a.down".into(), random(&[16, 37], 2)), ("a.up".into(), random(&[16, 21], 3))];
            let mut weights = Weights::trainable(start.into(), 0, device);
            let (adapter, rows) = (Adapter::new(&mut weights, "a", &layer).unwrap(), random(&[70, 37], 1));
            let learning = Var::from_tensor(&rows).unwrap();
            let output = adapter.forward(&layer, &learning).unwrap();
            let gradients = (&output * random(&[70, 21], 4)).unwrap().sum_all().unwrap().backward().unwrap();
            let gradients =
                weights.variables().values().chain([&learning]).map(|it| gradients.get(it).unwrap().clone());
            let merged = adapter.merged_into(&layer).unwrap().forward(&rows).unwrap();
            [output, merged].into_iter().chain(gradients).map(|it| it.to_device(&Device::Cpu).unwrap()).collect()
        };
        let [fast, exact]: [Vec<_>; 2] = [results(Precision::Fast, &Device::Cpu), results(Precision::Exact, &device)];
        assert_close(&flat(&exact[0]), &flat(&exact[1]), 1e-4);
        for (fast, exact) in fast.iter().zip(&exact) {
            assert!(length(&(fast - exact).unwrap()) < 0.03 * length(exact));
        }
    }
}

/// Full-range weights would overflow the 16-bit sums of a processor without VNNI here.
#[test]
fn frozen_linear_does_not_saturate_at_the_extremes() {
    let ones = random(&[16, 64], 0).ones_like().unwrap();
    for sign in [1., -1.] {
        let bias = random(&[16], 0).zeros_like().unwrap();
        let layer = FrozenLinear::new((&ones * sign).unwrap(), bias, Then::Nothing, Precision::Fast).unwrap();
        assert_close(&flat(&layer.forward(&ones).unwrap()), &[64. * sign as f32; 256], 1e-5);
    }
}

#[test]
fn gru() {
    check(|| GruScan::new(runs()), [&[11, 18], &[2, 3, 9], &[2, 3]]);
}

#[test]
fn a_gru_in_8_bits_is_within_rounding_of_the_exact_one() {
    let mut weights = Weights::trainable(Default::default(), 0, &Device::Cpu);
    BiGru::new(&mut weights, "gru", 20, 24, 2).unwrap();
    let [fast, exact] = [Precision::Fast, Precision::Exact].map(|precision| {
        let mut weights = Weights::predicting(weights.snapshot().unwrap(), precision, &Device::Cpu);
        let gru = BiGru::new(&mut weights, "gru", 20, 24, 2).unwrap();
        flat(&gru.forward(&random(&[11, 20], 1), &runs(), &mut Dropout::none()).unwrap())
    });
    assert_ne!(fast, exact);
    assert_close(&fast, &exact, 0.005);
}

#[test]
fn gru_matches_candles_own_in_both_directions() {
    use candle_nn::{RNN, VarBuilder};
    let (input, recurrent, bias) = (random(&[4, 18], 1), random(&[2, 3, 9], 2), random(&[2, 3], 3));
    let output = GruScan::new(Runs::of_lengths([4])).apply([&input, &recurrent, &bias]).unwrap();
    for (direction, order) in [[0, 1, 2, 3], [3, 2, 1, 0]].into_iter().enumerate() {
        let weights = [
            ("weight_ih_l0", Tensor::eye(9, input.dtype(), &Device::Cpu)),
            ("weight_hh_l0", recurrent.get(direction).unwrap().t()),
            ("bias_ih_l0", Tensor::zeros(9, input.dtype(), &Device::Cpu)),
            ("bias_hh_l0", bias.get(direction).unwrap().pad_with_zeros(0, 6, 0)),
        ];
        let weights = weights.map(|(name, tensor)| (name.to_owned(), tensor.unwrap())).into();
        let weights = VarBuilder::from_tensors(weights, input.dtype(), &Device::Cpu);
        let oracle = candle_nn::gru(9, 3, Default::default(), weights).unwrap();
        let mut state = oracle.zero_state(1).unwrap();
        for row in order {
            let part = |rows: &Tensor| rows.narrow(0, row, 1).unwrap().chunk(2, 1).unwrap()[direction].clone();
            state = oracle.step(&part(&input).contiguous().unwrap(), &state).unwrap();
            assert_close(&flat(&part(&output)), &flat(state.h()), 1e-5);
        }
    }
}

#[test]
fn crf() {
    let mut sets: Vec<Paths> = runs().iter().enumerate().map(|(index, rows)| Paths::all(rows, index % 2)).collect();
    assert!(sets[1].require(1..3));
    sets.extend(sets[3].without(0..2));
    check(|| LogPartition(sets.clone()), [&[11, 6], &[2, 3, 3]]);
}

#[test]
fn posterior() {
    check(|| Posterior(runs()), [&[11, 6], &[2, 3, 3]]);
}

#[test]
fn edges() {
    check(|| Edges::gathering([vec![0, 3], vec![], vec![3, 3, 1]]), [&[4, 19], &[5]]);
}

#[test]
fn blocks() {
    check(|| Blocks { width: 3, cells: vec![(0, 1), (0, 3), (2, 0), (2, 1), (3, 2)] }, [&[4, 5], &[5, 12], &[12]]);
}

#[test]
fn pair_dots() {
    check(|| PairDots(vec![(0, 1), (2, 1), (0, 0), (0, 1)]), [&[3, 36], &[2, 17]]);
}

#[test]
fn attention() {
    check(|| Attention { runs: runs(), heads: 2 }, [&[11, 18]]);
}

#[test]
fn add_norm() {
    check(|| AddNorm { epsilon: 1e-5 }, [&[3, 7], &[3, 7], &[2, 7]]);
}

#[test]
fn thinning() {
    for relu in [false, true] {
        check(|| Thinning { draws: vec![0, 63, 64, 255, 200, 100], least: 64, relu }, [&[2, 3]]);
    }
}
