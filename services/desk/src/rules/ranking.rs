//! A group's combined ranking.

/// The highest total first, each with its rank. Those who tie share one, and keep their order.
pub(crate) fn ranked<T>(mut players: Vec<T>, total: impl Fn(&T) -> i32) -> Vec<(i32, T)> {
    players.sort_by_key(|player| std::cmp::Reverse(total(player)));
    let mut ahead = None;
    let with_rank = |(place, player)| {
        let rank = ahead.filter(|&(_, score)| score == total(&player)).map_or(place, |(rank, _)| rank);
        ahead = Some((rank, total(&player)));
        (rank, player)
    };
    (1..).zip(players).map(with_rank).collect()
}
