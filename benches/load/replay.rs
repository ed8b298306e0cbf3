//! `boliche replay` on ten million moves, beside mawk adding up one column of the same file.

use std::{
    fs::{self, File},
    io::{BufWriter, Write},
    process::Command,
    time::Instant,
};

use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::{rounds::Rounds, support::run_with};

const MOVES: u32 = 10_000_000;

pub(crate) async fn run() {
    let folder = tempfile::tempdir().unwrap();
    let squares = (3..=40).map(|at| format!("{at};{at};3;{};{};10\n", at % 5 + 1, at * 20));
    fs::write(folder.path().join("tabuleiro.txt"), format!("40\n1;1;1\n2;2;2\n{}", squares.collect::<String>()))
        .unwrap();
    // So much cash that nobody goes out, and every move is played.
    let mut plays = BufWriter::new(File::create(folder.path().join("jogadas.txt")).unwrap());
    writeln!(plays, "{MOVES}%4%1000000000").unwrap();
    let (mut dice, mut pips) = (StdRng::seed_from_u64(1), 0);
    for id in 1..=MOVES {
        let die = dice.random_range(1..=6);
        writeln!(plays, "{id};{};{die}", id % 4 + 1).unwrap();
        pips += die;
    }
    plays.into_inner().unwrap().sync_all().unwrap();

    let replay = [env!("CARGO_BIN_EXE_boliche"), "replay", "--output", "-"];
    let contenders = [
        (replay, format!("1:{}", MOVES / 4)),
        (["mawk", "-F;", "{s+=$3} END {print s}", "jogadas.txt"], pips.to_string()),
    ];
    let measure = async |index: usize| {
        let ((command, first_line), began) = (&contenders[index], Instant::now());
        let ran = run_with(Command::new(command[0]).args(&command[1..]).current_dir(&folder), "");
        assert_eq!(ran.stdout.lines().next(), Some(first_line.as_str()), "{ran:?}");
        f64::from(MOVES) / began.elapsed().as_secs_f64()
    };
    Rounds::run(["replay", "mawk"], "moves/s", measure).await.print_ratio(0, 1);

    let kib = run_with(Command::new("time").args(["-f", "%M"]).args(replay).current_dir(&folder), "").stderr;
    println!("  peak memory: {:.1} MiB", kib.trim().parse::<f64>().expect("GNU time") / 1024.0);
}
