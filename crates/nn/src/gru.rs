use std::cell::OnceCell;

use candle_core::{Result, Shape, Tensor};
use rten_gemm::{
    GemmInputB::{Packed, Unpacked},
    GemmOptions,
};
use rten_simd::SimdUnaryOp;
use rten_vecmath::{Sigmoid, Tanh};

use crate::{
    Dropout, FrozenLinear, Init, Linear, Op, Precision, Runs, Then, Weights,
    matmul::{add_scaled, column_sums, matrix, multiply, pack, product},
    op::{Backward, Input},
    runs::inverse,
};

/// Stacked bidirectional GRU layers. A row of output is the forward state, then the backward one.
pub struct BiGru(Vec<Layer>);

struct Layer {
    input: Linear,
    recurrent: Tensor,
    candidate_bias: Tensor,
    fast: Option<[FrozenLinear; 2]>,
}

impl BiGru {
    /// `units` counts one direction.
    pub fn new(weights: &mut Weights, name: &str, inputs: usize, units: usize, layers: usize) -> Result<Self> {
        let layer = |depth| {
            let (name, inputs) = (format!("{name}.{depth}"), if depth == 0 { inputs } else { 2 * units });
            let input = Linear::new(weights, &format!("{name}.input"), inputs, 6 * units)?;
            let recurrent =
                weights.get(&format!("{name}.recurrent"), &[2, units, 3 * units], Init::for_inputs(units))?;
            let fast = |direction| {
                let weight = recurrent.get(direction)?;
                FrozenLinear::new(weight.t()?, weight.get(0)?.zeros_like()?, Then::Nothing, Precision::Fast)
            };
            Ok(Layer {
                fast: if weights.precision == Precision::Fast { Some([fast(0)?, fast(1)?]) } else { None },
                input,
                recurrent,
                candidate_bias: weights.get(&format!("{name}.candidate_bias"), &[2, units], Init::ZERO)?,
            })
        };
        (0..layers).map(layer).collect::<Result<_>>().map(Self)
    }

    /// Dropout falls on the input and on each layer's output.
    pub fn forward(&self, rows: &Tensor, runs: &Runs, dropout: &mut Dropout) -> Result<Tensor> {
        self.0.iter().try_fold(dropout.apply(rows)?, |rows, layer| {
            let gates = layer.input.forward(&rows)?;
            let scan = GruScan { runs: runs.clone(), fast: layer.fast.clone() };
            dropout.apply(&scan.apply([&gates, &layer.recurrent, &layer.candidate_bias])?)
        })
    }
}

/// The recurrence of one layer, in both directions. A row of its input holds each direction's reset, update and
/// candidate terms.
#[derive(Clone)]
pub struct GruScan {
    runs: Runs,
    /// In prediction, each direction's recurrent weight in 8 bits.
    fast: Option<[FrozenLinear; 2]>,
}

/// One direction's scan. All but `order` is in the order of the scan.
pub struct Trace {
    order: Vec<usize>,
    steps: Runs,
    states: Vec<f32>,
    /// In training, the reset gate, the update gate, and the candidate's recurrent term.
    gates: Vec<f32>,
    candidates: Vec<f32>,
}

impl GruScan {
    pub fn new(runs: Runs) -> Self {
        Self { runs, fast: None }
    }

    fn scan(&self, direction: usize, inputs @ [input, recurrent, bias]: [Input; 3]) -> Trace {
        let (units, learns) = (bias.width(), inputs.iter().any(|input| input.learns));
        let ((order, steps), packed) = (self.runs.by_step(direction == 1), OnceCell::new());
        let terms = |states: &[f32]| match &self.fast {
            Some(fast) => fast[direction].0.product(states, Then::Nothing),
            None => {
                let recurrent = packed.get_or_init(|| pack(recurrent_matrix(recurrent, direction)));
                product(matrix(states, units), Packed(recurrent), None)
            }
        };
        let (mut states, mut candidate) = (vec![0.; order.len() * units], vec![0.; units]);
        let [mut all_gates, mut candidates] =
            [3, 1].map(|parts| Vec::with_capacity(usize::from(learns) * parts * states.len()));
        let at_rest = vec![0.; steps.iter().next().map_or(0, |first| first.len()) * units];
        let mut earlier = 0;
        for (step, places) in steps.iter().enumerate() {
            let (past, states) = states.split_at_mut(places.start * units);
            let before = if step == 0 { &at_rest } else { &past[earlier * units..][..places.len() * units] };
            let mut gates = terms(before);
            for (index, gates) in gates.chunks_mut(3 * units).enumerate() {
                let given = &input.row(order[places.start + index])[direction * 3 * units..][..3 * units];
                let (switches, term) = gates.split_at_mut(2 * units);
                add_scaled(switches, 1., given);
                Sigmoid {}.map_mut(switches);
                add_scaled(term, 1., bias.row(direction));
                let (reset, update) = switches.split_at(units);
                for (((candidate, given), reset), term) in
                    candidate.iter_mut().zip(&given[2 * units..]).zip(reset).zip(term)
                {
                    *candidate = given + reset * *term;
                }
                Tanh {}.map_mut(&mut candidate);
                let (state, before) = (&mut states[index * units..][..units], &before[index * units..][..units]);
                for (((state, before), update), candidate) in state.iter_mut().zip(before).zip(update).zip(&candidate) {
                    *state = candidate + update * (before - candidate);
                }
                if learns {
                    all_gates.extend_from_slice(gates);
                    candidates.extend_from_slice(&candidate);
                }
            }
            earlier = places.start;
        }
        Trace { order, steps, states, gates: all_gates, candidates }
    }
}

