use super::distributions::{f_tail, noncentral_f_below, t_critical};
use super::studentized_range::StudentizedRange;
use super::*;

/// These are R's `PlantGrowth` data: the weights of plants under a control and two treatments.
const PLANTS: [&[f64]; 3] = [
    &[4.17, 5.58, 5.18, 6.11, 4.50, 4.61, 5.17, 4.53, 5.33, 5.14],
    &[4.81, 4.17, 4.41, 3.59, 5.87, 3.83, 6.03, 4.89, 4.32, 4.69],
    &[6.31, 5.12, 5.54, 5.50, 5.37, 5.29, 4.92, 6.15, 5.80, 5.26],
];

fn samples<const N: usize>(groups: [&[f64]; N]) -> [Sample; N] {
    groups.map(|values| Sample::new(values.to_vec()).unwrap())
}

#[track_caller]
fn assert_near<const N: usize>(got: [f64; N], want: [f64; N], tolerance: f64) {
    assert!(got.iter().zip(want).all(|(got, want)| (got - want).abs() <= tolerance), "{got:?} is not {want:?}");
}

fn figures(pair: &Comparison) -> [f64; 3] {
    [pair.interval[0], pair.interval[1], pair.p]
}

#[test]
fn plant_growth_gives_what_r_prints() {
    let plants = samples(PLANTS);
    let (fisher, welch) = (anova(&plants.each_ref()).unwrap(), welch(&plants.each_ref()).unwrap());
    assert_near([fisher.f, fisher.df1, fisher.df2, fisher.p], [4.8461, 2.0, 27.0, 0.01591], 5e-5);
    assert_near([welch.f, welch.df2, 100.0 * welch.p], [5.181, 17.128, 1.739], 5e-4);
    let pairs = tukey(&plants.each_ref());
    assert_near(figures(&pairs[0]), [-0.3202161, 1.0622161, 0.3908711], 1e-7);
    assert_near(figures(&pairs[2]), [-1.5562161, -0.1737839, 0.0120064], 1e-7);
}

#[test]
fn plant_growth_gives_what_scipy_does() {
    let plants = samples(PLANTS);
    let groups = plants.each_ref();
    let levene = levene(&groups).unwrap();
    assert_near([levene.f, levene.p], [1.2369629545, 0.3061949230], 1e-9);
    assert_near(figures(&games_howell(&groups)[2]), [-1.6164870113, -0.1135129887, 0.0237034547], 1e-9);
    assert_near(plants[0].describe().interval.unwrap(), [4.6148815557, 5.4491184443], 1e-9);
    assert_near(effect(&anova(&groups).unwrap()).eta_squared_interval.unwrap(), [0.0099039686, 0.4638964673], 1e-9);
}

#[test]
fn effect_sizes_follow_their_definitions() {
    // The sums of squares are 24 between the groups and 4 within them.
    let [low, high] = samples([&[1.0, 3.0, 2.0], &[5.0, 6.0, 7.0]]);
    let effect = effect(&anova(&[&low, &high]).unwrap());
    assert_near([effect.eta_squared, effect.omega_squared], [24.0 / 28.0, 23.0 / 29.0], 1e-12);
    // Cohen's d is 4, and with 4 degrees of freedom Hedges' factor is √(2/π).
    let (g, [from, to]) = hedges_g(&high, &low).unwrap();
    assert_near([g, (to - from) / 2.0], [3.19154, 1.96 * (2.0 / 3.0 + g * g / 12.0).sqrt()], 1e-4);
}

#[test]
fn critical_values_are_those_of_the_printed_tables() {
    let q = |groups: usize, df: f64, tail: f64| StudentizedRange::new(groups).critical(tail, df);
    assert_near([q(3, 10.0, 0.05), q(5, 20.0, 0.05), q(10, 60.0, 0.05)], [3.877, 4.232, 4.646], 5e-4);
    assert_near([q(2, 1.0, 0.05), q(20, 1.0, 0.05), q(4, 5.0, 0.01)], [17.97, 59.56, 7.80], 5e-3);
    assert_near([1.0, 10.0, 1e6].map(|df| t_critical(0.05, df)), [12.706, 2.228, 1.960], 5e-4);
}

#[test]
fn tails_far_from_the_tables_are_those_of_scipy() {
    let tail = |q: f64, groups: usize, df: f64| StudentizedRange::new(groups).tail(q, df);
    let tails = [tail(40.0, 5, 1.5), tail(4.2, 24, 2.0), tail(5.5, 24, 300.0), tail(9.0, 3, 87.0)];
    assert_near(tails, [0.0129073537258, 0.5682874639152, 0.0241608935610, 2.66364e-8], 1e-10);
    assert_near([noncentral_f_below(5000.0, 2.0, 87.0, 9000.0)], [0.7342872898], 1e-8);
}

#[test]
fn the_range_of_two_groups_is_students_t() {
    let range = StudentizedRange::new(2);
    for df in [1.0, 2.5, 9.0, 87.0, 5000.0] {
        for q in [0.0, 0.3, 2.0, 6.0, 50.0] {
            assert_near([range.tail(q, df)], [f_tail(q * q / 2.0, 1.0, df)], 1e-10);
        }
    }
}

#[test]
fn equal_leading_digits_cost_no_precision() {
    let f = |offset: f64| {
        let groups = [[0.25, 0.5, 1.0], [1.5, 1.25, 2.5]].map(|values| values.map(|value| value + offset));
        anova(&samples([&groups[0], &groups[1]]).each_ref()).unwrap().f
    };
    assert_near([f(1e14)], [f(0.0)], 1e-12);
}

#[test]
fn what_is_undefined_is_absent() {
    let [flat, level, varied, one] = samples([&[0.1; 3], &[0.7; 7], &[1.0, 2.0, 4.0], &[3.0]]);
    assert!(anova(&[&flat, &level]).is_none() && tukey(&[&flat, &level]).is_empty());
    assert!(welch(&[&flat, &varied]).is_none() && hedges_g(&flat, &level).is_none());
    assert_eq!(Vec::from_iter(games_howell(&[&flat, &level, &varied]).iter().map(|it| it.pair)), [[0, 2], [1, 2]]);
    assert!(levene(&samples([&[0.1, 0.1, 0.1, 0.7, 0.7, 0.7], &[0.2, 1.3]]).each_ref()).is_none());
    assert_eq!((one.describe().sd, one.describe().interval), (None, None));
}
