//! Results as bytes.

use fastrand::Rng;
use miniz_oxide::deflate::compress_to_vec_zlib;
use miniz_oxide::inflate::decompress_to_vec_zlib;
use traversal_core::task::finish;
use traversal_nav::bake::Results;
use traversal_nav::query::Map;
use traversal_nav::replica::Prints;
use traversal_nav::results::FORMAT;

use crate::fuzz::random_yard;
use crate::yard::Yard;

#[test]
fn results_do_not_depend_on_the_threads_and_are_read_back_whole() {
    // WebAssembly is tested without threads.
    let threads = if cfg!(target_family = "wasm") { 1 } else { 3 };
    for seed in 0..3 {
        let (yard, places) = random_yard(&mut Rng::with_seed(seed));
        let results = yard.survey();
        let bytes = finish(results.to_bytes());
        assert!(bytes == finish(yard.carry_out(yard.order(), threads).to_bytes()), "seed {seed}");
        let read = Results::from_bytes(FORMAT, &bytes).unwrap();
        assert_eq!((read.findings, read.prints), (results.findings, results.prints));
        let kinds = |map: &Map, index: usize| {
            Vec::from_iter(
                map.legs(places[0], places[index]).into_iter().flatten().map(|it| it.kind),
            )
        };
        let maps = [Map::of(read.chart), Map::of(results.chart)];
        assert!((1..places.len()).all(|index| kinds(&maps[0], index) == kinds(&maps[1], index)));
    }
}

#[test]
fn damaged_or_newer_results_are_refused_and_nothing_panics() {
    let mut yard = Yard::turned(10.0);
    yard.island(0.0..3.0, 0.0);
    yard.island(3.0..6.0, 1.5);
    yard.part(yard.shape(-1.0..1.0, 0.0..0.2, 0.5..2.9), &[[0.0, 1.3, 0.0]]);
    let bytes = finish(yard.survey().to_bytes());
    assert!(Results::from_bytes(FORMAT + 1, &bytes).unwrap_err().contains("Update the addon"));
    assert!(
        Results::from_bytes(FORMAT, &bytes[..bytes.len() - 1]).unwrap_err().contains("damaged")
    );
    let (plain, dice, mut refused) =
        (decompress_to_vec_zlib(&bytes).unwrap(), &mut Rng::with_seed(1), 0);
    for _ in 0..3000 {
        let mut changed = plain.clone();
        changed[dice.usize(..plain.len())] = dice.u8(..);
        match Results::from_bytes(FORMAT, &compress_to_vec_zlib(&changed, 1)) {
            Ok(results) => {
                _ = Map::of(results.chart).legs(yard.at(2.0, 0.0, 1.0), yard.at(0.0, 1.5, 5.0))
            }
            Err(_) => refused += 1,
        }
    }
    assert!((100..2900).contains(&refused), "{refused}");
}

#[test]
fn prints_tell_a_change_from_a_new_order() {
    let (mut yard, _) = random_yard(&mut Rng::with_seed(4));
    let plot = yard.order().plot;
    let prints = |yard: &Yard| finish(Prints::of(&yard.level(), plot.frame, plot.bounds()));
    let before = prints(&yard);
    yard.blocks.reverse();
    yard.block(90.0..91.0, 0.0..1.0, 0.0..1.0);
    assert!(prints(&yard).matches(&before));
    for change in [
        |it: &mut Yard| it.blocks[2].pose.translation.y += 0.02,
        |it: &mut Yard| it.blocks[3].half_size.x += 0.01,
        |it: &mut Yard| _ = it.blocks.remove(0),
    ] {
        let mut changed = yard.clone();
        change(&mut changed);
        assert!(!prints(&changed).matches(&before));
    }
}