fn recurrent_matrix(recurrent: Input<'_>, direction: usize) -> rten_tensor::Matrix<'_> {
    let size = recurrent.values.len() / 2;
    matrix(&recurrent.values[direction * size..][..size], recurrent.width())
}

impl Trace {
    /// The gradients of this direction's input (in the order of the scan), recurrent weight and bias.
    fn rewind(&self, direction: usize, recurrent: Input, gradient: &[f32]) -> [Vec<f32>; 3] {
        let units = recurrent.dims[1];
        let transposed = pack(recurrent_matrix(recurrent, direction).transposed());
        let [mut of_input, mut of_gates, mut befores] =
            [3, 3, 1].map(|parts| vec![0.; self.order.len() * parts * units]);
        let mut carried = vec![0.; self.steps.iter().next().map_or(0, |first| first.len()) * units];
        for step in (0..self.steps.iter().len()).rev() {
            let places = self.steps.get(step);
            let carried = &mut carried[..places.len() * units];
            if step > 0 {
                let earlier = &self.states[self.steps.get(step - 1).start * units..][..carried.len()];
                befores[places.start * units..][..carried.len()].copy_from_slice(earlier);
            }
            for (place, carried) in places.clone().zip(carried.chunks_exact_mut(units)) {
                add_scaled(carried, 1., &gradient[(self.order[place] * 2 + direction) * units..][..units]);
                let [reset, update, term] = [0, 1, 2].map(|part| &self.gates[(place * 3 + part) * units..][..units]);
                let [candidate, before] = [&self.candidates, &befores].map(|rows| &rows[place * units..][..units]);
                let of_input = &mut of_input[place * 3 * units..][..3 * units];
                let (of_reset, rest) = of_input.split_at_mut(units);
                let (of_update, of_candidate) = rest.split_at_mut(units);
                let (of_switches, of_term) = of_gates[place * 3 * units..][..3 * units].split_at_mut(2 * units);
                for unit in 0..units {
                    let (above, reset, update, candidate) = (carried[unit], reset[unit], update[unit], candidate[unit]);
                    of_candidate[unit] = above * (1. - update) * (1. - candidate * candidate);
                    of_update[unit] = above * (before[unit] - candidate) * update * (1. - update);
                    of_term[unit] = of_candidate[unit] * reset;
                    of_reset[unit] = of_term[unit] * term[unit] * (1. - reset);
                    carried[unit] = above * update;
                }
                of_switches.copy_from_slice(&of_input[..2 * units]);
            }
            let of_gates = matrix(&of_gates[places.start * 3 * units..places.end * 3 * units], 3 * units);
            multiply(carried, of_gates, Packed(&transposed), GemmOptions { beta: 1., ..Default::default() });
        }
        let of_weight = product(matrix(&befores, units).transposed(), Unpacked(matrix(&of_gates, 3 * units)), None);
        let of_bias = column_sums(of_gates.chunks(3 * units).map(|row| &row[2 * units..]), units);
        [of_input, of_weight, of_bias]
    }
}

/// Puts both directions' rows back in the order of the text, side by side.
fn side_by_side(traces: &[Trace; 2], scanned: [&[f32]; 2], width: usize) -> Vec<f32> {
    let places = [inverse(&traces[0].order), inverse(&traces[1].order)];
    let mut rows = Vec::with_capacity(2 * scanned[0].len());
    for (forward, backward) in places[0].iter().zip(&places[1]) {
        rows.extend_from_slice(&scanned[0][forward * width..][..width]);
        rows.extend_from_slice(&scanned[1][backward * width..][..width]);
    }
    rows
}

impl Op<3> for GruScan {
    type Saved = Option<[Trace; 2]>;

    fn twin(&self, [input, recurrent, bias]: [&Tensor; 3]) -> Result<Tensor> {
        let units = bias.dim(1)?;
        let sigmoid = |values: Tensor| (values * 0.5)?.tanh()?.affine(0.5, 0.5);
        let scan = |direction: usize| {
            let (recurrent, bias) = (recurrent.get(direction)?, bias.get(direction)?);
            self.runs.scan(&input.narrow(1, direction * 3 * units, 3 * units)?, direction == 1, |before, given| {
                let given = given.chunk(3, 1)?;
                let before = before.map_or_else(|| given[0].zeros_like(), Ok)?;
                let terms = before.matmul(&recurrent)?.chunk(3, 1)?;
                let (reset, update) = (sigmoid((&given[0] + &terms[0])?)?, sigmoid((&given[1] + &terms[1])?)?);
                let candidate = (&given[2] + reset * terms[2].broadcast_add(&bias)?)?.tanh()?;
                &candidate + update * (before - &candidate)?
            })
        };
        Tensor::cat(&[scan(0)?, scan(1)?], 1)
    }

    fn forward(&self, inputs: [Input; 3]) -> (Vec<f32>, Shape, Self::Saved) {
        let units = inputs[2].width();
        let traces: [Trace; 2] = rayon::join(|| self.scan(0, inputs), || self.scan(1, inputs)).into();
        let output = side_by_side(&traces, [&traces[0].states, &traces[1].states], units);
        (output, (self.runs.rows(), 2 * units).into(), inputs.iter().any(|input| input.learns).then_some(traces))
    }

    const BACKWARD: Option<Backward<Self, 3>> = Some(|_, [_, recurrent, _], traces, gradient| {
        let Some(traces) = traces else { return [None, None, None] };
        let rewind = |direction: usize| traces[direction].rewind(direction, recurrent, gradient);
        let ([input, weight, bias], [input_back, weight_back, bias_back]) = rayon::join(|| rewind(0), || rewind(1));
        let of_input = side_by_side(traces, [&input, &input_back], recurrent.width());
        [of_input, [weight, weight_back].concat(), [bias, bias_back].concat()].map(Some)
    });
}
