//! Writes numbers as journals print them.

use super::measure::Measure;
use crate::study::statistics::{Description, FTest, Interval};

/// Stands for a figure that cannot be had.
pub(super) const ABSENT: &str = "–";
pub(super) const DESCRIPTION_TITLES: [&str; 7] = ["n", "M", "SD", "95% CI", "median", "min", "max"];

/// A number of decimals.
#[derive(Clone, Copy)]
pub(super) struct Precision(pub usize);

impl Precision {
    pub const USUAL: Self = Self(2);

    /// Chooses the usual precision, or enough for two digits of the standard deviation.
    pub fn of(measure: &Measure) -> Self {
        let sd = measure.overall.as_ref().and_then(|all| all.sd).filter(|&sd| sd > 0.0);
        Self(sd.map_or(2.0, |sd| (1.0 - libm::log10(sd).floor()).max(2.0)) as usize)
    }

    pub fn number(self, value: f64) -> String {
        let digits = format!("{:.*}", self.0, value.abs());
        let is_negative = value < 0.0 && digits.contains(|digit| matches!(digit, '1'..='9'));
        format!("{}{digits}", if is_negative { "−" } else { "" })
    }

    pub fn interval(self, interval: Interval) -> String {
        format!("[{}]", interval.map(|end| self.number(end)).join(", "))
    }

    /// Returns the cells under `DESCRIPTION_TITLES`.
    pub fn description(self, it: &Description) -> [String; 7] {
        let [mean, median, min, max] = [it.mean, it.median, it.min, it.max].map(|value| self.number(value));
        let (sd, interval) = (it.sd.map(|sd| self.number(sd)), it.interval.map(|interval| self.interval(interval)));
        [it.n.to_string(), mean, or_absent(sd), or_absent(interval), median, min, max]
    }
}

pub(super) fn or_absent(text: Option<String>) -> String {
    text.unwrap_or_else(|| ABSENT.to_owned())
}

/// What cannot exceed 1 has no zero before its point.
fn bare(number: &str) -> String {
    number.replace("0.", ".")
}

/// Writes a proportion, as in ".13".
pub(super) fn proportion(value: f64) -> String {
    bare(&Precision::USUAL.number(value))
}

pub(super) fn proportion_interval(interval: Interval) -> String {
    format!("[{}]", interval.map(proportion).join(", "))
}

/// Writes a significance level, as in ".05".
pub(super) fn level(alpha: f64) -> String {
    bare(&alpha.to_string())
}

/// Writes ".003" or "< .001", with more digits where rounding would take `p` across `alpha`.
pub(super) fn p_figure(p: f64, alpha: f64) -> String {
    let least = alpha.min(0.001);
    if p < least {
        return format!("< {}", level(least));
    } else if p > 0.999 {
        return "> .999".to_owned();
    }
    let keeps_side = |text: &String| text.parse().is_ok_and(|shown: f64| shown > 0.0 && (shown < alpha) == (p < alpha));
    bare(&(3..16).map(|decimals| Precision(decimals).number(p)).find(keeps_side).unwrap_or_else(|| p.to_string()))
}

/// Writes "p = .003" or "p < .001".
pub(super) fn p_value(p: f64, alpha: f64) -> String {
    let figure = p_figure(p, alpha);
    format!("p {}{figure}", if figure.starts_with(['<', '>']) { "" } else { "= " })
}

/// Writes the degrees of freedom, as in "2, 87" or "2, 55.12".
pub(super) fn degrees(test: &FTest) -> String {
    format!("{}, {}", test.df1, Precision::USUAL.number(test.df2).trim_end_matches(".00"))
}

/// Writes a test, as in "F(2, 87) = 6.23, p = .003".
pub(super) fn f_test(test: &FTest, alpha: f64) -> String {
    format!("F({}) = {}, {}", degrees(test), Precision::USUAL.number(test.f), p_value(test.p, alpha))
}

/// Gives a warning the capital and the full stop of a note.
pub(super) fn sentence(message: &str) -> String {
    format!("{}.", message.strip_prefix("the ").map_or_else(|| message.to_owned(), |rest| format!("The {rest}")))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rounding_never_takes_p_across_alpha() {
        let shown = [0.003, 0.0004, 0.04996, 0.0501, 1.0].map(|p| p_value(p, 0.05));
        assert_eq!(shown, ["p = .003", "p < .001", "p = .04996", "p = .050", "p > .999"]);
        assert_eq!([0.0004, 0.00001].map(|p| p_value(p, 0.0001)), ["p = .0004", "p < .0001"]);
    }

    #[test]
    fn zero_has_no_sign() {
        assert_eq!([-0.001, -0.016, 1.0].map(proportion), [".00", "−.02", "1.00"]);
    }
}
