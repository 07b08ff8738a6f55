//! Charts made of text.

const COLUMNS: usize = 64;
const EIGHTHS: [char; 9] = [' ', '▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'];

/// Columns as high as some shares from 0 to 1, with labels beside the top and bottom rows.
fn columns(shares: &[f64], rows: usize, [top, bottom]: [&str; 2]) -> String {
    let margin = top.chars().count().max(bottom.chars().count());
    let row = |row: usize| {
        let cell = |share: &f64| EIGHTHS[((share * rows as f64 - row as f64) * 8.0).round().clamp(0.0, 8.0) as usize];
        let label = if row == 0 {
            bottom
        } else if row + 1 == rows {
            top
        } else {
            ""
        };
        format!("{label:>margin$} |{}", shares.iter().map(cell).collect::<String>()).trim_end().to_owned() + "\n"
    };
    (0..rows).rev().map(row).collect::<String>() + &format!("{:margin$} +{}", "", "-".repeat(shares.len()))
}

/// How player 1 stood through a game.
pub fn standings(shares: &[f64]) -> String {
    let width = if shares.len() < COLUMNS { COLUMNS / shares.len().max(1) * shares.len() } else { COLUMNS };
    // Each column ends its stretch of the game, so that the last shows how it ended.
    let shown: Vec<f64> = (1..=width).map(|column| shares[(column * shares.len()).div_ceil(width) - 1]).collect();
    columns(&shown, 8, ["winning", "losing"])
}

/// The chance of each count from 0, with its mean and quantiles.
pub fn distribution(chances: &[f64]) -> String {
    let quantile = |share: f64| {
        let mut sum = 0.0;
        let reaches_share = |chance: &f64| {
            sum += chance;
            sum >= share
        };
        chances.iter().position(reaches_share).unwrap_or(chances.len().saturating_sub(1))
    };
    let (least, last) = (chances.iter().position(|&chance| chance > 0.0).unwrap_or(0), quantile(0.995));
    let per_column = (last + 1).div_ceil(COLUMNS);
    let heights: Vec<f64> = chances[..=last].chunks(per_column).map(|part| part.iter().sum()).collect();
    let tallest = heights.iter().copied().fold(f64::MIN_POSITIVE, f64::max);
    let (shares, top) =
        (Vec::from_iter(heights.iter().map(|height| height / tallest)), format!("{:.1}%", 100.0 * tallest));
    let scale: String = (0..heights.len()).step_by(10).map(|column| format!("{:<10}", column * per_column)).collect();
    format!(
        "{}\n{:indent$}{}\nmean {:.3}, least {least}, half within {}, nine in ten within {}",
        columns(&shares, 8, [&top, "0"]),
        "",
        scale.trim_end(),
        mean(chances),
        quantile(0.5),
        quantile(0.9),
        indent = top.len() + 2,
    )
}

pub fn mean(chances: &[f64]) -> f64 {
    chances.iter().enumerate().map(|(count, chance)| count as f64 * chance).sum()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_game_of_any_length_fits_the_screen_and_ends_as_it_ended() {
        for length in [1, 2, 63, 64, 65, 1000] {
            let mut shares = vec![0.5; length];
            shares[length - 1] = 1.0;
            let chart = standings(&shares);
            assert!(chart.lines().all(|line| line.chars().count() <= 80));
            assert!(chart.lines().next().unwrap().ends_with('█'), "{chart}");
        }
    }

    #[test]
    fn a_distribution_names_its_mean_and_quantiles() {
        assert!(
            distribution(&[0.0, 0.25, 0.5, 0.25]).ends_with("mean 2.000, least 1, half within 2, nine in ten within 3")
        );
    }
}
