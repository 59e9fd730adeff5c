//! Keeps all parallel work in rayon's pool.
//!
//! Candle has a pool of its own for elementwise ops, whose callers spin until its workers report back. While rayon
//! keeps every core busy they spin for whole time slices. Only the environment can switch that pool off.

#![allow(unsafe_code)]

ctor::declarative::ctor! {
    #[ctor(unsafe)]
    fn switch_off_candles_pool() {
        // SAFETY: this runs before `main`, while the process has one thread.
        unsafe { std::env::set_var("CANDLE_NUM_THREADS", "1") }
    }
}
