//! Answers a picture some number of times as the page does, but natively: the baseline of `page/bench.ts`.

use std::error::Error;

use minefinder_page::Engine;

fn main() -> Result<(), Box<dyn Error>> {
    let [_, path, rounds] = &Vec::from_iter(std::env::args())[..] else {
        return Err("usage: native PICTURE ROUNDS".into());
    };
    let picture = std::fs::read(path)?;
    for _ in 0..rounds.parse()? {
        println!("{}", Engine::default().respond(br#"{"ask": {"source": {"kind": "file", "id": ""}}}"#, &picture));
    }
    Ok(())
}
