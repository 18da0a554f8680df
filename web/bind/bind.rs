//! `bind MODULE FOLDER` is `wasm-bindgen --target web`, at the version that `Cargo.lock` has for the
//! engine. The two must be the same, and this takes a fraction of the time of `cargo install`.

use std::error::Error;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, module, folder] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: bind MODULE FOLDER".into());
    };
    let mut bindings = wasm_bindgen_cli_support::Bindgen::new();
    bindings.remove_name_section(true).remove_producers_section(true);
    bindings.input_path(module).out_name("engine").typescript(true).web(true)?.generate(folder)?;
    Ok(())
}
