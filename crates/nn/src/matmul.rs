//! Arithmetic on slices, for the kernels. The instruction set is chosen at run time.

use rten_gemm::{BiasVector, GemmExecutor, GemmInputA, GemmInputB, GemmOptions, GemmUninitOptions, PackedBMatrix};
use rten_simd::{Isa, SimdOp};
use rten_tensor::Matrix;
use rten_vecmath::ExtendInit;

use crate::op::Input;

thread_local!(static GEMM: GemmExecutor = GemmExecutor::new());

/// Rows of `width` values, one after another.
pub fn matrix(values: &[f32], width: usize) -> Matrix<'_> {
    Matrix::from_data([values.len() / width, width], values)
}

impl<'a> Input<'a> {
    pub(crate) fn matrix(&self) -> Matrix<'a> {
        matrix(self.values, self.width())
    }
}

/// Lays out a right-hand side that will be used many times.
pub fn pack(right: Matrix) -> PackedBMatrix<f32> {
    GEMM.with(|gemm| gemm.prepack_b(right))
}

/// `output = left · right`, as amended by `options`.
pub fn multiply(output: &mut [f32], left: Matrix, right: GemmInputB<f32>, options: GemmOptions<f32, f32, f32>) {
    GEMM.with(|gemm| gemm.gemm(output, GemmInputA::Unpacked(left), right, options)).expect("the shapes agree");
}

pub fn product(left: Matrix, right: GemmInputB<f32>, bias: Option<&[f32]>) -> Vec<f32> {
    let left = GemmInputA::Unpacked(left);
    let (size, bias) = (left.rows() * right.cols(), bias.map(BiasVector::Row));
    let mut output = Vec::with_capacity(size);
    output.extend_init(|space| {
        let options = GemmUninitOptions { bias, ..Default::default() };
        GEMM.with(|gemm| gemm.gemm_uninit(&mut space[..size], left, right, options)).expect("the shapes agree")
    });
    output
}

pub fn add_scaled(sum: &mut [f32], scale: f32, values: &[f32]) {
    for (sum, value) in sum.iter_mut().zip(values) {
        *sum += scale * value;
    }
}

pub fn column_sums<'a>(rows: impl Iterator<Item = &'a [f32]>, width: usize) -> Vec<f32> {
    let mut sums = vec![0.; width];
    rows.for_each(|row| add_scaled(&mut sums, 1., row));
    sums
}

pub fn dot(left: &[f32], right: &[f32]) -> f32 {
    // Separate running sums let the compiler use vector instructions.
    const LANES: usize = 16;
    let ((left, left_rest), (right, right_rest)) = (left.as_chunks::<LANES>(), right.as_chunks::<LANES>());
    let mut sums = [0.; LANES];
    for (left, right) in left.iter().zip(right) {
        for lane in 0..LANES {
            sums[lane] += left[lane] * right[lane];
        }
    }
    sums.iter().sum::<f32>() + left_rest.iter().zip(right_rest).map(|(left, right)| left * right).sum::<f32>()
}

/// Compiles a plain loop for each instruction set, and runs the one that the processor has.
#[inline(always)]
pub fn vectorised(work: impl FnOnce()) {
    struct Work<F>(F);
    impl<F: FnOnce()> SimdOp for Work<F> {
        type Output = ();

        #[inline(always)]
        fn eval<I: Isa>(self, _: I) {
            self.0()
        }
    }
    Work(work).dispatch()
}
