//! Runs the program on standard input. Prints the seconds that took, and then the mean of each output.

use std::time::Instant;

fn main() -> std::io::Result<()> {
    let source = std::io::read_to_string(std::io::stdin())?;
    let start = Instant::now();
    let report = eurydice_engine::Engine::new().run_source(&source);
    println!("{}", start.elapsed().as_secs_f64());
    for output in report.outputs {
        let terms = output.distribution.entries();
        let mean: f64 = terms.map(|(value, p)| f64::from(value[0]) * p).sum();
        println!("{mean}");
    }
    Ok(())
}
