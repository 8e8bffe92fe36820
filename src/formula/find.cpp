#include "formula/find.h"

#include <algorithm>

#include "formula/guess.h"

namespace odds::formula {
namespace {

constexpr double kWorkToDerive = 2e9;
constexpr double kWorkToGuess = 3e9;
/// For a closed form in place of a series that is already proved.
constexpr double kWorkToImprove = 2e8;
/// A box with up to this many points is tried whole, which proves a guess.
constexpr double kMostPointsToProve = 5000;
/// A derived formula that is longer than this is tried by the other route too.
constexpr std::size_t kShortEnough = 120;

class Finder {
 public:
  explicit Finder(const Problem& problem)
      : problem_(problem), samples_(problem), landmarks_(landmarks_of(problem)) {}

  void derive(bool uses_engine) {
    try {
      const SpeculativeBudget budget(kWorkToDerive, true);
      const std::optional<symbolic::Piecewise> pieces = derived(problem_, uses_engine);
      std::optional<Candidate> found = pieces ? verified(*pieces) : std::nullopt;
      if (found && (!finding.formula || found->length() < finding.formula->length()))
        finding.formula = std::move(found);
    } catch (const TooCostly&) {  // NOLINT(bugprone-empty-catch): a guess may still do
    }
  }

  void guess(double work) {
    const std::optional<symbolic::Piecewise> pieces = guessed(problem_.box, samples_, landmarks_, work);
    const bool is_whole = pieces && try_every_point();
    std::optional<Candidate> found = pieces ? verified(*pieces) : std::nullopt;
    if (!found || (finding.formula && found->length() > 2 * finding.formula->length())) return;
    finding.formula = std::move(found);
    finding.ground = is_whole ? Finding::Ground::every_value : Finding::Ground::some_values;
  }

  void run() {
    Values corner;
    for (const Parameter& parameter : problem_.box) corner.push_back(parameter.low);
    // This is where a mistake is likeliest, and the evaluator explains it.
    samples_.at(corner, kWorkToGuess);
    derive(true);
    if (!finding.formula || finding.formula->length() > kShortEnough) derive(false);
    if (!finding.formula)
      guess(kWorkToGuess);
    else if (finding.formula->has_series() && problem_.box.size() == 1)
      guess(kWorkToImprove);
    for (const auto& sample : samples_.known()) finding.tried.push_back(sample.first);
    if (finding.formula && !finding.formula->fits(samples_)) finding.formula.reset();
  }

  Finding finding;

 private:
  std::optional<Candidate> verified(const symbolic::Piecewise& pieces) {
    for (const bool joins : {true, false}) {
      try {
        Candidate candidate(pieces, problem_.box, landmarks_, joins);
        if (candidate.is_borne_out(samples_)) return candidate;
      } catch (const symbolic::Intractable&) {
        break;
      }
    }
    return std::nullopt;
  }

  bool try_every_point() {
    if (volume_of(problem_.box) > kMostPointsToProve) return false;
    std::vector<Values> choices;
    for (const Parameter& parameter : problem_.box) {
      Values& all = choices.emplace_back();
      for (std::int64_t value = parameter.low; value <= parameter.high; ++value) all.push_back(value);
    }
    const double end = work_so_far().spent + kWorkToGuess;
    return std::ranges::all_of(combinations(choices), [&](const Values& point) {
      return work_so_far().spent < end && samples_.at(point, end - work_so_far().spent);
    });
  }

  const Problem& problem_;
  Samples samples_;
  std::set<std::int64_t> landmarks_;
};

}  // namespace

Finding find_formula(const Problem& problem) {
  Finder finder(problem);
  try {
    finder.run();
  } catch (const NoClosedForm& none) {
    return {.obstacle = none.reason};
  }
  return std::move(finder.finding);
}

}  // namespace odds::formula
