//! Owning machine code, and running it.
#![allow(unsafe_code)]

use std::slice::from_raw_parts_mut;

use cranelift_frontend::{FunctionBuilder, FunctionBuilderContext};
use cranelift_jit::{JITBuilder, JITModule};
use cranelift_module::{FuncId, Module, default_libcall_names};
use outplay_bytecode::{Function, HELPERS, Host, Instruction, Memory, Sizes};

use crate::translate::{signature, translate};

/// The stack that a helper gets, and that a call takes beside its frame.
const HELPER_STACK: usize = 1 << 19;
const CALL_STACK: usize = 128;

/// An entry takes the context, the depth that is left, and its argument.
type Entry = unsafe extern "C" fn(*const Context, i64, i64) -> i64;

/// A helper takes the context and its operands.
type Help = unsafe extern "C" fn(*const Context, i64, i64, i64, i64) -> i64;

/// What every function is handed.
#[repr(C)]
pub(crate) struct Context {
    /// The starts of the regions, in their order.
    pub(crate) starts: [*mut u8; 3],
    pub(crate) helpers: &'static [Help; HELPERS],
    host: *mut (),
    sizes: Sizes,
}

/// Each helper has a function of its own, which saves only the registers that it needs.
///
/// # Safety
/// The `context` is that of a [`Native::run`] with a host of type `H`, which is under way.
unsafe extern "C" fn help<H: Host, const HELPER: u32>(
    context: *const Context,
    a: i64,
    b: i64,
    c: i64,
    d: i64,
) -> i64 {
    // SAFETY: the run borrows the host and the regions, which have these sizes, and its code
    // touches none of them until this returns.
    let (host, memory) = unsafe {
        let Context { starts: [words, stamps, cells], host, sizes, .. } = *context;
        let memory = Memory {
            words: from_raw_parts_mut(words.cast(), sizes.items[0]),
            stamps: from_raw_parts_mut(stamps.cast(), sizes.items[1]),
            cells: from_raw_parts_mut(cells, sizes.items[2] * sizes.cell_bytes),
            cell_bytes: sizes.cell_bytes,
        };
        (&mut *host.cast::<H>(), memory)
    };
    host.help(memory, HELPER, [a, b, c, d])
}

fn helpers<H: Host>() -> &'static [Help; HELPERS] {
    macro_rules! each {
        ($($helper:literal)*) => { const { &[$(help::<H, $helper> as Help),*] } };
    }
    each!(0 1 2 3 4 5 6 7 8 9 10 11 12 13 14 15 16 17)
}

/// Machine code, which is given back when this is dropped.
struct Owned(Option<JITModule>);

impl Drop for Owned {
    fn drop(&mut self) {
        if let Some(module) = self.0.take() {
            // SAFETY: code runs only while the `Native` that holds this is borrowed.
            unsafe { module.free_memory() };
        }
    }
}

/// One function and all that it calls, as machine code for a memory of certain sizes.
pub struct Native {
    _code: Owned,
    entry: Entry,
    sizes: Sizes,
    /// The most stack that one call takes.
    frame_bytes: usize,
    has_calls: bool,
}

impl Native {
    /// Compiles the function `entry`, which takes one argument. There is no code for a processor
    /// that Cranelift does not know, or on a system that forbids memory that can be run.
    pub fn new(functions: &[Function], entry: usize, sizes: Sizes) -> Option<Self> {
        assert_eq!(functions[entry].parameters, 1);
        cfg!(any(target_arch = "x86_64", target_arch = "aarch64")).then_some(())?;
        let flags = [
            ("opt_level", "speed"),
            // A frame larger than a page could otherwise step over the guard page of the stack.
            ("enable_probestack", "true"),
            ("probestack_strategy", "inline"),
            ("enable_verifier", if cfg!(debug_assertions) { "true" } else { "false" }),
        ];
        let mut code = Owned(None);
        let builder = JITBuilder::with_flags(&flags, default_libcall_names()).ok()?;
        let module = code.0.insert(JITModule::new(builder));

        let mut ids: Vec<Option<FuncId>> = vec![None; functions.len()];
        let (mut pending, mut reached, mut has_calls) = (vec![entry], Vec::new(), false);
        while let Some(number) = pending.pop() {
            if ids[number].is_none() {
                let signature = signature(module, 2 + functions[number].parameters);
                ids[number] = Some(module.declare_anonymous_function(&signature).ok()?);
                reached.push(number);
                for instruction in &functions[number].instructions {
                    if let Instruction::Call(_, callee, arguments) = instruction {
                        assert_eq!(arguments.len(), functions[*callee].parameters as usize);
                        pending.push(*callee);
                        has_calls = true;
                    }
                }
            }
        }

        let (mut frame_bytes, mut scratch) = (0, FunctionBuilderContext::new());
        for number in reached {
            let (function, mut context) = (&functions[number], module.make_context());
            context.func.signature = signature(module, 2 + function.parameters);
            let builder = FunctionBuilder::new(&mut context.func, &mut scratch);
            translate(function, builder, module, &ids, sizes);
            let defined = module.define_function(ids[number]?, &mut context);
            debug_assert!(defined.is_ok(), "{defined:?}");
            defined.ok()?;
            let frame = context.compiled_code()?.buffer.frame_layout()?.frame_to_fp_offset;
            frame_bytes = frame_bytes.max(frame as usize + CALL_STACK);
        }
        module.finalize_definitions().ok()?;
        let address = module.get_finalized_function(ids[entry]?);
        // SAFETY: the function has the signature of an `Entry`, in the host's C convention.
        let entry = unsafe { std::mem::transmute::<*const u8, Entry>(address) };
        Some(Self { _code: code, entry, sizes, frame_bytes, has_calls })
    }

    /// The sizes that it was compiled for.
    pub fn sizes(&self) -> Sizes {
        self.sizes
    }

    /// Its result. Calls nest to `depth`.
    ///
    /// # Panics
    /// If the `memory` has other sizes than it was compiled for.
    #[inline]
    pub fn run<H: Host>(
        &self,
        argument: i64,
        depth: usize,
        memory: Memory<'_>,
        host: &mut H,
    ) -> i64 {
        assert!(memory.sizes() == self.sizes);
        let Memory { words, stamps, cells, .. } = memory;
        let context = Context {
            starts: [words.as_mut_ptr().cast(), stamps.as_mut_ptr().cast(), cells.as_mut_ptr()],
            helpers: helpers::<H>(),
            host: std::ptr::from_mut(host).cast(),
            sizes: self.sizes,
        };
        let stack = HELPER_STACK + self.frame_bytes * if self.has_calls { depth + 1 } else { 1 };
        // SAFETY: the code reaches memory only through the starts, with indices that are reduced
        // to the sizes that were just checked, and it calls only itself and the helpers.
        let run = || unsafe { (self.entry)(&raw const context, depth as i64, argument) };
        stacker::maybe_grow(stack, stack, run)
    }
}
