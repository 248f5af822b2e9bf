//! Fits a lattice to samples whose places on the board are known.

use minefinder_pixels::Homography;

/// A sample, and the place on the board that it shows.
pub(super) struct Match {
    pub point: [f32; 2],
    pub place: [f32; 2],
    pub weights: [f32; 2],
}

#[derive(Clone, Copy, PartialEq)]
pub(super) enum Freedom {
    Upright,
    Perspective,
}

/// The map from points to places with the least squared error. The points should lie around the origin.
pub(super) fn fit(matches: &[Match], freedom: Freedom) -> Homography {
    // With the denominator multiplied out, each axis of a match is one linear equation in the matrix's eight terms.
    let mut normal = [[0.0f64; 9]; 8];
    for (Match { point, place, weights }, axis) in matches.iter().flat_map(|each| [(each, 0), (each, 1)]) {
        let ([x, y], along) = (point.map(f64::from), f64::from(place[axis]));
        let terms =
            [(3 * axis, x), (3 * axis + 1, y), (3 * axis + 2, 1.0), (6, -along * x), (7, -along * y), (8, along)];
        for (row, term) in &terms[..5] {
            let term = term * f64::from(weights[axis]);
            terms.iter().for_each(|&(column, other)| normal[*row][column] += term * other);
        }
    }
    // A few samples say little of perspective, so it starts at none.
    let stiffness = match freedom {
        Freedom::Upright => [1e-6, 1e18, 1e-6, 1e18, 1e-6, 1e-6, 1e24, 1e24],
        Freedom::Perspective => [1e-6, 1e-6, 1e-6, 1e-6, 1e-6, 1e-6, 2e4, 2e4],
    };
    stiffness.into_iter().enumerate().for_each(|(term, stiffness)| normal[term][term] += stiffness);
    for pivot in 0..8 {
        let row = normal[pivot].map(|term| term / normal[pivot][pivot]);
        for other in &mut normal {
            *other = std::array::from_fn(|column| other[column] - other[pivot] * row[column]);
        }
        normal[pivot] = row;
    }
    let [a, b, c, d, e, f, g, h] = normal.map(|row| row[8]);
    Homography::new([[a, b, c], [d, e, f], [g, h, 1.0]])
}

/// The mean squared error of a map, in cells.
pub(super) fn misfit(matches: &[Match], to_board: &Homography) -> f32 {
    let (mut error, mut weight) = (0.0, f32::MIN_POSITIVE);
    for Match { point, place, weights } in matches {
        let fitted = to_board.map(*point);
        error += (0..2).map(|axis| weights[axis] * (place[axis] - fitted[axis]).powi(2)).sum::<f32>();
        weight += weights[0] + weights[1];
    }
    error / weight
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_tilted_lattice_is_recovered_and_fits_no_upright_one() {
        let truth = Homography::new([[0.5, 0.03, 0.2], [-0.02, 0.45, 0.7], [0.002, -0.001, 1.0]]);
        let points = (-20..20).flat_map(|x| (-20..20).map(move |y| [x as f32, y as f32]));
        let matches: Vec<Match> =
            points.map(|point| Match { point, place: truth.map(point), weights: [1.0; 2] }).collect();
        assert!(misfit(&matches, &fit(&matches, Freedom::Perspective)) < 1e-5);
        assert!(misfit(&matches, &fit(&matches, Freedom::Upright)) > 0.05);
    }
}
