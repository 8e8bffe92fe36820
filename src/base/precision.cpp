#include "base/precision.h"

#include <limits>

#include "base/advice.h"

namespace odds {
namespace {

thread_local Precision* current = nullptr;
constexpr Precision::Settings kUsual;
constexpr const char* kNoReason = "the roll has no closed form";

}  // namespace

Precision::Precision(const Settings& settings) : settings_(settings), outer_(current) {
  current = this;
}

Precision::~Precision() {
  current = outer_;
  if (outer_ != nullptr && rounded_) outer_->rounded_ = true;
}

const Precision::Settings& Precision::settings() {
  return current != nullptr ? current->settings_ : kUsual;
}

double Precision::closed_form_allowance() {
  return insists_on_exact() ? std::numeric_limits<double>::infinity() : 3e9;
}

void Precision::note_cut(const char* reason) {
  if (current != nullptr && current->cut_reason_ == nullptr && reason != kNoReason)
    current->cut_reason_ = reason;
}

const char* Precision::cut_reason() {
  return has_cut_reason() ? current->cut_reason_ : kNoReason;
}

bool Precision::has_cut_reason() {
  return current != nullptr && current->cut_reason_ != nullptr;
}

void Precision::note_rounding() {
  note_cut(settings().arithmetic == Arithmetic::floating
               ? "it was worked out in floating point"
               : for_caller("it was rounded for speed, which --exact prevents",
                            "it was rounded for speed, which `exact` prevents"));
  if (current != nullptr) current->rounded_ = true;
}

bool Precision::has_rounded() {
  return current != nullptr && current->rounded_;
}

}  // namespace odds
