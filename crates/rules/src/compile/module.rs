//! Turning functions into code that can be run, and owning that code.
#![allow(unsafe_code)]

use cranelift_codegen::ir::{AbiParam, types::I64};
use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{Module, default_libcall_names};

use super::machine::Machine;
use super::{Emitted, Unsupported};

/// Every compiled function takes the machine and a list of words, and gives a word.
type Entry = unsafe extern "C" fn(*mut Machine, *mut i64) -> i64;

/// Compiled functions, numbered in the order in which they were defined.
pub(crate) struct Code {
    module: Option<JITModule>,
    entries: Vec<Entry>,
}

impl Code {
    /// Fails on a machine that Cranelift has no code generator for.
    pub(super) fn new() -> Emitted<Self> {
        let supported = cfg!(any(target_arch = "x86_64", target_arch = "aarch64"));
        let flags = [
            ("opt_level", "speed"),
            // A frame larger than a page could otherwise step over the guard page of the stack.
            ("enable_probestack", "true"),
            ("probestack_strategy", "inline"),
            ("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" }),
        ];
        let builder = supported
            .then(|| JITBuilder::with_flags(&flags, default_libcall_names()).ok())
            .flatten();
        Ok(Self { module: Some(JITModule::new(builder.ok_or(Unsupported)?)), entries: Vec::new() })
    }

    /// Adds the function whose body `build` emits.
    pub(super) fn define(
        &mut self,
        build: impl FnOnce(FunctionBuilder<'_>) -> Emitted<()>,
    ) -> Emitted<()> {
        let module = self.module.as_mut().expect("it is there until the end");
        let mut context = module.make_context();
        context.func.signature.params = vec![AbiParam::new(I64); 2];
        context.func.signature.returns = vec![AbiParam::new(I64)];
        build(FunctionBuilder::new(&mut context.func, &mut FunctionBuilderContext::new()))?;
        let id =
            module.declare_anonymous_function(&context.func.signature).map_err(|_| Unsupported)?;
        let defined = module.define_function(id, &mut context);
        debug_assert!(defined.is_ok(), "{defined:?}");
        // A system may forbid memory that can be run, and the interpreter then does the work.
        defined.map_err(|_| Unsupported)?;
        module.finalize_definitions().map_err(|_| Unsupported)?;
        // SAFETY: the function has the signature of `Entry`, in the host's C convention.
        self.entries.push(unsafe {
            std::mem::transmute::<*const u8, Entry>(module.get_finalized_function(id))
        });
        Ok(())
    }

    /// A function, which may be called for as long as this lives.
    pub(super) fn entry(&self, function: usize) -> Entry {
        self.entries[function]
    }
}

impl Drop for Code {
    fn drop(&mut self) {
        if let Some(module) = self.module.take() {
            // SAFETY: callers hold the `Code` while they run one of its entries.
            unsafe { module.free_memory() };
        }
    }
}
