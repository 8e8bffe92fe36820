// How precisely the calculation on this thread works: when it leaves exact numbers for floating point, and
// how finely it cuts a roll that has no exact form.
#pragma once

#include <cstdint>
#include <exception>

namespace odds {

enum class Arithmetic : std::uint8_t {
  exact,     ///< Never floating point.
  by_cost,   ///< Floating point where exact numbers would be slow.
  floating,  ///< Floating point for every chance that is asked for.
};

/// Sets the precision on this thread for its lifetime.
class Precision {
 public:
  static constexpr int kFirstBits = 72;

  struct Settings {
    /// A cut keeps chances as multiples of 2^-bits, rounded down, so whatever is missing from a total of 1
    /// bounds the error.
    int bits = kFirstBits;
    bool insist_on_exact = false;  ///< Closed forms are pursued however much work they take.
    Arithmetic arithmetic = Arithmetic::exact;
    double patience = 0;       ///< The work that exact numbers may take before floating point is tried.
    bool deep = false;         ///< Floating point keeps every chance that a double can hold.
    bool many_digits = false;  ///< Doubles are too short, so a cut is used instead where there is one.
  };

  explicit Precision(const Settings& settings);
  ~Precision();
  Precision(const Precision&) = delete;
  Precision& operator=(const Precision&) = delete;

  static const Settings& settings();
  static int bits() { return settings().bits; }
  static bool insists_on_exact() { return settings().insist_on_exact; }
  /// The work that a closed form may take before a cut is preferred.
  static double closed_form_allowance();

  /// Records why something was cut, for the user. The first reason stands.
  static void note_cut(const char* reason);
  static const char* cut_reason();
  static bool has_cut_reason();
  /// Records that something was rounded only to save time.
  static void note_rounding();
  static bool has_rounded();

 private:
  Settings settings_;
  const char* cut_reason_ = nullptr;
  bool rounded_ = false;
  Precision* outer_;
};

/// The bounds at this precision cannot settle a comparison. The caller tries again with more bits.
struct Undecided : std::exception {};

}  // namespace odds
