#include "lang/dice/lower/hands.h"

#include <charconv>
#include <map>

namespace odds::dice {
namespace {

constexpr std::size_t kMostFacesInHand = 100;

/// How many dice show each face. Empty unless the text is just as `faces` would write it.
std::map<Outcome, Outcome> hand_in(const std::string& text) {
  std::map<Outcome, Outcome> hand;
  std::string written;
  for (std::size_t at = 0; at < text.size(); at = written.size() + 2) {
    Outcome face = 0;
    std::from_chars(text.data() + at, text.data() + text.size(), face);
    if (face < kLowest || (!hand.empty() && face > hand.begin()->first)) return {};
    written += (at > 0 ? ", " : "") + std::to_string(face);
    ++hand[face];
  }
  if (written != text || hand.size() > kMostFacesInHand) return {};
  return hand;
}

}  // namespace

core::NodePtr shows_hand(const core::Node& roll, const core::Node& wanted, const core::Origin& origin) {
  using core::Measure;
  const auto* label = wanted.as<core::Label>();
  const auto* measure = roll.as<Measure>();
  if (label == nullptr || measure == nullptr || measure->kind != Measure::Kind::faces ||
      !roll.operands[0]->type.is(core::Type::kPool))
    return nullptr;
  const std::map<Outcome, Outcome> hand = hand_in(label->text);
  if (hand.empty()) return nullptr;
  const core::NodePtr dice = make(core::Variable{.type = roll.operands[0]->type}, {}, origin);
  const auto equals = [&](const core::NodePtr& reading, Outcome number) {
    return core::arithmetic({core::Op::equal}, {reading, core::whole(number)}, origin);
  };
  Outcome size = 0;
  for (const auto& entry : hand) size += entry.second;
  core::NodePtr all = equals(make(Measure{.kind = Measure::Kind::size}, {dice}, origin), size);
  for (const auto& [face, count] : hand) {
    const core::NodePtr test = make(core::Test{.clauses = {core::Op::equal}}, {core::whole(face)}, origin);
    const core::NodePtr shown = make(Measure{.kind = Measure::Kind::count}, {dice, test}, origin);
    all = make(core::If{}, {equals(shown, count), all, equals(core::whole(0), 1)}, origin);
  }
  return make(core::Let{}, {roll.operands[0], all}, origin);
}

}  // namespace odds::dice
