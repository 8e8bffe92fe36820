// Rolls compiled code. All dice lie on one stack, and a name is a stretch of it.
#pragma once

#include "sample/estimate/integer_code.h"

namespace odds::sample {

/// A value came up that is not a whole number, so the general sampler must do all the rolls.
struct NotAnInteger : std::exception {};

class IntegerSampler {
 public:
  explicit IntegerSampler(Sampler& general) : general_(general) {}

  /// For a pool, its total.
  Outcome number(const Code& code) {
    if (code.kind == Code::Kind::constant) return code.number;
    return code.totals.empty() ? compute(code) : code.totals[as_size(below(std::ssize(code.totals)))];
  }

  /// The `totals` of code that needs no names. Empty if they are too many. The sampler is of no use after
  /// this.
  std::vector<Outcome> listed(const Code& code);

 private:
  struct NotListable : std::exception {};

  /// Stands in for the generator, while totals are listed.
  struct Script {
    std::vector<std::pair<Outcome, Outcome>> draws;  ///< Each with its bound.
    std::size_t next;
    Outcome ways;
  };

  struct Stretch {
    std::size_t begin = 0;
    std::size_t end = 0;
  };

  /// A test whose operands have been rolled.
  struct Limits {
    [[nodiscard]] bool passes(Outcome face) const;

    const core::Test* test = nullptr;
    std::array<Outcome, IntegerCode::kMostLimits> values{};
  };

  Outcome compute(const Code& code);
  Outcome function(const Code& code);
  Outcome follow(const Code& start);
  void bind(const Code& let);
  /// Leaves the arguments in `arguments_`, and gives the place of the first.
  std::size_t take_arguments(const Code& call);
  Outcome at_least(Outcome least, const Code& code);
  Limits limits_of(const Code& test);

  /// From 0 up to one less than the bound. It is Lemire's method, on half a draw at a time.
  Outcome below(Outcome bound) {
    if (script_) return scripted(bound);
    if (bound > std::numeric_limits<std::uint32_t>::max()) return general_.generator.between(0, bound - 1);
    const auto sides = static_cast<std::uint32_t>(bound);
    for (;;) {
      bits_ = has_bits_ ? bits_ >> 32U : general_.generator.bits();
      has_bits_ = !has_bits_;
      const std::uint64_t product = (bits_ & 0xFFFFFFFFU) * sides;
      const auto rest = static_cast<std::uint32_t>(product);
      if (rest >= sides || rest >= -sides % sides) return static_cast<Outcome>(product >> 32U);
    }
  }

  Outcome scripted(Outcome bound);

  // integer_pools.cpp
  /// Puts the dice on the stack. A number is one die.
  Stretch dice(const Code& code);
  void repeat(const Code& code);
  void transform(const Code& code);
  void roll_again(const Code& code, Stretch pool);
  void sift(const Code& code, Stretch pool);
  Outcome measure(const Code& code);
  Outcome exploded_total(const Code& code);
  /// Takes the dice from there on off the stack.
  Outcome take_total(std::size_t begin);
  /// From the highest down.
  void sort(Stretch pool);
  void remove(std::size_t begin, std::size_t end) {
    faces_.erase(faces_.begin() + static_cast<std::ptrdiff_t>(begin),
                 faces_.begin() + static_cast<std::ptrdiff_t>(end));
  }
  std::span<Outcome> faces_in(Stretch pool) {
    return std::span(faces_).subspan(pool.begin, pool.end - pool.begin);
  }

  Sampler& general_;
  std::vector<Outcome> faces_;
  std::vector<Stretch> names_;
  std::vector<Stretch> arguments_;
  std::optional<Script> script_;
  std::uint64_t bits_ = 0;
  bool has_bits_ = false;
};

}  // namespace odds::sample
