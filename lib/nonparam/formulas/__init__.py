"""The lecture's mathematics, as short functions on numpy alone.

They take arrays of floats as they are, and check nothing. The estimators check first, and then
call them.
"""

from nonparam.formulas.bandwidth import (
    best_loo_bandwidth,
    loo_score,
    narrowest_window,
    silverman_rule,
)
from nonparam.formulas.bayes import bayes_rule, equalise_near_ties, log_sum_exp, softmax
from nonparam.formulas.errors import (
    average_risk,
    bayes_risk,
    cover_hart_bound,
    knn_limit_risk,
    trial_error,
    two_class_bound,
)
from nonparam.formulas.gaussian import (
    factorise,
    is_singular,
    log_gaussian,
    log_normal,
    log_student,
    mahalanobis,
    ml_gaussian,
    normal_log_likelihood,
    posterior_of_gaussians,
    posterior_of_mean,
)
from nonparam.formulas.histogram import (
    Tally,
    bins_between,
    count_in,
    equal_bins,
    log_histogram_density,
    scott_widths,
    tally_bins,
)
from nonparam.formulas.kernels import (
    KERNELS,
    Kernel,
    log_biweight_kernel,
    log_box_kernel,
    log_epanechnikov_kernel,
    log_gaussian_kernel,
    log_triangular_kernel,
)
from nonparam.formulas.neighbors import (
    METRICS,
    distances,
    log_ball_volume,
    log_knn_density,
    nearest,
)
from nonparam.formulas.parzen import log_left_out_density, log_parzen_density, parzen_posterior
from nonparam.formulas.region import log_region_density
from nonparam.formulas.softmax_model import (
    laplace_scores,
    linear_scores,
    softmax_curvature,
    softmax_hessian,
    softmax_loss,
)
from nonparam.formulas.voronoi import (
    all_voronoi_cells,
    keep_half_plane,
    shared_edges,
    voronoi_cell,
)
from nonparam.formulas.votes import (
    break_ties,
    knn_posterior,
    leaders,
    left_out_answers,
    nearer_class,
    one_hot,
    still_tied,
    vote_weights,
)
