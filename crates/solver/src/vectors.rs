//! Runs hot code with the processor's wide vector instructions, if it has them.
//!
//! Only the width changes: no sum is reordered and no multiply is fused, so the results have the same bits.

/// Calls `work`, which is compiled a second time for AVX2. What it calls must be inlined to gain by that.
#[inline(always)]
#[allow(unsafe_code, reason = "only so can the instructions be chosen at run time")]
pub fn widest<R>(allowed: bool, work: impl FnOnce() -> R) -> R {
    #[cfg(target_arch = "x86_64")]
    if allowed
        && is_x86_feature_detected!("avx2")
        && is_x86_feature_detected!("popcnt")
        && is_x86_feature_detected!("bmi1")
        && is_x86_feature_detected!("bmi2")
    {
        #[target_feature(enable = "avx2,popcnt,bmi1,bmi2")]
        fn wide<R>(work: impl FnOnce() -> R) -> R {
            work()
        }
        // SAFETY: the processor has all four features.
        return unsafe { wide(work) };
    }
    let _ = allowed;
    work()
}
