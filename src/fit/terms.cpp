#include "fit/terms.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>

#include "base/advice.h"
#include "check/notation/words.h"

namespace odds::fit {
namespace {

constexpr int kUsualDice = 10;
constexpr int kMostDice = 40;
constexpr int kMostSides = 100;
constexpr std::size_t kMostKinds = 12;
/// The most dice that are kept from, rerolled or exploded in one term.
constexpr int kMostModified = 6;
/// A larger die is never exploded, and is counted only at every fifth target.
constexpr int kLargestExploding = 20;

// Complexities. Each die adds 2.
constexpr int kForKeep = 3;
constexpr int kForExplosion = 4;
constexpr int kForReroll = 5;
constexpr int kForCount = 3;

std::optional<int> number_in(std::string_view digits, int least, int most) {
  int value = 0;
  const auto [end, error] = std::from_chars(digits.data(), digits.data() + digits.size(), value);
  const bool is_whole = error == std::errc() && end == digits.data() + digits.size();
  return is_whole && value >= least && value <= most ? std::optional(value) : std::nullopt;
}

Owned owned_in(std::string_view word, int most) {
  const std::string text = lowercase(word);
  const std::size_t d = text.find('d');
  const std::string sides = d == std::string::npos ? "" : text.substr(d + 1);
  const std::optional<int> count =
      d == 0 ? most : number_in(std::string_view(text).substr(0, d), 1, INT32_MAX);
  const std::optional<int> faces = sides == "%" ? kMostSides : number_in(sides, 2, kMostSides);
  if (!count || (!faces && sides != "f")) {
    mistake(fmt::format("in {}, `{}` is not a kind of die", option_name(Option::dice), printable(word)),
            fmt::format(
                "write `d6` for any number of them, `2d8` for up to two, or `dF`; a die has 2 to {} sides",
                kMostSides));
  }
  return {.sides = faces ? std::to_string(*faces) : "F", .most = std::min(*count, most)};
}

class Lister {
 public:
  Lister(const Evaluate& evaluate, std::vector<Term>& terms, std::size_t die, const std::string& sides,
         int dice)
      : evaluate_(evaluate),
        terms_(terms),
        base_{.text = fmt::format("{}d{}", dice > 1 ? std::to_string(dice) : "", sides),
              .die = die,
              .dice = dice},
        top_(number_in(sides, 2, kMostSides).value_or(0)) {}

  void add_all() {
    add("", Term::Kind::plain, 0);
    if (top_ == 0) return;
    add_counts();
    if (explodes()) add("!", Term::Kind::exploding, kForExplosion);
    if (base_.dice > kMostModified) return;
    add_keeps();
    if (top_ > 2) add("ro1", Term::Kind::other, kForReroll);
    if (top_ > 2) add("rr1", Term::Kind::other, kForReroll);
    if (top_ > 4) add("ro<=2", Term::Kind::other, kForReroll + 1);
  }

 private:
  [[nodiscard]] bool explodes() const { return top_ <= kLargestExploding; }

  void add(const std::string& modifiers, Term::Kind kind, int complexity) {
    Term& term = terms_.emplace_back(base_);
    term.text += modifiers;
    term.kind = kind;
    term.complexity = 2 * base_.dice + complexity;
    term.curve = curve_of(evaluate_(term.text));
  }

  void add_keeps() {
    for (int kept = 1; kept < base_.dice; ++kept) {
      add(fmt::format("kh{}", kept), Term::Kind::other, kForKeep);
      add(fmt::format("kl{}", kept), Term::Kind::other, kForKeep);
      if (explodes() && kept <= 3)
        add(fmt::format("!!kh{}", kept), Term::Kind::other, kForKeep + kForExplosion);
    }
    if (base_.dice > 2) add("dh1dl1", Term::Kind::other, 2 * kForKeep);
  }

  void add_counts() {
    for (int target = 2; target <= top_; ++target) {
      if (!explodes() && target % 5 != 1) continue;
      add(fmt::format("cs>={}", target), Term::Kind::count, kForCount);
      if (explodes() && 2 * target > top_)
        add(fmt::format("!cs>={}", target), Term::Kind::count, kForCount + kForExplosion);
    }
  }

  const Evaluate& evaluate_;
  std::vector<Term>& terms_;
  Term base_;
  int top_;  ///< 0 for a Fudge die.
};

}  // namespace

Supply supply_of(const std::vector<std::string>& texts, std::optional<int> most) {
  Supply supply{.most = most.value_or(kUsualDice)};
  if (supply.most < 1 || supply.most > kMostDice)
    mistake(fmt::format("{} must be from 1 to {}", option_name(Option::max_dice), kMostDice));
  for (std::string list : texts.empty() ? std::vector<std::string>{"d4,d6,d8,d10,d12,d20"} : texts) {
    std::ranges::replace(list, ',', ' ');
    for (const std::string_view word : check::words_of(list)) {
      const Owned owned = owned_in(word, supply.most);
      const auto same = std::ranges::find(supply.kinds, owned.sides, &Owned::sides);
      same == supply.kinds.end() ? supply.kinds.push_back(owned)
                                 : void(same->most = std::min(same->most + owned.most, supply.most));
    }
  }
  if (supply.kinds.empty() || supply.kinds.size() > kMostKinds)
    mistake(fmt::format("{} must name 1 to {} kinds of die", option_name(Option::dice), kMostKinds),
            "write it like `d6,d10`");
  return supply;
}

std::vector<Term> terms_from(const Supply& supply, const Evaluate& evaluate) {
  std::vector<Term> terms;
  for (std::size_t die = 0; die < supply.kinds.size(); ++die) {
    for (int dice = 1; dice <= supply.kinds[die].most; ++dice)
      Lister(evaluate, terms, die, supply.kinds[die].sides, dice).add_all();
  }
  return terms;
}

}  // namespace odds::fit
