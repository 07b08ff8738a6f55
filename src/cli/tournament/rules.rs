//! The flags that say how games and tests end.

use gamehouse::records::tournament::{Adjudication, DrawRule, ResignRule, TableRule};
use gamehouse::stats::{Model, Sprt};

use super::flags::{Contest, Shared};
use super::keys::Keys;
use super::reporter::Style;
use crate::cli::failure::{Outcome, bad_input};

pub fn adjudication(arguments: &Shared, seats: usize) -> Outcome<Adjudication> {
    if seats != 2 && (arguments.draw.is_some() || arguments.resign.is_some()) {
        return Err(bad_input("-draw and -resign are for games of two players"));
    }
    let draw = |words| -> Outcome<_> {
        let mut keys = Keys::new("draw", words);
        let (movenumber, score) = (keys.parsed("movenumber")?.unwrap_or(0), keys.parsed("score")?.unwrap_or(0));
        let rule = DrawRule { movenumber, movecount: keys.parsed("movecount")?.unwrap_or(1), score };
        keys.finish().map(|()| rule)
    };
    let resign = |words| -> Outcome<_> {
        let mut keys = Keys::new("resign", words);
        let (score, twosided) = (keys.parsed("score")?.unwrap_or(0), keys.parsed("twosided")?.unwrap_or(false));
        let rule = ResignRule { movecount: keys.parsed("movecount")?.unwrap_or(1), score, twosided };
        keys.finish().map(|()| rule)
    };
    let tables = TableRule {
        pieces: arguments.tbpieces.filter(|&pieces| pieces > 0),
        ignores_fifty: arguments.tbignore50,
        wins: arguments.tbadjudicate.as_deref() != Some("DRAW"),
        draws: arguments.tbadjudicate.as_deref() != Some("WIN_LOSS"),
    };
    Ok(Adjudication {
        draw: arguments.draw.as_deref().map(draw).transpose()?,
        resign: arguments.resign.as_deref().map(resign).transpose()?,
        maxmoves: arguments.maxmoves.filter(|&moves| moves > 0),
        tables: arguments.tb.is_some().then_some(tables),
    })
}

pub fn sprt(contest: &Contest, engines: usize) -> Outcome<Option<Sprt>> {
    let Some(words) = &contest.sprt else { return Ok(None) };
    if engines != 2 {
        return Err(bad_input("-sprt compares two engines"));
    }
    if contest.shard.count > 1 {
        return Err(bad_input(
            "a shard cannot stop on -sprt, which needs all the games; use `engine rate --sprt` on the shards",
        ));
    }
    let mut keys = Keys::new("sprt", words);
    let models = [
        ("normalized", Model::Normalized),
        ("normalised", Model::Normalized),
        ("logistic", Model::Logistic),
        ("bayesian", Model::Bayesian),
    ];
    let sprt = Sprt {
        elo0: keys.parsed("elo0")?.unwrap_or(0.0),
        elo1: keys.parsed("elo1")?.unwrap_or(0.0),
        alpha: keys.parsed("alpha")?.unwrap_or(Sprt::DEFAULT_RATE),
        beta: keys.parsed("beta")?.unwrap_or(Sprt::DEFAULT_RATE),
        model: keys.choice("model", &models)?.unwrap_or(Model::Normalized),
    };
    keys.finish()?;
    sprt.checked().map(Some).map_err(bad_input)
}

/// Whether the statistics count games rather than pairs. As in fastchess, Cute Chess's output and BayesElo do.
pub fn is_unpaired(arguments: &Shared, contest: &Contest, sprt: Option<Sprt>, seats: usize) -> Outcome<bool> {
    let mut keys = Keys::new("report", contest.report.as_deref().unwrap_or_default());
    let counts_pairs = keys.parsed("penta")?.unwrap_or(true);
    keys.finish()?;
    let (style, is_bayesian) = (Style::of(contest)?, sprt.is_some_and(|sprt| sprt.model == Model::Bayesian));
    if seats != 2 && (!counts_pairs || is_bayesian || style != Style::Own) {
        return Err(bad_input("-output, -report penta=false and model=bayesian are for games of two players"));
    }
    if is_bayesian && arguments.luck {
        return Err(bad_input("model=bayesian counts wins, draws and losses, which -luck leaves none of"));
    }
    Ok(!counts_pairs || is_bayesian || style == Style::Cutechess)
}
