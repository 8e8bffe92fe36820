#include "lang/dice/dropped_dice.h"

#include <algorithm>

#include "lang/dice/parse/scanner.h"

namespace odds::dice {

void drop_by_letter(Expr& sum, const std::function<bool(const Expr&)>& is_undefined) {
  const auto is_dice = [](const ExprPtr& part) { return part->term != nullptr; };
  const auto dice = std::ranges::find_if(sum.operands, is_dice);
  const auto place = static_cast<std::size_t>(dice - sum.operands.begin());
  if (dice == sum.operands.end() || (place > 0 && sum.ops[place - 1] != Op::add)) return;
  Expr& term = **dice;
  while (place < sum.ops.size() && sum.ops[place] == Op::subtract) {
    const Expr& letter = *sum.operands[place + 1];
    const char end = is_undefined(letter) && letter.name.size() == 1 ? lower(letter.name[0]) : ' ';
    const auto is_late = [](const Modifier& modifier) { return modifier.kind >= Modifier::Kind::count; };
    if ((end != 'l' && end != 'h') || std::ranges::any_of(term.term->modifiers, is_late)) break;
    term.term->modifiers.push_back(
        {.kind = end == 'l' ? Modifier::Kind::drop_lowest : Modifier::Kind::drop_highest,
         .span = letter.span});
    term.span.end = letter.span.end;
    sum.operands.erase(dice + 1);
    sum.ops.erase(sum.ops.begin() + static_cast<std::ptrdiff_t>(place));
  }
  if (!sum.ops.empty()) return;
  const ExprPtr alone = std::move(sum.operands[0]);
  alone->span = sum.span;
  alone->parenthesised = sum.parenthesised;
  sum = std::move(*alone);
}

}  // namespace odds::dice
