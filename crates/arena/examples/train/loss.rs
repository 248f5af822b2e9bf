//! Each loss turns the scores of one position's rivals into its gradient at each, and returns its value.

pub type Loss = fn(scores: &mut [f32], targets: &[f32]) -> f32;

/// Only differences between rivals count: what they share does not change the choice, and is most of the noise.
pub fn squared_differences(scores: &mut [f32], targets: &[f32]) -> f32 {
    scores.iter_mut().zip(targets).for_each(|(score, target)| *score -= target);
    let shared = scores.iter().sum::<f32>() / scores.len() as f32;
    scores.iter_mut().for_each(|error| *error -= shared);
    scores.iter().map(|error| error * error).sum()
}

/// The cross-entropy between soft choices by score and by target. The loss reported is what the top score gives away.
pub fn wrong_choices(scores: &mut [f32], targets: &[f32]) -> f32 {
    const SOFTNESS: f32 = 0.005;
    let best = |values: &[f32]| values.iter().copied().fold(f32::MIN, f32::max);
    let soften = |values: &[f32]| -> Vec<f32> {
        let best = best(values);
        // (1 + x / 16)^16 stands in for the exponential, whose last bits differ from system to system.
        let weight =
            |value: &f32| (0..4).fold((1.0 + (value - best) / SOFTNESS / 16.0).max(0.1), |power, _| power * power);
        let whole: f32 = values.iter().map(weight).sum();
        values.iter().map(|value| weight(value) / whole).collect()
    };
    let chosen = scores.iter().position(|&score| score == best(scores)).unwrap_or(0);
    let gradients = soften(scores).into_iter().zip(soften(targets)).map(|(ours, theirs)| ours - theirs);
    scores.iter_mut().zip(gradients).for_each(|(score, gradient)| *score = gradient);
    (best(targets) - targets[chosen]).min(0.1)
}

/// Not for fitting: how much more the rival with the top score is worth than the first.
pub fn lead(scores: &mut [f32], targets: &[f32]) -> f32 {
    let chosen = (0..scores.len()).fold(0, |best, rival| if scores[rival] > scores[best] { rival } else { best });
    targets[chosen] - targets[0]
}
