//! State that lasts for one run of a door.

/// Declares the function `$with`, which lends the run's one `$type`. In the simulator each thread is a run of its own.
macro_rules! per_run {
    (fn $with:ident: $type:ty = $value:expr;) => {
        #[cfg(not(feature = "std"))]
        fn $with<T>(work: impl FnOnce(&$type) -> T) -> T {
            static VALUE: $type = $value;
            work(&VALUE)
        }

        #[cfg(feature = "std")]
        fn $with<T>(work: impl FnOnce(&$type) -> T) -> T {
            extern crate std;
            std::thread_local!(static VALUE: $type = const { $value });
            VALUE.with(work)
        }
    };
}
pub(crate) use per_run;
